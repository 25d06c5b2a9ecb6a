//! The host's choices about giveaways from chat.

use serde::{Deserialize, Serialize};

use super::super::Entrant;
use super::giving::Earn;
use crate::engine::audience::{ChatOptions, Keyword, KeywordUse, Role, SECONDS_MAX, Viewer};
use crate::engine::{Refusal, within};
use crate::msg;

const EXTRA_TICKETS_MAX: u32 = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GiveawayOptions {
    pub(super) entry: EntryOptions,
    pub(super) tickets: Tickets,
    pub(super) claim: ClaimOptions,
    pub(super) moderators: ModeratorOptions,
    pub(super) earn: Earn,
    /// Asks for one's tickets and chance.
    pub(super) tickets_keyword: Keyword,
}

impl Default for GiveawayOptions {
    fn default() -> Self {
        Self {
            entry: EntryOptions::default(),
            tickets: Tickets::default(),
            claim: ClaimOptions::default(),
            moderators: ModeratorOptions::default(),
            earn: Earn::default(),
            tickets_keyword: Keyword::usual("!tickets"),
        }
    }
}

impl GiveawayOptions {
    pub(super) fn gives_same_tickets_as(&self, other: &Self) -> bool {
        self.tickets == other.tickets && self.earn == other.earn
    }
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
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GiveawayTickets"))]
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

    pub fn of_entrant(&self, entrant: &Entrant) -> u64 {
        let has = |role| entrant.roles.iter().any(|name| name == role_name(role));
        self.of(has, entrant.tier.unwrap_or(0))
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
    pub reroll: bool,
    pub reroll_keyword: Keyword,
    /// Whether they can give a viewer tickets.
    pub tickets: bool,
    pub tickets_keyword: Keyword,
}

impl Default for ModeratorOptions {
    fn default() -> Self {
        Self {
            on: false,
            open_keyword: Keyword::usual("!open"),
            close_keyword: Keyword::usual("!close"),
            draw_keyword: Keyword::usual("!winner"),
            reroll: false,
            reroll_keyword: Keyword::usual("!reroll"),
            tickets: false,
            tickets_keyword: Keyword::usual("!addtickets"),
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
        self.earn.validate()
    }

    fn commands(&self) -> Vec<KeywordUse> {
        let moderators = &self.moderators;
        if !moderators.on {
            return Vec::new();
        }
        let mut commands = vec![
            KeywordUse::new(&moderators.open_keyword, msg!("audience.use_open")),
            KeywordUse::new(&moderators.close_keyword, msg!("audience.use_close")),
            KeywordUse::new(&moderators.draw_keyword, msg!("audience.use_winner")),
        ];
        if moderators.reroll {
            commands.push(KeywordUse::new(&moderators.reroll_keyword, msg!("audience.use_reroll")));
        }
        if moderators.tickets {
            commands.push(KeywordUse::new(&moderators.tickets_keyword, msg!("audience.use_grant")));
        }
        commands
    }

    fn payments(&self) -> Option<Vec<&'static str>> {
        let favours_subs = self.entry.only.contains(&Role::Subscriber) || self.tickets.of(|_| false, 3) > 1;
        let takes_money = self.earn.tips.micros > 0;
        let ways = [
            ("bits", self.earn.bits > 0),
            ("subs", favours_subs || self.earn.gifts > 0),
            ("super_chats", takes_money),
            ("tips", takes_money),
        ];
        Some(ways.into_iter().filter(|(_, is_on)| *is_on).map(|(way, _)| way).collect())
    }
}
