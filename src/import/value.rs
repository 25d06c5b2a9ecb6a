//! What a cell holds, judged by its text alone. Invariant: a number is read only where it has one meaning.

use unicode_normalization::UnicodeNormalization;

use super::words::{self, Word};
use crate::engine::names;

pub const CURRENCY_SIGNS: [char; 9] = ['$', '€', '£', '¥', '₽', '₴', '₹', '₩', '₺'];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Text,
    Number,
    Money,
    Date,
    Address,
    Link,
    YesNo,
    /// A stand-in for a value, such as `n/a` or `#DIV/0!`.
    Missing,
}

pub fn kind(text: &str) -> Kind {
    let is_one_word = !text.contains(' ') || text.contains("\"@");
    if is_missing(text) {
        Kind::Missing
    } else if text.starts_with("http://") || text.starts_with("https://") || channel_id(text).is_some() {
        Kind::Link
    } else if text.contains(names::AT_SIGNS) && is_one_word && names::mask_addresses(text) != text {
        Kind::Address
    } else if is_date(text) {
        Kind::Date
    } else if whole(text) != Err(NotWhole::NoNumber) {
        Kind::Number
    } else if is_money(text) {
        Kind::Money
    } else if text.chars().nth(1).is_some() && words::yes_or_no(text).is_some() {
        Kind::YesNo
    } else {
        Kind::Text
    }
}

pub fn is_missing(text: &str) -> bool {
    const STAND_INS: [&str; 12] =
        ["-", "--", "–", "—", "?", "n/a", "nan", "null", "none", "inf", "infinity", "undefined"];
    STAND_INS.iter().any(|word| text.eq_ignore_ascii_case(word))
        || text.strip_prefix('#').is_some_and(|error| error.ends_with(['!', '?']) || error.contains('/'))
}

fn is_date(text: &str) -> bool {
    let first = text.split([' ', 'T', ',']).next().unwrap_or_default();
    let digits = |part: &str| (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = |mark| if first.split(mark).all(digits) { first.split(mark).count() } else { 0 };
    let is_day = ['-', '/', '.'].into_iter().any(|mark| parts(mark) == 3)
        && first.split(['-', '/', '.']).all(|part| part.len() != 3);
    is_day || parts(':') > 1 || is_spelt_date(text)
}

/// `31 Jan 2024` or `Jan 31, 2024`, in any language.
fn is_spelt_date(text: &str) -> bool {
    let numbers: Vec<_> = text.split([' ', ',', '-']).take(4).map(|word| word.parse::<u16>().ok()).collect();
    numbers.iter().take(2).flatten().any(|day| (1..=31).contains(day))
        && numbers.iter().skip(2).flatten().any(|year| (1970..2100).contains(year))
}

pub fn is_money(text: &str) -> bool {
    let unit = unit(text);
    let is_unit = (unit.chars().count() <= 3 && unit.contains(CURRENCY_SIGNS))
        || (text.contains(' ') && Word::Unit.is(&unit));
    is_unit && whole(figure(text)) != Err(NotWhole::NoNumber)
}

pub fn figure(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_ascii_digit())
}

/// What stands round the figure of an amount of money.
pub fn unit(text: &str) -> String {
    text.replacen(figure(text), "", 1).trim().trim_end_matches('.').into()
}

/// The `UC…` id in a link to a YouTube channel, or standing alone.
pub fn channel_id(text: &str) -> Option<&str> {
    const LINK: &str = "youtube.com/channel/";
    let link =
        text.as_bytes().windows(LINK.len()).position(|part| part.eq_ignore_ascii_case(LINK.as_bytes()));
    let tail = link.map_or(text, |at| &text[at + LINK.len()..]);
    let id = tail.split(['/', '?', '#']).next()?;
    let is_id = (link.is_some() && !id.is_empty() || id.starts_with("UC") && id.len() == 24)
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_id.then_some(id)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotWhole {
    NoNumber,
    Negative,
    Fraction,
    /// `1,500` is fifteen hundred in one country and one and a half in another.
    Ambiguous,
}

/// A whole number as people and spreadsheets write one. One too large for the type saturates.
pub fn whole(text: &str) -> Result<u64, NotWhole> {
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    let is_filler = |c: &char| c.is_whitespace() || ['\'', '’'].contains(c);
    let text: String =
        names::tidy(text).nfkc().map(|c| if is_filler(&c) { ' ' } else { western(c) }).collect();
    let unsigned = text.trim().trim_start_matches(['+', '-', '−']);
    let number = decimal(unsigned)?;
    if number > 0.0 && text.starts_with(['-', '−']) {
        Err(NotWhole::Negative)
    } else if number.fract() > 0.0 {
        Err(NotWhole::Fraction)
    } else {
        Ok(number as u64)
    }
}

/// Arabic, Persian and Devanagari digits, which normalisation leaves as they are.
fn western(character: char) -> char {
    let digit = |zero: u32| char::from_digit(u32::from(character).checked_sub(zero)?, 10);
    [0x660, 0x6f0, 0x966].into_iter().find_map(digit).unwrap_or(character)
}

pub fn decimal(text: &str) -> Result<f64, NotWhole> {
    let parse = |text: &str| text.replace(',', ".").parse().map_err(|_| NotWhole::NoNumber);
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(NotWhole::NoNumber);
    }
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else { return parse(text) };
    let end = text.find(|c: char| c != mark && !c.is_ascii_digit()).unwrap_or(text.len());
    let (groups, tail): (Vec<_>, _) = (text[..end].split(mark).collect(), &text[end..]);
    let is_grouped = [' ', ',', '.'].contains(&mark)
        && !tail.starts_with(['e', 'E'])
        && !text.starts_with('0')
        && groups[0].len() <= 3
        && groups[1..].iter().all(|group| group.len() == 3);
    match (is_grouped, groups.len(), tail) {
        (true, 2, "") if mark != ' ' => Err(NotWhole::Ambiguous),
        (true, ..) => parse(&(groups.concat() + tail)),
        _ => parse(text),
    }
}
