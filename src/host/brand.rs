//! The colours, pictures and type that make the overlays the host's own. A saved look is one of these.

use serde::{Deserialize, Serialize};

use crate::engine::Refusal;
use crate::engine::preset::{is_inside_folder, is_picture_name};
use crate::msg;

const FONT_NAME_MAX: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Brand {
    theme: Theme,
    /// `#rrggbb`, or the theme's own.
    accent: Option<String>,
    /// With none, the accent changes nothing but itself, as it does in settings stored without this field.
    #[serde(default)]
    palette: Option<Palette>,
    /// A picture in the presets folder, as is `background`.
    logo: Option<String>,
    background: Option<String>,
    /// The name of a font on the computer.
    font: Option<String>,
    /// A file in the data folder's `fonts`, which wins over `font`.
    font_file: Option<String>,
}

/// A colour that is left out follows from the accent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BrandPalette"))]
struct Palette {
    base: Option<String>,
    highlight: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Theme {
    Neon,
    Velvet,
    Bright,
    Broadcast,
}

impl Default for Brand {
    fn default() -> Self {
        Self {
            theme: Theme::Neon,
            accent: None,
            palette: Some(Palette::default()),
            logo: None,
            background: None,
            font: None,
            font_file: None,
        }
    }
}

impl Brand {
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        let Palette { base, highlight } = self.palette.clone().unwrap_or_default();
        let colours = [("accent", &self.accent), ("palette.base", &base), ("palette.highlight", &highlight)];
        for (field, colour) in colours {
            if !colour.as_deref().is_none_or(is_colour) {
                return Err(Refusal::invalid(msg!("look.bad_colour", field = field)));
            }
        }
        for (field, picture) in [("logo", &self.logo), ("background", &self.background)] {
            if !picture.as_deref().is_none_or(is_picture_name) {
                return Err(Refusal::invalid(msg!("look.bad_picture", field = field)));
            }
        }
        for (field, font) in [("font", &self.font), ("font_file", &self.font_file)] {
            if !font.as_deref().is_none_or(is_font_name) {
                return Err(Refusal::invalid(msg!("look.bad_font", field = field, max = FONT_NAME_MAX)));
            }
        }
        Ok(())
    }
}

fn is_colour(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|digits| hex::decode(digits).is_ok_and(|bytes| bytes.len() == 3))
}

fn is_font_name(name: &str) -> bool {
    name.chars().count() <= FONT_NAME_MAX && is_inside_folder(name) && !name.contains('/')
}
