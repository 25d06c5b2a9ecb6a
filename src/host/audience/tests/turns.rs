use super::*;
use crate::engine::audience::{QUEUE_MAX, Redemption};

fn redeemed(id: &str) -> Act {
    let (id, purpose) = (id.into(), Some("ring".into()));
    Act::Redemption(Redemption { id, reward_id: "reward".into(), title: "Turn".into(), cost: 500, purpose })
}

/// A ring that never runs out.
fn ring(options: Value) -> Studio {
    let mut studio = Studio::with(json!({ "ring": options }));
    studio.load("ring", "game = 'ring'\n[[cells]]\nname = 'Candy'\n[[cells]]\nname = 'Candy'");
    studio
}

fn pause(studio: &mut Studio, paused: bool) {
    studio.order("pause", json!({ "game": "ring", "paused": paused })).unwrap();
}

fn players(studio: &Studio) -> Vec<Value> {
    studio.records("type", "draw").iter().map(|draw| draw["for"].clone()).collect()
}

/// Settles all that is asked for, and gives each as `ID fulfilled` or `ID refunded`.
fn settle(studio: &mut Studio) -> Vec<String> {
    let mut settled = Vec::new();
    while let [Errand::Settle(debts)] = &studio.errands()[..] {
        let verdict = |was_played| if was_played { "fulfilled" } else { "refunded" };
        settled
            .extend(debts.iter().map(|debt| format!("{} {}", debt.redemption.id, verdict(debt.was_played))));
        studio.report(Report::Settled(debts.clone()));
    }
    settled
}

fn is_reward_paused(studio: &Studio) -> bool {
    studio.chat.get().offers["ring"].as_ref().unwrap().paused
}

#[test]
fn turns_play_one_at_a_time_and_are_told_after_their_show() {
    let mut studio = ring(json!({ "command": true }));
    ["Ada", "Bo", "Cy"].iter().for_each(|name| studio.say(twitch(name), "!draw"));
    let chat = &studio.view("ring")["chat"];
    assert_eq!(
        json!([chat["playing"]["name"], chat["next"][0]["name"], chat["waiting"]]),
        json!(["Ada", "Bo", 2])
    );
    assert_eq!(studio.replies(), [""; 0]);

    studio.wait(60_000);
    assert_eq!(studio.replies(), ["@Ada wins Candy!", "@Bo wins Candy!", "@Cy wins Candy!"]);
    let times: Vec<u64> =
        studio.records("type", "draw").iter().map(|draw| draw["at"].as_u64().unwrap()).collect();
    assert_eq!([times[1] - times[0], times[2] - times[1]], [3300 + 5000; 2]);
    assert_eq!(studio.view("ring")["chat"]["playing"], Value::Null);
}

#[test]
fn a_turn_cuts_no_other_games_show_short_and_both_queues_share_the_stage_in_order() {
    let mut studio = ring(json!({ "command": true }));
    studio.order("options", json!({ "reels": { "command": true } })).unwrap();
    studio.send("bingo", "draw", json!({}));
    for (name, text) in [("Ada", "!spin"), ("Bo", "!draw"), ("Cy", "!draw"), ("Di", "!spin")] {
        studio.say(twitch(name), text);
    }
    for _ in 0..1200 {
        assert!(studio.host.showing().count() <= 1);
        studio.wait(250);
    }
    let mut order = players(&studio);
    // A spin may start a bonus, whose draws are its spinner's too.
    order.dedup();
    assert_eq!(json!(order), json!([null, "Ada", "Bo", "Cy", "Di"]));
}

