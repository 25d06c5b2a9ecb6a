//! The presets folder. A saved file is a proposal to the host, whether the panel or an editor saved it.

pub mod bundled;
mod edit;
mod file;
pub mod fonts;
mod merge;
mod own_look;
pub mod pictures;
mod watch;

pub use edit::{PresetPreview, Rejected, Save, preview};
pub use file::{PresetFile, WordedRemark, remarks_json, word_remarks};
pub use own_look::{LOOK_FILE_MAX_BYTES, OwnLook, remove_other_formats};

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use serde_json::{Value, json};

use crate::engine::Refusal;
use crate::host::{HostHandle, InPlay, Lane, now_ms};
use crate::msg;

/// Files past this many, in name order, are not read.
pub const FILES_MAX: usize = 500;

type Files = BTreeMap<String, PresetFile>;

pub struct Library {
    folder: PathBuf,
    host: HostHandle,
    /// By id. Held while a job is queued, so that the host gets a file's versions in order.
    files: Mutex<Files>,
}

/// The answer to `GET /api/presets`, and the panel's message.
#[derive(Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PresetList {
    r#type: &'static str,
    folder: String,
    presets: Vec<file::PresetEntry>,
    /// The files past the limit.
    left_out: usize,
}

impl Library {
    /// Fills a new folder with the bundled presets, and gives an old one those that are new.
    /// `first_start` also counts an empty folder as new.
    pub fn open(folder: &Path, host: HostHandle, first_start: bool) -> io::Result<Self> {
        if !folder.exists() || first_start && folder.read_dir()?.next().is_none() {
            fs::create_dir_all(folder)?;
            bundled::add_new(folder, true)?;
        } else if let Err(error) = bundled::add_new(folder, false) {
            tracing::warn!("{}", edit::unwritable(&error).message);
        }
        let library = Self { folder: std::path::absolute(folder)?, host, files: Mutex::default() };
        library.list();
        Ok(library)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Reads the folder afresh, and gives the answer to `GET /api/presets`.
    pub fn list(&self) -> Value {
        self.scan().1
    }

    /// Proposes every file again, changed or not, to a host whose games have been replaced.
    pub fn propose_all(&self) {
        self.lock().clear();
        self.list();
    }

    /// Hands `start` the file's preset as it is on disk now. No later version is proposed before it returns.
    pub fn with_preset<T>(&self, id: &str, start: impl FnOnce(Result<InPlay, Refusal>) -> T) -> T {
        let (files, _) = self.scan();
        let file = files.get(id).ok_or_else(|| Refusal::not_found(msg!("presets.not_found", id = id)));
        start(file.and_then(|file| match &file.reading.preset {
            Some(preset) => Ok(InPlay { id: id.into(), preset: preset.clone() }),
            None => {
                Err(Refusal { code: "bad_preset", ..Refusal::invalid(file.place(&file.reading.problems[0])) })
            }
        }))
    }

    /// Whether some file could not be read at the last scan, as when an editor still had it locked.
    fn has_unread_files(&self) -> bool {
        self.lock().values().any(|file| file.digest.is_none())
    }

    fn lock(&self) -> MutexGuard<'_, Files> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads every file, proposes the ones that changed, and tells the panel.
    fn scan(&self) -> (MutexGuard<'_, Files>, Value) {
        let mut files = self.lock();
        let mut known = std::mem::take(&mut *files);
        let mut proposals = Vec::new();
        let paths = self.paths();
        let left_out = paths.len().saturating_sub(FILES_MAX);
        for (id, path) in paths.into_iter().take(FILES_MAX) {
            let (file, changed) = PresetFile::reread(&path, known.remove(&id));
            if changed && let Some(preset) = &file.reading.preset {
                proposals.push((id.clone(), preset.clone()));
            }
            files.insert(id, file);
        }
        if !proposals.is_empty() {
            let proposals = std::sync::Arc::new(proposals);
            let offered = proposals.clone();
            self.host.prepare_here(move |host| {
                Vec::from_iter(offered.iter().filter_map(|(id, preset)| host.prepare_proposal(id, preset)))
            });
            drop(self.host.run(Lane::Press, move |host| {
                proposals.iter().for_each(|(id, preset)| host.propose(id, preset));
                Ok(())
            }));
        }

        let pictures = pictures::stamp(&self.folder);
        if self.host.feeds().settings().borrow().look.pictures != pictures {
            drop(self.host.run(Lane::Press, move |host| host.set_pictures(pictures)));
        }

        let language = self.host.language();
        let presets = files.iter().map(|(id, file)| file.listing(id, language)).collect();
        let folder = self.folder.display().to_string();
        let listing = json!(PresetList { r#type: "presets", folder, presets, left_out });
        self.host.feeds().panel.publish("presets", &listing, now_ms());
        (files, listing)
    }

    /// The preset files by id. Editors' hidden and lock files are not among them.
    fn paths(&self) -> BTreeMap<String, PathBuf> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let preset = |path: PathBuf| {
            let id = path.file_stem()?.to_str()?.to_owned();
            let wanted = path.extension()?.eq_ignore_ascii_case("toml") && !id.starts_with(['.', '~', '#']);
            (wanted && path.is_file()).then_some((id, path))
        };
        entries.filter_map(|entry| preset(entry.path())).collect()
    }
}
