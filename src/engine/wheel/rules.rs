//! A wheel preset's keys.

use serde::{Deserialize, Serialize};

use crate::engine::Stock;
use crate::engine::preset::{Field, Fields};
use crate::engine::prizes::{Board, Kind, Prize};
use crate::msg;

pub const SLICES_MAX: usize = 200;
const NAME_MAX: usize = 80;
const USUAL_SPIN_SECONDS: u64 = 8;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub kind: WheelKind,
    pub spin_seconds: u64,
    /// Each slice leaves the wheel once it has come up, whatever its quantity.
    pub remove_drawn: bool,
    /// Clockwise.
    pub slices: Vec<Slice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum WheelKind {
    Prize,
    /// Its slices are things to do, so nobody wins and nothing is owed.
    Task,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    #[serde(flatten)]
    pub prize: Prize,
    /// `#rgb` or `#rrggbb`. Without one, the theme chooses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
}

impl Rules {
    /// The slices with what is left of each.
    pub(super) fn board(&self, stock: Stock) -> Board {
        let prize = |slice: &Slice| {
            let quantity = if self.remove_drawn { Some(1) } else { slice.prize.quantity };
            Prize { quantity, ..slice.prize.clone() }
        };
        Board::new(self.slices.iter().map(prize).collect(), stock)
    }
}

pub(super) fn read(fields: &Fields) -> Option<Rules> {
    let kinds = [("prize", WheelKind::Prize), ("task", WheelKind::Task)];
    let kind = fields.get("kind").map_or(Some(WheelKind::Prize), |kind| kind.choice(&kinds));
    let spin_seconds = fields.get("spin_seconds").and_then(|seconds| seconds.whole(2..=60));
    let remove_drawn = fields.get("remove_drawn").and_then(|switch| switch.flag());
    let list = fields.require("slices")?;
    let slices: Vec<Option<Slice>> = list.list(SLICES_MAX)?.iter().map(read_slice).collect();
    let slices: Vec<Slice> = slices.into_iter().collect::<Option<_>>().filter(|_| !fields.has_problems())?;

    if slices.len() < 2 {
        list.problem(msg!("wheel.too_few_slices"));
    } else if slices.iter().all(|slice| slice.prize.kind == Kind::Blank) {
        list.problem(msg!("wheel.only_blanks"));
    }
    Some(Rules {
        kind: kind?,
        spin_seconds: spin_seconds.unwrap_or(USUAL_SPIN_SECONDS),
        remove_drawn: remove_drawn.unwrap_or_default(),
        slices,
    })
}

/// A slice is a table, or only its name.
fn read_slice(field: &Field) -> Option<Slice> {
    if field.as_text().is_some() {
        return Some(Slice { prize: Prize::named(read_name(field)?), colour: None });
    }
    let fields = field.table()?;
    let name = fields.require("name").and_then(|name| read_name(&name));
    let colour = fields.get("colour").and_then(|colour| read_colour(&colour));
    Some(Slice { prize: Prize::read(&fields, name)?, colour })
}

fn read_name(field: &Field) -> Option<String> {
    let name = field.text(NAME_MAX)?;
    if name.is_empty() {
        field.problem(msg!("wheel.no_name"));
    }
    Some(name)
}

fn read_colour(field: &Field) -> Option<String> {
    let text = field.raw_text()?;
    let is_hex =
        |digits: &str| [3, 6].contains(&digits.len()) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    if text.strip_prefix('#').is_some_and(is_hex) {
        Some(text.into())
    } else {
        field.wrong(msg!("wheel.want_colour"))
    }
}
