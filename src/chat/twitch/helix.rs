//! Calls to Twitch's Helix API: the common part, posting in chat, and the follower check.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use super::account::{Account, FOLLOWERS_SCOPE, Hitch};
use crate::chat::platform::TWITCH;
use crate::chat::{Chat, lock, now_ms, number_of, text_of};
use crate::engine::audience::{Role, Viewer};
use crate::engine::names;
use crate::msg;
use crate::net::{self, Answer, Failure};
use crate::text::Message;

/// The allowance is by the minute.
const RESET_WAIT_MAX_MS: u64 = 60_000;
const FOLLOWERS_REMEMBERED_MAX: usize = 20_000;
const FOLLOWER_BELIEVED_MS: u64 = 600_000;
/// Short, since someone who is turned away will follow and try again.
const STRANGER_BELIEVED_MS: u64 = 3_000;
const QUOTE_MAX: usize = 200;

/// The reasons for a dropped line that pass by themselves.
const PASSING_DROPS: [&str; 2] = ["msg_ratelimit", "msg_slowmode"];

pub(in crate::chat) struct NotSent {
    pub reason: Message,
    /// Only when the line was certainly not posted, and may be in a moment.
    pub may_retry: bool,
}

/// A Helix answer. The body is null if it was not JSON.
pub(super) struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Reply {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn rows(&self) -> &[Value] {
        self.body["data"].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn refusal(&self) -> Message {
        msg!("chat.twitch_said", status = self.status, reason = quote(&self.body["message"]))
    }

    pub fn success(self) -> Result<Self, Message> {
        if self.is_success() { Ok(self) } else { Err(self.refusal()) }
    }
}

impl From<Hitch> for Message {
    fn from(hitch: Hitch) -> Self {
        hitch.message()
    }
}

fn quote(words: &Value) -> String {
    names::public(text_of(words)).chars().take(QUOTE_MAX).collect()
}

/// How long to wait before the one further try that this answer deserves.
fn retry_after(answer: &Answer) -> Option<Duration> {
    let reset_s = answer.headers.get("ratelimit-reset").and_then(|reset| reset.to_str().ok()?.parse().ok());
    let wait_ms = reset_s.unwrap_or(0u64).saturating_mul(1000).saturating_sub(now_ms());
    match answer.status {
        429 => Some(Duration::from_millis(wait_ms.clamp(1_000, RESET_WAIT_MAX_MS))),
        503 => Some(Duration::from_secs(1)),
        _ => None,
    }
}

impl Chat {
    pub(super) async fn helix(
        &self,
        method: Method,
        path: &str,
        query: &[(&str, &str)],
        body: Option<&Value>,
    ) -> Result<Reply, Hitch> {
        let url = &format!("{}{path}", self.addresses.helix);
        let call = |account: Account| {
            net::call(method.clone(), url, move |request| {
                let request = request.bearer_auth(account.tokens.access_token.0);
                let request = request.header("client-id", account.client_id).query(query);
                if let Some(body) = body { request.json(body) } else { request }
            })
        };
        let mut answer = self.with_token(&call).await?;
        if let Some(wait) = retry_after(&answer) {
            tokio::time::sleep(wait).await;
            answer = self.with_token(&call).await?;
        }
        Ok(Reply { status: answer.status, body: answer.json().unwrap_or_default() })
    }

    /// The account's id, if the channel that is being read is its own.
    pub(super) fn owner_id(&self) -> Option<String> {
        let saved = self.saved.get();
        let account = saved.account.as_ref()?;
        (saved.channel.as_ref() == Some(&account.login)).then(|| account.user_id.clone())
    }

    /// The ids of the channel and of the account.
    fn ids(&self) -> Option<(String, String)> {
        let user_id = self.saved.get().account.as_ref()?.user_id.clone();
        let room_id = self.owner_id().or_else(|| lock(&self.twitch.room_id).clone())?;
        (!user_id.is_empty()).then_some((room_id, user_id))
    }

    /// Whether replies are posted in Twitch's chat. They never are in YouTube's.
    pub fn can_post(&self) -> bool {
        self.ids().is_some()
    }

    pub(in crate::chat) async fn post_line(&self, text: &str) -> Result<(), NotSent> {
        let unanswered = |hitch: Hitch| NotSent {
            reason: hitch.message(),
            may_retry: matches!(hitch, Hitch::Failed(Failure::Unreachable)),
        };
        let (room_id, user_id) = self.ids().ok_or(Hitch::SignedOut).map_err(unanswered)?;
        let body = json!({ "broadcaster_id": room_id, "sender_id": user_id, "message": text });
        let reply = self.helix(Method::POST, "/chat/messages", &[], Some(&body)).await.map_err(unanswered)?;
        let reply = reply.success().map_err(|reason| NotSent { reason, may_retry: false })?;
        let outcome = &reply.body["data"][0];
        if outcome["is_sent"] == true {
            return Ok(());
        }
        Err(NotSent {
            reason: msg!("chat.reply_dropped", reason = quote(&outcome["drop_reason"]["message"])),
            may_retry: PASSING_DROPS.contains(&text_of(&outcome["drop_reason"]["code"])),
        })
    }

    /// Whether the viewer follows the Twitch channel, or why that can't be told. Each new viewer
    /// costs a call, of which Twitch allows about 800 a minute; past that, this waits.
    pub async fn follows(&self, viewer: &Viewer) -> Result<bool, Message> {
        if viewer.has(Role::Follower) {
            return Ok(true);
        }
        if viewer.platform != TWITCH {
            return Err(msg!("chat.followers_twitch_only"));
        }
        let (room_id, _) = self.ids().ok_or(Hitch::SignedOut)?;
        let known = lock(&self.twitch.followers).get(&viewer.user_id).copied();
        if let Some((follows, _)) = known.filter(|(_, until)| *until > now_ms()) {
            return Ok(follows);
        }
        let reply = self.followers(&room_id, ("user_id", &viewer.user_id)).await?;
        let follows = !reply.rows().is_empty();
        if !follows && !self.sees_followers(&room_id).await? {
            return Err(msg!("chat.followers_need_moderator"));
        }
        let mut followers = lock(&self.twitch.followers);
        if followers.len() >= FOLLOWERS_REMEMBERED_MAX {
            followers.clear();
        }
        let believed_ms = if follows { FOLLOWER_BELIEVED_MS } else { STRANGER_BELIEVED_MS };
        followers.insert(viewer.user_id.clone(), (follows, now_ms() + believed_ms));
        Ok(follows)
    }

    async fn followers(&self, room_id: &str, filter: (&str, &str)) -> Result<Reply, Message> {
        self.helix(Method::GET, "/channels/followers", &[("broadcaster_id", room_id), filter], None)
            .await?
            .success()
    }

    /// To an account without the right, everyone looks like a stranger.
    async fn sees_followers(&self, room_id: &str) -> Result<bool, Message> {
        let has_scope = |account: &Account| account.scopes.iter().any(|scope| scope == FOLLOWERS_SCOPE);
        if self.owner_id().is_some() {
            return Ok(self.saved.get().account.as_ref().is_some_and(has_scope));
        }
        let reply = self.followers(room_id, ("first", "1")).await?;
        Ok(!reply.rows().is_empty() || number_of::<u64>(&reply.body["total"]) == 0)
    }
}
