//! `glassdrum entrants`: who a list holds. How it was read goes to standard error.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Failure, print};
use crate::engine::picker::Entrant;
use crate::import::{self, Choices, FILE_BYTES_MAX, Report};
use crate::msg;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The list: text, CSV, a workbook or a saved wheel
    file: PathBuf,
    /// Print the entrants as JSON
    #[arg(long)]
    json: bool,
    /// Count the column of tickets as money: one ticket for each such amount that a person gave in all
    #[arg(long, value_name = "AMOUNT")]
    per_ticket: Option<String>,
    #[command(flatten)]
    choices: Choices,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    weight: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let file = &arguments.file;
    let unreadable = |error: io::Error| {
        msg!("import.file_unreadable", file = file.display().to_string(), detail = error.to_string())
    };
    let bytes = read_bounded(file).map_err(unreadable)?.ok_or_else(|| import::file_too_large().message)?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let reading = import::read_priced(&bytes, &name, &arguments.choices, arguments.per_ticket.as_deref());
    explain(&reading.report);
    let entrants = reading.entrants.map_err(|refusal| refusal.message)?;
    if arguments.json {
        let listed: Vec<_> = entrants.iter().map(|e| Listed { name: &e.name, weight: e.weight }).collect();
        let listed = serde_json::to_string(&listed).expect("names and numbers are valid JSON");
        print(format_args!(r#"{{"entrants":{listed}}}"#));
    } else {
        print(columns(&entrants));
        eprintln!("{}", msg!("import.entrants", count = entrants.len()));
    }
    Ok(())
}

/// The file's bytes, or `None` if it is too large. A pipe states no size, so reading has a limit too.
fn read_bounded(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > FILE_BYTES_MAX as u64 {
        return Ok(None);
    }
    file.take(FILE_BYTES_MAX as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn explain(report: &Report) {
    report.columns_read().iter().for_each(|line| eprintln!("{line}"));
    for note in &report.notes {
        eprintln!("{}", msg!("import.note", note = note.clone()));
    }
    for (summary, examples) in report.skips() {
        eprintln!("{summary}");
        examples.iter().for_each(|example| eprintln!("  {example}"));
    }
}

fn columns(entrants: &[Entrant]) -> String {
    let width = entrants.iter().map(|entrant| entrant.weight).max().unwrap_or(1).to_string().len();
    let lines: Vec<_> = entrants.iter().map(|e| format!("{:>width$}  {}", e.weight, e.name)).collect();
    lines.join("\n")
}
