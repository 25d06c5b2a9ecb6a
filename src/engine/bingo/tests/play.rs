//! Calling, dealing and winning.

use super::*;
use crate::engine::Effects;

/// The numbers that each line of a printed card still lacks.
fn lacking(card: &Value, called: &[u8]) -> Vec<Vec<u8>> {
    let rows: Vec<Vec<Option<u8>>> = serde_json::from_value(card["rows"].clone()).unwrap();
    let mut lines = rows.clone();
    if rows.len() == 5 {
        lines.extend((0..5).map(|column| rows.iter().map(|row| row[column]).collect()));
        lines.extend([(0..5).map(|i| rows[i][i]).collect(), (0..5).map(|i| rows[i][4 - i]).collect()]);
    }
    lines
        .iter()
        .map(|line| line.iter().flatten().copied().filter(|n| !called.contains(n)).collect())
        .collect()
}

fn draw_until_won(bench: &mut Bench<Bingo>) -> Effects {
    loop {
        let effects = bench.send("draw", json!({})).unwrap();
        if bench.game.win().is_some() {
            return effects;
        }
    }
}

#[test]
fn every_ball_comes_once_with_its_letter_and_then_the_round_is_over() {
    let mut bench = Bench::<Bingo>::new(&preset(75, "['line']"), 1);
    let mut results: Vec<Value> = (0..75).flat_map(|_| bench.draw(json!({}))).collect();
    results.sort_by_key(|result| result["ball"].as_u64());
    for (ball, letter) in (1..).zip("BINGO".chars().flat_map(|letter| [letter; 15])) {
        assert_eq!(results[ball - 1], json!({ "ball": ball, "call": format!("{letter} {ball}") }));
    }
    assert_eq!(refusal(&mut bench, "draw", json!({})), "round_over");
    assert_eq!(json!(bench.game.result(32, Language::Russian))["call"], "Н-32");
}

#[test]
fn ninety_ball_calls_have_nicknames_where_the_language_has_them() {
    let game = Bench::<Bingo>::new(&preset(90, "['line']"), 1).game;
    assert_eq!(
        json!(game.result(22, Language::English)),
        json!({ "ball": 22, "call": "22", "nickname": "Two little ducks" })
    );
    assert!((1..=90).all(|ball| json!(game.result(ball, Language::English))["nickname"].is_string()));
    assert_eq!(json!(game.result(5, Language::Russian)), json!({ "ball": 5, "call": "5" }));
}

#[test]
fn the_code_owes_nothing_to_the_key() {
    let code = |seed| Bench::<Bingo>::new(&preset(75, "['line']"), seed).view()["code"].clone();
    assert_eq!(code(1), code(2));
}

#[test]
fn winners_needs_and_chances_are_those_read_off_the_printed_cards() {
    for seed in 0..12 {
        let mut bench = with_players(&preset(if seed % 2 == 0 { 75 } else { 90 }, "['line']"), 30, seed);
        let cards = get(&bench, "cards")["cards"].as_array().unwrap().clone();
        while bench.game.win().is_none() {
            bench.draw(json!({}));
            let (view, called) = (bench.view(), &bench.game.state.called);
            let lines: Vec<_> = cards.iter().map(|card| lacking(card, called)).collect();
            let needs: Vec<usize> =
                lines.iter().map(|lines| lines.iter().map(Vec::len).min().unwrap()).collect();
            let with = |need| -> Vec<u32> {
                (1..).zip(&needs).filter(|(_, n)| **n == need).map(|(i, _)| i).collect()
            };
            assert_eq!(view["needs"], json!((0..25).map(|need| with(need).len()).collect::<Vec<_>>()));
            let closest: Vec<String> = (0..6).flat_map(with).take(5).map(|i| format!("P{i}")).collect();
            assert_eq!(
                view["closest"].as_array().unwrap().iter().map(|c| &c["name"]).collect::<Vec<_>>(),
                closest.iter().collect::<Vec<_>>()
            );
            let winners =
                bench.game.win().iter().flat_map(|win| &win.winners).map(|w| w.card).collect::<Vec<_>>();
            assert_eq!(winners, with(0), "seed {seed}");
            let awaited: std::collections::HashSet<_> =
                lines.iter().flatten().filter(|l| l.len() == 1).collect();
            assert_eq!(view["winning_balls"], json!(winners.is_empty().then_some(awaited.len())));
        }
    }
}

#[test]
fn a_game_made_from_its_stored_state_is_marked_the_same() {
    let mut bench = with_players(&preset(75, "['line', 'two-lines']"), 40, 3);
    for _ in 0..45 {
        bench.draw(json!({}));
        let (live, stored) = (&bench.game.deck, Bingo::new(bench.game.state.clone()).deck);
        assert_eq!(live.counts(), stored.counts());
    }
}

