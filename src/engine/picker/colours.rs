//! The colours that entrants have in chat, for the names that the overlay shows.

use std::collections::BTreeMap;

use super::Picker;
use super::show::PickerReveal;

/// A show colours this many of its results, which is as many as it spins for.
const RESULTS_MAX: usize = 10;

/// `#rrggbb`, by name.
pub(super) type Colours = BTreeMap<String, String>;

impl Picker {
    pub(super) fn colours_of<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Colours {
        let coloured = |name: &String| Some((name.clone(), self.roster.colour_of(name)?.to_owned()));
        names.into_iter().filter_map(coloured).collect()
    }

    pub(super) fn coloured(&self, mut reveal: PickerReveal) -> PickerReveal {
        let results = reveal.results.iter().take(RESULTS_MAX).map(|result| &result.name);
        reveal.detail.colours = self.colours_of(reveal.detail.reel.iter().chain(results));
        reveal
    }
}
