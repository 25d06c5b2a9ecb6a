//! The locale files, `locales/LANGUAGE/AREA.json`, shared by the server and the pages.

use std::sync::OnceLock;

use rust_embed::Embed;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Embed)]
#[folder = "locales"]
struct LocaleFiles;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ru")]
    Russian,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Russian];

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Russian => "ru",
        }
    }

    /// The CLDR plural category of a whole number.
    fn plural(self, count: u64) -> &'static str {
        match (self, count % 10, count % 100) {
            (Self::English, ..) if count == 1 => "one",
            (Self::English, ..) => "other",
            (Self::Russian, _, 11..=14) => "many",
            (Self::Russian, 1, _) => "one",
            (Self::Russian, 2..=4, _) => "few",
            (Self::Russian, ..) => "many",
        }
    }

    /// The wording with its placeholders, or the key itself when no file has it.
    pub(super) fn template(self, key: &'static str, count: Option<u64>) -> &'static str {
        let entry = catalog(self).get(key).and_then(|entry| match entry {
            Value::Object(forms) => forms.get(self.plural(count.unwrap_or(0))),
            plain => Some(plain),
        });
        entry.and_then(Value::as_str).unwrap_or(key)
    }
}

/// Every entry of a language, keyed `AREA.NAME`. An entry is a string, or an object of plural forms.
pub fn catalog(language: Language) -> &'static Map<String, Value> {
    static CATALOGS: [OnceLock<Map<String, Value>>; Language::ALL.len()] = [const { OnceLock::new() }; _];
    CATALOGS[language as usize].get_or_init(|| {
        let folder = format!("{}/", language.code());
        let mut entries = Map::new();
        for path in LocaleFiles::iter() {
            let area = path.strip_prefix(&folder).and_then(|name| name.strip_suffix(".json"));
            let (Some(area), Some(file)) = (area, LocaleFiles::get(&path)) else { continue };
            let file: Map<String, Value> = serde_json::from_slice(&file.data)
                .unwrap_or_else(|error| panic!("the bundled locale file {path} is not valid: {error}"));
            entries.extend(file.into_iter().map(|(name, entry)| (format!("{area}.{name}"), entry)));
        }
        entries
    })
}
