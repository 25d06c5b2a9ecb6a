//! A draw as the audience gets it: a start, an end and a result.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::{Reveal, Speed, UnixMs};
use crate::ledger::{self, Tip};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Show<Result = Value, Detail = Value> {
    pub seq: u64,
    pub receipt: String,
    pub starts_at: UnixMs,
    pub ends_at: UnixMs,
    pub speed: Speed,
    /// All of the draw's results, of which `results` holds the first.
    pub count: usize,
    pub results: Vec<Result>,
    #[serde(rename = "for")]
    pub person: Option<String>,
    pub detail: Detail,
}

impl Show {
    pub(super) fn new(reveal: &Reveal, count: usize, record: Tip, now: UnixMs) -> Self {
        Self {
            seq: record.seq,
            receipt: ledger::receipt(&record.hash),
            starts_at: now,
            ends_at: now + reveal.show_ms(),
            speed: reveal.speed,
            count,
            results: reveal.results.clone(),
            person: reveal.person.clone(),
            detail: reveal.detail.clone(),
        }
    }

    /// Moves a show that the clock has been set back past, so that it ends at `end`.
    pub(super) fn move_back_to(&mut self, end: UnixMs) {
        self.starts_at = end.saturating_sub(self.ends_at - self.starts_at);
        self.ends_at = end;
    }

    /// A clock that has gone back before the start ends the show, or the game would hang until then.
    pub fn runs_at(&self, now: UnixMs) -> bool {
        (self.starts_at..self.ends_at).contains(&now)
    }
}
