//! The host's thread, and the bounded queues that lead to it. It sleeps unless something is due.
//!
//! Invariant: this thread is the one writer. Jobs run in the order of the calls.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::{Feeds, Host, clock, now_ms};
use crate::engine::{Refusal, UnixMs};
use crate::msg;
use crate::text::Language;

/// Jobs that may wait in each lane. One more is refused.
const QUEUE_MAX: usize = 1024;
/// Keeps a bug that strikes at every step from taking a whole core.
const PANIC_PAUSE: Duration = Duration::from_millis(100);
/// The longest sleep while something is due, so that a leap of the clock is noticed, and is known to the second.
const SLEEP_MAX: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// Served first.
    Press,
    /// Served when no press waits.
    Chat,
}

/// Runs on the host, and gives back what tells its caller.
type Job = Box<dyn FnOnce(&mut Host) -> Box<dyn FnOnce()> + Send>;

#[derive(Default)]
struct Queues {
    presses: VecDeque<Job>,
    chat: VecDeque<Job>,
    closed: bool,
}

impl Queues {
    fn has_work(&self) -> bool {
        !self.presses.is_empty() || !self.chat.is_empty() || self.closed
    }
}

#[derive(Default)]
struct Inbox {
    queues: Mutex<Queues>,
    filled: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a job, or until `due`.
    fn next(&self, due: Option<UnixMs>) -> Woken {
        let is_empty = |queues: &mut Queues| !queues.has_work();
        let mut queues = match due {
            Some(due) => {
                let sleep = Duration::from_millis(due.saturating_sub(now_ms())).min(SLEEP_MAX);
                let waited = self.filled.wait_timeout_while(self.lock(), sleep, is_empty);
                waited.unwrap_or_else(PoisonError::into_inner).0
            }
            None => self.filled.wait_while(self.lock(), is_empty).unwrap_or_else(PoisonError::into_inner),
        };
        match queues.presses.pop_front().or_else(|| queues.chat.pop_front()) {
            Some(job) => Woken::ByJob(job),
            None if queues.closed => Woken::ToStop,
            None => Woken::ByTime,
        }
    }
}

enum Woken {
    ByJob(Job),
    ByTime,
    ToStop,
}

#[derive(Clone)]
pub struct HostHandle {
    inbox: Arc<Inbox>,
    feeds: Arc<Feeds>,
}

impl HostHandle {
    /// Moves the host to its own thread, which ends after [`HostHandle::close`].
    pub fn spawn(host: Host) -> std::io::Result<(Self, JoinHandle<()>)> {
        let handle = Self { inbox: Arc::default(), feeds: host.feeds.clone() };
        let inbox = handle.inbox.clone();
        let thread = std::thread::Builder::new().name("host".into()).spawn(move || serve(host, &inbox))?;
        Ok((handle, thread))
    }

    pub fn feeds(&self) -> &Feeds {
        &self.feeds
    }

    pub fn language(&self) -> Language {
        self.feeds.settings().borrow().look.language
    }

    /// See [`Settings::language`](super::Settings::language).
    pub fn audience_language(&self) -> Language {
        self.feeds.settings().borrow().language()
    }

    /// Queues `work` at once, in call order. It runs whether or not the result is awaited.
    pub fn run<T, Work>(
        &self,
        lane: Lane,
        work: Work,
    ) -> impl Future<Output = Result<T, Refusal>> + use<T, Work>
    where
        T: Send + 'static,
        Work: FnOnce(&mut Host) -> Result<T, Refusal> + Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let queued = self.push(
            lane,
            Box::new(move |host| {
                let result = work(host);
                Box::new(move || drop(sender.send(result)))
            }),
        );
        async move {
            queued?;
            receiver.await.map_err(|_| Refusal::internal())?
        }
    }

    fn push(&self, lane: Lane, job: Job) -> Result<(), Refusal> {
        let mut queues = self.inbox.lock();
        let closed = queues.closed;
        let queue = if lane == Lane::Press { &mut queues.presses } else { &mut queues.chat };
        if closed || queue.len() >= QUEUE_MAX {
            return Err(Refusal::unavailable("overloaded", msg!("host.overloaded")));
        }
        queue.push_back(job);
        drop(queues);
        self.inbox.filled.notify_one();
        Ok(())
    }

    /// Lets the thread finish what is queued and stop.
    pub fn close(&self) {
        self.inbox.lock().closed = true;
        self.inbox.filled.notify_one();
    }
}

fn serve(mut host: Host, inbox: &Inbox) {
    let mut busy = Duration::ZERO;
    loop {
        let job = match inbox.next(host.next_due()) {
            Woken::ByJob(job) => Some(job),
            Woken::ByTime => None,
            Woken::ToStop => return,
        };
        let began = Instant::now();
        // A bug in one command must not take the show off the air.
        match catch_unwind(AssertUnwindSafe(|| step(&mut host, job, busy))) {
            Ok(Some(tell)) => tell(),
            Ok(None) => {}
            Err(_) => {
                host.distrust_memory();
                std::thread::sleep(PANIC_PAUSE);
            }
        }
        busy = began.elapsed();
    }
}

/// Does what is due, then the job if there is one, and announces. Gives what tells the job's caller.
/// `busy` is how long the step before took.
fn step(host: &mut Host, job: Option<Job>, busy: Duration) -> Option<Box<dyn FnOnce()>> {
    if host.is_idle() {
        clock::fall_back();
    }
    host.notice_time(now_ms(), busy.as_millis() as u64);
    let tell = job.map(|job| job(host));
    if tell.is_some() {
        host.attend();
    }
    host.announce();
    tell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_job_is_a_refusal_and_the_host_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let host = Host::open(&folder.path().join("db"), crate::presets::bundled::preset, now_ms()).unwrap();
        let (host, thread) = HostHandle::spawn(host).unwrap();
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            assert_eq!(host.run::<(), _>(Lane::Press, |_| panic!("a bug")).await, Err(Refusal::internal()));
            assert_eq!(host.run(Lane::Press, |host| host.books.require_sound()).await, Ok(()));
        });
        host.close();
        thread.join().unwrap();
    }
}
