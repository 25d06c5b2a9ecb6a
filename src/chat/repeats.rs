//! Tells a message that has been heard already.
//!
//! A repeat has the same id. But where one thing can come by several feeds, these may each give it an id
//! of their own, or none. Such twins are paired by who did what, so that a thing that was done twice, and
//! heard twice by each feed, still counts twice.
//!
//! Invariant: memory is bounded.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use crate::engine::UnixMs;
use crate::engine::audience::{Act, ChatMessage};

/// At least this many of the latest message ids are remembered.
const REMEMBERED_IDS: usize = 100_000;
/// A twin is waited for at least this long, unless as many others come meanwhile.
const TWIN_WAIT_MS: u64 = 120_000;
const TWINS_MAX: usize = 50_000;

/// The name of the connection that a message came by.
pub(super) type Feed = &'static str;

/// Hashes, in two generations, of which the older is dropped whole.
#[derive(Default)]
pub(super) struct Repeats {
    hasher: RandomState,
    newer_ids: HashSet<u64>,
    older_ids: HashSet<u64>,
    /// For each deed, each time that it was done, the feeds that have told of it.
    newer_deeds: HashMap<u64, Vec<Vec<Feed>>>,
    older_deeds: HashMap<u64, Vec<Vec<Feed>>>,
    deeds_since: UnixMs,
    deed_count: usize,
}

impl Repeats {
    /// `feed` is given if another feed may bring the same thing.
    pub fn is_new(&mut self, message: &ChatMessage, feed: Option<Feed>, now: UnixMs) -> bool {
        let mark = self.mark_of(message);
        let is_known =
            mark.is_some_and(|mark| self.newer_ids.contains(&mark) || self.older_ids.contains(&mark));
        let is_twin = feed.is_some_and(|feed| self.pair(message, feed, now));
        // A twin's id is not kept. It may have been paired with an earlier deed that this feed missed, and
        // then the other feed's copy must get through.
        if is_known || is_twin {
            return false;
        }
        if let Some(mark) = mark {
            self.remember(mark);
        }
        if let Some(feed) = feed {
            self.deed_count += 1;
            self.newer_deeds.entry(self.deed_of(message)).or_default().push(vec![feed]);
        }
        true
    }

    /// Has anything but a chat line with this id dropped from now on.
    pub fn mark_seen(&mut self, platform: &str, id: &str) {
        self.remember(self.mark(platform, id, false));
    }

    /// Lets these come again.
    pub fn forget(&mut self, messages: &[ChatMessage]) {
        for message in messages {
            let deed = self.deed_of(message);
            self.newer_deeds.get_mut(&deed).and_then(Vec::pop);
            if let Some(mark) = self.mark_of(message) {
                self.newer_ids.remove(&mark);
                self.older_ids.remove(&mark);
            }
        }
    }

    /// One line can be both chat and something paid for, under one id.
    fn mark(&self, platform: &str, id: &str, is_chat: bool) -> u64 {
        self.hasher.hash_one((platform, id, is_chat))
    }

    fn mark_of(&self, message: &ChatMessage) -> Option<u64> {
        Some(self.mark(&message.viewer.platform, message.id.as_ref()?, message.act == Act::Chat))
    }

    fn remember(&mut self, mark: u64) {
        if self.newer_ids.len() >= REMEMBERED_IDS {
            self.older_ids = std::mem::take(&mut self.newer_ids);
        }
        self.newer_ids.insert(mark);
    }

    /// Only what every feed tells alike.
    fn deed_of(&self, ChatMessage { viewer, act, text, .. }: &ChatMessage) -> u64 {
        let (words, amount) = match act {
            Act::Chat => (text.as_str(), 0),
            Act::Gift { count: amount } | Act::Cheer { bits: amount } => ("", *amount),
            Act::Redemption(redemption) | Act::Refund(redemption) => (redemption.reward_id.as_str(), 0),
            _ => ("", 0),
        };
        let person = (!viewer.is_anonymous).then_some(&viewer.user_id);
        self.hasher.hash_one((&viewer.platform, person, std::mem::discriminant(act), words, amount))
    }

    /// Whether another feed has told of this, and this feed has not.
    fn pair(&mut self, message: &ChatMessage, feed: Feed, now: UnixMs) -> bool {
        let age = now.abs_diff(self.deeds_since);
        if age >= TWIN_WAIT_MS || self.deed_count >= TWINS_MAX {
            self.older_deeds = std::mem::take(&mut self.newer_deeds);
            self.deeds_since = now;
            self.deed_count = 0;
        }
        if age >= 2 * TWIN_WAIT_MS {
            self.older_deeds.clear();
        }
        let deed = self.deed_of(message);
        let times = [self.older_deeds.get_mut(&deed), self.newer_deeds.get_mut(&deed)];
        let untold = times.into_iter().flatten().flatten().find(|feeds| !feeds.contains(&feed));
        untold.map(|feeds| feeds.push(feed)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::audience::Viewer;

    fn message(platform: &str, id: Option<&str>, act: Act) -> ChatMessage {
        let viewer = Viewer::new(platform, "7", "", "Ada");
        ChatMessage { id: id.map(Into::into), ..ChatMessage::new(viewer, act, "hi", 0) }
    }

    #[test]
    fn recent_ids_are_remembered_per_platform_in_bounded_memory() {
        let mut repeats = Repeats::default();
        let total = 2 * REMEMBERED_IDS + 1;
        (0..total).for_each(|id| repeats.mark_seen("one", &id.to_string()));
        let recent = (total - REMEMBERED_IDS).to_string();
        assert!(!repeats.is_new(&message("one", Some(&recent), Act::Ban), None, 0));
        assert!(repeats.is_new(&message("two", Some(&recent), Act::Ban), None, 0));
        assert!(repeats.newer_ids.len() + repeats.older_ids.len() < total);
    }

    #[test]
    fn two_deeds_count_twice_in_whatever_order_two_feeds_tell_them() {
        let orders = ["aabb", "abab", "abba", "baab", "baba", "bbaa"];
        for (order, act) in
            orders.iter().flat_map(|order| [(order, Act::Chat), (order, Act::Gift { count: 5 })])
        {
            for ids_of_b in [[Some("1"), Some("2")], [Some("x"), Some("y")], [None, None]] {
                let mut ids = [[Some("1"), Some("2")].into_iter(), ids_of_b.into_iter()];
                let mut repeats = Repeats::default();
                let new = order.bytes().map(|feed| usize::from(feed - b'a')).filter(|feed| {
                    let message = message("one", ids[*feed].next().unwrap(), act.clone());
                    repeats.is_new(&message, Some(["a", "b"][*feed]), 0)
                });
                assert_eq!(new.count(), 2, "{order} {ids_of_b:?}");
            }
        }
    }

    #[test]
    fn a_deed_that_one_feed_missed_is_not_held_against_a_later_one() {
        let mut repeats = Repeats::default();
        let gift = message("one", None, Act::Gift { count: 1 });
        assert!(repeats.is_new(&gift, Some("a"), 0));
        assert!(repeats.is_new(&gift, Some("b"), 2 * TWIN_WAIT_MS));

        let line = |id| message("one", Some(id), Act::Chat);
        assert!(repeats.is_new(&line("1"), Some("a"), 2 * TWIN_WAIT_MS));
        let copies = ["b", "a"].map(|feed| repeats.is_new(&line("2"), Some(feed), 2 * TWIN_WAIT_MS));
        assert_eq!(copies, [false, true]);
    }
}
