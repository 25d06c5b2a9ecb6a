//! Who can win, and with how many tickets.

use super::*;

fn open(options: Value) -> Studio {
    let mut studio = Studio::with(options);
    studio.chat.get().can_post = true;
    studio.set(json!({ "speed": "instant" }));
    studio.order("open", json!({})).unwrap();
    studio.replies();
    studio
}

/// The names in the drum of a draw that is made now.
fn drum(studio: &mut Studio) -> Vec<Value> {
    studio.send("picker", "draw", json!({}));
    let drums = studio.records("type", "drum");
    drums.last().unwrap()["items"].as_array().unwrap().iter().map(|item| item[0].clone()).collect()
}

fn tip(micros: u64, currency: &str) -> Act {
    Act::Tip { amount_micros: micros, currency: currency.into() }
}

#[test]
fn rules_that_change_after_people_have_entered_hold_at_the_draw() {
    let mut studio = open(json!({}));
    studio.send("picker", "add", json!({ "name": "Listed" }));
    studio.say(twitch("Plain"), "!join");
    ["Sub", "Pest"].iter().for_each(|name| studio.say(holding(name, Role::Subscriber, 1), "!join"));
    studio
        .order("options", json!({ "entry": { "only": ["subscriber"] }, "ignored": ["PEST_login"] }))
        .unwrap();
    let mut studio = studio.restart_after(1);
    assert_eq!(studio.view("picker")["in_drum"], 2);
    assert_eq!(drum(&mut studio), ["Listed", "Sub"]);

    studio.order("options", json!({ "entry": { "only": [] }, "ignored": [] })).unwrap();
    assert_eq!(studio.view("picker")["in_drum"], 3);
}

#[test]
fn those_who_entered_before_following_mattered_are_looked_up_before_the_draw() {
    let mut studio = open(json!({}));
    ["Fan", "Stranger"].iter().for_each(|name| studio.say(twitch(name), "!join"));
    studio.order("close", json!({ "now": true })).unwrap();
    studio.order("options", json!({ "entry": { "only": ["follower"] } })).unwrap();
    studio.send("picker", "draw", json!({}));
    assert_eq!(studio.records("type", "draw").len(), 0);
    studio.report(Report::Followers(vec![
        (twitch("Fan").id(), Some(true)),
        (twitch("Stranger").id(), Some(false)),
    ]));
    assert_eq!(studio.records("type", "drum")[0]["items"], json!([["Fan", 1, 1]]));
}

#[test]
fn a_viewer_who_is_removed_by_hand_stays_out_until_the_next_giveaway() {
    let mut studio = open(json!({}));
    studio.say(twitch("Ada"), "!join");
    studio.send("picker", "remove", json!({ "id": twitch("Ada").id() }));
    let mut studio = studio.restart_after(1);
    studio.say(twitch("Ada"), "!join");
    assert_eq!((studio.entrants().len(), studio.reason("ada")), (0, json!("removed")));
    studio.send("picker", "clear", json!({}));
    studio.say(twitch("Ada"), "!join");
    assert_eq!(studio.entrants(), ["Ada×1"]);
}

#[test]
fn one_who_subscribes_after_entering_gets_the_promised_tickets() {
    let mut studio = open(json!({ "tickets": { "tier1": 2, "tier3": 5 } }));
    ["Ada", "Bo", "Cy"].iter().for_each(|name| studio.say(twitch(name), "!join"));
    studio.send("picker", "reweigh", json!({ "id": twitch("Cy").id(), "weight": 10 }));
    studio.does(twitch("Ada"), Act::Sub { tier: 3 });
    ["Bo", "Cy"]
        .iter()
        .for_each(|name| studio.say(holding(name, Role::Subscriber, 1), "thanks for the gift"));
    studio.say(holding("Ada", Role::Subscriber, 1), "hello");
    assert_eq!(studio.entrants(), ["Ada×6", "Bo×3", "Cy×12"]);
}

#[test]
fn a_listed_name_that_also_enters_from_chat_can_be_joined_and_sheds_no_win() {
    let mut studio = open(json!({}));
    studio.send("picker", "add", json!({ "name": "ada", "weight": 3 }));
    studio.send("picker", "draw", json!({}));
    ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!join"));
    studio.send("picker", "add", json!({ "name": "bo_login", "weight": 2 }));
    ["Ada", "bo_login"].iter().for_each(|name| drop(studio.send("picker", "join", json!({ "name": name }))));
    studio.say(twitch("Ada"), "!join");
    assert_eq!(studio.entrants(), ["ada×3", "Bo×2"]);
    assert_eq!(studio.view("picker")["in_drum"], 1);
}

