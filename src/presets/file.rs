//! One preset file: its bytes, what was made of them, and how its problems are told.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{bundled, pictures};
use crate::engine::preset::{self, Reading, Remark};
use crate::ledger::{self, Hash};
use crate::msg;
use crate::text::{Language, Message, decode_unicode};

pub const FILE_MAX_BYTES: usize = 1 << 20;

/// A file in the list of presets.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PresetEntry {
    id: String,
    game: Option<String>,
    title: String,
    language: Option<Language>,
    bundled: bool,
    /// Its problems as lines of text.
    error: Option<String>,
    problems: Vec<WordedRemark>,
    advice: Vec<WordedRemark>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Remark"))]
pub struct WordedRemark {
    line: usize,
    column: usize,
    path: String,
    message: String,
}

pub struct PresetFile {
    pub path: PathBuf,
    pub reading: Reading,
    /// Of the bytes that were read, or `None` if they could not be.
    pub(super) digest: Option<Hash>,
}

impl PresetFile {
    pub fn read(path: &Path) -> Self {
        Self::reread(path, None).0
    }

    /// The file as it is now, and whether it differs from `known`. Unchanged bytes are not parsed again.
    pub(super) fn reread(path: &Path, known: Option<Self>) -> (Self, bool) {
        let bytes = read_bounded(path);
        let digest = bytes.as_deref().ok().map(ledger::hash);
        let known_game = known.as_ref().and_then(|known| known.reading.game);
        if let Some(known) = known.filter(|known| digest.is_some() && known.digest == digest) {
            return (Self { path: path.into(), ..known }, false);
        }
        let mut reading = match bytes {
            Ok(bytes) => read_bytes(&bytes),
            Err(error) => {
                Reading::failed(Remark::general(msg!("presets.unreadable", detail = error.to_string())))
            }
        };
        // A syntax error hides the game, but the panel should still show the fault where it belongs.
        reading.game = reading.game.or(known_game);
        (Self { path: path.into(), reading, digest }, true)
    }

    /// The reading's advice, and a remark for each picture that is missing.
    pub fn advice(&self) -> Vec<Remark> {
        advice(&self.reading, self.path.parent().unwrap_or(Path::new("")))
    }

    /// The remark with its file, line and column in front.
    pub fn place(&self, remark: &Remark) -> Message {
        msg!(
            "presets.placed",
            file = self.path.file_name().unwrap_or_default().to_string_lossy(),
            line = remark.line,
            column = remark.column,
            remark = remark.message.clone(),
        )
    }

    pub(super) fn listing(&self, id: &str, language: Language) -> PresetEntry {
        let Reading { game, preset, problems, .. } = &self.reading;
        let title = preset.as_ref().map(|preset| preset.title.as_str()).filter(|title| !title.is_empty());
        let lines: Vec<String> =
            problems.iter().map(|problem| self.place(problem).render(language)).collect();
        PresetEntry {
            id: id.into(),
            game: game.as_ref().map(ToString::to_string),
            title: title.unwrap_or(id).into(),
            language: preset.as_ref().and_then(|preset| preset.language),
            bundled: bundled::bytes(id).is_some(),
            error: (!lines.is_empty()).then(|| lines.join("\n")),
            problems: word_remarks(problems, language),
            advice: word_remarks(&self.advice(), language),
        }
    }
}

/// Reads one byte past the limit at most, which is enough to tell that a file is too large.
pub(super) fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn read_bytes(bytes: &[u8]) -> Reading {
    if bytes.len() > FILE_MAX_BYTES {
        return Reading::failed(Remark::general(msg!("presets.too_large", mib = FILE_MAX_BYTES >> 20)));
    }
    match decode_unicode(bytes) {
        Ok(text) => preset::read(&with_plain_spacing(&text)),
        Err(bad) => {
            Reading::failed(Remark { line: bad.line, ..Remark::general(msg!("presets.not_unicode")) })
        }
    }
}

/// Text that went through a web page or an old editor has line ends and spaces that TOML refuses.
pub(super) fn with_plain_spacing(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

pub(super) fn advice(reading: &Reading, folder: &Path) -> Vec<Remark> {
    let missing = reading.pictures.iter().filter(|(name, _)| pictures::locate(folder, name).is_none());
    reading.advice.iter().chain(missing.map(|(_, remark)| remark)).cloned().collect()
}

/// [`word_remarks`] as JSON.
pub fn remarks_json(remarks: &[Remark], language: Language) -> serde_json::Value {
    serde_json::json!(word_remarks(remarks, language))
}

pub fn word_remarks(remarks: &[Remark], language: Language) -> Vec<WordedRemark> {
    let word = |remark: &Remark| WordedRemark {
        line: remark.line,
        column: remark.column,
        path: remark.path.clone(),
        message: remark.message.render(language),
    };
    remarks.iter().map(word).collect()
}
