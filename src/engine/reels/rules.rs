//! A reels preset's keys and their limits. Invariant: these types serialise to the keys of the file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::engine::ResultAction;
use crate::engine::preset::Art;

pub const REELS: RangeInclusive<usize> = 3..=7;
pub const ROWS: RangeInclusive<usize> = 3..=5;
/// The longest strip. The screens of seven such strips can be counted in 64 bits.
pub const STOPS_MAX: usize = 300;
pub const SYMBOLS_MAX: usize = 32;
pub const WILDS_MAX: usize = 4;
pub const LINES_MAX: usize = 256;
/// With the next three, this keeps the largest win inside 64 bits.
pub const PAY_MAX: i64 = 1_000_000;
pub const COST_MAX: i64 = 100_000;
pub const BET_MAX: i64 = 1000;
pub const MULTIPLIER_MAX: i64 = 100;
/// The largest balance, which JavaScript still counts exactly.
pub const COINS_MAX: u64 = (1 << 53) - 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub rows: usize,
    pub mode: Mode,
    /// Coins a spin at bet 1. Present exactly in ways mode.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// Present exactly in lines mode.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<Lines>,
    /// The bet levels, rising.
    pub bets: Vec<u64>,
    /// What each spinner starts with.
    pub coins: u64,
    pub strips: Vec<Vec<String>>,
    pub symbols: Vec<Symbol>,
    pub prizes: Vec<Prize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsMode"))]
pub enum Mode {
    #[default]
    Ways,
    Lines,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Lines {
    /// The bundled set of this size.
    Set(usize),
    /// Each line's row on each reel, 0 on top.
    List(Vec<Vec<usize>>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsSymbol"))]
pub struct Symbol {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(flatten)]
    pub art: Art,
    pub kind: Kind,
    /// By run length, or for a scatter by count.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pays: BTreeMap<usize, u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub multiplier: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pick: Option<Pick>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free_spins: Option<FreeSpins>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsSymbolKind"))]
pub enum Kind {
    Plain,
    Wild,
    Scatter,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsPickRule"))]
pub struct Pick {
    /// The scatters that open it.
    pub count: usize,
    /// Equally likely, each in multiples of the spin's cost.
    pub prizes: Vec<u64>,
    /// Seconds until it picks itself.
    pub wait: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsFreeSpinsRule"))]
pub struct FreeSpins {
    /// The scatters that start them, or add as many again.
    pub count: usize,
    pub spins: u32,
    pub multiplier: u64,
}

/// Something real that the streamer hands over, carried by a win of `length` or more of a symbol.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prize {
    pub name: String,
    pub symbol: String,
    pub length: usize,
    /// `None` is unlimited.
    pub quantity: Option<u32>,
    #[serde(rename = "do", default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<ResultAction>,
}

impl Symbol {
    /// The name shown on screen and in the ledger.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// What a run of this length pays. A scatter pays for the highest count that is reached.
    pub fn pay(&self, length: usize) -> u64 {
        match self.kind {
            Kind::Scatter => self.pays.range(..=length).next_back().map_or(0, |(_, pay)| *pay),
            Kind::Plain | Kind::Wild => self.pays.get(&length).copied().unwrap_or(0),
        }
    }

    pub fn opens_pick(&self, count: usize) -> bool {
        self.pick.as_ref().is_some_and(|pick| count >= pick.count)
    }

    pub fn starts_free_spins(&self, count: usize) -> bool {
        self.free_spins.is_some_and(|free| count >= free.count)
    }
}
