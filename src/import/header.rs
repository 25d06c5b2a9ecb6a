//! Finds the row of headings. Invariant: rows above it are given up only if they look like a title, so
//! someone called Nick in the middle of a list costs nobody their place.

use super::Report;
use super::report::{Answer, quote};
use super::table::{Extent, Row, Table};
use super::value::{self, Kind};
use super::words::{self, Meaning};
use crate::msg;

/// How far down the headings may stand.
const SEARCH_ROWS: usize = 30;

/// The index of the header row: one with headings that we know, or else one unlike the rows below it.
pub fn find(table: &Table) -> Option<usize> {
    match (known(table), by_contrast(table)) {
        // A title such as "Participants", above headings in a language that we don't know.
        (Some(title), Some(header)) if title < header && table.row(title).filled() == 1 => Some(header),
        (known, contrasting) => known.or(contrasting),
    }
}

/// How much a row reads like headings: 2 for each that we know, and 1 for each phrase with such a word.
pub fn score(row: Row) -> usize {
    row.texts().filter_map(words::sense).map(|sense| 1 + usize::from(sense.exact)).sum()
}

/// Whether a row heads a further table. People's own rows have one or two of the signs by chance.
pub fn starts_table(table: &Table, index: usize) -> bool {
    let (row, has_title) = (table.row(index), table.title_of(index).is_some());
    let has_gap = table.follows_gap(index) || has_title && table.follows_gap(index - 1);
    if row.filled() < 2 || !has_gap && !has_title && index >= SEARCH_ROWS {
        return false;
    }
    if row.texts().any(|text| text.starts_with(|c: char| c.is_ascii_digit()) || is_value(text)) {
        // A closing summary, with a label and a figure to a line.
        return has_gap && has_title && row.filled() == 2 && index > 1 && table.row(index - 2).filled() > 3;
    }
    let signs =
        [has_gap, has_title, score(row) > 2, score(row) > 5, says_name(row), contrasts(table, index, 2)];
    signs.into_iter().filter(|sign| *sign).count() > 2
}

/// Tells the host what the top row was taken for, and asks if it could be the other thing.
pub fn explain(table: &Table, index: usize, is_header: bool, report: &mut Report) {
    let (row, text) = (table.row(index), quote(table.row(index).first()));
    let person = Answer::new(msg!("import.answer_person"), "header_row", 0);
    let heading = Answer::new(msg!("import.answer_heading"), "header_row", row.number);
    let question = msg!("import.ask_heading", text = text.clone());
    let may_be_a_name = exact(&text).is_none() || text.chars().count() <= "Alias".len();
    match is_header {
        true if says_name(row) || score(row) > 2 => {}
        true if row.filled() == 1 && may_be_a_name => report.ask(question, [heading, person]),
        true => report.notes.push(msg!("import.guess_header", row = row.number, text = text)),
        false if is_lone_heading(row) || stands_apart(table, index) => {
            report.ask(question, [person, heading])
        }
        false if table.extent == Extent::Lines => {}
        false => report.notes.push(msg!("import.guess_no_header", text = text)),
    }
}

/// A lone cell that lacks what all those below it have: a space, an at sign or a small first letter.
fn stands_apart(table: &Table, index: usize) -> bool {
    let marks: [fn(&str) -> bool; 3] =
        [|text| text.contains(' '), |text| text.contains('@'), |text| text.starts_with(char::is_lowercase)];
    let (row, below) = (table.row(index), table.rows().skip(index + 1).take(SEARCH_ROWS));
    let is_unlike = |has: fn(&str) -> bool| !has(row.first()) && below.clone().all(|row| has(row.first()));
    row.filled() == 1 && table.len() > index + 3 && marks.into_iter().any(is_unlike)
}

pub fn known(table: &Table) -> Option<usize> {
    // Only the keys of records stand in row 0.
    if table.rows().next()?.number == 0 {
        return Some(0);
    }
    let rank = |row: Row| (row.filled() > 1 && says_name(row), score(row), says_name(row));
    (0..table.len().min(SEARCH_ROWS))
        .rev()
        .filter(|index| is_known(table, *index))
        .max_by_key(|at| rank(table.row(*at)))
}

