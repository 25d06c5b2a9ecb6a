//! Which words a message gets: the panel's language, the audience's, and the host's own wording.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::catalog::{ENGLISH, LOCALES, Locale, Place, place_of};
use super::wording::Wording;

/// Entries by key. Each is a string, or an object of plural forms.
pub type Texts = BTreeMap<&'static str, &'static Value>;

/// A language. It is stored and sent as its code alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Language {
    code: &'static str,
    /// The language of what the audience reads.
    audience: &'static str,
    wording: Wording,
}

#[allow(non_upper_case_globals)]
impl Language {
    pub const English: Self = Self::of(ENGLISH);
    pub const Russian: Self = Self::of("ru");
}

impl Language {
    const fn of(code: &'static str) -> Self {
        Self { code, audience: code, wording: Wording::NONE }
    }

    /// Every language that the audience can be given, English first.
    pub fn all() -> impl Iterator<Item = Self> {
        LOCALES.iter().map(|locale| Self::of(&locale.code))
    }

    /// The languages that the panel comes in.
    pub fn of_panel() -> impl Iterator<Item = Self> {
        LOCALES.iter().filter(|locale| locale.has_panel).map(|locale| Self::of(&locale.code))
    }

    pub fn find(code: &str) -> Option<Self> {
        Self::all().find(|language| language.code == code)
    }

    /// This language for the host's texts, and another for the audience's.
    pub fn with_audience(self, audience: Self) -> Self {
        Self { audience: audience.code, ..self }
    }

    pub fn reworded(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    pub fn code(self) -> &'static str {
        self.code
    }

    pub fn audience_code(self) -> &'static str {
        self.audience
    }

    /// Its name for itself.
    pub fn name(self) -> &'static str {
        &locale(self.code).grammar.name
    }

    /// The entries whose keys `wanted` accepts.
    pub fn texts(self, wanted: impl Fn(&str) -> bool) -> Texts {
        let keys = locale(ENGLISH).texts().keys().filter(|key| wanted(key));
        keys.filter_map(|key| Some((key.as_str(), self.entry(key)?.0))).collect()
    }

    /// A string or an object of plural forms, and the language that it is written in.
    pub(super) fn entry(self, key: &str) -> Option<(&'static Value, &'static Locale)> {
        let own = locale(if place_of(key) == Place::Panel { self.code } else { self.audience });
        match self.wording.get(&own.code, key).or_else(|| own.texts().get(key)) {
            Some(entry) => Some((entry, own)),
            None => Some((locale(ENGLISH).texts().get(key)?, locale(ENGLISH))),
        }
    }

    /// The wording with its placeholders, or the key itself when no file has it.
    pub(super) fn template(self, key: &'static str, count: Option<u64>) -> &'static str {
        let text = self.entry(key).and_then(|(entry, locale)| match entry {
            Value::Object(forms) => {
                forms.get(locale.grammar.plural_form(count.unwrap_or(0))).or_else(|| forms.get("other"))
            }
            plain => Some(plain),
        });
        text.and_then(Value::as_str).unwrap_or(key)
    }

    /// The host's texts quote presets and JSON, where the mark is always a point.
    pub(super) fn decimal_mark(self, key: &str) -> &'static str {
        if place_of(key) == Place::Panel { "." } else { &locale(self.audience).grammar.decimal_mark }
    }
}

fn locale(code: &str) -> &'static Locale {
    Locale::find(code).expect("a language has a folder")
}

/// The entries that a language's own files hold, keyed `AREA.NAME`.
pub fn catalog(language: Language) -> &'static Map<String, Value> {
    locale(language.code).texts()
}

impl Default for Language {
    fn default() -> Self {
        Self::English
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code)
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static CODES: std::sync::LazyLock<Vec<&str>> =
            std::sync::LazyLock::new(|| Language::all().map(Language::code).collect());
        let code = String::deserialize(deserializer)?;
        Self::find(&code).ok_or_else(|| D::Error::unknown_variant(&code, &CODES))
    }
}
