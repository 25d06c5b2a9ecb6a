//! A bingo preset's keys.

use serde::{Deserialize, Serialize};

use super::Balls;
use super::pattern::{self, Pattern};
use crate::engine::ResultAction;
use crate::engine::preset::{Field, Fields};
use crate::msg;
use crate::text::Message;

pub const STAGES_MAX: usize = 12;
const NAME_MAX: usize = 24;
const PRIZE_MAX: usize = 40;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub balls: Balls,
    /// Whether a 90-ball call comes with its nickname.
    pub nicknames: bool,
    /// Whether the audience sees who is closest.
    pub closest: bool,
    /// Whether named players must claim, as paper cards do.
    pub claims: bool,
    pub stages: Vec<Stage>,
}

/// Invariant: it has a `pattern` of its kind of bingo, or else a `shape` that needs a ball.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prize: Option<String>,
    #[serde(rename = "do", default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<ResultAction>,
}

impl Stage {
    fn named(&self, balls: Balls) -> Option<pattern::Named> {
        pattern::named(balls).into_iter().find(|named| Some(named.id) == self.pattern.as_deref())
    }

    pub fn pattern(&self, balls: Balls) -> Pattern {
        let drawn = || Pattern::drawn(self.shape.as_deref()?);
        self.named(balls).map(|named| named.pattern).or_else(drawn).expect("a stage was read whole")
    }

    pub fn title(&self, balls: Balls) -> Message {
        match &self.name {
            Some(name) => msg!("bingo.own_name", name = name.as_str()),
            None => self.named(balls).map_or(msg!("bingo.pattern_shape"), |named| named.name),
        }
    }

    pub fn is_played_like(&self, other: &Self) -> bool {
        self.pattern == other.pattern && self.shape == other.shape
    }
}

impl Rules {
    /// These rules with all of `newer` that does not change who wins.
    pub fn dressed_as(&self, newer: &Self) -> Self {
        let stages = self.stages.iter().enumerate().map(|(index, stage)| {
            // A stage that has moved in the list keeps its own prize.
            let mut candidates = newer.stages.get(index).into_iter().chain(&newer.stages);
            candidates.find(|other| other.is_played_like(stage)).unwrap_or(stage).clone()
        });
        Self { nicknames: newer.nicknames, closest: newer.closest, stages: stages.collect(), ..*self }
    }
}

pub(super) fn read(fields: &Fields) -> Option<Rules> {
    let flag = |key, usual| fields.get(key).and_then(|field| field.flag()).unwrap_or(usual);
    let (nicknames, closest, claims) =
        (flag("nicknames", true), flag("closest", true), flag("claims", false));
    let list = fields.get("stages");
    let balls = fields.get("balls").map_or(Some(Balls::SeventyFive), |field| {
        let count: i64 = field.whole(75..=90)?;
        Balls::try_from(count as u8).ok().or_else(|| field.wrong(msg!("bingo.want_balls")))
    })?;
    let list = list.or_else(|| fields.require("stages"))?;
    let stages: Vec<_> = list.list(STAGES_MAX)?.iter().map(|field| read_stage(field, balls)).collect();
    let stages: Vec<Stage> = stages.into_iter().collect::<Option<_>>()?;
    if stages.is_empty() {
        list.problem(msg!("bingo.no_stages"));
    }
    for (pair, position) in stages.windows(2).zip(2..) {
        let later = pair[1].pattern(balls);
        if pair[0].pattern(balls).ways().iter().all(|way| later.need(*way) == 0) {
            list.advise(msg!("bingo.stage_already_won", position = position));
        }
    }
    Some(Rules { balls, nicknames, closest, claims, stages })
}

fn read_stage(field: &Field, balls: Balls) -> Option<Stage> {
    if !field.is_table() {
        return Some(Stage { pattern: Some(read_pattern(field, balls)?), ..Stage::default() });
    }
    let fields = field.table()?;
    let text = |key, max| fields.get(key).and_then(|field| field.text(max)).filter(|text| !text.is_empty());
    let stage = Stage {
        name: text("name", NAME_MAX),
        prize: text("prize", PRIZE_MAX),
        actions: fields.actions(),
        ..Stage::default()
    };
    match (fields.get("pattern"), fields.get("shape")) {
        (Some(pattern), None) => {
            return Some(Stage { pattern: Some(read_pattern(&pattern, balls)?), ..stage });
        }
        (None, Some(shape)) if balls == Balls::Ninety => shape.problem(msg!("bingo.shape_needs_75")),
        (None, Some(shape)) => return Some(Stage { shape: Some(read_shape(&shape)?), ..stage }),
        _ => field.problem(msg!("bingo.pattern_or_shape")),
    }
    None
}

fn read_pattern(field: &Field, balls: Balls) -> Option<String> {
    let ids: Vec<_> = pattern::named(balls).into_iter().map(|named| (named.id, named.id)).collect();
    field.choice(&ids).map(String::from)
}

fn read_shape(field: &Field) -> Option<Vec<String>> {
    let read_row = |row: &Field| {
        let marks: String = row.raw_text()?.split_whitespace().collect();
        let fits = marks.len() == 5 && marks.chars().all(|mark| "#.".contains(mark));
        if fits { Some(marks) } else { row.wrong(msg!("bingo.want_shape_row")) }
    };
    let rows: Vec<_> = field.list(5)?.iter().map(read_row).collect();
    let rows: Vec<String> = rows.into_iter().collect::<Option<_>>()?;
    if rows.len() < 5 {
        field.problem(msg!("bingo.shape_too_short"));
    } else if Pattern::drawn(&rows).is_none() {
        field.problem(msg!("bingo.shape_empty"));
    } else {
        return Some(rows);
    }
    None
}
