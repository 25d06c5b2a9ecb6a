//! Rows of text, whatever file they came from. Invariant: only filled cells take room, and there is a
//! limit to them, so neither a sparse sheet nor one that repeats a long text can exhaust memory.

use std::ops::Range;

use super::{CELLS_MAX, COLUMNS_MAX, MIB, ROWS_MAX};
use crate::engine::Refusal;
use crate::msg;

/// A longer cell is cut. What remains is still too long to pass for a name.
pub const CELL_BYTES_MAX: usize = 8192;
/// A full file in a legacy encoding doubles as UTF-8.
const TEXT_BYTES_MAX: usize = 128 * MIB;
/// How much of each sheet is read to choose among them. There may be many, and all are held at once.
const HEAD_ROWS: usize = 100;
const HEAD_CELLS: usize = 5000;
const HEAD_CELL_BYTES: usize = 200;

#[derive(Debug, Default, PartialEq)]
pub enum Extent {
    #[default]
    Whole,
    /// Each line is a name, so none is taken for a heading or a total.
    Lines,
    /// Only the start of a sheet. A fault in it matters only if it is chosen, and is then met again.
    Head,
}

#[derive(Debug, Default)]
pub struct Table {
    pub extent: Extent,
    text: String,
    cells: Vec<Cell>,
    rows: Vec<RowStart>,
}

#[derive(Debug)]
struct Cell {
    start: u32,
    len: u16,
    column: u16,
}

#[derive(Debug)]
struct RowStart {
    number: u32,
    first_cell: u32,
    width: Option<u16>,
}

/// A row with at least one filled cell.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// As an editor numbers it, from 1.
    pub number: u32,
    /// How many fields its line has, the empty ones included. A sheet's row has no end.
    pub width: Option<usize>,
    text: &'a str,
    cells: &'a [Cell],
}

impl Table {
    pub fn new(extent: Extent) -> Self {
        Self { extent, ..Self::default() }
    }

    /// Adds a cell, trimmed. Rows must come in order.
    pub fn put(&mut self, number: u32, column: usize, text: &str) -> Result<(), Refusal> {
        let (text, is_head) = (text.trim(), self.extent == Extent::Head);
        if text.is_empty() || self.has_enough() || is_head && column >= COLUMNS_MAX {
            return Ok(());
        }
        if column >= COLUMNS_MAX {
            return Err(Refusal::too_large(msg!("import.too_wide", row = number, max = COLUMNS_MAX)));
        }
        if self.cells.len() >= CELLS_MAX || self.text.len() >= TEXT_BYTES_MAX {
            return Err(Refusal::too_large(msg!("import.too_many_cells")));
        }
        if self.rows.last().is_none_or(|row| row.number != number) {
            if self.rows.len() >= ROWS_MAX {
                return Err(Refusal::too_large(msg!("import.too_many_rows", max = ROWS_MAX)));
            }
            self.rows.push(RowStart { number, first_cell: self.cells.len() as u32, width: None });
        }
        let text = &text[..text.floor_char_boundary(if is_head { HEAD_CELL_BYTES } else { CELL_BYTES_MAX })];
        let start = self.text.len() as u32;
        self.cells.push(Cell { start, len: text.len() as u16, column: column as u16 });
        self.text.push_str(text);
        Ok(())
    }

    pub fn has_enough(&self) -> bool {
        self.extent == Extent::Head && (self.rows.len() > HEAD_ROWS || self.cells.len() > HEAD_CELLS)
    }

    /// Records how many fields the line just put had.
    pub fn end_line(&mut self, number: u32, width: usize) {
        if let Some(row) = self.rows.last_mut().filter(|row| row.number == number) {
            row.width = Some(width.min(COLUMNS_MAX) as u16);
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let start = &self.rows[index];
        let end = self.rows.get(index + 1).map_or(self.cells.len(), |next| next.first_cell as usize);
        let cells = &self.cells[start.first_cell as usize..end];
        Row { number: start.number, width: start.width.map(usize::from), text: &self.text, cells }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.rows_in(0..self.len())
    }

    pub fn rows_in(&self, indexes: Range<usize>) -> impl Iterator<Item = Row<'_>> + Clone {
        indexes.map(|index| self.row(index))
    }

    pub fn follows_gap(&self, index: usize) -> bool {
        index > 0 && self.rows[index].number > self.rows[index - 1].number + 1
    }

    /// The row of one cell that stands over a row of headings, and is no part of the table above.
    pub fn title_of(&self, header: usize) -> Option<Row<'_>> {
        let index = header.checked_sub(1)?;
        let is_apart = index == 0 || self.follows_gap(index) || self.row(index - 1).filled() > 2;
        Some(self.row(index)).filter(|row| row.filled() == 1 && is_apart)
    }
}

impl<'a> Row<'a> {
    /// The filled cells, each with its column.
    pub fn cells(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.cells.iter().map(move |cell| {
            (usize::from(cell.column), &self.text[cell.start as usize..][..usize::from(cell.len)])
        })
    }

    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        self.cells().map(|(_, text)| text)
    }

    pub fn first(self) -> &'a str {
        self.texts().next().unwrap_or_default()
    }

    pub fn filled(self) -> usize {
        self.cells.len()
    }

    pub fn get(self, column: usize) -> &'a str {
        self.cells().find(|(at, _)| *at == column).map_or("", |(_, text)| text)
    }
}

/// A column as spreadsheets name it: A, B, … Z, AA.
pub fn letter(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letter(column / 26 - 1)) }
}
