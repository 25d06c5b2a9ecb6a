//! Who holds which card, and who waits for the next game. Invariant: a holder's `id` is never published.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::engine::picker::Entrant;
use crate::engine::{Contact, names};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    /// As [`names::shown`] gives it.
    pub name: String,
    /// A private key, such as `twitch:123`. Without one, a player is known by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// A chatter's, as private as the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub login: Option<String>,
}

impl Holder {
    pub fn contact(&self) -> Option<Contact> {
        let (platform, _) = self.id.as_ref()?.split_once(':')?;
        Some(Contact { platform: platform.into(), login: self.login.clone()? })
    }

    /// What makes two holders one person. It is the picker's key for them too.
    pub fn key(&self) -> String {
        self.id.clone().unwrap_or_else(|| Entrant::named(&self.name, 1).id)
    }

    /// Whether they came from chat, and not from a list of the host's.
    pub fn is_chatter(&self) -> bool {
        self.id.as_ref().is_some_and(|id| !id.starts_with("name:") && !id.starts_with("address:"))
    }

    pub fn has_in_name(&self, folded: &str) -> bool {
        names::fold(&self.name).contains(folded)
    }
}

impl From<Entrant> for Holder {
    fn from(entrant: Entrant) -> Self {
        Self { name: entrant.name, id: Some(entrant.id), login: entrant.account.map(|account| account.login) }
    }
}

/// Holders by number. One person may stand under several.
#[derive(Default)]
pub struct Roll {
    holders: BTreeMap<u32, Holder>,
    /// The keys of `holders`, flat, since every ball walks them.
    numbers: Vec<u32>,
    by_person: HashMap<String, Vec<u32>>,
}

impl Roll {
    /// Numbers must come in rising order, as dealing and start-up give them.
    pub fn add(&mut self, number: u32, holder: Holder) {
        self.by_person.entry(holder.key()).or_default().push(number);
        self.numbers.push(number);
        self.holders.insert(number, holder);
    }

    pub fn remove(&mut self, number: u32) {
        let Some(holder) = self.holders.remove(&number) else { return };
        if let Ok(position) = self.numbers.binary_search(&number) {
            self.numbers.remove(position);
        }
        if let Entry::Occupied(mut theirs) = self.by_person.entry(holder.key()) {
            theirs.get_mut().retain(|other| *other != number);
            if theirs.get().is_empty() {
                theirs.remove();
            }
        }
    }

    /// The highest number in use, or 0.
    pub fn last_number(&self) -> u32 {
        self.numbers.last().copied().unwrap_or(0)
    }

    /// Those whose numbers are higher than `number`.
    pub fn after(&self, number: u32) -> impl Iterator<Item = &Holder> {
        self.holders.range(number + 1..).map(|(_, holder)| holder)
    }

    pub fn get(&self, number: u32) -> Option<&Holder> {
        self.holders.get(&number)
    }

    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The numbers of the person with this [`Holder::key`].
    pub fn numbers_of(&self, key: &str) -> &[u32] {
        self.by_person.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn people(&self) -> usize {
        self.by_person.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Holder)> {
        self.holders.iter().map(|(number, holder)| (*number, holder))
    }
}
