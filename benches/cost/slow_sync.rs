//! Whether pages are still served while the host waits for a slow disk.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::contender::Server;
use crate::support::load::{Connection, median};

pub const SYNC_MS: u64 = 300;
const PRESSES: usize = 9;

/// Compiles the library that slows the syncs, into `folder`.
pub fn library(folder: &Path) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cost/slow-sync.c");
    let library = folder.join("slow-sync.so");
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", &format!("-DSYNC_MS={SYNC_MS}"), "-o"]).arg(&library).arg(source);
    assert!(compile.status().expect("a C compiler").success());
    library
}

pub struct Times {
    pub health_ms: f64,
    pub press_ms: f64,
}

/// The median times of a press, and of `/api/health` asked a tenth of a slow sync after it.
pub fn health_after_a_press(server: &Server) -> Times {
    let (press, health) = (server.press(), server.request("GET", "/api/health", ""));
    let (mut panel, mut page) = (Connection::open(server.port), Connection::open(server.port));
    let (mut health_ms, mut press_ms) = (Vec::new(), Vec::new());
    for _ in 0..PRESSES {
        let pressed = Instant::now();
        panel.send(&press);
        std::thread::sleep(Duration::from_millis(SYNC_MS / 10));
        let asked = Instant::now();
        assert_eq!(page.ask(&health), 200);
        health_ms.push(asked.elapsed().as_secs_f64() * 1e3);
        assert_eq!(panel.receive(), 200);
        press_ms.push(pressed.elapsed().as_secs_f64() * 1e3);
    }
    Times { health_ms: median(health_ms), press_ms: median(press_ms) }
}
