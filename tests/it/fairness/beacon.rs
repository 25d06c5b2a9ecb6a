//! Draws by public beacon. Signatures are real ones, so a lock that is to finish is made in the past.

use glassdrum::host::now_ms;
use glassdrum::ledger::{beacon, hash};
use serde_json::{Value, json};

use super::forge::{NEXT_SIGNATURE, ROUND, SIGNATURE};
use super::past::{NAMES, Past, lock_time, the_round};
use super::relay::{Manner, Relay};
use crate::harness::{Server, Setup};

const HOUR_MS: u64 = 60 * 60 * 1000;

fn setup_with(relays: &[Relay]) -> Setup {
    let urls: Vec<&str> = relays.iter().map(|relay| relay.url.as_str()).collect();
    Setup::new().env("GLASSDRUM_DRAND_URL", &urls.join(","))
}

/// A server that starts on a lock of two picks, whose round is long out.
fn locked_server(relays: &[Relay]) -> Server {
    let setup = setup_with(relays);
    Past::with_entrants(&setup, lock_time()).lock(2);
    setup.start()
}

fn live_server(relay: &Relay) -> Server {
    let server = setup_with(std::slice::from_ref(relay)).start();
    for name in NAMES {
        server.post("/api/picker/add", json!({ "name": name })).ok();
    }
    server
}

#[test]
fn a_lock_is_shown_holds_the_list_still_and_can_be_cancelled() {
    let relay = Relay::start(Manner::Gives(ROUND, SIGNATURE));
    let server = live_server(&relay);
    server.post("/api/settings", json!({ "delay_seconds": 30 })).ok();
    assert!(relay.asked().is_empty(), "nothing is asked until the host wants a beacon");

    let press =
        || server.post_keyed("/api/picker/draw", "once", &json!({ "beacon": true, "count": 2 })).unwrap();
    let (first, again) = (press(), press());
    assert_eq!((first.status, again.status, first.json()), (202, 202, again.json()));
    let lock = &first.json()["lock"];
    let lead_ms = lock["due_at"].as_u64().unwrap() - lock["locked_at"].as_u64().unwrap();
    assert!((90_000..93_000).contains(&lead_ms), "{lead_ms}");
    let export = server.get("/api/ledger").text();
    assert_eq!(lock["hash"], hex::encode(hash(export.lines().last().unwrap().as_bytes())));
    assert_eq!(server.overlay("stage").next()["view"]["lock"], *lock);

    let hash = lock["hash"].as_str().unwrap();
    server.panel().until(|message| message["type"] == "chat" && message.to_string().contains(hash));

    for (action, body) in [
        ("draw", json!({})),
        ("draw", json!({ "beacon": true })),
        ("add", json!({ "name": "Mallory" })),
        ("remove", json!({ "id": "name:ada" })),
        ("configure", json!({ "prizes": [{ "name": "Less" }] })),
        ("load", json!({ "preset": "podium", "confirm": true })),
        ("clear", json!({})),
        ("restart", json!({})),
        ("end", json!({})),
    ] {
        server.post(&format!("/api/picker/{action}"), body).refused(409, "locked");
    }
    server.post("/api/picker/finish-lock", json!({})).refused(404, "not_found");
    server.post("/api/ring/draw", json!({ "speed": "instant" })).ok();

    server.post("/api/picker/cancel-lock", json!({ "reason": "wrong list" })).ok();
    server.post("/api/picker/cancel-lock", json!({})).refused(409, "no_lock");
    assert_eq!(server.records("note").last().unwrap()["cancels"], lock["seq"]);
    assert_eq!(server.view("picker")["lock"], Value::Null);
    assert_eq!(server.post("/api/picker/draw", json!({})).status, 200);
    assert_eq!(server.records("draw").len(), 2);
}

#[test]
fn the_switch_makes_a_plain_press_lock_and_never_falls_back_to_a_local_key() {
    let server = live_server(&Relay::start(Manner::Status(500)));
    server.post("/api/settings", json!({ "beacon": true })).ok();
    server.post("/api/picker/configure", json!({ "mode": "elimination" })).ok();
    server.post("/api/picker/draw", json!({})).refused(409, "wrong_mode");
    server.post("/api/picker/auto", json!({ "on": true })).refused(409, "wrong_mode");
    server.post("/api/picker/configure", json!({ "mode": "order" })).ok();
    let answer = server.post("/api/picker/draw", json!({}));
    assert_eq!((answer.status, &answer.json()["clock_checked"]), (202, &json!(false)));
    assert!(server.records("draw").is_empty());
}

