//! The server's window, written to by a thread of its own.
//!
//! A click in a Windows console stops all output until a key is pressed, and whoever writes meanwhile
//! waits. Invariant: only this thread waits without limit. What finds no room is left out; the log has it.

use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

const WAITING_MAX: usize = 64;
/// How long a stop waits for the last lines.
const FLUSH_WAIT: Duration = Duration::from_millis(500);

enum Output {
    Result(String),
    Message(Vec<u8>),
    /// Answered once all before it is written.
    Flush(SyncSender<()>),
}

#[derive(Clone)]
pub(super) struct Console(SyncSender<Output>);

impl Console {
    pub fn start() -> io::Result<Self> {
        let (sender, outputs) = sync_channel(WAITING_MAX);
        std::thread::Builder::new().name("console".into()).spawn(move || {
            for output in outputs {
                // A window that has been closed takes nothing, and there is nobody left to tell.
                match output {
                    Output::Result(line) => super::print(line),
                    Output::Message(bytes) => _ = io::stderr().write_all(&bytes),
                    Output::Flush(done) => _ = done.send(()),
                }
            }
        })?;
        Ok(Self(sender))
    }

    /// A line for standard output.
    pub fn print(&self, line: String) {
        let _ = self.0.try_send(Output::Result(line));
    }

    /// A line for standard error.
    pub fn warn(&self, line: String) {
        let _ = self.0.try_send(Output::Message((line + "\n").into()));
    }

    pub fn wait_until_written(&self) {
        let (done, written) = sync_channel(1);
        if self.0.try_send(Output::Flush(done)).is_ok() {
            let _ = written.recv_timeout(FLUSH_WAIT);
        }
    }
}

/// Standard error, for the log.
impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(Output::Message(bytes.into()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
