//! Games that run together, and who gets the stage.

use super::*;
use crate::engine::REST_MS;
use crate::host::{Go, Pressed};

const ENDLESS_RING: &str = "game = 'ring'\n[[cells]]\nname = 'Candy'\n[[cells]]\nname = 'Gum'";

impl Studio {
    /// Viewers can draw in the ring, bingo is on in chat, and the picker has a list.
    fn busy() -> Self {
        let ring = json!({ "command": true, "bits": 1, "cooldown_seconds": 0 });
        let mut studio =
            Self::with(json!({ "ring": ring, "bingo": { "on": true }, "moderators": { "on": true } }));
        studio.load("ring", ENDLESS_RING);
        studio.load("picker", "game = 'picker'\nnames = ['Gus', 'Hal', 'Ivy']");
        studio
    }

    fn on_air(&self) -> &str {
        &self.host.settings().look.on_air
    }

    /// The games on air over the next `ms`, each with how many tenths of a second it had.
    fn watch(&mut self, ms: u64) -> Vec<(String, u64)> {
        let mut seen: Vec<(String, u64)> = Vec::new();
        for _ in 0..ms / 100 {
            match seen.last_mut() {
                Some((game, tenths)) if game == self.on_air() => *tenths += 1,
                _ => seen.push((self.on_air().into(), 1)),
            }
            self.wait(100);
        }
        seen
    }

    fn games_seen(&mut self, ms: u64) -> Vec<String> {
        self.watch(ms).into_iter().map(|(game, _)| game).collect()
    }

    fn games_drawn(&self) -> Vec<Value> {
        self.records("type", "draw").iter().map(|draw| draw["game"].clone()).collect()
    }

    fn show_ms(&self, game: &str) -> u64 {
        self.view(game)["show"]["ends_at"].as_u64().unwrap() - self.host.now()
    }

    fn go(&mut self, body: Value) -> Result<(), &'static str> {
        let outcome = self.host.go(serde_json::from_value::<Go>(body).unwrap(), None);
        self.host.attend();
        outcome.map(drop).map_err(|refusal| refusal.code)
    }

    /// Deals Ada a card, and calls balls until one wins it. That ball's show is running.
    fn play_bingo_to_a_win(&mut self) {
        self.load("bingo", "game = 'bingo'\nballs = 75\nstages = ['line']");
        ["Ada", "Bo"].iter().for_each(|name| self.say(twitch(name), "!play"));
        loop {
            self.send("bingo", "draw", json!({ "speed": "fast" }));
            if !self.records("kind", "bingo").is_empty() {
                return;
            }
            self.wait(1000);
        }
    }
}

#[test]
fn the_auto_caller_waits_for_a_pickers_show_and_its_rest_and_then_only_borrows() {
    let mut studio = Studio::busy();
    studio.send("bingo", "auto", json!({ "running": true, "seconds": 20 }));
    studio.wait(19_000);
    studio.send("picker", "draw", json!({}));
    let kept_tenths = (studio.show_ms("picker") + REST_MS).div_ceil(100);
    let seen = studio.watch(25_000);
    assert_eq!(seen[..2], [("picker".into(), kept_tenths), ("bingo".into(), 74)]);
    assert_eq!((seen[2].0.as_str(), studio.host.settings().home.as_str()), ("picker", "picker"));
}

#[test]
fn nothing_automatic_hides_a_locks_hash() {
    let mut studio = Studio::busy();
    studio.send("bingo", "auto", json!({ "running": true, "seconds": 2 }));
    studio.send("picker", "draw", json!({ "beacon": true }));
    studio.say(twitch("Ada"), "!draw");
    assert_eq!(studio.games_seen(90_000), ["picker"]);
    studio.send("picker", "cancel-lock", json!({}));
    studio.wait(20_000);
    assert_eq!(studio.games_drawn()[..3], ["bingo", "ring", "bingo"]);
}

#[test]
fn open_entry_comes_back_after_a_viewers_turn() {
    let mut studio = Studio::busy();
    studio.order("open", json!({})).unwrap();
    studio.say(twitch("Ada"), "!draw");
    assert_eq!(studio.games_seen(30_000), ["picker", "ring", "picker"]);
}

#[test]
fn a_bingo_called_by_hand_keeps_its_winner_on_air_and_comes_back_after_a_turn() {
    let mut studio = Studio::busy();
    studio.play_bingo_to_a_win();
    studio.say(twitch("Cy"), "!draw");
    let seen = studio.watch(40_000);
    assert_eq!(seen[..2], [("bingo".into(), 150), ("ring".into(), 83)]);
    assert_eq!(seen[2].0, "bingo");
}

