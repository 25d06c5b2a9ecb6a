//! Backing up and restoring, live and stopped.

use std::fs;

use serde_json::json;

use crate::formats::released_backup;
use crate::harness::{Server, Setup, glassdrum, run};
use crate::ring::ENDLESS;

fn draw(server: &Server) {
    server.post("/api/ring/draw", json!({ "speed": "instant" })).ok();
}

#[test]
fn a_live_backup_restores_on_another_computer_without_its_secrets() {
    let source = Server::start();
    source.load("ring", ENDLESS);
    draw(&source);
    fs::write(source.setup.data().join("theme.css"), "body {}").unwrap();
    let backup = source.get("/api/backup").bytes;
    assert!(!String::from_utf8_lossy(&backup).contains(&source.token));

    let target = Server::start();
    let mut overlay = target.overlay("ring");
    draw(&target);
    let replaced = target.view("ring");
    target.post_bytes("/api/restore", &backup).ok();

    assert_eq!(
        overlay.until(|message| message["view"]["preset"] == "test-ring")["view"],
        source.view("ring")
    );
    assert_eq!(fs::read_to_string(target.preset_path("test-ring")).unwrap(), ENDLESS);
    assert_eq!(fs::read_to_string(target.setup.data().join("theme.css")).unwrap(), "body {}");
    draw(&target);
    let target = target.kill_and_restart();
    assert!(target.ledger().starts_with(&source.ledger()));
    assert_eq!(target.view("ring")["draws"], 2);

    let kept = target.setup.data().join("backups").read_dir().unwrap().next().unwrap().unwrap().path();
    target.post_bytes("/api/restore", &fs::read(kept).unwrap()).ok();
    assert_eq!(target.view("ring"), replaced);
}

#[test]
fn a_file_that_is_not_a_whole_backup_changes_nothing() {
    let server = Server::start();
    let backup = server.get("/api/backup").bytes;
    draw(&server);
    for bytes in [&b""[..], &[b'x'; 5000], &backup[..backup.len() / 2]] {
        assert!(server.post_bytes("/api/restore", bytes).refused(400, "bad_request").contains("not a whole"));
    }
    assert_eq!(server.view("ring")["draws"], 1);
}

#[test]
fn a_backup_can_not_put_a_file_outside_its_folders() {
    let server = Server::start();
    let path = server.setup.data().join("crafted");
    // A backup of format 1 has no seal for this to break.
    fs::write(&path, released_backup()).unwrap();
    let crafted = rusqlite::Connection::open(&path).unwrap();
    for name in ["presets/../escaped.toml", "presets/..\\escaped.toml", "data/token", "data/sounds/../token"]
    {
        crafted.execute("insert into backup_files values (?, x'00')", [name]).unwrap();
    }
    server.post_bytes("/api/restore", &fs::read(path).unwrap()).ok();
    assert!(!server.setup.data().join("escaped.toml").exists());
    assert_eq!(fs::read_to_string(server.setup.data().join("token")).unwrap(), server.token);
}

fn command(setup: &Setup, name: &str) -> crate::harness::Finished {
    run(glassdrum()
        .arg(name)
        .arg(setup.data().with_file_name("my.glassdrum"))
        .arg("--data")
        .arg(setup.data()))
}

#[test]
fn the_commands_bring_back_a_damaged_database() {
    let server = Server::start();
    draw(&server);
    let view = server.view("ring");
    assert_eq!(command(&server.setup, "backup").code, Some(0));
    assert!(command(&server.setup, "backup").stderr.contains("already exists"));
    assert!(command(&server.setup, "restore").stderr.contains("is running"));

    let setup = server.kill();
    fs::write(setup.data().join("glassdrum.db"), "ruined").unwrap();
    let restored = command(&setup, "restore");
    assert_eq!(restored.code, Some(0), "{}", restored.stderr);

    assert_eq!(setup.start().view("ring"), view);
    let kept = setup.data().join("backups").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read_to_string(kept.join("glassdrum.db")).unwrap(), "ruined");
}

#[test]
fn a_restore_that_cannot_write_a_file_says_what_it_has_done() {
    let source = Server::start();
    source.load("ring", ENDLESS);
    let target = Server::start();
    fs::create_dir_all(target.preset_path("test-ring").join("in the way")).unwrap();
    let answer = target.post_bytes("/api/restore", &source.get("/api/backup").bytes);
    assert!(answer.refused(503, "partly_restored").contains("test-ring.toml"));
    assert_eq!(target.view("ring")["preset"], "test-ring");
}

#[test]
fn a_copy_of_the_database_alone_restores() {
    let mut source = Server::start();
    draw(&source);
    source.post("/api/quit", json!({})).ok();
    source.wait_for_exit();
    let target = Server::start();
    target.post_bytes("/api/restore", &fs::read(source.setup.data().join("glassdrum.db")).unwrap()).ok();
    assert_eq!(target.view("ring")["draws"], 1);
}

#[test]
fn after_a_restore_the_files_are_in_use_as_they_will_be_at_the_next_start() {
    let server = Server::start();
    server.post_bytes("/api/sounds/tick", b"OggS the backup's").ok();
    server.load("ring", ENDLESS);
    fs::remove_file(server.preset_path("test-ring")).unwrap();
    let backup = server.get("/api/backup").bytes;
    fs::write(server.preset_path("test-ring"), ENDLESS.replace("Heads", "Newer")).unwrap();
    server.view_when("ring", |view| view["cells"][0]["name"] == "Newer");
    fs::write(server.setup.data().join("theme.css"), "body {}").unwrap();
    for cue in ["tick", "win"] {
        server.post_bytes(&format!("/api/sounds/{cue}"), b"ID3 a newer one").ok();
    }

    server.post_bytes("/api/restore", &backup).ok();

    let files = |server: &Server| server.get("/api/settings").ok()["settings"]["files"].take();
    let restored = files(&server);
    let names: Vec<&String> = restored.as_object().unwrap().keys().collect();
    assert_eq!(names, ["sounds/tick.ogg", "sounds/win.mp3", "theme.css"]);
    assert_eq!(server.view("ring")["cells"][0]["name"], "Newer");
    assert_eq!(files(&server.kill_and_restart()), restored);
}

