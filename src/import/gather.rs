//! Turns rows into entrants. Invariant: each row becomes an entrant, is counted in the report under the
//! reason why not, or stops the import.

use super::columns::{Column, Pick};
use super::layout::Layout;
use super::people::People;
use super::report::{Fate, quote};
use super::table::{Extent, Row};
use super::value::{self, Kind, NotWhole};
use super::words::{self, Meaning, Word};
use super::{Choices, Repeats, Report, roles};
use crate::engine::picker::Entrant;
use crate::engine::{Refusal, names};
use crate::msg;
use crate::text::Message;

/// How near the end a row of totals may stand.
const FOOT_ROWS: usize = 3;

/// Why a row gives nobody.
enum Out {
    Skipped(Fate, String),
    Unreadable(Message),
}

pub fn entrants(layout: &Layout, choices: &Choices, report: &mut Report) -> Result<Vec<Entrant>, Refusal> {
    let (table, rows) = (layout.table, &layout.part.rows);
    let header = layout.part.header.map(|index| table.row(index));
    let is_header = |at| at < rows.end && header.is_some_and(|row| row.cells().eq(table.row(at).cells()));
    let others = layout.columns.iter().filter(|column| column.index != layout.name.index);
    let gates: Vec<_> = others.filter(|column| is_gate(column)).collect();
    let prefix = layout.id.map(roles::id_prefix).unwrap_or_default();
    let price = layout.money.as_ref().map(|money| money.price);
    let mut people = People::new(price.map_or(choices.repeats, |_| Repeats::Tickets), price.unwrap_or(1));
    let (mut broken_name, mut lost_letters) = (None, None);
    for (index, row) in rows.clone().zip(table.rows_in(rows.clone())) {
        let is_title = is_header(index) || is_header(index + 1) && table.title_of(index + 1).is_some();
        let out = if is_title { Some(skipped(Fate::Title, row)) } else { as_total(index, layout) };
        match out.map_or_else(|| person(row, layout, &gates, choices.everyone), Err) {
            Ok(entrant) => {
                let name = row.get(layout.name.index);
                broken_name = broken_name.or(name.contains(['\n', '\r', '\t']).then_some(row.number));
                // Saving in an encoding that lacks a name's letters turns each into a question mark.
                let has_lost_letters = name.starts_with("??") || name.contains('\u{fffd}');
                lost_letters = lost_letters.or(has_lost_letters.then_some(row.number));
                people.add(entrant, id(cell(row, layout.id), &prefix), row.number, report)?;
            }
            Err(Out::Skipped(fate, text)) => report.skip(fate, row.number, &text),
            Err(Out::Unreadable(why)) if choices.skip_bad => report.count(Fate::Unreadable, || why),
            Err(Out::Unreadable(why)) => return Err(Refusal { code: "bad_row", ..Refusal::invalid(why) }),
        }
    }
    report.notes.extend(broken_name.map(|row| msg!("import.name_spans_lines", row = row)));
    report.notes.extend(lost_letters.map(|row| msg!("import.lost_letters", row = row)));
    people.ask_about_repeats(layout, choices, report);
    people.finish(report)
}

fn cell<'a>(row: Row<'a>, column: Pick) -> &'a str {
    column.map_or("", |column| row.get(column.index))
}

fn skipped(fate: Fate, row: Row) -> Out {
    Out::Skipped(fate, row.texts().take(3).collect::<Vec<_>>().join(" · "))
}

/// A word such as "Total" with only figures beside it. Suma is a name too, so the figure must fit.
fn as_total(index: usize, layout: &Layout) -> Option<Out> {
    let row = (index + FOOT_ROWS >= layout.part.rows.end).then(|| layout.table.row(index))?;
    let is_figure = |text: &&str| matches!(value::kind(text), Kind::Number | Kind::Money);
    let [label] = row.texts().filter(|text| !is_figure(text)).collect::<Vec<_>>()[..] else { return None };
    if !Word::Total.is(label) || row.filled() == 1 && row.width.is_none_or(|width| width <= 2) {
        return None;
    }
    let tickets = |row: Row| value::whole(cell(row, layout.weight)).ok().filter(|_| layout.money.is_none());
    let above = layout.table.rows_in(layout.part.rows.start..index).filter_map(tickets);
    if tickets(row).is_none_or(|total| total == above.clone().fold(0, u64::saturating_add)) {
        return Some(skipped(Fate::Total, row));
    }
    let doubt = msg!("import.maybe_total", row = row.number, text = quote(label));
    (tickets(row)? > above.max()?).then_some(Out::Unreadable(doubt))
}

