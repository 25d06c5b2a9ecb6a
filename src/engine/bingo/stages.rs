//! Who wins a stage. Invariant: only a card that has the pattern can be given one.
//!
//! A stage that is won stays in play until the next ball or until the host moves on, so that a tie
//! can be joined or broken.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::card::{Calls, Card};
use super::view::BingoDetail;
use super::{Bingo, BingoResult, Row, State, WINS};
use crate::engine::{
    Change, Decision, Drum, Item, Outcome, Refusal, Reveal, RowEdit, Speed, Turn, UnixMs, names,
};
use crate::msg;
use crate::text::Language;

const PERFORMED_FOR_MAX: usize = 5;
const TIEBREAK_SHOW_MS: u64 = 3600;
const TIEBREAK_FAST_MS: u64 = 900;

/// A stage's winners, who share it until a draw leaves one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Win {
    /// How many balls were out when it was given.
    pub at: usize,
    /// When its winners last changed.
    #[serde(default)]
    pub given_at: UnixMs,
    pub winners: Vec<Winner>,
    /// How many were in the tie, if a draw broke one.
    pub drawn_from: Option<usize>,
}

/// Its words are kept as the round's log has them, whatever is renamed later.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Winner {
    pub card: u32,
    pub name: String,
    prize: String,
}

