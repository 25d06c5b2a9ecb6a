//! "Why am I not in?": the latest reason for each viewer who asked to enter this giveaway and is not in it.
//!
//! Invariant: it is bounded, and a viewer who repeats a refused message costs no write, unless
//! their platform must be asked again.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::engine::audience::{Asker, Rows, Viewer};
use crate::engine::{UnixMs, names};

/// Past this, the oldest reasons are forgotten.
const REFUSALS_MAX: usize = 100_000;
/// A platform answers about 800 follower checks a minute.
const CHECKS_WAITING_MAX: usize = 10_000;
const CHECKS_AT_ONCE: usize = 20;
const FOUND_MAX: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reason {
    Closed,
    TooEarly,
    NotKeyword,
    Ignored,
    Broadcaster,
    /// From a partner's channel in a shared chat.
    Guest,
    Role,
    /// Their platform is being asked whether they follow.
    Checking,
    NotFollower,
    Unchecked,
    WonRecently,
    Banned,
    /// The host has taken them off the list.
    Removed,
    Full,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Refused {
    viewer: Viewer,
    rehearsal: bool,
    reason: Reason,
    at: UnixMs,
}

pub(super) struct Refusals {
    pub rows: Rows<Refused>,
    by_viewer: HashMap<String, u64>,
    checking: BTreeSet<u64>,
    /// Those refused for want of room.
    pub over_limit: BTreeSet<u64>,
    is_asking: bool,
    /// Moves with every change, which tells the panel to search again.
    pub revision: u64,
}

impl Default for Refusals {
    fn default() -> Self {
        Self {
            rows: Rows::new("refused"),
            by_viewer: HashMap::new(),
            checking: BTreeSet::new(),
            over_limit: BTreeSet::new(),
            is_asking: false,
            revision: 0,
        }
    }
}

impl Refusals {
    pub fn index(&mut self) {
        let ids: Vec<u64> = self.rows.all().keys().copied().collect();
        ids.into_iter().for_each(|row| self.index_row(row));
    }

    fn index_row(&mut self, row: u64) {
        let refused = &self.rows.all()[&row];
        self.by_viewer.insert(refused.viewer.id(), row);
        self.checking.extend((refused.reason == Reason::Checking).then_some(row));
        self.over_limit.extend((refused.reason == Reason::Full).then_some(row));
        self.revision += 1;
    }

    pub fn has(&self, id: &str) -> bool {
        self.by_viewer.contains_key(id)
    }

    pub fn record(&mut self, viewer: &Viewer, rehearsal: bool, mut reason: Reason, at: UnixMs) {
        let id = viewer.id();
        let old = self.by_viewer.get(&id).map(|row| self.rows.all()[row].reason);
        // Talk of the keyword, or a late second try, does not undo or explain the first try.
        let is_aside =
            reason == Reason::NotKeyword || reason == Reason::Closed && old == Some(Reason::Checking);
        if old.is_some_and(|old| old == reason || is_aside) {
            return;
        }
        if reason == Reason::Checking && self.checking.len() >= CHECKS_WAITING_MAX {
            reason = Reason::Full;
        }
        self.forget(&id);
        if self.by_viewer.len() >= REFUSALS_MAX {
            let oldest = self.rows.all().values().find(|refused| refused.reason != Reason::Checking);
            self.forget(&oldest.map(|refused| refused.viewer.id()).unwrap_or_default());
        }
        let row = self.rows.push(Refused { viewer: viewer.clone(), rehearsal, reason, at });
        self.index_row(row);
    }

    pub fn forget(&mut self, id: &str) -> Option<Refused> {
        let row = self.by_viewer.remove(id)?;
        self.checking.remove(&row);
        self.over_limit.remove(&row);
        self.revision += 1;
        self.rows.remove(row)
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.by_viewer.clear();
        self.checking.clear();
        self.over_limit.clear();
        self.revision += 1;
    }

    pub fn is_checking(&self) -> bool {
        !self.checking.is_empty()
    }

    pub fn checks_waiting(&self) -> usize {
        self.checking.len()
    }

    pub fn give_up_checks(&mut self) {
        for row in std::mem::take(&mut self.checking) {
            self.rows.put(row, Refused { reason: Reason::Unchecked, ..self.rows.all()[&row].clone() });
            self.revision += 1;
        }
    }

    /// The next viewers to ask their platform about. [`Refusals::finish_checks`] follows, unless there are none.
    pub fn start_checks(&mut self) -> Vec<Viewer> {
        let next = self.checking.iter().take(if self.is_asking { 0 } else { CHECKS_AT_ONCE });
        let viewers: Vec<Viewer> = next.map(|row| self.rows.all()[row].viewer.clone()).collect();
        self.is_asking |= !viewers.is_empty();
        viewers
    }

    /// Those of the answers that are still awaited, each with its viewer.
    pub fn finish_checks(&mut self, answers: &[(String, Option<bool>)]) -> Vec<(Asker, Option<bool>)> {
        self.is_asking = false;
        let awaited = |(id, follows): &(String, Option<bool>)| {
            self.by_viewer.get(id).filter(|row| self.checking.contains(row))?;
            let Refused { viewer, rehearsal, .. } = self.forget(id)?;
            Some((Asker { viewer, rehearsal }, *follows))
        };
        answers.iter().filter_map(awaited).collect()
    }

    /// The newest refusals of viewers whose name or login holds `search`.
    pub fn find(&self, search: &str) -> FoundRefused {
        let search = names::fold(&names::shown(search));
        let is_match = |refused: &&Refused| {
            let Viewer { name, login, .. } = &refused.viewer;
            search.is_empty() || [name, login].iter().any(|name| names::fold(name).contains(&search))
        };
        let mut found = self.rows.all().values().rev().filter(is_match);
        let refused: Vec<RefusedViewer> = found.by_ref().take(FOUND_MAX).map(RefusedViewer::of).collect();
        FoundRefused { total: refused.len() + found.count(), refused }
    }
}

/// The answer to `GET /api/audience/refused`.
#[derive(Serialize)]
pub(super) struct FoundRefused {
    total: usize,
    refused: Vec<RefusedViewer>,
}

#[derive(Serialize)]
struct RefusedViewer {
    name: String,
    login: String,
    platform: String,
    reason: Reason,
    at: UnixMs,
}

impl RefusedViewer {
    fn of(refused: &Refused) -> Self {
        let Viewer { name, login, platform, .. } = refused.viewer.clone();
        Self { name, login, platform, reason: refused.reason, at: refused.at }
    }
}
