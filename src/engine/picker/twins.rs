//! A name on the host's list and a chatter of the same name, who may be one person with two chances.

use std::collections::BTreeMap;

use super::state::{ENTRANTS, Entry};
use super::{Entrant, Picker};
use crate::engine::{Change, Decision, Refusal, RowEdit, names};
use crate::msg;

const TWINS_SHOWN_MAX: usize = 5;

/// The serial numbers of listed names, each with its chatter's. Either may have left the list since.
pub(super) type Twins = BTreeMap<u64, u64>;

impl Picker {
    /// The serial number of the listed name that a chatter's name or login is.
    fn listed_twin_of(&self, entrant: &Entrant) -> Option<u64> {
        let login = &entrant.account.as_ref()?.login;
        let find = |name: &String| self.roster.find(&format!("name:{}", names::fold(name)));
        [&entrant.name, login].into_iter().find_map(find).map(|(serial, _)| serial)
    }

    /// Keeps the twins up to date with an entry that has been put on the list.
    pub(super) fn notice_twin(&mut self, serial: u64) {
        let entrant = &self.roster.entries[&serial].entrant;
        if entrant.account.is_none() {
            // Any chatter could be its twin, so all are looked through when the twins are next wanted.
            self.twins.take();
        } else if self.twins.get().is_some()
            && let Some(listed) = self.listed_twin_of(entrant)
            && let Some(twins) = self.twins.get_mut()
        {
            twins.insert(listed, serial);
        }
    }

    /// Each listed entry that has a twin, and then the twin.
    fn each_twin(&self) -> impl Iterator<Item = [(u64, &Entry); 2]> {
        let twins = self.twins.get_or_init(|| {
            let entries = self.roster.entries.iter();
            entries
                .filter_map(|(serial, entry)| Some((self.listed_twin_of(&entry.entrant)?, *serial)))
                .collect()
        });
        let entry = |serial: u64| Some((serial, self.roster.entries.get(&serial)?));
        let pairs =
            twins.iter().filter_map(move |(listed, chatter)| Some([entry(*listed)?, entry(*chatter)?]));
        // A serial number is used again after the newest entry has been removed.
        pairs.filter(|[(listed, _), (_, chatter)]| self.listed_twin_of(&chatter.entrant) == Some(*listed))
    }

    /// The first listed names that have also entered from chat.
    pub(super) fn twins_names(&self) -> Vec<String> {
        self.each_twin().take(TWINS_SHOWN_MAX).map(|[(_, listed), _]| listed.entrant.name.clone()).collect()
    }

    /// Makes one entrant of the two, with the larger number of tickets. It is the chatter, who can be
    /// reached, unless only the listed name is out: a win or an absence must not be shed this way.
    pub(super) fn join(&self, name: &str) -> Decision<Self> {
        let name = names::fold(&names::shown(name));
        let found = self.each_twin().find(|[(_, listed), _]| names::fold(&listed.entrant.name) == name);
        let Some([listed, chatter]) = found else {
            return Err(Refusal::conflict("no_twin", msg!("picker.no_twin")));
        };
        self.require_no_elimination()?;
        let has_history =
            |entry: &Entry| self.results.picked.contains_key(&entry.entrant.id) || self.is_absent(entry);
        let keeps_listed = has_history(listed.1) && !has_history(chatter.1);
        let ((kept_serial, kept), (gone_serial, gone)) =
            if keeps_listed { (listed, chatter) } else { (chatter, listed) };

        let mut joined = kept.clone();
        joined.entrant.weight = kept.entrant.weight.max(gone.entrant.weight);
        let mut rows = vec![RowEdit::Remove { list: ENTRANTS, id: gone_serial }, joined.put(kept_serial)];
        rows.extend(self.keep_from_returning(&gone.entrant));
        Ok(Change { state: None, rows })
    }
}
