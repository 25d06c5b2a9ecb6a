//! Keeps a connection to Streamer.bot's WebSocket server: signing in, subscribing, and asking.
//!
//! Invariant: time spent waiting for room in the inbox never counts as Streamer.bot's silence.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Map, Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use super::tips::Chatters;
use super::{ANSWER_TIMEOUT, Connection, Link, NAME, PLATFORMS, StreamerBot, event};
use crate::chat::outage::State;
use crate::chat::parse::{id_of, text_of};
use crate::chat::{lock, now_ms};
use crate::engine::UnixMs;
use crate::msg;
use crate::net::{self, Backoff, Failure, Frame, Socket};
use crate::text::Message;

/// How often Streamer.bot is asked which platforms it has, which also shows that it is there.
const PROBE_EVERY: Duration = Duration::from_secs(10);
const SILENCE_MAX: Duration = Duration::from_secs(5);
/// A connection that lasted this long was a good one, so the next try comes at once.
const STEADY: Duration = Duration::from_secs(10);
const REQUESTS_WAITING_MAX: usize = 64;

/// Why a connection is over.
enum Ending {
    Failed(Failure),
    /// Only the host can mend it.
    Refused(Message),
}

impl<E: Into<Failure>> From<E> for Ending {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) async fn follow(bot: &StreamerBot) {
    let Some(link) = bot.saved.get().streamerbot.clone() else {
        return bot.health.set(State::Off, now_ms()).await;
    };
    bot.health.begin(true);
    let mut backoff = Backoff::new(Duration::from_millis(250), Duration::from_secs(10));
    let mut memory = Memory { chatters: Chatters::default(), heard_at: now_ms(), has_connected: false };
    loop {
        let began = Instant::now();
        let Err(ending) = Session::serve(bot, &link, &mut memory).await;
        let was_connected = lock(&bot.connection).take().is_some();
        let state = match ending {
            Ending::Refused(reason) => return bot.health.set(State::Refused(reason), memory.heard_at).await,
            Ending::Failed(failure) if was_connected => {
                State::Connecting(Some(msg!("streamerbot.reconnecting", reason = failure.message())))
            }
            Ending::Failed(Failure::Garbled) => State::Failing(msg!("streamerbot.something_else")),
            Ending::Failed(failure) => {
                State::Failing(msg!("streamerbot.unreachable", reason = failure.message()))
            }
        };
        bot.health.set(state, memory.heard_at).await;
        if was_connected && began.elapsed() >= STEADY {
            backoff.reset();
        }
        backoff.wait().await;
    }
}

/// What outlasts a connection.
struct Memory {
    chatters: Chatters,
    heard_at: UnixMs,
    has_connected: bool,
}

struct Session<'a> {
    bot: &'a StreamerBot,
    memory: &'a mut Memory,
    socket: Socket,
    last_id: u64,
    /// Those who wait for an answer, by their request's id.
    askers: HashMap<String, oneshot::Sender<Value>>,
    /// While a probe is out, its id and the latest request to read that its answer will serve.
    probe: Option<(String, u64)>,
    probed_at: UnixMs,
}

impl<'a> Session<'a> {
    async fn serve(bot: &'a StreamerBot, link: &Link, memory: &'a mut Memory) -> Result<Infallible, Ending> {
        let socket = net::connect(&bot.url_of(link)).await?;
        let mut session = Self {
            bot,
            memory,
            socket,
            last_id: 0,
            askers: HashMap::new(),
            probe: None,
            probed_at: now_ms(),
        };
        let is_authenticated = session.sign_in(link).await?;
        let accounts = session.call(json!({ "request": "GetBroadcaster" })).await?;
        let (requests, mut queue) = mpsc::channel(REQUESTS_WAITING_MAX);
        *lock(&bot.connection) = Some(Connection { requests, is_authenticated, platforms: Vec::new() });
        if !std::mem::replace(&mut session.memory.has_connected, true) {
            // A platform that the streamer has given up since the last stream is no outage.
            bot.health.forget_platforms();
        }
        session.take_accounts(&accounts).await;

        let mut probe_at = Instant::now() + PROBE_EVERY;
        let mut silent_at = probe_at;
        loop {
            let is_probing = session.probe.is_some();
            tokio::select! {
                biased;
                () = bot.round_trips.wanted(), if !is_probing => session.start_probe().await?,
                () = sleep_until(probe_at), if !is_probing => session.start_probe().await?,
                Some((request, asker)) = queue.recv() => {
                    let id = session.send(request).await?;
                    session.askers.retain(|_, asker| !asker.is_closed());
                    session.askers.insert(id, asker);
                    continue;
                }
                frame = session.socket.next() => session.take(read(frame)?).await,
                () = sleep_until(silent_at), if is_probing => return Err(Failure::TimedOut.into()),
            }
            silent_at = Instant::now() + SILENCE_MAX;
            if session.probe.is_some() {
                probe_at = Instant::now() + PROBE_EVERY;
            }
        }
    }

