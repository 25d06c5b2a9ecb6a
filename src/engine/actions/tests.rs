use serde_json::{Value, json};

use super::*;
use crate::engine::bingo::Bingo;
use crate::engine::ring::Ring;
use crate::engine::testing::{Bench, problems, rules};
use crate::text::Language;

const SHOW_MS: u64 = 3000;

fn ring(actions: &str) -> String {
    format!(
        "game = 'ring'\n[[cells]]\nname = 'Mirror'\ndo = [{actions}]\n[[cells]]\nname = 'Mirror'\ndo = [{actions}]"
    )
}

fn call(agenda: &mut Agenda, at: u64, name: &str, person: &str, action: Value) {
    let occasion =
        Occasion { game: "ring", receipt: format!("r{at}"), at, shown_at: at + SHOW_MS, is_rehearsal: false };
    let action = serde_json::from_value(action).unwrap();
    agenda.add(&occasion, vec![Called { name: name.into(), person: Some(person.into()), action }]);
}

fn settled(agenda: &mut Agenda, now: u64) -> Value {
    if agenda.has_work(now) {
        agenda.settle(now, Language::English);
    }
    assert!(!agenda.has_work(now));
    agenda
        .timers()
        .iter()
        .map(|timer| json!(timer))
        .map(|it| json!([it["name"], it["for"], it["ends_at"]]))
        .collect()
}

fn states(agenda: &Agenda) -> Vec<JobState> {
    agenda.released().map(|job| job.state).collect()
}

#[test]
fn every_action_is_read_and_written_back_as_the_file_has_it() {
    let text = ring(
        "{ timer = 600 }, { obs_scene = 'Jail  2', seconds = 30 }, { obs_source = 'Clown' },
         { obs_filter = 'Mirror', source = 'Camera', seconds = 5 }, { streamerbot = 'Invert' }, { webhook = 'мой-чат' }",
    );
    assert_eq!(
        json!(rules::<Ring>(&text))["cells"][0]["do"],
        json!([
            { "timer": 600 }, { "obs_scene": "Jail  2", "seconds": 30 }, { "obs_source": "Clown" },
            { "obs_filter": "Mirror", "source": "Camera", "seconds": 5 }, { "streamerbot": "Invert" }, { "webhook": "мой-чат" },
        ])
    );
}

#[test]
fn a_preset_holds_no_address_and_runs_no_program() {
    for (action, words) in [
        ("{ webhook = 'https://example.com/SECRET' }", "by its name"),
        ("{ webhook = 'chat', url = 'SECRET' }", "url"),
        ("{ run = 'SECRET.exe' }", "exactly one of"),
        ("{ timer = 5, webhook = 'chat' }", "exactly one of"),
        ("{ timer = 5, seconds = 5 }", "seconds"),
        ("{ timer = 0 }", "86400"),
        ("{ obs_filter = 'Mirror' }", "source"),
        ("{ obs_scene = '' }", "name"),
    ] {
        let said = problems(&ring(action)).join("\n");
        assert!(said.contains(words) && !said.contains("SECRET"), "{action}: {said}");
    }
}

#[test]
fn each_result_of_a_press_calls_for_its_actions_and_no_view_tells_of_them() {
    let mut bench = Bench::<Ring>::new(&ring("{ webhook = 'hush' }"), 1);
    let effects = bench.send("draw", json!({ "count": 2, "for": "Ada" })).unwrap();
    let called = json!({ "name": "Mirror", "for": "Ada", "action": { "webhook": "hush" } });
    assert_eq!(json!(effects.calls), json!([called, called]));
    assert!(!bench.view().to_string().contains("hush"));
}

#[test]
fn a_bingo_stage_calls_for_its_actions_once_and_keeps_them_out_of_the_ledger() {
    let preset =
        "game = 'bingo'\nstages = [{ pattern = 'line', prize = 'Mug', do = [{ webhook = 'hush' }] }]";
    let mut bench = Bench::<Bingo>::new(preset, 1);
    bench.send("players", json!({ "names": ["Ada"] })).unwrap();
    let mut calls = Vec::new();
    while let Ok(effects) = bench.send("draw", json!({})) {
        assert!(effects.notes_before.iter().all(|note| !note.fields.to_string().contains("hush")));
        calls.extend(effects.calls);
    }
    assert_eq!(json!(calls), json!([{ "name": "Mug", "for": "Ada", "action": { "webhook": "hush" } }]));
}

