//! Tickets that viewers earn by what they give, added up over a giveaway.
//!
//! Invariant: amounts are whole numbers of Bits, gifts or millionths of one currency. Nothing is converted.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::super::Picker;
use super::PickerChat;
use crate::engine::audience::{Act, Audience, ChatMessage, Money, Rows, Standing, tidy_currency};
use crate::engine::{Refusal, UnixMs, within};

/// However much someone gives, and whatever the cap.
const EARNED_MAX: u32 = 1_000_000;
const UNCOUNTED_SHOWN_MAX: usize = 100;

/// One ticket for each such amount. 0 is off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GiveawayEarn"))]
pub(super) struct Earn {
    pub bits: u32,
    pub gifts: u32,
    /// Of tips and Super Chats together.
    pub tips: Money,
    currency: String,
    /// The most that one viewer can earn.
    cap: u32,
}

impl Default for Earn {
    fn default() -> Self {
        Self { bits: 0, gifts: 0, tips: Money::default(), currency: "USD".into(), cap: 0 }
    }
}

impl Earn {
    pub fn is_on(&self) -> bool {
        self.bits > 0 || self.gifts > 0 || self.tips.micros > 0
    }

    pub fn validate(&mut self) -> Result<(), Refusal> {
        within("earn.cap", self.cap, 0..=EARNED_MAX)?;
        tidy_currency(&mut self.currency)
    }

    /// Whether this kind of giving enters the viewer.
    fn counts(&self, act: &Act) -> bool {
        match act {
            Act::Cheer { .. } => self.bits > 0,
            Act::Gift { .. } => self.gifts > 0,
            Act::Tip { .. } | Act::SuperChat { .. } => self.tips.micros > 0,
            _ => false,
        }
    }
}

/// All that one viewer has given in this giveaway.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Giver {
    id: String,
    bits: u64,
    gifts: u64,
    /// Millionths, by currency.
    money: BTreeMap<String, u64>,
    /// Tickets from moderators.
    pub granted: u64,
    /// Of the latest gift.
    given_at: UnixMs,
}

impl Giver {
    fn tickets(&self, earn: &Earn) -> u64 {
        let money = self.money.get(&earn.currency).copied().unwrap_or(0);
        let amounts =
            [(self.bits, earn.bits.into()), (self.gifts, earn.gifts.into()), (money, earn.tips.micros)];
        let earned = amounts.into_iter().filter_map(|(given, each)| given.checked_div(each));
        let cap = if earn.cap == 0 { EARNED_MAX } else { earn.cap };
        earned.fold(0, u64::saturating_add).min(cap.into()) + self.granted
    }

    fn add(&mut self, act: &Act) {
        match act {
            Act::Cheer { bits } => self.bits += u64::from(*bits),
            Act::Gift { count } => self.gifts += u64::from(*count),
            Act::Tip { amount_micros, currency } | Act::SuperChat { amount_micros, currency, .. } => {
                let total = self.money.entry(currency.clone()).or_default();
                *total = total.saturating_add(*amount_micros);
            }
            _ => {}
        }
    }
}

/// Money in another currency, for the host to count by hand.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Uncounted {
    name: String,
    amount: Money,
    currency: String,
    at: UnixMs,
}

pub(super) struct Givers {
    pub rows: Rows<Giver>,
    pub uncounted: Rows<Uncounted>,
    by_viewer: HashMap<String, u64>,
}

impl Default for Givers {
    fn default() -> Self {
        Self { rows: Rows::new("givers"), uncounted: Rows::new("uncounted"), by_viewer: HashMap::new() }
    }
}

impl Givers {
    pub fn index(&mut self) {
        self.by_viewer = self.rows.all().iter().map(|(row, giver)| (giver.id.clone(), *row)).collect();
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.uncounted.clear();
        self.by_viewer.clear();
    }

    fn get(&self, id: &str) -> Option<&Giver> {
        self.rows.all().get(self.by_viewer.get(id)?)
    }

    /// What the viewer has on top of the tickets that their roles give.
    pub fn tickets_of(&self, id: &str, earn: &Earn) -> u64 {
        self.get(id).map_or(0, |giver| giver.tickets(earn))
    }

    pub fn change(&mut self, id: &str, change: impl FnOnce(&mut Giver)) {
        let mut giver = self.get(id).cloned().unwrap_or(Giver { id: id.into(), ..Giver::default() });
        change(&mut giver);
        if let Some(row) = self.by_viewer.get(id) {
            self.rows.put(*row, giver);
        } else {
            let row = self.rows.push(giver);
            self.by_viewer.insert(id.into(), row);
        }
    }

    /// The newest first.
    pub fn latest_uncounted(&self) -> Vec<Uncounted> {
        self.uncounted.all().values().rev().take(UNCOUNTED_SHOWN_MAX).cloned().collect()
    }
}

impl PickerChat {
    /// Counts a gift that came while entry was open, and enters its giver.
    pub(super) fn hear_giving(
        &mut self,
        message: &ChatMessage,
        id: &str,
        standing: Standing<Picker>,
        audience: &Audience,
    ) {
        let earn = &standing.options.earn;
        if !earn.counts(&message.act) || message.viewer.is_anonymous || self.state.entry.window().is_none() {
            return;
        }
        if self.givers.get(id).is_some_and(|giver| audience.may_be_repeat(message, giver.given_at)) {
            return;
        }
        if self.why_not_in_time(message, audience).is_none() {
            let before = self.givers.tickets_of(id, earn);
            self.givers.change(id, |giver| {
                giver.add(&message.act);
                giver.given_at = message.at;
            });
            self.add_tickets(id, self.givers.tickets_of(id, earn) - before, standing.game);
            self.list_if_uncounted(message, earn);
        }
        self.try_to_enter(message, id, standing, audience);
    }

    fn list_if_uncounted(&mut self, message: &ChatMessage, earn: &Earn) {
        if let Act::Tip { amount_micros, currency } | Act::SuperChat { amount_micros, currency, .. } =
            &message.act
            && *currency != earn.currency
        {
            self.givers.uncounted.push(Uncounted {
                name: message.viewer.name.clone(),
                amount: Money { micros: *amount_micros },
                currency: currency.clone(),
                at: message.at,
            });
        }
    }
}
