//! The end of a backup file: a mark, and the SHA-256 of all that comes before the mark.
//!
//! SQLite reads no further than its last page, so a sealed file is still a database.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::StoreError;
use crate::ledger::Hash;

const MARK: &[u8] = b"glassdrum sha256";
const SEAL_BYTES: usize = MARK.len() + size_of::<Hash>();

pub(super) fn add(path: &Path) -> io::Result<()> {
    let digest = digest(File::open(path)?)?;
    File::options().append(true).open(path)?.write_all(&[MARK, &digest].concat())
}

/// Checks the seal and takes it off. False if there was none.
pub(super) fn remove(path: &Path) -> Result<bool, StoreError> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let Some(length) = file.metadata()?.len().checked_sub(SEAL_BYTES as u64) else { return Ok(false) };
    let mut seal = [0; SEAL_BYTES];
    file.seek(SeekFrom::Start(length))?;
    file.read_exact(&mut seal)?;
    let Some(stated) = seal.strip_prefix(MARK) else { return Ok(false) };
    file.set_len(length)?;
    file.rewind()?;
    if digest(file)? != stated {
        return Err(StoreError::Damaged("it has changed since it was saved".into()));
    }
    Ok(true)
}

fn digest(mut file: File) -> io::Result<Hash> {
    let mut hasher = Sha256::new();
    let mut chunk = vec![0; 64 << 10];
    loop {
        match file.read(&mut chunk)? {
            0 => return Ok(hasher.finalize().into()),
            length => hasher.update(&chunk[..length]),
        }
    }
}
