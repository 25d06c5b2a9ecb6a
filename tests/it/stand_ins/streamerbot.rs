//! Streamer.bot's WebSocket server. `official-client.js` holds it to Streamer.bot's own client.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};

use super::socket::{Peer, Sockets};
use crate::harness::eventually;

pub const BOT_PASSWORD: &str = "drum-pass";
/// What a real OBS accepts for that password with this salt and challenge. Streamer.bot has the same scheme.
const PROOF: &str = "AxOY1ZnnfLBJhZYjry2HL/dI2npOt2OGIiInGwB/G1o=";

/// What Streamer.bot knows. Tests read it, and change it to stage a fault.
#[derive(Default)]
pub struct State {
    pub has_password: bool,
    /// Whether every request needs the password, and not only posting.
    pub is_enforced: bool,
    pub connected: Vec<&'static str>,
    pub actions: Vec<&'static str>,
    /// Each action that was run, with its arguments.
    pub done: Vec<(String, Value)>,
    /// Each line that reached a chat, after its platform.
    pub posted: Vec<(String, String)>,
    authenticated: Vec<usize>,
    subscriptions: HashMap<usize, Value>,
}

pub struct StreamerBot {
    pub sockets: Sockets,
    state: Arc<Mutex<State>>,
}

impl StreamerBot {
    pub fn start() -> Self {
        let connected = vec!["twitch", "youtube", "kick"];
        let state = Arc::new(Mutex::new(State { has_password: true, connected, ..State::default() }));
        let (greeter, answerer) = (state.clone(), state.clone());
        let sockets = Sockets::start(
            move |peer| greeter.lock().unwrap().greet(peer),
            move |peer, line| {
                answerer.lock().unwrap().answer(peer, &serde_json::from_str(line).unwrap_or_default())
            },
        );
        Self { sockets, state }
    }

    pub fn address(&self) -> &str {
        self.sockets.url.trim_start_matches("ws://")
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    #[track_caller]
    pub fn until(&self, wanted: impl Fn(&State) -> bool) {
        eventually("a state of Streamer.bot", || wanted(&self.state()).then_some(()));
    }

    /// Sends an event such as `Kick.ChatMessage` on the newest connection, if that has subscribed to it.
    pub fn emit(&self, name: &str, data: Value) -> bool {
        let ((source, kind), peer) = (name.split_once('.').unwrap(), self.sockets.latest());
        let state = self.state();
        let kinds = state.subscriptions.get(&peer.number).and_then(|events| events[source].as_array());
        let is_wanted = kinds.is_some_and(|kinds| kinds.contains(&json!(kind)));
        if is_wanted {
            let (at, event) = (jiff::Timestamp::now().to_string(), json!({ "source": source, "type": kind }));
            peer.send(&json!({ "timeStamp": at, "event": event, "data": data }).to_string());
        }
        is_wanted
    }

    pub fn say_on_kick(&self, user_id: u64, name: &str, text: &str) {
        let user =
            json!({ "id": user_id.to_string(), "login": name.to_lowercase(), "name": name, "role": 1 });
        assert!(self.emit("Kick.ChatMessage", json!({ "user": user, "text": text })));
    }
}

fn info() -> Value {
    json!({ "name": "Streamer.bot", "version": "1.0.7", "os": "windows" })
}

impl State {
    fn greet(&self, peer: &Peer) {
        let mut hello = json!({ "request": "Hello", "info": info() });
        if self.has_password {
            hello["authentication"] = json!({ "salt": "c2FsdA==", "challenge": "Y2hhbGxlbmdl" });
        }
        peer.send(&hello.to_string());
    }

    fn answer(&mut self, peer: &Peer, request: &Value) {
        let mut answer = match self.carry_out(peer.number, request) {
            Ok(answer) => answer,
            Err(error) => json!({ "error": error }),
        };
        answer["status"] = if answer["error"].is_null() { "ok" } else { "error" }.into();
        answer["id"] = request["id"].clone();
        peer.send(&answer.to_string());
    }

    fn carry_out(&mut self, peer: usize, request: &Value) -> Result<Value, &'static str> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let is_authenticated = self.authenticated.contains(&peer);
        match request["request"].as_str().unwrap_or_default() {
            "Authenticate" if self.has_password && request["authentication"] == PROOF => {
                self.authenticated.push(peer)
            }
            "Authenticate" => return Err("Authentication failed"),
            name if !is_authenticated && (self.is_enforced || name == "SendMessage") => {
                return Err("Authentication required");
            }
            "GetInfo" => return Ok(json!({ "info": info() })),
            "GetEvents" => {
                let events = json!({
                    "Twitch": ["ChatMessage", "Follow", "Cheer", "GiftBomb", "RewardRedemption", "RewardRedemptionUpdated"],
                    "YouTube": ["Message", "SuperChat"],
                    "Kick": ["ChatMessage", "UserBanned"],
                    "Kofi": ["Donation"],
                });
                return Ok(json!({ "events": events }));
            }
            "Subscribe" => {
                self.subscriptions.insert(peer, request["events"].clone());
                return Ok(json!({ "events": request["events"] }));
            }
            "GetBroadcaster" => {
                let platforms = json!({
                    "twitch": { "broadcastUserId": 1000, "botUserId": "2000" },
                    "youtube": { "broadcastUserId": "UChost" },
                    "kick": { "broadcasterUserId": "3000" },
                });
                return Ok(json!({ "platforms": platforms, "connected": self.connected }));
            }
            "GetActions" => {
                let action =
                    |name: &&str| json!({ "id": format!("id of {name}"), "name": name, "enabled": true });
                let actions: Value = self.actions.iter().map(action).collect();
                return Ok(json!({ "count": self.actions.len(), "actions": actions }));
            }
            "DoAction" if self.actions.iter().any(|name| request["action"]["name"] == *name) => {
                self.done.push((text(&request["action"]["name"]), request["args"].clone()))
            }
            "DoAction" => return Err("Action not found"),
            "SendMessage" => {
                let (platform, line) = (text(&request["platform"]), text(&request["message"]));
                let line_max = if platform == "youtube" { 200 } else { 500 };
                if !self.connected.contains(&platform.as_str()) || line.chars().count() > line_max {
                    return Err("Not sent");
                }
                self.posted.push((platform, line));
            }
            _ => return Err("Unknown request"),
        }
        Ok(json!({}))
    }
}
