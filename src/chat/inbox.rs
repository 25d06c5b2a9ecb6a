//! The one queue between the sources and the games.
//!
//! Invariant: a full queue makes a source wait, and what has been queued is delivered in order, once.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use super::{Chat, lock};
use crate::engine::audience::ChatMessage;
use crate::engine::{Refusal, UnixMs};
use crate::msg;

/// The most messages in one delivery.
pub const BATCH_MAX: usize = 2_000;
const QUEUE_MAX: usize = 2 * BATCH_MAX;
/// At least this many of the latest message ids are remembered.
const REMEMBERED_IDS: usize = 100_000;
/// How long a bot's message waits for room in the queue.
const ROOM_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq)]
pub enum Delivery {
    /// From 1 to [`BATCH_MAX`] messages, oldest first.
    Messages(Vec<ChatMessage>),
    /// A source that was being read is not, and was last heard at `since`.
    Down { platform: &'static str, since: UnixMs },
    /// That source is back, or the host has switched it off. Another may still be down.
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
    Message(Box<ChatMessage>, Option<Receipt>),
    Event(Delivery),
    Flush(Receipt),
}

pub(super) struct Inbox {
    queue: mpsc::Sender<Item>,
    seen: Mutex<Seen>,
}

impl Inbox {
    pub fn new() -> (Self, mpsc::Receiver<Item>) {
        let (queue, receiver) = mpsc::channel(QUEUE_MAX);
        (Self { queue, seen: Mutex::default() }, receiver)
    }

    pub async fn push(&self, message: ChatMessage) {
        self.send(Item::Message(Box::new(message), None)).await;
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

    /// Has a message with this id dropped from now on.
    pub fn mark_seen(&self, platform: &str, id: &str) {
        lock(&self.seen).insert(platform, id);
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
        let item = Item::Message(Box::new(message), Some(receipt));
        if self.inbox.queue.send_timeout(item, ROOM_TIMEOUT).await.is_err() {
            self.board.send_modify(|board| board.refused += 1);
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
                Item::Message(mut message, receipt) => {
                    message.viewer.is_anonymous |= super::platform::is_service_account(&message.viewer);
                    batch.receipts.extend(receipt);
                    if is_new(&chat, &message) {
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

fn is_new(chat: &Chat, message: &ChatMessage) -> bool {
    message.id.as_ref().is_none_or(|id| lock(&chat.inbox.seen).insert(&message.viewer.platform, id))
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
            let latest = super::board::latest(&self.messages).to_vec();
            match deliver(Delivery::Messages(self.messages)).await {
                Ok(()) => chat.board.send_modify(|board| board.hear(count, latest)),
                Err(NotStored { refusal, messages }) => {
                    let lost = messages.len() as u64;
                    tracing::warn!("{lost} chat messages were not stored: {}", refusal.message);
                    // So that a bot's next try, or a redemption that is caught up, is not taken for a repeat.
                    lock(&chat.inbox.seen).forget(&messages);
                    chat.board.send_modify(|board| {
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

/// Hashes of recent ids, in two generations, of which the older is dropped whole.
#[derive(Default)]
struct Seen {
    hasher: RandomState,
    newer: HashSet<u64>,
    older: HashSet<u64>,
}

impl Seen {
    /// Whether the id is new.
    fn insert(&mut self, platform: &str, id: &str) -> bool {
        if self.newer.len() >= REMEMBERED_IDS {
            self.older = std::mem::take(&mut self.newer);
        }
        let mark = self.hasher.hash_one((platform, id));
        !self.older.contains(&mark) && self.newer.insert(mark)
    }

    fn forget(&mut self, messages: &[ChatMessage]) {
        for message in messages {
            let Some(id) = message.id.as_deref() else { continue };
            let mark = self.hasher.hash_one((message.viewer.platform.as_str(), id));
            self.newer.remove(&mark);
            self.older.remove(&mark);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recent_ids_are_remembered_per_platform_in_bounded_memory() {
        let mut seen = Seen::default();
        let total = 2 * REMEMBERED_IDS + 1;
        assert!((0..total).all(|id| seen.insert("twitch", &id.to_string())));
        let recent = (total - REMEMBERED_IDS).to_string();
        assert!(!seen.insert("twitch", &recent));
        assert!(seen.insert("kick", &recent));
        assert!(seen.newer.len() + seen.older.len() < total);
    }
}
