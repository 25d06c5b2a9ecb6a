//! YouTube's Data API, with the channel [`HANDLE`], its one stream, [`VIDEO`], and that stream's live chat.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use glassdrum::host::now_ms;
use serde_json::{Value, json};

use super::http::{self, Request};

pub const VIDEO: &str = "aB3_x-9QrsT";
pub const HANDLE: &str = "@host";
pub const API_KEY: &str = "secret-youtube-key";
/// How many past messages a read without a token gets.
const HISTORY_MAX: usize = 75;

/// What YouTube knows. Tests read it, and change it to stage a fault.
pub struct State {
    /// The stream's `liveStreamingDetails`.
    pub details: Value,
    pub items: Vec<Value>,
    /// Super Chats that a read without a token gets, however old they are.
    pub pinned: Vec<Value>,
    /// How far YouTube's clock is ahead of this computer's.
    pub clock_lead_ms: i64,
    /// The status and `reason` of the next answers to a read.
    pub faults: VecDeque<(u16, &'static str)>,
    pub interval_ms: u64,
    pub is_offline: bool,
    /// The time and page token of each read.
    pub reads: Vec<(u64, String)>,
}

pub struct YouTube {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl YouTube {
    pub fn start() -> Self {
        let state = Arc::new(Mutex::new(State {
            details: json!({ "actualStartTime": "2026-01-01T00:00:00Z", "activeLiveChatId": "chat-1" }),
            items: Vec::new(),
            pinned: Vec::new(),
            clock_lead_ms: 0,
            faults: VecDeque::new(),
            interval_ms: 200,
            is_offline: false,
            reads: Vec::new(),
        }));
        Self { url: http::serve(&state, State::answer, State::now), state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn say(&self, channel_id: &str, name: &str, text: &str) {
        let now = self.state().now().as_millisecond();
        self.say_at(channel_id, name, text, now as u64);
    }

    pub fn say_at(&self, channel_id: &str, name: &str, text: &str, at: u64) {
        let items = &mut self.state().items;
        let published = jiff::Timestamp::from_millisecond(at as i64).unwrap().to_string();
        items.push(json!({
            "id": format!("item-{}", items.len()),
            "snippet": {
                "type": "textMessageEvent", "authorChannelId": channel_id, "publishedAt": published,
                "displayMessage": text, "textMessageDetails": { "messageText": text },
            },
            "authorDetails": { "channelId": channel_id, "displayName": name, "isChatSponsor": false },
        }));
    }
}

/// The message quotes the key, as some of Google's do.
fn error(status: u16, reason: &str, detail: &str) -> (u16, Value) {
    let (errors, details) = ([json!({ "reason": reason })], [json!({ "reason": detail })]);
    let message = format!("<b>{reason}</b> for api_key:{API_KEY}");
    (status, json!({ "error": { "code": status, "message": message, "errors": errors, "details": details } }))
}

impl State {
    fn now(&self) -> jiff::Timestamp {
        jiff::Timestamp::now() + jiff::SignedDuration::from_millis(self.clock_lead_ms)
    }

    fn answer(&mut self, request: &Request) -> (u16, Value) {
        match request.route.as_str() {
            _ if request.header("x-goog-api-key") != API_KEY => error(400, "badRequest", "API_KEY_INVALID"),
            "GET /channels" if request.param("forHandle") == HANDLE => (
                200,
                json!({ "items": [{ "contentDetails": { "relatedPlaylists": { "uploads": "UUhost" } } }] }),
            ),
            "GET /channels" => (200, json!({ "pageInfo": { "totalResults": 0 } })),
            "GET /playlistItems" if request.param("playlistId") == "UUhost" => {
                let items = ["an0upload00", VIDEO].map(|id| json!({ "contentDetails": { "videoId": id } }));
                (200, json!({ "items": items }))
            }
            "GET /videos"
                if request.param("id").split(',').any(|id| id == VIDEO)
                    && request.param("part") == "liveStreamingDetails" =>
            {
                (200, json!({ "items": [{ "id": VIDEO, "liveStreamingDetails": self.details }] }))
            }
            "GET /videos" => (200, json!({ "items": [] })),
            "GET /liveChat/messages" if self.details["activeLiveChatId"] == request.param("liveChatId") => {
                self.read(request)
            }
            "GET /liveChat/messages" => error(403, "liveChatEnded", ""),
            _ => error(404, "notFound", ""),
        }
    }

    fn read(&mut self, request: &Request) -> (u16, Value) {
        let token = request.param("pageToken");
        self.reads.push((now_ms(), token.into()));
        if let Some((status, reason)) = self.faults.pop_front() {
            return error(status, reason, "");
        }
        let start = token.parse().unwrap_or(self.items.len().saturating_sub(HISTORY_MAX));
        let end = self.items.len().min(start + request.param("maxResults").parse().unwrap_or(500));
        let pinned = if token.is_empty() { &self.pinned[..] } else { &[] };
        let items = [pinned, &self.items[start..end]].concat();
        let page = json!({
            "items": items,
            "nextPageToken": end.to_string(),
            "pollingIntervalMillis": self.interval_ms,
            "offlineAt": self.is_offline.then_some("2026-01-01T01:00:00Z"),
        });
        (200, page)
    }
}
