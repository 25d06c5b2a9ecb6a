//! Units and keys leaving stock for a win, and coming back.
//!
//! Invariant: a key is in one win at a time. It comes back only from a win that is replaced or voided,
//! and only if it was never shown, copied or delivered. It is known by its text, so pasting it again
//! does not bring it back.

use std::collections::BTreeMap;

use super::draw::outcome;
use super::prizes::{KeysOut, Prizes, sold_out};
use super::results::{Award, Place};
use super::state::{Edits, KEYS, Row, State};
use super::{Entrant, Picker};
use crate::engine::{Change, Decision, Lock, Outcome, Refusal, RowEdit, StoredWin, Turn, WinFacts, WinState};

/// The prizes, while one decision changes them.
pub(super) struct Handout<'a> {
    pub prizes: Prizes,
    keys_out: &'a KeysOut,
    /// Whether each key that has moved is now out.
    moved: BTreeMap<String, bool>,
}

impl Handout<'_> {
    fn is_out(&self, key: &str) -> bool {
        self.moved.get(key).copied().unwrap_or_else(|| self.keys_out.contains_key(key))
    }

    fn left_of(&self, name: &str) -> Option<usize> {
        let left = self.prizes.left(|key| self.is_out(key));
        (0..left.len()).find(|index| left[*index] > 0 && self.prizes.list[*index].is_named(name))
    }

    /// Takes units that are known to be left.
    pub fn take(&mut self, index: usize, units: usize) -> Vec<Award> {
        let prize = self.prizes.list[index].clone();
        let counter = if prize.is_stock() { &mut self.prizes.stock } else { &mut self.prizes.labels };
        counter.take(&self.prizes.list, index, units as u32);
        let keys: Vec<&String> = prize.secrets().iter().filter(|key| !self.is_out(key)).take(units).collect();
        self.moved.extend(keys.iter().map(|key| ((*key).clone(), true)));
        if self.prizes.chosen.as_ref().is_some_and(|name| self.left_of(name).is_none()) {
            self.prizes.chosen = None;
        }
        let award = |unit: usize| Award {
            terms: prize.terms.clone(),
            is_stock: prize.is_stock(),
            key: keys.get(unit).map(|key| (*key).clone()),
            key_seen: false,
        };
        (0..units).map(award).collect()
    }

    /// What the next holder of a place gets. It is the same unit, unless that is gone for good.
    pub fn pass_on(&mut self, old: &Place) -> Result<Option<Box<Award>>, Refusal> {
        let Some(award) = &old.award else { return Ok(None) };
        let unit_is_gone = old.state == WinState::Void || award.is_stock && old.state == WinState::Delivered;
        let key_is_gone = award.key.is_some() && award.key_seen;
        if !unit_is_gone && !key_is_gone {
            return Ok(Some(Box::new(Award { key_seen: false, ..*award.clone() })));
        }
        let is_spare = |index: &usize| unit_is_gone || !self.prizes.list[*index].keys.is_empty();
        match self.left_of(&old.what).filter(is_spare) {
            // The drum was filled under the old terms.
            Some(index) => {
                Ok(Some(Box::new(Award { terms: award.terms.clone(), ..self.take(index, 1).remove(0) })))
            }
            None if unit_is_gone => Err(sold_out(&old.what)),
            // Only the host knows whether the key was ever sent, so it stays with the earlier win.
            None => Ok(Some(Box::new(Award { key: None, key_seen: false, ..*award.clone() }))),
        }
    }

    /// Takes back what a voided win held.
    pub fn take_back(&mut self, name: &str, award: &Award) {
        match &award.key {
            Some(_) if award.key_seen && award.is_stock => return,
            Some(key) if !award.key_seen => {
                self.keep_key(name, key);
                self.moved.insert(key.clone(), false);
            }
            _ => {}
        }
        let is_stock_now = self.prizes.position(name).is_some_and(|index| self.prizes.list[index].is_stock());
        if award.is_stock || is_stock_now {
            self.prizes.stock.give_back(name);
        } else {
            self.prizes.labels.give_back(name);
        }
    }

    /// The place with its win in another state.
    fn change_win(&mut self, old: &Place, state: WinState, key_seen: bool) -> Place {
        let mut place = Place { state, ..old.clone() };
        if let Some(award) = &mut place.award {
            award.key_seen |= key_seen;
            if state == WinState::Void && old.state != WinState::Void {
                self.take_back(&old.what, award);
                award.key.take_if(|_| !award.key_seen);
            }
        }
        place
    }

    /// A key that comes back after its prize was edited may be in no list any more.
    fn keep_key(&mut self, name: &str, key: &String) {
        if self.prizes.list.iter().any(|prize| prize.secrets().contains(key)) {
            return;
        }
        let left = self.prizes.left(|key| self.is_out(key));
        let takes_keys = |index: &usize| {
            let prize = &self.prizes.list[*index];
            prize.is_stock() && (!prize.keys.is_empty() || left[*index] == 0)
        };
        match self.prizes.position(name).filter(takes_keys) {
            Some(index) => {
                let prize = &mut self.prizes.list[index];
                prize.keys.push(key.clone());
                prize.quantity = Some(prize.keys.len() as u32);
            }
            None => self.prizes.shelve_unwon(name, key),
        }
    }

    /// Voids every win that is not delivered.
    pub fn take_all_back(&mut self, winners: &[Place]) {
        for place in winners.iter().filter(|place| place.is_unsettled()) {
            if let Some(award) = &place.award {
                self.take_back(&place.what, award);
            }
        }
    }

    pub fn close_round(&mut self, winners: &[Place]) {
        let mut prizes = std::mem::take(&mut self.prizes);
        prizes.close_round(winners, |key| self.is_out(key));
        self.prizes = prizes;
    }

    /// The prizes as they are to be stored, and the rows of the keys that have moved.
    pub fn finish(self) -> (Prizes, Edits) {
        let mut next_id = self.keys_out.values().max().map_or(0, |id| id + 1);
        let mut rows = Vec::new();
        for (key, is_out) in self.moved {
            match self.keys_out.get(&key) {
                Some(id) if !is_out => rows.push(RowEdit::Remove { list: KEYS, id: *id }),
                None if is_out => {
                    rows.push(RowEdit::Put { list: KEYS, id: next_id, row: Row::Key(key) });
                    next_id += 1;
                }
                _ => {}
            }
        }
        (self.prizes, rows)
    }
}

