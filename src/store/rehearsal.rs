//! Sets the games aside for a rehearsal, and puts them back.
//!
//! The copies stand in the same tables, under names that start with [`KEPT`]. The ledger is never put back.

use rusqlite::Connection;

use super::{Store, StoreError};

const KEPT: &str = "kept:";
/// Exists while a rehearsal runs, and holds the id of its first round.
const FIRST_ROUND: &str = "rehearsal";
/// Holds the id of the last round that was deleted, which no later round may have.
pub(super) const LAST_ROUND: &str = "last-rehearsed-round";
/// Holds for a row of `results` that is no part of the rehearsal under way.
pub(super) const IS_REAL: &str =
    "not exists (select 1 from documents where name = 'rehearsal' and cast(json as integer) <= round)";

/// The documents that a rehearsal changes: the games' own, and what their results have set off.
const PLAYED_DOCUMENTS: &str = "(name like '%/%' or name = 'actions') and name not like 'kept:%'";
/// All rows, but for the real viewers' messages that wait for its end.
const PLAYED_ROWS: &str = "game not like 'kept:%' and list != 'held'";

pub(super) fn begin(transaction: &Connection, first_round: u64) -> rusqlite::Result<()> {
    transaction.execute_batch(&format!(
        "insert into documents select '{KEPT}' || name, json from documents where {PLAYED_DOCUMENTS};
         insert into game_rows select '{KEPT}' || game, list, id, json from game_rows where {PLAYED_ROWS};
         insert into documents values ('{FIRST_ROUND}', '{first_round}');"
    ))
}

pub(super) fn end(transaction: &Connection) -> rusqlite::Result<()> {
    let first_round = format!("(select cast(json as integer) from documents where name = '{FIRST_ROUND}')");
    let own_name = KEPT.len() + 1;
    transaction.execute_batch(&format!(
        "delete from documents where {PLAYED_DOCUMENTS};
         update documents set name = substr(name, {own_name}) where name like '{KEPT}%';
         delete from game_rows where {PLAYED_ROWS};
         update game_rows set game = substr(game, {own_name}) where game like '{KEPT}%';
         replace into documents select '{LAST_ROUND}', cast(max(id) as text) from rounds;
         delete from results where round >= {first_round};
         delete from rounds where id >= {first_round};
         delete from documents where name = '{FIRST_ROUND}';"
    ))
}

impl Store {
    /// The first round of the rehearsal under way, if there is one.
    pub fn first_rehearsed_round(&self) -> Result<Option<u64>, StoreError> {
        self.document(FIRST_ROUND)
    }

    /// The name under which an owner's real rows stand, whether or not a rehearsal runs.
    pub fn real_owner(&self, owner: &str) -> Result<String, StoreError> {
        let prefix = if self.first_rehearsed_round()?.is_some() { KEPT } else { "" };
        Ok([prefix, owner].concat())
    }
}
