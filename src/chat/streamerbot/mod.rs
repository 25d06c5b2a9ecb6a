//! Streamer.bot, as a bridge to every platform and tipping service that it is connected to.
//!
//! Invariant: its password is sent to nobody. Only a proof of it is, to the address that it was given for.

mod event;
mod session;
mod tips;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::BoxFuture;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::timeout;

use super::errand::Errands;
use super::lock;
use super::outage::{Health, State};
use super::parse::excerpt;
use super::platform::{self, KICK, TWITCH, YOUTUBE};
use super::saved::{Saved, Secret};
use super::source::{Actions, Hub, NotSent, Poster, Source, no_such_action, supervise};
use crate::engine::Refusal;
use crate::engine::audience::{Platform, Viewer};
use crate::host::request::{NoFields, fields};
use crate::msg;
use crate::net::Service;
use crate::text::Language;

const NAME: &str = "streamerbot";
const USUAL_ADDRESS: Service =
    Service { variable: "GLASSDRUM_STREAMERBOT_URL", default: "ws://127.0.0.1:8080" };
const USUAL_PORT: u16 = 8080;
const PLATFORMS: [&str; 3] = [TWITCH, YOUTUBE, KICK];
const TEXT_MAX_BYTES: usize = 500;
const QUOTE_MAX: usize = 200;
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
const UNREACHABLE: &str = "streamerbot_unreachable";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Setup {
    streamerbot: Option<Link>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Link {
    /// `HOST:PORT`, or empty for the usual address.
    address: String,
    password: Option<Secret>,
    /// Those that it had when it was last reached, which are missed while it can't be.
    platforms: Vec<String>,
}

/// A request, and where its answer goes.
type Request = (Value, oneshot::Sender<Value>);

/// What holds while there is a connection.
struct Connection {
    requests: mpsc::Sender<Request>,
    is_authenticated: bool,
    platforms: Vec<&'static str>,
}

pub(super) struct StreamerBot {
    health: Health,
    saved: Saved<Setup>,
    setup: watch::Sender<()>,
    round_trips: Errands,
    connection: Mutex<Option<Connection>>,
    /// The streamer's and the bot's accounts, each as `PLATFORM:USER_ID`.
    own_accounts: Mutex<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Connect {
    #[serde(default)]
    address: String,
    /// If it is left out, the one stored for this address is used.
    password: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StreamerBotDetails {
    /// Empty for the usual one.
    address: Option<String>,
    has_password: bool,
    platforms: Vec<&'static str>,
    can_post: bool,
}

impl Link {
    fn known_platforms(&self) -> Vec<&'static str> {
        PLATFORMS.into_iter().filter(|name| self.platforms.iter().any(|known| known == name)).collect()
    }
}

/// `HOST:PORT` from a host, a port, both, or a `ws://` address. Nothing stays nothing.
fn address_in(text: &str) -> Option<String> {
    let text = text.trim().trim_start_matches("ws://");
    if text.is_empty() {
        return Some(String::new());
    }
    if let Ok(port) = text.parse::<u16>() {
        return Some(format!("127.0.0.1:{port}"));
    }
    // A scheme with no usual port of its own, so that any port is kept.
    let url = Url::parse(&format!("bot://{text}")).ok().filter(|_| !text.contains("://"))?;
    let endpoint = url.path().trim_end_matches('/');
    Some(format!("{}:{}{endpoint}", url.host_str()?, url.port().unwrap_or(USUAL_PORT)))
}

impl StreamerBot {
    pub fn new(hub: &Arc<Hub>) -> Self {
        let saved = Saved::<Setup>::open(&hub.vault);
        let link = saved.get().streamerbot.clone();
        let platforms = link.as_ref().map(Link::known_platforms).unwrap_or_default();
        Self {
            health: Health::new(hub, NAME, platforms, link.is_some()),
            saved,
            setup: Default::default(),
            round_trips: Default::default(),
            connection: Default::default(),
            own_accounts: Default::default(),
        }
    }

    fn connect(&self, Connect { address, password }: Connect) -> Result<(), Refusal> {
        let is_short = address.len().max(password.as_ref().map_or(0, String::len)) <= TEXT_MAX_BYTES;
        let address = address_in(&address).filter(|_| is_short);
        let address = address.ok_or_else(|| Refusal::invalid(msg!("streamerbot.bad_address")))?;
        let before = self.saved.get().streamerbot.clone().filter(|link| link.address == address);
        let platforms = before.as_ref().map(|link| link.platforms.clone()).unwrap_or_default();
        let password = match password {
            Some(password) => (!password.is_empty()).then_some(Secret(password)),
            None => before.and_then(|link| link.password),
        };
        self.set_link(Some(Link { address, password, platforms }))
    }

    fn set_link(&self, link: Option<Link>) -> Result<(), Refusal> {
        let is_on = link.is_some();
        self.saved.update(|saved| saved.streamerbot = link)?;
        *lock(&self.connection) = None;
        self.health.begin(is_on);
        self.setup.send_replace(());
        Ok(())
    }

    fn url_of(&self, link: &Link) -> String {
        match link.address.as_str() {
            "" => self.health.hub.addresses.of(USUAL_ADDRESS),
            address => format!("ws://{address}"),
        }
    }

    /// Sends a request and gives its answer. It waits for a first connection that is still being made.
    async fn ask(&self, request: Value) -> Result<Value, Refusal> {
        let mut board = self.health.hub.board.subscribe();
        let settled = async {
            board.wait_for(|board| board.sources[NAME].state != State::Connecting(None)).await.is_ok()
        };
        let _ = timeout(ANSWER_TIMEOUT, settled).await;
        let requests = lock(&self.connection).as_ref().map(|connection| connection.requests.clone());
        let (answer, answered) = oneshot::channel();
        if requests.is_none_or(|requests| requests.try_send((request, answer)).is_err()) {
            return Err(Refusal::unavailable(UNREACHABLE, msg!("streamerbot.not_connected")));
        }
        let Ok(Ok(answer)) = timeout(ANSWER_TIMEOUT, answered).await else {
            return Err(Refusal::unavailable("streamerbot_silent", msg!("streamerbot.no_answer")));
        };
        if answer["status"] == "ok" {
            return Ok(answer);
        }
        let reason = excerpt(&answer["error"], QUOTE_MAX);
        Err(Refusal::conflict("streamerbot_refused", msg!("streamerbot.refused", reason = reason)))
    }
}

impl Source for StreamerBot {
    fn health(&self) -> &Health {
        &self.health
    }

    fn platforms(&self) -> Vec<Platform> {
        let saved = self.saved.get();
        let link = saved.streamerbot.as_ref();
        let known = link.map(Link::known_platforms).unwrap_or_default();
        // What is said just after a start waits for the connection.
        let will_post = link.is_some_and(|link| link.password.is_some())
            && self.health.state() == State::Connecting(None);
        let connection = lock(&self.connection);
        let declare = |name| {
            let is_read = known.contains(&name);
            let can_post = match &*connection {
                Some(connection) => connection.is_authenticated && connection.platforms.contains(&name),
                None => will_post && is_read,
            };
            Platform { is_read, can_post, ..platform::named(name) }
        };
        PLATFORMS.map(declare).into()
    }

    fn set_up<'a>(&'a self, action: &'a str, body: Map<String, Value>) -> BoxFuture<'a, Result<(), Refusal>> {
        Box::pin(async move {
            match action {
                "" => self.connect(fields(body)?),
                "disconnect" => fields::<NoFields>(body).and_then(|_| self.set_link(None)),
                _ => Err(no_such_action()),
            }
        })
    }

    fn describe(&self, status: &mut Value, language: Language) {
        let saved = self.saved.get();
        let link = saved.streamerbot.as_ref();
        let (platforms, can_post) = match &*lock(&self.connection) {
            Some(connection) => (connection.platforms.clone(), connection.is_authenticated),
            None => (Vec::new(), false),
        };
        let details = StreamerBotDetails {
            address: link.map(|link| link.address.clone()),
            has_password: link.is_some_and(|link| link.password.is_some()),
            platforms,
            can_post,
        };
        self.health.describe(status, language, details);
    }

    fn run(&self) -> BoxFuture<'_, ()> {
        Box::pin(supervise(&self.setup, || session::follow(self)))
    }

    /// An answer comes after every event that was sent before it.
    fn read_now(&self) -> BoxFuture<'_, bool> {
        Box::pin(async {
            let platforms = lock(&self.connection).as_ref().map(|connection| connection.platforms.clone());
            let lag_ms = platforms.into_iter().flatten().map(event::lag_ms).max().unwrap_or(0);
            tokio::time::sleep(Duration::from_millis(lag_ms)).await;
            self.round_trips.run(&self.health).await
        })
    }

    fn poster(&self) -> Option<&dyn Poster> {
        Some(self)
    }

    fn actions(&self) -> Option<&dyn Actions> {
        Some(self)
    }
}

