//! Finds the table of people in a file that may hold several, as a meeting's report does.
//! Invariant: every row outside that table is counted in the report.

use std::collections::HashSet;
use std::ops::Range;

use super::report::{Answer, Fate, quote};
use super::table::{Extent, Table};
use super::{Choices, Report, SHEETS_MAX, columns, header, roles, words};
use crate::engine::{Refusal, names};
use crate::msg;

/// How many rows of each table are looked at to choose among them.
const SAMPLE_ROWS: usize = 1000;
/// A row under a heading such as "Name" counts for this many rows of any other table.
const NAMED_WORTH: usize = 20;

/// One table of a file. Rows go by index.
#[derive(Clone)]
pub struct Part {
    pub header: Option<usize>,
    pub rows: Range<usize>,
}

pub fn of_people(table: &Table, choices: &Choices, report: &mut Report) -> Result<Part, Refusal> {
    let part = match choices.header_row {
        _ if table.len() == 0 => return Err(Refusal::invalid(msg!("import.nobody"))),
        Some(0) => Part { header: None, rows: 0..table.len() },
        Some(number) => {
            let missing = || Refusal::invalid(msg!("import.no_such_row", row = number));
            let header = table.rows().position(|row| row.number == number).ok_or_else(missing)?;
            let mut parts = split(table, Some(header)).into_iter();
            parts.find(|part| part.header == Some(header)).ok_or_else(missing)?
        }
        None if table.extent == Extent::Lines => Part { header: None, rows: 0..table.len() },
        None => likeliest(table, split(table, header::find(table)), report),
    };
    let top = part.header.unwrap_or(part.rows.start);
    report.used.header_row = part.header.map_or(0, |header| table.row(header).number);
    if choices.header_row.is_none() {
        header::explain(table, top, part.header.is_some(), report);
    }
    table.rows_in(0..top).for_each(|row| report.skip(Fate::Title, row.number, row.first()));
    let below = table.rows_in(part.rows.end..table.len());
    below.for_each(|row| report.skip(Fate::OtherTable, row.number, row.first()));
    Ok(part)
}

/// The same headings again continue a table, unless it is that of the hosts.
fn split(table: &Table, known: Option<usize>) -> Vec<Part> {
    let top = Part { header: None, rows: header::title_rows(table)..table.len() };
    let mut parts = if known.is_none() { vec![top] } else { Vec::new() };
    for index in (0..table.len()).filter(|index| known == Some(*index) || header::starts_table(table, *index))
    {
        if let Some(last) = parts.last_mut() {
            let is_same = last.header.is_some_and(|at| table.row(at).cells().eq(table.row(index).cells()));
            if is_same && known != Some(index) && !is_of_hosts(table, last) {
                continue;
            }
            last.rows.end = last.rows.start.max(index - usize::from(table.title_of(index).is_some()));
        }
        parts.push(Part { header: Some(index), rows: index + 1..table.len() });
    }
    parts
}

fn is_of_hosts(table: &Table, part: &Part) -> bool {
    let title = part.header.and_then(|header| table.title_of(header));
    title.is_some_and(|title| title.first().split(' ').any(|word| words::Word::Staff.is(word)))
}

/// The first of the tables with the most people. The host is asked if another has many that it lacks.
fn likeliest(table: &Table, parts: Vec<Part>, report: &mut Report) -> Part {
    let found: Vec<_> = parts.iter().take(SHEETS_MAX).map(|part| (part, people(table, part))).collect();
    let best = found.iter().rev().max_by_key(|(_, (names, worth))| names.len() * worth);
    let (best, (best_names, best_worth)) = best.unwrap_or(&found[0]);
    let rivals = found.iter().filter(|(_, (names, worth))| {
        names.difference(best_names).count() * worth * 2 > best_names.len() * best_worth
    });
    let answer = |part: &Part| {
        let top = part.header.unwrap_or(part.rows.start);
        let (row, text) = (table.row(top).number, table.title_of(top).unwrap_or(table.row(top)).first());
        let label = msg!("import.answer_table", row = row, text = quote(text));
        Answer::new(label, "header_row", part.header.map_or(0, |_| row))
    };
    let answers = [*best].into_iter().chain(rivals.map(|(part, _)| *part)).map(answer);
    report.ask(msg!("import.ask_table"), answers);
    (*best).clone()
}

/// The different names in a table, and how much each counts for.
fn people(table: &Table, part: &Part) -> (HashSet<String>, usize) {
    let rows = part.rows.start..part.rows.end.min(part.rows.start + SAMPLE_ROWS);
    let columns = columns::survey(table, &Part { header: part.header, rows: rows.clone() });
    match roles::name(&columns, &mut Report::default()) {
        Ok((column, _)) if !is_of_hosts(table, part) => {
            let names = table.rows_in(rows).map(|row| names::fold(row.get(column.index)));
            (names.collect(), if words::names_people(column.heading) { NAMED_WORTH } else { 1 })
        }
        _ => (HashSet::new(), 0),
    }
}
