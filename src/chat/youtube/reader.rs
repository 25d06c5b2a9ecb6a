//! Finds a stream's chat, and reads it page by page.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::api::{Api, Page, Trouble};
use super::quota::{self, LOOK_PAUSE, PACE, URGENT_PACE};
use super::target::{Stream, Target};
use super::{YouTube, item};
use crate::chat::outage::State;
use crate::chat::source::changed;
use crate::chat::{lock, now_ms};
use crate::engine::UnixMs;
use crate::engine::audience::Act;
use crate::msg;
use crate::net::Backoff;

const FEED: &str = "youtube";
/// How often a given stream that has not begun is looked up again.
const NOT_LIVE_PAUSE: Duration = Duration::from_secs(30);
/// Reading on from a bookmark much older than the listening would pay for pages that nobody wants.
const BOOKMARK_GOOD_MS: u64 = 300_000;

/// How far a chat has been read and delivered.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Bookmark {
    chat_id: String,
    page_token: Option<String>,
    read_at: UnixMs,
    /// The time of the newest message, by YouTube's clock.
    newest_at: UnixMs,
}

/// Whether wanted messages may lie between the bookmark and the page. Only plain lines tell, since what
/// was paid for stays pinned to the page long after its neighbours have gone.
fn skips_ahead(page: &Page, bookmark: &Bookmark, since: UnixMs) -> bool {
    let lines = page.items.iter().filter_map(item::message).filter(|message| message.act == Act::Chat);
    let oldest = lines.map(|message| message.at).min();
    oldest.is_some_and(|at| at > bookmark.newest_at && at.saturating_add_signed(page.clock_lead_ms) > since)
}

pub(super) struct Reader<'a> {
    youtube: &'a YouTube,
    api: Api<'a>,
    target: Target,
    /// The playlist of a channel's videos, once it is known.
    uploads: Option<String>,
    backoff: Backoff,
    /// `None` until the stream's chat has been found.
    bookmark: Option<Bookmark>,
    /// Set while a channel's stream is not on air, since another may then take its place.
    look_again_at: Option<Instant>,
    /// The chats that YouTube has said are over. Their videos can go on naming them for a while.
    ended_chats: Vec<String>,
    /// What the latest page said of the stream.
    is_offline: bool,
    /// The next page is only the latest few messages.
    has_lost_token: bool,
    /// Messages up to this time were delivered by an earlier run, whose ids are not remembered.
    old_until: UnixMs,
    heard_at: UnixMs,
}

impl<'a> Reader<'a> {
    pub fn new(api: Api<'a>, target: Target) -> Self {
        Self {
            youtube: api.youtube,
            api,
            target,
            uploads: None,
            backoff: Backoff::new(Duration::from_secs(1), Duration::from_secs(60)),
            bookmark: None,
            look_again_at: None,
            ended_chats: Vec::new(),
            is_offline: false,
            has_lost_token: false,
            old_until: 0,
            heard_at: now_ms(),
        }
    }

    pub async fn run(mut self) {
        loop {
            let Err(trouble) = self.step().await else { continue };
            let (state, pause) = match trouble {
                Trouble::ChatOver(_) if self.target.is_channel() => {
                    self.ended_chats.extend(self.bookmark.take().map(|bookmark| bookmark.chat_id));
                    continue;
                }
                Trouble::Final(reason) | Trouble::ChatOver(reason) => {
                    return self.show(State::Refused(reason)).await;
                }
                Trouble::NotLive => {
                    self.await_stream().await;
                    continue;
                }
                Trouble::QuotaSpent => {
                    (State::Refused(msg!("chat.quota_spent")), quota::until_reset(now_ms()))
                }
                Trouble::Passing(reason) => (State::Failing(reason), self.backoff.next_pause()),
                // The next read makes up for these, or finds out that it can't.
                Trouble::TooSoon | Trouble::BadToken => {
                    self.backoff.wait().await;
                    continue;
                }
            };
            self.show(state).await;
            sleep(pause).await;
        }
    }

    async fn show(&self, state: State) {
        self.youtube.health.set(state, self.heard_at).await;
    }

    /// Waits until it is time to look again, or something wants a read.
    async fn await_stream(&mut self) {
        self.bookmark = None;
        *lock(&self.youtube.found_video) = None;
        let (state, pause) = if self.target.is_channel() {
            (State::Waiting(msg!("chat.channel_not_live")), LOOK_PAUSE)
        } else {
            (State::Refused(msg!("chat.stream_not_live")), NOT_LIVE_PAUSE)
        };
        self.show(state).await;
        self.ended_chats.clear();
        let reads = &self.youtube.reads;
        reads.finish(reads.latest());
        let _ = timeout(pause, reads.wanted()).await;
    }

