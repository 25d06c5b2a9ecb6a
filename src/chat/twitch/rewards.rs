//! Channel-point rewards: keeping them as the games want them, settling redemptions, and catching up.
//!
//! Invariant: a verdict is stored before Twitch is told, and stays stored until Twitch has taken it,
//! so neither an outage nor a restart keeps a viewer's points or plays a redemption twice.

use std::time::Duration;

use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::helix::Reply;
use crate::chat::platform::TWITCH;
use crate::chat::{Chat, lock, now_ms, number_of, parse_time, text_of};
use crate::engine::audience::{Act, ChatMessage, Redemption};
use crate::engine::audience::{Offer, REWARD_TITLE_MAX};
use crate::engine::{Refusal, names};
use crate::msg;
use crate::net::Backoff;
use crate::text::Message;

/// Twitch's limit, in characters. Longer text is cut.
const REWARD_PROMPT_MAX: usize = 200;

const REWARDS: &str = "/channel_points/custom_rewards";
const REDEMPTIONS: &str = "/channel_points/custom_rewards/redemptions";
const IDS_PER_CALL_MAX: usize = 50;
const DEBTS_MAX: usize = 10_000;
const CATCH_UP_PAGES_MAX: usize = 200;
/// How long stopping or signing out waits for Twitch to pause the rewards.
const PAUSE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fulfil,
    Refund,
}

/// A verdict that Twitch has yet to take.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::chat) struct Debt {
    id: String,
    reward_id: String,
    verdict: Verdict,
}

impl Chat {
    /// States how the reward for a purpose, such as `ring`, should be. `None` hides it. It is created
    /// or changed as soon as Twitch allows, and its redemptions carry that purpose. Cheap to repeat.
    pub fn keep_reward(&self, purpose: &str, reward: Option<Offer>) {
        let before = lock(&self.twitch.wanted_rewards).insert(purpose.to_owned(), reward.clone());
        if before != Some(reward) {
            self.twitch.upkeep_due.notify_one();
        }
    }

    /// Fulfils or refunds. Once this returns `Ok` the verdict is on disk, and these redemptions will not
    /// be delivered again. The first verdict stands. Those with no purpose are passed over.
    pub fn settle(&self, redemptions: &[Redemption], verdict: Verdict) -> Result<(), Refusal> {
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
        own().for_each(|redemption| self.inbox.mark_seen(TWITCH, &redemption.id));
        self.twitch.upkeep_due.notify_one();
        Ok(())
    }

    /// Pauses every reward, for when the program is about to stop serving them.
    pub async fn pause_rewards(&self) {
        let Some(owner_id) = self.owner_id() else { return };
        let (saved, body) = (self.saved.get(), json!({ "is_paused": true }));
        let calls = saved.rewards.values().map(|id| self.change_reward(&owner_id, id, &body));
        let _ = tokio::time::timeout(PAUSE_TIMEOUT, futures_util::future::join_all(calls)).await;
    }

