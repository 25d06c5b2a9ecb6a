//! The one writer. Every change is decided, committed and announced here, in that order, one at a time.

mod agenda;
mod answer;
mod audience;
mod books;
mod brand;
mod clock;
mod cue;
mod director;
mod feed;
mod handle;
mod locks;
mod look;
mod preparation;
mod rehearsal;
pub mod request;
mod seat;
mod settings;
mod show;
mod storage;
mod table;
mod view;
mod wins;

pub use agenda::{ActionsMessage, TimersMessage};
pub use answer::Answer;
pub use audience::{Errand, Link, Report};
pub use brand::Brand;
pub use clock::{SteadyClock, now_ms};
pub use cue::{Go, NextStep, Pressed};
pub use feed::{EVERY_GAME, Feed, Feeds, STAGE, Subscription, TIMERS};
pub use handle::{HostHandle, Lane};
pub use locks::Locked;
pub use look::Look;
pub use seat::Action;
pub use settings::Settings;
pub use show::Show;
pub use table::{Drawn, InPlay, Table};
pub use view::View;
pub use wins::WINNERS;

use std::any::Any;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::engine::actions::Agenda;
use crate::engine::preset::Preset;
use crate::engine::{Decision, Game, GameVisitor, Query, Refusal, Round, Turn, UnixMs, each_game};
use crate::msg;
use crate::store::{Store, StoreError, Ticket, Write, random_bytes};
use audience::{ChatTies, StoredChat};
use books::{Books, Secrets};
use cue::WaitingPress;
use director::Cue;
use seat::Seat;

/// How long to wait before trying again after storage or a timer has failed.
const RETRY_MS: u64 = 1000;
/// A busy computer can make a step this late. Any later, and time has been missed.
const LEAP_MS: u64 = 9000;

/// Gives a bundled preset by its id, for a game that has never been played.
pub type FirstPresets = fn(&str) -> Preset;

/// Every game and the means to change it. It reads no clock: [`Host::advance`] tells it the time.
pub struct Host {
    books: Books,
    seats: Vec<Box<dyn Seat>>,
    feeds: Arc<Feeds>,
    first_presets: FirstPresets,
    announced: Option<Settings>,
    announced_agenda: Option<Agenda>,
    chat: ChatTies,
    waiting_presses: Vec<WaitingPress>,
}

impl Host {
    /// Reads the stored state and starts a new key chain.
    pub fn open(database: &Path, first_presets: FirstPresets, now: UnixMs) -> Result<Self, StoreError> {
        Self::open_with(database, first_presets, random_bytes, now)
    }

    /// The program's secrets always come from the system. A simulation hands in its own, to be replayable.
    pub fn open_with(
        database: &Path,
        first_presets: FirstPresets,
        secrets: Secrets,
        now: UnixMs,
    ) -> Result<Self, StoreError> {
        let (books, seats) = Self::read(database, first_presets, secrets, now)?;
        let mut host = Self {
            books,
            seats,
            feeds: Arc::new(Feeds::new()),
            first_presets,
            announced: None,
            announced_agenda: None,
            chat: ChatTies::default(),
            waiting_presses: Vec::new(),
        };
        host.resume();
        host.announce();
        Ok(host)
    }

    /// A clock that is set back puts old shows ahead of it. Pages would hold their boards up until then,
    /// and the history would withhold their results again.
    fn keep_shows_in_the_past(&mut self) {
        let now = self.books.now;
        let mut writes = Vec::new();
        for seat in &mut self.seats {
            seat.keep_show_in_the_past(now, &mut writes);
        }
        if self.books.store.has_results_after(now).unwrap_or(false) {
            writes.push(Write::ResultsSeen { after: now });
        }
        if !writes.is_empty() {
            // A failure here is the books' failure, which the host retries and reports.
            let _ = self.commit(writes);
        }
    }

    fn resume(&mut self) {
        self.keep_shows_in_the_past();
        for seat in &mut self.seats {
            seat.resume(&mut self.books);
        }
        self.attend();
    }

