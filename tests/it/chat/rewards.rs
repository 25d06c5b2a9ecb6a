use glassdrum::chat::Verdict;
use glassdrum::engine::audience::{Act, Offer, Redemption};
use serde_json::json;

use super::seam::{Rig, wait};
use crate::harness::eventually;
use crate::stand_ins::Platforms;

pub const TITLE: &str = "Spin the ring";

pub fn reward(paused: bool) -> Option<Offer> {
    Some(Offer { title: TITLE.into(), cost: 500, prompt: "One turn".into(), paused })
}

fn offering() -> (Platforms, Rig) {
    let platforms = Platforms::start();
    let rig = Rig::signed_in(&platforms);
    rig.chat.keep_reward("ring", reward(false));
    rig.status_when(|chat| chat["points"]["status"] == "connected");
    (platforms, rig)
}

/// All that have been delivered, once there are at least `count`.
#[track_caller]
fn redemptions(rig: &Rig, count: usize) -> Vec<Redemption> {
    let redemption = |act| if let Act::Redemption(redemption) = act { Some(redemption) } else { None };
    let all = || rig.messages().into_iter().filter_map(|message| redemption(message.act)).collect::<Vec<_>>();
    eventually("redemptions", || Some(all()).filter(|all| all.len() >= count))
}

#[test]
fn a_reward_is_created_once_and_follows_what_the_game_wants() {
    let (platforms, rig) = offering();
    let twitch = &platforms.twitch;
    let has = |field: &str, value: bool| {
        twitch.until(|state| state.rewards.len() == 1 && state.rewards[0][field] == value)
    };
    has("is_enabled", true);
    assert_eq!(twitch.state().rewards[0]["cost"], 500);
    rig.chat.keep_reward("ring", reward(true));
    has("is_paused", true);
    rig.chat.keep_reward("ring", None);
    has("is_enabled", false);

    twitch.state().rewards.clear();
    rig.chat.keep_reward("ring", reward(false));
    has("is_paused", false);
    rig.set_up("twitch", "sign-out", json!({}));
    has("is_paused", true);
}

#[test]
fn a_reward_that_cannot_be_made_is_explained() {
    let platforms = Platforms::start();
    platforms.twitch.state().rewards.push(json!({ "id": "theirs", "title": TITLE, "foreign": true }));
    let rig = Rig::signed_in(&platforms);
    rig.chat.keep_reward("ring", reward(false));
    rig.status_when(|chat| {
        chat["points"]["problem"].as_str().is_some_and(|text| text.contains("already has"))
    });

    let platforms = Platforms::start();
    platforms.twitch.state().is_monetised = false;
    let rig = Rig::signed_in(&platforms);
    rig.chat.keep_reward("ring", reward(false));
    rig.status_when(|chat| {
        chat["points"]["problem"].as_str().is_some_and(|text| text.contains("monetisation"))
    });
}

#[test]
fn a_refused_subscription_is_put_down_to_the_permission() {
    let (platforms, rig) = offering();
    platforms.twitch.state().scopes = "user:write:chat".into();
    platforms.twitch.eventsub.latest().cut();
    rig.status_when(|chat| chat["points"]["code"] == "points_need_permission");
}

#[test]
fn a_refund_that_keeps_failing_holds_up_no_other() {
    let (platforms, rig) = offering();
    let twitch = &platforms.twitch;
    (0..8).for_each(|viewer| drop(twitch.redeem(TITLE, viewer, "Ada")));
    let mut all = redemptions(&rig, 8);
    all.sort_by(|a, b| a.id.cmp(&b.id));
    twitch.state().stuck = all[..6].iter().map(|redemption| redemption.id.clone()).collect();
    rig.chat.settle(&all, Verdict::Refund).unwrap();
    twitch.until(|state| state.redemptions[6..].iter().all(|row| row["status"] == "CANCELED"));
    rig.status_when(|chat| chat["points"]["problem"].is_string());
    twitch.state().stuck.clear();
    twitch.until(|state| state.redemptions.iter().all(|row| row["status"] == "CANCELED"));
}

