//! A press, in two steps: plan it (the drum, and how many picks), then make the picks and settle them.
//!
//! Invariant: planning makes every refusal and uses no key, so a plan can be promised first and
//! carried out later.

use serde_json::json;

use super::command::Draw;
use super::handout::Handout;
use super::lock::Press;
use super::pool::Loaded;
use super::prize::Only;
use super::results::{Award, Place};
use super::show::{self, Stage};
use super::state::State;
use super::{ENTRANTS_MAX, Entrant, Mode, Picker};
use crate::engine::{Change, Decision, Drum, Outcome, RESULTS_SHOWN_MAX, Refusal, Speed, Turn, within};
use crate::msg;

/// The places of one round. With repeats, or winners who stay in, nothing else would bound them.
const PLACES_MAX: usize = ENTRANTS_MAX;

/// A draw that nothing can refuse any more.
pub(super) struct Plan {
    pub(super) loaded: Loaded,
    /// The number of picks. The drum has stock for them all.
    pub count: usize,
    pub repeats: bool,
    /// The prizes, as positions in their list, each with its number of units.
    units: Vec<(usize, usize)>,
}

/// Someone who was picked, at a chance of `tickets` in `of`.
pub(super) struct Picked<'a> {
    pub entrant: &'a Entrant,
    pub tickets: u64,
    pub of: u64,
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
        Self {
            count: if repeats && there_are > 0 { wanted } else { there_are },
            loaded,
            repeats,
            units: Vec::new(),
        }
    }
}

