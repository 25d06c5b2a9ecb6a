//! What pages are told of chat. Invariant: a burst of messages sends at most ten views a second.

use serde_json::{Value, json};

use super::super::Host;
use super::fields_of;
use crate::engine::{Query, Refusal, UnixMs};
use crate::msg;

/// The least time between views during a burst of chat.
const VIEW_GAP_MS: u64 = 100;

impl Host {
    /// What only the panel may see of chat: `GET /api/audience`.
    pub fn chat_desk(&self) -> Value {
        let mut desk = fields_of(&self.books.audience.desk());
        desk.insert("options".into(), Value::Object(self.books.chat_options.clone()));
        for seat in &self.seats {
            if let Value::Object(fields) = seat.chat_desk(&self.books) {
                desk.extend(fields);
            }
        }
        Value::Object(desk)
    }

    /// Answers `GET /api/audience/…`.
    pub fn chat_query(&self, query: &Query) -> Result<Value, Refusal> {
        let answer = self.seats.iter().find_map(|seat| seat.chat_query(query));
        answer.ok_or_else(|| Refusal::not_found(msg!("web.no_route")))
    }

    /// Does work that chat brings, whose views wait for their next turn to go out.
    pub(super) fn holding_views(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let before: Vec<bool> = self.seats.iter_mut().map(|seat| *seat.view_changed()).collect();
        let desk_was_stale = self.books.desk_is_stale;
        let outcome = work(self);
        self.attend();
        let held = self.chat.held_views.get_or_insert_with(|| vec![false; before.len()]);
        for ((seat, held), before) in self.seats.iter_mut().zip(held).zip(before) {
            *held |= std::mem::replace(seat.view_changed(), before);
        }
        self.books.desk_is_stale = desk_was_stale;
        outcome
    }

    /// Notices the games whose `chat` field or next step has changed.
    pub(super) fn refresh_chat_views(&mut self) {
        for seat in &mut self.seats {
            let view = seat.chat_view(&self.books);
            if *self.books.chat_views.get(seat.name()).unwrap_or(&Value::Null) != view {
                self.books.chat_views.insert(seat.name(), view);
                self.books.desk_is_stale = true;
                *seat.view_changed() = true;
            }
            let step = seat.step(&self.books).name;
            if self.books.steps.insert(seat.name(), step) != Some(step) {
                *seat.view_changed() = true;
            }
        }
    }

    pub(in crate::host) fn held_views_due(&self) -> Option<UnixMs> {
        self.chat.held_views.as_ref().map(|_| self.chat.released_at + VIEW_GAP_MS)
    }

    /// Lets held views go if their time has come, and sends the panel its desk.
    pub(in crate::host) fn announce_chat(&mut self) {
        let now = self.books.now;
        let is_time = now.abs_diff(self.chat.released_at) >= VIEW_GAP_MS;
        if let Some(held) = self.chat.held_views.take_if(|_| is_time) {
            for (seat, held) in self.seats.iter_mut().zip(held) {
                *seat.view_changed() |= held;
            }
            self.chat.released_at = now;
            self.books.desk_is_stale = true;
        }
        if self.books.failure.is_none() && std::mem::take(&mut self.books.desk_is_stale) {
            let message = json!({ "type": "audience", "audience": self.chat_desk() });
            self.feeds.panel.publish("audience", &message, now);
        }
    }
}
