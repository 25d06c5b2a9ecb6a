//! The answer to a request, as JSON text. A million results would not fit in memory as [`Value`]s.

use serde_json::Value;

use super::Locked;
use crate::engine::LongList;

/// A lock's answer is a few fields.
const LOCKED_BYTES_MAX: usize = 1000;

#[derive(Debug, Clone, PartialEq)]
pub struct Answer(pub String);

impl Answer {
    /// `fields` is an object, and `list` takes the place of its field of that name.
    pub(super) fn new(fields: &Value, list: Option<LongList>) -> Self {
        let (Value::Object(fields), Some(LongList { field, mut json })) = (fields, list) else {
            return Self(fields.to_string());
        };
        let mut opening = String::from("{");
        for (name, value) in fields.iter().filter(|(name, _)| *name != field) {
            opening += &format!("{}:{value},", Value::from(name.as_str()));
        }
        json.insert_str(0, &format!("{opening}\"{field}\":"));
        json.push('}');
        Self(json)
    }

    pub fn to_value(&self) -> Value {
        self.0.parse().unwrap_or_default()
    }

    /// Whether it tells of a draw that has been accepted and is still to be made.
    pub fn is_lock(&self) -> bool {
        self.0.len() <= LOCKED_BYTES_MAX && serde_json::from_str::<Locked>(&self.0).is_ok()
    }
}

impl From<&Value> for Answer {
    fn from(value: &Value) -> Self {
        Self::new(value, None)
    }
}
