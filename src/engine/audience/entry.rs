//! A giveaway's entry: opening, who gets in, and closing.
//!
//! Invariant: everyone who asks to enter is either handed to the picker or given a reason.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::gap::Timer;
use super::options::SECONDS_MAX;
use super::refusals::Reason;
use super::replies::{Kind, Topic};
use super::{ChatMessage, Floor, Keyword, Role, Tickets, Viewer};
use crate::engine::picker::{Account, ENTRANTS_MAX, Entrant, Picker};
use crate::engine::{Note, Refusal, UnixMs, names, within};
use crate::msg;
use crate::text::Message;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    /// In this giveaway.
    #[default]
    NeverOpened,
    Open(Window),
    Closed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Window {
    /// `None` lets in everyone who chats.
    pub keyword: Option<Keyword>,
    pub opened_at: UnixMs,
    pub timer: Option<Timer>,
    /// The host has closed it, so it waits only for the delay and the last read, whatever they bring.
    pub is_closing: bool,
    /// The last read is done, and only follower checks are awaited.
    is_read: bool,
}

/// The body of `POST /api/picker/open`. What is left out is as the options have it.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub keyword: Option<Keyword>,
    pub everyone: Option<bool>,
    pub seconds: Option<u32>,
}

impl Window {
    fn is_time_up(&self, now: UnixMs) -> bool {
        matches!(self.timer, Some(Timer::Running { ends_at, .. }) if ends_at <= now)
    }
}

impl Entry {
    pub fn window(&self) -> Option<&Window> {
        if let Self::Open(window) = self { Some(window) } else { None }
    }

    pub fn keyword(&self) -> Option<&Keyword> {
        self.window()?.keyword.as_ref()
    }

    pub fn is_read(&self) -> bool {
        self.window().is_some_and(|window| window.is_read)
    }

    /// The timer, if it can still be paused or extended.
    pub fn timer_mut(&mut self) -> Option<&mut Timer> {
        match self {
            Self::Open(Window { timer, is_closing: false, is_read: false, .. }) => timer.as_mut(),
            _ => None,
        }
    }
}

fn role_name(role: Role) -> &'static str {
    ["subscriber", "vip", "moderator", "broadcaster", "follower"][role as usize]
}

impl Tickets {
    /// The tickets that these rules give someone who has entered from chat.
    pub fn of_entrant(&self, entrant: &Entrant) -> Option<u64> {
        let has = |role| entrant.roles.iter().any(|name| name == role_name(role));
        entrant.account.as_ref().map(|_| self.of(has, entrant.tier.unwrap_or(0)))
    }
}

impl Floor {
    pub(super) fn note(&mut self, kind: &'static str, text: Message, fields: Value) {
        self.for_picker.notes.push(Note { kind, text, fields });
    }

    pub fn open_entry(&mut self, opening: Opening) -> Result<(), Refusal> {
        let mut options = self.options.clone();
        let seconds = opening.seconds.unwrap_or(options.entry.seconds);
        within("seconds", seconds, 0..=SECONDS_MAX)?;
        self.entry_bar.clone().map_or(Ok(()), Err)?;
        options.entry.everyone =
            opening.everyone.unwrap_or(options.entry.everyone && opening.keyword.is_none());
        options.entry.keyword = opening.keyword.unwrap_or(options.entry.keyword);
        let keyword = (!options.entry.everyone).then(|| options.entry.keyword.clone());
        options.require_distinct(keyword.as_ref())?;

        let now = self.moment.now;
        let fields = json!({ "keyword": keyword, "only": options.entry.only, "tickets": options.tickets });
        self.note("entry_opened", msg!("audience.note_opened"), fields);
        match &keyword {
            Some(keyword) => {
                self.announce(Topic::Picker, Kind::Opened, &[("keyword", keyword.as_str().into())])
            }
            None => self.announce(Topic::Picker, Kind::OpenedForAll, &[]),
        }
        let opened_at = self.state.entry.window().map_or(now, |window| window.opened_at);
        let timer = (seconds > 0).then(|| Timer::new(now, u64::from(seconds) * 1000));
        self.state.entry =
            Entry::Open(Window { keyword, opened_at, timer, is_closing: false, is_read: false });
        self.set_options(options);
        Ok(())
    }

    /// Has entry close once viewers have seen it close and chat has been read.
    pub fn start_closing(&mut self) {
        let (now, Entry::Open(window)) = (self.moment.now, &mut self.state.entry) else { return };
        if !window.is_time_up(now) {
            window.timer = Some(Timer::new(now, 0));
        }
        window.is_closing = true;
    }

    pub fn is_closing(&self) -> bool {
        self.state.entry.window().is_some_and(|window| window.is_closing)
    }

    /// Whether the overlay's countdown has run out, and entry has yet to close.
    pub(super) fn is_entry_time_up(&self) -> bool {
        self.state.entry.window().is_some_and(|window| window.is_time_up(self.moment.now))
    }

    /// Closes entry with no wait.
    pub fn close_entry(&mut self, picker: &Picker) {
        if self.state.entry.window().is_none() {
            return;
        }
        self.state.entry = Entry::Closed;
        self.refusals.give_up_checks();
        let count = picker.entrant_count() + self.for_picker.entrants.len();
        self.note("entry_closed", msg!("audience.note_closed"), json!({ "entrants": count }));
        self.announce(Topic::Picker, Kind::Closed, &[("count", count.into())]);
    }

