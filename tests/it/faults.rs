//! The computer misbehaves under a running server.
#![cfg(target_os = "linux")]

use std::process::Command;

use serde_json::json;

use crate::harness::{Server, Setup, eventually, run};

#[track_caller]
fn system(program: &str, arguments: &[&str]) {
    let finished = run(Command::new(program).args(arguments));
    assert_eq!(finished.code, Some(0), "{program}: {}", finished.stderr);
}

/// Between `spoil` and `mend` no draw can be stored.
fn refuses_and_recovers(server: &Server, spoil: impl FnOnce(), mend: impl FnOnce()) {
    let draw = || server.post("/api/ring/draw", json!({ "speed": "instant" }));
    server.post("/api/picker/open", json!({})).ok();
    draw().ok();
    let mut overlay = server.overlay("ring");
    overlay.next();

    spoil();
    let refusals = [draw(), draw(), server.post("/api/ring/restart", json!({}))];
    let view = server.get("/api/ring");
    mend();
    for refusal in refusals {
        assert!(refusal.refused(503, "storage").contains("nothing was announced"));
    }
    assert_eq!(view.ok()["draws"], 1);

    let answer = draw().ok();
    let next = overlay.next()["view"].take();
    assert_eq!((&next["draws"], &next["show"]["seq"]), (&json!(2), &answer["seq"]));
    assert_eq!((server.records("draw").len(), server.records("chain").len()), (2, 2));
    assert_eq!(server.get("/api/audience").ok()["gap"]["cause"], "storage");
    let log = std::fs::read_to_string(server.setup.data().join("glassdrum.log")).unwrap();
    assert!(log.contains("can be written again") && !log.contains(&server.token), "{log}");
}

#[test]
fn writes_that_fail_announce_nothing_and_need_no_restart() {
    // With this signal ignored, a write past the limit on file size fails as on a full disk.
    let setup = Setup::new();
    let plain = setup.command();
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$@\"", "sh"]).arg(plain.get_program()).args(plain.get_args());
    let server = setup.start_with(command);
    let limit =
        |size: &str| system("prlimit", &["--pid", &server.pid().to_string(), &format!("--fsize={size}:")]);
    refuses_and_recovers(&server, || limit("1"), || limit("unlimited"));
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn a_full_disk_announces_nothing_and_needs_no_restart() {
    let setup = Setup::new();
    let (data, filler) = (setup.data().display().to_string(), setup.data().join("filler"));
    std::fs::create_dir(&data).unwrap();
    system("mount", &["-t", "tmpfs", "-o", "size=4m", "tmpfs", &data]);
    let fill = || assert!(std::fs::write(&filler, vec![1; 4 << 20]).is_err());
    refuses_and_recovers(&setup.start(), fill, || std::fs::remove_file(&filler).unwrap());
    system("umount", &[&data]);
}

#[test]
#[ignore = "needs root, to make files immutable"]
fn a_read_only_folder_announces_nothing_and_needs_no_restart() {
    let server = Server::start();
    let data = server.setup.data().display().to_string();
    let files = [data.clone(), format!("{data}/glassdrum.db"), format!("{data}/glassdrum.db-wal")];
    let set = |flag| files.iter().for_each(|file| system("chattr", &[flag, file]));
    refuses_and_recovers(&server, || set("+i"), || set("-i"));
}

#[test]
fn a_show_that_was_slept_through_is_over_on_waking() {
    let server = Server::start();
    let mut overlay = server.overlay("ring");
    let answer = server.post("/api/ring/draw", json!({ "speed": "fast" })).ok();
    system("kill", &["-STOP", &server.pid().to_string()]);
    let asleep_at = glassdrum::host::now_ms();
    eventually("the show's time to pass", || (glassdrum::host::now_ms() > asleep_at + 1000).then_some(()));
    system("kill", &["-CONT", &server.pid().to_string()]);

    let view = overlay.until(|message| message["view"]["draws"] == 1)["view"].take();
    assert_eq!((&view["status"], &view["show"]["results"]), (&json!("ready"), &answer["results"]));
}

#[test]
fn a_second_start_opens_the_panel_of_the_first() {
    use std::os::unix::fs::PermissionsExt;
    let server = Server::start();
    let data = server.setup.data();
    let (browser, opened) = (data.join("xdg-open"), data.join("xdg-open.link"));
    std::fs::write(&browser, "#!/bin/sh\necho \"$1\" > \"$0.link\"\n").unwrap();
    std::fs::set_permissions(browser, PermissionsExt::from_mode(0o755)).unwrap();

    let second = run(crate::harness::glassdrum().arg("--data").arg(&data).env("PATH", &data));

    assert!(second.stderr.contains("already running") && !second.stderr.contains(&server.token));
    let link = eventually("the browser", || {
        std::fs::read_to_string(&opened).ok().filter(|link| link.ends_with('\n'))
    });
    assert_eq!(link.trim(), format!("http://{}/panel#token={}", server.address, server.token));
}
