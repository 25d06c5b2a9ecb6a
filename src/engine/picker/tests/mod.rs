//! The picker, played in memory. Every key is seeded, so a run that passes once always passes.

mod chances;
mod modes;
mod prizes;
mod rounds;
mod views;

use serde_json::{Value, json};

use super::{Command, Entrant, Picker};
use crate::engine::testing::{self, Bench};
use crate::engine::{Effects, Game, Query, Refusal, Scene};

type Table = Bench<Picker>;

const HOUR_MS: u64 = 60 * 60 * 1000;

fn preset(keys: &str) -> String {
    format!("game = \"picker\"\n{keys}")
}

/// Entrants named P0, P1… with these weights.
fn people(weights: &[u64]) -> Vec<Entrant> {
    weights.iter().enumerate().map(|(index, weight)| Entrant::named(&format!("P{index}"), *weight)).collect()
}

fn table(keys: &str, weights: &[u64]) -> Table {
    let mut bench = Table::new(&preset(keys), 1);
    bench.now = 1000 * HOUR_MS;
    bench.import(people(weights));
    bench
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

impl Table {
    fn command(&mut self, command: Command) -> Result<Effects, Refusal> {
        self.run(|game, turn| game.decide(command, turn))
    }

    fn import(&mut self, entrants: Vec<Entrant>) {
        self.command(Command::Import { entrants, add: false }).unwrap();
    }

    fn must(&mut self, action: &str, body: Value) -> Effects {
        self.send(action, body).unwrap()
    }

    fn refusal(&mut self, action: &str, body: Value) -> &'static str {
        self.send(action, body).err().expect("a refusal").code
    }

    fn names(&mut self, body: Value) -> Vec<String> {
        self.draw(body).iter().map(|result| result["name"].as_str().unwrap().to_owned()).collect()
    }

    fn everyone_left(&mut self) -> Vec<String> {
        let mut names = self.names(json!({ "count": 1000 }));
        names.sort();
        names
    }

    fn restart(&mut self, keys: &str) {
        let rules = testing::rules::<Picker>(&preset(keys));
        self.run(|game, turn| {
            turn.start_round();
            game.restart(&rules, turn)
        })
        .unwrap();
    }

    fn get(&self, path: &str, search: &str, showing: bool) -> Value {
        let query = Query { path: path.into(), params: [("search".into(), search.into())].into() };
        self.game.query(&query, Scene { showing, ..self.scene() }).unwrap()[path].take()
    }

    fn desk(&self) -> Value {
        json!(self.game.desk(self.scene()))
    }
}
