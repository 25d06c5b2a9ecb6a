//! Reads a preset's text. All of its problems are reported at once, each with its place and remedy.
//!
//! Serde would stop at the first problem, and word it for a programmer, so the values are read by hand.

mod fields;
mod node;

pub use fields::{Art, Field, Fields, PICTURE_EXTENSIONS, is_inside_folder, is_picture_name};

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Check, Game, GameVisitor, each_game, game_names};
use crate::msg;
use crate::text::{Language, Message};
use fields::Findings;
use node::Node;

pub const TITLE_MAX: usize = 60;

/// A valid preset of any game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    pub game: String,
    /// Empty when the file gives none.
    pub title: String,
    /// The language of its contents, which lets the panel list the host's own first.
    pub language: Option<Language>,
    /// The game's [`Game::Rules`].
    #[serde(flatten)]
    pub rules: Value,
}

/// A problem, or a piece of advice.
#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The value that it is about, such as `cells.2.weight`; empty for the whole file.
    pub path: String,
    pub message: Message,
}

impl Remark {
    /// A remark on the file as a whole.
    pub fn general(message: Message) -> Self {
        Self { line: 1, column: 1, path: String::new(), message }
    }
}

/// What was made of a text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// Known even for most broken files.
    pub game: Option<&'static str>,
    /// Present exactly when there are no problems.
    pub preset: Option<Preset>,
    pub problems: Vec<Remark>,
    pub advice: Vec<Remark>,
    /// The pictures that it names, each with the remark to make if the file is missing.
    pub pictures: Vec<(String, Remark)>,
}

impl Reading {
    pub fn failed(problem: Remark) -> Self {
        Self { problems: vec![problem], ..Self::default() }
    }
}

pub fn read(text: &str) -> Reading {
    let findings = RefCell::new(Findings::new(text));
    let root = match Node::parse(text) {
        Ok(root) => root,
        Err((offset, problem)) => return Reading::failed(findings.borrow().remark(offset, "", problem)),
    };
    let fields = Fields::root(&root, &findings);
    let names: Vec<_> = game_names().into_iter().map(|name| (name, name)).collect();
    let game = fields.require("game").and_then(|field| field.choice(&names));
    let title = fields.get("title").and_then(|field| field.text(TITLE_MAX)).unwrap_or_default();
    let languages: Vec<_> = Language::of_panel().map(|language| (language.code(), language)).collect();
    let language = fields.get("language").and_then(|field| field.choice(&languages));

    let mut reader = RulesReader { game, fields: &fields, rules: None };
    each_game(&mut reader);
    let rules = reader.rules;
    if game.is_none() {
        // Without a game there is no telling which other keys are right.
        fields.entries();
    }
    drop(fields);

    let mut reading = findings.into_inner().finish();
    reading.game = game;
    if reading.problems.is_empty() {
        reading.preset =
            game.zip(rules).map(|(game, rules)| Preset { game: game.into(), title, language, rules });
        if reading.preset.is_none() {
            reading.problems.push(Remark::general(msg!("preset.incomplete")));
        }
    }
    reading
}

struct RulesReader<'a> {
    game: Option<&'static str>,
    fields: &'a Fields<'a>,
    rules: Option<Value>,
}

impl GameVisitor for RulesReader<'_> {
    fn visit<G: Game>(&mut self) {
        if self.game == Some(G::NAME) {
            self.rules = G::read(self.fields).and_then(|rules| serde_json::to_value(rules).ok());
        }
    }
}

impl Preset {
    /// The typed rules, if this is a preset of `G`.
    pub fn rules<G: Game>(&self) -> Option<G::Rules> {
        (self.game == G::NAME).then(|| G::Rules::deserialize(&self.rules).ok())?
    }

    /// Its odds or return.
    pub fn check(&self) -> Option<Check> {
        struct Checker<'a>(&'a Preset, Option<Check>);
        impl GameVisitor for Checker<'_> {
            fn visit<G: Game>(&mut self) {
                if let Some(rules) = self.0.rules::<G>() {
                    self.1.insert(G::check(&rules)).json["game"] = G::NAME.into();
                }
            }
        }
        let mut checker = Checker(self, None);
        each_game(&mut checker);
        checker.1
    }
}
