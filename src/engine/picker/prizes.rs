//! The list of prizes, what is left of each, and which of them the next press draws for.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Picker;
use super::prize::{ListedPrize, Only, Prize, SentPrize, first_twin};
use super::results::Place;
use super::rules::PRIZES_MAX;
use super::state::State;
use crate::engine::{Change, Decision, Refusal, Stock, names};
use crate::msg;

/// Over all prizes. They are part of the state, which every press rewrites.
const KEYS_MAX: usize = 5000;
/// Past this, the oldest notes fall off.
const SHELF_MAX: usize = 2 * PRIZES_MAX;

/// The keys that have gone out, each with the id of its row.
pub(super) type KeysOut = HashMap<String, u64>;

/// A label's note that was won or has lost its prize.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerShelved"))]
pub(super) struct Shelved {
    prize: String,
    note: String,
    winner: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Prizes {
    /// In the order that they are drawn.
    pub list: Vec<Prize>,
    /// Oldest first.
    pub shelf: Vec<Shelved>,
    /// The units of stock that are out, from any giveaway.
    pub stock: Stock,
    /// The labels that are out in this round.
    pub labels: Stock,
    /// The prize that the host wants next, in place of the first that is left.
    pub chosen: Option<String>,
    /// Whether a press draws all that is left of its prize.
    pub all_at_once: bool,
}

impl Prizes {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.list.iter().position(|prize| prize.is_named(name))
    }

    /// The units left of each prize. One with keys has a unit for each key that is not out.
    pub fn left(&self, is_out: impl Fn(&str) -> bool) -> Vec<u32> {
        let of_stock = self.stock.counts(&self.list);
        let of_labels = self.labels.counts(&self.list);
        let left = |(index, prize): (usize, &Prize)| {
            if !prize.keys.is_empty() {
                return prize.keys.iter().filter(|key| !is_out(key)).count() as u32;
            }
            let counts = if prize.is_stock() { &of_stock } else { &of_labels };
            counts[index].left.unwrap_or(0)
        };
        self.list.iter().enumerate().map(left).collect()
    }

    /// Takes the host's own list, keys and all.
    pub fn set(&mut self, sent: Vec<SentPrize>) -> Result<(), Refusal> {
        if sent.len() > PRIZES_MAX {
            return Err(Refusal::invalid(msg!("picker.list_too_long", key = "prizes", max = PRIZES_MAX)));
        }
        let list: Vec<Prize> = sent.into_iter().map(SentPrize::checked).collect::<Result<_, _>>()?;
        if let Some(index) = first_twin(&list) {
            return Err(Refusal::invalid(msg!("picker.prize_twice", name = list[index].name.as_str())));
        }
        let mut keys = HashSet::new();
        for prize in &list {
            if !prize.keys.iter().all(|key| keys.insert(key)) {
                return Err(Refusal::invalid(msg!("picker.key_twice", name = prize.name.as_str())));
            }
        }
        if keys.len() > KEYS_MAX {
            return Err(Refusal::invalid(msg!("picker.too_many_keys", max = KEYS_MAX)));
        }
        self.replace_list(list);
        Ok(())
    }

    /// Takes a preset's prizes in place of those that it had `before`. Keys follow their prize's name.
    /// Stock that the host made in the panel, or gave keys, stays until it is gone.
    pub fn take_preset(&mut self, listed: &[ListedPrize], before: &[ListedPrize], keys_out: &KeysOut) {
        let left = self.left(|key| keys_out.contains_key(key));
        let mut old: Vec<(Prize, u32)> = std::mem::take(&mut self.list).into_iter().zip(left).collect();
        let mut list: Vec<Prize> = Vec::new();
        for mut prize in listed.iter().map(ListedPrize::prize) {
            if let Some(index) = old.iter().position(|(old, _)| old.is_named(&prize.name)) {
                let (same, _) = old.remove(index);
                if prize.is_stock() || !same.keys.is_empty() {
                    prize.keys = same.secrets().to_vec();
                } else {
                    prize.note = same.note;
                }
            }
            if !prize.keys.is_empty() {
                prize.quantity = Some(prize.keys.len() as u32);
            }
            list.push(prize);
        }
        for (prize, left) in old {
            let was_listed = before.iter().any(|listed| prize.is_named(&listed.prize().name));
            if prize.is_stock() && left > 0 && (!was_listed || !prize.keys.is_empty()) {
                list.push(prize);
            } else if !keys_out.contains_key(&prize.note) {
                self.shelve_unwon(&prize.name, &prize.note);
            }
        }
        self.replace_list(list);
    }

