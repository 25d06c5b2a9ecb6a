//! What a release stored opens whole in this version. The folders in `tests/data` are never remade.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::harness::{Server, Setup, eventually_so, glassdrum, run};

/// Made by version 0.1.0 during a stream: paid turns wait, a winner has yet to claim, the prizes have
/// private notes, and the ring was edited in mid-round.
const STREAM: &str = "format-1-stream";

/// Made by version 0.2.0: keys that are out and left, a rerolled win, two wheels, a paused timer, a saved
/// look and a reworded text.
const FORMAT_2: &str = "format-2";

fn stored(fixture: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(fixture).join(name)
}

fn read(fixture: &str, name: &str) -> String {
    fs::read_to_string(stored(fixture, name)).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// The stream's data folder, ready to start on.
pub fn released_stream() -> Setup {
    let setup = Setup::new();
    copy_folder(&stored(STREAM, "data"), &setup.data());
    setup
}

pub fn released_backup() -> Vec<u8> {
    fs::read(stored(STREAM, "backup.glassdrum")).unwrap()
}

/// A later version may add fields, but must keep every one that was there.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{path}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, &format!("{path}[]")));
        }
        // On a computer whose clock is behind the fixture's, its shows are moved back.
        _ if path.contains(".show.") && then.as_u64() > Some(glassdrum::host::now_ms()) => {}
        _ => assert_eq!(now, then, "{path}"),
    }
}

/// A game that the release lacked starts its first round at the first start.
fn without_new_games(mut answer: Value) -> Value {
    let Some(rounds) = answer.get_mut("rounds").and_then(Value::as_array_mut) else { return answer };
    let added = rounds.extract_if(.., |round| round["game"] == "wheel").count() as u64;
    if let Some(total) = answer.get_mut("total") {
        *total = json!(total.as_u64().unwrap() - added);
    }
    answer
}

/// The server answers as the release did, its ledger goes on from the release's, and every preset is read.
#[track_caller]
fn assert_is_as_stored(server: &Server, fixture: &str) {
    let answers: Value = serde_json::from_str(&read(fixture, "answers.json")).unwrap();
    for (path, then) in answers.as_object().unwrap() {
        let now = server.get(path).ok();
        assert_holds(&if fixture == FORMAT_2 { now } else { without_new_games(now) }, then, path);
    }
    assert!(server.get("/api/ledger").text().starts_with(&read(fixture, "ledger.jsonl")));
    for preset in server.get("/api/presets").ok()["presets"].as_array().unwrap() {
        assert_eq!(preset["error"], Value::Null);
    }
}

#[test]
fn a_format_1_folder_opens_in_mid_round_and_plays_on() {
    let setup = Setup::new();
    copy_folder(&stored("format-1", "presets"), &setup.data().join("presets"));
    fs::copy(stored("format-1", "glassdrum.db"), setup.data().join("glassdrum.db")).unwrap();
    let server = setup.start();

    assert_is_as_stored(&server, "format-1");
    assert_eq!(server.records("chain").len(), 2);
    let body = json!({ "speed": "instant", "count": 4, "for": "Zoë" });
    let repeated = server.post_keyed("/api/ring/draw", "first-press", &body).unwrap();
    assert_eq!(repeated.ok(), serde_json::from_str::<Value>(&read("format-1", "first-press.json")).unwrap());

    for game in ["ring", "picker", "bingo", "reels"] {
        server.post(&format!("/api/{game}/draw"), json!({ "speed": "instant" })).ok();
    }
    server.ledger();
}

/// All of the stream is there, and it goes on from where it stopped.
#[track_caller]
fn assert_the_stream_goes_on(server: &Server) {
    assert_is_as_stored(server, STREAM);
    assert_eq!(server.get("/look/theme.css").text(), read(STREAM, "data/theme.css"));
    assert_eq!(server.get("/look/sounds/win.wav").status, 200);
    let picture = server.view("ring")["cells"][0]["picture"].take();
    assert_eq!(server.get(&format!("/pictures/{}", picture.as_str().unwrap())).status, 200);
    let desk = server.panel().until(|message| message["type"] == "desk" && message["game"] == "picker");
    for kept in ["AAAA-1111-BBBB", "Ask for an address", "OLD-0000-KEY", "Regulars"] {
        assert!(desk.to_string().contains(kept), "{kept} is not in {desk}");
    }

    let audience = || server.get("/api/audience").ok();
    server.post("/api/audience/resume", json!({})).ok();
    let id = server.get("/api/picker/places").ok()["places"][0]["id"].take();
    let (platform, user_id) = id.as_str().unwrap().split_once(':').unwrap();
    server.post("/api/chat/message", json!({ "platform": platform, "user_id": user_id, "text": "hi" })).ok();
    eventually_so(audience, |desk| desk["winners"][0]["status"] == "claimed");

    server.post("/api/audience/pause", json!({ "game": "ring", "paused": false })).ok();
    let ring = server.view_when("ring", |view| view["draws"].as_u64() > Some(8));
    assert_eq!(ring["log"][8]["for"], "Борис");
    server.ledger();
}

