//! Runs chat against the games: hears it, commits, and only then tells anyone.
//!
//! Invariant: whatever leaves a stored list of chat's does so in the commit of what it leads to.

mod link;
mod orders;
mod seat;
mod storage;
#[cfg(test)]
mod tests;
mod views;

pub use link::{Errand, Link, Report};
pub(super) use seat::{Chat, ChatSeat, mark_rehearsal};
pub(super) use storage::StoredChat;

use serde::Serialize;
use serde_json::{Map, Value, json};
use tokio::sync::oneshot;

use super::Host;
use crate::engine::audience::{Audience, ChatMessage, Moment, Needs};
use crate::engine::{Refusal, UnixMs};
use storage::{mark_saved, writes_of};

/// The host's ties to chat, which outlast a re-reading of the database.
#[derive(Default)]
pub(super) struct ChatTies {
    link: Option<Box<dyn Link>>,
    wants: Option<link::Wants>,
    /// The seats whose views chat has changed, while they are held back.
    held_views: Option<Vec<bool>>,
    released_at: UnixMs,
    closing_watchers: Vec<oneshot::Sender<()>>,
}

/// A struct's fields, to stand beside other structs' in one object.
fn fields_of(value: &impl Serialize) -> Map<String, Value> {
    match json!(value) {
        Value::Object(fields) => fields,
        _ => Map::new(),
    }
}

impl Host {
    pub fn audience(&self) -> &Audience {
        &self.books.audience
    }

    /// Does all that the messages ask for. Their entries and turns are committed together.
    pub fn hear(&mut self, messages: &[ChatMessage]) -> Result<(), Refusal> {
        self.holding_views(|host| {
            host.books.require_sound()?;
            for message in messages {
                if let Some(message) = host.books.audience.admit(message) {
                    host.hear_one(&message);
                }
            }
            host.books.require_sound()?;
            host.save_chat()
        })
    }

    fn hear_one(&mut self, message: &ChatMessage) {
        self.books.audience.hear(message);
        for seat in &mut self.seats {
            seat.hear(message, &mut self.books);
        }
        for press in std::mem::take(&mut self.books.audience.presses) {
            self.press_for_moderator(press);
        }
    }

    /// Brings chat into step with the games and the clock, and starts what has come due. It follows every job.
    pub fn attend(&mut self) {
        // A failure is the books' failure, which the host retries and reports.
        if self.books.failure.is_none() && self.catch_up_and_direct().is_ok() {
            self.dispatch();
            self.refresh_chat_views();
        }
    }

    fn catch_up_and_direct(&mut self) -> Result<(), Refusal> {
        let books = &mut self.books;
        let settings = &books.settings;
        let moment = Moment {
            now: books.now,
            delay_ms: settings.delay_ms(),
            language: settings.language(),
            is_hidden: settings.look.hidden,
            is_rehearsal: settings.look.rehearsal,
        };
        books.audience.set_moment(moment);
        books.audience.platforms = self.chat.link.as_ref().map(|link| link.platforms()).unwrap_or_default();
        self.catch_up()?;
        let held = self.books.audience.take_held();
        if !held.is_empty() {
            held.iter().for_each(|message| self.hear_one(message));
            self.catch_up()?;
        }
        if self.direct()? {
            self.catch_up()?;
        }
        Ok(())
    }

    /// Does all that needs no stage.
    fn catch_up(&mut self) -> Result<(), Refusal> {
        loop {
            self.books.require_sound()?;
            for seat in &mut self.seats {
                seat.follow(&mut self.books);
            }
            let is_at_stake = self.chats_needs().any(|needs| needs.is_at_stake);
            let timers = self.seats.iter_mut().flat_map(|seat| seat.timers()).collect();
            self.books.audience.mind_gap(is_at_stake, timers);
            self.save_chat()?;
            self.review_presses();
            if !self.seats.iter_mut().any(|seat| seat.do_quiet_task(&mut self.books)) {
                return Ok(());
            }
        }
    }

    pub(super) fn chats_needs(&self) -> impl Iterator<Item = Needs> {
        self.seats.iter().map(|seat| seat.needs(&self.books))
    }

    /// When chat next has something to do with no message and no press.
    pub(super) fn chat_due(&self) -> Option<UnixMs> {
        let alarms =
            self.chats_needs().flat_map(|needs| needs.alarms).chain(self.books.audience.notice_times());
        // What is due already is waiting for something else, such as a read or a show.
        alarms.filter(|due| *due > self.books.now).min()
    }
}
