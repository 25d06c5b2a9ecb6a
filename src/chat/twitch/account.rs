//! Signing in to Twitch by the device code flow, and keeping the tokens good.
//!
//! Invariant: a refresh token works once, so there is one refresh at a time, nothing cancels it
//! midway, and the new pair is stored before it is used.

use std::time::Duration;

use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::{AUTH, CLIENT_ID, Twitch, eventsub, rewards};
use crate::chat::lock;
use crate::chat::outage::State;
use crate::chat::parse::{is_word, text_of};
use crate::chat::saved::Secret;
use crate::chat::source::{Rewards, supervise};
use crate::engine::Refusal;
use crate::msg;
use crate::net::{self, Answer, Backoff, Failure};
use crate::text::Message;

const SCOPES: &str = "user:write:chat moderator:read:followers channel:manage:redemptions";
/// Twitch requires this, and checks.
const VALIDATE_EVERY: Duration = Duration::from_secs(3_600);
const DEVICE_WAIT_MAX_S: u64 = 3_600;
const SLOW_DOWN_S: u64 = 5;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Account {
    pub client_id: String,
    pub tokens: Tokens,
    /// These three are empty until the token is first validated.
    pub login: String,
    pub user_id: String,
    pub scopes: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tokens {
    pub access_token: Secret,
    refresh_token: Secret,
}

#[derive(Deserialize)]
pub(super) struct Device {
    device_code: Secret,
    user_code: String,
    verification_uri: String,
    expires_in: u64,
    interval: u64,
}

#[derive(Deserialize)]
struct Validation {
    login: String,
    user_id: String,
    scopes: Option<Vec<String>>,
}

/// Why a call on the account's behalf got no answer.
#[derive(Debug, Clone, Copy)]
pub(super) enum Hitch {
    SignedOut,
    Failed(Failure),
}

impl From<Failure> for Hitch {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Hitch {
    pub fn message(self) -> Message {
        match self {
            Self::SignedOut => msg!("chat.not_signed_in"),
            Self::Failed(failure) => msg!("chat.twitch_failed", reason = failure.message()),
        }
    }
}

impl Twitch {
    /// Starts a sign-in, and signs out whoever was in. The code to confirm is then in the status.
    /// With no client id, the release's own is used.
    pub(super) async fn sign_in(&self, client_id: Option<String>) -> Result<(), Refusal> {
        let client_id = client_id.unwrap_or_else(|| self.address(CLIENT_ID));
        let client_id = client_id.trim();
        if !is_word(client_id, "_-", 1..=64) {
            return Err(Refusal::invalid(msg!("chat.bad_client_id")));
        }
        let failed = |failure| Refusal::unavailable("unreachable", Hitch::Failed(failure).message());
        let answer =
            self.auth("/device", &[("client_id", client_id), ("scopes", SCOPES)]).await.map_err(failed)?;
        if is_refusal(&answer) {
            return Err(Refusal::invalid(msg!("chat.client_id_refused")));
        }
        let device: Device = answer.json().map_err(failed)?;
        self.pause().await;
        self.saved.update(|saved| (saved.client_id, saved.account) = (Some(client_id.to_owned()), None))?;
        *lock(&self.followers) = Default::default();
        self.show_activation(&device);
        *lock(&self.device) = Some(device);
        self.account_setup.send_replace(());
        Ok(())
    }

    /// Forgets the tokens, or a sign-in that is under way, and asks Twitch to revoke them.
    pub(super) async fn sign_out(&self) -> Result<(), Refusal> {
        self.pause().await;
        let mut account = None;
        self.saved.update(|saved| account = saved.account.take())?;
        *lock(&self.device) = None;
        self.show_account(State::Off);
        self.account_setup.send_replace(());
        if let Some(Account { client_id, tokens, .. }) = account {
            // If Twitch can't be reached, the token runs out by itself within hours.
            let _ =
                self.auth("/revoke", &[("client_id", &client_id), ("token", &tokens.access_token.0)]).await;
        }
        Ok(())
    }

    async fn auth(&self, path: &str, form: &[(&str, &str)]) -> Result<Answer, Failure> {
        net::call(Method::POST, &format!("{}{path}", self.address(AUTH)), |request| request.form(form)).await
    }

    fn show_account(&self, state: State) {
        self.show(|shown| (shown.account, shown.activation) = (state, None));
    }

    fn show_activation(&self, device: &Device) {
        let activation = Some((device.user_code.clone(), device.verification_uri.clone()));
        self.show(|shown| (shown.account, shown.activation) = (State::Connecting(None), activation));
    }

    /// Makes a call with the account's token. If that has run out, renews it and calls once more.
    pub(super) async fn with_token<Call: Future<Output = Result<Answer, Failure>>>(
        &self,
        call: impl Fn(Account) -> Call,
    ) -> Result<Answer, Hitch> {
        let account = || self.saved.get().account.clone().ok_or(Hitch::SignedOut);
        let stale = account()?;
        let answer = call(stale.clone()).await?;
        // Twitch also answers 401 to a good token that lacks a right, and renewing would not help that.
        if answer.status != 401 || self.ask_validity(&stale).await?.status != 401 {
            return Ok(answer);
        }
        self.renew(stale).await?;
        Ok(call(account()?).await?)
    }

    async fn ask_validity(&self, account: &Account) -> Result<Answer, Failure> {
        let url = format!("{}/validate", self.address(AUTH));
        let header = format!("OAuth {}", account.tokens.access_token.0);
        net::call(Method::GET, &url, |request| request.header("authorization", header)).await
    }

    async fn renew(&self, stale: Account) -> Result<(), Hitch> {
        tokio::spawn(self.clone().refresh(stale)).await.map_err(|_| Failure::Dropped)?
    }

    async fn refresh(self, stale: Account) -> Result<(), Hitch> {
        let _alone = self.refreshing.lock().await;
        let token = &stale.tokens.refresh_token;
        let is_stale = |account: &Account| account.tokens.access_token == stale.tokens.access_token;
        if !self.saved.get().account.as_ref().is_some_and(is_stale) {
            return Ok(());
        }
        let form =
            [("client_id", &*stale.client_id), ("grant_type", "refresh_token"), ("refresh_token", &token.0)];
        let answer = self.auth("/token", &form).await?;
        if is_refusal(&answer) {
            let mut is_lost = false;
            self.saved.record(|saved| is_lost = saved.account.take_if(|account| is_stale(account)).is_some());
            if is_lost {
                let needs_secret = words_of(&answer).contains("client secret");
                let reason =
                    if needs_secret { msg!("chat.client_confidential") } else { msg!("chat.sign_in_lapsed") };
                self.show_account(State::Refused(reason));
                self.account_setup.send_replace(());
            }
            return Err(Hitch::SignedOut);
        }
        let tokens = answer.json()?;
        self.saved.record(|saved| {
            if let Some(account) = saved.account.as_mut().filter(|account| is_stale(account)) {
                account.tokens = tokens;
            }
        });
        Ok(())
    }

    async fn validate(&self) -> Result<(), Hitch> {
        let call = |account| async move { self.ask_validity(&account).await };
        let Validation { login, user_id, scopes } = self.with_token(call).await?.json()?;
        self.saved.record(|saved| {
            if let Some(account) = &mut saved.account {
                (account.login, account.user_id, account.scopes) =
                    (login, user_id, scopes.unwrap_or_default());
            }
        });
        Ok(())
    }

    async fn validate_until_done(&self) {
        let mut backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
        loop {
            match self.validate().await {
                Ok(()) => return self.show_account(State::Connected),
                Err(Hitch::Failed(failure)) => {
                    self.show_account(State::Failing(msg!(
                        "chat.twitch_unreachable",
                        reason = failure.message()
                    )));
                }
                Err(Hitch::SignedOut) => {}
            }
            backoff.wait().await;
        }
    }
}

fn words_of(answer: &Answer) -> String {
    text_of(&answer.json::<Value>().unwrap_or_default()["message"]).to_lowercase()
}

/// Twitch has understood and said no, as opposed to being busy or broken.
fn is_refusal(answer: &Answer) -> bool {
    matches!(answer.status, 400 | 401 | 403)
}

pub(super) async fn run(twitch: &Twitch) {
    supervise(&twitch.account_setup, || keep(twitch)).await;
}

async fn keep(twitch: &Twitch) {
    twitch.show(|shown| (shown.points, shown.reward_problem) = (State::Off, None));
    let device = lock(&twitch.device).take();
    let is_new = device.is_some();
    if let Some(device) = device
        && let Err(reason) = await_consent(twitch, device).await
    {
        return twitch.show_account(State::Refused(reason));
    }
    let Some(account) = twitch.saved.get().account.clone() else { return };
    // An application of the Confidential type can sign in but never renew, which would show only hours later.
    if is_new && matches!(twitch.renew(account).await, Err(Hitch::SignedOut)) {
        return;
    }
    twitch.validate_until_done().await;
    let saved = twitch.saved.get();
    if let (true, None, Some(account)) = (is_new, &saved.channel, &saved.account)
        && let Err(refusal) = twitch.set_channel(Some(&account.login)).await
    {
        tracing::warn!("{}", refusal.message);
    }
    let hourly = async {
        loop {
            sleep(VALIDATE_EVERY).await;
            twitch.validate_until_done().await;
        }
    };
    let points = async {
        if let Some(owner) = twitch.owner_id() {
            tokio::join!(
                eventsub::run(twitch, &owner),
                rewards::upkeep(twitch, &owner),
                rewards::catch_up(twitch, &owner)
            );
        } else if twitch.saved.get().channel.is_some() {
            twitch.show(|shown| shown.points = State::Refused(msg!("chat.points_need_owner")));
        }
    };
    tokio::join!(hourly, points);
}

/// Polls until the streamer has confirmed the code on Twitch. A poll that fails is simply made again.
async fn await_consent(twitch: &Twitch, device: Device) -> Result<(), Message> {
    twitch.show_activation(&device);
    let client_id = twitch.saved.get().client_id.clone().unwrap_or_default();
    let form = [
        ("client_id", &*client_id),
        ("scopes", SCOPES),
        ("device_code", &device.device_code.0),
        ("grant_type", "urn:ietf:params:oauth:grant-type:device_code"),
    ];
    let deadline = Instant::now() + Duration::from_secs(device.expires_in.min(DEVICE_WAIT_MAX_S));
    let mut interval_s = device.interval.clamp(1, 60);
    while Instant::now() < deadline {
        sleep(Duration::from_secs(interval_s)).await;
        let Ok(answer) = twitch.auth("/token", &form).await else { continue };
        if let Ok(tokens) = answer.json() {
            let account = Account {
                client_id,
                tokens,
                login: String::new(),
                user_id: String::new(),
                scopes: Vec::new(),
            };
            twitch.saved.record(|saved| saved.account = Some(account));
            return Ok(());
        }
        match words_of(&answer).as_str() {
            "authorization_pending" => {}
            "slow_down" => interval_s += SLOW_DOWN_S,
            _ if is_refusal(&answer) => break,
            _ => {}
        }
    }
    Err(msg!("chat.sign_in_not_confirmed"))
}
