//! The modes that arrange everyone: order, pairs, teams and tasks.
//!
//! Invariant: each press is one fresh shuffle, and it replaces the arrangement before it.

use serde::Serialize;

use super::draw::{Plan, outcome};
use super::results::Place;
use super::show::{self, Stage};
use super::state::PLACES;
use super::{Mode, Picker};
use crate::engine::{Change, Drum, Item, Refusal, RowEdit, Turn};
use crate::msg;

/// The tasks that results name by number.
#[derive(Serialize)]
struct Dealt<'a> {
    tasks: &'a [String],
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

    pub(super) fn arrange(&self, shuffled: Vec<Place>, stage: &Stage, turn: &mut Turn) -> Change<Self> {
        let settings = &self.state.settings;
        let mut places = match settings.mode {
            Mode::Tasks => deal_tasks(&settings.tasks, &shuffled, turn),
            _ => shuffled,
        };
        let paired = places.len() / 2 * 2;
        let mut results = Vec::with_capacity(places.len());
        for (index, place) in places.iter_mut().enumerate() {
            let mut result = show::result(place);
            let what = match settings.mode {
                Mode::Tasks => {
                    result.task = Some(index + 1);
                    None
                }
                Mode::Pairs => {
                    place.group = (index < paired).then_some(index as u32 / 2 + 1);
                    result.pair = Some(place.group);
                    let pair = place.group.map(|number| msg!("picker.pair", number = number));
                    Some(pair.unwrap_or(msg!("picker.bye")))
                }
                Mode::Teams => {
                    place.group = Some(index as u32 % settings.teams + 1);
                    result.team = place.group;
                    Some(msg!("picker.team", number = place.group))
                }
                _ => Some(msg!("picker.log_order", number = index + 1)),
            };
            if let Some(what) = what {
                place.what = what.render(turn.language);
            }
            turn.log(outcome(place, false));
            results.push(result);
        }
        if settings.mode == Mode::Tasks {
            turn.state("tasks", settings.tasks.clone());
            turn.answer(Dealt { tasks: &settings.tasks });
        } else if settings.mode == Mode::Teams {
            turn.state("teams", settings.teams);
        }
        turn.reveal::<Self>(self.coloured(stage.arrangement(results, &places[0])));
        let puts = places.into_iter().enumerate().map(|(index, place)| place.put(index));
        let rows = std::iter::once(RowEdit::Clear { list: PLACES }).chain(puts).collect();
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
