//! Tells a file's format from its content, and reads it as one table. Where a file holds several, the
//! host's choice or the likeliest one is read, and the report says which.

use super::report::{Answer, quote};
use super::table::Table;
use super::{Choices, FILE_BYTES_MAX, Report, delimited, encoding, header, json, separator, workbook};
use crate::engine::{Refusal, names};
use crate::msg;

/// A sheet of a workbook, or a wheel of a saved file.
pub struct Sheet {
    pub name: String,
    pub hidden: bool,
    pub table: Table,
}

pub fn open(bytes: &[u8], file_name: &str, choices: &Choices, report: &mut Report) -> Result<Table, Refusal> {
    if bytes.len() > FILE_BYTES_MAX {
        return Err(super::file_too_large());
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return workbook::read(bytes, choices, report);
    }
    // The container of both Excel 97 workbooks and newer ones with a password.
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Refusal::invalid(msg!("import.old_workbook")));
    }
    let extension = file_name.rsplit_once('.').map(|(_, extension)| extension.trim().to_lowercase());
    let extension = extension.as_deref().unwrap_or("txt");
    if ["xlsx", "xlsm", "ods"].contains(&extension) && !bytes.is_empty() {
        return Err(workbook::damaged());
    }
    let text = encoding::decode(bytes, choices.encoding.as_deref(), report)?;
    // A list that was copied from a chat has a code fence round it.
    let fenced = text.trim_end().strip_suffix("```").filter(|text| text.starts_with("```"));
    let text = fenced.map_or(text.as_str(), delimited::past_first_line);
    if text.trim().is_empty() {
        return Err(Refusal::invalid(msg!("import.nobody")));
    }
    if ["wheel", "json"].contains(&extension) || json::is_json(text) {
        let mut wheels = json::read(text)?;
        let index = choose(&wheels, choices, report)?;
        return Ok(wheels.swap_remove(index).table);
    }
    separator::table(text, ["txt", "text"].contains(&extension), choices, report)
}

/// The index of the sheet to read. Each needs to hold only its first rows.
pub fn choose(sheets: &[Sheet], choices: &Choices, report: &mut Report) -> Result<usize, Refusal> {
    let label = |index: usize| match sheets[index].name.trim() {
        "" => (index + 1).to_string(),
        name => quote(name),
    };
    report.sheets = (0..sheets.len()).map(label).collect();
    let filled = || (0..sheets.len()).filter(|index| sheets[*index].table.len() > 0);
    let index = if let Some(wish) = &choices.sheet {
        let by_number = wish.parse().ok().and_then(|number: usize| number.checked_sub(1));
        let by_name = || sheets.iter().position(|sheet| names::fold(&sheet.name) == names::fold(wish));
        let missing = || msg!("import.no_such_sheet", sheet = quote(wish), sheets = report.sheets.join(", "));
        let found = by_number.filter(|index| *index < sheets.len()).or_else(by_name);
        found.ok_or_else(|| Refusal::invalid(missing()))?
    } else {
        let best = filled().rev().max_by_key(|index| likelihood(&sheets[*index]));
        let best = best.ok_or_else(|| Refusal::invalid(msg!("import.nobody")))?;
        let others = filled().filter(|index| *index != best && !sheets[*index].hidden);
        let answer = |at: usize| Answer::new(msg!("import.answer_sheet", sheet = label(at)), "sheet", at + 1);
        report.ask(msg!("import.ask_table"), [best].into_iter().chain(others).map(answer));
        best
    };
    report.used.sheet = Some(index + 1);
    Ok(index)
}

/// The first visible sheet with known headings and rows under them wins; failing that, the longest.
fn likelihood(sheet: &Sheet) -> (bool, usize) {
    let has_list = header::known(&sheet.table).is_some_and(|header| header + 1 < sheet.table.len());
    (!sheet.hidden, if has_list { usize::MAX } else { sheet.table.len() })
}
