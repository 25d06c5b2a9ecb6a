//! What pages are told. Invariant: no spinner's key is in it, and its size is bound by the preset's.

use serde::Serialize;
use serde_json::{Value, json};

use super::rules::{Mode, Symbol};
use super::wallets::{Spinner, Wallet};
use super::{Figures, Reels};
use crate::engine::{Query, Refusal, UnixMs};
use crate::msg;

const LEADERS: usize = 10;
const PAGE_MAX: usize = 1000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReelsView {
    #[serde(flatten)]
    live: ReelsLive,
    rows: usize,
    mode: Mode,
    symbols: Vec<Symbol>,
    /// Indexes into `symbols`.
    strips: Vec<Vec<usize>>,
    lines: Vec<Vec<usize>>,
    /// The numbers, from 1, of the lines that are on.
    active: Vec<usize>,
    bets: Vec<u64>,
    bet: u64,
    cost: u64,
    coins: u64,
    stops: Vec<usize>,
    spinner: Option<ReelsStanding>,
    bonus: Option<ReelsBonus>,
    prizes: Vec<ReelsPrize>,
    odds: Figures,
    staked: u64,
    won: u64,
    spinners: usize,
    leaders: Vec<ReelsStanding>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReelsLive {
    auto: Option<ReelsAuto>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReelsAuto {
    left: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReelsStanding {
    name: String,
    coins: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReelsBonus {
    step: ReelsBonusStep,
    #[serde(rename = "for")]
    person: Option<String>,
    stake: u64,
    pick_multiplier: Option<u64>,
    free_left: u32,
    free_played: u32,
    won: u64,
    due_at: UnixMs,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum ReelsBonusStep {
    Pick,
    FreeSpins,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReelsPrize {
    name: String,
    symbol: String,
    length: usize,
    quantity: Option<u32>,
    remaining: Option<u32>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReelsBalance {
    coins: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReelsLeaderboard {
    total: usize,
    leaders: Vec<ReelsStanding>,
}

fn standing(wallet: &Wallet) -> ReelsStanding {
    ReelsStanding { name: wallet.spinner.name.clone(), coins: wallet.coins }
}

impl Reels {
    pub(super) fn public_view(&self) -> ReelsView {
        let (state, rules) = (&self.state, &self.machine.rules);
        let counted = rules.prizes.iter().zip(state.stock.counts(&rules.prizes));
        let prizes = counted.map(|(prize, count)| ReelsPrize {
            name: prize.name.clone(),
            symbol: prize.symbol.clone(),
            length: prize.length,
            quantity: prize.quantity,
            remaining: count.left,
        });
        let bonus = state.bonus.as_ref().map(|bonus| ReelsBonus {
            step: if bonus.pick.is_some() { ReelsBonusStep::Pick } else { ReelsBonusStep::FreeSpins },
            person: bonus.spinner.as_ref().map(|spinner| spinner.name.clone()),
            stake: self.stake(bonus.bet),
            pick_multiplier: bonus.pick,
            free_left: bonus.free_left,
            free_played: bonus.free_played,
            won: bonus.won,
            due_at: bonus.due_at,
        });
        let spinner = state.spinner.as_ref().and_then(|spinner| self.wallets.get(&spinner.key));
        ReelsView {
            live: self.moving_view(false),
            rows: rules.rows,
            mode: rules.mode,
            symbols: rules.symbols.clone(),
            strips: self.machine.strips.clone(),
            lines: self.machine.lines.clone(),
            active: self.active.iter().map(|line| line + 1).collect(),
            bets: rules.bets.clone(),
            bet: state.bet,
            cost: self.stake(state.bet),
            coins: state.coins,
            stops: state.stops.clone(),
            spinner: spinner.map(standing),
            bonus,
            prizes: prizes.collect(),
            odds: self.figures.clone(),
            staked: state.staked,
            won: state.won,
            spinners: self.wallets.len(),
            leaders: self.wallets.ranked().take(LEADERS).map(standing).collect(),
        }
    }

    pub(super) fn moving_view(&self, showing: bool) -> ReelsLive {
        let left =
            if showing { self.state.auto_told } else { self.state.auto.as_ref().map(|auto| auto.left) };
        ReelsLive { auto: left.map(|left| ReelsAuto { left }) }
    }

    /// `balance?for=NAME&id=ID`, and `leaderboard?offset=0&limit=100`.
    pub(super) fn answer(&self, query: &Query, showing: bool) -> Result<Value, Refusal> {
        let param = |name: &str| query.params.get(name).map(String::as_str);
        match query.path.as_str() {
            // The balances already hold the result that is being shown.
            "balance" | "leaderboard" if showing => {
                Err(Refusal::conflict("busy", msg!("reels.still_spinning")))
            }
            "balance" => {
                let spinner = Spinner::of(param("for"), param("id"))?;
                Ok(json!(ReelsBalance { coins: self.balance(spinner.as_ref()) }))
            }
            "leaderboard" => {
                let (offset, limit) = query.page(100, PAGE_MAX)?;
                let leaders = self.wallets.ranked().skip(offset).take(limit).map(standing).collect();
                Ok(json!(ReelsLeaderboard { total: self.wallets.len(), leaders }))
            }
            _ => Err(Refusal::not_found(msg!("web.no_route"))),
        }
    }
}
