//! What the host can decide about a reading, by the same names in a query string and on the command line.

use serde::{Deserialize, Serialize};

/// Whatever is left out is worked out from the file.
#[derive(Debug, Clone, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// The column of names: its heading, its letter or its number
    #[arg(long, value_name = "COLUMN")]
    pub name_column: Option<String>,
    /// A column to join to the name, or "none"
    #[arg(long, value_name = "COLUMN")]
    pub surname_column: Option<String>,
    /// The column of tickets, or "none"
    #[arg(long, value_name = "COLUMN")]
    pub weight_column: Option<String>,
    /// The column that tells people apart, or "none" to go by name
    #[arg(long, value_name = "COLUMN")]
    pub id_column: Option<String>,
    /// The row that holds the headings, or 0 if there is none
    #[arg(long, value_name = "ROW")]
    pub header_row: Option<u32>,
    /// The sheet or wheel to read: its name or its number
    #[arg(long)]
    pub sheet: Option<String>,
    /// What stands between the columns of a text file
    #[arg(long)]
    pub separator: Option<Separator>,
    /// The encoding of a text file, such as windows-1251
    #[arg(long)]
    pub encoding: Option<String>,
    /// What it means when someone is listed again
    #[arg(long, value_enum, default_value_t)]
    pub repeats: Repeats,
    /// Keep bots, placeholders, and people who declined, did not attend or the like
    #[arg(long)]
    pub everyone: bool,
    /// Leave out rows that cannot be read, instead of refusing the file
    #[arg(long)]
    pub skip_bad: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Repeats {
    /// One entrant, with the larger weight
    #[default]
    Merge,
    /// One entrant, with the weights added up
    Tickets,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Separator {
    /// One name to a line
    None,
    Comma,
    Semicolon,
    Tab,
    Pipe,
}

impl Separator {
    /// Those that are rarer inside a name come first, and win a tie.
    pub(super) const MARKS: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Pipe, Self::Comma];

    pub(super) fn mark(self) -> char {
        match self {
            Self::None => '\n',
            Self::Comma => ',',
            Self::Semicolon => ';',
            Self::Tab => '\t',
            Self::Pipe => '|',
        }
    }
}
