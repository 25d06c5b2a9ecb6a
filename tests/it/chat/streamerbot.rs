use glassdrum::chat::Delivery;
use glassdrum::engine::audience::Act;
use serde_json::{Value, json};

use super::seam::{Rig, wait};
use super::{heard, texts};
use crate::harness::{Server, eventually, eventually_so};
use crate::stand_ins::{BOT_PASSWORD, CHANNEL, Platforms, privmsg};

const ROUTE: &str = "/api/chat/streamerbot";

fn bridged() -> (Platforms, Server) {
    let platforms = Platforms::start();
    let server = platforms.server();
    server.connect_streamerbot(&platforms);
    (platforms, server)
}

/// Twitch is read both directly and through the bridge.
fn doubled(platforms: &Platforms) -> Rig {
    let rig = Rig::start(platforms, None);
    rig.set_up("twitch", "", json!({ "channel": CHANNEL }));
    rig.set_up("streamerbot", "", json!({ "password": BOT_PASSWORD }));
    rig.status_when(|chat| {
        chat["twitch"]["status"] == "connected" && chat["streamerbot"]["status"] == "connected"
    });
    rig
}

fn ada() -> Value {
    json!({ "id": "7", "login": "ada", "name": "Ada" })
}

#[test]
#[ignore = "needs Node.js; run by tests/run"]
fn the_official_client_in_javascript_signs_in_subscribes_and_runs_an_action() {
    let bot = Platforms::start().streamerbot;
    bot.state().is_enforced = true;
    bot.state().actions.push("Wave");
    let port = bot.address().rsplit(':').next().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/stand_ins/official-client.js");
    let mut client = std::process::Command::new("node").args([script, port, BOT_PASSWORD]).spawn().unwrap();
    let line = json!({ "user": ada(), "text": "hi" });
    eventually("a subscription", || {
        (bot.sockets.count() > 0 && bot.emit("Kick.ChatMessage", line.clone())).then_some(())
    });
    assert!(client.wait().unwrap().success());
    assert_eq!(bot.state().done, [("Wave".into(), json!({ "to": "Ada" }))]);
    assert_eq!(bot.state().posted, [("kick".into(), "Hello, Ada".into())]);
}

#[test]
fn one_press_reads_three_platforms_and_outlasts_a_restart() {
    let platforms = Platforms::start();
    let (server, bot) = (platforms.server(), &platforms.streamerbot);
    assert_eq!(
        (&server.get("/api/chat").ok()["streamerbot"], bot.sockets.count()),
        (&json!({ "status": "off" }), 0)
    );
    bot.state().has_password = false;
    server.post(ROUTE, json!({})).ok();
    let server = server.kill_and_restart();
    let chat = server.chat_when(|chat| chat["streamerbot"]["status"] == "connected");
    assert_eq!(chat["streamerbot"]["platforms"], json!(["twitch", "youtube", "kick"]));
    assert_eq!(chat["can_post"], false);

    bot.say_on_kick(7, "Ada", "kick");
    bot.emit("YouTube.Message", json!({ "eventId": "y1", "message": "youtube", "user": ada() }));
    bot.emit(
        "Twitch.ChatMessage",
        json!({ "message": { "msgId": "t1", "message": "twitch", "userId": "7" } }),
    );
    assert_eq!(heard(&server), ["kick", "youtube", "twitch"]);
    assert!(!bot.emit("Twitch.Follow", json!({})));

    server.post("/api/chat/streamerbot/disconnect", json!({})).ok();
    assert_eq!(server.kill_and_restart().get("/api/chat").ok()["streamerbot"]["status"], "off");
}

