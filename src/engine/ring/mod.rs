//! The prize ring: eight cells round a crystal, and a light that stops on one.

mod chat;
mod rules;
#[cfg(test)]
mod tests;
mod view;

pub use super::prizes::{Kind, Prize as Cell};
pub use rules::{CELLS, Rules};
pub use view::{RingResult, RingView};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::preset::Fields;
use super::prizes::Board;
use super::{
    Change, Check, Decision, Game, Outcome, Refusal, Reveal, Scene, Speed, Stock, Trigger, Turn, names,
};
use crate::msg;
use view::{RingDetail, RingLogged, RingOdds};

/// The most results of one press.
pub const COUNT_MAX: u32 = 10;
/// The view's share of the log. The whole of it is in the round's history.
const LOG_MAX: usize = 10;
const SHOW_MS: u64 = 3300;
const FAST_MS: u64 = 900;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ring {
    board: Board,
    /// The latest results, oldest first.
    log: Vec<RingLogged>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Draw(Draw),
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub speed: Option<Speed>,
    pub count: Option<u32>,
    #[serde(rename = "for")]
    pub person: Option<String>,
}

impl Ring {
    fn draw(&self, draw: Draw, turn: &mut Turn) -> Decision<Self> {
        let count = draw.count.unwrap_or(1);
        if !(1..=COUNT_MAX).contains(&count) {
            return Err(Refusal::invalid(msg!("ring.bad_count", max = COUNT_MAX)));
        }
        let person = names::person(draw.person.as_deref())?;
        turn.require_open_round()?;

        let mut next = self.clone();
        let named: Vec<(usize, &Cell)> = self.board.named().collect();
        let drum = turn.open("cells", self.board.drum());
        let mut results = Vec::new();
        while results.len() < count as usize && next.board.has_prize_left() {
            let Some(index) = turn.pick(drum) else { break };
            let (cell, Cell { name, kind, actions, .. }) = named[index];
            next.board.count(cell);
            let result = RingResult { cell, name: name.clone(), kind: *kind };
            next.log.push(RingLogged { result: result.clone(), person: person.clone() });
            turn.log(Outcome::new(person.clone(), name.clone(), *kind == Kind::Prize));
            turn.perform(name, person.as_deref(), actions);
            results.push(result);
        }
        next.log.drain(..next.log.len().saturating_sub(LOG_MAX));

        let speed = draw.speed.unwrap_or(turn.speed);
        let duration_ms = if speed == Speed::Show { SHOW_MS } else { FAST_MS };
        let detail = RingDetail { from: self.log.last().map_or(0, |last| last.result.cell) };
        turn.reveal::<Self>(Reveal { results, speed, duration_ms, person, detail });
        Ok(next.settle(turn))
    }

    fn settle(self, turn: &mut Turn) -> Change<Self> {
        if !self.board.has_prize_left() {
            turn.end_round();
        }
        Change::to(self)
    }
}

impl Game for Ring {
    const NAME: &'static str = "ring";
    const FIRST_PRESET: &'static str = "party";
    const TRIGGERS: &'static [Trigger] = &[Trigger { name: "ring", action: "draw" }];

    type Rules = Rules;
    type State = Self;
    type Row = ();
    type Command = Command;
    type Chat = chat::RingChat;
    type View = RingView;
    type Live = ();
    type Desk = ();
    type Result = RingResult;
    type Detail = RingDetail;

    fn read(fields: &Fields) -> Option<Rules> {
        rules::read(fields)
    }

    fn check(rules: &Rules) -> Check {
        let board = Board::new(rules.cells.clone(), Stock::default());
        Check { json: json!(RingOdds::of(&board)), lines: board.describe() }
    }

    fn initial(rules: &Rules) -> Self {
        Self { board: Board::new(rules.cells.clone(), Stock::default()), log: Vec::new() }
    }

    fn new(state: Self) -> Self {
        state
    }

    fn apply(&mut self, change: Change<Self>) {
        if let Some(state) = change.state {
            *self = state;
        }
    }

    fn load(&self, rules: &Rules, _turn: &mut Turn) -> Decision<Self> {
        Ok(Change::to(Self::initial(rules)))
    }

    fn edit(&self, rules: &Rules, turn: &mut Turn) -> Option<Change<Self>> {
        let board = Board::new(rules.cells.clone(), self.board.clone().into_stock());
        if !self.board.has_prize_left() && board.has_prize_left() {
            turn.reopen_round();
        }
        Some(Self { board, log: self.log.clone() }.settle(turn))
    }

    fn decide(&self, Command::Draw(draw): Command, turn: &mut Turn) -> Decision<Self> {
        self.draw(draw, turn)
    }

    fn view(&self, _scene: Scene) -> RingView {
        RingView { odds: RingOdds::of(&self.board), log: self.log.clone(), retired: self.board.retired() }
    }
}
