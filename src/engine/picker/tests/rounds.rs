//! The list, and what carries over from round to round.

use super::super::WEIGHT_MAX;
use super::*;

fn chatter(id: u32, name: &str) -> Entrant {
    Entrant { id: format!("twitch:{id}"), ..Entrant::named(name, 1) }
}

fn listed(bench: &Table) -> Value {
    column(&bench.get("entrants", "", false), "name")
}

#[test]
fn the_same_person_twice_keeps_the_first_spelling_and_the_larger_weight() {
    let mut bench = table("", &[2]);
    let batch = [("p0", 5), ("Bo", 3), ("BO", 1)].map(|(name, weight)| Entrant::named(name, weight));
    let answer = bench.command(Command::Enter(batch.into())).unwrap().answer;
    assert_eq!(json!(answer), json!({ "added": 1, "entrants": 2 }));
    assert_eq!((listed(&bench), &bench.view()["tickets"]), (json!(["P0", "Bo"]), &json!(8)));

    let entrants = people(&[1, WEIGHT_MAX + 1]);
    assert!(bench.command(Command::Import { entrants, add: false }).is_err());
    assert_eq!(bench.refusal("add", json!({ "name": "@bo" })), "already_in");
}

#[test]
fn draw_again_lets_winners_win_again_and_a_new_giveaway_does_not() {
    let mut bench = table("", &[1; 3]);
    bench.draw(json!({}));
    bench.restart("");
    assert_eq!(bench.view()["in_drum"], 3);
    let winner = bench.names(json!({})).remove(0);

    bench.must("clear", json!({}));
    assert_eq!(bench.view()["entrants"], 0);
    bench.import(people(&[1; 3]));
    let left = bench.everyone_left();
    assert!(left.len() == 2 && !left.contains(&winner));

    bench.must("clear", json!({ "keep_winners_out": false }));
    bench.import(people(&[1; 3]));
    assert_eq!(bench.everyone_left().len(), 3);
}

#[test]
fn past_winners_are_kept_out_for_as_many_days_as_the_host_says() {
    let mut bench = table("", &[]);
    bench.import(vec![chatter(1, "Ada")]);
    bench.draw(json!({}));
    bench.now += 72 * HOUR_MS;
    bench.must("clear", json!({}));
    bench.import(vec![chatter(1, "Renamed"), chatter(2, "Ada"), Entrant::named("ADA", 1)]);
    assert_eq!(bench.view()["in_drum"], 3);

    bench.must("configure", json!({ "keep_out_days": 4 }));
    let out = column(&bench.get("entrants", "", false), "out");
    assert_eq!(out, json!(["won_recently", null, "won_recently"]));
    bench.must("configure", json!({ "mode": "order" }));
    assert_eq!(bench.view()["in_drum"], 3);
    bench.must("configure", json!({ "mode": "winners", "keep_out_days": 2 }));
    assert_eq!(bench.view()["in_drum"], 3);
}

#[test]
fn someone_absent_today_is_back_tomorrow() {
    let mut bench = table("", &[1; 2]);
    bench.must("absent", json!({ "id": "name:p0", "absent": true }));
    bench.restart("");
    assert_eq!(bench.everyone_left(), ["P1"]);
    bench.now += 20 * HOUR_MS;
    bench.restart("");
    assert_eq!(bench.everyone_left(), ["P0", "P1"]);
}

#[test]
fn a_saved_preset_gives_prizes_now_and_names_next_round_and_wipes_nobody() {
    let mut bench = Table::new(&preset("names = [\"Ada\", \"Bo\"]"), 1);
    bench.must("add", json!({ "name": "Guest" }));
    let saved = "count = 2\nprizes = [\"Key\"]\nnames = [{ name = \"Bo\", weight = 4 }, \"Cy\"]";

    bench.edit(&preset(saved));
    assert_eq!((&bench.view()["prize"], &bench.view()["count"]), (&json!("Key"), &json!(1)));
    assert_eq!(
        (listed(&bench), &bench.desk()["preset_waits"]),
        (json!(["Ada", "Bo", "Guest"]), &json!(true))
    );

    bench.restart(saved);
    assert_eq!((listed(&bench), &bench.view()["tickets"]), (json!(["Bo", "Guest", "Cy"]), &json!(6)));
    assert_eq!((&bench.view()["count"], &bench.desk()["preset_waits"]), (&json!(2), &json!(false)));

    bench.must("configure", json!({ "count": 9 }));
    bench.must("remove", json!({ "id": "name:cy" }));
    bench.restart(saved);
    assert_eq!((listed(&bench), &bench.view()["count"]), (json!(["Bo", "Guest"]), &json!(9)));
}

#[test]
fn a_preset_with_its_own_names_saves_the_list_that_it_replaces() {
    let mut bench = table("", &[1, 7]);
    let rules = testing::rules::<Picker>(&preset("names = [\"Ada\"]"));
    bench.run(|game, turn| game.load(&rules, turn)).unwrap();
    assert_eq!(listed(&bench), json!(["Ada"]));

    bench.must("use-list", json!({ "name": "previous LIST", "add": true }));
    assert_eq!((listed(&bench), &bench.view()["tickets"]), (json!(["Ada", "P0", "P1"]), &json!(9)));
    bench.must("delete-list", json!({ "name": "Previous list" }));
    assert_eq!(bench.desk()["lists"], json!([]));
}

#[test]
fn a_private_note_is_only_on_the_desk_and_goes_with_its_winner() {
    let mut bench = table("", &[1]);
    bench.must("configure", json!({ "prizes": [{ "name": "Key", "note": "SECRET-1" }] }));
    let effects = bench.must("draw", json!({}));
    let reveal = effects.reveal.unwrap();
    let public = json!([bench.view(), reveal.results, reveal.detail, effects.draw_fields, effects.answer]);
    assert!(public.to_string().contains("Key") && !public.to_string().contains("SECRET"));

    bench.must("clear", json!({}));
    assert_eq!(bench.desk()["prizes"], json!([{ "name": "Key", "note": "" }]));
    assert_eq!(bench.desk()["shelf"], json!([{ "prize": "Key", "note": "SECRET-1", "winner": "P0" }]));
}

#[test]
fn a_bad_preset_has_each_fault_placed() {
    let said =
        testing::problems(&preset("mode = \"team\"\ncount = 0\nnames = [{ name = \"A\", wieght = 2 }]"));
    let places: Vec<&str> = said.iter().map(|problem| problem.split(": ").next().unwrap()).collect();
    assert_eq!(places, ["2:8", "3:9", "4:24"]);
}

#[test]
fn a_name_listed_twice_keeps_its_larger_weight_after_an_edit() {
    let mut table = Table::new(&preset("names = ['Bo']"), 1);
    table.restart("names = [{ name = 'Bo', weight = 5 }, 'Bo']");
    assert_eq!(column(&table.get("entrants", "", false), "weight"), json!([5]));
}

#[test]
fn a_preset_does_not_replace_entrants_that_cannot_be_saved() {
    let mut table = table("", &[1]);
    (0..50).for_each(|number| drop(table.must("save-list", json!({ "name": number.to_string() }))));
    let rules = testing::rules::<Picker>(&preset("names = ['Bo']"));
    assert_eq!(table.run(|game, turn| game.load(&rules, turn)).err().unwrap().code, "too_large");
}
