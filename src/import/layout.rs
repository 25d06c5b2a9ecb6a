//! Decides what each column is for. Invariant: the host's choice always wins.

use super::columns::{self, Column, Pick};
use super::money::Money;
use super::report::quote;
use super::table::{Table, letter};
use super::tables::Part;
use super::value::Kind;
use super::words::{self, Meaning};
use super::{Choices, Report, roles, tickets};
use crate::engine::Refusal;
use crate::msg;

pub struct Layout<'a> {
    pub table: &'a Table,
    pub part: Part,
    pub columns: &'a [Column<'a>],
    /// How many fields a line may have. With more, a separator inside a value has shifted the rest.
    pub width: Option<usize>,
    pub name: &'a Column<'a>,
    pub surname: Pick<'a>,
    pub weight: Pick<'a>,
    pub money: Option<Money>,
    pub id: Pick<'a>,
    /// Set only for a Twitch subscriber export.
    pub tier: Pick<'a>,
}

pub fn decide<'a>(
    table: &'a Table,
    part: Part,
    columns: &'a [Column],
    choices: &Choices,
    price: Option<&str>,
    report: &mut Report,
) -> Result<Layout<'a>, Refusal> {
    report.columns = columns.iter().map(Column::info).collect();
    if part.rows.is_empty() {
        return Err(Refusal::invalid(msg!("import.nobody")));
    }
    let (name, surname) = match chosen(columns, choices.name_column.as_deref())? {
        Some(Some(name)) => (name, None),
        _ => roles::name(columns, report)?,
    };
    let surname = chosen(columns, choices.surname_column.as_deref())?.unwrap_or(surname);
    let surname = surname.filter(|surname| surname.index != name.index);
    let shown = |column: Option<&Column>| column.map(|column| letter(column.index));
    (report.used.name_column, report.used.surname_column) = (shown(Some(name)), shown(surname));
    let id = chosen(columns, choices.id_column.as_deref())?;
    let id = id.unwrap_or_else(|| roles::id(columns, name, report));
    report.used.id_column = shown(id);
    let others = || columns.iter().filter(|column| column.index != name.index);
    let weight = match chosen(columns, choices.weight_column.as_deref())? {
        None if price.is_none() => tickets::column(columns, name, report)?,
        None => others().find(|column| column.kind == Kind::Money || column.means(Meaning::Amount)),
        Some(weight) => weight,
    };
    report.used.weight_column = shown(weight);
    let money = price.map(|price| Money::new(price, weight, columns)).transpose()?;
    let tier = others().find(|column| column.means(Meaning::Tier) && name.means(Meaning::Handle));
    report.notes.extend(tier.map(|_| msg!("import.twitch_export")));
    let width = part.header.map_or_else(|| usual_width(table, weight?), |header| table.row(header).width);
    Ok(Layout { table, part, columns, width, name, surname, weight, money, id, tier })
}

/// With no header to measure by, lines end at the weight unless most of them go on.
fn usual_width(table: &Table, weight: &Column) -> Option<usize> {
    let longer = table.rows().filter(|row| row.cells().any(|(column, _)| column > weight.index));
    table.row(0).width.and((longer.count() * 2 <= weight.filled).then_some(weight.index + 1))
}

/// The column that the host named: `None` if they named nothing, `Some(None)` if they said "none".
fn chosen<'a>(columns: &'a [Column], wish: Option<&str>) -> Result<Option<Pick<'a>>, Refusal> {
    let Some(wish) = wish.map(str::trim) else { return Ok(None) };
    if wish.eq_ignore_ascii_case("none") {
        return Ok(Some(None));
    }
    let key = words::key(wish);
    let found = (columns.iter().find(|column| letter(column.index) == wish))
        .or_else(|| columns.iter().find(|column| !key.is_empty() && words::key(column.heading) == key))
        .or_else(|| columns.iter().find(|column| wish.parse() == Ok(column.index + 1)))
        .or_else(|| columns.iter().find(|column| letter(column.index).eq_ignore_ascii_case(wish)));
    let missing = || msg!("import.no_such_column", column = quote(wish), columns = columns::labels(columns));
    found.map(|column| Some(Some(column))).ok_or_else(|| Refusal::invalid(missing()))
}
