//! Workbooks, files past the limits, and damaged files.

use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::*;
use crate::engine::picker::WEIGHT_MAX;
use crate::engine::{Fault, names};

fn pack(parts: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name.as_str(), SimpleFileOptions::default().compression_level(Some(2))).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The sample workbook with its sheet's XML changed.
fn workbook(change: impl Fn(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut archive = ZipArchive::new(fs::File::open(folder().join("excel-workbook.xlsx")).unwrap()).unwrap();
    let names: Vec<_> = archive.file_names().map(|name| name.unwrap().into_owned()).collect();
    let parts = names.into_iter().map(|name| {
        let mut content = Vec::new();
        archive.by_name(&name).unwrap().read_to_end(&mut content).unwrap();
        let content = if name.ends_with("sheet1.xml") { change(content) } else { content };
        (name, content)
    });
    pack(&parts.collect::<Vec<_>>())
}

fn workbook_ending_in(xml: &str) -> Vec<u8> {
    workbook(|sheet| {
        String::from_utf8(sheet).unwrap().replace("</sheetData>", &format!("{xml}</sheetData>")).into()
    })
}

fn open_document(tables: &str) -> Vec<u8> {
    pack(&[("content.xml".into(), format!("<office:spreadsheet>{tables}</office:spreadsheet>").into())])
}

fn assert_too_large(reading: Reading, cause: &str) {
    assert!(brief(&reading).contains(cause), "{}", brief(&reading));
    assert_eq!(reading.entrants.unwrap_err().fault, Fault::TooLarge);
}

#[test]
fn an_open_document_is_read_from_its_likeliest_sheet() {
    let file = open_document(
        r#"<table:table table:name="Notes"><table:table-row><table:table-cell><text:p>Read me</text:p>
        </table:table-cell></table:table-row></table:table>
        <table:table table:name="March"><table:table-row><table:table-cell table:number-columns-repeated="2"/>
        <table:table-cell><text:p>Name</text:p></table:table-cell>
        <table:table-cell><text:p>Tickets</text:p></table:table-cell></table:table-row>
        <table:table-row><table:table-cell/><table:table-cell/><table:table-cell>
        <office:annotation><text:p>paid</text:p></office:annotation><text:p>Salt &amp;<text:s/>Smoke</text:p>
        </table:table-cell><table:table-cell office:value-type="float" office:value="1500"><text:p>1,500</text:p>
        </table:table-cell></table:table-row><table:table-row table:number-rows-repeated="1048000">
        <table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>"#,
    );
    assert_eq!(brief(&plainly(&file, "a.ods")), "Salt & Smoke*1500");
    assert_eq!(brief(&read(&file, "a.ods", &choices(json!({ "sheet": "notes" })))), "Read me");
}

#[test]
fn hidden_rows_are_read_and_the_host_is_told() {
    let told = |reading: &Reading| reading.report.notes.iter().any(|note| note.key == "import.hidden_rows");
    let reading =
        plainly(workbook_ending_in(r#"<row r="9" hidden="1"><c r="B9"><v>77</v></c></row>"#), "a.xlsx");
    assert!(brief(&reading).ends_with(" / 77") && told(&reading));
    assert!(!told(&sample("excel-workbook.xlsx")));
}

#[test]
fn a_sparse_sheet_costs_only_its_cells() {
    let far_down = workbook_ending_in(r#"<row r="1048576"><c r="B1048576"><v>77</v></c></row>"#);
    assert!(brief(&plainly(far_down, "a.xlsx")).ends_with("星くず猫 / 77"));
    let far_corner = workbook_ending_in(r#"<row r="1048576"><c r="XFD1048576"><v>77</v></c></row>"#);
    assert_too_large(plainly(far_corner, "a.xlsx"), "Row 1048576 goes on past column 1000");
}

#[test]
fn a_workbook_that_unpacks_beyond_reason_is_refused() {
    let mut bomb = workbook_ending_in(&" ".repeat(9 * MIB));
    assert_too_large(plainly(&bomb, "a.xlsx"), "unpacks");

    // The same archive, with each part claiming to be small.
    let entries: Vec<_> = (0..bomb.len()).filter(|at| bomb[*at..].starts_with(b"PK\x01\x02")).collect();
    for at in entries {
        bomb[at + 26..at + 28].fill(0);
    }
    assert!(plainly(&bomb, "a.xlsx").entrants.is_err());

    let repeated = open_document(&format!(
        r#"<table:table><table:table-row table:number-rows-repeated="4000000000">
        <table:table-cell table:number-columns-repeated="900"><text:p>{}</text:p></table:table-cell>
        </table:table-row></table:table>"#,
        "x".repeat(8000)
    ));
    assert_too_large(plainly(repeated, "a.ods"), "too much text");
}

#[test]
fn a_file_or_a_row_past_its_limit_is_refused() {
    assert_too_large(plainly(vec![0; FILE_BYTES_MAX + 1], "a.txt"), "64 MiB");
    assert_too_large(plainly("a,".repeat(COLUMNS_MAX + 1), "a.csv"), "past column 1000");
    let wheels = vec![r#"{"names":["Ada"]}"#; SHEETS_MAX + 1].join(",");
    assert_too_large(plainly(format!(r#"{{"wheelConfigs":[{wheels}]}}"#), "a.wheel"), "100 sheets");
}

#[test]
fn the_entrant_after_the_millionth_is_refused() {
    use crate::engine::picker::ENTRANTS_MAX;
    use crate::import::people::People;
    let (mut people, mut report) = (People::new(Repeats::Merge, 1), Report::default());
    let mut add = |number: usize| {
        let entrant = Entrant {
            id: number.to_string(),
            name: String::new(),
            weight: 1,
            roles: vec![],
            tier: None,
            account: None,
        };
        people.add(entrant, None, 1, &mut report)
    };
    (0..ENTRANTS_MAX).try_for_each(&mut add).unwrap();
    assert_eq!(add(7), Ok(()), "a repeat takes no room");
    assert_eq!(add(ENTRANTS_MAX).unwrap_err().fault, Fault::TooLarge);
}

const SPLINTERS: [&[u8]; 16] = [
    b"",
    b"\"",
    b",",
    b";",
    b"\t",
    b"|",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"9999999999",
    b"-",
    b"@",
    b"{",
    "é".as_bytes(),
    "\u{200d}".as_bytes(),
];

fn damage(mut bytes: Vec<u8>, edits: &[(usize, usize, usize)]) -> Vec<u8> {
    for (place, cut, splinter) in edits {
        let start = place % (bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + cut), SPLINTERS[*splinter].iter().copied());
    }
    bytes
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_sheet_in_a_sound_workbook_gives_sound_entrants_or_a_refusal(
        edits in prop::collection::vec((0..10_000_usize, 0..12_usize, 0..SPLINTERS.len()), 1..8),
    ) {
        let entrants = plainly(workbook(|sheet| damage(sheet, &edits)), "a.xlsx").entrants.unwrap_or_default();
        for entrant in entrants {
            prop_assert!((1..=names::NAME_MAX).contains(&names::length(&entrant.name)));
            prop_assert!((1..=WEIGHT_MAX).contains(&entrant.weight));
        }
    }
}
