//! The next step and the stage, through the routes. The director's rules are tested on a moved clock in
//! `src/host`.

use serde_json::{Value, json};

use crate::harness::{Server, eventually_so};

fn trigger(server: &Server, name: &str) {
    let key = server.get("/api/access").ok()["trigger_key"].take();
    server.raw("GET", &format!("/trigger/{name}?key={}", key.as_str().unwrap()), &[], b"").ok();
}

fn say(server: &Server, name: &str, text: &str) {
    server
        .post("/api/chat/message", json!({ "platform": "kick", "user_id": name, "name": name, "text": text }))
        .ok();
}

fn stage(server: &Server) -> Value {
    let settings = &server.get("/api/settings").ok()["settings"];
    json!([settings["on_air"], settings["home"]])
}

#[test]
fn go_takes_the_step_that_it_names() {
    let server = Server::start();
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    assert_eq!(server.get("/api/go").ok(), json!({ "game": "ring", "step": "draw" }));
    assert_eq!(server.get("/api/go?game=picker").ok(), json!({ "game": "picker", "step": "open" }));
    server.post("/api/go", json!({ "game": "picker", "expect": "close" })).refused(409, "step_changed");
    server.post("/api/go", json!({ "game": "darts" })).refused(400, "bad_request");

    server.post("/api/go", json!({ "game": "picker", "expect": "open" })).ok();
    assert_eq!(stage(&server), json!(["picker", "picker"]));
    ["Ada", "Bo"].iter().for_each(|name| say(&server, name, "!join"));
    trigger(&server, "go");
    server.view_when("picker", |view| view["step"] == "draw");
    let draw = || server.post_keyed("/api/go", "once", &json!({ "expect": "draw" })).unwrap().ok();
    assert_eq!(draw(), draw());
    assert_eq!(server.records("draw").len(), 1);
}

#[test]
fn close_then_winner_draws_from_everyone_who_beat_a_late_stream() {
    let server = Server::start();
    server.post("/api/settings", json!({ "speed": "instant", "delay_seconds": 900 })).ok();
    trigger(&server, "open");
    say(&server, "Ada", "!join");
    trigger(&server, "close");
    trigger(&server, "winner");
    say(&server, "Bo", "!join");
    assert_eq!(server.records("draw").len(), 0);

    server.post("/api/picker/close", json!({ "now": true })).ok();
    server.view_when("picker", |view| view["draws"] == 1);
    assert_eq!(server.records("drum")[0]["items"].as_array().unwrap().len(), 2);
}

#[test]
fn a_turn_borrows_the_stage_and_open_entry_comes_back() {
    let server = Server::start();
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    server.post("/api/audience/options", json!({ "ring": { "command": true } })).ok();
    server.post("/api/picker/open", json!({})).ok();
    let mut page = server.overlay("stage");
    assert_eq!(page.next()["game"], "picker");
    say(&server, "Ada", "!draw");
    eventually_so(|| server.view("ring"), |view| view["draws"] == 1);
    for game in ["ring", "picker"] {
        while page.next()["game"] != game {}
    }
    assert_eq!(stage(&server), json!(["picker", "picker"]));
}
