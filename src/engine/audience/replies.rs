//! What is said to viewers: its wording, when chat may have it, and the overlay's copy of an answer.
//!
//! Invariant: a reply is made only of what the overlay has already shown, and is then held for the
//! stream's delay. A rehearsal is never answered in chat, though a real opening that it causes is told.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Floor, TurnGame, Viewer};
use crate::engine::{Refusal, UnixMs, names};
use crate::msg;
use crate::text::{Arg, Language, Message};

const TEMPLATE_MAX: usize = 300;
const NOTICES_MAX: usize = 3;
const NOTICE_MS: u64 = 8000;
/// The same answer is not given again within this time, as far as the latest are remembered.
const REPEAT_MS: u64 = 15_000;
const REMEMBERED_MAX: usize = 100;
const SAID_MAX: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Ring,
    Picker,
    Bingo,
    Reels,
}

impl Topic {
    pub const ALL: [Self; 4] = [Self::Ring, Self::Picker, Self::Bingo, Self::Reels];

    /// The game's name.
    pub fn name(self) -> &'static str {
        ["ring", "picker", "bingo", "reels"][self as usize]
    }
}

macro_rules! kinds {
    ($($kind:ident $key:literal [$($placeholder:ident),*])*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Kind { $($kind),* }

        /// Each kind, the key of its usual wording, and what a template of it may name.
        const KINDS: &[(Kind, &str, &[&str])] = &[$((Kind::$kind, $key, &[$(stringify!($placeholder)),*])),*];
    };
}

kinds! {
    Opened "reply.opened" [keyword]
    OpenedForAll "reply.opened_for_all" []
    Closed "reply.closed" [count]
    Winner "reply.winner" [name, prize]
    WinnerMustClaim "reply.winner_must_claim" [name, prize, seconds]
    Claimed "reply.claimed" [name]
    Silent "reply.silent" [name]
    Declined "reply.declined" [name, reason]
    Prize "reply.prize" [name, prize]
    Blank "reply.blank" [name, prize]
    Spin "reply.spin" [name, coins, balance]
    Pick "reply.pick" [name, keyword]
    Coins "reply.coins" [name, coins]
    Refunded "reply.refunded" [name]
    Card "reply.card" [name, card]
    CardLater "reply.card_later" [name]
    NoCard "reply.no_card" [name, keyword]
    NoCardsLeft "reply.no_cards_left" [name]
    NoBingo "reply.no_bingo" [name]
    Bingo "reply.bingo" [name, stage]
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
}

#[derive(Serialize)]
pub(super) struct Notice {
    text: String,
    until: UnixMs,
}

#[derive(Default)]
pub(super) struct Voice {
    /// For each [`Topic`], the latest answers that chat will not get.
    pub notices: [VecDeque<Notice>; 4],
    /// The latest announcements, for the panel's copy button.
    pub said: VecDeque<Value>,
    answered: VecDeque<(String, UnixMs)>,
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T, max: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(max));
}

/// Tidies a template, and refuses one that names something that its reply does not have.
pub(super) fn check_template(kind: Kind, text: &mut String) -> Result<(), Refusal> {
    *text = names::public(text);
    if names::length(text) > TEMPLATE_MAX {
        return Err(Refusal::invalid(msg!("audience.template_too_long", max = TEMPLATE_MAX)));
    }
    let known = KINDS[kind as usize].2;
    let mut named = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let Some(unknown) = named.find(|name| !known.contains(name)) else { return Ok(()) };
    let known: Vec<String> = known.iter().map(|name| format!("{{{name}}}")).collect();
    let (unknown, known) =
        (format!("{{{unknown}}}"), if known.is_empty() { "—".into() } else { known.join(" ") });
    Err(Refusal::invalid(msg!("audience.unknown_placeholder", unknown = unknown, known = known)))
}

/// Every kind of reply, for the panel's editor.
pub fn describe_replies(language: Language) -> Value {
    let describe = |&(kind, key, placeholders): &(Kind, &'static str, &[&str])| {
        let usual = Message { key, args: Vec::new() }.render(language);
        json!({ "kind": kind, "usual": usual, "placeholders": placeholders })
    };
    KINDS.iter().map(describe).collect()
}

