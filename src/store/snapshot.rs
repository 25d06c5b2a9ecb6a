//! Copies of the whole database. A backup is such a copy, with a further table of the host's files.
//!
//! Invariant: a copy is checked and sealed before it gets its name, and holds nothing that was deleted.

use std::io;
use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags, OptionalExtension};

use super::replace::{Readers, replace};
use super::{Store, StoreError, check, open, seal, text};

/// A backup of an earlier format has no seal.
const FIRST_SEALED_FORMAT: usize = 2;

/// Writes a checked copy with no WAL beside it. `finish` may add to it, or refuse it.
pub(super) fn write(
    database: &Connection,
    path: &Path,
    finish: impl FnOnce(&mut Connection) -> Result<(), StoreError>,
) -> Result<(), StoreError> {
    replace(path, Readers::Owner, |draft| {
        // This copies rows rather than pages, so it leaves out the free space where deleted ones linger.
        database.execute("vacuum into cast(? as text)", [draft.as_os_str().as_encoded_bytes()])?;
        let mut copy = Connection::open(draft)?;
        finish(&mut copy)?;
        check::pages(&copy)?;
        drop(copy);
        Ok(seal::add(draft)?)
    })
}

/// Copies every page of `from` into `to`, replacing all that `to` held in one transaction.
fn copy_pages(from: &Connection, to: &mut Connection) -> Result<(), StoreError> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(StoreError::busy()),
    }
}

impl Store {
    /// Writes a backup of the database and these files. On a reader this does not hold up draws.
    pub fn back_up(
        &self,
        path: &Path,
        files: impl Iterator<Item = io::Result<(String, Vec<u8>)>>,
    ) -> Result<(), StoreError> {
        write(&self.connection, path, |copy| {
            check::contents(copy)?;
            let transaction = copy.transaction()?;
            transaction.execute_batch(
                "create table backup_files (name text not null, bytes blob not null) strict",
            )?;
            for file in files {
                transaction.execute("insert into backup_files values (?, ?)", file?)?;
            }
            Ok(transaction.commit()?)
        })
    }

    /// Copies the database with whatever damage it has, for someone who may yet get more out of it.
    pub fn copy_unchecked(&self, path: &Path) -> Result<(), StoreError> {
        copy_pages(&self.connection, &mut Connection::open(path)?)
    }

    /// Whether the two ledgers began as one. Each starts from a random key, so strangers share no record.
    pub fn shares_history_with(&self, other: &Self) -> Result<bool, StoreError> {
        let first_seq = |store: &Self| -> rusqlite::Result<i64> {
            store.connection.query_row("select coalesce(min(seq), 0) from ledger", [], |row| row.get(0))
        };
        let seq = first_seq(self)?.max(first_seq(other)?);
        let line = |store: &Self| -> rusqlite::Result<Option<String>> {
            store
                .connection
                .query_row("select line from ledger where seq = ?", [seq], |row| row.get(0))
                .optional()
        };
        Ok(line(self)? == line(other)?)
    }

    /// Replaces all that is stored with another database of the current format.
    pub fn replace_with(&mut self, other: &Self) -> Result<(), StoreError> {
        copy_pages(&other.connection, &mut self.connection)
    }
}

/// Checks all of the backup at `path`, hands over each of its files, and leaves a plain database there.
pub fn unpack(path: &Path, mut take: impl FnMut(&str, &[u8]) -> io::Result<()>) -> Result<(), StoreError> {
    let was_sealed = seal::remove(path)?;
    let backup = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let format = open::format_of(&backup)?;
    if format == 0 {
        return Err(StoreError::Damaged("it is empty".into()));
    }
    // A copy of the database's own file has neither files nor a seal, and is as good as a backup.
    let has_files = backup.table_exists(None, "backup_files")?;
    let lost_its_seal = has_files && format >= FIRST_SEALED_FORMAT && !was_sealed;
    // SQLite would read what is missing of the last page as zeros.
    let sql = "select page_count * page_size from pragma_page_count, pragma_page_size";
    let stated_bytes: i64 = backup.query_row(sql, [], |row| row.get(0))?;
    if lost_its_seal || stated_bytes as u64 != path.metadata()?.len() {
        return Err(StoreError::Damaged("its end is missing or changed".into()));
    }
    check::pages(&backup)?;
    check::contents(&backup)?;

    if has_files {
        let mut select = backup.prepare("select name, bytes from backup_files")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            take(text(row, 0)?, row.get_ref(1)?.as_blob().map_err(rusqlite::Error::from)?)?;
        }
        backup.execute_batch("drop table backup_files")?;
    }
    Ok(())
}
