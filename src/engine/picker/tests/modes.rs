//! What each mode makes of its picks.

use std::collections::HashMap;

use super::*;

fn sizes(results: &[Value], field: &str) -> Vec<usize> {
    let mut groups: HashMap<String, usize> = HashMap::new();
    for result in results {
        *groups.entry(result[field].to_string()).or_default() += 1;
    }
    let mut sizes: Vec<usize> = groups.into_values().collect();
    sizes.sort_unstable();
    sizes
}

#[test]
fn asking_for_more_than_there_are_gives_them_all_once() {
    let mut bench = table("", &[1, 5, 1]);
    assert_eq!(bench.everyone_left(), ["P0", "P1", "P2"]);
    assert_eq!(bench.refusal("draw", json!({})), "no_entrants");
    assert_eq!(bench.names(json!({ "count": 7, "repeats": true })).len(), 7);
    assert_eq!(bench.names(json!({ "count": 7, "stay_in": true })).len(), 3);
    assert_eq!(bench.refusal("draw", json!({ "count": 0 })), "bad_request");
}

#[test]
fn prizes_go_by_place_across_presses() {
    let mut bench = table("prizes = [\"Key\", \"Mug\"]", &[1; 5]);
    bench.draw(json!({}));
    assert_eq!(bench.view()["prize"], "Mug");
    let log = bench.must("draw", json!({ "count": 2 })).outcomes;
    assert_eq!([&log[0].what, &log[1].what], ["Mug", "Winner 3"]);
    assert_eq!(column(&bench.view()["winners"], "prize"), json!(["Key", "Mug", null]));
}

#[test]
fn each_press_of_an_order_is_a_whole_new_shuffle() {
    let mut bench = table("mode = \"order\"", &[1; 12]);
    let (first, second) = (bench.names(json!({})), bench.names(json!({})));
    assert_ne!(first, second);
    assert_eq!(column(&bench.view()["board"], "name"), json!(second));
    assert_eq!(sizes(&bench.draw(json!({})), "name"), [1; 12]);
}

#[test]
fn pairs_leave_the_odd_one_a_bye_and_teams_differ_by_one_at_most() {
    let pairs = json!(table("mode = \"pairs\"", &[1; 5]).draw(json!({})));
    assert_eq!(column(&pairs, "pair"), json!([1, 1, 2, 2, null]));
    let teams = "mode = \"teams\"\nteams = 3";
    assert_eq!(sizes(&table(teams, &[1; 11]).draw(json!({})), "team"), [3, 4, 4]);
    assert_eq!(table(teams, &[1; 2]).refusal("draw", json!({})), "too_few");
}

#[test]
fn every_task_goes_to_one_person_and_loads_are_even() {
    let keys = "mode = \"tasks\"\ntasks = [\"a\", \"b\", \"c\", \"d\", \"e\"]";
    let mut bench = table(keys, &[1, 900]);
    assert_eq!(sizes(&bench.draw(json!({})), "name"), [2, 3]);
    assert_eq!(column(&bench.view()["board"], "task"), json!(["a", "b", "c", "d", "e"]));
    let together = |bench: &mut Table| Some(bench.names(json!({}))).is_some_and(|names| names[0] == names[1]);
    assert!((0..30).any(|_| together(&mut bench)), "neighbouring tasks never share a person");
    assert_eq!(sizes(&table(keys, &[1; 9]).draw(json!({})), "name"), [1; 5]);
    assert_eq!(table("mode = \"tasks\"", &[1]).refusal("draw", json!({})), "no_tasks");
}

#[test]
fn a_long_list_is_cut_to_a_hundred_seats_first() {
    let mut bench = table("mode = \"elimination\"", &[1; 101]);
    let seats: u64 = bench.draw(json!({})).iter().map(|result| result["seats"].as_u64().unwrap()).sum();
    assert_eq!((seats, &bench.view()["tickets"]), (100, &json!(100)));
    assert_eq!(table("mode = \"elimination\"", &[1; 100]).draw(json!({}))[0]["out"], true);
}

