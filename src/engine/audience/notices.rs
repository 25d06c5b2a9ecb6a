//! Answers that the overlay shows, since chat will not get them. A crowd's take turns, a few at a time.

use std::collections::VecDeque;

use serde::Serialize;

use crate::engine::UnixMs;

const SHOWN_MAX: usize = 3;
const SHOWN_MS: u64 = 8000;
/// How long one stands before a waiting one takes its place.
const TURN_MS: u64 = 4000;
/// Further ones are dropped. The last of these waits over three minutes.
const KEPT_MAX: usize = 150;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Notice {
    text: String,
    until: UnixMs,
}

/// Each with the time from which it is shown, in that order.
#[derive(Default)]
pub(super) struct Notices(VecDeque<(UnixMs, Notice)>);

impl Notices {
    pub fn add(&mut self, text: String, now: UnixMs) {
        // One that begins later than any could was made before the clock was set back.
        let latest_start = now + TURN_MS * KEPT_MAX.div_ceil(SHOWN_MAX) as u64;
        self.0.retain(|(from, notice)| notice.until > now && *from <= latest_start);
        if self.0.len() < KEPT_MAX {
            let replaced = self.0.iter().nth_back(SHOWN_MAX - 1);
            let from = replaced.map_or(now, |(from, _)| now.max(from + TURN_MS));
            self.0.push_back((from, Notice { text, until: from + SHOWN_MS }));
        }
    }

    pub fn shown(&self, now: UnixMs) -> Vec<Notice> {
        let begun = self.0.iter().take_while(|(from, _)| *from <= now).count();
        self.0.range(begun.saturating_sub(SHOWN_MAX)..begun).map(|(_, notice)| notice.clone()).collect()
    }

    pub fn next_change(&self, now: UnixMs) -> Option<UnixMs> {
        self.0.iter().map(|(from, _)| *from).find(|from| *from > now)
    }
}
