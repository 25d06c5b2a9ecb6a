//! Winners who entered from chat: hearing them, and judging whether they spoke in time.
//!
//! Invariant: a winner is taken up only after the show, so nothing here can give a result away.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::super::{Account, Picker, Redraw};
use super::PickerChat;
use super::options::GiveawayOptions;
use super::telling::Telling;
use crate::engine::audience::{Audience, ChatMessage, Moment, Read, ReplyKind, Standing, Timer};
use crate::engine::{Game, Refusal, UnixMs, WinState};
use crate::msg;

/// Past this, the oldest settled winners make room, and then further ones are not followed.
const WINNERS_MAX: usize = 100;
const WORDS_MAX: usize = 5;
/// How long a winner's words are listened for when no claim is open.
const HEARD_MS: u64 = 180_000;
/// Viewers see that the time is up before the names roll again.
const REDRAW_AFTER_MS: u64 = 3000;

pub(super) const CLAIMED: ReplyKind = ReplyKind::new("claimed", "reply.claimed", &["name"]);
pub(super) const SILENT: ReplyKind = ReplyKind::new("silent", "reply.silent", &["name"]);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Winner {
    /// From 1.
    pub place: usize,
    press: u64,
    pub id: String,
    pub name: String,
    pub account: Account,
    pub shown_at: UnixMs,
    pub claim: PrizeClaim,
    /// The announcement has yet to go out on their own platform.
    #[serde(default)]
    pub is_untold: bool,
    /// The latest try at it. It is not stored, so a restart makes another.
    #[serde(skip)]
    pub telling: Option<Telling>,
    /// The host has been asked whether their bot is running.
    #[serde(default)]
    is_bot_doubted: bool,
    /// The state that their win is yet to be given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mark: Option<WinState>,
}

/// Whether a winner has spoken up for their prize.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum PrizeClaim {
    NotAsked,
    Waiting { timer: Timer },
    Claimed { at: UnixMs },
    Silent { at: UnixMs, deadline: UnixMs, redraw_at: Option<UnixMs> },
}

impl PrizeClaim {
    pub fn timer(&self) -> Option<&Timer> {
        if let Self::Waiting { timer } = self { Some(timer) } else { None }
    }

    pub fn timer_mut(&mut self) -> Option<&mut Timer> {
        if let Self::Waiting { timer } = self { Some(timer) } else { None }
    }

    pub fn is_silent(&self) -> bool {
        matches!(self, Self::Silent { .. })
    }

    /// Whether they have been judged, either way.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Claimed { .. } | Self::Silent { .. })
    }

    fn redraw_at(&self) -> Option<UnixMs> {
        if let Self::Silent { redraw_at, .. } = self { *redraw_at } else { None }
    }

    /// Whether the prize can still be lost with no press.
    pub fn is_open(&self) -> bool {
        self.timer().is_some() || self.redraw_at().is_some()
    }
}

impl Winner {
    pub fn platform(&self) -> &str {
        self.id.split(':').next().unwrap_or_default()
    }

    /// When their time is up. It is not, while their announcement is still on its way.
    pub fn deadline(&self, moment: &Moment) -> Option<UnixMs> {
        let is_on_its_way = self.telling.is_some_and(Telling::is_awaited);
        self.claim.timer().filter(|_| !is_on_its_way)?.deadline(moment)
    }

    pub fn heard_until(&self) -> UnixMs {
        self.shown_at + HEARD_MS
    }

    pub fn is_heard(&self, now: UnixMs) -> bool {
        self.claim.is_open() || now < self.heard_until()
    }

    /// Brings times that were stored before the clock was set back up to it.
    fn limit_times(&mut self, now: UnixMs) {
        self.shown_at = self.shown_at.min(now);
        if let PrizeClaim::Silent { redraw_at: Some(at), .. } = &mut self.claim {
            *at = (*at).min(now + REDRAW_AFTER_MS);
        }
    }
}