#[test]
fn the_streamers_own_rewards_are_listed_and_a_moderators_refund_is_heard() {
    let (platforms, rig) = offering();
    let twitch = &platforms.twitch;
    let redemption = twitch.redeem(TITLE, 7, "Ada");
    twitch.state().rewards.push(json!({ "id": "theirs", "title": "Hydrate", "cost": 50, "foreign": true }));
    let existing = wait(rig.chat.existing_rewards()).unwrap();
    assert_eq!(json!(existing), json!([{ "id": "theirs", "title": "Hydrate", "cost": 50 }]));

    let first = redemptions(&rig, 1).remove(0);
    twitch.refund(&redemption);
    eventually("the refund", || rig.messages().pop().filter(|last| last.act == Act::Refund(first.clone())));
}

#[test]
fn a_redemption_is_delivered_once_and_then_fulfilled_or_refunded() {
    let (platforms, rig) = offering();
    let twitch = &platforms.twitch;
    twitch.notify(&twitch.redeem(TITLE, 7, "Ada"));
    (8..11).for_each(|viewer| drop(twitch.redeem(TITLE, viewer, "Bo")));
    let mut all = redemptions(&rig, 4);
    all.sort_by(|a, b| a.id.cmp(&b.id));
    assert!(
        all.iter().all(|redemption| redemption.purpose.as_deref() == Some("ring") && redemption.cost == 500)
    );

    // A moderator gets to one of them first.
    twitch.state().redemptions[2]["status"] = "FULFILLED".into();
    twitch.state().helix_faults.extend([503, 500]);
    rig.chat.settle(&all[..1], Verdict::Fulfil).unwrap();
    rig.chat.settle(&all[1..], Verdict::Refund).unwrap();
    twitch.until(|state| state.redemptions.iter().all(|row| row["status"] != "UNFULFILLED"));
    assert_eq!(twitch.statuses(), ["FULFILLED", "CANCELED", "FULFILLED", "CANCELED"]);
    assert_eq!(rig.messages().len(), 4);
}

#[test]
fn what_was_redeemed_in_a_gap_is_caught_up() {
    let (platforms, rig) = offering();
    let twitch = &platforms.twitch;
    twitch.redeem(TITLE, 1, "Ada");
    redemptions(&rig, 1);
    (2..7).for_each(|viewer| drop(twitch.redeem_unheard(TITLE, viewer, "Bo")));
    twitch.eventsub.latest().cut();
    twitch.until(|state| state.subscriptions == ["session-0", "session-1"]);
    redemptions(&rig, 6);
    assert!(rig.messages().iter().map(|message| &message.viewer.user_id).eq(["1", "2", "3", "4", "5", "6"]));
}

#[test]
fn a_moved_session_keeps_its_subscription_and_a_silent_one_is_replaced() {
    let (platforms, rig) = offering();
    let twitch = &platforms.twitch;
    twitch.push("session_reconnect", json!({ "session": { "reconnect_url": twitch.eventsub.url } }));
    eventually("the move", || twitch.eventsub.peer(1));
    // A reward made in the dashboard is never caught up, so this one can only come by the new socket.
    twitch
        .state()
        .rewards
        .push(json!({ "id": "theirs", "title": "Hydrate", "is_enabled": true, "foreign": true }));
    twitch.redeem("Hydrate", 7, "Ada");
    assert_eq!(redemptions(&rig, 1)[0].purpose, None);
    assert_eq!(twitch.state().subscriptions, ["session-0"]);

    let hasty = format!("{}/?keepalive_timeout_seconds=1", twitch.eventsub.url);
    twitch.push("session_reconnect", json!({ "session": { "reconnect_url": hasty } }));
    twitch.until(|state| state.subscriptions == ["session-0", "session-3"]);
}

#[test]
fn a_verdict_outlasts_an_outage_and_a_restart_and_its_redemption_is_not_played_again() {
    let (platforms, rig) = offering();
    platforms.twitch.redeem(TITLE, 7, "Ada");
    let first = redemptions(&rig, 1);
    platforms.twitch.state().is_helix_down = true;
    rig.chat.settle(&first, Verdict::Refund).unwrap();
    rig.status_when(|chat| chat["points"]["problem"].is_string());
    platforms.twitch.redeem_unheard(TITLE, 8, "Bo");

    // The first run can't be stopped, so it is left with a Twitch that stays down.
    let later = Platforms::start();
    *later.twitch.state() =
        crate::stand_ins::TwitchState { is_helix_down: false, ..platforms.twitch.state().clone() };
    let restarted = Rig::start(&later, Some(&rig.saved()));
    later.twitch.until(|state| state.redemptions[0]["status"] == "CANCELED");
    assert_eq!(redemptions(&restarted, 1)[0].id, "redemption-1");
}