impl Floor {
    /// `None` if the host has silenced this kind.
    fn word(&self, kind: Kind, args: Args) -> Option<String> {
        let (message, language) =
            (Message { key: KINDS[kind as usize].1, args: args.to_vec() }, self.moment.language);
        let text = match self.options.templates.get(&kind) {
            Some(template) => message.fill(template, language),
            None => message.render(language),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    pub(super) fn announce(&mut self, topic: Topic, kind: Kind, args: Args) {
        self.tell(topic, kind, args, false);
    }

    /// Announces something, unless it is only rehearsed.
    pub(super) fn tell(&mut self, topic: Topic, kind: Kind, args: Args, rehearsal: bool) {
        let Some(text) = self.word(kind, args) else { return };
        // Viewers have seen entry close by the time that it does.
        let not_before = self.moment.now + if kind == Kind::Closed { 0 } else { self.moment.delay_ms };
        let said = json!({ "game": topic.name(), "text": text, "at": not_before });
        push_bounded(&mut self.voice.said, said, SAID_MAX);
        if self.options.replies && !rehearsal {
            self.replies.push(Reply { text, not_before, is_answer: false, platform: None });
        }
    }

    /// Answers one viewer: in chat if they will see it there, and else on the overlay.
    pub(super) fn answer(&mut self, topic: Topic, kind: Kind, viewer: &Viewer, rehearsal: bool, args: Args) {
        let args = [args, &[("name", viewer.name.as_str().into())]].concat();
        let (Some(text), now) = (self.word(kind, &args), self.moment.now) else { return };
        if self.voice.answered.iter().any(|(said, at)| *said == text && now.abs_diff(*at) < REPEAT_MS) {
            return;
        }
        push_bounded(&mut self.voice.answered, (text.clone(), now), REMEMBERED_MAX);
        if self.options.replies && self.platforms.can_post(&viewer.platform) && !rehearsal {
            let (not_before, platform) = (now + self.moment.delay_ms, Some(viewer.platform.clone()));
            self.replies.push(Reply { text, not_before, is_answer: true, platform });
        } else {
            push_bounded(
                &mut self.voice.notices[topic as usize],
                Notice { text, until: now + NOTICE_MS },
                NOTICES_MAX,
            );
        }
    }

    /// Tells a moderator why an order was not carried out.
    pub fn decline(&mut self, viewer: &Viewer, rehearsal: bool, refusal: &Refusal) {
        self.answer(
            Topic::Picker,
            Kind::Declined,
            viewer,
            rehearsal,
            &[("reason", refusal.message.clone().into())],
        );
    }

    /// Announces the result of the turn on screen, once. It must not be called during the show.
    pub fn tell_result(&mut self, game: TurnGame, result: Option<&Value>) {
        let Some(playing) = self.lines[game as usize].playing.as_mut().filter(|playing| !playing.is_told)
        else {
            return;
        };
        playing.is_told = true;
        let Some(result) = result else { return };
        let (name, rehearsal) =
            (("name", Arg::from(playing.turn.viewer.name.as_str())), playing.turn.rehearsal);
        let field = |name: &'static str, key: &str| (name, Arg::from(result[key].clone()));
        if game == TurnGame::Ring {
            let kind = if result["kind"] == "prize" { Kind::Prize } else { Kind::Blank };
            return self.tell(Topic::Ring, kind, &[name, field("prize", "name")], rehearsal);
        }
        self.tell(
            Topic::Reels,
            Kind::Spin,
            &[name.clone(), field("coins", "coins"), field("balance", "balance")],
            rehearsal,
        );
        for prize in result["prizes"].as_array().into_iter().flatten() {
            self.tell(Topic::Reels, Kind::Prize, &[name.clone(), ("prize", prize.clone().into())], rehearsal);
        }
        if result["opens_pick"] == true {
            self.tell(
                Topic::Reels,
                Kind::Pick,
                &[name, ("keyword", self.options.pick_keyword.as_str().into())],
                rehearsal,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_wording_exists_and_is_a_valid_template() {
        for language in [Language::English, Language::Russian] {
            for &(kind, key, _) in KINDS {
                let mut usual = crate::text::catalog(language)[key].as_str().unwrap().to_owned();
                assert_eq!(check_template(kind, &mut usual), Ok(()), "{key}");
            }
        }
    }
}
