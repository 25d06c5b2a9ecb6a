//! A game's public code, such as `75-4829-1305`: the kind of bingo, and which set of cards is in play.
//!
//! Invariant: a code is made without any key, so it says nothing about any ball. It need not be
//! secret or unforeseeable either, since every card has the same chance whichever set is in play.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::{Key, UnixMs};

const SETS: u64 = 100_000_000;

/// The two kinds of bingo.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "75 | 90"))]
pub enum Balls {
    SeventyFive = 75,
    Ninety = 90,
}

impl From<Balls> for u8 {
    fn from(balls: Balls) -> Self {
        balls as u8
    }
}

impl TryFrom<u8> for Balls {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        [Self::SeventyFive, Self::Ninety]
            .into_iter()
            .find(|balls| *balls as u8 == count)
            .ok_or("not 75 or 90")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    pub balls: Balls,
    set: u32,
}

impl Code {
    /// Stands in until the first round makes a code.
    pub fn first(balls: Balls) -> Self {
        Self { balls, set: 0 }
    }

    /// The code of a new set. It is never this one, so old cards can't be taken for new.
    pub fn next(self, balls: Balls, now: UnixMs) -> Self {
        let digest = Sha256::digest(format!("{self} {now}"));
        let step = 1 + digest[..7].iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte)) % (SETS - 1);
        Self { balls, set: ((u64::from(self.set) + step) % SETS) as u32 }
    }

    /// What the sampler is given to make this set's cards.
    pub fn card_key(self) -> Key {
        Sha256::digest(format!("glassdrum-bingo-1 {self}")).into()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:04}-{:04}", self.balls as u8, self.set / 10_000, self.set % 10_000)
    }
}

impl FromStr for Code {
    type Err = ();

    /// Ten digits, with any hyphens and spaces.
    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.replace(['-', ' '], "");
        if digits.len() != 10 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(());
        }
        let balls = Balls::try_from(digits[..2].parse::<u8>().map_err(drop)?).map_err(drop)?;
        Ok(Self { balls, set: digits[2..].parse().map_err(drop)? })
    }
}
