//! Twitch's OAuth, Helix and EventSub, for one account and the channel [`CHANNEL`].

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};

use super::http::{self, Request};
use super::socket::{Peer, Sockets};
use super::{CHANNEL, ROOM_ID};
use crate::harness::eventually;

pub const CLIENT_ID: &str = "client0id0of0the0host";
/// Small, so that a catch-up has to follow cursors.
const PAGE_MAX: usize = 2;

const ADDED: &str = "channel.channel_points_custom_reward_redemption.add";
const UPDATED: &str = "channel.channel_points_custom_reward_redemption.update";

type Answer = (u16, Value);

/// What Twitch knows. Tests read it, and change it to stage a fault.
#[derive(Clone, Default)]
pub struct State {
    /// The login and id of whoever signs in.
    pub user: (&'static str, &'static str),
    /// What polls for the token are told, in turn, before the code counts as confirmed.
    pub poll_answers: VecDeque<&'static str>,
    pub scopes: String,
    /// The tokens that work. `None` has one run out.
    pub access_token: Option<String>,
    pub refresh_token: Option<String>,
    /// The application is of the type that needs a secret, which shows only at a refresh.
    pub is_confidential: bool,
    pub tokens_issued: usize,
    pub validations: usize,
    /// The statuses of the next Helix answers.
    pub helix_faults: VecDeque<u16>,
    pub is_helix_down: bool,
    /// Whether the channel has channel points.
    pub is_monetised: bool,
    /// The ids of redemptions that can never be updated.
    pub stuck: Vec<String>,
    /// The `drop_reason` codes of the next chat messages.
    pub drops: VecDeque<&'static str>,
    /// Each line that reached chat, and when.
    pub posted: Vec<(String, u64)>,
    pub followers: Vec<&'static str>,
    pub rewards: Vec<Value>,
    pub redemptions: Vec<Value>,
    /// The session id of each subscription to new redemptions.
    pub subscriptions: Vec<String>,
    pub hears_updates: bool,
}

pub struct Twitch {
    pub url: String,
    pub eventsub: Sockets,
    state: Arc<Mutex<State>>,
}

