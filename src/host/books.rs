//! What all games share: the database, the ledger and the settings.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::director::Director;
use super::locks::Locks;
use super::{Answer, Settings, agenda};
use crate::engine::actions::Agenda;
use crate::engine::audience::{Audience, Single};
use crate::engine::{LongList, Refusal, Round, Turn, UnixMs};
use crate::ledger::Writer;
use crate::store::{Store, StoreError, Ticket, Write};

/// Where key chains' secrets come from.
pub(super) type Secrets = fn() -> crate::engine::Key;

pub(super) struct Books {
    pub store: Store,
    pub secrets: Secrets,
    pub ledger: Writer,
    pub settings: Settings,
    pub director: Director,
    pub audience: Audience,
    /// The options of chat: the common ones and every game's, side by side.
    pub chat_options: Single<Map<String, Value>>,
    /// The panel has yet to be sent chat's latest state.
    pub desk_is_stale: bool,
    /// Each game's next step, as pages last had it.
    pub steps: HashMap<&'static str, &'static str>,
    /// The `chat` field of each game's view, as committed.
    pub chat_views: HashMap<&'static str, Value>,
    pub agenda: Agenda,
    pub locks: Locks,
    /// What the records not yet committed make of `locks`.
    pub next_locks: Option<Locks>,
    /// How far this computer's clock is behind the beacon's, if a relay has said.
    pub clock_behind_ms: Option<u64>,
    pub now: UnixMs,
    pub last_round_id: u64,
    /// Rises with every commit that touches a win. It starts from the time, so it differs after a restart.
    pub wins_revision: u64,
    /// The request being served, until a commit stores its answer.
    pub ticket: Option<Ticket>,
    /// The part of that request's answer that is too long to be passed about with the rest.
    pub long_list: Option<LongList>,
    /// Set by a failed commit. Nothing more is decided until the host has read everything again.
    pub failure: Option<Refusal>,
}

impl Books {
    pub fn read(
        store: Store,
        (audience, chat_options): (Audience, Single<Map<String, Value>>),
        secrets: Secrets,
        now: UnixMs,
    ) -> Result<Self, StoreError> {
        Ok(Self {
            ledger: Writer::after(store.ledger_tip()?),
            settings: Settings::read(&store)?,
            locks: store.document(Locks::DOCUMENT)?.unwrap_or_default(),
            agenda: store.document(agenda::DOCUMENT)?.unwrap_or_default(),
            next_locks: None,
            clock_behind_ms: None,
            director: Director::default(),
            audience,
            chat_options,
            desk_is_stale: true,
            steps: HashMap::new(),
            chat_views: HashMap::new(),
            wins_revision: now,
            last_round_id: store.last_round_id()?,
            store,
            secrets,
            now,
            ticket: None,
            long_list: None,
            failure: None,
        })
    }

    /// A chain is committed on its own, so that its keys are promised before any is used.
    pub fn start_chain(&mut self) -> Result<(), StoreError> {
        self.ledger.start_chain(self.now, (self.secrets)(), self.locks.open.as_ref());
        self.store.commit(self.ledger.take_lines().into_iter().map(Write::Ledger))
    }

    pub fn require_sound(&self) -> Result<(), Refusal> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// A turn that holds the next key.
    pub fn turn(&mut self, round: Round) -> Result<Turn, Refusal> {
        self.require_sound()?;
        if self.ledger.next_key().is_none() {
            self.start_chain().map_err(|error| self.fail(error))?;
        }
        let mut turn = Turn::new(self.now, round, self.ledger.next_key().expect("a new chain has keys"));
        turn.speed = self.settings.speed;
        turn.delay_ms = self.settings.delay_ms();
        turn.by_beacon = self.settings.beacon;
        turn.language = self.settings.language();
        if self.settings.look.rehearsal {
            turn.rehearse();
        }
        Ok(turn)
    }

    /// Commits the ledger's new records, the writes and the request's answer together.
    pub fn commit(&mut self, writes: Vec<Write>, answer: &Value) -> Result<(), Refusal> {
        self.commit_with(writes, std::iter::empty(), answer)
    }

    /// As [`Books::commit`], with `more` writes, each made only as it is stored. None of them is a win.
    pub fn commit_with(
        &mut self,
        mut writes: Vec<Write>,
        more: impl Iterator<Item = Write>,
        answer: &Value,
    ) -> Result<(), Refusal> {
        writes.extend(self.ledger.take_lines().into_iter().map(Write::Ledger));
        if let Some(ticket) = self.ticket.take() {
            writes.push(Write::Answer { ticket, json: Answer::new(answer, self.long_list.clone()).0 });
        }
        let locks = self.next_locks.take();
        writes.extend(locks.iter().map(|locks| Write::document(Locks::DOCUMENT, locks)));
        self.wins_revision += u64::from(writes.iter().any(Write::touches_a_win));
        let mut writes = writes.into_iter().chain(more).peekable();
        if writes.peek().is_none() {
            return Ok(());
        }
        self.require_sound()?;
        self.store.commit(writes).map_err(|error| self.fail(error))?;
        if let Some(locks) = locks {
            self.locks = locks;
        }
        Ok(())
    }

    fn fail(&mut self, error: StoreError) -> Refusal {
        tracing::error!("a change could not be saved: {error}");
        self.failure.insert(error.into()).clone()
    }
}
