//! The modes that arrange everyone: order, pairs, teams and tasks.
//!
//! Invariant: each press is one fresh shuffle, and it replaces the arrangement before it.

use serde::{Deserialize, Serialize};

use super::draw::{Picked, Plan, outcome};
use super::lineup::{LINEUP_PLACES, Lineup};
use super::results::Place;
use super::show::{self, PickerResult, Stage};
use super::state::PLACES;
use super::{Mode, Picker};
use crate::engine::{Change, Drum, Item, Outcome, RESULTS_SHOWN_MAX, Refusal, RowEdit, Turn};
use crate::msg;
use crate::text::Language;

/// The tasks that results name by number.
#[derive(Serialize)]
struct Dealt<'a> {
    tasks: &'a [String],
}

/// What each place of an arrangement is.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Grouping {
    Order,
    /// A place past `paired` is the bye.
    Pairs {
        paired: usize,
    },
    Teams {
        teams: u32,
    },
    Tasks,
}

impl Grouping {
    fn group(self, index: usize) -> Option<u32> {
        match self {
            Self::Pairs { paired } => (index < paired).then_some(index as u32 / 2 + 1),
            Self::Teams { teams } => Some(index as u32 % teams + 1),
            Self::Order | Self::Tasks => None,
        }
    }

    /// Gives the place at this index its group and its words.
    pub fn seat(self, place: Place, index: usize, language: Language) -> Place {
        let group = self.group(index);
        let what = match (self, group) {
            (Self::Tasks, _) => return place,
            (Self::Order, _) => msg!("picker.log_order", number = index + 1),
            (Self::Pairs { .. }, None) => msg!("picker.bye"),
            (Self::Pairs { .. }, number) => msg!("picker.pair", number = number),
            (Self::Teams { .. }, number) => msg!("picker.team", number = number),
        };
        Place { group, what: what.render(language), ..place }
    }

    fn result(self, name: &str, index: usize) -> PickerResult {
        let mut result = show::named(name);
        match self {
            Self::Order => {}
            Self::Pairs { .. } => result.pair = Some(self.group(index)),
            Self::Teams { .. } => result.team = self.group(index),
            Self::Tasks => result.task = Some(index + 1),
        }
        result
    }
}

impl Picker {
    pub(super) fn plan_arrangement(&self) -> Result<Plan, Refusal> {
        let settings = &self.state.settings;
        let wanted = match settings.mode {
            Mode::Tasks if settings.tasks.is_empty() => {
                return Err(Refusal::conflict("no_tasks", msg!("picker.no_tasks")));
            }
            Mode::Tasks => settings.tasks.len(),
            _ => usize::MAX,
        };
        let plan = Plan::new(self.load_drum(false, std::iter::empty()), wanted, false);
        self.require_someone(&plan)?;
        match settings.mode {
            Mode::Pairs => require_people(plan.count, 2)?,
            Mode::Teams => require_people(plan.count, settings.teams as usize)?,
            _ => {}
        }
        Ok(plan)
    }

    pub(super) fn arrange(&self, shuffled: &[Picked], stage: &Stage, turn: &mut Turn) -> Change<Self> {
        let (settings, language) = (&self.state.settings, turn.language);
        let grouping = match settings.mode {
            Mode::Pairs => Grouping::Pairs { paired: shuffled.len() / 2 * 2 },
            Mode::Teams => Grouping::Teams { teams: settings.teams },
            Mode::Tasks => Grouping::Tasks,
            _ => Grouping::Order,
        };
        let (first, rest) = shuffled.split_at(shuffled.len().min(LINEUP_PLACES));
        let seat = |(index, picked)| grouping.seat(self.place_of(picked, turn), index, language);
        let mut places: Vec<Place> = first.iter().enumerate().map(seat).collect();
        if settings.mode == Mode::Tasks {
            places = deal_tasks(&settings.tasks, &places, turn);
        }
        let starts = (LINEUP_PLACES..).step_by(LINEUP_PLACES);
        let lineups: Vec<Lineup> = rest
            .chunks(LINEUP_PLACES)
            .zip(starts)
            .map(|(picked, start)| Lineup::new(start, picked, grouping))
            .collect();

        places.iter().for_each(|place| turn.log(outcome(place, false)));
        let later = lineups.clone().into_iter().flat_map(move |lineup| lineup.places(language));
        turn.log_long(later.map(|(_, place)| Outcome::new(Some(place.name), place.what, false)));
        if settings.mode == Mode::Tasks {
            turn.state("tasks", settings.tasks.clone());
            turn.answer(Dealt { tasks: &settings.tasks });
        } else if settings.mode == Mode::Teams {
            turn.state("teams", settings.teams);
        }
        let names =
            places.iter().map(|place| &place.name).chain(rest.iter().map(|picked| &picked.entrant.name));
        let mut results = names.enumerate().map(|(index, name)| grouping.result(name, index));
        let shown = results.by_ref().take(RESULTS_SHOWN_MAX).collect();
        turn.reveal_long::<Self>(self.coloured(stage.arrangement(shown, &places[0])), results);

        let mut rows = vec![RowEdit::Clear { list: PLACES }];
        rows.extend(places.into_iter().enumerate().map(|(index, place)| place.put(index)));
        rows.extend(lineups.into_iter().map(Lineup::put));
        Change { state: Some(self.pressed()), rows }
    }
}

pub(super) fn require_people(there_are: usize, count: usize) -> Result<(), Refusal> {
    if there_are < count {
        return Err(Refusal::conflict("too_few", msg!("picker.too_few", count = count)));
    }
    Ok(())
}

/// A place for each task, in the tasks' order. When they outnumber the people they are shuffled too,
/// or the same tasks would always fall to one person together.
fn deal_tasks(tasks: &[String], people: &[Place], turn: &mut Turn) -> Vec<Place> {
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    if tasks.len() > people.len() {
        let items = tasks.iter().map(|task| Item { label: task.clone(), weight: 1, stock: Some(1) });
        let drum = turn.open("tasks", Drum::new(items));
        order = std::iter::from_fn(|| turn.pick(drum)).collect();
    }
    let mut places = vec![Place::default(); tasks.len()];
    for (task, person) in order.into_iter().zip(people.iter().cycle()) {
        places[task] = Place { what: tasks[task].clone(), named: true, ..person.clone() };
    }
    places
}
