//! What pages and scripts are told of the wheels.

use serde::{Deserialize, Serialize};

use super::{Rules, WheelKind};
use crate::engine::prizes::{Board, PrizeOdds};

/// The wheel that is shown.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelView {
    /// Its preset's id.
    pub wheel: String,
    pub kind: WheelKind,
    /// Clockwise. One that is spent stays in the list, with no chance.
    pub slices: Vec<WheelSlice>,
    /// Nothing but blanks is left on it.
    pub is_spent: bool,
    /// Its latest results, oldest first.
    pub log: Vec<WheelLogged>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelSlice {
    #[serde(flatten)]
    pub odds: PrizeOdds,
    pub colour: Option<String>,
}

pub(super) fn slices(rules: &Rules, board: &Board) -> Vec<WheelSlice> {
    let odds = board.odds().into_iter().flatten();
    odds.zip(&rules.slices).map(|(odds, slice)| WheelSlice { odds, colour: slice.colour.clone() }).collect()
}

/// Every wheel that can be spun.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelDesk {
    pub wheels: Vec<WheelListed>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelListed {
    pub id: String,
    pub title: String,
    pub is_spent: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelResult {
    pub wheel: String,
    /// Its position among the wheel's slices, from 0.
    pub slice: usize,
    pub name: String,
}

/// What a result means for whoever spun.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum WheelOutcome {
    Prize,
    Task,
    Blank,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelDetail {
    pub outcome: WheelOutcome,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelLogged {
    pub name: String,
    pub outcome: WheelOutcome,
    #[serde(rename = "for")]
    pub person: Option<String>,
}
