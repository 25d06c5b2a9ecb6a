//! Winners who entered from chat: telling them, hearing them, and judging whether they spoke in time.
//!
//! Invariant: a winner is taken up only after the show, so nothing here can give a result away.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::gap::Timer;
use super::replies::{Kind, Topic};
use super::{ChatMessage, Floor};
use crate::engine::picker::{Account, Picker, Redraw};
use crate::engine::{Refusal, UnixMs};
use crate::msg;

/// Past this, the oldest settled winners make room, and then further ones are not followed.
const WINNERS_MAX: usize = 100;
const WORDS_MAX: usize = 5;
/// How long a winner's words are listened for when no claim is open.
const HEARD_MS: u64 = 180_000;
/// Viewers see that the time is up before the names roll again.
const REDRAW_AFTER_MS: u64 = 3000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Winner {
    /// From 1.
    pub place: usize,
    press: u64,
    pub id: String,
    pub name: String,
    pub account: Account,
    pub shown_at: UnixMs,
    pub claim: Claim,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub(super) enum Claim {
    NotAsked,
    Waiting { timer: Timer },
    Claimed { at: UnixMs },
    Silent { at: UnixMs, deadline: UnixMs, redraw_at: Option<UnixMs> },
}

impl Claim {
    pub fn timer(&self) -> Option<&Timer> {
        if let Self::Waiting { timer } = self { Some(timer) } else { None }
    }

    pub fn timer_mut(&mut self) -> Option<&mut Timer> {
        if let Self::Waiting { timer } = self { Some(timer) } else { None }
    }

    /// Whether the prize can still be lost with no press.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Waiting { .. } | Self::Silent { redraw_at: Some(_), .. })
    }
}

impl Winner {
    pub fn platform(&self) -> &str {
        self.id.split(':').next().unwrap_or_default()
    }

    pub fn is_heard(&self, now: UnixMs) -> bool {
        self.claim.is_open() || now < self.shown_at + HEARD_MS
    }

    pub fn alarms(&self) -> impl Iterator<Item = UnixMs> {
        let redraw = if let Claim::Silent { redraw_at, .. } = self.claim { redraw_at } else { None };
        redraw.into_iter().chain([self.shown_at + HEARD_MS])
    }
}

impl Floor {
    /// Lets go of winners who have lost their place, and takes up the new ones once they are shown.
    pub fn follow_winners(&mut self, picker: &Picker, round: u64, is_showing: bool) {
        let seen = Some((round, picker.presses(), is_showing));
        if std::mem::replace(&mut self.looked_at, seen) == seen {
            return;
        }
        self.asks.drop_winner();
        let places = picker.winners();
        let holds =
            |winner: &Winner| places.get(winner.place - 1).is_some_and(|place| place.press == winner.press);
        self.state.winners.retain(holds);
        let winners = &self.state.winners;
        self.words.retain(|id, _| winners.iter().any(|winner| winner.id == *id));
        if is_showing {
            return;
        }
        let (now, seconds) = (self.moment.now, self.options.claim.seconds);
        let claim = match seconds {
            0 => Claim::NotAsked,
            _ => Claim::Waiting { timer: Timer::new(now, u64::from(seconds) * 1000) },
        };
        let known = std::mem::replace(&mut self.press_seen, picker.presses()).max(self.state.press);
        let fresh = places.iter().zip(1..).filter(|(place, _)| place.press > known);
        let from_chat = fresh.filter_map(|(place, number)| {
            let account = *picker.entrant(&place.id)?.account.clone()?;
            let (id, name, claim) = (place.id.clone(), place.name.clone(), claim.clone());
            let winner =
                Winner { place: number, press: place.press, id, name, account, shown_at: now, claim };
            Some((winner, place.label()))
        });
        for (winner, prize) in from_chat.take(WINNERS_MAX).collect::<Vec<_>>() {
            self.state.press = picker.presses();
            self.take_up(winner, prize);
        }
    }

    fn take_up(&mut self, winner: Winner, prize: Option<&str>) {
        let winners = &mut self.state.winners;
        if winners.len() >= WINNERS_MAX {
            let Some(settled) = winners.iter().position(|winner| !winner.claim.is_open()) else { return };
            winners.remove(settled);
        }
        let prize =
            prize.map_or_else(|| msg!("audience.the_giveaway").render(self.moment.language), Into::into);
        let seconds = self.options.claim.seconds;
        let args =
            [("name", winner.name.as_str().into()), ("prize", prize.into()), ("seconds", seconds.into())];
        let kind = if seconds == 0 { Kind::Winner } else { Kind::WinnerMustClaim };
        self.tell(Topic::Picker, kind, &args, winner.account.rehearsal);
        self.state.winners.push(winner);
    }

