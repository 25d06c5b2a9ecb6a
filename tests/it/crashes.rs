//! `kill -9` at random moments, under every game and chat at once. `GLASSDRUM_TEST_KILLS` asks for more.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use glassdrum::engine::Sampler;
use serde_json::{Value, json};

use crate::harness::{Client, Server, eventually};
use crate::ring::ENDLESS;

const REELS: &str = r#"game = "reels"
coins = 1000000000
strips = [["a", "b", "b"], ["a", "b", "b"], ["a", "b", "b"]]
symbols = [{ id = "a", pays = { 3 = 9 } }, { id = "b" }]"#;

/// Sends one kind of request again and again. One that got no answer is sent again with its key.
struct Presser {
    name: &'static str,
    answers: Vec<Value>,
}

impl Presser {
    fn request(&self) -> (String, Value) {
        let count = self.answers.len();
        match self.name {
            "chat" => {
                let message = json!({ "platform": "bot", "user_id": count.to_string(), "name": "Viewer", "text": "!join" });
                ("/api/chat/message".into(), message)
            }
            "bingo" if count % 50 == 49 => ("/api/bingo/restart".into(), json!({})),
            "picker" => ("/api/picker/draw".into(), json!({ "speed": "instant", "repeats": true })),
            game => (format!("/api/{game}/draw"), json!({ "speed": "instant" })),
        }
    }

    fn press(&mut self, client: &Client) -> Option<()> {
        let (path, body) = self.request();
        let answer = client.post_keyed(&path, &format!("{} {}", self.name, self.answers.len()), &body)?;
        self.answers.push(answer.ok());
        Some(())
    }
}

#[test]
fn no_answered_draw_or_entry_is_lost_or_doubled() {
    let kills: u32 = std::env::var("GLASSDRUM_TEST_KILLS").map_or(10, |kills| kills.parse().unwrap());
    let mut dice = Sampler::new(&[9; 32], b"");
    let mut server = Server::start();
    server.load("ring", ENDLESS);
    server.load("reels", REELS);
    server.load("wheel", "game = 'wheel'\nslices = ['Tea', 'Cake']");
    server.post("/api/picker/add", json!({ "name": "Ada" })).ok();
    server.post("/api/picker/open", json!({})).ok();
    let mut pressers = ["ring", "picker", "bingo", "reels", "wheel", "chat"]
        .map(|name| Presser { name, answers: Vec::new() });

    for _ in 0..kills {
        let (client, answered) = (&server.client.clone(), &AtomicUsize::new(0));
        let setup = std::thread::scope(|scope| {
            for presser in &mut pressers {
                scope.spawn(move || {
                    while presser.press(client).is_some() {
                        answered.fetch_add(1, Ordering::Relaxed);
                    }
                });
            }
            eventually("some answers", || (answered.load(Ordering::Relaxed) > 3).then_some(()));
            std::thread::sleep(std::time::Duration::from_micros(dice.below(10_000)));
            server.kill()
        });
        server = setup.start();
    }
    pressers.iter_mut().for_each(|presser| presser.press(&server).unwrap());

    let answers = pressers.iter().flat_map(|presser| &presser.answers);
    let mut answered: Vec<_> =
        answers.filter_map(|answer| Some((answer["seq"].as_u64()?, answer["receipt"].clone()))).collect();
    answered.sort_by_key(|(seq, _)| *seq);
    let export = server.get("/api/ledger").text();
    let lines: BTreeMap<u64, &str> = (1..).zip(export.lines()).collect();
    let receipt =
        |seq: u64| (seq, json!(glassdrum::ledger::receipt(&glassdrum::ledger::hash(lines[&seq].as_bytes()))));
    let recorded: Vec<_> =
        server.records("draw").iter().map(|draw| receipt(draw["seq"].as_u64().unwrap())).collect();
    assert_eq!(answered, recorded);

    let [ring, _, _, reels, wheel, chat] = &pressers;
    assert_eq!(server.view("ring")["draws"], ring.answers.len());
    let slices = server.view("wheel")["slices"].take();
    let spins: u64 = slices.as_array().unwrap().iter().map(|slice| slice["drawn"].as_u64().unwrap()).sum();
    assert_eq!(spins, wheel.answers.len() as u64);
    assert_eq!(server.view("picker")["entrants"], 1 + chat.answers.len());
    let net = |answer: &Value| {
        answer["results"][0]["coins"].as_i64().unwrap() - answer["results"][0]["cost"].as_i64().unwrap()
    };
    assert_eq!(server.view("reels")["coins"], 1_000_000_000 + reels.answers.iter().map(net).sum::<i64>());
    println!("{kills} kills, {} draws, {} entries", recorded.len(), chat.answers.len());
}
