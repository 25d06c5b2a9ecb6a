//! Works out how a text file is divided into columns, by trying each way on its first rows.
//! Invariant: plain text is a table only if it has tabs; its commas belong to the names.

use super::delimited;
use super::report::Answer;
use super::table::{Row, Table};
use super::value::{self, Kind};
use super::{Choices, Report, Separator, header};
use crate::engine::Refusal;
use crate::msg;

const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 256 * 1024;

pub fn table(text: &str, is_plain: bool, choices: &Choices, report: &mut Report) -> Result<Table, Refusal> {
    // Excel's `sep=;` line.
    let hint = text.trim_start_matches('"').get(..5).unwrap_or_default().to_lowercase();
    let declared = Separator::MARKS.into_iter().find(|separator| hint == format!("sep={}", separator.mark()));
    let text = if declared.is_some() { delimited::past_first_line(text) } else { text };
    let head = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let separator = choices.separator.or(declared).unwrap_or_else(|| detect(head, is_plain, report));
    report.used.separator = Some(separator);
    if separator == Separator::None && is_plain {
        return delimited::plain(text);
    }
    if declared.is_none() && has_separators_in_names(&sample(head, separator), head, separator) {
        return delimited::split_at_last(text, separator);
    }
    let mut table = Table::default();
    delimited::split(text, separator, usize::MAX, &mut table).map(|()| table)
}

fn sample(text: &str, separator: Separator) -> Table {
    let mut table = Table::default();
    // A wrong separator often breaks the quoting, and is then judged by the rows before the break.
    let _ = delimited::split(text, separator, SAMPLE_ROWS, &mut table);
    table
}

/// The signs that a separator is the right one, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    headings: usize,
    /// Rows that split into a number, a date or the like, and something else.
    typed_rows: usize,
    split_rows: usize,
    rows: usize,
}

impl Evidence {
    fn of(text: &str, separator: Separator) -> Self {
        let table = sample(text, separator);
        let split = table.rows().filter(|row| row.width.is_none_or(|width| width > 1));
        let is_typed = |row: &Row| row.filled() > 1 && row.texts().any(|t| value::kind(t) != Kind::Text);
        let header = header::known(&table).map(|index| table.row(index));
        Self {
            headings: header.filter(|row| row.width != Some(1)).map_or(0, header::score),
            typed_rows: split.clone().filter(is_typed).count(),
            split_rows: split.count(),
            rows: table.len(),
        }
    }

    fn splits_most(self) -> bool {
        self.split_rows > 0 && self.split_rows * 5 >= self.rows * 4
    }
}

fn detect(text: &str, is_plain: bool, report: &mut Report) -> Separator {
    let tried = Separator::MARKS.map(|separator| (Evidence::of(text, separator), separator));
    let (best, separator) = tried.into_iter().rev().max_by_key(|(evidence, _)| *evidence).unwrap_or(tried[0]);
    let lines = sample(text, Separator::None);
    let has_lone_heading = lines.len() > 0 && header::is_lone_heading(lines.row(0));
    if is_plain {
        let (tabs, _) = tried[0];
        let has_columns = sample(text, Separator::Tab).rows().any(|row| row.filled() > 1);
        let is_table = tabs.headings > 1 || tabs.splits_most() || tabs.typed_rows * 3 >= tabs.rows;
        if has_columns && is_table {
            report.notes.push(msg!("import.guess_tabs"));
            return Separator::Tab;
        }
        if tabs.typed_rows > 0 || best.headings > 1 || best.typed_rows * 2 > best.rows {
            let name = format!("{separator:?}").to_lowercase();
            let whole = Answer::new(msg!("import.answer_lines"), "separator", "none");
            let split = Answer::new(msg!("import.answer_split"), "separator", name);
            report.ask(msg!("import.ask_split"), [whole, split]);
        } else if lines.len() == 1 && best.split_rows == 1 {
            report.notes.push(msg!("import.one_line"));
        }
        return Separator::None;
    }
    if best.headings > 1 || best.headings > 0 && !has_lone_heading {
        return separator;
    }
    // "Varnholt, Edda" is how people write; programs put no space after the comma.
    let is_prose = separator == Separator::Comma
        && lines.rows().all(|row| row.get(0).split(',').skip(1).all(|tail| tail.starts_with(' ')));
    if !has_lone_heading && (best.typed_rows > 0 || best.splits_most() && !is_prose) {
        return separator;
    }
    if best.split_rows > 0 {
        report.notes.push(msg!("import.guess_lines"));
    }
    Separator::None
}

/// Auction lists are `name,amount` or `name|amount` with no header and no quoting.
fn has_separators_in_names(sample: &Table, text: &str, separator: Separator) -> bool {
    let split: Vec<_> = sample.rows().filter(|row| row.filled() > 1).collect();
    let has_amount = |row: &&Row| row.texts().last().map(value::kind) == Some(Kind::Number);
    let is_word =
        |row: &Row, at| !row.get(at).is_empty() && (at == 0 || value::kind(row.get(at)) == Kind::Text);
    let is_worded = |row: &Row| (0..row.filled() - 1).all(|column| is_word(row, column));
    let is_wide = |row: &Row| row.filled() > 2;
    (separator == Separator::Pipe || separator == Separator::Comma && !split.iter().all(is_wide))
        && split.iter().any(is_wide)
        && split.iter().all(is_worded)
        && split.iter().filter(has_amount).count() * 2 > split.len()
        && header::find(sample).is_none()
        && !delimited::lines(text).take(SAMPLE_ROWS).any(|(_, line)| line.starts_with('"'))
}
