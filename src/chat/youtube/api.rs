//! The calls to YouTube's Data API, and what each of its errors means for the reader.
//!
//! Invariant: every call is charged to the quota, and the key travels in a header, never in a URL.

use std::time::Duration;

use reqwest::Method;
use serde_json::Value;

use super::YouTube;
use super::quota::{LOOKUP_UNITS, READ_UNITS};
use super::target::{Stream, Target};
use crate::chat::now_ms;
use crate::chat::parse::{number_of, text_of};
use crate::chat::saved::Secret;
use crate::msg;
use crate::net::{self, Answer, Failure, Service};
use crate::text::Message;

const API: Service =
    Service { variable: "GLASSDRUM_YOUTUBE_API_URL", default: "https://youtube.googleapis.com/youtube/v3" };
/// As many as one call takes. A stream can be scheduled long before the channel's latest uploads.
const VIDEOS_MAX: &str = "50";
const PAGE_MAX: usize = 2_000;
const PAUSE_MS: std::ops::RangeInclusive<u64> = 200..=60_000;
/// The `Date` header has whole seconds and takes time to arrive, so a small difference means nothing.
const CLOCK_TOLERANCE_MS: i64 = 5_000;

pub(super) enum Trouble {
    /// Only the host can mend it.
    Final(Message),
    /// This stream has no chat any more. A channel will have others.
    ChatOver(Message),
    Passing(Message),
    NotLive,
    QuotaSpent,
    TooSoon,
    BadToken,
}

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        Self::Passing(msg!("chat.youtube_unreachable", reason = failure.message()))
    }
}

pub(super) struct Page {
    pub items: Vec<Value>,
    pub next_token: Option<String>,
    /// The least time until the next read.
    pub pause: Duration,
    /// More is waiting.
    pub is_full: bool,
    /// The stream is off the air. It may come back, and its chat goes on meanwhile.
    pub is_offline: bool,
    /// How far this computer's clock is ahead of YouTube's. Uncorrected, a fast clock would have the
    /// first entries taken for history.
    pub clock_lead_ms: i64,
}

pub(super) struct Api<'a> {
    pub youtube: &'a YouTube,
    pub key: &'a Secret,
}

impl Api<'_> {
    /// The playlist of all of a channel's videos, which holds its streams too. Searching for them would
    /// cost a hundred times as much.
    pub async fn uploads(&self, channel: &Target) -> Result<String, Trouble> {
        let by = if matches!(channel, Target::Handle(_)) { "forHandle" } else { "id" };
        let query = [("part", "contentDetails"), (by, channel.as_str())];
        let body: Value = self.get("/channels", &query, LOOKUP_UNITS).await?.json()?;
        let uploads = body["items"][0]["contentDetails"]["relatedPlaylists"]["uploads"].as_str();
        let unknown = || Trouble::Final(msg!("chat.no_such_youtube_channel", channel = channel.as_str()));
        uploads.map(str::to_owned).ok_or_else(unknown)
    }

    pub async fn latest_videos(&self, uploads: &str) -> Result<Vec<Value>, Trouble> {
        let query = [("part", "contentDetails"), ("playlistId", uploads), ("maxResults", VIDEOS_MAX)];
        let list: Value = self.get("/playlistItems", &query, LOOKUP_UNITS).await?.json()?;
        let items = list["items"].as_array().into_iter().flatten();
        let ids: Vec<&str> = items.filter_map(|item| item["contentDetails"]["videoId"].as_str()).collect();
        if ids.is_empty() { Ok(Vec::new()) } else { self.videos(&ids.join(",")).await }
    }

    async fn videos(&self, ids: &str) -> Result<Vec<Value>, Trouble> {
        let query = [("part", "liveStreamingDetails"), ("id", ids)];
        let body: Value = self.get("/videos", &query, LOOKUP_UNITS).await?.json()?;
        Ok(body["items"].as_array().cloned().unwrap_or_default())
    }

    pub async fn stream(&self, video: &str) -> Result<Stream, Trouble> {
        let video = self.videos(video).await?.pop().ok_or(Trouble::Final(msg!("chat.no_such_video")))?;
        let details = &video["liveStreamingDetails"];
        match Stream::of(&video) {
            Some(stream) => Ok(stream),
            None if details.is_null() => Err(Trouble::Final(msg!("chat.not_a_stream"))),
            None if !details["actualEndTime"].is_null() => Err(Trouble::Final(msg!("chat.stream_ended"))),
            None if !details["actualStartTime"].is_null() => Err(Trouble::Final(msg!("chat.chat_disabled"))),
            None => Err(Trouble::NotLive),
        }
    }

    pub async fn messages(&self, chat_id: &str, page_token: Option<&str>) -> Result<Page, Trouble> {
        let page_max = PAGE_MAX.to_string();
        let mut query =
            vec![("liveChatId", chat_id), ("part", "id,snippet,authorDetails"), ("maxResults", &page_max)];
        query.extend(page_token.map(|token| ("pageToken", token)));
        let answer = self.get("/liveChat/messages", &query, READ_UNITS).await?;
        let mut body: serde_json::Map<String, Value> = answer.json()?;
        let mut field = |name| body.remove(name).unwrap_or_default();
        let items = if let Value::Array(items) = field("items") { items } else { Vec::new() };
        let pause_ms =
            number_of::<u64>(&field("pollingIntervalMillis")).clamp(*PAUSE_MS.start(), *PAUSE_MS.end());
        let is_full = items.len() >= PAGE_MAX;
        Ok(Page {
            next_token: field("nextPageToken").as_str().map(str::to_owned),
            pause: Duration::from_millis(pause_ms),
            is_full,
            is_offline: !field("offlineAt").is_null(),
            clock_lead_ms: clock_lead_ms(&answer).filter(|lead| lead.abs() > CLOCK_TOLERANCE_MS).unwrap_or(0),
            items,
        })
    }

    async fn get(&self, path: &str, query: &[(&str, &str)], units: u32) -> Result<Answer, Trouble> {
        let url = format!("{}{path}", self.youtube.health.hub.addresses.of(API));
        let call = net::call(Method::GET, &url, |request| {
            request.query(query).header("x-goog-api-key", &self.key.0)
        });
        let answer = call.await;
        if answer.as_ref().err() != Some(&Failure::Unreachable) {
            self.youtube.saved.record(|saved| saved.quota.spend(units, now_ms()));
            self.youtube.health.hub.touch();
        }
        let answer = answer?;
        if answer.is_success() { Ok(answer) } else { Err(trouble(&answer)) }
    }
}

