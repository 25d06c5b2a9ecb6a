//! Works out from the ledger alone what each view must say, leaving out a show that is still running.

use std::collections::HashSet;

use glassdrum::engine::game_names;
use glassdrum::host::Host;
use glassdrum::store::history::{Filter, Page};
use serde_json::{Value, json};

use super::moves::STARTING_COINS;

#[derive(Default)]
pub struct Audit {
    export: String,
    lines: usize,
    draws: Vec<Value>,
    /// Draws whose show has been seen to end.
    ended: HashSet<u64>,
}

pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Audit {
    pub fn check(&mut self, host: &Host) {
        self.read_new_records(host);
        for game in game_names() {
            let view = host.view(game).unwrap();
            let running = self.running_show(&view, host.now());
            let is_shown = |draw: &&Value| draw["round"] == view["round"] && draw["seq"].as_u64() != running;
            let shown: Vec<&Value> = self.draws.iter().filter(is_shown).collect();
            let picks: Vec<&Value> = shown.iter().flat_map(|draw| list(&draw["picks"])).collect();
            match game {
                "ring" => check_ring(&view, &picks),
                "picker" => check_picker(&view, &shown),
                "bingo" => check_bingo(&view, &picks),
                "wheel" => check_wheel(&view, &self.draws, running),
                _ => check_reels(&view, &shown),
            }
            if let Some(seq) = running {
                let log = json!(
                    host.store()
                        .round_log(number(&view["round"]) as i64, &Filter::default(), Page::ALL, host.now())
                        .unwrap()
                );
                assert!(
                    list(&log["log"]).iter().all(|line| line["seq"] != seq),
                    "the history is ahead: {log}"
                );
            }
        }
    }

    /// A show's end is not itself stored, so a restart with the clock back inside its span may resume it.
    pub fn restarted(&mut self, host: &Host) {
        for view in host.showing().map(|game| host.view(game).unwrap()) {
            self.ended.remove(&number(&view["show"]["seq"]));
        }
    }

    fn read_new_records(&mut self, host: &Host) {
        let mut seen = 0;
        let take = |line: &str| {
            seen += 1;
            if seen > self.lines {
                self.export.extend([line, "\n"]);
                self.draws.extend(
                    serde_json::from_str(line).ok().filter(|record: &Value| record["type"] == "draw"),
                );
            }
            true
        };
        host.store().each_ledger_line(take).unwrap();
        assert!(seen >= self.lines, "the ledger has shrunk");
        self.lines = seen;
    }

    /// A show runs for just its own span of time, and once over it stays over.
    fn running_show(&mut self, view: &Value, now: u64) -> Option<u64> {
        let show = &view["show"];
        let seq = show["seq"].as_u64()?;
        if !(number(&show["starts_at"])..number(&show["ends_at"])).contains(&now) {
            self.ended.insert(seq);
        }
        assert_eq!(view["status"] == "showing", !self.ended.contains(&seq), "at {now}: {view}");
        (!self.ended.contains(&seq)).then_some(seq)
    }

    pub fn finish(self) -> [usize; 5] {
        glassdrum::ledger::verify(self.export.as_bytes()).unwrap();
        std::array::from_fn(|game| {
            self.draws.iter().filter(|draw| draw["game"] == game_names()[game]).count()
        })
    }
}

fn check_ring(view: &Value, picks: &[&Value]) {
    assert_eq!(view["draws"], picks.len(), "{view}");
    for cell in list(&view["cells"]).iter().take(3) {
        let drawn = picks.iter().filter(|pick| pick[2] == cell["name"]).count() as u64;
        assert_eq!(cell["drawn"], drawn, "{view}");
        assert_eq!(cell["quantity"].as_u64(), cell["remaining"].as_u64().map(|left| left + drawn), "{view}");
    }
}

/// Each wheel's latest result is the last one on the record that viewers have seen, outside a rehearsal.
fn check_wheel(view: &Value, draws: &[Value], running: Option<u64>) {
    let is_seen = |draw: &&Value| {
        draw["wheel"] == view["wheel"] && draw["seq"].as_u64() != running && draw["rehearsal"] != true
    };
    if let Some(latest) = list(&view["log"]).last() {
        assert_eq!(latest["name"], draws.iter().rfind(is_seen).unwrap()["picks"][0][2], "{view}");
    }
    let chances = list(&view["slices"]).iter().map(|slice| slice["percent"].as_f64().unwrap());
    assert!(view["is_spent"] == true || (chances.sum::<f64>() - 100.0).abs() < 0.01, "{view}");
}

fn check_picker(view: &Value, draws: &[&Value]) {
    let picked: Vec<&Value> =
        draws.iter().flat_map(|draw| list(&draw["picks"])).map(|pick| &pick[2]).collect();
    if view["mode"] == "winners" {
        assert_eq!(
            picked.iter().collect::<HashSet<_>>().len(),
            picked.len(),
            "someone won twice: {picked:?}"
        );
        let redraws = draws.iter().filter(|draw| draw.get("redraws_place").is_some()).count();
        assert_eq!(list(&view["winners"]).len(), picked.len() - redraws, "{view}");
        assert!(list(&view["winners"]).iter().all(|winner| picked.contains(&&winner["name"])), "{view}");
    } else if view["mode"] == "elimination" {
        let knock_outs = draws.iter().filter(|draw| draw["step"] == "knock-out");
        let out: Vec<&Value> = knock_outs.map(|draw| &draw["picks"][0][2]).collect();
        assert_eq!(out.iter().collect::<HashSet<_>>().len(), out.len(), "someone went out twice: {out:?}");
    }
}

fn check_bingo(view: &Value, picks: &[&Value]) {
    // A tiebreak's pick is a name.
    let balls: Vec<u64> = picks.iter().filter_map(|pick| pick[2].as_str()?.parse().ok()).collect();
    assert_eq!((&view["called"], &view["remaining"]), (&json!(balls), &json!(75 - balls.len())));
    assert_eq!(balls.iter().collect::<HashSet<_>>().len(), balls.len(), "a ball came twice: {balls:?}");
}

fn check_reels(view: &Value, draws: &[&Value]) {
    let total = |field: &str| draws.iter().map(|draw| number(&draw[field])).sum::<u64>();
    let leaders = list(&view["leaders"]);
    let held = number(&view["coins"]) + leaders.iter().map(|leader| number(&leader["coins"])).sum::<u64>();
    assert_eq!(held + total("cost"), STARTING_COINS * (1 + leaders.len() as u64) + total("coins"), "{view}");
    let given = draws.iter().map(|draw| list(&draw["prizes"]).len() as u64).sum::<u64>();
    assert_eq!(number(&view["prizes"][0]["remaining"]) + given, 2, "{view}");
}
