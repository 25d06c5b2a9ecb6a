//! Reads the lists that hosts have (text, CSV, workbooks, saved wheels) into entrants.
//!
//! Every format becomes a `Table`; `tables` finds the people's rows, `layout` what each column is for, and
//! `gather` the people. Invariant: no row is dropped or merged, and nothing is guessed, without a word
//! in the [`Report`]; and whatever the bytes, memory stays within the limits below.

mod choices;
mod columns;
mod delimited;
mod encoding;
mod gather;
mod header;
mod json;
mod layout;
mod money;
mod ods;
mod people;
mod report;
mod roles;
mod separator;
mod source;
mod table;
mod tables;
mod tickets;
mod value;
mod words;
mod workbook;

#[cfg(test)]
mod tests;

pub use choices::{Choices, Repeats, Separator};
pub use report::{ListPreview, Report};

use crate::engine::Refusal;
use crate::engine::picker::Entrant;
use crate::msg;

const MIB: usize = 1 << 20;
pub const FILE_BYTES_MAX: usize = 64 * MIB;
/// More than the limit on entrants, since rows repeat.
const ROWS_MAX: usize = 2_000_000;
const COLUMNS_MAX: usize = 1000;
const CELLS_MAX: usize = 16_000_000;
const SHEETS_MAX: usize = 100;

/// The outcome of reading a file. After a refusal, the report still has what the host needs to choose
/// another reading.
#[derive(Debug)]
pub struct Reading {
    pub entrants: Result<Vec<Entrant>, Refusal>,
    pub report: Report,
}

/// Reads a list. The content tells the format; `file_name` only tells plain text from a table.
pub fn read(bytes: &[u8], file_name: &str, choices: &Choices) -> Reading {
    read_priced(bytes, file_name, choices, None)
}

/// As [`read`]. With a `price`, the column of tickets is money, and each such amount is one ticket.
pub fn read_priced(bytes: &[u8], file_name: &str, choices: &Choices, price: Option<&str>) -> Reading {
    let mut report = Report::default();
    let entrants = source::open(bytes, file_name, choices, &mut report).and_then(|table| {
        let part = tables::of_people(&table, choices, &mut report)?;
        let columns = columns::survey(&table, &part);
        let layout = layout::decide(&table, part, &columns, choices, price, &mut report)?;
        gather::entrants(&layout, choices, &mut report)
    });
    report.note_questions(entrants.is_ok());
    Reading { entrants, report }
}

/// The refusal for a file over [`FILE_BYTES_MAX`], for callers that can tell before they hold it all.
pub fn file_too_large() -> Refusal {
    Refusal::too_large(msg!("import.file_too_large", max = FILE_BYTES_MAX / MIB))
}
