//! One prize, as a preset lists it, as a request sends it and as it is kept.
//!
//! A prize with a quantity is stock, which lasts across giveaways until it is gone. One without is a
//! label, which is there once in every round.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Entrant;
use super::rules::{LABEL_MAX, read_label};
use super::setup::label;
use crate::engine::preset::{Art, Field, is_picture_name};
use crate::engine::{Refusal, ResultAction, Stocked, actions, names, within};
use crate::msg;

pub const QUANTITY_MAX: u32 = 100_000;
pub const SUSPENSE_SECONDS_MAX: u32 = 60;
const KEY_BYTES_MAX: usize = 500;

/// A role that a prize can ask of its winner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerRole"))]
pub enum Role {
    Subscriber,
    Vip,
    Moderator,
    Follower,
}

const ROLES: [(&str, Role); 4] = [
    ("subscriber", Role::Subscriber),
    ("vip", Role::Vip),
    ("moderator", Role::Moderator),
    ("follower", Role::Follower),
];

/// Who may win: anyone if it is empty, or else those with at least one of its roles.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerOnly"))]
pub struct Only(Vec<Role>);

impl Only {
    fn new(mut roles: Vec<Role>) -> Self {
        roles.sort_unstable();
        roles.dedup();
        Self(roles)
    }

    pub fn is_anyone(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admits(&self, entrant: &Entrant) -> bool {
        let counts = |held: &String| ROLES.iter().any(|(name, role)| name == held && self.0.contains(role));
        self.is_anyone() || entrant.roles.iter().any(counts)
    }
}

/// All that may be told of a prize in public, but for its name and quantity. A win keeps a copy.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerTerms"))]
pub struct Terms {
    #[serde(flatten)]
    pub art: Art,
    #[serde(default, skip_serializing_if = "Only::is_anyone")]
    #[cfg_attr(test, ts(as = "Option<Only>", optional))]
    pub only: Only,
    /// The length of its spin. With it, a press has one spin however many it draws.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub suspense_seconds: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PickerPrize"))]
pub struct Prize {
    pub name: String,
    /// A label's one key.
    #[serde(default)]
    pub note: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub quantity: Option<u32>,
    /// One for each unit, or none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub keys: Vec<String>,
    #[serde(flatten)]
    pub terms: Terms,
    #[serde(rename = "do", default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<ResultAction>>", optional))]
    pub actions: Vec<ResultAction>,
}

impl Prize {
    pub fn is_stock(&self) -> bool {
        self.quantity.is_some()
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name == name || names::fold(&self.name) == names::fold(name)
    }

    pub fn without_keys(&self) -> Self {
        let Self { name, note, quantity, terms, actions, .. } = self;
        Self {
            name: name.clone(),
            note: note.clone(),
            quantity: *quantity,
            keys: Vec::new(),
            terms: terms.clone(),
            actions: actions.clone(),
        }
    }

    /// Its keys, or its note.
    pub fn secrets(&self) -> &[String] {
        if self.note.is_empty() { &self.keys } else { std::slice::from_ref(&self.note) }
    }
}

impl Stocked for Prize {
    fn name(&self) -> &str {
        &self.name
    }

    fn quantity(&self) -> Option<u32> {
        Some(self.quantity.unwrap_or(1))
    }
}

/// The position of the first prize that has an earlier one's name. Only labels may share one.
pub(super) fn first_twin(prizes: &[Prize]) -> Option<usize> {
    let clash =
        |one: &Prize, other: &Prize| (one.is_stock() || other.is_stock()) && one.is_named(&other.name);
    (0..prizes.len()).find(|index| prizes[..*index].iter().any(|earlier| clash(earlier, &prizes[*index])))
}

/// A prize as a preset has it. A file is for sharing, so it holds no key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ListedPrize {
    Label(String),
    Stock {
        name: String,
        quantity: u32,
        #[serde(flatten)]
        terms: Terms,
        #[serde(rename = "do", default, skip_serializing_if = "Vec::is_empty")]
        actions: Vec<ResultAction>,
    },
}

impl ListedPrize {
    pub(super) fn read(field: &Field) -> Option<Self> {
        if !field.is_table() {
            return read_label(field).map(Self::Label);
        }
        let table = field.table()?;
        let name = table.require("name").and_then(|name| read_label(&name));
        let whole = |key, max: u32| table.get(key).and_then(|number| number.whole(1..=max.into()));
        let quantity = whole("quantity", QUANTITY_MAX).unwrap_or(1);
        let suspense_seconds = whole("suspense_seconds", SUSPENSE_SECONDS_MAX);
        let roles = table.get("only").and_then(|only| only.list(LABEL_MAX)).unwrap_or_default();
        let only = Only::new(roles.iter().filter_map(|role| role.choice(&ROLES)).collect());
        let terms = Terms { art: table.art(), only, suspense_seconds };
        let actions = table.actions();
        Some(Self::Stock { name: name?, quantity, terms, actions })
    }

