//! The countdowns that results put on screen.

use serde::{Deserialize, Serialize};

use super::{Agenda, SECONDS_MAX};
use crate::engine::{Refusal, UnixMs, within};
use crate::msg;

/// More than fit on any screen.
const TIMERS_MAX: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    id: u64,
    pub name: String,
    person: Option<String>,
    /// All the time that it has been given.
    length_ms: u64,
    /// What was left at `since`.
    left_ms: u64,
    /// `None` while it is paused.
    since: Option<UnixMs>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TimerView {
    id: u64,
    name: String,
    #[serde(rename = "for")]
    person: Option<String>,
    /// Null while it is paused.
    ends_at: Option<UnixMs>,
    /// Null while it runs.
    left_ms: Option<u64>,
    length_ms: u64,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum TimerCommand {
    Pause {},
    Resume {},
    Extend { seconds: u32 },
    Cancel {},
}

impl Timer {
    pub(super) fn ends_at(&self) -> Option<UnixMs> {
        self.since.map(|since| since + self.left_ms)
    }

    /// A paused timer can be of any age.
    pub(super) fn forget_person_if_paused(&mut self) {
        self.person.take_if(|_| self.since.is_none());
    }

    fn add(&mut self, seconds: u32) {
        self.length_ms += u64::from(seconds) * 1000;
        self.left_ms += u64::from(seconds) * 1000;
    }
}

impl Agenda {
    /// Oldest first.
    pub fn timers(&self) -> Vec<TimerView> {
        let view = |timer: &Timer| TimerView {
            id: timer.id,
            name: timer.name.clone(),
            person: timer.person.clone(),
            ends_at: timer.ends_at(),
            left_ms: timer.since.is_none().then_some(timer.left_ms),
            length_ms: timer.length_ms,
        };
        self.timers.iter().map(view).collect()
    }

    /// A timer of the same name gains the time, and is then the latest person's. False if there is no room.
    pub fn start_timer(&mut self, name: &str, person: Option<&str>, seconds: u32, now: UnixMs) -> bool {
        let person = person.map(String::from);
        if let Some(timer) = self.timers.iter_mut().find(|timer| timer.name == name) {
            timer.add(seconds);
            timer.person = person.or(timer.person.take());
            return true;
        }
        if self.timers.len() == TIMERS_MAX {
            return false;
        }
        self.last_timer_id += 1;
        let length_ms = u64::from(seconds) * 1000;
        self.timers.push(Timer {
            id: self.last_timer_id,
            name: name.into(),
            person,
            length_ms,
            left_ms: length_ms,
            since: Some(now),
        });
        true
    }

    /// Gives the timer's name.
    pub fn change_timer(&mut self, id: u64, command: TimerCommand, now: UnixMs) -> Result<String, Refusal> {
        let index = self.timers.iter().position(|timer| timer.id == id);
        let index = index.ok_or_else(|| Refusal::not_found(msg!("actions.no_timer")))?;
        let timer = &mut self.timers[index];
        let name = timer.name.clone();
        match command {
            TimerCommand::Pause {} => {
                timer.left_ms = timer.ends_at().map_or(timer.left_ms, |end| end.saturating_sub(now));
                timer.since = None;
            }
            TimerCommand::Resume {} => timer.since = timer.since.or(Some(now)),
            TimerCommand::Extend { seconds } => timer.add(within("seconds", seconds, 1..=SECONDS_MAX)?),
            TimerCommand::Cancel {} => drop(self.timers.remove(index)),
        }
        Ok(name)
    }

    /// Whether the clock has gone back past a timer's start.
    pub(super) fn has_timer_ahead_of(&self, now: UnixMs) -> bool {
        self.timers.iter().any(|timer| timer.since > Some(now))
    }

    /// Removes the timers that have run out. None may last longer because the clock was set back.
    pub(super) fn settle_timers(&mut self, now: UnixMs) {
        for timer in &mut self.timers {
            timer.since = timer.since.map(|since| since.min(now));
        }
        self.timers.retain(|timer| timer.ends_at().is_none_or(|end| end > now));
    }
}
