//! A spin and a pick. Invariant: the stake, the stops, the winnings and the bonus are one change.

use super::machine::{Screen, Win};
use super::pace::{Pace, Tier};
use super::result::{ReelsDetail, ReelsDraw, ReelsPick, ReelsResult, ReelsSpin, ReelsWin};
use super::rules::{COINS_MAX, Kind, Prize, Symbol};
use super::state::{Auto, Bonus, State};
use super::wallets::Spinner;
use super::{BOXES, Reels};
use crate::engine::{Decision, Drum, Item, Outcome, Refusal, Reveal, Speed, Turn};
use crate::msg;

/// Who pays for a spin.
pub(super) enum Stake {
    Spinner,
    House,
    /// One of Auto's, which has this many to go after it.
    Auto(u32),
    Free(Bonus),
}

/// A draw that is decided, and not yet booked.
struct Drawn {
    spinner: Option<Spinner>,
    speed: Speed,
    pace: Pace,
    /// Taken from the spinner.
    cost: u64,
    coins: u64,
    /// The bonus after the draw, even if it has nothing left.
    bonus: Option<Bonus>,
    bet: u64,
    prizes: Vec<String>,
    draw: ReelsDraw,
}

impl Reels {
    /// Coins a spin, at this bet.
    pub(super) fn stake(&self, bet: u64) -> u64 {
        self.machine.cost(&self.active) * bet
    }

    pub(super) fn spin(
        &self,
        spinner: Option<Spinner>,
        paid: Stake,
        asked_speed: Option<Speed>,
        turn: &mut Turn,
    ) -> Decision<Self> {
        let running = if let Stake::Free(bonus) = &paid { Some(bonus.clone()) } else { None };
        let bet = running.as_ref().map_or(self.state.bet, |bonus| bonus.bet);
        let stake = self.stake(bet);
        let cost = if matches!(paid, Stake::Spinner | Stake::Auto(_)) { stake } else { 0 };
        self.require_coins(spinner.as_ref(), cost)?;

        let speed = asked_speed.unwrap_or(turn.speed);
        let free = running.is_some();
        if let Some(bonus) = &running {
            turn.contact.clone_from(&bonus.contact);
        }
        let times = self.machine.free_spins().filter(|_| free).map_or(1, |rule| rule.multiplier);
        let mut next = self.state.clone();
        next.stops = self.stop_reels(turn);
        let screen = self.machine.screen(&next.stops);
        let wins = self.machine.wins(&screen, &self.active);
        let coins = wins.iter().map(Win::coins).sum::<u64>() * bet * times;
        let prizes = self.award(&wins, &mut next);
        for prize in &prizes {
            turn.perform(&prize.name, spinner.as_ref().map(|spinner| spinner.name.as_str()), &prize.actions);
        }
        let prizes: Vec<String> = prizes.iter().map(|prize| prize.name.clone()).collect();

        let opens_pick = self.machine.scatters(&screen, Symbol::opens_pick);
        let retriggers = self.machine.scatters(&screen, Symbol::starts_free_spins);
        let free_spins = self.machine.free_spins().filter(|_| retriggers).map_or(0, |rule| rule.spins);
        let triggers = opens_pick || retriggers;
        let bonus = (free || triggers).then(|| {
            let (left, played, won) = running.map_or((0, 0, 0), |bonus| {
                (bonus.free_left - 1, bonus.free_played.saturating_add(1), add(bonus.won, coins))
            });
            let (spinner, pick) = (spinner.clone(), opens_pick.then_some(times));
            let free_left = left.saturating_add(free_spins);
            Bonus {
                spinner,
                contact: turn.contact.clone(),
                bet,
                speed,
                pick,
                free_left,
                free_played: played,
                won,
                due_at: 0,
            }
        });

        next.auto_told = if let Stake::Auto(left) = paid { Some(left) } else { None };
        let affordable = add(self.balance(spinner.as_ref()) - cost, coins) >= stake;
        let goes_on = next.auto_told.filter(|left| *left > 0 && affordable && !triggers);
        next.auto = goes_on.map(|left| Auto { spinner: spinner.clone(), speed: asked_speed, left });
        next.staked = add(next.staked, if free { 0 } else { stake });

        let (tier, house) = (Tier::of(coins, stake), matches!(paid, Stake::House));
        let ends_bonus = !triggers && bonus.as_ref().is_some_and(|bonus| bonus.free_left == 0);
        let moment = tier == Tier::Big || triggers || ends_bonus || !prizes.is_empty();
        let pace = Pace::spin(speed, screen.len(), wins.len(), moment);
        let draw = ReelsDraw::Spin(ReelsSpin {
            stops: next.stops.clone(),
            screen: self.tell_screen(&screen),
            wins: wins.iter().map(|win| self.tell_win(win, bet, times)).collect(),
            free,
            house,
            opens_pick,
            free_spins,
        });
        self.book(Drawn { spinner, speed, pace, cost, coins, bonus, bet, prizes, draw }, next, turn)
    }

