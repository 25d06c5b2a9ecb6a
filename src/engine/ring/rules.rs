//! A ring preset's keys.

use serde::{Deserialize, Serialize};

use crate::engine::ResultAction;
use crate::engine::preset::{Art, Field, Fields};
use crate::msg;

pub const CELLS: usize = 8;
const NAME_MAX: usize = 24;
const WEIGHT_MAX: i64 = 1_000_000;
const QUANTITY_MAX: i64 = 999;
const BLANKS_ADVISED_MAX: usize = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Clockwise from top left.
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Empty for a gap.
    pub name: String,
    #[serde(flatten)]
    pub art: Art,
    pub kind: Kind,
    pub weight: u64,
    /// `None` is unlimited.
    pub quantity: Option<u32>,
    #[serde(rename = "do", default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<ResultAction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RingKind"))]
pub enum Kind {
    Prize,
    Blank,
}

pub(super) fn read(fields: &Fields) -> Option<Rules> {
    let list = fields.require("cells")?;
    let cells: Vec<Option<Cell>> = list.list(CELLS)?.iter().map(read_cell).collect();
    let cells: Vec<Cell> = cells.into_iter().collect::<Option<_>>().filter(|_| !fields.has_problems())?;

    let count = |kind| cells.iter().filter(|cell| !cell.name.is_empty() && cell.kind == kind).count();
    let (prizes, blanks) = (count(Kind::Prize), count(Kind::Blank));
    if prizes + blanks < 2 {
        list.problem(msg!("ring.too_few_cells"));
    } else if prizes == 0 {
        list.problem(msg!("ring.no_prize"));
    } else if blanks > BLANKS_ADVISED_MAX {
        list.advise(msg!("ring.many_blanks", count = blanks));
    }
    Some(Rules { cells })
}

fn read_cell(field: &Field) -> Option<Cell> {
    let fields = field.table()?;
    let name = fields.get("name");
    if name.is_none() {
        field.advise(msg!("ring.no_name"));
    }
    let name = name.map_or(Some(String::new()), |name| name.text(NAME_MAX));
    let kinds = [("prize", Kind::Prize), ("blank", Kind::Blank)];
    let kind = fields.get("kind").map_or(Some(Kind::Prize), |kind| kind.choice(&kinds));
    let weight = fields.get("weight").and_then(|weight| weight.whole(1..=WEIGHT_MAX)).unwrap_or(1);
    let quantity = fields.get("quantity").and_then(|quantity| quantity.whole(1..=QUANTITY_MAX));
    let art = fields.art();
    let actions = fields.actions();
    Some(Cell { name: name?, art, kind: kind?, weight, quantity, actions })
}
