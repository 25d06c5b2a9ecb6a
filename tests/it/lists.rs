//! Lists of entrants, through the command line and the routes.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::harness::{Finished, Server, glassdrum, run};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/lists").join(name)
}

fn entrants(file: &Path, flags: &[&str]) -> Finished {
    run(glassdrum().arg("entrants").arg(file).args(flags))
}

fn listed(server: &Server) -> Value {
    let page = server.get("/api/picker/entrants").ok();
    page["entrants"].as_array().unwrap().iter().map(|e| json!([e["name"], e["weight"]])).collect()
}

#[test]
fn the_command_prints_entrants_and_explains_on_standard_error() {
    let finished = entrants(&sample("excel-russian.csv"), &["--json"]);
    let expected = fs::read_to_string(sample("excel-russian.expected.json")).unwrap();
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!((finished.code, parse(&finished.stdout)), (Some(0), parse(&expected)));
    for told in ["windows-1251", "Tickets: Билеты", "Row 8: Тётя Мотя"] {
        assert!(finished.stderr.contains(told), "{}", finished.stderr);
    }
    let chosen = entrants(&sample("google-forms.csv"), &["--repeats", "tickets"]);
    assert_eq!(chosen.stdout, "2  MossyKettle\n1  pebble_owl42\n1  TinLantern\n");
}

#[test]
fn a_doubt_keeps_its_default_and_names_the_option_that_settles_it() {
    let finished = entrants(&sample("row-per-ticket.csv"), &[]);
    assert_eq!(finished.stdout, "1  MAITE\n1  IKER\n1  ROSALIA\n");
    assert!(finished.stderr.contains("use --repeats tickets"), "{}", finished.stderr);
    let file = fs::read(sample("row-per-ticket.csv")).unwrap();
    let answer = Server::start().post_bytes("/api/picker/import?name=a.csv", &file).ok();
    assert!(answer["notes"].to_string().contains("repeats=tickets"), "{answer}");
}

#[test]
fn the_command_fails_with_the_cause_and_prints_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge.csv");
    fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    for (finished, cause) in [
        (entrants(&huge, &["--json"]), "64 MiB"),
        (entrants(&folder.path().join("absent.csv"), &[]), "absent.csv"),
        (entrants(&sample("patreon-members.csv"), &["--weight-column", "Pledge Amount"]), "Row 4: \"12.50\""),
    ] {
        assert_eq!((finished.code, finished.stdout.as_str()), (Some(1), ""));
        assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    }
}

#[test]
fn an_import_replaces_or_adds_and_survives_a_crash() {
    let server = Server::start();
    server.post_bytes("/api/picker/import", b"Old").ok();
    server.post_bytes("/api/picker/import?name=a.csv", b"Name,Tickets\nAda,2\nBo,1").ok();
    let more = "/api/picker/import?name=b%20c.txt&add=true&repeats=tickets";
    let answer = server.post_bytes(more, b"Cy\ncy\nADA").ok();
    assert_eq!([&answer["added"], &answer["entrants"], &answer["rows"][0]["count"]], [1, 3, 1]);
    assert_eq!(listed(&server.kill_and_restart()), json!([["Ada", 2], ["Bo", 1], ["Cy", 2]]));
}

#[test]
fn a_preview_or_a_refusal_changes_nothing() {
    let server = Server::start();
    server.post_bytes("/api/picker/import?name=a.txt", b"Ada").ok();
    let file = b"Name,Tickets\nBo,2\nCy,lots";

    let preview = server.post_bytes("/api/picker/preview?name=a.csv", file).ok();
    assert_eq!([&preview["refusal"]["code"], &preview["columns"][1]["heading"]], ["bad_row", "Tickets"]);
    let preview = server.post_bytes("/api/picker/preview?name=a.csv&skip_bad=true", file).ok();
    assert_eq!(preview["entrants"], json!([{ "name": "Bo", "weight": 2 }]));

    let message = server.post_bytes("/api/picker/import?name=a.csv", file).refused(400, "bad_row");
    assert!(message.contains("Row 3: \"lots\""), "{message}");
    for query in ["name=a.txt&add=maybe", "name=a.txt&colour=red", "name=a.xlsx"] {
        server.post_bytes(&format!("/api/picker/import?{query}"), b"Bo").refused(400, "bad_request");
    }
    server.post_bytes("/api/picker/import?name=a.csv", &b"a,".repeat(2000)).refused(413, "too_large");
    assert_eq!(listed(&server), json!([["Ada", 1]]));
}

#[test]
fn a_repeated_import_gets_its_first_answer_and_does_nothing() {
    let server = Server::start();
    let bearer = server.bearer();
    let headers = [("Authorization", bearer.as_str()), ("Idempotency-Key", "once")];
    let import = || server.raw("POST", "/api/picker/import?name=a.csv", &headers, b"Ada,2\nada,1").ok();
    let first = import();
    server.post_bytes("/api/picker/import", b"Bo").ok();
    assert_eq!(import(), first);
    assert_eq!(listed(&server), json!([["Bo", 1]]));
}

#[test]
fn no_address_reaches_the_view_the_list_or_the_ledger() {
    let server = Server::start();
    server.post_bytes("/api/picker/import?name=a.csv", &fs::read(sample("emails-only.csv")).unwrap()).ok();
    server.post("/api/picker/draw", json!({ "count": 3, "speed": "instant" })).ok();
    for path in ["/api/picker", "/api/picker/entrants", "/api/ledger"] {
        let text = server.get(path).text();
        assert!(text.contains("q***@example.org"), "{path}: {text}");
        assert_eq!(text.matches("@example").count(), text.matches("***@example").count(), "{path}: {text}");
    }
}
