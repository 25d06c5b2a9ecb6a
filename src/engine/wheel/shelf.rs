//! Every wheel's preset, so that any can be spun at once. A wheel whose file is broken or gone stays as it
//! last was, as any preset in play does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Rules, Wheel};
use crate::engine::RowEdit;
use crate::engine::preset::Preset;

const LIST: &str = "presets";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    id: String,
    preset: Preset,
}

pub(super) struct Shelved {
    row_id: u64,
    pub preset: Preset,
    pub rules: Rules,
}

#[derive(Default)]
pub(super) struct Shelf(BTreeMap<String, Shelved>);

impl Shelf {
    pub fn get(&self, id: &str) -> Option<&Shelved> {
        self.0.get(id)
    }

    pub fn all(&self) -> impl Iterator<Item = (&String, &Shelved)> {
        self.0.iter()
    }

    /// The edit that keeps this version, unless it is the one that is kept.
    pub fn keeping(&self, id: &str, preset: &Preset) -> Option<RowEdit<Row>> {
        let row_id = match self.get(id) {
            Some(known) if known.preset == *preset => return None,
            Some(known) => known.row_id,
            None => self.0.values().map(|known| known.row_id + 1).max().unwrap_or_default(),
        };
        Some(RowEdit::Put { list: LIST, id: row_id, row: Row { id: id.into(), preset: preset.clone() } })
    }

    pub fn apply(&mut self, edit: RowEdit<Row>) {
        match edit {
            RowEdit::Put { id: row_id, row: Row { id, preset }, .. } => {
                let shelved = preset.rules::<Wheel>().map(|rules| Shelved { row_id, preset, rules });
                self.0.extend(shelved.map(|shelved| (id, shelved)));
            }
            RowEdit::Remove { id, .. } => self.0.retain(|_, known| known.row_id != id),
            RowEdit::Clear { .. } => self.0.clear(),
        }
    }
}
