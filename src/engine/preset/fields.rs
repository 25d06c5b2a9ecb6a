//! Typed access to a preset's values. A getter that meets a wrong value reports it and gives `None`.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::node::{Entry, Kind, Node};
use super::{Reading, Remark};
use crate::engine::names;
use crate::msg;
use crate::text::Message;

/// More remarks than this help nobody, and placing each one costs a pass over the text.
const REMARKS_MAX: usize = 50;
/// How much of a wrong value or key a remark quotes.
const QUOTE_MAX: usize = 40;
const PICTURE_NAME_MAX: usize = 120;
pub const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];

pub(super) struct Findings {
    text: String,
    reading: Reading,
}

impl Findings {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), reading: Reading::default() }
    }

    pub fn remark(&self, offset: usize, path: &str, message: Message) -> Remark {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Remark { line: before.matches('\n').count() + 1, column, path: path.into(), message }
    }

    fn problem(&mut self, offset: usize, path: &str, message: Message) {
        if self.reading.problems.len() < REMARKS_MAX {
            self.reading.problems.push(self.remark(offset, path, message));
        }
    }

    pub fn finish(mut self) -> Reading {
        self.reading.problems.sort_by_key(|remark| (remark.line, remark.column));
        self.reading
    }
}

/// A table. When it is dropped, each key that nobody asked for is reported as unknown, so a reader
/// asks for all of its keys before it gives up on any.
pub struct Fields<'a> {
    /// The table as a value, for remarks on the whole of it.
    pub this: Field<'a>,
    entries: &'a [Entry],
    /// `None` once any key is welcome.
    asked: RefCell<Option<Vec<&'static str>>>,
}

/// One value.
#[derive(Clone)]
pub struct Field<'a> {
    key: &'a str,
    path: String,
    node: &'a Node,
    findings: &'a RefCell<Findings>,
}

/// The optional emoji or picture of a prize or symbol. A picture wins over an emoji.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Art {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub emoji: Option<String>,
    /// A file in the presets folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

impl<'a> Fields<'a> {
    pub(super) fn root(node: &'a Node, findings: &'a RefCell<Findings>) -> Self {
        Field { key: "", path: String::new(), node, findings }.table().expect("a document is a table")
    }

    pub fn get(&self, key: &'static str) -> Option<Field<'a>> {
        if let Some(asked) = &mut *self.asked.borrow_mut() {
            asked.push(key);
        }
        let entry = self.entries.iter().find(|entry| entry.key == key)?;
        Some(self.this.child(&entry.key, &entry.key, &entry.node))
    }

    pub fn require(&self, key: &'static str) -> Option<Field<'a>> {
        let field = self.get(key);
        if field.is_none() {
            self.this.problem(match self.entries.iter().find(|entry| nearest(&entry.key, [key]).is_some()) {
                Some(entry) => msg!("preset.misspelt_key", key = quote(&entry.key), meant = key),
                None => msg!("preset.missing_key", key = key),
            });
        }
        field
    }

    /// Every entry, for a table whose keys are data.
    pub fn entries(&self) -> Vec<(&'a str, Field<'a>)> {
        self.asked.replace(None);
        let child = |entry: &'a Entry| self.this.child(&entry.key, &entry.key, &entry.node);
        self.entries.iter().map(|entry| (entry.key.as_str(), child(entry))).collect()
    }

    /// Whether the file has a problem so far. Rules about the whole would then only report its echoes.
    pub fn has_problems(&self) -> bool {
        !self.this.findings.borrow().reading.problems.is_empty()
    }

    /// Reads the keys `emoji` and `picture`.
    pub fn art(&self) -> Art {
        let emoji = self.get("emoji").and_then(|field| match names::tidy(field.raw_text()?) {
            emoji if names::length(&emoji) > 1 => field.wrong(msg!("preset.want_emoji")),
            emoji => Some(emoji).filter(|emoji| !emoji.is_empty()),
        });
        Art { emoji, picture: self.get("picture").and_then(|field| field.picture()) }
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        let Some(asked) = self.asked.take() else { return };
        for entry in self.entries.iter().filter(|entry| !asked.contains(&entry.key.as_str())) {
            let key = quote(&entry.key);
            let message = match nearest(&entry.key, asked.iter().copied()) {
                Some(meant) => msg!("preset.misspelt_key", key = key, meant = meant),
                None => msg!("preset.unknown_key", key = key, known = asked.join(", ")),
            };
            let mut findings = self.this.findings.borrow_mut();
            // A misspelt key that is also a required one was reported as missing, but with no line.
            findings.reading.problems.retain(|said| said.message != message || said.path != self.this.path);
            findings.problem(entry.key_offset, &self.this.child_path(&entry.key), message);
        }
    }
}

impl<'a> Field<'a> {
    fn child_path(&self, step: &str) -> String {
        if self.path.is_empty() { step.into() } else { format!("{}.{step}", self.path) }
    }

    fn child(&self, key: &'a str, step: &str, node: &'a Node) -> Self {
        Self { key, path: self.child_path(step), node, findings: self.findings }
    }

    /// Reports a fault here, which keeps the preset from being used. The message includes the remedy.
    pub fn problem(&self, message: Message) {
        self.findings.borrow_mut().problem(self.node.span.start, &self.path, message);
    }

    /// Remarks on something that is allowed but unwise.
    pub fn advise(&self, message: Message) {
        let mut findings = self.findings.borrow_mut();
        if findings.reading.advice.len() < REMARKS_MAX {
            let remark = findings.remark(self.node.span.start, &self.path, message);
            findings.reading.advice.push(remark);
        }
    }

    /// Reports "KEY is VALUE, but it must be `wanted`".
    pub fn wrong<T>(&self, wanted: Message) -> Option<T> {
        let found = quote(self.findings.borrow().text.get(self.node.span.clone()).unwrap_or_default());
        self.problem(msg!("preset.wrong_value", key = quote(self.key), found = found, wanted = wanted));
        None
    }

    /// The string, if it is one. Reports nothing, for a value that may take several forms.
    pub fn as_text(&self) -> Option<&'a str> {
        if let Kind::Text(text) = &self.node.kind { Some(text) } else { None }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.node.kind, Kind::List(_))
    }