impl PickerChat {
    /// Lets go of winners who have lost their place, and takes up the new ones once they are shown.
    pub(super) fn follow_winners(&mut self, standing: Standing<Picker>, audience: &mut Audience) {
        let picker = standing.game;
        let places = picker.winners();
        let now = audience.moment.now;
        let holds = |winner: &Winner| {
            let place = places.get(winner.place - 1);
            place.is_some_and(|place| place.press == winner.press && place.state != WinState::Void)
        };
        self.state.winners.retain(holds);
        for winner in &mut self.state.winners {
            winner.limit_times(now);
            let is_asked = winner.claim.is_open() || winner.claim.is_silent();
            if is_asked && places[winner.place - 1].state == WinState::Delivered {
                winner.claim = PrizeClaim::NotAsked;
            }
        }
        let winners = &self.state.winners;
        self.words.retain(|id, _| winners.iter().any(|winner| winner.id == *id));
        let known = self.press_seen.max(self.state.press);
        if standing.is_showing || known == picker.presses() {
            return;
        }
        self.press_seen = picker.presses();

        let seconds = standing.options.claim.seconds;
        let claim = match seconds {
            0 => PrizeClaim::NotAsked,
            _ => PrizeClaim::Waiting { timer: Timer::new(now, u64::from(seconds) * 1000) },
        };
        let fresh = places.iter().zip(1..).filter(|(place, _)| place.press > known);
        let from_chat = fresh.filter_map(|(place, number)| {
            let winner = Winner {
                place: number,
                press: place.press,
                id: place.id.clone(),
                name: place.name.clone(),
                account: *picker.entrant(&place.id)?.account.clone()?,
                shown_at: now,
                claim: claim.clone(),
                mark: None,
                is_untold: true,
                telling: None,
                is_bot_doubted: false,
            };
            Some(winner)
        });
        for winner in from_chat.take(WINNERS_MAX) {
            self.state.press = picker.presses();
            self.take_up(winner, standing, audience);
        }
    }

    fn take_up(&mut self, winner: Winner, standing: Standing<Picker>, audience: &mut Audience) {
        let winners = &mut self.state.winners;
        if winners.len() >= WINNERS_MAX {
            let Some(settled) = winners.iter().position(|winner| !winner.claim.is_open()) else { return };
            winners.remove(settled);
        }
        winners.push(winner);
        self.tell_winner(self.state.winners.len() - 1, standing, audience);
    }

    pub(super) fn hear_winner(&mut self, message: &ChatMessage, id: &str, audience: &mut Audience) {
        let is_theirs = |winner: &&Winner| winner.id == id && audience.is_after(message, winner.shown_at);
        let is_in_time = |winner: &&Winner| match winner.claim {
            PrizeClaim::Waiting { .. } => audience.is_by(message, winner.deadline(&audience.moment)),
            PrizeClaim::Silent { deadline, .. } => audience.is_by(message, Some(deadline)),
            PrizeClaim::NotAsked | PrizeClaim::Claimed { .. } => false,
        };
        let theirs: Vec<&Winner> = self.state.winners.iter().filter(is_theirs).collect();
        if theirs.is_empty() {
            return;
        }
        let claimed: Vec<usize> = theirs.into_iter().filter(is_in_time).map(|winner| winner.place).collect();
        for place in claimed {
            self.grant(place, false, message.rehearsal, audience);
        }
        let words = self.words.entry(id.into()).or_default();
        words.push_back((message.at.min(audience.moment.now), message.text.clone()));
        words.drain(..words.len().saturating_sub(WORDS_MAX));
    }

    pub(super) fn accept_claim(&mut self, place: usize, audience: &mut Audience) -> Result<(), Refusal> {
        let is_unsettled = |winner: &Winner| winner.claim.timer().is_some() || winner.claim.is_silent();
        if !self.state.winners.iter().any(|winner| winner.place == place && is_unsettled(winner)) {
            return Err(Refusal::conflict("no_claim", msg!("audience.no_claim")));
        }
        self.grant(place, true, false, audience);
        Ok(())
    }

