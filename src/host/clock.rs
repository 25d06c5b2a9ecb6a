//! The time that all timers run on.
//!
//! It is the wall clock, except that it does not follow that clock back while anything is being timed.
//! It does follow it forward, and the host counts such a leap as time that it has missed.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use crate::engine::UnixMs;

/// Two clocks drift apart a little. A wall clock that is no further behind than this has not been set.
pub(super) const DRIFT_MAX_MS: u64 = 1000;

#[derive(Debug, Default)]
pub struct SteadyClock {
    /// What it read when the elapsed time was 0.
    origin: UnixMs,
}

impl SteadyClock {
    /// `elapsed_ms` is from a counter that nobody can set.
    pub fn read(&mut self, wall: UnixMs, elapsed_ms: u64) -> UnixMs {
        let steady = self.origin + elapsed_ms;
        if wall + DRIFT_MAX_MS < steady {
            return steady;
        }
        self.origin = wall.saturating_sub(elapsed_ms);
        wall
    }

    /// Has the next reading be the wall clock's, even if that is earlier.
    pub fn fall_back(&mut self) {
        self.origin = 0;
    }
}

static CLOCK: Mutex<SteadyClock> = Mutex::new(SteadyClock { origin: 0 });
static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

fn clock() -> MutexGuard<'static, SteadyClock> {
    CLOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn now_ms() -> UnixMs {
    let mut clock = clock();
    let wall = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
    clock.read(wall, STARTED.elapsed().as_millis() as u64)
}

pub(super) fn fall_back() {
    clock().fall_back();
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOON: UnixMs = 1_800_000_000_000;
    const HOUR: u64 = 3_600_000;

    #[test]
    fn it_follows_the_wall_clock_forward_and_goes_back_only_when_told() {
        let mut clock = SteadyClock::default();
        assert_eq!(clock.read(NOON, 0), NOON);
        assert_eq!(clock.read(NOON + 990, 1000), NOON + 990);
        assert_eq!(clock.read(NOON - HOUR, 3000), NOON + 2990);
        assert_eq!(clock.read(NOON + HOUR, 4000), NOON + HOUR);
        assert_eq!(clock.read(NOON, 5000), NOON + HOUR + 1000);
        clock.fall_back();
        assert_eq!(clock.read(NOON + 1000, 6000), NOON + 1000);
    }
}
