//! "Add to OBS", against a stand-in for obs-websocket 5 and, in `tests/real-obs`, against OBS itself.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tungstenite::protocol::CloseFrame;
use tungstenite::{Message, WebSocket};

use crate::actions::rig::Rig;
use crate::harness::{Answer, Server, eventually};
use crate::stand_ins::http::listen;

const GROUP: &str = "Widgets";
pub const PASSWORD: &str = "drum-pass";
/// What a real OBS accepts for that password with the stand-in's salt and challenge.
const PROOF: &str = "AxOY1ZnnfLBJhZYjry2HL/dI2npOt2OGIiInGwB/G1o=";

#[derive(Default)]
pub struct Studio {
    /// Answers in place of all the rest, for the tests of actions.
    pub rig: Option<Rig>,
    /// While it is, no connection is taken.
    pub is_away: bool,
    /// Each browser source's settings.
    inputs: BTreeMap<String, Value>,
    /// Scene and source.
    items: BTreeSet<(String, String)>,
    reloaded: Vec<String>,
    /// How many more requests are answered with "not ready".
    unready: u32,
    connections: Vec<TcpStream>,
}

impl Studio {
    fn respond(&mut self, request: &str, data: &Value) -> (u16, Option<Value>) {
        if self.unready > 0 {
            self.unready -= 1;
            return (207, None);
        }
        let found = match &mut self.rig {
            Some(rig) => rig.answer(request, data),
            None => self.answer(request, data),
        };
        (if found.is_some() { 100 } else { 600 }, found)
    }

    /// `None` is "not found".
    fn answer(&mut self, request: &str, data: &Value) -> Option<Value> {
        let text = |field: &str| data[field].as_str().unwrap().to_owned();
        Some(match request {
            "GetSceneList" => json!({
                "currentProgramSceneName": "Main",
                "scenes": [{ "sceneName": "Break", "sceneIndex": 0 }, { "sceneName": "Main", "sceneIndex": 1 }],
            }),
            "GetInputKindList" => json!({ "inputKinds": ["browser_source"] }),
            "GetVideoSettings" => json!({ "baseWidth": 1280, "baseHeight": 720 }),
            "GetInputList" => {
                json!({ "inputs": self.inputs.keys().map(|name| json!({ "inputName": name })).collect::<Value>() })
            }
            "GetInputSettings" => json!({ "inputSettings": self.inputs.get(&text("inputName"))? }),
            "CreateInput" => {
                assert!(self.inputs.insert(text("inputName"), data["inputSettings"].clone()).is_none());
                self.items.insert((text("sceneName"), text("inputName"))).into()
            }
            "SetInputSettings" => {
                std::mem::replace(self.inputs.get_mut(&text("inputName"))?, data["inputSettings"].clone())
            }
            "GetSceneItemList" | "GetGroupSceneItemList" => {
                assert_eq!(text("sceneName") == GROUP, request == "GetGroupSceneItemList");
                let item = |(_, name): &(String, String)| {
                    let kind = if self.inputs.contains_key(name) { "INPUT" } else { "SCENE" };
                    json!({ "sourceName": name, "sourceType": format!("OBS_SOURCE_TYPE_{kind}"), "isGroup": name == GROUP })
                };
                let held = self.items.iter().filter(|(holder, _)| *holder == text("sceneName"));
                json!({ "sceneItems": held.map(item).collect::<Value>() })
            }
            "CreateSceneItem" => self.items.insert((text("sceneName"), text("sourceName"))).into(),
            "PressInputPropertiesButton" => {
                assert_eq!(data["propertyName"], "refreshnocache");
                self.reloaded.push(text("inputName"));
                Value::Null
            }
            other => panic!("OBS was asked {other}"),
        })
    }
}

fn converse(mut socket: WebSocket<TcpStream>, studio: &Mutex<Studio>) -> Option<()> {
    let mut exchange = |op: u8, data: Value| {
        socket.send(Message::text(json!({ "op": op, "d": data }).to_string())).ok()?;
        let message: Value = serde_json::from_str(socket.read().ok()?.to_text().ok()?).ok()?;
        if op == 0 && message["d"]["authentication"] != PROOF {
            socket.close(Some(CloseFrame { code: 4009.into(), reason: "".into() })).ok()?;
            return None;
        }
        Some(message["d"].clone())
    };
    exchange(
        0,
        json!({ "rpcVersion": 1, "authentication": { "salt": "c2FsdA==", "challenge": "Y2hhbGxlbmdl" } }),
    )?;
    let mut request = exchange(2, json!({ "negotiatedRpcVersion": 1 }))?;
    loop {
        let (code, found) =
            studio.lock().unwrap().respond(request["requestType"].as_str()?, &request["requestData"]);
        let status = json!({ "result": found.is_some(), "code": code });
        request = exchange(
            7,
            json!({ "requestId": request["requestId"], "requestStatus": status, "responseData": found }),
        )?;
    }
}

pub fn stand_in() -> (String, Arc<Mutex<Studio>>) {
    let studio = Arc::<Mutex<Studio>>::default();
    let own = studio.clone();
    let address = listen(move |stream| {
        match &mut *own.lock().unwrap() {
            Studio { is_away: true, .. } => return None,
            Studio { rig: Some(_), .. } => {}
            studio => studio.connections.push(stream.try_clone().ok()?),
        }
        converse(tungstenite::accept(stream).ok()?, &own)
    });
    (address, studio)
}

