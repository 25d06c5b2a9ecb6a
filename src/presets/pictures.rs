//! Pictures beside the presets. Only files inside the folder are served, and only formats that can't
//! hold a script, judged by their bytes.

use std::fs;
use std::path::{Path, PathBuf};

use super::edit::{file_stem, unwritable};
use crate::engine::Refusal;
use crate::engine::preset::is_picture_name;
use crate::ledger;
use crate::msg;
use crate::store::write_atomically;

pub const PICTURE_MAX_BYTES: usize = 8 << 20;

/// The file's real path, if it is in the folder even after links are followed.
pub fn locate(folder: &Path, name: &str) -> Option<PathBuf> {
    if !is_picture_name(name) {
        return None;
    }
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    folder.join(name).canonicalize().ok().filter(|path| path.starts_with(&folder) && path.is_file())
}

/// The picture's bytes and its format, as in `image/FORMAT`.
pub fn read(folder: &Path, name: &str) -> Option<(Vec<u8>, &'static str)> {
    let path = locate(folder, name)?;
    let small = path.metadata().ok()?.len() <= PICTURE_MAX_BYTES as u64;
    let bytes = small.then(|| fs::read(path))?.ok()?;
    format(&bytes).map(|format| (bytes, format))
}

/// Changes when a picture, or a folder that may hold some, comes or goes. It is empty with none.
pub(super) fn stamp(folder: &Path) -> String {
    let describe = |entry: fs::DirEntry| {
        let (name, facts) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
        (facts.is_dir() || is_picture_name(&name)).then(|| format!("{name}/{}", facts.len()))
    };
    let mut found: Vec<String> =
        folder.read_dir().into_iter().flatten().flatten().filter_map(describe).collect();
    found.sort();
    if found.is_empty() { String::new() } else { hex::encode(&ledger::hash(found.join("/").as_bytes())[..6]) }
}

/// Stores a picture and gives its name. The name ends in part of its hash, so none is ever replaced.
pub fn store(folder: &Path, file_name: &str, bytes: &[u8]) -> Result<String, Refusal> {
    let format = format(bytes).ok_or_else(|| Refusal::invalid(msg!("presets.not_a_picture")))?;
    let stem = file_stem(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
    let name = format!("{stem}-{}.{format}", hex::encode(&ledger::hash(bytes)[..4]));
    let written = fs::create_dir_all(folder).and_then(|()| write_atomically(&folder.join(&name), bytes));
    written.map(|()| name).map_err(|error| unwritable(&error))
}

fn format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpeg"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}