#[test]
fn nobody_still_in_an_elimination_can_be_changed() {
    let mut bench = table("mode = \"elimination\"", &[1; 3]);
    let out = bench.names(json!({})).remove(0).to_lowercase();
    let still_in = if out == "p0" { "name:p1" } else { "name:p0" };
    assert_eq!(bench.refusal("remove", json!({ "id": still_in })), "eliminating");
    assert_eq!(bench.refusal("reweigh", json!({ "id": still_in, "weight": 9 })), "eliminating");
    bench.must("remove", json!({ "id": format!("name:{out}") }));
    bench.must("add", json!({ "name": "Late" }));
    let answer = bench.must("draw", json!({})).answer;
    assert!(bench.round.over && answer["winner"] != "Late");
}

#[test]
fn an_automatic_elimination_runs_to_its_winner_and_a_restart_pauses_it() {
    let mut bench = table("mode = \"elimination\"\npause_seconds = 3", &[1; 4]);
    bench.must("auto", json!({ "on": true }));
    let show_ms = bench.run(Picker::wake).unwrap().reveal.unwrap().duration_ms;
    assert_eq!(bench.game.wake_at(&bench.round), Some(bench.now + show_ms + 3000));
    bench.run(|game, turn| Ok(game.resume(turn))).unwrap();
    assert_eq!(bench.game.wake_at(&bench.round), None);

    bench.must("auto", json!({ "on": true }));
    while bench.game.wake_at(&bench.round).is_some() {
        bench.run(Picker::wake).unwrap();
    }
    assert_eq!((bench.round.over, bench.round.draws, bench.game.places().len()), (true, 3, 1));
}

#[test]
fn a_redraw_changes_one_place_and_its_first_holder_stays_out() {
    let mut bench = table("prizes = [\"Key\", \"Mug\"]", &[1; 4]);
    let first = bench.names(json!({ "count": 3 }));
    assert_eq!(bench.refusal("redraw", json!({ "place": 2, "reason": " " })), "bad_request");
    assert_eq!(bench.refusal("redraw", json!({ "place": 0, "reason": "x" })), "not_found");

    let effects = bench.must("redraw", json!({ "place": 2, "reason": "No answer" }));

    let new = effects.outcomes[0].who.clone().unwrap();
    assert!(!first.contains(&new));
    let note = &effects.notes_before[0];
    assert_eq!(note.fields, json!({ "place": 2, "replaced": first[1], "reason": "No answer" }));
    let places = bench.get("places", "", false);
    assert_eq!(column(&places, "name"), json!([first[0], new, first[2]]));
    assert_eq!((&places[1]["prize"], &places[1]["replaced"][0]["name"]), (&json!("Mug"), &json!(first[1])));
    assert_eq!(bench.refusal("redraw", json!({ "place": 2, "reason": "Again" })), "no_entrants");
    assert!(!bench.names(json!({ "count": 200, "repeats": true })).contains(&first[1]));
}

#[test]
fn the_odds_follow_a_reroll_of_an_eliminations_winner() {
    let mut bench = table("mode = \"elimination\"", &[1, 2]);
    bench.draw(json!({}));
    let replaced = bench.view()["winners"][0]["name"].take();

    bench.must("redraw", json!({ "place": 1, "reason": "Away" }));

    let view = bench.view();
    assert_ne!(view["winners"][0]["name"], replaced);
    assert_eq!(column(&view["odds"], "name"), json!([view["winners"][0]["name"]]));
    assert_eq!(view["odds"][0]["percent"], 100.0);
}

#[test]
fn a_redraw_never_gives_the_place_back_to_its_holder() {
    for keys in ["repeats = true", "stay_in = true", "mode = \"elimination\""] {
        let mut bench = table(keys, &[1_000_000, 1]);
        bench.draw(json!({}));
        bench.must("redraw", json!({ "place": 1, "reason": "Gone" }));
        assert_eq!(bench.game.places()[0].name, "P1", "{keys}");
    }
}