#[test]
fn a_clock_so_far_behind_that_the_round_exists_cannot_lock() {
    let relay = Relay::start(Manner::Gives(beacon::round_from(now_ms() + HOUR_MS), SIGNATURE));
    let server = live_server(&relay);
    let message = server.post("/api/picker/draw", json!({ "beacon": true })).refused(409, "clock_behind");
    assert!(message.contains("minutes behind"), "{message}");
    assert_eq!((relay.asked(), server.records("lock").len()), (vec!["latest".into()], 0));

    relay.turn(Manner::Gives(beacon::round_from(now_ms()), SIGNATURE));
    assert_eq!(server.post("/api/picker/draw", json!({ "beacon": true })).status, 202);
}

#[test]
fn a_restart_finishes_a_lock_past_relays_that_are_slow_down_or_wrong() {
    let relays = [
        Manner::Stalls,
        Manner::HangsUp,
        Manner::Gives(ROUND, NEXT_SIGNATURE),
        Manner::Gives(ROUND + 1, NEXT_SIGNATURE),
        Manner::Garbles,
        Manner::Gives(ROUND, SIGNATURE),
    ];
    let server = locked_server(&relays.map(Relay::start));
    let view = server.view_when("picker", |view| view["lock"].is_null());
    let [draw] = &server.records("draw")[..] else { panic!("one draw is due") };
    assert_eq!(draw["signature"], SIGNATURE);
    for (place, pick) in draw["picks"].as_array().unwrap().iter().enumerate() {
        assert_eq!(view["winners"][place]["name"], pick[2]);
    }

    let server = server.kill_and_restart();
    server.post("/api/picker/draw", json!({ "count": 3, "speed": "instant" })).ok();
    assert_eq!(server.records("draw").len(), 2);
}

#[test]
fn a_draw_waits_for_a_relay_and_tells_the_panel_why() {
    let relay = Relay::start(Manner::Status(425));
    let server = locked_server(std::slice::from_ref(&relay));
    let mut panel = server.panel();
    let mut hear =
        |words| panel.until(|message| message["trouble"].as_str().is_some_and(|it| it.contains(words)));
    hear("not out yet");
    relay.turn(Manner::Gives(ROUND, NEXT_SIGNATURE));
    hear("was not signed by drand");
    assert!(server.records("draw").is_empty());

    relay.turn(Manner::Gives(ROUND, SIGNATURE));
    assert_eq!(server.view_when("picker", |view| view["lock"].is_null())["draws"], 2);
    assert!(relay.asked().iter().all(|round| *round == ROUND.to_string()));
}

#[test]
fn a_restart_lets_nobody_into_a_locked_drum() {
    let setup = Setup::new();
    let mut past = Past::with_entrants(&setup, lock_time());
    past.must("picker", "absent", json!({ "id": "name:ada", "absent": true }));
    past.lock(5);
    drop(past);
    // By now "absent today" has run out.
    let mut past = Past::start(&setup, lock_time() + 48 * HOUR_MS);
    assert_eq!(past.0.finish_lock(the_round()).unwrap()["results"].as_array().unwrap().len(), 4);
    assert_eq!(past.ledger().last().unwrap()["signature"], SIGNATURE);
}

#[test]
fn a_lock_restates_a_drum_that_a_plain_draw_would_refill() {
    let setup = Setup::new();
    let mut past = Past::with_entrants(&setup, lock_time());
    past.must("picker", "configure", json!({ "stay_in": true }));
    past.draw("picker");
    past.lock(2);
    past.0.finish_lock(the_round()).unwrap();
    past.draw("picker");
    let types = past.ledger().into_iter().map(|record| record["type"].as_str().unwrap().to_owned());
    let types: Vec<String> = types.filter(|r#type| r#type != "note").collect();
    assert_eq!(types, ["chain", "drum", "draw", "drum", "lock", "draw", "draw"]);

    // The round that was just used shows this clock to be behind, with no relay to say so.
    assert_eq!(past.send("picker", "draw", json!({ "beacon": true })).unwrap_err().code, "clock_behind");
}

#[test]
fn a_redraw_can_go_by_beacon_too() {
    let setup = Setup::new();
    let mut past = Past::with_entrants(&setup, lock_time());
    let first = past.draw("picker")["results"][0]["name"].clone();
    past.must("picker", "redraw", json!({ "place": 1, "reason": "no answer", "beacon": true }));
    assert_ne!(past.0.finish_lock(the_round()).unwrap()["results"][0]["name"], first);
    let [.., note, draw] = &past.ledger()[..] else { unreachable!() };
    assert_eq!((&note["replaced"], &draw["signature"]), (&first, &json!(SIGNATURE)));
}

#[test]
fn a_round_that_comes_after_a_cancellation_decides_nothing() {
    let setup = Setup::new();
    let mut past = Past::with_entrants(&setup, lock_time());
    past.lock(1);
    past.must("picker", "cancel-lock", json!({}));
    assert_eq!(past.0.finish_lock(the_round()).unwrap_err().code, "no_lock");
    past.0.advance(lock_time() + 3000);
    past.lock(1);
    assert_eq!(past.0.finish_lock(the_round()).unwrap_err().code, "no_lock");
}
