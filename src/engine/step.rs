//! What a game declares for the host's buttons: its next step, and its one-press addresses.

use serde_json::{Map, Value};

use super::{Refusal, Round};

/// What the big button would do now.
#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    /// A stable word for programs, such as `draw`.
    pub name: &'static str,
    /// What a press asks of the game, or why it can do nothing.
    pub request: Result<Request, Refusal>,
}

/// The same as `POST /api/GAME/ACTION` with this body.
#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub action: &'static str,
    pub body: Map<String, Value>,
}

impl Request {
    pub fn new(action: &'static str) -> Self {
        Self { action, body: Map::new() }
    }

    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.body.insert(field.into(), value.into());
        self
    }
}

impl Step {
    /// A step that is named after its action.
    pub fn action(action: &'static str) -> Self {
        Self::named(action, Request::new(action))
    }

    pub fn named(name: &'static str, request: Request) -> Self {
        Self { name, request: Ok(request) }
    }

    /// Something is under way that will end by itself.
    pub fn wait(reason: Refusal) -> Self {
        Self { name: "wait", request: Err(reason) }
    }

    /// The step of any game whose show is running or whose round is over.
    pub fn unless_ready(round: &Round, is_showing: bool) -> Option<Self> {
        if is_showing {
            return Some(Self::wait(Refusal::busy()));
        }
        round.over.then(|| Self { name: "over", request: Err(Refusal::round_over()) })
    }
}

/// `/trigger/NAME`, which does what `POST /api/GAME/ACTION` does with no body.
#[derive(Debug, Clone, Copy)]
pub struct Trigger {
    pub name: &'static str,
    pub action: &'static str,
}