impl Picker {
    pub(super) fn handout(&self) -> Handout<'_> {
        Handout { prizes: self.state.prizes.clone(), keys_out: &self.keys_out, moved: BTreeMap::new() }
    }

    /// Follows what the host has said of a win, of this round or an earlier one.
    pub(super) fn follow_mark(&self, before: &StoredWin, after: &StoredWin, turn: &Turn) -> Decision<Self> {
        let facts = before.facts();
        let is_this_win = |(index, place): &(usize, &Place)| {
            facts.place.is_none_or(|number| number as usize == index + 1)
                && before.outcome.who.as_ref() == Some(&place.name)
                && before.outcome.what == place.what
        };
        let in_play = if before.round == turn.round.id && before.state != WinState::Replaced {
            self.winners()
        } else {
            &[]
        };
        if let Some((index, place)) = in_play.iter().enumerate().find(is_this_win) {
            if place.state == WinState::Void && after.state != WinState::Void && place.named {
                return Err(StoredWin::back_in_stock());
            }
            // The lock may be for this win's reroll, which a delivery could make impossible.
            if turn.lock.is_some() && after.state == WinState::Delivered {
                return Err(Lock::refusal());
            }
            let mut handout = self.handout();
            let place = handout.change_win(place, after.state, after.key_seen);
            return self.finish_marks(handout, vec![place.put(index)], turn);
        }
        let mut handout = self.handout();
        if facts.is_stock && after.state == WinState::Void && before.state != WinState::Void {
            let award =
                Award { is_stock: true, key: facts.key, key_seen: before.key_seen, ..Award::default() };
            handout.take_back(&before.outcome.what, &award);
        }
        self.finish_marks(handout, Vec::new(), turn)
    }

    /// Changes the states of wins in this round, by their places from 1. One that has been delivered or
    /// voided stays so.
    pub(super) fn mark_winners(&self, marks: &[(usize, WinState)], turn: &mut Turn) -> Decision<Self> {
        let mut handout = self.handout();
        let mut rows = Vec::new();
        for &(place, state) in marks {
            let index = place.wrapping_sub(1);
            if let Some(held) = self.winners().get(index).filter(|held| held.is_unsettled()) {
                rows.push(handout.change_win(held, state, false).put(index));
                turn.mark_win(self.win_outcome(held, index), state);
            }
        }
        self.finish_marks(handout, rows, turn)
    }

    /// Takes these people off the list, and voids what they have won in this round.
    pub(super) fn ban(&self, ids: &[String], turn: &mut Turn) -> Decision<Self> {
        let theirs = self.winners().iter().zip(1..).filter(|(place, _)| ids.contains(&place.id));
        let marks: Vec<_> = theirs.map(|(_, place)| (place, WinState::Void)).collect();
        let mut change = self.mark_winners(&marks, turn)?;
        change.rows.extend(self.remove_all(ids).rows);
        Ok(change)
    }

    fn finish_marks(&self, handout: Handout, mut rows: Edits, turn: &Turn) -> Decision<Self> {
        let (prizes, key_rows) = handout.finish();
        if prizes == self.state.prizes && key_rows.is_empty() {
            return Ok(Change { state: None, rows });
        }
        // More stock could change what a lock has promised.
        if turn.lock.is_some() {
            return Err(Lock::refusal());
        }
        // It would become the prize of a field that was seated for none.
        if self.offer.next.is_none() {
            self.require_no_elimination()?;
        }
        rows.extend(key_rows);
        Ok(Change { state: Some(State { prizes, ..self.state.clone() }), rows })
    }

    /// A win's line in the log, with all that the host needs to hand it over.
    pub(super) fn win_outcome(&self, place: &Place, index: usize) -> Outcome {
        outcome(place, true).with(WinFacts {
            place: Some(index as u32 + 1),
            contact: self.entrant(&place.id).and_then(Entrant::contact),
            key: place.key().cloned(),
            is_stock: place.award.as_ref().is_some_and(|award| award.is_stock),
            has_no_prize: !place.named,
        })
    }
}
