//! How long each big command holds the one writer, beside a bare transaction of as many rows.
//!
//! `cargo bench --bench writer`. The hold is the longest wait of a request that only asks the writer
//! for the timers, made over and over while the command runs.

#[allow(dead_code, unused_imports)]
#[path = "../tests/it/harness/mod.rs"]
mod harness;
mod support;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use glassdrum::engine::{Sampler, preset};
use harness::Server;
use serde_json::{Value, json};
use support::load::median;

const TARGET: f64 = 3.0;
/// It stores a place and a win for each person, and so is held against twice the rows.
const EVERYONE_WINS: &str = "picker: everyone wins";

/// A row for each person, with the program's own table and durability.
fn bare_ms(people: usize) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    drop(glassdrum::store::Store::open(&folder.path().join("db")).unwrap());
    let mut connection = rusqlite::Connection::open(folder.path().join("db")).unwrap();
    connection.execute_batch("pragma synchronous = full").unwrap();
    let row =
        json!({ "entry": { "entrant": { "id": "name:viewer_12345", "name": "viewer_12345", "weight": 1 } } })
            .to_string();
    let began = Instant::now();
    let transaction = connection.transaction().unwrap();
    let mut insert =
        transaction.prepare("insert into game_rows values ('picker', 'entrants', ?, ?)").unwrap();
    for id in 0..people as i64 {
        insert.execute((id, &row)).unwrap();
    }
    drop(insert);
    transaction.commit().unwrap();
    began.elapsed().as_secs_f64() * 1e3
}

fn held_ms(server: &Server, command: impl FnOnce()) -> f64 {
    let (client, is_done) = (&server.client, AtomicBool::new(false));
    std::thread::scope(|scope| {
        let prober = scope.spawn(|| {
            let mut longest = Duration::ZERO;
            while !is_done.load(Ordering::Relaxed) {
                let began = Instant::now();
                client.get("/api/timers").ok();
                longest = longest.max(began.elapsed());
                std::thread::sleep(Duration::from_millis(2));
            }
            longest
        });
        command();
        is_done.store(true, Ordering::Relaxed);
        prober.join().unwrap().as_secs_f64() * 1e3
    })
}

/// A machine whose odds take long: seven long strips, and 256 lines with nothing in common.
fn costly_reels(seed: u8) -> String {
    let mut dice = Sampler::new(&[seed; 32], b"");
    let mut table = |rows: usize, columns: usize, below: u64| -> Vec<Vec<u64>> {
        (0..rows).map(|_| (0..columns).map(|_| dice.below(below)).collect()).collect()
    };
    let id = |symbol: &u64| format!("s{symbol}");
    let strips: Vec<Vec<String>> =
        table(7, 300, 32).iter().map(|strip| strip.iter().map(id).collect()).collect();
    let symbol = |number: u64| match number {
        0..4 => format!("{{ id = 's{number}', kind = 'wild', multiplier = {} }}", number + 2),
        _ => format!("{{ id = 's{number}', pays = {{ 6 = 5, 7 = 9 }} }}"),
    };
    let symbols: Vec<String> = (0..32).map(symbol).collect();
    let mut lines = table(300, 7, 5);
    lines.sort();
    lines.dedup();
    let text = format!(
        "game = 'reels'\nrows = 5\nstrips = {strips:?}\nlines = {:?}\nsymbols = [{}]",
        &lines[..256],
        symbols.join(", ")
    );
    assert!(preset::read(&text).preset.is_some(), "{:?}", preset::read(&text).problems);
    text
}

/// Each command's hold, on one server.
fn run(people: usize) -> Vec<(&'static str, f64)> {
    let server = Server::start();
    let mut holds = Vec::new();
    let mut measure = |name, command: &dyn Fn()| holds.push((name, held_ms(&server, command)));
    let post = |path: &str, body: Value| {
        assert_eq!(server.post(&format!("/api/{path}"), body).status, 200, "{path}")
    };
    let instant = || json!({ "speed": "instant" });
    let names: Vec<String> = (0..people).map(|number| format!("viewer_{number}")).collect();
    let list = names.join("\n");
    let import = || drop(server.post_bytes("/api/picker/import?name=list.txt", list.as_bytes()).ok());

    measure("picker: import", &import);
    measure("picker: import over that list", &import);
    measure("picker: one winner", &|| post("picker/draw", instant()));
    measure("picker: save the list", &|| post("picker/save-list", json!({ "name": "All" })));
    measure("picker: use the saved list", &|| post("picker/use-list", json!({ "name": "All" })));
    post("picker/configure", json!({ "mode": "order" }));
    measure("picker: shuffle", &|| post("picker/draw", instant()));
    measure("picker: shuffle again", &|| post("picker/draw", instant()));
    post("picker/configure", json!({ "mode": "winners" }));
    measure(EVERYONE_WINS, &|| post("picker/draw", json!({ "speed": "instant", "count": people })));
    measure("picker: new giveaway", &|| post("picker/clear", json!({})));

    measure("bingo: deal to everyone", &|| post("bingo/players", json!({ "names": names })));
    measure("bingo: first ball", &|| post("bingo/draw", instant()));
    measure("bingo: start game", &|| post("bingo/restart", json!({})));
    post("bingo/clear", json!({}));
    server.load("bingo", "game = 'bingo'\nballs = 90\nstages = ['line']");
    measure("bingo: numbered tickets, listed", &|| post("bingo/cards", json!({ "count": people })));

    let (first, second) = (costly_reels(1), costly_reels(2));
    measure("reels: load 256 lines", &|| server.load("reels", &first));
    measure("reels: change of lines", &|| post("reels/bet", json!({ "lines": 255 })));
    measure("reels: start over", &|| post("reels/restart", json!({})));
    measure("reels: saved preset", &|| {
        let before = server.view("reels")["strips"].take();
        std::fs::write(server.preset_path("test-reels"), &second).unwrap();
        server.view_when("reels", |view| view["strips"] != before);
    });
    holds
}

fn main() {
    // `cargo test --bench writer` only checks that it runs.
    let is_measuring = std::env::args().any(|argument| argument == "--bench");
    let (people, count) = if is_measuring { (100_000, 3) } else { (2000, 1) };
    let runs: Vec<_> = (0..count).map(|_| (bare_ms(people), run(people))).collect();
    let bare = median(runs.iter().map(|(bare, _)| *bare).collect());
    println!("{:<34} {bare:>8.1} ms", format!("bare transaction of {people} rows"));
    for (index, (name, _)) in runs[0].1.iter().enumerate() {
        let held = median(runs.iter().map(|(_, holds)| holds[index].1).collect());
        let bare = if *name == EVERYONE_WINS { 2.0 * bare } else { bare };
        let verdict = if held <= TARGET * bare { "met" } else { "MISSED" };
        println!("{name:<34} {held:>8.1} ms  {:>5.2}×  target {TARGET}× {verdict}", held / bare);
    }
}
