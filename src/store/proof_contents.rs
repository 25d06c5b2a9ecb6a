//! What a round's proof tells of other rounds. Records are chained, so none between its ends can be left out.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Store, StoreError};
use crate::engine::Note;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProofContents {
    /// Oldest first.
    others: Vec<OtherRound>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OtherRound {
    round: u64,
    game: String,
    title: String,
    draws: usize,
    /// The length of its longest list: names, prizes or balls.
    longest_list: usize,
}

#[derive(Deserialize)]
struct Glance {
    r#type: String,
    game: Option<String>,
    round: Option<u64>,
    kind: Option<serde_json::Value>,
    items: Option<Vec<IgnoredAny>>,
}

impl Glance {
    fn is_round_boundary(&self) -> bool {
        self.kind.as_ref().is_some_and(|kind| kind == Note::ROUND_START || kind == Note::ROUND_END)
    }
}

impl Store {
    pub fn proof_contents(
        &self,
        own: u64,
        records: &RangeInclusive<u64>,
    ) -> Result<ProofContents, StoreError> {
        let mut glances = Vec::new();
        self.each_line_in(records, |line| {
            glances.push(serde_json::from_str::<Glance>(line));
            true
        })?;

        let mut others: BTreeMap<u64, OtherRound> = BTreeMap::new();
        // A drum names no round. It belongs to the draw or lock that follows it.
        let mut longest_list = 0;
        for glance in glances {
            let glance = glance?;
            longest_list = longest_list.max(glance.items.as_ref().map_or(0, Vec::len));
            let Some(round) = glance.round else { continue };
            if round != own && !glance.is_round_boundary() {
                let game = glance.game.unwrap_or_default();
                let other =
                    others.entry(round).or_insert(OtherRound { round, game, ..OtherRound::default() });
                other.draws += usize::from(glance.r#type == "draw");
                other.longest_list = other.longest_list.max(longest_list);
            }
            longest_list = 0;
        }
        for other in others.values_mut() {
            other.title = self.round_title(other.round)?.unwrap_or_default();
        }
        Ok(ProofContents { others: others.into_values().collect() })
    }
}
