//! What has been switched in OBS for a while, and how to switch it back.
//!
//! Invariant: the way back is on disk before OBS is touched, and stays there until OBS has taken it. It
//! is a file apart from the database, since restoring a backup changes nothing in OBS.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{read_file, write_file};
use crate::engine::{Refusal, ResultAction, UnixMs};
use crate::msg;
use crate::obs::{Placement, Studio};
use crate::store::DataFolder;

const FILE: &str = "obs-switched.json";

/// A thing in OBS, as it was before the first of its holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Before {
    Scene { back_to: String },
    Source { source: String, hidden: Vec<Placement> },
    Filter { source: String, filter: String, was_on: bool },
}

/// One result's claim on a thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "ObsHold"))]
pub struct Hold {
    /// Its job's.
    pub id: String,
    /// The result's.
    pub name: String,
    pub action: ResultAction,
    pub since: UnixMs,
    pub ends_at: UnixMs,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Switch {
    before: Before,
    /// Oldest first. The thing goes back when the last of them ends.
    holds: Vec<Hold>,
}

pub(super) struct Switches {
    folder: Arc<DataFolder>,
    all: Vec<Switch>,
}

impl Hold {
    fn scene(&self) -> Option<&str> {
        if let ResultAction::Scene { obs_scene, .. } = &self.action { Some(obs_scene) } else { None }
    }
}

impl Before {
    fn is_same_thing(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scene { .. }, Self::Scene { .. }) => true,
            (Self::Source { source, .. }, Self::Source { source: other, .. }) => source == other,
            (
                Self::Filter { source, filter, .. },
                Self::Filter { source: other_source, filter: other_filter, .. },
            ) => source == other_source && filter == other_filter,
            _ => false,
        }
    }

    /// Reads what the action is about to change.
    async fn read(studio: &mut Studio, action: &ResultAction) -> Result<Self, Refusal> {
        match action {
            ResultAction::Scene { obs_scene: scene, .. } => {
                if !studio.has_scene(scene).await? {
                    return Err(Refusal::not_found(msg!("actions.no_scene", scene = scene.as_str())));
                }
                Ok(Self::Scene { back_to: studio.current_scene().await? })
            }
            ResultAction::Source { obs_source: source, .. } => {
                let missing = || Refusal::not_found(msg!("actions.no_source", source = source.as_str()));
                let hidden = studio.hidden_placements(source).await?.ok_or_else(missing)?;
                Ok(Self::Source { source: source.clone(), hidden })
            }
            ResultAction::Filter { obs_filter: filter, source, .. } => {
                let missing = || {
                    Refusal::not_found(msg!(
                        "actions.no_filter",
                        filter = filter.as_str(),
                        source = source.as_str()
                    ))
                };
                let was_on = studio.is_filter_on(source, filter).await?.ok_or_else(missing)?;
                Ok(Self::Filter { source: source.clone(), filter: filter.clone(), was_on })
            }
            _ => Err(Refusal::internal()),
        }
    }
}

impl Switch {
    /// Whether a result put this scene on air, rather than the host.
    fn holds_scene(&self, scene: &str) -> bool {
        self.holds.iter().any(|hold| hold.scene() == Some(scene))
    }

    /// Takes on how things stand as another result is about to switch the same thing.
    fn overlap(&mut self, found: &Before) {
        match (found, &mut self.before) {
            (Before::Source { hidden: found, .. }, Before::Source { hidden, .. }) => {
                let more: Vec<_> = found.iter().filter(|place| !hidden.contains(place)).cloned().collect();
                hidden.extend(more);
            }
            (Before::Filter { was_on: is_on, .. }, Before::Filter { was_on, .. }) => *was_on &= is_on,
            (Before::Scene { back_to: current }, _) => {
                let was_changed_by_hand = !self.holds_scene(current);
                if was_changed_by_hand {
                    *self = Self { before: found.clone(), holds: Vec::new() };
                }
            }
            _ => {}
        }
    }

