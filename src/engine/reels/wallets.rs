//! Named spinners' balances. Invariant: a name may be published, and a key never is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::engine::picker::Entrant;
use crate::engine::{Refusal, names};
use crate::msg;

/// The most named spinners in one round.
pub const WALLETS_MAX: usize = 100_000;
const ID_BYTES_MAX: usize = 200;

/// Someone other than the host.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spinner {
    /// Steady and private, like an entrant's id.
    pub key: String,
    pub name: String,
}

impl Spinner {
    /// Who a request is for. With no name, it is the host. With no id, the name stands for one.
    pub fn of(name: Option<&str>, id: Option<&str>) -> Result<Option<Self>, Refusal> {
        match (names::person(name)?, id) {
            (None, None) => Ok(None),
            (Some(shown), None) => {
                Ok(Some(Self { key: Entrant::named(name.unwrap_or_default(), 1).id, name: shown }))
            }
            (Some(name), Some(id)) if (1..=ID_BYTES_MAX).contains(&id.len()) => {
                Ok(Some(Self { key: id.into(), name }))
            }
            _ => Err(Refusal::invalid(msg!("reels.bad_id", max = ID_BYTES_MAX))),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wallet {
    pub spinner: Spinner,
    pub coins: u64,
    /// The key of the chatter whose balance this name shares. Its own coins then count for nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub joined_to: Option<String>,
}

/// Rows are numbered from 0 in the order that their owners first played.
#[derive(Debug, Default)]
pub(super) struct Wallets {
    rows: HashMap<u64, Wallet>,
    by_key: HashMap<String, u64>,
    ranking: BTreeSet<(Reverse<u64>, u64)>,
    /// The first chatter of each name, by the key that the name would have if the host typed it.
    chatters: HashMap<String, u64>,
    /// The rows of typed names that a chatter has too, each with that chatter's row.
    twins: BTreeMap<u64, u64>,
}

impl Wallets {
    /// How many people have a balance.
    pub fn len(&self) -> usize {
        self.ranking.len()
    }

    fn row_of(&self, key: &str) -> Option<u64> {
        let row = *self.by_key.get(key)?;
        match &self.rows[&row].joined_to {
            Some(chatter) => self.by_key.get(chatter).copied(),
            None => Some(row),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Wallet> {
        self.rows.get(&self.row_of(key)?)
    }

    /// The row that holds this spinner's balance, or will.
    pub fn row_for(&self, spinner: &Spinner) -> Result<u64, Refusal> {
        match self.row_of(&spinner.key) {
            Some(row) => Ok(row),
            None if self.rows.len() < WALLETS_MAX => Ok(self.rows.len() as u64),
            None => {
                Err(Refusal::conflict("too_many_spinners", msg!("reels.wallets_full", max = WALLETS_MAX)))
            }
        }
    }

    /// The spinner's wallet with these coins in it.
    pub fn holding(&self, spinner: Spinner, coins: u64) -> Wallet {
        let key = self.get(&spinner.key).map_or(spinner.key, |wallet| wallet.spinner.key.clone());
        Wallet { spinner: Spinner { key, name: spinner.name }, coins, joined_to: None }
    }

    pub fn put(&mut self, row: u64, wallet: Wallet) {
        if let Some(old) = self.rows.get(&row) {
            self.ranking.remove(&(Reverse(old.coins), row));
        } else {
            self.by_key.insert(wallet.spinner.key.clone(), row);
            self.find_twin(row, &wallet.spinner);
        }
        if wallet.joined_to.is_some() {
            self.twins.remove(&row);
        } else {
            self.ranking.insert((Reverse(wallet.coins), row));
        }
        self.rows.insert(row, wallet);
    }

    fn find_twin(&mut self, row: u64, spinner: &Spinner) {
        let as_typed = Entrant::named(&spinner.name, 1).id;
        if spinner.key != as_typed {
            self.chatters.entry(as_typed.clone()).or_insert(row);
        }
        let is_joined = |typed: &u64| self.rows.get(typed).is_some_and(|wallet| wallet.joined_to.is_some());
        let typed = self.by_key.get(&as_typed).filter(|typed| !is_joined(typed));
        if let (Some(typed), Some(chatter)) = (typed, self.chatters.get(&as_typed)) {
            self.twins.insert(*typed, *chatter);
        }
    }

    /// Each typed name that a chatter has too: its row and wallet, and then the chatter's.
    pub fn twins(&self) -> impl Iterator<Item = [(u64, &Wallet); 2]> {
        self.twins.iter().map(|(typed, chatter)| [typed, chatter].map(|row| (*row, &self.rows[row])))
    }

    /// The richest first; of equals, whoever played first.
    pub fn ranked(&self) -> impl Iterator<Item = &Wallet> {
        self.ranking.iter().map(|(_, row)| &self.rows[row])
    }
}
