//! Watches who is on air and how long the winners' clocks run, from the views alone.

use std::collections::HashMap;

use glassdrum::engine::game_names;
use glassdrum::host::Host;
use serde_json::{Value, json};

use super::audit::{list, number};
use super::moves::{self, CLAIM_SECONDS};
use super::{Night, STEP_MAX_MS};

const REST_MS: u64 = 5000;

#[derive(Default)]
pub struct StageWatch {
    on_air: String,
    /// The host has asked for a game that is not yet on air, and that will go before any claim.
    is_home_promised: bool,
    /// By place and name: the time that had really passed when each winner's clock was first seen.
    clocks: HashMap<String, u64>,
}

fn has_running_clock(view: &Value) -> bool {
    list(&view["chat"]["claims"]).iter().any(|claim| claim["status"] == "waiting")
}

impl StageWatch {
    /// `by_host` if the host or a moderator may have pressed since the last look.
    pub fn check(&mut self, host: &Host, by_host: bool) {
        for game in game_names() {
            let view = host.view(game).unwrap();
            let is_over = view["show"]["ends_at"].as_u64() <= Some(host.now());
            assert!(is_over || view["status"] == "showing", "{game}'s last show lies ahead of the clock");
        }
        let settings = host.settings();
        let before = std::mem::replace(&mut self.on_air, settings.look.on_air.clone());
        let is_home = self.on_air == settings.home;
        if !by_host && !before.is_empty() && before != self.on_air {
            let view = host.view(&before).unwrap();
            if let Some(ends_at) = view["show"]["ends_at"].as_u64() {
                let span = number(&view["show"]["starts_at"])..ends_at + REST_MS;
                assert!(!span.contains(&host.now()), "{before}'s result was covered at {}", host.now());
            }
            let is_held = view["lock"].is_object() || view["bonus"].is_object() || has_running_clock(&view);
            assert!(
                !is_held || is_home && self.is_home_promised,
                "{before} lost a stage that it held: {view}"
            );
        }
        self.is_home_promised = !is_home && (by_host || self.is_home_promised);
    }

    /// Nobody is judged silent before their time has really passed, whatever the wall clock did.
    pub fn check_clocks(&mut self, host: &Host, elapsed_ms: u64) {
        let mut clocks = HashMap::new();
        for winner in list(&host.chat_desk()["winners"]) {
            let key = format!("{} {}", winner["place"], winner["name"]);
            let since = self.clocks.get(&key).copied();
            if winner["status"] == "waiting" {
                clocks.insert(key, since.unwrap_or(elapsed_ms));
            } else if let Some(since) = since.filter(|_| winner["status"] == "silent") {
                assert!(elapsed_ms - since >= CLAIM_SECONDS * 1000, "{key} was judged early");
            }
        }
        self.clocks = clocks;
    }
}

/// What is left of each timer that is running.
pub fn time_left(host: &Host) -> HashMap<String, u64> {
    let mut ends = HashMap::new();
    let picker = host.view("picker").unwrap();
    ends.insert("entry".to_owned(), picker["chat"]["entry"]["timer"]["ends_at"].as_u64());
    for claim in list(&picker["chat"]["claims"]) {
        ends.insert(format!("{} {}", claim["place"], claim["name"]), claim["timer"]["ends_at"].as_u64());
    }
    ends.insert("ball".into(), host.view("bingo").unwrap()["auto"]["next_at"].as_u64());
    let left = |(name, end): (String, Option<u64>)| Some((name, end?.checked_sub(host.now())?));
    ends.into_iter().filter_map(left).filter(|(_, left)| *left > 0).collect()
}

/// With the overlays shown and chat well, every waiting turn is played, and then home is on air.
pub fn wind_down(night: &mut Night, watch: &mut StageWatch) {
    night.host.change_settings(moves::object(json!({ "hidden": false }))).unwrap();
    let desk = night.host.chat_desk();
    let first_seq = night.host.store().ledger_tip().unwrap().seq;
    for _ in 0..2000 {
        moves::finish_errands(night, true);
        if night.host.chat_desk()["gap"].is_object() {
            moves::order(night, "resume", json!({})).unwrap();
        }
        night.pass(0);
        watch.check(&night.host, false);
        if !night.errands.are_done() {
            continue;
        }
        let Some(due) = night.host.next_due() else { break };
        night.pass((due - night.host.now()).min(STEP_MAX_MS));
        watch.check(&night.host, false);
    }
    let host = &night.host;
    assert_eq!(host.next_due(), None, "the night never ends");
    assert_eq!(host.settings().look.on_air, host.settings().home);

    let mut played: HashMap<String, Vec<Value>> = HashMap::new();
    let take = |line: &str| {
        let record: Value = serde_json::from_str(line).unwrap();
        let is_turn = record["game"] == "ring" || record["house"] == true;
        if record["type"] == "draw" && number(&record["seq"]) > first_seq && is_turn {
            played.entry(record["game"].as_str().unwrap().into()).or_default().push(record["for"].clone());
        }
        true
    };
    host.store().each_ledger_line(take).unwrap();
    for game in ["ring", "reels"] {
        let waiting: Vec<Value> =
            list(&desk[game]["queue"]).iter().map(|turn| turn["name"].clone()).collect();
        let played = played.remove(game).unwrap_or_default();
        let is_sold_out = host.view(game).unwrap()["status"] == "over";
        assert!(
            played == waiting || is_sold_out && waiting.starts_with(&played),
            "{played:?} of {waiting:?}"
        );
    }
}
