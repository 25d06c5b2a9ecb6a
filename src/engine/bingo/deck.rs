//! Every card in play, marked. A ball costs only the cards that have it.
//!
//! Invariant: all of it follows from the code, the number of cards, the pattern and the balls called,
//! so none of it is stored. Until the first ball all cards stand alike, and none is taken from the printer.

use super::Code;
use super::card::{Calls, Card, Cells};
use super::pattern::Pattern;
use super::printer::Printer;

/// A card's index and one of its cells, packed as `index << CELL_BITS | cell`.
type Place = u32;
const CELL_BITS: u32 = 5;

pub struct Deck {
    code: Code,
    printer: Printer,
    /// Cards 1 to this are in play.
    count: u32,
    cards: Vec<Card>,
    /// What a card needs before the first ball.
    first_need: u8,
    /// Where each ball stands.
    places: Vec<Vec<Place>>,
    pattern: Pattern,
    called: Vec<u8>,
    marks: Vec<Cells>,
    needs: Vec<u8>,
    /// How many cards need 0, 1, 2… more balls.
    counts: [u32; 25],
    /// As bits, the balls that some card has been one short of.
    awaited: u128,
}

impl Deck {
    pub fn new(code: Code, pattern: Pattern) -> Self {
        Self {
            code,
            printer: Printer::new(code),
            count: 0,
            first_need: 0,
            cards: Vec::new(),
            places: vec![Vec::new(); 91],
            pattern,
            called: Vec::new(),
            marks: Vec::new(),
            needs: Vec::new(),
            counts: [0; 25],
            awaited: 0,
        }
    }

    /// Catches up with the game, doing only the work that the difference calls for.
    pub fn follow(&mut self, code: Code, count: u32, pattern: Pattern, called: &[u8]) {
        if code != self.code || count < self.count {
            *self = Self::new(code, pattern.clone());
        }
        if count > self.count {
            self.printer.order(self.count, count);
            self.count = count;
        }
        if pattern == self.pattern && called.split_last().is_some_and(|(_, before)| before == self.called) {
            self.mark(called[called.len() - 1]);
        } else if pattern != self.pattern || called != self.called {
            (self.pattern, self.called) = (pattern, called.to_vec());
            (self.marks, self.needs, self.counts, self.awaited) = (Vec::new(), Vec::new(), [0; 25], 0);
        }
        self.first_need = self.pattern.need(Card::make(code, 1..2)[0].marks(&Calls::new(&[])));
        // With a shape of one cell, the first ball must find its cards.
        if called.is_empty() && self.first_need > 1 {
            self.counts = [0; 25];
            self.counts[usize::from(self.first_need)] = count;
        } else {
            self.deal_up_to(count);
            self.mark_new_cards();
        }
    }

    fn deal_up_to(&mut self, count: u32) {
        self.printer.make_up_to(count);
        for card in self.printer.cards(self.cards.len() as u32 + 1..count + 1) {
            let index = self.cards.len() as Place;
            for (ball, cell) in card.0.into_iter().zip(0..).filter(|(ball, _)| *ball > 0) {
                self.places[usize::from(ball)].push(index << CELL_BITS | cell);
            }
            self.cards.push(card);
        }
    }

    fn mark_new_cards(&mut self) {
        if self.marks.is_empty() {
            self.counts = [0; 25];
        }
        let calls = Calls::new(&self.called);
        for card in &self.cards[self.marks.len()..] {
            let marks = card.marks(&calls);
            let need = self.pattern.need(marks);
            self.marks.push(marks);
            self.needs.push(need);
            self.counts[usize::from(need)] += 1;
            if need == 1 {
                self.awaited |= awaited(card, marks, self.pattern.ways());
            }
        }
    }

    fn mark(&mut self, ball: u8) {
        self.called.push(ball);
        if self.marks.is_empty() {
            return;
        }
        // Only the ways through the marked cell can have come closer.
        let through = |cell| self.pattern.ways().iter().copied().filter(|way| way >> cell & 1 == 1).collect();
        let ways: [Vec<Cells>; 1 << CELL_BITS] = std::array::from_fn(through);
        for place in &self.places[usize::from(ball)] {
            let (index, cell) = ((place >> CELL_BITS) as usize, place % (1 << CELL_BITS));
            let (marks, before, ways) =
                (self.marks[index] | 1 << cell, self.needs[index], &ways[cell as usize]);
            let need = ways.iter().fold(u32::from(before), |need, way| need.min((way & !marks).count_ones()));
            (self.marks[index], self.needs[index]) = (marks, need as u8);
            self.counts[usize::from(before)] -= 1;
            self.counts[need as usize] += 1;
            if need == 1 {
                self.awaited |= awaited(&self.cards[index], marks, ways);
            }
        }
    }

    /// The card with this number, which counts from 1.
    pub fn card(&self, number: u32) -> Option<Card> {
        if !(1..=self.count).contains(&number) {
            return None;
        }
        self.cards.get(number as usize - 1).copied().or_else(|| self.printer.cards(number..number + 1).pop())
    }

    pub fn printer(&self) -> &Printer {
        &self.printer
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// How many more balls a dealt card needs.
    pub fn need(&self, number: u32) -> u8 {
        self.needs.get(number as usize - 1).copied().unwrap_or(self.first_need)
    }

    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    /// The numbers of the cards that have this ball and need only one, this or another.
    pub fn hopefuls(&self, ball: u8) -> impl Iterator<Item = u32> {
        let places = if self.awaited >> ball & 1 == 1 { &self.places[usize::from(ball)][..] } else { &[] };
        places.iter().map(|place| (place >> CELL_BITS) + 1).filter(|number| self.need(*number) == 1)
    }

    /// How many of the balls still in the drum would complete a card. Exact until one is complete.
    pub fn winning_balls(&self) -> u32 {
        self.called.iter().fold(self.awaited, |balls, ball| balls & !(1 << ball)).count_ones()
    }
}

/// As bits, the balls that would each complete one of the ways.
fn awaited(card: &Card, marks: Cells, ways: &[Cells]) -> u128 {
    let lacking = ways.iter().map(|way| way & !marks).filter(|lacking| lacking.is_power_of_two());
    lacking.fold(0, |balls, cell| balls | 1 << card.0[cell.ilog2() as usize])
}