    /// Passes on a redemption as EventSub or Helix gives it. Its own id makes the two one message.
    pub(super) async fn take_redemption(&self, row: &Value) {
        let (id, reward) = (text_of(&row["id"]), &row["reward"]);
        let viewer =
            super::viewer(text_of(&row["user_id"]), text_of(&row["user_login"]), text_of(&row["user_name"]));
        let saved = self.saved.get();
        let is_settled = saved.debts.iter().any(|debt| debt.id == id);
        let Some(viewer) = viewer.filter(|_| !id.is_empty() && !is_settled) else { return };
        let reward_id = text_of(&reward["id"]);
        let redemption = Redemption {
            id: id.to_owned(),
            reward_id: reward_id.to_owned(),
            title: cut(text_of(&reward["title"]), REWARD_TITLE_MAX),
            cost: number_of(&reward["cost"]),
            purpose: saved
                .rewards
                .iter()
                .find(|(_, own)| *own == reward_id)
                .map(|(purpose, _)| purpose.clone()),
        };
        let at = parse_time(text_of(&row["redeemed_at"])).unwrap_or_else(now_ms);
        let message = ChatMessage::new(viewer, Act::Redemption(redemption), text_of(&row["user_input"]), at);
        self.inbox.push(ChatMessage { id: Some(id.to_owned()), ..message }).await;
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
pub(super) async fn upkeep(chat: &Chat, owner_id: &str) {
    let mut backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
    let mut kept = std::collections::BTreeMap::new();
    loop {
        let mut problem = pay_debts(chat, owner_id).await.err();
        let wanted = lock(&chat.twitch.wanted_rewards).clone();
        for (purpose, reward) in wanted {
            if kept.get(&purpose) != Some(&reward) {
                match keep(chat, owner_id, &purpose, reward.as_ref()).await {
                    Ok(()) => drop(kept.insert(purpose, reward)),
                    Err(reason) => problem = Some(reason),
                }
            }
        }
        let (is_done, due) = (problem.is_none(), chat.twitch.upkeep_due.notified());
        chat.board.send_modify(|board| board.reward_problem = problem);
        if is_done {
            backoff.reset();
            due.await;
        } else {
            let _ = tokio::time::timeout(backoff.next_pause(), due).await;
        }
    }
}

async fn keep(chat: &Chat, owner_id: &str, purpose: &str, reward: Option<&Offer>) -> Result<(), Message> {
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
    if let Some(id) = chat.saved.get().rewards.get(purpose) {
        let reply = chat.change_reward(owner_id, id, &body).await?;
        if !is_gone(&reply) {
            return accepted(reply, &body).map(drop);
        }
    }
    if reward.is_none() {
        return Ok(());
    }
    let id = find_or_create(chat, owner_id, &body).await?;
    chat.saved.record(|saved| drop(saved.rewards.insert(purpose.to_owned(), id.clone())));
    chat.twitch.catch_up_due.notify_one();
    accepted(chat.change_reward(owner_id, &id, &body).await?, &body).map(drop)
}

/// An earlier run may have created the reward and then lost its id.
async fn find_or_create(chat: &Chat, owner_id: &str, wanted: &Value) -> Result<String, Message> {
    let query = [("broadcaster_id", owner_id), ("only_manageable_rewards", "true")];
    let own = accepted(chat.helix(Method::GET, REWARDS, &query, None).await?, wanted)?;
    let saved = chat.saved.get();
    let is_spare = |row: &&Value| saved.rewards.values().all(|id| row["id"] != **id);
    if let Some(row) = own.rows().iter().filter(is_spare).find(|row| row["title"] == wanted["title"]) {
        return Ok(text_of(&row["id"]).to_owned());
    }
    // Hidden until its id is stored, so that no redemption comes without a purpose.
    let body = json!({ "title": wanted["title"], "cost": wanted["cost"], "is_enabled": false });
    let created = accepted(chat.helix(Method::POST, REWARDS, &query[..1], Some(&body)).await?, wanted)?;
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

async fn pay_debts(chat: &Chat, owner_id: &str) -> Result<(), Message> {
    let mut batch_max = IDS_PER_CALL_MAX;
    loop {
        let saved = chat.saved.get();
        let Some(first) = saved.debts.first() else { return Ok(()) };
        let alike = saved
            .debts
            .iter()
            .filter(|debt| debt.reward_id == first.reward_id && debt.verdict == first.verdict);
        let ids: Vec<&str> = alike.take(batch_max).map(|debt| debt.id.as_str()).collect();
        let mut query = vec![("broadcaster_id", owner_id), ("reward_id", &first.reward_id)];
        query.extend(ids.iter().map(|id| ("id", *id)));
        let body =
            json!({ "status": if first.verdict == Verdict::Refund { "CANCELED" } else { "FULFILLED" } });
        let reply = chat.helix(Method::PATCH, REDEMPTIONS, &query, Some(&body)).await?;
        if is_gone(&reply) && ids.len() > 1 {
            // One that a moderator has already dealt with must not cost the others their refund.
            batch_max = 1;
            continue;
        }
        if !is_gone(&reply) {
            reply.success()?;
        }
        ids.iter().for_each(|id| chat.inbox.mark_seen(TWITCH, id));
        chat.saved.record(|saved| saved.debts.retain(|debt| !ids.contains(&debt.id.as_str())));
    }
}

/// Fetches the open redemptions of our rewards, each time that some may have been missed.
pub(super) async fn catch_up(chat: &Chat, owner_id: &str) {
    loop {
        chat.twitch.catch_up_due.notified().await;
        for reward_id in chat.saved.get().rewards.values() {
            let mut backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
            while fetch_open(chat, owner_id, reward_id).await.is_err() {
                backoff.wait().await;
            }
        }
    }
}

async fn fetch_open(chat: &Chat, owner_id: &str, reward_id: &str) -> Result<(), Message> {
    let mut cursor = String::new();
    for _ in 0..CATCH_UP_PAGES_MAX {
        let mut query = vec![("broadcaster_id", owner_id), ("reward_id", reward_id)];
        query.extend([("status", "UNFULFILLED"), ("sort", "OLDEST"), ("first", "50")]);
        query.extend((!cursor.is_empty()).then_some(("after", cursor.as_str())));
        let reply = chat.helix(Method::GET, REDEMPTIONS, &query, None).await?;
        if is_gone(&reply) {
            break;
        }
        let reply = reply.success()?;
        for row in reply.rows() {
            chat.take_redemption(row).await;
        }
        cursor = text_of(&reply.body["pagination"]["cursor"]).to_owned();
        if cursor.is_empty() {
            break;
        }
    }
    Ok(())
}