#[test]
fn only_what_the_host_chose_earns_a_turn() {
    let mut studio = ring(json!({ "sub": true, "gifts": 5, "bits": 100, "raiders": 10 }));
    studio.say(twitch("Typed"), "!draw");
    for (name, act) in [
        ("Sub", Act::Sub { tier: 1 }),
        ("Four", Act::Gift { count: 4 }),
        ("Fifty", Act::Gift { count: 50 }),
        ("Penny", Act::Cheer { bits: 99 }),
        ("Cheer", Act::Cheer { bits: 100 }),
        ("Cheer", Act::Cheer { bits: 100 }),
        ("Super", Act::SuperChat { amount_micros: 5_000_000, currency: "USD".into(), tier: 3 }),
        ("Raid", Act::Raid { viewers: 10 }),
    ] {
        studio.does(twitch(name), act);
    }
    studio.wait(120_000);
    assert_eq!(players(&studio), ["Sub", "Fifty", "Cheer", "Cheer", "Raid"]);
    assert_eq!(studio.desk()["paid"]["ring"], json!(["bits", "subs"]));
}

#[test]
fn cooldowns_and_the_cap_hold_across_a_restart() {
    let options = json!({ "command": true, "cooldown_seconds": 60, "shared_cooldown_seconds": 10, "cap": 2 });
    let mut studio = ring(options);
    for (wait_ms, name, plays) in [
        (0, "Ada", true),
        (9999, "Bo", false),
        (1, "Bo", true),
        (49_999, "Ada", false),
        (1, "Ada", true),
        (600_000, "Ada", false),
    ] {
        studio = studio.restart_after(wait_ms);
        let before = players(&studio).len();
        studio.say(twitch(name), "!draw");
        assert_eq!(players(&studio).len() > before, plays, "{name} after {wait_ms}");
    }
    studio.act("ring", Action::Restart);
    studio.say(twitch("Ada"), "!draw");
    assert_eq!(players(&studio).len(), 4, "the cap is for one round");
}

#[test]
fn a_restart_neither_loses_nor_repeats_a_turn() {
    let mut studio = ring(json!({ "reward": true, "command": true }));
    studio.does(twitch("Ada"), redeemed("a"));
    studio.does(twitch("Bo"), redeemed("b"));
    let said_at = studio.host.now();
    studio.say(viewer("youtube", "Cy"), "!draw");
    assert_eq!(settle(&mut studio), [""; 0], "Ada's show is running");

    let mut studio = studio.restart_after(100_000);
    studio.does(twitch("Ada"), redeemed("a"));
    studio.does(twitch("Bo"), redeemed("b"));
    studio.wait(60_000);
    assert!(is_reward_paused(&studio) && players(&studio) == ["Ada"]);
    studio.order("resume", json!({})).unwrap();
    studio.wait(60_000);
    studio.say_at(viewer("youtube", "Cy"), "!draw", said_at);
    assert_eq!(players(&studio), ["Ada", "Bo", "Cy"]);
    assert_eq!(settle(&mut studio), ["a fulfilled", "b fulfilled"]);
    assert!(!is_reward_paused(&studio));
}

#[test]
fn every_paid_turn_that_goes_unplayed_is_refunded_or_listed() {
    let mut studio = ring(json!({ "reward": true, "bits": 1 }));
    pause(&mut studio, true);
    assert!(is_reward_paused(&studio));
    for (name, id) in [("Ada", "skipped"), ("Ada", "cooling"), ("Bo", "banned"), ("Cy", "cleared")] {
        studio.does(twitch(name), redeemed(id));
    }
    studio.does(twitch("Di"), Act::Cheer { bits: 5 });
    studio.order("skip", json!({ "game": "ring" })).unwrap();
    studio.does(twitch("Bo"), Act::Ban);
    studio.order("clear", json!({ "game": "ring" })).unwrap();
    studio.does(twitch("Ed"), redeemed("ended"));
    studio.act("ring", Action::End);
    pause(&mut studio, false);
    assert!(is_reward_paused(&studio), "the round is over");
    studio.does(twitch("Fay"), redeemed("over"));
    studio.order("options", json!({ "ring": { "reward": false } })).unwrap();
    studio.does(twitch("Gus"), redeemed("off"));

    let mut studio = studio.restart_after(1);
    let ids = ["cooling", "skipped", "banned", "cleared", "ended", "over", "off"];
    assert_eq!(settle(&mut studio), ids.map(|id| format!("{id} refunded")));
    let unplayed = &studio.desk()["ring"]["unplayed"][3];
    assert_eq!((&unplayed["name"], &unplayed["cause"]), (&json!("Di"), &json!("cheer")));
    assert!(players(&studio).is_empty());
}

