//! What is kept of a win beyond its line in the log, in any game.
//!
//! Invariant: a contact or a key is for the host alone. Neither reaches the ledger or a view.

use serde::{Deserialize, Serialize};

use super::{Outcome, Refusal};
use crate::msg;

/// "Tonight" reaches this far back, so that it holds across midnight in any time zone.
pub const TONIGHT_MS: u64 = 12 * 60 * 60 * 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum WinState {
    #[default]
    Owed,
    Delivered,
    /// A reroll or a tiebreak gave it to someone else.
    Replaced,
    /// The winner did not answer. The prize stays set aside for them.
    Unclaimed,
    /// It was called off.
    Void,
}

impl WinState {
    pub const ALL: [Self; 5] = [Self::Owed, Self::Delivered, Self::Replaced, Self::Unclaimed, Self::Void];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Owed => "owed",
            Self::Delivered => "delivered",
            Self::Replaced => "replaced",
            Self::Unclaimed => "unclaimed",
            Self::Void => "void",
        }
    }

    pub fn is_owed(&self) -> bool {
        *self == Self::Owed
    }
}

/// How the host can reach a winner from chat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub platform: String,
    pub login: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct WinFacts {
    /// From 1. It tells apart wins of one round that read the same.
    pub place: Option<u32>,
    pub contact: Option<Contact>,
    /// The secret that goes with the prize, such as a game key.
    pub key: Option<String>,
    /// Whether it took a unit that goes back to stock if the win is voided.
    pub is_stock: bool,
    /// Whether nothing was at stake, so that the log's `what` is only a number.
    pub has_no_prize: bool,
}

/// A win as the store has it.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredWin {
    pub id: i64,
    pub game: String,
    pub round: u64,
    pub outcome: Outcome,
    pub state: WinState,
    /// Whether its key was ever shown, copied or delivered.
    pub key_seen: bool,
}

/// What the host can say of a win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    State(WinState),
    KeySeen,
}

impl StoredWin {
    pub fn facts(&self) -> WinFacts {
        self.outcome.facts.as_deref().cloned().unwrap_or_default()
    }

    /// The win after the mark, if it can take it.
    pub fn marked(&self, mark: Mark) -> Result<Self, Refusal> {
        let facts = self.facts();
        let state = match mark {
            Mark::KeySeen if facts.key.is_none() => return Err(Refusal::not_found(msg!("history.no_key"))),
            Mark::KeySeen => return Ok(Self { key_seen: true, ..self.clone() }),
            Mark::State(state) => state,
        };
        match (self.state, state) {
            (_, WinState::Replaced) => Err(Refusal::invalid(msg!("history.only_by_reroll"))),
            (WinState::Replaced, _) => Err(Refusal::conflict("win_closed", msg!("history.was_replaced"))),
            (WinState::Void, WinState::Void) => Ok(self.clone()),
            (WinState::Void, _) if facts.is_stock => Err(Self::back_in_stock()),
            (WinState::Delivered, WinState::Void) => {
                Err(Refusal::conflict("win_closed", msg!("history.was_delivered")))
            }
            _ => Ok(Self { state, key_seen: self.key_seen || state == WinState::Delivered, ..self.clone() }),
        }
    }

    /// Why a void win can't be revived.
    pub fn back_in_stock() -> Refusal {
        Refusal::conflict("win_closed", msg!("history.was_voided"))
    }
}
