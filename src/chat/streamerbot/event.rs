//! Turns Streamer.bot's events into the one kind of message.
//!
//! Its versions name the same field differently, so each is looked for under every name that is known.
//! Invariant: any JSON can be read, and what makes no sense is no message.

use serde_json::Value;

use super::tips::{self, Chatters};
use crate::chat::parse::{first_of, id_of, number_of, text_of};
use crate::chat::platform::{self, KICK, TWITCH, YOUTUBE};
use crate::chat::{money, redemption};
use crate::engine::UnixMs;
use crate::engine::audience::{Act, ChatMessage, Role, Viewer};

/// The events to subscribe to, by source.
pub(super) const WANTED: &[(&str, &[&str])] = &[
    (
        "Twitch",
        &[
            "ChatMessage",
            "Cheer",
            "Sub",
            "ReSub",
            "GiftSub",
            "GiftBomb",
            "Raid",
            "UserBanned",
            "RewardRedemption",
            "RewardRedemptionUpdated",
        ],
    ),
    (
        "YouTube",
        &[
            "Message",
            "MemberMileStone",
            "SuperChat",
            "SuperSticker",
            "JewelsGifted",
            "NewSponsor",
            "MembershipGift",
            "UserBanned",
        ],
    ),
    (
        "Kick",
        &[
            "ChatMessage",
            "Subscription",
            "Resubscription",
            "GiftSubscription",
            "MassGiftSubscription",
            "UserBanned",
        ],
    ),
    ("Streamlabs", &["Donation"]),
    ("StreamElements", &["Tip"]),
    ("Kofi", &["Donation"]),
    ("TipeeeStream", &["Donation"]),
    ("Fourthwall", &["Donation"]),
];

/// How long a message is allowed for its way to Streamer.bot, which polls YouTube and has Kick relayed.
pub(super) fn lag_ms(platform: &str) -> u64 {
    if platform == TWITCH { 0 } else { 2_000 }
}

pub(super) fn message(event: &Value, chatters: &mut Chatters, now: UnixMs) -> Option<ChatMessage> {
    let source = text_of(&event["event"]["source"]).to_ascii_lowercase();
    let kind = text_of(&event["event"]["type"]);
    // The older shape has a chat line's fields inside `message`.
    let outer = &event["data"];
    let data =
        if outer["message"].is_object() && outer["user"].is_null() { &outer["message"] } else { outer };
    let rehearsal = data["isTest"] == true;
    let (viewer, act) = match (source.as_str(), kind) {
        (TWITCH, "RewardRedemption") => {
            return Some(ChatMessage { rehearsal, ..redemption::redeemed(data)? });
        }
        (TWITCH, "RewardRedemptionUpdated") => return redemption::refund(data),
        (TWITCH, _) => twitch(kind, data)?,
        (YOUTUBE, _) => youtube(kind, data)?,
        (KICK, _) => kick(kind, data)?,
        (service, "Donation" | "Tip") => tips::read(service, data, chatters)?,
        _ => return None,
    };
    let is_guest = data["isFromSharedChatGuest"] == true;
    if is_guest && act != Act::Chat {
        return None;
    }
    if act == Act::Chat && !is_guest && !rehearsal {
        chatters.note(&viewer);
    }
    let id = ["/messageId", "/msgId", "/eventId", "/message/msgId"]
        .iter()
        .find_map(|path| data.pointer(path)?.as_str());
    let id = id.filter(|id| !id.is_empty()).map(str::to_owned);
    let text = if matches!(act, Act::Tip { .. }) { "" } else { speech(data) };
    let at = now.saturating_sub(lag_ms(&source));
    Some(ChatMessage { id, is_live: true, is_guest, rehearsal, ..ChatMessage::new(viewer, act, text, at) })
}

/// The text without the mention that Twitch puts before a reply.
fn speech(data: &Value) -> &str {
    let text = text_of(first_of(data, &["/text", "/message/message", "/message"]));
    match text.split_once(' ') {
        Some((mention, rest)) if data["isReply"] == true && mention.starts_with('@') => rest,
        _ => text,
    }
}

