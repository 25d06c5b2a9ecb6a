//! The wheels through the API, chat and triggers.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Server, eventually};

const DARES: &str =
    "game = 'wheel'\ntitle = 'Dares'\nkind = 'task'\nspin_seconds = 2\nslices = ['Sing', 'Hop']";
const KEYS: &str = "game = 'wheel'\ntitle = 'Keys'\nremove_drawn = true\nslices = ['Hades', 'Celeste']";

fn save(server: &Server, id: &str, text: &str) {
    fs::write(server.preset_path(id), text).unwrap();
    server.get("/api/presets").ok();
}

fn with_two_wheels() -> Server {
    let server = Server::start();
    save(&server, "dares", DARES);
    save(&server, "keys", KEYS);
    server
}

fn spin(server: &Server, wheel: &str) -> Value {
    server.post("/api/wheel/draw", json!({ "wheel": wheel, "speed": "instant", "for": "Ada" })).ok()
}

fn left(view: &Value) -> u64 {
    view["slices"].as_array().unwrap().iter().filter_map(|slice| slice["remaining"].as_u64()).sum()
}

fn say(server: &Server, name: &str, text: &str) {
    server
        .post("/api/chat/message", json!({ "platform": "kick", "user_id": name, "name": name, "text": text }))
        .ok();
}

#[test]
fn any_wheel_spins_by_its_id_and_keeps_its_stock_across_others_and_a_crash() {
    let server = with_two_wheels();
    let answer = spin(&server, "keys");
    let record = server.records("draw").pop().unwrap();
    assert_eq!(
        json!([record["wheel"], record["picks"][0][1]]),
        json!(["keys", answer["results"][0]["slice"]])
    );
    spin(&server, "dares");
    assert_eq!(server.view("wheel")["title"], "Dares");

    let server = server.kill_and_restart();
    server.post("/api/wheel/load", json!({ "preset": "keys" })).ok();
    assert_eq!(left(&server.view("wheel")), 1);
    let last = server.post("/api/wheel/draw", json!({ "speed": "instant" })).ok();
    assert_ne!(last["results"][0]["name"], answer["results"][0]["name"]);

    spin(&server, "dares");
    server.post("/api/wheel/draw", json!({ "wheel": "keys" })).refused(409, "sold_out");
    server.post("/api/wheel/draw", json!({ "wheel": "party" })).refused(404, "not_found");
    assert_eq!(server.view("wheel")["preset"], "dares");

    save(&server, "keys", &KEYS.replace("'Hades'", "'Hades', 'Tunic'"));
    assert_eq!(spin(&server, "keys")["results"][0]["name"], "Tunic");
    assert_eq!(server.get("/api/wins").ok()["total"], 3, "a task is owed to nobody");
}

#[test]
fn a_spin_of_another_wheel_shows_that_wheel_as_it_was_before() {
    let server = with_two_wheels();
    save(&server, "keys", &format!("{KEYS}\nspin_seconds = 60"));
    server.post("/api/wheel/draw", json!({ "wheel": "keys" })).ok();
    save(&server, "keys", &KEYS.replace("Hades", "Tunic"));
    for server in [&server.view("wheel"), &server.kill_and_restart().view("wheel")] {
        assert_eq!(json!([server["status"], server["title"], server["log"]]), json!(["showing", "Keys", []]));
        assert_eq!((left(server), &server["slices"][0]["name"]), (2, &json!("Hades")));
    }
}

#[test]
fn the_round_that_all_wheels_share_is_named_after_none_of_them() {
    let server = with_two_wheels();
    spin(&server, "keys");
    assert_eq!(server.get("/api/wins").ok()["wins"][0]["title"], "Wheel");
}