    /// The whole number, if it is one. Reports nothing.
    pub fn as_whole(&self) -> Option<i64> {
        if let Kind::Whole(whole) = self.node.kind { Some(whole) } else { None }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.node.kind, Kind::Table(_))
    }

    /// The string exactly as written.
    pub fn raw_text(&self) -> Option<&'a str> {
        self.as_text().or_else(|| self.wrong(msg!("preset.want_text")))
    }

    /// A line to be shown, of at most `max` characters as a reader counts them.
    pub fn text(&self, max: usize) -> Option<String> {
        let text = names::public(self.raw_text()?);
        let count = names::length(&text);
        if count > max {
            self.problem(msg!("preset.text_too_long", key = self.key, count = count, max = max));
            return None;
        }
        Some(text)
    }

    pub fn whole<T: TryFrom<i64>>(&self, range: RangeInclusive<i64>) -> Option<T> {
        let number = match self.node.kind {
            Kind::Whole(whole) => Some(whole),
            Kind::Fraction(fraction) if fraction.fract() == 0.0 => Some(fraction as i64),
            _ => None,
        };
        let (min, max) = (*range.start(), *range.end());
        let wanted = || match self.as_text() {
            Some(_) => msg!("preset.want_unquoted_whole", min = min, max = max),
            None => msg!("preset.want_whole", min = min, max = max),
        };
        number
            .filter(|number| range.contains(number))
            .and_then(|number| T::try_from(number).ok())
            .or_else(|| self.wrong(wanted()))
    }

    pub fn flag(&self) -> Option<bool> {
        if let Kind::Flag(flag) = self.node.kind { Some(flag) } else { self.wrong(msg!("preset.want_flag")) }
    }

    /// One of some fixed words.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let text = self.as_text().unwrap_or_default();
        let words = || choices.iter().map(|(word, _)| *word);
        choices.iter().find(|(word, _)| *word == text).map(|(_, choice)| *choice).or_else(|| {
            let all = words().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(", ");
            self.wrong(match nearest(text, words()) {
                Some(meant) => msg!("preset.want_choice_near", choices = all, meant = meant),
                None => msg!("preset.want_choice", choices = all),
            })
        })
    }

    /// A list of at most `max` values.
    pub fn list(&self, max: usize) -> Option<Vec<Self>> {
        let Kind::List(nodes) = &self.node.kind else {
            return self.wrong(msg!("preset.want_list", key = self.key));
        };
        let child = |(index, node): (usize, &'a Node)| self.child(self.key, &index.to_string(), node);
        if let Some(extra) = nodes.get(max) {
            let message = msg!("preset.list_too_long", key = self.key, count = nodes.len(), max = max);
            child((max, extra)).problem(message);
            return None;
        }
        Some(nodes.iter().enumerate().map(child).collect())
    }

    pub fn table(&self) -> Option<Fields<'a>> {
        let Kind::Table(entries) = &self.node.kind else { return self.wrong(msg!("preset.want_table")) };
        Some(Fields { this: self.clone(), entries, asked: RefCell::new(Some(Vec::new())) })
    }

    fn picture(&self) -> Option<String> {
        let name = self.raw_text().filter(|name| !name.is_empty())?;
        if !is_picture_name(name) {
            return self.wrong(msg!("preset.want_picture"));
        }
        let mut findings = self.findings.borrow_mut();
        if findings.reading.pictures.len() < REMARKS_MAX {
            let missing = msg!("preset.picture_missing", name = name);
            let remark = findings.remark(self.node.span.start, &self.path, missing);
            findings.reading.pictures.push((name.into(), remark));
        }
        Some(name.into())
    }
}

pub fn is_picture_name(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    name.chars().count() <= PICTURE_NAME_MAX
        && extension.is_some_and(|extension| PICTURE_EXTENSIONS.contains(&extension.as_str()))
        && is_inside_folder(name)
}

/// Whether this is a relative path, with forward slashes, that stays in its folder on every system.
pub fn is_inside_folder(name: &str) -> bool {
    !name.contains(|c: char| c.is_control() || "\\:*?\"<>|".contains(c))
        && name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'))
}

fn quote(text: &str) -> String {
    let line = names::mask_addresses(text.lines().next().unwrap_or_default());
    match line.char_indices().nth(QUOTE_MAX) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// The word that a typo most likely meant.
fn nearest<'w>(typo: &str, words: impl IntoIterator<Item = &'w str>) -> Option<&'w str> {
    let typo: String = typo.chars().take(QUOTE_MAX).flat_map(char::to_lowercase).collect();
    let scored = words.into_iter().map(|word| (strsim::damerau_levenshtein(&typo, word), word));
    scored.filter(|(edits, word)| *edits <= word.len().div_ceil(4).min(2)).min().map(|(_, word)| word)
}
