//! Trigger addresses, key resets and other computers.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Answer, Client, Server, eventually};

fn key(server: &Client, name: &str) -> String {
    server.get("/api/access").ok()[name].as_str().unwrap().into()
}

fn trigger(server: &Server, method: &str, name: &str, headers: &[(&str, &str)]) -> Answer {
    server.raw(method, &format!("/trigger/{name}?key={}", key(server, "trigger_key")), headers, b"")
}

#[test]
fn a_trigger_draws_once_for_each_deliberate_press() {
    let server = Server::start();
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    assert_eq!(trigger(&server, "HEAD", "draw", &[]).status, 200);
    assert_eq!(
        trigger(&server, "GET", "draw", &[("sec-purpose", "prefetch;prerender")]).ok()["ignored"],
        true
    );
    assert_eq!(server.view("ring")["draws"], 0);

    let before_first_press = Instant::now();
    let pressed = trigger(&server, "GET", "draw", &[("origin", "null")]);
    assert_eq!(
        (pressed.ok(), pressed.headers["access-control-allow-origin"].as_bytes()),
        (json!({ "ok": true }), &b"*"[..])
    );
    eventually("a press to count", || {
        trigger(&server, "GET", "draw", &[]).ok().get("ignored").is_none().then_some(())
    });

    // A stall can only lengthen this.
    assert!(before_first_press.elapsed() >= Duration::from_secs(1));
    assert_eq!(server.records("draw").len(), 2);
}

#[test]
fn each_trigger_does_what_it_is_named() {
    let server = Server::start();
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    server.post_bytes("/api/picker/import?name=a.txt", b"Ada\nBo").ok();
    for (name, game) in [("ring", "ring"), ("winner", "picker"), ("ball", "bingo"), ("spin", "reels")] {
        trigger(&server, "GET", name, &[]).ok();
        assert_eq!(server.view(game)["draws"], 1, "{name}");
    }
    for (name, hidden) in [("hide", true), ("show", false)] {
        trigger(&server, "POST", name, &[]).ok();
        assert_eq!(server.overlay("stage").next()["look"]["hidden"], hidden);
    }
    trigger(&server, "GET", "restart", &[]).refused(404, "not_found");
}

#[test]
fn the_trigger_key_does_nothing_else_and_can_be_revoked() {
    let server = Server::start();
    let old = key(&server, "trigger_key");
    Client::new(server.address.clone(), old.clone()).get("/api/ring").refused(401, "unauthorized");
    server.post("/api/access/reset", json!({ "key": "trigger" })).ok();
    for wrong in [&old, &server.token, &key(&server, "view_key"), ""] {
        server.raw("GET", &format!("/trigger/draw?key={wrong}"), &[], b"").refused(401, "unauthorized");
    }
    trigger(&server, "GET", "draw", &[]).ok();
}

#[test]
fn a_new_token_signs_out_open_panels_and_outlasts_a_restart() {
    let server = Server::start();
    let mut panel = server.panel();
    panel.next();
    let token = server.post("/api/access/reset", json!({ "key": "token" })).ok()["key"].take();
    while !panel.0.read().unwrap().is_close() {}
    server.get("/api/ring").refused(401, "unauthorized");
    assert_eq!(token, server.kill_and_restart().token);
}

/// Requests to this computer's own network address come from that address, as another computer's would.
#[test]
#[ignore = "run by tests/real-obs, which gives it a network of its own"]
fn another_computer_needs_the_switch_and_then_a_key() {
    let mut server = Server::start();
    let remote = |server: &Server| {
        Client::new(server.address.replace("127.0.0.1", "192.168.77.1"), server.token.clone())
    };
    assert!(remote(&server).try_raw("GET", "/api/health", &[], b"").is_none());
    server.post("/api/access/network", json!({ "on": true })).ok();
    server = server.kill_and_restart();
    assert_eq!(server.get("/api/access").ok()["network"]["addresses"], json!([remote(&server).address]));

    let mut by_flag = crate::harness::Setup::new();
    by_flag.listen = "0.0.0.0:0".into();
    for server in [&server, &by_flag.start()] {
        let (remote, view_key) = (remote(server), key(server, "view_key"));
        for path in ["/api/health", "/panel", "/overlay/ring", "/ws?game=ring", "/verify", "/pictures/a.png"]
        {
            remote.raw("GET", path, &[], b"").refused(401, "unauthorized");
        }
        assert_eq!(remote.raw("GET", &format!("/overlay/ring?key={view_key}"), &[], b"").status, 200);
        remote.raw("GET", &format!("/api/ring?key={view_key}"), &[], b"").refused(401, "unauthorized");

        let mut overlay = remote.overlay(&format!("ring&key={view_key}"));
        overlay.next();
        remote.post("/api/access/reset", json!({ "key": "view" })).ok();
        assert!(overlay.0.read().unwrap().is_close());
    }

    server.post("/api/access/network", json!({ "on": false })).ok();
    eventually("the door to close", || {
        remote(&server).try_raw("GET", "/panel", &[], b"").is_none().then_some(())
    });
    assert_eq!(server.kill_and_restart().get("/api/access").ok()["network"]["on"], false);
}
