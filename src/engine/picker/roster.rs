//! The list of entrants, and the host's changes to it.
//!
//! Invariant: a change costs time in proportion to the people that it names, not to the list.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};

use serde::Serialize;

use super::state::{ENTRANTS, Edits, Entry, REMOVED, Row};
use super::{ENTRANTS_MAX, Entrant, Picker, WEIGHT_MAX};
use crate::engine::{Change, Decision, Refusal, RowEdit, Turn, names, within};
use crate::msg;

#[derive(Debug, Default)]
pub(super) struct Roster {
    /// By serial number, oldest first.
    pub entries: BTreeMap<u64, Entry>,
    serials: HashMap<String, u64>,
    /// The serial numbers of those who have a chat colour, by name.
    coloured: HashMap<String, u64>,
}

/// What merging a batch into a roster would do.
pub(super) struct Merge {
    pub rows: Edits,
    pub added: usize,
    /// Newcomers for whom there was no room.
    pub refused: usize,
}

impl Roster {
    pub fn find(&self, id: &str) -> Option<(u64, &Entry)> {
        let serial = *self.serials.get(id)?;
        Some((serial, &self.entries[&serial]))
    }

    /// Of two people with one name, the later has the say.
    pub fn colour_of(&self, name: &str) -> Option<&str> {
        let entrant = &self.entries.get(self.coloured.get(name)?)?.entrant;
        entrant.account.as_ref().filter(|_| entrant.name == name)?.colour.as_deref()
    }

    /// The entries with these serial numbers, which ascend.
    pub fn with_serials(&self, serials: &[u64]) -> Vec<&Entry> {
        let mut entries = self.entries.iter();
        serials.iter().filter_map(|wanted| Some(entries.find(|(serial, _)| *serial == wanted)?.1)).collect()
    }

    /// Stores an entry, and gives back the one that it replaces.
    pub fn put(&mut self, serial: u64, entry: Entry) -> Option<Entry> {
        let id = entry.entrant.id.clone();
        if entry.entrant.account.as_ref().is_some_and(|account| account.colour.is_some()) {
            self.coloured.insert(entry.entrant.name.clone(), serial);
        }
        let old = self.entries.insert(serial, entry);
        if let Some(old) = &old {
            self.serials.remove(&old.entrant.id);
        }
        self.serials.insert(id, serial);
        old
    }

    pub fn remove(&mut self, serial: u64) -> Option<Entry> {
        let old = self.entries.remove(&serial)?;
        self.serials.remove(&old.entrant.id);
        Some(old)
    }

    /// The same person twice is one entrant, with the first spelling, the larger weight and all their roles.
    pub fn merge(&self, batch: impl IntoIterator<Item = Entry>) -> Merge {
        let first_serial = self.entries.last_key_value().map_or(0, |(serial, _)| serial + 1);
        let batch = batch.into_iter();
        let (mut raised, mut refused) = (BTreeMap::new(), 0);
        let mut added: Vec<Entry> = Vec::with_capacity(batch.size_hint().0);
        let mut positions: HashMap<String, usize> = HashMap::with_capacity(added.capacity());
        for entry in batch {
            let id = &entry.entrant.id;
            if let Some((serial, known)) = self.find(id) {
                if entry.entrant.adds_to(&known.entrant) {
                    raise(raised.entry(serial).or_insert_with(|| known.clone()), entry.entrant);
                }
            } else if let Some(&position) = positions.get(id) {
                raise(&mut added[position], entry.entrant);
            } else if self.entries.len() + added.len() < ENTRANTS_MAX {
                positions.insert(id.clone(), added.len());
                added.push(entry);
            } else {
                refused += 1;
            }
        }
        let count = added.len();
        let changed = raised.into_iter().chain((first_serial..).zip(added));
        Merge { rows: changed.map(|(serial, entry)| entry.put(serial)).collect(), added: count, refused }
    }

    /// Each person once, as [`Roster::merge`] would have them.
    pub fn distinct(entrants: impl Iterator<Item = Entrant>) -> impl Iterator<Item = Entrant> {
        let rows = Self::default().merge(entrants.map(|entrant| Entry::new(entrant, false))).rows;
        rows.into_iter().filter_map(|edit| match edit {
            RowEdit::Put { row: Row::Entry(entry), .. } => Some(entry.entrant),
            _ => None,
        })
    }

    /// As [`Roster::merge`], but into an emptied roster.
    pub fn replace(batch: impl IntoIterator<Item = Entry>) -> Merge {
        let mut merge = Self::default().merge(batch);
        merge.rows.insert(0, RowEdit::Clear { list: ENTRANTS });
        merge
    }
}

