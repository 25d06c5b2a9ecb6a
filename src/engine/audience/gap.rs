//! Timers, the last read before one runs out, and the gaps that pause them.
//!
//! Invariant: silence counts against nobody unless their chat was read to the end, and only the host
//! ends a gap.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Audience, ChatMessage, Moment, SECONDS_MAX};
use crate::engine::{Refusal, UnixMs, within};

/// The least that a timer gets back, so that viewers see it run again.
const RESUMED_MIN_MS: u64 = 10_000;
/// Bots name their own platforms, so there can be any number of them.
const BOTS_MAX: usize = 100;
const RESTART: &str = "restart";
const STORAGE: &str = "storage";
const UNREAD: &str = "unread";

/// As the overlay counts it. Chat is given the stream's delay on top.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatTimer"))]
pub enum Timer {
    Running { ends_at: UnixMs, length_ms: u64 },
    Paused { left_ms: u64 },
}

impl Timer {
    pub fn new(now: UnixMs, length_ms: u64) -> Self {
        Self::Running { ends_at: now + length_ms, length_ms }
    }

    /// When the overlay's countdown runs out.
    pub fn ends_at(&self) -> Option<UnixMs> {
        match self {
            Self::Running { ends_at, .. } => Some(*ends_at),
            Self::Paused { .. } => None,
        }
    }

    /// When the last viewer who beat the countdown has spoken.
    pub fn deadline(&self, moment: &Moment) -> Option<UnixMs> {
        self.ends_at().map(|ends_at| ends_at + moment.delay_ms)
    }

    /// Keeps a timer that was stored before the clock was set back to its own length.
    pub fn limit(&mut self, now: UnixMs) {
        if let Self::Running { ends_at, length_ms } = self {
            *ends_at = (*ends_at).min(now + *length_ms);
        }
    }

    /// Has at least `length_ms` left, counted from `since`.
    pub fn renew(&mut self, since: UnixMs, length_ms: u64) {
        match self {
            Self::Running { ends_at, .. } => *ends_at = (*ends_at).max(since + length_ms),
            Self::Paused { left_ms } => *left_ms = (*left_ms).max(length_ms),
        }
    }

    fn pause(&mut self, since: UnixMs, moment: &Moment) {
        if let Self::Running { ends_at, length_ms } = *self {
            // When chat was lost, viewers were looking at an earlier moment of the countdown.
            let left_ms = (ends_at + moment.delay_ms).saturating_sub(since).min(length_ms);
            *self = Self::Paused { left_ms };
        }
    }

    fn resume(&mut self, now: UnixMs, extra_ms: u64) {
        *self = match *self {
            Self::Paused { left_ms } => Self::new(now, left_ms.max(RESUMED_MIN_MS) + extra_ms),
            Self::Running { .. } if extra_ms == 0 => *self,
            Self::Running { ends_at, length_ms } => {
                Self::Running { ends_at: ends_at.max(now) + extra_ms, length_ms: length_ms + extra_ms }
            }
        };
    }
}

/// A time in which chat may have been missed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatGap"))]
pub(super) struct Gap {
    /// `restart`, `unread`, `clock`, `storage`, `rehearsal`, `untold`, `bot`, or the platform that went down.
    pub cause: String,
    pub since: UnixMs,
    /// `None` while it lasts.
    pub until: Option<UnixMs>,
}

