//! The locale files, shared by the server and the pages. A language is a folder of `locales`.
//!
//! A key is `AREA.NAME`: the file's name, and the entry in it. The folder that holds the English file
//! says who reads the text. What a language lacks is said in English.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

use rust_embed::Embed;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub(super) const ENGLISH: &str = "en";
const GRAMMAR_FILE: &str = "language.json";
/// A language with this file is offered for the panel too.
const PANEL_FILE: &str = "panel.json";

#[derive(Embed)]
#[folder = "locales"]
struct LocaleFiles;

/// Where a text is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The panel, the API and the command line. Every other place is the audience's.
    Panel,
    Overlays,
    Chat,
    /// The pages that viewers get, and the ledger's notes that they show.
    Viewer,
}

impl Place {
    pub const OF_AUDIENCE: [Self; 3] = [Self::Overlays, Self::Chat, Self::Viewer];

    /// Its folder within a language's.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Panel => "",
            Self::Overlays => "overlays",
            Self::Chat => "chat",
            Self::Viewer => "viewer",
        }
    }
}

/// A language's `language.json`.
#[derive(Deserialize)]
pub(super) struct Grammar {
    pub name: String,
    pub decimal_mark: String,
    /// The plural form of a whole number. `*1` is any that ends in 1, and `*` is any at all.
    plurals: BTreeMap<String, String>,
}

impl Grammar {
    pub fn plural_form(&self, count: u64) -> &str {
        let patterns =
            [count.to_string(), format!("*{:02}", count % 100), format!("*{}", count % 10), "*".into()];
        patterns.iter().find_map(|pattern| self.plurals.get(pattern)).map_or("other", String::as_str)
    }
}

/// One language's folder. Its texts are read when first needed.
pub(super) struct Locale {
    pub code: String,
    pub grammar: Grammar,
    pub has_panel: bool,
    texts: OnceLock<Map<String, Value>>,
}

/// English first, and then by code.
pub(super) static LOCALES: LazyLock<Vec<Locale>> = LazyLock::new(|| {
    let code_of = |path: &str| Some(path.strip_suffix(GRAMMAR_FILE)?.strip_suffix('/')?.to_owned());
    let codes: BTreeSet<String> = LocaleFiles::iter().filter_map(|path| code_of(&path)).collect();
    let open = |code: String| Locale {
        grammar: read(&format!("{code}/{GRAMMAR_FILE}")),
        has_panel: LocaleFiles::get(&format!("{code}/{PANEL_FILE}")).is_some(),
        texts: OnceLock::new(),
        code,
    };
    let mut locales: Vec<Locale> = codes.into_iter().map(open).collect();
    locales.sort_by_key(|locale| locale.code != ENGLISH);
    locales
});

impl Locale {
    pub fn find(code: &str) -> Option<&'static Self> {
        LOCALES.iter().find(|locale| locale.code == code)
    }

    /// Its own entries. Each is a string, or an object of plural forms.
    pub fn texts(&self) -> &Map<String, Value> {
        self.texts.get_or_init(|| {
            let places = Place::OF_AUDIENCE.into_iter().chain([Place::Panel]);
            places.flat_map(|place| entries(&self.code, place)).collect()
        })
    }
}

/// Where the text of this key is read.
pub fn place_of(key: &str) -> Place {
    static AUDIENCE_KEYS: LazyLock<BTreeMap<String, Place>> = LazyLock::new(|| {
        let keys_in = |place| entries(ENGLISH, place).into_iter().map(move |(key, _)| (key, place));
        Place::OF_AUDIENCE.into_iter().flat_map(keys_in).collect()
    });
    AUDIENCE_KEYS.get(key).copied().unwrap_or(Place::Panel)
}

fn entries(code: &str, place: Place) -> Vec<(String, Value)> {
    let wanted = format!("{code}/{}", place.folder());
    let mut entries = Vec::new();
    for path in LocaleFiles::iter() {
        let Some((folder, file)) = path.rsplit_once('/') else { continue };
        let Some(area) = file.strip_suffix(".json") else { continue };
        if folder == wanted.trim_end_matches('/') && file != GRAMMAR_FILE {
            let texts: Map<String, Value> = read(&path);
            entries.extend(texts.into_iter().map(|(name, entry)| (format!("{area}.{name}"), entry)));
        }
    }
    entries
}

fn read<T: DeserializeOwned>(path: &str) -> T {
    let file = LocaleFiles::get(path).expect("the file was listed");
    serde_json::from_slice(&file.data)
        .unwrap_or_else(|error| panic!("the bundled locale file {path} is not valid: {error}"))
}