    /// Draws the prize of the open pick. It does not exist before now, so no view can have told it.
    pub(super) fn pick(&self, mut bonus: Bonus, choice: Option<u32>, turn: &mut Turn) -> Decision<Self> {
        let (Some(rule), Some(multiplier)) = (self.machine.pick(), bonus.pick.take()) else {
            return Err(Refusal::conflict("no_pick", msg!("reels.no_pick")));
        };
        let items =
            rule.prizes.iter().map(|times| Item { label: format!("×{times}"), weight: 1, stock: None });
        let drum = turn.open("bonus", Drum::new(items));
        let times = rule.prizes[turn.pick(drum).expect("a pick has unlimited prizes")];
        let stake = self.stake(bonus.bet);
        let coins = times * multiplier * stake;
        bonus.won = add(bonus.won, coins);

        let draw =
            ReelsDraw::Pick(ReelsPick { choice: choice.unwrap_or(BOXES.div_ceil(2)), times, multiplier });
        let (spinner, speed, pace) = (bonus.spinner.clone(), bonus.speed, Pace::pick(bonus.speed));
        let next = State { auto_told: None, ..self.state.clone() };
        self.book(
            Drawn {
                spinner,
                speed,
                pace,
                cost: 0,
                coins,
                bet: bonus.bet,
                bonus: Some(bonus),
                prizes: Vec::new(),
                draw,
            },
            next,
            turn,
        )
    }

    fn require_coins(&self, spinner: Option<&Spinner>, cost: u64) -> Result<(), Refusal> {
        spinner.map(|spinner| self.wallets.row_for(spinner)).transpose()?;
        let coins = self.balance(spinner);
        if coins < cost {
            return Err(Refusal::conflict("no_coins", msg!("reels.no_coins", cost = cost, coins = coins)));
        }
        Ok(())
    }

    fn stop_reels(&self, turn: &mut Turn) -> Vec<usize> {
        let stop = |(reel, drum): (usize, &Drum)| {
            let drum = turn.open(format!("reel {reel}"), drum.clone());
            turn.pick(drum).expect("a strip's stops are unlimited")
        };
        self.drums.iter().enumerate().map(stop).collect()
    }

    /// Each win carries the longest of its symbol's prizes that it reaches and that is in stock. A spin
    /// gives a prize once, however many lines carry it.
    fn award(&self, wins: &[Win], next: &mut State) -> Vec<&Prize> {
        let rules = &self.machine.rules;
        let counts = self.state.stock.counts(&rules.prizes);
        let mut awarded = Vec::new();
        for win in wins {
            let carried = rules.prizes.iter().enumerate().rev().filter(|(index, prize)| {
                prize.symbol == rules.symbols[win.symbol].id
                    && prize.length <= win.length
                    && counts[*index].left != Some(0)
            });
            let Some((index, _)) = carried.max_by_key(|(_, prize)| prize.length) else { continue };
            if !awarded.contains(&index) {
                next.stock.take(&rules.prizes, index, 1);
                awarded.push(index);
            }
        }
        awarded.into_iter().map(|index| &rules.prizes[index]).collect()
    }

