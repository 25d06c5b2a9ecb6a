//! Viewers' turns across a restore. The games go back in time, but what viewers are owed does not.
//!
//! Invariant: a turn that waited before the restore waits or is listed after it, and one that the
//! replaced data saw played is not queued again.

use super::queue::{Miss, Queue, QueueRules, UNPLAYED_SUFFIX, WAITING_SUFFIX};
use super::rewards::Debts;
use super::state::State;
use super::{Audience, Earned, Rows, Single, StoredLists};

impl Audience {
    /// Takes on, in a backup, what is owed in the data that it is about to replace.
    ///
    /// If the two are copies of one history, the one that has seen more turns knows what became of them all.
    /// Otherwise neither knows of the other's, and both are kept.
    pub fn carry_over(&mut self, mut replaced: StoredLists, is_one_history: bool) -> serde_json::Result<()> {
        let mut state = Single::<State>::new("state");
        replaced.fill(&mut state)?;
        if is_one_history && state.last_turn_id < self.state.last_turn_id {
            return Ok(());
        }
        // All is read before anything changes, since the replaced data may be damaged.
        let mut debts = Debts::default();
        replaced.fill(&mut debts.rows)?;
        let queues = self.read_queues(replaced)?;

        if is_one_history {
            self.debts.rows.clear();
            for queue in &mut self.queues {
                queue.waiting.clear();
                queue.unplayed.clear();
            }
        }
        add_missing(&mut self.debts.rows, &debts.rows);
        let mut waiting = Vec::new();
        for queue in queues {
            let position = self.queues.iter().position(|own| own.rules.name == queue.rules.name);
            add_missing(&mut self.queues[position.unwrap_or(0)].unplayed, &queue.unplayed);
            let is_here = |turn: &Earned| self.queues.iter().any(|own| own.waiting.contains(turn));
            let turns = queue.waiting.all().iter().filter(|(_, turn)| !is_here(turn));
            waiting.extend(turns.map(|(id, turn)| (*id, position, turn.clone())));
        }
        waiting.sort_by_key(|(id, ..)| *id);
        self.state.last_turn_id = self.state.last_turn_id.max(state.last_turn_id);
        for (id, position, turn) in waiting {
            // The backup has no such queue, as for a wheel that was made since.
            let Some(position) = position else {
                self.miss(0, turn, Miss::Restored);
                continue;
            };
            // A turn keeps its id where it can, so that a copy of this history still knows it.
            self.state.last_turn_id += u64::from(!is_one_history);
            let id = if is_one_history { id } else { self.state.last_turn_id };
            self.queues[position].waiting.put(id, turn);
        }
        Ok(())
    }

    /// Every stored queue that has a turn waiting or listed, whether or not a game declares it here.
    fn read_queues(&self, mut stored: StoredLists) -> serde_json::Result<Vec<Queue>> {
        let mut queues = Vec::new();
        let Some(model) = self.queues.first() else { return Ok(queues) };
        for name in stored.stems(&[WAITING_SUFFIX, UNPLAYED_SUFFIX]) {
            let mut queue = Queue::new(QueueRules { name, ..model.rules.clone() });
            stored.fill(&mut queue.waiting)?;
            stored.fill(&mut queue.unplayed)?;
            queues.push(queue);
        }
        Ok(queues)
    }
}

/// Rows that are alike within `others` are all added: one viewer can be owed twice.
fn add_missing<T: Clone + PartialEq>(own: &mut Rows<T>, others: &Rows<T>) {
    let missing: Vec<T> = others.all().values().filter(|row| !own.contains(row)).cloned().collect();
    for row in missing {
        own.push(row);
    }
}
