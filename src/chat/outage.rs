//! A source's changes of state, and which of them the games must take for an outage.
//!
//! Invariant: a platform is down only while no source hears it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::board::Board;
use super::source::Hub;
use super::{Delivery, now_ms};
use crate::engine::UnixMs;
use crate::text::{Language, Message};

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Off,
    /// With the reason, if this is not the first time.
    Connecting(Option<Message>),
    Connected,
    /// All is well, but there is no chat to read yet.
    Waiting(Message),
    /// It can't be reached at present, and is being tried again.
    Failing(Message),
    /// The platform has said no.
    Refused(Message),
}

impl State {
    pub fn standing(&self, language: Language) -> ChatStanding {
        let (status, reason) = match self {
            Self::Off => (Status::Off, None),
            Self::Connecting(reason) => (Status::Connecting, reason.as_ref()),
            Self::Connected => (Status::Connected, None),
            Self::Waiting(reason) => (Status::Waiting, Some(reason)),
            Self::Failing(reason) | Self::Refused(reason) => (Status::Error, Some(reason)),
        };
        let code = reason.and_then(|reason| reason.key.rsplit('.').next());
        ChatStanding { status, code, message: reason.map(|reason| reason.render(language)) }
    }
}

/// A connection's state, as the panel is told it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChatStanding {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    code: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    message: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatLinkStatus"))]
enum Status {
    Off,
    Connecting,
    Connected,
    Waiting,
    Error,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Condition {
    pub state: State,
    /// Set from when a connected source fails until it is back or switched off.
    down_since: Option<UnixMs>,
    /// How often it has gone down.
    pub outages: u64,
    /// Those that it reads when all is well.
    platforms: Vec<&'static str>,
    /// Those of them that it has lost while it stayed connected, and since when.
    lost: BTreeMap<&'static str, UnixMs>,
}

impl Condition {
    /// Whether there is nothing to wait for: it is off, or it never worked and the host has been told.
    pub fn is_out_of_play(&self) -> bool {
        self.down_since.is_none() && matches!(self.state, State::Off | State::Waiting(_) | State::Refused(_))
    }

    fn hears(&self, platform: &str) -> bool {
        self.state == State::Connected
            && self.platforms.contains(&platform)
            && !self.lost.contains_key(platform)
    }
}

impl Board {
    fn is_heard(&self, platform: &str) -> bool {
        self.sources.values().any(|source| source.hears(platform))
    }

    /// Whether more than one source is set up to read the platform.
    pub fn is_read_twice(&self, platform: &str) -> bool {
        let reads = |source: &&Condition| source.state != State::Off && source.platforms.contains(&platform);
        self.sources.values().filter(reads).count() > 1
    }

    /// The platforms that were being heard and are not, each with when it last was.
    fn down(&self) -> BTreeMap<&'static str, UnixMs> {
        let mut down = BTreeMap::new();
        for source in self.sources.values() {
            for platform in source.platforms.iter().filter(|platform| !self.is_heard(platform)) {
                if let Some(since) = source.lost.get(platform).copied().or(source.down_since) {
                    let latest = down.entry(*platform).or_insert(since);
                    *latest = since.max(*latest);
                }
            }
        }
        down
    }

    /// The platforms that are set up, but have no chat to be read at present. That need be no outage.
    pub fn refused_platforms(&self) -> Vec<&'static str> {
        let is_refused = |source: &&Condition| matches!(source.state, State::Refused(_) | State::Waiting(_));
        let platforms = self.sources.values().filter(is_refused).flat_map(|source| source.platforms.clone());
        platforms.filter(|platform| !self.is_heard(platform)).collect()
    }

    /// Takes each source's name and whether its read was whole. One that failed does not count if others
    /// have read all of its platforms.
    pub fn is_all_read(&self, reads: &[(&str, bool)]) -> bool {
        let is_covered = |platform: &&str| {
            reads.iter().any(|(name, is_whole)| *is_whole && self.sources[name].hears(platform))
        };
        reads.iter().all(|(name, is_whole)| {
            let platforms = &self.sources[name].platforms;
            *is_whole || !platforms.is_empty() && platforms.iter().all(is_covered)
        })
    }
}