/// What is known of the sources. It is not stored.
#[derive(Debug, Clone, Default)]
pub(super) struct Hearing {
    down: Vec<(&'static str, UnixMs)>,
    /// The host has chosen to go on without those that are down.
    is_waived: bool,
    is_reading: bool,
    /// Whether the start has been counted as a gap.
    has_started: bool,
    /// Time that the program itself has missed, with its cause, until it is counted as a gap.
    lost: Option<(&'static str, UnixMs)>,
    /// When each platform that only a bot brings was last heard from.
    bots: HashMap<String, UnixMs>,
}

/// A read of chat to its end, by which timers are judged.
pub struct Read {
    pub began_at: UnixMs,
    /// Nothing can be missing from it, but for the platforms that refused it.
    is_whole: bool,
    is_waived: bool,
    down: Vec<&'static str>,
    refused: Vec<&'static str>,
}

impl Read {
    /// Whether it will do for what concerns all viewers alike.
    pub fn is_enough(&self) -> bool {
        self.is_whole || self.is_waived
    }

    /// Whether a viewer on this platform who is not in it said nothing.
    pub fn proves_silence_on(&self, platform: &str) -> bool {
        let is_up = !self.down.contains(&platform) && !self.refused.contains(&platform);
        let is_explained = self.is_waived && !self.down.is_empty();
        is_up && (self.is_whole || is_explained)
    }
}

impl Audience {
    /// Keeps what `old` knew of the sources, when everything has been read again after a failure.
    pub fn take_over(&mut self, old: &Self) {
        self.hearing = Hearing { has_started: false, is_reading: false, ..old.hearing.clone() };
    }

    pub fn source_down(&mut self, platform: &'static str, since: UnixMs) {
        self.source_up(platform);
        self.hearing.down.push((platform, since));
        self.hearing.is_waived = false;
    }

    pub fn source_up(&mut self, platform: &'static str) {
        self.hearing.down.retain(|(other, _)| *other != platform);
    }

    /// Counts the time from `since` until now as a gap, if anyone could lose by it.
    pub fn lose_time(&mut self, cause: &'static str, since: UnixMs) {
        self.hearing.lost.get_or_insert((cause, since));
    }

    /// Counts the time in which nothing could be saved as a gap.
    pub fn lose_unsaved_time(&mut self) {
        self.lose_time(STORAGE, *self.saved_at);
    }

    pub(super) fn note_bot(&mut self, message: &ChatMessage) {
        let platform = &message.viewer.platform;
        let bots = &mut self.hearing.bots;
        if let Some(heard_at) = bots.get_mut(platform) {
            *heard_at = self.moment.now;
        } else if !self.platforms.is_read(platform) && bots.len() < BOTS_MAX {
            bots.insert(platform.clone(), self.moment.now);
        }
    }

    /// Whether only a bot brings this platform, and has sent nothing since then. A bot reports no outage.
    pub fn is_bot_quiet(&self, platform: &str, since: UnixMs) -> bool {
        let heard_at = self.hearing.bots.get(platform);
        !self.platforms.is_read(platform) && heard_at.is_none_or(|heard_at| *heard_at <= since)
    }

    pub fn has_gap(&self) -> bool {
        self.state.gap.is_some()
    }

    /// Opens a gap if one is called for, keeps the timers paused, and drops it once it holds nothing up.
    /// `is_at_stake` is the games' word on whether someone could lose by one.
    pub fn mind_gap(&mut self, is_at_stake: bool, timers: Vec<&mut Timer>) {
        let is_start = !std::mem::replace(&mut self.hearing.has_started, true);
        let lost = self.hearing.lost.take().or(is_start.then_some((RESTART, *self.saved_at)));
        let has_turns = self.queues.iter().any(|queue| !queue.waiting.all().is_empty());
        if !is_at_stake && !has_turns {
            self.state.gap = None;
            self.hearing.is_waived &= !self.hearing.down.is_empty();
            return;
        }
        let outage = self.hearing.down.first().copied().filter(|_| !self.hearing.is_waived);
        if let Some((cause, since)) = lost.or(outage) {
            self.open_gap(cause, since).until = None;
        }
        let is_over = self.hearing.down.is_empty();
        let Some(gap) = &mut self.state.gap else { return };
        gap.until = is_over.then(|| gap.until.unwrap_or(self.moment.now));
        for timer in timers {
            timer.pause(gap.since, &self.moment);
        }
    }

    fn open_gap(&mut self, cause: &str, since: UnixMs) -> &mut Gap {
        self.state.gap.get_or_insert_with(|| Gap { cause: cause.into(), since, until: None })
    }

    /// Ends the gap, if there is one, and gives every timer `seconds` more.
    pub fn resume(&mut self, seconds: u32, timers: Vec<&mut Timer>) -> Result<(), Refusal> {
        within("seconds", seconds, 0..=SECONDS_MAX)?;
        self.hearing.is_waived |= self.state.gap.take().is_some();
        for timer in timers {
            timer.resume(self.moment.now, u64::from(seconds) * 1000);
        }
        Ok(())
    }

    /// Whether a read can start, since none is under way. [`Audience::end_read`] follows.
    pub fn start_read(&mut self) -> bool {
        !std::mem::replace(&mut self.hearing.is_reading, true)
    }

    pub fn end_read(&mut self, began_at: UnixMs, is_whole: bool, refused: Vec<&'static str>) -> Read {
        self.hearing.is_reading = false;
        let down = self.hearing.down.iter().map(|(platform, _)| *platform).collect();
        Read { began_at, is_whole, is_waived: self.hearing.is_waived, down, refused }
    }

    /// Opens a gap for a read that could not judge every timer.
    pub fn distrust(&mut self, read: &Read) {
        let (cause, since) = self.hearing.down.first().copied().unwrap_or((UNREAD, read.began_at));
        self.open_gap(cause, since);
    }
}
