//! What can go wrong with stored data, in the host's words.

use std::path::{Path, PathBuf};

use rusqlite::{ErrorCode, ffi};

use crate::engine::Refusal;
use crate::msg;
use crate::text::Message;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the data folder is in use")]
    InUse,
    #[error("the database has format {found}, and the newest known is {known}")]
    TooNew { found: u32, known: u32 },
    #[error("{0}")]
    Damaged(String),
    #[error("{} has been moved or deleted", .0.display())]
    Moved(PathBuf),
    #[error(transparent)]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, Utf8Error};
        // Every table is strict, so a value of the wrong kind was not written so.
        if matches!(error, FromSqlConversionFailure(..) | InvalidColumnType(..) | Utf8Error(..)) {
            return Self::Damaged("a stored value is unreadable".into());
        }
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(error.to_string()),
            _ => Self::Sqlite(error),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    /// The error's own text may quote stored values, some of which are private.
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("a stored value is unreadable at column {}", error.column()))
    }
}

impl StoreError {
    pub(super) fn busy() -> Self {
        Self::Sqlite(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None))
    }

    /// Why the program can't start on this folder, and what to do.
    pub fn explain(&self, folder: &Path) -> Message {
        let (folder, detail) = (folder.display().to_string(), self.to_string());
        match self {
            Self::InUse => msg!("store.in_use", folder = folder),
            Self::TooNew { found, known } => {
                msg!("store.too_new", folder = folder, found = *found, known = *known)
            }
            Self::Damaged(_) => msg!("store.damaged", folder = folder, detail = detail),
            Self::Moved(_) | Self::Sqlite(_) | Self::Io(_) => {
                msg!("store.unusable", folder = folder, detail = detail)
            }
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let message = match error {
            StoreError::Damaged(detail) => msg!("store.damage_met", detail = detail),
            StoreError::Moved(file) => msg!("store.moved", file = file.display().to_string()),
            other => msg!("store.failed", detail = other.to_string()),
        };
        Self::unavailable("storage", message)
    }
}

/// Whether a refusal came of damage in the database, which no retry will mend.
pub fn tells_of_damage(refusal: &Refusal) -> bool {
    refusal.message.key == "store.damage_met"
}
