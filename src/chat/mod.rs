//! Viewers' chat: its sources, the queue that brings their messages to the games, and the way back.
//!
//! ```text
//! each Source ────┬─► inbox (bounded, drops repeats) ─► route::deliver ─► the host
//! bots, rehearsal ┘
//!                     Chat (the handle) ◄─ the host's Link
//! ```
//!
//! Deliveries go one at a time, in order. While one is being stored the queue fills and the sources stop
//! reading, so nothing is dropped. A delivery must therefore never await [`Chat::read_now`] or
//! [`Chat::pass_on`], which wait for it.
//!
//! What the games must allow for:
//! - A message that is not live arrives late, and can be from before they began to listen.
//! - Repeats are dropped by message id, in memory. After a restart, a redemption that has not been
//!   settled comes again, and after a crash so can a source's last page. A game keeps a redemption's id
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
mod parse;
mod platform;
mod redemption;
mod repeats;
mod replies;
mod route;
mod saved;
mod source;
mod streamerbot;
mod twitch;
mod youtube;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use bot::PassedOn;
use futures_util::future::join_all;
pub use inbox::{BATCH_MAX, Delivery, NotStored};
pub use replies::Receipt;
pub use route::start;
use serde_json::{Map, Value};
use source::{Actions, Hub, Listening, Rewards, Source};
pub use source::{Reward, Verdict};
pub use twitch::line::Line as IrcLine;

use crate::engine::audience::{Offer, Platform, Platforms, Redemption, Role, Viewer};
use crate::engine::{Refusal, UnixMs};
use crate::host::now_ms;
use crate::msg;
use crate::net::Service;
use crate::store::DataFolder;
use crate::text::Message;

/// The longest that [`Chat::read_now`] takes.
const READ_NOW_TIMEOUT: Duration = Duration::from_secs(30);
/// How long the panel's check listens, for the host to type something and see it arrive.
const CHECK_MS: u64 = 60_000;

/// Where several can do a thing, the first one does it.
fn each_source(hub: &Arc<Hub>) -> Vec<Box<dyn Source>> {
    vec![
        Box::new(twitch::Twitch::new(hub)),
        Box::new(youtube::YouTube::new(hub)),
        Box::new(streamerbot::StreamerBot::new(hub)),
    ]
}

#[cfg(test)]
pub(crate) fn add_page_types(types: &mut crate::page_types::PageTypes) {
    types.add::<board::ChatOverview>();
    types.add::<outage::ChatStanding>();
    types.add::<Reward>();
    types.add::<(twitch::TwitchDetails, twitch::TwitchAccount)>();
    types.add::<youtube::YouTubeDetails>();
    types.add::<streamerbot::StreamerBotDetails>();
}

