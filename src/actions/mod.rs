//! Runs results' actions in OBS, in Streamer.bot and on webhooks, once the host has released them.
//!
//! Invariant: the host never waits for a target, and no target waits for another. A job leaves the
//! agenda only after it has run, so a crash may repeat it, with the same id, but never loses it.

mod obs;
mod switches;
mod webhooks;

pub use obs::{Obs, SwitchesMessage};
pub use webhooks::{WebhookList, Webhooks};

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::chat::Chat;
use crate::engine::actions::{Agenda, Called, Job, JobState};
use crate::engine::{Fault, Refusal, ResultAction};
use crate::host::{HostHandle, Lane, now_ms};
use crate::msg;
use crate::net::Backoff;
use crate::store::{DataFolder, StoreError, random_bytes};

const RETRY: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(15));
/// How long Quit waits for OBS to be switched back.
const QUIT_WAIT: Duration = Duration::from_secs(3);
/// The most that a try holds anything for.
const TRY_SECONDS: u32 = 5;

pub struct Actions {
    host: HostHandle,
    chat: Chat,
    pub obs: Obs,
    pub webhooks: Webhooks,
}

/// What a webhook or Streamer.bot is told of a result.
#[derive(Serialize)]
struct Payload {
    id: String,
    game: String,
    name: String,
    #[serde(rename = "for")]
    person: Option<String>,
    receipt: String,
}

/// Jobs for one target run in order.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Target {
    Obs,
    Streamerbot,
    Webhook(String),
}

impl Target {
    fn of(action: &ResultAction) -> Self {
        match action {
            ResultAction::Webhook { webhook } => Self::Webhook(webhook.clone()),
            ResultAction::Streamerbot { .. } => Self::Streamerbot,
            _ => Self::Obs,
        }
    }
}

impl Actions {
    pub fn new(host: HostHandle, chat: Chat, folder: &Arc<DataFolder>) -> Self {
        Self {
            obs: Obs::open(host.clone(), folder.clone()),
            webhooks: Webhooks::open(folder.clone()),
            host,
            chat,
        }
    }

    /// Works until `stop`, and then switches OBS back. What is still to run stays on the agenda.
    pub async fn attend<T>(&self, stop: impl Future<Output = T>) -> T {
        let stopped = tokio::select! {
            stopped = stop => stopped,
            _ = async { tokio::join!(self.run_jobs(), self.obs.switch_back_in_time()) } => unreachable!("they never end"),
        };
        self.obs.end(|_| true).await;
        if !matches!(tokio::time::timeout(QUIT_WAIT, self.obs.release_due()).await, Ok(Ok(()))) {
            tracing::warn!("OBS could not be switched back, and will be at the next start");
        }
        stopped
    }

    /// Runs an action at once, for the editor. Whatever it switches goes back within seconds.
    pub async fn try_out(
        &self,
        game: String,
        Called { name, person, action }: Called,
    ) -> Result<(), Refusal> {
        let id = format!("try-{}", hex::encode(&random_bytes()[..8]));
        match action {
            ResultAction::Timer { timer } => {
                // Under the result's own name it would add time to a real timer.
                let name = msg!("actions.try_timer", name = name).render(self.host.language());
                let start = move |agenda: &mut Agenda, now| {
                    let has_room =
                        agenda.start_timer(&name, person.as_deref(), timer.min(2 * TRY_SECONDS), now);
                    has_room
                        .then_some(())
                        .ok_or_else(|| Refusal::conflict("too_many_timers", msg!("actions.many_timers")))
                };
                self.host.run(Lane::Press, |host| host.change_agenda(start)).await
            }
            _ if Target::of(&action) == Target::Obs => {
                self.obs.run(&id, &name, &action, Some(TRY_SECONDS)).await
            }
            _ => self.run(&action, &Payload { id, game, name, person, receipt: String::new() }).await,
        }
    }

