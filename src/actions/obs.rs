//! Carries out the actions for OBS one at a time, and switches back when their time is up.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use tokio::sync::{Mutex, Notify};

use super::switches::{Hold, Switches};
use crate::engine::{Refusal, ResultAction};
use crate::host::{HostHandle, now_ms};
use crate::msg;
use crate::obs::{Link, ObsChoices, Studio};
use crate::store::DataFolder;

/// Between tries while OBS is away, and the longest sleep, so that a computer that has slept is noticed.
const PAUSE: Duration = Duration::from_secs(2);

pub struct Obs {
    host: HostHandle,
    folder: Arc<DataFolder>,
    switches: Mutex<Switches>,
    changed: Notify,
}

/// What is switched in OBS for a while.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SwitchesMessage {
    #[cfg_attr(test, ts(type = "\"obs_switches\""))]
    r#type: &'static str,
    holds: Vec<Hold>,
    /// Why something that is due has not been switched back.
    problem: Option<String>,
}

impl Obs {
    pub(super) fn open(host: HostHandle, folder: Arc<DataFolder>) -> Self {
        Self { host, switches: Mutex::new(Switches::open(folder.clone())), folder, changed: Notify::new() }
    }

    async fn studio(&self) -> Result<Studio, Refusal> {
        let unlinked = || Refusal::conflict("obs_not_connected", msg!("actions.obs_not_connected"));
        Link::saved(&self.folder).ok_or_else(unlinked)?.studio().await
    }

    pub async fn choices(&self) -> Result<ObsChoices, Refusal> {
        self.studio().await?.choices().await
    }

    /// With `seconds`, the thing is switched back after so long.
    pub(super) async fn run(
        &self,
        id: &str,
        name: &str,
        action: &ResultAction,
        seconds: Option<u32>,
    ) -> Result<(), Refusal> {
        let mut studio = self.studio().await?;
        let mut switches = self.switches.lock().await;
        let since = now_ms();
        let hold = seconds.map(|seconds| Hold {
            id: id.into(),
            name: name.into(),
            action: action.clone(),
            since,
            ends_at: since + u64::from(seconds) * 1000,
        });
        let outcome = switches.switch(&mut studio, action, hold).await;
        self.changed.notify_one();
        outcome
    }

    /// Has the holds that `is_meant` end now.
    pub async fn end(&self, is_meant: impl Fn(&Hold) -> bool) {
        let now = now_ms();
        self.change(|hold| {
            if is_meant(hold) {
                hold.ends_at = hold.ends_at.min(now);
            }
        })
        .await;
    }

    /// Gives more time to all that the results of this name have switched.
    pub async fn extend(&self, name: &str, seconds: u32) {
        let now = now_ms();
        self.change(|hold| {
            if hold.name == name && hold.ends_at > now {
                hold.ends_at += u64::from(seconds) * 1000;
            }
        })
        .await;
    }

    pub async fn forget_overdue(&self) -> Result<(), Refusal> {
        self.switches.lock().await.forget_overdue(now_ms()).await?;
        self.changed.notify_one();
        Ok(())
    }

    async fn change(&self, change: impl Fn(&mut Hold)) {
        self.switches.lock().await.change_holds(change).await;
        self.changed.notify_one();
    }

    async fn next_end(&self) -> Option<u64> {
        self.switches.lock().await.holds().map(|hold| hold.ends_at).min()
    }

    pub(super) async fn release_due(&self) -> Result<(), Refusal> {
        if self.next_end().await.is_none_or(|end| end > now_ms()) {
            return Ok(());
        }
        let mut studio = self.studio().await?;
        self.switches.lock().await.release(&mut studio, now_ms()).await
    }

    /// Runs for as long as the server does, and sleeps while nothing is switched.
    pub(super) async fn switch_back_in_time(&self) {
        let mut latest = self.switches.lock().await.holds().map(|hold| hold.since).max().unwrap_or(0);
        loop {
            // Nothing stays switched for longer because the clock was set back.
            let now = now_ms();
            let back_ms = std::mem::replace(&mut latest, now).saturating_sub(now);
            if back_ms > 0 {
                self.change(|hold| {
                    hold.since = hold.since.saturating_sub(back_ms);
                    hold.ends_at = hold.ends_at.saturating_sub(back_ms);
                })
                .await;
            }
            let problem = self.release_due().await.err();
            let holds = self.switches.lock().await.holds().cloned().collect();
            let message = SwitchesMessage {
                r#type: "obs_switches",
                holds,
                problem: problem.as_ref().map(|it| it.message.render(self.host.language())),
            };
            self.host.feeds().panel.publish("obs_switches", &message, now_ms());
            let pause = match self.next_end().await {
                None => {
                    // A hold that is made after the clock has gone back needs no correction.
                    latest = 0;
                    Duration::MAX
                }
                Some(_) if problem.is_some() => PAUSE,
                Some(end) => Duration::from_millis(end.saturating_sub(now_ms())).min(PAUSE),
            };
            let _ = tokio::time::timeout(pause, self.changed.notified()).await;
        }
    }
}
