use glassdrum::host::now_ms;
use serde_json::json;

use super::seam::{Rig, wait};
use super::{heard, started, texts};
use crate::harness::{Client, eventually};
use crate::stand_ins::{API_KEY, HANDLE, Platforms, VIDEO};

const ROUTE: &str = "/api/chat/youtube";

#[test]
fn chat_is_read_only_while_something_listens() {
    let (platforms, server) = started(Client::connect_youtube);
    platforms.youtube.say_at("UCold", "Early", "before", now_ms() - 60_000);
    let youtube = &server.get("/api/chat").ok()["youtube"];
    assert_eq!((&youtube["reading"], &youtube["quota"]["used"]), (&json!(false), &json!(1)));

    assert_eq!(heard(&server), [""; 0]);
    platforms.youtube.say("UCada", "Ada", "after");
    assert_eq!(heard(&server), ["after"]);
    let chat = server.get("/api/chat").ok();
    assert_eq!(chat["messages"][0]["viewer"]["user_id"], "UCada");
    let reads = platforms.youtube.state().reads.clone();
    assert_eq!([&reads[0].1, &reads[1].1], ["", "1"]);
    assert_eq!(chat["youtube"]["quota"]["used"], 1 + 5 * reads.len());
}

#[test]
fn reads_come_faster_only_while_they_are_urgent() {
    let platforms = Platforms::start();
    let rig = Rig::reading(&platforms);
    rig.chat.set_listening(Some(now_ms()));
    let read_at =
        |number: usize| eventually("a read", || Some(platforms.youtube.state().reads.get(number)?.0));
    let first = read_at(0);
    rig.chat.set_urgent(Some(first + 4_000));
    assert!(read_at(1) >= first + 4_000 && read_at(2) >= read_at(1) + 2_900);
    let saved: serde_json::Value = serde_json::from_slice(&rig.saved()).unwrap();
    assert!(saved["quota"]["urgent_reads"].as_u64() >= Some(1), "{}", saved["quota"]);
}

#[test]
fn a_clock_that_is_an_hour_out_either_way_loses_no_message() {
    for lead_ms in [3_600_000, -3_600_000] {
        let platforms = Platforms::start();
        platforms.youtube.state().clock_lead_ms = lead_ms;
        let rig = Rig::reading(&platforms);
        let opened_at = now_ms();
        platforms.youtube.say_at(
            "UCold",
            "Early",
            "before",
            (opened_at - 60_000).saturating_add_signed(lead_ms),
        );
        rig.chat.set_listening(Some(opened_at));
        platforms.youtube.say("UCada", "Ada", "after");
        assert!(wait(rig.chat.read_now()));
        let [message] = &rig.messages()[..] else { panic!("{:?}", rig.messages()) };
        assert!(message.text == "after" && (opened_at..opened_at + 60_000).contains(&message.at));
    }
}

#[test]
fn a_handle_finds_each_nights_stream_by_itself() {
    let platforms = Platforms::start();
    let (server, youtube) = (platforms.server(), &platforms.youtube);
    youtube.state().details =
        json!({ "scheduledStartTime": "2099-01-01T00:00:00Z", "activeLiveChatId": "later" });
    server.post(ROUTE, json!({ "video": format!("youtube.com/{HANDLE}"), "api_key": API_KEY })).ok();
    let chat = server.chat_when(|chat| chat["youtube"]["status"] == "waiting");
    assert_eq!(chat["youtube"]["quota"]["used"], 3);

    for night in ["monday", "tuesday"] {
        youtube.state().details =
            json!({ "actualStartTime": "2026-01-01T00:00:00Z", "activeLiveChatId": night });
        heard(&server);
        youtube.say("UCada", "Ada", night);
        assert_eq!(heard(&server).last().unwrap(), night);
        assert_eq!(server.get("/api/chat").ok()["youtube"]["found"], VIDEO);

        youtube.state().details = json!({ "actualEndTime": "2026-01-01T08:00:00Z" });
        heard(&server);
        let chat = server.chat_when(|chat| chat["youtube"]["status"] == "waiting");
        assert!(chat["youtube"]["down_since"].is_null());
    }
}

#[test]
fn no_read_comes_sooner_than_youtube_asks() {
    let (platforms, server) = started(Client::connect_youtube);
    platforms.youtube.state().interval_ms = 1_000;
    heard(&server);
    heard(&server);
    let reads = &platforms.youtube.state().reads;
    assert!(reads[1].0 - reads[0].0 >= 990, "{reads:?}");
}

