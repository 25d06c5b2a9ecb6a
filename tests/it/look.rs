//! The look's settings, and the host's own style sheet and sounds.

use std::fs;

use serde_json::{Value, json};

use crate::harness::Server;

const WAV: &[u8] = b"RIFF\0\0\0\0WAVEfmt ";

#[test]
fn the_look_reaches_overlays_and_survives_a_crash() {
    let server = Server::start();
    let chosen = json!({ "theme": "velvet", "accent": "#00Aa77", "size": 30, "position": "bottom-right", "volume": 0 });
    server.post("/api/settings", chosen.clone()).ok();

    let look = server.kill_and_restart().overlay("stage").next()["look"].take();

    for (field, value) in chosen.as_object().unwrap() {
        assert_eq!(&look[field], value, "{field}");
    }
}

#[test]
fn a_bad_look_is_refused_by_name_and_changes_nothing() {
    let server = Server::start();
    let before = server.overlay("ring").next()["look"].take();
    for (field, value) in [
        ("theme", json!("sepia")),
        ("accent", json!("red;}")),
        ("accent", json!("#1234")),
        ("palette", json!({ "base": "red;}" })),
        ("logo", json!("../token")),
        ("font", json!("Impact\"}")),
        ("looks", json!({ "": {} })),
        ("stage_mode", json!("never")),
        ("audience_language", json!("xx")),
        ("wording", json!({})),
        ("size", json!(29)),
        ("position", json!("middle")),
        ("volume", json!(101)),
        ("stage_idle_seconds", json!(3601)),
        ("files", json!({ "theme.css": "1" })),
    ] {
        let answer = server.post("/api/settings", json!({ field: value }));
        assert_eq!(answer.status, 400);
        assert!(answer.text().contains(field), "{}", answer.text());
    }
    assert_eq!(server.overlay("ring").next()["look"], before);
}

#[test]
fn a_theme_saved_as_utf16_is_announced_and_served_as_utf8() {
    let server = Server::start();
    let mut overlay = server.overlay("ring");
    let path = server.get("/api/look").ok()["theme_file"].as_str().unwrap().to_owned();
    let css = "/* Тема */ .gd-tile { color: red }";

    fs::write(&path, format!("\u{feff}{css}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    overlay.until(|state| state["look"]["files"]["theme.css"].is_string());
    assert_eq!(server.get("/look/theme.css").text(), css);

    fs::remove_file(&path).unwrap();
    overlay.until(|state| state["look"]["files"] == json!({}));
}

#[test]
fn a_sound_replaces_the_last_and_can_be_removed() {
    let server = Server::start();
    let names = || -> Vec<String> {
        let Value::Object(files) = server.overlay("ring").next()["look"]["files"].take() else { panic!() };
        files.keys().cloned().collect()
    };
    server.post_bytes("/api/sounds/win", WAV).ok();
    server.post_bytes("/api/sounds/win", b"OggS\0").ok();
    assert_eq!(server.post_bytes("/api/sounds/win", b"<script>").status, 400);
    assert_eq!(server.post_bytes("/api/sounds/boom", WAV).status, 404);
    assert_eq!(names(), ["sounds/win.ogg"]);

    server.post("/api/sounds/win/remove", json!({})).ok();
    assert!(names().is_empty());
}

#[test]
fn nothing_else_in_the_data_folder_is_served() {
    let server = Server::start();
    for name in ["token", "sounds/../token", "sounds%2F..%2Ftoken", "presets/party.toml", "fonts/..%2Ftoken"]
    {
        assert_eq!(server.get(&format!("/look/{name}")).status, 404, "{name}");
    }
}

#[test]
fn a_backup_holds_saved_looks_with_their_pictures_font_and_wording() {
    let server = Server::start();
    let logo = server.post_bytes("/api/pictures?name=logo.gif", b"GIF89a").ok()["picture"].take();
    let font = server.post_bytes("/api/fonts?name=Brand.otf", b"OTTO....").ok()["font_file"].take();
    assert_eq!(server.post_bytes("/api/fonts?name=Brand.ttf", b"<script>").status, 400);
    let mint =
        json!({ "accent": "#3eecb0", "palette": { "base": "#102030" }, "logo": logo, "font_file": font });
    server.post("/api/settings", json!({ "looks": { "Mint": mint } })).ok();
    server.post("/api/words", json!({ "key": "strip.enter", "text": "Shout {keyword}" })).ok();
    let backup = server.get("/api/backup").bytes;

    let other = Server::start();
    other.post_bytes("/api/restore", &backup).ok();

    let looks = |server: &Server| server.get("/api/settings").ok()["settings"]["looks"].take();
    assert_eq!(looks(&other), looks(&server));
    assert_eq!(looks(&other)["Mint"]["palette"]["base"], "#102030");
    assert_eq!(other.get(&format!("/look/fonts/{}", font.as_str().unwrap())).text(), "OTTO....");
    assert_eq!(other.get(&format!("/pictures/{}", logo.as_str().unwrap())).text(), "GIF89a");
    assert_eq!(other.get("/look/texts.json").ok()["texts"]["strip.enter"], "Shout {keyword}");
}

#[test]
fn an_overlay_carries_only_its_own_texts_in_the_audiences_language() {
    let server = Server::start();
    server.post("/api/settings", json!({ "audience_language": "ru" })).ok();

    let page = server.get("/overlay/ring").text();

    assert!(
        page.contains(r#"<html lang="ru""#) && page.contains("ring.sold_out") && page.contains("strip.enter")
    );
    for other in ["bingo.shout", "panel.put_on_air", "proof.title", "reply.winner"] {
        assert!(!page.contains(other), "{other}");
    }
    assert!(server.get("/panel").text().contains(r#"<html lang="en""#));
}

#[test]
fn chat_is_told_in_the_audiences_language_and_the_hosts_wording() {
    let server = Server::start();
    let last_said = || {
        server.post("/api/picker/open", json!({ "keyword": "!go" })).ok();
        let said = server.get("/api/audience").ok()["said"].take();
        server.post("/api/picker/close", json!({})).ok();
        said.as_array().unwrap().last().unwrap()["text"].as_str().unwrap().to_owned()
    };
    server.post("/api/settings", json!({ "audience_language": "ru" })).ok();
    let opened = glassdrum::msg!("reply.opened", keyword = "!go");
    assert_eq!(last_said(), opened.render(glassdrum::text::Language::Russian));

    server.post("/api/words", json!({ "key": "reply.opened", "text": "Жми {keyword}" })).ok();
    assert_eq!(last_said(), "Жми !go");
}

#[test]
fn a_bad_rewording_is_refused() {
    let server = Server::start();
    for (key, text) in [
        ("panel.put_on_air", json!("Go")),
        ("strip.no_such_text", json!("Go")),
        ("strip.enter", json!("Type {word}")),
        ("strip.enter", json!("Two\nlines")),
        ("strip.enter", json!({ "one": "Go" })),
        ("ring.prizes", json!({ "one": "Go" })),
        ("ring.prizes", json!(7)),
    ] {
        server.post("/api/words", json!({ "key": key, "text": text })).refused(400, "bad_request");
    }
    assert_eq!(server.get("/api/settings").ok()["settings"]["wording"], json!({}));
}
