//! The settings that every overlay is sent. Nothing private belongs here.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Brand;
use crate::engine::{Refusal, UnixMs, game_names, within};
use crate::msg;
use crate::text::Language;

const SIZE_PERCENT: RangeInclusive<u32> = 30..=100;
const VOLUME_PERCENT: RangeInclusive<u32> = 0..=100;
const IDLE_SECONDS: RangeInclusive<u32> = 0..=3600;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Look {
    /// The panel's language.
    pub language: Language,
    /// The language of overlays and chat, if it is not the panel's.
    audience_language: Option<Language>,
    /// A stamp of the host's own wording, so that pages fetch their texts again when it changes.
    pub words: String,
    /// The game that the stage shows.
    pub on_air: String,
    pub hidden: bool,
    /// Nothing that is played counts.
    pub rehearsal: bool,
    /// The latest Put on air, which brings that game's board up for a while.
    pub(super) called_up: Option<CalledUp>,
    #[serde(flatten)]
    brand: Brand,
    #[serde(default = "StageMode::of_older_settings")]
    stage_mode: StageMode,
    /// A percent of the largest that fits the source.
    size: u32,
    position: Position,
    stage_odds: bool,
    /// The stage leaves after this long with nothing going on. With 0 it stays.
    stage_idle_seconds: u32,
    volume: u32,
    /// The host's own style sheet and sounds by name, each with a stamp of its contents.
    pub(super) files: BTreeMap<String, String>,
    /// A stamp of the pictures in the presets folder, so that pages try a missing one again.
    pub pictures: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CalledUp {
    pub game: String,
    pub at: UnixMs,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum StageMode {
    /// The corner card, the show, and then nothing.
    Auto,
    Always,
}

impl StageMode {
    /// Settings that were stored without a mode keep the look that they had.
    fn of_older_settings() -> Self {
        Self::Always
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StagePosition"))]
enum Position {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            language: Language::default(),
            audience_language: None,
            words: String::new(),
            on_air: game_names()[0].into(),
            hidden: false,
            rehearsal: false,
            called_up: None,
            brand: Brand::default(),
            stage_mode: StageMode::Auto,
            size: 100,
            position: Position::Center,
            stage_odds: true,
            stage_idle_seconds: 0,
            volume: 70,
            files: BTreeMap::new(),
            pictures: String::new(),
        }
    }
}

impl Look {
    /// The language of overlays and chat.
    pub fn audience(&self) -> Language {
        self.audience_language.unwrap_or(self.language)
    }

    pub(super) fn validate(&self) -> Result<(), Refusal> {
        if !game_names().contains(&self.on_air.as_str()) {
            return Err(Refusal::invalid(msg!("host.unknown_game", games = game_names().join(", "))));
        }
        if !Language::of_panel().any(|language| language == self.language) {
            let codes: Vec<&str> = Language::of_panel().map(Language::code).collect();
            return Err(Refusal::invalid(msg!("look.no_panel_language", codes = codes.join(", "))));
        }
        self.brand.validate()?;
        within("size", self.size, SIZE_PERCENT)?;
        within("volume", self.volume, VOLUME_PERCENT)?;
        within("stage_idle_seconds", self.stage_idle_seconds, IDLE_SECONDS).map(drop)
    }
}
