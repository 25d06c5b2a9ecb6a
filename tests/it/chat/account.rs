use serde_json::{Value, json};

use super::{heard, started};
use crate::harness::{Client, eventually};
use crate::stand_ins::{CLIENT_ID, Platforms, ROOM_ID};

/// Sends a reply, and gives its row in the panel's list.
fn say(server: &Client, text: &str) -> Value {
    server.post("/api/chat/say", json!({ "text": text })).ok();
    eventually("the reply", || {
        let reply = server.get("/api/chat").ok()["replies"].as_array()?.last()?.clone();
        reply["text"].as_str()?.ends_with(text).then_some(reply)
    })
}

#[test]
fn signing_in_shows_a_code_and_then_reads_the_accounts_own_channel() {
    let platforms = Platforms::start();
    let server = platforms.server();
    let sign_in = |client_id| server.post("/api/chat/twitch/sign-in", json!({ "client_id": client_id }));
    assert!(sign_in("mistyped").refused(400, "bad_request").contains("does not know"));

    platforms.twitch.state().poll_answers.push_back("authorization_declined");
    sign_in(CLIENT_ID).ok();
    server.chat_when(|chat| chat["account"]["code"] == "sign_in_not_confirmed");

    platforms.twitch.state().poll_answers.extend(["authorization_pending"; 100]);
    sign_in(CLIENT_ID).ok();
    platforms.twitch.until(|twitch| twitch.poll_answers.len() < 99);
    let account = &server.get("/api/chat").ok()["account"];
    assert_eq!([&account["status"], &account["user_code"]], ["connecting", "WXYZABCD"]);
    platforms.twitch.state().poll_answers.clear();
    let chat = server.chat_when(|chat| chat["twitch"]["status"] == "connected");
    assert_eq!([&chat["account"]["login"], &chat["twitch"]["channel"]], ["host"; 2]);
    assert_eq!((&chat["account"]["user_code"], &chat["can_post"]), (&Value::Null, &json!(true)));
}

#[test]
fn an_expired_token_is_renewed_and_the_new_pair_outlasts_a_crash() {
    let (platforms, server) = started(Client::sign_in);
    platforms.twitch.state().access_token = None;
    assert_eq!(say(&server, "first")["sent"], true);

    let setup = server.kill();
    platforms.twitch.state().access_token = None;
    platforms.twitch.state().validations = 0;
    let server = setup.start();
    server.chat_when(|chat| chat["account"]["status"] == "connected");
    assert_eq!(say(&server, "second")["sent"], true);
    let twitch = platforms.twitch.state();
    assert_eq!((twitch.tokens_issued, twitch.validations, twitch.posted.len()), (4, 1, 2));
}

#[test]
fn a_confidential_application_is_explained_at_once_and_not_four_hours_later() {
    let platforms = Platforms::start();
    platforms.twitch.state().is_confidential = true;
    let server = platforms.server();
    server.post("/api/chat/twitch/sign-in", json!({ "client_id": CLIENT_ID })).ok();
    let chat = server.chat_when(|chat| chat["account"]["code"] == "client_confidential");
    assert_eq!((&chat["account"]["login"], &chat["can_post"]), (&Value::Null, &json!(false)));
}

#[test]
fn a_release_with_a_client_id_asks_for_none() {
    let platforms = Platforms::start();
    let server = platforms.setup().env("GLASSDRUM_TWITCH_CLIENT_ID", CLIENT_ID).start();
    assert_eq!(server.get("/api/chat").ok()["account"]["needs_client_id"], false);
    server.post("/api/chat/twitch/sign-in", json!({})).ok();
    server.chat_when(|chat| chat["account"]["status"] == "connected");
}

#[test]
fn a_withdrawn_sign_in_is_explained_and_chat_is_still_read() {
    let (platforms, server) = started(Client::sign_in);
    platforms.twitch.state().access_token = None;
    platforms.twitch.state().refresh_token = None;
    platforms.twitch.push("revocation", json!({ "subscription": { "status": "authorization_revoked" } }));
    let chat = server.chat_when(|chat| chat["account"]["code"] == "sign_in_lapsed");
    assert_eq!(chat["can_post"], false);
    platforms.irc.say(7, "Ada", "hello");
    assert_eq!(heard(&server), ["hello"]);
}

#[test]
fn a_line_that_twitch_drops_is_tried_again_or_left_to_be_copied() {
    let (platforms, server) = started(Client::sign_in);
    platforms.twitch.state().drops.push_back("msg_rejected");
    let reply = say(&server, "held by automod");
    assert_eq!(
        (&reply["sent"], &reply["problem"]),
        (&json!(false), &json!("Twitch did not post this. Not now."))
    );

    platforms.twitch.state().drops.push_back("msg_ratelimit");
    platforms.twitch.state().helix_faults.push_back(429);
    assert_eq!(say(&server, "/ban Ada")["sent"], true);
    let posted = platforms.twitch.state().posted.clone();
    assert_eq!(posted.iter().map(|(text, _)| text).collect::<Vec<_>>(), ["🎲 /ban Ada"]);

    // The line comes back over IRC, where it must not count as something that the host said.
    platforms.irc.say(ROOM_ID.parse().unwrap(), "Host", &posted[0].0);
    platforms.irc.say(7, "Ada", "🎲 me too");
    assert_eq!(heard(&server), ["🎲 me too"]);
}

#[test]
fn after_signing_out_a_reply_is_only_listed() {
    let (platforms, server) = started(Client::sign_in);
    server.post("/api/chat/twitch/sign-out", json!({})).ok();
    assert_eq!(platforms.twitch.state().access_token, None);
    let reply = say(&server, "Ada wins");
    assert_eq!((&reply["sent"], &reply["problem"]), (&json!(false), &Value::Null));
    assert!(!std::fs::read_to_string(server.setup.data().join("chat.json")).unwrap().contains("secret"));
}

#[test]
fn secrets_are_in_one_private_file_and_nowhere_else() {
    let (platforms, server) = started(Client::sign_in);
    server.connect_youtube();
    platforms.youtube.state().faults.push_back((403, "accessNotConfigured"));
    server.post("/api/chat/check", json!({})).ok();
    let chat = server.chat_when(|chat| chat["youtube"]["status"] == "error");
    let [ledger, backup] = ["/api/ledger", "/api/backup"].map(|path| server.get(path));
    assert_eq!([ledger.status, backup.status], [200; 2]);
    for (place, shown) in [chat.to_string(), server.output(), ledger.text(), backup.text()].iter().enumerate()
    {
        assert!(!shown.contains("secret-"), "a secret is in number {place}");
    }
    let setup = server.kill();
    let paths = std::fs::read_dir(setup.data()).unwrap().map(|entry| entry.unwrap().path());
    let has_secret = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains("secret-");
    let holders: Vec<_> = paths.filter(|path| std::fs::read(path).is_ok_and(has_secret)).collect();
    assert_eq!(holders, [setup.data().join("chat.json")]);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&holders[0].metadata().unwrap()) & 0o777, 0o600);
}
