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
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TurnCause"))]
pub enum Cause {
    Command,
    Reward,
    Sub,
    Gift,
    Cheer,
    SuperChat,
    Tip,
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
    /// Its redemption, if that is of our own reward, and so can be fulfilled or refunded.
    pub(super) fn refundable(&self) -> Option<&Redemption> {
        self.redemption.as_ref().filter(|redemption| redemption.purpose.is_some())
    }

    pub fn asker(&self) -> Asker {
        Asker { viewer: self.viewer.clone(), rehearsal: self.rehearsal }
    }
}

/// Why a turn was not played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TurnMiss"))]
pub(super) enum Miss {
    Off,
    Ignored,
    /// Nobody could be given its prize.
    Anonymous,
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Unplayed {
    pub name: String,
    pub cause: Cause,
    pub reason: Miss,
    #[serde(default)]
    pub platform: String,
    /// It was paid for with channel points that can't be given back from here.
    #[serde(default)]
    pub no_refund: bool,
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
    /// The end of the last of its shows that chat has been told of. A bonus gives it several.
    pub told_until: Option<UnixMs>,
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

    /// How long this viewer must wait, for their own cooldown and for everyone's.
    pub fn cooldown_left_ms(&self, id: &str, now: UnixMs) -> u64 {
        let options = &self.rules.options;
        let left = |since: Option<UnixMs>, seconds: u32| {
            let passed = since.and_then(|since| now.checked_sub(since));
            passed.map_or(0, |passed| (u64::from(seconds) * 1000).saturating_sub(passed))
        };
        let own = left(self.player(id).map(|player| player.earned_at), options.cooldown_seconds);
        own.max(left(self.earned_at, options.shared_cooldown_seconds))
    }

    pub fn holds_free_turn_of(&self, viewer: &Viewer) -> bool {
        self.waiting.all().values().any(|turn| turn.cause == Cause::Command && turn.viewer.is(viewer))
    }

    /// Why the turn can't join, if it can't. Cooldowns bind only turns that cost nothing or can be refunded.
    pub fn objection(&self, turn: &Earned, id: &str) -> Option<Miss> {
        let options = &self.rules.options;
        let player = self.player(id);
        let is_free = turn.cause == Cause::Command;
        let is_cooling = self.cooldown_left_ms(id, turn.at) > 0;
        let room = if is_free { FREE_QUEUE_MAX } else { QUEUE_MAX };
        if self.standing.is_over {
            Some(Miss::RoundOver)
        } else if options.cap > 0 && player.is_some_and(|player| player.turns >= options.cap) {
            Some(Miss::Cap)
        } else if is_cooling && (is_free || turn.refundable().is_some()) {
            Some(Miss::Cooldown)
        } else if self.waiting.all().len() >= room || player.is_none() && self.by_viewer.len() >= PLAYERS_MAX
        {
            Some(Miss::Full)
        } else {
            (is_free && self.holds_free_turn_of(&turn.viewer)).then_some(Miss::Cooldown)
        }
    }
}
