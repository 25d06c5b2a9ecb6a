//! What the picker can be asked to do: the bodies of `POST /api/picker/ACTION`.

use serde::{Deserialize, Serialize};

use super::prize::SentPrize;
use super::{Entrant, Mode, Screen};
use crate::engine::{Speed, WinState};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    Draw(Draw),
    Redraw(Redraw),
    CancelLock {
        #[serde(default)]
        reason: String,
    },
    /// Starts or pauses an automatic elimination.
    Auto {
        on: bool,
    },
    /// "New giveaway".
    Clear {
        keep_winners_out: Option<bool>,
    },
    Configure(Configure),
    /// What the next press draws for. What is left out stays as it is.
    Choose {
        prize: Option<String>,
        all: Option<bool>,
    },
    /// Shows or hides the closing board.
    AllWinners {
        on: Option<bool>,
    },
    Add {
        name: String,
        weight: Option<u64>,
    },
    Remove {
        id: String,
    },
    Reweigh {
        id: String,
        weight: u64,
    },
    Absent {
        id: String,
        absent: bool,
    },
    /// Makes one entrant of a listed name and the chatter of that name.
    Join {
        name: String,
    },
    SaveList {
        name: String,
    },
    UseList {
        name: String,
        #[serde(default)]
        add: bool,
    },
    DeleteList {
        name: String,
    },
    /// Replaces the entrants with a list, or adds it to them. A list that does not fit is refused.
    #[serde(skip)]
    Import {
        entrants: Vec<Entrant>,
        add: bool,
    },
    /// Adds as many as fit, even during a show.
    #[serde(skip)]
    Enter(Vec<Entrant>),
    /// Removes those of these ids who are on the list, and voids what they have won in the round.
    #[serde(skip)]
    Ban(Vec<String>),
    /// Gives wins of this round another state, by their places.
    #[serde(skip)]
    MarkWinners(Vec<(usize, WinState)>),
    /// Takes new rules on who may win.
    #[serde(skip)]
    Screen(Screen),
    /// Gives entrants, by id, their new number of tickets.
    #[serde(skip)]
    Reweighed(Vec<(String, u64)>),
}

/// What is left out is as the settings have it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    /// By name. With it, `count` is all that are left unless it is given.
    pub prize: Option<String>,
    pub beacon: Option<bool>,
    pub speed: Option<Speed>,
    pub count: Option<u32>,
    pub repeats: Option<bool>,
    pub stay_in: Option<bool>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Redraw {
    pub beacon: Option<bool>,
    /// From 1.
    pub place: usize,
    /// Who must still hold the place.
    pub name: Option<String>,
    /// It may be left out with a `name`.
    #[serde(default)]
    pub reason: String,
    /// With a `name`, a prize that is delivered needs this.
    #[serde(default)]
    pub confirm: bool,
    pub speed: Option<Speed>,
}

/// What is left out stays as it is.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Configure {
    pub mode: Option<Mode>,
    pub style: Option<super::Style>,
    pub count: Option<u32>,
    pub repeats: Option<bool>,
    pub stay_in: Option<bool>,
    pub keep_out_days: Option<u32>,
    pub keep_out_tonight: Option<bool>,
    /// Whether the winners stay out of the round that a change of mode starts.
    pub keep_winners_out: Option<bool>,
    pub teams: Option<u32>,
    pub pause_seconds: Option<u32>,
    pub tasks: Option<Vec<String>>,
    pub prizes: Option<Vec<SentPrize>>,
}