impl Twitch {
    pub fn start() -> Self {
        let state =
            Arc::new(Mutex::new(State { user: (CHANNEL, ROOM_ID), is_monetised: true, ..State::default() }));
        Self {
            url: http::serve(&state, State::answer, |_| jiff::Timestamp::now()),
            eventsub: Sockets::start(welcome, |peer, _| peer.cut()),
            state,
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    #[track_caller]
    pub fn until(&self, wanted: impl Fn(&State) -> bool) {
        eventually("a state of Twitch", || wanted(&self.state()).then_some(()));
    }

    /// Spends a viewer's points on the reward of that title, once it is on offer. Nobody is told.
    #[track_caller]
    pub fn redeem_unheard(&self, title: &str, user_id: u64, name: &str) -> Value {
        let is_on_offer = |reward: &&Value| {
            reward["title"] == title && reward["is_enabled"] == true && reward["is_paused"] != true
        };
        let reward = eventually("the reward", || self.state().rewards.iter().find(is_on_offer).cloned());
        let mut state = self.state();
        let redemption = json!({
            "id": format!("redemption-{}", state.redemptions.len()),
            "user_id": user_id.to_string(), "user_login": name.to_lowercase(), "user_name": name,
            "user_input": "", "status": "UNFULFILLED", "reward": reward,
            "redeemed_at": jiff::Timestamp::now().to_string(),
        });
        state.redemptions.push(redemption.clone());
        redemption
    }

    /// The same, with its notification.
    #[track_caller]
    pub fn redeem(&self, title: &str, user_id: u64, name: &str) -> Value {
        let redemption = self.redeem_unheard(title, user_id, name);
        self.notify(&redemption);
        redemption
    }

    pub fn notify(&self, redemption: &Value) {
        let mut event = redemption.clone();
        event["status"] = "unfulfilled".into();
        self.push("notification", json!({ "event": event, "subscription": { "type": ADDED } }));
    }

    /// A moderator gives the points back.
    pub fn refund(&self, redemption: &Value) {
        let mut state = self.state();
        let row = state.redemptions.iter_mut().find(|row| row["id"] == redemption["id"]).unwrap();
        row["status"] = "CANCELED".into();
        let mut event = row.clone();
        event["status"] = "canceled".into();
        if state.hears_updates {
            self.push("notification", json!({ "event": event, "subscription": { "type": UPDATED } }));
        }
    }

    /// Sends an EventSub message on the newest connection.
    pub fn push(&self, kind: &str, payload: Value) {
        self.eventsub.latest().send(&envelope(kind, payload));
    }

    /// Each redemption's status, oldest first.
    pub fn statuses(&self) -> Vec<String> {
        self.state().redemptions.iter().map(|row| row["status"].as_str().unwrap().to_owned()).collect()
    }
}

fn envelope(kind: &str, payload: Value) -> String {
    let id = format!("{kind}-{}", payload["event"]["id"].as_str().unwrap_or_default());
    let topic = &payload["subscription"]["type"];
    json!({ "metadata": { "message_id": id, "message_type": kind, "subscription_type": topic }, "payload": payload }).to_string()
}

/// Keepalives are not sent, so the longest time between them is promised, unless the URL names one.
fn welcome(peer: &Peer) {
    let keepalive_s =
        peer.query.strip_prefix("keepalive_timeout_seconds=").map_or(600, |s| s.parse().unwrap());
    let session =
        json!({ "id": format!("session-{}", peer.number), "keepalive_timeout_seconds": keepalive_s });
    peer.send(&envelope("session_welcome", json!({ "session": session })));
}

fn error(status: u16, message: &str) -> Answer {
    (status, json!({ "status": status, "message": message }))
}

fn rows(rows: impl serde::Serialize) -> Answer {
    (200, json!({ "data": rows }))
}

impl State {
    fn answer(&mut self, request: &Request) -> Answer {
        let token = request.header("authorization").split_once(' ').map(|(_, token)| token);
        let is_authorized = token.is_some() && token == self.access_token.as_deref();
        match request.route.as_str() {
            route if route.starts_with("POST /oauth2") => self.oauth(request),
            _ if !is_authorized => error(401, "invalid access token"),
            "GET /oauth2/validate" => {
                self.validations += 1;
                let scopes: Vec<&str> = self.scopes.split(' ').collect();
                (
                    200,
                    json!({ "login": self.user.0, "user_id": self.user.1, "scopes": scopes, "expires_in": 14_000 }),
                )
            }
            _ if request.header("client-id") != CLIENT_ID => {
                error(401, "Client ID and OAuth token do not match")
            }
            _ => match self.helix_faults.pop_front().or(self.is_helix_down.then_some(500)) {
                Some(status) => error(status, "Try later"),
                None => self.helix(request),
            },
        }
    }

    fn oauth(&mut self, request: &Request) -> Answer {
        match (request.route.as_str(), request.param("grant_type")) {
            _ if request.param("client_id") != CLIENT_ID => error(400, "invalid client"),
            ("POST /oauth2/device", _) => {
                self.scopes = request.param("scopes").into();
                let device = json!({
                    "device_code": "secret-device", "user_code": "WXYZABCD", "expires_in": 1800, "interval": 1,
                    "verification_uri": "https://www.twitch.tv/activate?device-code=WXYZABCD",
                });
                (200, device)
            }
            ("POST /oauth2/token", "urn:ietf:params:oauth:grant-type:device_code") => {
                match self.poll_answers.pop_front() {
                    _ if request.param("device_code") != "secret-device" => error(400, "invalid device code"),
                    Some(message) => error(400, message),
                    None => self.issue_tokens(),
                }
            }
            ("POST /oauth2/token", "refresh_token") if self.is_confidential => {
                error(400, "missing client secret")
            }
            ("POST /oauth2/token", "refresh_token") => {
                match self.refresh_token.take_if(|token| token == request.param("refresh_token")) {
                    Some(_) => self.issue_tokens(),
                    None => error(400, "Invalid refresh token"),
                }
            }
            ("POST /oauth2/revoke", _) => {
                self.access_token.take_if(|token| token == request.param("token"));
                (200, Value::Null)
            }
            _ => error(404, "Not Found"),
        }
    }

    /// A real refresh token can hold characters that need encoding.
    fn issue_tokens(&mut self) -> Answer {
        self.tokens_issued += 1;
        self.access_token = Some(format!("secret-access-{}", self.tokens_issued));
        self.refresh_token = Some(format!("secret-refresh+&%{}", self.tokens_issued));
        (
            200,
            json!({ "access_token": self.access_token, "refresh_token": self.refresh_token, "expires_in": 14_000 }),
        )
    }

    fn helix(&mut self, request: &Request) -> Answer {
        let has_scope = |scope| self.scopes.split(' ').any(|granted| granted == scope);
        let is_owner = self.user.1 == ROOM_ID;
        let may_manage = is_owner && has_scope("channel:manage:redemptions");
        let has_points = may_manage && self.is_monetised;
        let is_ours = request.param("broadcaster_id") == ROOM_ID;
        match request.route.as_str() {
            "POST /helix/chat/messages" if has_scope("user:write:chat") => self.post(&request.json),
            "GET /helix/channels/followers" if is_ours => {
                let may_see = is_owner && has_scope("moderator:read:followers");
                let asked = request.param("user_id");
                if !may_see && !asked.is_empty() {
                    return error(401, "The user must be the broadcaster or a moderator");
                }
                let found = self.followers.iter().filter(|id| may_see && (asked.is_empty() || asked == **id));
                let data: Value = found.map(|id| json!({ "user_id": id })).collect();
                (200, json!({ "data": data, "total": self.followers.len(), "pagination": {} }))
            }
            "POST /helix/eventsub/subscriptions" if may_manage => {
                assert_eq!(request.json["condition"]["broadcaster_user_id"], ROOM_ID);
                match request.json["type"].as_str().unwrap() {
                    ADDED => self
                        .subscriptions
                        .push(request.json["transport"]["session_id"].as_str().unwrap().into()),
                    UPDATED => self.hears_updates = true,
                    _ => return error(400, "invalid subscription type"),
                }
                (202, json!({ "data": [request.json] }))
            }
            route if has_points && is_ours && route.ends_with("/redemptions") => self.redemptions(request),
            route if has_points && is_ours && route.ends_with("/custom_rewards") => self.rewards(request),
            _ => error(403, "Forbidden"),
        }
    }

    fn post(&mut self, body: &Value) -> Answer {
        let text = body["message"].as_str().unwrap();
        if body["broadcaster_id"] != ROOM_ID || body["sender_id"] != self.user.1 {
            return error(403, "The sender is not permitted to send chat messages");
        }
        if text.chars().count() > 500 {
            return error(422, "The message is too large");
        }
        if let Some(code) = self.drops.pop_front() {
            return rows([
                json!({ "is_sent": false, "drop_reason": { "code": code, "message": "Not now." } }),
            ]);
        }
        self.posted.push((text.into(), glassdrum::host::now_ms()));
        rows([json!({ "is_sent": true, "message_id": "posted", "drop_reason": null })])
    }

    /// A reward with `"foreign": true` stands for one that was made in the dashboard.
    fn rewards(&mut self, request: &Request) -> Answer {
        let id = request.param("id");
        if self.rewards.iter().any(|reward| reward["title"] == request.json["title"] && reward["id"] != id) {
            return error(400, "CREATE_CUSTOM_REWARD_DUPLICATE_REWARD");
        }
        match request.route.split(' ').next() {
            Some("GET") => {
                let wants_all = request.param("only_manageable_rewards") != "true";
                rows(
                    self.rewards
                        .iter()
                        .filter(|reward| wants_all || reward["foreign"] != true)
                        .collect::<Vec<_>>(),
                )
            }
            Some("POST") => {
                let mut reward = request.json.clone();
                reward["id"] =
                    format!("reward-{}", glassdrum::host::now_ms() + self.rewards.len() as u64).into();
                self.rewards.push(reward.clone());
                rows([reward])
            }
            _ => match self.rewards.iter_mut().find(|reward| reward["id"] == id) {
                Some(reward) => {
                    reward.as_object_mut().unwrap().extend(request.json.as_object().unwrap().clone());
                    rows([reward])
                }
                None => error(404, "Not Found"),
            },
        }
    }

    fn redemptions(&mut self, request: &Request) -> Answer {
        let is_open = |row: &&mut Value| {
            row["status"] == "UNFULFILLED" && row["reward"]["id"] == request.param("reward_id")
        };
        let open = self.redemptions.iter_mut().filter(is_open);
        if request.route.starts_with("GET") {
            let start: usize = request.param("after").parse().unwrap_or(0);
            let page: Vec<_> = open.skip(start).take(PAGE_MAX).collect();
            let more = json!({ "cursor": (start + PAGE_MAX).to_string() });
            return (
                200,
                json!({ "pagination": if page.len() == PAGE_MAX { more } else { json!({}) }, "data": page }),
            );
        }
        let ids = request.params("id");
        if self.stuck.iter().any(|id| ids.contains(&id.as_str())) {
            return error(500, "Internal Server Error");
        }
        let mut named: Vec<_> = open.filter(|row| ids.iter().any(|id| row["id"] == *id)).collect();
        // Twitch does not say what a partly stale list gets, so this takes the harsher reading.
        if named.len() < ids.len() || ids.len() > 50 {
            return error(404, "Not Found");
        }
        named.iter_mut().for_each(|row| row["status"] = request.json["status"].clone());
        rows(named)
    }
}
