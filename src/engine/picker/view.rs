//! What the audience and the panel are sent.
//!
//! Invariant: neither the size of a view nor the time to make it grows with the list, and no view
//! holds an entrant's id or a prize's key.

use serde::Serialize;

use super::closing::PickerClosing;
use super::colours::Colours;
use super::elimination::Finalist;
use super::prize::{Only, Prize};
use super::prizes::Shelved;
use super::results::Place;
use super::show::{
    BRIEF_BYTES_MAX, LABEL_BYTES_MAX, NAME_BYTES_MAX, PickerWinner, clip, percent, place_view,
};
use super::state::Entry;
use super::wheel::PickerSlice;
use super::{Mode, Picker, Settings};
use crate::engine::audience::platform_of;
use crate::engine::odds;
use crate::engine::preset::Art;
use crate::msg;
use crate::text::{Arg, Message};

const NEWEST_MAX: usize = 8;
const WINNERS_MAX: usize = 20;
const BOARD_ROWS_MAX: usize = 100;
const ODDS_ROWS_MAX: usize = 10;
/// Shared by the names of one list in a view: the fewer they are, the longer each may be.
const NAMES_BYTES: usize = 4800;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PickerView {
    #[serde(flatten)]
    live: PickerLive,
    mode: Mode,
    count: u32,
    repeats: bool,
    /// People and tickets in the next draw.
    in_drum: u64,
    tickets: u64,
    /// The next prize.
    prize: Option<String>,
    prize_art: Art,
    /// Who may win it.
    only: Only,
    /// How many winners the next press draws, if there are people enough.
    next_count: usize,
    stock: Vec<PickerStock>,
    /// All of the winners, while the host has them on the board.
    closing: Option<PickerClosing>,
    places: usize,
    winners: Vec<PickerWinner>,
    board: Vec<PickerRow>,
    field: Vec<PickerFinalist>,
    odds: Vec<PickerShare>,
    /// Those in the next draw, if they are shown on a wheel.
    wheel: Option<Vec<PickerSlice>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PickerLive {
    entrants: usize,
    newest: Vec<String>,
    /// The platform of each of the newest.
    newest_from: Vec<Option<String>>,
    /// The chat colours of the newest, by name.
    colours: Colours,
    auto: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerStock {
    name: String,
    quantity: u32,
    remaining: u32,
}

/// A line of an order, or of pairs, teams or tasks.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerRow {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    task: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    group: Option<u32>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerFinalist {
    name: String,
    tickets: u64,
    /// The place that they went out in.
    out: Option<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerShare {
    name: Option<String>,
    people: u64,
    tickets: u64,
    tickets_each: Option<u64>,
    percent: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PickerDesk {
    settings: Settings,
    /// Without their keys.
    prizes: Vec<Prize>,
    /// The units left of each.
    prizes_left: Vec<u32>,
    next_prize: Option<usize>,
    all_at_once: bool,
    shelf: Vec<Shelved>,
    keep_out_tonight: bool,
    /// Whether tonight's winners are out, or will be once there are any.
    keeps_winners_out: bool,
    /// Unless this is so, the panel asks that they stay out of each round that it starts.
    host_lets_winners_in: bool,
    kept_out: usize,
    /// The first listed names that have also entered from chat.
    twins: Vec<String>,
    lists: Vec<PickerList>,
    preset_waits: bool,
    presses: u64,
    revision: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PickerList {
    name: String,
    entrants: usize,
}

/// What `glassdrum check --json` says of a preset.
#[derive(Serialize)]
pub(super) struct Checked {
    mode: Mode,
    entrants: usize,
    tickets: u64,
    odds: Vec<PickerShare>,
}

fn name_bytes(rows: usize) -> usize {
    (NAMES_BYTES / rows.max(1)).min(NAME_BYTES_MAX)
}

/// A line of the odds: one person, or all who hold the same number of tickets, or all the rest.
struct Share<'a> {
    name: Option<&'a str>,
    people: u64,
    tickets_each: Option<u64>,
    tickets: u64,
}

impl<'a> Share<'a> {
    fn person(name: &'a str, tickets: u64) -> Self {
        Self { name: Some(name), people: 1, tickets_each: Some(tickets), tickets }
    }
}

impl Picker {
    /// Those in the next draw, in the order of entry, unless there are more than `max`.
    pub(super) fn few_in(&self, max: usize) -> Option<Vec<&Entry>> {
        let tally = Some(self.tally()).filter(|tally| tally.people <= max as u64)?;
        let mut serials: Vec<u64> = tally.by_tickets.values().flatten().copied().collect();
        serials.sort_unstable();
        Some(serials.iter().map(|serial| &self.roster.entries[serial]).collect())
    }

    /// The fields that can change during a show.
    pub(super) fn moving_view(&self) -> PickerLive {
        let newest = self.roster.entries.values().rev().take(NEWEST_MAX);
        let newest_from = newest.clone().map(|entry| platform_of(&entry.entrant.id)).collect();
        let newest: Vec<String> = newest.map(|entry| clip(&entry.entrant.name, BRIEF_BYTES_MAX)).collect();
        let colours = self.colours_of(&newest);
        PickerLive {
            entrants: self.entrant_count(),
            newest,
            newest_from,
            colours,
            auto: self.state.auto_at.is_some(),
        }
    }

    pub(super) fn public_view(&self) -> PickerView {
        let settings = &self.state.settings;
        let next_prize = self.next_prize();
        let (in_drum, tickets) = self.totals();
        PickerView {
            live: self.moving_view(),
            mode: settings.mode,
            count: settings.count,
            repeats: settings.repeats,
            in_drum,
            tickets,
            prize: next_prize.map(|prize| clip(&prize.name, LABEL_BYTES_MAX)),
            prize_art: next_prize.map(|prize| prize.terms.art.clone()).unwrap_or_default(),
            only: self.offer.only.clone(),
            next_count: self.next_lot(None).count,
            stock: self.stock_view(),
            closing: self.closing_view(),
            places: self.results.count(),
            winners: self.winners_view(),
            board: self.board_view(),
            field: self.field_view(),
            odds: self.odds_view(),
            wheel: self.next_wheel().map(|wheel| wheel.slices()),
        }
    }

    pub(super) fn checked(&self) -> Checked {
        let PickerView { mode, live, tickets, odds, .. } = self.public_view();
        Checked { mode, entrants: live.entrants, tickets, odds }
    }

    fn stock_view(&self) -> Vec<PickerStock> {
        let counted = self.state.prizes.list.iter().zip(&self.offer.left);
        let row = |(prize, left): (&Prize, &u32)| {
            Some(PickerStock {
                name: clip(&prize.name, LABEL_BYTES_MAX),
                quantity: prize.quantity?,
                remaining: *left,
            })
        };
        counted.filter_map(row).collect()
    }

    /// People and tickets in the next draw.
    fn totals(&self) -> (u64, u64) {
        if self.state.finalists.is_empty() {
            return (self.tally().people, self.tally().tickets);
        }
        if let Some(winner) = self.results.places.first() {
            return (1, winner.tickets);
        }
        (self.still_in().count() as u64, self.still_in().map(|finalist| finalist.weight).sum())
    }

    /// The last places, or the first ones of a press that filled too many to show.
    fn winners_view(&self) -> Vec<PickerWinner> {
        let places = if self.state.settings.mode.has_winners() { &self.results.places[..] } else { &[] };
        let last_press = places.last().map_or(0, |place| place.first_press);
        let press_start = places.partition_point(|place| place.first_press < last_press);
        let start = press_start.min(places.len().saturating_sub(WINNERS_MAX));
        let bytes = name_bytes(places.len().min(WINNERS_MAX));
        let shown = places.iter().enumerate().skip(start).take(WINNERS_MAX);
        shown.map(|(index, place)| place_view(place, index, bytes)).collect()
    }

    fn board_view(&self) -> Vec<PickerRow> {
        let places = if self.state.settings.mode.has_winners() { &[] } else { &self.results.places[..] };
        let bytes = name_bytes(places.len().min(BOARD_ROWS_MAX));
        let row = |place: &Place| PickerRow {
            name: clip(&place.name, bytes),
            task: place.label().map(|task| clip(task, bytes)),
            group: place.group,
        };
        places.iter().take(BOARD_ROWS_MAX).map(row).collect()
    }

    fn field_view(&self) -> Vec<PickerFinalist> {
        let eliminating = self.state.settings.mode == Mode::Elimination;
        let field = eliminating.then(|| self.field()).flatten().unwrap_or_default();
        let bytes = name_bytes(field.len());
        let cell =
            |it: &Finalist| PickerFinalist { name: clip(&it.name, bytes), tickets: it.weight, out: it.out };
        field.iter().map(cell).collect()
    }

    fn odds_view(&self) -> Vec<PickerShare> {
        let shares = self.shares();
        let tenths = odds::tenths(&shares.iter().map(|share| share.tickets).collect::<Vec<_>>());
        let total = self.totals().1;
        let row = |(share, tenths): (&Share, u32)| PickerShare {
            name: share.name.map(|name| clip(name, BRIEF_BYTES_MAX)),
            people: share.people,
            tickets: share.tickets,
            tickets_each: share.tickets_each,
            // People with equal tickets must be shown equal chances, even if the sum is then 99.9.
            percent: if share.people == 1 { percent(share.tickets, total) } else { odds::percent(tenths) },
        };
        shares.iter().zip(tenths).map(row).collect()
    }

    /// The odds, as lines of text.
    pub(super) fn describe_odds(&self) -> Vec<Message> {
        let total = self.totals().1;
        let line = |share: Share| {
            let tenths = (percent(share.tickets, total) * 10.0).round() as u32;
            let who =
                share.name.map_or_else(|| msg!("picker.people", count = share.people).into(), Arg::from);
            let chance = format!("{:>6}", odds::label(tenths, true));
            msg!("picker.check_share", percent = chance, who = who, count = share.tickets)
        };
        self.shares().into_iter().map(line).collect()
    }

    /// Everyone by name if they are few. Otherwise groups, the largest holdings first.
    fn shares(&self) -> Vec<Share<'_>> {
        let mut shares =
            if self.state.finalists.is_empty() { self.pool_shares() } else { self.field_shares() };
        if shares.len() > ODDS_ROWS_MAX {
            shares.truncate(ODDS_ROWS_MAX - 1);
            let (people, tickets) = self.totals();
            shares.push(Share {
                name: None,
                people: people - shares.iter().map(|share| share.people).sum::<u64>(),
                tickets_each: None,
                tickets: tickets - shares.iter().map(|share| share.tickets).sum::<u64>(),
            });
        }
        shares
    }

    fn pool_shares(&self) -> Vec<Share<'_>> {
        if let Some(entries) = self.few_in(ODDS_ROWS_MAX) {
            return entries.iter().map(|it| Share::person(&it.entrant.name, self.tickets(it))).collect();
        }
        let groups = self.tally().by_tickets.iter().rev().take(ODDS_ROWS_MAX + 1);
        let share = |(each, serials): (&u64, &std::collections::BTreeSet<u64>)| {
            let first = serials.first().map(|serial| self.roster.entries[serial].entrant.name.as_str());
            group(first, serials.len() as u64, *each)
        };
        groups.map(share).collect()
    }

    fn field_shares(&self) -> Vec<Share<'_>> {
        // After a reroll, the winner is not the one who was left in the field.
        if let Some(winner) = self.results.places.first() {
            return vec![Share::person(&winner.name, winner.tickets)];
        }
        let mut left: Vec<_> = self.still_in().collect();
        if left.len() <= ODDS_ROWS_MAX {
            return left.iter().map(|it| Share::person(&it.name, it.weight)).collect();
        }
        left.sort_by_key(|finalist| std::cmp::Reverse(finalist.weight));
        let groups = left.chunk_by(|a, b| a.weight == b.weight);
        groups.map(|same| group(Some(&same[0].name), same.len() as u64, same[0].weight)).collect()
    }

    pub(super) fn desk_view(&self) -> PickerDesk {
        let state = &self.state;
        let lists =
            self.lists.values().map(|it| PickerList { name: it.name.clone(), entrants: it.entrants.len() });
        PickerDesk {
            settings: state.settings.clone(),
            prizes: state.prizes.list.iter().map(Prize::without_keys).collect(),
            prizes_left: self.offer.left.clone(),
            next_prize: self.offer.next,
            all_at_once: state.prizes.all_at_once,
            shelf: state.prizes.shelf.clone(),
            keep_out_tonight: state.keep_out.tonight,
            keeps_winners_out: self.keeps_winners_out(),
            host_lets_winners_in: state.keep_out.host_lets_in,
            kept_out: self.barred().len(),
            twins: self.twins_names(),
            lists: lists.collect(),
            preset_waits: state.file.next_settings.is_some() || state.file.names_wait,
            presses: state.presses,
            revision: self.revision,
        }
    }
}

fn group(first_name: Option<&str>, people: u64, each: u64) -> Share<'_> {
    Share {
        name: first_name.filter(|_| people == 1),
        people,
        tickets_each: Some(each),
        tickets: people * each,
    }
}
