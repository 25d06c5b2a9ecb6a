//! What is stored of the game: a small state that every spin rewrites, and rows for the rest.

use serde::{Deserialize, Serialize};

use super::figures::Figures;
use super::rules::{Prize, Rules};
use super::wallets::{Spinner, Wallet};
use crate::engine::{Contact, Speed, Stock, Stocked, UnixMs};

pub(super) const SETUP: &str = "setup";
pub(super) const WALLETS: &str = "wallets";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct State {
    /// The host's balance.
    pub(super) coins: u64,
    pub(super) bet: u64,
    /// Where the reels rest.
    pub(super) stops: Vec<usize>,
    /// Who spun last, unless the host did.
    pub(super) spinner: Option<Spinner>,
    /// The stream prizes that are out.
    pub(super) stock: Stock,
    pub(super) bonus: Option<Bonus>,
    pub(super) auto: Option<Auto>,
    /// Auto's spins left, as told during a show. `auto` may be gone by then, and that would tell of a bonus.
    pub(super) auto_told: Option<u32>,
    /// When the last draw and its wins have been shown in full.
    pub(super) rests_at: UnixMs,
    /// Totals of the round.
    pub(super) staked: u64,
    pub(super) won: u64,
}

/// An open bonus. Invariant: it has a pick to make or a free spin to play. The pick comes first.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Bonus {
    pub spinner: Option<Spinner>,
    /// Theirs, if the spin that opened it was a turn from chat.
    #[serde(default)]
    pub contact: Option<Contact>,
    pub bet: u64,
    pub speed: Speed,
    /// What the prize of the open pick is multiplied by.
    pub pick: Option<u64>,
    pub free_left: u32,
    pub free_played: u32,
    /// Coins since it opened.
    pub won: u64,
    /// When it takes its next step unasked.
    pub due_at: UnixMs,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Auto {
    pub spinner: Option<Spinner>,
    pub speed: Option<Speed>,
    pub left: u32,
}

/// The machine in play. Its figures are kept with it, so that neither a spin nor a start works them out.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    pub(super) rules: Rules,
    /// The lines that are on, rising.
    pub(super) active: Vec<usize>,
    pub(super) figures: Figures,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    Setup(Box<Setup>),
    Wallet(Wallet),
}

impl State {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { coins: rules.coins, bet: rules.bets[0], stops: vec![0; rules.strips.len()], ..Self::default() }
    }

    /// The state under an edit of its preset.
    pub(super) fn edited(&self, old: &Rules, new: &Rules) -> Self {
        let fresh = Self::new(new);
        Self {
            bet: if new.bets.contains(&self.bet) { self.bet } else { fresh.bet },
            stops: if old.strips == new.strips { self.stops.clone() } else { fresh.stops },
            ..self.clone()
        }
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
