//! Reads and commits chat's lists, which are stored as the rows of a game named `audience` would be.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::super::Host;
use super::super::books::Books;
use super::super::seat::Seat;
use super::fields_of;
use crate::engine::audience::{Audience, Declared, Options, Single, Stored, StoredLists};
use crate::engine::{Refusal, UnixMs};
use crate::store::{Store, StoreError, Write};

const OWNER: &str = "audience";

/// Chat's rows, while the games take theirs at start-up.
pub(in crate::host) struct StoredChat {
    pub lists: StoredLists,
    /// The common options and every game's, side by side.
    pub options: Single<Map<String, Value>>,
}

impl StoredChat {
    pub fn read(store: &Store) -> Result<Self, StoreError> {
        Self::read_as(store, OWNER)
    }

    fn read_as(store: &Store, owner: &str) -> Result<Self, StoreError> {
        let mut lists = StoredLists::default();
        store.each_row(owner, |list, id, row: Value| lists.add(list, id, row))?;
        let mut options = Single::new("options");
        lists.fill(&mut options)?;
        Ok(Self { lists, options })
    }

    /// Makes the common state of what the games have left, and gives the options with every key in them.
    pub fn finish(
        mut self,
        seats: &[Box<dyn Seat>],
        now: UnixMs,
    ) -> Result<(Audience, Single<Map<String, Value>>), StoreError> {
        let common = Options::deserialize(&*self.options)?;
        let (all, declared) = list_options(&common, seats);
        *self.options = all;
        self.options.mark_saved();
        Ok((Audience::restore(common, declared, &mut self.lists, now)?, self.options))
    }
}

/// All options as one object, and what they declare.
pub(super) fn list_options(common: &Options, seats: &[Box<dyn Seat>]) -> (Map<String, Value>, Declared) {
    let mut all = fields_of(common);
    let mut declared = Declared::default();
    for seat in seats {
        seat.list_options(&mut all, &mut declared);
    }
    (all, declared)
}

pub(super) fn writes_of(lists: Vec<&mut dyn Stored>) -> Vec<Write> {
    let mut edits = Vec::new();
    for list in lists {
        list.list_edits(&mut edits);
    }
    edits.into_iter().map(|edit| Write::Row { game: OWNER, edit }).collect()
}

pub(super) fn mark_saved(lists: Vec<&mut dyn Stored>) {
    lists.into_iter().for_each(Stored::mark_saved);
}

impl Books {
    /// The lists that belong to no game's part.
    pub(super) fn common_lists(&mut self) -> Vec<&mut dyn Stored> {
        let mut lists = self.audience.lists();
        lists.push(&mut self.chat_options);
        lists
    }

    /// The common lists' edits, which count as saved from here on. They must go in the next commit.
    pub(in crate::host) fn take_common_writes(&mut self) -> Vec<Write> {
        let writes = writes_of(self.common_lists());
        mark_saved(self.common_lists());
        self.desk_is_stale = true;
        writes
    }
}

impl Host {
    /// Has this host, which is on a backup, take on the turns that are owed in the data that it will replace.
    pub fn carry_turns_over(&mut self, replaced: &Store) -> Result<(), StoreError> {
        let is_one_history = self.books.store.shares_history_with(replaced)?;
        let real = StoredChat::read_as(replaced, &replaced.real_owner(OWNER)?)?;
        self.books.audience.carry_over(real.lists, is_one_history)?;
        let writes = self.books.take_common_writes();
        self.books.store.commit(writes)
    }

    /// Commits all that chat has changed. The common lists go last, since a message that is delivered again
    /// after a failure enters nobody twice, but would earn a second turn.
    pub(in crate::host) fn save_chat(&mut self) -> Result<(), Refusal> {
        let mut unsaved = Vec::new();
        for (position, seat) in self.seats.iter_mut().enumerate() {
            if seat.has_unsaved(&self.books) {
                unsaved.push(position);
            }
        }
        for position in &unsaved {
            self.seats[*position].save_part(&mut self.books, Some(position) == unsaved.last())?;
        }
        if self.books.common_lists().iter().any(|list| list.has_edits()) {
            self.books.audience.stamp();
            let writes = self.books.take_common_writes();
            self.commit(writes)?;
        }
        Ok(())
    }
}
