//! The only writer of what is on air. It starts all that is automatic, by the rules of [`Stage`].
//!
//! Invariant: a show goes on air in the commit of its draw.

use super::books::Books;
use super::{Host, Settings};
use crate::engine::{Claim, Effects, REST_MS, Refusal, Stage, UnixMs, Waiter};
use crate::store::Write;

/// The least time that home is seen once it has come back, so that the stage never flickers.
const HOME_MS: u64 = 3000;

/// Whose doing a change is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// It goes ahead, and makes its game home.
    Host,
    /// It has waited for the stage, and only borrows it.
    Automatic,
}

/// It is not stored: after a restart, home comes back once no claim stands.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Director {
    /// When the show on air ends.
    show_ends_at: UnixMs,
    /// When home last came back, or will because the host has asked for it.
    home_at: Option<UnixMs>,
    /// When a viewer's turn last started. The next one waits from then on, so that a long queue takes
    /// turns with an auto-caller.
    turn_started_at: UnixMs,
}

/// A change of the stage, to be committed and then applied.
pub(super) struct Staging {
    pub settings: Settings,
    director: Director,
}

impl Staging {
    pub fn write(&self, books: &Books) -> Option<Write> {
        (self.settings != books.settings).then(|| Write::document(Settings::DOCUMENT, &self.settings))
    }

    pub fn apply(self, books: &mut Books) {
        books.settings = self.settings;
        books.director = self.director;
    }

    /// Puts the game on air now, or once another game's show has ended and rested.
    pub fn make_home(&mut self, game: &str, now: UnixMs) {
        self.settings.home = game.into();
        if self.settings.look.on_air == game {
            return;
        }
        if now < self.director.show_ends_at {
            self.director.home_at = Some(self.director.show_ends_at + REST_MS);
        } else {
            self.bring_home(now);
        }
    }

    fn bring_home(&mut self, now: UnixMs) {
        self.settings.look.on_air.clone_from(&self.settings.home);
        self.director.home_at = Some(now);
    }
}

impl Books {
    /// The stage as it is.
    pub fn staging(&self) -> Staging {
        Staging { settings: self.settings.clone(), director: self.director }
    }

    /// What a game's decision does to the stage, if anything.
    pub fn stage_after(&self, game: &str, cue: Cue, effects: &Effects) -> Option<Staging> {
        let makes_lock = matches!(effects.lock, Some(crate::engine::LockStep::Make { .. }));
        if effects.reveal.is_some() || makes_lock {
            let mut staging = self.staging();
            staging.settings.look.on_air = game.into();
            if cue == Cue::Host {
                staging.settings.home = game.into();
            }
            staging.director.home_at = None;
            staging.director.show_ends_at = self.now + effects.reveal.as_ref().map_or(0, |it| it.show_ms());
            return Some(staging);
        }
        (effects.takes_stage && cue == Cue::Host).then(|| {
            let mut staging = self.staging();
            staging.make_home(game, self.now);
            staging
        })
    }
}

/// Something automatic that would start a show. The games are given by their position.
#[derive(Debug, Clone, Copy)]
enum Start {
    Timer(usize),
    Chat(usize),
    WaitingPress(usize),
    Turn(usize),
}

impl Host {
    fn stage(&self) -> Stage<'_> {
        let Books { now, settings, director, .. } = &self.books;
        let mut claims = Vec::new();
        for seat in &self.seats {
            let mut claim = seat.claim(&self.books);
            if let Some(home_at) = director.home_at.filter(|_| seat.name() == settings.home) {
                claim = claim.max(Claim::Until(home_at + HOME_MS));
            }
            claims.push((seat.name(), claim));
        }
        Stage { now: *now, on_air: &settings.look.on_air, home: &settings.home, claims }
    }

    /// Every game's claim on the stage.
    pub fn claims(&self) -> Vec<(&'static str, Claim)> {
        self.seats.iter().map(|seat| (seat.name(), seat.claim(&self.books))).collect()
    }

    fn waiters(&self) -> Vec<(Start, Waiter)> {
        let books = &self.books;
        // A viewer who has paid must get to see their turn.
        let turn = books.audience.next_turn().filter(|_| !books.settings.look.hidden);
        let mut waiters = Vec::new();
        for (position, seat) in self.seats.iter().enumerate() {
            let game = seat.name();
            let own_moves = [
                (Start::WaitingPress(position), self.press_waiting_since(position)),
                (Start::Chat(position), seat.needs(books).show_since),
                (Start::Timer(position), seat.wake_at()),
            ];
            for (start, since) in own_moves {
                waiters.extend(since.map(|since| (start, Waiter { game, since, is_own_move: true })));
            }
            if let Some(turn) = turn.as_ref().filter(|turn| turn.game == game) {
                let since = turn.earned_at.max(books.director.turn_started_at);
                waiters.push((Start::Turn(position), Waiter { game, since, is_own_move: false }));
            }
        }
        waiters
    }

    /// What starts next, and when.
    fn next_start(&self) -> Option<(Start, UnixMs)> {
        let (starts, waiters): (Vec<Start>, Vec<Waiter>) = self.waiters().into_iter().unzip();
        if waiters.is_empty() {
            return None;
        }
        let (position, at) = self.stage().next(&waiters)?;
        Some((starts[position], at))
    }

    fn home_due(&self) -> Option<UnixMs> {
        let Books { settings, director, .. } = &self.books;
        if settings.look.on_air == settings.home {
            return None;
        }
        director.home_at.or_else(|| self.stage().home_at())
    }

    /// When [`Host::direct`] next has work, apart from the end of a show.
    pub(super) fn director_due(&self) -> Option<UnixMs> {
        self.next_start().map(|(_, at)| at).into_iter().chain(self.home_due()).min()
    }

    /// Starts the one thing that is due, or else brings home back. Tells whether it started something.
    pub(super) fn direct(&mut self) -> Result<bool, Refusal> {
        let now = self.books.now;
        if let Some((start, _)) = self.next_start().filter(|(_, at)| *at <= now) {
            match start {
                Start::Timer(position) => self.seats[position].wake(&mut self.books),
                Start::Chat(position) => self.seats[position].start_chats_show(&mut self.books),
                Start::WaitingPress(position) => self.make_waiting_press(position),
                Start::Turn(position) => {
                    self.seats[position].start_turn(&mut self.books);
                    self.books.director.turn_started_at = now;
                }
            }
            return Ok(true);
        }
        if self.home_due().is_some_and(|at| at <= now) {
            let mut staging = self.books.staging();
            staging.bring_home(now);
            self.commit_staging(staging)?;
        }
        Ok(false)
    }

    /// Whether a game's own next move could start now.
    pub(super) fn is_stage_free_for(&self, game: &'static str) -> bool {
        let waiter = Waiter { game, since: self.books.now, is_own_move: true };
        self.stage().next(&[waiter]).is_some_and(|(_, at)| at <= self.books.now)
    }

    /// The host's choice of a game, by a press that starts no show.
    pub(super) fn make_home(&mut self, game: &str) -> Result<(), Refusal> {
        let mut staging = self.books.staging();
        staging.make_home(game, self.books.now);
        self.commit_staging(staging)
    }

    fn commit_staging(&mut self, staging: Staging) -> Result<(), Refusal> {
        self.commit(staging.write(&self.books).into_iter().collect())?;
        staging.apply(&mut self.books);
        Ok(())
    }
}
