//! Runs the audience's [`Floor`] against the games: hears chat, commits, and only then tells anyone.
//!
//! Invariant: it sets no timer of its own but for a deadline, a waiting turn or a view held back in a burst.

mod link;
mod orders;
mod serve;
#[cfg(test)]
mod tests;

pub use link::{Errand, Link, Report};
pub use orders::Order;

use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::books::Books;
use super::seat::Seat;
use super::{Host, Table, find_table};
use crate::engine::audience::{ChatMessage, Floor, ForPicker, Moment, Topic, TurnGame};
use crate::engine::bingo::Bingo;
use crate::engine::picker::{Command, Picker};
use crate::engine::reels::Reels;
use crate::engine::ring::Ring;
use crate::engine::{Change, Game, Lock, Refusal, Speed, UnixMs};
use crate::store::{Store, StoreError, Write};

/// The floor's name among the games' rows.
const OWNER: &str = "audience";
/// The least time between views during a burst of chat.
const VIEW_GAP_MS: u64 = 100;
/// How long a result stands before a viewer's turn follows it. The reels set their own.
const REST_MS: u64 = 4000;
const FAST_REST_MS: u64 = 2000;
/// A rest that ends later than this was set before the clock went back.
const REST_MAX_MS: u64 = 120_000;

/// What outlasts a re-reading of the database.
#[derive(Default)]
pub(super) struct Attendant {
    link: Option<Box<dyn Link>>,
    wants: Option<link::Wants>,
    desk_is_stale: bool,
    /// The seats whose views chat has changed, while they are held back.
    held_views: Option<Vec<bool>>,
    released_at: UnixMs,
    closing_watchers: Vec<oneshot::Sender<()>>,
}

pub(super) fn read_floor(store: &Store, now: UnixMs) -> Result<Floor, StoreError> {
    let mut rows = Vec::new();
    store.each_row(OWNER, |list, id, row: Value| rows.push((list.to_owned(), id, row)))?;
    Ok(Floor::restore(rows, now)?)
}

fn is_showing(seats: &[Box<dyn Seat>], game: &str) -> bool {
    seats.iter().any(|seat| seat.name() == game && seat.is_showing())
}

/// When the game's last result has been seen. `None` until its show has ended.
fn rests_until<G: Game>(table: &Table<G>) -> Option<UnixMs> {
    let rest_ms = |speed| if speed == Speed::Show { REST_MS } else { FAST_REST_MS };
    (!table.is_showing()).then(|| table.show().map_or(0, |show| show.ends_at + rest_ms(show.speed)))
}

/// Keeps a queue in step with its game.
fn follow_turns<G: Game>(floor: &mut Floor, game: TurnGame, table: &Table<G>, free_at: Option<UnixMs>) {
    if !table.is_showing() {
        floor.tell_result(game, table.show().and_then(|show| show.results.first()));
    }
    floor.follow_game(game, table.round().id, table.round().over && !table.is_showing(), free_at);
}

impl Books {
    fn floor_writes(&mut self) -> Vec<Write> {
        self.floor.edits().into_iter().map(|edit| Write::Row { game: OWNER, edit }).collect()
    }
}

impl Host {
    pub fn floor(&self) -> &Floor {
        &self.books.floor
    }

    /// Does all that the messages ask for. Their entries and turns are one commit.
    pub fn hear(&mut self, messages: &[ChatMessage]) -> Result<(), Refusal> {
        self.holding_views(|host| {
            host.books.require_sound()?;
            let picker = find_table::<Picker>(&host.seats).game();
            messages.iter().for_each(|message| host.books.floor.hear(message, picker));
            host.deal_cards()?;
            host.save_floor()
        })
    }

    /// Does work that chat brings, whose views wait for their next turn to go out.
    fn holding_views(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let before: Vec<bool> = self.seats.iter_mut().map(|seat| *seat.view_changed()).collect();
        let desk_was_stale = self.attendant.desk_is_stale;
        let outcome = work(self);
        self.attend();
        let held = self.attendant.held_views.get_or_insert_with(|| vec![false; before.len()]);
        for ((seat, held), before) in self.seats.iter_mut().zip(held).zip(before) {
            *held |= std::mem::replace(seat.view_changed(), before);
        }
        self.attendant.desk_is_stale = desk_was_stale;
        outcome
    }

    /// Brings the floor into step with the games and the clock, and does what has come due. It follows
    /// every job.
    pub fn attend(&mut self) {
        // A failure is the books' failure, which the host retries and reports.
        if self.books.failure.is_none() && self.follow_and_serve().is_ok() {
            self.dispatch();
            self.refresh_chat_views();
        }
    }

    fn follow_and_serve(&mut self) -> Result<(), Refusal> {
        let Books { now, settings, floor, .. } = &mut self.books;
        floor.moment = Moment { now: *now, delay_ms: settings.delay_ms(), language: settings.look.language };
        floor.platforms = self.attendant.link.as_ref().map(|link| link.platforms()).unwrap_or_default();
        loop {
            self.follow_games();
            self.save_floor()?;
            if !self.serve_one() {
                return self.books.require_sound();
            }
        }
    }

