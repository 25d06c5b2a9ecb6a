//! Writes old history to files, so that it can be dropped from the database.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::history::{Filter, Page};
use super::replace::{Readers, replace};
use super::{Store, StoreError};
use crate::engine::UnixMs;

impl Store {
    /// Writes the records, and the rounds with their logs. Exports joined in order are a ledger again.
    pub fn archive(
        &self,
        folder: &Path,
        records: &RangeInclusive<u64>,
        rounds: &[u64],
        now: UnixMs,
    ) -> Result<[PathBuf; 2], StoreError> {
        fs::create_dir_all(folder)?;
        let path =
            |name: &str| folder.join(format!("{name}-{:09}-{:09}.jsonl", records.start(), records.end()));
        let [ledger_path, rounds_path] = [path("ledger"), path("rounds")];
        replace(&ledger_path, Readers::Owner, |draft| self.write_records(draft, records))?;
        replace(&rounds_path, Readers::Owner, |draft| self.write_rounds(draft, rounds, now))?;
        Ok([ledger_path, rounds_path])
    }

    fn write_records(&self, path: &Path, records: &RangeInclusive<u64>) -> Result<(), StoreError> {
        let mut file = BufWriter::new(File::create(path)?);
        let mut written = Ok(());
        self.each_line_in(records, |line| {
            written = writeln!(file, "{line}");
            written.is_ok()
        })?;
        written?;
        Ok(file.flush()?)
    }

    fn write_rounds(&self, path: &Path, rounds: &[u64], now: UnixMs) -> Result<(), StoreError> {
        let mut file = BufWriter::new(File::create(path)?);
        for round in rounds {
            let log = self.round_log(*round as i64, &Filter::default(), Page::ALL, now)?;
            writeln!(file, "{}", json!(log))?;
        }
        Ok(file.flush()?)
    }
}
