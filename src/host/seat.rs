//! What the host does with a game whose type it does not know: requests by name, timers and views.

use std::any::Any;

use serde_json::{Map, Value, json};

use super::audience::{ChatSeat, mark_rehearsal};
use super::books::Books;
use super::director::Cue;
use super::{Feeds, InPlay, RETRY_MS, Show, Table, request};
use crate::engine::audience::{Asker, Part};
use crate::engine::preset::Preset;
use crate::engine::{
    Change, Claim, Game, Lock, Preparation, Query, REST_MS, Refusal, Round, Step, StoredWin, UnixMs, Upcoming,
};
use crate::ledger::beacon::Beacon;
use crate::msg;
use crate::store::Write;
use crate::store::wins::WinWrite;

/// A claim that ends later than this was made before the clock was set back.
const CLAIM_MAX_MS: u64 = 30_000;
/// No page still shows a result that is this old.
const LONG_AGO_MS: u64 = 600_000;

pub enum Action {
    Load {
        preset: InPlay,
        confirm: bool,
    },
    Restart,
    /// A `Load` or a `Restart` after which tonight's winners stay out.
    KeepingWinnersOut(Box<Action>),
    End,
    /// One of the game's wins, before and after the host's word on it.
    MarkWin(Box<[StoredWin; 2]>),
    /// One of the game's own commands.
    Command {
        name: String,
        body: Map<String, Value>,
    },
}

impl Action {
    pub fn keeping_winners_out(self, keeps_them_out: bool) -> Self {
        if keeps_them_out { Self::KeepingWinnersOut(Box::new(self)) } else { self }
    }
}

