//! Opens the database and brings its schema up to date.
//!
//! Invariant: a database that is refused is left byte for byte as it was.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::{BACKUPS, StoreError, check, snapshot};

/// Entry n takes the database from format n to n + 1. A released entry is never edited.
const MIGRATIONS: &[&str] =
    &[include_str!("migrations/0001-initial.sql"), include_str!("migrations/0002-wins-and-queues.sql")];

/// "gdrm", in the file's header.
const APPLICATION_ID: i32 = 0x6764_726d;

/// Checking every page takes time in proportion to the file, and start-up must stay quick. Damage
/// in a larger file is reported when it is read.
const FULL_CHECK_MAX_BYTES: u64 = 8 << 20;

pub(super) fn for_writing(path: &Path) -> Result<Connection, StoreError> {
    let mut connection = Connection::open(path)?;
    // Closing would otherwise fold a leftover WAL into a file that we are about to refuse.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // In KiB. The system caches the file anyway, and SQLite's own cache is never given back.
    connection.pragma_update(None, "cache_size", -256)?;
    let format = format_of(&connection)?;
    if path.metadata()?.len() <= FULL_CHECK_MAX_BYTES {
        check::pages(&connection)?;
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    // `fullfsync` matters on macOS only, where a plain sync stops at the drive's cache. A short WAL is
    // soon written over rather than added to, which makes each sync cheaper.
    connection.execute_batch(
        "pragma journal_mode = wal; pragma synchronous = full; pragma fullfsync = on;
         pragma foreign_keys = on; pragma journal_size_limit = 8388608; pragma wal_autocheckpoint = 256;",
    )?;
    connection.set_prepared_statement_cache_capacity(32);
    migrate(&mut connection, format, MIGRATIONS, &path.with_file_name(BACKUPS))?;
    // The WAL is made by the first read, and must be there for its place to be noted.
    format_of(&connection)?;
    Ok(connection)
}

/// The database's format, if it is ours and not from a later version.
pub(super) fn format_of(connection: &Connection) -> Result<usize, StoreError> {
    let found: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let known = MIGRATIONS.len() as u32;
    let owner: i32 = connection.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let tables: u32 = connection.query_row("select count(*) from sqlite_schema", [], |row| row.get(0))?;
    if owner != APPLICATION_ID && tables > 0 {
        return Err(StoreError::Damaged("it belongs to another program".into()));
    }
    if found > known {
        return Err(StoreError::TooNew { found, known });
    }
    Ok(found as usize)
}

/// Runs each outstanding migration in a transaction of its own, after a backup.
fn migrate(
    connection: &mut Connection,
    format: usize,
    migrations: &[&str],
    backups: &Path,
) -> Result<(), StoreError> {
    for (done, sql) in migrations.iter().enumerate().skip(format) {
        if format > 0 {
            std::fs::create_dir_all(backups)?;
            snapshot::write(connection, &backups.join(format!("format-{done}.glassdrum")), |_| Ok(()))?;
        }
        let transaction = connection.transaction()?;
        transaction.execute_batch(sql)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", done as u32 + 1)?;
        transaction.commit()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_are_synced_through_a_write_ahead_log() {
        let folder = tempfile::tempdir().unwrap();
        let connection = for_writing(&folder.path().join("db")).unwrap();
        let sql = "select journal_mode, synchronous from pragma_journal_mode, pragma_synchronous";
        let modes: (String, u8) =
            connection.query_row(sql, [], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
        assert_eq!(modes, ("wal".into(), 2));
    }

    #[test]
    fn a_long_row_is_kept_out_of_the_tree_that_finds_its_neighbours() {
        let folder = tempfile::tempdir().unwrap();
        let connection = for_writing(&folder.path().join("db")).unwrap();
        let sql = "select wr from pragma_table_list where name = 'game_rows'";
        assert_eq!(connection.query_row(sql, [], |row| row.get(0)), Ok(false));
    }

    #[test]
    fn a_migration_that_fails_leaves_the_format_before_it() {
        let (mut connection, backups) = (Connection::open_in_memory().unwrap(), tempfile::tempdir().unwrap());
        let steps = ["create table a (x)", "create table b (x); nonsense"];
        assert!(migrate(&mut connection, 0, &steps, backups.path()).is_err());
        assert_eq!(format_of(&connection).unwrap(), 1);
        assert!(!connection.table_exists(None, "b").unwrap());
    }

    #[test]
    fn a_backup_is_taken_before_a_migration() {
        let (mut connection, backups) = (Connection::open_in_memory().unwrap(), tempfile::tempdir().unwrap());
        let steps = ["create table a (x); insert into a values (7)", "drop table a"];
        migrate(&mut connection, 0, &steps[..1], backups.path()).unwrap();
        migrate(&mut connection, 1, &steps, backups.path()).unwrap();
        let backup = Connection::open(backups.path().join("format-1.glassdrum")).unwrap();
        assert_eq!(backup.query_row("select x from a", [], |row| row.get(0)), Ok(7));
    }
}
