use futures_util::FutureExt;

use super::*;

fn open(options: Value) -> Studio {
    let mut studio = Studio::with(options);
    studio.send("picker", "open", json!({}));
    studio
}

#[test]
fn everyone_who_asks_is_in_or_has_a_reason_that_outlasts_a_restart() {
    let mut studio = Studio::with(json!({ "entry": { "only": ["subscriber", "vip"] } }));
    studio.say(twitch("Early"), "!join");
    studio.order("open", json!({})).unwrap();
    studio.say_at(viewer("youtube", "Backlog"), "!join", studio.host.now() - 1);
    studio.say(holding("Ada", Role::Vip, 0), "!join");
    studio.say(holding("NIGHTBOT", Role::Vip, 0), "!join");
    studio.say(holding("Host", Role::Broadcaster, 0), "!join");
    studio.say(twitch("Plain"), "!join");
    studio.say(twitch("Plain"), "why does !join not work");
    studio.say(holding("Polite", Role::Vip, 0), "please !join");
    studio.say(holding("Rude", Role::Vip, 0), "!join");
    studio.does(twitch("Rude"), Act::Ban);
    studio.say(twitch("Lurker"), "hello");

    let mut studio = studio.restart_after(1);
    assert_eq!(studio.entrants(), ["Ada×1"]);
    let names = ["early", "backlog", "nightbot", "host", "@plain_LOGIN", "polite", "rude"];
    let reasons = ["closed", "too_early", "ignored", "broadcaster", "role", "not_keyword", "banned"];
    assert_eq!(names.map(|name| studio.reason(name)), reasons);
    assert_eq!(studio.desk()["refused"]["total"], 7);

    studio.say(holding("Polite", Role::Vip, 0), "!join");
    assert_eq!(studio.reason("polite"), Value::Null);
    studio.send("picker", "clear", json!({}));
    assert_eq!(studio.restart_after(1).desk()["refused"]["total"], 0);
}

#[test]
fn with_no_keyword_any_line_enters_but_a_raid_does_not() {
    let mut studio = open(json!({ "entry": { "everyone": true } }));
    studio.say(twitch("Ada"), "hello");
    studio.say(viewer("youtube", "Ada"), "hi");
    studio.does(twitch("Raider"), Act::Raid { viewers: 5 });
    assert_eq!(studio.entrants(), ["Ada×1", "Ada×1"]);
}

#[test]
fn extra_tickets_follow_the_rule_on_screen_and_bring_a_warning() {
    let mut studio = open(json!({}));
    studio.say(holding("Ada", Role::Subscriber, 3), "!join");
    studio.say(twitch("Bo").with_roles([Role::Subscriber, Role::Vip], 1), "!join");
    studio.say(holding("Cy", Role::Vip, 0), "!join");
    assert_eq!(studio.entrants(), ["Ada×1", "Bo×1", "Cy×1"]);
    assert_eq!(studio.desk()["paid"]["picker"], json!([]));

    studio.send("picker", "reweigh", json!({ "id": twitch("Cy").id(), "weight": 9 }));
    studio.order("options", json!({ "tickets": { "tier1": 1, "tier2": 2, "vip": 4 } })).unwrap();
    studio.say(holding("Di", Role::Subscriber, 2), "!join");
    assert_eq!(studio.entrants(), ["Ada×3", "Bo×6", "Cy×9", "Di×3"]);
    let view = studio.view("picker");
    assert_eq!((&view["odds"][1]["tickets"], &view["chat"]["tickets"]["vip"]), (&json!(6), &json!(4)));
    assert_eq!(studio.desk()["paid"]["picker"], json!(["subs"]));
}

#[test]
fn a_timer_closes_after_the_delay_and_a_last_read_by_each_messages_own_time() {
    let mut studio = Studio::new();
    studio.set(json!({ "delay_seconds": 5 }));
    studio.order("open", json!({ "seconds": 30 })).unwrap();
    let opened_at = studio.host.now();
    assert_eq!(studio.view("picker")["chat"]["entry"]["timer"]["ends_at"], opened_at + 30_000);
    assert_eq!(studio.chat.get().since, Some(opened_at));
    assert_eq!(studio.chat.get().replies[0].not_before, opened_at + 5000);

    studio.wait(34_999);
    assert_eq!(studio.errands(), []);
    studio.wait(2001);
    studio.say_at(viewer("youtube", "InTime"), "!join", opened_at + 35_000);
    studio.say_at(viewer("youtube", "Late"), "!join", opened_at + 35_001);
    studio.finish_read(true);
    assert_eq!((studio.entrants(), studio.reason("late")), (vec!["InTime×1".into()], json!("closed")));
    assert_eq!(studio.view("picker")["chat"]["entry"], Value::Null);
    assert_eq!(studio.chat.get().since, None);
    assert_eq!(studio.records("kind", "entry_closed")[0]["entrants"], 1);
}

