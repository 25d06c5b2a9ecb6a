//! The headings and values that lists use, as `words.txt` has them for each [`Meaning`] and [`Word`].
//! Invariant: case, accents, spacing and punctuation never matter, so that file runs words together.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Meaning {
    Name,
    Handle,
    /// A word for someone on a list: member, guest, author.
    Person,
    FirstName,
    Surname,
    /// A bare "Twitch" or "Discord", which holds the person's name there.
    Platform,
    Address,
    PersonId,
    /// A bare "ID", which may number rows rather than people.
    Id,
    /// A bare "No.", as of a row, a ticket or a member of staff.
    Number,
    Weight,
    /// Tickets, unless the list is about money.
    Amount,
    /// Tickets, unless the list is about orders; a guess either way.
    Quantity,
    /// A score that only the host can make a weight.
    Points,
    Money,
    Currency,
    Enabled,
    Disabled,
    Status,
    Tier,
    /// What each comment or visit has.
    Log,
    /// Known to be none of the above.
    Other,
}

use Meaning::*;

/// What a cell may say.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub enum Word {
    Yes,
    No,
    /// A status such as declined or absent.
    Gone,
    /// What stands in a roster or in a raffle's grid in place of a person.
    Filler,
    /// Those who ran a meeting.
    Staff,
    Total,
    /// A currency.
    Unit,
}

impl Word {
    pub fn is(self, text: &str) -> bool {
        static WORDS: LazyLock<HashSet<(String, Word)>> = LazyLock::new(|| listed().collect());
        WORDS.contains(&(key(text), self))
    }
}

/// Longer text is a sentence, and nothing in it is looked up.
const HEADING_BYTES_MAX: usize = 400;
const PLURAL_ENDINGS: [&str; 9] = ["s", "es", "en", "innen", "ler", "lar", "и", "ы", "ов"];
const ID_ENDINGS: [&str; 5] = ["id", "no", "nr", "number", "nummer"];

static MEANINGS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| listed().collect());

/// The words of those lists that are named after a variant of `T`.
fn listed<T: Copy + serde::de::DeserializeOwned>() -> impl Iterator<Item = (String, T)> {
    let lists = include_str!("words.txt").split('[').filter_map(|list| list.split_once(']'));
    let lists = lists.filter_map(|(name, words)| Some((serde_json::from_value(name.into()).ok()?, words)));
    lists.flat_map(|(list, words)| words.split_whitespace().map(move |word| (key(word), list)))
}

/// The letters and digits of a text, in lower case and without accents.
pub fn key(text: &str) -> String {
    let letters = if text.len() > HEADING_BYTES_MAX { "" } else { text }.nfkd();
    letters.filter(|c| c.is_alphanumeric() && !is_combining_mark(*c)).flat_map(char::to_lowercase).collect()
}

/// What a heading says of its column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sense {
    pub meaning: Meaning,
    /// The heading is just that word, and not a phrase or question with the word in it.
    pub exact: bool,
}

pub fn sense(heading: &str) -> Option<Sense> {
    if heading.len() > HEADING_BYTES_MAX || heading.contains('@') && heading.contains('.') {
        return None;
    }
    let key = key(heading);
    let whose = ID_ENDINGS.iter().find_map(|ending| MEANINGS.get(key.strip_suffix(ending)?));
    let meaning = match MEANINGS.get(&key).copied().or_else(|| plural(&key)) {
        Some(Person) if heading.ends_with('#') => Some(PersonId),
        None if matches!(whose, Some(Person | Platform)) && !key.starts_with("entry") => Some(PersonId),
        meaning => meaning,
    };
    let in_phrase = || phrase(heading).map(|meaning| Sense { meaning, exact: false });
    meaning.map(|meaning| Sense { meaning, exact: true }).or_else(in_phrase)
}

/// The plural of a word for people or their names. A short stem would match names: Ad and Aden.
fn plural(key: &str) -> Option<Meaning> {
    let stems = PLURAL_ENDINGS.iter().filter_map(|ending| key.strip_suffix(ending));
    let meanings = stems.filter(|stem| stem.chars().count() > 3).filter_map(|stem| MEANINGS.get(stem));
    meanings.copied().find(|meaning| matches!(meaning, Name | Handle | Person | Address))
}

pub fn names_people(heading: &str) -> bool {
    sense(heading).is_some_and(|sense| matches!(sense.meaning, Name | Handle | Person | FirstName | Surname))
}

fn phrase(heading: &str) -> Option<Meaning> {
    let composed: String = heading.nfc().collect();
    let keys: Vec<_> = composed.split(|c: char| !c.is_alphanumeric()).map(key).collect();
    let words: Vec<_> = keys.iter().filter_map(|word| word_meaning(word)).collect();
    let is_of_many = keys.iter().any(|word| plural(word).is_some());
    let has = |meaning| words.contains(&meaning);
    let is_named = has(Name) || has(Handle);
    let says = |parts: &[&str]| parts.iter().any(|part| key(heading).contains(part));
    let is_numbered = (has(Id) || has(Number)) && !is_of_many && !says(&["entry"]);
    let before_aside = heading.split_once('(').and_then(|(start, _)| MEANINGS.get(&key(start)));
    // The order settles mixed phrases: "Ticket name" is no name, and "Pledge amount" no weight.
    [
        (has(Address), Address),
        (is_numbered && !has(Other) && !has(Log) && (has(Person) || has(Platform)), PersonId),
        (is_named && (has(Platform) || says(&["ingame"])), Handle),
        (before_aside == Some(&Name), Name),
        (before_aside == Some(&Handle), Handle),
        (has(Weight) && says(&["numberof", "noof", "amountof"]), Weight),
        (has(Money) || has(Currency) || has(Amount) && !has(Weight), Money),
        (before_aside == Some(&Log), Log),
        (has(Other) || has(Id) || has(Number) || has(Log), Other),
        (has(Status) && !is_of_many, Status),
        (has(Handle), Handle),
        (has(Name) && has(FirstName) && !has(Surname), FirstName),
        (has(Name) && has(Surname) && !has(FirstName), Surname),
        (has(Name), Name),
        (has(Weight), Weight),
        (has(Points), Points),
        (has(Platform), Platform),
        (is_of_many, Person),
    ]
    .into_iter()
    .find_map(|(applies, meaning)| applies.then_some(meaning))
}

fn word_meaning(word: &str) -> Option<Meaning> {
    // Chinese and Japanese put no spaces between words, so theirs are looked for inside the text.
    static UNSPACED: LazyLock<Vec<(String, Meaning)>> = LazyLock::new(|| {
        let is_unspaced = |key: &str| key.len() > 3 && key.starts_with(|c| ('ぁ'..='鿿').contains(&c));
        listed().filter(|(key, _)| is_unspaced(key)).collect()
    });
    let inside = || UNSPACED.iter().find(|(known, _)| word.contains(known)).map(|(_, meaning)| meaning);
    MEANINGS.get(word).or_else(inside).copied().or_else(|| plural(word))
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match text {
        "+" | "✓" | "✔" | "✅" | "☑" => Some(true),
        "-" | "✗" | "❌" | "☐" => Some(false),
        _ if Word::Yes.is(text) => Some(true),
        _ => Word::No.is(text).then_some(false),
    }
}
