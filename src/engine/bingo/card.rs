//! Makes cards from a code and a number, by the method in `docs/reference/bingo.md`.
//!
//! Invariant: the method never changes, or printed cards and posted player pages would go wrong.

use std::ops::Range;

use super::{Balls, Code};
use crate::engine::{Key, Sampler};

/// A set of a card's cells, as bits: `5 * row + place`, where a ticket's places skip its gaps.
pub type Cells = u32;

/// The free centre of a 75-ball card.
pub const FREE: Cells = 1 << 12;
pub const STRIP: u32 = 6;
/// How many items one of the sampler's numbers chooses. The bound stays exact in JavaScript.
const TAKEN_AT_ONCE: usize = 8;

/// The number in each cell, or 0 for none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Card(pub [u8; 25]);

/// The call, from 1, at which each ball came out; 0 for one that is still in the drum.
pub struct Calls([u8; 91]);

impl Calls {
    pub fn new<'a>(called: impl IntoIterator<Item = &'a u8>) -> Self {
        let mut calls = [0; 91];
        for (ball, call) in called.into_iter().zip(1..) {
            calls[usize::from(*ball)] = call;
        }
        Self(calls)
    }

    pub fn of(&self, ball: u8) -> u8 {
        self.0[usize::from(ball)]
    }
}

impl Card {
    /// The cards with these numbers, which count from 1.
    pub fn make(code: Code, numbers: Range<u32>) -> Vec<Self> {
        let key = code.card_key();
        if code.balls == Balls::SeventyFive || numbers.is_empty() {
            return numbers.map(|number| square(&mut sampler(&key, number))).collect();
        }
        let before = numbers.start - 1;
        let tickets = (before / STRIP + 1..).flat_map(|number| strip(&mut sampler(&key, number)));
        tickets.skip((before % STRIP) as usize).take(numbers.len()).collect()
    }

    /// The card as it is printed, with `None` for the free centre and for gaps.
    pub fn rows(&self, balls: Balls) -> Vec<Vec<Option<u8>>> {
        let rows = self.0.chunks(5);
        match balls {
            Balls::SeventyFive => rows
                .map(|row| row.iter().map(|ball| Some(*ball).filter(|ball| *ball > 0)).collect())
                .collect(),
            Balls::Ninety => {
                let cell = |row: &[u8], column| row.iter().copied().find(|ball| decade(*ball) == column);
                rows.take(3).map(|row| (0..9).map(|column| cell(row, column)).collect()).collect()
            }
        }
    }

    /// The cells whose balls are out.
    pub fn marks(&self, calls: &Calls) -> Cells {
        self.0.iter().rev().fold(0, |marks, ball| marks << 1 | Cells::from(calls.of(*ball) > 0))
    }

    pub fn balls_in(&self, cells: Cells) -> impl Iterator<Item = u8> {
        self.0.into_iter().enumerate().filter(move |(cell, _)| cells >> cell & 1 == 1).map(|(_, ball)| ball)
    }
}

/// A ball's column on a ticket.
pub fn decade(ball: u8) -> u8 {
    (ball / 10).min(8)
}

fn sampler(key: &Key, number: u32) -> Sampler {
    Sampler::new(key, &number.to_be_bytes())
}

/// Takes `count` of the items, in a uniformly random order.
fn take(sampler: &mut Sampler, mut items: Vec<u8>, count: usize) -> Vec<u8> {
    let mut taken = Vec::with_capacity(count);
    while taken.len() < count {
        let batch = (count - taken.len()).min(TAKEN_AT_ONCE);
        let mut digits = sampler.below((0..batch).map(|gone| (items.len() - gone) as u64).product());
        for _ in 0..batch {
            let left = items.len() as u64;
            taken.push(items.remove((digits % left) as usize));
            digits /= left;
        }
    }
    taken
}

fn square(sampler: &mut Sampler) -> Card {
    let mut card = Card::default();
    for (column, first) in (1..=75).step_by(15).enumerate() {
        for (row, ball) in take(sampler, (first..first + 15).collect(), 5).into_iter().enumerate() {
            card.0[5 * row + column] = ball;
        }
    }
    card.0[FREE.ilog2() as usize] = 0;
    card
}

fn strip(sampler: &mut Sampler) -> Vec<Card> {
    let heights = column_heights(sampler);
    let mut columns: Vec<Vec<u8>> = (0..9)
        .map(|column| {
            let balls: Vec<u8> = (1..=90).filter(|ball| decade(*ball) == column).collect();
            let count = balls.len();
            take(sampler, balls, count)
        })
        .collect();
    let ticket = |heights: &[usize; 9]| {
        let (mut card, mut filled) = (Card::default(), [0; 3]);
        for (column, rows) in layout(sampler, heights).into_iter().enumerate() {
            let mut balls: Vec<u8> = columns[column].drain(..heights[column]).collect();
            balls.sort_unstable();
            for (row, ball) in (0..3).filter(|row| rows[*row]).zip(balls) {
                card.0[5 * row + filled[row]] = ball;
                filled[row] += 1;
            }
        }
        card
    };
    heights.iter().map(ticket).collect()
}

/// How many numbers each ticket has in each column: one, and up to two of the 36 that are left over.
fn column_heights(sampler: &mut Sampler) -> [[usize; 9]; 6] {
    let spare = (0..9).zip([3, 4, 4, 4, 4, 4, 4, 4, 5]);
    let spare: Vec<u8> = spare.flat_map(|(column, count)| std::iter::repeat_n(column, count)).collect();
    loop {
        let mut heights = [[1; 9]; 6];
        for (place, column) in take(sampler, spare.clone(), spare.len()).into_iter().enumerate() {
            heights[place / 6][usize::from(column)] += 1;
        }
        if heights.as_flattened().iter().all(|height| *height <= 3) {
            return heights;
        }
    }
}

/// Which rows each column uses, uniform over the layouts that have five numbers in every row.
fn layout(sampler: &mut Sampler, heights: &[usize; 9]) -> [[bool; 3]; 9] {
    loop {
        let mut digits = sampler.below(3_u64.pow(9));
        let columns = heights.map(|height| {
            let odd_row = digits % 3;
            digits /= 3;
            [0, 1, 2].map(|row| height == 3 || (row == odd_row) == (height == 1))
        });
        if (0..3).all(|row| columns.iter().filter(|rows| rows[row]).count() == 5) {
            return columns;
        }
    }
}