    /// Finds the chat, or makes one read and waits until the next is due.
    async fn step(&mut self) -> Result<(), Trouble> {
        let youtube = self.youtube;
        let request = youtube.reads.latest();
        let is_stale = self.look_again_at.is_some_and(|at| at <= Instant::now());
        let Some(mut bookmark) = self.bookmark.clone().filter(|_| !is_stale) else {
            return self.find_chat().await;
        };
        let Some(since) = youtube.listening_since() else {
            // With nothing to read, the cheap look-up tells whether an outage is over.
            if youtube.health.state() != State::Connected {
                return self.find_chat().await;
            }
            youtube.health.hub.touch();
            youtube.reads.finish(request);
            youtube.reads.wanted().await;
            self.heard_at = now_ms();
            return Ok(());
        };
        bookmark.page_token.take_if(|_| bookmark.read_at + BOOKMARK_GOOD_MS < since);
        let page = self.api.messages(&bookmark.chat_id, bookmark.page_token.as_deref()).await;
        if let (Err(Trouble::BadToken), Some(bookmark)) = (&page, &mut self.bookmark) {
            bookmark.page_token = None;
            self.has_lost_token = true;
        }
        let (page, read_at) = (page?, Instant::now());
        if std::mem::take(&mut self.has_lost_token) && skips_ahead(&page, &bookmark, since) {
            self.show(State::Failing(msg!("chat.messages_skipped"))).await;
        }
        self.deliver(&page, since, bookmark).await?;
        self.is_offline = page.is_offline;
        if page.is_offline && self.target.is_channel() {
            self.look_again_at.get_or_insert(read_at);
        }
        self.backoff.reset();
        self.show(State::Connected).await;
        if !page.is_full {
            youtube.reads.finish(request);
            self.await_next_read(read_at).await;
        }
        sleep_until(read_at + page.pause).await;
        Ok(())
    }

    /// Waits for the steady pace, or a request, or the urgent pace while its share of the quota lasts.
    async fn await_next_read(&self, read_at: Instant) {
        let youtube = self.youtube;
        let mut listening = youtube.listening.subscribe();
        loop {
            let now = now_ms();
            let urgent_from = listening.borrow_and_update().urgent_from;
            let urgent_at = urgent_from.filter(|_| youtube.saved.get().quota.may_hurry(now)).map(|from| {
                let wait = Duration::from_millis(from.saturating_sub(now)).min(PACE);
                (read_at + URGENT_PACE).max(Instant::now() + wait)
            });
            let steady_at = read_at + PACE;
            let due = urgent_at.map_or(steady_at, |at| at.min(steady_at));
            tokio::select! {
                () = youtube.reads.wanted() => return,
                () = sleep_until(due) => {
                    if due < steady_at {
                        youtube.saved.record(|saved| saved.quota.note_urgent_read(now_ms()));
                    }
                    return;
                }
                () = changed(&mut listening) => {}
            }
        }
    }

    async fn find_stream(&mut self) -> Result<Stream, Trouble> {
        if let Target::Video(video) = &self.target {
            return self.api.stream(video).await;
        }
        let uploads = match self.uploads.clone() {
            Some(uploads) => uploads,
            None => self.uploads.insert(self.api.uploads(&self.target).await?).clone(),
        };
        let mut videos = self.api.latest_videos(&uploads).await?;
        videos.retain(|video| {
            Stream::of(video).is_none_or(|stream| !self.ended_chats.contains(&stream.chat_id))
        });
        // A stream that is off the air is read on until its chat ends, unless there is another.
        let lingering = self.bookmark.as_ref().zip(lock(&self.youtube.found_video).clone());
        let lingering = lingering.map(|(bookmark, video)| Stream {
            video,
            chat_id: bookmark.chat_id.clone(),
            is_on_air: false,
        });
        let has_begun = |stream: &Stream| {
            videos.iter().any(|video| {
                video["id"] == stream.video && !video["liveStreamingDetails"]["actualStartTime"].is_null()
            })
        };
        Stream::choose(&videos, now_ms()).or(lingering.filter(has_begun)).ok_or(Trouble::NotLive)
    }

    async fn find_chat(&mut self) -> Result<(), Trouble> {
        let Stream { video, chat_id, is_on_air } = self.find_stream().await?;
        let is_same = self.bookmark.as_ref().is_some_and(|bookmark| bookmark.chat_id == chat_id);
        // One that seems on air, though its chat has just said otherwise, must not be looked up at each read.
        let may_be_replaced = self.target.is_channel() && (!is_on_air || is_same && self.is_offline);
        self.look_again_at = may_be_replaced.then(|| Instant::now() + LOOK_PAUSE);
        *lock(&self.youtube.found_video) = Some(video);
        if !is_same {
            let stored =
                self.youtube.saved.get().bookmark.clone().filter(|bookmark| bookmark.chat_id == chat_id);
            let bookmark = stored.unwrap_or(Bookmark { chat_id, ..Bookmark::default() });
            self.old_until = bookmark.newest_at;
            self.bookmark = Some(bookmark);
        }
        self.heard_at = now_ms();
        self.show(State::Connected).await;
        Ok(())
    }

    /// The bookmark moves only once the page is stored, so a crash repeats a page and never loses one.
    async fn deliver(&mut self, page: &Page, since: UnixMs, mut bookmark: Bookmark) -> Result<(), Trouble> {
        let hub = &self.youtube.health.hub;
        let old_until = if bookmark.page_token.is_none() { self.old_until } else { 0 };
        let refused_before = hub.board.borrow().refused;
        for mut message in
            page.items.iter().filter_map(item::message).filter(|message| message.at > old_until)
        {
            bookmark.newest_at = bookmark.newest_at.max(message.at);
            message.at = message.at.saturating_add_signed(page.clock_lead_ms);
            if message.at >= since {
                hub.inbox.push(FEED, message).await;
            }
        }
        if hub.inbox.flush().await.is_err() || hub.board.borrow().refused > refused_before {
            return Err(Trouble::Passing(msg!("chat.page_not_stored")));
        }
        self.heard_at = now_ms();
        bookmark.read_at = self.heard_at;
        bookmark.page_token = page.next_token.clone().or(bookmark.page_token);
        self.youtube.saved.record(|saved| saved.bookmark = Some(bookmark.clone()));
        self.bookmark = Some(bookmark);
        Ok(())
    }
}
