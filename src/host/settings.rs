//! The host's choices that belong to no game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Brand, Look};
use crate::engine::{Refusal, Speed};
use crate::store::{Store, StoreError};
use crate::text::{Language, Wording};
use crate::{ledger, msg};

const DELAY_MAX_SECONDS: u32 = 900;
const LOOKS_MAX: usize = 50;
const LOOK_NAME_MAX: usize = 40;
/// Fields that the program keeps, or that have a route of their own.
const NOT_CHOSEN: [&str; 6] = ["rehearsal", "files", "pictures", "words", "wording", "called_up"];

/// Every field has a default, so settings stored by an earlier version still open.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings {
    pub speed: Speed,
    /// How late viewers see the stream.
    pub delay_seconds: u32,
    /// Whether a game that can draw by public beacon does so, unless a request says otherwise.
    pub beacon: bool,
    /// Whether the panel has finished with its three first steps.
    pub guided: bool,
    /// The game that the host chose, which comes back on air after another has borrowed the stage.
    pub home: String,
    /// The looks that the host has saved, by name.
    looks: BTreeMap<String, Brand>,
    pub wording: Wording,
    #[serde(flatten)]
    pub look: Look,
}

impl Settings {
    /// For any text: the audience's come in their language and the host's wording, the rest in the panel's.
    pub fn language(&self) -> Language {
        self.look.language.with_audience(self.look.audience()).reworded(self.wording)
    }

    /// These settings with one of the audience's texts reworded, in the audience's language.
    pub(super) fn reworded(&self, key: &str, text: Option<Value>) -> Result<Self, Refusal> {
        let mut settings = self.clone();
        settings.wording = self.wording.with(self.look.audience(), key, text).map_err(Refusal::invalid)?;
        let stored = serde_json::to_vec(&settings.wording).expect("a wording has string keys");
        settings.look.words = hex::encode(&ledger::hash(&stored)[..6]);
        Ok(settings)
    }

    /// How late viewers see the stream.
    pub(super) fn delay_ms(&self) -> u64 {
        u64::from(self.delay_seconds) * 1000
    }

    pub(super) const DOCUMENT: &'static str = "settings";

    pub(super) fn read(store: &Store) -> Result<Self, StoreError> {
        let mut settings: Self = store.document(Self::DOCUMENT)?.unwrap_or_default();
        if settings.home.is_empty() {
            settings.home.clone_from(&settings.look.on_air);
        }
        Ok(settings)
    }

    /// These settings with some fields replaced.
    pub(super) fn with(&self, changes: Map<String, Value>) -> Result<Self, Refusal> {
        changes.into_iter().try_fold(self.clone(), |settings, (field, value)| {
            let mut fields = serde_json::to_value(settings).expect("settings have string keys");
            let Some(slot) = fields.get_mut(&field).filter(|_| !NOT_CHOSEN.contains(&field.as_str())) else {
                return Err(Refusal::invalid(msg!("host.unknown_setting", field = field)));
            };
            *slot = value;
            let changed =
                Self::deserialize(fields).map_err(|error| super::request::wrong_field(&field, &error))?;
            changed.validate().map(|()| changed)
        })
    }

    fn validate(&self) -> Result<(), Refusal> {
        if self.delay_seconds > DELAY_MAX_SECONDS {
            return Err(Refusal::invalid(msg!("host.bad_delay", max = DELAY_MAX_SECONDS)));
        }
        let is_good_name = |name: &String| (1..=LOOK_NAME_MAX).contains(&name.trim().chars().count());
        if self.looks.len() > LOOKS_MAX || !self.looks.keys().all(is_good_name) {
            return Err(Refusal::invalid(msg!("look.bad_looks", max = LOOKS_MAX, length = LOOK_NAME_MAX)));
        }
        self.looks.values().try_for_each(Brand::validate)?;
        self.look.validate()
    }
}