#[test]
fn each_wheel_has_its_own_keyword_and_trigger() {
    let server = with_two_wheels();
    let on = |keyword| json!({ "command": true, "keyword": keyword });
    let options = |wheels| server.post("/api/audience/options", json!({ "wheels": wheels }));
    options(json!({ "dares": on("!go"), "keys": on("!GO") })).refused(409, "keyword_taken");
    options(json!({ "dare": on("!go") })).refused(400, "bad_request");
    options(json!({ "dares": on("!dare"), "keys": on("!key") })).ok();

    say(&server, "Bo", "!dare");
    let view = server.view_when("wheel", |view| view["draws"] == 1);
    assert_eq!(json!([view["wheel"], view["log"][0]["for"]]), json!(["dares", "Bo"]));
    let told = format!("@Bo spun the wheel. The task: {}", view["log"][0]["name"].as_str().unwrap());
    eventually("the reply", || {
        server.get("/api/audience").ok()["said"].to_string().contains(&told).then_some(())
    });

    let key = server.get("/api/access").ok()["trigger_key"].take();
    let trigger = |wheel| {
        server.raw("GET", &format!("/trigger/wheel?wheel={wheel}&key={}", key.as_str().unwrap()), &[], b"")
    };
    trigger("nothing").refused(404, "not_found");
    assert_eq!(trigger("keys").ok(), json!({ "ok": true }));
    assert_eq!(server.view("wheel")["show"]["results"][0]["wheel"], "keys");
}

#[test]
fn a_paid_turn_at_a_wheel_with_nothing_left_is_listed_for_the_host() {
    let server = with_two_wheels();
    server.post("/api/audience/options", json!({ "wheels": { "keys": { "sub": true } } })).ok();
    for wheel in ["keys", "keys", "dares"] {
        spin(&server, wheel);
    }
    server
        .post("/api/chat/message", json!({ "platform": "kick", "user_id": "1", "name": "Cy", "kind": "sub" }))
        .ok();
    let unplayed = || server.get("/api/audience").ok()["wheel:keys"]["unplayed"][0].take();
    assert_eq!(eventually("the listing", || unplayed()["name"].as_str().map(String::from)), "Cy");
    assert_eq!(server.view("wheel")["draws"], 3);
}

#[test]
fn an_old_folder_gains_the_new_presets_once_and_loses_nothing() {
    let server = Server::start();
    let [deleted, own, new] = ["party", "wheel-of-dares", "wheel-of-games"].map(|id| server.preset_path(id));
    let setup = server.kill();
    for path in [&deleted, &new, &setup.data().join("presets/.bundled")] {
        fs::remove_file(path).unwrap();
    }
    fs::write(&own, KEYS).unwrap();

    let setup = setup.start().kill();
    assert_eq!((deleted.exists(), new.exists()), (false, true));
    assert_eq!(fs::read_to_string(&own).unwrap(), KEYS);
    fs::remove_file(&new).unwrap();
    let _server = setup.start();
    assert!(!new.exists());
}

#[test]
fn the_picker_has_a_wheel_only_while_it_can_show_everyone() {
    let server = Server::start();
    server.load(
        "picker",
        "game = 'picker'\nstyle = 'wheel'\nnames = ['Ada', { name = 'Bo', weight = 3 }, 'Cy']",
    );
    let everyone = server.view("picker")["wheel"].take();
    assert_eq!(everyone[1], json!({ "name": "Bo", "weight": 3 }));
    server.post("/api/picker/draw", json!({ "count": 2, "speed": "instant" })).ok();
    let (view, picks) = (server.view("picker"), server.records("draw").pop().unwrap()["picks"].take());
    assert_eq!(
        view["show"]["detail"]["wheel"],
        json!({ "slices": everyone, "stops": [picks[0][1], picks[1][1]] })
    );
    assert_eq!(view["wheel"].as_array().unwrap().len(), 1);

    let crowd = |count| (0..count).map(|number| format!("P{number}\n")).collect::<String>();
    for (list, has_wheel) in [(crowd(200), true), (crowd(201), false), ("Di\t1\nEd\t5000".into(), false)] {
        server.post("/api/picker/restart", json!({})).ok();
        server.post_bytes("/api/picker/import", list.as_bytes()).ok();
        assert_eq!(server.view("picker")["wheel"].is_array(), has_wheel);
        server.post("/api/picker/draw", json!({ "speed": "instant" })).ok();
        assert_eq!(server.view("picker")["show"]["detail"]["wheel"].is_object(), has_wheel);
    }
}
