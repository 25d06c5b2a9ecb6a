//! A unit, and a key, goes out once, whatever is pressed. Each win has a state.

use serde_json::{Value, json};

use crate::formats::released_stream;
use crate::harness::{Server, eventually_so};
use crate::picker::{draw, redraw, with_names};
use crate::ring::ENDLESS;

fn with_keys(keys: &[&str]) -> Server {
    let server = with_names(&["Ada", "Bo", "Cy", "Di", "Ed"], "");
    server.post("/api/picker/configure", json!({ "prizes": [{ "name": "Hades", "keys": keys }] })).ok();
    server
}

fn wins(server: &Server, query: &str) -> Vec<Value> {
    serde_json::from_value(server.get(&format!("/api/wins?{query}")).ok()["wins"].take()).unwrap()
}

/// Each win's state and key, oldest first.
fn states(server: &Server) -> Value {
    wins(server, "").iter().rev().map(|win| json!([win["state"], win["key"]])).collect()
}

fn newest(server: &Server) -> String {
    format!("/api/wins/{}", wins(server, "")[0]["id"])
}

fn remaining(server: &Server) -> Value {
    server.view("picker")["stock"][0]["remaining"].take()
}

#[test]
fn a_won_key_is_not_offered_again_after_a_new_giveaway_a_change_of_mode_or_a_second_paste() {
    let server = with_keys(&["KEY-A", "KEY-B", "KEY-C"]);
    draw(&server, 1);
    for mode in ["teams", "winners"] {
        server.post("/api/picker/configure", json!({ "mode": mode })).ok();
    }
    draw(&server, 1);
    server.post("/api/picker/clear", json!({})).ok();
    let again = json!([{ "name": "Hades II", "keys": ["KEY-A", "KEY-B", "KEY-C"] }]);
    server.post("/api/picker/configure", json!({ "prizes": again })).ok();
    let server = server.kill_and_restart();
    server.post("/api/picker/add", json!({ "name": "Flo" })).ok();

    let answer = server.post("/api/picker/draw", json!({ "prize": "Hades II", "speed": "instant" })).ok();

    assert_eq!(answer["results"], json!([{ "name": "Flo", "prize": "Hades II" }]));
    assert_eq!(states(&server), json!([["owed", "KEY-A"], ["owed", "KEY-B"], ["owed", "KEY-C"]]));
    server.post("/api/picker/draw", json!({ "prize": "Hades II" })).refused(409, "sold_out");
    let routes = ["picker", "picker/places", "ledger", "winners.csv", "rounds", "recap"];
    let published = routes.map(|route| server.get(&format!("/api/{route}")).text()).concat();
    assert!(!(published + &server.output()).contains("KEY-"));
}

#[test]
fn starting_over_voids_what_is_not_delivered_and_takes_back_only_keys_that_nobody_saw() {
    let server = with_keys(&["A", "B", "C"]);
    draw(&server, 1);
    server.post(&newest(&server), json!({ "state": "delivered" })).ok();
    draw(&server, 1);
    assert_eq!(server.post(&format!("{}/key", newest(&server)), json!({})).ok()["key"], "B");
    draw(&server, 1);

    server.post("/api/picker/restart", json!({})).ok();

    assert_eq!(remaining(&server), 1);
    server.post(&newest(&server), json!({ "state": "delivered" })).refused(409, "win_closed");
    draw(&server, 3);
    assert_eq!(states(&server), json!([["delivered", "A"], ["void", "B"], ["void", null], ["owed", "C"]]));
}

#[test]
fn a_reroll_passes_on_a_key_only_if_nobody_saw_it() {
    let server = with_keys(&["A", "B"]);
    draw(&server, 1);
    redraw(&server, 1);
    assert_eq!((states(&server), remaining(&server)), (json!([["replaced", null], ["owed", "A"]]), json!(1)));

    for _ in 0..2 {
        server.post(&format!("{}/key", newest(&server)), json!({})).ok();
        redraw(&server, 1);
    }
    let expected = json!([["replaced", null], ["replaced", "A"], ["replaced", "B"], ["owed", null]]);
    assert_eq!((states(&server), remaining(&server)), (expected, json!(0)));
}

#[test]
fn a_reroll_names_its_person_and_asks_before_it_takes_a_delivered_prize() {
    let server = with_names(&["Ada", "Bo", "Cy", "Di"], "prizes = [{ name = 'Mug', quantity = 2 }]");
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    let reroll = |name: &Value, confirm| {
        server.post("/api/picker/redraw", json!({ "place": 1, "name": name, "confirm": confirm }))
    };
    let first = json!(draw(&server, 1)[0]);
    let second = reroll(&first, false).ok()["results"][0]["name"].take();
    reroll(&first, false).refused(409, "winner_changed");

    server.post(&newest(&server), json!({ "state": "delivered" })).ok();
    reroll(&second, false).refused(409, "needs_confirm");
    let third = reroll(&second, true).ok()["results"][0]["name"].take();
    assert_eq!(remaining(&server), 0, "the mug that was delivered is gone");
    server.post(&newest(&server), json!({ "state": "delivered" })).ok();
    reroll(&third, true).refused(409, "sold_out");
}