    fn tell_screen(&self, screen: &Screen) -> Vec<Vec<String>> {
        let id = |symbol: &usize| self.machine.rules.symbols[*symbol].id.clone();
        screen.iter().map(|reel| reel.iter().map(id).collect()).collect()
    }

    fn tell_win(&self, win: &Win, bet: u64, times: u64) -> ReelsWin {
        let symbol = &self.machine.rules.symbols[win.symbol];
        ReelsWin {
            symbol: symbol.id.clone(),
            length: win.length,
            ways: win.ways,
            pay: win.pay * bet,
            multiplier: win.multiplier * times,
            coins: win.coins() * bet * times,
            line: win.line.map(|line| line + 1),
            scatter: symbol.kind == Kind::Scatter,
            cells: win.cells.clone(),
        }
    }

    /// Moves the coins, sets the timers, and puts the draw on the record and on screen.
    fn book(&self, drawn: Drawn, mut next: State, turn: &mut Turn) -> Decision<Self> {
        let Drawn { spinner, speed, pace, cost, coins, bonus, bet, prizes, draw } = drawn;
        let staked_balance = self.balance(spinner.as_ref()) - cost;
        let balance = add(staked_balance, coins);
        next.won = add(next.won, coins);
        next.rests_at = turn.now + pace.show_ms + pace.hold_ms;
        next.spinner.clone_from(&spinner);

        let is_open = |bonus: &Bonus| bonus.pick.is_some() || bonus.free_left > 0;
        let free_total = bonus.as_ref().filter(|bonus| !is_open(bonus) && bonus.free_played > 0);
        let free_total = free_total.map(|bonus| bonus.won);
        next.bonus = bonus.filter(is_open).map(|bonus| {
            // A viewer sees the boxes late.
            let late_ms = if bonus.spinner.is_some() { turn.delay_ms } else { 0 };
            let wait_ms = if bonus.pick.is_some() { self.pick_wait_ms() + late_ms } else { 0 };
            Bonus { due_at: next.rests_at + wait_ms, ..bonus }
        });

        let stake = self.stake(bet);
        let tier = Tier::of(coins, stake);
        let result = ReelsResult { draw, bet, stake, cost, coins, balance, tier, prizes, free_total };
        state_in_record(&result, turn);
        let person = spinner.as_ref().map(|spinner| spinner.name.clone());
        let what = if coins == 0 { msg!("reels.no_win") } else { msg!("reels.coins", count = coins) };
        // Coins are worth nothing, so only stream prizes go on the list of winners.
        turn.log(Outcome::new(person.clone(), what.render(turn.language), false));
        for prize in &result.prizes {
            turn.log(Outcome::new(person.clone(), prize.clone(), true));
        }
        let Pace { step_ms, hold_ms, .. } = pace;
        let detail =
            ReelsDetail { from: self.state.stops.clone(), balance: staked_balance, step_ms, hold_ms };
        turn.reveal::<Self>(Reveal {
            results: vec![result],
            speed,
            duration_ms: pace.show_ms,
            person,
            detail,
        });
        self.with_balance(next, spinner, balance)
    }
}

/// Says in the `draw` record what the picks meant. What is false or empty is left out.
fn state_in_record(result: &ReelsResult, turn: &mut Turn) {
    turn.state("bet", result.bet);
    turn.state("cost", result.cost);
    turn.state("coins", result.coins);
    match &result.draw {
        ReelsDraw::Pick(pick) => turn.state("choice", pick.choice),
        ReelsDraw::Spin(spin) if spin.free => turn.state("free", true),
        ReelsDraw::Spin(spin) if spin.house => turn.state("house", true),
        ReelsDraw::Spin(_) => {}
    }
    if !result.prizes.is_empty() {
        turn.state("prizes", result.prizes.clone());
    }
}

fn add(coins: u64, more: u64) -> u64 {
    coins.saturating_add(more).min(COINS_MAX)
}