#[test]
fn an_outage_pauses_the_timer_until_the_host_extends_it() {
    let mut studio = open(json!({ "entry": { "seconds": 60 } }));
    let since = studio.host.now() + 20_000;
    studio.wait(45_000);
    studio.report(Report::Down { platform: "twitch", since });
    studio.wait(600_000);
    studio.report(Report::Up { platform: "twitch" });
    studio.say(twitch("Ada"), "!join");
    assert_eq!(
        studio.desk()["gap"],
        json!({ "cause": "twitch", "since": since, "until": studio.host.now() })
    );
    assert_eq!(studio.view("picker")["chat"]["entry"]["timer"], json!({ "left_ms": 40_000 }));
    assert_eq!((studio.errands(), studio.entrants().len()), (vec![], 1));

    studio.order("resume", json!({ "seconds": 30 })).unwrap();
    assert_eq!(studio.view("picker")["chat"]["entry"]["timer"]["ends_at"], studio.host.now() + 70_000);
}

#[test]
fn a_failed_last_read_stops_a_timer_but_not_the_host() {
    let mut studio = open(json!({ "entry": { "seconds": 20 } }));
    studio.wait(20_000);
    studio.finish_read(false);
    assert_eq!(studio.desk()["gap"]["cause"], "unread");
    studio.order("close", json!({})).unwrap();
    studio.finish_read(false);
    assert_eq!(
        (&studio.view("picker")["chat"]["entry"], &studio.desk()["gap"]),
        (&Value::Null, &Value::Null)
    );
}

#[test]
fn closing_waits_for_follower_checks_even_across_a_restart() {
    let mut studio = open(json!({ "entry": { "only": ["follower"] } }));
    let names = ["Fan", "Stranger", "Unknown"];
    names.iter().for_each(|name| studio.say(twitch(name), "!join"));
    studio.order("close", json!({})).unwrap();

    let mut studio = studio.restart_after(1000);
    let [Errand::Read { began_at }, Errand::CheckFollowers(asked)] = &studio.errands()[..] else { panic!() };
    assert_eq!(*asked, names.map(twitch));
    studio.report(Report::Read { began_at: *began_at, is_whole: true, refused: Vec::new() });
    assert_eq!((studio.errands(), studio.step("picker") == "wait"), (vec![], true));
    studio.report(Report::Followers(
        asked.iter().map(Viewer::id).zip([Some(true), Some(false), None]).collect(),
    ));
    assert_eq!((studio.entrants(), studio.step("picker") == "wait"), (vec!["Fan×1".into()], false));
    assert_eq!([studio.reason("stranger"), studio.reason("unknown")], ["not_follower", "unchecked"]);
}

#[test]
fn a_winner_is_kept_out_of_the_next_giveaway() {
    let mut studio = open(json!({}));
    studio.say(twitch("Ada"), "!join");
    studio.send("picker", "draw", json!({ "speed": "instant" }));
    studio.send("picker", "clear", json!({}));
    studio.say(twitch("Ada"), "!join");
    assert_eq!((studio.entrants().len(), studio.reason("ada")), (0, json!("won_recently")));
}

#[test]
fn a_lock_closes_entry_and_holds_a_ban_back() {
    let mut studio = open(json!({}));
    ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!join"));
    studio.send("picker", "draw", json!({ "beacon": true }));
    studio.say(twitch("Cy"), "!join");
    studio.does(twitch("Bo"), Act::Ban);
    assert_eq!(studio.order("open", json!({})).unwrap_err().code, "locked");
    assert_eq!(studio.entrants(), ["Ada×1", "Bo×1"]);

    let mut studio = studio.restart_after(1);
    studio.send("picker", "cancel-lock", json!({}));
    assert_eq!(studio.entrants(), ["Ada×1"]);
}

