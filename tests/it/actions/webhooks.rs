//! Webhooks and Streamer.bot, against stand-ins.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{actions_when, all_done, draw};
use crate::harness::{Server, eventually};
use crate::stand_ins::{Platforms, http};

#[derive(Default)]
struct Inbox {
    status: u16,
    bodies: Vec<Value>,
}

/// Saves a webhook that answers with `status`.
fn webhook(server: &Server, name: &str, path: &str, status: u16) -> Arc<Mutex<Inbox>> {
    let inbox = Arc::new(Mutex::new(Inbox { status, ..Inbox::default() }));
    let url = http::serve(
        &inbox,
        |inbox, request| {
            inbox.bodies.push(request.json.clone());
            (inbox.status, json!({ "echo": request.route }))
        },
        |_| jiff::Timestamp::now(),
    );
    server.post("/api/webhooks", json!({ "name": name, "url": url + path })).ok();
    inbox
}

fn bodies(inbox: &Mutex<Inbox>) -> Vec<Value> {
    inbox.lock().unwrap().bodies.clone()
}

#[test]
fn a_retry_carries_the_same_id_across_a_crash() {
    let server = Server::start();
    let inbox = webhook(&server, "bot", "/SECRET", 503);
    let name = r#"A"da\ {name}"#;
    let receipt = draw(&server, "{ webhook = 'bot' }", name)["receipt"].take();
    let failing = actions_when(&server, |actions| actions[0]["problem"].is_string());
    let setup = server.kill();
    inbox.lock().unwrap().status = 200;
    all_done(&setup.start());

    let wanted =
        json!({ "id": failing[0]["id"], "game": "ring", "name": "Mirror", "for": name, "receipt": receipt });
    let bodies = bodies(&inbox);
    assert!(bodies.len() >= 2 && bodies.iter().all(|body| *body == wanted), "{bodies:?}");
}

#[test]
fn a_target_that_never_answers_holds_up_neither_a_draw_nor_another_target() {
    let server = Server::start();
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", silent.local_addr().unwrap());
    server.post("/api/webhooks", json!({ "name": "silent", "url": url })).ok();
    let inbox = webhook(&server, "bot", "/", 200);
    for person in ["Ada", "Bo"] {
        draw(&server, "{ webhook = 'silent' }, { webhook = 'bot' }", person);
    }
    let waiting = actions_when(&server, |actions| actions.as_array().unwrap().len() == 2);
    assert_eq!(waiting[1]["action"], json!({ "webhook": "silent" }));
    assert_eq!(bodies(&inbox).iter().map(|body| &body["for"]).collect::<Vec<_>>(), ["Ada", "Bo"]);
}

#[test]
fn a_name_pings_nobody_on_discord_and_stays_text() {
    let server = Server::start();
    let inbox = webhook(&server, "discord", "/api/webhooks/12/SECRET", 200);
    draw(&server, "{ webhook = 'discord' }", "x @everyone <@&1> [a](http://b)_");
    all_done(&server);
    let content = r"x \@everyone \<\@&1\> \[a\](http\://b)\_: **Mirror**";
    assert_eq!(
        bodies(&inbox),
        [json!({ "content": content, "allowed_mentions": { "parse": [] }, "flags": 4 })]
    );
}

#[test]
fn a_refusal_is_listed_and_the_address_is_told_to_nobody() {
    let server = Server::start();
    let inbox = webhook(&server, "bot", "/SECRET", 404);
    draw(&server, "{ webhook = 'bot' }, { webhook = 'unsaved' }", "Ada");
    let listed =
        actions_when(&server, |actions| actions[0]["state"] == "listed" && actions[1]["state"] == "listed");
    assert!(listed[0]["problem"].as_str().unwrap().contains("404") && bodies(&inbox).len() == 1);
    assert_eq!(
        server.get("/api/webhooks").ok(),
        json!({ "webhooks": [{ "name": "bot", "is_discord": false }] })
    );
    let stored = ["glassdrum.db", "glassdrum.db-wal"]
        .map(|name| std::fs::read(server.setup.data().join(name)).unwrap());
    let told = format!("{listed} {} {}", server.output(), String::from_utf8_lossy(&stored.concat()));
    assert!(!told.contains("SECRET"));

    for (name, url) in [("bot", "discord"), ("bot", "ftp://127.0.0.1/"), ("a/b", "http://127.0.0.1/")] {
        server.post("/api/webhooks", json!({ "name": name, "url": url })).refused(400, "bad_request");
    }
    server.post("/api/webhooks/remove", json!({ "name": "bot" })).ok();
    assert_eq!(server.kill_and_restart().get("/api/webhooks").ok()["webhooks"], json!([]));
}

#[test]
fn the_recap_can_go_to_a_webhook() {
    let server = Server::start();
    let inbox = webhook(&server, "bot", "/", 200);
    draw(&server, "", "Ada");
    server.post("/api/recap/send", json!({ "webhook": "bot" })).ok();
    let text = server.get("/api/recap").ok()["text"].take();
    assert!(text.as_str().unwrap().contains("Ada"));
    assert_eq!(bodies(&inbox)[0]["text"], text);
}

#[test]
fn streamerbot_runs_its_action_with_the_result_as_arguments() {
    let platforms = Platforms::start();
    let server = platforms.setup().start();
    platforms.streamerbot.state().actions = vec!["Invert mouse"];
    server.connect_streamerbot(&platforms);
    let receipt = draw(&server, "{ streamerbot = 'Invert mouse' }", "Ada")["receipt"].take();
    let done = eventually("the action", || platforms.streamerbot.state().done.first().cloned());
    let id = format!("{}-1", receipt.as_str().unwrap());
    assert_eq!(
        done.1,
        json!({ "id": id, "game": "ring", "name": "Mirror", "for": "Ada", "receipt": receipt })
    );
    all_done(&server);
}
