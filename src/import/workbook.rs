//! Reads Excel and OpenDocument workbooks. Invariant: nothing is parsed until the archive has been
//! unpacked, to nowhere, within its limits; and sheets are read cell by cell, never as a rectangle.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::source::{self, Sheet};
use super::table::{Extent, Table};
use super::{Choices, MIB, Report, SHEETS_MAX, encoding, ods};
use crate::engine::Refusal;
use crate::msg;

/// Room for a million rows of a few columns.
const UNPACKED_BYTES_MAX: u64 = 256 * MIB as u64;
/// Real sheets pack about 10 to 1, and the most repetitive about 50 to 1.
const PACKING_RATIO_MAX: u64 = 100;
/// Any part may be this large. Styles and the like are held in memory at many times their size.
const SMALL_BYTES: u64 = 8 * MIB as u64;
const STRINGS_BYTES_MAX: u64 = 64 * MIB as u64;
const PARTS_MAX: usize = 2000;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn damaged() -> Refusal {
    Refusal::invalid(msg!("import.damaged_workbook"))
}

pub fn too_many_sheets() -> Refusal {
    Refusal::too_large(msg!("import.too_many_sheets", max = SHEETS_MAX))
}

pub fn read(bytes: &[u8], choices: &Choices, report: &mut Report) -> Result<Table, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    check_size(&mut archive, bytes.len() as u64)?;
    if archive.index_for_name("xl/workbook.bin").is_some() {
        return Err(Refusal::invalid(msg!("import.old_workbook")));
    }
    if has_hidden_rows(&mut archive) {
        report.notes.push(msg!("import.hidden_rows"));
    }
    if archive.index_for_name("content.xml").is_some() {
        let mut pass = |wanted| ods::read(archive.by_name("content.xml").map_err(|_| damaged())?, wanted);
        let index = source::choose(&pass(None)?, choices, report)?;
        return Ok(pass(Some(index))?.swap_remove(index).table);
    }
    if !archive.file_names().flatten().any(|name| name.to_lowercase().contains("workbook")) {
        return Err(encoding::not_a_list());
    }
    // The parser trusts some indexes in the file, and a damaged one must not take a thread down.
    catch_unwind(AssertUnwindSafe(|| excel(bytes, choices, report))).unwrap_or_else(|_| Err(damaged()))
}

fn check_size(archive: &mut Archive, packed_bytes: u64) -> Result<(), Refusal> {
    let too_large = || Refusal::too_large(msg!("import.workbook_too_large"));
    let room = (packed_bytes * PACKING_RATIO_MAX).clamp(SMALL_BYTES, UNPACKED_BYTES_MAX);
    if archive.len() > PARTS_MAX || archive.decompressed_size().is_some_and(|size| size > room.into()) {
        return Err(too_large());
    }
    // The sizes that an archive declares may be false.
    let mut left = room;
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().to_lowercase();
        let is_small = ["styles", "workbook", ".rels"].iter().any(|small| name.contains(small));
        let own_max = if name.contains("sharedstrings") { STRINGS_BYTES_MAX } else { left };
        let part_max = left.min(if is_small { SMALL_BYTES } else { own_max });
        let part = archive.by_index(index).map_err(|_| damaged())?;
        let size = io::copy(&mut part.take(part_max + 1), &mut io::sink()).map_err(|_| damaged())?;
        if size > part_max {
            return Err(too_large());
        }
        left -= size;
    }
    Ok(())
}

/// A host who filtered a sheet sees fewer people than the file holds.
fn has_hidden_rows(archive: &mut Archive) -> bool {
    const MARKS: [&str; 4] = [r#"hidden="1""#, r#"hidden="true""#, r#"="filter""#, r#"="collapse""#];
    let is_hidden_row = |tag: &[u8]| {
        (tag.starts_with(b"row ") || tag.starts_with(b"table:table-row "))
            && str::from_utf8(tag).is_ok_and(|tag| MARKS.iter().any(|mark| tag.contains(mark)))
    };
    (0..archive.len()).any(|index| {
        let Ok(part) = archive.by_index(index) else { return false };
        BufReader::new(part).split(b'<').map_while(Result::ok).any(|tag| is_hidden_row(&tag))
    })
}

fn excel(bytes: &[u8], choices: &Choices, report: &mut Report) -> Result<Table, Refusal> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    let listed = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let head = |name: &str, hidden| Sheet { name: name.into(), hidden, table: Table::new(Extent::Head) };
    let mut sheets: Vec<_> =
        listed.map(|sheet| head(&sheet.name, sheet.visible != SheetVisible::Visible)).collect();
    if sheets.len() > SHEETS_MAX {
        return Err(too_many_sheets());
    }
    for sheet in &mut sheets {
        let _ = read_sheet(&mut book, &sheet.name, &mut sheet.table);
    }
    let index = source::choose(&sheets, choices, report)?;
    let mut table = Table::default();
    read_sheet(&mut book, &sheets[index].name, &mut table).map(|()| table)
}

fn read_sheet(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, table: &mut Table) -> Result<(), Refusal> {
    let mut cells = book.worksheet_cells_reader(name).map_err(|_| damaged())?;
    while let Some(cell) = cells.next_cell().map_err(|_| damaged())?.filter(|_| !table.has_enough()) {
        let (row, column) = cell.get_position();
        table.put(row.saturating_add(1), column as usize, &text_of(cell.get_value()))?;
    }
    Ok(())
}

fn text_of<'a>(value: &'a DataRef) -> std::borrow::Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number_text(*number).into(),
        DataRef::Bool(flag) => flag.to_string().into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}").into()
        }
    }
}

/// A number as a spreadsheet shows it: to 15 digits, so that 0.1 × 30 is 3, and a longer one is seen to
/// have lost some.
pub fn number_text(number: f64) -> String {
    let rounded = format!("{number:.14E}");
    if number.abs() >= 1e15 {
        rounded.replace('E', "E+")
    } else {
        rounded.parse().unwrap_or(number).to_string()
    }
}
