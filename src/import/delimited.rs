//! Splits text into a table. Invariant: a stray quote never swallows the rows after it.
//!
//! The `csv` crate accepts any quoting without complaint, which loses people silently, so fields are
//! split here.

use std::borrow::Cow;

use super::Separator;
use super::table::{Extent, Table};
use super::value::{self, Kind};
use crate::engine::Refusal;
use crate::msg;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// The lines with their numbers, whichever of the three line ends they have.
pub fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split(['\r', '\u{2028}'])))
}

/// Empties the first line, so that the others keep their numbers.
pub fn past_first_line(text: &str) -> &str {
    text.trim_start_matches(|c| !LINE_ENDS.contains(&c))
}

/// One name to a line, exactly as it stands.
pub fn plain(text: &str) -> Result<Table, Refusal> {
    let mut table = Table::new(Extent::Lines);
    lines(text).try_for_each(|(number, line)| table.put(number, 0, line))?;
    Ok(table)
}

/// `name|amount`, where the name may hold the separator too and the amount may be missing.
pub fn split_at_last(text: &str, separator: Separator) -> Result<Table, Refusal> {
    let mut table = Table::default();
    for (number, line) in lines(text) {
        let is_amount = |tail: &str| tail.trim().is_empty() || value::kind(tail.trim()) != Kind::Text;
        let parts = line.rsplit_once(separator.mark()).filter(|(_, tail)| is_amount(tail));
        let (name, amount) = parts.unwrap_or((line, ""));
        table.put(number, 0, name)?;
        table.put(number, 1, amount)?;
    }
    Ok(table)
}

/// Adds rows to `table` until it has `rows_max`. After a refusal it holds those before the fault.
pub fn split(text: &str, separator: Separator, rows_max: usize, table: &mut Table) -> Result<(), Refusal> {
    let (mut rest, mut line, mark) = (text, 1, separator.mark());
    while !rest.is_empty() && table.len() < rows_max {
        let number = line;
        for column in 0.. {
            let open_quote = || Refusal::invalid(msg!("import.open_quote", row = line));
            let (value, tail) = field(rest, mark).ok_or_else(open_quote)?;
            table.put(number, column, &value)?;
            if value.contains(LINE_ENDS) {
                line += (value.matches(LINE_ENDS).count() - value.matches("\r\n").count()) as u32;
            }
            if let Some(next) = tail.strip_prefix(mark).filter(|_| separator != Separator::None) {
                rest = next;
            } else {
                table.end_line(number, column + 1);
                rest = tail.strip_prefix("\r\n").or(tail.get(1..)).unwrap_or_default();
                break;
            }
        }
        line += 1;
    }
    Ok(())
}

/// The next field and what follows it, or `None` if it opens a quote that is not closed.
fn field(text: &str, mark: char) -> Option<(Cow<'_, str>, &str)> {
    let ends = [mark, '\r', '\n'];
    if let Some(inner) = text.trim_start_matches(' ').strip_prefix('"') {
        let end = closing_quote(inner)?;
        let (value, tail) = (&inner[..end], inner[end + 1..].trim_start_matches(' '));
        if tail.is_empty() || tail.starts_with(ends) {
            return Some((value.replace("\"\"", "\"").into(), tail));
        }
        // In `"Ace" Brindle` the quotes are part of the name, but they cannot span fields.
        if value.contains(ends) {
            return None;
        }
    }
    let (value, tail) = text.split_at(text.find(ends).unwrap_or(text.len()));
    Some((value.into(), tail))
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut at = text.find('"')?;
    while text[at + 1..].starts_with('"') {
        at += 2 + text[at + 2..].find('"')?;
    }
    Some(at)
}