fn twitch(kind: &str, data: &Value) -> Option<(Viewer, Act)> {
    let count = |paths| number_of::<u32>(first_of(data, paths));
    let act = match kind {
        // The cheer has an event of its own, with the same words.
        "ChatMessage" if count(&["/bits"]) == 0 => Act::Chat,
        "Cheer" => Act::Cheer { bits: count(&["/bits"]).max(1) },
        "Sub" | "ReSub" => Act::Sub { tier: tier_of(first_of(data, &["/subTier", "/sub_tier"])).max(1) },
        // A gift that is part of a batch has been counted with the batch.
        "GiftSub" if first_of(data, &["/fromCommunitySubGift", "/fromSubBomb"]) != true => {
            Act::Gift { count: 1 }
        }
        "GiftBomb" => Act::Gift { count: count(&["/total", "/gifts"]).max(1) },
        "Raid" => {
            let raider =
                flat_person(TWITCH, data, "from_broadcaster_user", "name").or_else(|| actor(TWITCH, data))?;
            return Some((raider, Act::Raid { viewers: count(&["/viewers", "/viewerCount"]) }));
        }
        "UserBanned" => {
            let banned = person(TWITCH, &data["targetUser"])
                .or_else(|| flat_person(TWITCH, data, "target_user", "display"))?;
            return Some((banned, Act::Ban));
        }
        _ => return None,
    };
    Some((giver_or_actor(TWITCH, data, &act)?, act))
}

fn youtube(kind: &str, data: &Value) -> Option<(Viewer, Act)> {
    let act = match kind {
        "Message" | "MemberMileStone" => Act::Chat,
        "SuperChat" | "SuperSticker" => Act::SuperChat {
            amount_micros: number_of(first_of(data, &["/microAmount", "/amountMicros"])),
            currency: money::currency(text_of(first_of(data, &["/currencyCode", "/currency"])))
                .unwrap_or_default(),
            tier: number_of(&data["tier"]),
        },
        "JewelsGifted" => money::jewels(number_of(&data["jewelsAmount"])),
        "NewSponsor" => Act::Sub { tier: 1 },
        "MembershipGift" => Act::Gift { count: number_of::<u32>(&data["count"]).max(1) },
        "UserBanned" if !text_of(&data["banType"]).eq_ignore_ascii_case("temporary") => {
            // Its `user` may be the moderator.
            return Some((person(YOUTUBE, first_of(data, &["/targetUser", "/bannedUser"]))?, Act::Ban));
        }
        _ => return None,
    };
    Some((actor(YOUTUBE, data)?, act))
}

fn kick(kind: &str, data: &Value) -> Option<(Viewer, Act)> {
    let act = match kind {
        "ChatMessage" => Act::Chat,
        "Subscription" | "Resubscription" => Act::Sub { tier: 1 },
        "GiftSubscription" => Act::Gift { count: 1 },
        "MassGiftSubscription" => {
            Act::Gift { count: data["recipients"].as_array().map_or(0, Vec::len).max(1).try_into().ok()? }
        }
        "UserBanned" => return Some((person(KICK, first_of(data, &["/targetUser", "/user"]))?, Act::Ban)),
        _ => return None,
    };
    Some((giver_or_actor(KICK, data, &act)?, act))
}

/// A gift or a cheer with no giver is anonymous, and not nonsense.
fn giver_or_actor(platform: &str, data: &Value, act: &Act) -> Option<Viewer> {
    if !matches!(act, Act::Gift { .. } | Act::Cheer { .. }) {
        return actor(platform, data);
    }
    let is_anonymous = first_of(data, &["/isAnonymous", "/anonymous", "/user/isAnonymous"]) == true;
    Some(actor(platform, data).filter(|_| !is_anonymous).unwrap_or_else(|| platform::anonymous(platform)))
}

