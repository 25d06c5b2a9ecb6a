//! What the reels can be asked to do. In each, `for` names the spinner, and without it the host plays.

use serde::Deserialize;

use crate::engine::Speed;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    Draw(Draw),
    Pick(Choose),
    Auto(StartAuto),
    Stop(Stop),
    Bet(SetBet),
    Coins(SetCoins),
    /// Makes one balance of a typed name's and that of the chatter of the same name.
    Join {
        name: String,
    },
}

/// One spin, or the next free spin.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub speed: Option<Speed>,
    #[serde(rename = "for")]
    pub person: Option<String>,
    /// A private key for the spinner's balance, such as `twitch:123`, which outlives a change of name.
    pub id: Option<String>,
    /// The house pays the stake, so the spin plays whatever the balance.
    #[serde(default)]
    pub house: bool,
}

/// The choice in an open pick bonus. With a spinner, it must be that spinner's bonus.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choose {
    /// From 1. Left out, the middle one.
    pub choice: Option<u32>,
    pub speed: Option<Speed>,
    #[serde(rename = "for")]
    pub person: Option<String>,
    pub id: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartAuto {
    pub spins: u32,
    pub speed: Option<Speed>,
    #[serde(rename = "for")]
    pub person: Option<String>,
    pub id: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetBet {
    pub bet: Option<u64>,
    pub lines: Option<LineChoice>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a number of lines, or a list of line numbers")]
pub enum LineChoice {
    First(usize),
    /// From 1.
    Numbers(Vec<usize>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetCoins {
    /// Left out, what a spinner starts with.
    pub coins: Option<u64>,
    #[serde(rename = "for")]
    pub person: Option<String>,
    pub id: Option<String>,
}
