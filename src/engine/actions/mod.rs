//! What a result does besides being shown: a preset's `do`, and the agenda of what is still to be done.
//!
//! Invariant: presets get shared, so an action holds names only. It has no address and runs no program.

mod agenda;
mod read;
#[cfg(test)]
mod tests;
mod timers;

pub use agenda::{Agenda, Job, JobState, LATE_MS, Occasion};
pub use read::{check_sent, is_webhook_name};
pub use timers::{Timer, TimerCommand, TimerView};

use serde::{Deserialize, Serialize};

/// The longest timer, and the longest that OBS is switched for.
pub const SECONDS_MAX: u32 = 24 * 60 * 60;
pub const WEBHOOK_NAME_MAX: usize = 40;

/// One entry of a `do` list. It serialises to the keys of the file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, deny_unknown_fields)]
pub enum ResultAction {
    Timer {
        timer: u32,
    },
    Scene {
        obs_scene: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        seconds: Option<u32>,
    },
    Source {
        obs_source: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        seconds: Option<u32>,
    },
    Filter {
        obs_filter: String,
        source: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        seconds: Option<u32>,
    },
    Streamerbot {
        streamerbot: String,
    },
    Webhook {
        webhook: String,
    },
}

/// An action that a result has called for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Called {
    /// The result's name.
    pub name: String,
    #[serde(rename = "for")]
    pub person: Option<String>,
    pub action: ResultAction,
}
