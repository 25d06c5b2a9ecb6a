//! The prize of each place, and its private note.
//!
//! Invariant: a note leaves the engine only through the desk. One that is given away or loses its
//! prize goes to the shelf, so a game key is neither handed out twice nor lost with an edit.

use serde::{Deserialize, Serialize};

use super::results::Place;
use super::rules::PRIZES_MAX;
use super::setup::label;
use crate::engine::Refusal;
use crate::msg;

const NOTE_BYTES_MAX: usize = 500;
/// Past this, the oldest notes fall off.
const SHELF_MAX: usize = 2 * PRIZES_MAX;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerPrize"))]
pub struct Prize {
    pub name: String,
    #[serde(default)]
    pub note: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerShelved"))]
pub(super) struct Shelved {
    prize: String,
    note: String,
    winner: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Prizes {
    /// By place.
    pub list: Vec<Prize>,
    /// Oldest first.
    pub shelf: Vec<Shelved>,
}

impl Prizes {
    pub fn name(&self, index: usize) -> Option<&str> {
        self.list.get(index).map(|prize| prize.name.as_str())
    }

    /// Takes the host's own list, notes and all.
    pub fn set(&mut self, mut prizes: Vec<Prize>) -> Result<(), Refusal> {
        if prizes.len() > PRIZES_MAX {
            return Err(Refusal::invalid(msg!("picker.list_too_long", key = "prizes", max = PRIZES_MAX)));
        }
        for prize in &mut prizes {
            prize.name = label(&prize.name)?;
            prize.note = prize.note.trim().into();
            if prize.note.len() > NOTE_BYTES_MAX {
                return Err(Refusal::invalid(msg!("picker.note_too_long", max = NOTE_BYTES_MAX)));
            }
        }
        self.list = prizes;
        Ok(())
    }

    /// A note goes with its place in the list, so moving a prize that is won would hand out another's note.
    pub fn require_kept(&self, winners: &[Place]) -> Result<(), Refusal> {
        let moved = winners
            .iter()
            .enumerate()
            .find(|(index, place)| place.named && self.name(*index) != place.label());
        let Some((_, Place { name, what, .. })) = moved else { return Ok(()) };
        Err(Refusal::conflict(
            "prize_won",
            msg!("picker.prize_won", name = name.as_str(), prize = what.as_str()),
        ))
    }

    /// Takes a preset's names. A note follows the prize of the same name.
    pub fn rename(&mut self, names: &[String]) {
        let mut old = std::mem::take(&mut self.list);
        for name in names {
            let note = old.iter().position(|prize| prize.name == *name).map(|index| old.remove(index).note);
            self.list.push(Prize { name: name.clone(), note: note.unwrap_or_default() });
        }
        for Prize { name, note } in old {
            self.shelve(Shelved { prize: name, note, winner: None });
        }
    }

    /// Moves the notes of the prizes that were won to the shelf, under their winners' names.
    pub fn hand_over(&mut self, winners: &[Place]) {
        for (index, place) in winners.iter().enumerate().take(self.list.len()) {
            let Prize { name, note } = &mut self.list[index];
            let (prize, note) = (name.clone(), std::mem::take(note));
            self.shelve(Shelved { prize, note, winner: Some(place.name.clone()) });
        }
    }

    fn shelve(&mut self, shelved: Shelved) {
        if !shelved.note.is_empty() {
            self.shelf.push(shelved);
            self.shelf.drain(..self.shelf.len().saturating_sub(SHELF_MAX));
        }
    }
}
