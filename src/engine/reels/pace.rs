//! How long a draw takes to show. The show itself ends as the last reel stops, and its length says
//! nothing of the result; the wins and the moment that follow only hold back what would play unasked.

use serde::{Deserialize, Serialize};

use crate::engine::Speed;

/// A win of this many stakes is a big one.
const BIG_WIN_STAKES: u64 = 10;
/// More wins than this are not waited for.
const WINS_AWAITED_MAX: u64 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsTier"))]
pub enum Tier {
    None,
    /// Less than the stake, which is a loss and is not celebrated.
    Small,
    Win,
    Big,
}

impl Tier {
    pub(super) fn of(coins: u64, stake: u64) -> Self {
        match coins / stake {
            _ if coins == 0 => Self::None,
            0 => Self::Small,
            BIG_WIN_STAKES.. => Self::Big,
            _ => Self::Win,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Pace {
    pub show_ms: u64,
    /// For each win in turn.
    pub step_ms: u64,
    /// From the show's end until the machine is at rest.
    pub hold_ms: u64,
}

impl Pace {
    /// `moment` is whether a big win, a prize or a bonus is announced after the wins.
    pub fn spin(speed: Speed, reels: usize, wins: usize, moment: bool) -> Self {
        let (reels, wins) = (reels as u64, wins as u64);
        let (show_ms, step_max_ms, moment_ms, breath_ms) = match speed {
            Speed::Show => (900 + 450 * reels, 1800, 5000, 700),
            Speed::Fast => (500 + 100 * reels, 800, 2500, 400),
            Speed::Instant => (0, 500, 2500, 400),
        };
        // The floor keeps the change of lit cells under three flashes a second.
        let step_ms = (3 * step_max_ms / wins.max(1)).clamp(500, step_max_ms);
        let hold_ms = step_ms * wins.min(WINS_AWAITED_MAX) + if moment { moment_ms } else { breath_ms };
        Self { show_ms, step_ms, hold_ms }
    }

    pub fn pick(speed: Speed) -> Self {
        let (show_ms, hold_ms) = match speed {
            Speed::Show => (1500, 5000),
            Speed::Fast => (600, 2500),
            Speed::Instant => (0, 2500),
        };
        Self { show_ms, step_ms: 0, hold_ms }
    }
}