    /// Carries on from another database, as if the program had been started on it.
    pub fn replace_database(&mut self, other: &Store) -> Result<(), StoreError> {
        self.distrust_memory();
        self.books.store.replace_with(other)?;
        let (books, seats) = self.read_again()?;
        self.take_over(books, seats);
        self.resume();
        Ok(())
    }

    fn read_again(&self) -> Result<(Books, Vec<Box<dyn Seat>>), StoreError> {
        self.books.store.require_in_place()?;
        Self::read(self.books.store.path(), self.first_presets, self.books.secrets, self.books.now)
    }

    fn read(
        database: &Path,
        first: FirstPresets,
        secrets: Secrets,
        now: UnixMs,
    ) -> Result<(Books, Vec<Box<dyn Seat>>), StoreError> {
        struct Loader<'a> {
            store: &'a Store,
            first: FirstPresets,
            chat: &'a mut StoredChat,
            seats: Vec<Result<Box<dyn Seat>, StoreError>>,
        }
        impl GameVisitor for Loader<'_> {
            fn visit<G: Game>(&mut self) {
                let table = Table::<G>::read(self.store, self.first, self.chat);
                self.seats.push(table.map(|table| Box::new(table) as _));
            }
        }
        let store = Store::open(database)?;
        let mut chat = StoredChat::read(&store)?;
        let mut loader = Loader { store: &store, first, chat: &mut chat, seats: Vec::new() };
        each_game(&mut loader);
        let seats: Vec<_> = loader.seats.into_iter().collect::<Result<_, _>>()?;
        let mut books = Books::read(store, chat.finish(&seats, now)?, secrets, now)?;
        books.start_chain()?;
        Ok((books, seats))
    }

    /// Moves the clock, and does all that is due: ends shows, takes saved presets, runs timers.
    pub fn advance(&mut self, now: UnixMs) {
        self.books.now = now;
        if self.books.failure.is_some() {
            self.recover();
        }
        for seat in &mut self.seats {
            seat.settle(&mut self.books);
        }
        self.settle_agenda();
        self.attend();
    }

    /// When [`Host::advance`] next has work, if ever.
    pub fn next_due(&self) -> Option<UnixMs> {
        let running = self.seats.iter().filter(|seat| seat.is_showing()).filter_map(|seat| seat.show());
        let mut dues: Vec<UnixMs> = running.map(|show| show.ends_at).chain(self.held_views_due()).collect();
        if self.books.failure.is_some() {
            dues.push(self.books.now + RETRY_MS);
        } else {
            dues.extend(self.director_due());
            dues.extend(self.chat_due());
            dues.extend(self.books.agenda.next_due());
        }
        dues.into_iter().min()
    }

    /// Whether nothing is being timed, so that the clock may be set back.
    pub fn is_idle(&self) -> bool {
        self.next_due().is_none()
            && self.lock().is_none()
            && !self.books.audience.is_speaking()
            && self.seats.iter().all(|seat| seat.wake_at().is_none())
            && self.chats_needs().all(|needs| !needs.is_at_stake)
    }

    /// As [`Host::advance`], for a thread that wakes every second while anything is due. If it is much
    /// later than that and `busy_ms` of its own work explain, the computer has slept or its clock was set
    /// forward. The timers then wait for the host, as after a restart.
    pub fn notice_time(&mut self, now: UnixMs, busy_ms: u64) {
        if now > self.books.now + busy_ms + LEAP_MS && self.next_due().is_some() {
            self.books.audience.lose_time("clock", self.books.now);
            self.books.now = now;
            self.resume();
        } else if now + clock::DRIFT_MAX_MS < self.books.now {
            self.books.now = now;
            self.keep_shows_in_the_past();
        }
        self.advance(now);
    }

    /// Takes books and seats that have been read afresh.
    fn take_over(&mut self, mut books: Books, seats: Vec<Box<dyn Seat>>) {
        books.audience.take_over(&self.books.audience);
        self.books = books;
        self.seats = seats;
        self.waiting_presses.clear();
    }

    /// A failed commit may still have reached the disk, so memory and the keys are both suspect.
    fn recover(&mut self) {
        let Ok((books, mut seats)) = self.read_again() else {
            return;
        };
        tracing::info!("the database can be written again");
        for (fresh, old) in seats.iter_mut().zip(&mut self.seats) {
            if let Some(waiting) = old.take_waiting() {
                fresh.propose(&waiting.id, &waiting.preset);
            }
        }
        self.take_over(books, seats);
        self.books.audience.lose_unsaved_time();
    }

    /// Has everything read again from the database before the next change.
    fn distrust_memory(&mut self) {
        self.books.failure = Some(Refusal::internal());
    }

    /// Sends out every view that has changed since the last call.
    pub fn announce(&mut self) {
        self.announce_chat();
        let Books { settings, now, .. } = &self.books;
        let settings_changed = self.announced.as_ref() != Some(settings);
        if settings_changed {
            self.feeds.publish_settings(settings, *now);
            self.announced = Some(settings.clone());
        }
        for seat in &mut self.seats {
            seat.announce(&self.books, &self.feeds, settings_changed);
        }
        self.feeds.publish_lock(self.lock());
        self.announce_wins();
        self.announce_agenda();
        self.announce_storage();
    }

    pub fn now(&self) -> UnixMs {
        self.books.now
    }

    pub fn feeds(&self) -> &Arc<Feeds> {
        &self.feeds
    }

    pub fn settings(&self) -> &Settings {
        &self.books.settings
    }

    /// For short reads. Long ones belong on a [`Store::reader`].
    pub fn store(&self) -> &Store {
        &self.books.store
    }

    fn position(&self, game: &str) -> Result<usize, Refusal> {
        let found = self.seats.iter().position(|seat| seat.name() == game);
        found.ok_or_else(|| Refusal::not_found(msg!("web.no_route")))
    }

    pub fn table<G: Game>(&self) -> &Table<G> {
        find_table(&self.seats)
    }

    /// Carries out one of a game's own commands.
    pub fn send<G: Game>(&mut self, command: G::Command) -> Result<Value, Refusal> {
        let during_show = G::runs_during_show(&command);
        self.play::<G>(during_show, Vec::new(), |game, turn| game.decide(command, turn))
    }

    /// Plays one turn of a game, and commits `also` in the same transaction.
    pub fn play<G: Game>(
        &mut self,
        during_show: bool,
        also: Vec<Write>,
        decide: impl FnOnce(&G, &mut Turn) -> Decision<G>,
    ) -> Result<Value, Refusal> {
        let found = self.seats.iter_mut().find_map(|seat| (seat.as_mut() as &mut dyn Any).downcast_mut());
        let table: &mut Table<G> = found.expect("every game is registered");
        if !during_show {
            table.require_idle()?;
        }
        table.play(&mut self.books, Cue::Host, None, also, decide)
    }

    pub fn view(&self, game: &str) -> Result<Value, Refusal> {
        Ok(self.seats[self.position(game)?].view(&self.books))
    }

    pub fn query(&self, game: &str, query: &Query) -> Result<Value, Refusal> {
        self.seats[self.position(game)?].query(&self.books, query)
    }

    /// The games whose show is running.
    pub fn showing(&self) -> impl Iterator<Item = &'static str> {
        self.seats.iter().filter(|seat| seat.is_showing()).map(|seat| seat.name())
    }

    pub fn round(&self, game: &str) -> Result<Round, Refusal> {
        Ok(self.seats[self.position(game)?].round())
    }

    /// The last record before any draw whose show is still running.
    pub fn last_shown(&self) -> Result<u64, Refusal> {
        let running = self.seats.iter().filter(|seat| seat.is_showing()).filter_map(|seat| seat.show());
        Ok(running.map(|show| show.seq - 1).fold(self.store().ledger_tip()?.seq, u64::min))
    }

    /// Offers a saved file to the game that has it in play, if any.
    pub fn propose(&mut self, id: &str, preset: &Preset) {
        for seat in &mut self.seats {
            seat.keep_preset(&mut self.books, id, preset);
            seat.propose(id, preset);
            seat.settle(&mut self.books);
        }
    }

    pub fn change_settings(&mut self, mut changes: Map<String, Value>) -> Result<Value, Refusal> {
        let mut staging = self.books.staging();
        // Either field puts a game on air, which the director does when it can.
        let chosen = changes.remove("home").or(changes.remove("on_air"));
        changes.extend(chosen.clone().map(|game| ("on_air".into(), game)));
        staging.settings = self.books.settings.with(changes)?;
        let game =
            std::mem::replace(&mut staging.settings.look.on_air, self.books.settings.look.on_air.clone());
        if chosen.is_some() {
            staging.make_home(&game, self.books.now);
            staging.settings.look.called_up = Some(look::CalledUp { game, at: self.books.now });
        }
        let answer = json!({ "settings": staging.settings });
        self.books.commit(vec![Write::document(Settings::DOCUMENT, &staging.settings)], &answer)?;
        staging.apply(&mut self.books);
        Ok(answer)
    }

    /// Rewords one of the audience's texts. With no `text`, the usual one comes back.
    pub fn reword(&mut self, key: &str, text: Option<Value>) -> Result<Value, Refusal> {
        self.store_settings(self.books.settings.reworded(key, text)?)
    }

    /// Takes note of the presets folder's pictures, so that overlays fetch one that has come late.
    pub fn set_pictures(&mut self, stamp: String) -> Result<(), Refusal> {
        let mut settings = self.books.settings.clone();
        settings.look.pictures = stamp;
        if settings == self.books.settings { Ok(()) } else { self.store_settings(settings).map(drop) }
    }

    /// Takes note of the host's own style sheet and sounds, so that overlays fetch what has changed.
    pub fn set_look_files(&mut self, files: BTreeMap<String, String>) -> Result<(), Refusal> {
        let mut settings = self.books.settings.clone();
        settings.look.files = files;
        if settings == self.books.settings { Ok(()) } else { self.store_settings(settings).map(drop) }
    }

    fn store_settings(&mut self, settings: Settings) -> Result<Value, Refusal> {
        let answer = json!({ "settings": settings });
        self.books.commit(vec![Write::document(Settings::DOCUMENT, &settings)], &answer)?;
        self.books.settings = settings;
        Ok(answer)
    }

    /// Commits writes that belong to no game.
    pub fn commit(&mut self, writes: Vec<Write>) -> Result<Value, Refusal> {
        let answer = done();
        self.books.commit(writes, &answer).map(|()| answer)
    }

    /// The answer that this request has already had, if any.
    pub fn recall(&self, ticket: &Ticket) -> Result<Option<Answer>, Refusal> {
        self.books.require_sound()?;
        match self.books.store.answer(&ticket.key)? {
            Some((fingerprint, _)) if fingerprint != ticket.fingerprint => {
                Err(Refusal::conflict("key_reused", msg!("host.key_reused")))
            }
            found => Ok(found.map(|(_, json)| Answer(json))),
        }
    }

    /// Does `work` unless the ticket has been answered. The answer is stored by the work's first commit.
    pub fn once(
        &mut self,
        ticket: Option<Ticket>,
        work: impl FnOnce(&mut Self) -> Result<Value, Refusal>,
    ) -> Result<Answer, Refusal> {
        match self.recall_any(ticket.as_ref())? {
            Some(answer) => Ok(answer),
            None => self.answer_once(ticket, work),
        }
    }

    fn recall_any(&self, ticket: Option<&Ticket>) -> Result<Option<Answer>, Refusal> {
        ticket.map_or(Ok(None), |ticket| self.recall(ticket))
    }

    /// Does `work` for a ticket that has had no answer.
    fn answer_once(
        &mut self,
        ticket: Option<Ticket>,
        work: impl FnOnce(&mut Self) -> Result<Value, Refusal>,
    ) -> Result<Answer, Refusal> {
        self.books.ticket = ticket;
        self.books.long_list = None;
        let result = work(self).and_then(|answer| self.books.commit(Vec::new(), &answer).map(|()| answer));
        self.books.ticket = None;
        let long_list = self.books.long_list.take();
        result.map(|fields| Answer::new(&fields, long_list))
    }
}

fn find_table<G: Game>(seats: &[Box<dyn Seat>]) -> &Table<G> {
    let found = seats.iter().find_map(|seat| (seat.as_ref() as &dyn Any).downcast_ref());
    found.expect("every game is registered")
}

/// The answer to a request that has nothing to tell.
pub fn done() -> Value {
    json!({ "ok": true })
}
