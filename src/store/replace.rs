//! Writes a file so that a reader, or a crash, finds the old one or the new one whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::random_bytes;

/// Who may read a file. On Windows the folder that it is in decides.
#[derive(Clone, Copy)]
pub(super) enum Readers {
    Owner,
    Anyone,
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, Readers::Anyone, |draft| fs::write(draft, bytes))
}

/// Has `fill` write an empty file beside `path`, which takes its place once it is synced.
pub(super) fn replace<E: From<io::Error>>(
    path: &Path,
    readers: Readers,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let path = std::path::absolute(path)?;
    let draft = path.with_file_name(format!(".{}.tmp", hex::encode(&random_bytes()[..8])));
    create(&draft, readers)?;
    let replaced = fill(&draft).and_then(|()| Ok(put_in_place(&draft, &path)?));
    if replaced.is_err() {
        // The error that led here is the one to tell.
        let _ = fs::remove_file(&draft);
    }
    replaced
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn create(path: &Path, readers: Readers) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        match readers {
            Readers::Owner => 0o600,
            Readers::Anyone => 0o666,
        },
    );
    options.create_new(true).write(true).open(path)
}

fn put_in_place(draft: &Path, path: &Path) -> io::Result<()> {
    File::options().write(true).open(draft)?.sync_all()?;
    rename_patiently(draft, path)?;
    // The file's name must outlast a power cut too. Windows has no such call, and needs none.
    #[cfg(unix)]
    File::open(path.parent().unwrap_or(path))?.sync_all()?;
    Ok(())
}

/// On Windows a virus scanner or the indexer holds a file that has just been written, for a moment.
fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    const PAUSES_MS: &[u64] = if cfg!(windows) { &[10, 40, 150, 400] } else { &[] };
    for pause_ms in PAUSES_MS {
        if fs::rename(from, to).is_ok() {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(*pause_ms));
    }
    fs::rename(from, to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, b"old").unwrap();
        let failed = replace(&path, Readers::Owner, |draft| {
            fs::write(draft, "half")?;
            Err(io::Error::other("the disk is full"))
        });
        assert!(failed.is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