fn actor(platform: &str, data: &Value) -> Option<Viewer> {
    if data["user"].is_object() {
        return person(platform, &data["user"]);
    }
    let login = text_of(first_of(data, &["/username", "/userName"]));
    let viewer = Viewer::new(platform, &id_of(&data["userId"])?, login, text_of(&data["displayName"]));
    Some(with_standing(viewer, data))
}

fn person(platform: &str, user: &Value) -> Option<Viewer> {
    let viewer = Viewer::new(platform, &id_of(&user["id"])?, text_of(&user["login"]), text_of(&user["name"]));
    Some(with_standing(viewer, user))
}

/// Someone whose fields are `PREFIX_id`, `PREFIX_login` and `PREFIX_NAME`.
fn flat_person(platform: &str, data: &Value, prefix: &str, name: &str) -> Option<Viewer> {
    let field = |field: &str| &data[format!("{prefix}_{field}")];
    Some(Viewer::new(platform, &id_of(field("id"))?, text_of(field("login")), text_of(field(name))))
}

/// Adds the roles, the tier and the colour that `user` tells.
fn with_standing(viewer: Viewer, user: &Value) -> Viewer {
    let ranked = match number_of::<u8>(&user["role"]) {
        2 => Some(Role::Vip),
        3 => Some(Role::Moderator),
        4 => Some(Role::Broadcaster),
        _ => None,
    };
    let flags = [
        ("subscribed", Role::Subscriber),
        ("isSubscribed", Role::Subscriber),
        ("subscriber", Role::Subscriber),
        ("isSponsor", Role::Subscriber),
        ("isModerator", Role::Moderator),
        ("isOwner", Role::Broadcaster),
    ];
    let flagged = flags.into_iter().filter(|(flag, _)| user[flag] == true).map(|(_, role)| role);
    let badges = user["badges"].as_array().into_iter().flatten();
    let badged =
        badges.filter_map(|badge| platform::role_of_badge(&text_of(&badge["name"]).to_ascii_lowercase()));
    let roles = ranked.into_iter().chain(flagged).chain(badged);
    viewer.with_roles(roles, tier_of(&user["subscriptionTier"])).with_colour(text_of(&user["color"]))
}

