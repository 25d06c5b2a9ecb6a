//! The shapes of records.
//!
//! A line is read twice, for its head and then for its type's own fields, because a field that means
//! something in one type is free for any use in another. A field that is read may appear only once:
//! JSON readers disagree on which of two counts, and a forger could show each reader its own.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::Error;
use serde_json::Value;

use super::lines::Line;
use crate::msg;
use crate::text::Message;

/// A whole number that JavaScript reads exactly, so that every verifier sees the same one.
fn whole<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<u64, D::Error> {
    Some(u64::deserialize(reader)?)
        .filter(|number| *number < 1 << 53)
        .ok_or_else(|| Error::custom("too large"))
}

/// Lower-case hex of exactly `N` bytes.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Hex<const N: usize>(pub [u8; N]);

impl<const N: usize> TryFrom<String> for Hex<N> {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut bytes = [0; N];
        let sound = !text.bytes().any(|digit| digit.is_ascii_uppercase())
            && hex::decode_to_slice(&text, &mut bytes).is_ok();
        sound.then_some(Self(bytes)).ok_or("not lower-case hex of the right length")
    }
}

#[derive(Deserialize)]
pub struct Label<'a>(#[serde(borrow)] pub Cow<'a, str>);

#[derive(Deserialize)]
pub struct Head {
    #[serde(deserialize_with = "whole")]
    pub seq: u64,
    pub prev: Hex<32>,
    #[serde(deserialize_with = "whole")]
    pub at: u64,
    pub r#type: String,
}

#[derive(Deserialize)]
pub struct Format {
    pub format: u64,
}

#[derive(Deserialize)]
pub struct Chain {
    pub anchor: Hex<32>,
    /// Present when the keys were changed for a new round, and not by a restart.
    pub new_round: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
pub struct Drum<'a> {
    #[serde(borrow)]
    pub items: Vec<(Label<'a>, u64, Option<u64>)>,
}

#[derive(Deserialize)]
pub struct Draw<'a> {
    pub key: Hex<32>,
    #[serde(borrow)]
    pub picks: Vec<(u64, u64, Label<'a>)>,
    pub refill: Option<Vec<u64>>,
    pub lock: Option<u64>,
    pub signature: Option<Hex<48>>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Lock {
    pub drum: u64,
    #[serde(deserialize_with = "whole")]
    pub count: u64,
    #[serde(deserialize_with = "whole")]
    pub beacon: u64,
}

#[derive(Deserialize)]
pub struct Note {
    pub text: String,
    pub cancels: Option<u64>,
    #[serde(default)]
    pub kind: Value,
}

/// The fields that every record has.
pub fn head(line: &Line, number: u64) -> Result<Head, Message> {
    // A struct would also be read from a JSON list.
    let parsed = line.text.starts_with('{').then(|| serde_json::from_str::<Head>(line.text));
    match parsed {
        Some(Ok(head)) => Ok(head),
        Some(Err(error)) if error.is_eof() && !line.ended => Err(msg!("verify.cut_off")),
        _ if number == 1 => Err(msg!("verify.not_ledger")),
        _ => Err(msg!("verify.not_record")),
    }
}

/// The fields of the record's type.
pub fn body<'a, Body: Deserialize<'a>>(head: &Head, text: &'a str) -> Result<Body, Message> {
    serde_json::from_str(text).map_err(|_| msg!("verify.malformed", kind = head.r#type.as_str()))
}
