//! Which prize a press draws for, who may win it, and what is left afterwards.

use super::*;

const HALL: &str = r#"prizes = [
    "Shout-out",
    { name = "Voucher", quantity = 3, emoji = "🎟️" },
    { name = "Console", only = ["subscriber"], suspense_seconds = 45 },
]"#;

/// P0 to P9, of whom the first two subscribe.
fn hall() -> Table {
    let mut table = table(HALL, &[]);
    let mut entrants = people(&[1; 10]);
    entrants[..2].iter_mut().for_each(|entrant| entrant.roles = vec!["subscriber".into()]);
    table.import(entrants);
    table
}

impl Table {
    fn prizes(&mut self, body: Value) -> Value {
        column(&json!(self.draw(body)), "prize")
    }

    fn remaining(&self) -> Value {
        column(&self.view()["stock"], "remaining")
    }

    fn load(&mut self, keys: &str) {
        let rules = testing::rules::<Picker>(&preset(keys));
        self.run(|game, turn| game.load(&rules, turn)).unwrap();
    }
}

#[test]
fn a_label_is_in_every_giveaway_and_stock_lasts_until_it_is_gone() {
    let mut table = hall();
    assert_eq!(table.prizes(json!({ "count": 2 })), json!(["Shout-out", "Voucher"]));
    table.must("clear", json!({}));
    table.import(people(&[1; 10]));

    // One press is from one drum, so it stops before the subscribers' prize.
    assert_eq!(table.prizes(json!({ "count": 9 })), json!(["Shout-out", "Voucher", "Voucher"]));
    assert_eq!(table.remaining(), json!([0, 1]));
    assert_eq!(table.refusal("draw", json!({ "prize": "Voucher" })), "sold_out");
    assert_eq!(table.refusal("draw", json!({ "prize": "Car" })), "not_found");
    assert_eq!(table.refusal("draw", json!({})), "no_entrants");
}

#[test]
fn the_odds_and_the_draw_follow_the_rule_of_the_prize() {
    let mut table = hall();
    assert_eq!(table.view()["in_drum"], 10);
    table.must("choose", json!({ "prize": "console" }));
    let view = table.view();
    assert_eq!((&view["prize"], &view["only"]), (&json!("Console"), &json!(["subscriber"])));
    assert_eq!(column(&view["odds"], "name"), json!(["P0", "P1"]));
    assert_eq!(table.get("entrants", "P2", false)[0]["out"], "not_for_prize");

    let reveal = table.must("draw", json!({})).reveal.unwrap();
    assert_eq!(reveal.detail["spin_ms"], 45_000);
    assert_eq!((&table.view()["prize"], &table.view()["in_drum"]), (&json!("Shout-out"), &json!(9)));
    let second = table.must("redraw", json!({ "place": 1, "reason": "Gone" })).reveal.unwrap().results;
    let mut both = [&reveal.results[0]["name"], &second[0]["name"]].map(Value::to_string);
    both.sort();
    assert_eq!(both, ["\"P0\"", "\"P1\""]);
    assert_eq!(table.refusal("redraw", json!({ "place": 1, "reason": "Gone" })), "no_entrants");
}

#[test]
fn a_press_takes_one_unit_or_all_and_no_more_than_there_are_people() {
    let mut table = hall();
    table.must("choose", json!({ "prize": "Voucher" }));
    assert_eq!(table.prizes(json!({})), json!(["Voucher"]));
    table.must("choose", json!({ "all": true }));
    assert_eq!(table.view()["next_count"], 2);

    table.must("clear", json!({ "keep_winners_out": false }));
    table.import(people(&[1]));
    assert_eq!(table.prizes(json!({ "prize": "Voucher" })), json!(["Voucher"]));
    assert_eq!(table.remaining(), json!([1, 1]));
}

#[test]
fn stock_from_the_panel_and_its_keys_outlast_another_preset() {
    let mut table = table("prizes = [{ name = 'Mug' }, { name = 'Hades' }]", &[1; 4]);
    let prizes = json!(["Hug", { "name": "Mug", "quantity": 1 }, { "name": "Hades", "keys": ["A", "B"] }, { "name": "Pen", "quantity": 2 }]);
    table.must("configure", json!({ "prizes": prizes }));
    table.draw(json!({ "prize": "Hades", "count": 1 }));

    table.load("prizes = ['Song']");

    let left = table.get("prizes", "", false);
    assert_eq!(column(&left, "name"), json!(["Song", "Hades", "Pen"]));
    assert_eq!(left[1]["keys"], json!(["B"]));
}

#[test]
fn a_won_label_stays_won_when_it_is_moved_or_made_stock() {
    let mut table = table("prizes = ['A', 'B']", &[1; 4]);
    table.must("configure", json!({ "prizes": [{ "name": "A", "note": "KEY" }, "B"] }));
    table.draw(json!({}));
    table.edit(&preset("prizes = ['B', 'A']"));
    assert_eq!(table.view()["prize"], "B");

    table.must(
        "configure",
        json!({ "prizes": [{ "name": "A", "quantity": 2 }, { "name": "B", "keys": ["KEY"] }] }),
    );
    assert_eq!(table.remaining(), json!([1, 0]));
}

#[test]
fn an_elimination_keeps_the_rule_that_its_field_was_seated_under() {
    let mut table = hall();
    table.must("configure", json!({ "mode": "elimination" }));
    table.draw(json!({}));
    assert_eq!(table.refusal("choose", json!({ "prize": "Console" })), "eliminating");
    table.must("choose", json!({ "prize": "Voucher" }));
    while !table.round.over {
        table.draw(json!({}));
    }
    assert_eq!((&table.view()["winners"][0]["prize"], table.remaining()), (&json!("Voucher"), json!([2, 1])));

    table.restart(HALL);
    assert_eq!(table.remaining(), json!([2, 1]), "the winner of a round that ended keeps the prize");
}

#[test]
fn the_closing_board_has_every_winner_by_prize_until_the_next_draw() {
    let mut table = hall();
    assert_eq!(table.refusal("all-winners", json!({})), "no_winners");
    let console = table.names(json!({ "prize": "Console" }));
    let vouchers = table.names(json!({ "prize": "Voucher" }));
    table.must("all-winners", json!({}));
    let prizes = json!([{ "prize": "Voucher", "emoji": "🎟️", "names": vouchers }, { "prize": "Console", "names": console }]);
    assert_eq!(table.view()["closing"], json!({ "prizes": prizes, "more": 0 }));
    table.draw(json!({}));
    assert_eq!(table.view()["closing"], Value::Null);
}

#[test]
fn a_bad_prize_is_placed_in_a_file_and_refused_in_a_request() {
    let keys = "prizes = [{ name = 'A', only = ['subs'], suspense_seconds = 61, keys = ['K'] }, 'a']";
    assert_eq!(testing::problems(&preset(keys)).len(), 4);
    let mut table = table("", &[1]);
    for prizes in [
        json!([{ "name": "A", "keys": ["K", " K"] }]),
        json!([{ "name": "A", "quantity": 1 }, "a"]),
        json!([{ "name": "A", "picture": "../a.png" }]),
        json!([{ "name": "A", "suspense_seconds": 61 }]),
    ] {
        assert_eq!(table.refusal("configure", json!({ "prizes": prizes })), "bad_request");
    }
}
