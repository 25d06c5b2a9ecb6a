//! The host's own `theme.css` and sounds, in the data folder. No other file there can be named.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use super::edit::unwritable;
use super::watch::watch_folder;
use crate::engine::Refusal;
use crate::host::{HostHandle, Lane};
use crate::store::write_atomically;
use crate::text::decode_unicode;
use crate::{ledger, msg};

pub const LOOK_FILE_MAX_BYTES: usize = 4 << 20;
const THEME: &str = "theme.css";
const SOUNDS: &str = "sounds";
const CUES: [&str; 8] = ["tick", "start", "stop", "drop", "coin", "win", "fanfare", "blank"];
/// Extension and content type.
const SOUND_FORMATS: [(&str, &str); 3] = [("mp3", "audio/mpeg"), ("ogg", "audio/ogg"), ("wav", "audio/wav")];

pub struct OwnLook {
    data: PathBuf,
    host: HostHandle,
    /// Held from reading the files to queueing the news, so that the host hears of saves in order.
    scanning: Mutex<()>,
}

/// Every name that may be served, with its content type.
fn names() -> impl Iterator<Item = (String, &'static str)> {
    CUES.into_iter().flat_map(sound_names).chain([(THEME.into(), "text/css; charset=utf-8")])
}

fn sound_names(cue: &str) -> [(String, &'static str); SOUND_FORMATS.len()] {
    SOUND_FORMATS.map(|(extension, content_type)| (format!("{SOUNDS}/{cue}.{extension}"), content_type))
}

fn sound_extension(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Some("mp3"),
        [b'O', b'g', b'g', b'S', ..] => Some("ogg"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some("wav"),
        _ => None,
    }
}

/// If `kept` is a sound, removes those of the same name in other formats, which could play in its place.
pub fn remove_other_formats(kept: &Path) -> io::Result<()> {
    let formats = SOUND_FORMATS.map(|(extension, _)| kept.with_extension(extension));
    if !formats.iter().any(|path| path == kept) {
        return Ok(());
    }
    formats.iter().filter(|path| *path != kept).try_for_each(|path| remove(path))
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

impl OwnLook {
    /// Tells the host of the files now, and after each save for the rest of the program's life.
    pub fn watch(data: &Path, host: HostHandle) -> Arc<Self> {
        let own = Arc::new(Self { data: data.into(), host, scanning: Mutex::new(()) });
        let wanted =
            |path: &Path| path.ends_with(THEME) || path.parent().is_some_and(|up| up.ends_with(SOUNDS));
        for folder in [own.data.clone(), own.sounds_folder()] {
            let watcher = own.clone();
            // A folder that is there is easier for the host to find, and is watched apart from the database.
            let _ = fs::create_dir_all(&folder);
            if let Err(error) = watch_folder(&folder, wanted, move || watcher.scan()) {
                tracing::warn!("{}", msg!("cli.cannot_watch", detail = error.to_string()));
            }
        }
        own.scan();
        own
    }

    pub fn data_folder(&self) -> &Path {
        &self.data
    }

    pub fn theme_file(&self) -> PathBuf {
        self.data.join(THEME)
    }

    pub fn sounds_folder(&self) -> PathBuf {
        self.data.join(SOUNDS)
    }

    /// A file's bytes and content type. A style sheet comes as UTF-8, however it was saved.
    pub fn read(&self, name: &str) -> Option<(Vec<u8>, &'static str)> {
        let (_, content_type) = names().find(|(known, _)| known == name)?;
        let path = self.data.join(name);
        if path.metadata().ok()?.len() > LOOK_FILE_MAX_BYTES as u64 {
            tracing::warn!("{}", msg!("look.file_too_large", name = name, mib = LOOK_FILE_MAX_BYTES >> 20));
            return None;
        }
        let bytes = fs::read(path).ok()?;
        let text = (name == THEME).then(|| decode_unicode(&bytes).ok()).flatten();
        Some((text.map_or(bytes, String::into_bytes), content_type))
    }

    /// Replaces a cue's sound. With no bytes, the built-in one plays again.
    pub fn set_sound(&self, cue: &str, bytes: Option<&[u8]>) -> Result<(), Refusal> {
        if !CUES.contains(&cue) {
            return Err(Refusal::not_found(msg!("look.unknown_cue", cues = CUES.join(", "))));
        }
        let changed = match bytes {
            Some(bytes) => {
                let extension =
                    sound_extension(bytes).ok_or_else(|| Refusal::invalid(msg!("look.not_a_sound")))?;
                let path = self.sounds_folder().join(format!("{cue}.{extension}"));
                fs::create_dir_all(self.sounds_folder())
                    .and_then(|()| write_atomically(&path, bytes))
                    .and_then(|()| remove_other_formats(&path))
            }
            None => sound_names(cue).iter().try_for_each(|(name, _)| remove(&self.data.join(name))),
        };
        changed.map_err(|error| unwritable(&error))?;
        self.scan();
        Ok(())
    }

    /// Tells the host of the files as they are now.
    pub fn scan(&self) {
        let _alone = self.scanning.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = |name: &str| Some(hex::encode(&ledger::hash(&self.read(name)?.0)[..6]));
        let files: BTreeMap<_, _> =
            names().filter_map(|(name, _)| stamp(&name).map(|stamp| (name, stamp))).collect();
        drop(self.host.run(Lane::Press, move |host| host.set_look_files(files)));
    }
}
