//! What pages and scripts are told. Invariant: it is bounded, and has no holder's id.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::caller::{BingoAuto, BingoCall};
use super::card::{Calls, Card};
use super::pattern::Pattern;
use super::stages::{Win, Winner};
use super::{Balls, Bingo, Carry, Rules, State};
use crate::engine::audience::platform_of;
use crate::engine::{Check, Scene};
use crate::msg;

const CLOSEST_MAX: usize = 5;
const WINNERS_MAX: usize = 12;
const WINNING_CARDS_MAX: usize = 3;
const SHAPES_MAX: usize = 12;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BingoView {
    #[serde(flatten)]
    live: BingoLive,
    balls: Balls,
    code: String,
    called: Vec<u8>,
    remaining: usize,
    last: Option<BingoCall>,
    stage: usize,
    stages: Vec<BingoStage>,
    /// Ways of making the pattern in play, each as `#` and `.`, five to a row.
    shapes: Vec<String>,
    cards: u32,
    /// The cards that have no holder.
    numbered: usize,
    players: usize,
    /// How many cards need 0, 1, 2… more balls.
    needs: Vec<u32>,
    winning_balls: Option<u32>,
    closest: Vec<BingoClosest>,
    winning_cards: Vec<BingoMarkedCard>,
    spot: Option<BingoMarkedCard>,
    rules_wait: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BingoLive {
    auto: BingoAuto,
    waiting: usize,
    carry: Carry,
}

/// A ball, or the winner of a tie's draw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum BingoResult {
    Call(BingoCall),
    Winner(BingoWinner),
}