pub(super) trait Seat: ChatSeat + Any + Send {
    fn name(&self) -> &'static str;
    fn is_showing(&self) -> bool;
    fn round(&self) -> Round;
    fn show(&self) -> Option<&Show>;
    /// Whether the next announcement sends its view.
    fn view_changed(&mut self) -> &mut bool;
    fn act(&mut self, books: &mut Books, action: Action) -> Result<Value, Refusal>;
    /// Carries out one of the game's own commands. `asker` is the moderator whose press it is.
    fn command(
        &mut self,
        books: &mut Books,
        name: String,
        body: Map<String, Value>,
        asker: Option<Asker>,
    ) -> Result<Value, Refusal>;
    fn prepare(&self, action: &Action) -> Option<Preparation>;
    fn prepare_edit(&self, id: &str, preset: &Preset) -> Option<Preparation>;
    fn step(&self, books: &Books) -> Step;
    fn claim(&self, books: &Books) -> Claim;
    /// When the game's own timer is due.
    fn wake_at(&self) -> Option<UnixMs>;
    fn wake(&mut self, books: &mut Books);
    fn finish_lock(&mut self, books: &mut Books, beacon: &Beacon) -> Result<Value, Refusal>;
    /// Lets the game store a saved file, in play or not.
    fn keep_preset(&mut self, books: &mut Books, id: &str, preset: &Preset);
    fn propose(&mut self, id: &str, preset: &Preset);
    /// Has the game play on as it is, in a round of its own. `writes` must go in the next commit.
    fn move_to_new_round(&mut self, books: &mut Books, writes: &mut Vec<Write>);
    fn take_waiting(&mut self) -> Option<InPlay>;
    /// Runs when the program starts or has been asleep.
    fn resume(&mut self, books: &mut Books);
    /// Runs when the clock may have been set back. `writes` must go in the next commit.
    fn keep_show_in_the_past(&mut self, now: UnixMs, writes: &mut Vec<Write>);
    /// Ends a show whose time is up, and takes a saved preset that waits.
    fn settle(&mut self, books: &mut Books);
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
        keeps_winners_out: bool,
    ) -> Result<Value, Refusal> {
        let rules = Self::rules(&preset)?;
        self.play(books, Cue::Host, Some(preset), Vec::new(), |game, turn| {
            turn.keeps_winners_out = keeps_winners_out;
            turn.start_round();
            if same_preset { game.restart(&rules, turn) } else { game.load(&rules, turn) }
        })
    }

    /// Puts another preset in play within the round, for a game that keeps them all alive.
    fn switch_to(&mut self, books: &mut Books, preset: InPlay) -> Result<Value, Refusal> {
        let rules = Self::rules(&preset)?;
        self.play(books, Cue::Host, Some(preset), Vec::new(), |game, turn| game.load(&rules, turn))
    }

    fn end_show_if_due(&mut self, now: UnixMs) {
        if self.is_showing() && !self.show().is_some_and(|show| show.runs_at(now)) {
            self.sitting.held = None;
            self.round_is_stale = true;
            self.view_changed = true;
        }
    }

    /// A refusal of either kind leaves the preset waiting for the next try.
    fn offer_waiting(&mut self, books: &mut Books) {
        let offered = self.waiting.as_ref().filter(|_| !self.is_showing());
        let Some(Ok(rules)) = offered.map(Self::rules) else { return };
        let _ = self.play(books, Cue::Automatic, self.waiting.clone(), Vec::new(), |game, turn| {
            game.edit(&rules, turn).ok_or_else(Refusal::busy)
        });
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
        let keeps_winners_out = matches!(action, Action::KeepingWinnersOut(_));
        let action = if let Action::KeepingWinnersOut(inner) = action { *inner } else { action };
        match action {
            Action::KeepingWinnersOut(_) => self.act(books, action),
            Action::Command { name, body } => self.command(books, name, body, None),
            Action::Load { preset, confirm } => {
                Self::rules(&preset)?;
                self.require_idle()?;
                match self.round().draws {
                    _ if G::PRESET_FIELD.is_some() && !self.round().over => self.switch_to(books, preset),
                    count @ 1.. if !confirm => {
                        Err(Refusal::conflict("needs_confirm", msg!("host.needs_confirm", count = count)))
                    }
                    _ => self.start_round(books, preset, false, keeps_winners_out),
                }
            }
            Action::Restart => {
                self.require_idle()?;
                self.start_round(
                    books,
                    self.waiting.as_ref().unwrap_or(&self.in_play).clone(),
                    true,
                    keeps_winners_out,
                )
            }
            Action::MarkWin(wins) => {
                let [before, after] = *wins;
                let write = Write::Win(WinWrite::Stored(after.clone()));
                self.play(books, Cue::Host, None, vec![write], |game, turn| {
                    game.follow_win(&before, &after, turn)
                })
            }
            Action::End => {
                self.require_idle()?;
                self.play(books, Cue::Host, None, Vec::new(), |game, turn| {
                    let change = if turn.round.over { Change::none() } else { game.end(turn)? };
                    turn.end_round();
                    Ok(change)
                })
            }
        }
    }

    fn command(
        &mut self,
        books: &mut Books,
        name: String,
        body: Map<String, Value>,
        asker: Option<Asker>,
    ) -> Result<Value, Refusal> {
        let command = request::command::<G::Command>(name, body)?;
        if !G::runs_during_show(&command) {
            self.require_idle()?;
        }
        let answer = self.play(books, Cue::Host, None, Vec::new(), |game, turn| {
            mark_rehearsal(asker.as_ref(), turn);
            game.decide(command, turn)
        })?;
        self.offer_waiting(books);
        Ok(answer)
    }

    fn prepare(&self, action: &Action) -> Option<Preparation> {
        let preset = match action {
            Action::Command { name, body } => {
                let command = request::command(name.clone(), body.clone()).ok()?;
                return self.game.prepare(Upcoming::Command(&command));
            }
            Action::Load { preset, .. } => preset,
            Action::Restart => self.waiting.as_ref().unwrap_or(&self.in_play),
            Action::KeepingWinnersOut(action) => return self.prepare(action),
            Action::End | Action::MarkWin(_) => return None,
        };
        self.game.prepare(Upcoming::Round(&Self::rules(preset).ok()?))
    }

    fn prepare_edit(&self, id: &str, preset: &Preset) -> Option<Preparation> {
        let rules = (id == self.in_play.id).then(|| preset.rules::<G>())??;
        self.game.prepare(Upcoming::Edit(&rules))
    }

    fn step(&self, books: &Books) -> Step {
        let standing = self.standing(books);
        if standing.is_locked {
            return Step::wait(Lock::refusal());
        }
        let is_ready = !standing.is_showing && !standing.round.over;
        let from_chat = is_ready.then(|| self.chat.part.next_step(standing, &books.audience)).flatten();
        from_chat.unwrap_or_else(|| self.game.next_step(&standing.round, standing.is_showing))
    }

    fn claim(&self, books: &Books) -> Claim {
        if self.is_showing() {
            return Claim::Showing;
        }
        if books.locks.of(G::NAME).is_some() {
            return Claim::Held;
        }
        let shown = self.show().filter(|show| show.ends_at <= books.now);
        let rest = shown.map_or(Claim::None, |show| Claim::Until(show.ends_at + REST_MS));
        let claims = [rest, self.game.claim(), self.needs(books).claim];
        let stands = |claim: &Claim| match claim {
            Claim::Until(until) => (books.now + 1..=books.now + CLAIM_MAX_MS).contains(until),
            _ => true,
        };
        claims.into_iter().filter(stands).max().unwrap_or_default()
    }

    fn wake_at(&self) -> Option<UnixMs> {
        self.game.wake_at(&self.round()).map(|at| at.max(self.rests_until))
    }

    fn wake(&mut self, books: &mut Books) {
        if self.play(books, Cue::Automatic, None, Vec::new(), |game, turn| game.wake(turn)).is_err() {
            self.rests_until = books.now + RETRY_MS;
        }
    }

    fn finish_lock(&mut self, books: &mut Books, beacon: &Beacon) -> Result<Value, Refusal> {
        self.play(books, Cue::Automatic, None, Vec::new(), |game, turn| {
            turn.use_beacon(*beacon.signature(), &beacon.key());
            game.finish_lock(turn)
        })
    }

    fn keep_preset(&mut self, books: &mut Books, id: &str, preset: &Preset) {
        if let Some(change) = (preset.game == G::NAME).then(|| self.game.keep_preset(id, preset)).flatten() {
            // A failure here is the books' failure, which the host reports. The last version stays.
            let _ = self.play(books, Cue::Automatic, None, Vec::new(), |_, _| Ok(change));
        }
    }

    fn propose(&mut self, id: &str, preset: &Preset) {
        if id == self.in_play.id && preset.game == G::NAME {
            self.waiting =
                (*preset != self.in_play.preset).then(|| InPlay { id: id.into(), preset: preset.clone() });
        }
    }

    fn move_to_new_round(&mut self, books: &mut Books, writes: &mut Vec<Write>) {
        self.move_to_new_round(books, writes);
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
            let _ = self.play(books, Cue::Automatic, None, Vec::new(), |game, turn| Ok(game.resume(turn)));
        }
    }

    fn keep_show_in_the_past(&mut self, now: UnixMs, writes: &mut Vec<Write>) {
        let was_unseen = self.is_showing();
        self.end_show_if_due(now);
        if self.is_showing() {
            return;
        }
        let Some(show) = self.sitting.show.as_mut().filter(|show| show.ends_at > now) else { return };
        show.move_back_to(if was_unseen { now } else { now.saturating_sub(LONG_AGO_MS) });
        writes.push(Write::document(Self::document("round"), &self.sitting));
        self.view_changed = true;
    }

    fn settle(&mut self, books: &mut Books) {
        self.end_show_if_due(books.now);
        if self.is_showing() {
            return;
        }
        if self.round().id == 0 {
            let _ = self.start_round(books, self.in_play.clone(), false, false);
        }
        self.offer_waiting(books);
        self.rests_until = self.rests_until.min(books.now + RETRY_MS);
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
