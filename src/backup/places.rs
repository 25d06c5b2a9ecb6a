//! Which of the host's files a backup holds, and their names in it.
//!
//! Invariant: no link inside the folders is followed, to read a file or to write one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::engine::preset::{PICTURE_EXTENSIONS, is_inside_folder};
use crate::presets::pictures::PICTURE_MAX_BYTES;

/// Levels of folders that are searched for files.
const DEPTH_MAX: usize = 3;
const SCRATCH: &str = "scratch";

/// Where a host's things are.
#[derive(Clone)]
pub struct Places {
    pub data: PathBuf,
    pub presets: PathBuf,
}

impl Places {
    /// Where the file of this name in a backup lives, if it is of a kind that a backup holds.
    pub(super) fn locate(&self, name: &str) -> Option<PathBuf> {
        let extension = name.rsplit('.').next()?.to_ascii_lowercase();
        let is_preset_or_picture = extension == "toml" || PICTURE_EXTENSIONS.contains(&&*extension);
        let (folder, rest) = match name.split_once('/').filter(|_| is_inside_folder(name))? {
            ("presets", rest) if is_preset_or_picture => (&self.presets, rest),
            ("data", rest)
                if rest == "theme.css" || rest.starts_with("sounds/") || rest.starts_with("fonts/") =>
            {
                (&self.data, rest)
            }
            _ => return None,
        };
        let path = folder.join(rest);
        let is_behind_link = path.ancestors().take_while(|step| step != folder).any(Path::is_symlink);
        (!is_behind_link).then_some(path)
    }

    /// Each file's name and bytes, read one at a time.
    pub(super) fn files(&self) -> impl Iterator<Item = io::Result<(String, Vec<u8>)>> {
        let mut names = Vec::new();
        list(&self.presets, "presets", DEPTH_MAX, &mut names);
        list(&self.data, "data", DEPTH_MAX, &mut names);
        names.into_iter().filter_map(|name| {
            let path = self.locate(&name)?;
            // The program does not use a file larger than this.
            let is_used = path.metadata().ok()?.len() <= PICTURE_MAX_BYTES as u64;
            is_used.then(|| Ok((name, fs::read(path)?)))
        })
    }

    /// A folder for work in progress, on the data's own disk.
    pub fn scratch(&self) -> io::Result<TempDir> {
        let parent = self.data.join(SCRATCH);
        fs::create_dir_all(&parent)?;
        TempDir::new_in(parent)
    }

    /// Removes work that a crash left behind.
    pub fn clear_scratch(&self) {
        let _ = fs::remove_dir_all(self.data.join(SCRATCH));
    }
}

fn list(folder: &Path, prefix: &str, depth: usize, names: &mut Vec<String>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = format!("{prefix}/{}", entry.file_name().to_string_lossy());
        match entry.file_type() {
            Ok(kind) if kind.is_file() => names.push(name),
            Ok(kind) if kind.is_dir() && depth > 1 => list(&entry.path(), &name, depth - 1, names),
            _ => {}
        }
    }
}
