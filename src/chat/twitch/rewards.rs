//! Channel-point rewards: keeping them as the games want them, settling redemptions, and catching up.
//!
//! Invariant: a verdict is stored before Twitch is told, and stays stored until Twitch has taken it,
//! so neither an outage nor a restart keeps a viewer's points or plays a redemption twice.

use std::time::Duration;

use futures_util::future::{BoxFuture, join_all};
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Twitch;
use super::helix::Reply;
use crate::chat::parse::{excerpt, number_of, text_of};
use crate::chat::platform::TWITCH;
use crate::chat::source::{Reward, Rewards, Verdict};
use crate::chat::{lock, redemption};
use crate::engine::audience::{ChatMessage, Offer, REWARD_TITLE_MAX, Redemption};
use crate::engine::{Refusal, names};
use crate::msg;
use crate::net::Backoff;
use crate::text::Message;

/// Twitch's limit, in characters. Longer text is cut.
const REWARD_PROMPT_MAX: usize = 200;

const FEED: &str = "twitch-points";
const REWARDS: &str = "/channel_points/custom_rewards";
const REDEMPTIONS: &str = "/channel_points/custom_rewards/redemptions";
const IDS_PER_CALL_MAX: usize = 50;
const DEBTS_MAX: usize = 10_000;
/// So that an outage at Twitch does not cost a call for each debt.
const FAILURES_PER_PASS_MAX: usize = 5;
const CATCH_UP_PAGES_MAX: usize = 200;
/// How long stopping or signing out waits for Twitch to pause the rewards.
const PAUSE_TIMEOUT: Duration = Duration::from_secs(3);

/// A verdict that Twitch has yet to take.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Debt {
    pub id: String,
    reward_id: String,
    verdict: Verdict,
}

impl Rewards for Twitch {
    fn keep(&self, purpose: &str, reward: Option<Offer>) {
        let before = lock(&self.wanted_rewards).insert(purpose.to_owned(), reward.clone());
        if before != Some(reward) {
            self.upkeep_due.notify_one();
        }
    }

    fn purpose_of(&self, reward_id: &str) -> Option<String> {
        self.saved.get().rewards.iter().find(|(_, id)| *id == reward_id).map(|(purpose, _)| purpose.clone())
    }

    fn settle(&self, redemptions: &[Redemption], verdict: Verdict) -> Result<(), Refusal> {
        let own = || redemptions.iter().filter(|redemption| redemption.purpose.is_some());
        if own().next().is_none() {
            return Ok(());
        }
        if self.saved.get().debts.len() >= DEBTS_MAX {
            return Err(Refusal::unavailable("too_many_unsettled", msg!("chat.too_many_unsettled")));
        }
        self.saved.update(|saved| {
            for Redemption { id, reward_id, .. } in own() {
                if saved.debts.iter().all(|debt| debt.id != *id) {
                    saved.debts.push(Debt { id: id.clone(), reward_id: reward_id.clone(), verdict });
                }
            }
        })?;
        own().for_each(|redemption| self.health.hub.inbox.mark_seen(TWITCH, &redemption.id));
        self.upkeep_due.notify_one();
        Ok(())
    }

    fn pause(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            let Some(owner_id) = self.owner_id() else { return };
            let (saved, body) = (self.saved.get(), json!({ "is_paused": true }));
            let calls: Vec<_> =
                saved.rewards.values().map(|id| self.change_reward(&owner_id, id, &body)).collect();
            let _ = tokio::time::timeout(PAUSE_TIMEOUT, join_all(calls)).await;
        })
    }

    fn existing(&self) -> BoxFuture<'_, Result<Vec<Reward>, Message>> {
        Box::pin(async {
            let Some(owner_id) = self.owner_id() else { return Ok(Vec::new()) };
            let reply = self.helix(Method::GET, REWARDS, &[("broadcaster_id", &owner_id)], None).await?;
            let reply = accepted(reply, &Value::Null)?;
            let rewards = reply.rows().iter().map(|row| Reward {
                id: text_of(&row["id"]).into(),
                title: excerpt(&row["title"], REWARD_TITLE_MAX),
                cost: number_of(&row["cost"]),
            });
            Ok(rewards.filter(|reward| self.purpose_of(&reward.id).is_none()).collect())
        })
    }
}

