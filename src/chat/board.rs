//! What the host is told about chat: each source's state, and the latest messages and replies.
//!
//! Invariant: it is bounded in size, and holds no secret.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::Serialize;
use serde_json::{Value, json};

use super::Chat;
use super::outage::{Condition, State};
use super::replies::{ChatReply, Spoken};
use crate::engine::UnixMs;
use crate::engine::audience::{Act, ChatMessage};
use crate::text::{Language, Message};

/// How many messages, replies and rewards the panel lists.
pub(super) const LISTED_MAX: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Board {
    /// By the source's name.
    pub sources: BTreeMap<&'static str, Condition>,
    /// The platforms that the games were last told are down.
    pub reported_down: BTreeSet<&'static str>,
    /// Why the latest follower check got no answer.
    pub follower_problem: Option<Message>,
    pub received: u64,
    pub refused: u64,
    heard: VecDeque<ChatMessage>,
    redeemed: VecDeque<Redeemed>,
    pub spoken: VecDeque<Spoken>,
    pub unanswered: u64,
}

/// The latest redemption of a reward that the streamer made, by which the host can choose that reward.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Redeemed {
    id: String,
    /// Empty, and the cost 0, if the source does not tell them.
    title: String,
    cost: u32,
    name: String,
    text: String,
    at: UnixMs,
}

/// The part of a batch that the panel can list.
pub(super) fn worth_listing(messages: &[ChatMessage]) -> Vec<ChatMessage> {
    let (older, latest) = messages.split_at(messages.len().saturating_sub(LISTED_MAX));
    let redemptions = older.iter().filter(|message| matches!(message.act, Act::Redemption(_)));
    redemptions.chain(latest).cloned().collect()
}

pub(super) fn push_listed<T>(list: &mut VecDeque<T>, item: T) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(LISTED_MAX));
}

impl Board {
    pub fn hear(&mut self, count: u64, listed: Vec<ChatMessage>) {
        self.received += count;
        for message in listed {
            if let Act::Redemption(redemption) = &message.act
                && redemption.purpose.is_none()
            {
                self.redeemed.retain(|other| other.id != redemption.reward_id);
                let redeemed = Redeemed {
                    id: redemption.reward_id.clone(),
                    title: redemption.title.clone(),
                    cost: redemption.cost,
                    name: message.viewer.name.clone(),
                    text: message.text.clone(),
                    at: message.at,
                };
                push_listed(&mut self.redeemed, redeemed);
            }
            push_listed(&mut self.heard, message);
        }
    }
}

/// What `GET /api/chat` tells beside each source's own part.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChatOverview {
    /// Whether any source is set up.
    is_on: bool,
    /// The platforms that were being heard and are not.
    down: Vec<&'static str>,
    can_post: bool,
    posts_on: Vec<&'static str>,
    follower_problem: Option<String>,
    received: u64,
    refused: u64,
    messages: Vec<ChatMessage>,
    redeemed: Vec<Redeemed>,
    replies: Vec<ChatReply>,
    unanswered: u64,
}

impl Chat {
    /// The answer to `GET /api/chat`.
    pub fn status(&self, language: Language) -> Value {
        let mut status = json!(self.overview(language));
        self.sources.iter().for_each(|source| source.describe(&mut status, language));
        status
    }

    fn overview(&self, language: Language) -> ChatOverview {
        let posts_on = self.postable_platforms();
        let board = self.hub.board.borrow();
        ChatOverview {
            is_on: board.sources.values().any(|source| source.state != State::Off),
            down: board.reported_down.iter().copied().collect(),
            can_post: !posts_on.is_empty(),
            posts_on,
            follower_problem: board.follower_problem.as_ref().map(|problem| problem.render(language)),
            received: board.received,
            refused: board.refused,
            messages: board.heard.iter().cloned().collect(),
            redeemed: board.redeemed.iter().cloned().collect(),
            replies: board.spoken.iter().map(|spoken| spoken.worded(language)).collect(),
            unanswered: board.unanswered,
        }
    }
}
