//! Taking a player out. Invariant: once a ball is out, that is on the record, since it changes who can win.
//!
//! Their cards stay in the set with no holder, so that nobody else's number changes.

use serde::Deserialize;
use serde_json::json;

use super::{Bingo, HOLDERS, Holder, REMOVED, Row, WAITING};
use crate::engine::{Change, Decision, Refusal, RowEdit, Turn, names};
use crate::msg;

/// A player, by one of their cards or by their whole name.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remove {
    card: Option<u32>,
    name: Option<String>,
}

impl Bingo {
    /// Whether the person with this [`Holder::key`] holds a card or waits for one.
    pub(super) fn has_player(&self, key: &str) -> bool {
        !self.cards_of(key).is_empty() || !self.waiting.numbers_of(key).is_empty()
    }

    /// Whether they have been taken out of this game, and so can't join it again from chat.
    pub(super) fn was_removed(&self, key: &str) -> bool {
        !self.removed.numbers_of(key).is_empty()
    }

    pub(super) fn remove(&self, remove: Remove, turn: &mut Turn) -> Decision<Self> {
        let mut keys: Vec<String> = match (remove.card, remove.name) {
            (Some(card), None) => self.holders.get(card).map(Holder::key).into_iter().collect(),
            (None, Some(name)) => {
                let name = names::fold(&names::shown(&name));
                let everyone = self.holders.iter().chain(self.waiting.iter()).map(|(_, holder)| holder);
                everyone.filter(|holder| names::fold(&holder.name) == name).map(Holder::key).collect()
            }
            _ => return Err(Refusal::invalid(msg!("bingo.remove_which"))),
        };
        keys.sort_unstable();
        keys.dedup();
        match keys.len() {
            0 => Err(Refusal::not_found(msg!("bingo.no_player"))),
            1 => Ok(self.remove_all(&keys, turn)),
            _ => Err(Refusal::conflict("namesakes", msg!("bingo.namesakes"))),
        }
    }

    pub(super) fn remove_all(&self, keys: &[String], turn: &mut Turn) -> Change<Self> {
        let mut rows = Vec::new();
        let mut last_removed = self.removed.last_number();
        for key in keys {
            let cards = self.cards_of(key);
            let places_in_line = self.waiting.numbers_of(key);
            let playing = cards.first().and_then(|card| self.holders.get(*card));
            let waiting = places_in_line.first().and_then(|place| self.waiting.get(*place));
            let Some(holder) = playing.or(waiting) else { continue };
            if playing.is_some() && !self.state.called.is_empty() {
                let text = msg!("bingo.note_removed", name = holder.name.as_str());
                turn.note("player_removed", text, json!({ "for": holder.name, "cards": cards }));
            }
            rows.extend(cards.iter().map(|card| RowEdit::Remove { list: HOLDERS, id: (*card).into() }));
            rows.extend(
                places_in_line.iter().map(|place| RowEdit::Remove { list: WAITING, id: (*place).into() }),
            );
            last_removed += 1;
            rows.push(RowEdit::Put {
                list: REMOVED,
                id: last_removed.into(),
                row: Row::Holder(holder.clone()),
            });
        }
        Change { state: None, rows }
    }
}
