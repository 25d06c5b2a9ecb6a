//! Tells the host how a file was read. Invariant: its size does not grow with the list's, and it holds
//! no e-mail address in full, since the panel may be on screen.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

use super::{Reading, Separator};
use crate::engine::names;
use crate::msg;
use crate::text::{Language, Message};

const EXAMPLES_MAX: usize = 20;
const PREVIEW_ENTRANTS_MAX: usize = 50;
const ANSWERS_MAX: usize = 5;
const QUOTE_MAX: usize = 60;

#[derive(Debug, Default)]
pub struct Report {
    /// Guesses, and things that the host should look at.
    pub notes: Vec<Message>,
    /// What changes who is in or their chances, and is not settled by the file. The first answer was taken.
    pub(super) questions: Vec<(Message, Vec<Answer>)>,
    pub(super) columns: Vec<ColumnInfo>,
    pub(super) sheets: Vec<String>,
    pub(super) used: Used,
    pub(super) rows: BTreeMap<Fate, Tally>,
}

#[derive(Debug)]
pub struct Answer {
    label: Message,
    pub choices: BTreeMap<&'static str, String>,
}

impl Answer {
    pub fn new(label: Message, choice: &'static str, value: impl ToString) -> Self {
        Self { label, choices: [(choice, value.to_string())].into() }
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ListColumn"))]
pub struct ColumnInfo {
    pub letter: String,
    pub heading: String,
    pub example: String,
}

/// The reading that was taken, in the terms of [`Choices`](super::Choices). Columns go by letter.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ListChoices"))]
pub struct Used {
    pub name_column: Option<String>,
    pub surname_column: Option<String>,
    pub weight_column: Option<String>,
    pub id_column: Option<String>,
    pub header_row: u32,
    pub sheet: Option<usize>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub separator: Option<Separator>,
    /// Set only for text that is not Unicode, or when the host chose.
    pub encoding: Option<&'static str>,
}

/// Why a row did not become an entrant of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ListRowFate"))]
pub enum Fate {
    Unreadable,
    Title,
    OtherTable,
    Total,
    Filler,
    NoName,
    NoTickets,
    Disabled,
    Status,
    Bot,
    Merged,
    Added,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub count: usize,
    examples: Vec<Message>,
}

impl Fate {
    fn summary(self, count: usize) -> Message {
        match self {
            Self::Unreadable => msg!("import.rows_unreadable", count = count),
            Self::Title => msg!("import.rows_title", count = count),
            Self::Total => msg!("import.rows_total", count = count),
            Self::OtherTable => msg!("import.rows_other_table", count = count),
            Self::Filler => msg!("import.rows_filler", count = count),
            Self::NoName => msg!("import.rows_no_name", count = count),
            Self::NoTickets => msg!("import.rows_no_tickets", count = count),
            Self::Disabled => msg!("import.rows_disabled", count = count),
            Self::Status => msg!("import.rows_status", count = count),
            Self::Bot => msg!("import.rows_bot", count = count),
            Self::Merged => msg!("import.rows_merged", count = count),
            Self::Added => msg!("import.rows_added", count = count),
        }
    }
}

impl Report {
    pub(super) fn count(&mut self, fate: Fate, example: impl FnOnce() -> Message) {
        let tally = self.rows.entry(fate).or_default();
        tally.count += 1;
        if tally.examples.len() < EXAMPLES_MAX {
            tally.examples.push(example());
        }
    }

    pub(super) fn skip(&mut self, fate: Fate, row: u32, text: &str) {
        self.count(fate, || msg!("import.row", row = row, text = quote(text)));
    }

    /// With one answer, there is nothing to ask.
    pub(super) fn ask(&mut self, question: Message, answers: impl IntoIterator<Item = Answer>) {
        let answers: Vec<_> = answers.into_iter().take(ANSWERS_MAX).collect();
        self.questions.extend((answers.len() > 1).then_some((question, answers)));
    }

    /// Adds a note for each question, with the options that answer it, for those who see no preview.
    pub(super) fn note_questions(&mut self, was_read: bool) {
        for (question, answers) in &self.questions {
            let taken = msg!("import.doubt", question = question.clone(), answer = answers[0].label.clone());
            let mut note = if was_read { taken } else { question.clone() };
            for Answer { label, choices } in &answers[usize::from(was_read)..] {
                let pairs: Vec<_> = choices.iter().map(|(key, to)| format!("{key}={to}")).collect();
                let (query, flags) = (pairs.join("&"), pairs.join(" --").replace('_', "-").replace('=', " "));
                let label = label.clone();
                note = msg!("import.option", before = note, answer = label, flags = flags, query = query);
            }
            self.notes.push(note);
        }
    }

    /// For each reason to skip or merge rows: a sentence with their number, and the first of them.
    pub fn skips(&self) -> impl Iterator<Item = (Message, &[Message])> {
        self.rows.iter().map(|(fate, tally)| (fate.summary(tally.count), tally.examples.as_slice()))
    }

    /// Which columns were read, if there was more than one to choose from.
    pub fn columns_read(&self) -> Vec<Message> {
        let label = |letter: &Option<String>| {
            let column = self.columns.iter().find(|column| Some(&column.letter) == letter.as_ref())?;
            Some(if column.heading.is_empty() { &column.letter } else { &column.heading }.as_str())
        };
        let used = &self.used;
        let lines = [
            label(&used.name_column).map(|column| msg!("import.read_name", column = column)),
            label(&used.surname_column).map(|column| msg!("import.read_surname", column = column)),
            label(&used.weight_column).map(|column| msg!("import.read_weight", column = column)),
            label(&used.id_column).map(|column| msg!("import.read_id", column = column)),
        ];
        lines.into_iter().flatten().filter(|_| self.columns.len() > 1).collect()
    }
}

/// What the panel shows before anything is replaced.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListPreview {
    total: usize,
    tickets: u64,
    entrants: Vec<ListEntrant>,
    columns: Vec<ColumnInfo>,
    sheets: Vec<String>,
    used: Used,
    /// Each is also one of the last notes.
    #[cfg_attr(test, ts(type = "{ text: string, answers: { label: string, choices: object }[] }[]"))]
    questions: Vec<Value>,
    #[serde(flatten)]
    pub remarks: ListRemarks,
    refusal: Option<ListRefusal>,
}

/// What was guessed, and which rows were skipped or merged.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListRemarks {
    notes: Vec<String>,
    rows: Vec<ListRows>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListEntrant {
    name: String,
    weight: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListRows {
    reason: Fate,
    count: usize,
    text: String,
    examples: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListRefusal {
    code: &'static str,
    message: String,
}

impl Reading {
    /// [`Reading::describe`] as JSON.
    pub fn preview(&self, language: Language) -> Value {
        json!(self.describe(language, PREVIEW_ENTRANTS_MAX))
    }

    pub fn describe(&self, language: Language, listed: usize) -> ListPreview {
        let render =
            |messages: &[Message]| -> Vec<_> { messages.iter().map(|m| m.render(language)).collect() };
        let (report, entrants) = (&self.report, self.entrants.as_deref().unwrap_or_default());
        let first = entrants.iter().take(listed);
        let rows = report.rows.iter().map(|(fate, tally)| ListRows {
            reason: *fate,
            count: tally.count,
            text: fate.summary(tally.count).render(language),
            examples: render(&tally.examples),
        });
        let answer = |a: &Answer| json!({ "label": a.label.render(language), "choices": a.choices });
        let questions = report.questions.iter().map(|(text, answers)| {
            json!({ "text": text.render(language), "answers": answers.iter().map(answer).collect::<Value>() })
        });
        let refusal = self.entrants.as_ref().err();
        ListPreview {
            total: entrants.len(),
            tickets: entrants.iter().map(|entrant| entrant.weight).sum(),
            entrants: first.map(|it| ListEntrant { name: it.name.clone(), weight: it.weight }).collect(),
            columns: report.columns.clone(),
            sheets: report.sheets.clone(),
            used: report.used.clone(),
            questions: questions.collect(),
            remarks: ListRemarks { notes: render(&report.notes), rows: rows.collect() },
            refusal: refusal.map(|it| ListRefusal { code: it.code, message: it.message.render(language) }),
        }
    }
}

/// A piece of the file, fit to stand in a message.
pub fn quote(text: &str) -> String {
    let text = names::public(text);
    match text.grapheme_indices(true).nth(QUOTE_MAX) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
