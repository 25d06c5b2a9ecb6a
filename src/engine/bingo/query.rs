//! What scripts and the panel can look up: `GET /api/bingo/cards`, `/cards/N` and `/patterns`.

use serde::Serialize;
use serde_json::{Value, json};

use super::view::{BingoCard, shapes};
use super::{Balls, Bingo, pattern};
use crate::engine::{Query, Refusal, Scene, names};
use crate::msg;
use crate::text::Language;

const PAGE_MAX: usize = 1200;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoCards {
    code: String,
    total: usize,
    cards: Vec<BingoCard>,
}

/// The named patterns of each kind of bingo, for the editor.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BingoPatterns {
    #[serde(rename = "75")]
    seventy_five: Vec<BingoPattern>,
    #[serde(rename = "90")]
    ninety: Vec<BingoPattern>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BingoPattern {
    id: &'static str,
    name: String,
    shapes: Vec<String>,
}

impl Bingo {
    pub(super) fn answer(&self, query: &Query, scene: Scene) -> Result<Value, Refusal> {
        match query.path.split_once('/') {
            Some(("cards", id)) => {
                let number = id.parse().unwrap_or(0);
                self.dealt_card(number)?;
                // A ball in the air is not marked yet. A tie's draw is the only other show.
                let called = &self.state.called;
                let tiebreak =
                    self.win().is_some_and(|win| win.drawn_from.is_some() && win.at == called.len());
                let landed = called.len().saturating_sub(usize::from(scene.showing && !tiebreak));
                Ok(json!(self.marked(number, &called[..landed])))
            }
            None if query.path == "cards" => Ok(json!(self.list(query)?)),
            None if query.path == "patterns" => Ok(json!(patterns(scene.language))),
            _ => Err(Refusal::not_found(msg!("web.no_route"))),
        }
    }

    /// A page of the cards, or of those whose holder's name has `name` in it.
    fn list(&self, query: &Query) -> Result<BingoCards, Refusal> {
        let (offset, limit) = query.page(100, PAGE_MAX)?;
        let numbers: Vec<u32> = match query.params.get("name").map(|name| names::fold(&names::shown(name))) {
            Some(part) => {
                self.holders.iter().filter(|(_, holder)| holder.has_in_name(&part)).map(|(n, _)| n).collect()
            }
            None => (1..=self.state.cards).collect(),
        };
        let page = numbers.iter().skip(offset).take(limit);
        let cards = page.filter_map(|n| Some(self.plain(*n, &self.deck.card(*n)?))).collect();
        Ok(BingoCards { code: self.state.code.to_string(), total: numbers.len(), cards })
    }
}

fn patterns(language: Language) -> BingoPatterns {
    let of = |balls| {
        let entry = |named: pattern::Named| BingoPattern {
            id: named.id,
            name: named.name.render(language),
            shapes: shapes(&named.pattern, balls),
        };
        pattern::named(balls).into_iter().map(entry).collect()
    };
    BingoPatterns { seventy_five: of(Balls::SeventyFive), ninety: of(Balls::Ninety) }
}
