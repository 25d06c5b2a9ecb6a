//! Telling a winner in chat.
//!
//! Invariant: where their own platform can be posted on, a winner has their whole time from the moment that
//! the announcement goes out there. If it can't go out, the host is asked.

use super::super::Picker;
use super::PickerChat;
use crate::engine::Game;
use crate::engine::audience::{Audience, ReplyKind, Standing};
use crate::msg;

pub(super) const WINNER: ReplyKind = ReplyKind::new("winner", "reply.winner", &["name", "prize"]);
pub(super) const WINNER_MUST_CLAIM: ReplyKind =
    ReplyKind::new("winner_must_claim", "reply.winner_must_claim", &["name", "prize", "seconds"]);

/// One try at announcing a winner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Telling {
    receipt: u64,
    /// Their platform could be posted on when it was sent.
    is_expected: bool,
}

impl Telling {
    pub fn is_awaited(self) -> bool {
        self.is_expected
    }
}

impl PickerChat {
    pub(super) fn tell_winner(&mut self, index: usize, standing: Standing<Picker>, audience: &mut Audience) {
        let winner = &mut self.state.winners[index];
        let label = standing.game.winners()[winner.place - 1].label();
        let prize = label.map_or_else(|| msg!("audience.the_giveaway").into(), Into::into);
        let seconds = standing.options.claim.seconds;
        let args = [("name", winner.name.as_str().into()), ("prize", prize), ("seconds", seconds.into())];
        let kind = if winner.claim.timer().is_some() { &WINNER_MUST_CLAIM } else { &WINNER };
        let receipt = if winner.account.rehearsal {
            audience.tell(Picker::NAME, kind, &args, true);
            None
        } else {
            audience.announce_with_receipt(Picker::NAME, kind, &args)
        };
        let is_expected = audience.platforms.can_post(winner.platform());
        winner.telling = receipt.map(|receipt| Telling { receipt, is_expected });
        winner.is_untold = receipt.is_some();
    }

    /// Tells those whose announcement was lost in a restart, or whose platform can only now be posted on.
    pub(super) fn tell_untold(&mut self, standing: Standing<Picker>, audience: &mut Audience) {
        for index in 0..self.state.winners.len() {
            let winner = &self.state.winners[index];
            let is_news = winner.is_heard(audience.moment.now) && !winner.claim.is_settled();
            let is_due = winner.is_untold && winner.telling.is_none() && is_news;
            if is_due && audience.platforms.can_post(winner.platform()) {
                self.tell_winner(index, standing, audience);
            }
        }
    }

    /// Takes the word on which platforms an announcement has gone out.
    pub(super) fn start_clock(
        &mut self,
        receipt: u64,
        posted_on: &[&str],
        seconds: u32,
        audience: &mut Audience,
    ) {
        for winner in &mut self.state.winners {
            let Some(telling) = winner.telling.take_if(|telling| telling.receipt == receipt) else {
                continue;
            };
            if posted_on.contains(&winner.platform()) {
                winner.is_untold = false;
                // The overlay's countdown runs ahead of chat by the stream's delay.
                let since = audience.moment.now.saturating_sub(audience.moment.delay_ms);
                if let Some(timer) = winner.claim.timer_mut() {
                    timer.renew(since, u64::from(seconds) * 1000);
                }
            } else if telling.is_expected {
                winner.is_untold = false;
                if winner.claim.timer().is_some() {
                    audience.lose_time("untold", winner.shown_at);
                }
            }
        }
    }
}