#[cfg(unix)]
#[test]
fn links_are_followed_neither_by_a_backup_nor_by_a_restore() {
    use std::os::unix::fs::symlink;
    let source = Server::start();
    fs::create_dir(source.setup.data().join("presets/linked")).unwrap();
    fs::write(source.setup.data().join("presets/linked/new.png"), "new").unwrap();

    let server = Server::start();
    let (data, outside) = (server.setup.data(), server.setup.data().with_file_name("outside"));
    fs::create_dir(&outside).unwrap();
    fs::write(outside.join("private.toml"), "private words").unwrap();
    symlink(&outside, data.join("presets/linked")).unwrap();
    for link in ["presets/link.toml", "theme.css", "sounds/win.wav"] {
        symlink(outside.join("private.toml"), data.join(link)).unwrap();
    }
    let backup = server.get("/api/backup");
    assert!(backup.text().contains("party.toml") && !backup.text().contains("private words"));

    server.post_bytes("/api/restore", &source.get("/api/backup").bytes).ok();
    assert!(!outside.join("new.png").exists());
}

#[test]
fn a_paused_download_lets_the_log_be_emptied() {
    use std::io::{Read, Write};
    let server = Server::start();
    let database = rusqlite::Connection::open(server.setup.data().join("glassdrum.db")).unwrap();
    // Far more than the sockets' buffers hold.
    let fill = "with recursive n (i) as (select 1000 union all select i + 1 from n where i < 1400)
                insert into ledger select i, hex(zeroblob(50000)) from n";
    database.execute_batch(fill).unwrap();

    let mut paused = std::net::TcpStream::connect(&server.address).unwrap();
    let headers = format!("Host: {}\r\nAuthorization: {}", server.address, server.bearer());
    write!(paused, "GET /api/ledger HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    paused.read_exact(&mut [0; 1000]).unwrap();
    server.post("/api/settings", json!({ "volume": 1 })).ok();

    let is_held: bool = database.query_row("pragma wal_checkpoint(truncate)", [], |row| row.get(0)).unwrap();
    assert!(!is_held);
}

fn cheer(server: &Server, name: &str) {
    let message = json!({ "platform": "bot", "user_id": name, "name": name, "kind": "cheer", "amount": 100 });
    server.post("/api/chat/message", message).ok();
}

/// A ring whose queue is paused, with a paid turn for each of these viewers.
fn with_paid_turns(names: &[&str]) -> Server {
    let server = Server::start();
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    server.post("/api/audience/options", json!({ "ring": { "bits": 100 } })).ok();
    server.post("/api/audience/pause", json!({ "game": "ring", "paused": true })).ok();
    names.iter().for_each(|name| cheer(&server, name));
    server
}

/// Who is waiting, and who is listed as unplayed.
fn owed(server: &Server) -> serde_json::Value {
    let ring = server.get("/api/audience").ok()["ring"].take();
    let names = |list: &str| {
        ring[list].as_array().unwrap().iter().map(|turn| turn["name"].clone()).collect::<Vec<_>>()
    };
    json!([names("queue"), names("unplayed")])
}

#[test]
fn a_restore_keeps_the_turns_that_wait_and_queues_no_played_one_again() {
    for is_live in [true, false] {
        let mut server = with_paid_turns(&["Played"]);
        assert_eq!(command(&server.setup, "backup").code, Some(0));
        let backup = fs::read(server.setup.data().with_file_name("my.glassdrum")).unwrap();
        server.post("/api/audience/pause", json!({ "game": "ring", "paused": false })).ok();
        server.view_when("ring", |view| view["draws"] == 1);
        server.post("/api/audience/pause", json!({ "game": "ring", "paused": true })).ok();
        ["Skipped", "Waiting", "Next"].iter().for_each(|name| cheer(&server, name));
        server.post("/api/audience/skip", json!({ "game": "ring" })).ok();

        for _ in 0..2 {
            if is_live {
                server.post_bytes("/api/restore", &backup).ok();
            } else {
                let setup = server.kill();
                assert_eq!(command(&setup, "restore").code, Some(0));
                server = setup.start();
            }
            assert_eq!(server.view("ring")["draws"], 0);
            assert_eq!(owed(&server), json!([["Waiting", "Next"], ["Skipped"]]));
        }
    }
}

#[test]
fn another_computers_backup_brings_its_turns_and_loses_none_from_here() {
    let backup = with_paid_turns(&["There"]).get("/api/backup").bytes;
    let server = with_paid_turns(&["Here"]);
    for _ in 0..2 {
        server.post_bytes("/api/restore", &backup).ok();
        assert_eq!(owed(&server), json!([["There", "Here"], []]));
    }
}

#[test]
fn turns_that_the_restored_round_is_too_late_for_are_listed() {
    let server = with_paid_turns(&[]);
    server.post("/api/ring/end", json!({})).ok();
    let backup = server.get("/api/backup").bytes;
    server.post("/api/ring/restart", json!({})).ok();
    cheer(&server, "Ada");
    server.post_bytes("/api/restore", &backup).ok();
    assert_eq!(owed(&server), json!([[], ["Ada"]]));
}
