//! The host's webhooks: their addresses, and what is posted to them.
//!
//! Invariant: an address is a secret. It is in `DATA/webhooks.json` alone, and in no answer, log or backup.

use std::collections::BTreeMap;
use std::sync::Arc;

use reqwest::{Method, Url};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::{Payload, read_file, write_file};
use crate::engine::Refusal;
use crate::engine::actions::{WEBHOOK_NAME_MAX, is_webhook_name};
use crate::store::DataFolder;
use crate::text::Language;
use crate::{ledger, msg, net};

const FILE: &str = "webhooks.json";
const WEBHOOKS_MAX: usize = 50;
const ADDRESS_BYTES_MAX: usize = 2000;
/// Discord takes 2,000 UTF-16 units in a message.
const DISCORD_UNITS_MAX: usize = 2000;
/// Discord's flag for a message that shows no previews of links.
const NO_PREVIEWS: u8 = 4;

pub struct Webhooks {
    folder: Arc<DataFolder>,
    /// Addresses by name.
    saved: Mutex<BTreeMap<String, String>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WebhookList {
    webhooks: Vec<WebhookEntry>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WebhookEntry {
    name: String,
    is_discord: bool,
}

#[derive(Serialize)]
struct Recap<'a> {
    id: &'a str,
    text: &'a str,
}

impl Webhooks {
    pub(super) fn open(folder: Arc<DataFolder>) -> Self {
        Self { saved: Mutex::new(read_file(&folder, FILE)), folder }
    }

    pub async fn list(&self) -> WebhookList {
        let entry = |(name, url): (&String, &String)| WebhookEntry {
            name: name.clone(),
            is_discord: is_discord(url),
        };
        WebhookList { webhooks: self.saved.lock().await.iter().map(entry).collect() }
    }

    /// Saves an address under a name, or with `None` removes it.
    pub async fn save(&self, name: &str, url: Option<&str>) -> Result<(), Refusal> {
        let name = name.trim();
        if !is_webhook_name(name) {
            return Err(Refusal::invalid(msg!("actions.bad_webhook_name", max = WEBHOOK_NAME_MAX)));
        }
        let mut saved = self.saved.lock().await;
        let mut next = saved.clone();
        match url {
            Some(url) => next.insert(name.into(), checked_address(url)?),
            None => next.remove(name),
        };
        if next.len() > WEBHOOKS_MAX {
            return Err(Refusal::conflict(
                "too_many_webhooks",
                msg!("actions.many_webhooks", max = WEBHOOKS_MAX),
            ));
        }
        write_file(&self.folder, FILE, &next).await?;
        *saved = next;
        Ok(())
    }

    pub(super) async fn post_result(
        &self,
        name: &str,
        result: &Payload,
        language: Language,
    ) -> Result<(), Refusal> {
        let url = self.address(name).await?;
        if !is_discord(&url) {
            return post(name, &url, &result.id, &json!(result)).await;
        }
        let what = escape_markdown(&result.name);
        let line = match &result.person {
            Some(person) => msg!("actions.discord_for", name = escape_markdown(person), result = what),
            None => msg!("actions.discord", result = what),
        };
        post_to_discord(name, &url, &result.id, &line.render(language)).await
    }

    pub async fn post_recap(&self, name: &str, text: &str) -> Result<(), Refusal> {
        // The same recap has the same id, however often it is sent.
        let id = &format!("recap-{}", ledger::receipt(&ledger::hash(text.as_bytes())));
        let url = self.address(name).await?;
        if is_discord(&url) {
            return post_to_discord(name, &url, id, &escape_markdown(text)).await;
        }
        post(name, &url, id, &json!(Recap { id, text })).await
    }