impl Poster for StreamerBot {
    fn post<'a>(&'a self, platform: &'a str, text: &'a str) -> BoxFuture<'a, Result<(), NotSent>> {
        // A bot account is optional in Streamer.bot, and the streamer's own is not.
        let request = json!({ "request": "SendMessage", "platform": platform, "message": text, "bot": false, "internal": true });
        let not_sent =
            |refusal: Refusal| NotSent { may_retry: refusal.code == UNREACHABLE, reason: refusal.message };
        Box::pin(async move { self.ask(request).await.map(drop).map_err(not_sent) })
    }

    fn posts_as(&self, viewer: &Viewer) -> bool {
        lock(&self.own_accounts).contains(&viewer.id())
    }
}

impl Actions for StreamerBot {
    fn list(&self) -> BoxFuture<'_, Result<Vec<String>, Refusal>> {
        Box::pin(async {
            let answer = self.ask(json!({ "request": "GetActions" })).await?;
            let enabled = answer["actions"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|action| action["enabled"] != false);
            Ok(enabled.filter_map(|action| action["name"].as_str().map(str::to_owned)).collect())
        })
    }

    fn start<'a>(&'a self, name: &'a str, args: Map<String, Value>) -> BoxFuture<'a, Result<(), Refusal>> {
        let request = json!({ "request": "DoAction", "action": { "name": name }, "args": args });
        Box::pin(async { self.ask(request).await.map(drop) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_found_in_whatever_a_streamer_types() {
        for (text, address) in [
            (" ", Some("")),
            ("8081", Some("127.0.0.1:8081")),
            ("ws://127.0.0.1:80/", Some("127.0.0.1:80")),
            ("stream-pc", Some("stream-pc:8080")),
            ("[::1]:9/bot", Some("[::1]:9/bot")),
            ("127.0.0.1:port", None),
            ("https://streamer.bot", None),
        ] {
            assert_eq!(address_in(text).as_deref(), address, "{text}");
        }
    }
}