/// Addresses to use in place of the environment's, by the names of their variables.
#[derive(Debug, Clone, Default)]
pub struct Addresses(pub HashMap<&'static str, String>);

impl Addresses {
    fn of(&self, service: Service) -> String {
        self.0.get(service.variable).cloned().unwrap_or_else(|| service.url())
    }
}

#[derive(Clone)]
pub struct Chat(Arc<Parts>);

/// What the clones of a [`Chat`] share.
pub struct Parts {
    runtime: tokio::runtime::Handle,
    hub: Arc<Hub>,
    sources: Vec<Box<dyn Source>>,
    listening: Mutex<Listening>,
    /// Whether the host is rehearsing. Otherwise a source's test events would spend real prizes.
    takes_tests: AtomicBool,
    outbox: replies::Outbox,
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
        let vault = Arc::new(saved::Vault::open(folder)?);
        let hub = Arc::new(Hub {
            addresses,
            vault,
            inbox,
            board: Default::default(),
            reporting: Default::default(),
        });
        let chat = Self(Arc::new(Parts {
            runtime: runtime.handle().clone(),
            sources: each_source(&hub),
            hub,
            listening: Mutex::default(),
            takes_tests: AtomicBool::new(false),
            outbox: replies::Outbox::default(),
        }));
        for index in 0..chat.sources.len() {
            let chat = chat.clone();
            runtime.spawn(async move { chat.sources[index].run().await });
        }
        let own = chat.clone();
        // A source that first ran in the middle of a change to its set-up would connect twice.
        let (ready, readiness) = std::sync::mpsc::channel::<()>();
        runtime.spawn(async move { drop(ready) });
        let pump = move || runtime.block_on(inbox::pump(own, queue, deliver));
        std::thread::Builder::new().name("chat".into()).spawn(pump)?;
        let _ = readiness.recv();
        Ok(chat)
    }

    /// Runs a task on chat's thread.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.runtime.spawn(task);
    }

    /// Connects a source, if `action` is empty, or does another of its actions, such as `disconnect`.
    pub async fn set_up(&self, name: &str, action: &str, body: Map<String, Value>) -> Result<(), Refusal> {
        let source = self.sources.iter().find(|source| source.health().name == name);
        source.ok_or_else(source::no_such_action)?.set_up(action, body).await
    }

    pub fn platforms(&self) -> Platforms {
        Platforms(self.sources.iter().flat_map(|source| source.platforms()).collect())
    }

    /// The first source that has an ability on a platform.
    fn source_for(&self, name: &str, is_able: fn(&Platform) -> bool) -> Option<&dyn Source> {
        let fits = |platform: &Platform| platform.name == name && is_able(platform);
        self.sources.iter().map(Box::as_ref).find(|source| source.platforms().iter().any(fits))
    }

    /// Says that what is said from `since` on is wanted, or with `None` that nothing is. Only a source
    /// that pays for its reads cares. Cheap to repeat.
    pub fn set_listening(&self, since: Option<UnixMs>) {
        self.change_listening(|listening| listening.since = since);
    }

    /// Says from when on messages are wanted without delay, if they are.
    pub fn set_urgent(&self, from: Option<UnixMs>) {
        self.change_listening(|listening| listening.urgent_from = from);
    }

    fn change_listening(&self, change: impl FnOnce(&mut Listening)) {
        let mut listening = lock(&self.listening);
        change(&mut listening);
        self.sources.iter().for_each(|source| source.listen(listening.clone()));
    }

    /// Listens for a minute, and reads now, so that the host can see chat arrive.
    pub async fn check(&self) -> bool {
        let now = now_ms();
        self.change_listening(|Listening { check, .. }| {
            let began = if check.contains(&now) { check.start } else { now };
            *check = began..now + CHECK_MS;
        });
        self.read_now().await
    }

    /// Waits until everything said up to this call has been delivered. `false` means that some of it
    /// may be missing, since a platform could not be read: silence then proves nothing.
    ///
    /// A source may read only while something is listening, so call this before the listening ends.
    pub async fn read_now(&self) -> bool {
        let read = async |source: &dyn Source| {
            let is_whole = tokio::time::timeout(READ_NOW_TIMEOUT, source.read_now()).await;
            (source.health().name, is_whole.unwrap_or(false))
        };
        let mut reads = Vec::new();
        for source in &self.sources {
            reads.push(read(source.as_ref()));
        }
        let reads = join_all(reads).await;
        self.hub.inbox.flush().await.is_ok() && self.hub.board.borrow().is_all_read(&reads)
    }

    /// Whether the viewer follows the channel, or why that can't be told.
    pub async fn follows(&self, viewer: &Viewer) -> Result<bool, Message> {
        if viewer.has(Role::Follower) {
            return Ok(true);
        }
        let source = self.source_for(&viewer.platform, |platform| platform.checks_followers);
        let followers = source.and_then(Source::followers).ok_or(msg!("chat.followers_twitch_only"))?;
        let outcome = followers.follows(viewer).await;
        let problem = outcome.clone().err();
        self.hub.board.send_if_modified(|board| {
            std::mem::replace(&mut board.follower_problem, problem) != board.follower_problem
        });
        outcome
    }

    fn rewards(&self) -> Option<&dyn Rewards> {
        self.sources.iter().find_map(|source| source.rewards())
    }

    /// States how the reward for a purpose, such as `ring`, should be. Its redemptions carry that purpose.
    pub fn keep_reward(&self, purpose: &str, offer: Option<Offer>) {
        if let Some(rewards) = self.rewards() {
            rewards.keep(purpose, offer);
        }
    }

    /// Fulfils or refunds. Once this returns `Ok`, these redemptions will not be delivered again.
    pub fn settle(&self, redemptions: &[Redemption], verdict: Verdict) -> Result<(), Refusal> {
        self.rewards().map_or(Ok(()), |rewards| rewards.settle(redemptions, verdict))
    }

    /// For when the program is about to stop serving them.
    pub async fn pause_rewards(&self) {
        if let Some(rewards) = self.rewards() {
            rewards.pause().await;
        }
    }

    /// The rewards that the streamer has made elsewhere, as far as they can be asked for.
    pub async fn existing_rewards(&self) -> Result<Vec<Reward>, Refusal> {
        let Some(rewards) = self.rewards() else { return Ok(Vec::new()) };
        rewards.existing().await.map_err(|reason| Refusal::unavailable("unreachable", reason))
    }

    fn action_runner(&self) -> Result<&dyn Actions, Refusal> {
        self.sources.iter().find_map(|source| source.actions()).ok_or_else(source::no_such_action)
    }

    /// The names of the actions that [`Chat::run_action`] can run.
    pub async fn actions(&self) -> Result<Vec<String>, Refusal> {
        self.action_runner()?.list().await
    }

    /// Only a refusal with the code `streamerbot_unreachable` is sure to have run nothing.
    pub async fn run_action(&self, name: &str, args: Map<String, Value>) -> Result<(), Refusal> {
        self.action_runner()?.start(name, args).await
    }
}

/// Each update under these locks leaves its value whole, so a panic elsewhere need not spread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
