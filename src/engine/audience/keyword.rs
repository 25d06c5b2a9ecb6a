//! A word that chat is listened to for. It matches a message's first word, whatever the case.

use serde::{Deserialize, Serialize};

use crate::engine::{Refusal, names};
use crate::msg;

/// In characters.
pub const KEYWORD_MAX: usize = 30;

/// Stored as its text. Two keywords are equal when they match the same messages.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Keyword {
    written: String,
    folded: String,
}

/// Keyboards differ in whether they send an emoji with the selector of its colourful or plain form.
fn fold(word: &str) -> String {
    names::fold(&word.replace(['\u{fe0e}', '\u{fe0f}'], ""))
}

impl Keyword {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let written = names::public(text);
        // Twitch takes a line that starts with a slash as a command to itself, so nobody would see it.
        if fold(&written).is_empty() || written.contains(' ') || written.starts_with('/') {
            return Err(Refusal::invalid(msg!("chat.keyword_one_word")));
        }
        if names::length(&written) > KEYWORD_MAX {
            return Err(Refusal::invalid(msg!("chat.keyword_too_long", max = KEYWORD_MAX)));
        }
        Ok(Self { folded: fold(&written), written })
    }

    /// A keyword that comes with the program.
    pub fn usual(text: &str) -> Self {
        Self::new(text).expect("a usual keyword is one word")
    }

    /// As the host wrote it.
    pub fn as_str(&self) -> &str {
        &self.written
    }

    /// What follows the keyword in a tidy text that starts with it.
    pub fn strip_from<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let is_match = if first.is_ascii() {
            first.eq_ignore_ascii_case(&self.folded)
        } else {
            fold(first) == self.folded
        };
        is_match.then_some(rest)
    }
}

impl PartialEq for Keyword {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for Keyword {}

impl TryFrom<String> for Keyword {
    type Error = crate::text::Message;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::new(&text).map_err(|refusal| refusal.message)
    }
}

impl From<Keyword> for String {
    fn from(keyword: Keyword) -> Self {
        keyword.written
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_is_one_word_that_a_viewer_can_type() {
        for text in ["", " \u{200b}", "let me in", "/join", &"x".repeat(KEYWORD_MAX + 1)] {
            assert!(Keyword::new(text).is_err(), "{text:?}");
        }
        assert_eq!(Keyword::new(" !JOIN "), Keyword::new("!join"));
    }

    #[test]
    fn an_emoji_matches_in_either_form() {
        for forms in [["❤", "❤\u{fe0f}"], ["⭐", "⭐\u{fe0f}"], ["!1\u{20e3}", "!1\u{fe0f}\u{20e3}"]] {
            for (keyword, typed) in [(forms[0], forms[1]), (forms[1], forms[0])] {
                assert_eq!(Keyword::new(keyword).unwrap().strip_from(typed), Some(""), "{keyword:?}");
            }
        }
        assert_eq!(Keyword::new("❤").unwrap().strip_from("⭐\u{fe0f}"), None);
    }
}
