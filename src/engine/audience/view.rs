//! The common parts of a game's `chat` view, and of the panel's desk.
//!
//! Invariant: both are bounded, and a view holds shown names only: no id, login or message.

use std::collections::BTreeMap;

use serde::Serialize;

use super::gap::Gap;
use super::notices::Notice;
use super::queue::{Cause, Queue, Unplayed};
use super::replies::Said;
use super::{Audience, Earned, Keyword};

const NEXT_SHOWN_MAX: usize = 3;
/// Older ones are listed as the host dismisses these.
const UNPLAYED_SHOWN_MAX: usize = 500;

/// A game's own `chat` view, with the answers that chat will not get.
#[derive(Serialize)]
pub struct WithNotices<View> {
    #[serde(flatten)]
    view: View,
    #[serde(flatten)]
    common: ChatPart,
}

/// What the `chat` view of every game has.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatPart {
    /// Answers that could not be posted in chat.
    notices: Vec<Notice>,
    /// Viewers of more than one platform are in play.
    mixed: bool,
}

/// A queue as viewers see it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TurnsView {
    earn: WaysToEarn,
    /// The word for a choice that the player has to make, in a game that has one.
    pub pick_keyword: Option<Keyword>,
    playing: Option<TurnView>,
    next: Vec<TurnView>,
    waiting: usize,
    paused: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WaysToEarn {
    keyword: Option<Keyword>,
    /// Its name, which is empty for a reward of the host's own that they have not named.
    reward: Option<String>,
    sub: bool,
    super_chat: bool,
    gifts: u32,
    bits: u32,
    tips: u32,
    currency: String,
    raiders: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatTurn"))]
struct TurnView {
    name: String,
    platform: String,
    cause: Cause,
    rehearsal: bool,
}

impl TurnView {
    fn of(turn: &Earned) -> Self {
        Self {
            name: turn.viewer.name.clone(),
            platform: turn.viewer.platform.clone(),
            cause: turn.cause,
            rehearsal: turn.rehearsal,
        }
    }
}

/// What only the panel may see.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatDesk"))]
pub struct Desk {
    gap: Option<Gap>,
    /// The ways of paying that earn something, by game or queue.
    paid: BTreeMap<String, Vec<&'static str>>,
    said: Vec<Said>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    queues: BTreeMap<String, QueueDesk>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AudienceLine"))]
pub struct QueueDesk {
    paused: bool,
    queue: Vec<WithId<TurnView>>,
    /// The newest first.
    unplayed: Vec<WithId<Unplayed>>,
    unplayed_total: usize,
    turned_away: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WithId<Row> {
    id: u64,
    #[serde(flatten)]
    row: Row,
}

impl QueueDesk {
    fn of(queue: &Queue) -> Self {
        let waiting = queue.waiting.all().iter();
        let unplayed = queue.unplayed.all().iter().rev().take(UNPLAYED_SHOWN_MAX);
        Self {
            paused: queue.state.paused,
            queue: waiting.map(|(id, turn)| WithId { id: *id, row: TurnView::of(turn) }).collect(),
            unplayed: unplayed.map(|(id, turn)| WithId { id: *id, row: turn.clone() }).collect(),
            unplayed_total: queue.unplayed.all().len(),
            turned_away: queue.turned_away,
        }
    }
}

impl Audience {
    pub fn with_notices<View>(&self, game: &str, view: View) -> WithNotices<View> {
        let notices =
            self.voice.notices.get(game).map(|notices| notices.shown(self.moment.now)).unwrap_or_default();
        WithNotices { view, common: ChatPart { notices, mixed: self.is_mixed } }
    }

    /// `None` while the queue is off and empty.
    pub fn turns_view(&self, name: &str) -> Option<TurnsView> {
        let queue = self.queues.iter().find(|queue| queue.rules.name == name)?;
        let options = &queue.rules.options;
        let waiting = queue.waiting.all();
        if !options.is_on() && queue.playing.is_none() && waiting.is_empty() {
            return None;
        }
        let existing_reward = (!options.reward_id.is_empty()).then(|| options.reward_label.clone());
        Some(TurnsView {
            earn: WaysToEarn {
                keyword: options.command.then(|| options.keyword.clone()),
                reward: self.offer(queue).map(|offer| offer.title).or(existing_reward),
                sub: options.sub,
                super_chat: options.super_chat,
                gifts: options.gifts,
                bits: options.bits,
                tips: options.tips,
                currency: options.currency.clone(),
                raiders: options.raiders,
            },
            pick_keyword: None,
            playing: queue.playing.as_ref().map(|playing| TurnView::of(&playing.turn)),
            next: waiting.values().take(NEXT_SHOWN_MAX).map(TurnView::of).collect(),
            waiting: waiting.len(),
            paused: self.is_held(queue),
        })
    }

    pub fn desk(&self) -> Desk {
        Desk {
            gap: self.state.gap.clone(),
            paid: self.declared.payments.clone(),
            said: self.voice.said.iter().cloned().collect(),
            queues: self
                .queues
                .iter()
                .map(|queue| (queue.rules.name.clone(), QueueDesk::of(queue)))
                .collect(),
        }
    }
}
