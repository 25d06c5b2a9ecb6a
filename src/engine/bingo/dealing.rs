//! Dealing cards, and what carries over to the next game. Invariant: no card is dealt after the first ball.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::card::Card;
use super::{Bingo, Code, HOLDERS, Holder, REMOVED, Row, Rules, Stage, State, WAITING, WINS};
use crate::engine::picker::Entrant;
use crate::engine::{Change, Decision, Refusal, RowEdit, Turn, names, within};
use crate::msg;

pub const CARDS_MAX: u32 = 100_000;
/// The most cards of one player: a strip.
pub const EACH_MAX: u32 = 6;

/// What the next game starts with, beside the latecomers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BingoCarry"))]
pub enum Carry {
    Nothing,
    /// The named players, with new cards.
    #[default]
    Players,
    /// The same code, numbers and holders, so that printed cards stay good.
    Cards,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Numbered {
    pub count: u32,
    /// `false` leaves the cards out of the answer.
    pub list: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Players {
    pub names: Vec<String>,
    pub each: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clear {
    /// The code of a set that was printed earlier. Left out, a new set starts.
    pub code: Option<String>,
}

/// The answer to dealing numbered cards, beside the `cards` themselves.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoNumbered {
    code: String,
    first: u32,
    last: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoPaperCard {
    id: String,
    rows: Vec<Vec<Option<u8>>>,
}

/// The answer to dealing to people: how many got cards, wait for the next game, or were in already.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoDealt {
    dealt: usize,
    waiting: usize,
    already: usize,
    /// The first card that was dealt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    first: Option<u32>,
}

#[derive(Serialize)]
struct Cleared {
    code: String,
}

impl Bingo {
    /// Whether a card dealt now plays in this game.
    pub fn is_dealing(&self, turn: &Turn) -> bool {
        self.state.called.is_empty() && !turn.round.over
    }

    /// The numbers of the cards held by the person with this [`Holder::key`].
    pub fn cards_of(&self, key: &str) -> &[u32] {
        self.holders.numbers_of(key)
    }

    /// How many cards have no holder.
    pub(super) fn numbered_cards(&self) -> usize {
        self.state.cards as usize - self.holders.numbers().len()
    }

    fn require_dealing(&self, turn: &Turn) -> Result<(), Refusal> {
        turn.require_open_round()?;
        if !self.is_dealing(turn) {
            return Err(Refusal::conflict("cards_closed", msg!("bingo.cards_closed")));
        }
        Ok(())
    }

    pub(super) fn deal_numbered(
        &self,
        Numbered { count, list }: Numbered,
        turn: &mut Turn,
    ) -> Decision<Self> {
        within("count", count, 1..=CARDS_MAX)?;
        self.require_dealing(turn)?;
        let State { cards, code, .. } = self.state;
        require_room(cards as usize, count as usize)?;
        let numbers = cards + 1..cards + count + 1;
        if list != Some(false) {
            let made = self.deck.printer().cards(numbers.clone()).into_iter().zip(numbers.clone());
            let paper = |(card, number): (Card, u32)| BingoPaperCard {
                id: number.to_string(),
                rows: card.rows(code.balls),
            };
            turn.answer_list("cards", made.map(paper));
        }
        turn.answer(BingoNumbered { code: code.to_string(), first: numbers.start, last: numbers.end - 1 });
        Ok(Change::to(State { cards: cards + count, ..self.state.clone() }))
    }

    pub(super) fn deal_names(&self, players: Players, turn: &mut Turn) -> Decision<Self> {
        require_room(0, players.names.len())?;
        let mut holders = Vec::new();
        for name in &players.names {
            if names::person(Some(name))?.is_some() {
                holders.push(Entrant::named(name, 1).into());
            }
        }
        self.deal(holders, players.each.unwrap_or(1), turn)
    }

    /// Deals `each` cards to everyone who has none. After the first ball they wait for the next game.
    pub fn deal(&self, mut holders: Vec<Holder>, each: u32, turn: &mut Turn) -> Decision<Self> {
        within("each", each, 1..=EACH_MAX)?;
        require_room(0, holders.len())?;
        let (asked, mut seen) = (holders.len(), HashSet::new());
        let dealing = self.is_dealing(turn);
        let holders_stay = dealing || self.state.carry != Carry::Nothing;
        holders.retain(|holder| {
            let key = holder.key();
            let is_in = holders_stay && !self.cards_of(&key).is_empty();
            !is_in && self.waiting.numbers_of(&key).is_empty() && seen.insert(key)
        });
        let before = if dealing { self.state.cards } else { self.waiting.last_number() };
        require_room(before as usize, holders.len() * each as usize)?;

        let copies = holders.iter().flat_map(|holder| std::iter::repeat_n(holder, each as usize));
        let rows = put_all(if dealing { HOLDERS } else { WAITING }, before, copies);
        let has_dealt = dealing && !rows.is_empty();
        turn.answer(BingoDealt {
            dealt: if dealing { holders.len() } else { 0 },
            waiting: if dealing { 0 } else { holders.len() },
            already: asked - holders.len(),
            first: has_dealt.then_some(before + 1),
        });
        let state = has_dealt.then(|| State { cards: before + rows.len() as u32, ..self.state.clone() });
        Ok(Change { state, rows })
    }

    /// Takes back every card, and forgets those who wait.
    pub(super) fn clear(&self, clear: Clear, turn: &mut Turn) -> Decision<Self> {
        let balls = self.state.code.balls;
        let code = match clear.code {
            None => self.state.code.next(balls, turn.now),
            Some(text) => {
                let code = text.parse::<Code>().ok().filter(|code| code.balls == balls);
                code.ok_or_else(|| Refusal::invalid(msg!("bingo.bad_code", balls = balls as u8)))?
            }
        };
        self.require_dealing(turn)?;
        turn.answer(Cleared { code: code.to_string() });
        let rows = vec![RowEdit::Clear { list: HOLDERS }, RowEdit::Clear { list: WAITING }];
        Ok(Change { state: Some(State { code, cards: 0, spot: None, ..self.state.clone() }), rows })
    }

    /// A full drum, a clear board, and cards for those who carry over or have waited.
    pub(super) fn new_game(&self, rules: &Rules, turn: &Turn) -> Change<Self> {
        let State { carry, code, cards, auto, .. } = self.state;
        let mut next = State { carry, auto: auto.paused(), ..State::new(rules) };
        let mut rows = vec![
            RowEdit::Clear { list: WINS },
            RowEdit::Clear { list: WAITING },
            RowEdit::Clear { list: REMOVED },
        ];
        let mut queue: Vec<&Holder> = Vec::new();
        // Numbered cards that have seen no ball were dealt for the game that is starting now.
        let are_unused = self.state.called.is_empty() && self.numbered_cards() > self.removed.people();
        let keeps_cards = carry == Carry::Cards || carry == Carry::Players && are_unused;
        if keeps_cards && code.balls == rules.balls {
            (next.code, next.cards) = (code, cards);
        } else {
            next.code = code.next(rules.balls, turn.now);
            rows.push(RowEdit::Clear { list: HOLDERS });
            queue.extend(self.holders.iter().map(|(_, holder)| holder).filter(|_| carry != Carry::Nothing));
        }
        let is_new = |holder: &&Holder| carry == Carry::Nothing || self.cards_of(&holder.key()).is_empty();
        queue.extend(self.waiting.iter().map(|(_, holder)| holder).filter(is_new));
        let (seated, left) = queue.split_at(queue.len().min((CARDS_MAX - next.cards) as usize));
        rows.extend(put_all(HOLDERS, next.cards, seated.iter().copied()));
        rows.extend(put_all(WAITING, 0, left.iter().copied()));
        next.cards += seated.len() as u32;
        Change { state: Some(next), rows }
    }

    /// Puts on the record, before the first ball, all that decides who wins.
    pub(super) fn note_cards(&self, turn: &mut Turn) {
        let State { code, cards, rules, .. } = &self.state;
        let holders: Vec<_> = self.holders.iter().map(|(number, holder)| (number, &holder.name)).collect();
        // What a stage does in the host's studio is not for the public.
        let stages: Vec<Stage> =
            rules.stages.iter().map(|stage| Stage { actions: Vec::new(), ..stage.clone() }).collect();
        let fields =
            json!({ "code": code.to_string(), "cards": cards, "holders": holders, "stages": stages });
        turn.note("cards", msg!("bingo.note_cards", code = code.to_string(), count = *cards), fields);
    }
}

fn require_room(taken: usize, wanted: usize) -> Result<(), Refusal> {
    let room = CARDS_MAX as usize - taken;
    if wanted > room {
        return Err(Refusal::conflict(
            "too_many_cards",
            msg!("bingo.too_many_cards", max = CARDS_MAX, room = room),
        ));
    }
    Ok(())
}

fn put_all<'a>(
    list: &'static str,
    before: u32,
    holders: impl Iterator<Item = &'a Holder>,
) -> Vec<RowEdit<Row>> {
    let put = |(holder, id): (&Holder, u64)| RowEdit::Put { list, id, row: Row::Holder(holder.clone()) };
    holders.zip(u64::from(before) + 1..).map(put).collect()
}
