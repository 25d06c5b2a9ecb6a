//! What the host has asked to be read: one stream, or whatever a channel streams.

use serde_json::Value;

use crate::chat::parse::{is_word, link_to, parse_time, text_of};
use crate::engine::UnixMs;

/// A scheduled stream's chat is read from this long before its start, and as long after if it is late.
const WAITING_ROOM_MS: u64 = 1_800_000;
const HANDLE_MAX: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Target {
    Video(String),
    /// With its `@`.
    Handle(String),
    ChannelId(String),
}

impl Target {
    /// Takes a handle, an id, or a link to a channel, a stream, its chat or its page in YouTube Studio.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Some(link) = link_to("youtu.be", text) {
            return Self::bare(link.path_segments()?.next()?);
        }
        let Some(link) = link_to("youtube.com", text).filter(|_| !text.starts_with('@')) else {
            return Self::bare(text);
        };
        if let Some((_, id)) = link.query_pairs().find(|(key, _)| key == "v") {
            return Self::bare(&id);
        }
        let mut parts = link.path_segments()?;
        match parts.next()? {
            "live" | "video" | "embed" | "shorts" | "channel" => Self::bare(parts.next()?),
            handle if handle.starts_with('@') => {
                Self::bare(&percent_encoding::percent_decode_str(handle).decode_utf8().ok()?)
            }
            _ => None,
        }
    }

    fn bare(word: &str) -> Option<Self> {
        if let Some(name) = word.strip_prefix('@') {
            let is_name = (1..=HANDLE_MAX).contains(&name.len())
                && !name.contains(|c: char| c.is_whitespace() || c.is_control() || "@/,?".contains(c));
            return is_name.then(|| Self::Handle(word.into()));
        }
        // A video's id has 11 characters today, but YouTube does not promise that.
        let id = is_word(word, "_-", 1..=64).then(|| word.to_owned())?;
        Some(if id.len() == 24 && id.starts_with("UC") { Self::ChannelId(id) } else { Self::Video(id) })
    }

    pub fn as_str(&self) -> &str {
        let (Self::Video(text) | Self::Handle(text) | Self::ChannelId(text)) = self;
        text
    }

    pub fn is_channel(&self) -> bool {
        !matches!(self, Self::Video(_))
    }
}

/// A video whose chat can be read.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Stream {
    pub video: String,
    pub chat_id: String,
    pub is_on_air: bool,
}

impl Stream {
    pub fn of(video: &Value) -> Option<Self> {
        let details = &video["liveStreamingDetails"];
        Some(Self {
            video: text_of(&video["id"]).into(),
            chat_id: details["activeLiveChatId"].as_str()?.into(),
            is_on_air: !details["actualStartTime"].is_null() && details["actualEndTime"].is_null(),
        })
    }

    /// Of a channel's videos, the stream that went on air last, or else the one that is about to begin.
    /// Reading the chat of next week's stream would spend every day's quota until then.
    pub fn choose(videos: &[Value], now: UnixMs) -> Option<Self> {
        let time = |video: &Value, field: &str| parse_time(text_of(&video["liveStreamingDetails"][field]));
        let open = || {
            videos.iter().filter(|video| time(video, "actualEndTime").is_none() && Self::of(video).is_some())
        };
        let on_air = open().filter_map(|video| Some((time(video, "actualStartTime")?, video)));
        let distances =
            open().filter_map(|video| Some((time(video, "scheduledStartTime")?.abs_diff(now), video)));
        let next = distances
            .filter(|(distance, _)| *distance <= WAITING_ROOM_MS)
            .min_by_key(|(distance, _)| *distance);
        Self::of(on_air.max_by_key(|(began, _)| *began).or(next)?.1)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_stream_or_a_channel_is_found_in_whatever_a_streamer_pastes() {
        for text in [
            " aB3_x-9QrsT ",
            "https://www.youtube.com/watch?feature=share&v=aB3_x-9QrsT",
            "youtu.be/aB3_x-9QrsT?si=1",
            "https://youtube.com/live/aB3_x-9QrsT?feature=share",
            "https://www.youtube.com/live_chat?is_popout=1&v=aB3_x-9QrsT",
            "https://studio.youtube.com/video/aB3_x-9QrsT/livestreaming",
        ] {
            assert_eq!(Target::parse(text), Some(Target::Video("aB3_x-9QrsT".into())), "{text}");
        }
        for text in [
            "@лиса.tv",
            "youtube.com/@лиса.tv",
            "https://m.youtube.com/@%D0%BB%D0%B8%D1%81%D0%B0.tv/live?si=1",
        ] {
            assert_eq!(Target::parse(text), Some(Target::Handle("@лиса.tv".into())), "{text}");
        }
        let id = "UCabcdefghijklmnopqrstuv";
        for text in [id.into(), format!("https://studio.youtube.com/channel/{id}/livestreaming")] {
            assert_eq!(Target::parse(&text), Some(Target::ChannelId(id.into())), "{text}");
        }
        for text in ["", "@", "my stream", "youtube.com/c/fox", "https://example.com/watch?v=a"] {
            assert_eq!(Target::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_stream_on_air_goes_before_one_about_to_begin_and_a_distant_one_is_left() {
        let video = |id: &str, field: &str, time: &str| {
            let details = json!({ "activeLiveChatId": id, field: format!("1970-01-01T{time}:00Z") });
            json!({ "id": id, "liveStreamingDetails": details })
        };
        let videos = [
            json!({ "id": "upload" }),
            video("over", "actualEndTime", "01:50"),
            video("tonight", "scheduledStartTime", "09:00"),
            video("soon", "scheduledStartTime", "02:10"),
            video("live", "actualStartTime", "01:00"),
        ];
        let chosen = |count| Stream::choose(&videos[..count], 2 * 3_600_000).map(|stream| stream.video);
        assert_eq!([chosen(3), chosen(4), chosen(5)], [None, Some("soon".into()), Some("live".into())]);
    }
}
