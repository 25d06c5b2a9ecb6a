//! Picks the columns of names and ids when the host has not. Invariant: a pick that the headings do not
//! settle is noted as a guess, asked about or refused.

use std::cmp::Reverse;

use super::Report;
use super::columns::{Column, Pick, labels};
use super::report::quote;
use super::value::{self, Kind};
use super::words::{self, Meaning, Word};
use crate::engine::Refusal;
use crate::msg;

/// The name column, and the surname column to join to it.
pub fn name<'a>(columns: &'a [Column], report: &mut Report) -> Result<(&'a Column<'a>, Pick<'a>), Refusal> {
    let is_blank =
        |c: &&Column| c.filled == 0 && matches!(c.meaning(), Some(Meaning::Name | Meaning::Handle));
    report
        .notes
        .extend(columns.iter().find(is_blank).map(|c| msg!("import.blank_names", column = c.label())));
    let mut named: Vec<_> = columns.iter().filter(|column| name_rank(column) > 0).collect();
    let fullest = named.iter().map(|column| column.filled).max().unwrap_or_default();
    // An optional question that few answered gives way to one that all did.
    named.sort_by_key(|column| Reverse((column.filled * 2 > fullest, name_rank(column))));
    let Some(&best) = named.first() else { return Ok((unnamed(columns, report)?, None)) };
    let (name, surname) = split_name(&named, best).map_or((best, None), |(first, last)| (first, Some(last)));
    let is_rival = |column: &&Column| {
        matches!(column.meaning(), Some(Meaning::Name | Meaning::Handle | Meaning::Person))
            && column.index != name.index
            && surname.is_none_or(|surname| surname.index != column.index)
    };
    let rivals = labels(named.iter().copied().filter(is_rival));
    if !rivals.is_empty() {
        report.notes.push(msg!("import.guess_among_names", column = name.label(), others = rivals));
    } else if !name.is_exact() || name.means(Meaning::Platform) {
        report.notes.push(msg!("import.guess_name", column = name.label()));
    }
    Ok((name, surname))
}

fn name_rank(column: &Column) -> u8 {
    // Google Forms heads its column of addresses "Username".
    let holds_names = match column.kind {
        Kind::Text | Kind::YesNo => column.means(Meaning::Handle) || !is_state(column),
        Kind::Number => column.is_exact() && !column.means(Meaning::Person),
        _ => false,
    };
    match (column.meaning().filter(|_| holds_names), column.is_exact()) {
        (Some(Meaning::Name), true) => 9,
        (Some(Meaning::Handle), true) => 8,
        (Some(Meaning::Handle), false) => 7,
        (Some(Meaning::FirstName), _) => 6,
        (Some(Meaning::Person), true) if column.kind == Kind::Text => 5,
        (Some(Meaning::Name), false) => 4,
        (Some(Meaning::Surname), _) => 3,
        (Some(Meaning::Platform | Meaning::Person), _) if column.kind == Kind::Text => 2,
        _ => 0,
    }
}

/// A bare "Name" is the first name beside "Surname", and the surname beside "Vorname".
fn split_name<'a>(named: &[&'a Column], best: &'a Column) -> Option<(&'a Column<'a>, &'a Column<'a>)> {
    let find = |meaning| named.iter().copied().find(|column| column.means(meaning));
    let is_apart_from = |part: &Column| {
        !part.mostly(|text| best.sample.iter().any(|whole| *whole != text && whole.contains(text)))
    };
    match (best.meaning()?, find(Meaning::FirstName), find(Meaning::Surname)) {
        (Meaning::FirstName, _, Some(last)) => Some((best, last)),
        (Meaning::Name, None, Some(last)) if is_apart_from(last) => Some((best, last)),
        (Meaning::Name, Some(first), None) if is_apart_from(first) => Some((first, best)),
        _ => None,
    }
}

fn is_state(column: &Column) -> bool {
    column.sample.iter().all(|text| Word::Filler.is(text) || Word::Gone.is(text))
}

/// What people write in a comment, rather than call themselves.
fn is_sentence(text: &str) -> bool {
    let words = text.split(' ').count();
    words > 4 || words > 1 && (text.starts_with(char::is_lowercase) || text.ends_with(['!', '?']))
}

