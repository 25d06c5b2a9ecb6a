//! Weighted prizes with quantities, as the ring's cells and the wheel's slices both are.

mod board;

pub use board::{Board, PrizeOdds, Retired};

use serde::{Deserialize, Serialize};

use super::preset::{Art, Fields};
use super::{ResultAction, Stocked};

const WEIGHT_MAX: i64 = 1_000_000;
const QUANTITY_MAX: i64 = 999;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prize {
    /// Empty for a gap.
    pub name: String,
    #[serde(flatten)]
    pub art: Art,
    pub kind: Kind,
    pub weight: u64,
    /// `None` is unlimited.
    pub quantity: Option<u32>,
    #[serde(rename = "do", default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<ResultAction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PrizeKind"))]
pub enum Kind {
    Prize,
    Blank,
}

impl Prize {
    /// One of weight 1, with no limit.
    pub fn named(name: String) -> Self {
        Self { name, art: Art::default(), kind: Kind::Prize, weight: 1, quantity: None, actions: Vec::new() }
    }

    /// Reads the keys other than `name`, which each game limits in its own way.
    pub fn read(fields: &Fields, name: Option<String>) -> Option<Self> {
        let kinds = [("prize", Kind::Prize), ("blank", Kind::Blank)];
        let kind = fields.get("kind").map_or(Some(Kind::Prize), |kind| kind.choice(&kinds));
        let weight = fields.get("weight").and_then(|weight| weight.whole(1..=WEIGHT_MAX)).unwrap_or(1);
        let quantity = fields.get("quantity").and_then(|quantity| quantity.whole(1..=QUANTITY_MAX));
        let art = fields.art();
        let actions = fields.actions();
        Some(Self { name: name?, art, kind: kind?, weight, quantity, actions })
    }
}

impl Stocked for Prize {
    fn name(&self) -> &str {
        &self.name
    }

    fn quantity(&self) -> Option<u32> {
        self.quantity
    }
}