    /// A label that was won in this round, and has become stock, counts as a unit that is out.
    fn replace_list(&mut self, list: Vec<Prize>) {
        for (index, count) in self.labels.counts(&list).into_iter().enumerate() {
            if list[index].is_stock() && count.taken > 0 {
                self.stock.take(&list, index, count.taken);
                self.labels.refill(&list[index].name);
            }
        }
        self.list = list;
        if self.chosen.as_ref().is_some_and(|name| self.position(name).is_none()) {
            self.chosen = None;
        }
    }

    /// Makes the labels ready for another round. The notes that went out go to the shelf.
    pub fn close_round(&mut self, winners: &[Place], is_out: impl Fn(&str) -> bool) {
        self.labels = Stock::default();
        for index in 0..self.list.len() {
            let prize = &mut self.list[index];
            if is_out(&prize.note) {
                let note = std::mem::take(&mut prize.note);
                let winner = winners.iter().find(|place| place.key() == Some(&note));
                let prize = prize.name.clone();
                self.shelve(Shelved { prize, note, winner: winner.map(|place| place.name.clone()) });
            }
        }
    }

    pub fn shelve_unwon(&mut self, prize: &str, note: &str) {
        self.shelve(Shelved { prize: prize.into(), note: note.into(), winner: None });
    }

    fn shelve(&mut self, shelved: Shelved) {
        if !shelved.note.is_empty() {
            self.shelf.push(shelved);
            self.shelf.drain(..self.shelf.len().saturating_sub(SHELF_MAX));
        }
    }
}

/// Where the prizes stand. It is worked out anew whenever they change.
#[derive(Debug, Default)]
pub(super) struct Offer {
    /// By position in the list.
    pub left: Vec<u32>,
    /// The position of the next prize.
    pub next: Option<usize>,
    /// Who may win it.
    pub only: Only,
}

/// What one press draws for.
#[derive(Debug, Default)]
pub(super) struct Lot {
    /// Positions in the list, each with its number of units.
    pub units: Vec<(usize, usize)>,
    /// The winners wanted. Those beyond `units` get no prize.
    pub count: usize,
    /// One press picks from one drum, so its prizes share a rule.
    pub only: Only,
}

impl Picker {
    pub(super) fn offer_of(&self, prizes: &Prizes) -> Offer {
        let left = prizes.left(|key| self.keys_out.contains_key(key));
        let is_chosen = |prize: &Prize| prizes.chosen.as_ref().is_some_and(|name| prize.is_named(name));
        let chosen = (0..left.len()).find(|index| left[*index] > 0 && is_chosen(&prizes.list[*index]));
        let first = (0..left.len()).find(|index| left[*index] > 0 && !self.is_passed(prizes, *index));
        let next = chosen.or(first).filter(|_| self.state.settings.mode.has_winners());
        let only = next.map(|index| prizes.list[index].terms.only.clone()).unwrap_or_default();
        Offer { left, next, only }
    }

    /// A label is for one place. It waits for the next round if that place was drawn before it was listed.
    fn is_passed(&self, prizes: &Prizes, index: usize) -> bool {
        !prizes.list[index].is_stock() && self.winners().get(index).is_some_and(|place| !place.named)
    }

