//! Calls to Twitch's Helix API: the common part, and posting in chat.

use std::time::Duration;

use futures_util::future::BoxFuture;
use reqwest::Method;
use serde_json::{Value, json};

use super::account::{Account, Hitch};
use super::{HELIX, Twitch};
use crate::chat::lock;
use crate::chat::parse::{excerpt, text_of};
use crate::chat::platform::{TWITCH, wall_ms};
use crate::chat::source::{NotSent, Poster};
use crate::engine::audience::Viewer;
use crate::msg;
use crate::net::{self, Answer, Failure};
use crate::text::Message;

/// The allowance is by the minute.
const RESET_WAIT_MAX_MS: u64 = 60_000;
const QUOTE_MAX: usize = 200;

/// The reasons for a dropped line that pass by themselves.
const PASSING_DROPS: [&str; 2] = ["msg_ratelimit", "msg_slowmode"];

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
        msg!("chat.twitch_said", status = self.status, reason = excerpt(&self.body["message"], QUOTE_MAX))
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

/// How long to wait before the one further try that this answer deserves.
fn retry_after(answer: &Answer) -> Option<Duration> {
    let reset_s = answer.headers.get("ratelimit-reset").and_then(|reset| reset.to_str().ok()?.parse().ok());
    let wait_ms = reset_s.unwrap_or(0u64).saturating_mul(1000).saturating_sub(wall_ms());
    match answer.status {
        429 => Some(Duration::from_millis(wait_ms.clamp(1_000, RESET_WAIT_MAX_MS))),
        503 => Some(Duration::from_secs(1)),
        _ => None,
    }
}

impl Twitch {
    pub(super) async fn helix(
        &self,
        method: Method,
        path: &str,
        query: &[(&str, &str)],
        body: Option<&Value>,
    ) -> Result<Reply, Hitch> {
        let url = &format!("{}{path}", self.address(HELIX));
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
    pub(super) fn ids(&self) -> Option<(String, String)> {
        let user_id = self.saved.get().account.as_ref()?.user_id.clone();
        let room_id = self.owner_id().or_else(|| lock(&self.room_id).clone())?;
        (!user_id.is_empty()).then_some((room_id, user_id))
    }

    async fn post_line(&self, text: &str) -> Result<(), NotSent> {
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
            reason: msg!(
                "chat.reply_dropped",
                reason = excerpt(&outcome["drop_reason"]["message"], QUOTE_MAX)
            ),
            may_retry: PASSING_DROPS.contains(&text_of(&outcome["drop_reason"]["code"])),
        })
    }
}

impl Poster for Twitch {
    fn post<'a>(&'a self, _: &'a str, text: &'a str) -> BoxFuture<'a, Result<(), NotSent>> {
        Box::pin(self.post_line(text))
    }

    fn posts_as(&self, viewer: &Viewer) -> bool {
        let is_theirs = |account: &Account| account.user_id == viewer.user_id;
        viewer.platform == TWITCH && self.saved.get().account.as_ref().is_some_and(is_theirs)
    }
}
