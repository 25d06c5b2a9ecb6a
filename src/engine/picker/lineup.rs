//! A long arrangement, past the first places that views show.
//!
//! A million places would take several hundred megabytes and as many rows, so these are kept as text,
//! a thousand to a row, and read only for a page of the list.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::arrange::Grouping;
use super::draw::Picked;
use super::results::Place;
use super::state::{PLACES, Row};
use crate::engine::RowEdit;
use crate::text::Language;

/// The places of a row, and those before the first row.
pub(super) const LINEUP_PLACES: usize = 1000;

/// An id, a name, and the chance that they had: tickets in so many.
type Person<'a> = (Cow<'a, str>, Cow<'a, str>, u64, u64);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lineup {
    /// The index of its first place.
    first: usize,
    count: usize,
    grouping: Grouping,
    /// A JSON list of [`Person`].
    people: Arc<str>,
}

impl Lineup {
    pub(super) fn new(first: usize, picked: &[Picked], grouping: Grouping) -> Self {
        let people: Vec<Person> = picked
            .iter()
            .map(|it| (it.entrant.id.as_str().into(), it.entrant.name.as_str().into(), it.tickets, it.of))
            .collect();
        let people = serde_json::to_string(&people).expect("it has no map").into();
        Self { first, count: picked.len(), grouping, people }
    }

    /// The index after its last place.
    pub(super) fn end(&self) -> usize {
        self.first + self.count
    }

    /// Its places with their indexes. They are no wins, and remember no press.
    pub(super) fn places(&self, language: Language) -> Vec<(usize, Place)> {
        let people: Vec<Person> = serde_json::from_str(&self.people).unwrap_or_default();
        let place = |(index, (id, name, tickets, of)): (usize, Person)| {
            let place = Place { id: id.into(), name: name.into(), tickets, of, ..Place::default() };
            (index, self.grouping.seat(place, index, language))
        };
        (self.first..).zip(people).map(place).collect()
    }

    pub(super) fn put(self) -> RowEdit<Row> {
        RowEdit::Put { list: PLACES, id: self.first as u64, row: Row::Lineup(self) }
    }
}
