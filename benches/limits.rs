//! Goes past each limit that could cost memory or time, on a server whose memory is capped.
//!
//! `cargo bench --bench limits`, on Linux. A wrong answer, or a server that can't draw afterwards, fails it.

#[allow(dead_code, unused_imports)]
#[path = "../tests/it/harness/mod.rs"]
mod harness;

use std::io::{Cursor, Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Instant;

use harness::{Server, Setup};
use serde_json::json;

const MIB: usize = 1 << 20;
const MEMORY_CAP_MIB: usize = 1024;
const TIME_TARGET_SECONDS: f64 = 5.0;

/// A server as a Linux desktop starts it, with room for 1,024 open files, and with its memory capped.
fn capped() -> Server {
    let setup = Setup::new();
    let (plain, mut command) = (setup.command(), Command::new("prlimit"));
    command.args([&format!("--data={}", MEMORY_CAP_MIB * MIB), "--nofile=1024:"]);
    command.arg(plain.get_program()).args(plain.get_args());
    command.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    setup.start_with(command)
}

/// Times `attempt`, which gives a status. What `prepare` gives is held meanwhile.
fn case<Held>(
    name: &str,
    wanted: u16,
    prepare: impl FnOnce(&Server) -> Held,
    attempt: impl FnOnce(&Server) -> u16,
) {
    let server = capped();
    let held = prepare(&server);
    let began = Instant::now();
    assert_eq!(attempt(&server), wanted, "{name}");
    let seconds = began.elapsed().as_secs_f64();
    drop(held);
    harness::eventually("a draw", || {
        (server.post("/api/ring/draw", json!({ "speed": "instant" })).status == 200).then_some(())
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    let mib = peak.unwrap().parse::<usize>().unwrap() / 1024;
    let verdict = if wanted != 200 && seconds > TIME_TARGET_SECONDS { "  SLOW" } else { "" };
    println!("{name:<44} {wanted}  {seconds:>5.2} s  {mib:>4} MiB{verdict}");
}

fn post(name: &str, wanted: u16, path: &str, body: impl AsRef<[u8]>) {
    case(name, wanted, |_| (), |server| server.post_bytes(path, body.as_ref()).status);
}

/// Sends a request's head, and gives the answer's status with the connection still open.
fn ask(server: &Server, start: &str, headers: &str) -> (u16, TcpStream) {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(harness::PATIENCE)).unwrap();
    let head = format!(
        "{start} HTTP/1.1\r\nHost: {}\r\nAuthorization: {}\r\n{headers}\r\n",
        server.address,
        server.bearer()
    );
    stream.write_all(head.as_bytes()).unwrap();
    let mut line = [0; 12];
    stream.read_exact(&mut line).unwrap();
    (str::from_utf8(&line[9..]).unwrap().parse().unwrap(), stream)
}

fn socket(server: &Server, query: &str) -> (u16, TcpStream) {
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    ask(server, &format!("GET /ws?game=ring{query}"), upgrade)
}

fn sockets(server: &Server, query: &str, count: usize) -> Vec<TcpStream> {
    (0..count)
        .map(|_| socket(server, query))
        .inspect(|(status, _)| assert_eq!(*status, 101))
        .map(|(_, it)| it)
        .collect()
}

fn numbered(count: usize) -> String {
    (0..count).map(|number| format!("Viewer {number}\n")).collect()
}

fn open_document(rows: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, "<office:spreadsheet><table:table>{rows}</table:table></office:spreadsheet>").unwrap();
    archive.finish().unwrap().into_inner()
}

fn lists() {
    let list = |name, wanted, file, body: Vec<u8>| {
        post(name, wanted, &format!("/api/picker/import?name={file}"), body)
    };
    list("1,000,000 names, which is allowed", 200, "a.txt", numbered(1_000_000).into());
    list("1,000,001 names", 413, "a.txt", numbered(1_000_001).into());
    list("32 million rows", 413, "a.txt", "a\n".repeat(32 * MIB).into());
    list("32 million cells", 413, "a.csv", ("a,".repeat(999) + "a\n").repeat(32 * MIB / 1000).into());
    list("32 million columns", 413, "a.csv", "a,".repeat(32 * MIB).into());
    list("a name of 64 MiB", 400, "a.txt", "a".repeat(64 * MIB).into());
    list("a workbook that unpacks to 300 MiB", 413, "a.ods", open_document(&" ".repeat(300 * MIB)));
    let repeated = r#"<table:table-row table:number-rows-repeated="4000000000">
        <table:table-cell><text:p>Ada</text:p></table:table-cell></table:table-row>"#;
    list("a row repeated four billion times", 413, "a.ods", open_document(repeated));
    list(
        "101 wheels",
        413,
        "a.wheel",
        json!({ "wheelConfigs": vec![json!({ "names": ["Ada"] }); 101] }).to_string().into(),
    );
}

/// The largest presses, each made with an idempotency key and then asked for again.
fn presses() {
    let press = |name, list: String, mode: &str, body: serde_json::Value, keys: &[&str]| {
        let prepare = |server: &Server| {
            server.post_bytes("/api/picker/import?name=a.txt", list.as_bytes()).ok();
            server.post("/api/picker/configure", json!({ "mode": mode })).ok();
        };
        case(name, 200, prepare, |server| {
            let answers = keys.iter().map(|key| server.post_keyed("/api/picker/draw", key, &body).unwrap());
            let whole =
                answers.inspect(|answer| assert_eq!(answer.text().matches("\"name\"").count(), 1_000_000));
            whole.map(|answer| answer.status).max().unwrap()
        });
    };
    let repeats = json!({ "count": 1_000_000, "repeats": true, "speed": "instant" });
    press("1,000,000 winners from three names", numbered(3), "winners", repeats, &["a", "a"]);
    press(
        "1,000,000 names, shuffled twice",
        numbered(1_000_000),
        "order",
        json!({ "speed": "instant" }),
        &["a", "a", "b"],
    );
}

fn requests() {
    for (path, mib) in
        [("ring/draw", 2), ("pictures", 8), ("sounds/tick", 4), ("picker/import", 64), ("restore", 4096)]
    {
        let (start, length) = (format!("POST /api/{path}"), format!("Content-Length: {}\r\n", mib * MIB + 1));
        case(&format!("over {mib} MiB to {path}"), 413, |_| (), |server| ask(server, &start, &length).0);
    }
    let command = |name, wanted, path, body: serde_json::Value| {
        post(name, wanted, &format!("/api/{path}"), body.to_string())
    };
    post(
        "JSON nested a million deep",
        400,
        "/api/presets/check",
        format!("{{\"values\":{}", "[".repeat(MIB)),
    );
    command("a name of a million accents", 400, "ring/draw", json!({ "for": "\u{301}".repeat(1_000_000) }));
    command("four billion winners", 400, "picker/draw", json!({ "count": 4_000_000_000_u32 }));
    command("400,000 tasks", 400, "picker/configure", json!({ "tasks": vec!["a"; 400_000] }));
    command("400,000 ignored names", 400, "audience/options", json!({ "ignored": vec!["a"; 400_000] }));
    command(
        "100,001 bingo players",
        409,
        "bingo/players",
        json!({ "names": numbered(100_001).lines().collect::<Vec<_>>() }),
    );
    command("a QR code of 1 MiB", 400, "qr", json!({ "text": "a".repeat(MIB) }));
}

fn presets() {
    let strips = format!("game = 'reels'\nstrips = [{}]", format!("[{}],", "'a',".repeat(30_000)).repeat(7));
    for (name, text) in [
        ("a preset of 100 MiB", "#".repeat(100 * MIB)),
        ("a preset nested 500,000 deep", format!("game = {}", "[".repeat(500_000))),
        ("a preset of 80,000 cells", format!("game = 'ring'\n{}", "[[cells]]\n".repeat(80_000))),
        ("a preset with strips of 30,000 stops", strips),
    ] {
        let load = |server: &Server| {
            std::fs::write(server.preset_path("big"), text).unwrap();
            server.post("/api/ring/load", json!({ "preset": "big" })).status
        };
        case(name, 400, |_| (), load);
    }
}

fn main() {
    rlimit::increase_nofile_limit(10_000).unwrap();
    println!("Each on a new server with {MEMORY_CAP_MIB} MiB: the answer, its time, and the peak of memory");
    requests();
    presets();
    lists();
    presses();
    case("overlay 4,097", 503, |server| sockets(server, "", 4096), |server| socket(server, "").0);
    case(
        "connection 8,193",
        503,
        |server| sockets(server, "&preview", 8192),
        |server| server.get("/api/health").status,
    );
}