    /// Gives up the holds that have ended, and has OBS follow.
    async fn release(&mut self, studio: &mut Studio, now: UnixMs) -> Result<(), Refusal> {
        let mut holds = self.holds.clone();
        holds.retain(|hold| hold.ends_at > now);
        match &self.before {
            Before::Scene { back_to } => {
                let current = studio.current_scene().await?;
                let wanted = holds.last().and_then(Hold::scene).unwrap_or(back_to);
                if !self.holds_scene(&current) {
                    holds.clear();
                } else if wanted != current {
                    studio.set_scene(wanted).await?;
                }
            }
            _ if !holds.is_empty() => {}
            Before::Source { hidden, .. } => studio.set_shown(hidden, false).await?,
            Before::Filter { was_on: true, .. } => {}
            Before::Filter { source, filter, .. } => studio.set_filter(source, filter, false).await?,
        }
        self.holds = holds;
        Ok(())
    }
}

impl Switches {
    pub fn open(folder: Arc<DataFolder>) -> Self {
        Self { all: read_file(&folder, FILE), folder }
    }

    pub fn holds(&self) -> impl Iterator<Item = &Hold> {
        self.all.iter().flat_map(|switch| &switch.holds)
    }

    /// Carries out an action for OBS. Without a hold the change is for good. A second try does no harm.
    pub async fn switch(
        &mut self,
        studio: &mut Studio,
        action: &ResultAction,
        hold: Option<Hold>,
    ) -> Result<(), Refusal> {
        let found = Before::read(studio, action).await?;
        let mut all = self.all.clone();
        let earlier =
            all.iter().position(|switch| switch.before.is_same_thing(&found)).map(|index| all.remove(index));
        if let Some(hold) = hold {
            let mut switch = earlier.unwrap_or_else(|| Switch { before: found.clone(), holds: Vec::new() });
            switch.overlap(&found);
            if switch.holds.iter().all(|known| known.id != hold.id) {
                switch.holds.push(hold);
            }
            all.push(switch);
            self.store(all.clone()).await?;
        }
        match (&found, action) {
            (_, ResultAction::Scene { obs_scene, .. }) => studio.set_scene(obs_scene).await?,
            (Before::Source { hidden, .. }, _) => studio.set_shown(hidden, true).await?,
            (Before::Filter { source, filter, .. }, _) => studio.set_filter(source, filter, true).await?,
            _ => {}
        }
        // A change for good ends the earlier holds, but only once it has been made.
        self.store(all).await
    }

    /// Switches back all that is due. One thing that OBS refuses holds up no other.
    pub async fn release(&mut self, studio: &mut Studio, now: UnixMs) -> Result<(), Refusal> {
        let mut all = self.all.clone();
        let mut outcome = Ok(());
        for switch in &mut all {
            if switch.holds.iter().any(|hold| hold.ends_at <= now) {
                outcome = outcome.and(switch.release(studio, now).await);
            }
        }
        all.retain(|switch| !switch.holds.is_empty());
        // OBS has been changed whether or not the disk takes the news.
        let stored = self.store(all.clone()).await;
        self.all = all;
        outcome.and(stored)
    }

    /// The change holds for this run even if it can't be stored, so that a full disk keeps nothing switched.
    pub async fn change_holds(&mut self, change: impl Fn(&mut Hold)) {
        let mut all = self.all.clone();
        all.iter_mut().flat_map(|switch| &mut switch.holds).for_each(change);
        if let Err(refusal) = self.store(all.clone()).await {
            tracing::warn!("{}", refusal.message);
        }
        self.all = all;
    }

    /// Stops trying to switch back what is overdue.
    pub async fn forget_overdue(&mut self, now: UnixMs) -> Result<(), Refusal> {
        let mut all = self.all.clone();
        all.retain(|switch| switch.holds.iter().any(|hold| hold.ends_at > now));
        self.store(all).await
    }

    async fn store(&mut self, all: Vec<Switch>) -> Result<(), Refusal> {
        if all != self.all {
            write_file(&self.folder, FILE, &all).await?;
            self.all = all;
        }
        Ok(())
    }
}
