//! The host's side of results' actions: it stores them with their draw, releases them when the show
//! ends, and keeps the timers. `crate::actions` runs the rest.

use serde::Serialize;

use super::books::Books;
use super::{Host, done};
use crate::engine::actions::{Agenda, Called, Job, JobState, Occasion, TimerView};
use crate::engine::{Refusal, UnixMs};
use crate::store::Write;

pub(super) const DOCUMENT: &str = "actions";

/// The message for overlays, and the answer to `GET /api/timers`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TimersMessage {
    #[cfg_attr(test, ts(type = "\"timers\""))]
    r#type: &'static str,
    timers: Vec<TimerView>,
}

/// The message for the panel, and the answer to `GET /api/actions`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ActionsMessage {
    #[cfg_attr(test, ts(type = "\"actions\""))]
    r#type: &'static str,
    /// Those being run, and those listed for the host.
    actions: Vec<Job>,
    left_out: usize,
}

impl Books {
    /// The agenda with a turn's actions on it, to be committed with that turn. `None` if it has none.
    pub fn agenda_with(&self, occasion: &Occasion, calls: Vec<Called>) -> Option<Agenda> {
        (!calls.is_empty()).then(|| {
            let mut agenda = self.agenda.clone();
            agenda.add(occasion, calls);
            agenda
        })
    }
}

impl Host {
    pub fn timers(&self) -> TimersMessage {
        TimersMessage { r#type: "timers", timers: self.books.agenda.timers() }
    }

    pub fn actions(&self) -> ActionsMessage {
        let agenda = &self.books.agenda;
        ActionsMessage {
            r#type: "actions",
            actions: agenda.released().cloned().collect(),
            left_out: agenda.left_out(),
        }
    }

    pub fn change_agenda<T>(
        &mut self,
        change: impl FnOnce(&mut Agenda, UnixMs) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut agenda = self.books.agenda.clone();
        let outcome = change(&mut agenda, self.books.now)?;
        if agenda != self.books.agenda {
            self.books.commit(vec![Write::document(DOCUMENT, &agenda)], &done())?;
            self.books.agenda = agenda;
        }
        Ok(outcome)
    }

    pub(super) fn settle_agenda(&mut self) {
        if self.books.agenda.has_work(self.books.now) {
            let language = self.books.settings.language();
            // A failure here is the books' failure, which the host retries and reports.
            let _ = self.change_agenda(|agenda, now| {
                agenda.settle(now, language);
                Ok(())
            });
        }
    }

    pub(super) fn announce_agenda(&mut self) {
        let Books { agenda, now, .. } = &self.books;
        if self.announced_agenda.as_ref() == Some(agenda) {
            return;
        }
        self.feeds.publish_timers(&self.timers(), *now);
        self.feeds.panel.publish("actions", &self.actions(), *now);
        self.feeds
            .publish_due_jobs(agenda.released().filter(|job| job.state == JobState::Due).cloned().collect());
        self.announced_agenda = Some(agenda.clone());
    }
}
