//! What pages and scripts are told of the ring.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::engine::preset::Art;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingView {
    #[serde(flatten)]
    pub odds: RingOdds,
    /// The latest results, oldest first.
    pub log: Vec<RingLogged>,
    pub retired: Vec<RingRetired>,
}

/// A cell that came up in this round, and is no longer on the ring.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingRetired {
    pub name: String,
    pub drawn: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingOdds {
    /// Clockwise from top left, with null for a gap.
    pub cells: Vec<Option<RingCell>>,
    pub blank_percent: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RingCell {
    pub name: String,
    #[serde(flatten)]
    pub art: Art,
    pub kind: Kind,
    pub weight: u64,
    pub quantity: Option<u32>,
    pub remaining: Option<u32>,
    pub drawn: u32,
    pub percent: f64,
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
