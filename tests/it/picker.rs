//! The picker through the API: its list, its draws, and what of them is stored and published.

use serde_json::{Value, json};

use crate::harness::Server;

pub fn with_names(names: &[&str], keys: &str) -> Server {
    let server = Server::start();
    server.load("picker", &format!("game = \"picker\"\ntitle = \"Raffle\"\nnames = {names:?}\n{keys}"));
    server
}

/// Draws with no show, and gives the names.
pub fn draw(server: &Server, count: usize) -> Vec<String> {
    let answer = server.post("/api/picker/draw", json!({ "speed": "instant", "count": count })).ok();
    answer["results"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().into()).collect()
}

pub fn redraw(server: &Server, place: usize) -> Value {
    let body = json!({ "place": place, "reason": "No answer", "speed": "instant" });
    server.post("/api/picker/redraw", body).ok()["results"][0]["name"].take()
}

#[test]
fn the_first_start_has_no_names_and_refuses_what_it_cannot_do() {
    let server = Server::start();
    assert_eq!(server.view("picker")["entrants"], 0);
    server.post("/api/picker/draw", json!({})).refused(409, "no_entrants");
    for body in [json!(0), json!(-1), json!(1.5), json!("3"), json!(1_000_001)] {
        server.post("/api/picker/draw", json!({ "count": body })).refused(400, "bad_request");
    }
    server.post("/api/picker/clear", json!({ "keep": true })).refused(400, "bad_request");
    server.post("/api/picker/enter", json!({})).refused(404, "not_found");
    server.get("/api/picker/entrants?limit=many").refused(400, "bad_request");
}

#[test]
fn entrants_winners_and_saved_lists_survive_a_crash() {
    let server = with_names(&["Ada", "Bo", "Cy", "Di"], "");
    server.post("/api/picker/reweigh", json!({ "id": "name:bo", "weight": 7 })).ok();
    server.post("/api/picker/absent", json!({ "id": "name:di", "absent": true })).ok();
    server.post("/api/picker/save-list", json!({ "name": "Regulars" })).ok();
    let first = draw(&server, 1);
    let (view, entrants) = (server.view("picker"), server.get("/api/picker/entrants").ok());

    let server = server.kill_and_restart();

    assert_eq!((server.view("picker"), server.get("/api/picker/entrants").ok()), (view, entrants));
    let mut all = [first, draw(&server, 9)].concat();
    all.sort();
    assert_eq!(all, ["Ada", "Bo", "Cy"]);

    server.post("/api/picker/clear", json!({})).ok();
    let server = server.kill_and_restart();
    server.post("/api/picker/use-list", json!({ "name": "Regulars" })).ok();
    assert_eq!(draw(&server, 9), ["Di"], "tonight's winners are still kept out");
}

#[test]
fn a_list_is_stated_once_a_round_however_many_presses_follow() {
    let server = with_names(&["Ada", "Bo", "Cy", "Di"], "");
    draw(&server, 1);
    redraw(&server, 1);
    draw(&server, 1);
    server.post("/api/picker/restart", json!({})).ok();
    assert_eq!(draw(&server, 9).len(), 4);
    assert_eq!((server.records("drum").len(), server.records("draw").len()), (2, 4));
}

#[test]
fn a_show_keeps_its_winner_from_every_list_until_it_ends() {
    let server = with_names(&["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Io", "Jo"], "");
    server.post("/api/picker/draw", json!({ "speed": "show", "count": 10 })).ok();

    assert_eq!(server.view("picker")["winners"], json!([]));
    assert_eq!(server.get("/api/picker/places").ok()["total"], 0);
    assert!(!server.get("/api/picker/entrants").text().contains("won"));
    assert_eq!(server.get("/api/winners.csv").text().lines().count(), 1);
    assert_eq!(server.get("/api/rounds?played=true").ok()["total"], 0);
    server.post("/api/picker/remove", json!({ "id": "name:ada" })).refused(409, "busy");
}

#[test]
fn an_automatic_elimination_runs_to_one_winner() {
    let server = with_names(&["Ada", "Bo", "Cy", "Di"], "mode = \"elimination\"\npause_seconds = 0");
    server.post("/api/settings", json!({ "speed": "instant" })).ok();
    server.post("/api/picker/auto", json!({ "on": true })).ok();

    let view = server.view_when("picker", |view| view["status"] == "over");

    let draws = server.records("draw");
    assert_eq!((draws.len(), &view["auto"]), (3, &json!(false)));
    assert_eq!(draws[2]["winner"], view["winners"][0]["name"]);
    assert!(draws.iter().all(|draw| draw["picks"][0][2] != view["winners"][0]["name"]));
    server.post("/api/picker/draw", json!({})).refused(409, "round_over");
}

#[test]
fn no_note_or_address_is_ever_published() {
    let server = with_names(&["ada@example.com", "alan@example.com"], "");
    let prizes = json!([{ "name": "Game key", "note": "KEY-1234" }]);
    server.post("/api/picker/configure", json!({ "prizes": prizes })).ok();
    assert_eq!(draw(&server, 1), ["a***@example.com"]);
    assert_eq!(redraw(&server, 1), "a***@example.com", "two addresses with one mask are two people");

    let routes = ["picker", "picker/entrants", "picker/places", "ledger", "winners.csv", "rounds"];
    let mut published = routes.map(|route| server.get(&format!("/api/{route}")).text()).concat();
    published += &(server.overlay("picker").next().to_string() + &server.output());
    for secret in ["KEY-1234", "ada@", "alan@"] {
        assert!(!published.contains(secret), "{secret}");
    }
    let desk = server.panel().until(|message| message["type"] == "desk" && message["game"] == "picker");
    assert_eq!(desk["desk"]["prizes"], prizes);
}

#[test]
fn a_long_arrangement_reads_the_same_in_its_answer_its_pages_and_its_log() {
    const PEOPLE: usize = 2501;
    let server = Server::start();
    let list: String = (0..PEOPLE).map(|number| format!("Viewer \\{number}\n")).collect();
    server.post_bytes("/api/picker/import?name=list.txt", list.as_bytes()).ok();
    server.post("/api/picker/configure", json!({ "mode": "pairs" })).ok();
    let press = |server: &Server| {
        server.post_keyed("/api/picker/draw", "once", &json!({ "speed": "instant" })).unwrap().ok()
    };
    let answer = press(&server);
    let server = server.kill_and_restart();
    assert_eq!(press(&server), answer);

    let view = server.view("picker");
    assert_eq!([&view["places"], &view["draws"], &view["show"]["count"]], [PEOPLE; 3]);
    let page = |offset: usize| server.get(&format!("/api/picker/places?offset={offset}&limit=700")).ok();
    let places: Vec<_> = (0..PEOPLE)
        .step_by(700)
        .flat_map(|offset| page(offset)["places"].as_array().unwrap().clone())
        .collect();
    let log = server.get(&format!("/api/rounds/{}", view["round"])).ok()["log"].take();
    let picks = server.records("draw")[0]["picks"].take();
    assert_eq!((places.len(), &page(0)["total"]), (PEOPLE, &json!(PEOPLE)));
    for (index, place) in places.iter().enumerate() {
        let pair = (index < PEOPLE - 1).then_some(index / 2 + 1);
        assert_eq!(answer["results"][index], json!({ "name": picks[index][2], "pair": pair }));
        assert_eq!(
            json!([place["place"], place["name"], place["group"]]),
            json!([index + 1, picks[index][2], pair])
        );
        assert_eq!((&log[index]["who"], &log[index]["what"]), (&place["name"], &place["what"]));
    }
}
