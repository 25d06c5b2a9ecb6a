//! Reads a redemption of channel points in Twitch's own JSON, which is also how it is relayed.

use serde_json::Value;

use super::now_ms;
use super::parse::{excerpt, id_of, number_of, text_of};
use super::platform::TWITCH;
use crate::engine::audience::{Act, ChatMessage, REWARD_TITLE_MAX, Redemption, Viewer};

/// Its own id makes it one message, by whatever way it comes.
pub(super) fn redeemed(row: &Value) -> Option<ChatMessage> {
    read(row, "", Act::Redemption)
}

/// `None` unless the points were given back.
pub(super) fn refund(row: &Value) -> Option<ChatMessage> {
    let is_refund = text_of(&row["status"]).eq_ignore_ascii_case("canceled");
    read(row, "refund ", Act::Refund).filter(|_| is_refund)
}

fn read(row: &Value, id_prefix: &str, act: fn(Redemption) -> Act) -> Option<ChatMessage> {
    let viewer = Viewer::new(
        TWITCH,
        &id_of(&row["user_id"])?,
        text_of(&row["user_login"]),
        text_of(&row["user_name"]),
    );
    let reward = &row["reward"];
    let redemption = Redemption {
        id: id_of(&row["id"])?,
        reward_id: id_of(&reward["id"])?,
        title: excerpt(&reward["title"], REWARD_TITLE_MAX),
        cost: number_of(&reward["cost"]),
        purpose: None,
    };
    let id = Some(format!("{id_prefix}{}", redemption.id));
    let message = ChatMessage::new(viewer, act(redemption), text_of(&row["user_input"]), now_ms());
    Some(ChatMessage { id, is_live: true, ..message })
}