    /// `false` if its time is up, but the read can't be trusted.
    pub(super) fn judge_entry(&mut self, read_at: UnixMs, is_heard: bool) -> bool {
        let Entry::Open(window) = &mut self.state.entry else { return true };
        if window
            .timer
            .and_then(|timer| timer.deadline(&self.moment))
            .is_none_or(|deadline| deadline > read_at)
        {
            return true;
        }
        window.is_read |= is_heard || window.is_closing;
        window.is_read
    }

    /// Keeps entry in step with the picker. `bar` is why it can take no entries, if it can't.
    pub fn follow_entry(&mut self, picker: &Picker, bar: Option<Refusal>) {
        let has_traces = self.state.entry != Entry::NeverOpened || !self.refusals.rows.all().is_empty();
        if has_traces && self.state.giveaway != picker.giveaway() {
            self.refusals.clear();
            if self.state.entry == Entry::Closed {
                self.state.entry = Entry::NeverOpened;
            }
        }
        self.state.giveaway = picker.giveaway();
        if bar.is_some() || self.state.entry.is_read() && !self.refusals.is_checking() {
            self.close_entry(picker);
        }
        self.entry_bar = bar;
    }

    pub(super) fn hear_entry(&mut self, message: &ChatMessage, id: &str, picker: &Picker) {
        let window = self.state.entry.window();
        let keyword = window.map_or(Some(&self.options.entry.keyword), |window| window.keyword.as_ref());
        let asks = keyword.is_none_or(|keyword| message.command(keyword).is_some());
        let mentions =
            |keyword: &Keyword| names::fold(&message.text).contains(&names::fold(keyword.as_str()));
        if !asks && !self.state.entry.keyword().is_some_and(mentions) {
            return;
        }
        if picker.entrant(id).is_some() || !asks && self.is_about_to_enter(id) {
            return;
        }
        let viewer = &message.viewer;
        let is_late = |window: &Window| {
            window.is_read
                || !self.is_by(message, window.timer.and_then(|timer| timer.deadline(&self.moment)))
        };
        let reason = match window {
            _ if self.is_ignored(viewer) => Reason::Ignored,
            _ if viewer.has(Role::Broadcaster) && !self.options.entry.broadcaster => Reason::Broadcaster,
            _ if !asks => Reason::NotKeyword,
            None => Reason::Closed,
            Some(window) if !self.is_after(message, window.opened_at) => Reason::TooEarly,
            Some(window) if is_late(window) => Reason::Closed,
            _ if self.options.entry.lets_in(viewer) => return self.admit(viewer, message.rehearsal, picker),
            _ if self.options.entry.only.contains(&Role::Follower)
                && self.platforms.checks_followers(&viewer.platform) =>
            {
                Reason::Checking
            }
            _ => Reason::Role,
        };
        self.refusals.record(viewer, message.rehearsal, reason, self.moment.now);
    }

    fn is_about_to_enter(&self, id: &str) -> bool {
        self.for_picker.entrants.iter().any(|entrant| entrant.id == id)
    }

    fn admit(&mut self, viewer: &Viewer, rehearsal: bool, picker: &Picker) {
        let entrant = Entrant {
            id: viewer.id(),
            name: viewer.name.clone(),
            weight: self.options.tickets.of(|role| viewer.has(role), viewer.tier),
            roles: viewer.roles.iter().map(|role| role_name(*role).into()).collect(),
            tier: Some(viewer.tier),
            account: Some(Box::new(Account { login: viewer.login.clone(), rehearsal })),
        };
        if picker.won_recently(&entrant) {
            return self.refusals.record(viewer, rehearsal, Reason::WonRecently, self.moment.now);
        }
        if picker.entrant_count() + self.for_picker.entrants.len() >= ENTRANTS_MAX {
            return self.refusals.record(viewer, rehearsal, Reason::Full, self.moment.now);
        }
        self.refusals.forget(&entrant.id);
        if rehearsal && !self.is_about_to_enter(&entrant.id) {
            self.for_picker.notes.push(super::rehearsal_note(&viewer.name));
        }
        self.for_picker.entrants.push(entrant);
    }

    /// Takes what the platform says of those from [`Floor::start_checks`]: `None` where it could not tell.
    pub fn take_checks(&mut self, answers: Vec<(String, Option<bool>)>, picker: &Picker) {
        for (viewer, rehearsal, follows) in self.refusals.finish_checks(answers) {
            match follows {
                Some(true) => self.admit(&viewer, rehearsal, picker),
                Some(false) => self.refusals.record(&viewer, rehearsal, Reason::NotFollower, self.moment.now),
                None => self.refusals.record(&viewer, rehearsal, Reason::Unchecked, self.moment.now),
            }
        }
    }

    pub(super) fn ban_entrant(&mut self, message: &ChatMessage, id: &str, picker: &Picker) {
        let about_to_enter = self.for_picker.entrants.iter().find(|entrant| entrant.id == id);
        let name = about_to_enter.or(picker.entrant(id)).map(|entrant| entrant.name.clone());
        if name.is_none() && !self.refusals.has(id) {
            return;
        }
        // A ban gives only the login, and the host will search for the name.
        let viewer = Viewer { name: name.unwrap_or(message.viewer.name.clone()), ..message.viewer.clone() };
        self.refusals.record(&viewer, message.rehearsal, Reason::Banned, self.moment.now);
        self.for_picker.entrants.retain(|entrant| entrant.id != id);
        if picker.entrant(id).is_some() && !self.bans.all().values().any(|banned| banned == id) {
            self.bans.push(id.into());
        }
    }

    /// The banned entrants whom the picker can remove now. They must go in the next commit.
    pub fn take_bans(&mut self, picker: &Picker) -> Vec<String> {
        self.bans.extract(|id| !picker.is_finalist(id))
    }
}
