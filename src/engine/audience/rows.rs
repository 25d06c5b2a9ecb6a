//! Stored lists that remember which of their rows have yet to be written.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::{Deref, DerefMut};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::engine::{RowEdit, list_name};

/// A stored list of any type.
pub trait Stored {
    fn name(&self) -> &'static str;
    fn restore(&mut self, id: u64, row: Value) -> serde_json::Result<()>;
    fn has_edits(&self) -> bool;
    fn list_edits(&self, edits: &mut Vec<RowEdit<String>>);
    fn mark_saved(&mut self);
}

/// All rows as the database has them, by list.
#[derive(Default)]
pub struct StoredLists(HashMap<String, Vec<(u64, Value)>>);

impl StoredLists {
    pub fn add(&mut self, list: &str, id: u64, row: Value) {
        self.0.entry(list.into()).or_default().push((id, row));
    }

    /// What comes before one of these endings in the lists' names.
    pub fn stems(&self, endings: &[&str]) -> BTreeSet<String> {
        let stem =
            |name: &String| endings.iter().find_map(|ending| name.strip_suffix(ending)).map(String::from);
        self.0.keys().filter_map(stem).collect()
    }

    /// Hands a list its rows.
    pub fn fill(&mut self, list: &mut dyn Stored) -> serde_json::Result<()> {
        for (id, row) in self.0.remove(list.name()).unwrap_or_default() {
            list.restore(id, row)?;
        }
        Ok(())
    }
}

fn put(list: &'static str, id: u64, row: &impl Serialize) -> RowEdit<String> {
    RowEdit::Put { list, id, row: serde_json::to_string(row).expect("rows have string keys") }
}

pub struct Rows<T> {
    list: &'static str,
    rows: BTreeMap<u64, T>,
    touched: BTreeSet<u64>,
    is_cleared: bool,
}

impl<T> Rows<T> {
    pub fn new(list: &str) -> Self {
        Self { list: list_name(list), rows: BTreeMap::new(), touched: BTreeSet::new(), is_cleared: false }
    }

    /// Oldest first.
    pub fn all(&self) -> &BTreeMap<u64, T> {
        &self.rows
    }

    pub fn contains(&self, row: &T) -> bool
    where
        T: PartialEq,
    {
        self.rows.values().any(|own| own == row)
    }

    pub fn push(&mut self, row: T) -> u64 {
        let id = self.rows.last_key_value().map_or(0, |(id, _)| id + 1);
        self.put(id, row);
        id
    }

    pub fn put(&mut self, id: u64, row: T) {
        self.touched.insert(id);
        self.rows.insert(id, row);
    }

    pub fn remove(&mut self, id: u64) -> Option<T> {
        let row = self.rows.remove(&id)?;
        self.touched.insert(id);
        Some(row)
    }

    /// Removes the rows that match, and gives them back.
    pub fn extract(&mut self, is_wanted: impl Fn(&T) -> bool) -> Vec<T> {
        let ids: Vec<u64> = self.rows.iter().filter(|(_, row)| is_wanted(row)).map(|(id, _)| *id).collect();
        ids.into_iter().filter_map(|id| self.remove(id)).collect()
    }

    pub fn clear(&mut self) {
        self.is_cleared |= !self.rows.is_empty() || !self.touched.is_empty();
        self.rows.clear();
        self.touched.clear();
    }
}

impl<T: Serialize + DeserializeOwned> Stored for Rows<T> {
    fn name(&self) -> &'static str {
        self.list
    }

    fn restore(&mut self, id: u64, row: Value) -> serde_json::Result<()> {
        self.rows.insert(id, serde_json::from_value(row)?);
        Ok(())
    }

    fn has_edits(&self) -> bool {
        self.is_cleared || !self.touched.is_empty()
    }

    fn list_edits(&self, edits: &mut Vec<RowEdit<String>>) {
        let list = self.list;
        if self.is_cleared {
            edits.push(RowEdit::Clear { list });
        }
        edits.extend(self.touched.iter().map(|&id| match self.rows.get(&id) {
            Some(row) => put(list, id, row),
            None => RowEdit::Remove { list, id },
        }));
    }

    fn mark_saved(&mut self) {
        self.touched.clear();
        self.is_cleared = false;
    }
}

/// A list of one small value, which is written whenever it differs from the stored one.
pub struct Single<T> {
    list: &'static str,
    value: T,
    saved: T,
}

impl<T: Default> Single<T> {
    pub fn new(list: &str) -> Self {
        Self { list: list_name(list), value: T::default(), saved: T::default() }
    }
}

impl<T> Deref for Single<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Single<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned> Stored for Single<T> {
    fn name(&self) -> &'static str {
        self.list
    }

    fn restore(&mut self, _id: u64, row: Value) -> serde_json::Result<()> {
        self.value = serde_json::from_value(row)?;
        self.mark_saved();
        Ok(())
    }

    fn has_edits(&self) -> bool {
        self.value != self.saved
    }

    fn list_edits(&self, edits: &mut Vec<RowEdit<String>>) {
        if self.has_edits() {
            edits.push(put(self.list, 0, &self.value));
        }
    }

    fn mark_saved(&mut self) {
        if self.has_edits() {
            self.saved.clone_from(&self.value);
        }
    }
}