#[test]
fn a_folder_left_in_mid_stream_opens_whole() {
    assert_the_stream_goes_on(&released_stream().start());
}

#[test]
fn a_released_backup_restores_whole_while_live() {
    let server = Server::start();
    server.post_bytes("/api/restore", &released_backup()).ok();
    assert_the_stream_goes_on(&server);
}

#[test]
fn a_released_backup_restores_whole_by_the_command() {
    let setup = Setup::new();
    let backup = stored(STREAM, "backup.glassdrum");
    let restored = run(glassdrum().arg("restore").arg(backup).arg("--data").arg(setup.data()));
    assert_eq!(restored.code, Some(0), "{}", restored.stderr);
    assert_is_as_stored(&setup.start(), STREAM);
}

#[test]
fn a_format_2_folder_and_its_backup_open_whole_and_hand_out_the_next_key() {
    let setup = Setup::new();
    copy_folder(&stored(FORMAT_2, "data"), &setup.data());
    let restored = Server::start();
    restored.post_bytes("/api/restore", &fs::read(stored(FORMAT_2, "backup.glassdrum")).unwrap()).ok();

    for server in [setup.start(), restored] {
        assert_is_as_stored(&server, FORMAT_2);
        server.post("/api/picker/draw", json!({ "speed": "instant" })).ok();
        assert_eq!(server.get("/api/wins").ok()["wins"][0]["key"], "CCCC-3333");
        server.ledger();
    }
}

#[test]
fn an_upgrade_first_keeps_a_copy_that_the_release_can_restore() {
    let server = released_stream().start();
    let kept = server.setup.data().join("backups/format-1.glassdrum");
    let format = |path: &Path| -> u32 {
        let database = rusqlite::Connection::open(path).unwrap();
        database.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
    };
    assert_eq!((format(&kept), format(&server.setup.data().join("glassdrum.db"))), (1, 2));

    let other = Server::start();
    other.post_bytes("/api/restore", &fs::read(kept).unwrap()).ok();
    assert_eq!(other.view("picker")["winners"], server.view("picker")["winners"]);
}

#[test]
fn a_released_sign_in_is_kept() {
    let setup = released_stream();
    fs::copy(stored(STREAM, "chat.json"), setup.data().join("chat.json")).unwrap();
    let chat = setup.start().get("/api/chat").ok();
    assert_eq!((&chat["twitch"]["channel"], &chat["account"]["login"]), (&json!("host"), &json!("host")));
}

#[test]
fn the_records_of_a_released_proof_verify() {
    let page = read(STREAM, "proof.html");
    let records = page.rsplit_once("<pre id=\"records\" hidden>").unwrap().1.split_once("</pre>").unwrap().0;
    let records = records.replace("&lt;", "<").replace("&amp;", "&");
    assert_eq!(glassdrum::ledger::verify(records.as_bytes()).unwrap().draws, 8);
}

#[test]
fn a_released_folder_keeps_its_look_and_a_new_one_gets_the_defaults() {
    let look = |server: Server| {
        let settings = server.get("/api/settings").ok()["settings"].take();
        (settings["stage_mode"].clone(), settings["palette"].is_object())
    };
    assert_eq!(look(released_stream().start()), (json!("always"), false));
    assert_eq!(look(Server::start().kill_and_restart()), (json!("auto"), true));

    // A host who never changed a setting has none stored.
    let untouched = released_stream();
    let database = rusqlite::Connection::open(untouched.data().join("glassdrum.db")).unwrap();
    assert_eq!(database.execute("delete from documents where name = 'settings'", []), Ok(1));
    drop(database);
    assert_eq!(look(untouched.start()), (json!("always"), false));
}
