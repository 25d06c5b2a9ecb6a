//! The command line. Results go to standard output and messages to standard error.

mod backup;
mod check;
mod console;
mod entrants;
mod folders;
mod log;
mod serve;
mod signals;
mod verify;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::msg;
use crate::text::Message;

/// Giveaways and games of chance for live streams. With no command, it starts the server.
#[derive(Parser)]
#[command(name = "glassdrum", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Validate a preset, and print its odds or exact return
    Check(check::Arguments),
    /// Save the draws, settings and presets in one file; glassdrum may be running
    Backup(backup::Arguments),
    /// Go back to a backup; glassdrum must be closed
    Restore(backup::Arguments),
    /// Show how a list of entrants is read
    Entrants(entrants::Arguments),
    /// Check an exported ledger, and list its redraws, cancelled locks and restarts
    Verify(verify::Arguments),
}

/// How a command failed.
enum Failure {
    Because(Message),
    /// The reasons have been printed.
    Reported,
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Because(message)
    }
}

pub fn run() -> ExitCode {
    let CommandLine { command, serve } = CommandLine::parse();
    let outcome = match command {
        None => serve::run(&serve),
        Some(Command::Backup(arguments)) => backup::create(&arguments),
        Some(Command::Restore(arguments)) => backup::restore(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Entrants(arguments)) => entrants::run(&arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    if let Failure::Because(message) = failure {
        eprintln!("{message}");
        keep_window_open();
    }
    ExitCode::FAILURE
}

/// After a double click on Windows, the window would close with the error unread.
fn keep_window_open() {
    if cfg!(windows) && std::env::args_os().len() == 1 && std::io::stdin().is_terminal() {
        eprintln!("{}", msg!("cli.press_enter"));
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}

/// Prints a line of results. Unlike `println!`, it does not panic when the reader has gone.
fn print(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