#[test]
fn moderators_run_a_giveaway_only_if_allowed() {
    let (mut studio, moderator) = (Studio::new(), holding("Mo", Role::Moderator, 0));
    studio.say(moderator.clone(), "!open");
    studio.order("options", json!({ "moderators": { "on": true } })).unwrap();
    studio.say(twitch("Ada"), "!open");
    assert_eq!(studio.view("picker")["chat"], Value::Null);

    studio.say(moderator.clone(), "!open !cake");
    studio.say(twitch("Ada"), "!cake");
    studio.say(twitch("Bo"), "!cake");
    for order in ["!close", "!winner", "!winner"] {
        studio.say(moderator.clone(), order);
    }
    assert_eq!(studio.records("type", "draw").len(), 0, "the draw waits for the last read");
    studio.finish_read(true);
    studio.say(moderator, "!winner");
    studio.wait(60_000);
    assert_eq!(studio.records("type", "draw").len(), 1);
}

#[test]
fn a_moderators_keyword_is_marked_or_stands_alone_and_lasts_for_one_giveaway() {
    let mut studio = Studio::with(json!({ "moderators": { "on": true } }));
    for (text, keyword) in [
        ("!open the giveaway", "!join"),
        ("!open cake", "cake"),
        ("!open", "!join"),
        ("!open with !pie please", "!pie"),
    ] {
        studio.say(holding("Mo", Role::Moderator, 0), text);
        assert_eq!(studio.view("picker")["chat"]["entry"]["keyword"], keyword, "{text}");
        studio.order("close", json!({ "now": true })).unwrap();
    }
    assert_eq!(studio.desk()["options"]["entry"]["keyword"], "!join");
}

#[test]
fn a_clock_that_was_set_back_over_a_restart_shuts_nobody_out() {
    let mut studio = open(json!({ "ring": { "sub": true }, "entry": { "seconds": 60 } }));
    studio.order("close", json!({})).unwrap();
    let an_hour_ago = studio.host.now() - 3_600_000;
    drop(studio.host);
    let mut studio = Studio::open(studio.folder, an_hour_ago);
    studio.say(viewer("youtube", "Ada"), "!join");
    studio.finish_read(true);
    assert_eq!((studio.entrants(), studio.step("picker")), (vec!["Ada×1".into()], "draw"));
    studio.does(viewer("kick", "Bo"), Act::Sub { tier: 1 });
    assert_eq!(studio.view("ring")["show"]["for"], "Bo");
}

#[test]
fn a_keyword_in_use_cannot_be_taken_from_either_side() {
    let mut studio = open(json!({ "ring": { "command": true } }));
    assert_eq!(studio.order("open", json!({ "keyword": "!Draw" })).unwrap_err().code, "keyword_taken");
    let changes = json!({ "ring": { "keyword": "!join" } });
    assert_eq!(studio.order("options", changes).unwrap_err().code, "keyword_taken");
}

#[test]
fn a_burst_sends_ten_views_a_second_however_often_the_host_presses() {
    let mut studio = open(json!({}));
    let mut page = studio.host.feeds().public("picker").unwrap().1.subscribe();
    let mut views = Vec::new();
    for step in 0..200 {
        if step < 100 {
            studio.say(twitch(&format!("v{step}")), "!join");
        }
        studio.host.announce();
        studio.wait(5);
        views.extend(page.next().now_or_never().into_iter().flatten());
    }
    assert_eq!(views.len(), 6, "one at once, and one for each tenth of the half second");
    assert_eq!(serde_json::from_str::<Value>(&views[5]).unwrap()["view"]["entrants"], 100);
}

/// Entry is open for a minute, Ada and Bo are in, and the stream is five seconds late.
fn moderated() -> (Studio, Viewer) {
    let mut studio = Studio::with(json!({ "moderators": { "on": true } }));
    studio.set(json!({ "delay_seconds": 5 }));
    studio.order("open", json!({ "seconds": 60 })).unwrap();
    ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!join"));
    (studio, holding("Mo", Role::Moderator, 0))
}

#[test]
fn a_moderators_draw_waits_for_those_who_beat_the_timer() {
    let (mut studio, moderator) = moderated();
    studio.wait(61_000);
    studio.say(moderator, "!winner");
    studio.say(twitch("Cy"), "!join");
    studio.wait(4000);
    studio.finish_read(true);
    assert_eq!(studio.records("type", "drum")[0]["items"].as_array().unwrap().len(), 3);
}

#[test]
fn a_moderators_waiting_draw_is_served_by_the_hosts() {
    let (mut studio, moderator) = moderated();
    ["!close", "!winner"].iter().for_each(|text| studio.say(moderator.clone(), text));
    studio.send("picker", "draw", json!({}));
    studio.wait(5000);
    studio.finish_read(true);
    studio.wait(60_000);
    assert_eq!(studio.records("type", "draw").len(), 1);
}
