//! Messages for pages: serialised once, and the latest on each topic wins.
//!
//! Invariant: publishing never waits. A slow page skips to the newest message and holds up nobody.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytestring::ByteString;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};

use super::{Look, Settings, TimersMessage, WINNERS, now_ms};
use crate::engine::actions::Job;
use crate::engine::{Lock, UnixMs, game_names};

/// The name of the feed that follows the game on air.
pub const STAGE: &str = "stage";
/// The name of the feed that has every game's state, so that the stage knows what else waits on viewers.
pub const EVERY_GAME: &str = "all";
/// The name of the feed of results' timers.
pub const TIMERS: &str = "timers";
/// Room for a view, so that its text is not moved as it grows.
const USUAL_BYTES: usize = 4096;

/// A JSON object whose first field is `now`.
#[derive(Clone)]
struct Stamped(ByteString);

#[derive(Serialize)]
struct WithNow<'a, Message> {
    now: UnixMs,
    #[serde(flatten)]
    message: &'a Message,
}

impl Stamped {
    fn new(message: &impl Serialize, now: UnixMs) -> Self {
        let mut text = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut text, &WithNow { now, message })
            .expect("messages are objects with string keys");
        Self(text.try_into().expect("JSON is UTF-8"))
    }

    fn from_fields(fields: &str, now: UnixMs) -> Self {
        Self(format!("{{\"now\":{now},{fields}").into())
    }

    /// All that follows the stamp.
    fn fields(&self) -> &str {
        self.0.split_once(',').map_or("", |(_, fields)| fields)
    }
}

struct Slot {
    topic: String,
    version: u64,
    message: Stamped,
}

#[derive(Default)]
struct Slots {
    version: u64,
    slots: Vec<Slot>,
}

/// Not a `watch` channel, which wakes its receivers in random order: here the longest wait ends first.
#[derive(Default)]
struct Shared {
    slots: Mutex<Slots>,
    changed: Notify,
}

impl Shared {
    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Feed(Arc<Shared>);

impl Feed {
    /// Replaces the topic's message, which is an object with a `type`. An unchanged one is not resent.
    pub fn publish(&self, topic: &str, message: &impl Serialize, now: UnixMs) {
        self.put(topic, Stamped::new(message, now));
    }

    fn put(&self, topic: &str, message: Stamped) {
        {
            let Slots { version, slots } = &mut *self.0.slots();
            match slots.iter_mut().find(|slot| slot.topic == topic) {
                Some(slot) if slot.message.fields() == message.fields() => return,
                Some(slot) => (slot.version, slot.message) = (*version + 1, message),
                None => slots.push(Slot { topic: topic.into(), version: *version + 1, message }),
            }
            *version += 1;
        }
        self.0.changed.notify_waiters();
    }

    pub fn subscribe(&self) -> Subscription {
        Subscription { feed: self.0.clone(), seen: 0 }
    }
}

pub struct Subscription {
    feed: Arc<Shared>,
    seen: u64,
}

impl Subscription {
    /// Every topic's message at first, and after that the ones that have changed.
    pub async fn next(&mut self) -> Vec<ByteString> {
        loop {
            // Made before the look, so that a change just after it is not missed.
            let changed = self.feed.changed.notified();
            if self.feed.slots().version != self.seen {
                break;
            }
            changed.await;
        }
        let latest = self.feed.slots();
        let seen = std::mem::replace(&mut self.seen, latest.version);
        let fresh = latest.slots.iter().filter(|slot| slot.version > seen).map(|slot| &slot.message);
        // A page sets its clock by `now`, so what was published before it came is stamped anew.
        let text = |message: &Stamped| match seen {
            0 => Stamped::from_fields(message.fields(), now_ms()).0,
            _ => message.0.clone(),
        };
        fresh.map(text).collect()
    }
}

pub struct Feeds {
    /// What only the host may see, and every game's state.
    pub panel: Feed,
    public: Vec<(&'static str, Feed)>,
    settings: watch::Sender<Settings>,
    lock: watch::Sender<Option<Lock>>,
    due_jobs: watch::Sender<Vec<Job>>,
}

#[derive(Serialize)]
struct State<'a> {
    r#type: &'a str,
    game: &'a str,
    view: &'a Value,
    look: &'a Look,
}

impl Feeds {
    pub(super) fn new() -> Self {
        let public = game_names()
            .into_iter()
            .chain([STAGE, EVERY_GAME, TIMERS, WINNERS])
            .map(|name| (name, Feed::default()))
            .collect();
        Self {
            panel: Feed::default(),
            public,
            settings: watch::Sender::default(),
            lock: watch::Sender::default(),
            due_jobs: watch::Sender::default(),
        }
    }

    /// The feed of a game or of [`STAGE`], with its name.
    pub fn public(&self, name: &str) -> Option<(&'static str, &Feed)> {
        self.public.iter().find(|(known, _)| *known == name).map(|(name, feed)| (*name, feed))
    }

    /// The settings as last announced.
    pub fn settings(&self) -> watch::Receiver<Settings> {
        self.settings.subscribe()
    }

    /// The open lock as last announced.
    pub fn lock(&self) -> watch::Receiver<Option<Lock>> {
        self.lock.subscribe()
    }

    /// The actions that are to be run now.
    pub fn due_jobs(&self) -> watch::Receiver<Vec<Job>> {
        self.due_jobs.subscribe()
    }

    pub(super) fn publish_due_jobs(&self, jobs: Vec<Job>) {
        self.due_jobs.send_replace(jobs);
    }

    pub(super) fn publish_timers(&self, timers: &TimersMessage, now: UnixMs) {
        let public = self.public.iter().filter(|(name, _)| [TIMERS, EVERY_GAME].contains(name));
        for feed in public.map(|(_, feed)| feed).chain([&self.panel]) {
            feed.publish(TIMERS, timers, now);
        }
    }

    pub(super) fn publish_lock(&self, lock: Option<&Lock>) {
        if self.lock.borrow().as_ref() != lock {
            self.lock.send_replace(lock.cloned());
        }
    }

    pub(super) fn publish_settings(&self, settings: &Settings, now: UnixMs) {
        self.settings.send_replace(settings.clone());
        self.panel.publish("settings", &json!({ "type": "settings", "settings": settings }), now);
    }

    pub(super) fn publish_state(&self, game: &str, view: &Value, look: &Look, now: UnixMs) {
        let message = Stamped::new(&State { r#type: "state", game, view, look }, now);
        for (name, feed) in &self.public {
            if *name == game || *name == STAGE && look.on_air == game {
                feed.put("state", message.clone());
            } else if *name == EVERY_GAME {
                feed.put(game, message.clone());
            }
        }
        self.panel.put(game, message);
    }
}
