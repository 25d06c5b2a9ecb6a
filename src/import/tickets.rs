//! Picks the column of tickets. Invariant: a pick that the headings do not settle is put to
//! the host as a question, and money is never tickets unless the host says so.

use super::Report;
use super::columns::{Column, Pick, labels};
use super::report::Answer;
use super::value::Kind;
use super::words::{self, Meaning};
use crate::engine::Refusal;
use crate::msg;

pub fn column<'a>(columns: &'a [Column], name: &Column, report: &mut Report) -> Result<Pick<'a>, Refusal> {
    let is_counted = |column: &Column| column.kind == Kind::Number;
    let others = || columns.iter().filter(|column| column.index != name.index && column.filled > 0);
    let is_exact = others().any(|column| column.means(Meaning::Weight) && column.is_exact());
    let is_headed = |c: &&Column| c.means(Meaning::Weight) && (c.is_exact() || !is_exact && is_counted(c));
    let headed: Vec<_> = others().filter(is_headed).collect();
    match headed[..] {
        [] => {}
        [only] if only.is_serial() => return Ok(ask([None, Some(only)], report)),
        [only] => return Ok(Some(only)),
        _ => {
            ask(headed.iter().copied().map(Some), report);
            let message = msg!("import.several_weights", columns = labels(headed));
            return Err(Refusal { code: "several_weights", ..Refusal::invalid(message) });
        }
    }
    let (is_log, is_about_money) = (columns.iter().any(Column::is_log), columns.iter().any(Column::is_money));
    let fullest = others().filter(|c| is_counted(c)).map(|column| column.filled).max().unwrap_or_default();
    let could_be = |column: &&Column| match column.meaning() {
        Some(Meaning::Amount) => !is_about_money && !column.has_fractions(),
        _ if is_log || !is_counted(column) || column.is_serial() => false,
        Some(Meaning::Quantity | Meaning::Points) => !column.has_fractions(),
        Some(_) => words::key(column.heading) == "ticket",
        None if column.index < name.index && column.numbers_rows() => false,
        // A few stray numbers further right are a fault in their rows, not a column.
        None => column.filled * 2 > fullest && (column.heading.is_empty() || !column.has_fractions()),
    };
    let possible: Vec<_> = others().filter(could_be).collect();
    let taken = possible.iter().copied().find(|column| match column.meaning() {
        Some(Meaning::Amount | Meaning::Quantity) => !is_about_money,
        _ if column.index < name.index && column.is_unique() && !column.mostly(|text| text.len() < 4) => {
            false
        }
        _ => name.heading.is_empty() && possible.len() == 1 && column.index.abs_diff(name.index) == 1,
    });
    if let Some(money) = others().find(|c| c.means(Meaning::Amount)).filter(|_| taken.is_none()) {
        report.notes.push(msg!("import.money_unused", column = money.label()));
    }
    let rest = possible.into_iter().filter(|column| taken.is_none_or(|taken| taken.index != column.index));
    Ok(ask(taken.into_iter().map(Some).chain([None]).chain(rest.map(Some)), report))
}

/// Takes the first of `picks`, and offers the rest.
fn ask<'a>(picks: impl IntoIterator<Item = Pick<'a>>, report: &mut Report) -> Pick<'a> {
    let picks: Vec<_> = picks.into_iter().collect();
    let answer = |pick: &Pick| match pick {
        Some(c) => c.answer(msg!("import.answer_column", column = c.label()), "weight_column"),
        None => Answer::new(msg!("import.answer_one_each"), "weight_column", "none"),
    };
    report.ask(msg!("import.ask_tickets"), picks.iter().map(answer));
    picks[0]
}