#[test]
fn a_wrong_or_missing_password_and_a_wrong_port_are_explained() {
    let platforms = Platforms::start();
    let (server, bot) = (platforms.server(), &platforms.streamerbot);
    bot.state().is_enforced = true;
    let not_a_socket = platforms.youtube.url.trim_start_matches("http://");
    for (body, code) in [
        (json!({ "address": bot.address() }), "needs_password"),
        (json!({ "address": bot.address(), "password": "secret-guess" }), "wrong_password"),
        (json!({ "address": not_a_socket }), "something_else"),
    ] {
        server.post(ROUTE, body).ok();
        let chat = server.chat_when(|chat| chat["streamerbot"]["code"] == code);
        assert!(!(chat.to_string() + &server.output()).contains("secret-"));
    }
    assert_eq!(server.get("/api/chat").ok()["streamerbot"]["has_password"], false);
    server.post(ROUTE, json!({ "address": "two words" })).refused(400, "bad_request");
    server.post("/api/chat/streamerbot/explode", json!({})).refused(404, "not_found");
}

#[test]
fn an_announcement_goes_once_to_each_platform_and_an_answer_to_its_own() {
    let platforms = Platforms::start();
    let (rig, bot) = (Rig::signed_in(&platforms), &platforms.streamerbot);
    rig.set_up("streamerbot", "", json!({ "password": BOT_PASSWORD }));
    rig.status_when(|chat| chat["streamerbot"]["status"] == "connected");
    let long = "Ada wins. ".repeat(25);
    assert_eq!(wait(rig.chat.say(&long, 0).posted_on()), ["kick", "twitch", "youtube"]);
    assert_eq!(wait(rig.chat.answer("kick", "Bo has 5", 0).posted_on()), ["kick"]);
    assert_eq!(wait(rig.chat.answer("trovo", "Cy has 7", 0).posted_on()), [""; 0]);

    let on = |name: &str| {
        let posted = bot.state().posted.clone().into_iter();
        posted.filter(|(platform, _)| platform == name).map(|(_, line)| line).collect::<Vec<_>>()
    };
    assert_eq!((on("twitch").len(), platforms.twitch.state().posted.len()), (0, 1));
    assert_eq!((on("youtube").len(), on("youtube").concat().matches("Ada").count()), (2, 25));
    assert_eq!(on("kick")[1..], ["🎲 Bo has 5"]);

    // The line comes back, and must not count as something that the host said.
    bot.say_on_kick(3000, "Host", "🎲 Bo has 5");
    assert!(wait(rig.chat.read_now()));
    assert_eq!(rig.messages(), []);
}

#[test]
fn what_comes_both_directly_and_through_the_bridge_acts_once() {
    let platforms = Platforms::start();
    let (rig, bot) = (doubled(&platforms), &platforms.streamerbot);
    let tagged =
        |id: &str, tags: &str, text| privmsg(7, "Ada", text).replacen('@', &format!("@id={id};{tags};"), 1);
    let gift = |id| {
        format!(
            "@id={id};login=ada;user-id=7;msg-id=submysterygift;msg-param-mass-gift-count=5 :tmi USERNOTICE #host"
        )
    };
    platforms.irc.send([
        tagged("m1", "", "hi"),
        tagged("m2", "bits=100", "Cheer100"),
        gift("g1"),
        gift("g2"),
    ]);
    platforms.irc.send([tagged("m3", "custom-reward-id=hydrate", "please")]);
    bot.emit("Twitch.ChatMessage", json!({ "messageId": "m1", "text": "hi", "user": ada() }));
    bot.emit("Twitch.Cheer", json!({ "text": "", "bits": 100, "user": ada() }));
    (0..2).for_each(|_| assert!(bot.emit("Twitch.GiftBomb", json!({ "total": 5, "user": ada() }))));
    bot.emit("Twitch.ChatMessage", json!({ "messageId": "m3", "text": "please", "user": ada() }));
    let reward = json!({ "id": "hydrate", "title": "Hydrate", "cost": 50 });
    bot.emit("Twitch.RewardRedemption", json!({ "id": "r1", "user_id": "7", "reward": reward }));
    assert!(wait(rig.chat.read_now()));

    let mut kinds: Vec<_> =
        rig.messages().iter().map(|message| json!(message.act)["kind"].to_string()).collect();
    kinds.sort();
    assert_eq!(kinds.concat().replace('"', " "), " chat  chat  cheer  gift  gift  redemption ");
}

