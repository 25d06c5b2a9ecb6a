//! Reads what platforms send and what hosts paste, leniently.

use serde_json::Value;

use crate::engine::{UnixMs, names};

/// Reads an RFC 3339 time.
pub(super) fn parse_time(text: &str) -> Option<UnixMs> {
    text.parse::<jiff::Timestamp>().ok()?.as_millisecond().try_into().ok()
}

/// A string in a platform's JSON, or `""`. Platforms add and drop fields, and one odd item must not
/// cost the rest of its page.
pub(super) fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A number in a platform's JSON, which may be written as a string, or 0.
pub(super) fn number_of<N: TryFrom<u64> + Default>(value: &Value) -> N {
    let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
    number.and_then(|number| number.try_into().ok()).unwrap_or_default()
}

/// Whether the text is an id, a key or a login: ASCII letters and digits, and any of `extra`.
pub(super) fn is_word(text: &str, extra: &str, length: std::ops::RangeInclusive<usize>) -> bool {
    length.contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
}

/// A pasted link, with or without its `https://`, if it is on `site` or one of its subdomains.
pub(super) fn link_to(site: &str, text: &str) -> Option<reqwest::Url> {
    let scheme = if text.contains("://") { "" } else { "https://" };
    let url = reqwest::Url::parse(&format!("{scheme}{text}")).ok()?;
    let lead = url.host_str()?.strip_suffix(site)?;
    (lead.is_empty() || lead.ends_with('.')).then_some(url)
}

/// A platform's own words, fit to be shown, and cut to `max` characters.
pub(super) fn excerpt(words: &Value, max: usize) -> String {
    names::public(text_of(words)).chars().take(max).collect()
}

/// The first of these JSON pointers that leads to something, or `Null`.
pub(super) fn first_of<'a>(value: &'a Value, pointers: &[&str]) -> &'a Value {
    let mut found = pointers.iter().filter_map(|pointer| value.pointer(pointer));
    found.find(|value| !value.is_null()).unwrap_or(&Value::Null)
}

/// An id in a platform's JSON, which may be written as a number.
pub(super) fn id_of(value: &Value) -> Option<String> {
    let id = value.as_u64().map_or_else(|| text_of(value).to_owned(), |number| number.to_string());
    is_word(&id, "_-", 1..=64).then_some(id)
}