/// With no heading to go by: the column of words that reads most like names, or addresses, or anything.
fn unnamed<'a>(columns: &'a [Column<'a>], report: &mut Report) -> Result<&'a Column<'a>, Refusal> {
    let used: Vec<_> = columns.iter().filter(|column| column.filled > 0).collect();
    let may_be = |column: &&Column| {
        matches!(column.meaning(), None | Some(Meaning::PersonId | Meaning::Id))
            || columns.len() == 1 && column.means(Meaning::Weight) && column.kind == Kind::Text
    };
    let is_varied = |c: &&Column| c.is_full() && c.distinct() * 2 > c.sample.len();
    let mut worded: Vec<_> = used.iter().copied().filter(may_be).collect();
    worded.retain(|column| column.kind == Kind::Text && !is_state(column));
    worded.sort_by_key(|column| {
        let variety =
            if is_varied(column) { (usize::MAX, true) } else { (column.distinct(), !column.is_full()) };
        Reverse((column.mostly(|text| text.starts_with('@')), !column.mostly(is_sentence), variety))
    });
    let found = (worded.first().copied().filter(is_varied))
        .or_else(|| used.iter().copied().find(|column| column.kind == Kind::Address))
        .or_else(|| worded.first().copied())
        .or_else(|| used.first().copied().filter(|c| used.len() == 1 && may_be(c) || c.heading.is_empty()))
        .ok_or_else(|| Refusal::invalid(msg!("import.no_name_column", columns = labels(columns))))?;
    worded.retain(|column| column.index != found.index && column.distinct() * 2 > found.distinct());
    let answer = |column: &Column| {
        let label = msg!("import.answer_names", column = column.label(), example = quote(column.sample[0]));
        column.answer(label, "name_column")
    };
    report.ask(msg!("import.ask_names"), [found].into_iter().chain(worded).map(answer));
    if found.kind == Kind::Address {
        report.notes.push(msg!("import.addresses_masked"));
    } else if found.kind == Kind::Number {
        report.notes.push(msg!("import.names_are_numbers", column = found.label()));
    } else if columns.len() > 1 {
        report.notes.push(msg!("import.guess_name", column = found.label()));
    }
    Ok(found)
}

pub fn id<'a>(columns: &'a [Column<'a>], name: &Column, report: &mut Report) -> Pick<'a> {
    // A value that different people share names the channel or the event, not the person.
    let varies =
        |c: &&Column| c.filled < 3 || c.distinct() * name.sample.len() * 2 > name.distinct() * c.sample.len();
    let others = || columns.iter().filter(|c| c.index != name.index && c.filled > 0).filter(varies);
    // No two people have one username, so a bare id that never repeats beside it is that of the row.
    let has_row_ids = name.means(Meaning::Handle) && name.is_exact() || columns.iter().any(Column::is_log);
    let is_of_rows = |c: &Column| c.numbers_rows() || has_row_ids && c.is_unique();
    let found = (others().find(|column| holds_channels(column)))
        .or_else(|| others().find(|column| column.means(Meaning::PersonId)))
        .or_else(|| others().find(|column| column.means(Meaning::Id) && !is_of_rows(column)));
    let is_id = |column: &&Column| matches!(column.meaning(), Some(Meaning::PersonId | Meaning::Id));
    match columns.iter().filter(is_id).find(|column| is_rounded(column)) {
        Some(rounded) if found.is_none_or(|found| found.index == rounded.index) => {
            report.notes.push(msg!("import.ids_rounded", column = rounded.label()));
            None
        }
        _ => found,
    }
}

fn holds_channels(column: &Column) -> bool {
    column.mostly(|text| value::channel_id(text).is_some())
}

/// A spreadsheet keeps 15 digits of a number, which makes different long ids equal.
fn is_rounded(column: &Column) -> bool {
    let is_cut = |id: &&str| id.len() > 16 && id.ends_with("00");
    column.kind == Kind::Number
        && (column.sample.iter().any(|id| id.contains("E+") || id.contains("e+"))
            || column.sample.iter().all(is_cut))
}

/// Ids from a known platform match those of its chatters. Others match only lists with the same heading.
pub fn id_prefix(column: &Column) -> String {
    let key = words::key(column.heading);
    match key.as_str() {
        _ if holds_channels(column) => "youtube".into(),
        "authorid" | "discordid" | "discorduserid" => "discord".into(),
        "twitchid" | "twitchuserid" if column.kind == Kind::Number => "twitch".into(),
        _ => format!("list-{}", &key[..key.floor_char_boundary(24)]),
    }
}
