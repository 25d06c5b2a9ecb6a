//! The host's choices about chat: the few that all games share, and what a game declares by its own.
//!
//! Invariant: no two things listen for one keyword, and all that favours those who pay is off until the
//! host turns it on.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Keyword, QueueRules, replies};
use crate::engine::{Refusal, names};
use crate::msg;
use crate::text::Message;

/// The longest timer or cooldown: a day.
pub const SECONDS_MAX: u32 = 86_400;
const IGNORED_MAX: usize = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Logins or shown names, on any platform. They take part in no game.
    pub ignored: Vec<String>,
    /// Whether viewers of partners' channels take part, while their chats are shared with ours.
    pub shared_chat: bool,
    /// Whether replies go to chat.
    pub replies: bool,
    /// The host's own wording, by kind of reply. An empty one is never said.
    pub templates: BTreeMap<String, String>,
}

impl Default for Options {
    fn default() -> Self {
        let ignored = names::BOTS.split(' ').map(Into::into).collect();
        Self { ignored, shared_chat: false, replies: true, templates: BTreeMap::new() }
    }
}

impl Options {
    /// Tidies the text, and checks every limit.
    pub fn validate(&mut self) -> Result<(), Refusal> {
        if self.ignored.len() > IGNORED_MAX {
            return Err(Refusal::invalid(msg!("audience.too_many_ignored", max = IGNORED_MAX)));
        }
        let ignored = self.ignored.iter().filter_map(|name| names::person(Some(name)).transpose());
        self.ignored = ignored.collect::<Result<_, _>>()?;
        self.templates.iter_mut().try_for_each(|(kind, text)| replies::check_template(kind, text))
    }
}

/// A game's options. All games' keys stand side by side in one object, so it is a struct with
/// `#[serde(default)]` that lets other keys pass.
pub trait ChatOptions: Default + Clone + PartialEq + Serialize + DeserializeOwned + Send {
    /// Tidies the text, and checks every limit.
    fn validate(&mut self) -> Result<(), Refusal> {
        Ok(())
    }

    /// The commands that are on, apart from those that earn a turn.
    fn commands(&self) -> Vec<KeywordUse> {
        Vec::new()
    }

    /// Its queues of viewers' turns, on or off.
    fn queues(&self) -> Vec<QueueRules> {
        Vec::new()
    }

    /// The ways of paying that better someone's chances, for a game that has no queue.
    fn payments(&self) -> Option<Vec<&'static str>> {
        None
    }
}

/// A word that is listened for.
#[derive(Debug, Clone)]
pub struct KeywordUse {
    pub keyword: Keyword,
    /// What it does, in the host's words.
    pub purpose: Message,
}

impl KeywordUse {
    pub fn new(keyword: &Keyword, purpose: Message) -> Self {
        Self { keyword: keyword.clone(), purpose }
    }
}

/// All that the games declare by their options.
#[derive(Default)]
pub struct Declared {
    commands: Vec<KeywordUse>,
    pub(super) queues: Vec<QueueRules>,
    /// By game or queue.
    pub(super) payments: BTreeMap<String, Vec<&'static str>>,
}

impl Declared {
    pub fn add(&mut self, game: &str, options: &impl ChatOptions) {
        for queue in options.queues() {
            if queue.options.command {
                self.commands.push(KeywordUse::new(&queue.options.keyword, queue.purpose.clone()));
            }
            self.payments.insert(queue.name.clone(), queue.options.payments());
            self.queues.push(queue);
        }
        self.commands.extend(options.commands());
        self.payments.extend(options.payments().map(|ways| (game.into(), ways)));
    }

    pub(super) fn has_commands(&self) -> bool {
        !self.commands.is_empty() || self.queues.iter().any(|queue| queue.options.is_on())
    }

    /// Refuses two listeners for one word, among these commands and `others`.
    pub fn require_distinct(&self, others: &[KeywordUse]) -> Result<(), Refusal> {
        let all: Vec<&KeywordUse> = others.iter().chain(&self.commands).collect();
        for (position, second) in all.iter().enumerate() {
            if let Some(first) = all[..position].iter().find(|first| first.keyword == second.keyword) {
                let message = msg!(
                    "audience.keyword_taken",
                    keyword = second.keyword.as_str(),
                    first = first.purpose.clone(),
                    second = second.purpose.clone(),
                );
                return Err(Refusal::conflict("keyword_taken", message));
            }
        }
        Ok(())
    }
}