    pub(super) fn next_prize(&self) -> Option<&Prize> {
        self.offer.next.map(|index| &self.state.prizes.list[index])
    }

    /// Whether there was stock, and nothing is left to draw for.
    pub fn is_sold_out(&self) -> bool {
        let has_stock = self.state.prizes.list.iter().any(Prize::is_stock);
        self.state.settings.mode.has_winners() && has_stock && self.offer.next.is_none()
    }

    /// `count` of the prize of this name, or all that are left.
    pub(super) fn lot_of(&self, name: &str, count: Option<usize>) -> Result<Lot, Refusal> {
        let list = &self.state.prizes.list;
        let name = names::public(name);
        let first = self.state.prizes.position(&name).ok_or_else(no_such_prize)?;
        let twins = (first..list.len()).filter(|index| list[*index].is_named(&name));
        let lot = self.fill_lot(twins, count.unwrap_or(usize::MAX));
        if lot.count == 0 { Err(sold_out(&list[first].name)) } else { Ok(lot) }
    }

    /// What a press that names no prize draws for.
    pub(super) fn next_lot(&self, count: Option<usize>) -> Lot {
        let prizes = &self.state.prizes;
        let wanted = count.unwrap_or(self.state.settings.count as usize);
        let Some(next) = self.offer.next else { return Lot { count: wanted, ..Lot::default() } };
        let prize = &prizes.list[next];
        let is_chosen = prizes.chosen.as_ref().is_some_and(|name| prize.is_named(name));
        if is_chosen || prizes.all_at_once {
            let twins = (next..prizes.list.len()).filter(|index| prizes.list[*index].is_named(&prize.name));
            let all = prizes.all_at_once && count.is_none();
            return self.fill_lot(twins, if all { usize::MAX } else { wanted });
        }
        let onward = (next..prizes.list.len()).filter(|index| !self.is_passed(prizes, *index));
        let lot = self.fill_lot(onward, wanted);
        // Places past the last label have no prize. Stock is never drawn for beyond its last unit.
        if prizes.list.iter().any(Prize::is_stock) { lot } else { Lot { count: wanted, ..lot } }
    }

    /// Up to `wanted` units of these prizes, as far as they have the rule of the first.
    fn fill_lot(&self, positions: impl Iterator<Item = usize>, wanted: usize) -> Lot {
        let mut lot = Lot::default();
        for index in positions.filter(|index| self.offer.left[*index] > 0) {
            let only = &self.state.prizes.list[index].terms.only;
            if lot.count == wanted || lot.count > 0 && *only != lot.only {
                break;
            }
            let units = (self.offer.left[index] as usize).min(wanted - lot.count);
            lot.units.push((index, units));
            lot.count += units;
            lot.only.clone_from(only);
        }
        lot
    }

    pub(super) fn choose(&self, name: Option<&str>, all: Option<bool>) -> Decision<Self> {
        let mut prizes = self.state.prizes.clone();
        if let Some(name) = name {
            let (index, _) = self.lot_of(name, None)?.units[0];
            prizes.chosen = Some(prizes.list[index].name.clone());
        }
        prizes.all_at_once = all.unwrap_or(prizes.all_at_once);
        self.require_rule_kept(&prizes)?;
        Ok(Change::to(State { prizes, ..self.state.clone() }))
    }

    /// An elimination's field was seated under its prize's rule, which must therefore stay.
    pub(super) fn require_rule_kept(&self, prizes: &Prizes) -> Result<(), Refusal> {
        if self.offer_of(prizes).only == self.offer.only { Ok(()) } else { self.require_no_elimination() }
    }
}

pub(super) fn no_such_prize() -> Refusal {
    Refusal::not_found(msg!("picker.no_such_prize"))
}

pub(super) fn sold_out(name: &str) -> Refusal {
    Refusal::conflict("sold_out", msg!("picker.sold_out", name = name))
}