#[test]
fn timers_start_as_the_show_ends_and_stack_and_the_same_one_adds_time() {
    let mut agenda = Agenda::default();
    call(&mut agenda, 0, "Mirror", "Ada", json!({ "timer": 60 }));
    assert_eq!(settled(&mut agenda, 2999), json!([]));
    assert_eq!(settled(&mut agenda, 3000), json!([["Mirror", "Ada", 63_000]]));
    call(&mut agenda, 10_000, "Mirror", "Bo", json!({ "timer": 60 }));
    call(&mut agenda, 10_000, "Pistol", "Cy", json!({ "timer": 5 }));
    assert_eq!(settled(&mut agenda, 13_000), json!([["Mirror", "Bo", 123_000], ["Pistol", "Cy", 18_000]]));
    assert_eq!(settled(&mut agenda, 18_000), json!([["Mirror", "Bo", 123_000]]));
}

#[test]
fn a_paused_timer_keeps_its_time_and_a_clock_set_back_adds_none() {
    let mut agenda = Agenda::default();
    agenda.start_timer("Mirror", None, 60, 0);
    agenda.change_timer(1, TimerCommand::Pause {}, 20_000).unwrap();
    agenda.change_timer(1, TimerCommand::Extend { seconds: 10 }, 30_000).unwrap();
    assert_eq!(settled(&mut agenda, 5_000_000), json!([["Mirror", null, null]]));
    agenda.change_timer(1, TimerCommand::Resume {}, 5_000_000).unwrap();
    assert_eq!(settled(&mut agenda, 5_000_000), json!([["Mirror", null, 5_050_000]]));
    assert_eq!(settled(&mut agenda, 1_000_000), json!([["Mirror", null, 1_050_000]]));
    agenda.change_timer(1, TimerCommand::Cancel {}, 1_000_000).unwrap();
    assert!(agenda.change_timer(1, TimerCommand::Cancel {}, 1_000_000).is_err());
}

#[test]
fn a_job_that_is_minutes_late_is_listed_and_runs_only_if_the_host_says_so() {
    let mut agenda = Agenda::default();
    call(&mut agenda, 0, "Mirror", "Ada", json!({ "timer": 60 }));
    call(&mut agenda, 1, "Mirror", "Ada", json!({ "obs_scene": "Jail" }));
    assert_eq!(states(&agenda), []);
    let now = SHOW_MS + LATE_MS + 1;
    assert_eq!(settled(&mut agenda, now), json!([]));
    assert_eq!(states(&agenda), [JobState::Listed, JobState::Due]);
    agenda.run_again("r0-1", now).unwrap();
    assert_eq!(settled(&mut agenda, now), json!([["Mirror", "Ada", now + 60_000]]));
}

#[test]
fn a_press_with_too_many_actions_counts_those_left_out() {
    let mut agenda = Agenda::default();
    (0..600).for_each(|at| call(&mut agenda, at, "Mug", "Ada", json!({ "webhook": "chat" })));
    assert_eq!(agenda.left_out(), 0);
    settled(&mut agenda, 4000);
    assert_eq!((states(&agenda).len(), agenda.left_out()), (500, 100));
}

#[test]
fn old_history_takes_its_viewers_off_the_agenda() {
    let mut agenda = Agenda::default();
    agenda.start_timer("Mirror", Some("Ada"), 60, 0);
    agenda.change_timer(1, TimerCommand::Pause {}, 0).unwrap();
    call(&mut agenda, 0, "Mug", "Ada", json!({ "webhook": "chat" }));
    call(&mut agenda, 500, "Mug", "Bo", json!({ "webhook": "chat" }));
    settled(&mut agenda, 10 * LATE_MS);
    agenda.forget(500);
    let stored = json!(agenda).to_string();
    assert!(!stored.contains("Ada") && stored.contains("Bo"));
}
