//! Replies: held until their time, joined into few lines, and posted no faster than each platform allows.
//!
//! Invariant: every line starts with [`MARK`], so no viewer's text is ever its first word, which is
//! the only place where platforms and bots look for a command. No platform holds up another.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use tokio::sync::{Notify, mpsc};

use super::board::push_listed;
use super::platform::{PostLimits, post_limits};
use super::source::{NotSent, Source};
use super::{Chat, lock, now_ms};
use crate::engine::audience::ChatMessage;
use crate::engine::{UnixMs, names};
use crate::text::{Language, Message};

const MARK: &str = "🎲 ";
const SEPARATOR: &str = " · ";
/// A longer reply is cut short.
const LINES_PER_REPLY_MAX: usize = 5;
/// Of each kind, announcements and answers, on each platform.
const WAITING_MAX: usize = 200;
const TRIES_MAX: u32 = 3;
/// A held reply looks at the clock this often, in case it has been set or the computer has slept.
const CLOCK_CHECK_MS: u64 = 5_000;

/// A lane for each platform. That of `None` holds what can be posted nowhere, and is only listed.
#[derive(Default)]
pub(super) struct Outbox(Mutex<HashMap<Option<&'static str>, Arc<Lane>>>);

struct Lane {
    platform: Option<&'static str>,
    limits: PostLimits,
    waiting: Mutex<Waiting>,
    added: Notify,
}

struct Waiting {
    replies: Vec<Reply>,
    line_max: usize,
}

/// Is told the platform each time that a part of its reply is posted.
type Witness = mpsc::UnboundedSender<&'static str>;

#[derive(Clone)]
struct Reply {
    text: String,
    not_before: UnixMs,
    is_answer: bool,
    witness: Witness,
}

struct Line {
    text: String,
    witnesses: Vec<Witness>,
}

/// Tells what has become of a reply. It may be dropped.
pub struct Receipt(mpsc::UnboundedReceiver<&'static str>);

impl Receipt {
    /// Waits until each platform has posted the reply or given up, and names those that posted it.
    pub async fn posted_on(mut self) -> Vec<&'static str> {
        let mut platforms = Vec::new();
        while let Some(platform) = self.0.recv().await {
            platforms.push(platform);
        }
        platforms.sort_unstable();
        platforms.dedup();
        platforms
    }
}

/// A line whose time has come, for the panel's list.
#[derive(Debug)]
pub(super) struct Spoken {
    text: String,
    platform: Option<&'static str>,
    at: UnixMs,
    is_sent: bool,
    problem: Option<Message>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChatReply {
    text: String,
    platform: Option<&'static str>,
    at: UnixMs,
    sent: bool,
    problem: Option<String>,
}

impl Spoken {
    pub fn worded(&self, language: Language) -> ChatReply {
        let problem = self.problem.as_ref().map(|problem| problem.render(language));
        ChatReply {
            text: self.text.clone(),
            platform: self.platform,
            at: self.at,
            sent: self.is_sent,
            problem,
        }
    }
}

impl Chat {
    /// Announces something, such as a winner, no sooner than `not_before`, which for a result is the
    /// show's end plus the stream's delay. It is posted wherever that can be done, and in any case
    /// listed in the panel, to be copied. A reply that is still held is lost at a restart.
    pub fn say(&self, text: &str, not_before: UnixMs) -> Receipt {
        self.queue_reply(self.postable_platforms(), text, not_before, false)
    }

    /// Like [`Chat::say`], for an answer to one viewer, on their own platform. Answers yield to
    /// announcements, so a flood of questions never delays a winner.
    pub fn answer(&self, platform: &str, text: &str, not_before: UnixMs) -> Receipt {
        let mut platforms = self.postable_platforms();
        platforms.retain(|name| *name == platform);
        self.queue_reply(platforms, text, not_before, true)
    }

    pub(super) fn postable_platforms(&self) -> Vec<&'static str> {
        let able = self.platforms().0.into_iter().filter(|platform| platform.can_post);
        let mut names: Vec<_> = able.map(|platform| platform.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Our replies come back from the platform, and must not count as the account's own speech.
    pub(super) fn is_own_reply(&self, message: &ChatMessage) -> bool {
        let mut posters = self.sources.iter().filter_map(|source| source.poster());
        message.text.starts_with(MARK) && posters.any(|poster| poster.posts_as(&message.viewer))
    }

    fn queue_reply(
        &self,
        platforms: Vec<&'static str>,
        text: &str,
        not_before: UnixMs,
        is_answer: bool,
    ) -> Receipt {
        let (witness, receipt) = mpsc::unbounded_channel();
        let reply = Reply { text: text.into(), not_before, is_answer, witness };
        let nowhere = platforms.is_empty().then_some(None);
        for platform in platforms.into_iter().map(Some).chain(nowhere) {
            let lane = self.lane(platform);
            let has_room = lock(&lane.waiting).add(&reply);
            if has_room {
                lane.added.notify_one();
            } else {
                self.hub.board.send_modify(|board| board.unanswered += 1);
            }
        }
        Receipt(receipt)
    }

    fn lane(&self, platform: Option<&'static str>) -> Arc<Lane> {
        let open = || {
            let limits = post_limits(platform.unwrap_or_default());
            let waiting = Mutex::new(Waiting::new(limits.line_max));
            let lane = Arc::new(Lane { platform, limits, waiting, added: Notify::new() });
            self.spawn(lane.clone().run(self.clone()));
            lane
        };
        lock(&self.outbox.0).entry(platform).or_insert_with(open).clone()
    }
}

fn width(text: &str) -> usize {
    text.encode_utf16().count()
}

impl Waiting {
    fn new(line_max: usize) -> Self {
        Self { replies: Vec::new(), line_max }
    }

    /// Whether there was room.
    fn add(&mut self, reply: &Reply) -> bool {
        if self.replies.iter().filter(|other| other.is_answer == reply.is_answer).count() >= WAITING_MAX {
            return false;
        }
        let text = names::public(&reply.text);
        let mut rest = text.as_str();
        let line_max = self.line_max;
        let pieces =
            std::iter::from_fn(|| Some(take_piece(&mut rest, line_max)).filter(|piece| !piece.is_empty()));
        let replies = pieces.map(|piece| Reply { text: piece.to_owned(), ..reply.clone() });
        self.replies.extend(replies.take(LINES_PER_REPLY_MAX));
        self.replies.sort_by_key(|reply| reply.is_answer);
        true
    }

    /// As many due replies as fit in one line, in order. An announcement shares no line with answers.
    fn next_line(&mut self, now: UnixMs) -> Option<Line> {
        let first = self.replies.remove(self.replies.iter().position(|reply| reply.not_before <= now)?);
        let mut line = Line { text: format!("{MARK}{}", first.text), witnesses: vec![first.witness] };
        let mut is_full = false;
        self.replies.retain(|reply| {
            if is_full || reply.not_before > now || reply.is_answer != first.is_answer {
                return true;
            }
            is_full = width(&line.text) + width(SEPARATOR) + width(&reply.text) > self.line_max;
            if !is_full {
                line.text.extend([SEPARATOR, &reply.text]);
                line.witnesses.push(reply.witness.clone());
            }
            is_full
        });
        Some(line)
    }
}

/// Takes as much as fits in a line, ending at a space if there is one.
fn take_piece<'a>(rest: &mut &'a str, line_max: usize) -> &'a str {
    let mut used = width(MARK);
    let past = rest.char_indices().find(|(_, character)| {
        used += character.len_utf16();
        used > line_max
    });
    let end = past.map_or(rest.len(), |(end, _)| rest[..end].rfind(' ').unwrap_or(end));
    let (piece, tail) = rest.split_at(end);
    *rest = tail.trim_start();
    piece
}

impl Lane {
    async fn run(self: Arc<Self>, chat: Chat) {
        loop {
            let now = now_ms();
            let line = lock(&self.waiting).next_line(now);
            if let Some(line) = line {
                self.speak(&chat, line).await;
                continue;
            }
            let due = lock(&self.waiting).replies.iter().map(|reply| reply.not_before).min();
            let added = self.added.notified();
            match due.map(|due| Duration::from_millis(due.saturating_sub(now).min(CLOCK_CHECK_MS))) {
                Some(wait) => drop(tokio::time::timeout(wait, added).await),
                None => added.await,
            }
        }
    }

    async fn speak(&self, chat: &Chat, Line { text, witnesses }: Line) {
        let outcome = self.post(chat, &text).await;
        let (is_tried, is_sent) = (outcome.is_some(), outcome == Some(Ok(())));
        let problem = outcome.and_then(Result::err);
        let spoken = Spoken { text, platform: self.platform, at: now_ms(), is_sent, problem };
        chat.hub.board.send_modify(|board| push_listed(&mut board.spoken, spoken));
        for witness in witnesses {
            if let Some(platform) = self.platform.filter(|_| is_sent) {
                let _ = witness.send(platform);
            }
        }
        if is_tried {
            tokio::time::sleep(self.limits.pause).await;
        }
    }

    /// `None` if no source can post here.
    async fn post(&self, chat: &Chat, text: &str) -> Option<Result<(), Message>> {
        let platform = self.platform?;
        let poster = chat.source_for(platform, |platform| platform.can_post).and_then(Source::poster)?;
        let mut tries = 1;
        loop {
            match poster.post(platform, text).await {
                Ok(()) => return Some(Ok(())),
                Err(NotSent { may_retry: true, .. }) if tries < TRIES_MAX => {
                    tokio::time::sleep(self.limits.pause * tries).await
                }
                Err(NotSent { reason, .. }) => return Some(Err(reason)),
            }
            tries += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE_MAX: usize = 500;

    fn add(waiting: &mut Waiting, text: &str, not_before: UnixMs, is_answer: bool) -> bool {
        waiting.add(&Reply { text: text.into(), not_before, is_answer, witness: mpsc::unbounded_channel().0 })
    }

    fn lines(waiting: &mut Waiting, now: UnixMs) -> Vec<String> {
        std::iter::from_fn(|| waiting.next_line(now)).map(|line| line.text).collect()
    }

    #[test]
    fn a_held_reply_waits_and_holds_up_no_other() {
        let mut waiting = Waiting::new(LINE_MAX);
        add(&mut waiting, "Ada wins", 900, false);
        add(&mut waiting, "Bo has 5", 0, true);
        add(&mut waiting, "Cy has 7", 0, true);
        assert_eq!(lines(&mut waiting, 899), ["🎲 Bo has 5 · Cy has 7"]);
        assert_eq!(lines(&mut waiting, 900), ["🎲 Ada wins"]);
    }

    #[test]
    fn a_flood_of_answers_neither_crowds_out_nor_delays_a_winner() {
        let mut waiting = Waiting::new(LINE_MAX);
        assert_eq!((0..1000).filter(|_| add(&mut waiting, "Bo has 5 coins", 0, true)).count(), WAITING_MAX);
        assert!(add(&mut waiting, "Ada wins", 0, false));
        let lines = lines(&mut waiting, 0);
        assert_eq!(lines[0], "🎲 Ada wins");
        assert_eq!(lines.concat().matches("Bo has").count(), WAITING_MAX);
        assert!(lines.len() < 10 && lines.iter().all(|line| width(line) <= LINE_MAX));
    }

    #[test]
    fn no_line_of_a_long_reply_starts_with_a_viewers_text() {
        for text in ["/ban\r\n!so ".repeat(150), "!😀".repeat(400)] {
            let mut waiting = Waiting::new(LINE_MAX);
            add(&mut waiting, &text, 0, false);
            let lines = lines(&mut waiting, 0);
            assert!(lines.len() > 1 && !lines.concat().contains(['\r', '\n']));
            assert!(lines.iter().all(|line| line.starts_with(MARK) && width(line) <= LINE_MAX));
            assert_eq!(lines.concat().matches('!').count(), text.matches('!').count());
        }
    }
}
