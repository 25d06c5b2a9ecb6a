//! Hears of channel-point redemptions over EventSub.
//!
//! Invariant: Twitch replays nothing, so each new session, and each failure to get one, is followed by
//! a catch-up. Nothing but pongs is ever sent on the socket.

use std::time::Duration;

use futures_util::StreamExt;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout, timeout_at};

use super::{EVENTSUB, Twitch};
use crate::chat::outage::State;
use crate::chat::parse::{number_of, text_of};
use crate::chat::redemption;
use crate::msg;
use crate::net::{self, Backoff, Failure, Frame, Socket};
use crate::text::Message;

/// New redemptions, and those that someone has fulfilled or refunded.
const TOPICS: [&str; 2] = [
    "channel.channel_points_custom_reward_redemption.add",
    "channel.channel_points_custom_reward_redemption.update",
];
const WELCOME_TIMEOUT: Duration = Duration::from_secs(10);
/// Allowed on top of the keepalive time that Twitch promises.
const GRACE: Duration = Duration::from_secs(3);
/// How long an old session is read for notifications still on their way, once the new one is up.
const HANDOVER: Duration = Duration::from_millis(500);
const STEADY: Duration = Duration::from_secs(30);

/// Why a session is over.
enum Ending {
    Failed(Message),
    /// Trying again would not help.
    Refused(Message),
}

impl From<Failure> for Ending {
    fn from(failure: Failure) -> Self {
        Self::Failed(msg!("chat.twitch_reconnecting", reason = failure.message()))
    }
}

struct Session {
    socket: Socket,
    id: String,
    silence_max: Duration,
}

pub(super) async fn run(twitch: &Twitch, owner_id: &str) {
    let show = |state| twitch.show(|shown| shown.points = state);
    let mut backoff = Backoff::new(Duration::from_millis(500), Duration::from_secs(30));
    show(State::Connecting(None));
    loop {
        let began = Instant::now();
        let Err(ending) = serve(twitch, owner_id).await;
        match ending {
            Ending::Failed(reason) => show(State::Connecting(Some(reason))),
            Ending::Refused(reason) => return show(State::Refused(reason)),
        }
        twitch.catch_up_due.notify_one();
        if began.elapsed() >= STEADY {
            backoff.reset();
        }
        backoff.wait().await;
    }
}

async fn serve(twitch: &Twitch, owner_id: &str) -> Result<std::convert::Infallible, Ending> {
    let mut session = Session::open(&twitch.address(EVENTSUB)).await?;
    for topic in TOPICS {
        subscribe(twitch, topic, owner_id, &session.id).await?;
    }
    twitch.show(|shown| shown.points = State::Connected);
    twitch.catch_up_due.notify_one();
    loop {
        let url = session.listen(twitch).await?;
        // The subscription carries over, and events come on the old socket until the new one is greeted.
        let next = Session::open(&url).await?;
        let _ = timeout(HANDOVER, session.listen(twitch)).await;
        session = next;
        twitch.catch_up_due.notify_one();
    }
}

async fn subscribe(twitch: &Twitch, topic: &str, owner_id: &str, session_id: &str) -> Result<(), Ending> {
    let body = json!({
        "type": topic,
        "version": "1",
        "condition": { "broadcaster_user_id": owner_id },
        "transport": { "method": "websocket", "session_id": session_id },
    });
    let reply = twitch.helix(Method::POST, "/eventsub/subscriptions", &[], Some(&body)).await;
    let reply = reply.map_err(|hitch| Ending::Failed(hitch.message()))?;
    match reply.status {
        200..300 | 409 => Ok(()),
        403 => Err(Ending::Refused(msg!("chat.points_need_permission"))),
        _ => Err(Ending::Failed(reply.refusal())),
    }
}

impl Session {
    async fn open(url: &str) -> Result<Self, Failure> {
        let mut socket = net::connect(url).await?;
        let welcome = next_event(&mut socket, WELCOME_TIMEOUT).await?;
        let session = &welcome["payload"]["session"];
        let id = session["id"].as_str().ok_or(Failure::Garbled)?.to_owned();
        let keepalive_s = Some(number_of::<u64>(&session["keepalive_timeout_seconds"])).filter(|s| *s > 0);
        Ok(Self { socket, id, silence_max: Duration::from_secs(keepalive_s.unwrap_or(10).min(600)) + GRACE })
    }

    /// Passes redemptions on until Twitch names another address to move to.
    async fn listen(&mut self, twitch: &Twitch) -> Result<String, Ending> {
        loop {
            let event = next_event(&mut self.socket, self.silence_max).await?;
            let payload = &event["payload"];
            match text_of(&event["metadata"]["message_type"]) {
                "notification" if event["metadata"]["subscription_type"] == TOPICS[1] => {
                    twitch.pass_on(redemption::refund(&payload["event"])).await
                }
                "notification" => twitch.pass_on(redemption::redeemed(&payload["event"])).await,
                "session_reconnect" => return Ok(text_of(&payload["session"]["reconnect_url"]).to_owned()),
                // Subscribing again finds out whether the sign-in is gone, and tells the host if so.
                "revocation" => return Err(Failure::Dropped.into()),
                _ => {}
            }
        }
    }
}

/// Ping frames do not count as signs of life.
async fn next_event(socket: &mut Socket, silence_max: Duration) -> Result<Value, Failure> {
    let deadline = Instant::now() + silence_max;
    loop {
        let frame = timeout_at(deadline, socket.next()).await.map_err(|_| Failure::TimedOut)?;
        if let Frame::Text(text) = frame.ok_or(Failure::Dropped)?? {
            return serde_json::from_str(&text).map_err(|_| Failure::Garbled);
        }
    }
}
