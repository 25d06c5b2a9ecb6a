//! The panel's editor. Its values become file text, and that text is checked like any other.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use serde_json::{Map, Value, json};
use toml_edit::DocumentMut;

use super::file::{advice, read_bounded, read_bytes, with_plain_spacing};
use super::{FILES_MAX, Library, WordedRemark, bundled, merge, word_remarks};
use crate::engine::Refusal;
use crate::engine::preset::{Preset, Reading, Remark};
use crate::msg;
use crate::store::write_atomically;
use crate::text::{Language, decode_unicode};

const STEM_MAX: usize = 60;

/// What the editor asks to have written to a preset's file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// The preset as the keys of its file.
    values: Map<String, Value>,
    /// What the editor started from. A file that says something else has been edited meanwhile.
    base: Option<Map<String, Value>>,
    /// The host's choice between the two. The other version is kept beside the file.
    keep: Option<Keep>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Keep {
    Editor,
    File,
}

/// Why nothing was saved.
pub enum Rejected {
    Problems(Vec<Remark>),
    Refused(Refusal),
}

impl From<Refusal> for Rejected {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<io::Error> for Rejected {
    fn from(error: io::Error) -> Self {
        Self::Refused(unwritable(&error))
    }
}

pub(super) fn unwritable(error: &io::Error) -> Refusal {
    Refusal::unavailable("storage", msg!("presets.unwritable", detail = error.to_string()))
}

/// What saving some values would give.
#[derive(Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PresetPreview {
    problems: Vec<WordedRemark>,
    advice: Vec<WordedRemark>,
    /// The game's figures, as `glassdrum check --json` has them.
    check: Option<Value>,
}

/// A [`PresetPreview`] as JSON.
pub fn preview(values: &Map<String, Value>, folder: &Path, language: Language) -> Value {
    let reading = read_values(values);
    json!(PresetPreview {
        problems: word_remarks(&reading.problems, language),
        advice: word_remarks(&advice(&reading, folder), language),
        check: reading.preset.and_then(|preset| preset.check()).map(|check| check.json)
    })
}

impl Library {
    /// Rewrites a preset's file, keeping its comments and its line ends.
    pub fn save(&self, id: &str, values: &Map<String, Value>) -> Result<(), Rejected> {
        self.save_edit(id, &Save { values: values.clone(), base: None, keep: None }).map(drop)
    }

    /// As [`Self::save`], unless the file has newer edits. Gives the preset that the file then holds.
    pub fn save_edit(&self, id: &str, save: &Save) -> Result<Option<Preset>, Rejected> {
        let path = self.path_of(id)?;
        let old = read_bounded(&path).ok();
        let old_text = old.as_deref().and_then(|bytes| decode_unicode(bytes).ok()).unwrap_or_default();
        let mut text = valid_text(with_plain_spacing(&old_text).parse().unwrap_or_default(), &save.values)?;
        if old_text.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        let in_editor = read_bytes(text.as_bytes()).preset;
        let in_file = old.as_deref().and_then(|bytes| read_bytes(bytes).preset);

        // The editor shows the last good version, so a broken file holds work that it never saw.
        let is_broken = old.is_some() && in_file.is_none();
        let has_newer_edits = old.is_some()
            && in_file != in_editor
            && save.base.as_ref().is_some_and(|base| is_broken || in_file != read_values(base).preset);
        match save.keep {
            None if has_newer_edits => {
                let file = path.file_name().unwrap_or_default().to_string_lossy();
                Err(Refusal::conflict("file_changed", msg!("presets.file_changed", file = file)).into())
            }
            Some(Keep::File) => {
                write_atomically(&copy_path(&path), text.as_bytes())?;
                Ok(in_file)
            }
            None | Some(Keep::Editor) => {
                let keep_copy = is_broken || old.is_some() && save.keep.is_some();
                self.replace(&path, text.as_bytes(), keep_copy)?;
                Ok(in_editor)
            }
        }
    }

    /// Writes a new file named after the title, and gives its id.
    pub fn create(&self, values: &Map<String, Value>) -> Result<String, Rejected> {
        let text = valid_text(DocumentMut::new(), values)?;
        let stem = file_stem(values.get("title").and_then(Value::as_str).unwrap_or_default());
        let (files, _) = self.scan();
        if files.len() >= FILES_MAX {
            return Err(Refusal::conflict("full", msg!("presets.too_many", max = FILES_MAX)).into());
        }
        // Windows and macOS take names that differ only in case for one file.
        let is_free =
            |id: &String| bundled::bytes(id).is_none() && files.keys().all(|had| had.to_lowercase() != *id);
        let mut ids = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
        let id = ids.find(is_free).unwrap_or_default();
        fs::create_dir_all(&self.folder)?;
        write_atomically(&self.folder.join(format!("{id}.toml")), text.as_bytes())?;
        drop(files);
        self.list();
        Ok(id)
    }

    /// Puts a bundled preset back as it came.
    pub fn restore(&self, id: &str) -> Result<(), Rejected> {
        let path = self.path_of(id)?;
        let bytes =
            bundled::bytes(id).ok_or_else(|| Refusal::not_found(msg!("presets.not_bundled", id = id)))?;
        self.replace(&path, &bytes, fs::read(&path).is_ok_and(|old| old != *bytes))
    }

    fn replace(&self, path: &Path, bytes: &[u8], keep_copy: bool) -> Result<(), Rejected> {
        fs::create_dir_all(&self.folder)?;
        if keep_copy {
            fs::copy(path, copy_path(path))?;
        }
        write_atomically(path, bytes)?;
        self.list();
        Ok(())
    }

    /// A preset in play may have lost its file, so an id without one is fine if it is a safe name.
    fn path_of(&self, id: &str) -> Result<PathBuf, Refusal> {
        match self.scan().0.get(id) {
            Some(file) => Ok(file.path.clone()),
            None if file_stem(id) == id.to_lowercase().replace([' ', '_'], "-") => {
                Ok(self.folder.join(format!("{id}.toml")))
            }
            None => Err(Refusal::not_found(msg!("presets.not_found", id = id))),
        }
    }
}

fn read_values(values: &Map<String, Value>) -> Reading {
    read_bytes(merge::into(DocumentMut::new(), values).as_bytes())
}

/// Where the version that gives way is kept.
fn copy_path(path: &Path) -> PathBuf {
    path.with_extension("toml.bak")
}

fn valid_text(document: DocumentMut, values: &Map<String, Value>) -> Result<String, Rejected> {
    let text = merge::into(document, values);
    match read_bytes(text.as_bytes()).problems {
        problems if problems.is_empty() => Ok(text),
        problems => Err(Rejected::Problems(problems)),
    }
}

/// A name that is safe for a file on every system: lower-case words joined by hyphens.
pub(super) fn file_stem(title: &str) -> String {
    let title: String = title.chars().take(STEM_MAX).flat_map(char::to_lowercase).collect();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = words.join("-");
    let is_windows_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    match stem {
        stem if stem.is_empty() => "untitled".into(),
        stem if is_windows_device => format!("my-{stem}"),
        stem => stem,
    }
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn a_title_becomes_a_safe_file_name() {
        let stems = ["Friday: Night!", "../../x", "Мой пресет", "🎉", "COM1"].map(file_stem);
        assert_eq!(stems, ["friday-night", "x", "мой-пресет", "untitled", "my-com1"]);
    }
}
