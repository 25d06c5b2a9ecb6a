//! A burst of entries from chat, beside one commit for each, and what it does to a ring draw meanwhile.
//!
//! `cargo bench --bench burst`. The entries come over loopback IRC, as fast as the server reads them.

#[allow(dead_code, unused_imports)]
#[path = "../tests/it/harness/mod.rs"]
mod harness;
#[allow(dead_code, unused_imports)]
#[path = "../tests/it/stand_ins/mod.rs"]
mod stand_ins;
mod support;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use glassdrum::engine::audience::{Act, ChatMessage, Viewer};
use glassdrum::host::{Host, now_ms};
use glassdrum::presets::bundled;
use harness::Server;
use serde_json::json;
use stand_ins::{Platforms, privmsg};
use support::load::{Connection, median, request};

/// A debug build only checks that the benchmark works.
const SCALE: u64 = if cfg!(debug_assertions) { 20 } else { 1 };
const ENTRIES: u64 = 100_000 / SCALE;
const SINGLE_ENTRIES: u64 = 2000 / SCALE;
const IDLE_DRAWS: usize = 300 / SCALE as usize;
const LINES_PER_FRAME: usize = 50;
const DRAW_GAP: Duration = Duration::from_millis(5);
const RUNS: usize = 5;
const RATE_TARGET: f64 = 20.0;
const DRAW_TARGET: f64 = 10.0;

fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

/// Entries a second with a commit for each, handed straight to the host with no socket in the way.
fn single_rate() -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Host::open(&folder.path().join("db"), bundled::preset, now_ms()).unwrap();
    host.order("open", Default::default(), None).unwrap();
    let began = Instant::now();
    for number in 0..SINGLE_ENTRIES {
        let name = format!("viewer{number}");
        let viewer = Viewer::new("twitch", &number.to_string(), &name, &name);
        host.hear(&[ChatMessage::new(viewer, Act::Chat, "!join", now_ms())]).unwrap();
    }
    let rate = SINGLE_ENTRIES as f64 / began.elapsed().as_secs_f64();
    assert_eq!(host.view("picker").unwrap()["entrants"], SINGLE_ENTRIES);
    rate
}

/// The time that each ring draw takes, in milliseconds, for as long as `goes_on` says.
fn time_draws(address: &str, token: &str, goes_on: impl Fn(usize) -> bool) -> Vec<f64> {
    let port = address.rsplit(':').next().unwrap().parse().unwrap();
    let request = request(port, token, "POST", "/api/ring/draw", r#"{"speed":"instant"}"#);
    let mut connection = Connection::open(port);
    let mut times = Vec::new();
    while goes_on(times.len()) {
        std::thread::sleep(DRAW_GAP);
        let began = Instant::now();
        assert_eq!(connection.ask(&request), 200);
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    times
}

/// Entries a second, views a second, and the draws' times meanwhile.
fn burst(platforms: &Platforms, server: &Server) -> (f64, f64, Vec<f64>) {
    let lines: Vec<String> =
        (0..ENTRIES).map(|n| privmsg(10_000 + n, &format!("viewer{n}"), "!join")).collect();
    let (mut overlay, is_done) = (server.overlay("picker"), AtomicBool::new(false));
    overlay.next();
    let (address, token) = (&server.address, &server.token);
    std::thread::scope(|scope| {
        let began = Instant::now();
        scope.spawn(|| lines.chunks(LINES_PER_FRAME).for_each(|frame| platforms.irc.send(frame)));
        let draws = scope.spawn(|| time_draws(address, token, |_| !is_done.load(Ordering::Relaxed)));
        let views =
            std::iter::repeat_with(|| overlay.next()).take_while(|it| it["view"]["entrants"] != ENTRIES);
        let (views, seconds) = (views.count() as f64, began.elapsed().as_secs_f64());
        is_done.store(true, Ordering::Relaxed);
        (ENTRIES as f64 / seconds, views / seconds, draws.join().unwrap())
    })
}

fn run() -> [f64; 5] {
    let platforms = Platforms::start();
    let server = platforms.server();
    server.connect_twitch();
    server.post("/api/ring/load", json!({ "preset": "self-rewards" })).ok();
    server.post("/api/picker/open", json!({})).ok();
    let idle = time_draws(&server.address, &server.token, |count| count < IDLE_DRAWS);
    let (rate, views, busy) = burst(&platforms, &server);
    assert_eq!(server.kill_and_restart().view("picker")["entrants"], ENTRIES, "all are kept");
    [rate, single_rate(), percentile(busy, 0.99), median(idle), views]
}

fn main() {
    // Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    tempfile::env::override_temp_dir(env!("CARGO_TARGET_TMPDIR").as_ref()).unwrap();
    let runs: Vec<[f64; 5]> = (0..RUNS).map(|_| run()).collect();
    let [rate, single, busy, idle, views] =
        std::array::from_fn(|index| median(runs.iter().map(|run| run[index]).collect()));
    let verdict = |is_met| if is_met { "met" } else { "MISSED" };
    println!("{ENTRIES} entries, all kept through a kill; medians of {RUNS} runs");
    let (gain, slowdown) = (rate / single, busy / idle);
    println!(
        "entries a second  {rate:>8.0}  one commit each {single:>7.0}  {gain:>5.1}×  target {RATE_TARGET}× or more {}",
        verdict(gain >= RATE_TARGET)
    );
    println!(
        "ring draw p99, ms {busy:>8.2}  idle p50        {idle:>7.2}  {slowdown:>5.1}×  target {DRAW_TARGET}× or less {}",
        verdict(slowdown <= DRAW_TARGET)
    );
    println!("views a second    {views:>8.1}");
}
