//! A viewer's turn, from the message that earns it to its result, over all queues.
//!
//! Invariant: a turn leaves its queue either in the commit of its draw, or as unplayed, which refunds
//! its points or lists it for the host to make good.

use super::queue::{Cause, Miss, Playing, Queue, Unplayed};
use super::replies::{COOLDOWN, NO_TURNS_LEFT, QUEUED, REFUNDED, UNPLAYED};
use super::{Act, Audience, ChatMessage, Earned, LastShow, QueueStanding, Redemption, Viewer};
use crate::engine::{REST_MS, Refusal, UnixMs};
use crate::msg;

/// The turn that has waited longest, of those that their games could play.
pub struct NextTurn {
    pub game: &'static str,
    pub earned_at: UnixMs,
}

impl Audience {
    fn position_of(&self, queue: &str) -> Result<usize, Refusal> {
        self.queues.iter().position(|known| known.rules.name == queue).ok_or_else(|| {
            let known: Vec<&str> = self.queues.iter().map(|known| known.rules.name.as_str()).collect();
            Refusal::invalid(msg!("web.needs_one_of", field = "game", known = known.join(", ")))
        })
    }

    pub(super) fn hear_turn(&mut self, position: usize, message: &ChatMessage) {
        let queue = &self.queues[position];
        let options = &queue.rules.options;
        let Some(cause) = options.cause_of(message, &queue.rules.name) else { return };
        let id = message.viewer.id();
        let redemption = match &message.act {
            Act::Redemption(redemption) => Some(redemption.clone()),
            _ => None,
        };
        let is_repeat = match &redemption {
            Some(redemption) => self.knows_redemption(&redemption.id),
            None => queue.player(&id).is_some_and(|player| self.may_be_repeat(message, player.said_at)),
        };
        if is_repeat {
            return;
        }
        let now = self.moment.now;
        let viewer = message.viewer.clone();
        let turn = Earned { viewer, cause, rehearsal: message.rehearsal, redemption, at: now };
        let objection = match cause {
            _ if turn.refundable().is_some() && !options.reward => Some(Miss::Off),
            _ if turn.viewer.is_anonymous => Some(Miss::Anonymous),
            _ if self.is_ignored(&turn.viewer) => Some(Miss::Ignored),
            _ => queue.objection(&turn, &id),
        };
        if let Some(reason) = objection {
            self.explain_refusal(position, &turn, reason);
            return self.miss(position, turn, reason);
        }
        let queue = &mut self.queues[position];
        queue.change_player(&id, |player| {
            player.turns += 1;
            player.earned_at = now;
            player.said_at = message.at;
        });
        queue.earned_at = Some(now);
        // Never used again, so that a late press of Skip can't hit someone else's turn.
        self.state.last_turn_id += 1;
        queue.waiting.put(self.state.last_turn_id, turn);
    }

    /// Answers a viewer whose command has earned no turn.
    fn explain_refusal(&mut self, position: usize, turn: &Earned, reason: Miss) {
        if turn.cause != Cause::Command {
            return;
        }
        let queue = &self.queues[position];
        let kind = match reason {
            Miss::Cooldown | Miss::Cap if queue.holds_free_turn_of(&turn.viewer) => &QUEUED,
            Miss::Cooldown => &COOLDOWN,
            Miss::Cap => &NO_TURNS_LEFT,
            _ => return,
        };
        let seconds = queue.cooldown_left_ms(&turn.viewer.id(), turn.at).div_ceil(1000);
        self.answer_sparingly(queue.rules.game, kind, &turn.asker(), &[("seconds", seconds.into())]);
    }

    pub(super) fn miss(&mut self, position: usize, turn: Earned, reason: Miss) {
        let queue = &mut self.queues[position];
        queue.turned_away += u64::from(reason == Miss::Full);
        if turn.cause == Cause::Command {
            return;
        }
        let Viewer { name, platform, .. } = turn.viewer.clone();
        let no_refund = turn.redemption.is_some() && turn.refundable().is_none();
        queue.unplayed.push(Unplayed {
            name,
            platform,
            cause: turn.cause,
            reason,
            no_refund,
            at: self.moment.now,
        });
        let game = queue.rules.game;
        if no_refund {
            self.answer(game, &UNPLAYED, &turn.asker(), &[]);
        }
        if let Some(redemption) = turn.refundable() {
            self.debts.owe(game, redemption.clone(), false);
            self.answer(game, &REFUNDED, &turn.asker(), &[]);
        }
    }

    /// A turn that was queued and not played does not count towards the cap.
    fn drop_turns(&mut self, position: usize, turns: Vec<Earned>, reason: Miss) {
        for turn in turns {
            let queue = &mut self.queues[position];
            let id = turn.viewer.id();
            if queue.player(&id).is_some() {
                queue.change_player(&id, |player| player.turns = player.turns.saturating_sub(1));
            }
            self.miss(position, turn, reason);
        }
    }

    pub(super) fn drop_turns_of(&mut self, viewer: &Viewer) {
        for position in 0..self.queues.len() {
            let turns = self.queues[position].waiting.extract(|turn| turn.viewer.is(viewer));
            self.drop_turns(position, turns, Miss::Banned);
        }
    }