    async fn run_jobs(&self) {
        let mut due = self.host.feeds().due_jobs();
        let mut busy = HashSet::new();
        let mut running = FuturesUnordered::new();
        loop {
            for job in due.borrow_and_update().iter() {
                if busy.insert(Target::of(&job.called.action)) {
                    running.push(self.see_through(job.clone()));
                }
            }
            tokio::select! {
                Some(target) = running.next() => drop(busy.remove(&target)),
                _ = due.changed() => {}
            }
        }
    }

    /// Tries a job until it is done, fails for good or is late, and tells the host which.
    async fn see_through(&self, job: Job) -> Target {
        let Called { name, person, action } = job.called.clone();
        let payload = Payload {
            id: job.id.clone(),
            game: job.game.clone(),
            name,
            person,
            receipt: job.receipt.clone(),
        };
        let mut problem = job.problem.clone();
        let mut backoff = RETRY;
        let failure = loop {
            if job.is_late(now_ms()) {
                break problem.or_else(|| Some(msg!("actions.late").render(self.host.language())));
            }
            let Err(refusal) = self.run(&action, &payload).await else { break None };
            let words = refusal.message.render(self.host.language());
            if !is_worth_retrying(&refusal) {
                break Some(words);
            }
            problem = Some(words.clone());
            let id = job.id.clone();
            self.record(move |agenda| agenda.note_problem(&id, words.clone(), JobState::Due)).await;
            backoff.wait().await;
            // A restored backup has another agenda.
            if self.host.feeds().due_jobs().borrow().iter().all(|due| due.id != job.id) {
                return Target::of(&action);
            }
        };
        self.record(move |agenda| match &failure {
            None => agenda.finish(&job.id),
            Some(words) => agenda.note_problem(&job.id, words.clone(), JobState::Listed),
        })
        .await;
        Target::of(&action)
    }

    async fn run(&self, action: &ResultAction, payload: &Payload) -> Result<(), Refusal> {
        match action {
            ResultAction::Scene { seconds, .. }
            | ResultAction::Source { seconds, .. }
            | ResultAction::Filter { seconds, .. } => {
                self.obs.run(&payload.id, &payload.name, action, *seconds).await
            }
            ResultAction::Streamerbot { streamerbot } => {
                let Value::Object(arguments) = json!(payload) else { unreachable!("it is a struct") };
                self.chat.run_action(streamerbot, arguments).await
            }
            ResultAction::Webhook { webhook } => {
                self.webhooks.post_result(webhook, payload, self.host.language()).await
            }
            ResultAction::Timer { .. } => unreachable!("the host starts timers itself"),
        }
    }

    /// Keeps on until the change is stored, or a full disk would have the job run again and again.
    async fn record(&self, change: impl Fn(&mut Agenda) + Clone + Send + 'static) {
        let mut backoff = RETRY;
        loop {
            let change = change.clone();
            let stored = self.host.run(Lane::Chat, move |host| {
                host.change_agenda(|agenda, _| {
                    change(agenda);
                    Ok(())
                })
            });
            if stored.await.is_ok() {
                return;
            }
            backoff.wait().await;
        }
    }
}

/// An action that Streamer.bot took and never answered may have run, and is left to the host.
fn is_worth_retrying(refusal: &Refusal) -> bool {
    refusal.fault == Fault::Unavailable && refusal.code != "streamerbot_silent"
}

/// A file that is missing or can't be understood counts as empty.
fn read_file<T: DeserializeOwned + Default>(folder: &DataFolder, name: &str) -> T {
    let Ok(bytes) = std::fs::read(folder.path().join(name)) else { return T::default() };
    serde_json::from_slice(&bytes).unwrap_or_else(|_| {
        // The parser's own words could quote a secret.
        tracing::warn!("{name} is damaged, and is passed over");
        T::default()
    })
}

async fn write_file(
    folder: &Arc<DataFolder>,
    name: &'static str,
    value: &impl Serialize,
) -> Result<(), Refusal> {
    let (folder, text) = (folder.clone(), json!(value).to_string());
    let written = tokio::task::spawn_blocking(move || folder.write_private(name, text.as_bytes()));
    Ok(written.await.map_err(|_| Refusal::internal())?.map_err(StoreError::from)?)
}