#[test]
fn giving_adds_up_exactly_enters_the_giver_and_stops_at_the_cap() {
    let earn = json!({ "bits": 100, "gifts": 1, "tips": 0.3, "currency": "usd", "cap": 5 });
    let mut studio = open(json!({ "earn": earn, "tickets": { "vip": 1 } }));
    studio.does(twitch("Bits"), Act::Cheer { bits: 60 });
    assert_eq!(studio.entrants(), ["Bits×1"]);
    let mut studio = studio.restart_after(1);
    studio.does(twitch("Bits"), Act::Cheer { bits: 140 });
    let tenth = || studio.message(holding("Tips", Role::Vip, 0), tip(100_000, "USD"), "");
    let tenths = [tenth(), tenth(), tenth()];
    studio.host.hear(&tenths).unwrap();
    studio.does(twitch("Whale"), Act::Gift { count: 50 });
    studio.does(twitch("Euro"), tip(7_500_000, "EUR"));
    studio.does(Viewer { is_anonymous: true, ..twitch("Anonymous") }, Act::Gift { count: 5 });
    assert_eq!(studio.entrants(), ["Bits×3", "Tips×3", "Whale×6", "Euro×1"]);
    let listed = &studio.desk()["uncounted"][0];
    assert_eq!(json!([listed["name"], listed["amount"], listed["currency"]]), json!(["Euro", 7.5, "EUR"]));
    assert_eq!(studio.desk()["paid"]["picker"], json!(["bits", "subs", "super_chats", "tips"]));

    studio.order("options", json!({ "earn": { "cap": 1 } })).unwrap();
    studio.order("close", json!({ "now": true })).unwrap();
    studio.does(twitch("Euro"), Act::Gift { count: 1 });
    assert_eq!(studio.entrants(), ["Bits×2", "Tips×3", "Whale×2", "Euro×1"]);
    studio.send("picker", "clear", json!({}));
    studio.order("open", json!({})).unwrap();
    studio.say(twitch("Whale"), "!join");
    assert_eq!(studio.entrants(), ["Whale×1"]);
}

#[test]
fn a_viewer_is_told_their_tickets_and_chance_but_never_a_result_early() {
    let mut studio = open(json!({ "tickets": { "vip": 2 } }));
    studio.say(twitch("Bo"), "!join");
    let vip = |text| studio.message(holding("Ada", Role::Vip, 0), Act::Chat, text);
    let both = [vip("!join"), vip("!tickets")];
    studio.host.hear(&both).unwrap();
    studio.say(twitch("Cy"), "!tickets");
    assert_eq!(
        studio.replies(),
        ["@Ada, your tickets: 3. Your chance: 75.0%.", "@Cy, you are not in the next draw."]
    );
    studio.send("picker", "draw", json!({ "speed": "show" }));
    studio.say(twitch("Bo"), "!tickets");
    assert_eq!(studio.replies(), [""; 0]);
}

#[test]
fn moderators_reroll_and_give_tickets_only_if_allowed() {
    let mut studio = open(json!({ "moderators": { "on": true } }));
    let moderator = || holding("Mo", Role::Moderator, 0);
    ["Ada Lovelace", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!join"));
    studio.send("picker", "draw", json!({}));
    studio.say(moderator(), "!join");
    studio.wait(10_000);
    for is_allowed in [false, true] {
        studio
            .order("options", json!({ "moderators": { "reroll": is_allowed, "tickets": is_allowed } }))
            .unwrap();
        for text in
            ["!addtickets @ada lovelace 4", "!addtickets bo_login", "!addtickets Mo 5", "!addtickets Bo -1"]
        {
            studio.say(moderator(), text);
        }
        ["!reroll", "!reroll"].iter().for_each(|text| studio.say(moderator(), text));
        assert_eq!(studio.records("kind", "redraw").len(), usize::from(is_allowed));
    }
    assert_eq!(studio.entrants(), ["Ada Lovelace×5", "Bo×2", "Mo×1"]);
    assert_eq!(studio.records("kind", "tickets")[0]["by"], "Mo");
}

#[test]
fn a_draw_repeats_after_a_reminder_and_a_last_read_until_the_prizes_are_gone() {
    let mut studio = open(json!({}));
    studio.send("picker", "configure", json!({ "prizes": [{ "name": "Mug", "quantity": 2 }] }));
    studio.order("repeat", json!({ "seconds": 600 })).unwrap();
    studio.wait(540_000);
    assert_eq!(studio.replies(), ["The next draw is in 60 s! Type !join to enter."]);
    studio.wait(60_000);
    studio.finish_read(true);
    assert_eq!(studio.view("picker")["chat"]["repeat"]["timer"]["ends_at"], studio.host.now() + 600_000);

    for (name, draws) in [("Ada", 1), ("Bo", 2)] {
        studio.wait(600_000);
        studio.say(viewer("youtube", name), "!join");
        studio.set(json!({ "hidden": true }));
        studio.finish_read(true);
        assert_eq!(studio.records("type", "draw").len(), draws - 1, "it waits while the overlays are hidden");
        studio.set(json!({ "hidden": false }));
        assert_eq!(studio.view("picker")["show"]["results"][0]["name"], name);
    }
    assert_eq!(studio.view("picker")["chat"]["repeat"], Value::Null);
}
