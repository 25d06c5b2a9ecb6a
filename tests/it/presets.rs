//! Preset files: reloading, the editor's routes and `glassdrum check`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Server, Socket, glassdrum, run};

fn ring(first_name: &str) -> String {
    format!(
        "# Mine\ngame = \"ring\"\n\n[[cells]]\nname = \"{first_name}\" # first\n\n[[cells]]\nname = \"B\"\n"
    )
}

/// Waits on the socket alone, since asking the API for the list would itself read the folder.
fn wait_for_name(overlay: &mut Socket, name: &str) -> Value {
    overlay.until(|message| message["view"]["cells"][0]["name"] == name)
}

fn listed(message: &Value, id: &str) -> Value {
    let mut presets = message["presets"].as_array().into_iter().flatten();
    presets.find(|preset| preset["id"] == id).cloned().unwrap_or_default()
}

#[test]
fn a_preset_reloads_however_it_is_saved() {
    let server = Server::start();
    let (path, mut overlay) = (server.preset_path("party"), server.overlay("ring"));

    fs::write(&path, ring("In place")).unwrap();
    wait_for_name(&mut overlay, "In place");

    fs::write(path.with_extension("tmp"), format!("\u{feff}{}", ring("Renamed").replace('\n', "\r\n")))
        .unwrap();
    fs::rename(path.with_extension("tmp"), &path).unwrap();
    wait_for_name(&mut overlay, "Renamed");

    fs::remove_file(&path).unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}{}", ring("Заново")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(&path, utf16).unwrap();
    wait_for_name(&mut overlay, "Заново");
}

#[test]
fn the_folder_can_be_deleted_and_put_back() {
    let server = Server::start();
    let (path, mut panel) = (server.preset_path("party"), server.panel());
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    panel.until(|message| message["presets"] == json!([]));
    server.post("/api/ring/draw", json!({ "speed": "instant" })).ok();

    crate::harness::eventually("the folder", || fs::create_dir(path.parent().unwrap()).ok());
    for name in ["Back", "Still watched"] {
        fs::write(&path, ring(name)).unwrap();
        wait_for_name(&mut panel, name);
    }
}

#[test]
fn a_bad_file_keeps_the_last_good_one_on_air_even_across_a_restart() {
    let server = Server::start();
    let mut panel = server.panel();
    fs::write(server.preset_path("party"), ring("A").replace("name = \"B\"", "nmae = \"B\"")).unwrap();

    let list = panel.until(|message| listed(message, "party")["problems"][0]["line"] == 8);
    let error = listed(&list, "party")["error"].take();
    assert!(
        error.as_str().unwrap().contains("party.toml:8:1: There is no key \"nmae\". Did you mean \"name\"?")
    );

    let server = server.kill_and_restart();
    assert_eq!(server.view("ring")["cells"][0]["name"], "Candy");
    assert_eq!(listed(&server.get("/api/presets").ok(), "party")["error"], error);
    assert!(
        server
            .post("/api/ring/load", json!({ "preset": "party" }))
            .refused(400, "bad_preset")
            .contains("party.toml")
    );
}

#[test]
fn a_file_saved_while_it_was_stopped_is_read_at_the_start() {
    let server = Server::start();
    let path = server.preset_path("party");
    let setup = server.kill();
    fs::write(path, ring("Overnight")).unwrap();
    assert_eq!(setup.start().view("ring")["cells"][0]["name"], "Overnight");
}

#[test]
fn a_save_during_a_show_waits_for_its_end() {
    let server = Server::start();
    let mut overlay = server.overlay("ring");
    server.post("/api/ring/draw", json!({})).ok();
    fs::write(server.preset_path("party"), ring("Later")).unwrap();

    let message = wait_for_name(&mut overlay, "Later");
    assert!(message["now"].as_u64() >= message["view"]["show"]["ends_at"].as_u64());
    assert_eq!(message["view"]["draws"], 1);
}

#[test]
fn the_editor_saves_with_comments_copies_and_restores() {
    let server = Server::start();
    let path = server.preset_path("party");
    let bundled = fs::read_to_string(&path).unwrap();
    fs::write(&path, ring("A").replace('\n', "\r\n")).unwrap();
    let values = |name: &str, weight: i64| json!({ "values": { "game": "ring", "cells": [{ "name": name }, { "name": "B", "weight": weight }] } });

    let refusal = server.post("/api/presets/party/save", values("New", 0));
    assert_eq!(
        (refusal.status, &refusal.json()["error"]["problems"][0]["path"]),
        (400, &json!("cells.1.weight"))
    );
    assert_eq!(
        server.post("/api/presets/check", values("New", 3)).ok()["check"]["cells"][1]["percent"],
        75.0
    );

    server.post("/api/presets/party/save", values("New", 3)).ok();
    assert_eq!(fs::read_to_string(&path).unwrap(), (ring("New") + "weight = 3\n").replace('\n', "\r\n"));
    assert_eq!(server.view("ring")["cells"][0]["name"], "New");
    server.post("/api/presets/..%2Fescape/save", values("New", 3)).refused(404, "not_found");

    let mut copy = values("Copy", 1);
    copy["values"]["title"] = json!("Party");
    for _ in 0..2 {
        assert_eq!(server.post_keyed("/api/presets/create", "once", &copy).unwrap().ok()["id"], "party-2");
    }
    assert!(!server.preset_path("party-3").exists());

    server.post("/api/presets/party/restore", json!({})).ok();
    assert_eq!(fs::read_to_string(&path).unwrap(), bundled);
    assert!(fs::read_to_string(path.with_extension("toml.bak")).unwrap().contains("New"));
    server.post("/api/presets/party-2/restore", json!({})).refused(404, "not_found");
}

