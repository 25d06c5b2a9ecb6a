//! Joins chat to the host: what messages do in the games, and the status that the panel is sent.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use super::source::changed;
use super::{Addresses, Chat, Delivery, NotStored, Verdict};
use crate::engine::UnixMs;
use crate::engine::audience::{ChatMessage, Debt, Offer, Platforms, Reply, Viewer};
use crate::host::{Errand, HostHandle, Lane, Link, Report, now_ms};
use crate::net::Backoff;
use crate::store::DataFolder;

/// The least time between two statuses on the panel's socket.
const STATUS_GAP: Duration = Duration::from_millis(250);
/// The most messages in one commit. A press waits for at most one such commit.
const COMMIT_MAX: usize = 250;
const RETRY: Backoff = Backoff::new(Duration::from_millis(250), Duration::from_secs(30));

/// Starts chat for the running program.
pub fn start(folder: Arc<DataFolder>, host: &HostHandle) -> std::io::Result<Chat> {
    let own_host = host.clone();
    let deliver = async move |delivery| deliver(&own_host, delivery).await;
    let chat = Chat::start(folder, Addresses::default(), deliver)?;
    chat.spawn(publish_status(host.clone(), chat.clone()));
    chat.spawn(follow_rehearsal(host.clone(), chat.clone()));
    let link = Box::new(Wire { chat: chat.clone(), host: host.clone() });
    // Queued at once, and so ahead of every request.
    drop(host.run(Lane::Press, move |host| {
        host.connect(link);
        Ok(())
    }));
    Ok(chat)
}

/// Returns once the delivery is stored.
async fn deliver(host: &HostHandle, delivery: Delivery) -> Result<(), NotStored> {
    match delivery {
        Delivery::Messages(messages) => return hear(host, messages).await,
        Delivery::Down { platform, since } => report(host, Report::Down { platform, since }).await,
        Delivery::Up { platform } => report(host, Report::Up { platform }).await,
    }
    Ok(())
}

/// All commits are queued at once, so that the host never waits for this thread, which reads on meanwhile.
async fn hear(host: &HostHandle, messages: Vec<ChatMessage>) -> Result<(), NotStored> {
    // Shared, so that the host spends no time on freeing them.
    let messages = Arc::new(messages);
    let commit = |index| {
        let messages = messages.clone();
        host.run(Lane::Chat, move |host| {
            host.hear(messages.chunks(COMMIT_MAX).nth(index).unwrap_or_default())
        })
    };
    let commits: Vec<_> = (0..messages.len().div_ceil(COMMIT_MAX)).map(commit).collect();
    if commits.len() > 1 {
        // Left to itself, SQLite would move megabytes in one go, and hold up a press meanwhile.
        drop(host.run(Lane::Chat, |host| Ok(host.store().checkpoint()?)));
    }
    let mut lost = None;
    for (outcome, batch) in join_all(commits).await.into_iter().zip(messages.chunks(COMMIT_MAX)) {
        if let Err(refusal) = outcome {
            lost.get_or_insert(NotStored { refusal, messages: Vec::new() }).messages.extend_from_slice(batch);
        }
    }
    lost.map_or(Ok(()), Err)
}

/// The host waits for a report, so one that finds its queue full is sent again.
async fn report(host: &HostHandle, report: Report) {
    let mut backoff = RETRY;
    loop {
        let report = report.clone();
        match host.run(Lane::Chat, move |host| host.take_report(report)).await {
            Err(refusal) if refusal.code == "overloaded" => backoff.wait().await,
            _ => return,
        }
    }
}

#[derive(Clone)]
struct Wire {
    chat: Chat,
    host: HostHandle,
}

impl Link for Wire {
    fn platforms(&self) -> Platforms {
        self.chat.platforms()
    }

    fn say(&self, Reply { text, not_before, platform, receipt, .. }: Reply) {
        let posting = match platform {
            Some(platform) => self.chat.answer(&platform, &text, not_before),
            None => self.chat.say(&text, not_before),
        };
        let Some(receipt) = receipt else { return };
        let host = self.host.clone();
        self.chat.spawn(async move {
            let platforms = posting.posted_on().await;
            report(&host, Report::Posted { receipt, platforms }).await;
        });
    }

    fn listen(&self, since: Option<UnixMs>) {
        self.chat.set_listening(since);
    }

    fn hurry(&self, from: Option<UnixMs>) {
        self.chat.set_urgent(from);
    }

    fn offer(&self, queue: &str, offer: Option<Offer>) {
        self.chat.keep_reward(queue, offer);
    }

    fn start(&self, errand: Errand) {
        let Self { chat, host } = self.clone();
        self.chat.spawn(async move {
            let outcome = match errand {
                Errand::Read { began_at } => {
                    let is_whole = chat.read_now().await;
                    let refused = chat.hub.board.borrow().refused_platforms();
                    Report::Read { began_at, is_whole, refused }
                }
                Errand::CheckFollowers(viewers) => check_followers(&chat, &viewers).await,
                Errand::Settle(debts) => settle(&chat, debts).await,
            };
            report(&host, outcome).await;
        });
    }
}

async fn check_followers(chat: &Chat, viewers: &[Viewer]) -> Report {
    let checks = viewers.iter().map(async |viewer| (viewer.id(), chat.follows(viewer).await.ok()));
    Report::Followers(join_all(checks).await)
}

async fn settle(chat: &Chat, debts: Vec<Debt>) -> Report {
    for (was_played, verdict) in [(true, Verdict::Fulfil), (false, Verdict::Refund)] {
        let alike = debts.iter().filter(|debt| debt.was_played == was_played);
        let redemptions: Vec<_> = alike.map(|debt| debt.redemption.clone()).collect();
        let mut backoff = RETRY;
        while chat.settle(&redemptions, verdict).is_err() {
            backoff.wait().await;
        }
    }
    Report::Settled(debts)
}

async fn follow_rehearsal(host: HostHandle, chat: Chat) {
    let mut settings = host.feeds().settings();
    loop {
        chat.takes_tests.store(settings.borrow_and_update().look.rehearsal, Ordering::Relaxed);
        changed(&mut settings).await;
    }
}

async fn publish_status(host: HostHandle, chat: Chat) {
    let (mut board, mut settings) = (chat.hub.board.subscribe(), host.feeds().settings());
    loop {
        let message = json!({ "type": "chat", "chat": chat.status(host.language()) });
        host.feeds().panel.publish("chat", &message, now_ms());
        tokio::time::sleep(STATUS_GAP).await;
        tokio::select! {
            () = changed(&mut board) => {}
            () = changed(&mut settings) => {}
        }
    }
}