    pub(super) fn prize(&self) -> Prize {
        match self.clone() {
            Self::Label(name) => Prize { name, ..Prize::default() },
            Self::Stock { name, quantity, terms, actions } => {
                Prize { name, quantity: Some(quantity), terms, actions, ..Prize::default() }
            }
        }
    }
}

/// A prize as a request has it: a name, or these fields.
#[derive(Debug, Default)]
pub struct SentPrize(SentFields);

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SentFields {
    name: String,
    #[serde(default)]
    note: String,
    quantity: Option<u32>,
    #[serde(default)]
    keys: Vec<String>,
    emoji: Option<String>,
    picture: Option<String>,
    #[serde(default)]
    only: Vec<Role>,
    suspense_seconds: Option<u32>,
    #[serde(rename = "do", default)]
    actions: Vec<ResultAction>,
}

// An untagged enum would hide which field of a prize is wrong.
impl<'de> Deserialize<'de> for SentPrize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrFields;
        impl<'de> Visitor<'de> for NameOrFields {
            type Value = SentFields;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a name or an object")
            }

            fn visit_str<E>(self, name: &str) -> Result<SentFields, E> {
                Ok(SentFields { name: name.into(), ..SentFields::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<SentFields, A::Error> {
                SentFields::deserialize(MapAccessDeserializer::new(fields))
            }
        }
        deserializer.deserialize_any(NameOrFields).map(Self)
    }
}

impl SentPrize {
    /// With nothing but a name and a note, it is a label.
    pub(super) fn checked(self) -> Result<Prize, Refusal> {
        let sent = self.0;
        let name = label(&sent.name)?;
        let suspense = |seconds| within("suspense_seconds", seconds, 1..=SUSPENSE_SECONDS_MAX);
        let terms = Terms {
            art: checked_art(sent.emoji, sent.picture)?,
            only: Only::new(sent.only),
            suspense_seconds: sent.suspense_seconds.map(suspense).transpose()?,
        };
        actions::check_sent(&sent.actions)?;
        let mut keys: Vec<String> =
            sent.keys.iter().chain([&sent.note]).map(|key| key.trim().into()).collect();
        keys.retain(|key| !key.is_empty());
        if keys.iter().any(|key| key.len() > KEY_BYTES_MAX) {
            return Err(Refusal::invalid(msg!("picker.key_too_long", max = KEY_BYTES_MAX)));
        }
        if sent.quantity.is_none()
            && sent.keys.is_empty()
            && terms == Terms::default()
            && sent.actions.is_empty()
        {
            return Ok(Prize { name, note: keys.pop().unwrap_or_default(), ..Prize::default() });
        }
        let quantity = match keys.len() {
            0 => within("quantity", sent.quantity.unwrap_or(1), 0..=QUANTITY_MAX)?,
            count => count as u32,
        };
        Ok(Prize { name, note: String::new(), quantity: Some(quantity), keys, terms, actions: sent.actions })
    }
}

fn checked_art(emoji: Option<String>, picture: Option<String>) -> Result<Art, Refusal> {
    let emoji = emoji.map(|emoji| names::tidy(&emoji)).filter(|emoji| !emoji.is_empty());
    let picture = picture.filter(|name| !name.is_empty());
    if emoji.as_ref().is_some_and(|emoji| names::length(emoji) > 1) {
        return Err(Refusal::invalid(msg!("picker.bad_emoji")));
    }
    if picture.as_ref().is_some_and(|name| !is_picture_name(name)) {
        return Err(Refusal::invalid(msg!("picker.bad_picture")));
    }
    Ok(Art { emoji, picture })
}