impl Twitch {
    pub(super) async fn pass_on(&self, redemption: Option<ChatMessage>) {
        if let Some(message) = redemption {
            self.health.hub.inbox.push(FEED, message).await;
        }
    }

    async fn change_reward(&self, owner_id: &str, id: &str, body: &Value) -> Result<Reply, Message> {
        Ok(self
            .helix(Method::PATCH, REWARDS, &[("broadcaster_id", owner_id), ("id", id)], Some(body))
            .await?)
    }
}

fn cut(text: &str, max: usize) -> String {
    names::public(text).chars().take(max).collect()
}

/// Deleted on Twitch, already settled, or another account's or client id's.
fn is_gone(reply: &Reply) -> bool {
    matches!(reply.status, 403 | 404)
}

/// Brings Twitch into line with the stored verdicts and the wanted rewards, whenever either changes.
pub(super) async fn upkeep(twitch: &Twitch, owner_id: &str) {
    let mut backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
    let mut kept = std::collections::BTreeMap::new();
    loop {
        let mut problem = pay_debts(twitch, owner_id).await.err();
        let wanted = lock(&twitch.wanted_rewards).clone();
        for (purpose, reward) in wanted {
            if kept.get(&purpose) != Some(&reward) {
                match keep(twitch, owner_id, &purpose, reward.as_ref()).await {
                    Ok(()) => drop(kept.insert(purpose, reward)),
                    Err(reason) => problem = Some(reason),
                }
            }
        }
        let (is_done, due) = (problem.is_none(), twitch.upkeep_due.notified());
        twitch.show(|shown| shown.reward_problem = problem);
        if is_done {
            backoff.reset();
            due.await;
        } else {
            let _ = tokio::time::timeout(backoff.next_pause(), due).await;
        }
    }
}

async fn keep(twitch: &Twitch, owner_id: &str, purpose: &str, reward: Option<&Offer>) -> Result<(), Message> {
    // A reward is hidden and never deleted, since deleting it would fulfil what is owed on it.
    let body = reward.map_or(json!({ "is_enabled": false }), |reward| {
        json!({
            "title": cut(&reward.title, REWARD_TITLE_MAX),
            "cost": reward.cost.max(1),
            "prompt": cut(&reward.prompt, REWARD_PROMPT_MAX),
            "is_enabled": true,
            "is_paused": reward.paused,
            "should_redemptions_skip_request_queue": false,
        })
    });
    if let Some(id) = twitch.saved.get().rewards.get(purpose) {
        let reply = twitch.change_reward(owner_id, id, &body).await?;
        if !is_gone(&reply) {
            return accepted(reply, &body).map(drop);
        }
    }
    if reward.is_none() {
        return Ok(());
    }
    let id = find_or_create(twitch, owner_id, &body).await?;
    twitch.saved.record(|saved| drop(saved.rewards.insert(purpose.to_owned(), id.clone())));
    twitch.catch_up_due.notify_one();
    accepted(twitch.change_reward(owner_id, &id, &body).await?, &body).map(drop)
}

/// An earlier run may have created the reward and then lost its id.
async fn find_or_create(twitch: &Twitch, owner_id: &str, wanted: &Value) -> Result<String, Message> {
    let query = [("broadcaster_id", owner_id), ("only_manageable_rewards", "true")];
    let own = accepted(twitch.helix(Method::GET, REWARDS, &query, None).await?, wanted)?;
    let saved = twitch.saved.get();
    let is_spare = |row: &&Value| saved.rewards.values().all(|id| row["id"] != **id);
    if let Some(row) = own.rows().iter().filter(is_spare).find(|row| row["title"] == wanted["title"]) {
        return Ok(text_of(&row["id"]).to_owned());
    }
    // Hidden until its id is stored, so that no redemption comes without a purpose.
    let body = json!({ "title": wanted["title"], "cost": wanted["cost"], "is_enabled": false });
    let created = accepted(twitch.helix(Method::POST, REWARDS, &query[..1], Some(&body)).await?, wanted)?;
    created.body["data"][0]["id"].as_str().map(str::to_owned).ok_or_else(|| created.refusal())
}

