//! Redeems that can't be refunded, anonymous givers, partners' viewers, and answers to those who are refused.

use super::*;
use crate::engine::audience::Redemption;

fn theirs(id: &str, cost: u32) -> Redemption {
    Redemption { id: id.into(), reward_id: "hydrate".into(), title: String::new(), cost, purpose: None }
}

fn paused_ring(options: Value) -> Studio {
    let mut studio = Studio::with(json!({ "ring": options }));
    studio.order("pause", json!({ "game": "ring", "paused": true })).unwrap();
    studio
}

fn column(studio: &Studio, list: &str, field: &str) -> Vec<Value> {
    studio.desk()["ring"][list].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn an_existing_reward_earns_a_turn_and_is_listed_and_not_refunded_when_unplayed() {
    let mut studio = paused_ring(json!({ "reward_id": "hydrate", "cap": 2 }));
    studio.chat.get().can_post = true;
    studio.does(twitch("Bo"), Act::Redemption(Redemption { reward_id: "other".into(), ..theirs("x", 0) }));
    // The cooldown does not bind what can't be given back.
    for id in ["a", "b", "c"] {
        studio.does(twitch("Ada"), Act::Redemption(theirs(id, 0)));
    }
    assert_eq!(column(&studio, "queue", "name"), ["Ada", "Ada"]);
    assert_eq!(column(&studio, "unplayed", "no_refund"), [true]);
    assert_eq!(studio.replies(), ["@Ada, that turn can't be played. It is on the streamer's list."]);

    studio.order("pause", json!({ "game": "ring", "paused": false })).unwrap();
    studio.wait(60_000);
    assert_eq!((&studio.view("ring")["draws"], studio.errands()), (&json!(2), vec![]));
}

#[test]
fn a_redeem_that_a_moderator_refunds_is_not_played() {
    let mut studio = paused_ring(json!({ "reward_id": "hydrate" }));
    for (name, id, cost) in [("Ada", "a", 50), ("Bo", "b", 50), ("Cy", "its line", 0)] {
        studio.does(twitch(name), Act::Redemption(theirs(id, cost)));
    }
    studio.does(twitch("Ada"), Act::Refund(theirs("a", 50)));
    studio.does(twitch("Bo"), Act::Refund(theirs("an older one", 50)));
    studio.does(twitch("Cy"), Act::Refund(theirs("c", 50)));
    assert_eq!(column(&studio, "queue", "name"), ["Bo"]);
    assert!(column(&studio, "unplayed", "name").is_empty());
}

#[test]
fn every_anonymous_giver_is_listed_and_takes_no_prize() {
    let mut studio = Studio::with(json!({ "ring": { "gifts": 1, "bits": 1, "cap": 1 } }));
    studio.order("open", json!({ "everyone": true })).unwrap();
    let nobody = Viewer { is_anonymous: true, ..twitch("AnAnonymousGifter") };
    studio.does(nobody.clone(), Act::Gift { count: 5 });
    studio.does(nobody, Act::Cheer { bits: 100 });
    studio.wait(60_000);
    assert_eq!(column(&studio, "unplayed", "reason"), ["anonymous"; 2]);
    assert_eq!((&studio.view("ring")["draws"], studio.entrants().len()), (&json!(0), 0));
}

#[test]
fn a_partners_viewer_is_listed_until_the_host_lets_them_in() {
    let mut studio = paused_ring(json!({ "command": true }));
    studio.order("options", json!({ "moderators": { "on": true } })).unwrap();
    studio.order("open", json!({})).unwrap();
    let visit = |studio: &mut Studio| {
        for text in ["!join", "!draw", "!close"] {
            let message = studio.message(holding("Ada", Role::Moderator, 0), Act::Chat, text);
            studio.host.hear(&[ChatMessage { is_guest: true, ..message }]).unwrap();
        }
    };
    visit(&mut studio);
    assert_eq!((studio.reason("ada"), studio.entrants().len()), (json!("guest"), 0));
    assert!(column(&studio, "queue", "name").is_empty());

    studio.order("options", json!({ "shared_chat": true })).unwrap();
    visit(&mut studio);
    assert_eq!(studio.entrants(), ["Ada×1"]);
    assert_eq!(column(&studio, "queue", "name"), ["Ada"]);
    assert_eq!(studio.step("picker"), "close");
}

#[test]
fn a_refused_turn_is_answered_once_and_a_flood_of_them_does_not_fill_chat() {
    let mut studio = paused_ring(json!({ "command": true, "shared_cooldown_seconds": 30 }));
    studio.chat.get().can_post = true;
    studio.say(twitch("Ada"), "!draw");
    for _ in 0..3 {
        studio.wait(1000);
        studio.say(twitch("Ada"), "!draw");
        studio.say(twitch("Bo"), "!draw");
    }
    assert_eq!(studio.replies(), ["@Ada, you are in the queue already.", "@Bo, try again in 29 s."]);
    (0..100).for_each(|number| studio.say(twitch(&format!("Fan{number}")), "!draw"));
    assert!(studio.replies().len() < 20);
}

#[test]
fn chat_is_urgent_only_around_a_closing_and_during_a_claim() {
    let mut studio = Studio::with(json!({ "claim": { "seconds": 30 } }));
    studio.order("open", json!({})).unwrap();
    assert_eq!(studio.chat.get().urgent_from, None);
    studio.order("open", json!({ "seconds": 120 })).unwrap();
    assert_eq!(studio.chat.get().urgent_from, Some(studio.host.now() + 100_000));
    studio.say(viewer("youtube", "Ada"), "!join");
    studio.order("close", json!({ "now": true })).unwrap();
    assert_eq!(studio.chat.get().urgent_from, None);
    studio.send("picker", "draw", json!({ "speed": "instant" }));
    assert!(studio.chat.get().urgent_from.is_some_and(|from| from <= studio.host.now()));
    studio.say(viewer("youtube", "Ada"), "here");
    assert_eq!(studio.chat.get().urgent_from, None);
}

#[test]
fn a_failed_last_read_keeps_entry_open_under_a_gap_notice_and_its_entries_count() {
    for goes_down in [false, true] {
        let mut studio = Studio::new();
        studio.order("open", json!({})).unwrap();
        studio.say(twitch("Ada"), "!join");
        let said_at = studio.host.now();
        studio.wait(5000);
        studio.order("close", json!({})).unwrap();
        if goes_down {
            studio.report(Report::Down { platform: "youtube", since: said_at });
        }
        studio.finish_read(false);
        assert_eq!(studio.desk()["gap"]["cause"], if goes_down { "youtube" } else { "unread" });
        assert_eq!(studio.step("picker"), "close");

        studio.say_at(viewer("youtube", "Bo"), "!join", said_at);
        studio.order("close", json!({})).unwrap();
        studio.finish_read(false);
        assert_eq!((studio.step("picker"), studio.entrants().len()), ("draw", 2));
    }
}

#[test]
fn what_is_said_after_a_restart_with_the_clock_set_back_counts() {
    let mut studio = paused_ring(json!({ "sub": true }));
    studio.order("open", json!({})).unwrap();
    studio.does(viewer("youtube", "Ada"), Act::Sub { tier: 1 });
    let an_hour_ago = studio.host.now() - 3_600_000;
    drop(studio.host);
    let mut studio = Studio::open(studio.folder, an_hour_ago);
    assert!(studio.chat.get().since.is_some_and(|since| since <= studio.host.now()));
    studio.wait(1000);
    studio.say(viewer("kick", "Bo"), "!join");
    studio.does(viewer("youtube", "Ada"), Act::Sub { tier: 1 });
    assert_eq!(studio.entrants(), ["Bo×1"]);
    assert_eq!(column(&studio, "queue", "name"), ["Ada", "Ada"]);
}

#[test]
fn a_tip_earns_a_turn_from_the_chosen_sum_in_the_chosen_currency() {
    let mut studio = paused_ring(json!({ "tips": 5, "currency": "eur" }));
    for (name, amount_micros, currency) in
        [("Ada", 5_000_000, "EUR"), ("Bo", 4_990_000, "EUR"), ("Cy", 9_000_000, "RUB")]
    {
        studio.does(twitch(name), Act::Tip { amount_micros, currency: currency.into() });
    }
    assert_eq!(column(&studio, "queue", "name"), ["Ada"]);
}

#[test]
fn overlays_are_told_each_names_platform_and_when_there_are_several() {
    let mut studio = Studio::new();
    studio.order("open", json!({})).unwrap();
    studio.send("picker", "add", json!({ "name": "Listed" }));
    studio.say(twitch("Ada"), "!join");
    assert_eq!(studio.view("picker")["chat"]["mixed"], false);
    studio.say(viewer("kick", "Ada"), "!join");
    let view = studio.view("picker");
    assert_eq!(
        (&view["chat"]["mixed"], &view["newest_from"]),
        (&json!(true), &json!(["kick", "twitch", null]))
    );
}
