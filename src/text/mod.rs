//! Words for people. Code names a [`Message`]; only the locale files hold its wording.

mod catalog;
mod decode;
mod language;
mod wording;

pub use catalog::{Place, place_of};
pub use decode::{Undecodable, decode_unicode};
pub use language::{Language, Texts, catalog};
pub use wording::Wording;

use serde_json::Value;

/// Builds a [`Message`]: `msg!("ring.too_many", count = 11)`.
///
/// The key is the locale file's name, a dot, and the entry in it. An argument is anything that
/// converts to JSON, or another message. One named `count` chooses the plural form.
#[macro_export]
macro_rules! msg {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Message {
            key: $key,
            args: vec![$((stringify!($name), $crate::text::Arg::from($value))),*],
        }
    };
}

/// A sentence that is not yet in any language.
#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub key: &'static str,
    pub args: Vec<(&'static str, Arg)>,
}

/// What fills a `{placeholder}`.
#[derive(Debug, Clone, PartialEq)]
pub enum Arg {
    Plain(Value),
    Nested(Message),
}

impl<T: Into<Value>> From<T> for Arg {
    fn from(value: T) -> Self {
        Self::Plain(value.into())
    }
}

impl From<Message> for Arg {
    fn from(message: Message) -> Self {
        Self::Nested(message)
    }
}

impl Message {
    /// The wording in `language`. Arguments go in as they are: braces in a name stay braces.
    pub fn render(&self, language: Language) -> String {
        let count = match self.arg("count") {
            Some(Arg::Plain(value)) => value.as_u64(),
            _ => None,
        };
        self.fill(language.template(self.key, count), language)
    }

    /// Another wording, with this message's arguments in it.
    pub fn fill(&self, template: &str, language: Language) -> String {
        let mut rest = template;
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('{') {
            text.push_str(before);
            let filled = after.split_once('}').and_then(|(name, tail)| Some((self.arg(name)?, tail)));
            let Some((arg, tail)) = filled else {
                text.push('{');
                rest = after;
                continue;
            };
            match arg {
                Arg::Plain(Value::String(plain)) => text.push_str(plain),
                Arg::Plain(Value::Number(number)) => {
                    text.push_str(&number.to_string().replace('.', language.decimal_mark(self.key)));
                }
                Arg::Plain(other) => text.push_str(&other.to_string()),
                Arg::Nested(message) => text.push_str(&message.render(language)),
            }
            rest = tail;
        }
        text + rest
    }

    fn arg(&self, name: &str) -> Option<&Arg> {
        self.args.iter().find(|(key, _)| *key == name).map(|(_, arg)| arg)
    }
}

impl std::fmt::Display for Message {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.render(Language::English))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_is_never_read_as_a_placeholder() {
        let message = msg!("preset.misspelt_key", key = "{meant}", meant = "weight");
        assert!(message.to_string().contains("\"{meant}\""));
    }

    #[test]
    fn russian_has_three_plural_forms() {
        let words = [1, 2, 5, 11, 21, 112].map(|count| {
            let text = msg!("host.needs_confirm", count = count).render(Language::Russian);
            text.split([' ', '.']).find(|word| word.starts_with("результат")).unwrap().to_owned()
        });
        let many = "результатов";
        assert_eq!(words, ["результат", "результата", many, many, "результат", many]);
    }
}
