//! The closing board: all of the round's winners, by prize.

use serde::Serialize;

use super::Picker;
use super::show::{BRIEF_BYTES_MAX, LABEL_BYTES_MAX, clip};
use super::state::State;
use crate::engine::preset::Art;
use crate::engine::{Change, Decision, Refusal, Request, Step, Turn, WinState};
use crate::msg;

/// What the board's prizes and names may add to a view. Further winners are only counted.
const BOARD_BYTES_MAX: usize = 12_000;
/// What JSON puts round a prize.
const GROUP_BYTES: usize = 200;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerClosing {
    prizes: Vec<PickerWonPrize>,
    /// Winners for whom there was no room.
    more: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerWonPrize {
    prize: Option<String>,
    #[serde(flatten)]
    art: Art,
    names: Vec<String>,
}

impl Picker {
    pub(super) fn set_closing_board(&self, on: bool, turn: &mut Turn) -> Decision<Self> {
        if on && self.winners().is_empty() {
            return Err(Refusal::conflict("no_winners", msg!("picker.no_winners")));
        }
        if on {
            turn.take_stage();
        }
        Ok(Change::to(State { is_closing_board: on, ..self.state.clone() }))
    }

    pub(super) fn step_after_last_prize(&self) -> Step {
        if self.winners().is_empty() || self.state.is_closing_board {
            Step { name: "sold_out", request: Err(Refusal::conflict("sold_out", msg!("picker.all_given"))) }
        } else {
            Step::named("all_winners", Request::new("all-winners"))
        }
    }

    /// The prize that was drawn last comes first, since a night builds up to its best.
    pub(super) fn closing_view(&self) -> Option<PickerClosing> {
        if !self.state.is_closing_board {
            return None;
        }
        let mut board = PickerClosing { prizes: Vec::new(), more: 0 };
        let mut bytes = 0;
        let stands = |state| matches!(state, WinState::Owed | WinState::Delivered);
        for place in self.winners().iter().rev().filter(|place| stands(place.state)) {
            if bytes > BOARD_BYTES_MAX {
                board.more += 1;
                continue;
            }
            let name = clip(&place.name, BRIEF_BYTES_MAX);
            let prize = place.label().map(|prize| clip(prize, LABEL_BYTES_MAX));
            bytes += name.len() + 3;
            if let Some(group) = board.prizes.iter_mut().find(|group| group.prize == prize) {
                group.names.insert(0, name);
            } else {
                bytes += GROUP_BYTES;
                let art = place.terms().map(|terms| terms.art.clone()).unwrap_or_default();
                board.prizes.push(PickerWonPrize { prize, art, names: vec![name] });
            }
        }
        Some(board)
    }
}
