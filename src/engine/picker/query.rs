//! The long lists, a page at a time: `GET /api/picker/entrants` and `GET /api/picker/places`.
//!
//! Invariant: while a show runs, neither gives its result away.

use serde::Serialize;
use serde_json::{Value, json};

use super::prize::Prize;
use super::results::Place;
use super::show::percent;
use super::state::Entry;
use super::{Out, Picker};
use crate::engine::{Query, Refusal, Scene, names};
use crate::msg;
use crate::text::Language;

const PAGE_DEFAULT: usize = 1000;
const PAGE_MAX: usize = 100_000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerEntrants {
    total: usize,
    entrants: Vec<PickerEntrant>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerEntrant {
    id: String,
    name: String,
    weight: u64,
    roles: Vec<String>,
    tier: u8,
    out: Option<Out>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerPlaces {
    total: usize,
    places: Vec<PickerPlace>,
}

/// While its redraw is being shown, a place has no holder.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerPlace {
    place: usize,
    id: Option<String>,
    name: Option<String>,
    percent: Option<f64>,
    what: String,
    prize: Option<String>,
    group: Option<u32>,
    replaced: Vec<PickerReplaced>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerReplaced {
    name: String,
    reason: String,
}

/// The prizes for the host's editor.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerPrizes {
    /// Each with the keys that are not out.
    prizes: Vec<PickerPrizeLeft>,
    /// The units that are out of prizes that are no longer listed.
    retired: Vec<(String, u32)>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerPrizeLeft {
    #[serde(flatten)]
    prize: Prize,
    remaining: u32,
    /// The units that count against a quantity under this name.
    taken: u32,
}

impl Picker {
    fn prizes_to_edit(&self) -> PickerPrizes {
        let prizes = &self.state.prizes;
        let of_stock = prizes.stock.counts(&prizes.list);
        let of_labels = prizes.labels.counts(&prizes.list);
        let row = |(index, prize): (usize, &Prize)| {
            let keys =
                prize.secrets().iter().filter(|key| !self.keys_out.contains_key(*key)).cloned().collect();
            PickerPrizeLeft {
                prize: Prize { keys, note: String::new(), ..prize.clone() },
                remaining: self.offer.left[index],
                taken: of_stock[index].taken + of_labels[index].taken,
            }
        };
        let retired =
            [&prizes.stock, &prizes.labels].into_iter().flat_map(|counts| counts.retired(&prizes.list));
        PickerPrizes {
            prizes: prizes.list.iter().enumerate().map(row).collect(),
            retired: retired.map(|(name, count)| (name.into(), count)).collect(),
        }
    }

    /// The round's places, first place first.
    pub fn places(&self) -> &[Place] {
        &self.results.places
    }

    /// Everyone who has entered, in the order that they came.
    pub fn entrants(&self) -> impl Iterator<Item = &super::Entrant> {
        self.roster.entries.values().map(|entry| &entry.entrant)
    }

    pub(super) fn answer_query(&self, query: &Query, scene: Scene) -> Result<Value, Refusal> {
        let secret_press = scene.showing.then_some(self.state.presses);
        let page = || query.page(PAGE_DEFAULT, PAGE_MAX);
        match query.path.as_str() {
            "entrants" => Ok(json!(self.entrants_page(query, page()?, secret_press))),
            "places" => Ok(json!(self.places_page(page()?, secret_press, scene.language))),
            "prizes" => Ok(json!(self.prizes_to_edit())),
            _ => Err(Refusal::not_found(msg!("web.no_route"))),
        }
    }

    fn entrants_page(
        &self,
        query: &Query,
        (offset, limit): (usize, usize),
        secret: Option<u64>,
    ) -> PickerEntrants {
        let search = names::fold(&names::shown(query.params.get("search").map_or("", String::as_str)));
        let all = self.roster.entries.values();
        let row = |entry| self.entrant_row(entry, secret);
        let (total, entrants) = if search.is_empty() {
            (all.len(), all.skip(offset).take(limit).map(row).collect())
        } else {
            let found: Vec<&Entry> =
                all.filter(|entry| names::contains(&entry.entrant.name, &search)).collect();
            (found.len(), found.into_iter().skip(offset).take(limit).map(row).collect())
        };
        PickerEntrants { total, entrants }
    }

    fn entrant_row(&self, entry: &Entry, secret: Option<u64>) -> PickerEntrant {
        let entrant = &entry.entrant;
        let just_won = || self.results.picked.get(&entrant.id).copied() == secret;
        let out = self.why_out_of_all(entry).filter(|out| *out != Out::Won || !just_won());
        let out = out.or_else(|| self.why_not_for_next(entry));
        PickerEntrant {
            id: entrant.id.clone(),
            name: entrant.name.clone(),
            weight: entrant.weight,
            roles: entrant.roles.clone(),
            tier: entrant.tier.unwrap_or(0),
            out,
        }
    }

    fn places_page(
        &self,
        (offset, limit): (usize, usize),
        secret: Option<u64>,
        language: Language,
    ) -> PickerPlaces {
        let places = &self.results.places;
        let total = places.partition_point(|place| Some(place.first_press) != secret);
        let row = |(index, place): (usize, &Place)| {
            let held = Some(place.press) != secret;
            let replaced = place
                .replaced
                .iter()
                .map(|it| PickerReplaced { name: it.name.clone(), reason: it.reason.clone() });
            PickerPlace {
                place: index + 1,
                id: held.then(|| place.id.clone()),
                name: held.then(|| place.name.clone()),
                percent: held.then(|| percent(place.tickets, place.of)),
                what: place.what.clone(),
                prize: place.label().map(Into::into),
                group: place.group,
                replaced: replaced.collect(),
            }
        };
        let mut page: Vec<PickerPlace> =
            places[..total].iter().enumerate().skip(offset).take(limit).map(row).collect();
        // An arrangement is one press, so the rest of it is as secret as its first places.
        if total < places.len() {
            return PickerPlaces { total, places: page };
        }
        let lineups = self.results.lineups.iter().filter(|lineup| lineup.end() > offset);
        let later = lineups.flat_map(|lineup| lineup.places(language)).filter(|(index, _)| *index >= offset);
        page.extend(later.take(limit - page.len()).map(|(index, place)| row((index, &place))));
        PickerPlaces { total: self.results.count(), places: page }
    }
}