#[test]
fn voiding_a_win_of_an_earlier_giveaway_puts_its_key_back_once() {
    let server = with_keys(&["A"]);
    draw(&server, 1);
    server.post("/api/picker/clear", json!({})).ok();
    server.post(&newest(&server), json!({ "state": "unclaimed" })).ok();
    assert_eq!((wins(&server, "state=unclaimed").len(), remaining(&server)), (1, json!(0)));
    let voided = newest(&server);
    server.post(&voided, json!({ "state": "void" })).ok();
    server.post("/api/picker/add", json!({ "name": "Flo" })).ok();
    draw(&server, 1);

    server.post(&voided, json!({ "state": "void" })).ok();

    assert_eq!((states(&server), remaining(&server)), (json!([["void", null], ["owed", "A"]]), json!(0)));
    assert_eq!(server.get("/api/rounds?state=void").ok()["total"], 1);
    server.get("/api/wins?state=lost").refused(400, "bad_request");
}

#[test]
fn a_chat_winner_can_be_found_by_login_which_stays_out_of_what_is_public() {
    let server = with_names(&[], "prizes = ['Mug']");
    server.post("/api/picker/open", json!({})).ok();
    from_chat(&server, json!({ "text": "!join" }));
    server.view_when("picker", |view| view["entrants"] == 1);
    draw(&server, 1);

    let win = &wins(&server, "search=ZOE_9")[0];
    assert_eq!(json!([win["name"], win["login"], win["platform"]]), json!(["Zoë", "zoe_99", "kick"]));
    assert_eq!(server.get("/api/rounds?search=zoe_99").ok()["total"], 1);
    assert!(server.get("/api/winners.csv").text().ends_with(",Owed,zoe_99,kick\r\n"));
    for route in ["ledger", "picker", "recap"] {
        assert!(!server.get(&format!("/api/{route}")).text().contains("zoe_99"), "{route}");
    }
}

fn from_chat(server: &Server, fields: Value) {
    let mut message = json!({ "platform": "kick", "user_id": "7", "login": "zoe_99", "name": "Zoë" });
    message.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    server.post("/api/chat/message", message).ok();
}

#[test]
fn a_banned_winner_s_key_goes_back_into_stock() {
    let server = with_keys(&["A"]);
    server.post("/api/picker/clear", json!({})).ok();
    server.post("/api/picker/open", json!({})).ok();
    from_chat(&server, json!({ "text": "!join" }));
    server.view_when("picker", |view| view["entrants"] == 1);
    draw(&server, 1);

    from_chat(&server, json!({ "kind": "ban" }));

    eventually_so(|| states(&server), |states| *states == json!([["void", null]]));
    assert_eq!(remaining(&server), 1);
}

#[test]
fn a_win_from_a_viewer_s_turn_has_their_login() {
    let server = Server::start();
    server.load("ring", ENDLESS);
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    server.post("/api/audience/options", json!({ "ring": { "command": true } })).ok();
    from_chat(&server, json!({ "text": "!draw" }));
    server.view_when("ring", |view| view["draws"] == 1);
    server.post("/api/ring/draw", json!({ "for": "Zoë" })).ok();

    let logins: Value = wins(&server, "game=ring").iter().map(|win| win["login"].clone()).collect();
    assert_eq!(logins, json!([null, "zoe_99"]));
}

#[test]
fn tonight_s_winners_stay_out_of_a_new_round_only_if_that_is_asked_for() {
    for keeps_out in [false, true] {
        for action in ["restart", "load", "configure"] {
            let server = with_names(&["Ada", "Bo", "Cy"], "");
            draw(&server, 1);
            let mut body = match action {
                "load" => json!({ "preset": server.view("picker")["preset"], "confirm": true }),
                "configure" => json!({ "mode": "elimination" }),
                _ => json!({}),
            };
            if keeps_out {
                body["keep_winners_out"] = true.into();
            }
            server.post(&format!("/api/picker/{action}"), body).ok();
            assert_eq!(server.view("picker")["in_drum"], if keeps_out { 2 } else { 3 }, "{action}");
        }
    }
}

#[test]
fn the_recap_has_the_standing_wins_of_every_game() {
    let server = with_names(&["Ada", "Bo", "Cy"], "prizes = ['Mug']");
    let recap = || server.get("/api/recap").ok()["text"].take();
    assert_eq!(recap(), "No winners yet tonight");
    let second = draw(&server, 2).remove(1);
    let first = redraw(&server, 1);
    server.load("ring", ENDLESS);
    let ring = |body| server.post("/api/ring/draw", body).ok()["results"][0]["name"].take();
    let prize = ring(json!({ "speed": "instant", "for": "Di" }));
    ring(json!({ "speed": "instant" }));

    let [first, prize] = [&first, &prize].map(|text| text.as_str().unwrap());
    assert_eq!(recap(), format!("Tonight's winners\nRaffle: {second}\nMug: {first}\n{prize}: Di"));
}

#[test]
fn a_note_that_was_won_in_the_release_is_that_winner_s_key_and_goes_to_nobody_else() {
    let server = released_stream().start();
    let with_the_key = || wins(&server, "").iter().filter(|win| win["key"] == "AAAA-1111-BBBB").count();
    assert_eq!(with_the_key(), 1);
    server.post("/api/picker/restart", json!({})).ok();
    draw(&server, 1);
    assert_eq!(with_the_key(), 1);
}
