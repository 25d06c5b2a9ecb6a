//! Twitch: chat over anonymous IRC and, with a sign-in, replies, followers and channel points.
//!
//! Invariant: subs, gifts, cheers and raids come from IRC alone. Redemptions come from EventSub and Helix,
//! and from IRC only while those are silent.

mod account;
mod eventsub;
mod followers;
mod helix;
mod irc;
pub mod line;
mod rewards;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tokio::sync::{Notify, watch};

use super::errand::Errands;
use super::lock;
use super::outage::{Health, State, extend};
use super::parse::{is_word, link_to};
use super::platform::{self, TWITCH};
use super::saved::Saved;
use super::source::{Followers, Hub, Poster, Rewards, Source, no_such_action};
use crate::engine::Refusal;
use crate::engine::audience::{Offer, Platform, Viewer};
use crate::host::request::{NoFields, fields};
use crate::msg;
use crate::net::Service;
use crate::text::{Language, Message};

const IRC: Service = Service { variable: "GLASSDRUM_TWITCH_IRC_URL", default: "wss://irc-ws.chat.twitch.tv" };
const AUTH: Service =
    Service { variable: "GLASSDRUM_TWITCH_AUTH_URL", default: "https://id.twitch.tv/oauth2" };
const HELIX: Service =
    Service { variable: "GLASSDRUM_TWITCH_API_URL", default: "https://api.twitch.tv/helix" };
const EVENTSUB: Service =
    Service { variable: "GLASSDRUM_TWITCH_EVENTSUB_URL", default: "wss://eventsub.wss.twitch.tv/ws" };
