//! Exports old history to files, and then drops it.
//!
//! Invariant: nothing is dropped until its export is on disk, and what is left still verifies.

use std::path::PathBuf;

use serde::Serialize;

use crate::engine::{Game, GameVisitor, Lock, Refusal, UnixMs, each_game};
use crate::host::{Host, HostHandle, Lane, now_ms};
use crate::msg;
use crate::store::{Location, OldHistory, Store, Write};

const DAYS_MAX: u64 = 3650;
const DAY_MS: u64 = 24 * 60 * 60 * 1000;
/// Beside the database.
const FOLDER: &str = "exports";

/// What can go, or has gone.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OldHistory"))]
pub struct Summary {
    pub records: u64,
    pub rounds: usize,
    /// The time of the last record that goes.
    pub until: Option<UnixMs>,
    pub keeps_old_draws: bool,
    /// The games whose round in play keeps old draws.
    pub held_by: Vec<&'static str>,
    pub folder: String,
    pub files: Vec<String>,
}

pub struct Retention<'a> {
    pub host: &'a HostHandle,
    pub database: &'a Location,
}

impl Retention<'_> {
    pub async fn preview(&self, days: u64) -> Result<Summary, Refusal> {
        Ok(self.find_old(days).await?.1)
    }

    /// The caller lets only one run at a time, and no restore meanwhile.
    pub async fn export_and_drop(&self, days: u64) -> Result<Summary, Refusal> {
        let (old, mut summary) = self.find_old(days).await?;
        let OldHistory { records: Some(records), rounds, until, .. } = old else { return Ok(summary) };
        self.host.run(Lane::Press, |host| require_quiet(host)).await?;

        let deletion = Write::DropHistory { last_seq: *records.end(), rounds: rounds.clone() };
        let folder = self.folder();
        let export = move |store: &Store| {
            store.archive(&folder, &records, &rounds, now_ms()).map_err(|error| {
                let folder = folder.display().to_string();
                let message = msg!("retention.export_failed", folder = folder, detail = error.to_string());
                Refusal::unavailable("storage", message)
            })
        };
        summary.files = self.read(export).await?.map(|path| path.display().to_string()).into();

        self.host.run(Lane::Press, move |host| drop_exported(host, deletion, until + 1)).await?;
        Ok(summary)
    }

    fn folder(&self) -> PathBuf {
        self.database.path().with_file_name(FOLDER)
    }

    async fn find_old(&self, days: u64) -> Result<(OldHistory, Summary), Refusal> {
        if !(1..=DAYS_MAX).contains(&days) {
            return Err(Refusal::invalid(msg!("retention.bad_days", max = DAYS_MAX)));
        }
        let before = now_ms().saturating_sub(days * DAY_MS);
        let in_play = self.host.run(Lane::Press, |host| Ok(rounds_in_play(host))).await?;
        let rounds: Vec<u64> = in_play.iter().map(|(_, round)| *round).collect();
        let old = self.read(move |store| Ok(store.old_history(before, &rounds)?)).await?;
        let holding = in_play.into_iter().filter(|(_, round)| old.held_by.contains(round));
        let summary = Summary {
            records: old.records.as_ref().map_or(0, |seqs| seqs.end() - seqs.start() + 1),
            rounds: old.rounds.len(),
            until: old.records.is_some().then_some(old.until),
            keeps_old_draws: old.keeps_old_draws,
            held_by: holding.map(|(game, _)| game).collect(),
            folder: self.folder().display().to_string(),
            files: Vec::new(),
        };
        Ok((old, summary))
    }

    async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Store) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let database = self.database.clone();
        let reading = tokio::task::spawn_blocking(move || read(&database.reader()?));
        reading.await.map_err(|_| Refusal::internal())?
    }
}

/// Each game's name and round.
fn rounds_in_play(host: &Host) -> Vec<(&'static str, u64)> {
    struct Rounds<'a>(&'a Host, Vec<(&'static str, u64)>);
    impl GameVisitor for Rounds<'_> {
        fn visit<G: Game>(&mut self) {
            self.1.push((G::NAME, self.0.table::<G>().round().id));
        }
    }
    let mut rounds = Rounds(host, Vec::new());
    each_game(&mut rounds);
    rounds.1
}

/// A large deletion holds up the host for a moment, which must not fall in a show or a countdown.
fn require_quiet(host: &Host) -> Result<(), Refusal> {
    host.require_no_rehearsal()?;
    if host.showing().next().is_some() {
        return Err(Refusal::busy());
    }
    host.lock().map_or(Ok(()), |_| Err(Lock::refusal()))
}

/// The games forget first, so that after a crash the history is still there to be dropped again.
fn drop_exported(host: &mut Host, deletion: Write, before: UnixMs) -> Result<(), Refusal> {
    struct Forget<'a> {
        host: &'a mut Host,
        before: UnixMs,
        outcome: Result<(), Refusal>,
    }
    impl GameVisitor for Forget<'_> {
        fn visit<G: Game>(&mut self) {
            let before = self.before;
            if let Err(refusal) = self.host.play::<G>(false, Vec::new(), |game, _| Ok(game.forget(before))) {
                self.outcome = Err(refusal);
            }
        }
    }
    require_quiet(host)?;
    let mut forget = Forget { host, before, outcome: Ok(()) };
    each_game(&mut forget);
    forget.outcome?;
    host.change_agenda(|agenda, _| {
        agenda.forget(before);
        Ok(())
    })?;
    host.commit(vec![deletion])?;
    host.store().scrub().map_err(|error| {
        Refusal::unavailable("storage", msg!("retention.traces_left", detail = error.to_string()))
    })
}
