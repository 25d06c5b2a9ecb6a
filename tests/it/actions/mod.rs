//! Results' actions: timers here, and a file for each kind of target.

pub mod obs;
pub mod rig;
mod webhooks;

use serde_json::{Value, json};

use crate::fairness::past::Past;
use crate::harness::{Server, Setup, eventually_so};

/// A ring on which every draw is "Mirror", with these actions.
pub fn ring(actions: &str) -> String {
    format!("game = 'ring'\n{}", format!("[[cells]]\nname = 'Mirror'\ndo = [{actions}]\n").repeat(2))
}

pub fn draw(server: &Server, actions: &str, person: &str) -> Value {
    server.load("ring", &ring(actions));
    server.post("/api/ring/draw", json!({ "speed": "instant", "for": person })).ok()
}

fn timers(server: &Server) -> Value {
    server.get("/api/timers").ok()["timers"].take()
}

/// Waits until the actions that are under way or listed are as wanted.
pub fn actions_when(server: &Server, wanted: impl Fn(&Value) -> bool) -> Value {
    eventually_so(|| server.get("/api/actions").ok()["actions"].take(), wanted)
}

pub fn all_done(server: &Server) {
    actions_when(server, |actions| *actions == json!([]));
}

/// A data folder whose program was killed in mid-show, this long ago.
fn killed_in_a_show(actions: &str, ago_ms: u64) -> Setup {
    let server = Server::start();
    server.load("ring", &ring(actions));
    let setup = server.kill();
    let mut past = Past::start(&setup, glassdrum::host::now_ms() - ago_ms);
    past.must("ring", "draw", json!({ "speed": "show", "for": "Ada" }));
    assert_eq!(json!([past.0.timers(), past.0.actions()]).to_string().matches("Mirror").count(), 0);
    setup
}

#[test]
fn a_timer_survives_a_restart_and_obeys_the_host() {
    let server = Server::start();
    draw(&server, "{ timer = 600 }", "Ada");
    let first = timers(&server)[0].take();
    assert_eq!((&first["name"], &first["for"]), (&json!("Mirror"), &json!("Ada")));
    draw(&server, "{ timer = 600 }", "Ada");
    let server = server.kill_and_restart();
    assert_eq!(timers(&server).as_array().unwrap().len(), 1);
    assert_eq!(timers(&server)[0]["ends_at"], first["ends_at"].as_u64().unwrap() + 600_000);

    let route = |command: &str| format!("/api/timers/{}/{command}", first["id"]);
    server.post(&route("pause"), json!({})).ok();
    let left_ms = timers(&server)[0]["left_ms"].as_u64().unwrap();
    for _ in 0..2 {
        server.post_keyed(&route("extend"), "once", &json!({ "seconds": 60 })).unwrap().ok();
    }
    server.post(&route("extend"), json!({ "seconds": 0 })).refused(400, "bad_request");
    let server = server.kill_and_restart();
    assert_eq!(timers(&server)[0]["left_ms"], left_ms + 60_000);
    server.post(&route("cancel"), json!({})).ok();
    assert_eq!(timers(&server), json!([]));
    server.post(&route("resume"), json!({})).refused(404, "not_found");
}

#[test]
fn a_timer_runs_out_by_itself_and_overlays_are_told() {
    let server = Server::start();
    let mut overlay = server.overlay("timers");
    draw(&server, "{ timer = 1 }", "Ada");
    let mut counts =
        std::iter::repeat_with(|| overlay.next()).filter_map(|it| Some(it["timers"].as_array()?.len()));
    assert_eq!(counts.find(|count| *count > 0), Some(1));
    assert_eq!(counts.next(), Some(0));
}

#[test]
fn an_action_runs_after_a_crash_in_its_show() {
    let server = killed_in_a_show("{ timer = 600 }", 10_000).start();
    assert_eq!(timers(&server)[0]["for"], "Ada");
}

#[test]
fn an_action_that_is_minutes_late_is_left_to_the_host() {
    let server = killed_in_a_show("{ timer = 600 }, { obs_scene = 'Jail' }", 600_000).start();
    let listed = actions_when(&server, |actions| actions[1]["state"] == "listed");
    assert!(listed[0]["problem"].as_str().unwrap().contains("late"));
    assert_eq!(timers(&server), json!([]));
    server.post("/api/actions/run", json!({ "id": listed[0]["id"] })).ok();
    assert_eq!(timers(&server)[0]["name"], "Mirror");
    server.post("/api/actions/dismiss", json!({})).ok();
    all_done(&server);
}

#[test]
fn the_prizes_of_every_game_carry_actions_that_no_page_or_ledger_is_told_of() {
    let server = Server::start();
    let actions = "do = [{ timer = 600 }, { webhook = 'hush' }]";
    let reels = "strips = [['a', 'a', 'a'], ['a', 'a', 'a'], ['a', 'a', 'a']]\nsymbols = [{ id = 'a', pays = { 3 = 1 } }]";
    let games = [
        ("picker", format!("names = ['Ada']\nprizes = [{{ name = 'picker', quantity = 1, {actions} }}]")),
        ("reels", format!("{reels}\nprizes = [{{ name = 'reels', symbol = 'a', length = 3, {actions} }}]")),
        ("wheel", format!("slices = [{{ name = 'wheel', {actions} }}, {{ name = 'wheel', {actions} }}]")),
        ("bingo", format!("stages = [{{ pattern = 'line', prize = 'bingo', {actions} }}]")),
    ];
    for (index, (game, keys)) in games.into_iter().enumerate() {
        server.load(game, &format!("game = '{game}'\n{keys}"));
        server.post("/api/bingo/players", json!({ "names": ["Ada"] })).ok();
        while timers(&server)[index].is_null() {
            server.post(&format!("/api/{game}/draw"), json!({ "speed": "instant" })).ok();
        }
        assert_eq!(timers(&server)[index]["name"], game);
        assert!(!server.overlay(game).next().to_string().contains("hush"), "{game}");
    }
    assert!(!server.get("/api/ledger").text().contains("hush"));
}

#[test]
fn a_prize_set_in_the_panel_runs_its_actions_again_for_a_reroll() {
    let server = Server::start();
    server.load("picker", "game = 'picker'\nnames = ['Ada', 'Bo']");
    let set = |action: Value| {
        server.post("/api/picker/configure", json!({ "prizes": [{ "name": "Mug", "do": [action] }] }))
    };
    set(json!({ "webhook": "http://127.0.0.1/" })).refused(400, "bad_request");
    set(json!({ "timer": 0 })).refused(400, "bad_request");
    set(json!({ "timer": 600 })).ok();
    server.post("/api/picker/draw", json!({ "speed": "instant" })).ok();
    let second =
        server.post("/api/picker/redraw", json!({ "place": 1, "reason": "Gone", "speed": "instant" })).ok();
    let timer = timers(&server)[0].take();
    assert_eq!((&timer["for"], &timer["length_ms"]), (&second["results"][0]["name"], &json!(1_200_000)));
}
