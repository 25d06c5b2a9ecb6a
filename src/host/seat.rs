//! What the host does with a game whose type it does not know: requests by name, timers and views.

use std::any::Any;

use serde_json::{Map, Value, json};

use super::books::Books;
use super::{Feeds, InPlay, RETRY_MS, Show, Table, request};
use crate::engine::preset::Preset;
use crate::engine::{Change, Game, Query, Refusal, Round, UnixMs};
use crate::msg;

pub enum Action {
    Load {
        preset: InPlay,
        confirm: bool,
    },
    Restart,
    End,
    /// One of the game's own commands.
    Command {
        name: String,
        body: Map<String, Value>,
    },
}

pub(super) trait Seat: Any + Send {
    fn name(&self) -> &'static str;
    fn is_showing(&self) -> bool;
    fn round(&self) -> Round;
    fn show(&self) -> Option<&Show>;
    /// Whether the next announcement sends its view.
    fn view_changed(&mut self) -> &mut bool;
    fn act(&mut self, books: &mut Books, action: Action) -> Result<Value, Refusal>;
    fn propose(&mut self, id: &str, preset: &Preset);
    fn take_waiting(&mut self) -> Option<InPlay>;
    /// Runs once, when the program starts.
    fn resume(&mut self, books: &mut Books);
    /// Does what is due at `books.now`.
    fn settle(&mut self, books: &mut Books);
    fn next_due(&self) -> Option<UnixMs>;
    fn view(&self, books: &Books) -> Value;
    fn query(&self, books: &Books, query: &Query) -> Result<Value, Refusal>;
    fn announce(&mut self, books: &Books, feeds: &Feeds, settings_changed: bool);
}

impl<G: Game> Table<G> {
    fn start_round(
        &mut self,
        books: &mut Books,
        preset: InPlay,
        same_preset: bool,
    ) -> Result<Value, Refusal> {
        let rules = Self::rules(&preset)?;
        self.play(books, Some(preset), Vec::new(), |game, turn| {
            turn.start_round();
            if same_preset { game.restart(&rules, turn) } else { game.load(&rules, turn) }
        })
    }

    fn end_show_if_due(&mut self, now: UnixMs) {
        if self.is_showing() && !self.show().is_some_and(|show| show.runs_at(now)) {
            (self.sitting.held, self.round_is_stale) = (None, true);
            self.view_changed = true;
        }
    }

    /// A refusal of either kind leaves the preset waiting for the next try.
    fn offer_waiting(&mut self, books: &mut Books) {
        let offered = self.waiting.as_ref().filter(|_| !self.is_showing());
        let Some(Ok(rules)) = offered.map(Self::rules) else { return };
        let _ = self.play(books, self.waiting.clone(), Vec::new(), |game, turn| {
            game.edit(&rules, turn).ok_or_else(Refusal::busy)
        });
    }

    fn wake_at(&self) -> Option<UnixMs> {
        self.game.wake_at(&self.round()).map(|at| at.max(self.rests_until))
    }
}

impl<G: Game> Seat for Table<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn is_showing(&self) -> bool {
        self.is_showing()
    }

    fn round(&self) -> Round {
        self.round()
    }

    fn show(&self) -> Option<&Show> {
        self.show()
    }

    fn view_changed(&mut self) -> &mut bool {
        &mut self.view_changed
    }

    fn act(&mut self, books: &mut Books, action: Action) -> Result<Value, Refusal> {
        match action {
            Action::Command { name, body } => {
                let command = request::command::<G::Command>(name, body)?;
                if !G::runs_during_show(&command) {
                    self.require_idle()?;
                }
                let answer = self.play(books, None, Vec::new(), |game, turn| game.decide(command, turn))?;
                self.offer_waiting(books);
                Ok(answer)
            }
            Action::Load { preset, confirm } => {
                Self::rules(&preset)?;
                self.require_idle()?;
                match self.round().draws {
                    count @ 1.. if !confirm => {
                        Err(Refusal::conflict("needs_confirm", msg!("host.needs_confirm", count = count)))
                    }
                    _ => self.start_round(books, preset, false),
                }
            }
            Action::Restart => {
                self.require_idle()?;
                self.start_round(books, self.waiting.as_ref().unwrap_or(&self.in_play).clone(), true)
            }
            Action::End => {
                self.require_idle()?;
                self.play(books, None, Vec::new(), |game, turn| {
                    let change = if turn.round.over { Change::none() } else { game.end(turn)? };
                    turn.end_round();
                    Ok(change)
                })
            }
        }
    }

    fn propose(&mut self, id: &str, preset: &Preset) {
        if id == self.in_play.id && preset.game == G::NAME {
            self.waiting =
                (*preset != self.in_play.preset).then(|| InPlay { id: id.into(), preset: preset.clone() });
        }
    }

    fn take_waiting(&mut self) -> Option<InPlay> {
        self.waiting.take()
    }

    fn resume(&mut self, books: &mut Books) {
        self.end_show_if_due(books.now);
        if self.round().id == 0 {
            self.settle(books);
        } else {
            // A failure here is the books' failure, which the host retries and reports.
            let _ = self.play(books, None, Vec::new(), |game, turn| Ok(game.resume(turn)));
        }
    }

    fn settle(&mut self, books: &mut Books) {
        self.end_show_if_due(books.now);
        if self.is_showing() {
            return;
        }
        if self.round().id == 0 {
            let _ = self.start_round(books, self.in_play.clone(), false);
        }
        self.offer_waiting(books);
        self.rests_until = self.rests_until.min(books.now + RETRY_MS);
        if self.wake_at().is_some_and(|at| at <= books.now)
            && self.play(books, None, Vec::new(), |game, turn| game.wake(turn)).is_err()
        {
            self.rests_until = books.now + RETRY_MS;
        }
    }

    fn next_due(&self) -> Option<UnixMs> {
        if self.is_showing() { self.show().map(|show| show.ends_at) } else { self.wake_at() }
    }

    fn view(&self, books: &Books) -> Value {
        self.public_view(books)
    }

    fn query(&self, books: &Books, query: &Query) -> Result<Value, Refusal> {
        self.game.query(query, self.scene(books))
    }

    fn announce(&mut self, books: &Books, feeds: &Feeds, settings_changed: bool) {
        let (game, now) = (G::NAME, books.now);
        if std::mem::take(&mut self.preset_changed) {
            let InPlay { id, preset } = &self.in_play;
            let message = json!({ "type": "preset", "game": game, "id": id, "values": preset });
            feeds.panel.publish(&format!("preset/{game}"), &message, now);
        }
        if std::mem::take(&mut self.view_changed) || settings_changed {
            feeds.publish_state(game, &self.view(books), &books.settings.look, now);
            let desk = match &self.sitting.held {
                Some(held) => held.desk.clone(),
                None => json!(self.game.desk(self.scene(books))),
            };
            feeds.panel.publish(
                &format!("desk/{game}"),
                &json!({ "type": "desk", "game": game, "desk": desk }),
                now,
            );
        }
    }
}