    fn follow_games(&mut self) {
        let Books { floor, locks, settings, now, .. } = &mut self.books;
        let (picker, lock) = (find_table::<Picker>(&self.seats), locks.of(Picker::NAME));
        let is_over = picker.round().over && !picker.is_showing();
        let over = is_over.then(Refusal::round_over);
        floor.follow_entry(picker.game(), lock.map(|_| Lock::refusal()).or(over));
        floor.follow_winners(picker.game(), picker.round().id, picker.is_showing());

        let (ring, reels) = (find_table::<Ring>(&self.seats), find_table::<Reels>(&self.seats));
        let bingo = find_table::<Bingo>(&self.seats);
        let sane = |at: Option<UnixMs>| at.map(|at| if at > *now + REST_MAX_MS { *now } else { at });
        let reels_free_at = reels.game().free_at().filter(|_| !reels.is_showing());
        follow_turns(floor, TurnGame::Ring, ring, sane(rests_until(ring)));
        follow_turns(floor, TurnGame::Reels, reels, sane(reels_free_at));
        floor.follow_stage(sane(match settings.look.on_air.as_str() {
            Ring::NAME => rests_until(ring),
            Picker::NAME => rests_until(picker).filter(|_| lock.is_none() && !picker.plays_by_itself()),
            Bingo::NAME => rests_until(bingo).filter(|_| !bingo.plays_by_itself()),
            _ => reels_free_at,
        }));
        if !bingo.is_showing() {
            floor.follow_bingo(bingo.game(), bingo.round().id);
        }
        floor.mind_gap();
    }

    /// Commits the floor's edits, with the entrants and notes that it has for the picker.
    fn save_floor(&mut self) -> Result<(), Refusal> {
        let writes = self.books.floor_writes();
        let ForPicker { entrants, notes } = std::mem::take(&mut self.books.floor.for_picker);
        if !entrants.is_empty() || !notes.is_empty() {
            let played = self.play::<Picker>(true, writes, |picker, turn| {
                notes.into_iter().for_each(|note| turn.note(note.kind, note.text, note.fields));
                if entrants.is_empty() {
                    Ok(Change::none())
                } else {
                    picker.decide(Command::Enter(entrants), turn)
                }
            });
            if played.is_err() && self.books.failure.is_none() {
                // The floor has moved on as though the picker had agreed.
                self.distrust_memory();
            }
            played?;
        } else if writes.is_empty() {
            return Ok(());
        } else {
            self.commit(writes)?;
        }
        self.floor_saved();
        Ok(())
    }

    fn floor_saved(&mut self) {
        self.books.floor.mark_saved();
        self.attendant.desk_is_stale = true;
    }

    fn refresh_chat_views(&mut self) {
        for topic in Topic::ALL {
            let view = self.books.floor.view(topic);
            if *self.books.chat_views.get(topic.name()).unwrap_or(&Value::Null) != view {
                self.books.chat_views.insert(topic.name(), view);
                self.attendant.desk_is_stale = true;
                let seats = self.seats.iter_mut().filter(|seat| seat.name() == topic.name());
                seats.for_each(|seat| *seat.view_changed() = true);
            }
        }
    }

    pub(super) fn audience_due(&self) -> Option<UnixMs> {
        let views = self.attendant.held_views.as_ref().map(|_| self.attendant.released_at + VIEW_GAP_MS);
        self.books.floor.next_due().filter(|_| self.books.failure.is_none()).into_iter().chain(views).min()
    }

    /// Lets held views go if their time has come, and sends the panel its desk.
    pub(super) fn announce_audience(&mut self) {
        let (attendant, now) = (&mut self.attendant, self.books.now);
        if let Some(held) =
            attendant.held_views.take_if(|_| now.abs_diff(attendant.released_at) >= VIEW_GAP_MS)
        {
            self.seats.iter_mut().zip(held).for_each(|(seat, held)| *seat.view_changed() |= held);
            (attendant.released_at, attendant.desk_is_stale) = (now, true);
        }
        if self.books.failure.is_none() && std::mem::take(&mut attendant.desk_is_stale) {
            let message = json!({ "type": "audience", "audience": self.books.floor.desk() });
            self.feeds.panel.publish(OWNER, &message, now);
        }
    }

    /// Takes books and seats that have been read afresh.
    pub(super) fn take_over(&mut self, mut books: Books, seats: Vec<Box<dyn Seat>>) {
        books.floor.take_over(&self.books.floor);
        (self.books, self.seats, self.attendant.desk_is_stale) = (books, seats, true);
    }

    pub(super) fn start_attending(&mut self) {
        self.attendant.desk_is_stale = true;
        self.attend();
    }
}
