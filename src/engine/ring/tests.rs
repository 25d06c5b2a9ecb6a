use serde_json::{Value, json};

use super::Ring;
use crate::engine::preset;
use crate::engine::testing::{Bench, problems};

fn ring(cells: &str) -> String {
    format!("game = \"ring\"\ncells = [{cells}]")
}

fn column(view: &Value, field: &str) -> Value {
    view["cells"].as_array().unwrap().iter().filter_map(|cell| cell.get(field).cloned()).collect()
}

#[test]
fn chances_follow_weights_and_ignore_quantities() {
    let preset = ring(
        r#"{name="A", weight=1, quantity=999}, {name=""}, {name="B", weight=2}, {name="C", weight=5, kind="blank"}"#,
    );
    let mut bench = Bench::<Ring>::new(&preset, 1);
    assert_eq!(column(&bench.view(), "percent"), json!([12.5, 25.0, 62.5]));
    assert_eq!((&bench.view()["cells"][1], &bench.view()["blank_percent"]), (&Value::Null, &json!(62.5)));

    for _ in 0..400 {
        bench.draw(json!({ "count": 10 }));
    }
    for (drawn, expected) in column(&bench.view(), "drawn").as_array().unwrap().iter().zip([500, 1000, 2500])
    {
        assert!(drawn.as_u64().unwrap().abs_diff(expected) < 110, "{drawn} against {expected}");
    }
}

#[test]
fn a_press_of_ten_stops_with_the_last_prize_and_ends_the_round() {
    let preset = ring(r#"{name="A", quantity=2}, {name="B", quantity=1}, {name="No", kind="blank"}"#);
    for seed in 0..50 {
        let mut bench = Bench::<Ring>::new(&preset, seed);
        let mut results = Vec::new();
        while !bench.round.over {
            results.extend(bench.draw(json!({ "count": 10 })));
        }
        assert_eq!(results.iter().filter(|result| result["kind"] == "prize").count(), 3);
        assert_eq!(results.last().unwrap()["kind"], "prize");
        assert_eq!(column(&bench.view(), "percent"), json!([0.0, 0.0, 100.0]));
        assert_eq!(bench.send("draw", json!({})).err().unwrap().code, "round_over");
    }
}

#[test]
fn stock_follows_a_prize_through_every_edit() {
    let (mug, key) = (r#"{name="Mug"}"#, r#"{name="Key", weight=1000000, quantity=1}"#);
    let mut bench = Bench::<Ring>::new(&ring(&format!(r#"{{name="Pen"}}, {key}, {mug}"#)), 1);
    assert_eq!(bench.draw(json!({ "for": "ada@example.com" }))[0]["name"], "Key");

    bench.edit(&ring(&format!("{key}, {mug}")));
    assert_eq!(column(&bench.view(), "remaining"), json!([0, null]));
    assert_eq!(column(&bench.view(), "drawn"), json!([1, 0]));

    bench.edit(&ring(&format!(r#"{{name="Console", quantity=1}}, {mug}"#)));
    let view = bench.view();
    assert_eq!((column(&view, "remaining"), column(&view, "drawn")), (json!([1, null]), json!([0, 0])));
    assert_eq!(view["retired"], json!([{ "name": "Key", "drawn": 1 }]));
    assert_eq!(
        view["log"],
        json!([{ "cell": 1, "name": "Key", "kind": "prize", "for": "a***@example.com" }])
    );

    bench.edit(&ring(&format!("{mug}, {key}")));
    assert_eq!(column(&bench.view(), "remaining"), json!([null, 0]));
}

#[test]
fn more_stock_reopens_a_round_that_sold_out_but_not_one_that_the_host_ended() {
    let with = |count| {
        ring(&format!(r#"{{name="Key", weight=1000000, quantity={count}}}, {{name="No", kind="blank"}}"#))
    };
    let mut bench = Bench::<Ring>::new(&with(3), 1);
    bench.draw(json!({ "count": 2 }));
    bench.edit(&with(1));
    assert_eq!((bench.round.over, &bench.view()["cells"][0]["quantity"]), (true, &json!(2)));
    bench.edit(&with(3));
    assert!(!bench.round.over);

    bench.round.over = true;
    bench.edit(&with(4));
    assert!(bench.round.over);
}

#[test]
fn every_problem_is_reported_with_its_place_and_remedy() {
    let text = "game = \"ring\"\n\n[[cells]]\nname = \"Candy\"\nwieght = 5\n\n[[cells]]\nname = \"Key\"\n\
                weight = -2\nkind = \"blnak\"\nquantity = \"6\"\npicture = \"../secret.png\"\n";
    assert_eq!(
        problems(text),
        [
            "5:1: There is no key \"wieght\". Did you mean \"weight\"?",
            "9:10: \"weight\" is -2, but it must be a whole number from 1 to 1000000.",
            "10:8: \"kind\" is \"blnak\", but it must be one of \"prize\", \"blank\" (did you mean \"blank\"?).",
            "11:12: \"quantity\" is \"6\", but it must be a whole number from 1 to 999, without quotes.",
            "12:11: \"picture\" is \"../secret.png\", but it must be the name of a PNG, JPEG, GIF or WebP file \
             inside the “presets” folder, such as \"cat.png\".",
        ]
    );
}

#[test]
fn a_misspelt_required_key_is_one_problem() {
    let said = problems("game = \"ring\"\n[[cell]]\nname = \"A\"");
    assert_eq!(said, ["2:3: There is no key \"cell\". Did you mean \"cells\"?"]);
}

#[test]
fn a_board_needs_two_named_cells_and_a_prize() {
    assert!(problems(&ring(r#"{name="A"}, {name=" "}"#))[0].contains("at least 2 named cells"));
    assert!(problems(&ring(r#"{name="A", kind="blank"}, {name="B", kind="blank"}"#))[0].contains("prize"));
    assert!(problems(&ring(&r#"{name="A"},"#.repeat(9)))[0].contains("at most 8"));
}

#[test]
fn a_name_is_measured_as_a_reader_counts() {
    let named = |count| ring(&format!("{{name=\"{}\"}}, {{name=\"B\"}}", "👨‍👩‍👧‍👦".repeat(count)));
    assert_eq!(problems(&named(24)), [""; 0]);
    assert!(problems(&named(25))[0].contains("25 characters"));
}

#[test]
fn a_third_blank_gets_advice_only() {
    let reading =
        preset::read(&ring(&format!("{} {{name=\"A\"}}", r#"{name="No", kind="blank"},"#.repeat(3))));
    assert!(reading.preset.is_some());
    assert_eq!(reading.advice[0].message.key, "ring.many_blanks");
}

#[test]
fn a_cell_that_has_lost_its_name_is_pointed_out() {
    let reading = preset::read(&ring(r#"{name="A"}, {name="B"}, {name=""}, {weight=5}"#));
    assert_eq!(reading.advice.iter().map(|remark| &*remark.path).collect::<Vec<_>>(), ["cells.3"]);
}