#[test]
fn stages_follow_each_other_and_the_last_win_stops_no_draw() {
    let stages = "[{ pattern = 'line', prize = 'Mug' }, 'two-lines', 'full-house']";
    let mut bench = with_players(&preset(90, stages), 1, 5);
    for (stage, what) in ["Mug (One line)", "Two lines", "Full house"].into_iter().enumerate() {
        let won = draw_until_won(&mut bench).outcomes.pop().unwrap();
        assert_eq!((won.who.as_deref(), won.what.as_str(), won.won), (Some("P1"), what, true));
        assert_eq!(bench.view()["stage"], stage);
        assert_eq!(get(&bench, "cards/1")["call"], bench.round.draws);
    }
    while !bench.round.over {
        assert_eq!(bench.send("draw", json!({})).unwrap().outcomes.len(), 1);
    }
    assert_eq!((bench.round.draws, refusal(&mut bench, "next", json!({}))), (90, "last_stage"));
}

#[test]
fn a_pattern_that_was_made_before_its_stage_goes_to_whoever_made_it_first() {
    let mut bench = with_players(&preset(75, "['coverall', 'line']"), 20, 2);
    (0..45).for_each(|_| drop(bench.draw(json!({}))));
    assert_eq!(bench.send("next", json!({})).unwrap().notes_before[0].kind, "skip");
    let call = |card: u32| get(&bench, &format!("cards/{card}"))["call"].as_u64();
    let winner = bench.game.win().unwrap().winners[0].card;
    assert_eq!(call(winner), (1..=20).filter_map(call).min());
    assert!((1..=20).filter_map(call).max() > call(winner));
}

#[test]
fn a_tie_is_shared_until_a_recorded_draw_breaks_it() {
    let corner = "[{ shape = ['#....', '.....', '.....', '.....', '.....'] }]";
    let mut bench = with_players(&preset(75, corner), 90, 4);
    let shared = draw_until_won(&mut bench).outcomes.iter().filter(|outcome| outcome.won).count();
    assert!(shared > 1 && bench.view()["stages"][0]["win"]["count"] == shared);

    let effects = bench.send("tiebreak", json!({})).unwrap();
    let drum = effects.drums[0].drum.items();
    let win = &bench.view()["stages"][0]["win"];
    assert_eq!((drum.len(), &win["count"], &win["drawn_from"]), (shared, &json!(1), &json!(shared)));
    assert_eq!(win["winners"][0]["name"], drum[effects.picks[0].1].label);
    assert_eq!(effects.replaced.len(), shared - 1);
    assert!(effects.replaced.iter().all(|(lost, _)| json!(lost.who) != win["winners"][0]["name"]));
    assert_eq!(refusal(&mut bench, "tiebreak", json!({})), "no_tie");
}

#[test]
fn a_paper_card_wins_only_when_it_is_claimed_and_has_the_pattern() {
    let mut bench = Bench::<Bingo>::new(&preset(75, "['line', 'coverall']"), 6);
    bench.send("cards", json!({ "count": 1 })).unwrap();
    while get(&bench, "cards/1")["wins"] == false {
        assert_eq!(refusal(&mut bench, "award", json!({ "card": 1 })), "no_win");
        bench.draw(json!({}));
    }
    let in_the_air = Scene { showing: true, ..bench.scene() };
    let query = Query { path: "cards/1".into(), ..Query::default() };
    assert_eq!(bench.game.query(&query, in_the_air).unwrap()["wins"], false);

    let call = bench.round.draws;
    bench.draw(json!({}));
    assert!(bench.game.win().is_none() && get(&bench, "cards/1")["call"] == call);
    assert_eq!(refusal(&mut bench, "award", json!({ "card": 2 })), "not_found");
    let effects = bench.send("award", json!({ "card": 1, "name": "Bo" })).unwrap();
    assert_eq!(effects.outcomes[0].who.as_deref(), Some("Bo"));
    assert_eq!(refusal(&mut bench, "award", json!({ "card": 1 })), "already_won");
}

#[test]
fn with_claims_on_a_named_card_waits_to_be_awarded() {
    let mut bench = with_players(&(preset(75, "['line']") + "\nclaims = true"), 1, 6);
    (0..75).for_each(|_| drop(bench.draw(json!({}))));
    assert!(bench.game.win().is_none());
    assert_eq!(bench.send("award", json!({ "card": 1 })).unwrap().outcomes[0].who.as_deref(), Some("P1"));
}

