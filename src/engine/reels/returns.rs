//! The exact return, and the chance of each row of the paytable.
//!
//! Reels stop independently, and the mean of a sum is the sum of the means. So each symbol is counted
//! on its own, reel by reel, and no screen is ever visited. The return does not depend on the bet or
//! on which lines are on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::machine::{Machine, Run};
use super::rules::{Kind, Mode};

/// All in percent: the parts of the return, of the stake; the chances, of paid spins.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsReturns"))]
pub struct Returns {
    pub regular_percent: f64,
    pub scatter_percent: f64,
    /// Of pick bonuses that a paid spin opens.
    pub bonus_percent: f64,
    /// Of all that is won during free spins, pick bonuses and retriggers included.
    pub free_spins_percent: f64,
    pub total_percent: f64,
    pub pick_chance_percent: f64,
    pub free_spins_chance_percent: f64,
    pub paytable: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsPayRow"))]
pub struct Row {
    pub symbol: String,
    pub length: usize,
    /// Coins at bet 1, or for a scatter multiples of the spin's cost.
    pub pay: u64,
    /// The chance that this row is paid: on a spin, but for a line's symbols on any one line.
    pub percent: f64,
}

/// The chance that a row is paid, and the mean share of the stake that it returns.
#[derive(Debug, Clone, Copy, Default)]
struct Worth {
    chance: f64,
    share: f64,
}

/// By symbol and length.
type Worths = BTreeMap<(usize, usize), Worth>;

impl Returns {
    /// The machine's free spins must end: see [`never_ends`].
    pub fn of(machine: &Machine) -> Self {
        let mut worths = match machine.rules.mode {
            Mode::Ways => ways_worths(machine),
            Mode::Lines => line_worths(machine),
        };
        let regular = worths.values().fold(0.0, |sum, worth| sum + worth.share);
        let (mut scatter, mut pick_chance, mut free_chance) = (0.0, 0.0, 0.0);
        for (index, symbol) in machine.symbols_of(Kind::Scatter) {
            for (count, screens) in scatter_counts(machine, index).into_iter().enumerate() {
                let chance = screens as f64 / machine.screens() as f64;
                scatter += chance * symbol.pay(count) as f64;
                pick_chance += if symbol.opens_pick(count) { chance } else { 0.0 };
                free_chance += if symbol.starts_free_spins(count) { chance } else { 0.0 };
                if let Some((reached, _)) = symbol.pays.range(..=count).next_back() {
                    worths.entry((index, *reached)).or_default().chance += chance;
                }
            }
        }
        let bonus =
            machine.pick().map_or(0.0, |pick| pick_chance * mean(&pick.prizes, |prize| *prize as f64));
        let paid = regular + scatter + bonus;
        let free = machine.free_spins().map_or(0.0, |free| {
            // Each spin, paid or free, begets this many; the generations sum to a geometric series.
            let begotten = free_chance * f64::from(free.spins);
            begotten / (1.0 - begotten).max(f64::EPSILON) * free.multiplier as f64 * paid
        });
        Self {
            regular_percent: 100.0 * regular,
            scatter_percent: 100.0 * scatter,
            bonus_percent: 100.0 * bonus,
            free_spins_percent: 100.0 * free,
            total_percent: 100.0 * (paid + free),
            pick_chance_percent: 100.0 * pick_chance,
            free_spins_chance_percent: 100.0 * free_chance,
            paytable: paytable(machine, &worths),
        }
    }
}

/// Whether this symbol's free spins win, on average, at least one more each. It is decided in whole
/// numbers, so that the machine on the very edge is refused too.
pub(super) fn never_ends(machine: &Machine, symbol: usize) -> bool {
    machine.rules.symbols[symbol].free_spins.is_some_and(|free| {
        let triggers: u64 = scatter_counts(machine, symbol).iter().skip(free.count).sum();
        u128::from(triggers) * u128::from(free.spins) >= u128::from(machine.screens())
    })
}

fn paytable(machine: &Machine, worths: &Worths) -> Vec<Row> {
    let rows = worths.iter().rev().filter_map(|(&(index, length), worth)| {
        let symbol = &machine.rules.symbols[index];
        let (pay, percent) = (symbol.pay(length), 100.0 * worth.chance);
        (pay > 0 && percent > 0.0).then(|| (index, Row { symbol: symbol.id.clone(), length, pay, percent }))
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|(index, _)| *index);
    rows.into_iter().map(|(_, row)| row).collect()
}

fn mean<T>(values: &[T], measure: impl Fn(&T) -> f64) -> f64 {
    values.iter().map(measure).sum::<f64>() / values.len() as f64
}

fn ways_worths(machine: &Machine) -> Worths {
    let mut worths = Worths::new();
    for (index, symbol) in machine.symbols_of(Kind::Plain) {
        let reels = machine.survey(|window| {
            window.fold((0_u32, 0_u32), |(own, wild), shown| {
                (own + u32::from(shown == index), wild + u32::from(machine.is_wild(shown)))
            })
        });
        // Over the reels so far: the mean number of ways and the chance of any, and the same of wilds alone.
        let (mut ways, mut wild_ways, mut chance, mut wild_chance) = (1.0, 1.0, 1.0, 1.0);
        for (reel, stops) in reels.iter().enumerate() {
            ways *= mean(stops, |(own, wild)| f64::from(own + wild));
            wild_ways *= mean(stops, |(_, wild)| f64::from(*wild));
            chance *= mean(stops, |(own, wild)| f64::from(own + wild > 0));
            wild_chance *= mean(stops, |(own, wild)| f64::from(*own == 0 && *wild > 0));
            let ends = reels.get(reel + 1).map_or(1.0, |next| mean(next, |stop| f64::from(*stop == (0, 0))));
            let share = (ways - wild_ways) * ends * symbol.pay(reel + 1) as f64 / machine.cost(&[]) as f64;
            worths.insert((index, reel + 1), Worth { chance: (chance - wild_chance) * ends, share });
        }
    }
    worths
}

/// Every row of a reel shows each entry of its strip equally often, so all lines are worth the same.
fn line_worths(machine: &Machine) -> Worths {
    let symbols = &machine.rules.symbols;
    let mut worths = Worths::new();
    let mut settle = |run: Run, chance: f64| {
        if let Some(win) = run.win(symbols) {
            let worth = worths.entry((win.symbol, win.length)).or_default();
            worth.chance += chance;
            worth.share += chance * win.coins() as f64;
        }
    };
    let mut runs = BTreeMap::from([(Run::default(), 1.0)]);
    for strip in &machine.strips {
        let share = |symbol| mean(strip, |shown| f64::from(*shown == symbol));
        let shares: Vec<f64> = (0..symbols.len()).map(share).collect();
        for (run, chance) in std::mem::take(&mut runs) {
            let mut ends = 0.0;
            for (symbol, share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                match run.then(symbol, symbols) {
                    Some(longer) => *runs.entry(longer).or_default() += chance * share,
                    None => ends += share,
                }
            }
            settle(run, chance * ends);
        }
    }
    runs.into_iter().for_each(|(run, chance)| settle(run, chance));
    worths
}

/// How many screens show the symbol 0, 1, 2… times.
fn scatter_counts(machine: &Machine, symbol: usize) -> Vec<u64> {
    let reels = machine.survey(|window| window.filter(|shown| *shown == symbol).count());
    reels.iter().fold(vec![1], |before, stops| {
        let mut after = vec![0; before.len() + machine.rules.rows];
        for shown in stops {
            after[*shown..].iter_mut().zip(&before).for_each(|(after, before)| *after += before);
        }
        after
    })
}
