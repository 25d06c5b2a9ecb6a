//! The one path of a press, whether from the panel, a script, a trigger or a moderator.
//!
//! Invariant: at most one press waits for each game, and it is made only if the game has not moved on.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tokio::sync::oneshot;

use super::{Action, Answer, Host, done};
use crate::engine::audience::{Asker, ModeratorPress, Readiness};
use crate::engine::{Refusal, Request, Round, UnixMs};
use crate::msg;
use crate::store::Ticket;

/// What becomes of a press that was not refused.
pub enum Pressed {
    Done(Answer),
    /// It is done, and has begun a closing. The receiver ends, with an error, once that is over.
    Closing(Answer, oneshot::Receiver<()>),
    /// It waits for the last entries, and then for the stage.
    Waiting(oneshot::Receiver<Result<Answer, Refusal>>),
}

/// The body of `POST /api/go`.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Go {
    /// Left out, the home game.
    pub game: Option<String>,
    /// The step that the presser saw.
    pub expect: Option<String>,
    /// The `seq` of the game's latest draw that the presser saw, or 0 for none.
    pub after: Option<u64>,
    /// Further fields for the step's action.
    #[serde(default)]
    pub with: Map<String, Value>,
}

/// The answer to `GET /api/go`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NextStep {
    pub game: &'static str,
    pub step: &'static str,
    /// The action that it would send.
    #[serde(skip)]
    pub action: Option<&'static str>,
}

pub(super) struct WaitingPress {
    /// Its game's position.
    position: usize,
    action: String,
    body: Map<String, Value>,
    presser: Presser,
    asked_at: UnixMs,
    /// The game's round when it was asked for.
    round: Round,
    is_closing: bool,
    has_seen_closing: bool,
}

enum Presser {
    Host(Option<Ticket>, oneshot::Sender<Result<Answer, Refusal>>),
    Moderator(Asker),
}

fn step_changed() -> Refusal {
    Refusal::conflict("step_changed", msg!("host.step_changed"))
}

impl Host {
    pub(super) fn position_or_home(&self, game: Option<&str>) -> Result<usize, Refusal> {
        self.position(game.unwrap_or(&self.books.settings.home)).map_err(|_| {
            Refusal::invalid(msg!("host.unknown_game", games = crate::engine::game_names().join(", ")))
        })
    }

    pub fn next_step(&self, game: Option<&str>) -> Result<NextStep, Refusal> {
        let seat = &self.seats[self.position_or_home(game)?];
        let step = seat.step(&self.books);
        let action = step.request.ok().map(|request| request.action);
        Ok(NextStep { game: seat.name(), step: step.name, action })
    }

    /// Takes a game's next step.
    pub fn go(&mut self, go: Go, ticket: Option<Ticket>) -> Result<Pressed, Refusal> {
        if let Some(answer) = self.recall_any(ticket.as_ref())? {
            return Ok(Pressed::Done(answer));
        }
        let seat = &self.seats[self.position_or_home(go.game.as_deref())?];
        let step = seat.step(&self.books);
        let latest_draw = seat.show().map_or(0, |show| show.seq);
        if go.expect.is_some_and(|name| name != step.name) || go.after.is_some_and(|seq| seq != latest_draw) {
            return Err(step_changed());
        }
        let Request { action, mut body } = step.request?;
        body.extend(go.with);
        self.press(seat.name(), Action::Command { name: action.into(), body }, ticket)
    }

    /// Carries out the host's action on the game of that name, unless the ticket has been answered.
    pub fn press(&mut self, game: &str, action: Action, ticket: Option<Ticket>) -> Result<Pressed, Refusal> {
        let position = self.position(game)?;
        if let Some(answer) = self.recall_any(ticket.as_ref())? {
            return Ok(Pressed::Done(answer));
        }
        let seat = &self.seats[position];
        match action {
            Action::Command { name, body } if seat.takes_order(&name) => {
                self.give_order(position, name, body, ticket)
            }
            Action::Command { name, body }
                if !seat.is_showing()
                    && matches!(seat.readiness(&name, &body, &self.books)?, Readiness::Closing) =>
            {
                let (sender, receiver) = oneshot::channel();
                self.keep_waiting(position, name, body, Presser::Host(ticket, sender))?;
                Ok(Pressed::Waiting(receiver))
            }
            action => {
                let answer =
                    self.answer_once(ticket, |host| host.seats[position].act(&mut host.books, action));
                answer.map(Pressed::Done)
            }
        }
    }

