//! Damage in the database or in a backup, and files that go missing under a running server.

use std::fs;

use serde_json::json;

use crate::formats::released_backup;
use crate::harness::{Answer, Server, Setup, glassdrum, run};
use crate::ring::ENDLESS;

const PAGE_BYTES: usize = 4096;
const A_DRAW: &str = r#""type":"draw""#;

fn draw(server: &Server) -> Answer {
    server.post("/api/ring/draw", json!({ "speed": "instant" }))
}

/// Where a text first stands in a page of rows. Other pages may hold stale copies of it.
fn position(bytes: &[u8], text: &str) -> usize {
    const PAGE_OF_ROWS: u8 = 13;
    let is_there =
        |at: &usize| bytes[at - at % PAGE_BYTES] == PAGE_OF_ROWS && bytes[*at..].starts_with(text.as_bytes());
    (0..bytes.len()).find(is_there).unwrap()
}

fn zero_page_at(bytes: &mut [u8], at: usize) {
    bytes[at - at % PAGE_BYTES..][..PAGE_BYTES].fill(0);
}

fn with_changed_byte(bytes: &[u8], at: usize) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    changed[at] ^= 1;
    changed
}

/// A folder with draws in it, too large to be checked at the start, and a backup with only the first.
fn large_folder() -> (Setup, Vec<u8>) {
    let mut server = Server::start();
    server.load("ring", ENDLESS);
    draw(&server).ok();
    let backup = server.get("/api/backup").bytes;
    // Enough records that the draw is not on the ledger's last page, which a start reads.
    (0..40).for_each(|_| drop(draw(&server).ok()));
    server.post("/api/quit", json!({})).ok();
    server.wait_for_exit();
    let database = rusqlite::Connection::open(server.setup.data().join("glassdrum.db")).unwrap();
    database
        .execute_batch("vacuum; insert into documents values ('ballast', json_quote(hex(zeroblob(5e6))))")
        .unwrap();
    (server.kill(), backup)
}

#[test]
fn a_damaged_database_is_reported_gives_no_backup_and_can_be_restored_live() {
    let harms: [fn(&mut [u8]); 3] = [
        |bytes| zero_page_at(bytes, position(bytes, A_DRAW)),
        |bytes| zero_page_at(bytes, bytes.len() / 2),
        |bytes| bytes[position(bytes, A_DRAW) + 9] ^= 1,
    ];
    for harm in harms {
        let (setup, backup) = large_folder();
        let path = setup.data().join("glassdrum.db");
        let mut bytes = fs::read(&path).unwrap();
        harm(&mut bytes);
        fs::write(&path, bytes).unwrap();

        let file = setup.data().join("friday.glassdrum");
        let saved = run(glassdrum().arg("backup").arg(&file).arg("--data").arg(setup.data()));
        assert!(saved.code == Some(1) && saved.stderr.contains("is damaged"), "{}", saved.stderr);
        assert!(!file.exists());

        let server = setup.start();
        let mut panel = server.panel();
        assert!(server.get("/api/backup").refused(503, "storage").contains("is damaged"));
        panel.until(|message| message["damaged"] == true);
        assert!(fs::read_to_string(setup.data().join("glassdrum.log")).unwrap().contains("is damaged"));

        server.post_bytes("/api/restore", &backup).ok();
        panel.until(|message| message["damaged"] == false);
        assert_eq!((server.records("draw").len(), server.get("/api/backup").status), (1, 200));
        let kept = setup.data().join("backups").read_dir().unwrap().next().unwrap().unwrap().path();
        assert!(kept.join("glassdrum.db").metadata().unwrap().len() > 8 << 20);
    }
}

#[test]
fn a_download_that_meets_damage_is_refused_and_reported() {
    let (setup, _) = large_folder();
    let path = setup.data().join("glassdrum.db");
    let mut bytes = fs::read(&path).unwrap();
    let at = position(&bytes, A_DRAW);
    zero_page_at(&mut bytes, at);
    fs::write(&path, bytes).unwrap();

    let server = setup.start();
    server.get("/api/ledger").refused(503, "storage");
    server.panel().until(|message| message["damaged"] == true);
}

