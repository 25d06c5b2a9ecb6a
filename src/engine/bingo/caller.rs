//! Draws balls, on a press or on the auto-caller's timer, and words the calls.

use serde::{Deserialize, Serialize};

use super::{Balls, Bingo, BingoResult, State};
use crate::engine::{Change, Decision, Drum, Item, Outcome, Refusal, Reveal, Speed, Turn, UnixMs, within};
use crate::msg;
use crate::text::Language;

const SHOW_MS: u64 = 2400;
const FAST_MS: u64 = 700;
/// The least time that the auto-caller leaves a ball at rest after a full show.
const REST_MS: u64 = 1500;
const INTERVAL_MAX_SECONDS: u32 = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Auto {
    pub seconds: u32,
    pub mode: Mode,
    /// When the next ball is due, while it runs.
    pub next_at: UnixMs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Paused,
    Running,
    /// Paused by the latest ball. It looks as if it ran until that ball's show ends, or it would
    /// give the win away.
    Halted,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoAuto {
    running: bool,
    seconds: u32,
    next_at: Option<UnixMs>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BingoCall {
    pub ball: u8,
    /// Such as `B 7`.
    pub call: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub nickname: Option<String>,
}

impl Default for Auto {
    fn default() -> Self {
        Self { seconds: 8, mode: Mode::Paused, next_at: 0 }
    }
}

impl Auto {
    pub fn paused(self) -> Self {
        Self { mode: Mode::Paused, ..self }
    }

    fn interval_ms(self) -> u64 {
        u64::from(self.seconds) * 1000
    }

    pub(super) fn view(self, showing: bool) -> BingoAuto {
        let running = self.mode == Mode::Running || self.mode == Mode::Halted && showing;
        BingoAuto { running, seconds: self.seconds, next_at: running.then_some(self.next_at) }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub speed: Option<Speed>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetAuto {
    pub running: Option<bool>,
    pub seconds: Option<u32>,
}

impl Bingo {
    pub(super) fn draw(&self, speed: Speed, turn: &mut Turn) -> Decision<Self> {
        turn.require_open_round()?;
        if self.state.called.is_empty() {
            self.note_cards(turn);
        }
        let mut next = State { spot: None, ..self.state.clone() };
        if self.win().is_some() && next.stage + 1 < next.rules.stages.len() {
            next.stage += 1;
        }
        let drum = turn.open("balls", self.drum());
        let index = turn.pick(drum).ok_or_else(Refusal::round_over)?;
        let ball = index as u8 + 1;
        next.called.push(ball);
        turn.log(Outcome::new(None, call(ball, next.code.balls, turn.language), false));
        let duration_ms = if speed == Speed::Show { SHOW_MS } else { FAST_MS };
        let results = vec![BingoResult::Call(self.result(ball, turn.language))];
        turn.reveal::<Self>(Reveal { results, speed, duration_ms, person: None, detail: None });

        let rows = self.find_winners(&next, turn);
        if turn.drum(drum).total_weight() == 0 {
            turn.end_round();
        }
        next.auto.next_at = turn.now + next.auto.interval_ms();
        next.auto.mode = match next.auto.mode {
            Mode::Running if rows.is_empty() && !turn.round.over => Mode::Running,
            Mode::Running => Mode::Halted,
            Mode::Halted | Mode::Paused => Mode::Paused,
        };
        Ok(Change { state: Some(next), rows })
    }

    /// The auto-caller's ball. A short interval leaves no time for the full show.
    pub(super) fn draw_by_timer(&self, turn: &mut Turn) -> Decision<Self> {
        let hurried = turn.speed == Speed::Show && self.state.auto.interval_ms() < SHOW_MS + REST_MS;
        self.draw(if hurried { Speed::Fast } else { turn.speed }, turn)
    }

    pub(super) fn set_auto(&self, set: SetAuto, turn: &mut Turn) -> Decision<Self> {
        let mut auto = self.state.auto;
        if let Some(seconds) = set.seconds {
            auto.seconds = within("seconds", seconds, 1..=INTERVAL_MAX_SECONDS)?;
            auto.next_at = turn.now + auto.interval_ms();
        }
        match set.running {
            Some(true) if auto.mode != Mode::Running => {
                turn.require_open_round()?;
                turn.take_stage();
                auto = Auto { mode: Mode::Running, next_at: turn.now, ..auto };
            }
            Some(false) => auto = auto.paused(),
            _ => {}
        }
        Ok(Change::to(State { auto, ..self.state.clone() }))
    }

    fn drum(&self) -> Drum {
        let item = |ball: u8| Item { label: ball.to_string(), weight: 1, stock: Some(1) };
        let mut drum = Drum::new((1..=self.state.code.balls as u8).map(item));
        for ball in &self.state.called {
            drum.take(usize::from(*ball) - 1);
        }
        drum
    }

    pub(super) fn result(&self, ball: u8, language: Language) -> BingoCall {
        let balls = self.state.code.balls;
        let has_nickname = balls == Balls::Ninety && self.state.rules.nicknames;
        let nickname = if has_nickname { nickname(ball, language) } else { None };
        BingoCall { ball, call: call(ball, balls, language), nickname }
    }
}

fn nickname(ball: u8, language: Language) -> Option<String> {
    let all = msg!("bingo.nicknames").render(language);
    all.split("; ").find_map(|entry| entry.strip_prefix(&format!("{ball} "))).map(Into::into)
}

fn call(ball: u8, balls: Balls, language: Language) -> String {
    if balls == Balls::Ninety {
        return ball.to_string();
    }
    let letter = msg!("bingo.letters").render(language).chars().nth(usize::from(ball - 1) / 15);
    msg!("bingo.call", letter = letter.map(String::from), ball = ball).render(language)
}