    fn grant(&mut self, place: usize, by_host: bool, rehearsal: bool, audience: &mut Audience) {
        let Some(winner) = self.state.winners.iter_mut().find(|winner| winner.place == place) else { return };
        winner.mark = Some(WinState::Owed);
        winner.claim = PrizeClaim::Claimed { at: audience.moment.now };
        let name = winner.name.clone();
        let rehearsal = rehearsal || winner.account.rehearsal;
        let fields = json!({ "place": place, "for": name, "by_host": by_host, "rehearsal": rehearsal });
        self.note("claim", msg!("audience.note_claimed", name = name.as_str(), place = place), fields);
        audience.tell(Picker::NAME, &CLAIMED, &[("name", name.into())], rehearsal);
    }

    pub(super) fn waive_claims(&mut self) {
        let open = self.state.winners.iter_mut().filter(|winner| winner.claim.is_open());
        open.for_each(|winner| winner.claim = PrizeClaim::NotAsked);
    }

    /// `false` if someone's time is up, but their platform may not have been heard.
    pub(super) fn judge_claims(
        &mut self,
        read: &Read,
        options: &GiveawayOptions,
        audience: &mut Audience,
    ) -> bool {
        let moment = audience.moment;
        let mut all_judged = true;
        for index in 0..self.state.winners.len() {
            let winner = &mut self.state.winners[index];
            let Some(deadline) = winner.deadline(&moment).filter(|deadline| *deadline <= read.began_at)
            else {
                continue;
            };
            if !read.proves_silence_on(winner.platform()) {
                all_judged = false;
                continue;
            }
            let is_real = !winner.account.rehearsal;
            if is_real && !winner.is_bot_doubted && audience.is_bot_quiet(winner.platform(), winner.shown_at)
            {
                winner.is_bot_doubted = true;
                audience.lose_time("bot", winner.shown_at);
                continue;
            }
            let redraw_at = options.claim.redraw.then_some(moment.now + REDRAW_AFTER_MS);
            winner.mark = Some(WinState::Unclaimed);
            winner.claim = PrizeClaim::Silent { at: moment.now, deadline, redraw_at };
            let name = winner.name.clone();
            let place = winner.place;
            audience.tell(Picker::NAME, &SILENT, &[("name", name.as_str().into())], winner.account.rehearsal);
            let text = msg!("audience.note_silent", name = name.as_str(), place = place);
            self.note("no_claim", text, json!({ "place": place, "for": name }));
        }
        all_judged
    }

    /// The states that silences and claims have given to wins, by place.
    pub(super) fn take_marks(&mut self) -> Vec<(usize, WinState)> {
        self.state.winners.iter_mut().filter_map(|winner| Some((winner.place, winner.mark.take()?))).collect()
    }

    /// When the first automatic redraw is due.
    pub(super) fn redraw_at(&self) -> Option<UnixMs> {
        self.state.winners.iter().filter_map(|winner| winner.claim.redraw_at()).min()
    }

    /// The redraw that is due. It is offered once: if the picker refuses, the host decides.
    pub(super) fn take_redraw(&mut self, audience: &Audience) -> Option<Redraw> {
        let now = audience.moment.now;
        let (place, name) = self.state.winners.iter_mut().find_map(|winner| match &mut winner.claim {
            PrizeClaim::Silent { redraw_at, .. } => {
                redraw_at.take_if(|at| *at <= now).map(|_| (winner.place, winner.name.clone()))
            }
            _ => None,
        })?;
        let reason = msg!("audience.reason_silent").render(audience.moment.language);
        Some(Redraw { place, name: Some(name), reason, ..Redraw::default() })
    }
}
