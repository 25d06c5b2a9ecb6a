//! What a source of chat is, and what it may be able to do.
//!
//! Invariant: a source owns its state, and knows the rest of chat only as a [`Hub`]. It imports no other
//! source, and nothing that is shared asks which source it is.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tokio::sync::watch;

use super::Addresses;
use super::board::Board;
use super::inbox::Inbox;
use super::outage::Health;
use super::saved::Vault;
use crate::engine::audience::{Offer, Platform, Redemption, Viewer};
use crate::engine::{Refusal, UnixMs};
use crate::msg;
use crate::text::{Language, Message};

/// What all sources share.
pub(super) struct Hub {
    pub addresses: Addresses,
    pub vault: Arc<Vault>,
    pub inbox: Inbox,
    pub board: watch::Sender<Board>,
    /// Lets outages be reported one at a time.
    pub reporting: tokio::sync::Mutex<()>,
}

impl Hub {
    /// Has the status sent to the panel again.
    pub fn touch(&self) {
        self.board.send_modify(|_| {});
    }
}

pub(super) trait Source: Send + Sync {
    /// Its name and its state.
    fn health(&self) -> &Health;

    /// The platforms that it knows, and what it can do on each at present. It is asked often.
    fn platforms(&self) -> Vec<Platform>;

    /// Carries out `POST /api/chat/NAME`, whose `action` is empty, or `POST /api/chat/NAME/ACTION`.
    fn set_up<'a>(&'a self, action: &'a str, body: Map<String, Value>) -> BoxFuture<'a, Result<(), Refusal>>;

    /// Adds its part to the answer of `GET /api/chat`.
    fn describe(&self, status: &mut Value, language: Language);

    /// Pushes messages into the inbox whenever it is set up, for as long as the program runs.
    fn run(&self) -> BoxFuture<'_, ()>;

    /// Waits until all that was said up to this call is in the inbox. `false` if some may be missing.
    fn read_now(&self) -> BoxFuture<'_, bool>;

    /// For a source that pays for each read.
    fn listen(&self, _: Listening) {}

    fn poster(&self) -> Option<&dyn Poster> {
        None
    }

    fn followers(&self) -> Option<&dyn Followers> {
        None
    }

    fn rewards(&self) -> Option<&dyn Rewards> {
        None
    }

    fn actions(&self) -> Option<&dyn Actions> {
        None
    }
}

/// What the games want to hear.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Listening {
    /// From when on messages are wanted, if they are.
    pub since: Option<UnixMs>,
    /// From when on they are wanted without delay, as around a closing or a claim.
    pub urgent_from: Option<UnixMs>,
    /// The time for which the panel's check listens.
    pub check: std::ops::Range<UnixMs>,
}

/// Posts on each platform that its source declares with `can_post`.
pub(super) trait Poster: Sync {
    fn post<'a>(&'a self, platform: &'a str, text: &'a str) -> BoxFuture<'a, Result<(), NotSent>>;

    /// Whether posts appear under this account.
    fn posts_as(&self, viewer: &Viewer) -> bool;
}

pub(super) struct NotSent {
    pub reason: Message,
    /// Only when the line was certainly not posted, and may be in a moment.
    pub may_retry: bool,
}

/// Answers for each platform that its source declares with `checks_followers`.
pub(super) trait Followers: Sync {
    /// Whether the viewer follows the channel, or why that can't be told.
    fn follows<'a>(&'a self, viewer: &'a Viewer) -> BoxFuture<'a, Result<bool, Message>>;
}

/// Manages rewards that viewers redeem with channel points.
pub(super) trait Rewards: Sync {
    /// States how the reward for a purpose, such as `ring`, should be. `None` hides it. It is created or
    /// changed as soon as the platform allows. Cheap to repeat.
    fn keep(&self, purpose: &str, offer: Option<Offer>);

    /// What this reward was created for, if it was created from here.
    fn purpose_of(&self, reward_id: &str) -> Option<String>;

    /// Once this returns `Ok` the verdict is on disk, and these redemptions will not be delivered again.
    /// The first verdict stands. Those with no purpose are passed over.
    fn settle(&self, redemptions: &[Redemption], verdict: Verdict) -> Result<(), Refusal>;

    /// Pauses every reward, for when the program is about to stop serving them.
    fn pause(&self) -> BoxFuture<'_, ()>;

    /// The rewards that the streamer has made elsewhere. Empty if they can't be asked for.
    fn existing(&self) -> BoxFuture<'_, Result<Vec<Reward>, Message>>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fulfil,
    Refund,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatReward"))]
pub struct Reward {
    pub id: String,
    pub title: String,
    pub cost: u32,
}

/// Runs actions that the streamer has set up in another program.
pub(super) trait Actions: Sync {
    fn list(&self) -> BoxFuture<'_, Result<Vec<String>, Refusal>>;

    fn start<'a>(&'a self, name: &'a str, args: Map<String, Value>) -> BoxFuture<'a, Result<(), Refusal>>;
}

pub(super) fn no_such_action() -> Refusal {
    Refusal::not_found(msg!("web.no_route"))
}

/// Runs `work`, and starts it afresh each time that `setup` changes.
pub(super) async fn supervise<Work: Future<Output = ()>>(
    setup: &watch::Sender<()>,
    mut work: impl FnMut() -> Work,
) {
    let mut setup = setup.subscribe();
    loop {
        tokio::select! {
            biased;
            () = changed(&mut setup) => {}
            () = work() => changed(&mut setup).await,
        }
    }
}

pub(super) async fn changed<T>(receiver: &mut watch::Receiver<T>) {
    if receiver.changed().await.is_err() {
        std::future::pending().await
    }
}
