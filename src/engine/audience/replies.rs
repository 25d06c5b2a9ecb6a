//! What is said to viewers: its wording, when chat may have it, and the overlay's copy of an answer.
//!
//! Invariant: a reply is made only of what the overlay has already shown, and is then held for the
//! stream's delay. Nothing of a rehearsal is said in chat.

use std::collections::{HashMap, VecDeque};

use serde::Serialize;

use super::notices::Notices;
use super::{Asker, Audience, Part};
use crate::engine::{Game, GameVisitor, Refusal, UnixMs, each_game, names};
use crate::msg;
use crate::text::{Arg, Language, Message};

const TEMPLATE_MAX: usize = 300;
/// The same answer is not given again within this time, as far as the latest are remembered.
const REPEAT_MS: u64 = 15_000;
const REMEMBERED_MAX: usize = 100;
/// How many refusals of one kind are answered within that time, since a whole chat can be refused at once.
const REFUSALS_ANSWERED_MAX: usize = 10;
const SAID_MAX: usize = 5;

/// Something that can be said, and that the host can reword.
#[derive(Debug, Clone, Copy)]
pub struct ReplyKind {
    /// Its key among the host's templates.
    name: &'static str,
    /// The key of its usual wording.
    usual: &'static str,
    /// What a template of it may name.
    placeholders: &'static [&'static str],
    waits_for_stream: bool,
}

impl ReplyKind {
    pub const fn new(name: &'static str, usual: &'static str, placeholders: &'static [&'static str]) -> Self {
        Self { name, usual, placeholders, waits_for_stream: true }
    }

    /// For news that viewers have already seen by the time that it is told.
    pub const fn at_once(self) -> Self {
        Self { waits_for_stream: false, ..self }
    }

    fn wording(&self, args: Args) -> Message {
        Message { key: self.usual, args: args.to_vec() }
    }
}

pub const PRIZE: ReplyKind = ReplyKind::new("prize", "reply.prize", &["name", "prize"]);
pub const BLANK: ReplyKind = ReplyKind::new("blank", "reply.blank", &["name", "prize"]);
pub(super) const REFUNDED: ReplyKind = ReplyKind::new("refunded", "reply.refunded", &["name"]);
pub(super) const UNPLAYED: ReplyKind = ReplyKind::new("unplayed", "reply.unplayed", &["name"]);
pub(super) const COOLDOWN: ReplyKind = ReplyKind::new("cooldown", "reply.cooldown", &["name", "seconds"]);
pub(super) const QUEUED: ReplyKind = ReplyKind::new("queued", "reply.queued", &["name"]);
pub(super) const NO_TURNS_LEFT: ReplyKind = ReplyKind::new("no_turns_left", "reply.no_turns_left", &["name"]);
const DECLINED: ReplyKind = ReplyKind::new("declined", "reply.declined", &["name", "reason"]);

/// Every game's kinds, and then the common ones.
fn all_kinds() -> Vec<ReplyKind> {
    struct Kinds(Vec<ReplyKind>);
    impl GameVisitor for Kinds {
        fn visit<G: Game>(&mut self) {
            self.0.extend(G::Chat::REPLIES);
        }
    }
    let mut kinds = Kinds(Vec::new());
    each_game(&mut kinds);
    kinds.0.extend([PRIZE, BLANK, COOLDOWN, QUEUED, NO_TURNS_LEFT, REFUNDED, UNPLAYED, DECLINED]);
    kinds.0
}

type Args<'a> = &'a [(&'static str, Arg)];

#[derive(Debug, Clone, PartialEq)]
pub struct Reply {
    pub text: String,
    pub not_before: UnixMs,
    /// To one viewer, so it yields to announcements.
    pub is_answer: bool,
    /// The one platform whose chat it is for. `None` is every platform.
    pub platform: Option<String>,
    /// A number by which to report where it has been posted, if anyone waits for that.
    pub receipt: Option<u64>,
}

/// An announcement, for the panel's copy button.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatSaid"))]
pub(super) struct Said {
    game: &'static str,
    text: String,
    at: UnixMs,
}

#[derive(Default)]
pub(super) struct Voice {
    /// By game.
    pub notices: HashMap<&'static str, Notices>,
    pub said: VecDeque<Said>,
    last_receipt: u64,
    answered: VecDeque<(String, UnixMs)>,
    /// Each refusal's kind, the id of the viewer who was told, and when.
    refused: VecDeque<(&'static str, String, UnixMs)>,
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T, max: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(max));
}

/// Tidies a template, and refuses one that names something that its reply does not have.
pub(super) fn check_template(name: &str, text: &mut String) -> Result<(), Refusal> {
    let kinds = all_kinds();
    let Some(kind) = kinds.iter().find(|kind| kind.name == name) else {
        let known: Vec<&str> = kinds.iter().map(|kind| kind.name).collect();
        return Err(Refusal::invalid(msg!(
            "web.needs_one_of",
            field = "templates",
            known = known.join(", ")
        )));
    };
    *text = names::public(text);
    if names::length(text) > TEMPLATE_MAX {
        return Err(Refusal::invalid(msg!("audience.template_too_long", max = TEMPLATE_MAX)));
    }
    let mut named = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let Some(unknown) = named.find(|name| !kind.placeholders.contains(name)) else { return Ok(()) };
    let known: Vec<String> = kind.placeholders.iter().map(|name| format!("{{{name}}}")).collect();
    let known = if known.is_empty() { "—".into() } else { known.join(" ") };
    let message = msg!("audience.unknown_placeholder", unknown = format!("{{{unknown}}}"), known = known);
    Err(Refusal::invalid(message))
}

/// A kind of reply, for the panel's editor.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplyDescription {
    kind: &'static str,
    usual: String,
    placeholders: &'static [&'static str],
}

