//! A giveaway's entry: opening, who gets in, and closing.
//!
//! Invariant: everyone who asks to enter is either handed to the picker or given a reason.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::super::{Account, ENTRANTS_MAX, Entrant, Picker};
use super::PickerChat;
use super::options::{GiveawayOptions, role_name};
use super::refusals::Reason;
use crate::engine::audience::{
    Asker, Audience, ChatMessage, Keyword, KeywordUse, Read, ReplyKind, Role, SECONDS_MAX, Standing, Timer,
    Viewer, rehearsal_note,
};
use crate::engine::{Game, Lock, Refusal, UnixMs, names, within};
use crate::msg;

pub(super) const OPENED: ReplyKind = ReplyKind::new("opened", "reply.opened", &["keyword"]);
pub(super) const OPENED_FOR_ALL: ReplyKind = ReplyKind::new("opened_for_all", "reply.opened_for_all", &[]);
pub(super) const CLOSED: ReplyKind = ReplyKind::new("closed", "reply.closed", &["count"]).at_once();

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
    /// The host has closed it, so it waits only for the delay and the last read.
    pub is_closing: bool,
    /// They did so under the notice of a gap, so it closes whatever the read brings.
    #[serde(default)]
    closes_anyway: bool,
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
    /// The keyword is for this giveaway only, and the options stay as they are.
    #[serde(default)]
    pub once: bool,
}

