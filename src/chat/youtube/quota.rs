//! Our count of the day's YouTube quota. Google's day starts at midnight, Pacific time.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::engine::UnixMs;

/// What a Google Cloud project gets unless it has asked for more.
const DAILY_UNITS: u32 = 10_000;
/// Google's pages give both 1 and 5. The higher figure is the one that has been measured.
pub(super) const READ_UNITS: u32 = 5;
pub(super) const LOOKUP_UNITS: u32 = 1;
/// Eight hours of reading at this pace leave room for the two shares below.
pub(super) const PACE: Duration = Duration::from_secs(18);
/// Around closings and claims, for as many reads a day as this.
pub(super) const URGENT_PACE: Duration = Duration::from_secs(3);
const URGENT_READS_MAX: u32 = 240;
/// How often a channel that is not on air is looked at, for two units.
pub(super) const LOOK_PAUSE: Duration = Duration::from_secs(180);
const DAY_MAX_MS: u64 = 25 * 3_600_000;
/// With the quota spent, a call is still tried this often, as Google's reset is not to the second.
const SPENT_PAUSE_MAX: Duration = Duration::from_secs(900);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Quota {
    used: u32,
    #[serde(default)]
    urgent_reads: u32,
    resets_at: UnixMs,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct QuotaUsage {
    used: u32,
    limit: u32,
    minutes_left: u64,
    resets_at: UnixMs,
}

impl Quota {
    fn at(self, now: UnixMs) -> Self {
        // A reset more than a day away was worked out before the clock went back.
        let is_today = (now + 1..=now + DAY_MAX_MS).contains(&self.resets_at);
        if is_today { self } else { Self { resets_at: next_reset(now), ..Self::default() } }
    }

    pub(super) fn spend(&mut self, units: u32, now: UnixMs) {
        *self = self.at(now);
        self.used = self.used.saturating_add(units);
    }

    pub(super) fn may_hurry(self, now: UnixMs) -> bool {
        self.at(now).urgent_reads < URGENT_READS_MAX
    }

    pub(super) fn note_urgent_read(&mut self, now: UnixMs) {
        *self = self.at(now);
        self.urgent_reads += 1;
    }

    pub(super) fn usage(self, now: UnixMs) -> QuotaUsage {
        let Self { used, resets_at, .. } = self.at(now);
        let minutes_left = (PACE * (DAILY_UNITS.saturating_sub(used) / READ_UNITS)).as_secs() / 60;
        QuotaUsage { used, limit: DAILY_UNITS, minutes_left, resets_at }
    }
}

pub(super) fn until_reset(now: UnixMs) -> Duration {
    Duration::from_millis(next_reset(now) - now).min(SPENT_PAUSE_MAX)
}

fn next_reset(now: UnixMs) -> UnixMs {
    let midnight = || {
        // Written as a rule, since not every computer has a database of time zones.
        let pacific = TimeZone::posix("PST8PDT,M3.2.0,M11.1.0")?;
        Timestamp::from_millisecond(now as i64)?.to_zoned_datetime(pacific).tomorrow()?.start_of_day()
    };
    midnight().map_or(now + 1, |midnight| midnight.timestamp().as_millisecond() as UnixMs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::parse::parse_time;

    #[test]
    fn a_days_quota_covers_eight_hours_of_reading_every_urgent_read_and_sixteen_of_waiting() {
        let hours = |count: u64| Duration::from_secs(count * 3_600);
        let (mut quota, now) = (Quota::default(), 1_800_000_000_000);
        (0..hours(8).as_secs() / PACE.as_secs()).for_each(|_| quota.spend(READ_UNITS, now));
        (0..hours(16).as_secs() / LOOK_PAUSE.as_secs()).for_each(|_| quota.spend(2 * LOOKUP_UNITS, now));
        while quota.may_hurry(now) {
            quota.note_urgent_read(now);
            quota.spend(READ_UNITS, now);
        }
        assert!((DAILY_UNITS * 9 / 10..=DAILY_UNITS).contains(&quota.used), "{}", quota.used);
    }

    #[test]
    fn the_count_starts_again_at_midnight_pacific_in_winter_and_summer() {
        for midnight in ["2026-01-10T08:00:00Z", "2026-07-10T07:00:00Z"].map(|time| parse_time(time).unwrap())
        {
            let mut quota = Quota::default();
            quota.spend(READ_UNITS, midnight - 60_000);
            quota.spend(LOOKUP_UNITS, midnight - 1);
            assert_eq!((quota.used, quota.resets_at), (6, midnight));
            assert_eq!(quota.at(midnight).used, 0);
        }
    }
}
