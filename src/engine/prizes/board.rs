//! A game's prizes, what is left of each, and their chances.

use serde::{Deserialize, Serialize};

use super::{Kind, Prize};
use crate::engine::preset::Art;
use crate::engine::{Count, Drum, Item, Stock, odds};
use crate::msg;
use crate::text::Message;

const RETIRED_MAX: usize = 50;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Board {
    cells: Vec<Prize>,
    stock: Stock,
}

/// A prize as pages and scripts are told of it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PrizeOdds {
    pub name: String,
    #[serde(flatten)]
    pub art: Art,
    pub kind: Kind,
    pub weight: u64,
    pub quantity: Option<u32>,
    pub remaining: Option<u32>,
    pub drawn: u32,
    pub percent: f64,
}

/// A prize that came up in this round, and is no longer on the board.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RetiredPrize"))]
pub struct Retired {
    pub name: String,
    pub drawn: u32,
}

impl Board {
    pub fn new(cells: Vec<Prize>, stock: Stock) -> Self {
        Self { cells, stock }
    }

    pub fn into_stock(self) -> Stock {
        self.stock
    }

    /// The cells that take part, with their positions. The drum's items are in this order.
    pub fn named(&self) -> impl Iterator<Item = (usize, &Prize)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.name.is_empty())
    }

    pub fn count(&mut self, position: usize) {
        self.stock.take(&self.cells, position, 1);
    }

    /// By position.
    fn counts(&self) -> Vec<Count> {
        self.stock.counts(&self.cells)
    }

    fn has_left(&self, kind: Kind) -> bool {
        let counts = self.counts();
        self.named().any(|(position, cell)| cell.kind == kind && counts[position].left != Some(0))
    }

    /// The latest cells that came up and have since been deleted or renamed.
    pub fn retired(&self) -> Vec<Retired> {
        let retired = self.stock.retired(&self.cells);
        let latest = &retired[retired.len().saturating_sub(RETIRED_MAX)..];
        latest.iter().map(|&(name, drawn)| Retired { name: name.into(), drawn }).collect()
    }

    pub fn has_prize_left(&self) -> bool {
        self.has_left(Kind::Prize)
    }

    pub fn drum(&self) -> Drum {
        let counts = self.counts();
        Drum::new(self.named().map(|(position, cell)| Item {
            label: cell.name.clone(),
            weight: cell.weight,
            stock: counts[position].left,
        }))
    }

    /// Each named cell's chance in tenths of a percent, and the blanks' total.
    fn chances(&self) -> (Vec<u32>, u32) {
        let drum = self.drum();
        let weights: Vec<u64> = (0..drum.items().len()).map(|index| drum.live_weight(index)).collect();
        let tenths = odds::tenths(&weights);
        let blanks = self.named().zip(&tenths).filter(|((_, cell), _)| cell.kind == Kind::Blank);
        let blank = blanks.map(|(_, tenths)| tenths).sum();
        (tenths, blank)
    }

    pub fn blank_percent(&self) -> f64 {
        odds::percent(self.chances().1)
    }

    /// By position, with `None` for a gap.
    pub fn odds(&self) -> Vec<Option<PrizeOdds>> {
        let (chances, _) = self.chances();
        let counts = self.counts();
        let mut cells: Vec<Option<PrizeOdds>> = self.cells.iter().map(|_| None).collect();
        for ((position, cell), tenths) in self.named().zip(chances) {
            let Count { taken: drawn, left: remaining } = counts[position];
            cells[position] = Some(PrizeOdds {
                name: cell.name.clone(),
                art: cell.art.clone(),
                kind: cell.kind,
                weight: cell.weight,
                // A file may lower a quantity below what is already out; the round cannot.
                quantity: cell.quantity.map(|quantity| quantity.max(drawn)),
                remaining,
                drawn,
                percent: odds::percent(tenths),
            });
        }
        cells
    }

    /// The odds table of a fresh board, as lines of text.
    pub fn describe(&self) -> Vec<Message> {
        let (chances, blank) = self.chances();
        let rows = self.named().zip(chances).map(|((position, cell), tenths)| {
            msg!(
                "ring.check_cell",
                position = position + 1,
                percent = format!("{:>6}", odds::label(tenths, true)),
                name = cell.name.as_str(),
                kind = if cell.kind == Kind::Prize {
                    msg!("ring.check_prize")
                } else {
                    msg!("ring.check_blank")
                },
                weight = cell.weight,
                quantity = match cell.quantity {
                    Some(count) => msg!("ring.check_quantity", count = count),
                    None => msg!("ring.check_unlimited"),
                },
            )
        });
        let blank = odds::label(blank, self.has_left(Kind::Blank));
        rows.chain([msg!("ring.check_blanks", percent = blank)]).collect()
    }
}
