//! The host's choices about giveaways from chat.

use serde::{Deserialize, Serialize};

use super::super::{Entrant, Picker};
use crate::engine::audience::{ChatOptions, Keyword, KeywordUse, Role, SECONDS_MAX, Viewer};
use crate::engine::{Refusal, within};
use crate::msg;

const EXTRA_TICKETS_MAX: u32 = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GiveawayOptions {
    pub(super) entry: EntryOptions,
    pub(super) tickets: Tickets,
    pub(super) claim: ClaimOptions,
    pub(super) moderators: ModeratorOptions,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EntryOptions {
    pub keyword: Keyword,
    /// Any chat line enters, keyword or not.
    pub everyone: bool,
    /// 0 leaves the closing to the host.
    pub seconds: u32,
    /// One of these roles is needed. Empty lets anyone in.
    pub only: Vec<Role>,
    pub broadcaster: bool,
}

impl Default for EntryOptions {
    fn default() -> Self {
        let keyword = Keyword::usual("!join");
        Self { keyword, everyone: false, seconds: 0, only: Vec::new(), broadcaster: false }
    }
}

impl EntryOptions {
    pub fn lets_in(&self, viewer: &Viewer) -> bool {
        self.only.is_empty() || self.only.iter().any(|role| viewer.has(*role))
    }
}

/// On top of the one ticket that everyone has. They add up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Tickets {
    tier1: u32,
    tier2: u32,
    tier3: u32,
    vip: u32,
    moderator: u32,
}

/// A role as an entrant has it.
pub(super) fn role_name(role: Role) -> &'static str {
    match role {
        Role::Subscriber => "subscriber",
        Role::Vip => "vip",
        Role::Moderator => "moderator",
        Role::Broadcaster => "broadcaster",
        Role::Follower => "follower",
    }
}

impl Tickets {
    /// All of a person's tickets. A higher tier never has fewer than a lower one.
    pub fn of(&self, has: impl Fn(Role) -> bool, tier: u8) -> u64 {
        let tiers = [self.tier1, self.tier2, self.tier3].into_iter().take(tier.into());
        let roles = [(Role::Vip, self.vip), (Role::Moderator, self.moderator)].into_iter();
        let by_role: u32 = roles.filter(|(role, _)| has(*role)).map(|(_, extra)| extra).sum();
        u64::from(1 + tiers.max().unwrap_or(0) + by_role)
    }

    fn of_entrant(&self, entrant: &Entrant) -> u64 {
        let has = |role| entrant.roles.iter().any(|name| name == role_name(role));
        self.of(has, entrant.tier.unwrap_or(0))
    }

    /// The new tickets, by id, of those who entered from chat under the `old` rule. Tickets that the host
    /// has set by hand stay.
    pub fn changes_from(&self, old: Self, picker: &Picker) -> Vec<(String, u64)> {
        let mut changes = Vec::new();
        for entrant in picker.entrants().filter(|entrant| entrant.account.is_some()) {
            let weight = self.of_entrant(entrant);
            if entrant.weight == old.of_entrant(entrant) && entrant.weight != weight {
                changes.push((entrant.id.clone(), weight));
            }
        }
        changes
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ClaimOptions {
    /// 0 asks for no claim.
    pub seconds: u32,
    /// Whether silence leads to a redraw with no press.
    pub redraw: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ModeratorOptions {
    pub on: bool,
    pub open_keyword: Keyword,
    pub close_keyword: Keyword,
    pub draw_keyword: Keyword,
}

impl Default for ModeratorOptions {
    fn default() -> Self {
        Self {
            on: false,
            open_keyword: Keyword::usual("!open"),
            close_keyword: Keyword::usual("!close"),
            draw_keyword: Keyword::usual("!winner"),
        }
    }
}

impl ChatOptions for GiveawayOptions {
    fn validate(&mut self) -> Result<(), Refusal> {
        within("entry.seconds", self.entry.seconds, 0..=SECONDS_MAX)?;
        within("claim.seconds", self.claim.seconds, 0..=SECONDS_MAX)?;
        let Tickets { tier1, tier2, tier3, vip, moderator } = self.tickets;
        for extra in [tier1, tier2, tier3, vip, moderator] {
            within("tickets", extra, 0..=EXTRA_TICKETS_MAX)?;
        }
        self.entry.only.sort_unstable();
        self.entry.only.dedup();
        Ok(())
    }

    fn commands(&self) -> Vec<KeywordUse> {
        let moderators = &self.moderators;
        if !moderators.on {
            return Vec::new();
        }
        vec![
            KeywordUse::new(&moderators.open_keyword, msg!("audience.use_open")),
            KeywordUse::new(&moderators.close_keyword, msg!("audience.use_close")),
            KeywordUse::new(&moderators.draw_keyword, msg!("audience.use_winner")),
        ]
    }

    fn payments(&self) -> Option<Vec<&'static str>> {
        let favours_subs = self.entry.only.contains(&Role::Subscriber) || self.tickets.of(|_| false, 3) > 1;
        Some(if favours_subs { vec!["subs"] } else { Vec::new() })
    }
}
