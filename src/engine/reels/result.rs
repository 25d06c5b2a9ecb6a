//! What a spin or a pick tells its caller and the audience.

use serde::{Deserialize, Serialize};

use super::pace::Tier;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReelsResult {
    #[serde(flatten)]
    pub draw: ReelsDraw,
    pub bet: u64,
    /// The price of a spin at this bet, whoever paid it.
    pub stake: u64,
    /// Taken from the spinner.
    pub cost: u64,
    pub coins: u64,
    /// The spinner's coins afterwards.
    pub balance: u64,
    pub tier: Tier,
    /// The stream prizes that were won.
    pub prizes: Vec<String>,
    /// What a run of free spins has won, on the draw that ends it.
    pub free_total: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ReelsDraw {
    Spin(ReelsSpin),
    Pick(ReelsPick),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsSpinFields"))]
pub struct ReelsSpin {
    pub stops: Vec<usize>,
    /// Symbols' ids: reels from the left, each from the top.
    pub screen: Vec<Vec<String>>,
    pub wins: Vec<ReelsWin>,
    pub free: bool,
    pub house: bool,
    pub opens_pick: bool,
    pub free_spins: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsPickFields"))]
pub struct ReelsPick {
    pub choice: u32,
    pub times: u64,
    pub multiplier: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReelsWin {
    pub symbol: String,
    pub length: usize,
    pub ways: u64,
    pub pay: u64,
    pub multiplier: u64,
    pub coins: u64,
    pub line: Option<usize>,
    pub scatter: bool,
    /// The rows that take part, by reel.
    pub cells: Vec<Vec<usize>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReelsDetail {
    /// Where the reels rested.
    pub from: Vec<usize>,
    /// The spinner's coins once the stake is paid.
    pub balance: u64,
    /// For each win in turn.
    pub step_ms: u64,
    /// From the show's end until the machine is at rest.
    pub hold_ms: u64,
}

impl ReelsResult {
    pub fn opens_pick(&self) -> bool {
        matches!(&self.draw, ReelsDraw::Spin(spin) if spin.opens_pick)
    }
}
