//! Exporting and dropping old history.

use std::fs;

use glassdrum::engine::audience::{Act, ChatMessage, Viewer};
use glassdrum::engine::picker::Picker;
use glassdrum::host::now_ms;
use glassdrum::ledger::verify;
use serde_json::{Value, json};

use super::past::{Past, lock_time, the_round};
use super::played::proof;
use crate::harness::{Server, Setup};

fn days_ago(days: u64) -> u64 {
    now_ms() - days * 24 * 60 * 60 * 1000
}

fn drop_older_than(server: &Server, days: u64) -> Value {
    server.post("/api/history/drop", json!({ "days": days })).ok()
}

/// A giveaway 60 days ago and a round of the ring 10 days ago, both over. It gives their ids.
fn two_streams(setup: &Setup) -> [Value; 2] {
    let mut past = Past::start(setup, days_ago(60));
    past.must("picker", "add", json!({ "name": "Longago" }));
    past.draw("picker");
    let old = past.0.view("picker").unwrap()["round"].clone();
    past.must("picker", "clear", json!({}));
    drop(past);
    let mut past = Past::start(setup, days_ago(10));
    past.draw("ring");
    let recent = past.0.view("ring").unwrap()["round"].clone();
    past.must("ring", "restart", Value::Null);
    [old, recent]
}

#[test]
fn old_history_is_exported_and_dropped_and_the_rest_verifies() {
    let setup = Setup::new();
    let [old, recent] = two_streams(&setup);
    let server = setup.start();
    let whole = server.get("/api/ledger").text();
    let preview = server.get("/api/history/old?days=30").ok();
    assert_eq!((&preview["rounds"], server.get("/api/ledger").text()), (&json!(1), whole.clone()));
    assert_eq!(drop_older_than(&server, 90)["records"], 0);

    let dropped = drop_older_than(&server, 30);
    assert_eq!(dropped["records"], preview["records"]);
    let [records, rounds] =
        [0, 1].map(|file| fs::read_to_string(dropped["files"][file].as_str().unwrap()).unwrap());
    let rest = server.get("/api/ledger").text();
    assert!(rounds.contains("Longago") && !rest.contains("Longago"));
    assert_eq!(verify(records.as_bytes()).unwrap().draws, 1);
    assert_eq!(records + &rest, whole);
    server.get(&format!("/api/rounds/{old}")).refused(404, "not_found");
    assert_eq!(verify(proof(&server, &recent).as_bytes()).unwrap().draws, 1);
    assert_eq!(drop_older_than(&server, 30)["records"], 0);

    let server = server.kill_and_restart();
    server.post("/api/bingo/draw", json!({ "speed": "instant" })).ok();
    assert_eq!(server.records("draw").len(), 2);
    assert_eq!(server.get(&format!("/api/rounds/{}", server.view("bingo")["round"])).ok()["total"], 1);
}

#[test]
fn nothing_is_dropped_if_the_export_fails_or_the_age_is_wrong() {
    let setup = Setup::new();
    two_streams(&setup);
    fs::write(setup.data().join("exports"), "in the way").unwrap();
    let server = setup.start();
    let message = server.post("/api/history/drop", json!({ "days": 30 })).refused(503, "storage");
    assert!(message.ends_with("Nothing was dropped."), "{message}");
    for body in [json!({}), json!({ "days": 0 }), json!({ "days": -1 }), json!({ "days": u64::MAX })] {
        server.post("/api/history/drop", body).refused(400, "bad_request");
    }
    assert_eq!(server.ledger()[0]["seq"], 1);
}

#[test]
fn a_round_in_play_keeps_its_draws_until_the_next_one_starts() {
    let setup = Setup::new();
    Past::start(&setup, days_ago(60)).draw("bingo");
    let server = setup.start();
    let answer = drop_older_than(&server, 30);
    assert_eq!((&answer["records"], &answer["held_by"]), (&json!(0), &json!(["bingo"])));
    server.post("/api/bingo/restart", json!({})).ok();
    assert_eq!(drop_older_than(&server, 30)["rounds"], 1);
    assert!(server.records("draw").is_empty());
}

#[test]
fn the_cut_falls_neither_inside_a_lock_nor_inside_a_round() {
    let setup = Setup::new();
    Past::with_entrants(&setup, lock_time()).lock(1);
    let mut past = Past::start(&setup, days_ago(50));
    past.0.finish_lock(the_round()).unwrap();
    past.must("picker", "clear", json!({}));
    drop(past);
    Past::start(&setup, days_ago(40)).draw("ring");
    let mut past = Past::start(&setup, days_ago(20));
    past.draw("ring");
    past.must("ring", "restart", Value::Null);
    drop(past);

    let server = setup.start();
    assert_eq!(drop_older_than(&server, 55)["records"], 0);
    let answer = drop_older_than(&server, 30);
    assert_eq!((&answer["rounds"], &answer["keeps_old_draws"]), (&json!(1), &json!(true)));
    let games: Vec<Value> = server.records("draw").iter().map(|draw| draw["game"].clone()).collect();
    assert_eq!(games, ["ring", "ring"]);
}

/// A giveaway of 300 viewers 60 days ago, and an empty one since.
fn a_crowd_long_ago(setup: &Setup) {
    let mut past = Past::start(setup, days_ago(60));
    past.must("picker", "open", json!({ "keyword": "!join" }));
    for number in 0..300 {
        let viewer = Viewer::new("youtube", &format!("UCdropped{number}"), "", &format!("Dropped {number}"));
        past.0.hear(&[ChatMessage::new(viewer, Act::Chat, "!join", past.0.now())]).unwrap();
    }
    assert_eq!(past.0.table::<Picker>().game().entrants().count(), 300);
    past.draw("picker");
    past.must("picker", "close", json!({ "now": true }));
    past.must("picker", "clear", json!({}));
}

fn names_in(bytes: &[u8]) -> usize {
    String::from_utf8_lossy(bytes).to_lowercase().match_indices("dropped").count()
}

fn names_in_the_database(setup: &Setup) -> usize {
    let read = |name| fs::read(setup.data().join(name)).unwrap_or_default();
    names_in(&read("glassdrum.db")) + names_in(&read("glassdrum.db-wal"))
}

#[test]
fn no_dropped_viewer_is_left_in_the_database_or_a_new_backup() {
    let setup = Setup::new();
    a_crowd_long_ago(&setup);
    let server = setup.start();
    assert!(names_in_the_database(&setup) >= 300);
    assert_eq!(drop_older_than(&server, 30)["rounds"], 1);
    assert_eq!(names_in_the_database(&setup), 0);
    let backup = server.get("/api/backup").text();
    assert!(!backup.contains("UCdropped") && !backup.contains("Dropped "));
}

#[test]
fn an_upgrade_clears_what_format_1_left_of_dropped_history() {
    let setup = crate::formats::released_stream();
    let database = rusqlite::Connection::open(setup.data().join("glassdrum.db")).unwrap();
    let leave_traces = "insert into documents values ('old', replace(hex(zeroblob(9000)), '00', 'Dropped'));
                        delete from documents where name = 'old'; delete from ledger where seq = 1";
    database.execute_batch(leave_traces).unwrap();
    drop(database);
    assert!(names_in_the_database(&setup) > 0);
    let _server = setup.start();
    assert_eq!(names_in_the_database(&setup), 0);
}
