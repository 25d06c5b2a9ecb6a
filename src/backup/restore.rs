//! Going back to a backup, under a running host or with the program closed.
//!
//! Invariant: nothing changes until the backup has been checked whole, and what it replaces has been kept.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::Places;
use crate::engine::Refusal;
use crate::host::{Host, now_ms};
use crate::msg;
use crate::presets::{bundled, remove_other_formats};
use crate::store::{self, BACKUPS, DATABASE, Store, StoreError, write_atomically};

/// A backup that has been checked and brought up to the current format.
pub struct Unpacked {
    /// On the backup's database. It is closed before that is put in place.
    trial: Host,
    contents: Contents,
}

struct Contents {
    places: Places,
    scratch: TempDir,
    /// Each file's place in the scratch folder, and where it goes.
    files: Vec<(PathBuf, PathBuf)>,
}

impl Unpacked {
    /// Where the backup's bytes go before [`Unpacked::read`].
    pub fn inbox(scratch: &TempDir) -> PathBuf {
        scratch.path().join(DATABASE)
    }

    pub fn read(places: Places, scratch: TempDir) -> Result<Self, Refusal> {
        let database = Self::inbox(&scratch);
        let mut files = Vec::new();
        let take_file = |name: &str, bytes: &[u8]| {
            let Some(target) = places.locate(name) else { return Ok(()) };
            let source = scratch.path().join(files.len().to_string());
            fs::write(&source, bytes)?;
            files.push((source, target));
            Ok(())
        };
        let trial = store::unpack(&database, take_file)
            // A trial start migrates it, and proves that every game can be read.
            .and_then(|()| Host::open(&database, bundled::preset, now_ms()))
            .map_err(|error| match error {
                StoreError::TooNew { .. } => Refusal::invalid(msg!("backup.too_new")),
                StoreError::Damaged(detail) => Refusal::invalid(msg!("backup.not_a_backup", detail = detail)),
                other => other.into(),
            })?;
        Ok(Self { trial, contents: Contents { places, scratch, files } })
    }

    /// Restores under a running host. No draw can fall between keeping what is there and the change.
    pub fn restore_live(self, host: &mut Host) -> Result<(), Refusal> {
        host.store().require_in_place()?;
        host.require_no_rehearsal()?;
        if host.showing().next().is_some() {
            return Err(Refusal::busy());
        }
        if host.audience().holds_points() {
            return Err(Refusal::conflict("turns_waiting", msg!("backup.turns_waiting")));
        }
        let contents = self.carry_turns_over(Some(host.store()))?;
        contents.keep_what_is_open(host.store())?;
        host.replace_database(&Store::reader(&contents.database())?)?;
        contents.put_files()
    }

    /// Restores into a folder that no server is using, whose own database may be damaged or missing.
    pub fn restore_stopped(self) -> Result<(), Refusal> {
        let database = self.contents.places.data.join(DATABASE);
        let contents = self.carry_turns_over(Store::reader(&database).ok().as_ref())?;
        contents.set_aside_what_is_closed().map_err(StoreError::from)?;
        fs::rename(contents.database(), database).map_err(StoreError::from)?;
        contents.put_files()
    }

    /// Data that can't be read can't say which turns were played, and then the backup's own stand.
    fn carry_turns_over(mut self, replaced: Option<&Store>) -> Result<Contents, StoreError> {
        // A backup that was made in a rehearsal holds the real games too. With a lock open it can't end.
        let _ = self.trial.set_rehearsal(false);
        let readable = replaced.filter(|store| store.ledger_tip().is_ok());
        match readable.map(|store| self.trial.carry_turns_over(store)) {
            None | Some(Ok(()) | Err(StoreError::Damaged(_))) => Ok(self.contents),
            Some(Err(error)) => Err(error),
        }
    }
}

impl Contents {
    fn database(&self) -> PathBuf {
        Unpacked::inbox(&self.scratch)
    }

    /// Where what is replaced is kept, without an extension.
    fn keeping_place(&self) -> io::Result<PathBuf> {
        let backups = self.places.data.join(BACKUPS);
        fs::create_dir_all(&backups)?;
        Ok(backups.join(format!("before-restore-{}", now_ms())))
    }

    /// Makes a backup. Damaged data can't be one, and is kept as a folder of plain files.
    fn keep_what_is_open(&self, store: &Store) -> Result<(), StoreError> {
        let kept = self.keeping_place()?;
        match super::create(store, &self.places, &kept.with_extension("glassdrum")) {
            Err(StoreError::Damaged(_)) => {
                self.copy_present_files(&kept)?;
                fs::create_dir_all(&kept)?;
                store.copy_unchecked(&kept.join(DATABASE))
            }
            outcome => outcome,
        }
    }

    fn set_aside_what_is_closed(&self) -> io::Result<()> {
        let kept = self.keeping_place()?;
        self.copy_present_files(&kept)?;
        for name in ["", "-wal", "-shm"].map(|suffix| format!("{DATABASE}{suffix}")) {
            if self.places.data.join(&name).exists() {
                fs::create_dir_all(&kept)?;
                fs::rename(self.places.data.join(&name), kept.join(name))?;
            }
        }
        Ok(())
    }

    fn copy_present_files(&self, folder: &Path) -> io::Result<()> {
        for file in self.places.files() {
            let (name, bytes) = file?;
            write_with_folders(&folder.join(name), &bytes)?;
        }
        Ok(())
    }

    /// Writes the backup's files over those of the same names. Others stay.
    fn put_files(&self) -> Result<(), Refusal> {
        for (source, target) in &self.files {
            let put = || {
                write_with_folders(target, &fs::read(source)?)?;
                remove_other_formats(target)
            };
            put().map_err(|error| {
                let file = target.display().to_string();
                let message = msg!("backup.partly_restored", file = file, detail = error.to_string());
                Refusal::unavailable("partly_restored", message)
            })?;
        }
        Ok(())
    }
}

fn write_with_folders(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    write_atomically(path, bytes)
}
