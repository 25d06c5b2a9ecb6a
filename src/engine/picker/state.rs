//! The picker's stored form: one small state, and rows for all that can be long.

use serde::{Deserialize, Serialize};

use super::elimination::Finalist;
use super::lineup::Lineup;
use super::lists::SavedList;
use super::prize::ListedPrize;
use super::prizes::Prizes;
use super::results::Place;
use super::wins::{KeepOut, Win};
use super::{Entrant, Rules, Screen, Settings};
use crate::engine::{RowEdit, UnixMs};

pub(super) const ENTRANTS: &str = "entrants";
pub(super) const PLACES: &str = "places";
pub(super) const WINS: &str = "wins";
pub(super) const KEYS: &str = "keys";
pub(super) const REMOVED: &str = "removed";
pub(super) const LISTS: &str = "lists";

pub(super) type Edits = Vec<RowEdit<Row>>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) settings: Settings,
    pub(super) prizes: Prizes,
    pub(super) file: Filed,
    pub(super) keep_out: KeepOut,
    /// Draws made, in all rounds. A place remembers the one that filled it.
    pub(super) presses: u64,
    /// The field of an elimination, once it has begun.
    pub(super) finalists: Vec<Finalist>,
    /// When an automatic elimination next knocks someone out.
    pub(super) auto_at: Option<UnixMs>,
    /// Whether the board shows all of the round's winners.
    #[serde(default)]
    pub(super) is_closing_board: bool,
    #[serde(default)]
    pub(super) screen: Screen,
}

/// What was last taken from the preset. Comparing with it tells an edit of the file from a setting
/// that the host changed in the panel, so that the latter survives a new round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Filed {
    pub settings: Settings,
    pub prizes: Vec<ListedPrize>,
    pub names_digest: String,
    /// Saved settings that wait for the next round.
    pub next_settings: Option<Settings>,
    pub names_wait: bool,
}

impl Filed {
    pub fn of(rules: &Rules) -> Self {
        Self {
            settings: rules.settings.clone(),
            prizes: rules.prizes.clone(),
            names_digest: rules.names_digest(),
            next_settings: None,
            names_wait: false,
        }
    }
}

impl State {
    pub(super) fn of(rules: &Rules) -> Self {
        Self {
            settings: rules.settings.clone(),
            prizes: Prizes::default(),
            file: Filed::of(rules),
            keep_out: KeepOut::default(),
            presses: 0,
            finalists: Vec::new(),
            auto_at: None,
            is_closing_board: false,
            screen: Screen::default(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    /// Its id is a serial number, which gives the order of entry.
    Entry(Entry),
    /// Its id is the place, from 0.
    Place(Place),
    /// Its id is its first place.
    Lineup(Lineup),
    Win(Win),
    List(SavedList),
    /// A key that has gone out.
    Key(String),
    /// The id of a chatter whom the host has taken off the list.
    Removed(String),
}

/// An entrant, and what the host has said of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub entrant: Entrant,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absent_at: Option<UnixMs>,
    /// Whether the preset listed them. Only such people leave when the preset's names change.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub listed: bool,
}

impl Entry {
    pub(super) fn new(entrant: Entrant, listed: bool) -> Self {
        Self { entrant, absent_at: None, listed }
    }

    pub(super) fn put(self, serial: u64) -> RowEdit<Row> {
        RowEdit::Put { list: ENTRANTS, id: serial, row: Row::Entry(self) }
    }
}
