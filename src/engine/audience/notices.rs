//! Answers that the overlay shows, since chat will not get them. A crowd's take turns, a few at a time.

use std::collections::VecDeque;

use serde::Serialize;

use crate::engine::UnixMs;

const SHOWN_MAX: usize = 3;
const SHOWN_MS: u64 = 8000;
/// How long one stands first while another waits. A page with room for only one shows the first.
const TURN_MS: u64 = 2500;
/// Further ones are dropped. The last of these waits four minutes.
const KEPT_MAX: usize = 100;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Notice {
    text: String,
    until: UnixMs,
}

/// In the order in which they end.
#[derive(Default)]
pub(super) struct Notices(VecDeque<Notice>);

impl Notices {
    pub fn add(&mut self, text: String, now: UnixMs) {
        self.0.retain(|notice| notice.stands(now));
        if self.0.len() >= KEPT_MAX {
            return;
        }
        // The one before has had the longer time of one that nothing follows.
        let mut first_at = now;
        if let Some(before) = self.0.back_mut() {
            before.until = now.max(before.until - (SHOWN_MS - TURN_MS));
            first_at = before.until;
        }
        self.0.push_back(Notice { text, until: first_at + SHOWN_MS });
    }

    fn standing(&self, now: UnixMs) -> impl Iterator<Item = &Notice> {
        self.0.iter().filter(move |notice| notice.stands(now))
    }

    pub fn shown(&self, now: UnixMs) -> Vec<Notice> {
        self.standing(now).take(SHOWN_MAX).cloned().collect()
    }

    /// When one that waits is next let in.
    pub fn next_change(&self, now: UnixMs) -> Option<UnixMs> {
        let mut standing = self.standing(now);
        let first = standing.next()?;
        standing.nth(SHOWN_MAX - 1).map(|_| first.until)
    }
}

impl Notice {
    /// One that ends later than any could was made before the clock was set back.
    fn stands(&self, now: UnixMs) -> bool {
        (now + 1..=now + KEPT_MAX as u64 * TURN_MS + SHOWN_MS).contains(&self.until)
    }
}
