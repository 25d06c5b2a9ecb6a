use serde_json::{Value, json};

use super::texts;
use crate::harness::Server;

const ROUTE: &str = "/api/chat/message";

fn from_ada(more: Value) -> Value {
    let mut body = json!({ "platform": "Kick", "user_id": "7", "name": "Ada", "text": "hello", "roles": [] });
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    body
}

#[test]
fn a_message_has_been_delivered_when_its_answer_comes() {
    let server = Server::start();
    let more =
        json!({ "user_id": 7, "name": "ada@example.com", "roles": ["vip"], "tier": 2, "rehearsal": true });
    server.post(ROUTE, from_ada(more)).ok();
    server.post(ROUTE, from_ada(json!({ "kind": "cheer", "amount": 300 }))).ok();
    let messages = &server.get("/api/chat").ok()["messages"];
    let viewer = &messages[0]["viewer"];
    assert_eq!(
        json!([viewer["platform"], viewer["user_id"], viewer["name"]]),
        json!(["kick", "7", "a***@example.com"])
    );
    assert_eq!(viewer["roles"], json!(["subscriber", "vip"]));
    assert_eq!([&messages[0]["rehearsal"], &messages[1]["rehearsal"]], [true, false]);
    assert_eq!(messages[1]["act"], json!({ "kind": "cheer", "bits": 300 }));
}

#[test]
fn a_tip_keeps_its_exact_amount() {
    let server = Server::start();
    server.post(ROUTE, from_ada(json!({ "kind": "tip", "amount": 4.35, "currency": "usd" }))).ok();
    let act = &server.get("/api/chat").ok()["messages"][0]["act"];
    assert_eq!(act, &json!({ "kind": "tip", "amount_micros": 4_350_000, "currency": "USD" }));
}

#[test]
fn a_message_sent_twice_acts_once() {
    let server = Server::start();
    let keyed = from_ada(json!({ "text": "by key" }));
    for _ in 0..2 {
        server.post(ROUTE, from_ada(json!({ "id": "m1", "text": "by id" }))).ok();
        server.post_keyed(ROUTE, "k1", &keyed).unwrap().ok();
    }
    assert_eq!(texts(&server.get("/api/chat").ok()), ["by id", "by key"]);
    let server = server.kill_and_restart();
    server.post_keyed(ROUTE, "k1", &keyed).unwrap().ok();
    assert_eq!(server.get("/api/chat").ok()["received"], 0);
}

#[test]
fn a_bad_message_is_refused_with_what_to_mend() {
    let server = Server::start();
    for (more, words) in [
        (json!({ "platform": "a:b" }), "platform"),
        (json!({ "user_id": "" }), "user_id"),
        (json!({ "user_id": "ada@example.com" }), "e-mail"),
        (json!({ "name": "x".repeat(101) }), "100"),
        (json!({ "text": "x".repeat(501) }), "500"),
        (json!({ "roles": ["king"] }), "moderator"),
        (json!({ "tier": 4 }), "tier"),
        (json!({ "kind": "tip", "amount": 5 }), "currency"),
        (json!({ "kind": "tip", "amount": -5, "currency": "USD" }), "above 0"),
        (json!({ "kind": "cheer", "amount": 1.5 }), "whole"),
        (json!({ "weight": 9 }), "weight"),
    ] {
        let message = server.post(ROUTE, from_ada(more)).refused(400, "bad_request");
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(server.raw("POST", ROUTE, &[], from_ada(json!({})).to_string().as_bytes()).status, 401);
    assert_eq!(server.get("/api/chat").ok()["received"], 0);
}
