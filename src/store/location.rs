//! Where an open database is, and whether it is still there.
//!
//! Linux and macOS let an open file be deleted or moved, and go on writing to it where no later start
//! will look. Windows refuses to delete or move it.

use std::path::{Path, PathBuf};

use super::{Store, StoreError};

/// A file's device and its number there. `None` if there is no such file.
type FileId = Option<(u64, u64)>;

#[derive(Clone)]
pub struct Location {
    /// The database and its write-ahead log, with the file that each name stood for.
    files: [(PathBuf, FileId); 2],
}

impl Location {
    /// Takes note of the files of a database that is open.
    pub fn of(database: &Path) -> Self {
        // SQLite keeps the log beside the real file, not beside a link to it.
        let mut log = database.canonicalize().unwrap_or(database.into()).into_os_string();
        log.push("-wal");
        let noted = |path: PathBuf| {
            let id = file_id(&path);
            (path, id)
        };
        Self { files: [noted(database.into()), noted(log.into())] }
    }

    pub fn path(&self) -> &Path {
        &self.files[0].0
    }

    pub fn require_in_place(&self) -> Result<(), StoreError> {
        match self.files.iter().find(|(path, id)| file_id(path) != *id) {
            Some((path, _)) => Err(StoreError::Moved(path.clone())),
            None => Ok(()),
        }
    }

    /// A [`Store::reader`] of this very database.
    pub fn reader(&self) -> Result<Store, StoreError> {
        self.require_in_place()?;
        Store::reader(self.path())
    }
}

/// The file is not opened, since closing it again would drop SQLite's locks on it.
#[cfg(unix)]
fn file_id(path: &Path) -> FileId {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn file_id(_path: &Path) -> FileId {
    None
}
