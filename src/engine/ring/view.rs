//! What pages and scripts are told of the ring.

use serde::{Deserialize, Serialize};

use super::{CELLS, Kind};
use crate::engine::prizes::{Board, PrizeOdds, Retired};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingView {
    #[serde(flatten)]
    pub odds: RingOdds,
    /// The latest results, oldest first.
    pub log: Vec<RingLogged>,
    pub retired: Vec<Retired>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingOdds {
    /// Clockwise from top left, with null for a gap.
    pub cells: Vec<Option<PrizeOdds>>,
    pub blank_percent: f64,
}

impl RingOdds {
    pub fn of(board: &Board) -> Self {
        let mut cells = board.odds();
        cells.resize_with(CELLS, || None);
        Self { cells, blank_percent: board.blank_percent() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingResult {
    pub cell: usize,
    pub name: String,
    pub kind: Kind,
}

/// A result in the log, under the name that it had.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingLogged {
    #[serde(flatten)]
    pub result: RingResult,
    #[serde(rename = "for")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub person: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingDetail {
    /// The cell where the light last stopped, and so starts.
    pub from: usize,
}
