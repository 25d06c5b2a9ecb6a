//! Winners of earlier rounds, and which of them are kept out.
//!
//! Invariant: who is kept out changes only when a round starts, the program starts or the host says
//! so. It never drifts with the clock between the odds being shown and the draw.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::rules::DAYS_MAX;
use super::setup::NextRound;
use super::state::{Edits, Row, State, WINS};
use super::{Entrant, Picker};
use crate::engine::{RowEdit, TONIGHT_MS, UnixMs, names};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;
/// Past this, the oldest wins are forgotten.
const WINS_MAX: usize = 1_000_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Win {
    id: String,
    name: String,
    at: UnixMs,
    giveaway: u64,
    /// Its round was started over with the winners let back in, so it is not one of tonight's.
    cleared: bool,
    /// It counts in the later rounds of its own giveaway too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) stays_out: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct KeepOut {
    /// Counts giveaways. Unless it `stays_out`, a win keeps nobody out of the giveaway that it was in.
    pub giveaway: u64,
    /// Whether tonight's winners are kept out.
    pub tonight: bool,
    /// Whether the host's last word was to let tonight's winners in.
    #[serde(default)]
    pub host_lets_in: bool,
    pub tonight_from: UnixMs,
    days_from: Option<UnixMs>,
}

impl KeepOut {
    /// Takes the host's word on tonight's winners.
    pub fn decide(&mut self, keeps_out: bool) {
        self.tonight = keeps_out;
        self.host_lets_in = !keeps_out;
    }
}

impl State {
    /// Measures "tonight" and "the last N days" back from `now`.
    pub(super) fn date_from(&mut self, now: UnixMs) {
        let days = u64::from(self.settings.keep_out_days);
        self.keep_out.tonight_from = now.saturating_sub(TONIGHT_MS);
        self.keep_out.days_from = (days > 0).then(|| now.saturating_sub(days * DAY_MS));
    }
}

/// The people who are kept out. Someone known only by name is taken to be the chatter of that name,
/// and the other way round, but two chatters with one name are two people.
#[derive(Debug, Default)]
pub(super) struct Barred {
    ids: HashSet<String>,
    /// The ids that the same people would have in a pasted list.
    as_listed: HashSet<String>,
}

fn listed_id(name: &str) -> String {
    format!("name:{}", names::fold(name))
}

impl Barred {
    pub fn of<'a>(wins: impl Iterator<Item = &'a Win>, rule: &KeepOut) -> Self {
        let mut barred = Self::default();
        for win in wins.filter(|win| win.stays_out || win.giveaway < rule.giveaway) {
            let tonight = rule.tonight && !win.cleared && win.at >= rule.tonight_from;
            if tonight || rule.days_from.is_some_and(|from| win.at >= from) {
                barred.ids.insert(win.id.clone());
                barred.as_listed.insert(listed_id(&win.name));
            }
        }
        barred
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn has(&self, entrant: &Entrant) -> bool {
        !self.ids.is_empty()
            && (self.ids.contains(&entrant.id)
                || self.as_listed.contains(&entrant.id)
                || self.ids.contains(&listed_id(&entrant.name)))
    }
}

impl Picker {
    /// Whether tonight's winners are out, or will be once there are any. A script can let them in.
    pub(super) fn keeps_winners_out(&self) -> bool {
        let rule = &self.state.keep_out;
        let has_any = self.wins.last_key_value().is_some_and(|(_, win)| win.at >= rule.tonight_from);
        rule.tonight || !rule.host_lets_in && !has_any
    }

    /// Files the round's winners as past wins, and forgets those that no setting can reach.
    pub(super) fn file_wins(&self, next: NextRound, now: UnixMs) -> Edits {
        let cleared = next == NextRound::SameGiveaway { keeps_winners_out: false };
        let stays_out = next == NextRound::SameGiveaway { keeps_winners_out: true };
        let mut seen = HashSet::new();
        let winners: Vec<_> = self.winners().iter().rev().filter(|place| seen.insert(&place.id)).collect();

        let surplus = (self.wins.len() + winners.len()).saturating_sub(WINS_MAX);
        let oldest = now.saturating_sub(u64::from(DAYS_MAX) * DAY_MS);
        let gone = self.wins.iter().enumerate().take_while(|(n, (_, win))| *n < surplus || win.at < oldest);
        let gone = gone.map(|(_, (id, _))| RowEdit::Remove { list: WINS, id: *id });

        let first_id = self.wins.last_key_value().map_or(0, |(id, _)| id + 1);
        let giveaway = self.state.keep_out.giveaway;
        let filed = winners.into_iter().rev().zip(first_id..).map(|(place, id)| {
            let win = Win {
                id: place.id.clone(),
                name: place.name.clone(),
                at: place.at,
                giveaway,
                cleared,
                stays_out,
            };
            RowEdit::Put { list: WINS, id, row: Row::Win(win) }
        });
        gone.chain(filed).collect()
    }

    /// Forgets who won before a time, for a host who drops old history.
    pub(super) fn forget_wins(&self, before: UnixMs) -> Edits {
        let old = self.wins.iter().filter(|(_, win)| win.at < before);
        old.map(|(id, _)| RowEdit::Remove { list: WINS, id: *id }).collect()
    }
}
