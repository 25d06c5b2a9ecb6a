//! A rehearsal: all games play on from where they are, and its end puts them back.
//!
//! Invariant: it is played in rounds of its own, each of whose records in the ledger is marked. It says
//! nothing in chat, and takes nothing that a real viewer has paid for.

use serde_json::Value;

use super::{Host, Settings, done};
use crate::engine::{Claim, Lock, Refusal};
use crate::msg;
use crate::store::Write;

impl Host {
    pub fn is_rehearsing(&self) -> bool {
        self.books.settings.look.rehearsal
    }

    /// Refuses what a rehearsal's end could not put back.
    pub fn require_no_rehearsal(&self) -> Result<(), Refusal> {
        if self.is_rehearsing() {
            return Err(Refusal::conflict("rehearsing", msg!("host.rehearsing")));
        }
        Ok(())
    }

    /// Refuses a change to a real round's win while a rehearsal runs.
    pub fn require_changeable(&self, round: u64) -> Result<(), Refusal> {
        match self.store().first_rehearsed_round()? {
            Some(first) if round < first => self.require_no_rehearsal(),
            _ => Ok(()),
        }
    }

    pub fn set_rehearsal(&mut self, on: bool) -> Result<Value, Refusal> {
        self.books.require_sound()?;
        if self.lock().is_some() {
            return Err(Lock::refusal());
        }
        match (self.is_rehearsing(), on) {
            (false, true) => self.begin_rehearsal()?,
            (true, false) => self.end_rehearsal()?,
            _ => {}
        }
        Ok(done())
    }

    fn begin_rehearsal(&mut self) -> Result<(), Refusal> {
        if self.claims().iter().any(|(_, claim)| *claim >= Claim::Held) {
            return Err(Refusal::conflict("busy", msg!("host.rehearsal_must_wait")));
        }
        // The real timers will go on from this moment.
        self.books.audience.stamp();
        let mut writes = self.books.take_common_writes();
        writes.push(Write::RehearsalBegan { first_round: self.books.last_round_id + 1 });
        self.books.settings.look.rehearsal = true;
        writes.push(Write::document(Settings::DOCUMENT, &self.books.settings));
        for seat in &mut self.seats {
            seat.move_to_new_round(&mut self.books, &mut writes);
        }
        self.books.audience.set_turns_aside();
        writes.extend(self.books.take_common_writes());
        // Memory is ahead of the commit here. If that fails, all is read afresh.
        self.commit(writes).map(drop)
    }

    fn end_rehearsal(&mut self) -> Result<(), Refusal> {
        let options = self.books.chat_options.clone();
        let mut settings = self.books.settings.clone();
        settings.look.rehearsal = false;
        self.commit(vec![Write::RehearsalEnded, Write::document(Settings::DOCUMENT, &settings)])?;

        self.distrust_memory();
        let (books, seats) = self.read_again()?;
        self.take_over(books, seats);
        self.books.audience.lose_rehearsed_time();
        self.resume();
        // What the host has set up in chat meanwhile is what they rehearsed for.
        if let Err(refusal) = self.replace_options(options) {
            tracing::warn!("chat's options are as before the rehearsal: {}", refusal.message);
        }
        self.save_chat()
    }
}

#[cfg(test)]
impl Host {
    /// Every game's stored form and the history, as text.
    pub(super) fn stored_games(&self) -> Vec<String> {
        let database = rusqlite::Connection::open(self.store().path()).unwrap();
        let sql = "select name || json from documents where name like '%/%'
            union all select game || list || id || json from game_rows where list not in ('state', 'saved-at')
            union all select id || coalesce(ended_at, '') from rounds
            union all select id || what || delivered || coalesce(replaced, '') from results order by 1";
        let mut select = database.prepare(sql).unwrap();
        select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }
}
