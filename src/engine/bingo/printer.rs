//! Makes the cards of one code. A hundred thousand take long enough to be felt, so a large order is
//! made on a thread of its own. The cards follow from the code alone, whoever makes them.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Code;
use super::card::Card;
use crate::engine::Preparation;

/// So many are made in a few milliseconds.
const BATCH: u32 = 600;

/// Clones share what has been made.
#[derive(Clone)]
pub struct Printer {
    code: Code,
    /// From card 1.
    made: Arc<Mutex<Vec<Card>>>,
}

impl Printer {
    pub fn new(code: Code) -> Self {
        Self { code, made: Arc::default() }
    }

    /// The cards with these numbers, which count from 1.
    pub fn cards(&self, numbers: Range<u32>) -> Vec<Card> {
        let made =
            self.made().get(numbers.start as usize - 1..numbers.end as usize - 1).map(<[Card]>::to_vec);
        made.unwrap_or_else(|| Card::make(self.code, numbers))
    }

    /// Has cards 1 to `count` made in good time. There were `before`.
    pub fn order(&self, before: u32, count: u32) {
        match self.preparation(count) {
            None => self.make_up_to(count),
            // Without a thread they are made when they are needed.
            Some(work) if count - before > BATCH => drop(std::thread::Builder::new().spawn(work)),
            Some(_) => {}
        }
    }

    /// Makes cards 1 to `count`, unless few are lacking.
    pub fn preparation(&self, count: u32) -> Option<Preparation> {
        let printer = self.clone();
        let is_far_behind = count > self.made().len() as u32 + BATCH;
        is_far_behind.then(|| Box::new(move || printer.make_up_to(count)) as _)
    }

    /// The lock is not held while a batch is made, so that a reader never waits.
    pub fn make_up_to(&self, count: u32) {
        loop {
            let before = self.made().len() as u32;
            if before >= count {
                return;
            }
            let batch = Card::make(self.code, before + 1..count.min(before + BATCH) + 1);
            let mut made = self.made();
            if made.len() as u32 == before {
                made.extend(batch);
            }
        }
    }

    fn made(&self) -> MutexGuard<'_, Vec<Card>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
