//! What giveaways from chat need of the picker itself.

use super::super::state::{ENTRANTS, Entry};
use super::super::{Entrant, Picker, Place};
use crate::engine::{Change, RowEdit};

impl Picker {
    /// Moves with each "New giveaway" and each change of preset.
    pub fn giveaway(&self) -> u64 {
        self.state.keep_out.giveaway
    }

    /// Draws made, in all rounds.
    pub fn presses(&self) -> u64 {
        self.state.presses
    }

    /// The round's places, if they are wins.
    pub fn winners(&self) -> &[Place] {
        if self.state.settings.mode.has_winners() { self.places() } else { &[] }
    }

    /// Whether there is no list at all.
    pub fn is_empty(&self) -> bool {
        self.entrant_count() == 0 && self.state.finalists.is_empty()
    }

    /// Whether anyone is in the next draw.
    pub fn has_someone_in(&self) -> bool {
        self.tally().people > 0 || self.still_in().count() > 1
    }

    /// The tickets of someone who is in the next draw, and their chance in tenths of a percent.
    pub fn chance_of(&self, id: &str) -> Option<(u64, u32)> {
        let (tickets, total) = if self.state.finalists.is_empty() {
            let (_, entry) = self.roster.find(id).filter(|(_, entry)| self.why_out(entry).is_none())?;
            (self.tickets(entry), self.tally().tickets)
        } else {
            let theirs = self.still_in().find(|finalist| finalist.id == id)?;
            (theirs.weight, self.still_in().map(|finalist| finalist.weight).sum())
        };
        Some((tickets, ((tickets * 1000 + total / 2) / total) as u32))
    }

    /// Whether they are in an elimination under way, which nobody may be taken out of.
    pub fn is_finalist(&self, id: &str) -> bool {
        self.still_in().any(|finalist| finalist.id == id) && self.require_no_elimination().is_err()
    }

    pub fn remove_all(&self, ids: &[String]) -> Change<Self> {
        let found = ids.iter().filter_map(|id| self.roster.find(id));
        Change { state: None, rows: found.map(|(id, _)| RowEdit::Remove { list: ENTRANTS, id }).collect() }
    }

    /// Gives each of these entrants, by id, their new number of tickets.
    pub fn reweigh_all(&self, weights: &[(String, u64)]) -> Change<Self> {
        let rows = weights.iter().filter_map(|(id, weight)| {
            let (serial, entry) = self.roster.find(id)?;
            let entrant = Entrant { weight: *weight, ..entry.entrant.clone() };
            Some(Entry { entrant, ..entry.clone() }.put(serial))
        });
        Change { state: None, rows: rows.collect() }
    }
}
