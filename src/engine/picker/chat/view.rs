//! What pages are told of a giveaway from chat.
//!
//! Invariant: it is bounded, and the public view holds shown names only: no id, login or message.

use std::cmp::Reverse;

use serde::Serialize;

use super::PickerChat;
use super::claims::{PrizeClaim, Winner};
use super::entry::Entry;
use super::giving::{Earn, Uncounted};
use super::options::{GiveawayOptions, Tickets};
use crate::engine::UnixMs;
use crate::engine::audience::{Audience, Keyword, Role, Timer};

const CLAIMS_SHOWN_MAX: usize = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GiveawayView"))]
pub struct GiveawayChat {
    /// `None` unless it is open or closing.
    entry: Option<EntryView>,
    /// `None` while everyone has one ticket.
    tickets: Option<Tickets>,
    /// `None` while giving earns nothing.
    earn: Option<Earn>,
    /// The countdown to a draw that repeats.
    repeat: Option<RepeatView>,
    claims: Vec<ClaimView>,
    /// How many winners have yet to speak.
    unclaimed: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RepeatView {
    seconds: u32,
    timer: Timer,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EntryView {
    keyword: Option<Keyword>,
    timer: Option<Timer>,
    closing: bool,
    only: Vec<Role>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatClaim"))]
struct ClaimView {
    place: usize,
    name: String,
    #[serde(flatten)]
    claim: PrizeClaim,
}

impl ClaimView {
    fn of(winner: &Winner) -> Self {
        Self { place: winner.place, name: winner.name.clone(), claim: winner.claim.clone() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GiveawayDesk {
    winners: Vec<WinnerDesk>,
    refused: RefusedCounts,
    /// Money in another currency than the one that earns tickets, the newest first.
    uncounted: Vec<Uncounted>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AudienceWinner"))]
struct WinnerDesk {
    #[serde(flatten)]
    claim: ClaimView,
    platform: String,
    account: AccountDesk,
    messages: Vec<Words>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AccountDesk {
    login: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    rehearsal: bool,
    profile: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WinnerWords"))]
struct Words {
    at: UnixMs,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RefusedCounts {
    total: usize,
    over_limit: usize,
    checking: usize,
    /// Moves with every change, which tells the panel to search again.
    revision: u64,
}

impl PickerChat {
    pub(super) fn public_view(&self, options: &GiveawayOptions) -> Option<GiveawayChat> {
        let state = &self.state;
        if state.entry == Entry::NeverOpened && state.winners.is_empty() && state.repeat.is_none() {
            return None;
        }
        let entry = state.entry.window().map(|window| EntryView {
            keyword: window.keyword.clone(),
            timer: window.timer,
            closing: window.is_closing,
            only: options.entry.only.clone(),
        });
        let mut asked: Vec<&Winner> =
            state.winners.iter().filter(|winner| winner.claim != PrizeClaim::NotAsked).collect();
        // Those who must speak come first, and then the latest to be judged.
        asked.sort_by_key(|winner| match winner.claim {
            PrizeClaim::Claimed { at } | PrizeClaim::Silent { at, .. } => Some(Reverse(at)),
            _ => None,
        });
        Some(GiveawayChat {
            entry,
            tickets: Some(options.tickets).filter(|tickets| *tickets != Tickets::default()),
            earn: Some(options.earn.clone()).filter(Earn::is_on),
            repeat: state
                .repeat
                .as_ref()
                .map(|repeat| RepeatView { seconds: repeat.seconds, timer: repeat.timer }),
            claims: asked.iter().take(CLAIMS_SHOWN_MAX).map(|winner| ClaimView::of(winner)).collect(),
            unclaimed: asked.iter().filter(|winner| winner.claim.timer().is_some()).count(),
        })
    }

    pub(super) fn desk_view(&self, audience: &Audience) -> GiveawayDesk {
        let winner_desk = |winner: &Winner| {
            let words = self.words.get(&winner.id).into_iter().flatten();
            WinnerDesk {
                claim: ClaimView::of(winner),
                platform: winner.platform().into(),
                account: AccountDesk {
                    login: winner.account.login.clone(),
                    rehearsal: winner.account.rehearsal,
                    profile: audience.platforms.profile(&winner.id, &winner.account.login),
                },
                messages: words.map(|(at, text)| Words { at: *at, text: text.clone() }).collect(),
            }
        };
        let refusals = &self.refusals;
        GiveawayDesk {
            winners: self.state.winners.iter().map(winner_desk).collect(),
            uncounted: self.givers.latest_uncounted(),
            refused: RefusedCounts {
                total: refusals.rows.all().len(),
                over_limit: refusals.over_limit.len(),
                checking: refusals.checks_waiting(),
                revision: refusals.revision,
            },
        }
    }
}
