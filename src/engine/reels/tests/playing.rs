//! Balances, bonuses, prizes and Auto. Most machines here show the same symbols at every stop.

use serde_json::{Value, json};

use super::super::{Reels, Spinner};
use super::{BUNDLED, preset};
use crate::engine::testing::{Bench, rules};
use crate::engine::{Change, Effects, Game, RowEdit, Scene};

const PICK: &str = "{id='S', kind='scatter', pick={count=3, prizes=[5, 10, 25], wait=7}}";

fn bench(keys: &str, strips: &str, symbols: &str) -> Bench<Reels> {
    Bench::new(&preset(keys, strips, symbols), 1)
}

fn refusal(bench: &mut Bench<Reels>, action: &str, body: Value) -> &'static str {
    bench.send(action, body).err().expect("a refusal").code
}

fn wake(bench: &mut Bench<Reels>) -> Option<Effects> {
    bench.now = bench.game.wake_at(&bench.round)?;
    Some(bench.run(|game, turn| game.wake(turn)).unwrap())
}

fn result(effects: Effects) -> Value {
    effects.reveal.unwrap().results.remove(0)
}

#[test]
fn the_stops_are_the_picks_and_the_balance_follows_them() {
    let mut bench = Bench::<Reels>::new(BUNDLED[1].0, 3);
    let (strips, mut coins) = (rules::<Reels>(BUNDLED[1].0).strips, 10_000);
    for _ in 0..100 {
        let effects = bench.send("draw", json!({})).unwrap();
        let stops: Vec<usize> = effects.picks.iter().map(|(_, stop)| *stop).collect();
        let result = result(effects);
        let shown = |(strip, stop): (&Vec<String>, &usize)| {
            json!(strip.iter().cycle().skip(*stop).take(3).collect::<Vec<_>>())
        };
        assert_eq!(
            (&result["stops"], &result["screen"]),
            (&json!(stops), &strips.iter().zip(&stops).map(shown).collect())
        );
        let won: u64 =
            result["wins"].as_array().unwrap().iter().map(|win| win["coins"].as_u64().unwrap()).sum();
        coins = coins + won - result["cost"].as_u64().unwrap();
        assert_eq!((&result["coins"], &bench.view()["coins"]), (&json!(won), &json!(coins)));
    }
}

#[test]
fn the_bet_is_the_line_bet_times_the_lines_that_are_on() {
    let mut bench = bench("lines = [[0,0,0], [1,1,1], [2,2,2]]", "aaa aaa aaa", "{id='a', pays={3=4}}");
    bench.send("bet", json!({ "bet": 5, "lines": [3, 1] })).unwrap();
    let result = &bench.draw(json!({}))[0];
    let lines: Vec<&Value> = result["wins"].as_array().unwrap().iter().map(|win| &win["line"]).collect();
    assert_eq!(json!([result["cost"], result["coins"], lines]), json!([10, 40, [1, 3]]));
    for body in [json!({ "bet": 3 }), json!({ "lines": 0 }), json!({ "lines": 4 }), json!({ "lines": [0] })] {
        assert_eq!(refusal(&mut bench, "bet", body), "bad_request");
    }
}

#[test]
fn each_spinner_has_a_balance_under_a_key_that_stays_private() {
    let mut bench = bench("cost = 30\ncoins = 50", "a.. a.. a..", "{id='a', pays={3=4}}");
    bench.draw(json!({ "for": "Ada" }));
    assert_eq!(refusal(&mut bench, "draw", json!({ "for": "@ADA" })), "no_coins");
    bench.draw(json!({ "for": "Ada", "house": true }));
    bench.draw(json!({ "for": "Ada", "id": "twitch:77", "house": true }));
    let effects = bench.send("draw", json!({ "for": "Bo", "id": "twitch:77", "house": true })).unwrap();

    let view = bench.view();
    assert_eq!(view["leaders"], json!([{ "name": "Bo", "coins": 58 }, { "name": "Ada", "coins": 28 }]));
    assert_eq!(
        (&view["coins"], bench.game.balance(Spinner::of(Some("Cy"), None).unwrap().as_ref())),
        (&json!(50), 50)
    );
    let reveal = effects.reveal.unwrap();
    assert!(
        !json!([view, effects.draw_fields, reveal.results, reveal.detail]).to_string().contains("twitch")
    );
    assert_eq!(refusal(&mut bench, "draw", json!({ "id": "twitch:77" })), "bad_request");

    bench.send("coins", json!({ "for": "ada", "coins": 99 })).unwrap();
    assert_eq!(bench.view()["leaders"][0]["coins"], 99);
    bench.run(|game, turn| game.restart(&game.machine.rules, turn)).unwrap();
    assert_eq!(bench.view()["leaders"], json!([]));
}

