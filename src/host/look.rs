//! The settings that every overlay is sent. Nothing private belongs here.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::engine::{Refusal, game_names, within};
use crate::msg;
use crate::text::Language;

const SIZE_PERCENT: RangeInclusive<u32> = 30..=100;
const VOLUME_PERCENT: RangeInclusive<u32> = 0..=100;
const IDLE_SECONDS: RangeInclusive<u32> = 0..=3600;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub language: Language,
    /// The game that the stage shows.
    pub on_air: String,
    pub hidden: bool,
    theme: Theme,
    /// `#rrggbb`, or the theme's own.
    accent: Option<String>,
    /// A percent of the largest that fits the source.
    size: u32,
    position: Position,
    stage_odds: bool,
    /// The stage leaves after this long with nothing going on. With 0 it stays.
    stage_idle_seconds: u32,
    volume: u32,
    /// The host's own style sheet and sounds by name, each with a stamp of its contents.
    pub(super) files: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Theme {
    Neon,
    Velvet,
    Bright,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
            on_air: game_names()[0].into(),
            hidden: false,
            theme: Theme::Neon,
            accent: None,
            size: 100,
            position: Position::Center,
            stage_odds: true,
            stage_idle_seconds: 0,
            volume: 70,
            files: BTreeMap::new(),
        }
    }
}

impl Look {
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        if !game_names().contains(&self.on_air.as_str()) {
            return Err(Refusal::invalid(msg!("host.unknown_game", games = game_names().join(", "))));
        }
        if !self.accent.as_deref().is_none_or(is_colour) {
            return Err(Refusal::invalid(msg!("look.bad_accent")));
        }
        within("size", self.size, SIZE_PERCENT)?;
        within("volume", self.volume, VOLUME_PERCENT)?;
        within("stage_idle_seconds", self.stage_idle_seconds, IDLE_SECONDS).map(drop)
    }
}

fn is_colour(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|digits| hex::decode(digits).is_ok_and(|bytes| bytes.len() == 3))
}
