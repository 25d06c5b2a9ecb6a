//! Actions in OBS. Each of [`CASES`] runs against the stand-in here, and against OBS itself in `tests/real-obs`.

use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tungstenite::Message;

use super::rig::Rig;
use super::{actions_when, all_done, draw};
use crate::harness::{Server, eventually, eventually_so};
use crate::obs::{PASSWORD, Studio, connect, stand_in};

const ALL_THREE: &str =
    "{ obs_scene = 'Break', seconds = SECONDS }, { obs_source = 'Clown', seconds = SECONDS },
                         { obs_filter = 'Mirror', source = 'Camera', seconds = SECONDS }";

/// Each begins and ends on "Main", with the clown hidden and the mirror off.
const CASES: [fn(&Obs); 7] = [
    all_is_switched_back_after_a_crash,
    all_is_switched_back_at_quit,
    the_later_of_two_ends_counts,
    a_scene_chosen_by_hand_is_left_alone,
    what_was_on_already_stays_on,
    what_obs_lacks_is_listed_and_the_rest_runs,
    the_editor_is_offered_what_obs_has_and_can_try_it,
];

/// The host's own hands on OBS.
struct Obs {
    address: String,
    /// Its scene or group, and its item there.
    clown: Value,
}

impl Obs {
    fn ask(&self, request: &str, data: Value) -> Value {
        let (mut socket, _) = tungstenite::connect(format!("ws://{}", self.address)).unwrap();
        let mut exchange = |sent: Option<Value>| {
            sent.into_iter().for_each(|sent| socket.send(Message::text(sent.to_string())).unwrap());
            serde_json::from_str::<Value>(socket.read().unwrap().to_text().unwrap()).unwrap()["d"].take()
        };
        let puzzle = exchange(None)["authentication"].take();
        let digest = |text: String, part: &str| {
            BASE64_STANDARD
                .encode(glassdrum::ledger::hash((text + puzzle[part].as_str().unwrap()).as_bytes()))
        };
        let proof = digest(digest(PASSWORD.into(), "salt"), "challenge");
        exchange(Some(
            json!({ "op": 1, "d": { "rpcVersion": 1, "eventSubscriptions": 0, "authentication": proof } }),
        ));
        let mut answer = exchange(Some(
            json!({ "op": 6, "d": { "requestType": request, "requestId": "1", "requestData": data } }),
        ));
        assert_eq!(answer["requestStatus"]["code"], 100, "{answer}");
        answer["responseData"].take()
    }

    /// The scene, and whether the clown and the mirror are on.
    fn state(&self) -> Value {
        json!([
            self.ask("GetSceneList", json!({}))["currentProgramSceneName"],
            self.ask("GetSceneItemEnabled", self.clown.clone())["sceneItemEnabled"],
            self.ask("GetSourceFilter", json!({ "sourceName": "Camera", "filterName": "Mirror" }))["filterEnabled"],
        ])
    }

    #[track_caller]
    fn comes_to(&self, scene: &str, clown: bool, mirror: bool) {
        eventually_so(|| self.state(), |state| *state == json!([scene, clown, mirror]));
    }

    fn set_scene(&self, scene: &str) {
        self.ask("SetCurrentProgramScene", json!({ "sceneName": scene }));
        eventually_so(|| self.state(), |state| state[0] == scene);
    }

    fn set_mirror(&self, on: bool) {
        self.ask(
            "SetSourceFilterEnabled",
            json!({ "sourceName": "Camera", "filterName": "Mirror", "filterEnabled": on }),
        );
    }

    fn server(&self) -> Server {
        let server = Server::start();
        connect(&server, &self.address, PASSWORD).ok();
        server
    }
}

fn switch_all(server: &Server, seconds: u32) {
    draw(server, &ALL_THREE.replace("SECONDS", &seconds.to_string()), "Ada");
    all_done(server);
}

/// Waits until so many things are held, as the panel is told.
fn holds_come_to(server: &Server, wanted: impl Fn(&Value) -> bool) -> Value {
    let mut panel = server.panel();
    eventually("the holds", || Some(panel.next()).filter(|it| it["type"] == "obs_switches" && wanted(it)))
}

fn none_held(server: &Server) {
    holds_come_to(server, |message| message["holds"] == json!([]));
}

fn switch_back(server: &Server) {
    server.post("/api/obs/switch-back", json!({})).ok();
    none_held(server);
}

fn all_is_switched_back_after_a_crash(obs: &Obs) {
    let server = obs.server();
    draw(&server, &(ALL_THREE.replace("SECONDS", "600") + ", { timer = 600 }"), "Ada");
    obs.comes_to("Break", true, true);
    let server = server.kill_and_restart();
    holds_come_to(&server, |message| message["holds"].as_array().unwrap().len() == 3);
    assert_eq!(obs.state(), json!(["Break", true, true]));
    server.post("/api/timers/1/cancel", json!({})).ok();
    obs.comes_to("Main", false, false);

    switch_all(&server, 2);
    let _server = server.kill_and_restart();
    obs.comes_to("Main", false, false);
}

fn all_is_switched_back_at_quit(obs: &Obs) {
    let mut server = obs.server();
    switch_all(&server, 600);
    obs.comes_to("Break", true, true);
    server.post("/api/quit", json!({})).ok();
    assert!(server.wait_for_exit().success());
    obs.comes_to("Main", false, false);
}

