//! Asks Twitch whether a viewer follows the channel.

use std::collections::HashMap;

use futures_util::future::BoxFuture;
use reqwest::Method;

use super::Twitch;
use super::account::Hitch;
use crate::chat::source::Followers;
use crate::chat::{lock, now_ms};
use crate::engine::UnixMs;
use crate::engine::audience::Viewer;
use crate::msg;
use crate::text::Message;

const REMEMBERED_MAX: usize = 20_000;
const FOLLOWER_BELIEVED_MS: u64 = 600_000;
/// Short, since someone who is turned away will follow and try again.
const STRANGER_BELIEVED_MS: u64 = 3_000;
/// Short, since the host may make the account a moderator.
const REFUSAL_BELIEVED_MS: u64 = 10_000;

#[derive(Default)]
pub(super) struct Known {
    /// Whether each user follows, and until when that is believed.
    users: HashMap<String, (bool, UnixMs)>,
    /// Until when the account is believed to have no right to ask.
    refused_until: UnixMs,
}

impl Followers for Twitch {
    /// Each new viewer costs a call, of which Twitch allows about 800 a minute; past that, this waits.
    fn follows<'a>(&'a self, viewer: &'a Viewer) -> BoxFuture<'a, Result<bool, Message>> {
        Box::pin(self.look_up(&viewer.user_id))
    }
}

impl Twitch {
    async fn look_up(&self, user_id: &str) -> Result<bool, Message> {
        let (room_id, _) = self.ids().ok_or(Hitch::SignedOut)?;
        let believed = lock(&self.followers).users.get(user_id).copied();
        if let Some((follows, _)) = believed.filter(|(_, until)| *until > now_ms()) {
            return Ok(follows);
        }
        if lock(&self.followers).refused_until > now_ms() {
            return Err(msg!("chat.followers_need_moderator"));
        }
        let query = [("broadcaster_id", room_id.as_str()), ("user_id", user_id)];
        let reply = self.helix(Method::GET, "/channels/followers", &query, None).await?;
        let mut known = lock(&self.followers);
        if reply.status == 401 {
            known.refused_until = now_ms() + REFUSAL_BELIEVED_MS;
            return Err(msg!("chat.followers_need_moderator"));
        }
        let follows = !reply.success()?.rows().is_empty();
        if known.users.len() >= REMEMBERED_MAX {
            known.users.clear();
        }
        let believed_ms = if follows { FOLLOWER_BELIEVED_MS } else { STRANGER_BELIEVED_MS };
        known.users.insert(user_id.into(), (follows, now_ms() + believed_ms));
        Ok(follows)
    }
}
