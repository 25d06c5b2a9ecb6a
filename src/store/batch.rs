//! Inserts many rows, a batch to a statement, which takes half the time of one each.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, params_from_iter};

pub(super) const ROWS: usize = 50;

/// `head` is the statement up to its `values`.
pub(super) fn insert_all<'a, Row, const COLUMNS: usize>(
    connection: &Connection,
    head: &str,
    rows: &'a [Row],
    values: impl Fn(&'a Row) -> [ValueRef<'a>; COLUMNS],
) -> rusqlite::Result<()> {
    let (whole, rest) = rows.split_at(rows.len() / ROWS * ROWS);
    for (rows, at_once) in [(whole, ROWS), (rest, 1)] {
        if rows.is_empty() {
            continue;
        }
        let one = format!("({})", ["?"; COLUMNS].join(","));
        let mut insert =
            connection.prepare_cached(&format!("{head} values {}", vec![one; at_once].join(",")))?;
        for batch in rows.chunks(at_once) {
            insert.execute(params_from_iter(batch.iter().flat_map(&values)))?;
        }
    }
    Ok(())
}

pub(super) fn whole<'a>(number: u64) -> ValueRef<'a> {
    ValueRef::Integer(number as i64)
}

pub(super) fn text(text: Option<&String>) -> ValueRef<'_> {
    text.map_or(ValueRef::Null, |text| text.as_str().into())
}