    /// Answers the greeting and subscribes. Tells whether the password was taken.
    async fn sign_in(&mut self, link: &Link) -> Result<bool, Ending> {
        let hello = timeout(ANSWER_TIMEOUT, self.socket.next()).await.map_err(|_| Failure::Garbled)?;
        let hello = read(hello)?;
        if hello["info"].is_null() {
            return Err(Failure::Garbled.into());
        }
        let puzzle =
            hello["authentication"]["salt"].as_str().zip(hello["authentication"]["challenge"].as_str());
        let proof = puzzle
            .zip(link.password.as_ref())
            .map(|((salt, challenge), password)| net::password_proof(&password.0, salt, challenge));
        if let Some(proof) = &proof {
            let answer = self.call(json!({ "request": "Authenticate", "authentication": proof })).await;
            require_yes(answer, msg!("streamerbot.wrong_password"))?;
        }
        let mut offered = self.call(json!({ "request": "GetEvents" })).await;
        if puzzle.is_some() && proof.is_none() {
            offered = Ok(require_yes(offered, msg!("streamerbot.needs_password"))?);
        }
        let subscription = json!({ "request": "Subscribe", "events": wanted_of(&offered?["events"]) });
        if self.call(subscription).await?["status"] != "ok" {
            return Err(Failure::Garbled.into());
        }
        Ok(proof.is_some())
    }

    async fn send(&mut self, mut request: Value) -> Result<String, Failure> {
        self.last_id += 1;
        let id = self.last_id.to_string();
        request["id"] = id.as_str().into();
        let sending = self.socket.send(Frame::text(request.to_string()));
        timeout(SILENCE_MAX, sending).await.map_err(|_| Failure::TimedOut)??;
        Ok(id)
    }

    /// Asks, and reads on until the answer. `Null` if Streamer.bot closes the connection instead.
    async fn call(&mut self, request: Value) -> Result<Value, Failure> {
        let id = self.send(request).await?;
        loop {
            let frame = timeout(ANSWER_TIMEOUT, self.socket.next()).await.map_err(|_| Failure::TimedOut)?;
            if let Some(Ok(Frame::Close(_))) = frame {
                return Ok(Value::Null);
            }
            let message = read(frame)?;
            if message["id"] == id {
                return Ok(message);
            }
            self.take(message).await;
        }
    }

    async fn start_probe(&mut self) -> Result<(), Failure> {
        let request = self.bot.round_trips.latest();
        self.probe = Some((self.send(json!({ "request": "GetBroadcaster" })).await?, request));
        Ok(())
    }

    async fn take(&mut self, message: Value) {
        self.memory.heard_at = now_ms();
        if let Some(asker) = self.askers.remove(text_of(&message["id"])) {
            let _ = asker.send(message);
        } else if let Some((_, request)) = self.probe.take_if(|(id, _)| message["id"] == **id) {
            self.take_accounts(&message).await;
            self.bot.round_trips.finish(request);
        } else if let Some(message) = event::message(&message, &mut self.memory.chatters, now_ms()) {
            self.bot.health.hub.inbox.push(NAME, message).await;
        }
    }

    /// Takes the answer to `GetBroadcaster`.
    async fn take_accounts(&mut self, answer: &Value) {
        let bot = self.bot;
        self.memory.heard_at = now_ms();
        if let Some(connected) = answer["connected"].as_array() {
            let platforms: Vec<_> =
                PLATFORMS.into_iter().filter(|name| connected.contains(&json!(name))).collect();
            *lock(&bot.own_accounts) = own_accounts(&answer["platforms"]);
            bot.health.reads(&platforms, std::mem::replace(&mut self.probed_at, now_ms()));
            if bot.saved.get().streamerbot.as_ref().is_some_and(|link| link.known_platforms() != platforms) {
                let names = platforms.iter().map(|name| name.to_string()).collect();
                bot.saved.record(|saved| {
                    if let Some(link) = &mut saved.streamerbot {
                        link.platforms = names;
                    }
                });
            }
            if let Some(connection) = &mut *lock(&bot.connection) {
                connection.platforms = platforms;
            }
        }
        bot.health.set(State::Connected, self.memory.heard_at).await;
    }
}

/// A frame that is not JSON, such as a ping, is `Null`.
fn read<E: Into<Failure>>(frame: Option<Result<Frame, E>>) -> Result<Value, Failure> {
    match frame.ok_or(Failure::Dropped)?.map_err(Into::into)? {
        Frame::Text(text) => Ok(serde_json::from_str(&text).unwrap_or_default()),
        Frame::Close(_) => Err(Failure::Dropped),
        _ => Ok(Value::Null),
    }
}

fn require_yes(answer: Result<Value, Failure>, otherwise: Message) -> Result<Value, Ending> {
    Some(answer?).filter(|answer| answer["status"] == "ok").ok_or(Ending::Refused(otherwise))
}

/// The events that we read, of those that this version offers. Some versions list them in another case.
fn wanted_of(offered: &Value) -> Map<String, Value> {
    let offers = |source: &str, kind: &str| {
        let mut sources = offered.as_object().into_iter().flatten();
        let kinds = sources
            .find(|(name, _)| name.eq_ignore_ascii_case(source))
            .and_then(|(_, kinds)| kinds.as_array());
        kinds.is_some_and(|kinds| kinds.iter().any(|name| text_of(name).eq_ignore_ascii_case(kind)))
    };
    let wanted = event::WANTED.iter().filter_map(|(source, kinds)| {
        let kinds: Vec<_> = kinds.iter().filter(|kind| offers(source, kind)).collect();
        (!kinds.is_empty()).then(|| (source.to_string(), json!(kinds)))
    });
    wanted.collect()
}

fn own_accounts(platforms: &Value) -> Vec<String> {
    let ids = |platform: &'static str| {
        let fields = ["broadcastUserId", "broadcasterUserId", "botUserId"].into_iter();
        fields.filter_map(move |field| Some(format!("{platform}:{}", id_of(&platforms[platform][field])?)))
    };
    PLATFORMS.into_iter().flat_map(ids).collect()
}
