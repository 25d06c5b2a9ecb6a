//! One out per press, until one is left.
//!
//! Invariant: each entrant's chance of being the last is the chance that a single pick would give them.
//! Knocking out entrant i with weight W − wᵢ keeps it so at every step, and so does cutting a long list
//! down by drawing seats with repeats, since a finalist's expected share of seats is that same chance.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::arrange::require_people;
use super::draw::Plan;
use super::results::Place;
use super::show::{PickerReveal, Stage};
use super::state::State;
use super::{Mode, Picker};
use crate::engine::{Change, Decision, Drum, Item, Outcome, Refusal, Speed, Turn};
use crate::msg;

pub const FINALISTS_MAX: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Finalist {
    pub id: String,
    pub name: String,
    /// Tickets, or seats won.
    pub weight: u64,
    /// The place that they went out in: how many were still in, counting them.
    pub out: Option<usize>,
}

/// In the answer to the press that leaves one.
#[derive(Serialize)]
struct Survivor<'a> {
    winner: &'a str,
}

impl Picker {
    pub(super) fn still_in(&self) -> impl Iterator<Item = &Finalist> {
        self.state.finalists.iter().filter(|finalist| finalist.out.is_none())
    }

    pub(super) fn require_no_elimination(&self) -> Result<(), Refusal> {
        if self.still_in().count() > 1 {
            return Err(Refusal::conflict("eliminating", msg!("picker.eliminating")));
        }
        Ok(())
    }

    /// The field as it stands, or as it would if the elimination began now. `None` if it needs seats.
    pub(super) fn field(&self) -> Option<Vec<Finalist>> {
        if !self.state.finalists.is_empty() {
            return Some(self.state.finalists.clone());
        }
        let entries = self.few_in(FINALISTS_MAX)?.into_iter().map(|entry| entry.entrant.clone());
        Some(entries.map(|it| Finalist { id: it.id, name: it.name, weight: it.weight, out: None }).collect())
    }

    fn require_field(&self, turn: &Turn) -> Result<(), Refusal> {
        turn.require_open_round()?;
        if self.state.finalists.is_empty() { require_people(self.tally().people as usize, 2) } else { Ok(()) }
    }

    pub(super) fn eliminate(&self, speed: Option<Speed>, turn: &mut Turn) -> Decision<Self> {
        self.require_field(turn)?;
        let speed = speed.unwrap_or(turn.speed);
        turn.state("mode", json!(Mode::Elimination));
        let (finalists, reveal) = match self.field() {
            Some(field) => self.knock_out(field, speed, turn),
            None => self.draw_seats(speed, turn),
        };
        let mut state = State { finalists, ..self.pressed() };
        let mut handout = self.handout();
        // The field was seated for this prize, so stock that comes back meanwhile must not take its place.
        handout.prizes.chosen = self.next_prize().map(|prize| prize.name.clone());
        let mut rows = Vec::new();
        let left: Vec<&Finalist> = state.finalists.iter().filter(|it| it.out.is_none()).collect();
        if let [last] = left[..] {
            let of = state.finalists.iter().map(|finalist| finalist.weight).sum();
            let place = Place { tickets: last.weight, of, ..self.new_place(&last.id, &last.name, turn) };
            handout.prizes.chosen = None;
            let prize = self.take_units(&self.next_lot(Some(1)).units, 1, &mut handout).pop();
            rows.push(self.award(place, 0, prize, turn).put(0));
            turn.state("winner", last.name.as_str());
            turn.answer(Survivor { winner: &last.name });
            turn.end_round();
        }
        let show_ms = if speed == Speed::Instant { 0 } else { reveal.duration_ms };
        let next_at = turn.now + show_ms + u64::from(state.settings.pause_seconds) * 1000;
        state.auto_at = state.auto_at.filter(|_| rows.is_empty()).map(|_| next_at);
        turn.reveal::<Self>(self.coloured(reveal));
        let (prizes, key_rows) = handout.finish();
        state.prizes = prizes;
        rows.extend(key_rows);
        Ok(Change { state: Some(state), rows })
    }

    fn knock_out(
        &self,
        mut field: Vec<Finalist>,
        speed: Speed,
        turn: &mut Turn,
    ) -> (Vec<Finalist>, PickerReveal) {
        let mut left: Vec<&mut Finalist> = field.iter_mut().filter(|it| it.out.is_none()).collect();
        let total: u64 = left.iter().map(|finalist| finalist.weight).sum();
        let item =
            |it: &&mut Finalist| Item { label: it.name.clone(), weight: total - it.weight, stock: Some(1) };
        let drum = Drum::new(left.iter().map(item));
        let stage = Stage::new(&drum, self.state.presses, speed);
        let drum = turn.open("knock-out", drum);
        let index = turn.pick(drum).expect("two or more are still in");
        let rank = left.len();
        let out = &mut left[index];
        out.out = Some(rank);
        turn.state("step", "knock-out");
        let what = msg!("picker.log_out", rank = rank).render(turn.language);
        turn.log(Outcome::new(Some(out.name.clone()), what, false));
        let reveal = stage.knock_out(&out.name, rank);
        (field, reveal)
    }

    fn draw_seats(&self, speed: Speed, turn: &mut Turn) -> (Vec<Finalist>, PickerReveal) {
        let plan = Plan::new(self.load_drum(true, std::iter::empty()), FINALISTS_MAX, true);
        let stage = Stage::new(plan.drum(), self.state.presses, speed);
        let mut field: Vec<Finalist> = Vec::new();
        for Place { id, name, .. } in self.pick(plan, turn) {
            match field.iter_mut().find(|finalist| finalist.id == id) {
                Some(finalist) => finalist.weight += 1,
                None => field.push(Finalist { id, name, weight: 1, out: None }),
            }
        }
        turn.state("step", "seats");
        for finalist in &field {
            let what = msg!("picker.log_seats", count = finalist.weight).render(turn.language);
            turn.log(Outcome::new(Some(finalist.name.clone()), what, false));
        }
        let reveal = stage.seats(&field);
        (field, reveal)
    }

    pub(super) fn set_auto(&self, on: bool, turn: &mut Turn) -> Decision<Self> {
        if on {
            if self.state.settings.mode != Mode::Elimination {
                return Err(Refusal::conflict("wrong_mode", msg!("picker.not_elimination")));
            }
            self.require_field(turn)?;
            self.locks(None, turn)?;
            turn.take_stage();
        }
        let auto_at = on.then(|| self.state.auto_at.unwrap_or(turn.now));
        Ok(Change::to(State { auto_at, ..self.state.clone() }))
    }
}
