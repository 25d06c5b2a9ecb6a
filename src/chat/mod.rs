//! Viewers' chat: its sources, the queue that brings their messages to the games, and the way back.
//!
//! ```text
//! Twitch IRC, EventSub ─┐
//! YouTube               ├─► inbox (bounded, drops repeats) ─► route::deliver ─► the host
//! bots, rehearsal ──────┘
//!                       Chat (the handle) ◄─ the host's Link
//! ```
//!
//! Deliveries go one at a time, in order. While one is being stored the queue fills and the sources stop
//! reading, so nothing is dropped. A delivery must therefore never await [`Chat::read_now`] or
//! [`Chat::pass_on`], which wait for it.
//!
//! What the games must allow for:
//! - Twitch's messages arrive live, and their `at` is by Twitch's clock, so it must not be held against
//!   the time when entry opened. YouTube's arrive up to 10 seconds late and can be from before then.
//! - Repeats are dropped by message id, in memory. After a restart, a redemption that has not been
//!   settled comes again, and after a crash so can YouTube's last page. A game keeps a redemption's id
//!   in its stored state until [`Chat::settle`] has returned.
//! - Whether anything listens and which rewards are wanted are not stored here, but told at start-up.
//!
//! Invariant: nothing connects until the host sets a source up, and secrets go only to `chat.json` and
//! to the service that they are for.

mod board;
mod bot;
mod errand;
mod inbox;
mod money;
mod outage;
mod platform;
mod replies;
mod route;
mod saved;
mod twitch;
mod youtube;

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use bot::PassedOn;
pub use inbox::{BATCH_MAX, Delivery, NotStored};
pub use route::start;
use tokio::sync::watch;
pub use twitch::line::Line as IrcLine;
pub use twitch::rewards::Verdict;

use crate::engine::UnixMs;
use crate::host::now_ms;
use crate::net::Service;
use crate::store::DataFolder;

/// The longest that [`Chat::read_now`] takes.
const READ_NOW_TIMEOUT: Duration = Duration::from_secs(30);

/// Where the platforms are.
#[derive(Debug, Clone)]
pub struct Addresses {
    pub irc: String,
    pub auth: String,
    pub helix: String,
    pub eventsub: String,
    pub youtube: String,
}

impl Addresses {
    pub fn from_environment() -> Self {
        let url = |variable, default| Service { variable, default }.url();
        Self {
            irc: url("GLASSDRUM_TWITCH_IRC_URL", "wss://irc-ws.chat.twitch.tv"),
            auth: url("GLASSDRUM_TWITCH_AUTH_URL", "https://id.twitch.tv/oauth2"),
            helix: url("GLASSDRUM_TWITCH_API_URL", "https://api.twitch.tv/helix"),
            eventsub: url("GLASSDRUM_TWITCH_EVENTSUB_URL", "wss://eventsub.wss.twitch.tv/ws"),
            youtube: url("GLASSDRUM_YOUTUBE_API_URL", "https://youtube.googleapis.com/youtube/v3"),
        }
    }
}

#[derive(Clone)]
pub struct Chat(Arc<Parts>);

/// What the clones of a [`Chat`] share.
pub struct Parts {
    runtime: tokio::runtime::Handle,
    addresses: Addresses,
    saved: saved::Vault,
    board: watch::Sender<board::Board>,
    inbox: inbox::Inbox,
    replies: replies::Outbox,
    twitch: twitch::Twitch,
    youtube: youtube::YouTube,
}

impl Deref for Chat {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Chat {
    /// Resumes the sources stored in `folder`, on a thread of their own, so that a flood of chat never
    /// holds up a page. `deliver` runs on that thread, inside a Tokio runtime.
    pub fn start(
        folder: Arc<DataFolder>,
        addresses: Addresses,
        deliver: impl AsyncFnMut(Delivery) -> Result<(), NotStored> + Send + 'static,
    ) -> std::io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (inbox, queue) = inbox::Inbox::new();
        let chat = Self(Arc::new(Parts {
            runtime: runtime.handle().clone(),
            addresses,
            saved: saved::Vault::open(folder)?,
            board: watch::Sender::default(),
            inbox,
            replies: replies::Outbox::default(),
            twitch: twitch::Twitch::default(),
            youtube: youtube::YouTube::default(),
        }));
        chat.mark_stored_sources();
        runtime.spawn(twitch::irc::run(chat.clone()));
        runtime.spawn(twitch::account::run(chat.clone()));
        runtime.spawn(youtube::run(chat.clone()));
        runtime.spawn(replies::run(chat.clone()));
        let own = chat.clone();
        // A source that first ran in the middle of a change to its set-up would connect twice.
        let (ready, readiness) = std::sync::mpsc::channel::<()>();
        runtime.spawn(async move { drop(ready) });
        let pump = move || runtime.block_on(inbox::pump(own, queue, deliver));
        std::thread::Builder::new().name("chat".into()).spawn(pump)?;
        let _ = readiness.recv();
        Ok(chat)
    }

    /// Waits until everything said up to this call has been delivered. `false` means that some of it
    /// may be missing, since a source could not be read: silence then proves nothing.
    ///
    /// YouTube is read only if something is listening, so call this before the listening ends.
    pub async fn read_now(&self) -> bool {
        let reading = async {
            let (twitch, youtube) = tokio::join!(self.read_twitch_now(), self.read_youtube_now());
            self.inbox.flush().await.is_ok() && twitch && youtube
        };
        tokio::time::timeout(READ_NOW_TIMEOUT, reading).await.unwrap_or(false)
    }

    /// Runs a task on chat's thread.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.runtime.spawn(task);
    }
}

/// Runs `work`, and starts it afresh each time that `setup` changes.
async fn supervise<Work: Future<Output = ()>>(setup: &watch::Sender<()>, mut work: impl FnMut() -> Work) {
    let mut setup = setup.subscribe();
    loop {
        tokio::select! {
            biased;
            () = changed(&mut setup) => {}
            () = work() => changed(&mut setup).await,
        }
    }
}

async fn changed<T>(receiver: &mut watch::Receiver<T>) {
    if receiver.changed().await.is_err() {
        std::future::pending().await
    }
}

/// Each update under these locks leaves its value whole, so a panic elsewhere need not spread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads an RFC 3339 time.
fn parse_time(text: &str) -> Option<UnixMs> {
    text.parse::<jiff::Timestamp>().ok()?.as_millisecond().try_into().ok()
}

/// A string in a platform's JSON, or `""`. Platforms add and drop fields, and one odd item must not
/// cost the rest of its page.
fn text_of(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A number in a platform's JSON, which may be written as a string, or 0.
fn number_of<N: TryFrom<u64> + Default>(value: &serde_json::Value) -> N {
    let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
    number.and_then(|number| number.try_into().ok()).unwrap_or_default()
}

/// Whether the text is an id, a key or a login: ASCII letters and digits, and any of `extra`.
fn is_word(text: &str, extra: &str, length: std::ops::RangeInclusive<usize>) -> bool {
    length.contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
}

/// A pasted link, with or without its `https://`, if it is on `site` or one of its subdomains.
fn link_to(site: &str, text: &str) -> Option<reqwest::Url> {
    let scheme = if text.contains("://") { "" } else { "https://" };
    let url = reqwest::Url::parse(&format!("{scheme}{text}")).ok()?;
    let lead = url.host_str()?.strip_suffix(site)?;
    (lead.is_empty() || lead.ends_with('.')).then_some(url)
}
