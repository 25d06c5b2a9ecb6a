//! The ring through the API, and with it the rounds and shows that every game shares.

use glassdrum::engine::ring::{Command, Draw, Ring};
use glassdrum::host::{Action, Host};
use glassdrum::presets::bundled;
use glassdrum::store::history::{Filter, Page};
use serde_json::{Value, json};

use crate::harness::Server;

pub const ENDLESS: &str = "game = \"ring\"\n[[cells]]\nname = \"Heads\"\n[[cells]]\nname = \"Tails\"\n";

fn total(view: &Value, field: &str) -> u64 {
    view["cells"].as_array().unwrap().iter().filter_map(|cell| cell[field].as_u64()).sum()
}

#[test]
fn the_first_start_has_the_party_ready() {
    let view = Server::start().view("ring");
    assert_eq!(
        (&view["preset"], &view["status"], &view["draws"]),
        (&json!("party"), &json!("ready"), &json!(0))
    );
    assert_eq!((total(&view, "weight"), total(&view, "quantity")), (21, 15));
    assert_eq!((&view["cells"][4]["percent"], &view["blank_percent"]), (&json!(4.8), &json!(19.0)));
    assert_eq!(view["show"], Value::Null);
}

/// The host is told the time, so the show's last millisecond can be looked at.
#[test]
fn a_show_holds_back_the_odds_and_the_log_until_it_ends() {
    const START: u64 = 1_800_000_000_000;
    let folder = tempfile::tempdir().unwrap();
    let mut host = Host::open(&folder.path().join("db"), bundled::preset, START).unwrap();
    let view = |host: &Host| json!(host.view("ring").unwrap());
    let before = view(&host);
    let log = |host: &Host| {
        let round = before["round"].as_i64().unwrap();
        json!(host.store().round_log(round, &Filter::default(), Page::ALL, host.now()).unwrap())
    };
    let draw = Draw { count: Some(10), person: Some("<b>Zoë</b> 🎲".into()), ..Draw::default() };
    let answer = json!(host.send::<Ring>(Command::Draw(draw)).unwrap());

    host.advance(START + 3299);
    let during = view(&host);
    let show = &during["show"];
    assert_eq!((&during["status"], &during["draws"]), (&json!("showing"), &json!(0)));
    assert_eq!((&during["cells"], &during["log"]), (&before["cells"], &json!([])));
    assert_eq!((&show["seq"], &show["results"]), (&answer["seq"], &answer["results"]));
    assert_eq!(log(&host)["total"], 0);
    assert_eq!(host.act("ring", Action::Restart).unwrap_err().code, "busy");

    host.advance(START + 3300);
    let after = view(&host);
    assert_eq!((&after["status"], &after["draws"]), (&json!("ready"), &json!(10)));
    assert_eq!(total(&after, "drawn"), 10);
    assert_eq!((&log(&host)["total"], &log(&host)["log"][0]["who"]), (&json!(10), &json!("<b>Zoë</b> 🎲")));
}

#[test]
fn an_overlay_is_told_when_a_show_has_ended_and_not_before() {
    let server = Server::start();
    let mut overlay = server.overlay("ring");
    let answer = server.post("/api/ring/draw", json!({ "speed": "fast" })).ok();
    let after = overlay.until(|message| message["view"]["draws"] == 1);
    let show = &after["view"]["show"];
    assert_eq!((&after["view"]["status"], &show["results"]), (&json!("ready"), &answer["results"]));
    assert!(after["now"].as_u64() >= show["ends_at"].as_u64());
    assert_eq!(server.get(&format!("/api/rounds/{}", after["view"]["round"])).ok()["total"], 1);
}

#[test]
fn an_instant_draw_is_one_message_and_matches_its_record() {
    let server = Server::start();
    let mut overlay = server.overlay("ring");
    overlay.next();
    for draws in 1..=3 {
        let answer = server.post("/api/ring/draw", json!({ "speed": "instant" })).ok();
        let view = overlay.next()["view"].take();
        assert_eq!((&view["status"], &view["draws"]), (&json!("ready"), &json!(draws)));

        let export = server.get("/api/ledger").text();
        let line = export.lines().nth(answer["seq"].as_u64().unwrap() as usize - 1).unwrap();
        let record: Value = serde_json::from_str(line).unwrap();
        assert_eq!(record["picks"][0][2], answer["results"][0]["name"]);
        assert_eq!(view["show"]["receipt"], hex::encode(glassdrum::ledger::hash(line.as_bytes()))[..16]);
    }
}