#[test]
fn a_redemption_of_our_own_reward_can_be_refunded_whichever_way_it_comes_first() {
    let platforms = Platforms::start();
    let rig = Rig::signed_in(&platforms);
    rig.set_up("streamerbot", "", json!({}));
    rig.chat.keep_reward("ring", super::rewards::reward(false));
    rig.status_when(|chat| {
        chat["streamerbot"]["status"] == "connected" && chat["points"]["status"] == "connected"
    });
    let redemption = platforms.twitch.redeem_unheard(super::rewards::TITLE, 7, "Ada");
    platforms.streamerbot.emit("Twitch.RewardRedemption", redemption);
    let message = eventually("the redemption", || rig.messages().pop());
    assert!(
        matches!(message.act, Act::Redemption(redemption) if redemption.purpose.as_deref() == Some("ring"))
    );
}

#[test]
fn a_silent_bridge_is_an_outage_only_of_the_platforms_that_nothing_else_hears() {
    let platforms = Platforms::start();
    let (rig, bot) = (doubled(&platforms), &platforms.streamerbot);
    let events = || {
        let name = |delivery| match delivery {
            Delivery::Down { platform, .. } => format!("-{platform}"),
            Delivery::Up { platform } => format!("+{platform}"),
            Delivery::Messages(_) => String::new(),
        };
        rig.deliveries().into_iter().map(name).collect::<String>()
    };
    bot.sockets.latest().fall_silent();
    assert!(!wait(rig.chat.read_now()));
    eventually_so(|| json!(events()), |events| events == "-kick-youtube+kick+youtube");
    assert!(wait(rig.chat.read_now()));

    // Streamer.bot stays, and loses Kick.
    bot.state().connected.pop();
    wait(rig.chat.read_now());
    eventually_so(|| json!(events()), |events| events == "-kick-youtube+kick+youtube-kick");
    assert_eq!(
        rig.status_when(|chat| chat["down"] == json!(["kick"]))["posts_on"],
        json!(["twitch", "youtube"])
    );

    // The bridge makes up for a dead connection to Twitch.
    platforms.irc.sockets.latest().fall_silent();
    assert!(wait(rig.chat.read_now()));
    assert!(!events().contains("twitch"));
}

#[test]
fn a_test_event_counts_only_during_a_rehearsal() {
    let (platforms, server) = bridged();
    for (on, text) in [(false, "live"), (true, "rehearsed")] {
        server.post("/api/rehearsal", json!({ "on": on })).ok();
        // By the end of a read, chat has heard of the change.
        heard(&server);
        platforms
            .streamerbot
            .emit("Kick.ChatMessage", json!({ "text": text, "user": ada(), "isTest": true }));
        assert_eq!(heard(&server).contains(&text.into()), on);
    }
}

#[test]
fn a_cut_connection_is_made_again() {
    let (platforms, server) = bridged();
    let bot = &platforms.streamerbot;
    bot.sockets.latest().cut();
    eventually("a new subscription", || {
        let line = json!({ "messageId": "k1", "text": "back", "user": ada() });
        (bot.sockets.count() > 1 && bot.emit("Kick.ChatMessage", line)).then_some(())
    });
    server.chat_when(|chat| texts(chat) == ["back"] && chat["can_post"] == true);
}

#[test]
fn actions_are_listed_and_run() {
    let platforms = Platforms::start();
    let (rig, bot) = (Rig::start(&platforms, None), &platforms.streamerbot);
    let run = |name| {
        let args = json!({ "for": "Ada" }).as_object().unwrap().clone();
        wait(rig.chat.run_action(name, args)).map_err(|refusal| refusal.code)
    };
    assert_eq!(run("Invert mouse"), Err("streamerbot_unreachable"));
    bot.state().actions.push("Invert mouse");
    rig.set_up("streamerbot", "", json!({}));
    assert_eq!(wait(rig.chat.actions()).unwrap(), ["Invert mouse"]);
    assert_eq!([run("Invert mouse"), run("Unknown")], [Ok(()), Err("streamerbot_refused")]);
    bot.until(|state| state.done == [("Invert mouse".into(), json!({ "for": "Ada" }))]);
}
