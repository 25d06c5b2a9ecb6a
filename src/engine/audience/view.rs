//! The `chat` field of each game's view, and the panel's desk.
//!
//! Invariant: both are bounded, and a view holds shown names only: no id, login or message.

use serde_json::{Value, json};

use super::claims::{Claim, Winner};
use super::entry::Entry;
use super::turns::Earned;
use super::{Floor, Tickets, Topic, TurnGame};

const CLAIMS_SHOWN_MAX: usize = 3;
const NEXT_SHOWN_MAX: usize = 3;

fn turn_view(turn: &Earned) -> Value {
    json!({ "name": turn.viewer.name, "cause": turn.cause, "rehearsal": turn.rehearsal })
}

fn claim_view(winner: &Winner) -> Value {
    let mut view = json!(winner.claim);
    (view["place"], view["name"]) = (winner.place.into(), winner.name.as_str().into());
    view
}

impl Floor {
    /// Null while chat has no part in the game.
    pub fn view(&self, topic: Topic) -> Value {
        let mut view = match topic {
            Topic::Ring => self.turns_view(TurnGame::Ring),
            Topic::Reels => self.turns_view(TurnGame::Reels),
            Topic::Picker => self.giveaway_view(),
            Topic::Bingo => self.bingo_view(),
        };
        if let Some(view) = &mut view {
            view["notices"] = json!(self.voice.notices[topic as usize]);
        }
        view.into()
    }

    fn bingo_view(&self) -> Option<Value> {
        let mut view = json!(Some(&self.options.bingo).filter(|bingo| bingo.on)?);
        view["claims"] = self.asks.needs_claims.into();
        Some(view)
    }

    fn giveaway_view(&self) -> Option<Value> {
        let state = &self.state;
        if state.entry == Entry::NeverOpened && state.winners.is_empty() {
            return None;
        }
        let entry = state.entry.window().map(|window| {
            let (keyword, only) = (&window.keyword, &self.options.entry.only);
            json!({ "keyword": keyword, "timer": window.timer, "closing": window.is_closing, "only": only })
        });
        let mut asked: Vec<&Winner> = state.winners.iter().filter(|it| it.claim != Claim::NotAsked).collect();
        // Those who must speak come first, and then the latest to be judged.
        asked.sort_by_key(|winner| match winner.claim {
            Claim::Claimed { at } | Claim::Silent { at, .. } => u64::MAX - at,
            _ => 0,
        });
        Some(json!({
            "entry": entry,
            "tickets": Some(self.options.tickets).filter(|tickets| *tickets != Tickets::default()),
            "claims": asked.iter().take(CLAIMS_SHOWN_MAX).map(|winner| claim_view(winner)).collect::<Value>(),
            "unclaimed": asked.iter().filter(|winner| winner.claim.timer().is_some()).count(),
        }))
    }

    fn turns_view(&self, game: TurnGame) -> Option<Value> {
        let (options, line) = (self.options.turns(game), &self.lines[game as usize]);
        let (queue, is_reels) = (line.queue.all(), game == TurnGame::Reels);
        (options.is_on() || line.playing.is_some() || !queue.is_empty()).then(|| {
            json!({
                "earn": {
                    "keyword": options.command.then_some(&options.keyword),
                    "reward": self.offer(game).map(|offer| offer.title),
                    "sub": options.sub, "super_chat": options.super_chat,
                    "gifts": options.gifts, "bits": options.bits, "raiders": options.raiders,
                },
                "pick_keyword": is_reels.then_some(&self.options.pick_keyword),
                "playing": line.playing.as_ref().map(|playing| turn_view(&playing.turn)),
                "next": queue.values().take(NEXT_SHOWN_MAX).map(turn_view).collect::<Value>(),
                "waiting": queue.len(),
                "paused": self.is_held(game),
            })
        })
    }

    /// What only the panel may see.
    pub fn desk(&self) -> Value {
        let winner = |winner: &Winner| {
            let words = self.words.get(&winner.id).into_iter().flatten();
            let mut view = claim_view(winner);
            (view["platform"], view["account"]) = (winner.platform().into(), json!(winner.account));
            view["account"]["profile"] = self.platforms.profile(&winner.id, &winner.account.login).into();
            view["messages"] = words.map(|(at, text)| json!({ "at": at, "text": text })).collect();
            view
        };
        let refusals = &self.refusals;
        json!({
            "options": self.options,
            "winners": self.state.winners.iter().map(winner).collect::<Value>(),
            "refused": {
                "total": refusals.rows.all().len(), "over_limit": refusals.over_limit.len(),
                "checking": refusals.checks_waiting(), "revision": refusals.revision,
            },
            "gap": self.state.gap,
            "ring": self.line_desk(TurnGame::Ring),
            "reels": self.line_desk(TurnGame::Reels),
            "paid": {
                "picker": self.options.entry_payments(),
                "ring": self.options.ring.payments(),
                "reels": self.options.reels.payments(),
            },
            "said": self.voice.said,
        })
    }

    fn line_desk(&self, game: TurnGame) -> Value {
        let line = &self.lines[game as usize];
        let row = |(id, turn): (&u64, &Earned)| {
            let mut view = turn_view(turn);
            view["id"] = (*id).into();
            view
        };
        json!({
            "paused": self.state.paused[game as usize],
            "queue": line.queue.all().iter().map(row).collect::<Value>(),
            "unplayed": line.unplayed.all().values().rev().collect::<Vec<_>>(),
            "turned_away": line.turned_away,
        })
    }
}