#[test]
fn the_auto_caller_keeps_time_and_stops_at_a_win_without_giving_it_away() {
    let mut bench = with_players(&preset(75, "['line']"), 5, 7);
    bench.send("auto", json!({ "running": true, "seconds": 5 })).unwrap();
    while let Some(due) = bench.game.wake_at(&bench.round) {
        assert_eq!(due, bench.round.draws * 5000);
        bench.now = due;
        bench.run(|game, turn| game.wake(turn)).unwrap();
    }
    assert_eq!(bench.game.win().unwrap().at as u64, bench.round.draws);
    let auto = |showing| json!(bench.game.live_view(Scene { showing, ..bench.scene() }))["auto"].clone();
    assert_eq!(auto(true), json!({ "running": true, "seconds": 5, "next_at": bench.now + 5000 }));
    assert_eq!(auto(false)["running"], false);

    bench.send("auto", json!({ "running": true })).unwrap();
    bench.run(|game, turn| Ok(game.resume(turn))).unwrap();
    assert_eq!(bench.game.wake_at(&bench.round), None);
    assert_eq!(refusal(&mut bench, "auto", json!({ "seconds": 0 })), "bad_request");
}

#[test]
fn the_first_ball_records_the_holders_and_no_private_id_is_published() {
    let mut bench = Bench::<Bingo>::new(&preset(75, "['line']"), 1);
    let ada = |id: &str| Holder { name: "Ada".into(), id: Some(id.into()), login: None };
    let holders = vec![ada("twitch:1"), ada("twitch:2"), ada("twitch:1")];
    bench.run(|game, turn| game.deal(holders, 2, turn)).unwrap();
    assert_eq!(bench.game.cards_of("twitch:2"), [3, 4]);
    let note = bench.send("draw", json!({})).unwrap().notes_before.remove(0).fields;
    assert_eq!(note["holders"], json!([[1, "Ada"], [2, "Ada"], [3, "Ada"], [4, "Ada"]]));
    assert_eq!(note["code"], bench.view()["code"]);
    assert_eq!(bench.view()["closest"].as_array().unwrap().len(), 2);
    assert!(!json!([note, bench.view(), get(&bench, "cards")]).to_string().contains("twitch:"));
}

#[test]
fn latecomers_wait_and_the_host_chooses_what_else_carries_over() {
    for (keep, names, same_code) in [
        ("nothing", json!(["Late"]), false),
        ("players", json!(["P1", "Late"]), false),
        ("cards", json!(["P1", null, "Late"]), true),
    ] {
        let mut bench = with_players(&preset(90, "['line']"), 1, 1);
        bench.send("cards", json!({ "count": 1 })).unwrap();
        bench.draw(json!({}));
        assert_eq!(refusal(&mut bench, "cards", json!({ "count": 1 })), "cards_closed");
        let answer = bench.send("players", json!({ "names": ["p1", "Late", " "] })).unwrap().answer;
        assert_eq!(Value::from(answer), json!({ "dealt": 0, "waiting": 1, "already": 1 }));
        let before = get(&bench, "cards");
        bench.send("carry", json!({ "keep": keep })).unwrap();
        restart(&mut bench);

        let after = get(&bench, "cards");
        assert_eq!(
            after["cards"].as_array().unwrap().iter().map(|c| c["name"].clone()).collect::<Value>(),
            names
        );
        assert_eq!(after["cards"][0]["rows"] == before["cards"][0]["rows"], same_code);
        assert_eq!((&bench.view()["waiting"], &bench.view()["remaining"]), (&json!(0), &json!(90)));
    }
}

#[test]
fn an_old_set_comes_back_by_its_code() {
    let mut bench = Bench::<Bingo>::new(&preset(75, "['line']"), 1);
    let printed = bench.send("cards", json!({ "count": 2 })).unwrap().answer;
    restart(&mut bench);
    assert_eq!(refusal(&mut bench, "clear", json!({ "code": "90-1234-5678" })), "bad_request");
    bench.send("clear", json!({ "code": printed["code"] })).unwrap();
    assert_eq!(bench.send("cards", json!({ "count": 2 })).unwrap().answer, printed);
}

#[test]
fn dealing_stops_at_the_limits() {
    let mut bench = with_players(&preset(75, "['line']"), 1, 1);
    assert_eq!(refusal(&mut bench, "cards", json!({ "count": CARDS_MAX })), "too_many_cards");
    for count in [0, CARDS_MAX + 1] {
        assert_eq!(refusal(&mut bench, "cards", json!({ "count": count })), "bad_request");
    }
    assert_eq!(refusal(&mut bench, "players", json!({ "names": ["A"], "each": 7 })), "bad_request");
    assert_eq!(refusal(&mut bench, "players", json!({ "names": ["A".repeat(101)] })), "bad_request");
}

#[test]
fn a_player_who_would_be_dropped_can_sign_up_again_and_is_dealt_once() {
    for keep in ["nothing", "players"] {
        let mut bench = with_players(&preset(75, "['line']"), 1, 1);
        bench.send("carry", json!({ "keep": "nothing" })).unwrap();
        bench.draw(json!({}));
        bench.send("players", json!({ "names": ["P1"] })).unwrap();
        bench.send("carry", json!({ "keep": keep })).unwrap();
        restart(&mut bench);
        assert_eq!(bench.game.cards_of("name:p1"), [1], "{keep}");
    }
}
