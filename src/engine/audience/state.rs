//! What every game's part in chat shares, and what one message does to it.
//!
//! It changes in place, and lists what must be written and done. Invariant: the host tells nobody of a
//! change until [`Audience::lists`] are committed, and reads it anew if they can't be.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::gap::{Gap, Hearing};
use super::queue::Queue;
use super::replies::{Reply, Voice};
use super::rewards::Debts;
use super::{
    Act, ChatMessage, Declared, Keyword, KeywordUse, ModeratorPress, Options, Platforms, Role, Rows, Single,
    Stored, StoredLists, Viewer,
};
use crate::engine::{Refusal, UnixMs, names};
use crate::text::Language;

/// After a start, turns that were earned up to this long before it still count.
const CATCH_UP_MS: u64 = 300_000;

/// The time, and what else the host knows.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moment {
    pub now: UnixMs,
    /// How late viewers see the stream.
    pub delay_ms: u64,
    pub language: Language,
    /// The host has hidden the overlays.
    pub is_hidden: bool,
    pub is_rehearsal: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub gap: Option<Gap>,
    /// Since when a command or a way to earn a turn has been on.
    pub commands_since: Option<UnixMs>,
    pub last_turn_id: u64,
}

pub struct Audience {
    pub moment: Moment,
    pub platforms: Platforms,
    /// To be sent once the lists are committed.
    pub replies: Vec<Reply>,
    /// To be carried out before the next message is heard.
    pub presses: Vec<ModeratorPress>,
    pub(super) options: Options,
    pub(super) declared: Declared,
    pub(super) state: Single<State>,
    pub(super) queues: Vec<Queue>,
    pub(super) debts: Debts,
    /// What real viewers have paid for during a rehearsal.
    pub(super) held: Rows<ChatMessage>,
    pub(super) voice: Voice,
    pub(super) hearing: Hearing,
    pub(super) started_at: UnixMs,
    /// The time of the last commit, which after a restart is the last sign of life.
    pub(super) saved_at: Single<UnixMs>,
    /// Another platform than the first has been heard, so names need theirs beside them.
    pub(super) is_mixed: bool,
    ignored: HashSet<String>,
    /// The platform of the first real message since the start.
    first_platform: Option<String>,
}

impl Audience {
    pub fn restore(
        options: Options,
        declared: Declared,
        stored: &mut StoredLists,
        now: UnixMs,
    ) -> serde_json::Result<Self> {
        let mut audience = Self {
            moment: Moment { now, ..Moment::default() },
            platforms: Platforms::default(),
            replies: Vec::new(),
            presses: Vec::new(),
            options: Options::default(),
            declared: Declared::default(),
            state: Single::new("state"),
            queues: Vec::new(),
            debts: Debts::default(),
            held: Rows::new("held"),
            voice: Voice::default(),
            hearing: Hearing::default(),
            started_at: now,
            saved_at: Single::new("saved-at"),
            ignored: HashSet::default(),
            first_platform: None,
            is_mixed: false,
        };
        audience.take_options(options, declared);
        for list in audience.lists() {
            stored.fill(list)?;
        }
        audience.queues.iter_mut().for_each(Queue::index);
        Ok(audience)
    }

    pub fn lists(&mut self) -> Vec<&mut dyn Stored> {
        let mut lists: Vec<&mut dyn Stored> =
            vec![&mut self.state, &mut self.saved_at, &mut self.debts.rows, &mut self.held];
        lists.extend(self.queues.iter_mut().flat_map(Queue::lists));
        lists
    }

    /// Has the next commit record that chat was heard until now.
    pub fn stamp(&mut self) {
        *self.saved_at = self.moment.now;
    }

