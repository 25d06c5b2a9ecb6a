//! The sample files, and the helpers that the other tests of reading share.

mod limits;
mod questions;
mod rules;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::*;
use crate::text::Language;

fn choices(values: Value) -> Choices {
    serde_json::from_value(values).unwrap()
}

/// The entrants as `Ada*2 / Bo`, or the refusal's message.
fn brief(reading: &Reading) -> String {
    let one = |e: &Entrant| if e.weight == 1 { e.name.clone() } else { format!("{}*{}", e.name, e.weight) };
    match &reading.entrants {
        Ok(entrants) => entrants.iter().map(one).collect::<Vec<_>>().join(" / "),
        Err(refusal) => refusal.message.to_string(),
    }
}

fn plainly(bytes: impl AsRef<[u8]>, file_name: &str) -> Reading {
    read(bytes.as_ref(), file_name, &Choices::default())
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/lists")
}

fn samples() -> Vec<(String, Vec<u8>)> {
    let names =
        fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> =
        names.filter(|name| !name.ends_with(".expected.json") && !name.ends_with(".md")).collect();
    names.sort();
    assert!(names.len() >= 28);
    names.into_iter().map(|name| (name.clone(), fs::read(folder().join(name)).unwrap())).collect()
}

fn sample(name: &str) -> Reading {
    plainly(fs::read(folder().join(name)).unwrap(), name)
}

#[test]
fn every_sample_reads_as_expected() {
    for (name, bytes) in samples() {
        let expected = fs::read(folder().join(&name).with_extension("expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let answer = if name == "row-per-ticket.csv" { json!({ "repeats": "tickets" }) } else { json!({}) };
        let preview = read(&bytes, &name, &choices(answer)).preview(Language::English);
        assert_eq!(preview["entrants"], expected["entrants"], "{name}: {preview}");
    }
}

#[test]
fn no_address_survives_in_a_preview_or_an_entrant() {
    for (name, bytes) in samples() {
        let reading = plainly(bytes, &name);
        let all = format!("{} {:?}", reading.preview(Language::English), reading.entrants);
        assert_eq!(all.matches("@example").count(), all.matches("***@example").count(), "{name}: {all}");
    }
}

#[test]
fn platform_ids_and_tiers_are_kept() {
    assert_eq!(sample("youtube-members.csv").entrants.unwrap()[0].id, "youtube:UCmadeUp-sam-A0000000000");
    assert_eq!(sample("discord-channel.csv").entrants.unwrap()[1].id, "discord:100000000000000002");
    let twice = &sample("twitch-subscribers.csv").entrants.unwrap()[2];
    assert_eq!((twice.roles.as_slice(), twice.tier), (&["subscriber".to_owned()][..], Some(2)));
}

#[test]
fn the_preview_accounts_for_every_row() {
    let preview = sample("excel-russian.csv").preview(Language::English);
    let used = &preview["used"];
    assert_eq!(json!([used["name_column"], used["weight_column"], used["header_row"]]), json!(["B", "C", 2]));
    let rows = preview["rows"].as_array().unwrap().iter().map(|row| json!([row["reason"], row["examples"]]));
    let expected = json!([
        ["title", ["Row 1: Розыгрыш 8 марта"]],
        ["no_tickets", ["Row 8: Тётя Мотя"]],
        ["merged", ["Row 7: ЁЖИК_В_ШЛЯПЕ is Ёжик_в_шляпе from row 3"]],
    ]);
    assert_eq!(rows.collect::<Value>(), expected);
}
