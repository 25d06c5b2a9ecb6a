//! Tells who is the same person: by id where both rows have one, else by name.
//! Invariant: entrants keep the order and the spelling in which they were first seen.

use std::collections::HashMap;

use super::columns::Column;
use super::layout::Layout;
use super::report::{Answer, Fate, quote};
use super::value::Kind;
use super::words::Meaning;
use super::{Choices, Repeats, Report};
use crate::engine::Refusal;
use crate::engine::picker::{ENTRANTS_MAX, Entrant, WEIGHT_MAX};
use crate::msg;
use crate::text::Message;

/// Longer than any platform's ids, and than any address that stands for one.
const ID_BYTES_MAX: usize = 200;

struct FirstSeen {
    row: u32,
    has_id: bool,
}

#[derive(Default)]
pub struct People {
    repeats: Repeats,
    /// What a ticket costs. Weights are divided by it at the end, so that small gifts add up.
    price: u64,
    entrants: Vec<Entrant>,
    seen: Vec<FirstSeen>,
    by_name: HashMap<String, usize>,
    by_id: HashMap<String, usize>,
    /// People kept apart from an earlier one of the same name.
    namesakes: usize,
}

impl People {
    pub fn new(repeats: Repeats, price: u64) -> Self {
        Self { repeats, price, ..Self::default() }
    }

    /// The entrant comes with the id that goes by its name.
    pub fn add(
        &mut self,
        mut entrant: Entrant,
        id: Option<String>,
        row: u32,
        report: &mut Report,
    ) -> Result<(), Refusal> {
        if id.as_ref().is_some_and(|id| id.len() > ID_BYTES_MAX) {
            return Err(Refusal::invalid(msg!("import.id_too_long", row = row)));
        }
        let namesake = self.by_name.get(&entrant.id).copied();
        let by_id = id.as_ref().and_then(|id| self.by_id.get(id)).copied();
        let same = by_id.or(namesake.filter(|index| id.is_none() || !self.seen[*index].has_id));
        let index = same.unwrap_or(self.entrants.len());
        if same.is_some() {
            self.merge(index, &entrant, row, report);
        } else if index == ENTRANTS_MAX {
            return Err(Refusal::too_large(msg!("import.too_many_entrants", max = ENTRANTS_MAX)));
        } else {
            self.namesakes += usize::from(namesake.is_some());
            self.by_name.entry(entrant.id.clone()).or_insert(index);
            self.seen.push(FirstSeen { row, has_id: false });
            entrant.name.shrink_to_fit();
            self.entrants.push(entrant);
        }
        if let Some(id) = id.filter(|_| by_id.is_none()) {
            self.seen[index].has_id = true;
            self.entrants[index].id.clone_from(&id);
            self.by_id.insert(id, index);
        }
        Ok(())
    }

    fn merge(&mut self, index: usize, again: &Entrant, row: u32, report: &mut Report) {
        let (kept, first) = (&mut self.entrants[index], self.seen[index].row);
        let (fate, weight) = match self.repeats {
            Repeats::Merge => (Fate::Merged, kept.weight.max(again.weight)),
            Repeats::Tickets => (Fate::Added, kept.weight.saturating_add(again.weight)),
        };
        (kept.weight, kept.tier) = (weight, kept.tier.max(again.tier));
        report.count(fate, || {
            let (text, name) = (quote(&again.name), quote(&kept.name));
            msg!("import.row_repeat", row = row, text = text, first = first, name = name)
        });
    }

    /// A name in several rows is one person again, a further ticket, or a namesake.
    pub fn ask_about_repeats(&self, layout: &Layout, choices: &Choices, report: &mut Report) {
        let is_log =
            layout.tier.is_some() || layout.weight.is_none() && layout.columns.iter().any(Column::is_log);
        let apart = |c: &Column| c.answer(msg!("import.answer_apart", column = c.label()), "id_column");
        let mut answers = vec![
            Answer::new(msg!("import.answer_once"), "repeats", "merge"),
            Answer::new(msg!("import.answer_tickets"), "repeats", "tickets"),
        ];
        let could_tell = |c: &&Column| {
            (c.kind == Kind::Address || c.sense.is_none() && c.is_serial())
                && c.distinct() > layout.name.distinct()
        };
        let is_bare = |id: &&Column| choices.id_column.is_none() && id.means(Meaning::Id) && id.is_unique();
        if let Some(id) = layout.id.filter(is_bare).filter(|_| self.namesakes > 0) {
            answers.iter_mut().for_each(|answer| answer.choices.extend([("id_column", "none".into())]));
            report.ask(msg!("import.ask_repeats"), [apart(id)].into_iter().chain(answers));
        } else if !is_log && report.rows.contains_key(&Fate::Merged) {
            answers.extend(layout.columns.iter().find(could_tell).filter(|_| layout.id.is_none()).map(apart));
            report.ask(msg!("import.ask_repeats"), answers);
        }
    }

    pub fn finish(mut self, report: &mut Report) -> Result<Vec<Entrant>, Refusal> {
        report.notes.extend((self.namesakes > 0).then(|| msg!("import.namesakes", count = self.namesakes)));
        for (entrant, seen) in self.entrants.iter_mut().zip(&self.seen) {
            entrant.weight = within_limit(entrant.weight / self.price, seen.row).map_err(Refusal::invalid)?;
            if entrant.weight == 0 {
                report.skip(Fate::NoTickets, seen.row, &entrant.name);
            }
        }
        self.entrants.retain(|entrant| entrant.weight > 0);
        let is_anyone_left = !self.entrants.is_empty();
        is_anyone_left.then_some(self.entrants).ok_or_else(|| Refusal::invalid(msg!("import.nobody_left")))
    }
}

pub fn within_limit(tickets: u64, row: u32) -> Result<u64, Message> {
    let too_many = || msg!("import.weight_too_large", row = row, text = tickets, max = WEIGHT_MAX);
    (tickets <= WEIGHT_MAX).then_some(tickets).ok_or_else(too_many)
}
