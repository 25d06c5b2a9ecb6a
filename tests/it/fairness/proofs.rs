//! What a proof holds besides its own round, and how large it is.

use serde_json::{Value, json};

use super::played::proof;
use crate::harness::Server;

fn import(server: &Server, prefix: &str, count: usize) {
    let list: String = (0..count).map(|number| format!("{prefix} {number}\n")).collect();
    server.post_bytes("/api/picker/import?name=list.txt", list.as_bytes()).ok();
}

fn draw(server: &Server, game: &str) -> Value {
    server.post(&format!("/api/{game}/draw"), json!({ "speed": "instant" })).ok();
    server.view(game)["round"].take()
}

fn others(server: &Server, round: &Value) -> Value {
    server.get(&format!("/api/rounds/{round}/proof/contents")).ok()["others"].take()
}

/// Undoes the packing, as its description has it.
fn unpack(carried: &str) -> String {
    let mut written: Vec<String> = Vec::new();
    let mut records = String::new();
    for line in carried.lines() {
        let parts = serde_json::from_str(line)
            .unwrap_or_else(|_| line.split("],[").map(Value::from).collect::<Vec<_>>());
        let mut pieces = Vec::new();
        for part in parts {
            match serde_json::from_value::<(usize, usize)>(part.clone()) {
                Ok((first, count)) => pieces.extend_from_slice(&written[first..first + count]),
                Err(_) => {
                    pieces.push(part.as_str().unwrap().to_owned());
                    written.push(part.as_str().unwrap().to_owned());
                }
            }
        }
        records += &(pieces.join("],[") + "\n");
    }
    records
}

#[test]
fn a_proof_starts_with_its_round_whose_keys_are_promised_before_the_press() {
    let server = Server::start();
    import(&server, "Pupil", 30);
    draw(&server, "picker");
    server.post("/api/picker/clear", json!({})).ok();
    let chains = server.records("chain");
    import(&server, "Viewer", 3);
    let round = draw(&server, "picker");

    assert_eq!(server.records("chain"), chains);
    let records = proof(&server, &round);
    assert_eq!(
        serde_json::from_str::<Value>(records.lines().next().unwrap()).unwrap(),
        *chains.last().unwrap()
    );
    assert!(records.contains("round_start") && records.contains("Viewer 2") && !records.contains("Pupil"));
    assert_eq!(others(&server, &round), json!([]));
    let report = glassdrum::ledger::verify(&server.get("/api/ledger").bytes[..]).unwrap();
    assert!(report.notices.is_empty(), "new keys for a round are no restart");
}

#[test]
fn the_host_is_told_which_other_rounds_are_in_a_proof() {
    let server = Server::start();
    import(&server, "Pupil", 30);
    draw(&server, "ring");
    let class = draw(&server, "picker");
    let ring = draw(&server, "ring");
    assert!(proof(&server, &ring).contains("Pupil 29"));
    let title = server.view("picker")["title"].take();
    let told = json!([{ "round": class, "game": "picker", "title": title, "draws": 1, "longest_list": 30 }]);
    assert_eq!(others(&server, &ring), told);
}

#[test]
fn twenty_presses_on_fifty_thousand_names_with_entry_open_are_under_three_megabytes() {
    let server = Server::start();
    import(&server, "a_viewer_called", 50_000);
    let mut round = Value::Null;
    for press in 0..20 {
        server.post("/api/picker/add", json!({ "name": format!("<late],[&> {press}") })).ok();
        round = draw(&server, "picker");
    }
    let ledger = server.get("/api/ledger").text();
    let bytes = server.get(&format!("/api/rounds/{round}/proof")).bytes.len();
    assert!(ledger.len() > 20_000_000 && bytes < 3_000_000, "{bytes} of {}", ledger.len());
    assert!(unpack(&proof(&server, &round)) == ledger);
}
