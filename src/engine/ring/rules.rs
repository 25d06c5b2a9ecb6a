//! A ring preset's keys.

use serde::{Deserialize, Serialize};

use super::{Cell, Kind};
use crate::engine::preset::{Field, Fields};
use crate::msg;

pub const CELLS: usize = 8;
const NAME_MAX: usize = 24;
const BLANKS_ADVISED_MAX: usize = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Clockwise from top left.
    pub cells: Vec<Cell>,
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
    Cell::read(&fields, name)
}
