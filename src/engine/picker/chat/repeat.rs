//! A draw that repeats by itself, with a countdown and a reminder in chat.
//!
//! Invariant: as at a closing, chat is read to its end before the draw, so whoever beat the countdown is in.

use serde::{Deserialize, Serialize};

use super::super::{Command, Draw, Picker};
use super::PickerChat;
use crate::engine::audience::{Audience, Moment, Read, ReplyKind, SECONDS_MAX, Standing, Task, Timer};
use crate::engine::{Game, Refusal, UnixMs, within};
use crate::msg;

const SECONDS_MIN: u32 = 10;
/// How long before the draw chat is reminded, unless half of the countdown is shorter.
const REMINDER_MS: u64 = 60_000;

pub(super) const REMINDER: ReplyKind = ReplyKind::new("reminder", "reply.reminder", &["seconds"]);
pub(super) const REMINDER_TO_ENTER: ReplyKind =
    ReplyKind::new("reminder_to_enter", "reply.reminder_to_enter", &["seconds", "keyword"]);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Repeat {
    pub seconds: u32,
    pub timer: Timer,
    is_reminded: bool,
    /// The countdown has run out, and chat has been read.
    is_read: bool,
}

impl Repeat {
    fn new(seconds: u32, now: UnixMs) -> Self {
        Self {
            seconds,
            timer: Timer::new(now, u64::from(seconds) * 1000),
            is_reminded: false,
            is_read: false,
        }
    }

    pub fn reminder_at(&self) -> Option<UnixMs> {
        let lead_ms = REMINDER_MS.min(u64::from(self.seconds) * 500);
        self.timer.ends_at().filter(|_| !self.is_reminded).map(|ends_at| ends_at - lead_ms)
    }

    /// When chat is to be read, until it has been.
    pub fn deadline(&self, moment: &Moment) -> Option<UnixMs> {
        self.timer.deadline(moment).filter(|_| !self.is_read)
    }

    /// Since when the draw has been due.
    pub fn due_since(&self, moment: &Moment) -> Option<UnixMs> {
        self.timer.ends_at().filter(|_| self.is_read).map(|ends_at| ends_at.min(moment.now))
    }

    /// The timer, if it can still be paused or extended.
    pub fn timer_mut(&mut self) -> Option<&mut Timer> {
        (!self.is_read).then_some(&mut self.timer)
    }

    /// `false` if its time is up, but the read can't be trusted.
    pub fn judge(&mut self, read: &Read, moment: &Moment) -> bool {
        if self.deadline(moment).is_none_or(|deadline| deadline > read.began_at) {
            return true;
        }
        self.is_read = read.is_enough();
        self.is_read
    }
}

impl PickerChat {
    /// Starts the countdown anew, or with 0 stops it.
    pub(super) fn set_repeat(
        &mut self,
        seconds: u32,
        standing: Standing<Picker>,
        now: UnixMs,
    ) -> Result<(), Refusal> {
        if seconds == 0 {
            self.state.repeat = None;
            return Ok(());
        }
        within("seconds", seconds, SECONDS_MIN..=SECONDS_MAX)?;
        if standing.is_over() {
            return Err(Refusal::round_over());
        }
        if !standing.is_showing && standing.game.is_sold_out() {
            return Err(Refusal::conflict("sold_out", msg!("audience.nothing_to_repeat")));
        }
        self.state.repeat = Some(Repeat::new(seconds, now));
        Ok(())
    }

    pub(super) fn follow_repeat(&mut self, standing: Standing<Picker>, audience: &mut Audience) {
        if standing.is_over() || !standing.is_showing && standing.game.is_sold_out() {
            self.state.repeat = None;
        }
        let now = audience.moment.now;
        let state = &mut *self.state;
        let Some(repeat) = &mut state.repeat else { return };
        repeat.timer.limit(now);
        if standing.game.is_sold_out() || repeat.reminder_at().is_none_or(|at| at > now) {
            return;
        }
        repeat.is_reminded = true;
        let left_ms = repeat.timer.ends_at().unwrap_or(now).saturating_sub(now);
        let seconds = ("seconds", left_ms.div_ceil(1000).into());
        match state.entry.keyword() {
            Some(keyword) => {
                let args = [seconds, ("keyword", keyword.as_str().into())];
                audience.announce(Picker::NAME, &REMINDER_TO_ENTER, &args);
            }
            None => audience.announce(Picker::NAME, &REMINDER, &[seconds]),
        }
    }

    /// The draw that is due. If the picker refuses it, as with nobody in, the next countdown runs all the same.
    pub(super) fn take_repeated_draw(&mut self, now: UnixMs) -> Option<Task<Picker>> {
        let repeat = self.state.repeat.as_mut().filter(|repeat| repeat.is_read)?;
        *repeat = Repeat::new(repeat.seconds, now);
        Some(Task::new(Command::Draw(Draw::default())))
    }
}