/// A source's own line of the board.
pub(super) struct Health {
    pub hub: Arc<Hub>,
    /// Its word in routes and in the status.
    pub name: &'static str,
}

impl Health {
    /// One that is set up shows as connecting, before anyone can ask.
    pub fn new(hub: &Arc<Hub>, name: &'static str, platforms: Vec<&'static str>, is_on: bool) -> Self {
        let health = Self { hub: hub.clone(), name };
        health.change(|source| source.platforms = platforms);
        health.begin(is_on);
        health
    }

    fn change(&self, change: impl FnOnce(&mut Condition)) {
        self.hub.board.send_if_modified(|board| {
            let source = board.sources.entry(self.name).or_default();
            let before = source.clone();
            change(source);
            *source != before
        });
    }

    pub fn state(&self) -> State {
        self.hub.board.borrow().sources[self.name].state.clone()
    }

    /// Shows the source as just set up, or just switched off.
    pub fn begin(&self, is_on: bool) {
        self.enter(if is_on { State::Connecting(None) } else { State::Off }, now_ms());
    }

    fn enter(&self, state: State, heard_at: UnixMs) {
        self.change(|source| {
            match (&source.state, &state) {
                (_, State::Off) => {
                    source.down_since = None;
                    source.lost.clear();
                }
                (_, State::Connected | State::Waiting(_)) => source.down_since = None,
                // The host is changing the channel or the stream, which is no outage.
                (_, State::Connecting(None)) => {}
                (State::Connected, _) => {
                    source.down_since = Some(heard_at);
                    source.outages += 1;
                }
                _ => {}
            }
            source.state = state;
        });
    }

    /// Shows the state, and tells the games of each platform that has gone down or come back.
    pub async fn set(&self, state: State, heard_at: UnixMs) {
        self.enter(state, heard_at);
        let _alone = self.hub.reporting.lock().await;
        let (down, reported) = {
            let board = self.hub.board.borrow();
            (board.down(), board.reported_down.clone())
        };
        for (&platform, &since) in down.iter().filter(|(platform, _)| !reported.contains(*platform)) {
            self.hub.inbox.report(Delivery::Down { platform, since }).await;
            self.hub.board.send_if_modified(|board| board.reported_down.insert(platform));
        }
        for platform in reported.into_iter().filter(|platform| !down.contains_key(platform)) {
            self.hub.inbox.report(Delivery::Up { platform }).await;
            self.hub.board.send_if_modified(|board| board.reported_down.remove(platform));
        }
    }

    /// For a source whose platforms vary: those that it has now. Any other that it had is lost since
    /// `heard_at`. [`Health::set`] must follow.
    pub fn reads(&self, platforms: &[&'static str], heard_at: UnixMs) {
        self.change(|source| {
            source.lost.retain(|platform, _| !platforms.contains(platform));
            for platform in source.platforms.iter().filter(|platform| !platforms.contains(platform)) {
                source.lost.entry(platform).or_insert(heard_at);
            }
            source.platforms = platforms.iter().chain(source.lost.keys()).copied().collect();
        });
    }

    /// Has the next [`Health::reads`] start afresh.
    pub fn forget_platforms(&self) {
        self.change(|source| {
            source.platforms.clear();
            source.lost.clear();
        });
    }

    /// Puts the state in the status, with `details` unless the source is off.
    pub fn describe(&self, status: &mut Value, language: Language, details: impl Serialize) {
        let source = self.hub.board.borrow().sources[self.name].clone();
        let mut json = json!(source.state.standing(language));
        if source.state != State::Off {
            extend(&mut json, details);
            json["down_since"] = source.down_since.or(source.lost.into_values().min()).into();
        }
        status[self.name] = json;
    }
}

pub(super) fn extend(object: &mut Value, more: impl Serialize) {
    if let (Value::Object(object), Value::Object(more)) = (object, json!(more)) {
        object.extend(more);
    }
}