fn the_later_of_two_ends_counts(obs: &Obs) {
    for seconds in [[600, 1], [1, 600]] {
        let server = obs.server();
        seconds.into_iter().for_each(|seconds| switch_all(&server, seconds));
        let is_long = |hold: &Value| hold["action"]["seconds"] == 600;
        holds_come_to(&server, |message| {
            message["holds"].as_array().unwrap().iter().map(is_long).eq([true; 3])
        });
        assert_eq!(obs.state(), json!(["Break", true, true]));
        switch_back(&server);
        obs.comes_to("Main", false, false);
    }
}

fn a_scene_chosen_by_hand_is_left_alone(obs: &Obs) {
    let server = obs.server();
    obs.set_scene("Break");
    draw(&server, "{ obs_scene = 'Main', seconds = 600 }", "Ada");
    obs.comes_to("Main", false, false);
    obs.set_scene("Break");
    draw(&server, "{ obs_scene = 'Main', seconds = 600 }", "Bo");
    obs.comes_to("Main", false, false);
    obs.set_scene("Chatting");
    switch_back(&server);
    assert_eq!(obs.state()[0], "Chatting");
    obs.set_scene("Main");
}

fn what_was_on_already_stays_on(obs: &Obs) {
    let server = obs.server();
    obs.set_mirror(true);
    switch_all(&server, 600);
    switch_back(&server);
    obs.comes_to("Main", false, true);
    obs.set_mirror(false);

    switch_all(&server, 600);
    draw(&server, "{ obs_filter = 'Mirror', source = 'Camera' }", "Ada");
    all_done(&server);
    switch_back(&server);
    obs.comes_to("Main", false, true);
    obs.set_mirror(false);
}

fn what_obs_lacks_is_listed_and_the_rest_runs(obs: &Obs) {
    let server = obs.server();
    let actions =
        "{ obs_scene = 'Jail' }, { obs_source = 'Juggler' }, { obs_filter = 'Blur', source = 'Camera' },
                   { obs_source = 'Clown', seconds = 600 }";
    draw(&server, actions, "Ada");
    obs.comes_to("Main", true, false);
    let listed = actions_when(&server, |actions| actions.as_array().unwrap().len() == 3);
    for (index, name) in ["Jail", "Juggler", "Blur"].into_iter().enumerate() {
        assert!(listed[index]["problem"].as_str().unwrap().contains(name), "{listed}");
    }
    switch_back(&server);
}

fn the_editor_is_offered_what_obs_has_and_can_try_it(obs: &Obs) {
    let server = obs.server();
    let choices = server.get("/api/obs/choices").ok();
    assert!(choices["scenes"].as_array().unwrap().contains(&json!("Break")));
    assert!(choices["sources"].as_array().unwrap().contains(&json!("Clown")));
    assert_eq!(choices["filters"], json!([{ "source": "Camera", "name": "Mirror" }]));
    server.post("/api/actions/try", json!({ "action": { "obs_scene": "Jail" } })).refused(404, "not_found");
    server.post("/api/actions/try", json!({ "action": { "obs_source": "Clown" } })).ok();
    let held = holds_come_to(&server, |message| message["holds"][0].is_object())["holds"][0].take();
    assert_eq!(held["ends_at"], held["since"].as_u64().unwrap() + 5000);
    switch_back(&server);
}

fn rigged() -> (Obs, Arc<Mutex<Studio>>) {
    let (address, studio) = stand_in();
    studio.lock().unwrap().rig = Some(Rig::default());
    (Obs { address, clown: json!({ "sceneName": "Props", "sceneItemId": 7 }) }, studio)
}

#[test]
fn scenes_sources_and_filters_are_switched_and_switched_back() {
    std::thread::scope(|scope| {
        for case in CASES {
            scope.spawn(move || case(&rigged().0));
        }
    });
}

#[test]
fn what_obs_missed_while_it_was_away_is_done_when_it_is_back() {
    let (obs, studio) = rigged();
    let mut server = obs.server();
    studio.lock().unwrap().is_away = true;
    draw(&server, &ALL_THREE.replace("SECONDS", "600"), "Ada");
    actions_when(&server, |actions| actions[0]["state"] == "due" && actions[0]["problem"].is_string());
    studio.lock().unwrap().is_away = false;
    obs.comes_to("Break", true, true);
    all_done(&server);

    studio.lock().unwrap().is_away = true;
    server.post("/api/quit", json!({})).ok();
    server.wait_for_exit();
    let server = server.kill_and_restart();
    holds_come_to(&server, |message| message["problem"].is_string());
    studio.lock().unwrap().is_away = false;
    obs.comes_to("Main", false, false);
}

/// Builds the stand-in's scenes in a real OBS that has none of them, and runs every case.
pub fn run_in_real_obs(address: &str) {
    let mut obs = Obs { address: address.into(), clown: Value::Null };
    for scene in ["Main", "Break", "Chatting"] {
        obs.ask("CreateScene", json!({ "sceneName": scene }));
    }
    for (name, is_shown) in [("Camera", true), ("Clown", false)] {
        let input = json!({ "sceneName": "Main", "inputName": name, "inputKind": "color_source_v3", "sceneItemEnabled": is_shown });
        obs.clown =
            json!({ "sceneName": "Main", "sceneItemId": obs.ask("CreateInput", input)["sceneItemId"] });
    }
    obs.ask(
        "CreateSourceFilter",
        json!({ "sourceName": "Camera", "filterName": "Mirror", "filterKind": "crop_filter" }),
    );
    obs.set_mirror(false);
    obs.set_scene("Main");
    for case in CASES {
        case(&obs);
        obs.comes_to("Main", false, false);
    }
}
