//! The audience's side of all the games: its state, and what one message does to it.
//!
//! The floor changes in place, and lists what must be written and done. Invariant: the host tells
//! nobody of a change until [`Floor::edits`] are committed, and reads the floor anew if they can't be.

use std::collections::{HashMap, VecDeque};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::asks::Asks;
use super::claims::Winner;
use super::entry::Entry;
use super::gap::{Gap, Hearing};
use super::refusals::Refusals;
use super::replies::{Reply, Voice};
use super::rewards::Debts;
use super::rows::{self, Rows, Stored};
use super::turns::Line;
use super::{Act, ChatMessage, Options, Platforms, TurnGame, Viewer};
use crate::engine::picker::{Entrant, Picker};
use crate::engine::{Note, Refusal, RowEdit, UnixMs, names};
use crate::text::Language;

const OPTIONS: &str = "options";
const STATE: &str = "state";
const SAVED_AT: &str = "saved-at";
/// After a start, turns that were earned up to this long before it still count.
const CATCH_UP_MS: u64 = 300_000;

/// The time, and what else the host knows.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moment {
    pub now: UnixMs,
    /// How late viewers see the stream.
    pub delay_ms: u64,
    pub language: Language,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// The picker's giveaway that `entry`, the refusals and the bans belong to.
    pub giveaway: u64,
    pub entry: Entry,
    /// The picker's last press whose winners have been taken up.
    pub press: u64,
    pub winners: Vec<Winner>,
    pub gap: Option<Gap>,
    /// Since when anything but a giveaway has been listening.
    pub commands_since: Option<UnixMs>,
    /// For each [`TurnGame`].
    pub paused: [bool; 2],
    /// The round that the caps count in.
    pub rounds: [u64; 2],
    pub last_turn_id: u64,
}

/// What the host is to do with the picker, in the commit that holds the floor's edits.
#[derive(Default)]
pub struct ForPicker {
    pub entrants: Vec<Entrant>,
    pub notes: Vec<Note>,
}

pub struct Floor {
    pub moment: Moment,
    pub platforms: Platforms,
    pub for_picker: ForPicker,
    /// To be sent once the edits are committed.
    pub replies: Vec<Reply>,
    pub(super) options: Options,
    pub(super) state: State,
    pub(super) refusals: Refusals,
    /// Ids of banned entrants whom the picker can't let go just now.
    pub(super) bans: Rows<String>,
    pub(super) lines: [Line; 2],
    /// When a turn can next take the stage. `None` while that can't be told.
    pub(super) stage_free_at: Option<UnixMs>,
    pub(super) debts: Debts,
    pub(super) asks: Asks,
    pub(super) voice: Voice,
    pub(super) hearing: Hearing,
    /// Why entry can't be open, if it can't.
    pub(super) entry_bar: Option<Refusal>,
    /// The picker's round and press when its places were last looked through.
    pub(super) looked_at: Option<(u64, u64, bool)>,
    /// As `State::press`, but it moves for winners from a list too, which costs no commit.
    pub(super) press_seen: u64,
    /// Winners' latest words, by id. They are never stored.
    pub(super) words: HashMap<String, VecDeque<(UnixMs, String)>>,
    pub(super) started_at: UnixMs,
    /// The time of the last commit, which after a restart is the last sign of life.
    pub(super) saved_at: UnixMs,
    ignored: HashSet<String>,
    saved_state: State,
    has_new_options: bool,
}

impl Floor {
    /// Takes the stored rows, each as its list, id and value.
    pub fn restore(stored: Vec<(String, u64, Value)>, now: UnixMs) -> serde_json::Result<Self> {
        let mut floor = Self {
            moment: Moment { now, ..Moment::default() },
            platforms: Platforms::default(),
            for_picker: ForPicker::default(),
            replies: Vec::new(),
            options: Options::default(),
            state: State::default(),
            refusals: Refusals::default(),
            bans: Rows::new("bans"),
            lines: TurnGame::ALL.map(Line::new),
            stage_free_at: None,
            debts: Debts::default(),
            asks: Asks::default(),
            voice: Voice::default(),
            hearing: Hearing::default(),
            entry_bar: None,
            looked_at: None,
            press_seen: 0,
            words: HashMap::new(),
            started_at: now,
            saved_at: now,
            ignored: HashSet::default(),
            saved_state: State::default(),
            has_new_options: false,
        };
        for (list, id, row) in stored {
            match list.as_str() {
                OPTIONS => floor.options = serde_json::from_value(row)?,
                STATE => floor.state = serde_json::from_value(row)?,
                SAVED_AT => floor.saved_at = serde_json::from_value(row)?,
                _ => match floor.lists().find(|rows| rows.name() == list) {
                    Some(rows) => rows.restore(id, row)?,
                    None => return Err(serde::de::Error::custom("an unknown list")),
                },
            }
        }
        floor.saved_state = floor.state.clone();
        floor.index_ignored();
        floor.refusals.index();
        floor.lines.iter_mut().for_each(Line::index);
        Ok(floor)
    }

