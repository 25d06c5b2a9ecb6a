//! The actions that draws have called for, from their commit until they are done.
//!
//! Invariant: until its show has ended a job is neither run nor shown to anyone.

use serde::{Deserialize, Serialize};

use super::{Called, ResultAction, Timer};
use crate::engine::{Refusal, UnixMs};
use crate::msg;
use crate::text::Language;

/// An action that is later than this would puzzle the audience, and is left to the host.
pub const LATE_MS: u64 = 120_000;
const JOBS_MAX: usize = 500;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Agenda {
    /// In the order that they were called for.
    jobs: Vec<Job>,
    /// How many found no room, since the host last dismissed them.
    left_out: usize,
    pub(super) timers: Vec<Timer>,
    pub(super) last_timer_id: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "ActionJob"))]
pub struct Job {
    /// The same at every try.
    pub id: String,
    pub game: String,
    pub receipt: String,
    #[serde(flatten)]
    pub called: Called,
    decided_at: UnixMs,
    pub due_at: UnixMs,
    pub state: JobState,
    /// Why it is being tried again, or was given up.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ActionState"))]
#[serde(rename_all = "lowercase")]
pub enum JobState {
    /// Its show is running.
    Held,
    Due,
    /// It failed or came too late, and waits for the host.
    Listed,
}

/// The turn that calls for some actions.
pub struct Occasion {
    pub game: &'static str,
    pub receipt: String,
    pub at: UnixMs,
    /// When its show ends.
    pub shown_at: UnixMs,
    pub is_rehearsal: bool,
}

impl Job {
    pub fn is_late(&self, now: UnixMs) -> bool {
        now > self.due_at + LATE_MS
    }

    /// A clock that has gone back before the draw ends its show too.
    fn is_released(&self, now: UnixMs) -> bool {
        self.state == JobState::Held && !(self.decided_at..self.due_at).contains(&now)
    }
}

impl Agenda {
    pub fn add(&mut self, occasion: &Occasion, calls: Vec<Called>) {
        for (called, number) in calls.into_iter().zip(1..) {
            if occasion.is_rehearsal && matches!(called.action, ResultAction::Webhook { .. }) {
                continue;
            }
            if self.jobs.len() == JOBS_MAX {
                self.left_out += 1;
                // The oldest failure makes way for what can still be done in time.
                let Some(listed) = self.jobs.iter().position(|job| job.state == JobState::Listed) else {
                    continue;
                };
                self.jobs.remove(listed);
            }
            self.jobs.push(Job {
                id: format!("{}-{number}", occasion.receipt),
                game: occasion.game.into(),
                receipt: occasion.receipt.clone(),
                called,
                decided_at: occasion.at,
                due_at: occasion.shown_at,
                state: JobState::Held,
                problem: None,
            });
        }
    }

    /// When [`Agenda::settle`] next has work.
    pub fn next_due(&self) -> Option<UnixMs> {
        let held = self.jobs.iter().filter(|job| job.state == JobState::Held).map(|job| job.due_at);
        held.chain(self.timers.iter().filter_map(Timer::ends_at)).min()
    }

    pub fn has_work(&self, now: UnixMs) -> bool {
        self.next_due().is_some_and(|due| due <= now)
            || self.jobs.iter().any(|job| job.is_released(now))
            || self.has_timer_ahead_of(now)
    }

    /// Ends timers, and releases the jobs whose show is over. A timer's job is done here and now.
    pub fn settle(&mut self, now: UnixMs, language: Language) {
        self.settle_timers(now);
        for mut job in std::mem::take(&mut self.jobs) {
            if job.is_released(now) {
                job.due_at = job.due_at.min(now);
                job.state = JobState::Listed;
                let Called { name, person, action } = &job.called;
                match action {
                    _ if job.is_late(now) => job.problem = Some(msg!("actions.late").render(language)),
                    ResultAction::Timer { timer }
                        if self.start_timer(name, person.as_deref(), *timer, now) =>
                    {
                        continue;
                    }
                    ResultAction::Timer { .. } => {
                        job.problem = Some(msg!("actions.many_timers").render(language))
                    }
                    _ => job.state = JobState::Due,
                }
            }
            self.jobs.push(job);
        }
    }

    /// The jobs whose show has ended.
    pub fn released(&self) -> impl Iterator<Item = &Job> {
        self.jobs.iter().filter(|job| job.state != JobState::Held)
    }

    /// The count could tell of a result, so it waits for the show too.
    pub fn left_out(&self) -> usize {
        if self.released().count() == self.jobs.len() { self.left_out } else { 0 }
    }

    pub fn finish(&mut self, id: &str) {
        self.jobs.retain(|job| job.id != id);
    }

    /// Notes why a try failed. `state` says whether another follows.
    pub fn note_problem(&mut self, id: &str, problem: String, state: JobState) {
        if let Some(job) = self.jobs.iter_mut().find(|job| job.id == id) {
            job.problem = Some(problem);
            job.state = state;
        }
    }

    /// Has a listed job run after all.
    pub fn run_again(&mut self, id: &str, now: UnixMs) -> Result<(), Refusal> {
        let job = self.jobs.iter_mut().find(|job| job.id == id && job.state == JobState::Listed);
        let job = job.ok_or_else(|| Refusal::not_found(msg!("actions.no_job")))?;
        job.state = JobState::Held;
        job.due_at = now;
        job.problem = None;
        Ok(())
    }

    /// Drops the listed jobs and the paused timers' names, for a host who drops the history before a time.
    pub fn forget(&mut self, before: UnixMs) {
        self.jobs.retain(|job| job.state != JobState::Listed || job.decided_at >= before);
        self.timers.iter_mut().for_each(Timer::forget_person_if_paused);
    }

    /// Forgets one listed job, or all of them.
    pub fn dismiss(&mut self, id: Option<&str>) {
        self.jobs.retain(|job| job.state != JobState::Listed || id.is_some_and(|id| id != job.id));
        if id.is_none() {
            self.left_out = 0;
        }
    }
}