#[test]
fn a_pick_is_drawn_after_the_choice_and_only_by_its_spinner_or_the_host() {
    let mut bench = bench("cost = 10", "S.. S.. S..", PICK);
    assert_eq!(refusal(&mut bench, "pick", json!({})), "no_pick");
    assert_eq!(bench.send("draw", json!({ "for": "Ada" })).unwrap().picks.len(), 3);
    for (action, body, code) in [
        ("draw", json!({}), "bonus_open"),
        ("bet", json!({ "bet": 10 }), "bonus_open"),
        ("pick", json!({ "choice": 4 }), "bad_request"),
        ("pick", json!({ "choice": 1, "for": "Bo" }), "not_yours"),
    ] {
        assert_eq!(refusal(&mut bench, action, body), code);
    }
    bench
        .run(|game, turn| {
            Ok(game.edit(&game.machine.rules, turn).map_or(Change::none(), |_| panic!("taken")))
        })
        .unwrap();

    let effects = bench.send("pick", json!({ "choice": 3, "for": "ada" })).unwrap();
    let coins = [50, 100, 250][effects.picks[0].1];
    assert_eq!((effects.picks.len(), &result(effects)["coins"]), (1, &json!(coins)));
    assert_eq!(
        (&bench.view()["spinner"]["coins"], &bench.view()["bonus"]),
        (&json!(9990 + coins), &Value::Null)
    );
}

#[test]
fn an_open_pick_outlives_a_restart_and_then_picks_itself() {
    let text = preset("", "S.. S.. S..", PICK);
    let mut bench = Bench::<Reels>::new(&text, 1);
    bench.draw(json!({}));
    assert_eq!(bench.game.wake_at(&bench.round), Some(bench.game.state.rests_at + 7000));

    let (before, Some(RowEdit::Put { list, id, row })) =
        (bench.view(), Reels::default().set_up(&rules::<Reels>(&text), None))
    else {
        panic!("no setup")
    };
    bench.game = Reels::new(serde_json::from_value(json!(bench.game.state)).unwrap());
    let row = serde_json::from_value(json!(row)).unwrap();
    bench.game.apply(Change { state: None, rows: vec![RowEdit::Put { list, id, row }] });
    assert_eq!(bench.view(), before);

    bench.now = 1_000_000;
    bench.run(|game, turn| Ok(game.resume(turn))).unwrap();
    assert_eq!((result(wake(&mut bench).unwrap())["choice"].as_u64(), bench.now), (Some(2), 1_020_000));
    assert!(wake(&mut bench).is_none());
}

#[test]
fn free_spins_cost_nothing_multiply_every_win_and_retrigger() {
    let symbols = "{id='a', pays={3=1}}, {id='S', kind='scatter', pays={1=2}, free_spins={count=1, spins=2, multiplier=3}}";
    let mut bench = bench("cost = 10", "aaa aaa aaa Sbcdefghij", &symbols.replace("3=1", "3=1, 4=1"));
    let mut retriggers = 0;
    for _ in 0..60 {
        let mut left = bench.draw(json!({}))[0]["free_spins"].as_u64().unwrap();
        let mut total = 0;
        while let Some(effects) = wake(&mut bench) {
            let result = result(effects);
            let more = result["free_spins"].as_u64().unwrap();
            let coins = 3 * (27 + if more > 0 { 20 } else { 0 });
            (left, total, retriggers) = (left - 1 + more, total + coins, retriggers + more / 2);
            let told = json!([result["cost"], result["coins"], result["free_total"]]);
            assert_eq!(told, json!([0, coins, (left == 0).then_some(total)]));
        }
        assert_eq!(left, 0);
    }
    assert!(retriggers > 0);
}

