//! A game's public view: the game's own fields, and those that every game has.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::books::Books;
use super::locks::LockView;
use super::seat::Seat;
use super::{Show, Table};
use crate::engine::Game;

/// What every game's view has.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View<Result = Value, Detail = Value> {
    preset: String,
    title: String,
    round: u64,
    status: RoundStatus,
    draws: u64,
    /// What the big button would do.
    step: &'static str,
    show: Option<Show<Result, Detail>>,
    /// Null while chat has no part in the game.
    #[cfg_attr(test, ts(type = "(ChatPart & Partial<GiveawayChat>) | null"))]
    chat: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    lock: Option<LockView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum RoundStatus {
    Ready,
    Showing,
    Over,
}

impl<G: Game> Table<G> {
    pub(super) fn public_view(&self, books: &Books) -> Value {
        let (scene, round) = (self.scene(books), self.round());
        let (own, draws, status) = match &self.sitting.held {
            Some(held) => (held.view.clone(), held.draws, RoundStatus::Showing),
            None if round.over => (json!(self.game.view(scene)), round.draws, RoundStatus::Over),
            None => (json!(self.game.view(scene)), round.draws, RoundStatus::Ready),
        };
        let common = View {
            preset: self.in_play.id.clone(),
            title: self.in_play.title().into(),
            round: round.id,
            status,
            draws,
            step: self.step(books).name,
            show: self.show().cloned(),
            chat: books.chat_views.get(G::NAME).cloned(),
            lock: books.locks.of(G::NAME).map(LockView::of),
        };
        merged([own, json!(self.game.live_view(scene)), json!(common)])
    }
}

/// The fields of all the objects. A later one wins.
fn merged(parts: impl IntoIterator<Item = Value>) -> Value {
    let mut all = Map::new();
    for part in parts {
        if let Value::Object(fields) = part {
            all.extend(fields);
        }
    }
    Value::Object(all)
}
