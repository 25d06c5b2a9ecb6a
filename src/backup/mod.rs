//! Everything in one file: the database, the presets with their pictures, the host's theme, sounds and fonts.
//!
//! Secrets are left out, since a backup gets copied about.

mod places;
mod restore;

pub use places::Places;
pub use restore::Unpacked;

use std::path::Path;

use crate::store::{Store, StoreError};

/// Writes a backup that has been checked, or nothing. The server may be running.
pub fn create(store: &Store, places: &Places, file: &Path) -> Result<(), StoreError> {
    store.back_up(file, places.files())
}
