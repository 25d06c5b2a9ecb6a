//! Who can be picked: the reasons for being out, a running tally for views, and the drums.
//!
//! Invariant: all of it is derived from the stored rows. It is worked out when first needed, and then
//! either kept up to date, one entrant at a time, or thrown away.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::prize::Only;
use super::state::{Entry, State};
use super::wins::Barred;
use super::{Entrant, Picker};
use crate::engine::{Drum, Item};

/// Why an entrant is not in the next draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerOut"))]
pub enum Out {
    Absent,
    WonRecently,
    Replaced,
    Won,
    /// They lack the role that the next prize asks for.
    NotForPrize,
    Ignored,
    /// They lack the role that entry asks for.
    Role,
}

#[derive(Debug, Default)]
pub(super) struct Derived {
    barred: OnceCell<Barred>,
    tally: OnceCell<Tally>,
    /// Without repeats, and with.
    drums: [OnceCell<Loaded>; 2],
}

/// Those who are in the next draw.
#[derive(Debug, Default)]
pub(super) struct Tally {
    /// Serial numbers, by tickets held.
    pub by_tickets: BTreeMap<u64, BTreeSet<u64>>,
    pub people: u64,
    pub tickets: u64,
}

impl Tally {
    fn insert(&mut self, serial: u64, tickets: u64) {
        if self.by_tickets.entry(tickets).or_default().insert(serial) {
            self.people += 1;
            self.tickets += tickets;
        }
    }

    fn remove(&mut self, serial: u64, tickets: u64) {
        let Some(holders) = self.by_tickets.get_mut(&tickets) else { return };
        if holders.remove(&serial) {
            self.people -= 1;
            self.tickets -= tickets;
        }
        if holders.is_empty() {
            self.by_tickets.remove(&tickets);
        }
    }
}

/// A drum, and whose each item is.
#[derive(Debug, Clone)]
pub(super) struct Loaded {
    pub drum: Drum,
    /// Ascending.
    pub serials: Arc<[u64]>,
}

impl State {
    /// Whether the round's winners are out of its later presses.
    pub(super) fn winners_leave(&self) -> bool {
        self.settings.mode.has_winners() && !self.settings.stay_in && !self.settings.repeats
    }
}

impl Picker {
    pub(super) fn barred(&self) -> &Barred {
        self.derived.barred.get_or_init(|| Barred::of(self.wins.values(), &self.state.keep_out))
    }

    /// Whether this person is kept out for a win in an earlier giveaway. They need not have entered.
    pub fn won_recently(&self, entrant: &Entrant) -> bool {
        self.state.settings.mode.has_winners() && self.barred().has(entrant)
    }

    pub(super) fn is_absent(&self, entry: &Entry) -> bool {
        entry.absent_at.is_some_and(|at| at >= self.state.keep_out.tonight_from)
    }

    /// Why an entrant is not in for the next prize.
    pub(super) fn why_out(&self, entry: &Entry) -> Option<Out> {
        self.why_out_of_all(entry).or_else(|| self.why_not_for_next(entry))
    }

    pub(super) fn why_not_for_next(&self, entry: &Entry) -> Option<Out> {
        (!self.offer.only.admits(&entry.entrant)).then_some(Out::NotForPrize)
    }

    /// Why an entrant is not in for any prize.
    pub(super) fn why_out_of_all(&self, entry: &Entry) -> Option<Out> {
        let id = &entry.entrant.id;
        if self.is_absent(entry) {
            Some(Out::Absent)
        } else if let Some(out) = self.state.screen.why_out(&entry.entrant) {
            Some(out)
        } else if self.won_recently(&entry.entrant) {
            Some(Out::WonRecently)
        } else if self.results.replaced.contains(id) {
            Some(Out::Replaced)
        } else {
            (self.state.winners_leave() && self.results.picked.contains_key(id)).then_some(Out::Won)
        }
    }

