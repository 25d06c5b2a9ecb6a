//! A name that the host has typed, and a chatter of the same name, who may be one person with two balances.

use serde::Serialize;
use serde_json::json;

use super::Reels;
use super::rules::COINS_MAX;
use super::state::{Row, WALLETS};
use super::wallets::Wallet;
use crate::engine::{Change, Decision, Refusal, RowEdit, Turn, names};
use crate::msg;

const TWINS_SHOWN_MAX: usize = 5;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReelsDesk {
    /// The first names that have two balances.
    twins: Vec<String>,
}

impl Reels {
    pub(super) fn desk_view(&self) -> ReelsDesk {
        let twins = self.wallets.twins().take(TWINS_SHOWN_MAX);
        ReelsDesk { twins: twins.map(|[(_, typed), _]| typed.spinner.name.clone()).collect() }
    }

    pub(super) fn join(&self, name: &str, turn: &mut Turn) -> Decision<Self> {
        let name = names::fold(&names::shown(name));
        let found = self.wallets.twins().find(|[(_, typed), _]| names::fold(&typed.spinner.name) == name);
        let Some([(typed_row, typed), (chatter_row, chatter)]) = found else {
            return Err(Refusal::conflict("no_twin", msg!("picker.no_twin")));
        };
        // Each balance began with the starting coins, which one person gets once.
        let coins = (typed.coins + chatter.coins).saturating_sub(self.machine.rules.coins).min(COINS_MAX);
        let name = chatter.spinner.name.as_str();
        let text = msg!("reels.note_coins", name = name, coins = coins);
        turn.note("coins", text, json!({ "for": name, "coins": coins, "joined": true }));

        let put = |id, wallet| RowEdit::Put { list: WALLETS, id, row: Row::Wallet(wallet) };
        let joined_to = Some(chatter.spinner.key.clone());
        let rows = vec![
            put(typed_row, Wallet { joined_to, coins: 0, ..typed.clone() }),
            put(chatter_row, Wallet { coins, ..chatter.clone() }),
        ];
        Ok(Change { state: None, rows })
    }
}