/// From Twitch's `1000`, `2000` and `3000`, or from 1 to 3. Anything else, such as Prime, is 0.
fn tier_of(value: &Value) -> u8 {
    match number_of::<u32>(value) {
        1 | 1000 => 1,
        2 | 2000 => 2,
        3 | 3000 => 3,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(name: &str, data: Value) -> Option<ChatMessage> {
        let (source, kind) = name.split_once('.').unwrap();
        assert!(WANTED.iter().any(|(wanted, kinds)| *wanted == source && kinds.contains(&kind)), "{name}");
        message(
            &json!({ "event": { "source": source, "type": kind }, "data": data }),
            &mut Chatters::default(),
            0,
        )
    }

    #[test]
    fn both_shapes_of_a_twitch_line_are_the_same_message() {
        let badges = json!([{ "name": "vip" }]);
        let new = json!({
            "messageId": "m1", "text": "@Bo !join", "isReply": true,
            "user": { "id": "7", "login": "ada_l", "name": "Ada", "role": 3, "subscribed": true, "color": "#FF0000", "badges": badges },
        });
        let old = json!({ "message": {
            "msgId": "m1", "message": "@Bo !join", "isReply": true, "userId": 7, "username": "ada_l",
            "displayName": "Ada", "role": 3, "subscriber": true, "color": "#FF0000", "badges": badges,
        } });
        let message = read("Twitch.ChatMessage", new).unwrap();
        assert_eq!(read("Twitch.ChatMessage", old).as_ref(), Some(&message));
        assert_eq!((message.id.as_deref(), message.text.as_str()), (Some("m1"), "!join"));
        assert_eq!((message.viewer.id().as_str(), message.viewer.login.as_str()), ("twitch:7", "ada_l"));
        assert_eq!(message.viewer.roles, [Role::Subscriber, Role::Vip, Role::Moderator]);
    }

    #[test]
    fn each_event_is_one_act_of_the_right_person() {
        let ada = json!({ "id": "7", "name": "Ada" });
        let moderator = json!({ "id": "1", "name": "Mod" });
        let super_chat = Act::SuperChat { amount_micros: 5_000_000, currency: "EUR".into(), tier: 2 };
        for (name, data, act) in [
            ("Twitch.Cheer", json!({ "user": ada, "bits": 250 }), Some(Act::Cheer { bits: 250 })),
            (
                "Twitch.Cheer",
                json!({ "message": { "userId": "7", "bits": 5 } }),
                Some(Act::Cheer { bits: 5 }),
            ),
            ("Twitch.ChatMessage", json!({ "user": ada, "bits": 250 }), None),
            ("Twitch.Sub", json!({ "user": ada, "sub_tier": "2000" }), Some(Act::Sub { tier: 2 })),
            ("Twitch.ReSub", json!({ "userId": "7", "subTier": 0 }), Some(Act::Sub { tier: 1 })),
            ("Twitch.ReSub", json!({ "user": ada, "isFromSharedChatGuest": true }), None),
            (
                "Twitch.GiftSub",
                json!({ "user": ada, "fromCommunitySubGift": false }),
                Some(Act::Gift { count: 1 }),
            ),
            ("Twitch.GiftSub", json!({ "user": ada, "fromCommunitySubGift": true }), None),
            ("Twitch.GiftSub", json!({ "userId": "7", "fromSubBomb": true }), None),
            ("Twitch.GiftBomb", json!({ "user": ada, "total": 5 }), Some(Act::Gift { count: 5 })),
            (
                "Twitch.Raid",
                json!({ "from_broadcaster_user_id": "7", "viewers": 42 }),
                Some(Act::Raid { viewers: 42 }),
            ),
            ("Twitch.UserBanned", json!({ "targetUser": ada, "user": moderator }), Some(Act::Ban)),
            ("Twitch.UserBanned", json!({ "target_user_id": "7" }), Some(Act::Ban)),
            (
                "YouTube.SuperChat",
                json!({ "user": ada, "microAmount": 5_000_000, "currencyCode": "EUR", "tier": 2 }),
                Some(super_chat),
            ),
            ("YouTube.JewelsGifted", json!({ "user": ada, "jewelsAmount": 20 }), Some(money::jewels(20))),
            ("YouTube.NewSponsor", json!({ "user": ada }), Some(Act::Sub { tier: 1 })),
            ("YouTube.MembershipGift", json!({ "user": ada, "count": 3 }), Some(Act::Gift { count: 3 })),
            ("YouTube.UserBanned", json!({ "targetUser": ada, "user": moderator }), Some(Act::Ban)),
            ("YouTube.UserBanned", json!({ "targetUser": ada, "banType": "temporary" }), None),
            ("Kick.Resubscription", json!({ "user": ada }), Some(Act::Sub { tier: 1 })),
            (
                "Kick.MassGiftSubscription",
                json!({ "user": ada, "recipients": [{}, {}] }),
                Some(Act::Gift { count: 2 }),
            ),
            ("Kick.UserBanned", json!({ "user": ada }), Some(Act::Ban)),
            ("Kick.ChatMessage", json!({ "user": null, "text": "hi" }), None),
            ("Kick.ChatMessage", json!("nonsense"), None),
        ] {
            let seen = read(name, data.clone()).map(|message| (message.viewer.user_id, message.act));
            assert_eq!(seen, act.map(|act| ("7".into(), act)), "{name} {data}");
        }
    }

    #[test]
    fn a_gift_with_no_giver_is_anonymous_and_a_test_event_is_a_rehearsal() {
        let gift = read("Twitch.GiftBomb", json!({ "user": null, "total": 5, "isTest": true })).unwrap();
        assert!(gift.viewer.is_anonymous && gift.rehearsal);
    }
}