#[test]
fn damage_in_what_an_upgrade_would_copy_leaves_the_earlier_copy() {
    let setup = crate::formats::released_stream();
    let (path, earlier) =
        (setup.data().join("glassdrum.db"), setup.data().join("backups/format-1.glassdrum"));
    let database = rusqlite::Connection::open(&path).unwrap();
    database
        .execute_batch("insert into documents values ('ballast', json_quote(hex(zeroblob(5e6))))")
        .unwrap();
    drop(database);
    let mut bytes = fs::read(&path).unwrap();
    zero_page_at(&mut bytes, 4 << 20);
    fs::write(&path, &bytes).unwrap();
    fs::create_dir(setup.data().join("backups")).unwrap();
    fs::write(&earlier, "an earlier copy").unwrap();

    assert!(run(&mut setup.command()).stderr.contains("is damaged"));
    assert_eq!(fs::read_to_string(earlier).unwrap(), "an earlier copy");
    assert!(fs::read(path).unwrap() == bytes);
}

#[test]
fn a_backup_that_is_cut_short_or_changed_is_refused_whole() {
    let server = Server::start();
    server.load("ring", ENDLESS);
    draw(&server).ok();
    let (own, released) = (server.get("/api/backup").bytes, released_backup());
    draw(&server).ok();

    let mut damaged = Vec::new();
    for backup in [&own, &released] {
        damaged.extend([1, 48, 1000, PAGE_BYTES].map(|cut| backup[..backup.len() - cut].to_vec()));
        damaged.push([&backup[..], b"\n"].concat());
        damaged.push(with_changed_byte(backup, position(backup, r#""picks":[["#) + 10));
    }
    damaged.push(with_changed_byte(&own, position(&own, "name = \"Heads\"") + 9));
    damaged.extend((0..own.len()).step_by(own.len() / 20).map(|at| with_changed_byte(&own, at)));
    damaged.extend([1, 40].map(|back| with_changed_byte(&own, own.len() - back)));
    for (number, bytes) in damaged.iter().enumerate() {
        let answer = server.post_bytes("/api/restore", bytes);
        assert_eq!(answer.status, 400, "damage {number}: {}", answer.text());
    }
    assert_eq!(fs::read_to_string(server.preset_path("test-ring")).unwrap(), ENDLESS);
    assert_eq!(server.view("ring")["draws"], 2);
    assert!(!server.setup.data().join("backups").exists());
}

/// Windows lets none of these files be moved while they are open.
#[cfg(unix)]
mod moved {
    use super::*;

    fn drawn_once() -> Server {
        let server = Server::start();
        draw(&server).ok();
        server
    }

    #[track_caller]
    fn assert_refuses(server: &Server) {
        for _ in 0..2 {
            assert!(draw(server).refused(503, "storage").contains("moved or deleted"));
        }
        server.get("/api/ledger").refused(503, "storage");
        assert_eq!(server.view("ring")["draws"], 1);
        server.panel().until(|message| message["failure"].as_str().is_some_and(|why| why.contains("moved")));
    }

    #[test]
    fn draws_are_refused_until_what_was_moved_is_put_back() {
        for name in ["мои data", "мои data/glassdrum.db", "мои data/glassdrum.db-wal"] {
            let server = drawn_once();
            let (home, away) =
                (server.setup.data().with_file_name(name), server.setup.data().with_file_name("away"));
            fs::rename(&home, &away).unwrap();
            assert_refuses(&server);
            assert!(!home.exists(), "{name} was made anew");

            fs::rename(&away, &home).unwrap();
            draw(&server).ok();
            server.panel().until(|message| message["type"] == "storage" && message["failure"].is_null());
            assert_eq!(server.kill_and_restart().records("draw").len(), 2, "{name}");
        }
    }

    #[test]
    fn another_file_under_the_same_name_is_not_taken_for_the_database() {
        let server = drawn_once();
        let path = server.setup.data().join("glassdrum.db");
        fs::copy(&path, path.with_extension("copy")).unwrap();
        fs::rename(path.with_extension("copy"), &path).unwrap();
        assert_refuses(&server);
    }

    #[test]
    fn a_deleted_log_loses_no_draw_that_was_answered() {
        let server = drawn_once();
        fs::remove_file(server.setup.data().join("glassdrum.db-wal")).unwrap();
        assert_refuses(&server);
        assert_eq!(server.kill_and_restart().records("draw").len(), 1);
    }

    #[test]
    fn a_backup_can_still_be_saved_from_a_deleted_folder() {
        let server = drawn_once();
        fs::remove_dir_all(server.setup.data()).unwrap();
        assert_refuses(&server);
        let backup = server.get("/api/backup").bytes;

        let server = server.kill_and_restart();
        server.post_bytes("/api/restore", &backup).ok();
        assert_eq!(server.records("draw").len(), 1);
    }
}
