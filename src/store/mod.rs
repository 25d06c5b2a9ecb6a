//! The data folder and its SQLite database.
//!
//! Invariant: when [`Store::commit`] returns `Ok`, the whole of the commit has been synced to disk,
//! in files that the next start will find.

mod archive;
mod batch;
mod check;
mod commit;
mod error;
mod excerpts;
mod folder;
mod forget;
pub mod history;
mod location;
mod open;
mod proof_contents;
mod rehearsal;
mod replace;
mod seal;
mod snapshot;
pub mod wins;

pub use commit::{Ticket, Write};
pub use error::{StoreError, tells_of_damage};
pub use excerpts::OldHistory;
pub use folder::{BACKUPS, DATABASE, DataFolder, random_bytes};
pub use location::Location;
pub use proof_contents::ProofContents;
pub use replace::write_atomically;
pub use snapshot::unpack;

use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension};
use serde::de::DeserializeOwned;

use crate::ledger::{self, Hash, Tip};

/// A connection to the database. The host has the only one that writes.
pub struct Store {
    connection: Connection,
    location: Location,
}

impl Store {
    /// Opens the database for writing, making or upgrading it as needed.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let connection = open::for_writing(path)?;
        let store = Self { connection, location: Location::of(path) };
        if let Err(error) = store.scrub() {
            tracing::warn!("the traces of dropped history could not be cleared: {error}");
        }
        Ok(store)
    }

    /// A connection for long reads, which never holds up the writer.
    pub fn reader(path: &Path) -> Result<Self, StoreError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Ok(Self { connection: Connection::open_with_flags(path, flags)?, location: Location::of(path) })
    }

    pub fn path(&self) -> &Path {
        self.location.path()
    }

    pub fn document<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StoreError> {
        let mut select = self.connection.prepare_cached("select json from documents where name = ?")?;
        let json: Option<String> = select.query_row([name], |row| row.get(0)).optional()?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    /// Hands over each of a game's rows as its list, id and value, ordered by list and then id.
    pub fn each_row<T: DeserializeOwned>(
        &self,
        game: &str,
        mut take: impl FnMut(&str, u64, T),
    ) -> Result<(), StoreError> {
        let sql = "select list, id, json from game_rows where game = ? order by list, id";
        let mut select = self.connection.prepare(sql)?;
        let mut rows = select.query([game])?;
        while let Some(row) = rows.next()? {
            let value = serde_json::from_str(text(row, 2)?)?;
            take(text(row, 0)?, row.get::<_, i64>(1)? as u64, value);
        }
        Ok(())
    }

    pub fn ledger_tip(&self) -> Result<Tip, StoreError> {
        let sql = "select seq, line from ledger order by seq desc limit 1";
        let tip = self.connection.query_row(sql, [], |row| {
            Ok(Tip { seq: row.get::<_, i64>(0)? as u64, hash: ledger::hash(text(row, 1)?.as_bytes()) })
        });
        Ok(tip.optional()?.unwrap_or_default())
    }

    /// Hands over the ledger's lines in order, from one snapshot, for as long as `take` says to go on.
    pub fn each_ledger_line(&self, take: impl FnMut(&str) -> bool) -> Result<(), StoreError> {
        self.each_line_in(&(1..=i64::MAX as u64), take)
    }

    pub fn last_round_id(&self) -> Result<u64, StoreError> {
        let sql = "select coalesce(max(id), 0) from rounds";
        let last_kept = self.connection.query_row(sql, [], |row| row.get::<_, i64>(0))? as u64;
        Ok(last_kept.max(self.document(rehearsal::LAST_ROUND)?.unwrap_or(0)))
    }

    /// The fingerprint of the request that first used an idempotency key, and the answer that it got.
    pub fn answer(&self, key: &str) -> Result<Option<(Hash, String)>, StoreError> {
        let mut select =
            self.connection.prepare_cached("select fingerprint, json from answers where key = ?")?;
        Ok(select.query_row([key], |row| Ok((row.get(0)?, row.get(1)?))).optional()?)
    }
}

/// A text column, without copying it.
fn text<'row>(row: &'row rusqlite::Row, column: usize) -> rusqlite::Result<&'row str> {
    Ok(row.get_ref(column)?.as_str()?)
}
