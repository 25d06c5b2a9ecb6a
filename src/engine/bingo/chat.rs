//! Bingo's part in chat: asking for a card, seeing it, and calling bingo.
//!
//! Invariant: a command that could give a ball away waits for the show to end, and no viewer's card
//! covers a winner or a card that the host is checking.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::card::Calls;
use super::{Award, Bingo, Command, Holder};
use crate::engine::audience::{
    Act, Asker, Audience, ChatMessage, ChatOptions, Keyword, KeywordUse, Needs, NoOrders, Part, ReplyKind,
    Rows, Standing, Stored, Task, rehearsal_note,
};
use crate::engine::{Game, Refusal};
use crate::msg;
use crate::text::Message;

/// The most winners that are named in one announcement.
const NAMED_MAX: usize = 10;
const LOOKS_WAITING_MAX: usize = 10;

const CARD: ReplyKind = ReplyKind::new("card", "reply.card", &["name", "card"]);
const CARD_LATER: ReplyKind = ReplyKind::new("card_later", "reply.card_later", &["name"]);
const NO_CARD: ReplyKind = ReplyKind::new("no_card", "reply.no_card", &["name", "keyword"]);
const NO_CARDS_LEFT: ReplyKind = ReplyKind::new("no_cards_left", "reply.no_cards_left", &["name"]);
const NO_BINGO: ReplyKind = ReplyKind::new("no_bingo", "reply.no_bingo", &["name"]);
const TOO_LATE: ReplyKind = ReplyKind::new("too_late", "reply.too_late", &["name", "stage"]);
const BINGO: ReplyKind = ReplyKind::new("bingo", "reply.bingo", &["name", "stage"]);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BingoOptions {
    bingo: BingoWords,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BingoWords {
    on: bool,
    keyword: Keyword,
    card_keyword: Keyword,
    claim_keyword: Keyword,
}

impl Default for BingoWords {
    fn default() -> Self {
        Self {
            on: false,
            keyword: Keyword::usual("!play"),
            card_keyword: Keyword::usual("!card"),
            claim_keyword: Keyword::usual("!bingo"),
        }
    }
}

impl ChatOptions for BingoOptions {
    fn commands(&self) -> Vec<KeywordUse> {
        if !self.bingo.on {
            return Vec::new();
        }
        vec![
            KeywordUse::new(&self.bingo.keyword, msg!("audience.use_deal")),
            KeywordUse::new(&self.bingo.card_keyword, msg!("audience.use_card")),
            KeywordUse::new(&self.bingo.claim_keyword, msg!("audience.use_bingo")),
        ]
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BingoChatView {
    #[serde(flatten)]
    words: BingoWords,
    /// Whether a card wins only when its holder calls bingo.
    claims: bool,
}

/// A stage's win, as far as it has been announced.
#[derive(PartialEq)]
struct ToldWin {
    round: u64,
    stage: usize,
    winners: usize,
}

/// How far the players have been held against the list of ignored names.
#[derive(Default)]
struct Screened {
    ignored: Vec<String>,
    round: u64,
    holders: u32,
    waiting: u32,
}

pub struct BingoChat {
    /// Keys of banned players, until the show under way has ended.
    bans: Rows<String>,
    screened: Screened,
    /// Those who have asked for a card in this batch of messages.
    joiners: Vec<Asker>,
    /// Those whose cards are being dealt.
    being_dealt: Vec<Asker>,
    /// Those who want their card on the overlay.
    lookers: VecDeque<Asker>,
    /// Those who have called bingo.
    callers: VecDeque<Asker>,
    told: Option<ToldWin>,
    /// A win from before the program started has been told already.
    has_looked: bool,
}

impl Default for BingoChat {
    fn default() -> Self {
        Self {
            bans: Rows::new("bingo-bans"),
            screened: Screened::default(),
            joiners: Vec::new(),
            being_dealt: Vec::new(),
            lookers: VecDeque::new(),
            callers: VecDeque::new(),
            told: None,
            has_looked: false,
        }
    }
}

impl Bingo {
    /// The title of the latest stage to have been won, if one of these cards has its pattern by now.
    fn missed_stage(&self, cards: &[u32]) -> Option<Message> {
        let rules = &self.state.rules;
        let won = (0..=self.state.stage).rev().find(|stage| self.wins.contains_key(stage))?;
        if self.wins[&won].winners.iter().any(|winner| cards.contains(&winner.card)) {
            return None;
        }
        let (pattern, calls) = (rules.stages[won].pattern(rules.balls), Calls::new(&self.state.called));
        let mut dealt = cards.iter().filter_map(|number| self.deck.card(*number));
        dealt
            .any(|card| pattern.completion(&card, &calls).is_some())
            .then(|| rules.stages[won].title(rules.balls))
    }

    /// The names of those who have won the stage in play.
    fn winners_names(&self) -> String {
        let winners = self.win().map_or(&[][..], |win| &win.winners);
        let mut names: Vec<String> =
            winners.iter().take(NAMED_MAX).map(|winner| winner.name.clone()).collect();
        if winners.len() > NAMED_MAX {
            names.push(format!("+{}", winners.len() - NAMED_MAX));
        }
        names.join(", ")
    }
}

/// The viewer's cards. One who has none is told when or how they get one.
fn cards_of<'a>(asker: &Asker, standing: Standing<'a, Bingo>, audience: &mut Audience) -> &'a [u32] {
    let cards = standing.game.cards_of(&asker.viewer.id());
    if cards.is_empty() && !standing.game.waiting.numbers_of(&asker.viewer.id()).is_empty() {
        audience.answer(Bingo::NAME, &CARD_LATER, asker, &[]);
    } else if cards.is_empty() {
        let args = [("keyword", standing.options.bingo.keyword.as_str().into())];
        audience.answer(Bingo::NAME, &NO_CARD, asker, &args);
    }
    cards
}

impl BingoChat {
    /// Takes out those who are banned or on the list of ignored names.
    fn remove_barred(&mut self, standing: Standing<Bingo>, audience: &Audience) -> Option<Task<Bingo>> {
        let bingo = standing.game;
        let ignored = &audience.options().ignored;
        let is_cleared = bingo.holders.last_number() < self.screened.holders;
        if self.screened.ignored != *ignored || self.screened.round != standing.round.id || is_cleared {
            self.screened =
                Screened { ignored: ignored.clone(), round: standing.round.id, ..Screened::default() };
        }
        let newcomers =
            bingo.holders.after(self.screened.holders).chain(bingo.waiting.after(self.screened.waiting));
        let is_ignored = |holder: &&Holder| {
            holder.is_chatter()
                && holder.login.iter().chain([&holder.name]).any(|name| audience.is_name_ignored(name))
        };
        let mut keys: Vec<String> = newcomers.filter(is_ignored).map(Holder::key).collect();
        self.screened.holders = bingo.holders.last_number();
        self.screened.waiting = bingo.waiting.last_number();

        keys.extend(self.bans.extract(|_| true));
        keys.sort_unstable();
        keys.dedup();
        (!keys.is_empty()).then(|| Task::new(Command::RemoveAll(keys)))
    }

    fn judge_call(&mut self, standing: Standing<Bingo>, audience: &mut Audience) -> Option<Task<Bingo>> {
        let bingo = standing.game;
        while let Some(caller) = self.callers.pop_front() {
            if !bingo.state.rules.claims || bingo.state.was_ended {
                continue;
            }
            let cards = cards_of(&caller, standing, audience);
            if let Some(card) = cards.iter().find(|card| bingo.is_in_time(**card)) {
                return Some(Task::asked_by(caller, Command::Award(Award { card: *card, name: None })));
            }
            if let Some(stage) = bingo.missed_stage(cards) {
                audience.answer(Bingo::NAME, &TOO_LATE, &caller, &[("stage", stage.into())]);
            } else if !cards.is_empty() {
                audience.answer(Bingo::NAME, &NO_BINGO, &caller, &[]);
            }
        }
        None
    }

    fn show_card(&mut self, standing: Standing<Bingo>, audience: &mut Audience) -> Option<Task<Bingo>> {
        let bingo = standing.game;
        if bingo.state.spot.is_some() {
            let is_over = bingo.is_glimpse_over(audience.moment.now);
            return is_over.then(|| Task::new(Command::Spot { card: None }));
        }
        while let Some(looker) = self.lookers.pop_front() {
            let Some(&card) = cards_of(&looker, standing, audience).first() else { continue };
            if bingo.fresh_win().is_none() {
                return Some(Task::new(Command::Glimpse { card }));
            }
            audience.answer(Bingo::NAME, &CARD, &looker, &[("card", card.into())]);
        }
        None
    }
}

impl Part<Bingo> for BingoChat {
    type Options = BingoOptions;
    type View = BingoChatView;
    type Desk = ();
    type Order = NoOrders;

    const REPLIES: &[ReplyKind] = &[CARD, CARD_LATER, NO_CARD, NO_CARDS_LEFT, NO_BINGO, TOO_LATE, BINGO];

    fn view(&self, standing: Standing<Bingo>, _audience: &Audience) -> Option<BingoChatView> {
        let words = &standing.options.bingo;
        words.on.then(|| BingoChatView { words: words.clone(), claims: standing.game.state.rules.claims })
    }

    fn lists(&mut self) -> Vec<&mut dyn Stored> {
        vec![&mut self.bans]
    }

    fn hear(&mut self, message: &ChatMessage, standing: Standing<Bingo>, audience: &mut Audience) {
        if message.act == Act::Ban {
            self.joiners.retain(|joiner| !joiner.viewer.is(&message.viewer));
            if standing.game.has_player(&message.viewer.id()) {
                self.bans.push(message.viewer.id());
            }
        }
        let words = &standing.options.bingo;
        if !words.on {
            return;
        }
        if audience.command(message, &words.keyword).is_some() {
            if !standing.game.was_removed(&message.viewer.id()) {
                self.joiners.push(Asker::of(message));
            }
        } else if audience.command(message, &words.card_keyword).is_some() {
            Asker::of(message).join(&mut self.lookers, LOOKS_WAITING_MAX);
        } else if audience.command(message, &words.claim_keyword).is_some() {
            Asker::of(message).join(&mut self.callers, Asker::WAITING_MAX);
        }
    }

    /// Announces a stage's winners.
    fn follow(&mut self, standing: Standing<Bingo>, audience: &mut Audience) {
        if standing.is_showing {
            return;
        }
        let bingo = standing.game;
        let win = bingo.win().map(|win| ToldWin {
            round: standing.round.id,
            stage: bingo.state.stage,
            winners: win.winners.len(),
        });
        let is_news = self.has_looked && win.is_some() && win != self.told;
        self.has_looked = true;
        self.told = win;
        if is_news && standing.options.bingo.on {
            let stage = bingo.state.title(audience.moment.language);
            let args = [("name", bingo.winners_names().into()), ("stage", stage.into())];
            audience.announce(Bingo::NAME, &BINGO, &args);
        }
    }

    fn needs(&self, standing: Standing<Bingo>, _audience: &Audience) -> Needs {
        Needs { alarms: standing.game.state.spot_until.into_iter().collect(), ..Needs::default() }
    }

    /// Deals to all who asked in a batch, in one commit. Dealing to them again would change nothing.
    fn take_unsaved(&mut self, standing: Standing<Bingo>) -> Option<Task<Bingo>> {
        if self.joiners.is_empty() {
            return None;
        }
        self.being_dealt = std::mem::take(&mut self.joiners);
        let mut holders = Vec::new();
        let mut notes = Vec::new();
        for Asker { viewer, rehearsal } in &self.being_dealt {
            if *rehearsal && standing.game.cards_of(&viewer.id()).is_empty() {
                notes.push(rehearsal_note(&viewer.name));
            }
            holders.push(Holder {
                name: viewer.name.clone(),
                id: Some(viewer.id()),
                login: Some(viewer.login.clone()),
            });
        }
        Some(Task { notes, ..Task::new(Command::Deal { holders, each: 1 }) })
    }

    fn take_quiet(&mut self, standing: Standing<Bingo>, audience: &mut Audience) -> Option<Task<Bingo>> {
        self.remove_barred(standing, audience)
            .or_else(|| self.judge_call(standing, audience))
            .or_else(|| self.show_card(standing, audience))
    }

    fn task_ended(&mut self, refusal: Option<&Refusal>, standing: Standing<Bingo>, audience: &mut Audience) {
        for asker in self.being_dealt.drain(..) {
            match standing.game.cards_of(&asker.viewer.id()).first() {
                Some(card) => audience.answer(Bingo::NAME, &CARD, &asker, &[("card", (*card).into())]),
                None if refusal.is_none() => audience.answer(Bingo::NAME, &CARD_LATER, &asker, &[]),
                None => audience.answer(Bingo::NAME, &NO_CARDS_LEFT, &asker, &[]),
            }
        }
    }
}
