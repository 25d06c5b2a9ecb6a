//! The host's own font files, in the data folder's `fonts`.

use std::fs;
use std::path::Path;

use super::edit::{file_stem, unwritable};
use super::pictures::PICTURE_MAX_BYTES;
use crate::engine::Refusal;
use crate::engine::preset::is_inside_folder;
use crate::store::write_atomically;
use crate::{ledger, msg};

pub const FOLDER: &str = "fonts";
/// A backup holds no file larger than this.
pub const FONT_MAX_BYTES: usize = PICTURE_MAX_BYTES;

/// The font's bytes and its format, as in `font/FORMAT`.
pub fn read(data: &Path, name: &str) -> Option<(Vec<u8>, &'static str)> {
    let path = is_inside_folder(name).then(|| data.join(FOLDER).join(name))?;
    let is_small = path.metadata().ok()?.len() <= FONT_MAX_BYTES as u64;
    let bytes = is_small.then(|| fs::read(path))?.ok()?;
    format(&bytes).map(|format| (bytes, format))
}

/// Stores a font and gives its name. The name ends in part of its hash, so none is ever replaced.
pub fn store(data: &Path, file_name: &str, bytes: &[u8]) -> Result<String, Refusal> {
    let format = format(bytes).ok_or_else(|| Refusal::invalid(msg!("look.not_a_font")))?;
    let stem = file_stem(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
    let name = format!("{stem}-{}.{format}", hex::encode(&ledger::hash(bytes)[..4]));
    let folder = data.join(FOLDER);
    let written = fs::create_dir_all(&folder).and_then(|()| write_atomically(&folder.join(&name), bytes));
    written.map(|()| name).map_err(|error| unwritable(&error))
}

fn format(bytes: &[u8]) -> Option<&'static str> {
    match bytes.get(..4)? {
        [0, 1, 0, 0] | b"true" => Some("ttf"),
        b"OTTO" => Some("otf"),
        b"wOFF" => Some("woff"),
        b"wOF2" => Some("woff2"),
        _ => None,
    }
}
