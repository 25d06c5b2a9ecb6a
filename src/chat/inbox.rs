//! The one queue between the sources and the games.
//!
//! Invariant: a full queue makes a source wait, and what has been queued is delivered in order, once.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use super::repeats::{Feed, Repeats};
use super::{Chat, lock, now_ms, platform};
use crate::engine::audience::{Act, ChatMessage};
use crate::engine::{Refusal, UnixMs};
use crate::msg;

/// The most messages in one delivery.
pub const BATCH_MAX: usize = 2_000;
const QUEUE_MAX: usize = 2 * BATCH_MAX;
/// How long a bot's message waits for room in the queue.
const ROOM_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq)]
pub enum Delivery {
    /// From 1 to [`BATCH_MAX`] messages, oldest first.
    Messages(Vec<ChatMessage>),
    /// A platform that was being read is not, and was last heard at `since`.
    Down { platform: &'static str, since: UnixMs },
    /// That platform is back, or the host has switched it off. Another may still be down.
    Up { platform: &'static str },
}

/// The messages of a delivery that could not be stored. The others were.
#[derive(Debug)]
pub struct NotStored {
    pub refusal: Refusal,
    pub messages: Vec<ChatMessage>,
}

type Receipt = oneshot::Sender<Result<(), Refusal>>;

pub(super) enum Item {
    Heard(Box<ChatMessage>, Feed),
    PassedOn(Box<ChatMessage>, Receipt),
    Event(Delivery),
    Flush(Receipt),
}

pub(super) struct Inbox {
    queue: mpsc::Sender<Item>,
    repeats: Mutex<Repeats>,
}

impl Inbox {
    pub fn new() -> (Self, mpsc::Receiver<Item>) {
        let (queue, receiver) = mpsc::channel(QUEUE_MAX);
        (Self { queue, repeats: Mutex::default() }, receiver)
    }

    pub async fn push(&self, feed: Feed, message: ChatMessage) {
        self.send(Item::Heard(Box::new(message), feed)).await;
    }

    pub async fn report(&self, event: Delivery) {
        self.send(Item::Event(event)).await;
    }

    /// Waits until all that is queued has been delivered.
    pub async fn flush(&self) -> Result<(), Refusal> {
        let (receipt, outcome) = oneshot::channel();
        self.send(Item::Flush(receipt)).await;
        outcome.await.unwrap_or_else(|_| Err(full()))
    }

    /// Has a redemption with this id dropped from now on.
    pub fn mark_seen(&self, platform: &str, id: &str) {
        lock(&self.repeats).mark_seen(platform, id);
    }

    async fn send(&self, item: Item) {
        // The receiver lives as long as the program.
        let _ = self.queue.send(item).await;
    }
}

fn full() -> Refusal {
    Refusal::unavailable("chat_full", msg!("chat.full"))
}

impl Chat {
    /// Queues a message from a bot or the rehearsal box, and waits until the games have stored it.
    pub async fn pass_on(&self, message: ChatMessage) -> Result<(), Refusal> {
        let (receipt, outcome) = oneshot::channel();
        let item = Item::PassedOn(Box::new(message), receipt);
        if self.hub.inbox.queue.send_timeout(item, ROOM_TIMEOUT).await.is_err() {
            self.hub.board.send_modify(|board| board.refused += 1);
            return Err(full());
        }
        outcome.await.unwrap_or_else(|_| Err(full()))
    }
}

/// Delivers what is queued. Whatever gathers during one delivery makes up the next.
pub(super) async fn pump(
    chat: Chat,
    mut queue: mpsc::Receiver<Item>,
    mut deliver: impl AsyncFnMut(Delivery) -> Result<(), NotStored>,
) {
    let mut items = Vec::new();
    while queue.recv_many(&mut items, BATCH_MAX).await > 0 {
        let mut batch = Batch::default();
        for item in items.drain(..) {
            match item {
                Item::Heard(mut message, feed) => {
                    if admit(&chat, &mut message, Some(feed)) {
                        batch.messages.push(*message);
                    }
                }
                Item::PassedOn(mut message, receipt) => {
                    batch.receipts.push(receipt);
                    if admit(&chat, &mut message, None) {
                        batch.messages.push(*message);
                    }
                }
                Item::Flush(receipt) => batch.receipts.push(receipt),
                Item::Event(event) => {
                    std::mem::take(&mut batch).hand_over(&chat, &mut deliver).await;
                    if let Err(NotStored { refusal, .. }) = deliver(event).await {
                        tracing::warn!("a change in a chat source was not stored: {}", refusal.message);
                    }
                }
            }
        }
        batch.hand_over(&chat, &mut deliver).await;
    }
}

/// Completes a message with what only other sources know, and tells whether the games are to have it.
fn admit(chat: &Chat, message: &mut ChatMessage, feed: Option<Feed>) -> bool {
    let is_stray_test = feed.is_some() && message.rehearsal && !chat.takes_tests.load(Ordering::Relaxed);
    if is_stray_test || chat.is_own_reply(message) {
        return false;
    }
    message.viewer.is_anonymous |= platform::is_service_account(&message.viewer);
    let may_have_twin = match &mut message.act {
        Act::Redemption(redemption) | Act::Refund(redemption) => {
            redemption.purpose = chat.rewards().and_then(|rewards| rewards.purpose_of(&redemption.reward_id));
            // Our own rewards are heard only with the redemption's own id, and are owed an answer each.
            redemption.purpose.is_none()
        }
        _ => chat.hub.board.borrow().is_read_twice(&message.viewer.platform),
    };
    lock(&chat.hub.inbox.repeats).is_new(message, feed.filter(|_| may_have_twin), now_ms())
}

#[derive(Default)]
struct Batch {
    messages: Vec<ChatMessage>,
    receipts: Vec<Receipt>,
}

impl Batch {
    async fn hand_over(self, chat: &Chat, deliver: &mut impl AsyncFnMut(Delivery) -> Result<(), NotStored>) {
        let mut outcome = Ok(());
        if !self.messages.is_empty() {
            let count = self.messages.len() as u64;
            let latest = super::board::worth_listing(&self.messages);
            match deliver(Delivery::Messages(self.messages)).await {
                Ok(()) => chat.hub.board.send_modify(|board| board.hear(count, latest)),
                Err(NotStored { refusal, messages }) => {
                    let lost = messages.len() as u64;
                    tracing::warn!("{lost} chat messages were not stored: {}", refusal.message);
                    // So that a bot's next try, or a redemption that is caught up, is not taken for a repeat.
                    lock(&chat.hub.inbox.repeats).forget(&messages);
                    chat.hub.board.send_modify(|board| {
                        board.received += count - lost;
                        board.refused += lost;
                    });
                    outcome = Err(refusal);
                }
            }
        }
        for receipt in self.receipts {
            let _ = receipt.send(outcome.clone());
        }
    }
}
