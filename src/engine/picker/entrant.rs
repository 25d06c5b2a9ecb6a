//! One person in the drum. Invariant: `name` may be published, and `id` never is.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::{Contact, WEIGHT_SUM_LIMIT, names};

pub const ENTRANTS_MAX: usize = 1_000_000;
/// The most tickets of one entrant. It leaves room for auction bids.
pub const WEIGHT_MAX: u64 = 1_000_000_000;

const _: () = assert!(ENTRANTS_MAX as u64 * WEIGHT_MAX < WEIGHT_SUM_LIMIT);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// A steady, private key: `PLATFORM:USER_ID` for a chatter, or `name:FOLDED` for a listed name.
    pub id: String,
    /// As [`names::shown`] gives it, and no longer than [`names::NAME_MAX`].
    pub name: String,
    /// Tickets, from 1 to [`WEIGHT_MAX`].
    pub weight: u64,
    /// Such as `subscriber`, `vip` or `moderator`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<String>,
    /// A subscriber's tier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tier: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<Box<Account>>,
}

/// How the host can reach someone who entered from chat. The login is never published.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub login: String,
    /// The colour of their name in chat, which the overlay may show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// They came from the panel's rehearsal box.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rehearsal: bool,
}

impl Entrant {
    /// Whether this has more tickets than `known`, or a role or tier that it lacks.
    pub(super) fn adds_to(&self, known: &Self) -> bool {
        self.weight > known.weight
            || self.tier > known.tier
            || self.roles.iter().any(|role| !known.roles.contains(role))
    }

    pub(super) fn gain_roles<'a>(&mut self, roles: impl Iterator<Item = &'a str>, tier: Option<u8>) {
        for role in roles {
            if !self.roles.iter().any(|own| own == role) {
                self.roles.push(role.into());
            }
        }
        self.tier = self.tier.max(tier);
    }

    /// How to reach them, if they entered from chat.
    pub fn contact(&self) -> Option<Contact> {
        let login = self.account.as_ref()?.login.clone();
        Some(Contact { platform: self.id.split_once(':')?.0.into(), login })
    }

    /// Someone known by name alone. The key comes from the unmasked text, so that two addresses that
    /// are masked alike stay two people; it is then a hash, so that no address is kept.
    pub fn named(name: &str, weight: u64) -> Self {
        let tidy = names::tidy(name);
        let whole = tidy.trim_start_matches(['@', ' ']);
        let (name, key) = (names::mask_addresses(whole), names::fold(whole));
        let id = if name == whole {
            format!("name:{key}")
        } else {
            format!("address:{}", hex::encode(&Sha256::digest(key)[..16]))
        };
        Self { id, name, weight, roles: Vec::new(), tier: None, account: None }
    }
}
