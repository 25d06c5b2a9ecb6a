//! Replacing one winner, with a reason, while the others stay in place.

use serde_json::json;

use super::command::Redraw;
use super::draw::{Plan, outcome};
use super::lock::Press;
use super::results::{Place, Replaced};
use super::show::{self, Stage};
use super::{Mode, Picker};
use crate::engine::{Change, Decision, Refusal, Turn, names};
use crate::msg;

const REDRAWS_PER_PLACE_MAX: usize = 100;
pub(super) const REASON_MAX: usize = 100;

impl Picker {
    /// Finds another holder for one place. The one replaced is out for the rest of the round.
    pub(super) fn redraw(&self, redraw: &Redraw, turn: &mut Turn) -> Decision<Self> {
        let reason = names::public(&redraw.reason);
        if reason.is_empty() || names::length(&reason) > REASON_MAX {
            return Err(Refusal::invalid(msg!("picker.bad_reason", max = REASON_MAX)));
        }
        let index = redraw.place.wrapping_sub(1);
        let old = self.redrawable(index, turn)?;
        let plan = self.plan_redraw(old);
        self.require_someone(&plan)?;
        if self.locks(redraw.beacon, turn)? {
            return self.lock(&plan, &Press::Redraw(redraw.clone()), turn);
        }

        let name = old.name.as_str();
        let text = msg!("picker.note_redraw", name = name, place = redraw.place, reason = reason.as_str());
        turn.note("redraw", text, json!({ "place": redraw.place, "replaced": name, "reason": reason }));
        turn.log_replaced(outcome(old, true), reason.clone());
        turn.state("redraws_place", redraw.place);
        let stage = Stage::new(plan.drum(), self.state.presses, redraw.speed.unwrap_or(turn.speed));
        let mut replaced = old.replaced.clone();
        replaced.push(Replaced { id: old.id.clone(), name: name.into(), reason });
        let Place { what, named, first_press, .. } = old.clone();
        let place = Place { what, named, first_press, replaced, ..self.pick(plan, turn).remove(0) };
        turn.log(outcome(&place, true));
        let results = vec![show::result(&place)];
        turn.reveal::<Self>(stage.winners(results, std::slice::from_ref(&place), index));
        Ok(Change { state: Some(self.pressed()), rows: vec![place.put(index)] })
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
    fn plan_redraw(&self, old: &Place) -> Plan {
        if old.repeats {
            let is_in = |entry: &super::state::Entry| {
                entry.entrant.id != old.id && matches!(self.why_out(entry), None | Some(super::Out::Won))
            };
            return Plan::new(self.drum_of(true, is_in), 1, true);
        }
        let is_out = |place: &&Place| !self.state.settings.stay_in || place.first_press == old.first_press;
        let spent = self.results.places.iter().filter(is_out).map(|place| &place.id);
        Plan::new(self.load_drum(false, spent), 1, false)
    }
}