    /// Sets the time. What was stored under a clock that has since been set back is brought up to it.
    pub fn set_moment(&mut self, moment: Moment) {
        self.moment = moment;
        self.started_at = self.started_at.min(moment.now);
        self.state.commands_since = self.state.commands_since.map(|since| since.min(moment.now));
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Takes options that have been checked, with all that the games declare under them.
    pub fn set_options(&mut self, options: Options, declared: Declared) {
        let since = self.state.commands_since.unwrap_or(self.moment.now);
        self.state.commands_since = declared.has_commands().then_some(since);
        self.take_options(options, declared);
    }

    fn take_options(&mut self, options: Options, declared: Declared) {
        for rules in &declared.queues {
            match self.queues.iter_mut().find(|queue| queue.rules.name == rules.name) {
                Some(queue) => queue.rules = rules.clone(),
                None => self.queues.push(Queue::new(rules.clone())),
            }
        }
        self.ignored = options.ignored.iter().map(|name| names::fold(name)).collect();
        self.options = options;
        self.declared = declared;
    }

    /// Refuses a word that something else listens for.
    pub fn require_free(&self, wanted: &KeywordUse) -> Result<(), Refusal> {
        self.declared.require_distinct(std::slice::from_ref(wanted))
    }

    /// Whether a login or a shown name is on the host's list of those who take no part.
    pub fn is_name_ignored(&self, name: &str) -> bool {
        self.ignored.contains(&names::fold(name))
    }

    pub fn is_ignored(&self, viewer: &Viewer) -> bool {
        viewer.is_anonymous || self.is_name_ignored(&viewer.login) || self.is_name_ignored(&viewer.name)
    }

    /// Whether it is from a partner's channel whose viewers take no part.
    pub fn is_shut_out(&self, message: &ChatMessage) -> bool {
        message.is_guest && !self.options.shared_chat
    }

    /// Queues the turns that a message earns, or drops those that a ban or a refund takes away.
    pub fn hear(&mut self, message: &ChatMessage) {
        if !message.rehearsal {
            let platform = &message.viewer.platform;
            self.is_mixed |= self.first_platform.get_or_insert_with(|| platform.clone()) != platform;
        }
        self.note_bot(message);
        if message.act == Act::Ban {
            return self.drop_turns_of(&message.viewer);
        }
        if let Act::Refund(redemption) = &message.act {
            return self.drop_refunded(&message.viewer, redemption);
        }
        // A redemption is owed an answer, however old it is and whatever is switched on.
        if self.is_fresh(message) || matches!(message.act, Act::Redemption(_)) {
            for position in 0..self.queues.len() {
                self.hear_turn(position, message);
            }
        }
    }

    /// The words after `keyword`, if the message is that command and is to be obeyed.
    pub fn command<'a>(&self, message: &'a ChatMessage, keyword: &Keyword) -> Option<&'a str> {
        let rest = message.command(keyword)?;
        (self.is_fresh(message) && !self.is_ignored(&message.viewer)).then_some(rest)
    }

    /// As [`Audience::command`], from a moderator or the broadcaster.
    pub fn moderators_command<'a>(&self, message: &'a ChatMessage, keyword: &Keyword) -> Option<&'a str> {
        let is_allowed = message.viewer.has(Role::Moderator) || message.viewer.has(Role::Broadcaster);
        // A command from before a restart may have been carried out already.
        if !is_allowed || message.is_guest || !self.is_after(message, self.started_at) {
            return None;
        }
        self.command(message, keyword)
    }

    /// Whether a question is from since the program started, and from someone who takes part.
    pub fn is_current(&self, message: &ChatMessage) -> bool {
        self.is_after(message, self.started_at)
            && !self.is_shut_out(message)
            && !self.is_ignored(&message.viewer)
    }

    /// Whether a message may have been heard before a restart, given when the last one like it was said.
    /// Ids are remembered only while the program runs, and a source may read a page again after a crash.
    pub fn may_be_repeat(&self, message: &ChatMessage, last_said_at: UnixMs) -> bool {
        !self.is_after(message, self.started_at) && message.at <= last_said_at
    }

    fn is_fresh(&self, message: &ChatMessage) -> bool {
        !self.is_shut_out(message) && self.commands_since().is_some_and(|since| self.is_after(message, since))
    }

    /// From when on chat is wanted for commands and turns, if it is.
    pub fn commands_since(&self) -> Option<UnixMs> {
        self.state.commands_since.map(|since| since.max(self.started_at.saturating_sub(CATCH_UP_MS)))
    }

    /// A live message arrives as it is said, which is surer than comparing two clocks.
    pub fn is_after(&self, message: &ChatMessage, time: UnixMs) -> bool {
        message.is_live || message.at >= time
    }

    /// Whether it was said by `deadline`. Nothing was said later than it arrived.
    pub fn is_by(&self, message: &ChatMessage, deadline: Option<UnixMs>) -> bool {
        deadline.is_none_or(|deadline| message.at.min(self.moment.now) <= deadline)
    }
}
