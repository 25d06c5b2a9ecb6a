//! What the audience says and does, in one form for every platform.
//!
//! Invariant: the text and names of a [`ChatMessage`] are tidy, bounded and free of e-mail addresses,
//! and a person is known by platform and user id, never by name.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_segmentation::UnicodeSegmentation;

use super::Keyword;
use crate::engine::{Contact, Note, UnixMs, names};
use crate::msg;

/// The longest text that is kept of a message, in characters. It is Twitch's own limit.
pub const TEXT_MAX: usize = 500;

/// In the order in which roles are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatRole"))]
pub enum Role {
    /// A paying subscriber on Twitch, a member on YouTube.
    #[serde(alias = "member")]
    Subscriber,
    Vip,
    Moderator,
    Broadcaster,
    /// Chat lines do not tell this: a bot states it, or it is looked up.
    Follower,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatViewer"))]
pub struct Viewer {
    /// What a source or a bot calls the platform, in lower case.
    pub platform: String,
    pub user_id: String,
    /// The account's name, which can differ from the shown one.
    pub login: String,
    pub name: String,
    /// Sorted, each once.
    pub roles: Vec<Role>,
    /// 1 to 3 for a subscriber, else 0. Platforms may understate it.
    pub tier: u8,
    /// The colour of their name in chat, as `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// Stands for every giver who stays anonymous, so it can be given nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_anonymous: bool,
}

/// A name for someone who has none. Names are published and ids are not, so it holds too little of the id's
/// hash to find the id by.
fn stand_in(platform: &str, user_id: &str) -> String {
    format!("{platform} #{}", hex::encode(&Sha256::digest(user_id)[..2]))
}

impl Viewer {
    pub fn contact(&self) -> Contact {
        Contact { platform: self.platform.clone(), login: self.login.clone() }
    }

    /// Someone with no roles. A blank name falls back on the login, and that on a stand-in.
    pub fn new(platform: &str, user_id: &str, login: &str, name: &str) -> Self {
        let fit = |name: &str| clip(names::shown(name), names::NAME_MAX);
        let choices = [name, login].into_iter();
        let name =
            choices.map(fit).find(|name| !name.is_empty()).unwrap_or_else(|| stand_in(platform, user_id));
        let login = Some(fit(login)).filter(|login| !login.is_empty()).unwrap_or_else(|| name.clone());
        Self { platform: platform.to_owned(), user_id: user_id.to_owned(), login, name, ..Self::default() }
    }

    /// Sets the roles, and a tier that agrees with them.
    pub fn with_roles(mut self, roles: impl IntoIterator<Item = Role>, tier: u8) -> Self {
        self.roles = roles.into_iter().collect();
        self.roles.sort_unstable();
        self.roles.dedup();
        self.tier = if self.has(Role::Subscriber) { tier.clamp(1, 3) } else { 0 };
        self
    }

    /// Sets the colour, if it is written as `#rrggbb`.
    pub fn with_colour(mut self, colour: &str) -> Self {
        let is_colour =
            |digits: &str| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        self.colour = colour.strip_prefix('#').is_some_and(is_colour).then(|| colour.to_ascii_lowercase());
        self
    }

    /// `PLATFORM:USER_ID`, which outlasts a change of name.
    pub fn id(&self) -> String {
        [&self.platform, ":", &self.user_id].concat()
    }