fn accepted(reply: Reply, wanted: &Value) -> Result<Reply, Message> {
    match reply.status {
        403 => Err(msg!("chat.points_not_available")),
        400 if text_of(&reply.body["message"]).contains("DUPLICATE_REWARD") => {
            Err(msg!("chat.reward_title_taken", title = text_of(&wanted["title"])))
        }
        _ => reply.success(),
    }
}

/// The ids of the debts that can be paid in one call with `first`.
fn alike<'a>(debts: &[&'a Debt], first: &Debt, max: usize) -> Vec<&'a str> {
    let alike =
        debts.iter().filter(|debt| debt.reward_id == first.reward_id && debt.verdict == first.verdict);
    alike.take(max).map(|debt| debt.id.as_str()).collect()
}

/// Gives the reason if any debt is left. One that fails goes to the back, so that it holds up no other.
async fn pay_debts(twitch: &Twitch, owner_id: &str) -> Result<(), Message> {
    let mut batch_max = IDS_PER_CALL_MAX;
    let mut failed: Vec<String> = Vec::new();
    let mut outcome = Ok(());
    while failed.len() < FAILURES_PER_PASS_MAX {
        let saved = twitch.saved.get();
        let open: Vec<&Debt> = saved.debts.iter().filter(|debt| !failed.contains(&debt.id)).collect();
        let Some(&first) = open.first() else { break };
        let ids = alike(&open, first, batch_max);
        let mut query = vec![("broadcaster_id", owner_id), ("reward_id", &first.reward_id)];
        query.extend(ids.iter().map(|id| ("id", *id)));
        let body =
            json!({ "status": if first.verdict == Verdict::Refund { "CANCELED" } else { "FULFILLED" } });
        let reply = twitch.helix(Method::PATCH, REDEMPTIONS, &query, Some(&body)).await?;
        if !reply.is_success() && ids.len() > 1 {
            // One that a moderator has already dealt with must not cost the others their refund.
            batch_max = 1;
        } else if reply.is_success() || is_gone(&reply) {
            twitch.saved.record(|saved| saved.debts.retain(|debt| !ids.contains(&debt.id.as_str())));
        } else {
            outcome = Err(reply.refusal());
            failed.push(first.id.clone());
        }
    }
    if !failed.is_empty() {
        twitch.saved.record(|saved| saved.debts.sort_by_key(|debt| failed.contains(&debt.id)));
    }
    outcome
}

/// Fetches the open redemptions of our rewards, each time that some may have been missed.
pub(super) async fn catch_up(twitch: &Twitch, owner_id: &str) {
    loop {
        twitch.catch_up_due.notified().await;
        for reward_id in twitch.saved.get().rewards.values() {
            let mut backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
            while fetch_open(twitch, owner_id, reward_id).await.is_err() {
                backoff.wait().await;
            }
        }
    }
}

async fn fetch_open(twitch: &Twitch, owner_id: &str, reward_id: &str) -> Result<(), Message> {
    let mut cursor = String::new();
    for _ in 0..CATCH_UP_PAGES_MAX {
        let mut query = vec![("broadcaster_id", owner_id), ("reward_id", reward_id)];
        query.extend([("status", "UNFULFILLED"), ("sort", "OLDEST"), ("first", "50")]);
        query.extend((!cursor.is_empty()).then_some(("after", cursor.as_str())));
        let reply = twitch.helix(Method::GET, REDEMPTIONS, &query, None).await?;
        if is_gone(&reply) {
            break;
        }
        let reply = reply.success()?;
        for row in reply.rows() {
            twitch.pass_on(redemption::redeemed(row)).await;
        }
        cursor = text_of(&reply.body["pagination"]["cursor"]).to_owned();
        if cursor.is_empty() {
            break;
        }
    }
    Ok(())
}