#[test]
fn passing_errors_lose_nothing_and_repeat_nothing() {
    let (platforms, server) = started(Client::connect_youtube);
    heard(&server);
    let mut said = Vec::new();
    for fault in [(403, "rateLimitExceeded"), (400, "pageTokenInvalid"), (500, "backendError")] {
        platforms.youtube.state().faults.push_back(fault);
        platforms.youtube.say("UCada", "Ada", fault.1);
        said.push(fault.1);
        server.post("/api/chat/check", json!({})).ok();
        let chat = server.chat_when(|chat| {
            chat["youtube"]["status"] == "connected" && texts(chat).contains(&fault.1.into())
        });
        assert_eq!(texts(&chat), said);
    }
    assert_eq!(platforms.youtube.state().reads.iter().filter(|(_, token)| token.is_empty()).count(), 2);
}

#[test]
fn each_lasting_error_is_explained_and_stops_the_reading() {
    let (platforms, server) = started(Client::connect_youtube);
    for (status, reason, words) in [
        (403, "liveChatEnded", "has ended"),
        (403, "liveChatDisabled", "no live chat"),
        (403, "forbidden", "members only"),
        (404, "liveChatNotFound", "no longer finds"),
        (403, "accessNotConfigured", "not enabled"),
        (403, "quotaExceeded", "quota is spent"),
    ] {
        platforms.youtube.state().faults.push_back((status, reason));
        server.post(ROUTE, json!({ "video": VIDEO })).ok();
        server.post("/api/chat/check", json!({})).ok();
        let chat = server.chat_when(|chat| chat["youtube"]["status"] == "error");
        assert!(chat["youtube"]["message"].as_str().unwrap().contains(words), "{reason}: {chat}");
        let reads = platforms.youtube.state().reads.len();
        assert_eq!(server.post("/api/chat/check", json!({})).ok()["complete"], false);
        assert_eq!(platforms.youtube.state().reads.len(), reads);
    }
}

#[test]
fn a_wrong_key_link_or_stream_is_explained() {
    let platforms = Platforms::start();
    let server = platforms.server();
    assert!(server.post(ROUTE, json!({ "video": VIDEO })).refused(400, "bad_request").contains("API key"));
    let channel = json!({ "video": "my channel", "api_key": API_KEY });
    assert!(server.post(ROUTE, channel).refused(400, "bad_request").contains("@yourname"));
    for (video, api_key, details, code) in [
        (VIDEO, "mistyped", json!({}), "key_refused"),
        ("@hsot", API_KEY, json!({}), "no_such_youtube_channel"),
        ("unknown0000", API_KEY, json!({}), "no_such_video"),
        (VIDEO, API_KEY, json!(null), "not_a_stream"),
        (VIDEO, API_KEY, json!({ "actualEndTime": "2026-01-01T01:00:00Z" }), "stream_ended"),
        (VIDEO, API_KEY, json!({ "scheduledStartTime": "2036-01-01T00:00:00Z" }), "stream_not_live"),
    ] {
        platforms.youtube.state().details = details;
        server.post(ROUTE, json!({ "video": video, "api_key": api_key })).ok();
        server.chat_when(|chat| chat["youtube"]["status"] == "error" && chat["youtube"]["code"] == code);
    }
    platforms.youtube.state().details = json!({ "activeLiveChatId": "chat-1" });
    server.post("/api/chat/check", json!({})).ok();
    server.chat_when(|chat| chat["youtube"]["status"] == "connected");
}

#[test]
fn a_stream_that_drops_off_the_air_is_read_until_its_chat_ends() {
    let (platforms, server) = started(Client::connect_youtube);
    platforms.youtube.state().is_offline = true;
    heard(&server);
    platforms.youtube.say("UCada", "Ada", "still here");
    assert_eq!(heard(&server), ["still here"]);
    platforms.youtube.state().details = json!({ "actualEndTime": "2026-01-01T01:00:00Z" });
    server.post("/api/chat/check", json!({})).ok();
    server.chat_when(|chat| chat["youtube"]["code"] == "stream_ended");
}

#[test]
fn a_restart_keeps_the_place_the_quota_and_the_key_until_it_is_forgotten() {
    let (platforms, server) = started(Client::connect_youtube);
    heard(&server);
    platforms.youtube.say("UCada", "Ada", "one");
    assert_eq!(heard(&server), ["one"]);
    let server = server.kill_and_restart();
    heard(&server);
    assert_eq!(platforms.youtube.state().reads.last().unwrap().1, "1");
    let reads = platforms.youtube.state().reads.len();
    assert_eq!(server.get("/api/chat").ok()["youtube"]["quota"]["used"], 2 + 5 * reads);

    server.post("/api/chat/youtube/disconnect", json!({ "forget_key": true })).ok();
    assert!(!std::fs::read_to_string(server.setup.data().join("chat.json")).unwrap().contains(API_KEY));
}