fn clock_lead_ms(answer: &Answer) -> Option<i64> {
    let theirs = jiff::fmt::rfc2822::parse(answer.headers.get("date")?.to_str().ok()?).ok()?;
    Some(now_ms() as i64 - theirs.timestamp().as_millisecond())
}

/// YouTube's own wording is never shown: it is HTML, in English, and can quote the key.
fn trouble(answer: &Answer) -> Trouble {
    let body: Value = answer.json().unwrap_or_default();
    let listed = |list: &str| body["error"][list].as_array().into_iter().flatten();
    let known = listed("details").chain(listed("errors")).find_map(|error| {
        Some(match text_of(&error["reason"]) {
            "quotaExceeded" | "dailyLimitExceeded" => Trouble::QuotaSpent,
            "rateLimitExceeded" => Trouble::TooSoon,
            "pageTokenInvalid" => Trouble::BadToken,
            "playlistNotFound" => Trouble::NotLive,
            "liveChatEnded" => Trouble::ChatOver(msg!("chat.stream_ended")),
            "liveChatDisabled" => Trouble::ChatOver(msg!("chat.chat_disabled")),
            "liveChatNotFound" => Trouble::ChatOver(msg!("chat.chat_not_found")),
            "forbidden" => Trouble::Final(msg!("chat.chat_private")),
            "accessNotConfigured" => Trouble::Final(msg!("chat.api_not_enabled")),
            reason if reason == "keyInvalid" || reason.starts_with("API_KEY_") => {
                Trouble::Final(msg!("chat.key_refused"))
            }
            _ => return None,
        })
    });
    known.unwrap_or_else(|| Trouble::Passing(msg!("chat.youtube_said", status = answer.status)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_compared_with_the_date_header() {
        let mut answer = Answer { status: 200, headers: Default::default(), body: Vec::new() };
        assert_eq!(clock_lead_ms(&answer), None);
        answer.headers.insert("date", "Thu, 01 Jan 1970 00:02:00 GMT".parse().unwrap());
        let before = now_ms() as i64;
        let lead = clock_lead_ms(&answer).unwrap();
        assert!((before..=now_ms() as i64).contains(&(lead + 120_000)));
    }
}
