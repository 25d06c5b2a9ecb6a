//! One queue of viewers' turns: who waits, who has played, and who paid for a turn and did not get it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Asker, Redemption, Rows, Single, Stored, TurnOptions, Viewer};
use crate::engine::UnixMs;
use crate::text::Message;

pub const QUEUE_MAX: usize = 200;
/// Free turns stop here, so that a flood of commands leaves room for those who paid.
const FREE_QUEUE_MAX: usize = QUEUE_MAX / 2;
/// Viewers who have had a turn in one round.
const PLAYERS_MAX: usize = 100_000;
/// A queue's lists are stored under its name and these.
pub(super) const WAITING_SUFFIX: &str = "-queue";
pub(super) const UNPLAYED_SUFFIX: &str = "-unplayed";

/// A queue, as its game declares it.
#[derive(Debug, Clone)]
pub struct QueueRules {
    /// Unique over all games, and steady: it names the queue in routes, in storage and in its reward.
    pub name: String,
    pub game: &'static str,
    pub options: TurnOptions,
    /// What its keyword does, in the host's words.
    pub purpose: Message,
    /// Its reward's title, unless the host gives another.
    pub reward_title: Message,
}

/// How a queue's game stands, as viewers have seen it.
#[derive(Debug, Clone, Copy, Default)]
pub struct QueueStanding {
    /// The caps count in it.
    pub round: u64,
    pub is_over: bool,
    /// The game is in the middle of something, and can't take a turn yet.
    pub is_busy: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Command,
    Reward,
    Sub,
    Gift,
    Cheer,
    SuperChat,
    Raid,
}

/// A turn that a viewer has earned.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Earned {
    pub viewer: Viewer,
    pub cause: Cause,
    pub rehearsal: bool,
    pub(super) redemption: Option<Redemption>,
    #[serde(default)]
    pub(super) at: UnixMs,
}

impl Earned {
    pub fn asker(&self) -> Asker {
        Asker { viewer: self.viewer.clone(), rehearsal: self.rehearsal }
    }
}

/// Why a turn was not played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Miss {
    Off,
    Ignored,
    Cooldown,
    Cap,
    Full,
    RoundOver,
    Skipped,
    Banned,
    Failed,
    /// A backup was restored that has no such queue.
    Restored,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Unplayed {
    pub name: String,
    pub cause: Cause,
    pub reason: Miss,
    pub at: UnixMs,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Player {
    id: String,
    pub turns: u32,
    pub earned_at: UnixMs,
    /// Of the message that last earned one.
    pub said_at: UnixMs,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct QueueState {
    pub paused: bool,
    /// The round that the caps count in.
    pub round: u64,
}

/// The turn on screen. It is not stored, since the show says whom it is for.
pub(super) struct Playing {
    pub turn: Earned,
    pub is_told: bool,
}

pub(super) struct Queue {
    pub rules: QueueRules,
    pub state: Single<QueueState>,
    pub waiting: Rows<Earned>,
    /// Every one that was paid for, until the host dismisses it.
    pub unplayed: Rows<Unplayed>,
    players: Rows<Player>,
    by_viewer: HashMap<String, u64>,
    pub playing: Option<Playing>,
    /// Turns refused for want of room, since the start.
    pub turned_away: u64,
    pub standing: QueueStanding,
    /// When anyone last earned a turn.
    pub earned_at: Option<UnixMs>,
}

impl Queue {
    pub fn new(rules: QueueRules) -> Self {
        let name = &rules.name;
        Self {
            state: Single::new(&format!("{name}-state")),
            waiting: Rows::new(&format!("{name}{WAITING_SUFFIX}")),
            unplayed: Rows::new(&format!("{name}{UNPLAYED_SUFFIX}")),
            players: Rows::new(&format!("{name}-players")),
            by_viewer: HashMap::new(),
            playing: None,
            turned_away: 0,
            standing: QueueStanding::default(),
            earned_at: None,
            rules,
        }
    }

    pub fn lists(&mut self) -> [&mut dyn Stored; 4] {
        [&mut self.state, &mut self.waiting, &mut self.unplayed, &mut self.players]
    }

    pub fn index(&mut self) {
        self.by_viewer = self.players.all().iter().map(|(row, player)| (player.id.clone(), *row)).collect();
        self.earned_at = self.players.all().values().map(|player| player.earned_at).max();
    }

    pub fn forget_players(&mut self) {
        self.players.clear();
        self.index();
    }

    pub fn player(&self, id: &str) -> Option<&Player> {
        self.players.all().get(self.by_viewer.get(id)?)
    }

    pub fn change_player(&mut self, id: &str, change: impl FnOnce(&mut Player)) {
        let mut player = self.player(id).cloned().unwrap_or(Player { id: id.into(), ..Player::default() });
        change(&mut player);
        if let Some(row) = self.by_viewer.get(id) {
            self.players.put(*row, player);
        } else {
            let row = self.players.push(player);
            self.by_viewer.insert(id.into(), row);
        }
    }

    /// Why the turn can't join, if it can't. Cooldowns bind only turns that cost nothing or can be refunded.
    pub fn objection(&self, turn: &Earned, id: &str) -> Option<Miss> {
        let options = &self.rules.options;
        let player = self.player(id);
        let is_free = turn.cause == Cause::Command;
        let is_within = |at: UnixMs, seconds: u32| (at..at + u64::from(seconds) * 1000).contains(&turn.at);
        let is_cooling = player.is_some_and(|player| is_within(player.earned_at, options.cooldown_seconds))
            || self.earned_at.is_some_and(|at| is_within(at, options.shared_cooldown_seconds));
        let room = if is_free { FREE_QUEUE_MAX } else { QUEUE_MAX };
        let is_theirs = |other: &Earned| other.cause == Cause::Command && other.viewer.is(&turn.viewer);
        if self.standing.is_over {
            Some(Miss::RoundOver)
        } else if options.cap > 0 && player.is_some_and(|player| player.turns >= options.cap) {
            Some(Miss::Cap)
        } else if is_cooling && matches!(turn.cause, Cause::Command | Cause::Reward) {
            Some(Miss::Cooldown)
        } else if self.waiting.all().len() >= room || player.is_none() && self.by_viewer.len() >= PLAYERS_MAX
        {
            Some(Miss::Full)
        } else {
            (is_free && self.waiting.all().values().any(is_theirs)).then_some(Miss::Cooldown)
        }
    }
}
