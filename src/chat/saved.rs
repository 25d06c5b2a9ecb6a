//! `DATA/chat.json`: the sources' set-up, their secrets, and what is needed to resume them.
//!
//! Invariant: only its owner can read it, it is replaced whole or not at all, and it stays out of the
//! database, so no backup or export carries a secret.

use std::io;
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::lock;
use crate::engine::Refusal;
use crate::msg;
use crate::store::DataFolder;

const FILE: &str = "chat.json";
const DAMAGED_FILE: &str = "chat.broken";

/// A key or a token. It has neither `Debug` nor `Display`, so it can't slip into a log.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Secret(pub String);

pub(super) struct Vault {
    folder: Arc<DataFolder>,
    /// Held across a write, so that changes go one at a time.
    fields: Mutex<Map<String, Value>>,
}

/// One source's fields of the file. No two sources may have a field of the same name.
pub(super) struct Saved<T> {
    vault: Arc<Vault>,
    /// Never held across a write, since the host and the web worker read it.
    value: Mutex<Arc<T>>,
}

/// The parser's own words are left out, since they could quote a secret.
fn warn_of_damage() {
    tracing::warn!("{FILE} is damaged, and is kept as {DAMAGED_FILE}. Set chat up again in the panel.");
}

impl Vault {
    /// A file that can't be understood is set aside, and chat starts switched off.
    pub fn open(folder: Arc<DataFolder>) -> io::Result<Self> {
        let path = folder.path().join(FILE);
        let fields = match std::fs::read(&path).map(|bytes| serde_json::from_slice(&bytes)) {
            Ok(Ok(fields)) => fields,
            Ok(Err(_)) => {
                warn_of_damage();
                std::fs::rename(&path, folder.path().join(DAMAGED_FILE))?;
                Map::new()
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Map::new(),
            Err(error) => return Err(error),
        };
        Ok(Self { folder, fields: Mutex::new(fields) })
    }

    fn write(&self, name: &str, fields: &Map<String, Value>) -> io::Result<()> {
        self.folder.write_private(name, &serde_json::to_vec(fields)?)
    }
}

impl<T: Clone + Default + Serialize + DeserializeOwned> Saved<T> {
    /// A source whose fields can't be understood starts switched off.
    pub fn open(vault: &Arc<Vault>) -> Self {
        let mut fields = lock(&vault.fields);
        let value = serde_json::from_value(Value::Object(fields.clone())).unwrap_or_else(|_| {
            warn_of_damage();
            let _ = vault.write(DAMAGED_FILE, &fields);
            fields.extend(fields_of(&T::default()));
            T::default()
        });
        Self { vault: vault.clone(), value: Mutex::new(Arc::new(value)) }
    }

    pub fn get(&self) -> Arc<T> {
        lock(&self.value).clone()
    }

    /// Makes a change only if it can be stored.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<(), Refusal> {
        let mut fields = lock(&self.vault.fields);
        let mut value = T::clone(&self.get());
        change(&mut value);
        let mut next = fields.clone();
        next.extend(fields_of(&value));
        self.vault.write(FILE, &next).map_err(|error| {
            Refusal::unavailable("not_saved", msg!("chat.not_saved", reason = error.to_string()))
        })?;
        *fields = next;
        *lock(&self.value) = Arc::new(value);
        Ok(())
    }

    /// Notes what has already happened outside. It holds for this run even if the disk is full.
    pub fn record(&self, change: impl FnOnce(&mut T)) {
        let mut fields = lock(&self.vault.fields);
        let mut value = T::clone(&self.get());
        change(&mut value);
        fields.extend(fields_of(&value));
        if let Err(error) = self.vault.write(FILE, &fields) {
            tracing::warn!("{FILE} could not be written: {error}");
        }
        *lock(&self.value) = Arc::new(value);
    }
}

fn fields_of(value: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("what a source saves is a struct"),
    }
}