pub fn describe_replies(language: Language) -> Vec<ReplyDescription> {
    let describe = |kind: ReplyKind| ReplyDescription {
        kind: kind.name,
        usual: kind.wording(&[]).render(language),
        placeholders: kind.placeholders,
    };
    all_kinds().into_iter().map(describe).collect()
}

impl Audience {
    /// `None` if the host has silenced this kind.
    fn word(&self, kind: &ReplyKind, args: Args) -> Option<String> {
        let message = kind.wording(args);
        let text = match self.options.templates.get(kind.name) {
            Some(template) => message.fill(template, self.moment.language),
            None => message.render(self.moment.language),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    fn is_posting(&self) -> bool {
        self.options.replies && !self.moment.is_rehearsal
    }

    pub fn announce(&mut self, game: &'static str, kind: &ReplyKind, args: Args) {
        self.tell(game, kind, args, false);
    }

    /// Announces something, unless it is only rehearsed.
    pub fn tell(&mut self, game: &'static str, kind: &ReplyKind, args: Args, rehearsal: bool) {
        let Some(text) = self.word(kind, args) else { return };
        let not_before = self.moment.now + if kind.waits_for_stream { self.moment.delay_ms } else { 0 };
        push_bounded(&mut self.voice.said, Said { game, text: text.clone(), at: not_before }, SAID_MAX);
        if self.is_posting() && !rehearsal {
            self.replies.push(Reply { text, not_before, is_answer: false, platform: None, receipt: None });
        }
    }

    /// As [`Audience::announce`]. If it goes to chat, this gives the number that
    /// [`Part::take_posted`] will be called with.
    pub fn announce_with_receipt(&mut self, game: &'static str, kind: &ReplyKind, args: Args) -> Option<u64> {
        let position = self.replies.len();
        self.announce(game, kind, args);
        let reply = self.replies.get_mut(position)?;
        // It starts from the time, so that a report from before a fresh reading of the database fits nothing.
        self.voice.last_receipt = self.voice.last_receipt.max(self.started_at) + 1;
        reply.receipt = Some(self.voice.last_receipt);
        reply.receipt
    }

    /// Answers one viewer: in chat if they will see it there, and else on the overlay.
    pub fn answer(&mut self, game: &'static str, kind: &ReplyKind, asker: &Asker, args: Args) {
        let Asker { viewer, rehearsal } = asker;
        let args = [args, &[("name", viewer.name.as_str().into())]].concat();
        let Some(text) = self.word(kind, &args) else { return };
        let now = self.moment.now;
        if self.voice.answered.iter().any(|(said, at)| *said == text && now.abs_diff(*at) < REPEAT_MS) {
            return;
        }
        push_bounded(&mut self.voice.answered, (text.clone(), now), REMEMBERED_MAX);
        if self.is_posting() && self.platforms.can_post(&viewer.platform) && !rehearsal {
            let not_before = now + self.moment.delay_ms;
            let platform = Some(viewer.platform.clone());
            self.replies.push(Reply { text, not_before, is_answer: true, platform, receipt: None });
        } else {
            self.voice.notices.entry(game).or_default().add(text, now);
        }
    }

    /// Answers a refusal, unless this viewer or many others have just had the same kind of answer.
    pub(super) fn answer_sparingly(
        &mut self,
        game: &'static str,
        kind: &ReplyKind,
        asker: &Asker,
        args: Args,
    ) {
        let (id, now) = (asker.viewer.id(), self.moment.now);
        let refused = &mut self.voice.refused;
        refused.retain(|(_, _, at)| now.abs_diff(*at) < REPEAT_MS);
        let mut alike = refused.iter().filter(|(name, ..)| *name == kind.name);
        if alike.clone().count() < REFUSALS_ANSWERED_MAX && !alike.any(|(_, other, _)| *other == id) {
            refused.push_back((kind.name, id, now));
            self.answer(game, kind, asker, args);
        }
    }

    /// When waiting answers come onto the overlay.
    pub fn notice_times(&self) -> impl Iterator<Item = UnixMs> {
        self.voice.notices.values().filter_map(|notices| notices.next_change(self.moment.now))
    }

    /// Whether a reply may still be waiting to go out, or standing on the overlay.
    pub fn is_speaking(&self) -> bool {
        let announced_at = self.voice.said.back().map(|said| said.at);
        let answered_at = self.voice.answered.back().map(|(_, at)| at + self.moment.delay_ms);
        self.notice_times().next().is_some()
            || announced_at.max(answered_at).is_some_and(|at| self.moment.now < at + REPEAT_MS)
    }

    /// Tells a moderator why a command was not carried out.
    pub fn decline(&mut self, game: &'static str, moderator: &Asker, refusal: &Refusal) {
        self.answer(game, &DECLINED, moderator, &[("reason", refusal.message.clone().into())]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_wording_exists_and_is_a_valid_template() {
        for language in [Language::English, Language::Russian] {
            for kind in all_kinds() {
                let mut usual = crate::text::catalog(language)[kind.usual].as_str().unwrap().to_owned();
                assert_eq!(check_template(kind.name, &mut usual), Ok(()), "{}", kind.name);
            }
        }
    }
}
