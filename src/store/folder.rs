//! The data folder: its lock and its secrets.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use rand::TryRng;
use rand::rngs::SysRng;

use super::StoreError;
use super::replace::{Readers, replace};

pub const DATABASE: &str = "glassdrum.db";
/// The folder of backups that the program makes by itself.
pub const BACKUPS: &str = "backups";

/// A secret shorter than this was cut short or typed over, and is replaced.
const SECRET_MIN_LEN: usize = 16;

/// The folder, held against any other copy of the program for as long as this lives. The system
/// frees the lock when the process ends, however it ends.
pub struct DataFolder {
    path: PathBuf,
    _lock: File,
}

impl DataFolder {
    pub fn lock(path: &Path) -> Result<Self, StoreError> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        let lock = File::options().create(true).write(true).truncate(false).open(path.join("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.into(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn database(&self) -> PathBuf {
        self.path.join(DATABASE)
    }

    /// The random secret in the file `name`, made on first use.
    pub fn secret(&self, name: &str) -> io::Result<String> {
        match fs::read(self.path.join(name)) {
            Ok(bytes) => match crate::text::decode_unicode(&bytes) {
                Ok(text) if text.trim().len() >= SECRET_MIN_LEN => Ok(text.trim().into()),
                _ => self.renew_secret(name),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.renew_secret(name),
            Err(error) => Err(error),
        }
    }

    pub fn renew_secret(&self, name: &str) -> io::Result<String> {
        let secret = hex::encode(random_bytes());
        self.write_private(name, secret.as_bytes())?;
        Ok(secret)
    }

    /// Writes a file that only its owner can read. On Windows the user's profile gives that.
    pub fn write_private(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        replace(&self.path.join(name), Readers::Owner, |draft| fs::write(draft, bytes))
    }
}

/// 32 bytes from the operating system.
pub fn random_bytes() -> [u8; 32] {
    let mut bytes = [0; 32];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random bytes");
    bytes
}
