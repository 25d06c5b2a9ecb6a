//! How much of each prize is out, for every game that has prizes.
//!
//! Invariant: a count belongs to a prize's name, in any case. It stays when the prize is moved, and when
//! it is deleted and put back. A new name is a new prize.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::names;

/// An entry of a game's list of prizes.
pub trait Stocked {
    fn name(&self) -> &str;
    /// `None` is unlimited.
    fn quantity(&self) -> Option<u32>;
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stock(Vec<Taken>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Taken {
    name: String,
    /// A list may have one name several times. This tells which of them it was, from 0.
    twin: usize,
    count: u32,
}

/// Where one entry of a list stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Count {
    pub taken: u32,
    /// `None` is unlimited.
    pub left: Option<u32>,
}

fn is_same(one: &str, other: &str) -> bool {
    one == other || names::fold(one) == names::fold(other)
}

impl Stock {
    /// A count for each entry of the list. Entries of one name keep a count each, and what an edit has
    /// left without room goes to the others, so that together they never give out more than they hold.
    pub fn counts(&self, prizes: &[impl Stocked]) -> Vec<Count> {
        let mut twins: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, prize) in prizes.iter().enumerate() {
            twins.entry(names::fold(prize.name())).or_default().push(index);
        }
        let mut taken = vec![0_u32; prizes.len()];
        for entry in &self.0 {
            let Some(indices) = twins.get(&names::fold(&entry.name)) else { continue };
            let own = indices[entry.twin.min(indices.len() - 1)];
            let mut rest = entry.count;
            for &index in [own].iter().chain(indices) {
                let room = prizes[index].quantity().unwrap_or(u32::MAX).saturating_sub(taken[index]);
                taken[index] += rest.min(room);
                rest -= rest.min(room);
            }
            taken[own] = taken[own].saturating_add(rest);
        }
        let left = |index: usize| prizes[index].quantity().map(|all| all.saturating_sub(taken[index]));
        (0..prizes.len()).map(|index| Count { taken: taken[index], left: left(index) }).collect()
    }

    /// Counts `units` more of the entry at `index` as out.
    pub fn take(&mut self, prizes: &[impl Stocked], index: usize, units: u32) {
        let name = prizes[index].name();
        let twin = prizes[..index].iter().filter(|prize| is_same(prize.name(), name)).count();
        match self.0.iter_mut().find(|taken| taken.twin == twin && is_same(&taken.name, name)) {
            Some(taken) => taken.count = taken.count.saturating_add(units),
            None => self.0.push(Taken { name: name.into(), twin, count: units }),
        }
    }

    /// Puts one unit back.
    pub fn give_back(&mut self, name: &str) {
        let Some(index) = self.0.iter().rposition(|taken| is_same(&taken.name, name)) else { return };
        self.0[index].count -= 1;
        if self.0[index].count == 0 {
            self.0.remove(index);
        }
    }

    /// Puts all of a prize back.
    pub fn refill(&mut self, name: &str) {
        self.0.retain(|taken| !is_same(&taken.name, name));
    }

    /// The prizes that were won but are no longer in the list, each with its count, oldest first.
    pub fn retired(&self, prizes: &[impl Stocked]) -> Vec<(&str, u32)> {
        let is_listed = |name| prizes.iter().any(|prize| is_same(prize.name(), name));
        let mut retired: Vec<(&str, u32)> = Vec::new();
        for taken in self.0.iter().filter(|taken| !is_listed(&taken.name)) {
            match retired.iter_mut().find(|(name, _)| is_same(name, &taken.name)) {
                Some((_, count)) => *count = count.saturating_add(taken.count),
                None => retired.push((&taken.name, taken.count)),
            }
        }
        retired
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Stocked for (&str, u32) {
        fn name(&self) -> &str {
            self.0
        }

        fn quantity(&self) -> Option<u32> {
            Some(self.1)
        }
    }

    fn left(stock: &Stock, prizes: &[(&str, u32)]) -> Vec<u32> {
        stock.counts(prizes).iter().filter_map(|count| count.left).collect()
    }

    #[test]
    fn a_count_follows_its_name() {
        let mut stock = Stock::default();
        stock.take(&[("Mug", 2), ("Ключ", 1)], 1, 1);
        assert_eq!(left(&stock, &[("КЛЮЧ", 1), ("Mug", 2)]), [0, 2]);
        assert_eq!(left(&stock, &[("Mug", 2), ("Console", 1)]), [2, 1]);
        assert_eq!(stock.retired(&[("Mug", 2)]), [("Ключ", 1)]);

        stock.give_back("ключ");
        stock.give_back("ключ");
        assert_eq!(left(&stock, &[("Ключ", 1)]), [1]);
    }

    #[test]
    fn entries_of_one_name_never_give_out_more_than_they_hold() {
        let mut stock = Stock::default();
        let prizes = [("Key", 1), ("Key", 5)];
        stock.take(&prizes, 1, 3);
        assert_eq!(left(&stock, &prizes), [1, 2]);
        assert_eq!(left(&stock, &[("Key", 5), ("Key", 1)]), [3, 0]);
        assert_eq!(left(&stock, &[("Key", 5)]), [2]);
        assert_eq!(stock.counts(&[("Key", 1)]), [Count { taken: 3, left: Some(0) }]);
    }
}
