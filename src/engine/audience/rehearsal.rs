//! Chat during a rehearsal. Invariant: what a real viewer has paid for is kept whole for its end.

use std::borrow::Cow;

use super::{Act, Audience, ChatMessage};

impl Audience {
    /// The message as the games are to hear it, or `None` if it is kept for later. In a rehearsal, what
    /// real viewers only say is part of the play.
    pub fn admit<'a>(&mut self, message: &'a ChatMessage) -> Option<Cow<'a, ChatMessage>> {
        if !self.moment.is_rehearsal || message.rehearsal {
            return Some(Cow::Borrowed(message));
        }
        if message.act == Act::Chat {
            return Some(Cow::Owned(ChatMessage { rehearsal: true, ..message.clone() }));
        }
        self.held.push(message.clone());
        None
    }

    /// The messages that were kept, once the rehearsal is over. What they do must be committed with the lists.
    pub fn take_held(&mut self) -> Vec<ChatMessage> {
        let held = self.held.extract(|_| !self.moment.is_rehearsal);
        held.into_iter().map(|message| ChatMessage { is_live: true, ..message }).collect()
    }

    /// Empties the queues, whose real turns come back when the rehearsal ends.
    pub fn set_turns_aside(&mut self) {
        for queue in &mut self.queues {
            queue.waiting.clear();
        }
    }

    pub fn lose_rehearsed_time(&mut self) {
        self.lose_time("rehearsal", *self.saved_at);
    }
}