impl Picker {
    pub(super) fn draw(&self, draw: &Draw, turn: &mut Turn) -> Decision<Self> {
        let locks = self.locks(draw.beacon, turn)?;
        if self.state.settings.mode == Mode::Elimination {
            within("count", draw.count.unwrap_or(1), 1..=1)?;
            self.require_next_prize(draw.prize.as_deref())?;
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
        let count = draw.count.map(|count| within("count", count, 1..=ENTRANTS_MAX as u32)).transpose()?;
        let count = count.map(|count| count as usize);
        turn.require_open_round()?;
        if !settings.mode.has_winners() {
            self.require_next_prize(draw.prize.as_deref())?;
            return self.plan_arrangement();
        }
        let lot = match &draw.prize {
            Some(name) => self.lot_of(name, count)?,
            None => self.next_lot(count),
        };
        let repeats = draw.repeats.unwrap_or(settings.repeats);
        let winners_leave = !repeats && !draw.stay_in.unwrap_or(settings.stay_in);
        let spent = winners_leave.then(|| self.results.picked.keys()).into_iter().flatten();
        let loaded = self.load_drum_for(&lot.only, repeats, spent);
        let plan = Plan { units: lot.units, ..Plan::new(loaded, lot.count, repeats) };
        self.require_someone_for(&lot.only, &plan)?;
        if self.results.places.len() + plan.count > PLACES_MAX {
            return Err(Refusal::conflict("round_full", msg!("picker.round_full", max = PLACES_MAX)));
        }
        Ok(plan)
    }

    /// Only a draw of winners can be for any prize. An elimination is for the next, and other modes have none.
    fn require_next_prize(&self, name: Option<&str>) -> Result<(), Refusal> {
        match name {
            Some(name) if !self.next_prize().is_some_and(|next| next.is_named(name)) => {
                Err(Refusal::conflict("wrong_mode", msg!("picker.prize_needs_winners")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn require_someone_for(&self, only: &Only, plan: &Plan) -> Result<(), Refusal> {
        if plan.count == 0 && !only.is_anyone() && self.entrant_count() > 0 {
            return Err(Refusal::conflict("no_entrants", msg!("picker.nobody_for_prize")));
        }
        self.require_someone(plan)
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
    pub(super) fn carry_out(&self, mut plan: Plan, speed: Option<Speed>, turn: &mut Turn) -> Change<Self> {
        let mut handout = self.handout();
        let awards = self.take_units(&std::mem::take(&mut plan.units), plan.count, &mut handout);
        let suspense = awards.iter().filter_map(|(_, award)| award.terms.suspense_seconds).max();
        let stage = Stage::new(plan.drum(), self.state.presses, show::speed(speed, suspense, turn))
            .on(self.wheel_of(plan.drum()));
        turn.state("mode", json!(self.state.settings.mode));
        if !self.state.settings.mode.has_winners() {
            return self.arrange(&self.pick_people(plan, turn), &stage, turn);
        }
        let picked = self.pick(plan, turn);
        let first = self.results.places.len();
        if let Some((_, award)) = awards.first().filter(|(_, award)| !award.terms.only.is_anyone()) {
            turn.state("only", json!(award.terms.only));
        }
        let mut awards = awards.into_iter();
        let award = |(place, index)| self.award(place, index, awards.next(), turn);
        let places: Vec<Place> = picked.into_iter().zip(first..).map(award).collect();
        turn.state("first_place", first + 1);
        let prizes: Vec<&str> = places.iter().map_while(Place::label).collect();
        if !prizes.is_empty() {
            turn.state("prizes", prizes);
        }
        let mut results = places.iter().map(show::result);
        let shown = results.by_ref().take(RESULTS_SHOWN_MAX).collect();
        turn.reveal_long::<Self>(self.coloured(stage.winners(shown, &places, first)), results);
        let (prizes, mut rows) = handout.finish();
        rows.extend(places.into_iter().zip(first..).map(|(place, index)| place.put(index)));
        Change { state: Some(State { prizes, ..self.pressed() }), rows }
    }

    /// Takes the first `count` of these units out of stock, each with its prize's name.
    pub(super) fn take_units(
        &self,
        units: &[(usize, usize)],
        count: usize,
        handout: &mut Handout,
    ) -> Vec<(&str, Award)> {
        let mut awards = Vec::new();
        for &(index, there_are) in units {
            let wanted = there_are.min(count - awards.len());
            if wanted > 0 {
                let name = self.state.prizes.list[index].name.as_str();
                awards.extend(handout.take(index, wanted).into_iter().map(|award| (name, award)));
            }
        }
        awards
    }

    /// The picks as places that have no meaning yet, each with the chance that it had.
    pub(super) fn pick(&self, plan: Plan, turn: &mut Turn) -> Vec<Place> {
        let repeats = plan.repeats;
        let picked = self.pick_people(plan, turn);
        picked.iter().map(|picked| Place { repeats, ..self.place_of(picked, turn) }).collect()
    }

    pub(super) fn place_of(&self, Picked { entrant, tickets, of }: &Picked, turn: &Turn) -> Place {
        Place { tickets: *tickets, of: *of, ..self.new_place(&entrant.id, &entrant.name, turn) }
    }

    fn pick_people(&self, plan: Plan, turn: &mut Turn) -> Vec<Picked<'_>> {
        let drum = turn.open(plan.drum_name(), plan.loaded.drum);
        // A shuffle would otherwise search the whole list's tree at each pick.
        let is_large = plan.count > self.entrant_count() / 16;
        let by_item = is_large.then(|| self.roster.with_serials(&plan.loaded.serials));
        let mut picked = Vec::with_capacity(plan.count);
        for _ in 0..plan.count {
            let of = turn.drum(drum).total_weight();
            let Some(item) = turn.pick(drum) else { break };
            let entry = match &by_item {
                Some(entries) => entries[item],
                None => &self.roster.entries[&plan.loaded.serials[item]],
            };
            picked.push(Picked { entrant: &entry.entrant, tickets: self.tickets(entry), of });
        }
        picked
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
        State { presses: self.state.presses + 1, is_closing_board: false, ..self.state.clone() }
    }

    /// Gives a place its prize, if there is one, and logs the win.
    pub(super) fn award(
        &self,
        place: Place,
        index: usize,
        prize: Option<(&str, Award)>,
        turn: &mut Turn,
    ) -> Place {
        let place = match prize {
            Some((name, award)) => {
                Place { what: name.into(), named: true, award: Some(Box::new(award)), ..place }
            }
            None => {
                Place { what: msg!("picker.log_winner", number = index + 1).render(turn.language), ..place }
            }
        };
        turn.log(self.win_outcome(&place, index));
        self.perform(&place, turn);
        place
    }

    /// Calls for the actions of a place's prize. A winner from the rehearsal box makes it a rehearsal.
    pub(super) fn perform(&self, place: &Place, turn: &mut Turn) {
        let prize =
            place.label().and_then(|name| self.state.prizes.list.iter().find(|prize| prize.name == name));
        let Some(prize) = prize.filter(|prize| !prize.actions.is_empty()) else { return };
        let account = self.entrant(&place.id).and_then(|entrant| entrant.account.as_ref());
        if account.is_some_and(|account| account.rehearsal) {
            turn.rehearse();
        }
        turn.perform(&prize.name, Some(&place.name), &prize.actions);
    }
}

pub(super) fn outcome(place: &Place, won: bool) -> Outcome {
    Outcome::new(Some(place.name.clone()), place.what.clone(), won)
}
