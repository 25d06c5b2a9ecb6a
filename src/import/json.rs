//! Reads JSON lists: a saved Wheel of Names of any age, or an array of names or of records.
//! Invariant: each entry goes into its table as it is parsed, so no tree of the file is ever built.

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::source::Sheet;
use super::table::Table;
use super::workbook::too_many_sheets;
use super::{COLUMNS_MAX, SHEETS_MAX, words};
use crate::engine::Refusal;
use crate::msg;

const USUAL_KEYS: [&str; 3] = ["name", "weight", "enabled"];

#[derive(Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wheel {
    title: Cells,
    #[serde(alias = "entrants", alias = "comments", alias = "messages")]
    entries: Option<List>,
    /// A converted file may keep these beside the `entries` that replaced them.
    names: Option<List>,
    wheel_config: Option<Box<Wheel>>,
}

#[derive(serde::Deserialize)]
struct Several<T> {
    #[serde(rename = "wheelConfigs", default = "Vec::new")]
    wheels: Vec<T>,
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && text.contains('"') && parse::<IgnoredAny>(text).is_ok()
}

pub fn read(text: &str) -> Result<Vec<Sheet>, Refusal> {
    let wheels = if text.trim_start().starts_with('[') {
        vec![Wheel { entries: Some(parse(text)?), ..Wheel::default() }]
    } else if parse::<Several<IgnoredAny>>(text)?.wheels.len() > SHEETS_MAX {
        return Err(too_many_sheets());
    } else {
        parse::<Several<Wheel>>(text)?.wheels.into_iter().chain([parse(text)?]).collect()
    };
    let sheets: Vec<_> = wheels.into_iter().filter_map(sheet).collect::<Result<_, _>>()?;
    if sheets.is_empty() { Err(Refusal::invalid(msg!("import.no_wheel"))) } else { Ok(sheets) }
}

fn parse<T: de::DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text)
        .map_err(|at| Refusal::invalid(msg!("import.broken_json", row = at.line(), column = at.column())))
}

fn sheet(wheel: Wheel) -> Option<Result<Sheet, Refusal>> {
    let mut lists = [wheel.entries, wheel.names].into_iter().flatten().map(|list| list.0);
    let list = lists.find(|list| !list.as_ref().is_ok_and(|table| table.len() == 0));
    let named = |table| Sheet { name: wheel.title.get("").into(), hidden: false, table };
    list.map(|list| list.map(named)).or_else(|| sheet(*wheel.wheel_config?))
}

/// Serde carries only its own errors, so a refusal waits in here.
struct List(Result<Table, Refusal>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Ok(Table::default())))
    }
}

impl<'de> Visitor<'de> for List {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        let (mut keys, mut number) = (Vec::new(), 0);
        while let Some(entry) = entries.next_element::<Cells>()? {
            number += 1;
            self.0 = self.0.and_then(|mut table| entry.put(&mut table, &mut keys, number).map(|()| table));
        }
        Ok(self)
    }
}

/// The plain values in a JSON value, each with the keys that lead to it. Arrays are passed over.
#[derive(Default)]
struct Cells(Vec<(String, String)>);

impl Cells {
    fn get(&self, key: &str) -> &str {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).map_or("", |(_, text)| text)
    }

    /// The first entry's keys head the columns, in row 0, so that an entry's row is its number.
    fn put(&self, table: &mut Table, keys: &mut Vec<String>, number: u32) -> Result<(), Refusal> {
        if number == 1 {
            // A comment has an author beside its `text`. A slice's `text` is its name, and its `id` is nobody's.
            let is_record = self.0.iter().any(|(key, _)| words::names_people(key));
            let own = self.0.iter().map(|(key, _)| key.as_str());
            let own = own.filter(|key| is_record && !USUAL_KEYS.contains(&key.to_lowercase().as_str()));
            *keys = USUAL_KEYS.into_iter().chain(own).take(COLUMNS_MAX).map(String::from).collect();
            keys.iter().enumerate().try_for_each(|(column, key)| table.put(0, column, key))?;
        }
        let text =
            if keys.iter().any(|key| key.eq_ignore_ascii_case("text")) { "" } else { self.get("text") };
        // A slice with only a picture is there, and is counted as having no name.
        let picture = if self.get("image").is_empty() { "" } else { "\u{200b}" };
        let name = [self.get(""), self.get("name"), text, picture].into_iter().find(|name| !name.is_empty());
        table.put(number, 0, name.unwrap_or_default())?;
        (1..keys.len()).try_for_each(|column| table.put(number, column, self.get(&keys[column])))
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Self, E> {
            Ok(Self(vec![(String::new(), value.to_string())]))
        }
    )*};
}

impl<'de> Visitor<'de> for Cells {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("any value")
    }

    visit_as_text!(visit_str: &str, visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);

    fn visit_unit<E: de::Error>(self) -> Result<Self, E> {
        self.visit_str("")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((key, Self(cells))) = fields.next_entry::<String, Self>()? {
            let path = |inner| format!("{key:.100} {inner}").trim_end().to_owned();
            self.0.extend(cells.into_iter().map(|(inner, text)| (path(inner), text)));
            self.0.truncate(COLUMNS_MAX);
        }
        Ok(self)
    }
}
