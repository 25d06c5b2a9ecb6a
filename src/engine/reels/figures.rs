//! All that is published of a machine's odds, for programs and in words.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::hits::{Effort, HitRate};
use super::machine::Machine;
use super::returns::Returns;
use super::rules::{Kind, Mode};
use crate::msg;
use crate::text::Message;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsFigures"))]
pub struct Figures {
    #[serde(flatten)]
    pub returns: Returns,
    #[serde(flatten)]
    pub hits: HitRate,
    /// The paths across the screen.
    pub ways: u64,
    /// The share of them that can win: 100 in ways mode.
    pub cover_percent: f64,
}

impl Figures {
    /// With the lines `active` on.
    pub fn of(machine: &Machine, active: &[usize], effort: Effort) -> Self {
        let ways = machine.ways();
        let paths: BTreeSet<_> = active.iter().map(|line| &machine.lines[*line]).collect();
        let covered = if machine.rules.mode == Mode::Ways { ways } else { paths.len() as u64 };
        Self {
            returns: Returns::of(machine),
            hits: HitRate::of(machine, active, effort),
            ways,
            cover_percent: 100.0 * covered as f64 / ways as f64,
        }
    }

    pub(super) fn describe(&self, machine: &Machine) -> Vec<Message> {
        let Self { returns, hits, .. } = self;
        let percent = |percent: f64| format!("{percent:.6}%");
        let mut lines = vec![
            match machine.rules.mode {
                Mode::Ways => msg!("reels.check_ways", ways = self.ways, cost = machine.cost(&[])),
                Mode::Lines => msg!(
                    "reels.check_lines",
                    lines = machine.lines.len(),
                    ways = self.ways,
                    percent = format!("{:.1}%", self.cover_percent),
                ),
            },
            msg!("reels.check_total", percent = percent(returns.total_percent)),
            msg!("reels.check_regular", percent = percent(returns.regular_percent)),
            msg!("reels.check_scatter", percent = percent(returns.scatter_percent)),
            msg!("reels.check_bonus", percent = percent(returns.bonus_percent)),
            msg!("reels.check_free_spins", percent = percent(returns.free_spins_percent)),
            if hits.hit_exact {
                msg!("reels.check_hits", percent = percent(hits.hit_percent))
            } else {
                msg!("reels.check_hits_estimate", percent = format!("{:.1}%", hits.hit_percent))
            },
        ];
        if returns.pick_chance_percent > 0.0 {
            lines.push(msg!("reels.check_pick_chance", odds = one_in(returns.pick_chance_percent)));
        }
        if returns.free_spins_chance_percent > 0.0 {
            lines.push(msg!("reels.check_free_chance", odds = one_in(returns.free_spins_chance_percent)));
        }
        lines.extend(returns.paytable.iter().filter_map(|row| {
            let symbol = machine.rules.symbols.iter().find(|symbol| symbol.id == row.symbol)?;
            let (name, length, pay, odds) = (symbol.label(), row.length, row.pay, one_in(row.percent));
            let pays = match (symbol.kind, machine.rules.mode) {
                (Kind::Scatter, _) => msg!("reels.check_scatter_pay", pay = pay, odds = odds),
                (_, Mode::Ways) => msg!("reels.check_way_pay", pay = pay, odds = odds),
                (_, Mode::Lines) => msg!("reels.check_line_pay", pay = pay, odds = odds),
            };
            Some(msg!("reels.check_row", name = name, length = length, pays = pays))
        }));
        lines
    }
}

fn one_in(percent: f64) -> String {
    format!("{:.1}", 100.0 / percent)
}