fn person(row: Row, layout: &Layout, gates: &[&Column], everyone: bool) -> Result<Entrant, Out> {
    if layout.width.is_some_and(|width| row.cells().any(|(column, _)| column >= width)) {
        return Err(Out::Unreadable(msg!("import.extra_cells", row = row.number)));
    }
    let mut entrant = match cell(row, layout.surname) {
        "" => Entrant::named(row.get(layout.name.index), 1),
        surname => Entrant::named(&format!("{} {surname}", row.get(layout.name.index)), 1),
    };
    let name = &entrant.name;
    if name.is_empty() || is_formula_error(name) {
        return Err(skipped(Fate::NoName, row));
    }
    gates.iter().try_for_each(|gate| pass(gate, row, name, everyone))?;
    if !everyone && is_filler(name, row, layout) {
        return Err(Out::Skipped(Fate::Filler, entrant.name));
    }
    if !everyone && layout.tier.is_some() && names::BOTS.split(' ').any(|bot| bot.eq_ignore_ascii_case(name))
    {
        return Err(Out::Skipped(Fate::Bot, entrant.name));
    }
    if name.len() > names::NAME_MAX && names::length(name) > names::NAME_MAX {
        let why = msg!("import.name_too_long", row = row.number, text = quote(name), max = names::NAME_MAX);
        return Err(Out::Unreadable(why));
    }
    entrant.weight = weight(row, layout).map_err(Out::Unreadable)?;
    entrant.roles.extend(layout.tier.map(|_| "subscriber".into()));
    entrant.tier =
        cell(row, layout.tier).bytes().find(|byte| b"123".contains(byte)).map(|digit| digit - b'0');
    if entrant.weight == 0 { Err(Out::Skipped(Fate::NoTickets, entrant.name)) } else { Ok(entrant) }
}

fn is_formula_error(name: &str) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#Н/Д", "#ССЫЛКА!", "#ЗНАЧ!", "#ИМЯ?"].contains(&name)
}

/// "Test Student", or "Points Possible" with no id. A username is somebody's, whatever it spells.
fn is_filler(name: &str, row: Row, layout: &Layout) -> bool {
    let lacks_id = layout.id.is_some() && cell(row, layout.id).is_empty();
    let is_of_marks = lacks_id && words::sense(name).is_some_and(|sense| sense.meaning == Meaning::Points);
    layout.table.extent != Extent::Lines
        && !layout.name.means(Meaning::Handle)
        && (is_of_marks || Word::Filler.is(name))
}

/// Whether a column says who is in. "Active" may head dates, but "Enabled" is a switch whatever it holds.
fn is_gate(column: &Column) -> bool {
    let is_switch = || !column.mostly(|text| words::yes_or_no(text).is_none());
    match column.meaning() {
        Some(Meaning::Enabled | Meaning::Disabled) => is_switch() || words::key(column.heading) == "enabled",
        Some(meaning) => meaning == Meaning::Status,
        None => column.is_full() && column.distinct() < 5 && column.sample.iter().any(|s| Word::Gone.is(s)),
    }
}

fn pass(gate: &Column, row: Row, name: &str, everyone: bool) -> Result<(), Out> {
    let text = row.get(gate.index);
    match (gate.meaning(), words::yes_or_no(text)) {
        (Some(Meaning::Enabled | Meaning::Disabled), None) if !text.is_empty() => {
            Err(Out::Unreadable(msg!("import.not_yes_or_no", row = row.number, text = quote(text))))
        }
        (Some(Meaning::Enabled), Some(false)) | (Some(Meaning::Disabled), Some(true)) => {
            Err(Out::Skipped(Fate::Disabled, name.into()))
        }
        _ if !everyone && (Word::Gone.is(text) || gate.means(Meaning::Status) && Word::No.is(text)) => {
            Err(Out::Skipped(Fate::Status, format!("{name} · {text}")))
        }
        _ => Ok(()),
    }
}

fn weight(row: Row, layout: &Layout) -> Result<u64, Message> {
    let (text, number) = (cell(row, layout.weight), row.number);
    let count = match &layout.money {
        Some(money) => return money.read(text, row),
        None if text.is_empty() => Ok(1),
        None => value::whole(text),
    };
    match count {
        Ok(count) => super::people::within_limit(count, number),
        Err(NotWhole::Ambiguous) => Err(msg!("import.weight_ambiguous", row = number, text = quote(text))),
        Err(_) => Err(msg!("import.weight_not_whole", row = number, text = quote(text))),
    }
}

fn id(text: &str, prefix: &str) -> Option<String> {
    let text = match value::channel_id(text) {
        Some(channel) => channel.to_owned(),
        None if text.is_empty() || value::is_missing(text) => return None,
        None if text.contains(names::AT_SIGNS) => Entrant::named(text, 1).id,
        None => names::fold(&names::tidy(text.strip_suffix(".0").unwrap_or(text))),
    };
    Some(format!("{prefix}:{text}"))
}
