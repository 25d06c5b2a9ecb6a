//! The log for bug reports: two files of bounded size in the data folder.
//!
//! Invariant: it holds this program's own events only. Libraries' events may quote addresses with keys
//! in them, and a panic's message may quote anything, so neither is written.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use super::console::Console;

const FILE_MAX_BYTES: u64 = 1 << 20;

pub(super) fn start(data: &Path, console: &Console) {
    let ours = |level| Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let file = Rotating { path: data.join("glassdrum.log"), max_bytes: FILE_MAX_BYTES };
    tracing_subscriber::registry()
        .with(
            fmt::layer()
                .with_writer(Mutex::new(file))
                .log_internal_errors(false)
                .with_filter(ours(Level::INFO)),
        )
        .with(
            fmt::layer()
                .with_writer(Mutex::new(console.clone()))
                .with_target(false)
                .with_filter(ours(Level::WARN)),
        )
        .init();
    let console = console.clone();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!("panic at {}", panic.location().map(ToString::to_string).unwrap_or_default());
        console.warn(panic.to_string());
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            console.warn(backtrace.to_string());
        }
        console.wait_until_written();
    }));
}

/// Opens its file for each line. Lines are rare, and so the host can move or delete it at any time.
struct Rotating {
    path: PathBuf,
    max_bytes: u64,
}

impl Write for Rotating {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.path.metadata().is_ok_and(|file| file.len() + line.len() as u64 > self.max_bytes) {
            fs::rename(&self.path, self.path.with_extension("old.log"))?;
        }
        File::options().create(true).append(true).open(&self.path)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_lines_are_kept_in_two_files() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = Rotating { path: folder.path().join("a.log"), max_bytes: 4 };
        for line in ["1\n", "2\n", "3\n", "4\n", "5\n"] {
            log.write_all(line.as_bytes()).unwrap();
        }
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!([read("a.old.log"), read("a.log")], ["3\n4\n", "5\n"]);
    }
}
