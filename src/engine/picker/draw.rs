//! A press, in two steps: plan it (the drum, and how many picks), then make the picks and settle them.
//!
//! Invariant: planning makes every refusal and uses no key, so a plan can be promised first and
//! carried out later.

use serde_json::json;

use super::command::Draw;
use super::lock::Press;
use super::pool::Loaded;
use super::results::Place;
use super::show::{self, Stage};
use super::state::State;
use super::{ENTRANTS_MAX, Mode, Picker};
use crate::engine::{Change, Decision, Drum, Outcome, Refusal, Speed, Turn, within};
use crate::msg;

/// The places of one round. With repeats, or winners who stay in, nothing else would bound them.
const PLACES_MAX: usize = ENTRANTS_MAX;

/// A draw that nothing can refuse any more.
pub(super) struct Plan {
    pub(super) loaded: Loaded,
    /// The number of picks. The drum has stock for them all.
    pub count: usize,
    pub repeats: bool,
}

impl Plan {
    pub(super) fn drum(&self) -> &Drum {
        &self.loaded.drum
    }

    /// The drum's name, for the ledger.
    pub(super) fn drum_name(&self) -> &'static str {
        if self.repeats { "entrants-with-repeats" } else { "entrants" }
    }

    pub(super) fn new(loaded: Loaded, wanted: usize, repeats: bool) -> Self {
        let stocked = loaded.drum.left().iter().filter(|left| **left != Some(0));
        let there_are = stocked.take(wanted).count();
        Self { count: if repeats && there_are > 0 { wanted } else { there_are }, loaded, repeats }
    }
}

impl Picker {
    pub(super) fn draw(&self, draw: &Draw, turn: &mut Turn) -> Decision<Self> {
        let locks = self.locks(draw.beacon, turn)?;
        if self.state.settings.mode == Mode::Elimination {
            within("count", draw.count.unwrap_or(1), 1..=1)?;
            return self.eliminate(draw.speed, turn);
        }
        let plan = self.plan(draw, turn)?;
        if locks {
            return self.lock(&plan, &Press::Draw(draw.clone()), turn);
        }
        Ok(self.carry_out(plan, draw.speed, turn))
    }

    /// Builds the drum and counts the picks, in any mode but elimination. The same entrants, places
    /// and settings always give the same plan.
    pub(super) fn plan(&self, draw: &Draw, turn: &Turn) -> Result<Plan, Refusal> {
        let settings = &self.state.settings;
        let count = within("count", draw.count.unwrap_or(settings.count), 1..=ENTRANTS_MAX as u32)? as usize;
        turn.require_open_round()?;
        if !settings.mode.has_winners() {
            return self.plan_arrangement();
        }
        let repeats = draw.repeats.unwrap_or(settings.repeats);
        let winners_leave = !repeats && !draw.stay_in.unwrap_or(settings.stay_in);
        let spent = winners_leave.then(|| self.results.picked.keys()).into_iter().flatten();
        let plan = Plan::new(self.load_drum(repeats, spent), count, repeats);
        self.require_someone(&plan)?;
        if self.results.places.len() + plan.count > PLACES_MAX {
            return Err(Refusal::conflict("round_full", msg!("picker.round_full", max = PLACES_MAX)));
        }
        Ok(plan)
    }

    pub(super) fn require_someone(&self, plan: &Plan) -> Result<(), Refusal> {
        if plan.count > 0 {
            return Ok(());
        }
        let empty = self.entrant_count() == 0;
        let message = if empty { msg!("picker.no_entrants") } else { msg!("picker.nobody_left") };
        Err(Refusal::conflict("no_entrants", message))
    }

    /// Makes a plan's picks with the turn's key, and records what they mean.
    pub(super) fn carry_out(&self, plan: Plan, speed: Option<Speed>, turn: &mut Turn) -> Change<Self> {
        let stage = Stage::new(plan.drum(), self.state.presses, speed.unwrap_or(turn.speed));
        let picked = self.pick(plan, turn);
        turn.state("mode", json!(self.state.settings.mode));
        if !self.state.settings.mode.has_winners() {
            return self.arrange(picked, &stage, turn);
        }
        let first = self.results.places.len();
        let places: Vec<Place> =
            picked.into_iter().zip(first..).map(|(place, index)| self.award(place, index, turn)).collect();
        turn.state("first_place", first + 1);
        let prizes: Vec<&str> = places.iter().map_while(Place::label).collect();
        if !prizes.is_empty() {
            turn.state("prizes", prizes);
        }
        turn.reveal::<Self>(stage.winners(places.iter().map(show::result).collect(), &places, first));
        let rows = places.into_iter().zip(first..).map(|(place, index)| place.put(index)).collect();
        Change { state: Some(self.pressed()), rows }
    }

    /// The picks as places that have no meaning yet, each with the chance that it had.
    pub(super) fn pick(&self, plan: Plan, turn: &mut Turn) -> Vec<Place> {
        let drum = turn.open(plan.drum_name(), plan.loaded.drum);
        // A shuffle would otherwise search the whole list's tree at each pick.
        let is_large = plan.count > self.entrant_count() / 16;
        let by_item = is_large.then(|| self.roster.with_serials(&plan.loaded.serials));
        let mut places = Vec::with_capacity(plan.count);
        for _ in 0..plan.count {
            let of = turn.drum(drum).total_weight();
            let Some(item) = turn.pick(drum) else { break };
            let entry = match &by_item {
                Some(entries) => entries[item],
                None => &self.roster.entries[&plan.loaded.serials[item]],
            };
            let place = self.new_place(&entry.entrant.id, &entry.entrant.name, turn);
            places.push(Place { tickets: self.tickets(entry), of, repeats: plan.repeats, ..place });
        }
        places
    }

    pub(super) fn new_place(&self, id: &str, name: &str, turn: &Turn) -> Place {
        let press = self.state.presses + 1;
        Place {
            id: id.into(),
            name: name.into(),
            at: turn.now,
            first_press: press,
            press,
            ..Place::default()
        }
    }

    pub(super) fn pressed(&self) -> State {
        State { presses: self.state.presses + 1, ..self.state.clone() }
    }

    /// Gives a place its prize, and logs the win.
    pub(super) fn award(&self, place: Place, index: usize, turn: &mut Turn) -> Place {
        let prize = self.state.prizes.name(index);
        let unnamed = || msg!("picker.log_winner", number = index + 1).render(turn.language);
        let place = Place { what: prize.map_or_else(unnamed, Into::into), named: prize.is_some(), ..place };
        turn.log(outcome(&place, true));
        place
    }
}

pub(super) fn outcome(place: &Place, won: bool) -> Outcome {
    Outcome::new(Some(place.name.clone()), place.what.clone(), won)
}
