//! Plays a game in memory with seeded keys, for the engine's own tests.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Decision, Effects, Game, Refusal, Round, Scene, Turn, UnixMs, preset};
use crate::text::Language;

pub fn rules<G: Game>(text: &str) -> G::Rules {
    let reading = preset::read(text);
    reading.preset.and_then(|preset| preset.rules::<G>()).unwrap_or_else(|| panic!("{:?}", reading.problems))
}

/// A preset's problems, each as `LINE:COLUMN: message`.
pub fn problems(text: &str) -> Vec<String> {
    let problems = preset::read(text).problems;
    problems.iter().map(|remark| format!("{}:{}: {}", remark.line, remark.column, remark.message)).collect()
}

pub struct Bench<G: Game> {
    pub game: G,
    pub round: Round,
    pub now: UnixMs,
    key: [u8; 32],
}

impl<G: Game> Bench<G> {
    pub fn new(preset: &str, seed: u64) -> Self {
        let rules = rules::<G>(preset);
        let key = Sha256::digest(seed.to_be_bytes()).into();
        let mut bench = Self { game: G::new(G::initial(&rules)), round: Round::default(), now: 0, key };
        bench.run(|game, turn| game.load(&rules, turn)).unwrap();
        bench
    }

    pub fn run(&mut self, decide: impl FnOnce(&G, &mut Turn) -> Decision<G>) -> Result<Effects, Refusal> {
        self.key = Sha256::digest(self.key).into();
        let mut turn = Turn::new(self.now, self.round, &self.key);
        let change = decide(&self.game, &mut turn)?;
        self.game.apply(change);
        self.round = turn.round;
        let mut effects = turn.into_effects();
        // Tests see the long lists whole.
        effects.outcomes.extend(effects.long_log.take().into_iter().flatten());
        match (effects.long_list.take(), &mut effects.reveal) {
            (Some(list), Some(reveal)) => reveal.results = serde_json::from_str(&list.json).unwrap(),
            (Some(list), None) => drop(effects.answer.insert(list.field.into(), list.json.parse().unwrap())),
            (None, _) => {}
        }
        Ok(effects)
    }

    /// Sends a command as `POST /api/GAME/ACTION` would.
    pub fn send(&mut self, action: &str, body: Value) -> Result<Effects, Refusal> {
        let command = serde_json::from_value(json!({ action: body })).unwrap();
        self.run(|game, turn| game.decide(command, turn))
    }

    pub fn draw(&mut self, body: Value) -> Vec<Value> {
        self.send("draw", body).unwrap().reveal.unwrap().results
    }

    pub fn edit(&mut self, preset: &str) {
        self.run(|game, turn| Ok(game.edit(&rules::<G>(preset), turn).unwrap())).unwrap();
    }

    pub fn scene(&self) -> Scene {
        Scene { language: Language::English, showing: false }
    }

    pub fn view(&self) -> Value {
        json!(self.game.view(self.scene()))
    }
}