/// The application that a release signs in with. The variable is read at build time and again at start.
const CLIENT_ID: Service = Service {
    variable: "GLASSDRUM_TWITCH_CLIENT_ID",
    default: match option_env!("GLASSDRUM_TWITCH_CLIENT_ID") {
        Some(client_id) => client_id,
        None => "",
    },
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Setup {
    channel: Option<String>,
    client_id: Option<String>,
    account: Option<account::Account>,
    /// The id of each reward that was created from here, by purpose.
    rewards: BTreeMap<String, String>,
    debts: Vec<rewards::Debt>,
}

/// What the panel is told beside the state of the chat itself.
#[derive(Default)]
struct Shown {
    /// The sign-in.
    account: State,
    /// The code to confirm on Twitch, and the page for it.
    activation: Option<(String, String)>,
    /// The feed of channel-point redemptions.
    points: State,
    reward_problem: Option<Message>,
}

#[derive(Clone)]
pub(super) struct Twitch(Arc<Parts>);

pub(super) struct Parts {
    health: Health,
    saved: Saved<Setup>,
    shown: Mutex<Shown>,
    channel_setup: watch::Sender<()>,
    account_setup: watch::Sender<()>,
    /// The channel's numeric id, once it has been joined.
    room_id: Mutex<Option<String>>,
    round_trips: Errands,
    /// A sign-in that has been started, and not yet taken up by the account's task.
    device: Mutex<Option<account::Device>>,
    /// Held during a refresh, since a refresh token works once.
    refreshing: tokio::sync::Mutex<()>,
    followers: Mutex<followers::Known>,
    wanted_rewards: Mutex<BTreeMap<String, Option<Offer>>>,
    upkeep_due: Notify,
    catch_up_due: Notify,
}

impl Deref for Twitch {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Channel {
    channel: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SignIn {
    client_id: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TwitchDetails {
    channel: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TwitchAccount {
    client_id: Option<String>,
    /// The release has no application of its own to sign in with.
    needs_client_id: bool,
    login: Option<String>,
    /// The code to confirm on Twitch, and the page for it.
    user_code: Option<String>,
    link: Option<String>,
}

impl Twitch {
    pub fn new(hub: &Arc<Hub>) -> Self {
        let saved = Saved::<Setup>::open(&hub.vault);
        let setup = saved.get();
        setup.debts.iter().for_each(|debt| hub.inbox.mark_seen(TWITCH, &debt.id));
        let account = if setup.account.is_some() { State::Connecting(None) } else { State::Off };
        Self(Arc::new(Parts {
            health: Health::new(hub, TWITCH, vec![TWITCH], setup.channel.is_some()),
            saved,
            shown: Mutex::new(Shown { account, ..Shown::default() }),
            channel_setup: Default::default(),
            account_setup: Default::default(),
            room_id: Default::default(),
            round_trips: Default::default(),
            device: Default::default(),
            refreshing: Default::default(),
            followers: Default::default(),
            wanted_rewards: Default::default(),
            upkeep_due: Default::default(),
            catch_up_due: Default::default(),
        }))
    }

    fn address(&self, service: Service) -> String {
        self.health.hub.addresses.of(service)
    }

    fn show(&self, change: impl FnOnce(&mut Shown)) {
        change(&mut lock(&self.shown));
        self.health.hub.touch();
    }

    /// Reads a channel, given by name or link. `None` switches Twitch off.
    async fn set_channel(&self, channel: Option<&str>) -> Result<(), Refusal> {
        let read = |text| channel_in(text).ok_or_else(|| Refusal::invalid(msg!("chat.bad_channel")));
        let channel = channel.map(read).transpose()?;
        let is_new = self.saved.get().channel != channel;
        if !is_new && self.health.state() == State::Connected {
            return Ok(());
        }
        if is_new {
            self.pause().await;
        }
        self.saved.update(|saved| saved.channel.clone_from(&channel))?;
        self.health.begin(channel.is_some());
        if is_new {
            *lock(&self.room_id) = None;
            *lock(&self.followers) = Default::default();
        }
        self.channel_setup.send_replace(());
        // Channel points depend on whose channel it is.
        if is_new && self.saved.get().account.is_some() {
            self.account_setup.send_replace(());
        }
        Ok(())
    }
}

impl Source for Twitch {
    fn health(&self) -> &Health {
        &self.health
    }

    fn platforms(&self) -> Vec<Platform> {
        let is_read = self.saved.get().channel.is_some();
        let can_post = self.ids().is_some();
        vec![Platform { is_read, can_post, checks_followers: true, ..platform::named(TWITCH) }]
    }

    fn set_up<'a>(&'a self, action: &'a str, body: Map<String, Value>) -> BoxFuture<'a, Result<(), Refusal>> {
        Box::pin(async move {
            match action {
                "" => self.set_channel(Some(&fields::<Channel>(body)?.channel)).await,
                "sign-in" => self.sign_in(fields::<SignIn>(body)?.client_id).await,
                "disconnect" => {
                    fields::<NoFields>(body)?;
                    self.set_channel(None).await
                }
                "sign-out" => {
                    fields::<NoFields>(body)?;
                    self.sign_out().await
                }
                _ => Err(no_such_action()),
            }
        })
    }

    fn describe(&self, status: &mut Value, language: Language) {
        let saved = self.saved.get();
        self.health.describe(status, language, TwitchDetails { channel: saved.channel.clone() });
        let shown = lock(&self.shown);
        let (user_code, link) = shown.activation.clone().unzip();
        status["account"] = json!(shown.account.standing(language));
        let details = TwitchAccount {
            client_id: saved.client_id.clone(),
            needs_client_id: self.address(CLIENT_ID).is_empty(),
            login: saved.account.as_ref().map(|account| account.login.clone()),
            user_code,
            link,
        };
        extend(&mut status["account"], details);
        status["points"] = json!(shown.points.standing(language));
        status["points"]["problem"] =
            shown.reward_problem.as_ref().map(|problem| problem.render(language)).into();
    }

    fn run(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            tokio::join!(irc::run(self), account::run(self));
        })
    }

    /// A PONG comes after every line that Twitch sent before it.
    fn read_now(&self) -> BoxFuture<'_, bool> {
        Box::pin(self.round_trips.run(&self.health))
    }

    fn poster(&self) -> Option<&dyn Poster> {
        Some(self)
    }

    fn followers(&self) -> Option<&dyn Followers> {
        Some(self)
    }

    fn rewards(&self) -> Option<&dyn Rewards> {
        Some(self)
    }
}

/// The login in a name, `#name`, `@name`, or a link to the channel, its chat or its dashboard.
fn channel_in(text: &str) -> Option<String> {
    let text = text.trim().to_ascii_lowercase();
    let name = match link_to("twitch.tv", &text) {
        Some(link) => {
            let is_prefix = |part: &&str| ["popout", "embed", "moderator", "u"].contains(part);
            link.path_segments()?.find(|part| !is_prefix(part))?.to_owned()
        }
        None => text.trim_start_matches(['#', '@']).to_owned(),
    };
    is_word(&name, "_", 1..=25).then_some(name)
}

fn viewer(user_id: &str, login: &str, name: &str) -> Option<Viewer> {
    is_word(user_id, "_-", 1..=64).then(|| Viewer::new(TWITCH, user_id, login, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_channel_is_found_in_whatever_a_streamer_pastes() {
        for text in [
            " Mossy_Fox ",
            "#mossy_fox",
            "@mossy_fox",
            "twitch.tv/mossy_fox",
            "https://www.twitch.tv/Mossy_Fox/videos?filter=all",
            "https://www.twitch.tv/popout/mossy_fox/chat",
            "https://dashboard.twitch.tv/u/mossy_fox/stream-manager",
        ] {
            assert_eq!(channel_in(text).as_deref(), Some("mossy_fox"), "{text}");
        }
        for text in ["", "two words", "a\r\nJOIN #b", "a,b", "https://twitch.tv/", "nottwitch.tv/fox", "лиса"]
        {
            assert_eq!(channel_in(text), None, "{text}");
        }
    }
}
