//! Chat's sources and its way back, against stand-ins for the platforms.

mod account;
mod bot;
mod irc;
mod proxy;
mod rewards;
mod seam;
mod streamerbot;
mod youtube;

use serde_json::{Value, json};

use crate::harness::{Client, Server};
use crate::stand_ins::Platforms;

pub fn started(set_up: fn(&Client)) -> (Platforms, Server) {
    let platforms = Platforms::start();
    let server = platforms.server();
    set_up(&server);
    (platforms, server)
}

/// The texts of the latest messages, once everything sent so far has been read.
#[track_caller]
fn heard(client: &Client) -> Vec<String> {
    assert_eq!(client.post("/api/chat/check", json!({})).ok()["complete"], true);
    texts(&client.get("/api/chat").ok())
}

fn texts(chat: &Value) -> Vec<String> {
    chat["messages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|message| message["text"].as_str().unwrap().into())
        .collect()
}