impl Winner {
    fn outcome(&self) -> Outcome {
        Outcome::new(Some(self.name.clone()), self.prize.clone(), true)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Award {
    pub card: u32,
    /// Who holds a paper card.
    pub name: Option<String>,
}

impl Bingo {
    /// The win of the stage in play.
    pub(super) fn win(&self) -> Option<&Win> {
        self.wins.get(&self.state.stage)
    }

    /// The win that the overlay shows: the stage in play's, until the next ball.
    pub(super) fn fresh_win(&self) -> Option<&Win> {
        self.win().filter(|win| win.at == self.state.called.len())
    }

    /// Whether a card has the pattern, and had it no later than those that have won the stage.
    pub(super) fn is_in_time(&self, number: u32) -> bool {
        let balls = self.win().map_or(self.state.called.len(), |win| win.at);
        let calls = Calls::new(&self.state.called[..balls]);
        self.deck.card(number).is_some_and(|card| self.deck.pattern().completion(&card, &calls).is_some())
    }

    pub(super) fn dealt_card(&self, number: u32) -> Result<Card, Refusal> {
        let missing = || Refusal::not_found(msg!("bingo.no_card", count = self.state.cards));
        self.deck.card(number).ok_or_else(missing)
    }

    /// Gives the stage of `next` to the named players who had its pattern first, if any have it.
    pub(super) fn find_winners(&self, next: &State, turn: &mut Turn) -> Vec<RowEdit<Row>> {
        let open = !next.rules.claims && !self.wins.contains_key(&next.stage);
        let Some(ball) = next.called.last().filter(|_| open) else { return Vec::new() };
        let candidates: Vec<u32> = if next.stage == self.state.stage {
            self.deck.hopefuls(*ball).filter(|number| self.holders.get(*number).is_some()).collect()
        } else {
            self.holders.numbers().to_vec()
        };
        let (pattern, calls) = (next.pattern(), Calls::new(&next.called));
        let completed = |number| Some((pattern.completion(&self.deck.card(number)?, &calls)?.0, number));
        let complete: Vec<(u8, u32)> = candidates.into_iter().filter_map(completed).collect();
        let Some((first_call, _)) = complete.iter().min() else { return Vec::new() };

        let (mut people, prize) = (HashSet::new(), prize(next, turn.language));
        let winners = complete.iter().filter(|(call, _)| call == first_call).filter_map(|(_, card)| {
            let holder = self.holders.get(*card).filter(|holder| people.insert(holder.key()))?;
            Some(Winner { card: *card, name: holder.name.clone(), prize: prize.clone() })
        });
        let win =
            Win { at: next.called.len(), given_at: turn.now, winners: winners.collect(), drawn_from: None };
        self.announce(next, &win.winners, turn);
        perform(next, &win.winners, turn);
        vec![put(next.stage, win)]
    }

    /// Gives the stage to a card that was claimed, or adds it to those that share the stage.
    pub(super) fn award(&self, award: Award, turn: &mut Turn) -> Decision<Self> {
        self.dealt_card(award.card)?;
        let holder = self.holders.get(award.card);
        let name = holder.map(|holder| holder.name.clone()).or(names::person(award.name.as_deref())?);
        let fresh =
            Win { at: self.state.called.len(), given_at: turn.now, winners: Vec::new(), drawn_from: None };
        let mut win = self.win().cloned().unwrap_or(fresh);
        if !self.is_in_time(award.card) {
            return Err(Refusal::conflict(
                "no_win",
                msg!("bingo.no_win", number = award.card, call = win.at),
            ));
        }
        let theirs = holder.map_or(&[][..], |holder| self.cards_of(&holder.key()));
        let has_it = |winner: &Winner| winner.card == award.card || theirs.contains(&winner.card);
        if win.drawn_from.is_some() || win.winners.iter().any(has_it) {
            return Err(Refusal::conflict("already_won", msg!("bingo.already_won")));
        }
        let name =
            name.unwrap_or_else(|| msg!("bingo.card_number", number = award.card).render(turn.language));
        let winner = Winner { card: award.card, name, prize: prize(&self.state, turn.language) };
        self.announce(&self.state, std::slice::from_ref(&winner), turn);
        win.winners.push(winner);
        if win.winners.len() == 1 {
            perform(&self.state, &win.winners, turn);
        }
        win.given_at = turn.now;
        turn.take_stage();
        let next = State { auto: self.state.auto.paused(), spot: None, ..self.state.clone() };
        Ok(Change { state: Some(next), rows: vec![put(self.state.stage, win)] })
    }

    /// Draws one of those who share the stage. The others lose it.
    pub(super) fn break_tie(&self, speed: Speed, turn: &mut Turn) -> Decision<Self> {
        let Some(tie) = self.win().filter(|win| win.winners.len() > 1) else {
            return Err(Refusal::conflict("no_tie", msg!("bingo.no_tie")));
        };
        let count = tie.winners.len();
        let item = |winner: &Winner| Item { label: winner.name.clone(), weight: 1, stock: Some(1) };
        let fields = json!({ "stage": self.state.stage + 1 });
        turn.note("tiebreak", msg!("bingo.note_tiebreak", count = count), fields);
        let drum = turn.open("tie", Drum::new(tie.winners.iter().map(item)));
        let winner = &tie.winners[turn.pick(drum).expect("a tie has players")];
        turn.state("card", winner.card);
        let reason = msg!("bingo.tie_lost").render(turn.language);
        for loser in tie.winners.iter().filter(|other| other.card != winner.card) {
            turn.log_replaced(loser.outcome(), reason.clone());
        }

        let results = vec![BingoResult::Winner(winner.into())];
        let duration_ms = if speed == Speed::Show { TIEBREAK_SHOW_MS } else { TIEBREAK_FAST_MS };
        let detail = Some(BingoDetail { tiebreak: true });
        turn.reveal::<Self>(Reveal { results, speed, duration_ms, person: None, detail });
        let win =
            Win { at: tie.at, given_at: turn.now, winners: vec![winner.clone()], drawn_from: Some(count) };
        let next = State { auto: self.state.auto.paused(), spot: None, ..self.state.clone() };
        Ok(Change { state: Some(next), rows: vec![put(self.state.stage, win)] })
    }

    /// Writes winners into the ledger and the round's log.
    fn announce(&self, state: &State, winners: &[Winner], turn: &mut Turn) {
        for winner in winners {
            let contact = self.holders.get(winner.card).and_then(super::Holder::contact);
            turn.log(winner.outcome().reached_at(contact));
        }
        let (title, call) = (state.title(turn.language), state.called.len());
        let fields = json!({ "stage": state.stage + 1, "call": call, "winners": winners });
        turn.note("bingo", msg!("bingo.note_won", stage = title, call = call, count = winners.len()), fields);
    }

    /// Moves on to the next pattern without a ball. A stage that nobody won is passed over.
    pub(super) fn next_stage(&self, turn: &mut Turn) -> Decision<Self> {
        let mut next = State { stage: self.state.stage + 1, spot: None, ..self.state.clone() };
        if next.stage == next.rules.stages.len() {
            return Err(Refusal::conflict("last_stage", msg!("bingo.last_stage")));
        }
        if self.win().is_none() {
            let text = msg!("bingo.note_skipped", stage = self.state.title(turn.language));
            turn.note("skip", text, json!({ "stage": next.stage }));
        }
        let rows = self.find_winners(&next, turn);
        if !rows.is_empty() {
            next.auto = next.auto.paused();
            turn.take_stage();
        }
        Ok(Change { state: Some(next), rows })
    }
}

fn put(stage: usize, win: Win) -> RowEdit<Row> {
    RowEdit::Put { list: WINS, id: stage as u64, row: Row::Win(win) }
}

/// What the stage in play is won for, as the list of winners words it.
fn prize(state: &State, language: Language) -> String {
    let (title, prize) = (state.title(language), &state.rules.stages[state.stage].prize);
    prize.as_ref().map_or(title.clone(), |prize| format!("{prize} ({title})"))
}

/// A stage's actions run once, when it is first won, for the first few of those who share it.
fn perform(state: &State, winners: &[Winner], turn: &mut Turn) {
    let stage = &state.rules.stages[state.stage];
    let name = stage.prize.clone().unwrap_or_else(|| state.title(turn.language));
    let names: Vec<&str> =
        winners.iter().take(PERFORMED_FOR_MAX).map(|winner| winner.name.as_str()).collect();
    turn.perform(&name, Some(&names.join(", ")), &stage.actions);
}
