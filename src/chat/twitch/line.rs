//! Reads a line of Twitch's IRC. Any text can be read: what makes no sense is no message.

use std::borrow::Cow;

use crate::chat::parse::is_word;
use crate::chat::platform::role_of_badge;
use crate::engine::UnixMs;
use crate::engine::audience::{Act, ChatMessage, Redemption, Role, Viewer};

/// `@tags :nick!user@host COMMAND params :text`
pub struct Line<'a> {
    tags: Vec<(&'a str, &'a str)>,
    nick: &'a str,
    pub command: &'a str,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Self {
        let part = |rest: &'a str, sign| match rest.strip_prefix(sign) {
            Some(rest) => rest.split_once(' ').unwrap_or((rest, "")),
            None => ("", rest),
        };
        let (tags, rest) = part(line, '@');
        let (prefix, rest) = part(rest, ':');
        let (command, params) = rest.split_once(' ').unwrap_or((rest, ""));
        // The colon may be left off a text of one word.
        let text =
            params.strip_prefix(':').or_else(|| Some(params.split_once(" :")?.1)).unwrap_or_else(|| {
                params.rsplit(' ').next().filter(|last| !last.starts_with('#')).unwrap_or_default()
            });
        let tags = tags.split(';').filter_map(|tag| tag.split_once('=')).collect();
        Self { tags, nick: prefix.split('!').next().unwrap_or_default(), command, text }
    }

    /// A tag's value, still escaped, or `""`.
    pub fn tag(&self, key: &str) -> &'a str {
        self.tags.iter().find(|(name, _)| *name == key).map_or("", |(_, value)| value)
    }

    fn number(&self, key: &str) -> u32 {
        self.tag(key).parse().unwrap_or(0)
    }

    /// Whether it is from a partner's channel in a Shared Chat.
    fn is_guest(&self) -> bool {
        let source = self.tag("source-room-id");
        !source.is_empty() && source != self.tag("room-id")
    }

    /// The redemption in our own channel that this line is the text of, under the line's id.
    pub fn redemption(&self) -> Option<Redemption> {
        let (id, reward_id) = (self.tag("id"), self.tag("custom-reward-id"));
        let is_sound = [id, reward_id].iter().all(|id| is_word(id, "_-", 1..=64));
        (self.command == "PRIVMSG" && is_sound && !self.is_guest()).then(|| Redemption {
            id: id.into(),
            reward_id: reward_id.into(),
            title: String::new(),
            cost: 0,
            purpose: None,
        })
    }

    /// What a viewer did, if this line tells of that. Of a partner's channel, only words count.
    pub fn message(&self, now: UnixMs) -> Option<ChatMessage> {
        let is_guest = self.is_guest();
        let (viewer, act, text) = match self.command {
            "PRIVMSG" if is_guest => (self.viewer(self.nick)?, Act::Chat, self.speech()),
            _ if is_guest => return None,
            "PRIVMSG" => {
                let bits = self.number("bits");
                (
                    self.viewer(self.nick)?,
                    if bits > 0 { Act::Cheer { bits } } else { Act::Chat },
                    self.speech(),
                )
            }
            "USERNOTICE" => (self.viewer(self.tag("login"))?, self.notice()?, self.text),
            "CLEARCHAT" if self.tag("ban-duration").is_empty() => {
                (super::viewer(self.tag("target-user-id"), self.text, "")?, Act::Ban, "")
            }
            _ => return None,
        };
        let sent = self.tag("tmi-sent-ts");
        let id = match self.tag("id") {
            "" if act == Act::Ban && !sent.is_empty() => Some(format!("ban {} {sent}", viewer.user_id)),
            "" => None,
            id => Some(id.to_owned()),
        };
        // On a computer whose clock is slow, a claim made in time would otherwise look late.
        let at = sent.parse().map_or(now, |sent: UnixMs| sent.min(now));
        Some(ChatMessage { id, is_live: true, is_guest, ..ChatMessage::new(viewer, act, text, at) })
    }

    fn viewer(&self, login: &str) -> Option<Viewer> {
        let (mut roles, mut tier) = (Vec::new(), 0);
        for (badge, version) in self.tag("badges").split(',').filter_map(|badge| badge.split_once('/')) {
            roles.extend(role_of_badge(badge));
            if let ("subscriber", [digit @ (b'2' | b'3'), _, _, _]) = (badge, version.as_bytes()) {
                tier = digit - b'0';
            }
        }
        roles.extend((self.tag("subscriber") == "1").then_some(Role::Subscriber));
        roles.extend((self.tag("mod") == "1").then_some(Role::Moderator));
        let viewer = super::viewer(self.tag("user-id"), login, &unescape(self.tag("display-name")))?;
        Some(viewer.with_roles(roles, tier).with_colour(self.tag("color")))
    }

    /// The text without a `/me` wrapper, or the mention that Twitch puts before a reply.
    fn speech(&self) -> &'a str {
        let text =
            self.text.strip_prefix("\u{1}ACTION ").map_or(self.text, |text| text.trim_end_matches('\u{1}'));
        let Some(mention) = text.strip_prefix('@').filter(|_| !self.tag("reply-parent-msg-id").is_empty())
        else {
            return text;
        };
        // A shown name can hold a space.
        let parent = format!("{} ", unescape(self.tag("reply-parent-display-name")).trim());
        mention.strip_prefix(&parent).unwrap_or_else(|| mention.split_once(' ').map_or("", |(_, rest)| rest))
    }

    fn notice(&self) -> Option<Act> {
        match self.tag("msg-id") {
            "sub" | "resub" => {
                Some(Act::Sub { tier: (self.number("msg-param-sub-plan") / 1000).clamp(1, 3) as u8 })
            }
            "submysterygift" => Some(Act::Gift { count: self.number("msg-param-mass-gift-count").max(1) }),
            // A gift that is part of a batch has been counted with the batch.
            "subgift" if self.tag("msg-param-community-gift-id").is_empty() => Some(Act::Gift { count: 1 }),
            "raid" => Some(Act::Raid { viewers: self.number("msg-param-viewerCount") }),
            _ => None,
        }
    }
}

fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let mut characters = value.chars();
    let next = || match characters.next()? {
        '\\' => characters.next().map(|escaped| match escaped {
            ':' => ';',
            's' | 'r' | 'n' => ' ',
            other => other,
        }),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(line: &str) -> Option<ChatMessage> {
        Line::parse(line).message(UnixMs::MAX)
    }

    #[test]
    fn each_notice_is_one_act_at_most() {
        for (tags, act) in [
            ("msg-id=resub;msg-param-sub-plan=2000", Some(Act::Sub { tier: 2 })),
            ("msg-id=sub;msg-param-sub-plan=Prime", Some(Act::Sub { tier: 1 })),
            ("msg-id=submysterygift;msg-param-mass-gift-count=5", Some(Act::Gift { count: 5 })),
            ("msg-id=subgift;msg-param-community-gift-id=88", None),
            ("msg-id=subgift", Some(Act::Gift { count: 1 })),
            ("msg-id=raid;msg-param-viewerCount=42", Some(Act::Raid { viewers: 42 })),
            ("msg-id=sharedchatnotice;source-msg-id=sub", None),
            ("msg-id=announcement", None),
        ] {
            let line = format!("@login=jay;user-id=7;{tags} :tmi.twitch.tv USERNOTICE #fox");
            assert_eq!(read(&line).map(|message| message.act), act, "{tags}");
        }
    }

    #[test]
    fn text_survives_every_wrapping() {
        let reply = r";reply-parent-msg-id=1;reply-parent-display-name=Paper\sMoth";
        for (tags, params, text) in [
            ("", "#fox !join", "!join"),
            ("", "#fox :a :b", "a :b"),
            (";bits=250", "#fox :Cheer250 hi", "Cheer250 hi"),
            (reply, "#fox :\u{1}ACTION @Paper Moth !join\u{1}", "!join"),
        ] {
            let message = read(&format!("@user-id=7{tags} :jay!jay@jay PRIVMSG {params}")).unwrap();
            assert_eq!(message.text, text);
            assert_eq!(message.act == Act::Cheer { bits: 250 }, tags.contains("bits"));
        }
        assert_eq!(unescape(r"a\:b\\s\x\"), r"a;b\sx");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_a_viewer_types_they_stay_themselves(text in r"( :|@|;|=|\\|PRIVMSG|mod=1|user-id=1|\PC){0,30}") {
            let message = read(&format!("@user-id=7 :jay!jay@jay PRIVMSG #fox :{text}")).unwrap();
            prop_assert_eq!((message.viewer.id(), message.viewer.roles), ("twitch:7".into(), vec![]));
            read(&text);
        }
    }
}