#[test]
fn a_round_ends_with_its_last_prize_and_starts_over_whole() {
    let server = Server::start();
    let fresh = server.view("ring");
    for _ in 0..2 {
        while server.view("ring")["status"] == "ready" {
            server.post("/api/ring/draw", json!({ "speed": "instant", "count": 10 })).ok();
        }
        assert_eq!(total(&server.view("ring"), "remaining"), 0);
        server.post("/api/ring/draw", json!({})).refused(409, "round_over");

        server.post_bytes("/api/ring/restart", b"").ok();
        let view = server.view("ring");
        assert_eq!((&view["cells"], &view["log"], &view["draws"]), (&fresh["cells"], &json!([]), &json!(0)));
    }
    assert_eq!(server.records("drum").len(), 2, "each round states its drum once");
}

#[test]
fn only_the_host_ends_a_round_of_unlimited_prizes() {
    let server = Server::start();
    server.load("ring", ENDLESS);
    server.post("/api/ring/draw", json!({ "speed": "instant", "count": 10 })).ok();
    server.post("/api/ring/end", json!({})).ok();
    let view = server.view("ring");
    assert_eq!(
        (&view["status"], &view["draws"], &view["cells"][2]),
        (&json!("over"), &json!(10), &Value::Null)
    );
}

#[test]
fn switching_preset_asks_first_once_there_are_draws() {
    let server = Server::start();
    server.post("/api/ring/load", json!({ "preset": "forfeits" })).ok();
    server.post("/api/ring/draw", json!({ "speed": "instant" })).ok();

    server.post("/api/ring/load", json!({ "preset": "party" })).refused(409, "needs_confirm");
    server.post("/api/ring/load", json!({ "preset": "../token", "confirm": true })).refused(404, "not_found");
    assert_eq!(server.view("ring")["draws"], 1);

    server.post("/api/ring/load", json!({ "preset": "party", "confirm": true })).ok();
    assert_eq!(server.view("ring")["draws"], 0);
}

#[test]
fn a_bad_request_draws_nothing() {
    let server = Server::start();
    for body in [
        "[]",
        "null",
        "7",
        "{",
        r#"{"cell":2}"#,
        r#"{"count":0}"#,
        r#"{"count":11}"#,
        r#"{"count":-1}"#,
        r#"{"count":1.5}"#,
        r#"{"count":"2"}"#,
        r#"{"speed":"warp"}"#,
        r#"{"for":7}"#,
    ] {
        server.post_bytes("/api/ring/draw", body.as_bytes()).refused(400, "bad_request");
    }
    assert!(
        server
            .post("/api/ring/draw", json!({ "for": "x".repeat(101) }))
            .refused(400, "bad_request")
            .contains("100")
    );
    server.post("/api/ring/end", json!({ "force": true })).refused(400, "bad_request");
    server.post("/api/ring/rig", json!({})).refused(404, "not_found");
    server.get("/api/ring/draw").refused(404, "not_found");
    server.get("/api/dice").refused(404, "not_found");
    assert_eq!(server.records("draw").len(), 0);
}

#[test]
fn a_draw_takes_its_speed_and_its_language_from_the_panel() {
    let server = Server::start();
    server.post("/api/settings", json!({ "speed": "instant", "language": "ru" })).ok();
    server.post("/api/settings", json!({ "language": "xx" })).refused(400, "bad_request");
    server.post("/api/settings", json!({ "colour": 1 })).refused(400, "bad_request");
    let server = server.kill_and_restart();

    server.post("/api/ring/draw", json!({})).ok();
    server.post("/api/ring/end", json!({})).ok();
    assert!(server.post("/api/ring/draw", json!({})).refused(409, "round_over").starts_with("Раунд окончен"));
}

#[test]
fn a_repeated_key_gets_the_first_answer_even_after_a_crash() {
    let server = Server::start();
    let body = json!({ "count": 3 });
    let first = server.post_keyed("/api/ring/draw", "press-1", &body).unwrap().ok();
    assert_eq!(server.post_keyed("/api/ring/draw", "press-1", &body).unwrap().ok(), first);

    let server = server.kill_and_restart();
    assert_eq!(server.post_keyed("/api/ring/draw", "press-1", &body).unwrap().ok(), first);
    server
        .post_keyed("/api/ring/draw", "press-1", &json!({ "count": 2 }))
        .unwrap()
        .refused(409, "key_reused");
    server.post_keyed("/api/ring/end", "press-1", &json!({})).unwrap().refused(409, "key_reused");
    assert_eq!(server.records("draw").len(), 1);
    assert_eq!(
        server.view_when("ring", |view| view["status"] == "ready")["show"]["results"],
        first["results"]
    );
}
