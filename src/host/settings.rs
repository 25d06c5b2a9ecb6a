//! The host's choices that belong to no game.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Look;
use crate::engine::{Refusal, Speed};
use crate::msg;
use crate::store::{Store, StoreError};

const DELAY_MAX_SECONDS: u32 = 900;

/// Every field has a default, so settings stored by an earlier version still open.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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
    #[serde(flatten)]
    pub look: Look,
}

impl Settings {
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
            // The files are found on disk, not chosen.
            let Some(slot) = fields.get_mut(&field).filter(|_| field != "files") else {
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
        self.look.validate()
    }
}