#[test]
fn every_paid_turn_that_waits_at_a_rounds_end_is_listed_until_the_host_dismisses_it() {
    let mut studio = ring(json!({ "bits": 1 }));
    pause(&mut studio, true);
    let cheer = |n| studio.message(twitch(&format!("fan{n}")), Act::Cheer { bits: 1 }, "");
    let cheers: Vec<_> = (0..700).map(cheer).collect();
    studio.host.hear(&cheers).unwrap();
    studio.act("ring", Action::End);

    let mut studio = studio.restart_after(1);
    let mut listed = std::collections::HashSet::new();
    while studio.desk()["ring"]["unplayed_total"] != 0 {
        let page = studio.desk()["ring"]["unplayed"].as_array().unwrap().clone();
        listed.extend(page.iter().map(|turn| turn["name"].clone()));
        let ids: Vec<&Value> = page.iter().map(|turn| &turn["id"]).collect();
        studio.order("dismiss", json!({ "game": "ring", "ids": ids })).unwrap();
    }
    assert_eq!(listed.len(), 700);
}

#[test]
fn a_flood_of_free_turns_leaves_room_for_paid_ones_and_the_queue_is_bounded() {
    let mut studio = ring(json!({ "command": true, "reward": true }));
    pause(&mut studio, true);
    let free = (0..QUEUE_MAX).map(|n| studio.message(twitch(&format!("free{n}")), Act::Chat, "!draw"));
    let paid = (0..=QUEUE_MAX / 2)
        .map(|n| studio.message(twitch(&format!("paid{n}")), redeemed(&n.to_string()), ""));
    let flood: Vec<_> = free.chain(paid).collect();
    studio.host.hear(&flood).unwrap();
    assert_eq!(studio.view("ring")["chat"]["waiting"], QUEUE_MAX);
    assert_eq!(studio.desk()["ring"]["turned_away"], QUEUE_MAX / 2 + 1);
    assert_eq!(settle(&mut studio), [format!("{} refunded", QUEUE_MAX / 2)]);
}

#[test]
fn a_turn_whose_draw_cannot_be_stored_stays_in_the_queue() {
    let mut studio = ring(json!({ "reward": true }));
    pause(&mut studio, true);
    studio.does(twitch("Ada"), redeemed("a"));
    let database = rusqlite::Connection::open(studio.host.store().path()).unwrap();
    let fault = "create trigger fault before insert on results begin select raise(abort, 'disk'); end";
    database.execute_batch(fault).unwrap();
    pause(&mut studio, false);
    database.execute_batch("drop trigger fault").unwrap();
    studio.wait(5000);
    assert_eq!((&studio.view("ring")["chat"]["waiting"], settle(&mut studio)), (&json!(1), vec![]));

    studio.order("resume", json!({})).unwrap();
    studio.wait(60_000);
    assert_eq!((players(&studio), settle(&mut studio)), (vec![json!("Ada")], vec!["a fulfilled".into()]));
}

#[test]
fn a_rehearsal_is_marked_in_the_ledger_and_never_answered_in_chat() {
    let mut studio = ring(json!({ "command": true }));
    studio.order("open", json!({})).unwrap();
    studio.replies();
    let rehearse = |text| ChatMessage { rehearsal: true, ..studio.message(twitch("Ada"), Act::Chat, text) };
    let messages = [rehearse("!join"), rehearse("!draw")];
    studio.host.hear(&messages).unwrap();
    studio.send("picker", "draw", json!({}));
    studio.wait(60_000);
    let marked: Vec<Value> =
        studio.records("kind", "rehearsal").iter().map(|note| note["game"].clone()).collect();
    assert_eq!(marked, ["picker", "ring"]);
    assert_eq!(studio.records("type", "draw")[1]["rehearsal"], true);
    assert_eq!(studio.replies(), [""; 0]);
}
