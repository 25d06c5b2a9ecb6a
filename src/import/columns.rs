//! Sums up each column: what its heading says, and what mostly stands under it.

use std::collections::{BTreeMap, HashSet};

use super::report::{Answer, ColumnInfo, quote};
use super::table::{Row, Table, letter};
use super::tables::Part;
use super::value::{self, Kind};
use super::words::{self, Meaning, Sense};
use crate::engine::picker::WEIGHT_MAX;
use crate::text::Message;

/// A column is judged by its first filled cells, however far down they are.
const SAMPLE_CELLS: usize = 200;

#[derive(Default)]
pub struct Column<'a> {
    pub index: usize,
    pub heading: &'a str,
    pub sense: Option<Sense>,
    pub sample: Vec<&'a str>,
    /// How many of the table's `rows` have something in it.
    pub filled: usize,
    rows: usize,
    /// What at least half of the sample is, stand-ins aside.
    pub kind: Kind,
}

/// Every column that has a heading or a value, from left to right.
pub fn survey<'a>(table: &'a Table, part: &Part) -> Vec<Column<'a>> {
    let blank = || Column { rows: part.rows.len(), ..Column::default() };
    let new = |index, heading| Column { index, heading, sense: words::sense(heading), ..blank() };
    let headings = part.header.into_iter().flat_map(|index| table.row(index).cells());
    let mut columns: BTreeMap<_, _> = headings.map(|(index, heading)| (index, new(index, heading))).collect();
    for (index, text) in table.rows_in(part.rows.clone()).flat_map(Row::cells) {
        let column = columns.entry(index).or_insert_with(|| new(index, ""));
        column.filled += 1;
        if column.sample.len() < SAMPLE_CELLS {
            column.sample.push(text);
        }
    }
    columns.into_values().map(|column| Column { kind: usual_kind(&column.sample), ..column }).collect()
}

fn usual_kind(sample: &[&str]) -> Kind {
    use Kind::*;
    let kinds: Vec<_> = sample.iter().map(|text| value::kind(text)).filter(|kind| *kind != Missing).collect();
    let is_usual = |kind: &Kind| kinds.iter().filter(|other| *other == kind).count() * 2 >= kinds.len();
    [Missing, Money, Number, Date, Address, Link, YesNo].into_iter().find(is_usual).unwrap_or(Text)
}

impl Column<'_> {
    pub fn meaning(&self) -> Option<Meaning> {
        self.sense.map(|sense| sense.meaning)
    }

    pub fn means(&self, meaning: Meaning) -> bool {
        self.meaning() == Some(meaning)
    }

    pub fn is_exact(&self) -> bool {
        self.sense.is_some_and(|sense| sense.exact)
    }

    /// How messages name it.
    pub fn label(&self) -> String {
        if self.heading.is_empty() { letter(self.index) } else { quote(self.heading) }
    }

    pub fn distinct(&self) -> usize {
        self.sample.iter().collect::<HashSet<_>>().len()
    }

    /// Whether more than half of the sample passes the test.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.sample.iter().filter(|text| test(text)).count() * 2 > self.sample.len()
    }

    pub fn is_unique(&self) -> bool {
        self.distinct() == self.sample.len()
    }

    pub fn is_money(&self) -> bool {
        matches!(self.meaning(), Some(Meaning::Money | Meaning::Currency))
            || self.kind == Kind::Money
            || self.heading.contains(value::CURRENCY_SIGNS)
    }

    pub fn has_fractions(&self) -> bool {
        let is_fraction =
            |text: &&str| text.rsplit_once(['.', ',']).is_some_and(|(_, end)| ![1, 3].contains(&end.len()));
        self.sample.iter().any(is_fraction)
    }

    pub fn is_full(&self) -> bool {
        self.filled * 4 > self.rows * 3
    }

    /// It shows that a row is a comment or a visit, of which one person makes several.
    pub fn is_log(&self) -> bool {
        self.means(Meaning::Log) && self.is_full()
    }

    fn numbers(&self) -> Vec<u64> {
        self.sample.iter().filter_map(|text| value::whole(text).ok()).collect()
    }

    /// Small numbers that only rise, as row numbers do even after some rows were deleted.
    pub fn numbers_rows(&self) -> bool {
        let numbers = self.numbers();
        self.kind == Kind::Number
            && numbers.is_sorted_by(|a, b| a < b)
            && numbers.last().is_some_and(|last| *last <= 2 * numbers.len() as u64 + 10)
    }

    /// Numbers that name something: no two alike, and from one run, padded with zeros or very long.
    pub fn is_serial(&self) -> bool {
        let numbers = self.numbers();
        let (Some(least), Some(most)) = (numbers.iter().min(), numbers.iter().max()) else { return false };
        let is_run =
            *least > 100 && most - least < 10 * self.filled as u64 && !self.mostly(|n| n.ends_with('0'));
        let is_padded = self.mostly(|text| text.starts_with('0') && !text.contains(['.', ',']));
        numbers.len() > 2 && self.is_unique() && (is_run || is_padded || *least > WEIGHT_MAX)
    }

    /// The answer that chooses this column.
    pub fn answer(&self, label: Message, choice: &'static str) -> Answer {
        Answer::new(label, choice, letter(self.index))
    }

    pub fn info(&self) -> ColumnInfo {
        let example = quote(self.sample.first().unwrap_or(&""));
        ColumnInfo { letter: letter(self.index), heading: quote(self.heading), example }
    }
}

pub type Pick<'a> = Option<&'a Column<'a>>;

/// Several columns' labels, for a message.
pub fn labels<'a>(columns: impl IntoIterator<Item = &'a Column<'a>>) -> String {
    columns.into_iter().take(5).map(Column::label).collect::<Vec<_>>().join(", ")
}