#[test]
fn a_save_over_newer_edits_waits_for_a_choice_and_keeps_the_other_version() {
    let server = Server::start();
    let path = server.preset_path("party");
    let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap();
    let values = |name: &str| json!({ "game": "ring", "cells": [{ "name": name }, { "name": "B" }] });
    let save = |name, base, keep: Option<&str>| {
        server.post(
            "/api/presets/party/save",
            json!({ "values": values(name), "base": values(base), "keep": keep }),
        )
    };

    fs::write(&path, ring("Old") + "# Only a comment is new.\n").unwrap();
    save("Panel", "Old", None).ok();
    assert!(read("toml").contains("Panel") && read("toml").contains("Only a comment"));

    for newer in [ring("Notepad"), ring("Notepad") + "half a li"] {
        fs::write(&path, &newer).unwrap();
        assert!(save("Mine", "Panel", None).refused(409, "file_changed").contains("party.toml"));
        assert_eq!(read("toml"), newer);

        save("Mine", "Panel", Some("file")).ok();
        assert!(read("toml") == newer && read("toml.bak").contains("Mine"));
        save("Mine", "Panel", Some("editor")).ok();
        assert!(read("toml").contains("Mine") && read("toml.bak") == newer);
    }
}

#[test]
fn a_file_that_was_left_alone_is_never_taken_for_edited() {
    let server = Server::start();
    for preset in server.get("/api/presets").ok()["presets"].as_array().unwrap() {
        let id = preset["id"].as_str().unwrap();
        let base = json!(glassdrum::presets::bundled::preset(id));
        let mut values = base.clone();
        values["title"] = json!("Renamed");
        server.post(&format!("/api/presets/{id}/save"), json!({ "values": values, "base": base })).ok();
    }
}

#[test]
fn every_bundled_preset_is_valid_and_comes_in_both_languages() {
    let list = Server::start().get("/api/presets").ok();
    let presets = list["presets"].as_array().unwrap();
    assert_eq!(
        presets.len(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("presets").read_dir().unwrap().count()
    );
    for preset in presets {
        assert_eq!((&preset["error"], &preset["advice"]), (&Value::Null, &json!([])), "{}", preset["id"]);
        let english = preset["id"].as_str().unwrap().trim_end_matches("-ru");
        assert_eq!(listed(&list, english)["language"], "en");
        assert_eq!(listed(&list, &format!("{english}-ru"))["language"], "ru");
    }
}

#[test]
fn check_prints_the_odds_or_the_problems() {
    let folder = tempfile::tempdir().unwrap();
    let check = |text: &[u8], flags: &[&str]| {
        fs::write(folder.path().join("friday.toml"), text).unwrap();
        run(glassdrum().current_dir(folder.path()).args(["check", "friday.toml"]).args(flags))
    };
    let lopsided = ring("Rare") + "kind = \"blank\"\nweight = 1000000\n";

    let json: Value = serde_json::from_str(&check(lopsided.as_bytes(), &["--json"]).stdout).unwrap();
    assert_eq!(
        (&json["game"], &json["blank_percent"], &json["cells"][7]),
        (&json!("ring"), &json!(100.0), &Value::Null)
    );
    assert!(check(lopsided.as_bytes(), &[]).stdout.contains("<0.1%  Rare"));

    for (text, said) in [
        (&b"game = \"ring\"\ntitle = Friday"[..], "friday.toml:2:9: Text needs quotes"),
        ("game = \"ring\"\ntitle = “Friday”".as_bytes(), "curly quotes"),
        (b"game = \"ring\"\ntitle = \"\xcf\xf0\xe8\xe7\"", "friday.toml:2:1: This line is not in UTF-8"),
        (b"game = \"rign\"", "did you mean \"ring\"?"),
        (b"```toml\ngame = \"ring\"", "backticks"),
        (b"", "\"game\" is missing"),
        (&vec![b'#'; 2 << 20], "at most 1 MiB"),
        (&[b"a = ".as_slice(), &[b'['; 100_000]].concat(), "friday.toml:1:"),
    ] {
        let finished = check(text, &["--json"]);
        assert_eq!((finished.code, finished.stdout.as_str()), (Some(1), ""));
        assert!(finished.stderr.contains(said), "{}", finished.stderr);
    }
    assert_eq!(check(b"", &["--nonsense"]).code, Some(2));
}
