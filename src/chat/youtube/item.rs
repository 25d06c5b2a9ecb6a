//! Turns an item of YouTube's live chat into the one kind of message.

use serde_json::Value;

use crate::chat::money;
use crate::chat::parse::{id_of, number_of, parse_time, text_of};
use crate::chat::platform::YOUTUBE;
use crate::engine::audience::{Act, ChatMessage, Role, Viewer};

/// `None` for an item that no game has a use for.
pub(super) fn message(item: &Value) -> Option<ChatMessage> {
    let (snippet, mut person) = (&item["snippet"], &item["authorDetails"]);
    let paid = |details: &Value| Act::SuperChat {
        amount_micros: number_of(&details["amountMicros"]),
        currency: text_of(&details["currency"]).chars().filter(char::is_ascii_alphabetic).take(3).collect(),
        tier: number_of(&details["tier"]),
    };
    let (act, text) = match text_of(&snippet["type"]) {
        "textMessageEvent" => {
            let typed = &snippet["textMessageDetails"]["messageText"];
            (Act::Chat, if typed.is_null() { &snippet["displayMessage"] } else { typed })
        }
        "memberMilestoneChatEvent" => (Act::Chat, &snippet["memberMilestoneChatDetails"]["userComment"]),
        "superChatEvent" => (paid(&snippet["superChatDetails"]), &snippet["superChatDetails"]["userComment"]),
        "superStickerEvent" => (paid(&snippet["superStickerDetails"]), &Value::Null),
        // It comes again under the same id as its combo grows, and so counts once.
        "giftEvent" => (money::jewels(number_of(&snippet["giftDetails"]["jewelsAmount"])), &Value::Null),
        "newSponsorEvent" => (Act::Sub { tier: 1 }, &Value::Null),
        "membershipGiftingEvent" => {
            let count = number_of::<u32>(&snippet["membershipGiftingDetails"]["giftMembershipsCount"]).max(1);
            (Act::Gift { count }, &Value::Null)
        }
        "userBannedEvent"
            if text_of(&snippet["userBannedDetails"]["banType"]).eq_ignore_ascii_case("permanent") =>
        {
            // The item's author is the moderator.
            person = &snippet["userBannedDetails"]["bannedUserDetails"];
            (Act::Ban, &Value::Null)
        }
        _ => return None,
    };
    let at = parse_time(text_of(&snippet["publishedAt"]))?;
    let id = item["id"].as_str().map(str::to_owned);
    Some(ChatMessage { id, ..ChatMessage::new(viewer(person)?, act, text_of(text), at) })
}

fn viewer(person: &Value) -> Option<Viewer> {
    let channel_id = id_of(&person["channelId"])?;
    let flags = [
        ("isChatSponsor", Role::Subscriber),
        ("isChatModerator", Role::Moderator),
        ("isChatOwner", Role::Broadcaster),
    ];
    let roles = flags.into_iter().filter(|(flag, _)| person[flag] == true).map(|(_, role)| role);
    let viewer = Viewer::new(YOUTUBE, &channel_id, "", text_of(&person["displayName"]));
    Some(viewer.with_roles(roles, 1))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(kind: &str, details_key: &str, details: Value) -> Option<ChatMessage> {
        message(&json!({
            "id": "m1",
            "snippet": { "type": kind, "publishedAt": "1970-01-01T03:00:01.123456+03:00", details_key: details },
            "authorDetails": { "channelId": "UCjay", "displayName": "@Jay", "isChatSponsor": true },
        }))
    }

    #[test]
    fn a_super_chat_keeps_its_amount_its_words_and_its_own_time() {
        let details =
            json!({ "amountMicros": "5000000", "currency": "EUR", "tier": 3, "userComment": "!join" });
        let message = read("superChatEvent", "superChatDetails", details).unwrap();
        assert_eq!(message.act, Act::SuperChat { amount_micros: 5_000_000, currency: "EUR".into(), tier: 3 });
        assert_eq!((message.text.as_str(), message.at), ("!join", 1_123));
        assert_eq!((message.viewer.name.as_str(), message.viewer.tier), ("Jay", 1));
    }

    #[test]
    fn a_gift_of_jewels_counts_as_a_super_chat() {
        let gift = read("giftEvent", "giftDetails", json!({ "jewelsAmount": 20, "comboCount": 1 })).unwrap();
        assert_eq!(
            gift.act,
            Act::SuperChat { amount_micros: 20_000_000, currency: "jewels".into(), tier: 1 }
        );
    }

    #[test]
    fn a_ban_is_of_the_banned_and_a_timeout_is_none() {
        let ban = |kind| json!({ "banType": kind, "bannedUserDetails": { "channelId": "UCspam" } });
        let message = read("userBannedEvent", "userBannedDetails", ban("permanent")).unwrap();
        assert_eq!((message.viewer.id().as_str(), message.act), ("youtube:UCspam", Act::Ban));
        assert_eq!(read("userBannedEvent", "userBannedDetails", ban("temporary")), None);
    }

    #[test]
    fn gifted_memberships_count_once_for_the_giver() {
        let gift =
            read("membershipGiftingEvent", "membershipGiftingDetails", json!({ "giftMembershipsCount": 5 }));
        assert_eq!(gift.unwrap().act, Act::Gift { count: 5 });
        assert_eq!(read("giftMembershipReceivedEvent", "giftMembershipReceivedDetails", json!({})), None);
    }
}
