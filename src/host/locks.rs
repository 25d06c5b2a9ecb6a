//! The host's side of a beacon draw: choosing the round, and holding a game to its lock.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Host;
use super::books::Books;
use crate::engine::{Effects, Lock, LockStep, Refusal, UnixMs};
use crate::ledger::beacon::{self, Beacon};
use crate::ledger::{self, Origin};
use crate::msg;

/// From a lock to its round, on top of the stream's delay.
const LEAD_MS: u64 = 60_000;
/// Any further behind, and viewers would not have the format's ten seconds to see the hash.
const CLOCK_BEHIND_MAX_MS: u64 = LEAD_MS - beacon::LEAD_MIN_MS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Locks {
    pub open: Option<Lock>,
    /// The latest round that has decided a draw. No lock may name it or one before it.
    round_out: u64,
}

impl Locks {
    pub const DOCUMENT: &'static str = "locks";

    pub fn of(&self, game: &str) -> Option<&Lock> {
        self.open.as_ref().filter(|lock| lock.game == game)
    }
}

/// A draw that waits for the public beacon, as viewers are shown it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LockView {
    seq: u64,
    hash: String,
    count: usize,
    beacon: u64,
    locked_at: UnixMs,
    due_at: UnixMs,
}

impl LockView {
    pub fn of(lock: &Lock) -> Self {
        Self {
            seq: lock.seq,
            hash: hex::encode(lock.hash),
            count: lock.count,
            beacon: lock.beacon,
            locked_at: lock.at,
            due_at: beacon::due_at(lock.beacon),
        }
    }
}

/// The answer to a press that has made a lock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Locked {
    seq: u64,
    lock: LockView,
    clock_checked: bool,
}

impl Books {
    fn round_to_lock(&self) -> u64 {
        beacon::round_from(self.now + LEAD_MS + self.settings.delay_ms())
    }

    /// Refuses a turn that the ledger's rules on locks forbid. No check depends on what was picked.
    pub fn require_lock_kept(&self, game: &str, effects: &Effects) -> Result<(), Refusal> {
        match (&effects.lock, self.locks.of(game)) {
            (Some(LockStep::Make { .. }), _) => self.require_lockable(),
            (Some(LockStep::Finish(_)), Some(lock)) => match &effects.drums[..] {
                [drum] if ledger::digest(drum) == lock.digest && effects.picks.len() == lock.count => Ok(()),
                _ => Err(Refusal::conflict("lock_broken", msg!("beacon.broken"))),
            },
            (_, Some(_)) if effects.starts_round || effects.ends_round || !effects.picks.is_empty() => {
                Err(Lock::refusal())
            }
            _ => Ok(()),
        }
    }

    fn require_lockable(&self) -> Result<(), Refusal> {
        if self.locks.open.is_some() {
            return Err(Lock::refusal());
        }
        // A round that has been used proves that the time is no earlier than its own.
        let proven_ms = beacon::due_at(self.locks.round_out).saturating_sub(self.now);
        match proven_ms.max(self.clock_behind_ms.unwrap_or(0)) {
            behind_ms if behind_ms > CLOCK_BEHIND_MAX_MS => {
                let message = msg!("beacon.clock_behind", count = behind_ms.div_ceil(60_000));
                Err(Refusal::conflict("clock_behind", message))
            }
            _ => Ok(()),
        }
    }

    /// Appends the turn's lock or draw, if it has one.
    pub fn write_draw(&mut self, origin: Origin, effects: &mut Effects) {
        let (drums, fields) = (std::mem::take(&mut effects.drums), std::mem::take(&mut effects.draw_fields));
        self.next_locks = match (effects.lock.take(), &self.locks.open) {
            (Some(LockStep::Make { drum, count, terms }), _) => {
                let round = self.round_to_lock();
                let lock = self.ledger.lock(origin, &drum, count, round, terms);
                let clock_checked = self.clock_behind_ms.is_some();
                effects.add_to_answer(Locked { seq: lock.seq, lock: LockView::of(&lock), clock_checked });
                Some(Locks { open: Some(lock), ..self.locks })
            }
            (Some(LockStep::Finish(signature)), Some(lock)) => {
                self.ledger.beacon_draw(origin, lock, &signature, drums, &effects.picks, fields);
                Some(Locks { open: None, round_out: lock.beacon })
            }
            (Some(_), _) => Some(Locks { open: None, ..self.locks }),
            (None, _) => {
                if !effects.picks.is_empty() {
                    self.ledger.draw(origin, drums, &effects.picks, fields);
                }
                None
            }
        };
    }
}

impl Host {
    /// The open lock. While there is one, its game takes no entry and no other draw.
    pub fn lock(&self) -> Option<&Lock> {
        self.books.locks.open.as_ref()
    }

    /// Takes what the relays say of this computer's clock. `None` when none of them answered.
    pub fn set_clock_behind(&mut self, behind_ms: Option<u64>) {
        self.books.clock_behind_ms = behind_ms;
    }

    /// Makes the draw that the open lock promised, if this is its round. It is `busy` while another game
    /// has the stage.
    pub fn finish_lock(&mut self, beacon: Beacon) -> Result<Value, Refusal> {
        let Some(lock) = self.lock().filter(|lock| lock.beacon == beacon.round()) else {
            return Err(Refusal::conflict("no_lock", msg!("beacon.no_lock")));
        };
        let position = self.position(&lock.game)?;
        if !self.is_stage_free_for(self.seats[position].name()) {
            return Err(Refusal::busy());
        }
        self.seats[position].finish_lock(&mut self.books, &beacon)
    }
}
