//! The presets that come with the program.

use std::borrow::Cow;
use std::path::Path;
use std::{fs, io};

use rust_embed::Embed;

use crate::engine::preset::{self, Preset};

/// The file in a presets folder that lists the bundled presets which it has been given.
const GIVEN_LIST: &str = ".bundled";
/// What a folder without that list was given, each with its Russian twin.
const FIRST_RELEASE: [&str; 15] = [
    "classic-75",
    "classroom",
    "forfeits",
    "giveaway",
    "harbour",
    "last-one-standing",
    "party",
    "pattern-night",
    "podium",
    "prize-machine",
    "self-rewards",
    "starlight",
    "stream",
    "teams",
    "three-stage-90",
];

#[derive(Embed)]
#[folder = "presets"]
struct Bundled;

pub fn bytes(id: &str) -> Option<Cow<'static, [u8]>> {
    Bundled::get(&format!("{id}.toml")).map(|file| file.data)
}

/// # Panics
/// If there is no valid bundled preset of that id. A test reads them all.
pub fn preset(id: &str) -> Preset {
    let text = bytes(id).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    text.and_then(|text| preset::read(&text).preset).unwrap_or_else(|| panic!("no valid bundled preset {id}"))
}

/// Writes the bundled presets that this folder has never been given. One that the host has deleted stays
/// deleted, and no file is overwritten.
pub(super) fn add_new(folder: &Path, is_new_folder: bool) -> io::Result<()> {
    let list_path = folder.join(GIVEN_LIST);
    let given = match fs::read_to_string(&list_path) {
        Ok(list) => list,
        Err(_) if is_new_folder => String::new(),
        Err(_) => FIRST_RELEASE.map(|id| format!("{id}.toml\n{id}-ru.toml\n")).concat(),
    };
    let is_new = |name: &Cow<str>| name.ends_with(".toml") && !given.lines().any(|known| known == name);
    let new: Vec<_> = Bundled::iter().filter(is_new).collect();
    for name in &new {
        let path = folder.join(&**name);
        if let Some(file) = Bundled::get(name).filter(|_| !path.exists()) {
            fs::write(path, file.data)?;
        }
    }
    if new.is_empty() { Ok(()) } else { fs::write(list_path, format!("{given}{}\n", new.join("\n"))) }
}
