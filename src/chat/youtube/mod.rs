//! Reads a YouTube stream's chat with the host's API key.
//!
//! Invariant: chat is read only while something is listening, and never sooner than YouTube asks,
//! since each read is paid for from a daily quota.

mod api;
mod item;
mod quota;
mod reader;
mod target;

use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tokio::sync::watch;

use self::api::Api;
use self::quota::{Quota, QuotaUsage};
use self::reader::{Bookmark, Reader};
use self::target::Target;
use super::errand::Errands;
use super::outage::{Health, State};
use super::parse::is_word;
use super::platform::{self, YOUTUBE};
use super::saved::{Saved, Secret};
use super::source::{Hub, Listening, Source, no_such_action, supervise};
use super::{lock, now_ms};
use crate::engine::audience::Platform;
use crate::engine::{Refusal, UnixMs};
use crate::host::request::fields;
use crate::msg;
use crate::text::Language;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Setup {
    /// A [`Target`], which may also be a channel.
    video: Option<String>,
    youtube_key: Option<Secret>,
    bookmark: Option<Bookmark>,
    quota: Quota,
}

pub(super) struct YouTube {
    health: Health,
    saved: Saved<Setup>,
    setup: watch::Sender<()>,
    listening: watch::Sender<Listening>,
    reads: Errands,
    /// The stream whose chat has been found.
    found_video: Mutex<Option<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Connect {
    #[serde(alias = "channel")]
    video: String,
    /// If it is left out, the stored one is used.
    api_key: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Disconnect {
    #[serde(default)]
    forget_key: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct YouTubeDetails {
    /// A stream's id, or a channel's id or handle.
    video: Option<String>,
    /// The id of the stream whose chat has been found.
    found: Option<String>,
    reading: bool,
    quota: QuotaUsage,
}

impl YouTube {
    pub fn new(hub: &Arc<Hub>) -> Self {
        let saved = Saved::<Setup>::open(&hub.vault);
        Self {
            health: Health::new(hub, YOUTUBE, vec![YOUTUBE], saved.get().video.is_some()),
            saved,
            setup: Default::default(),
            listening: Default::default(),
            reads: Default::default(),
            found_video: Default::default(),
        }
    }

    fn connect(&self, Connect { video, api_key }: Connect) -> Result<(), Refusal> {
        let target = Target::parse(&video).ok_or_else(|| Refusal::invalid(msg!("chat.bad_video")))?;
        let key = match api_key.as_deref().map(str::trim).filter(|key| !key.is_empty()) {
            Some(key) if is_word(key, "_-.", 1..=200) => Secret(key.to_owned()),
            Some(_) => return Err(Refusal::invalid(msg!("chat.bad_key"))),
            None => {
                self.saved.get().youtube_key.clone().ok_or_else(|| Refusal::invalid(msg!("chat.no_key")))?
            }
        };
        self.change_setup(|saved| {
            if saved.youtube_key.as_ref() != Some(&key) {
                saved.quota = Quota::default();
            }
            saved.video = Some(target.as_str().into());
            saved.youtube_key = Some(key);
        })
    }

    fn disconnect(&self, Disconnect { forget_key }: Disconnect) -> Result<(), Refusal> {
        self.change_setup(|saved| {
            saved.video = None;
            saved.youtube_key.take_if(|_| forget_key);
        })
    }

    fn change_setup(&self, change: impl FnOnce(&mut Setup)) -> Result<(), Refusal> {
        self.saved.update(change)?;
        self.health.begin(self.saved.get().video.is_some());
        self.setup.send_replace(());
        Ok(())
    }

    fn listening_since(&self) -> Option<UnixMs> {
        let Listening { since, check, .. } = self.listening.borrow().clone();
        since.into_iter().chain(check.contains(&now_ms()).then_some(check.start)).min()
    }

    async fn follow(&self) {
        *lock(&self.found_video) = None;
        let saved = self.saved.get();
        let (Some(target), Some(key)) = (saved.video.as_deref().and_then(Target::parse), &saved.youtube_key)
        else {
            return self.health.set(State::Off, now_ms()).await;
        };
        self.health.begin(true);
        Reader::new(Api { youtube: self, key }, target).run().await;
    }
}

impl Source for YouTube {
    fn health(&self) -> &Health {
        &self.health
    }

    fn platforms(&self) -> Vec<Platform> {
        vec![Platform { is_read: self.saved.get().video.is_some(), ..platform::named(YOUTUBE) }]
    }

    fn set_up<'a>(&'a self, action: &'a str, body: Map<String, Value>) -> BoxFuture<'a, Result<(), Refusal>> {
        Box::pin(async move {
            match action {
                "" => self.connect(fields(body)?),
                "disconnect" => self.disconnect(fields(body)?),
                _ => Err(no_such_action()),
            }
        })
    }

    fn describe(&self, status: &mut Value, language: Language) {
        let saved = self.saved.get();
        let details = YouTubeDetails {
            video: saved.video.clone(),
            found: lock(&self.found_video).clone(),
            reading: self.listening_since().is_some(),
            quota: saved.quota.usage(now_ms()),
        };
        self.health.describe(status, language, details);
        status["has_youtube_key"] = saved.youtube_key.is_some().into();
    }

    fn run(&self) -> BoxFuture<'_, ()> {
        Box::pin(supervise(&self.setup, || self.follow()))
    }

    fn read_now(&self) -> BoxFuture<'_, bool> {
        Box::pin(async {
            if self.listening_since().is_none() {
                return true;
            }
            // The channel may have gone live since the last look, so the answer waits for another.
            if matches!(self.health.state(), State::Waiting(_)) {
                self.health.begin(true);
            }
            self.reads.run(&self.health).await
        })
    }

    /// Chat is read at once when the games begin to listen, and then at intervals.
    fn listen(&self, listening: Listening) {
        let since = listening.since;
        if self.listening.send_replace(listening).since != since {
            if since.is_some() {
                self.reads.ask();
            }
            self.health.hub.touch();
        }
    }
}
