//! Deletes old history, and then the traces that deleted rows leave in the files.

use rusqlite::Connection;

use super::{Store, StoreError};

/// A document that exists from a deletion until its traces are gone, so that a crash leaves none for good.
const SCRUB_DUE: &str = "scrub-due";

/// Deletes the records up to `last_seq`, and these rounds with their logs.
pub(super) fn drop_history(transaction: &Connection, last_seq: u64, rounds: &[u64]) -> rusqlite::Result<()> {
    let last_seq = last_seq as i64;
    let rounds = serde_json::json!(rounds).to_string();
    transaction.execute("delete from ledger where seq <= ?", [last_seq])?;
    transaction.execute("delete from results where round in (select value from json_each(?))", [&rounds])?;
    transaction.execute("delete from rounds where id in (select value from json_each(?))", [&rounds])?;
    // The keys stay, so that a request repeated even now does nothing.
    let forget_answers =
        "update answers set json = iif(json ->> 'seq' is null, json_object('ok', json('true')),
                              json_object('seq', json ->> 'seq', 'results', json_array()))
                          where id <= (select max(id) from answers where json ->> 'seq' <= ?)";
    transaction.execute(forget_answers, [last_seq])?;
    transaction.execute("replace into documents values (?, 'true')", [SCRUB_DUE])?;
    Ok(())
}

impl Store {
    /// If history has been dropped, writes the database anew from the rows that are left, and empties
    /// the WAL. A name lingers in the free space of every page that it was ever on.
    pub fn scrub(&self) -> Result<(), StoreError> {
        if self.document::<bool>(SCRUB_DUE)?.is_some() {
            self.connection.execute_batch("vacuum")?;
            self.empty_log()?;
            self.connection.execute("delete from documents where name = ?", [SCRUB_DUE])?;
        }
        Ok(())
    }
}
