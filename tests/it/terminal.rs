//! The terminal is closed, or stops taking output.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::Write;
use std::process::Command;

use serde_json::json;

use crate::harness::{Server, Setup, run};
use crate::stand_ins::Platforms;

/// Starts the server through another program, which is given its command line.
fn start_through(setup: &Setup, wrapper: &[&str], prepare: impl FnOnce(&mut Command)) -> Server {
    let plain = setup.command();
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(plain.get_program()).args(plain.get_args());
    command.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    prepare(&mut command);
    setup.start_with(command)
}

fn signal(server: &Server, name: &str) {
    assert_eq!(run(Command::new("kill").args([name, &server.pid().to_string()])).code, Some(0));
}

#[test]
fn closing_the_terminal_pauses_the_rewards_and_leaves_all_in_one_file() {
    let platforms = Platforms::start();
    let setup = platforms.server().kill();
    // The tests themselves may be running under `nohup`.
    let mut server = start_through(&setup, &["env", "--default-signal=HUP"], |_| {});
    server.connect_twitch();
    server.sign_in();
    server.post("/api/audience/options", json!({ "ring": { "reward": true } })).ok();
    platforms
        .twitch
        .until(|state| state.rewards.iter().any(|it| it["is_enabled"] == true && it["is_paused"] == false));
    server.post("/api/ring/draw", json!({ "speed": "instant" })).ok();

    signal(&server, "-HUP");
    assert!(server.wait_for_exit().success());
    assert_eq!(platforms.twitch.state().rewards[0]["is_paused"], true);
    let elsewhere = Setup::new();
    fs::create_dir(elsewhere.data()).unwrap();
    fs::copy(setup.data().join("glassdrum.db"), elsewhere.data().join("glassdrum.db")).unwrap();
    assert_eq!(elsewhere.start().records("draw").len(), 1);
}

#[test]
fn under_nohup_it_outlasts_the_terminal() {
    let server = start_through(&Setup::new(), &["nohup"], |_| {});
    let status = fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 1, 1);
    signal(&server, "-HUP");
    server.post("/api/ring/draw", json!({})).ok();
}

/// A full pipe holds up its writer as a Windows console does after a click.
#[test]
fn a_console_that_takes_no_output_holds_up_nothing() {
    let (_unread, mut pipe) = std::io::pipe().unwrap();
    let filler = pipe.try_clone().unwrap();
    std::thread::spawn(move || while pipe.write_all(&[b'x'; 4096]).is_ok() {});
    let wrapper = ["sh", "-c", "exec \"$@\" 2>&0", "sh"];
    let mut server = start_through(&Setup::new(), &wrapper, |command| _ = command.stdin(filler));

    let (log, away) = (server.setup.data().join("glassdrum.db-wal"), server.setup.data().join("away"));
    // Each failed draw is logged by the host's own thread.
    for _ in 0..100 {
        fs::rename(&log, &away).unwrap();
        server.post("/api/ring/restart", json!({})).refused(503, "storage");
        fs::rename(&away, &log).unwrap();
        server.post("/api/ring/restart", json!({})).ok();
    }
    server.post("/api/quit", json!({})).ok();
    assert!(server.wait_for_exit().success());
}
