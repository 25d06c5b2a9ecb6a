//! A game's part in chat. It lives in the game's own folder, as `chat`.
//!
//! A part changes in place. Invariant: the host tells nobody of a change until the part's lists are
//! committed, and reads the part anew if they can't be.

use std::collections::VecDeque;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    Audience, ChatMessage, ChatOptions, Earned, KeywordUse, QueueStanding, Read, ReplyKind, Stored, Timer,
    Viewer,
};
use crate::engine::{Claim, Game, Note, PageType, Query, Refusal, Request, Round, Step, UnixMs};

pub trait Part<G: Game>: Default + Send {
    /// Its keys of `POST /api/audience/options`.
    type Options: ChatOptions;
    /// The `chat` field of the game's view. It holds shown names only: no id, login or message.
    type View: PageType;
    /// Its fields of `GET /api/audience`, which only the panel sees. `()` if there are none.
    type Desk: PageType;
    /// An externally tagged enum of what the host can tell it, or [`NoOrders`].
    type Order: DeserializeOwned;

    /// The names of the orders, as in `POST /api/GAME/ORDER`.
    const ORDERS: &[&str] = &[];
    /// The replies that only this game gives.
    const REPLIES: &[ReplyKind] = &[];

    /// `None` while chat has no part in the game.
    fn view(&self, standing: Standing<G>, audience: &Audience) -> Option<Self::View>;

    fn desk(&self, _audience: &Audience) -> Option<Self::Desk> {
        None
    }

    /// Answers `GET /api/audience/…`, if the path is its own.
    fn query(&self, _query: &Query) -> Option<Value> {
        None
    }

    /// What it stores. The lists are filled at start-up, and then [`Part::restored`] is called.
    fn lists(&mut self) -> Vec<&mut dyn Stored> {
        Vec::new()
    }

    fn restored(&mut self) {}

    /// Takes one message. Turns for the game's queues are heard by the [`Audience`].
    fn hear(&mut self, _message: &ChatMessage, _standing: Standing<G>, _audience: &mut Audience) {}

    /// Catches up with the game and the clock. It is called after everything that happens.
    fn follow(&mut self, _standing: Standing<G>, _audience: &mut Audience) {}

    fn needs(&self, _standing: Standing<G>, _audience: &Audience) -> Needs {
        Needs::default()
    }

    /// What must be committed with its lists, even during a show.
    fn take_unsaved(&mut self, _standing: Standing<G>) -> Option<Task<G>> {
        None
    }

    /// Something to do that starts no show. It is not asked during the game's own.
    fn take_quiet(&mut self, _standing: Standing<G>, _audience: &mut Audience) -> Option<Task<G>> {
        None
    }

    /// The show that [`Needs::show_since`] asked for, now that the stage is free.
    fn take_show(&mut self, _standing: Standing<G>, _audience: &mut Audience) -> Option<Task<G>> {
        None
    }

    /// Hears how the task that it last gave has ended.
    fn task_ended(&mut self, _refusal: Option<&Refusal>, _standing: Standing<G>, _audience: &mut Audience) {}

    /// The command that plays a viewer's turn from one of its [`ChatOptions::queues`].
    fn turn_command(_queue: &str, _viewer: &Viewer) -> Option<G::Command> {
        None
    }

    /// Announces a turn's result, once its show has ended.
    fn tell_turn(_turn: &Earned, _result: &G::Result, _standing: Standing<G>, _audience: &mut Audience) {}

    fn queue_standing(_queue: &str, standing: Standing<G>) -> QueueStanding {
        QueueStanding { round: standing.round.id, is_over: standing.is_over(), is_busy: false }
    }

    fn order(
        &mut self,
        _order: Self::Order,
        _standing: Standing<G>,
        _audience: &mut Audience,
    ) -> Result<Ordered<Self::Options>, Refusal> {
        Ok(Ordered::default())
    }

    /// The game's next step, while chat has a say in it.
    fn next_step(&self, _standing: Standing<G>, _audience: &Audience) -> Option<Step> {
        None
    }

    /// Whether a press of the host's can go ahead.
    fn readiness(&self, _command: &G::Command, _audience: &Audience) -> Readiness {
        Readiness::Ready
    }

    /// A word that it listens for at present, beside those of its options.
    fn keyword_in_use(&self) -> Option<KeywordUse> {
        None
    }

    /// Refuses options that the game can't take at this point.
    fn allow_options(&self, _new: &Self::Options, _standing: Standing<G>) -> Result<(), Refusal> {
        Ok(())
    }

    fn options_changed(&mut self, _old: &Self::Options, _standing: Standing<G>, _audience: &mut Audience) {}

    /// The timers that a gap in chat pauses.
    fn timers(&mut self) -> Vec<&mut Timer> {
        Vec::new()
    }

