//! Reads the sheets of an OpenDocument workbook, as LibreOffice saves it.
//!
//! The format repeats rows and cells by count, and calamine expands every repeat in memory. Here an
//! empty repeat only moves a counter, and a filled one goes through the table's limits.

use std::io::{BufReader, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::source::Sheet;
use super::table::{CELL_BYTES_MAX, Extent, Table};
use super::workbook::{damaged, number_text, too_many_sheets};
use super::{COLUMNS_MAX, SHEETS_MAX};
use crate::engine::Refusal;

#[derive(Default)]
struct Parser {
    /// The sheet to read in full. Of the others, only the first rows are kept.
    wanted: Option<usize>,
    sheets: Vec<Sheet>,
    row: u32,
    row_repeats: u32,
    cells: Vec<(usize, String)>,
    column: usize,
    cell_repeats: u32,
    /// A number's own value, which stands in for its formatted text.
    value: Option<String>,
    text: String,
    in_comment: bool,
}

pub fn read(content: impl Read, wanted: Option<usize>) -> Result<Vec<Sheet>, Refusal> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut parser, mut buffer) = (Parser { wanted, ..Parser::default() }, Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(|_| damaged())? {
            Event::Start(tag) => parser.open(&tag)?,
            Event::End(tag) => parser.close(tag.local_name().as_ref())?,
            Event::Text(text) => parser.write(&text),
            Event::GeneralRef(name) => {
                parser.write(&unescape(&format!("&{};", &*name)).map_err(|_| damaged())?)
            }
            Event::Eof => return Ok(parser.sheets),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

impl Parser {
    fn open(&mut self, tag: &BytesStart) -> Result<(), Refusal> {
        let repeats = |name| attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1);
        match tag.local_name().as_ref() {
            "table" if self.sheets.len() == SHEETS_MAX => return Err(too_many_sheets()),
            "table" => {
                let name = attribute(tag, "table:name").unwrap_or_default();
                let extent =
                    if self.wanted == Some(self.sheets.len()) { Extent::Whole } else { Extent::Head };
                self.sheets.push(Sheet { name, hidden: false, table: Table::new(extent) });
                self.row = 0;
            }
            "table-row" => (self.row_repeats, self.column) = (repeats("table:number-rows-repeated"), 0),
            "table-cell" | "covered-table-cell" => {
                self.cell_repeats = repeats("table:number-columns-repeated");
                self.text.clear();
                let kind = attribute(tag, "office:value-type");
                let number = attribute(tag, "office:value").filter(|_| kind.as_deref() == Some("float"));
                self.value = number.and_then(|number| number.parse().ok()).map(number_text);
            }
            "annotation" => self.in_comment = true,
            "p" | "s" | "tab" | "line-break" => self.write(" "),
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        if !self.in_comment {
            self.text.push_str(&text[..text.floor_char_boundary(CELL_BYTES_MAX - self.text.len())]);
        }
    }

    fn close(&mut self, tag: &str) -> Result<(), Refusal> {
        match tag {
            "annotation" => self.in_comment = false,
            "table-cell" | "covered-table-cell" => {
                let text = self.value.as_deref().unwrap_or(self.text.trim());
                let end = self.column.saturating_add(self.cell_repeats as usize);
                // One cell past the limit is enough for the table to refuse the row.
                let room = if text.is_empty() { 0 } else { COLUMNS_MAX + 1 - self.cells.len() };
                self.cells.extend((self.column..end).take(room).map(|column| (column, text.to_owned())));
                self.column = end;
            }
            "table-row" => self.end_row()?,
            _ => {}
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Refusal> {
        let (cells, first) = (std::mem::take(&mut self.cells), self.row.saturating_add(1));
        self.row = self.row.saturating_add(self.row_repeats);
        let Some(sheet) = self.sheets.last_mut().filter(|_| !cells.is_empty()) else { return Ok(()) };
        for number in first..=self.row {
            if sheet.table.has_enough() {
                break;
            }
            cells.iter().try_for_each(|(column, text)| sheet.table.put(number, *column, text))?;
        }
        Ok(())
    }
}