/// Only a tie's draw has it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BingoDetail {
    pub(super) tiebreak: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BingoWinner {
    pub name: String,
    pub card: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    platform: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BingoStage {
    pattern: Option<String>,
    name: String,
    prize: Option<String>,
    win: Option<BingoWin>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BingoWin {
    call: usize,
    count: usize,
    winners: Vec<BingoWinner>,
    drawn_from: Option<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BingoClosest {
    name: String,
    card: String,
    needs: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    platform: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoCard {
    id: String,
    rows: Vec<Vec<Option<u8>>>,
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    platform: Option<String>,
}

/// A card, checked against the pattern in play.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoMarkedCard {
    #[serde(flatten)]
    card: BingoCard,
    marked: Vec<u8>,
    wins: bool,
    needs: u8,
    call: Option<u8>,
    /// The numbers that made the pattern.
    winning: Vec<u8>,
}

impl From<&Winner> for BingoWinner {
    fn from(winner: &Winner) -> Self {
        Self { name: winner.name.clone(), card: winner.card.to_string(), platform: None }
    }
}

impl Bingo {
    pub(super) fn public_view(&self, scene: Scene) -> BingoView {
        let State { rules, code, called, stage, .. } = &self.state;
        let stages = rules.stages.iter().enumerate().map(|(index, stage)| BingoStage {
            pattern: stage.pattern.clone(),
            name: stage.title(code.balls).render(scene.language),
            prize: stage.prize.clone(),
            win: self.wins.get(&index).map(|win| self.winners(win)),
        });
        let win = self.fresh_win();
        let winning = win.iter().flat_map(|win| &win.winners).take(WINNING_CARDS_MAX);
        let complete = self.deck.counts()[0];
        BingoView {
            live: self.moving_view(false),
            balls: code.balls,
            code: code.to_string(),
            called: called.clone(),
            remaining: code.balls as usize - called.len(),
            last: called.last().map(|ball| self.result(*ball, scene.language)),
            stage: *stage,
            stages: stages.collect(),
            shapes: shapes(self.deck.pattern(), code.balls),
            cards: self.state.cards,
            numbered: self.numbered_cards(),
            players: self.holders.people(),
            needs: self.deck.counts().to_vec(),
            winning_balls: (complete == 0).then(|| self.deck.winning_balls()),
            closest: if rules.closest { self.closest() } else { Vec::new() },
            winning_cards: winning.filter_map(|winner| self.marked(winner.card, called)).collect(),
            spot: self.state.spot.and_then(|number| self.marked(number, called)),
            rules_wait: self.state.rules_wait,
        }
    }

    pub(super) fn moving_view(&self, showing: bool) -> BingoLive {
        BingoLive {
            auto: self.state.auto.view(showing),
            waiting: self.waiting.people(),
            carry: self.state.carry,
        }
    }

    /// The named players who need the fewest balls, each by their best card.
    fn closest(&self) -> Vec<BingoClosest> {
        if self.state.called.is_empty() {
            return Vec::new();
        }
        let mut best: Vec<(u8, u32, String)> = Vec::new();
        let mut bar = u8::MAX;
        for number in self.holders.numbers() {
            let need = self.deck.need(*number);
            let Some(holder) = (need < bar).then(|| self.holders.get(*number)).flatten() else { continue };
            let key = holder.key();
            if best.iter().all(|(their_need, _, theirs)| *theirs != key || need < *their_need) {
                best.retain(|(.., theirs)| *theirs != key);
                best.insert(best.partition_point(|(other, ..)| *other <= need), (need, *number, key));
                best.truncate(CLOSEST_MAX);
                bar = best.get(CLOSEST_MAX - 1).map_or(bar, |(need, ..)| *need);
            }
        }
        let entry = |(needs, number, _)| {
            let platform = self.platform_on(number);
            Some(BingoClosest { name: self.name_on(number)?, card: number.to_string(), needs, platform })
        };
        best.into_iter().filter_map(entry).collect()
    }

    fn name_on(&self, number: u32) -> Option<String> {
        self.holders.get(number).map(|holder| holder.name.clone())
    }

    fn platform_on(&self, number: u32) -> Option<String> {
        platform_of(self.holders.get(number)?.id.as_ref()?)
    }

    fn winners(&self, win: &Win) -> BingoWin {
        let named =
            |winner: &Winner| BingoWinner { platform: self.platform_on(winner.card), ..winner.into() };
        BingoWin {
            call: win.at,
            count: win.winners.len(),
            winners: win.winners.iter().take(WINNERS_MAX).map(named).collect(),
            drawn_from: win.drawn_from,
        }
    }

    pub(super) fn plain(&self, number: u32, card: &Card) -> BingoCard {
        BingoCard {
            id: number.to_string(),
            rows: card.rows(self.state.code.balls),
            name: self.name_on(number),
            platform: self.platform_on(number),
        }
    }

    pub(super) fn marked(&self, number: u32, called: &[u8]) -> Option<BingoMarkedCard> {
        let (card, pattern, calls) = (&self.deck.card(number)?, self.deck.pattern(), Calls::new(called));
        let (marks, completion) = (card.marks(&calls), pattern.completion(card, &calls));
        Some(BingoMarkedCard {
            card: self.plain(number, card),
            marked: card.balls_in(marks).collect(),
            wins: completion.is_some(),
            needs: pattern.need(marks),
            call: completion.map(|(call, _)| call),
            winning: card.balls_in(completion.map_or(0, |(_, way)| way)).collect(),
        })
    }
}

/// Some of the ways of making a pattern, each as its rows of `#` and `.`, run together.
pub(super) fn shapes(pattern: &Pattern, balls: Balls) -> Vec<String> {
    let cells = if balls == Balls::Ninety { 15 } else { 25 };
    let picture = |way: &u32| (0..cells).map(|cell| if way >> cell & 1 == 1 { '#' } else { '.' }).collect();
    pattern.ways().iter().take(SHAPES_MAX).map(picture).collect()
}

/// How long one card waits for each stage.
pub(super) fn check(rules: &Rules) -> Check {
    let (mut stages, mut lines) = (Vec::new(), vec![msg!("bingo.check_balls", balls = rules.balls as u8)]);
    for (stage, position) in rules.stages.iter().zip(1..) {
        let mean = stage.pattern(rules.balls).mean_calls(rules.balls);
        stages.push(json!({ "pattern": stage.pattern, "prize": stage.prize, "mean_calls": mean }));
        let name = stage.title(rules.balls);
        lines.push(msg!("bingo.check_stage", position = position, name = name, mean = format!("{mean:.2}")));
    }
    Check { json: json!({ "balls": rules.balls, "stages": stages }), lines }
}