    /// Judges the timers that had run out when a read of chat began. `false` if one can't be judged by it.
    fn take_read(&mut self, _read: &Read, _standing: Standing<G>, _audience: &mut Audience) -> bool {
        true
    }

    /// Hears on which platforms an announcement with a receipt has gone out.
    fn take_posted(&mut self, _receipt: u64, _on: &[&str], _standing: Standing<G>, _audience: &mut Audience) {
    }

    /// The next viewers to ask about following. [`Part::take_checks`] follows, unless there are none.
    fn start_checks(&mut self) -> Vec<Viewer> {
        Vec::new()
    }

    /// Takes the answers, by viewer's id: `None` where it could not be told.
    fn take_checks(
        &mut self,
        _answers: &[(String, Option<bool>)],
        _standing: Standing<G>,
        _audience: &mut Audience,
    ) {
    }
}

/// How a game stands, as its part sees it.
pub struct Standing<'a, G: Game> {
    /// As committed, which during a show is ahead of what viewers have seen.
    pub game: &'a G,
    pub options: &'a <G::Chat as Part<G>>::Options,
    pub round: Round,
    pub is_showing: bool,
    /// It waits for the public beacon.
    pub is_locked: bool,
    pub last_show: Option<LastShow<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub struct LastShow<'a> {
    pub starts_at: UnixMs,
    pub ends_at: UnixMs,
    /// Whom it was for.
    pub person: Option<&'a str>,
}

impl<G: Game> Clone for Standing<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Standing<'_, G> {}

impl<G: Game> Standing<'_, G> {
    /// Whether viewers have seen the round end.
    pub fn is_over(&self) -> bool {
        self.round.over && !self.is_showing
    }
}

/// What a part asks of the host at present.
#[derive(Debug, Default)]
pub struct Needs {
    pub claim: Claim,
    /// Since when it has had a show to start, or will.
    pub show_since: Option<UnixMs>,
    /// When it next has something to do with no message and no press. Times that are past are ignored.
    pub alarms: Vec<UnixMs>,
    /// From when on it wants chat, beyond the commands of its options.
    pub listening_since: Option<UnixMs>,
    /// From when on it wants chat without delay, even from a source that pays for each read.
    pub urgent_from: Option<UnixMs>,
    /// Someone could lose by a gap in chat.
    pub is_at_stake: bool,
    /// A timer has run out, so chat is to be read to its end.
    pub wants_read: bool,
    /// The host has asked it to close, and it waits for the last messages.
    pub is_closing: bool,
}

/// A change to the game that chat has led to.
pub struct Task<G: Game> {
    /// `None` only writes the notes.
    pub command: Option<G::Command>,
    pub notes: Vec<Note>,
    /// The viewer whose doing it is.
    pub asker: Option<Asker>,
}

impl<G: Game> Task<G> {
    pub fn new(command: G::Command) -> Self {
        Self { command: Some(command), notes: Vec::new(), asker: None }
    }

    pub fn asked_by(asker: Asker, command: G::Command) -> Self {
        Self { asker: Some(asker), ..Self::new(command) }
    }
}

/// A viewer who has asked for something.
#[derive(Debug, Clone)]
pub struct Asker {
    pub viewer: Viewer,
    pub rehearsal: bool,
}

impl Asker {
    /// Commands of one kind that may wait. A further one is dropped, and its viewer can ask again.
    pub const WAITING_MAX: usize = 100;

    pub fn of(message: &ChatMessage) -> Self {
        Self { viewer: message.viewer.clone(), rehearsal: message.rehearsal }
    }

    /// Joins a line, unless it is full or they stand in it already.
    pub fn join(self, line: &mut VecDeque<Self>, max: usize) {
        if line.len() < max && !line.iter().any(|other| other.viewer.is(&self.viewer)) {
            line.push_back(self);
        }
    }
}

/// A moderator's command, which takes the path of the host's own press.
#[derive(Debug, Clone)]
pub struct ModeratorPress {
    pub game: &'static str,
    pub request: Request,
    pub moderator: Asker,
}

/// What follows from an order.
pub struct Ordered<Options> {
    /// The game becomes home.
    pub takes_stage: bool,
    /// The answer waits for the closing that the order began.
    pub awaits_closing: bool,
    /// Options that the order has changed for good.
    pub options: Option<Options>,
}

impl<Options> Default for Ordered<Options> {
    fn default() -> Self {
        Self { takes_stage: false, awaits_closing: false, options: None }
    }
}

pub enum Readiness {
    Ready,
    /// The last messages are still to come, so the press waits for them.
    Closing,
    /// A new press goes ahead, but one that has waited for a closing is refused for this reason.
    Changed(Refusal),
}

#[derive(Deserialize)]
pub enum NoOrders {}
