//! Loopback stand-ins for Twitch, YouTube and Streamer.bot. They follow the platforms' published protocols, refuse
//! what the platforms refuse, and commit the platforms' known faults on request.

pub mod http;
mod irc;
mod socket;
mod streamerbot;
mod twitch;
mod youtube;

use glassdrum::chat::Addresses;
pub use irc::{CHANNEL, Irc, ROOM_ID, privmsg};
use serde_json::{Value, json};
pub use streamerbot::{BOT_PASSWORD, StreamerBot};
pub use twitch::{CLIENT_ID, State as TwitchState, Twitch};
pub use youtube::{API_KEY, HANDLE, VIDEO, YouTube};

use crate::harness::{Client, Server, Setup, eventually_so};

/// One of each.
pub struct Platforms {
    pub irc: Irc,
    pub twitch: Twitch,
    pub youtube: YouTube,
    pub streamerbot: StreamerBot,
}

impl Platforms {
    pub fn start() -> Self {
        Self {
            irc: Irc::start(),
            twitch: Twitch::start(),
            youtube: YouTube::start(),
            streamerbot: StreamerBot::start(),
        }
    }

    pub fn addresses(&self) -> Addresses {
        Addresses(
            [
                ("GLASSDRUM_TWITCH_IRC_URL", self.irc.url()),
                ("GLASSDRUM_TWITCH_AUTH_URL", format!("{}/oauth2", self.twitch.url)),
                ("GLASSDRUM_TWITCH_API_URL", format!("{}/helix", self.twitch.url)),
                ("GLASSDRUM_TWITCH_EVENTSUB_URL", self.twitch.eventsub.url.clone()),
                ("GLASSDRUM_YOUTUBE_API_URL", self.youtube.url.clone()),
                ("GLASSDRUM_STREAMERBOT_URL", self.streamerbot.sockets.url.clone()),
            ]
            .into(),
        )
    }

    /// Points the program at these stand-ins.
    pub fn setup(&self) -> Setup {
        self.addresses().0.iter().fold(Setup::new(), |setup, (name, url)| setup.env(name, url))
    }

    /// The program, with no source set up yet.
    pub fn server(&self) -> Server {
        self.setup().start()
    }
}

impl Client {
    /// The answer to `GET /api/chat`, once it satisfies `wanted`.
    #[track_caller]
    pub fn chat_when(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually_so(|| self.get("/api/chat").ok(), wanted)
    }

    #[track_caller]
    pub fn connect_twitch(&self) {
        self.post("/api/chat/twitch", json!({ "channel": CHANNEL })).ok();
        self.chat_when(|chat| chat["twitch"]["status"] == "connected");
    }

    #[track_caller]
    pub fn connect_youtube(&self) {
        self.post("/api/chat/youtube", json!({ "video": VIDEO, "api_key": API_KEY })).ok();
        self.chat_when(|chat| chat["youtube"]["status"] == "connected");
    }

    #[track_caller]
    pub fn connect_streamerbot(&self, platforms: &Platforms) {
        let link = json!({ "address": platforms.streamerbot.address(), "password": BOT_PASSWORD });
        self.post("/api/chat/streamerbot", link).ok();
        self.chat_when(|chat| chat["streamerbot"]["status"] == "connected");
    }

    /// Signs in as the channel's owner, and waits until chat and channel points are heard.
    #[track_caller]
    pub fn sign_in(&self) {
        self.post("/api/chat/twitch/sign-in", json!({ "client_id": CLIENT_ID })).ok();
        self.chat_when(|chat| {
            chat["twitch"]["status"] == "connected" && chat["points"]["status"] == "connected"
        });
    }
}