#[test]
fn a_stream_prize_runs_out_and_an_edit_does_not_bring_it_back() {
    let text = |prizes: &str| {
        preset(&format!("lines = 9\nprizes = [{prizes}]"), "aaa aaa aaa", "{id='a', pays={2=1, 3=1}}")
    };
    let (key, hug) = ("{name='Key', symbol='a', length=3, quantity=2}", "{name='Hug', symbol='a', length=2}");
    let mut bench = Bench::<Reels>::new(&text(&format!("{hug}, {key}")), 1);
    for expected in ["Key", "Key", "Hug"] {
        let outcomes = bench.send("draw", json!({ "for": "Ada" })).unwrap().outcomes;
        let won: Vec<_> = outcomes.iter().filter(|line| line.won).map(|line| line.what.as_str()).collect();
        assert_eq!(won, [expected]);
    }
    bench.edit(&text(&key.replace("length=3, quantity=2", "length=2, quantity=3")));
    assert_eq!(bench.view()["prizes"][0]["remaining"], 1);
    bench.edit(&text(&key.replace("Key", "Console")));
    assert_eq!(bench.view()["prizes"][0]["remaining"], 2);
    bench.edit(&text(key));
    assert_eq!(bench.view()["prizes"][0]["remaining"], 0);
}

#[test]
fn auto_stops_at_its_count_on_an_empty_balance_and_on_a_press() {
    for (spins, played) in [(3, 3), (50, 4)] {
        let mut bench = bench("cost = 25\ncoins = 110", "... ... ...", "");
        bench.send("auto", json!({ "spins": spins })).unwrap();
        while wake(&mut bench).is_some() {}
        assert_eq!((bench.round.draws, &bench.view()["auto"]), (played, &Value::Null));
    }
    for press in ["stop", "draw"] {
        let mut bench = bench("", "... ... ...", "");
        bench.send("auto", json!({ "spins": 9 })).unwrap();
        assert_eq!(bench.view()["auto"], json!({ "left": 8 }));
        bench.send(press, json!({})).unwrap();
        assert!(wake(&mut bench).is_none());
    }
}

#[test]
fn auto_stops_on_a_bonus_but_does_not_say_so_during_the_show() {
    let mut bench = bench("", "S.. S.. S..", PICK);
    bench.send("auto", json!({ "spins": 9 })).unwrap();
    let told = |showing| json!(bench.game.live_view(Scene { showing, ..bench.scene() }))["auto"].clone();
    assert_eq!((told(true), told(false)), (json!({ "left": 8 }), Value::Null));
    while wake(&mut bench).is_some() {}
    assert_eq!(bench.round.draws, 2);
}

#[test]
fn a_win_below_the_stake_is_small_and_the_show_is_as_long_whatever_is_won() {
    let shows = [(0, "none"), (9, "small"), (10, "win"), (100, "big")].map(|(pay, tier)| {
        let mut bench = bench("cost = 10", "a.. a.. a..", &format!("{{id='a', pays={{3={pay}}}}}"));
        let reveal = bench.send("draw", json!({})).unwrap().reveal.unwrap();
        assert_eq!(reveal.results[0]["tier"], tier);
        reveal.duration_ms
    });
    assert_eq!(shows, [shows[0]; 4]);
}

#[test]
fn odds_that_were_prepared_are_not_worked_out_again() {
    use crate::engine::Upcoming;
    let text = include_str!("../../../../presets/harbour.toml");
    let (game, rules) = (Reels::default(), rules::<Reels>(text));
    game.prepare(Upcoming::Round(&rules)).expect("a new machine has odds to work out")();
    assert!(game.prepare(Upcoming::Round(&rules)).is_none());
    assert_eq!(json!(game.worked_out.figures(&rules, &[])), Bench::<Reels>::new(text, 1).view()["odds"]);
}
