//! Draws by public beacon. The press is stored with its lock, and played again when the beacon is out.
//!
//! Invariant: under a lock nothing that a plan depends on can change, so both plays make the same plan.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::draw::Plan;
use super::redraw::REASON_MAX;
use super::{Command, Draw, Mode, Picker, Redraw};
use crate::engine::{Change, Decision, Lock, Refusal, Turn, names};
use crate::msg;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Press {
    Draw(Draw),
    Redraw(Redraw),
}

/// Refuses all that could change who is in, or what they would win.
pub(super) fn require_allowed(command: &Command, turn: &Turn) -> Result<(), Refusal> {
    let harmless =
        matches!(command, Command::CancelLock { .. } | Command::SaveList { .. } | Command::DeleteList { .. });
    if turn.lock.is_some() && !harmless { Err(Lock::refusal()) } else { Ok(()) }
}

fn no_lock() -> Refusal {
    Refusal::conflict("no_lock", msg!("beacon.no_lock"))
}

impl Picker {
    /// Whether a press locks rather than draws. `wish` is its own word, over the panel's switch.
    pub(super) fn locks(&self, wish: Option<bool>, turn: &Turn) -> Result<bool, Refusal> {
        let locks = turn.lock.is_none() && wish.unwrap_or(turn.by_beacon);
        // A lock promises one press from one drum.
        if locks && matches!(self.state.settings.mode, Mode::Elimination | Mode::Tasks) {
            return Err(Refusal::conflict("wrong_mode", msg!("beacon.wrong_mode")));
        }
        Ok(locks)
    }

    pub(super) fn lock(&self, plan: &Plan, press: &Press, turn: &mut Turn) -> Decision<Self> {
        turn.make_lock(plan.drum_name(), plan.drum().clone(), plan.count, json!(press));
        Ok(Change::none())
    }

    pub(super) fn draw_as_locked(&self, turn: &mut Turn) -> Decision<Self> {
        let terms = &turn.lock.as_ref().ok_or_else(no_lock)?.terms;
        match Press::deserialize(terms)
            .map_err(|_| Refusal::conflict("lock_broken", msg!("beacon.broken")))?
        {
            Press::Draw(draw) => self.draw(&draw, turn),
            Press::Redraw(redraw) => self.redraw(&redraw, turn),
        }
    }

    pub(super) fn cancel_lock(&self, reason: &str, turn: &mut Turn) -> Decision<Self> {
        let reason = names::public(reason);
        if names::length(&reason) > REASON_MAX {
            return Err(Refusal::invalid(msg!("beacon.long_reason", max = REASON_MAX)));
        }
        let lock = turn.lock.as_ref().ok_or_else(no_lock)?;
        let text = match reason.as_str() {
            "" => msg!("beacon.note_cancelled", round = lock.beacon),
            reason => msg!("beacon.note_cancelled_because", round = lock.beacon, reason = reason),
        };
        turn.cancel_lock(text);
        Ok(Change::none())
    }
}
