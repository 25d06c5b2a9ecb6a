//! Reads the key `do`.

use super::{ResultAction, SECONDS_MAX, WEBHOOK_NAME_MAX};
use crate::engine::Refusal;
use crate::engine::preset::{Field, Fields};
use crate::msg;

const ACTIONS_MAX: usize = 8;
const NAME_BYTES_MAX: usize = 500;

/// Letters, digits, spaces, `-` and `_`, which no address can be written in.
pub fn is_webhook_name(name: &str) -> bool {
    (1..=WEBHOOK_NAME_MAX).contains(&name.chars().count())
        && name == name.trim()
        && name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter))
}

/// The checks that a preset's actions get, for those that come in a request.
pub fn check_sent(actions: &[ResultAction]) -> Result<(), Refusal> {
    let is_name = |name: &String| (1..=NAME_BYTES_MAX).contains(&name.len());
    let is_time = |seconds: &u32| (1..=SECONDS_MAX).contains(seconds);
    let is_sound = |action: &ResultAction| match action {
        ResultAction::Timer { timer } => is_time(timer),
        ResultAction::Scene { obs_scene: name, seconds }
        | ResultAction::Source { obs_source: name, seconds } => is_name(name) && seconds.iter().all(is_time),
        ResultAction::Filter { obs_filter, source, seconds } => {
            is_name(obs_filter) && is_name(source) && seconds.iter().all(is_time)
        }
        ResultAction::Streamerbot { streamerbot } => is_name(streamerbot),
        ResultAction::Webhook { webhook } => is_webhook_name(webhook),
    };
    if actions.len() > ACTIONS_MAX || !actions.iter().all(is_sound) {
        return Err(Refusal::invalid(msg!("actions.bad_sent", max = ACTIONS_MAX, seconds = SECONDS_MAX)));
    }
    Ok(())
}

impl Fields<'_> {
    /// Reads the key `do`, of a cell, slice, prize or stage.
    pub fn actions(&self) -> Vec<ResultAction> {
        let entries = self.get("do").and_then(|list| list.list(ACTIONS_MAX)).unwrap_or_default();
        entries.iter().filter_map(read_action).collect()
    }
}

fn read_action(entry: &Field) -> Option<ResultAction> {
    let fields = entry.table()?;
    let kinds = ["timer", "obs_scene", "obs_source", "obs_filter", "streamerbot", "webhook"];
    let given: Vec<(&str, Field)> =
        kinds.into_iter().filter_map(|key| Some((key, fields.get(key)?))).collect();
    let [(kind, value)] = &given[..] else {
        entry.problem(msg!("actions.one_kind", kinds = kinds.join(", ")));
        // Asking for these keeps them from being reported as unknown too.
        fields.get("seconds");
        fields.get("source");
        return None;
    };
    let seconds = || fields.get("seconds").and_then(|seconds| read_seconds(&seconds));
    Some(match *kind {
        "timer" => ResultAction::Timer { timer: read_seconds(value)? },
        "obs_scene" => ResultAction::Scene { seconds: seconds(), obs_scene: read_name(value)? },
        "obs_source" => ResultAction::Source { seconds: seconds(), obs_source: read_name(value)? },
        "obs_filter" => {
            let source = fields.require("source").and_then(|source| read_name(&source));
            ResultAction::Filter { seconds: seconds(), obs_filter: read_name(value)?, source: source? }
        }
        "streamerbot" => ResultAction::Streamerbot { streamerbot: read_name(value)? },
        _ => ResultAction::Webhook { webhook: read_webhook(value)? },
    })
}

fn read_seconds(field: &Field) -> Option<u32> {
    field.whole(1..=i64::from(SECONDS_MAX))
}

/// A name in another program, which must match there letter for letter and so is not tidied.
fn read_name(field: &Field) -> Option<String> {
    let name = field.raw_text()?;
    if name.is_empty() || name.len() > NAME_BYTES_MAX {
        return field.wrong(msg!("actions.want_name"));
    }
    Some(name.into())
}

fn read_webhook(field: &Field) -> Option<String> {
    let name = field.raw_text()?;
    if !is_webhook_name(name) {
        // The value is not quoted, since it may well be a secret address.
        field.problem(msg!("actions.webhook_by_name", max = WEBHOOK_NAME_MAX));
        return None;
    }
    Some(name.into())
}
