//! Reads a request's JSON into a type, and words what is wrong with it.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use serde_path_to_error::Segment;

use crate::engine::audience::KEYWORD_MAX;
use crate::engine::{Refusal, names};
use crate::msg;
use crate::text::Message;

/// The parser's words quote the request, which may be long.
const DETAIL_MAX: usize = 300;

pub fn fields<T: DeserializeOwned>(body: Map<String, Value>) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(Value::Object(body)).map_err(|error| explain(&error, 0))
}

/// Reads the variant `name` of an externally tagged enum. One without fields takes an empty body.
pub fn command<T: DeserializeOwned>(name: String, body: Map<String, Value>) -> Result<T, Refusal> {
    if let Ok(bare) = T::deserialize(json!(name)) {
        return fields::<NoFields>(body).map(|_| bare);
    }
    let tagged = Value::Object(Map::from_iter([(name, Value::Object(body))]));
    serde_path_to_error::deserialize(tagged).map_err(|error| match error.path().iter().next() {
        Some(Segment::Enum { .. }) => explain(&error, 1),
        _ => Refusal::not_found(msg!("web.no_route")),
    })
}

/// The body of a request that takes none.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

fn explain(error: &serde_path_to_error::Error<serde_json::Error>, skipped_segments: usize) -> Refusal {
    let path: Vec<String> = error.path().iter().skip(skipped_segments).map(Segment::to_string).collect();
    wrong_field(&path.join(".").replace(".[", "["), error.inner())
}

/// Words of a request, fit to be repeated in its refusal.
pub(super) fn quoted(text: &str) -> String {
    names::mask_addresses(&text.chars().take(DETAIL_MAX).collect::<String>())
}

/// The parser speaks English, and of Rust's types, so its usual complaints are worded anew.
/// `path` is empty for the body itself.
pub(super) fn wrong_field(path: &str, error: &serde_json::Error) -> Refusal {
    let (field, said) = (quoted(path), error.to_string());
    let (complaint, expected) = said.rsplit_once(", expected ").unwrap_or((&said, ""));
    let known = expected.split('`').skip(1).step_by(2).collect::<Vec<_>>().join(", ");
    let own_words = keyword_faults().into_iter().find(|fault| fault.to_string() == said);
    Refusal::invalid(if let Some(message) = own_words {
        message
    } else if let Some(missing) = said.strip_prefix("missing field ") {
        let field = format!("{field}.{}", missing.trim_matches('`'));
        msg!("web.missing_field", field = field.trim_start_matches('.'))
    } else if said.starts_with("unknown field") && !field.is_empty() {
        if said.ends_with("there are no fields") {
            msg!("web.takes_no_fields", field = field)
        } else {
            msg!("web.unknown_field", field = field, known = known)
        }
    } else if field.is_empty() {
        msg!("web.bad_body", detail = quoted(&said))
    } else if complaint.starts_with("unknown variant") {
        msg!("web.needs_one_of", field = field, known = known)
    } else {
        match expected {
            "u8" | "u16" | "u32" | "u64" | "usize" => msg!("web.needs_whole", field = field),
            "a string" => msg!("web.needs_text", field = field),
            "a boolean" => msg!("web.needs_boolean", field = field),
            "a sequence" => msg!("web.needs_list", field = field),
            _ => msg!("web.bad_field", field = field, detail = quoted(&said)),
        }
    })
}

/// A keyword is checked as it is parsed, and the parser keeps only the English of its refusal.
fn keyword_faults() -> [Message; 2] {
    [msg!("chat.keyword_one_word"), msg!("chat.keyword_too_long", max = KEYWORD_MAX)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Speed;
    use crate::engine::audience::Keyword;
    use crate::text::Language;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code)]
    struct Body {
        count: u32,
        speeds: Option<Vec<Speed>>,
        keyword: Option<Keyword>,
    }

    fn refusal<T: DeserializeOwned>(body: Value) -> Message {
        fields::<T>(body.as_object().unwrap().clone()).err().unwrap().message
    }

    #[test]
    fn a_wrong_body_is_explained_in_words_that_can_be_translated() {
        let whole = msg!("web.needs_whole", field = "count");
        for (body, message) in [
            (json!({}), msg!("web.missing_field", field = "count")),
            (json!({ "count": 1.5 }), whole.clone()),
            (json!({ "count": -1 }), whole.clone()),
            (json!({ "count": "2, expected a string" }), whole),
            (
                json!({ "cell": 1 }),
                msg!("web.unknown_field", field = "cell", known = "count, speeds, keyword"),
            ),
            (json!({ "speeds": 1 }), msg!("web.needs_list", field = "speeds")),
            (
                json!({ "speeds": ["x"] }),
                msg!("web.needs_one_of", field = "speeds[0]", known = "show, fast, instant"),
            ),
            (json!({ "keyword": 1 }), msg!("web.needs_text", field = "keyword")),
            (json!({ "keyword": "two words" }), msg!("chat.keyword_one_word")),
            (json!({ "keyword": "x".repeat(99) }), msg!("chat.keyword_too_long", max = KEYWORD_MAX)),
        ] {
            assert_eq!(refusal::<Body>(body), message);
        }
        assert_eq!(
            refusal::<NoFields>(json!({ "x": 1 })).render(Language::Russian),
            "У этого запроса нет полей. Уберите «x»."
        );
    }
}
