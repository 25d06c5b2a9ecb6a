use serde_json::{Value, json};

use super::*;
use crate::engine::testing::{Bench, problems};
use crate::engine::{Sampler, preset};

fn wheel(keys: &str) -> String {
    format!("game = 'wheel'\n{keys}")
}

fn shelve(bench: &mut Bench<Wheel>, id: &str, keys: &str) {
    let preset = preset::read(&wheel(keys)).preset.unwrap();
    bench.run(|game, _| Ok(game.keep_preset(id, &preset).unwrap())).unwrap();
}

fn column(view: &Value, key: &str) -> Value {
    view["slices"].as_array().unwrap().iter().map(|slice| slice[key].clone()).collect()
}

fn refusal(bench: &mut Bench<Wheel>, body: Value) -> &'static str {
    bench.send("draw", body).err().unwrap().code
}

#[test]
fn the_result_is_the_pick_on_the_record_and_comes_as_often_as_its_weight() {
    const SPINS: u64 = 600;
    for count in [2, 24, 200] {
        let mut dice = Sampler::new(&[count as u8; 32], b"");
        let weights: Vec<u64> = (0..count).map(|_| 1 + dice.below(9).pow(2)).collect();
        let slices =
            weights.iter().enumerate().map(|(at, weight)| format!("{{ name = 'S{at}', weight = {weight} }}"));
        let preset = wheel(&format!("slices = [{}]", slices.collect::<Vec<_>>().join(",")));
        let (mut bench, mut in_first_half) = (Bench::<Wheel>::new(&preset, count as u64), 0.0);
        for _ in 0..SPINS {
            let effects = bench.send("draw", json!({})).unwrap();
            let (drum, pick) = (&effects.drums[0].drum, effects.picks[0].1);
            assert_eq!(drum.items().iter().map(|item| item.weight).collect::<Vec<_>>(), weights);
            let result = &effects.reveal.unwrap().results[0];
            assert_eq!([&result["slice"], &result["name"]], [&json!(pick), &json!(drum.items()[pick].label)]);
            in_first_half += f64::from(pick < count / 2);
            // Keeps each spin as cheap as the first.
            bench.game.state.records.clear();
        }
        let chance = weights[..count / 2].iter().sum::<u64>() as f64 / weights.iter().sum::<u64>() as f64;
        let spread = (SPINS as f64 * chance * (1.0 - chance)).sqrt();
        assert!((in_first_half - SPINS as f64 * chance).abs() < 4.0 * spread, "{count} slices");
    }
}

#[test]
fn with_the_switch_each_slice_comes_up_once() {
    let preset = wheel("remove_drawn = true\nslices = ['A', 'A', { name = 'B', quantity = 5 }]");
    let mut bench = Bench::<Wheel>::new(&preset, 1);
    let mut drawn: Vec<_> = (0..3).map(|_| bench.draw(json!({}))[0]["slice"].as_u64().unwrap()).collect();
    drawn.sort();
    assert_eq!(drawn, [0, 1, 2]);
    assert_eq!(refusal(&mut bench, json!({})), "sold_out");
    assert_eq!((bench.game.next_step(&bench.round, false).name, bench.round.over), ("over", false));

    bench.edit(&wheel("remove_drawn = true\nslices = ['C', 'B', 'A']"));
    assert_eq!(column(&bench.view(), "percent"), json!([100.0, 0.0, 0.0]));
}

#[test]
fn each_wheel_keeps_its_own_stock_and_start_over_refills_only_the_one_shown() {
    const ONCE: &str = "remove_drawn = true\nslices = ['Mug', 'Cap']";
    let mut bench = Bench::<Wheel>::new(&wheel(ONCE), 2);
    shelve(&mut bench, "one", ONCE);
    shelve(&mut bench, "two", ONCE);
    for id in ["one", "two", "one"] {
        assert_eq!(bench.draw(json!({ "wheel": id }))[0]["wheel"], id);
    }
    assert_eq!(refusal(&mut bench, json!({})), "sold_out");
    assert_eq!(refusal(&mut bench, json!({ "wheel": "three" })), "not_found");

    let switch = bench.send("draw", json!({ "wheel": "two" })).unwrap().switch.unwrap();
    assert_eq!(
        column(&switch.view, "drawn").as_array().unwrap().iter().filter(|drawn| **drawn == 1).count(),
        1
    );
    let rules = bench.game.state.rules.clone();
    let restart = |game: &Wheel, turn: &mut Turn| {
        turn.preset = "two".into();
        game.restart(&rules, turn)
    };
    bench.run(restart).unwrap();
    assert_eq!(column(&bench.view(), "remaining"), json!([1, 1]));
    assert_eq!(refusal(&mut bench, json!({ "wheel": "one" })), "sold_out");
}

#[test]
fn only_a_prize_is_owed() {
    for (keys, is_won) in [("kind = 'task'\nslices = ['A', 'B']", false), ("slices = ['A', 'B']", true)] {
        let effects = Bench::<Wheel>::new(&wheel(keys), 3).send("draw", json!({ "for": "Ada" })).unwrap();
        assert_eq!((effects.outcomes[0].who.as_deref(), effects.outcomes[0].won), (Some("Ada"), is_won));
    }
    let nearly_blank = wheel("slices = ['A', { name = 'No', kind = 'blank', weight = 1000000 }]");
    assert!(!Bench::<Wheel>::new(&nearly_blank, 3).send("draw", json!({})).unwrap().outcomes[0].won);
}

#[test]
fn the_spin_is_as_long_as_the_host_set() {
    let mut bench = Bench::<Wheel>::new(&wheel("spin_seconds = 45\nslices = ['A', 'B']"), 4);
    let mut length =
        |speed| bench.send("draw", json!({ "speed": speed })).unwrap().reveal.unwrap().duration_ms;
    assert_eq!([length("show"), length("fast")], [45_000, FAST_MS]);
}

#[test]
fn a_wrong_preset_is_told_where_and_why() {
    let many = format!("slices = [{}]", "'A',".repeat(SLICES_MAX + 1));
    let long = format!("slices = ['A', '{}']", "я".repeat(81));
    for (keys, cause) in [
        ("slices = ['A']", "at least 2 slices"),
        ("slices = ['A', ' ']", "2:16: This slice has no name"),
        ("slices = ['A', { name = 'B', colour = 'red' }]", "such as \"#e23\""),
        ("slices = ['A', { name = 'B', color = '#e23' }]", "\"colour\""),
        ("spin_seconds = 61\nslices = ['A', 'B']", "from 2 to 60"),
        (
            "slices = [{ name = 'A', kind = 'blank' }, { name = 'B', kind = 'blank' }]",
            "Every slice is a blank",
        ),
        (&many, "200"),
        (&long, "80"),
    ] {
        let problems = problems(&wheel(keys));
        assert!(matches!(&problems[..], [only] if only.contains(cause)), "{cause}: {problems:?}");
    }
}
