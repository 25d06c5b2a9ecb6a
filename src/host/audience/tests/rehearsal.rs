use super::*;
use crate::engine::audience::Redemption;

const ONE_KEY: &str =
    "game = 'ring'\n[[cells]]\nname = 'Key'\nquantity = 1\n[[cells]]\nname = 'Mug'\nquantity = 1";

fn rehearse(studio: &mut Studio, on: bool) {
    studio.host.set_rehearsal(on).unwrap();
    studio.host.attend();
}

#[test]
fn a_rehearsal_puts_everything_back_even_across_a_restart_and_leaves_only_marked_records() {
    let options = json!({ "ring": { "command": true }, "bingo": { "on": true }, "claim": { "seconds": 30 } });
    let mut studio = Studio::with(options);
    studio.load("ring", ONE_KEY);
    studio.send("picker", "add", json!({ "name": "Real" }));
    studio.send("picker", "draw", json!({ "speed": "instant" }));
    // A start dates "tonight" anew, as the rehearsal's end will.
    let mut studio = studio.restart_after(0);
    studio.chat.get().can_post = true;
    let before = (studio.host.stored_games(), studio.view("ring"), studio.entrants());
    let first_record = studio.ledger().len();

    rehearse(&mut studio, true);
    studio.order("open", json!({})).unwrap();
    for text in ["!join", "!play", "!draw"] {
        ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), text));
    }
    studio.wait(30_000);
    assert_eq!(studio.view("ring")["status"], "over");
    studio.send("picker", "draw", json!({ "speed": "instant" }));
    studio.send("picker", "clear", json!({}));
    assert_eq!(studio.replies(), [""; 0]);
    let last_round = studio.view("picker")["round"].as_u64().unwrap();
    drop(studio.host);
    let mut studio = Studio::open(studio.folder, 1_800_000_000_000);
    rehearse(&mut studio, false);

    assert_eq!((studio.host.stored_games(), studio.view("ring"), studio.entrants()), before);
    let ledger = studio.ledger();
    let played =
        ledger[first_record..].iter().filter(|record| record["type"] == "draw" || record["type"] == "note");
    assert_eq!(played.clone().filter(|record| record["type"] == "draw").count(), 3);
    assert!(played.clone().all(|record| record["rehearsal"] == true));
    studio.act("ring", Action::Restart);
    assert_eq!(studio.view("ring")["round"], last_round + 1);
}

#[test]
fn what_real_viewers_pay_for_waits_for_the_rehearsals_end() {
    let mut studio = Studio::with(json!({ "ring": { "bits": 1, "reward": true } }));
    studio.set(json!({ "hidden": true }));
    let purpose = Some("ring".into());
    let points = Redemption { id: "a".into(), reward_id: "r".into(), title: "Turn".into(), cost: 1, purpose };
    studio.does(twitch("Before"), Act::Redemption(points));

    rehearse(&mut studio, true);
    studio.set(json!({ "hidden": false }));
    studio.does(twitch("During"), Act::Cheer { bits: 5 });
    studio.order("options", json!({ "ring": { "command": true } })).unwrap();
    studio.wait(60_000);
    assert_eq!((studio.records("type", "draw").len(), studio.errands()), (0, vec![]));
    assert!(studio.chat.get().offers["ring"].as_ref().unwrap().paused);

    let mut studio = studio.restart_after(1000);
    rehearse(&mut studio, false);
    assert_eq!(studio.desk()["gap"]["cause"], "rehearsal");
    studio.order("resume", json!({})).unwrap();
    studio.say(twitch("After"), "!draw");
    studio.wait(60_000);
    let players: Vec<Value> = studio.records("type", "draw").iter().map(|draw| draw["for"].clone()).collect();
    assert_eq!(players, ["Before", "During", "After"]);
}

#[test]
fn a_rehearsal_never_interrupts_a_winners_clock() {
    let mut studio = Studio::with(json!({ "claim": { "seconds": 30 } }));
    studio.order("open", json!({})).unwrap();
    studio.say(twitch("Ada"), "!join");
    studio.send("picker", "draw", json!({ "speed": "instant" }));
    assert_eq!(studio.host.set_rehearsal(true).unwrap_err().code, "busy");
}