    fn lists(&mut self) -> impl Iterator<Item = &mut dyn Stored> {
        let shared: [&mut dyn Stored; 3] = [&mut self.refusals.rows, &mut self.bans, &mut self.debts.rows];
        shared.into_iter().chain(self.lines.iter_mut().flat_map(Line::lists))
    }

    /// All that has changed since [`Floor::mark_saved`].
    pub fn edits(&mut self) -> Vec<RowEdit<String>> {
        let mut edits = Vec::new();
        self.lists().for_each(|rows| rows.list_edits(&mut edits));
        edits.extend(self.has_new_options.then(|| rows::put(OPTIONS, 0, &self.options)));
        edits.extend((self.state != self.saved_state).then(|| rows::put(STATE, 0, &self.state)));
        if !edits.is_empty() || !self.for_picker.entrants.is_empty() {
            edits.push(rows::put(SAVED_AT, 0, &self.moment.now));
        }
        edits
    }

    pub fn mark_saved(&mut self) {
        self.lists().for_each(Stored::mark_saved);
        self.saved_state.clone_from(&self.state);
        (self.has_new_options, self.saved_at) = (false, self.moment.now);
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The options as they would be taken.
    pub fn check_options(&self, mut options: Options) -> Result<Options, Refusal> {
        options.validate()?;
        options.require_distinct(self.state.entry.keyword())?;
        Ok(options)
    }

    /// Takes options that have passed [`Floor::check_options`].
    pub fn set_options(&mut self, options: Options) {
        let since = self.state.commands_since.unwrap_or(self.moment.now);
        self.state.commands_since = options.has_commands().then_some(since);
        if options.claim.seconds == 0 {
            self.waive_claims();
        }
        self.has_new_options |= self.options != options;
        self.options = options;
        self.index_ignored();
    }

    fn index_ignored(&mut self) {
        self.ignored = self.options.ignored.iter().map(|name| names::fold(name)).collect();
    }

    pub(super) fn is_ignored(&self, viewer: &Viewer) -> bool {
        [&viewer.login, &viewer.name].iter().any(|name| self.ignored.contains(&names::fold(name)))
    }

    /// Does all that one message asks for.
    pub fn hear(&mut self, message: &ChatMessage, picker: &Picker) {
        let id = message.viewer.id();
        if message.act == Act::Ban {
            self.ban_entrant(message, &id, picker);
            return self.drop_turns_of(&id);
        }
        if message.is_speech() {
            self.hear_winner(message, &id);
            self.hear_entry(message, &id, picker);
        }
        // A redemption is owed an answer, however old it is and whatever is switched on.
        let is_fresh = self.commands_since().is_some_and(|since| self.is_after(message, since));
        if is_fresh || matches!(message.act, Act::Redemption(_)) {
            TurnGame::ALL.into_iter().for_each(|game| self.hear_turn(game, message, &id));
            if !self.is_ignored(&message.viewer) {
                self.hear_command(message);
            }
        }
    }

    fn commands_since(&self) -> Option<UnixMs> {
        self.state.commands_since.map(|since| since.max(self.started_at.saturating_sub(CATCH_UP_MS)))
    }

    /// A live message arrives as it is said, which is surer than comparing two clocks.
    pub(super) fn is_after(&self, message: &ChatMessage, time: UnixMs) -> bool {
        message.is_live || message.at >= time
    }

    /// Whether it was said by `deadline`. Nothing was said later than it arrived.
    pub(super) fn is_by(&self, message: &ChatMessage, deadline: Option<UnixMs>) -> bool {
        deadline.is_none_or(|deadline| message.at.min(self.moment.now) <= deadline)
    }

    /// From when on chat is wanted, if it is.
    pub fn listening_since(&self) -> Option<UnixMs> {
        let entry = self.state.entry.window().map(|window| window.opened_at);
        let winners = self.state.winners.iter().filter(|winner| winner.is_heard(self.moment.now));
        winners.map(|winner| winner.shown_at).chain(entry).chain(self.commands_since()).min()
    }

    /// When there is next something to do with no message and no press. What is due already is
    /// waiting for something else, such as a read or a show.
    pub fn next_due(&self) -> Option<UnixMs> {
        let winners = self.state.winners.iter().flat_map(Winner::alarms);
        let turns = self.lines.iter().flat_map(|line| line.alarms(self.stage_free_at));
        let all = self.deadlines().chain(winners).chain(turns).chain(self.asks.alarm());
        all.filter(|due| *due > self.moment.now).min()
    }
}