    pub(super) fn hear_winner(&mut self, message: &ChatMessage, id: &str) {
        let is_theirs = |winner: &Winner| winner.id == id && self.is_after(message, winner.shown_at);
        let is_in_time = |winner: &&Winner| match winner.claim {
            Claim::Waiting { timer } => self.is_by(message, timer.deadline(&self.moment)),
            Claim::Silent { deadline, .. } => self.is_by(message, Some(deadline)),
            Claim::NotAsked | Claim::Claimed { .. } => false,
        };
        if !self.state.winners.iter().any(is_theirs) {
            return;
        }
        let claimed = self.state.winners.iter().filter(|winner| is_theirs(winner)).filter(is_in_time);
        for place in claimed.map(|winner| winner.place).collect::<Vec<_>>() {
            self.grant(place, false, message.rehearsal);
        }
        let words = self.words.entry(id.into()).or_default();
        words.push_back((message.at.min(self.moment.now), message.text.clone()));
        words.drain(..words.len().saturating_sub(WORDS_MAX));
    }

    /// The host counts a winner as present, whatever chat showed.
    pub fn accept_claim(&mut self, place: usize) -> Result<(), Refusal> {
        let is_unsettled =
            |winner: &Winner| matches!(winner.claim, Claim::Waiting { .. } | Claim::Silent { .. });
        if !self.state.winners.iter().any(|winner| winner.place == place && is_unsettled(winner)) {
            return Err(Refusal::conflict("no_claim", msg!("audience.no_claim")));
        }
        self.grant(place, true, false);
        Ok(())
    }

    fn grant(&mut self, place: usize, by_host: bool, rehearsal: bool) {
        let Some(winner) = self.state.winners.iter_mut().find(|winner| winner.place == place) else { return };
        winner.claim = Claim::Claimed { at: self.moment.now };
        let (name, rehearsal) = (winner.name.clone(), rehearsal || winner.account.rehearsal);
        let fields = json!({ "place": place, "for": name, "by_host": by_host, "rehearsal": rehearsal });
        self.note("claim", msg!("audience.note_claimed", name = name.as_str(), place = place), fields);
        self.tell(Topic::Picker, Kind::Claimed, &[("name", name.into())], rehearsal);
    }

    pub(super) fn waive_claims(&mut self) {
        let open = self.state.winners.iter_mut().filter(|winner| winner.claim.is_open());
        open.for_each(|winner| winner.claim = Claim::NotAsked);
    }

    /// `false` if someone's time is up, but their platform may not have been heard.
    pub(super) fn judge_claims(&mut self, read_at: UnixMs, is_heard: impl Fn(&str) -> bool) -> bool {
        let (moment, mut all_judged) = (self.moment, true);
        for index in 0..self.state.winners.len() {
            let winner = &mut self.state.winners[index];
            let deadline = winner.claim.timer().and_then(|timer| timer.deadline(&moment));
            let Some(deadline) = deadline.filter(|deadline| *deadline <= read_at) else { continue };
            if !is_heard(winner.platform()) {
                all_judged = false;
                continue;
            }
            let redraw_at = self.options.claim.redraw.then_some(moment.now + REDRAW_AFTER_MS);
            winner.claim = Claim::Silent { at: moment.now, deadline, redraw_at };
            let (name, place, rehearsal) = (winner.name.clone(), winner.place, winner.account.rehearsal);
            let text = msg!("audience.note_silent", name = name.as_str(), place = place);
            self.note("no_claim", text, json!({ "place": place, "for": name }));
            self.tell(Topic::Picker, Kind::Silent, &[("name", name.into())], rehearsal);
        }
        all_judged
    }

    /// The redraw that is due, if any. It is offered once: if the picker refuses, the host decides.
    pub fn take_redraw(&mut self) -> Option<Redraw> {
        let (now, is_free) = (self.moment.now, self.state.gap.is_none());
        let place = self.state.winners.iter_mut().find_map(|winner| match &mut winner.claim {
            Claim::Silent { redraw_at, .. } => {
                redraw_at.take_if(|at| is_free && *at <= now).map(|_| winner.place)
            }
            _ => None,
        })?;
        let reason = msg!("audience.reason_silent").render(self.moment.language);
        Some(Redraw { place, reason, ..Redraw::default() })
    }
}
