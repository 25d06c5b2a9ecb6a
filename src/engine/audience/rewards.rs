//! Channel points: the reward that each queue offers, and the redemptions that the platform must be told about.
//!
//! Invariant: a redemption is stored, in a queue or as a debt, from its arrival until it is settled.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::queue::Queue;
use super::{Audience, Earned, QUEUE_MAX, Redemption, Rows};
use crate::msg;

/// Past this, a redemption is left open on its platform, and comes again at the next start.
const DEBTS_MAX: usize = 10_000;
const DEBTS_AT_ONCE: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Debt {
    game: String,
    pub redemption: Redemption,
    /// To be fulfilled, or else refunded.
    pub was_played: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// No other reward of the channel may have it.
    pub title: String,
    pub prompt: String,
    pub cost: u32,
    /// A paused reward is shown, but can't be redeemed.
    pub paused: bool,
}

pub(super) struct Debts {
    pub rows: Rows<Debt>,
    is_settling: bool,
    /// A copy of one of these may already be on its way here.
    just_settled: VecDeque<String>,
}

impl Default for Debts {
    fn default() -> Self {
        Self { rows: Rows::new("debts"), is_settling: false, just_settled: VecDeque::new() }
    }
}

impl Debts {
    pub fn owe(&mut self, game: &str, redemption: Redemption, was_played: bool) {
        if was_played || self.rows.all().len() < DEBTS_MAX {
            self.rows.push(Debt { game: game.into(), redemption, was_played });
        }
    }
}

impl Audience {
    /// Each queue's reward by the queue's name, or `None` where the host wants none.
    pub fn offers(&self) -> Vec<(String, Option<Offer>)> {
        self.queues.iter().map(|queue| (queue.rules.name.clone(), self.offer(queue))).collect()
    }

    /// A reward is paused while a turn could not be served.
    pub(super) fn offer(&self, queue: &Queue) -> Option<Offer> {
        let options = Some(&queue.rules.options).filter(|options| options.reward)?;
        let language = self.moment.language;
        let own_title = Some(options.reward_title.clone()).filter(|title| !title.is_empty());
        Some(Offer {
            title: own_title.unwrap_or_else(|| queue.rules.reward_title.render(language)),
            prompt: msg!("audience.reward_prompt").render(language),
            cost: options.reward_cost,
            paused: self.is_held(queue)
                || self.moment.is_rehearsal
                || queue.standing.is_over
                || queue.waiting.all().len() >= QUEUE_MAX,
        })
    }

    /// Whether a turn that was bought with channel points is waiting.
    pub fn holds_points(&self) -> bool {
        let mut turns = self.queues.iter().flat_map(|queue| queue.waiting.all().values());
        turns.any(|turn| turn.redemption.is_some())
    }

    pub(super) fn knows_redemption(&self, id: &str) -> bool {
        let is_it = |turn: &Earned| turn.redemption.as_ref().is_some_and(|redemption| redemption.id == id);
        self.queues.iter().any(|queue| queue.waiting.all().values().any(is_it))
            || self.debts.rows.all().values().any(|debt| debt.redemption.id == id)
            || self.debts.just_settled.iter().any(|settled| settled == id)
    }

    /// The debts to settle now: a turn is fulfilled after its show. [`Audience::take_settled`] follows,
    /// unless there are none.
    pub fn start_settling(&mut self, is_showing: impl Fn(&str) -> bool) -> Vec<Debt> {
        let due = self.debts.rows.all().values().filter(|debt| !debt.was_played || !is_showing(&debt.game));
        let debts: Vec<Debt> = due
            .take(if self.debts.is_settling || self.moment.is_rehearsal { 0 } else { DEBTS_AT_ONCE })
            .cloned()
            .collect();
        self.debts.is_settling |= !debts.is_empty();
        debts
    }

    pub fn take_settled(&mut self, settled: &[Debt]) {
        let Debts { rows, is_settling, just_settled } = &mut self.debts;
        *is_settling = false;
        just_settled
            .extend(rows.extract(|debt| settled.contains(debt)).into_iter().map(|debt| debt.redemption.id));
        just_settled.drain(..just_settled.len().saturating_sub(DEBTS_AT_ONCE));
    }
}