fn raise(known: &mut Entry, again: Entrant) {
    let known = &mut known.entrant;
    known.weight = known.weight.max(again.weight);
    known.gain_roles(again.roles.iter().map(String::as_str), again.tier);
    known.account = again.account.or(known.account.take());
}

fn check_weight(weight: u64) -> Result<u64, Refusal> {
    within("weight", weight, 1..=WEIGHT_MAX)
}

fn entries(entrants: Vec<Entrant>) -> Result<impl Iterator<Item = Entry>, Refusal> {
    entrants.iter().try_for_each(|entrant| check_weight(entrant.weight).map(drop))?;
    Ok(entrants.into_iter().map(|entrant| Entry::new(entrant, false)))
}

impl Picker {
    /// The entrant with this id, if they are on the list.
    pub fn entrant(&self, id: &str) -> Option<&Entrant> {
        self.roster.find(id).map(|(_, entry)| &entry.entrant)
    }

    pub fn entrant_count(&self) -> usize {
        self.roster.entries.len()
    }

    /// Takes all of a list or none of it.
    pub(super) fn import(&self, entrants: Vec<Entrant>, add: bool, turn: &mut Turn) -> Decision<Self> {
        if !add {
            self.require_no_elimination()?;
        }
        let batch = entries(entrants)?;
        let merge = if add { self.roster.merge(batch) } else { Roster::replace(batch) };
        if merge.refused > 0 {
            return Err(Refusal::too_large(msg!("picker.too_many", max = ENTRANTS_MAX)));
        }
        Ok(answer(merge, if add { self.entrant_count() } else { 0 }, turn))
    }

    /// Takes as many of a batch as there is room for.
    pub(super) fn enter(&self, entrants: Vec<Entrant>, turn: &mut Turn) -> Decision<Self> {
        let merge = self.roster.merge(entries(entrants)?);
        Ok(answer(merge, self.entrant_count(), turn))
    }

    pub(super) fn add(&self, name: &str, weight: Option<u64>, turn: &mut Turn) -> Decision<Self> {
        names::person(Some(name))?.ok_or_else(|| Refusal::invalid(msg!("picker.no_name")))?;
        let entrant = Entrant::named(name, weight.unwrap_or(1));
        if let Some(known) = self.entrant(&entrant.id) {
            let message = msg!("picker.already_in", name = known.name.as_str());
            return Err(Refusal::conflict("already_in", message));
        }
        self.import(vec![entrant], true, turn)
    }

    pub(super) fn remove(&self, id: &str) -> Decision<Self> {
        let (serial, entry) = self.editable(id)?;
        let mut rows = vec![RowEdit::Remove { list: ENTRANTS, id: serial }];
        rows.extend(self.keep_from_returning(&entry.entrant));
        Ok(Change { state: None, rows })
    }

    /// The row that keeps a chatter who is taken off the list from entering this giveaway again.
    pub(super) fn keep_from_returning(&self, entrant: &Entrant) -> Option<RowEdit<Row>> {
        let row = Row::Removed(entrant.id.clone());
        let is_new = entrant.account.is_some() && !self.was_removed(&entrant.id);
        is_new.then_some(RowEdit::Put { list: REMOVED, id: self.removed.len() as u64, row })
    }

    pub(super) fn was_removed(&self, id: &str) -> bool {
        self.removed.contains(id)
    }

    pub(super) fn reweigh(&self, id: &str, weight: u64) -> Decision<Self> {
        let weight = check_weight(weight)?;
        let (serial, mut entry) = self.editable(id)?;
        entry.entrant.weight = weight;
        Ok(Change { state: None, rows: vec![entry.put(serial)] })
    }

    pub(super) fn mark_absent(&self, id: &str, absent: bool, turn: &Turn) -> Decision<Self> {
        let (serial, mut entry) = self.editable(id)?;
        entry.absent_at = absent.then_some(turn.now.max(self.state.keep_out.tonight_from));
        Ok(Change { state: None, rows: vec![entry.put(serial)] })
    }

    /// Someone still in an elimination can't be touched: that would be choosing its winner.
    fn editable(&self, id: &str) -> Result<(u64, Entry), Refusal> {
        let (serial, entry) =
            self.roster.find(id).ok_or_else(|| Refusal::not_found(msg!("picker.no_such_entrant")))?;
        if self.still_in().any(|finalist| finalist.id == id) {
            self.require_no_elimination()?;
        }
        Ok((serial, entry.clone()))
    }
}

/// The answer to a command that adds people.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerAdded {
    added: usize,
    entrants: usize,
}

fn answer(merge: Merge, count_before: usize, turn: &mut Turn) -> Change<Picker> {
    turn.answer(PickerAdded { added: merge.added, entrants: count_before + merge.added });
    Change { state: None, rows: merge.rows }
}