/// A row of one cell that can only be the heading of a list of people, or very nearly.
pub fn is_lone_heading(row: Row) -> bool {
    use Meaning::*;
    let is_heading = |text: &str| match words::sense(text) {
        Some(sense) if sense.exact => {
            matches!(sense.meaning, Name | Handle | Person | FirstName | Address | Platform | Weight)
        }
        // "Twitch name" and "What is your name?", but not "Nick Brindle" or "No Name".
        Some(sense) => {
            let says_whose = text.split(' ').any(|word| matches!(exact(word), Some(Platform | Person)));
            sense.meaning == Person
                || matches!(sense.meaning, Name | Handle) && (says_whose || text.ends_with(['?', ':']))
        }
        None => false,
    };
    row.filled() == 1 && row.texts().all(is_heading)
}

/// Unlike Nick, nobody is called Name.
fn says_name(row: Row) -> bool {
    row.texts().any(|text| exact(text) == Some(Meaning::Name))
}

fn exact(text: &str) -> Option<Meaning> {
    words::sense(text).filter(|sense| sense.exact).map(|sense| sense.meaning)
}

fn is_value(text: &str) -> bool {
    value::kind(text) != Kind::Text && exact(text).is_none()
}

fn is_known(table: &Table, index: usize) -> bool {
    let row = table.row(index);
    let mut above = table.rows_in(0..index);
    if row.filled() == 1 {
        return is_lone_heading(row)
            && (index == 0 || says_name(row) && index == 1 || index == title_rows(table));
    }
    let exact_count = row.texts().filter_map(exact).count();
    let value_count = row.texts().filter(|text| is_value(text)).count();
    if exact_count >= 2 && exact_count > value_count {
        return true;
    }
    // "Nick Brindle" holds a known word too, so a phrase counts only in company or as a question.
    let is_question = |text: &str| text.ends_with('?') || text.to_lowercase().ends_with(" name");
    // So does "Ada, Student", but then the next row scores as much.
    let below = table.rows().nth(index + 1).map_or(0, score);
    let is_worded = score(row) + usize::from(row.texts().any(is_question)) > below.max(1);
    (says_name(row) || is_worded && value_count == 0) && above.all(|title| title.filled() < row.filled())
}

/// The first full row, if it is all words while some column below it holds numbers, dates or the like.
fn by_contrast(table: &Table) -> Option<usize> {
    let head = || table.rows().take(SEARCH_ROWS);
    let widest = head().map(Row::filled).max()?;
    let index = head().position(|row| row.filled() * 2 > widest && !is_comment(row))?;
    let row = table.row(index);
    (row.filled() > 1 && !row.texts().any(is_value) && contrasts(table, index, SEARCH_ROWS)).then_some(index)
}

/// Whether some word of a row has numbers, dates or the like in the `depth` rows under it.
fn contrasts(table: &Table, index: usize, depth: usize) -> bool {
    table.row(index).cells().any(|(column, heading)| {
        let below = table
            .rows_in(index + 1..table.len())
            .take(depth)
            .map(|row| row.get(column))
            .filter(|text| !text.is_empty());
        let (typed, worded): (Vec<_>, Vec<_>) = below.partition(|text| value::kind(text) != Kind::Text);
        typed.len() > worded.len() * 3 && !heading.contains(|c: char| c.is_ascii_digit())
    })
}

fn is_comment(row: Row) -> bool {
    row.get(0).starts_with("# ")
}

/// In a list with no headings, how many rows at the top are comments, or a title set off by a gap.
pub fn title_rows(table: &Table) -> usize {
    let comments = table.rows().take(SEARCH_ROWS).take_while(|row| is_comment(*row)).count();
    if comments + 1 >= table.len() {
        return 0;
    }
    let (title, next) = (table.row(comments), table.row(comments + 1));
    let is_unlike = next.filled() > 1 || exact(next.first()).is_some();
    comments + usize::from(title.filled() == 1 && table.follows_gap(comments + 1) && is_unlike)
}