    pub(super) fn tickets(&self, entry: &Entry) -> u64 {
        if self.state.settings.mode.is_weighted() { entry.entrant.weight } else { 1 }
    }

    pub(super) fn tally(&self) -> &Tally {
        self.derived.tally.get_or_init(|| {
            // A set is built far faster from a sorted list than one member at a time.
            let mut holders: BTreeMap<u64, Vec<u64>> = BTreeMap::new();
            for (serial, entry) in self.roster.entries.iter().filter(|(_, it)| self.why_out(it).is_none()) {
                holders.entry(self.tickets(entry)).or_default().push(*serial);
            }
            Tally {
                people: holders.values().map(|serials| serials.len() as u64).sum(),
                tickets: holders.iter().map(|(each, serials)| each * serials.len() as u64).sum(),
                by_tickets: holders
                    .into_iter()
                    .map(|(each, serials)| (each, serials.into_iter().collect()))
                    .collect(),
            }
        })
    }

    /// Brings the tally up to date for one serial number, whose entry was `old`.
    pub(super) fn recount(&mut self, serial: u64, old: Option<&Entry>) {
        let Some(mut tally) = self.derived.tally.take() else { return };
        if let Some(old) = old {
            tally.remove(serial, self.tickets(old));
        }
        if let Some(entry) = self.roster.entries.get(&serial) {
            match self.why_out(entry) {
                None => tally.insert(serial, self.tickets(entry)),
                Some(_) => tally.remove(serial, self.tickets(entry)),
            }
        }
        self.derived.tally = tally.into();
    }

    /// A drum of everyone who is present and not kept out, less the replaced and those in `spent`.
    ///
    /// Without repeats these stay in it as items with no stock, so that the ledger states a long list
    /// once, however many presses follow. With repeats, `spent` counts for nothing.
    pub(super) fn load_drum<'a>(&'a self, repeats: bool, spent: impl Iterator<Item = &'a String>) -> Loaded {
        self.load_drum_for(&self.offer.only, repeats, spent)
    }

    /// As [`Picker::load_drum`], for a prize that need not be the next.
    pub(super) fn load_drum_for<'a>(
        &'a self,
        only: &Only,
        repeats: bool,
        spent: impl Iterator<Item = &'a String>,
    ) -> Loaded {
        let mut loaded = if *only == self.offer.only {
            self.derived.drums[usize::from(repeats)].get_or_init(|| self.fill(only, repeats)).clone()
        } else {
            self.fill(only, repeats)
        };
        for (serial, _) in spent.chain(&self.results.replaced).filter_map(|id| self.roster.find(id)) {
            if let Ok(index) = loaded.serials.binary_search(&serial) {
                loaded.drum.take(index);
            }
        }
        loaded
    }

    fn fill(&self, only: &Only, repeats: bool) -> Loaded {
        self.drum_of(repeats, |entry| match self.why_out_of_all(entry) {
            _ if !only.admits(&entry.entrant) => false,
            None | Some(Out::Won) => true,
            Some(Out::Replaced) => !repeats,
            Some(_) => false,
        })
    }

    pub(super) fn drum_of(&self, repeats: bool, is_in: impl Fn(&Entry) -> bool) -> Loaded {
        let stock = (!repeats).then_some(1);
        let mut serials = Vec::new();
        let entries = self.roster.entries.iter().filter(|(_, entry)| is_in(entry));
        let drum = Drum::new(entries.map(|(serial, entry)| {
            serials.push(*serial);
            Item { label: entry.entrant.name.clone(), weight: self.tickets(entry), stock }
        }));
        Loaded { drum, serials: serials.into() }
    }
}

impl Derived {
    pub fn forget_drums(&mut self) {
        self.drums = Default::default();
    }

    pub fn forget_drum_with_repeats(&mut self) {
        self.drums[1].take();
    }

    pub fn forget_tally(&mut self) {
        self.tally.take();
    }
}