#[test]
fn what_the_host_puts_on_air_during_a_show_follows_its_result_and_goes_before_the_queue() {
    for by_opening in [true, false] {
        let mut studio = Studio::busy();
        ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!draw"));
        if by_opening {
            studio.order("open", json!({})).unwrap();
        } else {
            studio.set(json!({ "on_air": "picker" }));
        }
        assert_eq!(studio.host.settings().home, "picker");
        let seen = studio.watch(30_000);
        assert_eq!(seen[..3], [("ring".into(), 83), ("picker".into(), 30), ("ring".into(), 83)]);
        assert_eq!(seen[3].0, "picker");
    }
}

#[test]
fn home_comes_back_after_a_restart_in_a_borrowed_show() {
    let mut studio = Studio::busy();
    studio.set(json!({ "on_air": "bingo" }));
    studio.wait(REST_MS);
    studio.say(twitch("Ada"), "!draw");
    let mut studio = studio.restart_after(1000);
    assert_eq!(studio.games_seen(20_000), ["ring", "bingo"]);
}

#[test]
fn a_queue_and_the_auto_caller_take_turns() {
    let mut studio = Studio::busy();
    studio.send("bingo", "auto", json!({ "running": true, "seconds": 1 }));
    ["Ada", "Bo", "Cy"].iter().for_each(|name| studio.say(twitch(name), "!draw"));
    studio.wait(60_000);
    assert_eq!(
        studio.games_drawn()[..8],
        ["bingo", "ring", "bingo", "ring", "bingo", "ring", "bingo", "bingo"]
    );
}

#[test]
fn a_turn_waits_while_the_overlays_are_hidden() {
    let mut studio = Studio::busy();
    studio.set(json!({ "hidden": true }));
    studio.does(twitch("Ada"), Act::Cheer { bits: 100 });
    studio.wait(600_000);
    assert_eq!((studio.games_drawn().len(), studio.host.next_due()), (0, None));
    studio.set(json!({ "hidden": false }));
    assert_eq!(studio.view("ring")["show"]["for"], "Ada");
}

#[test]
fn a_winners_clock_keeps_the_stage_until_they_speak() {
    let mut studio = Studio::with(json!({ "ring": { "command": true }, "claim": { "seconds": 120 } }));
    studio.order("open", json!({})).unwrap();
    studio.say(twitch("Ada"), "!join");
    studio.send("picker", "draw", json!({}));
    studio.say(twitch("Bo"), "!draw");
    assert_eq!(studio.games_seen(60_000), ["picker"]);
    studio.say(twitch("Ada"), "here");
    assert_eq!(studio.games_seen(20_000), ["ring", "picker"]);
}

#[test]
fn a_viewers_card_never_covers_a_winner() {
    let mut studio = Studio::busy();
    studio.play_bingo_to_a_win();
    for wait_ms in [0, 2000, 60_000] {
        studio.wait(wait_ms);
        ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!card"));
        studio.wait(1000);
        let view = studio.view("bingo");
        assert_eq!(view["spot"], Value::Null);
        assert_ne!(view["winning_cards"], json!([]));
    }
}

#[test]
fn a_viewers_card_leaves_by_itself_even_across_a_restart_and_the_hosts_stays() {
    let mut studio = Studio::busy();
    ["!play", "!card"].iter().for_each(|text| studio.say(twitch("Ada"), text));
    assert_eq!(studio.view("bingo")["spot"]["name"], "Ada");
    let mut studio = studio.restart_after(1000);
    studio.wait(5000);
    assert_eq!(studio.view("bingo")["spot"], Value::Null);

    studio.say(twitch("Bo"), "!play");
    studio.send("bingo", "spot", json!({ "card": 2 }));
    studio.say(twitch("Ada"), "!card");
    studio.wait(60_000);
    assert_eq!(studio.view("bingo")["spot"]["name"], "Bo");
}

/// Entry is closing with a delay of ten seconds, and the host has asked for a draw.
fn drawing_while_closing() -> (Studio, tokio::sync::oneshot::Receiver<Result<crate::host::Answer, Refusal>>) {
    let mut studio = Studio::new();
    studio.set(json!({ "delay_seconds": 10 }));
    studio.order("open", json!({})).unwrap();
    studio.say(twitch("Ada"), "!join");
    studio.order("close", json!({})).unwrap();
    let draw = || Action::Command { name: "draw".into(), body: object(json!({ "speed": "instant" })) };
    let Ok(Pressed::Waiting(answer)) = studio.host.press("picker", draw(), None) else { panic!("it waits") };
    assert_eq!(studio.host.act("picker", draw()).unwrap_err().code, "busy");
    studio.wait(9000);
    (studio, answer)
}

#[test]
fn a_draw_asked_for_while_entry_is_closing_waits_for_the_last_entries() {
    let (mut studio, mut answer) = drawing_while_closing();
    studio.say(twitch("Bo"), "!join");
    studio.wait(1000);
    assert!(answer.try_recv().is_err());
    studio.finish_read(true);
    assert!(answer.try_recv().unwrap().unwrap().to_value()["results"].is_array());
    studio.wait(60_000);
    assert_eq!(studio.records("type", "drum")[0]["items"].as_array().unwrap().len(), 2);
    assert_eq!(studio.games_drawn(), ["picker"]);
}

