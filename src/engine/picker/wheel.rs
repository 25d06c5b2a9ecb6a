//! The picker's wheel: its entrants as slices, each as wide as their tickets.
//!
//! Invariant: a wheel has everyone who can be drawn, or there is none and the roulette is used.

use serde::{Deserialize, Serialize};

use super::results::Place;
use super::show::{BRIEF_BYTES_MAX, clip};
use super::{Mode, Picker};
use crate::engine::Drum;

const SLICES_MAX: usize = 200;
/// A slice thinner than one such part of the wheel could not be seen.
const PARTS_MAX: u64 = 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerStyle"))]
pub enum Style {
    #[default]
    Roulette,
    Wheel,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerSlice {
    name: String,
    weight: u64,
}

/// The wheel that a show spins.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerWheel {
    slices: Vec<PickerSlice>,
    /// The slice that each spin stops on.
    stops: Vec<usize>,
}

/// Names and tickets that a wheel can honestly show.
pub(super) struct Wheeled(Vec<(String, u64)>);

impl Wheeled {
    fn of<'a>(people: impl Iterator<Item = (&'a str, u64)>) -> Option<Self> {
        let people: Vec<_> =
            people.take(SLICES_MAX + 1).map(|(name, tickets)| (name.to_owned(), tickets)).collect();
        let total: u64 = people.iter().map(|(_, tickets)| tickets).sum();
        let is_honest =
            people.len() <= SLICES_MAX && people.iter().all(|(_, tickets)| tickets * PARTS_MAX >= total);
        is_honest.then_some(Self(people))
    }

    pub fn slices(&self) -> Vec<PickerSlice> {
        let slice = |(name, weight): &(String, u64)| PickerSlice {
            name: clip(name, BRIEF_BYTES_MAX),
            weight: *weight,
        };
        self.0.iter().map(slice).collect()
    }

    /// Namesakes with equal tickets have slices alike, and take them in turn.
    pub fn stopping_on(&self, places: &[Place]) -> Option<PickerWheel> {
        let mut stops = Vec::new();
        for place in places {
            let theirs =
                (0..self.0.len()).filter(|at| self.0[*at].0 == place.name && self.0[*at].1 == place.tickets);
            let stop = theirs.min_by_key(|at| stops.contains(at))?;
            stops.push(stop);
        }
        Some(PickerWheel { slices: self.slices(), stops })
    }
}

impl Picker {
    fn wants_wheel(&self) -> bool {
        self.state.settings.style == Style::Wheel && self.state.settings.mode == Mode::Winners
    }

    /// Those in the next draw.
    pub(super) fn next_wheel(&self) -> Option<Wheeled> {
        let entries = self.wants_wheel().then(|| self.few_in(SLICES_MAX))??;
        Wheeled::of(entries.iter().map(|entry| (entry.entrant.name.as_str(), self.tickets(entry))))
    }

    /// Those in a drum that is about to be drawn from.
    pub(super) fn wheel_of(&self, drum: &Drum) -> Option<Wheeled> {
        let people =
            drum.items().iter().enumerate().map(|(at, item)| (item.label.as_str(), drum.live_weight(at)));
        self.wants_wheel().then(|| Wheeled::of(people.filter(|(_, tickets)| *tickets > 0)))?
    }
}
