//! The body of `POST /api/chat/message`: a message passed on by a bot, or typed in the rehearsal box.

use serde::Deserialize;
use serde_json::Value;

use super::parse::is_word;
use super::{money, now_ms, platform};
use crate::engine::audience::{Act, ChatMessage, Role, TEXT_MAX, Viewer};
use crate::engine::{Refusal, UnixMs, names};
use crate::msg;

const PLATFORM_MAX: usize = 24;
/// For a user's id and a message's, in bytes.
const ID_MAX: usize = 200;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PassedOn {
    platform: String,
    user_id: UserId,
    #[serde(default)]
    name: String,
    #[serde(default)]
    login: String,
    #[serde(default)]
    colour: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    roles: Vec<Role>,
    tier: Option<u8>,
    id: Option<String>,
    at: Option<UnixMs>,
    #[serde(default)]
    kind: Kind,
    /// A count, or for a tip a sum of money.
    amount: Option<Value>,
    currency: Option<String>,
    #[serde(default)]
    rehearsal: bool,
}

/// Bots' templates often leave the quotes off a numeric id.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a string or a whole number")]
enum UserId {
    Text(String),
    Number(u64),
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Chat,
    Sub,
    Gift,
    Cheer,
    Tip,
    Raid,
    Ban,
}

impl PassedOn {
    pub fn into_message(self) -> Result<ChatMessage, Refusal> {
        let require = |holds: bool, message| if holds { Ok(()) } else { Err(Refusal::invalid(message)) };
        let site = self.platform.trim().to_ascii_lowercase();
        let user_id = match self.user_id {
            UserId::Text(text) => text.trim().to_owned(),
            UserId::Number(number) => number.to_string(),
        };
        let is_id = |id: &str| (1..=ID_MAX).contains(&id.len());
        require(is_word(&site, "_-.", 1..=PLATFORM_MAX), msg!("chat.bad_platform", max = PLATFORM_MAX))?;
        // An id is stored as it is, since masking one could make two people the same.
        require(
            is_id(&user_id) && names::public(&user_id) == user_id,
            msg!("chat.bad_user_id", max = ID_MAX),
        )?;
        require(self.id.as_deref().is_none_or(is_id), msg!("chat.bad_message_id", max = ID_MAX))?;
        require(names::length(&self.text) <= TEXT_MAX, msg!("chat.text_too_long", max = TEXT_MAX))?;
        require(self.tier.is_none_or(|tier| tier <= 3), msg!("chat.bad_tier"))?;
        names::person(Some(&self.name))?;
        names::person(Some(&self.login))?;

        let tier = self.tier.unwrap_or(0);
        let amount = self.amount.as_ref();
        let act = match self.kind {
            Kind::Chat => Act::Chat,
            Kind::Sub => Act::Sub { tier: tier.max(1) },
            Kind::Gift => Act::Gift { count: count(amount)? },
            Kind::Cheer => Act::Cheer { bits: count(amount)? },
            Kind::Tip => tip(amount, self.currency.as_deref())?,
            Kind::Raid => Act::Raid { viewers: count(amount)? },
            Kind::Ban => Act::Ban,
        };
        let roles = self.roles.into_iter().chain((tier > 0).then_some(Role::Subscriber));
        let viewer = Viewer::new(&site, &user_id, &self.login, &self.name)
            .with_roles(roles, tier)
            .with_colour(&self.colour);
        let message =
            ChatMessage::new(viewer, act, &self.text, self.at.map_or_else(now_ms, platform::host_time));
        Ok(ChatMessage { id: self.id, is_live: self.at.is_none(), rehearsal: self.rehearsal, ..message })
    }
}

/// A whole number from 1, which is 1 if it is left out.
fn count(amount: Option<&Value>) -> Result<u32, Refusal> {
    let count = amount.map_or(Some(1), |amount| amount.as_u64()?.try_into().ok());
    count.filter(|count| *count > 0).ok_or_else(|| Refusal::invalid(msg!("chat.bad_amount")))
}

fn tip(amount: Option<&Value>, currency: Option<&str>) -> Result<Act, Refusal> {
    match (amount.and_then(money::micros), currency.and_then(money::currency)) {
        (Some(amount_micros), Some(currency)) => Ok(Act::Tip { amount_micros, currency }),
        _ => Err(Refusal::invalid(msg!("chat.bad_tip"))),
    }
}
