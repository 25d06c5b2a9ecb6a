//! Checks each command against the point that the game is at, before anything is drawn.

use serde_json::json;

use super::command::{Choose, Draw, LineChoice, SetBet, SetCoins, StartAuto};
use super::rules::COINS_MAX;
use super::spin::Stake;
use super::state::{Bonus, State};
use super::wallets::Spinner;
use super::{AUTO_SPINS_MAX, BOXES, Reels};
use crate::engine::{Change, Decision, Refusal, Turn};
use crate::msg;

fn bonus_open() -> Refusal {
    Refusal::conflict("bonus_open", msg!("reels.bonus_open"))
}

/// The host may act in anyone's bonus, and a spinner only in their own.
fn may_act(bonus: &Bonus, spinner: Option<&Spinner>) -> bool {
    spinner.is_none_or(|spinner| bonus.spinner.as_ref().is_some_and(|owner| owner.key == spinner.key))
}

impl Reels {
    fn require_no_bonus(&self) -> Result<(), Refusal> {
        if self.state.bonus.is_some() { Err(bonus_open()) } else { Ok(()) }
    }

    /// Spins, which also stops Auto. During free spins it plays the next one without the wait.
    pub fn draw(&self, draw: Draw, turn: &mut Turn) -> Decision<Self> {
        let spinner = Spinner::of(draw.person.as_deref(), draw.id.as_deref())?;
        turn.require_open_round()?;
        match &self.state.bonus {
            None => {
                self.spin(spinner, if draw.house { Stake::House } else { Stake::Spinner }, draw.speed, turn)
            }
            // A spin that the house stakes was earned, and must not be used up as a free one.
            Some(bonus) if bonus.pick.is_none() && !draw.house && may_act(bonus, spinner.as_ref()) => {
                self.spin(bonus.spinner.clone(), Stake::Free(bonus.clone()), draw.speed, turn)
            }
            Some(_) => Err(bonus_open()),
        }
    }

    pub fn choose(&self, choose: Choose, turn: &mut Turn) -> Decision<Self> {
        if choose.choice.is_some_and(|choice| !(1..=BOXES).contains(&choice)) {
            return Err(Refusal::invalid(msg!("reels.bad_choice", max = BOXES)));
        }
        let spinner = Spinner::of(choose.person.as_deref(), choose.id.as_deref())?;
        turn.require_open_round()?;
        let bonus =
            self.state.bonus.clone().ok_or_else(|| Refusal::conflict("no_pick", msg!("reels.no_pick")))?;
        if !may_act(&bonus, spinner.as_ref()) {
            return Err(Refusal::conflict("not_yours", msg!("reels.not_yours")));
        }
        self.pick(Bonus { speed: choose.speed.unwrap_or(turn.speed), ..bonus }, choose.choice, turn)
    }

    pub(super) fn start_auto(&self, auto: StartAuto, turn: &mut Turn) -> Decision<Self> {
        if !(1..=AUTO_SPINS_MAX).contains(&auto.spins) {
            return Err(Refusal::invalid(msg!("reels.bad_spins", max = AUTO_SPINS_MAX)));
        }
        let spinner = Spinner::of(auto.person.as_deref(), auto.id.as_deref())?;
        turn.require_open_round()?;
        self.require_no_bonus()?;
        self.spin(spinner, Stake::Auto(auto.spins - 1), auto.speed, turn)
    }

    pub(super) fn without_auto(&self) -> State {
        State { auto: None, auto_told: None, ..self.state.clone() }
    }

    /// Takes the step that a timer was set for.
    pub(super) fn go_on(&self, turn: &mut Turn) -> Decision<Self> {
        match (self.state.bonus.clone(), self.state.auto.clone()) {
            (Some(bonus), _) if bonus.pick.is_some() => self.pick(bonus, None, turn),
            (Some(bonus), _) => {
                let (spinner, speed) = (bonus.spinner.clone(), bonus.speed);
                self.spin(spinner, Stake::Free(bonus), Some(speed), turn)
            }
            // The bet may have been raised past the balance since the last spin.
            (None, Some(auto)) => self
                .spin(auto.spinner, Stake::Auto(auto.left - 1), auto.speed, turn)
                .or_else(|_| Ok(Change::to(self.without_auto()))),
            (None, None) => Ok(Change::none()),
        }
    }

    pub(super) fn set_bet(&self, set: SetBet) -> Decision<Self> {
        let rules = &self.machine.rules;
        let bet = set.bet.unwrap_or(self.state.bet);
        if !rules.bets.contains(&bet) {
            let levels: Vec<String> = rules.bets.iter().map(u64::to_string).collect();
            return Err(Refusal::invalid(msg!("reels.bad_bet", levels = levels.join(", "))));
        }
        let active = set.lines.map(|choice| self.chosen_lines(&choice)).transpose()?;
        self.require_no_bonus()?;
        let rows = active.and_then(|active| self.set_up(rules, Some(active))).into_iter().collect();
        Ok(Change { state: Some(State { bet, ..self.state.clone() }), rows })
    }

    pub(super) fn chosen_lines(&self, choice: &LineChoice) -> Result<Vec<usize>, Refusal> {
        let all = self.machine.lines.len();
        let mut numbers = match choice {
            LineChoice::First(count) => (1..=(*count).min(all + 1)).collect(),
            LineChoice::Numbers(numbers) => numbers.clone(),
        };
        if numbers.is_empty() || numbers.iter().any(|number| !(1..=all).contains(number)) {
            let message = if all == 0 { msg!("reels.no_lines") } else { msg!("reels.bad_lines", max = all) };
            return Err(Refusal::invalid(message));
        }
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers.into_iter().map(|number| number - 1).collect())
    }

    /// Sets a balance by hand. That moves the leaderboard, so it goes on the record.
    pub(super) fn set_coins(&self, set: SetCoins, turn: &mut Turn) -> Decision<Self> {
        let coins = set.coins.unwrap_or(self.machine.rules.coins);
        if coins > COINS_MAX {
            return Err(Refusal::invalid(msg!("reels.bad_coins", max = COINS_MAX)));
        }
        let spinner = Spinner::of(set.person.as_deref(), set.id.as_deref())?;
        turn.require_open_round()?;
        let name = spinner.as_ref().map(|spinner| spinner.name.clone());
        let change = self.with_balance(self.state.clone(), spinner, coins)?;
        let text = match &name {
            Some(name) => msg!("reels.note_coins", name = name.as_str(), coins = coins),
            None => msg!("reels.note_host_coins", coins = coins),
        };
        turn.note("coins", text, json!({ "for": name, "coins": coins }));
        Ok(change)
    }

    /// Says on the record that the round is being left with a bonus unplayed.
    pub(super) fn note_dropped_bonus(&self, turn: &mut Turn) {
        if let Some(bonus) = &self.state.bonus {
            let name = bonus.spinner.as_ref().map(|spinner| &spinner.name);
            turn.note("bonus_dropped", msg!("reels.note_bonus_dropped"), json!({ "for": name }));
        }
    }
}