#[test]
fn a_waiting_draw_is_dropped_if_entry_is_opened_again() {
    let (mut studio, mut answer) = drawing_while_closing();
    studio.order("open", json!({})).unwrap();
    assert_eq!(answer.try_recv().unwrap().unwrap_err().code, "step_changed");
    assert!(studio.games_drawn().is_empty());
}

#[test]
fn moderators_who_type_together_draw_once_even_with_no_show() {
    let mut studio = Studio::busy();
    studio.set(json!({ "speed": "instant" }));
    for name in ["Mo", "Jo"] {
        studio.say(holding(name, Role::Moderator, 0), "!winner");
        studio.wait(800);
    }
    studio.wait(60_000);
    assert_eq!(studio.games_drawn().len(), 1);
    studio.say(holding("Mo", Role::Moderator, 0), "!winner");
    assert_eq!(studio.games_drawn().len(), 2);
}

#[test]
fn a_moderators_draw_cuts_no_turn_short_and_makes_the_picker_home() {
    let mut studio = Studio::busy();
    studio.say(twitch("Ada"), "!draw");
    studio.say(holding("Mo", Role::Moderator, 0), "!winner");
    assert_eq!(studio.watch(60_000), [("ring".into(), 83), ("picker".into(), 517)]);
}

#[test]
fn the_next_step_runs_a_whole_giveaway() {
    let mut studio = Studio::with(json!({ "claim": { "seconds": 10 } }));
    assert_eq!(studio.go(json!({ "game": "picker", "expect": "draw" })), Err("step_changed"));
    studio.go(json!({ "game": "picker", "expect": "open" })).unwrap();
    ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!join"));
    studio.go(json!({ "expect": "close" })).unwrap();
    assert_eq!((studio.step("picker"), studio.go(json!({}))), ("wait", Err("busy")));
    studio.finish_read(true);
    studio.go(json!({ "expect": "draw" })).unwrap();
    assert_eq!(studio.step("picker"), "wait");
    studio.wait(30_000);
    studio.finish_read(true);
    studio.go(json!({ "expect": "reroll" })).unwrap();
    studio.wait(30_000);
    assert_eq!(studio.step("picker"), "empty");
    studio.act("picker", Action::End);
    assert_eq!((studio.step("picker"), studio.go(json!({}))), ("over", Err("round_over")));
}

#[test]
fn a_press_that_names_the_draw_that_it_follows_is_made_once() {
    let mut studio = Studio::busy();
    let press = json!({ "game": "ring", "expect": "draw", "after": 0, "with": { "speed": "instant" } });
    assert_eq!([studio.go(press.clone()), studio.go(press)], [Ok(()), Err("step_changed")]);
}

#[test]
fn a_game_that_only_declares_itself_has_a_keyword_a_queue_a_trigger_and_replies() {
    let toy = json!({ "command": true, "reward": true });
    let mut studio = Studio::with(json!({ "toy": toy, "templates": { "tossed": "{name} has tossed" } }));
    studio.chat.get().can_post = true;
    ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!toss"));
    assert_eq!(studio.desk()["toy"]["queue"][0]["name"], "Bo");
    assert!(studio.chat.get().offers["toy"].is_some());
    let taken = studio.order("options", json!({ "ring": { "command": true, "keyword": "!tosses" } }));
    assert_eq!(taken.unwrap_err().code, "keyword_taken");

    let mut studio = studio.restart_after(10_000);
    studio.chat.get().can_post = true;
    studio.order("resume", json!({})).unwrap();
    assert_eq!(studio.games_seen(20_000), ["ring", "toy", "ring"]);
    studio.say(twitch("Cy"), "!tosses");
    assert_eq!(studio.replies(), ["Bo has tossed", "@Cy, your coins: 2"]);

    let listings = crate::engine::listings();
    let is_toss = |trigger: &&crate::engine::Trigger| trigger.name == "toss";
    let (game, trigger) =
        listings.iter().find_map(|game| Some((game.name, game.triggers.iter().find(is_toss)?))).unwrap();
    studio.send(game, trigger.action, json!({}));
    assert_eq!((studio.games_drawn().len(), studio.host.settings().home.as_str()), (3, "toy"));
}

#[test]
fn a_result_stays_in_the_past_when_the_clock_is_set_back_an_hour() {
    use crate::store::history::Page;
    use crate::store::wins::WinFilter;

    let mut studio = Studio::busy();
    let drawn_at = studio.host.now();
    studio.send("ring", "draw", json!({ "speed": "show" }));
    studio.wait(60_000);

    studio.host.notice_time(drawn_at - 3_600_000, 0);
    assert!(studio.view("ring")["show"]["ends_at"].as_u64().unwrap() + 60_000 < studio.host.now());
    let wins = studio.host.store().wins(&WinFilter::default(), Page::ALL, drawn_at + 1000).unwrap();
    assert_eq!(json!(wins)["total"], 1);
}