    /// As [`Host::press`], for a caller that has no ticket and waits for nothing.
    pub fn act(&mut self, game: &str, action: Action) -> Result<Value, Refusal> {
        match self.press(game, action, None)? {
            Pressed::Done(answer) | Pressed::Closing(answer, _) => Ok(answer.to_value()),
            Pressed::Waiting(_) => Ok(done()),
        }
    }

    /// A moderator can't see what is on air now, so their draw waits for the stage.
    pub(super) fn press_for_moderator(&mut self, press: ModeratorPress) {
        let ModeratorPress { game, request: Request { action, body }, moderator } = press;
        let Ok(position) = self.position(game) else { return };
        if !self.seats[position].takes_order(action) {
            // A press that is waiting already is the one that they mean.
            let _ = self.keep_waiting(position, action.into(), body, Presser::Moderator(moderator));
        } else if let Err(refusal) = self.give_order(position, action.into(), body, None) {
            self.books.audience.decline(game, &moderator, &refusal);
        }
    }

    fn keep_waiting(
        &mut self,
        position: usize,
        action: String,
        body: Map<String, Value>,
        presser: Presser,
    ) -> Result<(), Refusal> {
        if matches!(presser, Presser::Host(..)) {
            // The host's own press is the draw that a moderator has asked for.
            self.waiting_presses
                .retain(|it| it.position != position || matches!(it.presser, Presser::Host(..)));
        }
        if self.waiting_presses.iter().any(|press| press.position == position) {
            return Err(Refusal::conflict("busy", msg!("host.press_waits")));
        }
        self.waiting_presses.push(WaitingPress {
            position,
            action,
            body,
            presser,
            asked_at: self.books.now,
            round: self.seats[position].round(),
            is_closing: false,
            has_seen_closing: false,
        });
        self.review_presses();
        Ok(())
    }

    /// Refuses the waiting presses that no longer mean what they did.
    pub(super) fn review_presses(&mut self) {
        for mut press in std::mem::take(&mut self.waiting_presses) {
            match self.review(&mut press) {
                Ok(()) => self.waiting_presses.push(press),
                Err(refusal) => self.answer_presser(press.position, press.presser, Err(refusal)),
            }
        }
    }

    fn review(&self, press: &mut WaitingPress) -> Result<(), Refusal> {
        let seat = &self.seats[press.position];
        if seat.round() != press.round {
            return Err(step_changed());
        }
        let readiness = seat.readiness(&press.action, &press.body, &self.books)?;
        press.is_closing = matches!(readiness, Readiness::Closing);
        press.has_seen_closing |= press.is_closing;
        match readiness {
            Readiness::Changed(refusal) if press.has_seen_closing => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Since when the game has had a press that waits for nothing but the stage.
    pub(super) fn press_waiting_since(&self, position: usize) -> Option<UnixMs> {
        let press = self.waiting_presses.iter().find(|press| press.position == position)?;
        (!press.is_closing).then_some(press.asked_at)
    }

    pub(super) fn make_waiting_press(&mut self, position: usize) {
        let Some(index) = self.waiting_presses.iter().position(|press| press.position == position) else {
            return;
        };
        let WaitingPress { action, body, mut presser, .. } = self.waiting_presses.remove(index);
        let (ticket, asker) = match &mut presser {
            Presser::Host(ticket, _) => (ticket.take(), None),
            Presser::Moderator(moderator) => (None, Some(moderator.clone())),
        };
        let outcome = self
            .answer_once(ticket, |host| host.seats[position].command(&mut host.books, action, body, asker));
        self.answer_presser(position, presser, outcome);
    }

    fn answer_presser(&mut self, position: usize, presser: Presser, outcome: Result<Answer, Refusal>) {
        match (presser, outcome) {
            // Whoever asked may have stopped listening.
            (Presser::Host(_, sender), outcome) => drop(sender.send(outcome)),
            (Presser::Moderator(moderator), Err(refusal)) => {
                self.books.audience.decline(self.seats[position].name(), &moderator, &refusal);
            }
            (Presser::Moderator(_), Ok(_)) => {}
        }
    }
}