    async fn address(&self, name: &str) -> Result<String, Refusal> {
        let url = self.saved.lock().await.get(name).cloned();
        url.ok_or_else(|| Refusal::not_found(msg!("actions.no_webhook", name = name)))
    }
}

fn checked_address(text: &str) -> Result<String, Refusal> {
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.filter(|_| text.len() <= ADDRESS_BYTES_MAX);
    url.map(String::from).ok_or_else(|| Refusal::invalid(msg!("actions.bad_webhook_address")))
}

/// By its path, `/api/webhooks/NUMBER/TOKEN`, which Discord's several hosts and its proxies all share.
fn is_discord(url: &str) -> bool {
    let Ok(url) = Url::parse(url) else { return false };
    let steps: Vec<&str> = url.path().trim_matches('/').split('/').collect();
    match steps[..] {
        ["api", "webhooks", id, _] | ["api", _, "webhooks", id, _] => {
            id.bytes().all(|digit| digit.is_ascii_digit())
        }
        _ => false,
    }
}

/// Keeps a name from being read as formatting, a link or a mention.
fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if "\\*_~`|<>[]#@".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped.replace("://", "\\://")
}

/// As many messages as it takes, each of whole lines where it can be.
fn discord_messages(text: &str) -> Vec<String> {
    let mut messages = vec![String::new()];
    let mut room = DISCORD_UNITS_MAX;
    for line in text.split_inclusive('\n') {
        let mut needed = line.encode_utf16().count().min(DISCORD_UNITS_MAX);
        for letter in line.chars() {
            if needed.max(letter.len_utf16()) > room {
                messages.push(String::new());
                room = DISCORD_UNITS_MAX;
            }
            messages.last_mut().expect("there is always one").push(letter);
            room -= letter.len_utf16();
            needed = 0;
        }
    }
    messages
}

async fn post_to_discord(name: &str, url: &str, id: &str, text: &str) -> Result<(), Refusal> {
    for (index, content) in discord_messages(text).iter().enumerate() {
        // Discord takes five messages in two seconds.
        if index > 0 {
            tokio::time::sleep(std::time::Duration::from_millis(500)).await;
        }
        let body = json!({ "content": content, "allowed_mentions": { "parse": [] }, "flags": NO_PREVIEWS });
        post(name, url, id, &body).await?;
    }
    Ok(())
}

/// The answer's text is never quoted, since it may repeat the address.
async fn post(name: &str, url: &str, id: &str, body: &Value) -> Result<(), Refusal> {
    let answer =
        net::call(Method::POST, url, |request| request.header("Idempotency-Key", id).json(body)).await;
    let answer = answer.map_err(|failure| {
        Refusal::unavailable(
            "webhook_failed",
            msg!("actions.webhook_away", name = name, why = failure.message()),
        )
    })?;
    let status = answer.status;
    match status {
        200..300 => Ok(()),
        408 | 429 | 500.. => Err(Refusal::unavailable(
            "webhook_failed",
            msg!("actions.webhook_busy", name = name, status = status),
        )),
        _ => Err(Refusal::conflict(
            "webhook_refused",
            msg!("actions.webhook_refused", name = name, status = status),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn discord_is_known_on_any_of_its_hosts_but_not_in_its_slack_form() {
        for (url, is) in [
            ("https://discord.com/api/webhooks/12/ab", true),
            ("https://ptb.discordapp.com/api/v10/webhooks/12/ab?thread_id=3", true),
            ("https://discord.com/api/webhooks/12/ab/slack", false),
            ("https://example.com/api/webhooks/spin/ab", false),
        ] {
            assert_eq!(is_discord(url), is, "{url}");
        }
    }

    #[test]
    fn a_long_text_is_cut_between_lines_and_loses_nothing() {
        let text = "Ада 🎁 won a mug\n".repeat(300) + &"🎁".repeat(1500);
        let messages = discord_messages(&text);
        assert_eq!(messages.concat(), text);
        assert!(messages.iter().all(|message| (1..=2000).contains(&message.encode_utf16().count())));
        assert!(messages[..3].iter().all(|message| message.ends_with('\n')));
    }
}
