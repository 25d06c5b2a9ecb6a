//! What earns a viewer a turn.

use serde::{Deserialize, Serialize};

use super::queue::Cause;
use super::{Act, ChatMessage, Keyword, SECONDS_MAX};
use crate::engine::{Refusal, names, within};
use crate::msg;

const AMOUNT_MAX: u32 = 100_000_000;
const REWARD_ID_MAX: usize = 64;
/// The longest title that a channel-point reward may have.
pub const REWARD_TITLE_MAX: usize = 45;

/// For each number, 0 is off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TurnOptions {
    pub command: bool,
    pub keyword: Keyword,
    pub reward: bool,
    /// Empty for the usual one.
    pub reward_title: String,
    pub reward_cost: u32,
    /// A reward that the streamer has made, or empty. Its redeems can't be refunded from here.
    pub reward_id: String,
    /// That reward's title, if it is known.
    pub reward_label: String,
    pub sub: bool,
    pub super_chat: bool,
    pub gifts: u32,
    pub bits: u32,
    /// In whole units of `currency`. A tip in another currency earns nothing.
    pub tips: u32,
    pub currency: String,
    pub raiders: u32,
    /// Between one viewer's turns, and between anyone's.
    pub cooldown_seconds: u32,
    pub shared_cooldown_seconds: u32,
    /// Turns for one viewer in a round.
    pub cap: u32,
}

impl Default for TurnOptions {
    fn default() -> Self {
        Self::off("!turn")
    }
}

impl TurnOptions {
    pub fn off(keyword: &str) -> Self {
        Self {
            command: false,
            keyword: Keyword::usual(keyword),
            reward: false,
            reward_title: String::new(),
            reward_cost: 500,
            reward_id: String::new(),
            reward_label: String::new(),
            sub: false,
            super_chat: false,
            gifts: 0,
            bits: 0,
            tips: 0,
            currency: "USD".into(),
            raiders: 0,
            cooldown_seconds: 60,
            shared_cooldown_seconds: 0,
            cap: 0,
        }
    }

    pub fn is_on(&self) -> bool {
        self.command || self.raiders > 0 || !self.payments().is_empty()
    }

    /// The ways of paying that earn a turn.
    pub(super) fn payments(&self) -> Vec<&'static str> {
        let ways = [
            ("points", self.reward || !self.reward_id.is_empty()),
            ("bits", self.bits > 0),
            ("subs", self.sub || self.gifts > 0),
            ("super_chats", self.super_chat),
            ("tips", self.tips > 0),
        ];
        ways.into_iter().filter(|(_, is_on)| *is_on).map(|(way, _)| way).collect()
    }

    /// Tidies the text, and checks every limit.
    pub fn validate(&mut self) -> Result<(), Refusal> {
        within("reward_cost", self.reward_cost, 1..=AMOUNT_MAX)?;
        within("gifts", self.gifts, 0..=AMOUNT_MAX)?;
        within("bits", self.bits, 0..=AMOUNT_MAX)?;
        within("tips", self.tips, 0..=AMOUNT_MAX)?;
        super::tidy_currency(&mut self.currency)?;
        within("raiders", self.raiders, 0..=AMOUNT_MAX)?;
        within("cap", self.cap, 0..=AMOUNT_MAX)?;
        within("cooldown_seconds", self.cooldown_seconds, 0..=SECONDS_MAX)?;
        within("shared_cooldown_seconds", self.shared_cooldown_seconds, 0..=SECONDS_MAX)?;
        self.reward_title = names::public(&self.reward_title);
        self.reward_label = names::public(&self.reward_label);
        self.reward_id = self.reward_id.trim().into();
        let is_in_id = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        if self.reward_id.len() > REWARD_ID_MAX || !self.reward_id.chars().all(is_in_id) {
            return Err(Refusal::invalid(msg!("audience.bad_reward_id")));
        }
        if self.reward_title.chars().count().max(self.reward_label.chars().count()) > REWARD_TITLE_MAX {
            return Err(Refusal::invalid(msg!("audience.title_too_long", max = REWARD_TITLE_MAX)));
        }
        Ok(())
    }

    /// What in the message asks for a turn in the queue of this name, if anything.
    pub(super) fn cause_of(&self, message: &ChatMessage, queue: &str) -> Option<Cause> {
        let reaches = |amount: &u32, least: u32| least > 0 && *amount >= least;
        match &message.act {
            Act::Redemption(redemption) if redemption.purpose.as_deref() == Some(queue) => {
                Some(Cause::Reward)
            }
            Act::Redemption(redemption)
                if redemption.purpose.is_none() && redemption.reward_id == self.reward_id =>
            {
                Some(Cause::Reward)
            }
            Act::Sub { .. } if self.sub => Some(Cause::Sub),
            Act::Gift { count } if reaches(count, self.gifts) => Some(Cause::Gift),
            Act::Cheer { bits } if reaches(bits, self.bits) => Some(Cause::Cheer),
            Act::SuperChat { .. } if self.super_chat => Some(Cause::SuperChat),
            Act::Tip { amount_micros, currency } if self.tips > 0 && *currency == self.currency => {
                (*amount_micros >= u64::from(self.tips) * 1_000_000).then_some(Cause::Tip)
            }
            Act::Raid { viewers } if reaches(viewers, self.raiders) => Some(Cause::Raid),
            _ => (self.command && message.command(&self.keyword).is_some()).then_some(Cause::Command),
        }
    }
}
