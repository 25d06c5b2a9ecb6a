//! What the server costs, beside a Node server that does the same work and beside the machine's floor.
//!
//! `cargo bench --bench cost -- PEERS [DRAWS]`, on Linux. The contenders take turns, and each figure is
//! the median of its runs. `docs/performance.md` has the method.

mod slow_sync;
mod soak;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use support::contender::Contender;
use support::load::{Load, median};

const RUNS: usize = 9;

/// Runs each measure in turn, again and again, and gives their medians.
fn alternate<const N: usize>(measures: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let runs: Vec<[f64; N]> = (0..RUNS).map(|_| measures.map(|measure| measure())).collect();
    std::array::from_fn(|index| median(runs.iter().map(|run| run[index]).collect()))
}

fn report(measure: &str, unit: &str, ours: f64, (peer, theirs): (&str, f64), target: f64) {
    let (ratio, verdict) = (ours / theirs, if ours / theirs <= target { "met" } else { "MISSED" });
    println!(
        "{measure:<42} {ours:>7.2} {unit:<3} {peer:>6} {theirs:>7.2}  {ratio:.2}×  target {target:.2}× {verdict}"
    );
}

/// One sync and a loopback trip to each socket, with no protocol at all.
fn floor_ms(peers: &Path, folder: &Path, mode: &str) -> f64 {
    let Load { sockets, presses, gap, .. } = Load::USUAL;
    let numbers = [sockets, presses, gap.as_millis() as usize].map(|number| number.to_string());
    let output =
        Command::new(peers.join("floor")).arg(folder).args(numbers).arg(mode).output().expect("PEERS/floor");
    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["p50_ms"].as_f64().unwrap()
}

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let Some(peers) = arguments.next().map(PathBuf::from) else {
        return println!("Give the folder of peers: cargo bench --bench cost -- PEERS [DRAWS]");
    };
    let draws = arguments.next().map_or(1_000_000, |draws| draws.parse().expect("a number of draws"));
    // Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = scratch.path();

    let aged = Contender::Glassdrum(folder.join("aged"));
    soak::run(draws, &folder.join("aged"));
    let ours = Contender::Glassdrum(folder.join("fresh"));
    let node = Contender::Node { peers: peers.clone(), data: folder.join("node") };
    ours.start().prepare();

    let press = |contender: &Contender, load: Load| load.p50_ms(&contender.start());
    let stalled = Load { has_stalled_socket: true, ..Load::USUAL };
    let [usual, theirs, floor, with_stalled, with_history] = alternate([
        &|| press(&ours, Load::USUAL),
        &|| press(&node, Load::USUAL),
        &|| floor_ms(&peers, folder, "append"),
        &|| press(&ours, stalled),
        &|| press(&aged, Load::USUAL),
    ]);
    report("press to the last of 10 overlays", "ms", usual, ("floor", floor), 2.0);
    println!("  Node takes {theirs:.2} ms");
    report("  with a socket that never reads", "ms", with_stalled, ("usual", usual), 1.2);
    report(&format!("  after {draws} draws"), "ms", with_history, ("usual", usual), 1.2);

    let slow_disk = slow_sync::library(folder);
    let health_during_slow_sync = || {
        let times = slow_sync::health_after_a_press(&ours.start_preloading(Some(&slow_disk)));
        assert!(times.press_ms >= slow_sync::SYNC_MS as f64, "the sync was not slowed");
        times.health_ms
    };
    let [slow, quick] =
        alternate([&health_during_slow_sync, &|| slow_sync::health_after_a_press(&ours.start()).health_ms]);
    report(
        &format!("/api/health during a sync of {} ms", slow_sync::SYNC_MS),
        "ms",
        slow,
        ("usual", quick),
        1.5,
    );

    let crowd = Load { sockets: 1000, presses: 100, ..Load::USUAL };
    let [crowded, theirs] = alternate([&|| press(&ours, crowd), &|| press(&node, crowd)]);
    report("press to the last of 1,000 overlays", "ms", crowded, ("Node", theirs), 1.0);

    let start = |contender: &Contender| contender.start().start_ms;
    let [fresh, with_history, theirs] = alternate([&|| start(&ours), &|| start(&aged), &|| start(&node)]);
    report("start to first answer", "ms", fresh, ("Node", theirs), 0.2);
    report(&format!("  with {draws} draws stored"), "ms", with_history, ("Node", theirs), 0.2);

    let idle = |contender: &Contender| {
        let server = contender.start();
        let _pages = server.open_pages();
        std::thread::sleep(Duration::from_secs(2));
        server.resident_mib()
    };
    let [memory, theirs] = alternate([&|| idle(&ours), &|| idle(&node)]);
    report("idle memory, overlays and panel connected", "MiB", memory, ("Node", theirs), 1.0 / 3.0);

    for (name, contender) in [("glassdrum", &ours), ("Node", &node)] {
        let (wakeups, cpu_ms) = contender.start().idle_cost(Duration::from_secs(12));
        println!("idle, {name}: {wakeups:.1} wake-ups and {cpu_ms:.3} ms of CPU a second");
    }
    let size_mib = std::fs::metadata(support::contender::BINARY).unwrap().len() as f64 / f64::from(1 << 20);
    report("the binary", "MiB", size_mib, ("limit", 25.0), 1.0);
}
