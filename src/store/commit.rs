//! Every write to the database.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, params};
use serde::Serialize;

use super::batch::{self, text, whole};
use super::forget::drop_history;
use super::wins::{self, WinWrite};
use super::{Store, StoreError, rehearsal};
use crate::engine::{Outcome, RowEdit, UnixMs};
use crate::ledger::{Hash, Line};

/// How many idempotency keys are remembered.
const ANSWERS_MAX: i64 = 10_000;

/// A request's `Idempotency-Key`, and what tells that request from others.
#[derive(Debug, Clone)]
pub struct Ticket {
    pub key: String,
    pub fingerprint: Hash,
}

/// One part of a commit.
pub enum Write {
    Ledger(Line),
    Document { name: String, json: String },
    Row { game: &'static str, edit: RowEdit<String> },
    RoundStarted { id: u64, game: &'static str, preset: String, title: String, at: UnixMs },
    RoundEnded { id: u64, at: UnixMs },
    RoundReopened { id: u64 },
    Results { round: u64, seq: u64, at: UnixMs, shown_at: UnixMs, outcomes: Vec<Outcome> },
    ResultsSeen { after: UnixMs },
    Win(WinWrite),
    Answer { ticket: Ticket, json: String },
    RehearsalBegan { first_round: u64 },
    RehearsalEnded,
    DropHistory { last_seq: u64, rounds: Vec<u64> },
}

impl Write {
    pub fn touches_a_win(&self) -> bool {
        match self {
            Self::Results { outcomes, .. } => outcomes.iter().any(|outcome| outcome.won),
            write => matches!(write, Self::Win(_) | Self::DropHistory { .. } | Self::RehearsalEnded),
        }
    }

    pub fn document(name: impl Into<String>, value: &impl Serialize) -> Self {
        Self::Document { name: name.into(), json: to_json(value, 2048) }
    }

    pub fn row(game: &'static str, edit: &RowEdit<impl Serialize>) -> Self {
        let edit = match *edit {
            RowEdit::Put { list, id, ref row } => RowEdit::Put { list, id, row: to_json(row, 128) },
            RowEdit::Remove { list, id } => RowEdit::Remove { list, id },
            RowEdit::Clear { list } => RowEdit::Clear { list },
        };
        Self::Row { game, edit }
    }
}

/// Room for the usual size spares the text from being moved as it grows.
fn to_json(value: &impl Serialize, usual_bytes: usize) -> String {
    let mut json = Vec::with_capacity(usual_bytes);
    serde_json::to_writer(&mut json, value).expect("stored values have string keys");
    String::from_utf8(json).expect("JSON is UTF-8")
}

impl Store {
    /// Makes all of the writes or none. After an error it is not known which.
    pub fn commit(&mut self, writes: impl IntoIterator<Item = Write>) -> Result<(), StoreError> {
        self.require_in_place()?;
        let transaction = self.connection.transaction()?;
        // Rows come by the thousand, so those that follow one another are stored together.
        let mut puts = Vec::new();
        for write in writes {
            match write {
                Write::Row { game, edit: RowEdit::Put { list, id, row } } => {
                    puts.push(Put { game, list, id, row })
                }
                other => {
                    put_rows(&transaction, &mut puts)?;
                    execute(&transaction, other)?;
                }
            }
            if puts.len() == 10 * batch::ROWS {
                put_rows(&transaction, &mut puts)?;
            }
        }
        put_rows(&transaction, &mut puts)?;
        transaction.commit()?;
        self.require_in_place()
    }

    /// Fails if the next start would not find what is committed from now on.
    pub fn require_in_place(&self) -> Result<(), StoreError> {
        self.location.require_in_place().inspect_err(|_| {
            // The two files may have been parted. This leaves all in the database, wherever that is.
            let _ = self.empty_log();
        })
    }

    /// Moves all of the write-ahead log into the database, and leaves it empty. It waits for readers.
    pub(super) fn empty_log(&self) -> Result<(), StoreError> {
        match self.connection.query_row("pragma wal_checkpoint(truncate)", [], |row| row.get(0))? {
            true => Err(StoreError::busy()),
            false => Ok(()),
        }
    }

    /// Moves what is committed from the write-ahead log into the database, waiting for no reader.
    pub fn checkpoint(&self) -> Result<(), StoreError> {
        Ok(self.connection.query_row("pragma wal_checkpoint(passive)", [], |_| Ok(()))?)
    }
}

struct Put {
    game: &'static str,
    list: &'static str,
    id: u64,
    row: String,
}

/// Stores the rows, and leaves the list empty.
fn put_rows(transaction: &Connection, puts: &mut Vec<Put>) -> rusqlite::Result<()> {
    batch::insert_all(transaction, "replace into game_rows", puts, |put| {
        [put.game.into(), put.list.into(), whole(put.id), put.row.as_str().into()]
    })?;
    puts.clear();
    Ok(())
}

fn execute(transaction: &Connection, write: Write) -> rusqlite::Result<()> {
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
        transaction.prepare_cached(sql)?.execute(values).map(drop)
    };
    match write {
        Write::Ledger(line) => run("insert into ledger values (?, ?)", params![line.seq as i64, line.text]),
        Write::Document { name, json } => run(
            "insert into documents values (?, ?) on conflict (name) do update set json = excluded.json",
            params![name, json],
        ),
        Write::Row { game, edit: RowEdit::Put { list, id, row } } => {
            put_rows(transaction, &mut vec![Put { game, list, id, row }])
        }
        Write::Row { game, edit: RowEdit::Remove { list, id } } => run(
            "delete from game_rows where game = ? and list = ? and id = ?",
            params![game, list, id as i64],
        ),
        Write::Row { game, edit: RowEdit::Clear { list } } => {
            run("delete from game_rows where game = ? and list = ?", params![game, list])
        }
        Write::RoundStarted { id, game, preset, title, at } => run(
            "insert into rounds (id, game, preset, title, started_at) values (?, ?, ?, ?, ?)",
            params![id as i64, game, preset, title, at as i64],
        ),
        Write::RoundEnded { id, at } => {
            run("update rounds set ended_at = ? where id = ?", params![at as i64, id as i64])
        }
        Write::RoundReopened { id } => {
            run("update rounds set ended_at = null where id = ?", params![id as i64])
        }
        Write::Results { round, seq, at, shown_at, outcomes } => {
            let head =
                "insert into results (round, seq, at, shown_at, who, what, won, place, platform, login, key,
                        is_stock, has_no_prize)";
            batch::insert_all(transaction, head, &outcomes, |outcome| {
                let facts = outcome.facts.as_deref();
                let contact = facts.and_then(|facts| facts.contact.as_ref());
                [
                    whole(round),
                    whole(seq),
                    whole(at),
                    whole(shown_at),
                    text(outcome.who.as_ref()),
                    text(Some(&outcome.what)),
                    whole(outcome.won.into()),
                    facts.and_then(|facts| facts.place).map_or(ValueRef::Null, |place| whole(place.into())),
                    text(contact.map(|contact| &contact.platform)),
                    text(contact.map(|contact| &contact.login)),
                    text(facts.and_then(|facts| facts.key.as_ref())),
                    whole(facts.is_some_and(|facts| facts.is_stock).into()),
                    whole(facts.is_some_and(|facts| facts.has_no_prize).into()),
                ]
            })
        }
        Write::ResultsSeen { after } => {
            run("update results set shown_at = at where at > ?", params![after as i64])?;
            run("update results set replaced_shown_at = 0 where replaced_at > ?", params![after as i64])
        }
        Write::DropHistory { last_seq, rounds } => drop_history(transaction, last_seq, &rounds),
        Write::Win(write) => wins::write(transaction, write),
        Write::RehearsalBegan { first_round } => rehearsal::begin(transaction, first_round),
        Write::RehearsalEnded => rehearsal::end(transaction),
        Write::Answer { ticket, json } => {
            run(
                "insert into answers (key, fingerprint, json) values (?, ?, ?)",
                params![ticket.key, ticket.fingerprint, json],
            )?;
            run("delete from answers where id <= ?", params![transaction.last_insert_rowid() - ANSWERS_MAX])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_that_fails_part_way_leaves_nothing_and_the_next_one_works() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(&folder.path().join("db")).unwrap();
        let bad_line = Write::Ledger(Line { seq: 0, text: String::new() });
        assert!(store.commit([Write::document("a", &1), bad_line]).is_err());
        store.commit([Write::document("b", &2)]).unwrap();
        assert_eq!((store.document::<u8>("a").unwrap(), store.document("b").unwrap()), (None, Some(2)));
    }

    #[test]
    fn only_the_newest_answers_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(&folder.path().join("db")).unwrap();
        let answer = |n: i64| Write::Answer {
            ticket: Ticket { key: n.to_string(), fingerprint: [0; 32] },
            json: n.to_string(),
        };
        store.commit((0..=ANSWERS_MAX).map(answer)).unwrap();
        assert_eq!(store.answer("0").unwrap(), None);
        assert_eq!(store.answer("1").unwrap(), Some(([0; 32], "1".into())));
    }
}
