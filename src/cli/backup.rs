//! `glassdrum backup` and `glassdrum restore`.

use std::path::PathBuf;

use super::folders::Folders;
use super::{Failure, print};
use crate::backup::{self, Unpacked};
use crate::msg;
use crate::store::{BACKUPS, DATABASE, DataFolder, Store, StoreError};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The backup, such as friday.glassdrum
    file: PathBuf,
    #[command(flatten)]
    folders: Folders,
}

pub(super) fn create(Arguments { file, folders }: &Arguments) -> Result<(), Failure> {
    let (places, name) = (folders.places()?, file.display().to_string());
    if file.exists() {
        return Err(msg!("backup.exists", file = name).into());
    }
    let folder = places.data.display().to_string();
    let store = Store::reader(&places.data.join(DATABASE));
    store.and_then(|store| backup::create(&store, &places, file)).map_err(|error| match error {
        StoreError::Damaged(detail) => msg!("backup.damaged", folder = folder, detail = detail),
        other => msg!("backup.failed", folder = folder, detail = other.to_string()),
    })?;
    print(msg!("backup.saved", file = name));
    Ok(())
}

pub(super) fn restore(Arguments { file, folders }: &Arguments) -> Result<(), Failure> {
    let places = folders.places()?;
    let explain = |error: StoreError| match error {
        StoreError::InUse => msg!("backup.running"),
        other => other.explain(&places.data),
    };
    let _alone = DataFolder::lock(&places.data).map_err(explain)?;
    let scratch = places.scratch().map_err(|error| explain(error.into()))?;
    // Not `fs::copy`, which would carry over a read-only flag.
    std::fs::File::open(file)
        .and_then(|mut source| {
            std::io::copy(&mut source, &mut std::fs::File::create(Unpacked::inbox(&scratch))?)
        })
        .map_err(|error| {
            msg!("backup.unreadable", file = file.display().to_string(), detail = error.to_string())
        })?;
    Unpacked::read(places.clone(), scratch)
        .and_then(|unpacked| unpacked.restore_stopped())
        .map_err(|refusal| refusal.message)?;
    print(msg!("backup.restored_to", folder = places.data.join(BACKUPS).display().to_string()));
    Ok(())
}
