//! Looks for damage in a database. What is found is told without quoting it, since it may be private.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use rusqlite::{Connection, Rows};

use super::StoreError;
use crate::ledger;

/// Every page, and every index against its table.
pub(super) fn pages(connection: &Connection) -> Result<(), StoreError> {
    let verdict: String = connection.query_row("pragma integrity_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(StoreError::Damaged(verdict.replace('\n', " "))) }
}

/// What the pages hold, which SQLite takes on trust: the games' JSON, and the ledger.
pub(super) fn contents(connection: &Connection) -> Result<(), StoreError> {
    let sql = "select exists (select 1 from documents where not json_valid(json))
                   or exists (select 1 from game_rows where not json_valid(json))";
    if connection.query_row(sql, [], |row| row.get(0))? {
        return Err(StoreError::Damaged("a stored value is unreadable".into()));
    }
    let mut select = connection.prepare("select line from ledger order by seq")?;
    let export = Export { rows: select.query([])?, unread: VecDeque::new() };
    match ledger::verify(BufReader::new(export)) {
        Ok(_) => Ok(()),
        Err(failure) => Err(StoreError::Damaged(format!("the ledger fails at record {}", failure.seq))),
    }
}

/// The ledger's rows, read as the file that they would be exported to.
struct Export<'a> {
    rows: Rows<'a>,
    unread: VecDeque<u8>,
}

impl Read for Export<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty()
            && let Some(row) = self.rows.next().map_err(io::Error::other)?
        {
            self.unread.extend(row.get_ref_unwrap(0).as_bytes().map_err(io::Error::other)?);
            self.unread.push_back(b'\n');
        }
        self.unread.read(buffer)
    }
}
