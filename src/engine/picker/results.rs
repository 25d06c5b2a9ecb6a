//! The round's places: its winners, or the latest arrangement of everyone.
//!
//! Invariant: a place keeps its number and its prize. A redraw changes only who holds it.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::lineup::Lineup;
use super::prize::Terms;
use super::state::{PLACES, Row};
use crate::engine::{RowEdit, UnixMs, WinState};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The holder's [`super::Entrant::id`].
    pub id: String,
    pub name: String,
    /// The chance at which they were picked was `tickets` in `of`.
    pub tickets: u64,
    pub of: u64,
    pub at: UnixMs,
    /// The draw that first filled the place, and the one that found its present holder.
    pub first_press: u64,
    pub press: u64,
    /// What the round's log calls it: the prize or task, or else the place, pair or team in words.
    pub what: String,
    /// Whether `what` is a prize or a task.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub named: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeats: bool,
    /// The pair or team, from 1. In pairs, none is the bye.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,
    /// Earlier holders, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<Replaced>,
    /// The prize that `what` names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub award: Option<Box<Award>>,
    /// Of the present holder's win.
    #[serde(default, skip_serializing_if = "WinState::is_owed")]
    pub state: WinState,
}

/// One unit of a prize, in a winner's hands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Award {
    pub terms: Terms,
    pub is_stock: bool,
    pub key: Option<String>,
    /// Whether the key was ever shown, copied or delivered.
    pub key_seen: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replaced {
    pub id: String,
    pub name: String,
    pub reason: String,
}

impl Place {
    /// The prize or task.
    pub fn label(&self) -> Option<&str> {
        self.named.then_some(&self.what)
    }

    /// Whether its win can still be delivered or voided.
    pub(super) fn is_unsettled(&self) -> bool {
        matches!(self.state, WinState::Owed | WinState::Unclaimed)
    }

    pub(super) fn key(&self) -> Option<&String> {
        self.award.as_ref()?.key.as_ref()
    }

    pub(super) fn terms(&self) -> Option<&Terms> {
        Some(&self.award.as_ref()?.terms)
    }

    pub(super) fn put(self, index: usize) -> RowEdit<Row> {
        RowEdit::Put { list: PLACES, id: index as u64, row: Row::Place(self) }
    }
}

#[derive(Debug, Default)]
pub(super) struct Results {
    pub places: Vec<Place>,
    /// The rest of a long arrangement.
    pub lineups: Vec<Lineup>,
    /// Each holder's id, and the first press that picked them.
    pub picked: HashMap<String, u64>,
    pub replaced: HashSet<String>,
}

impl Results {
    pub fn count(&self) -> usize {
        self.lineups.last().map_or(self.places.len(), Lineup::end)
    }

    /// Places arrive in order, so `index` is an existing place or the next one.
    pub fn put(&mut self, index: usize, place: Place) {
        if !self.picked.contains_key(&place.id) {
            self.picked.insert(place.id.clone(), place.press);
        }
        self.replaced.extend(place.replaced.iter().map(|replaced| replaced.id.clone()));
        self.arrange(index, place);
    }

    /// As [`Results::put`], for a place that is no win.
    pub fn arrange(&mut self, index: usize, place: Place) {
        match self.places.get_mut(index) {
            Some(held) => *held = place,
            None => self.places.push(place),
        }
    }
}
