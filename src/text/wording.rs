//! The host's own words for what the audience reads, for each language.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::{Language, Message, Place, place_of};
use crate::msg;

/// The longest usual text, the list of bingo's nicknames, is half of this.
const TEXT_MAX: usize = 4000;

/// Entries by language code, and then by key.
type Entries = BTreeMap<String, BTreeMap<String, Value>>;

/// It is copied into every turn, so each version is kept for the program's life. A person types them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Record<string, Record<string, JsonValue>>"))]
pub struct Wording(&'static Entries);

impl Wording {
    pub const NONE: Self = {
        static EMPTY: Entries = Entries::new();
        Self(&EMPTY)
    };

    fn keep(entries: Entries) -> Self {
        static KEPT: Mutex<Vec<&Entries>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kept.iter().find(|known| ***known == entries) {
            return Self(known);
        }
        let entries = Box::leak(Box::new(entries));
        kept.push(entries);
        Self(entries)
    }

    pub fn get(self, code: &str, key: &str) -> Option<&'static Value> {
        self.0.get(code)?.get(key)
    }

    /// This wording with one text changed. With no `text`, the usual one comes back.
    pub fn with(self, language: Language, key: &str, text: Option<Value>) -> Result<Self, Message> {
        let usual = language.entry(key).filter(|_| place_of(key) != Place::Panel);
        let (usual, _) = usual.ok_or_else(|| msg!("words.unknown_key", key = key))?;
        let mut entries = self.0.clone();
        let own = entries.entry(language.code().into()).or_default();
        match text.filter(|text| text != usual) {
            Some(text) => {
                check(&text, usual)?;
                own.insert(key.into(), text)
            }
            None => own.remove(key),
        };
        entries.retain(|_, own| !own.is_empty());
        Ok(Self::keep(entries))
    }
}

fn check(text: &Value, usual: &Value) -> Result<(), Message> {
    if let Value::Object(given) = text
        && !usual.as_object().is_some_and(|needed| needed.keys().eq(given.keys()))
    {
        return Err(msg!("words.bad_forms"));
    }
    let known: BTreeSet<&str> =
        forms(usual).into_iter().filter_map(Value::as_str).flat_map(placeholders).collect();
    for form in forms(text) {
        let form = form.as_str().ok_or_else(|| msg!("words.bad_forms"))?;
        if form.chars().count() > TEXT_MAX || form.contains(char::is_control) {
            return Err(msg!("words.too_long", max = TEXT_MAX));
        }
        if let Some(unknown) = placeholders(form).find(|name| !known.contains(name)) {
            let known: Vec<String> = known.iter().map(|name| format!("{{{name}}}")).collect();
            let known = if known.is_empty() { "—".into() } else { known.join(" ") };
            return Err(msg!("words.unknown_placeholder", unknown = format!("{{{unknown}}}"), known = known));
        }
    }
    Ok(())
}

fn forms(entry: &Value) -> Vec<&Value> {
    match entry {
        Value::Object(forms) => forms.values().collect(),
        plain => vec![plain],
    }
}

fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

impl Default for Wording {
    fn default() -> Self {
        Self::NONE
    }
}

impl<'de> Deserialize<'de> for Wording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Entries::deserialize(deserializer).map(Self::keep)
    }
}
