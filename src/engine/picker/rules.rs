//! A picker preset's keys, and the limits that the panel's settings share with them.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::prize::{ListedPrize, first_twin};
use super::{ENTRANTS_MAX, Entrant, Style, WEIGHT_MAX};
use crate::engine::names;
use crate::engine::preset::{Field, Fields};
use crate::msg;

pub const PRIZES_MAX: usize = 100;
pub const TASKS_MAX: usize = 100;
/// The longest name of a prize or task.
pub const LABEL_MAX: usize = 60;
pub const TEAMS_MAX: u32 = 50;
pub const DAYS_MAX: u32 = 365;
pub const PAUSE_SECONDS_MAX: u32 = 60;
/// A longer list belongs in a file of its own, dropped on the panel.
const LISTED_MAX: usize = 10_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerMode"))]
pub enum Mode {
    #[default]
    Winners,
    Order,
    Pairs,
    Teams,
    Tasks,
    Elimination,
}

impl Mode {
    /// Whether people win. The other modes only arrange them, so nobody is kept out for having won.
    pub fn has_winners(self) -> bool {
        matches!(self, Self::Winners | Self::Elimination)
    }

    /// Whether tickets count. In pairs or teams they would only put big holders together.
    pub fn is_weighted(self) -> bool {
        self.has_winners() || self == Self::Order
    }
}

/// How a round is played. A preset sets these, and the host can change them in the panel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerSettings"))]
pub struct Settings {
    pub mode: Mode,
    #[serde(default)]
    pub style: Style,
    /// Winners of one press.
    pub count: u32,
    pub repeats: bool,
    /// Whether the round's earlier winners take part in its later presses.
    pub stay_in: bool,
    /// 0 keeps nobody out.
    pub keep_out_days: u32,
    pub teams: u32,
    /// Between the shows of an automatic elimination.
    pub pause_seconds: u32,
    pub tasks: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    #[serde(flatten)]
    pub settings: Settings,
    /// In the order that they are drawn.
    pub prizes: Vec<ListedPrize>,
    pub names: Vec<Listed>,
}

/// A name as the file has it. Addresses are not yet masked, since they tell people apart.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Listed {
    Name(String),
    Weighted { name: String, weight: u64 },
}

impl Rules {
    pub fn entrants(&self) -> impl Iterator<Item = Entrant> {
        self.names.iter().map(|listed| match listed {
            Listed::Name(name) => Entrant::named(name, 1),
            Listed::Weighted { name, weight } => Entrant::named(name, *weight),
        })
    }

    /// Tells whether the names have changed, without the state having to hold them.
    pub(super) fn names_digest(&self) -> String {
        hex::encode(Sha256::digest(serde_json::to_vec(&self.names).expect("names are plain data")))
    }
}

pub(super) fn read(fields: &Fields) -> Option<Rules> {
    let modes = [
        ("winners", Mode::Winners),
        ("order", Mode::Order),
        ("pairs", Mode::Pairs),
        ("teams", Mode::Teams),
        ("tasks", Mode::Tasks),
        ("elimination", Mode::Elimination),
    ];
    let whole = |key, min: u32, max: u32| fields.get(key).and_then(|it| it.whole(min.into()..=max.into()));
    let flag = |key| fields.get(key).and_then(|field| field.flag()).unwrap_or(false);
    let styles = [("roulette", Style::Roulette), ("wheel", Style::Wheel)];
    let mode = fields.get("mode");
    let settings = Settings {
        mode: mode.as_ref().and_then(|mode| mode.choice(&modes)).unwrap_or_default(),
        style: fields.get("style").and_then(|style| style.choice(&styles)).unwrap_or_default(),
        count: whole("count", 1, ENTRANTS_MAX as u32).unwrap_or(1),
        repeats: flag("repeats"),
        stay_in: flag("stay_in"),
        keep_out_days: whole("keep_out_days", 0, DAYS_MAX).unwrap_or(0),
        teams: whole("teams", 2, TEAMS_MAX).unwrap_or(2),
        pause_seconds: whole("pause_seconds", 0, PAUSE_SECONDS_MAX).unwrap_or(2),
        tasks: read_list(fields, "tasks", TASKS_MAX, read_label),
    };
    if let Some(mode) = mode.filter(|_| settings.mode == Mode::Tasks && settings.tasks.is_empty()) {
        mode.advise(msg!("picker.no_tasks"));
    }
    Some(Rules { settings, prizes: read_prizes(fields), names: read_names(fields) })
}

fn read_list<T>(
    fields: &Fields,
    key: &'static str,
    max: usize,
    read: impl FnMut(&Field) -> Option<T>,
) -> Vec<T> {
    fields.get(key).and_then(|list| list.list(max)).unwrap_or_default().iter().filter_map(read).collect()
}

fn read_prizes(fields: &Fields) -> Vec<ListedPrize> {
    let mut so_far = Vec::new();
    read_list(fields, "prizes", PRIZES_MAX, |field| {
        let listed = ListedPrize::read(field)?;
        so_far.push(listed.prize());
        if first_twin(&so_far).is_some() {
            field.problem(msg!("picker.prize_twice", name = so_far.pop()?.name));
        }
        Some(listed)
    })
}

pub(super) fn read_label(field: &Field) -> Option<String> {
    let label = field.text(LABEL_MAX)?;
    if label.is_empty() { field.wrong(msg!("picker.want_label")) } else { Some(label) }
}

fn read_names(fields: &Fields) -> Vec<Listed> {
    let mut seen = std::collections::HashSet::new();
    read_list(fields, "names", LISTED_MAX, |field| {
        let (name, weight) = if field.is_table() {
            let table = field.table()?;
            let weight = table.get("weight").and_then(|weight| weight.whole(1..=WEIGHT_MAX as i64));
            (table.require("name")?, weight)
        } else {
            (field.clone(), None)
        };
        name.text(names::NAME_MAX)?;
        let name = names::tidy(name.raw_text()?);
        let entrant = Entrant::named(&name, 1);
        if entrant.name.is_empty() {
            return None;
        }
        if !seen.insert(entrant.id) {
            field.advise(msg!("picker.listed_twice", name = entrant.name));
        }
        Some(match weight {
            Some(weight) => Listed::Weighted { name, weight },
            None => Listed::Name(name),
        })
    })
}
