//! Replacing one winner, with a reason, while the others stay in place.

use serde_json::json;

use super::command::Redraw;
use super::draw::Plan;
use super::lock::Press;
use super::prize::Only;
use super::results::{Place, Replaced};
use super::show::{self, Stage};
use super::state::{Entry, State};
use super::{Mode, Picker};
use crate::engine::{Change, Decision, Refusal, Turn, WinState, names};
use crate::msg;

const REDRAWS_PER_PLACE_MAX: usize = 100;
pub(super) const REASON_MAX: usize = 100;

impl Picker {
    /// Finds another holder for one place. The one replaced is out for the rest of the round.
    pub(super) fn redraw(&self, redraw: &Redraw, turn: &mut Turn) -> Decision<Self> {
        let reason = match names::public(&redraw.reason) {
            given if given.is_empty() && redraw.name.is_some() => {
                msg!("picker.reason_unstated").render(turn.language)
            }
            given => given,
        };
        if reason.is_empty() || names::length(&reason) > REASON_MAX {
            return Err(Refusal::invalid(msg!("picker.bad_reason", max = REASON_MAX)));
        }
        let index = redraw.place.wrapping_sub(1);
        let old = self.redrawable(index, turn)?;
        require_as_named(redraw, old)?;
        let only = old.terms().map(|terms| terms.only.clone()).unwrap_or_default();
        let plan = self.plan_redraw(old, &only);
        self.require_someone_for(&only, &plan)?;
        let mut handout = self.handout();
        let award = handout.pass_on(old)?;
        if self.locks(redraw.beacon, turn)? {
            return self.lock(&plan, &Press::Redraw(redraw.clone()), turn);
        }

        let name = old.name.as_str();
        let text = msg!("picker.note_redraw", name = name, place = redraw.place, reason = reason.as_str());
        turn.note("redraw", text, json!({ "place": redraw.place, "replaced": name, "reason": reason }));
        turn.log_replaced(self.win_outcome(old, index), reason.clone());
        turn.state("redraws_place", redraw.place);
        if !only.is_anyone() {
            turn.state("only", json!(only));
        }
        let suspense = old.terms().and_then(|terms| terms.suspense_seconds);
        let stage = Stage::new(plan.drum(), self.state.presses, show::speed(redraw.speed, suspense, turn))
            .on(self.wheel_of(plan.drum()));
        let mut replaced = old.replaced.clone();
        replaced.push(Replaced { id: old.id.clone(), name: name.into(), reason });
        let Place { what, named, first_press, .. } = old.clone();
        let place = Place { what, named, first_press, replaced, award, ..self.pick(plan, turn).remove(0) };
        turn.log(self.win_outcome(&place, index));
        self.perform(&place, turn);
        let results = vec![show::result(&place)];
        turn.reveal::<Self>(self.coloured(stage.winners(results, std::slice::from_ref(&place), index)));
        let (prizes, mut rows) = handout.finish();
        rows.push(place.put(index));
        Ok(Change { state: Some(State { prizes, ..self.pressed() }), rows })
    }

    /// Whether anyone is left who could take this place, counted from 1.
    pub(super) fn can_reroll(&self, place: usize) -> bool {
        let Some(held) = self.winners().get(place.wrapping_sub(1)) else { return false };
        let only = held.terms().map(|terms| terms.only.clone()).unwrap_or_default();
        if only == self.offer.only {
            return self.has_someone_in();
        }
        let is_in = |entry: &Entry| only.admits(&entry.entrant) && self.why_out_of_all(entry).is_none();
        self.roster.entries.values().any(is_in)
    }

    fn redrawable(&self, index: usize, turn: &Turn) -> Result<&Place, Refusal> {
        let mode = self.state.settings.mode;
        // An elimination ends its round by itself, before anyone knows whether its winner will claim.
        if mode != Mode::Elimination {
            turn.require_open_round()?;
        }
        let place = self.results.places.get(index).filter(|_| mode.has_winners());
        let place = place.ok_or_else(|| Refusal::not_found(msg!("picker.no_such_place")))?;
        if place.replaced.len() >= REDRAWS_PER_PLACE_MAX {
            let message = msg!("picker.too_many_redraws", max = REDRAWS_PER_PLACE_MAX);
            return Err(Refusal::conflict("too_many_redraws", message));
        }
        Ok(place)
    }

    /// The drum that the place was first drawn from, as it stands now and without its holder.
    fn plan_redraw(&self, old: &Place, only: &Only) -> Plan {
        if old.repeats {
            let is_in = |entry: &Entry| {
                entry.entrant.id != old.id
                    && only.admits(&entry.entrant)
                    && matches!(self.why_out_of_all(entry), None | Some(super::Out::Won))
            };
            return Plan::new(self.drum_of(true, is_in), 1, true);
        }
        let is_out = |place: &&Place| !self.state.settings.stay_in || place.first_press == old.first_press;
        let spent = self.results.places.iter().filter(is_out).map(|place| &place.id);
        Plan::new(self.load_drum_for(only, false, spent), 1, false)
    }
}

/// A reroll that names its person takes the prize from nobody else, and asks first if it is delivered.
fn require_as_named(redraw: &Redraw, place: &Place) -> Result<(), Refusal> {
    let Some(name) = &redraw.name else { return Ok(()) };
    let holder = place.name.as_str();
    if name != holder && names::fold(&names::shown(name)) != names::fold(holder) {
        return Err(Refusal::conflict("winner_changed", msg!("picker.winner_changed", name = holder)));
    }
    if place.state == WinState::Delivered && !redraw.confirm {
        return Err(Refusal::conflict("needs_confirm", msg!("picker.was_delivered", name = holder)));
    }
    Ok(())
}