pub fn connect(server: &Server, address: &str, password: &str) -> Answer {
    server.post("/api/obs/connect", json!({ "address": address, "password": password }))
}

fn add(server: &Server, scene: &str, name: &str, path: &str) -> Answer {
    server.post(
        "/api/obs/add",
        json!({ "scene": scene, "name": name, "path": path, "width": 1920, "height": 1080 }),
    )
}

#[test]
fn a_source_is_made_once_and_then_updated_whatever_it_is_called() {
    let (server, (address, studio)) = (Server::start(), stand_in());
    assert_eq!(
        connect(&server, &address, PASSWORD).ok(),
        json!({ "scenes": ["Main", "Break"], "current": "Main" })
    );

    assert_eq!(add(&server, "Main", "Stage", "/overlay/stage").ok()["created"], true);
    assert_eq!(add(&server, "Break", "Сцена", "/overlay/stage").ok()["created"], false);

    let studio = studio.lock().unwrap();
    let url = format!("http://{}/overlay/stage", server.address);
    assert_eq!(
        json!(studio.inputs),
        json!({ "Stage": { "url": url, "width": 1280, "height": 720, "reroute_audio": true } })
    );
    assert_eq!(json!(studio.items), json!([["Break", "Stage"], ["Main", "Stage"]]));
}

#[test]
fn a_start_of_either_program_reloads_our_sources_and_leaves_all_others_alone() {
    let (server, (address, studio)) = (Server::start(), stand_in());
    let others =
        [("Alerts", "https://alerts.example/overlay/1"), ("Scores", "http://127.0.0.1:1/overlay/stage")];
    studio.lock().unwrap().inputs.extend(others.map(|(name, url)| (name.into(), json!({ "url": url }))));
    connect(&server, &address, PASSWORD).ok();
    add(&server, "Main", "Alerts", "/overlay/ring").refused(409, "obs_name_taken");
    assert_eq!(add(&server, "Main", "Stage", "/overlay/stage").ok()["created"], true);

    let own_address = server.address.clone();
    let mut setup = server.kill();
    setup.listen = own_address;
    studio.lock().unwrap().reloaded.clear();
    studio.lock().unwrap().unready = 2;
    let server = setup.start();

    eventually("a reload", || studio.lock().unwrap().reloaded.first().cloned());
    assert_eq!(server.get("/api/obs").ok(), json!({ "address": address }));
    server.get("/api/obs/scenes").ok();

    {
        let mut studio = studio.lock().unwrap();
        studio.unready = 1;
        studio.connections.drain(..).for_each(|connection| drop(connection.shutdown(Shutdown::Both)));
    }
    eventually("a reload when OBS is back", || studio.lock().unwrap().reloaded.get(1).cloned());
    assert!(studio.lock().unwrap().reloaded.iter().all(|name| name == "Stage"));
}

#[test]
fn a_source_that_was_moved_into_a_group_or_an_inner_scene_is_not_added_again() {
    let (server, (address, studio)) = (Server::start(), stand_in());
    connect(&server, &address, PASSWORD).ok();
    add(&server, "Main", "Stage", "/overlay/stage").ok();
    let moved: BTreeSet<_> =
        [("Main", "Break"), ("Break", GROUP), (GROUP, "Stage")].map(|(a, b)| (a.into(), b.into())).into();
    studio.lock().unwrap().items.clone_from(&moved);
    for scene in ["Break", "Main"] {
        assert_eq!(add(&server, scene, "Stage", "/overlay/stage").ok()["created"], false);
    }
    assert_eq!(studio.lock().unwrap().items, moved);
}

#[test]
fn failures_get_plain_words_and_save_nothing() {
    let (server, (address, _)) = (Server::start(), stand_in());
    // Nothing listens on a connection's own port, and no other test can take it.
    let held = std::net::TcpStream::connect(&server.address).unwrap();
    let closed = held.local_addr().unwrap().to_string();
    assert!(connect(&server, &closed, PASSWORD).refused(503, "obs_unreachable").contains("Start OBS"));
    assert!(
        connect(&server, &address, "guess").refused(409, "obs_password").contains("refused the password")
    );
    connect(&server, "127.0.0.1:port", "").refused(400, "bad_request");
    add(&server, "Main", "Stage", "/overlay/stage").refused(409, "obs_not_connected");

    connect(&server, &address, PASSWORD).ok();
    add(&server, "Main", "Stage", "/panel").refused(400, "bad_request");
    server.post("/api/obs/forget", json!({})).ok();
    assert_eq!(server.get("/api/obs").ok()["address"], Value::Null);
}

/// Debian's OBS has the WebSocket server but no browser source, so no overlay can be added to it.
#[test]
#[ignore = "run by tests/real-obs"]
fn a_real_obs_lists_its_scenes_and_obeys_actions() {
    let server = Server::start();
    let scenes =
        eventually("OBS", || Some(connect(&server, "", PASSWORD)).filter(|answer| answer.status == 200))
            .json();
    assert_eq!(scenes, json!({ "scenes": ["Scene"], "current": "Scene" }));
    connect(&server, "", "guess").refused(409, "obs_password");
    add(&server, "Scene", "Stage", "/overlay/stage").refused(409, "obs_no_browser");
    crate::actions::obs::run_in_real_obs("127.0.0.1:4455");
}