    /// Whether they are the same person.
    pub fn is(&self, other: &Self) -> bool {
        self.user_id == other.user_id && self.platform == other.platform
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }
}

/// What a viewer did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatAct"))]
pub enum Act {
    Chat,
    /// Their own subscription or membership, new or renewed.
    Sub {
        tier: u8,
    },
    /// Subscriptions given to others: one act for the whole batch.
    Gift {
        count: u32,
    },
    Cheer {
        bits: u32,
    },
    /// A Super Chat or Super Sticker. The amount is in millionths of the currency, and `tier` is
    /// YouTube's own rank of it, from 1, which compares across currencies. A gift bought with
    /// Jewels has the currency `jewels`.
    SuperChat {
        amount_micros: u64,
        currency: String,
        tier: u32,
    },
    /// Money given through a tipping service, in millionths of the currency, whose code is in upper case.
    Tip {
        amount_micros: u64,
        currency: String,
    },
    Raid {
        viewers: u32,
    },
    Redemption(Redemption),
    /// The points of this redemption were given back on the platform.
    Refund(Redemption),
    /// The viewer was banned for good. A timeout is not reported.
    Ban,
}

/// Channel points spent on a reward.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChatRedemption"))]
pub struct Redemption {
    /// The same each time that this redemption is reported, across restarts too.
    pub id: String,
    pub reward_id: String,
    /// Empty, and the cost 0, when all that was heard is the chat line that goes with it.
    pub title: String,
    pub cost: u32,
    /// What the reward was created for, such as `ring`. `None` for a reward that the streamer made
    /// on Twitch, which can be neither fulfilled nor refunded from here.
    pub purpose: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatMessage {
    /// The platform's id for it, by which repeats are dropped.
    pub id: Option<String>,
    /// Who acted, or who was banned.
    pub viewer: Viewer,
    pub act: Act,
    /// What they wrote, without a `/me` wrapper or a reply's leading mention. It may be empty.
    pub text: String,
    /// When it was said, by the host's clock.
    pub at: UnixMs,
    /// It arrives as it is said, so it can't be from before anything that has already happened here.
    #[serde(skip)]
    pub is_live: bool,
    /// It was said in a partner's channel, whose chat is shared with ours.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_guest: bool,
    /// Sent from the panel's rehearsal box, not by a real viewer.
    pub rehearsal: bool,
}

impl ChatMessage {
    pub fn new(viewer: Viewer, act: Act, text: &str, at: UnixMs) -> Self {
        let text = if text.contains(names::AT_SIGNS) { names::public(text) } else { names::tidy(text) };
        Self {
            id: None,
            viewer,
            act,
            text: clip(text, TEXT_MAX),
            at,
            is_live: false,
            is_guest: false,
            rehearsal: false,
        }
    }

    /// Whether the viewer typed this in chat. A cheer or a Super Chat is a chat line too.
    pub fn is_speech(&self) -> bool {
        match self.act {
            Act::Chat | Act::Cheer { .. } => true,
            Act::Sub { .. } | Act::SuperChat { .. } => !self.text.is_empty(),
            Act::Gift { .. }
            | Act::Tip { .. }
            | Act::Raid { .. }
            | Act::Redemption(_)
            | Act::Refund(_)
            | Act::Ban => false,
        }
    }

    /// If this is speech whose first word is `keyword`, the words after it.
    pub fn command(&self, keyword: &Keyword) -> Option<&str> {
        keyword.strip_from(&self.text).filter(|_| self.is_speech())
    }
}

/// Says on the record that what this person did came from the panel's rehearsal box.
pub fn rehearsal_note(name: &str) -> Note {
    let fields = serde_json::json!({ "for": name, "rehearsal": true });
    Note { kind: "rehearsal", text: msg!("audience.note_rehearsal", name = name), fields }
}

/// Cuts the text to `max` characters, as [`names::length`] counts them.
fn clip(mut text: String, max: usize) -> String {
    if text.len() > max {
        let mut length = 0;
        let past = text.grapheme_indices(true).find(|(_, character)| {
            length += names::length(character);
            length > max
        });
        text.truncate(past.map_or(text.len(), |(start, _)| start));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_viewer_always_has_a_name_that_may_be_shown() {
        let name = |login, name| Viewer::new("kick", "7", login, name).name;
        assert_eq!(name("newt", " \u{200b}"), "newt");
        assert_eq!(name("", ""), "kick #7902");
        assert_eq!(name("", "@ada@example.com"), "a***@example.com");
        assert_eq!(name("", &"я".repeat(500)), "я".repeat(names::NAME_MAX));
    }

    #[test]
    fn only_a_subscriber_has_a_tier() {
        let viewer = Viewer::default().with_roles([Role::Moderator, Role::Subscriber, Role::Moderator], 0);
        assert_eq!((viewer.roles, viewer.tier), (vec![Role::Subscriber, Role::Moderator], 1));
        assert_eq!(Viewer::default().with_roles([Role::Vip], 3).tier, 0);
    }

    #[test]
    fn a_command_is_the_first_word_of_speech() {
        let keyword = Keyword::new("!Вход").unwrap();
        let said = |act, text| ChatMessage::new(Viewer::default(), act, text, 0);
        for (text, rest) in [
            ("!ВХОД", Some("")),
            ("\u{200b}!вх\u{200b}од \u{e0000}", Some("")),
            ("  !вход\u{34f}  2 please", Some("2 please")),
            ("!входите", None),
            ("а где !вход", None),
            ("", None),
        ] {
            assert_eq!(said(Act::Chat, text).command(&keyword), rest, "{text:?}");
        }
        assert_eq!(said(Act::Ban, "!вход").command(&keyword), None);
    }
}