    /// Drops the turn whose points have been given back on the platform, if it is still waiting.
    pub(super) fn drop_refunded(&mut self, viewer: &Viewer, refund: &Redemption) {
        // One that was heard only as a chat line has that line's id, and no cost.
        let is_it = |turn: &Earned| {
            turn.redemption.as_ref().is_some_and(|paid| {
                paid.id == refund.id
                    || paid.cost == 0 && paid.reward_id == refund.reward_id && turn.viewer.is(viewer)
            })
        };
        for queue in &mut self.queues {
            let Some(id) = queue.waiting.all().iter().find(|(_, turn)| is_it(turn)).map(|(id, _)| *id) else {
                continue;
            };
            queue.waiting.remove(id);
            queue.change_player(&viewer.id(), |player| player.turns = player.turns.saturating_sub(1));
            return;
        }
    }

    pub fn pause_turns(&mut self, queue: &str, paused: bool) -> Result<(), Refusal> {
        let position = self.position_of(queue)?;
        self.queues[position].state.paused = paused;
        Ok(())
    }

    /// Drops the turn with this id, or the next one.
    pub fn skip_turn(&mut self, queue: &str, id: Option<u64>) -> Result<(), Refusal> {
        let position = self.position_of(queue)?;
        let waiting = &mut self.queues[position].waiting;
        let turn = id.or(waiting.all().keys().next().copied()).and_then(|id| waiting.remove(id));
        let turn = turn.ok_or_else(|| Refusal::conflict("no_turn", msg!("audience.no_turn")))?;
        self.drop_turns(position, vec![turn], Miss::Skipped);
        Ok(())
    }

    pub fn clear_turns(&mut self, queue: &str) -> Result<(), Refusal> {
        let position = self.position_of(queue)?;
        let turns = self.queues[position].waiting.extract(|_| true);
        self.drop_turns(position, turns, Miss::Skipped);
        Ok(())
    }

    /// Takes turns that the host has made good off the list of unplayed ones.
    pub fn dismiss_unplayed(&mut self, queue: &str, ids: &[u64]) -> Result<(), Refusal> {
        let position = self.position_of(queue)?;
        for id in ids {
            self.queues[position].unplayed.remove(*id);
        }
        Ok(())
    }

    /// The turn whose show has just ended, once for each show. It must not be called during one.
    pub fn take_untold(&mut self, game: &str, show: LastShow) -> Option<Earned> {
        let is_untold = |playing: &&mut Playing| match playing.told_until {
            None => true,
            Some(told_until) => told_until < show.ends_at && show.person == Some(&playing.turn.viewer.name),
        };
        let queues = self.queues.iter_mut().filter(|queue| queue.rules.game == game);
        let playing = queues.filter_map(|queue| queue.playing.as_mut()).find(is_untold)?;
        playing.told_until = Some(show.ends_at);
        Some(playing.turn.clone())
    }

    /// Keeps a game's queues in step with it.
    pub fn follow_queues(
        &mut self,
        game: &str,
        last_show: Option<LastShow>,
        standing_of: impl Fn(&str) -> QueueStanding,
    ) {
        for position in 0..self.queues.len() {
            let queue = &mut self.queues[position];
            if queue.rules.game != game {
                continue;
            }
            let standing = standing_of(&queue.rules.name);
            queue.standing = standing;
            let is_on_screen = |playing: &Playing| {
                let theirs = last_show.filter(|show| show.person == Some(&playing.turn.viewer.name));
                theirs.is_some_and(|show| standing.is_busy || self.moment.now < show.ends_at + REST_MS)
            };
            queue.playing.take_if(|playing| !is_on_screen(playing));
            if queue.state.round != standing.round {
                queue.state.round = standing.round;
                queue.forget_players();
            }
            if standing.is_over {
                let turns = queue.waiting.extract(|_| true);
                self.drop_turns(position, turns, Miss::RoundOver);
            }
        }
    }

    /// Whether one of the game's queues has a turn on screen.
    pub fn is_playing(&self, game: &str) -> bool {
        self.queues.iter().any(|queue| queue.rules.game == game && queue.playing.is_some())
    }

    pub(super) fn is_held(&self, queue: &Queue) -> bool {
        queue.state.paused || self.state.gap.is_some()
    }

    /// The id of the oldest turn that its game could play, and its queue's position.
    fn oldest_turn(&self) -> Option<(u64, usize)> {
        let mut first_turns = Vec::new();
        for (position, queue) in self.queues.iter().enumerate() {
            if !queue.standing.is_busy && !self.is_held(queue) {
                first_turns.extend(queue.waiting.all().keys().next().map(|id| (*id, position)));
            }
        }
        first_turns.into_iter().min()
    }

    pub fn next_turn(&self) -> Option<NextTurn> {
        let (id, position) = self.oldest_turn()?;
        let queue = &self.queues[position];
        Some(NextTurn { game: queue.rules.game, earned_at: queue.waiting.all()[&id].at.min(self.moment.now) })
    }

    /// Takes [`Audience::next_turn`], and gives its queue's name with it. Its draw must be committed with
    /// the lists, or else [`Audience::fail_turn`] called.
    pub fn start_turn(&mut self) -> Option<(String, Earned)> {
        let (id, position) = self.oldest_turn()?;
        let queue = &mut self.queues[position];
        let turn = queue.waiting.remove(id)?;
        queue.playing = Some(Playing { turn: turn.clone(), told_until: None });
        if let Some(redemption) = turn.refundable() {
            self.debts.owe(queue.rules.game, redemption.clone(), true);
        }
        Some((queue.rules.name.clone(), turn))
    }

    pub fn fail_turn(&mut self, queue: &str) {
        let Ok(position) = self.position_of(queue) else { return };
        let Some(Playing { turn, .. }) = self.queues[position].playing.take() else { return };
        if let Some(redemption) = &turn.redemption {
            self.debts.rows.extract(|debt| debt.redemption.id == redemption.id);
        }
        self.drop_turns(position, vec![turn], Miss::Failed);
    }
}