impl Window {
    fn is_time_up(&self, now: UnixMs) -> bool {
        self.timer.and_then(|timer| timer.ends_at()).is_some_and(|ends_at| ends_at <= now)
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

pub(super) fn keyword_use(keyword: &Keyword) -> KeywordUse {
    KeywordUse::new(keyword, msg!("audience.use_entry"))
}

/// Refuses while the picker can take no entries.
fn require_room_for_entry(standing: Standing<Picker>) -> Result<(), Refusal> {
    if standing.is_locked {
        return Err(Lock::refusal());
    }
    if standing.is_over() {
        return Err(Refusal::round_over());
    }
    Ok(())
}

/// Why a viewer can't enter, whenever they ask.
fn why_barred(
    message: &ChatMessage,
    id: &str,
    standing: Standing<Picker>,
    audience: &Audience,
) -> Option<Reason> {
    if audience.is_shut_out(message) {
        Some(Reason::Guest)
    } else if audience.is_ignored(&message.viewer) {
        Some(Reason::Ignored)
    } else if message.viewer.has(Role::Broadcaster) && !standing.options.entry.broadcaster {
        Some(Reason::Broadcaster)
    } else {
        standing.game.was_removed(id).then_some(Reason::Removed)
    }
}

impl PickerChat {
    /// Gives the options to keep, if the opening has changed them for good.
    pub(super) fn open_entry(
        &mut self,
        opening: Opening,
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) -> Result<Option<GiveawayOptions>, Refusal> {
        let mut options = standing.options.clone();
        let seconds = opening.seconds.unwrap_or(options.entry.seconds);
        within("seconds", seconds, 0..=SECONDS_MAX)?;
        require_room_for_entry(standing)?;
        options.entry.everyone =
            opening.everyone.unwrap_or(options.entry.everyone && opening.keyword.is_none());
        options.entry.keyword = opening.keyword.unwrap_or(options.entry.keyword);
        let keyword = (!options.entry.everyone).then(|| options.entry.keyword.clone());
        match &keyword {
            Some(keyword) => {
                audience.require_free(&keyword_use(keyword))?;
                audience.announce(Picker::NAME, &OPENED, &[("keyword", keyword.as_str().into())]);
            }
            None => audience.announce(Picker::NAME, &OPENED_FOR_ALL, &[]),
        }
        let fields = json!({ "keyword": keyword, "only": options.entry.only, "tickets": options.tickets });
        self.note("entry_opened", msg!("audience.note_opened"), fields);

        let now = audience.moment.now;
        let opened_at = self.state.entry.window().map_or(now, |window| window.opened_at);
        let timer = (seconds > 0).then(|| Timer::new(now, u64::from(seconds) * 1000));
        self.state.entry = Entry::Open(Window {
            keyword,
            opened_at,
            timer,
            is_closing: false,
            closes_anyway: false,
            is_read: false,
        });
        Ok((!opening.once).then_some(options))
    }

    /// Has entry close once viewers have seen it close and chat has been read.
    pub(super) fn start_closing(&mut self, audience: &Audience) {
        let now = audience.moment.now;
        let Entry::Open(window) = &mut self.state.entry else { return };
        if !window.is_time_up(now) {
            window.timer = Some(Timer::new(now, 0));
        }
        window.is_closing = true;
        window.closes_anyway = audience.has_gap();
    }

    /// Whether the overlay's countdown has run out, and the last entries have yet to come in.
    pub(super) fn is_closing(&self, now: UnixMs) -> bool {
        match self.state.entry.window() {
            Some(window) => window.is_closing || window.is_time_up(now),
            None => self.refusals.is_checking(),
        }
    }

    /// Closes entry with no wait.
    pub(super) fn close_entry(&mut self, picker: &Picker, audience: &mut Audience) {
        if self.state.entry.window().is_none() {
            return;
        }
        self.state.entry = Entry::Closed;
        self.refusals.give_up_checks();
        let count = picker.entrant_count() + self.unsaved.entrants.len();
        self.note("entry_closed", msg!("audience.note_closed"), json!({ "entrants": count }));
        audience.announce(Picker::NAME, &CLOSED, &[("count", count.into())]);
    }

    /// `false` if its time is up, but the read can't be trusted.
    pub(super) fn judge_entry(&mut self, read: &Read, audience: &Audience) -> bool {
        let Entry::Open(window) = &mut self.state.entry else { return true };
        let deadline = window.timer.and_then(|timer| timer.deadline(&audience.moment));
        if deadline.is_none_or(|deadline| deadline > read.began_at) {
            return true;
        }
        window.is_read |= window.closes_anyway || read.is_enough();
        // Entries may be missing, so it stays open until the host has seen the notice and chosen.
        window.is_closing &= window.is_read;
        window.is_read
    }

    /// Keeps entry in step with the picker.
    pub(super) fn follow_entry(&mut self, standing: Standing<Picker>, audience: &mut Audience) {
        let picker = standing.game;
        let has_traces = self.state.entry != Entry::NeverOpened
            || !self.refusals.rows.all().is_empty()
            || !self.givers.rows.all().is_empty();
        if has_traces && self.state.giveaway != picker.giveaway() {
            self.refusals.clear();
            self.givers.clear();
            if self.state.entry == Entry::Closed {
                self.state.entry = Entry::NeverOpened;
            }
        }
        self.state.giveaway = picker.giveaway();
        if let Entry::Open(window) = &mut self.state.entry {
            // The clock may have been set back since these were stored.
            window.opened_at = window.opened_at.min(audience.moment.now);
            window.timer.iter_mut().for_each(|timer| timer.limit(audience.moment.now));
        }
        let is_complete = self.state.entry.is_read() && !self.refusals.is_checking();
        if is_complete || require_room_for_entry(standing).is_err() {
            self.close_entry(picker, audience);
        }
    }

    pub(super) fn hear_entry(
        &mut self,
        message: &ChatMessage,
        id: &str,
        standing: Standing<Picker>,
        audience: &Audience,
    ) {
        let keyword = match self.state.entry.window() {
            Some(window) => window.keyword.as_ref(),
            None => Some(&standing.options.entry.keyword),
        };
        if keyword.is_none_or(|keyword| message.command(keyword).is_some()) {
            return self.try_to_enter(message, id, standing, audience);
        }
        let mentions =
            |keyword: &Keyword| names::fold(&message.text).contains(&names::fold(keyword.as_str()));
        let is_in = || standing.game.entrant(id).is_some() || self.is_about_to_enter(id);
        if self.state.entry.keyword().is_some_and(mentions) && !is_in() {
            let reason = why_barred(message, id, standing, audience).unwrap_or(Reason::NotKeyword);
            self.refusals.record(&message.viewer, message.rehearsal, reason, audience.moment.now);
        }
    }

    /// Why a message falls outside the time in which entry is open, if it does.
    pub(super) fn why_not_in_time(&self, message: &ChatMessage, audience: &Audience) -> Option<Reason> {
        let Some(window) = self.state.entry.window() else { return Some(Reason::Closed) };
        let deadline = window.timer.and_then(|timer| timer.deadline(&audience.moment));
        if !audience.is_after(message, window.opened_at) {
            return Some(Reason::TooEarly);
        }
        (window.is_read || !audience.is_by(message, deadline)).then_some(Reason::Closed)
    }

    /// Lets in someone who has asked to enter, or records why not.
    pub(super) fn try_to_enter(
        &mut self,
        message: &ChatMessage,
        id: &str,
        standing: Standing<Picker>,
        audience: &Audience,
    ) {
        let options = &standing.options.entry;
        let viewer = &message.viewer;
        let now = audience.moment.now;
        let may_follow =
            options.only.contains(&Role::Follower) && audience.platforms.checks_followers(&viewer.platform);
        // Someone who is on the list but out for their role may have followed since.
        let is_settled = |known| !may_follow || standing.game.state.screen.why_out(known).is_none();
        if viewer.is_anonymous || standing.game.entrant(id).is_some_and(is_settled) {
            return;
        }
        let objection =
            why_barred(message, id, standing, audience).or_else(|| self.why_not_in_time(message, audience));
        let reason = match objection {
            Some(reason) => reason,
            None if options.lets_in(viewer) => return self.admit(viewer, message.rehearsal, standing, now),
            None if may_follow => Reason::Checking,
            None => Reason::Role,
        };
        self.refusals.record(viewer, message.rehearsal, reason, now);
    }

    fn is_about_to_enter(&self, id: &str) -> bool {
        self.unsaved.entrants.iter().any(|entrant| entrant.id == id)
    }

    fn admit(&mut self, viewer: &Viewer, rehearsal: bool, standing: Standing<Picker>, now: UnixMs) {
        let picker = standing.game;
        let id = viewer.id();
        if picker.entrant(&id).is_some() {
            self.refusals.forget(&id);
            return self.add_roles(viewer, standing);
        }
        let earned = self.givers.tickets_of(&id, &standing.options.earn);
        let entrant = Entrant {
            id,
            name: viewer.name.clone(),
            weight: standing.options.tickets.of(|role| viewer.has(role), viewer.tier) + earned,
            roles: viewer.roles.iter().map(|role| role_name(*role).into()).collect(),
            tier: Some(viewer.tier),
            account: Some(Box::new(Account {
                login: viewer.login.clone(),
                colour: viewer.colour.clone(),
                rehearsal,
            })),
        };
        if picker.won_recently(&entrant) {
            return self.refusals.record(viewer, rehearsal, Reason::WonRecently, now);
        }
        if picker.entrant_count() + self.unsaved.entrants.len() >= ENTRANTS_MAX {
            return self.refusals.record(viewer, rehearsal, Reason::Full, now);
        }
        self.refusals.forget(&entrant.id);
        if rehearsal && !self.is_about_to_enter(&entrant.id) {
            self.unsaved.notes.push(rehearsal_note(&viewer.name));
        }
        self.unsaved.entrants.push(entrant);
    }

    /// Takes what the platform says of those who were asked about: `None` where it could not tell.
    pub(super) fn admit_followers(
        &mut self,
        answers: &[(String, Option<bool>)],
        standing: Standing<Picker>,
        now: UnixMs,
    ) {
        for (Asker { mut viewer, rehearsal }, follows) in self.refusals.finish_checks(answers) {
            match follows {
                Some(true) => {
                    viewer.roles.push(Role::Follower);
                    self.admit(&viewer, rehearsal, standing, now);
                }
                Some(false) => self.refusals.record(&viewer, rehearsal, Reason::NotFollower, now),
                None => self.refusals.record(&viewer, rehearsal, Reason::Unchecked, now),
            }
        }
    }

    pub(super) fn ban_entrant(&mut self, message: &ChatMessage, id: &str, picker: &Picker, now: UnixMs) {
        let about_to_enter = self.unsaved.entrants.iter().find(|entrant| entrant.id == id);
        let name = about_to_enter.or(picker.entrant(id)).map(|entrant| entrant.name.clone());
        if name.is_none() && !self.refusals.has(id) {
            return;
        }
        // A ban gives only the login, and the host will search for the name.
        let viewer = Viewer { name: name.unwrap_or(message.viewer.name.clone()), ..message.viewer.clone() };
        self.refusals.record(&viewer, message.rehearsal, Reason::Banned, now);
        self.unsaved.entrants.retain(|entrant| entrant.id != id);
        if picker.entrant(id).is_some() && !self.bans.all().values().any(|banned| banned == id) {
            self.bans.push(id.into());
        }
    }
}
