//! The wheels. Every wheel preset is alive at once with a stock of its own, and one of them is shown.
//!
//! Invariant: only Start over refills a wheel, and only the one that is shown.

mod chat;
mod rules;
mod shelf;
#[cfg(test)]
mod tests;
mod view;

pub use rules::{Rules, SLICES_MAX, Slice, WheelKind};
pub use view::{WheelResult, WheelView};

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::preset::{Fields, Preset};
use super::prizes::{Board, Kind};
use super::{
    Change, Check, Decision, Game, Outcome, Refusal, Reveal, Round, Scene, Speed, Step, Stock, Trigger, Turn,
    names,
};
use crate::msg;
use crate::text::Message;
use shelf::Shelf;
use view::{WheelDesk, WheelDetail, WheelListed, WheelLogged, WheelOutcome};

/// The view's share of a wheel's log. The whole of it is in the history.
const LOG_MAX: usize = 10;
const FAST_MS: u64 = 2000;

pub struct Wheel {
    state: State,
    shelf: Shelf,
    /// The wheels with nothing but blanks left. Chat asks after every message, so it is worked out once.
    spent: BTreeSet<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    /// The id of the wheel that is shown.
    shown: String,
    /// Its rules. They lag behind the shelf's while a spin runs.
    rules: Rules,
    /// By id, for each wheel that has been spun.
    records: BTreeMap<String, Record>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Record {
    stock: Stock,
    /// How often it was started over. A viewer's cap of turns counts between two such times.
    refills: u64,
    /// The latest results, oldest first.
    log: Vec<WheelLogged>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    Draw(Draw),
    Show { wheel: String },
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    /// Left out, the wheel that is shown.
    pub wheel: Option<String>,
    pub speed: Option<Speed>,
    #[serde(rename = "for")]
    pub person: Option<String>,
}

impl State {
    fn board(&self, id: &str, rules: &Rules) -> Board {
        rules.board(self.records.get(id).map(|record| record.stock.clone()).unwrap_or_default())
    }

    fn view(&self) -> WheelView {
        let board = self.board(&self.shown, &self.rules);
        WheelView {
            wheel: self.shown.clone(),
            kind: self.rules.kind,
            slices: view::slices(&self.rules, &board),
            is_spent: !board.has_prize_left(),
            log: self.records.get(&self.shown).map(|record| record.log.clone()).unwrap_or_default(),
        }
    }
}

fn sold_out() -> Refusal {
    Refusal::conflict("sold_out", msg!("wheel.sold_out"))
}

impl Wheel {
    fn rules_of(&self, id: &str) -> Option<&Rules> {
        if id == self.state.shown { Some(&self.state.rules) } else { Some(&self.shelf.get(id)?.rules) }
    }

    fn unknown(&self, id: &str) -> Refusal {
        let known: Vec<&str> = self.shelf.all().map(|(id, _)| id.as_str()).take(20).collect();
        let asked = names::public(&id[..id.floor_char_boundary(names::NAME_MAX)]);
        Refusal::not_found(msg!("wheel.unknown", id = asked, known = known.join(", ")))
    }

    fn showing(&self, id: &str, rules: &Rules) -> State {
        State { shown: id.into(), rules: rules.clone(), records: self.state.records.clone() }
    }

    /// The state with this wheel shown. Its preset goes into play with the turn.
    fn switched(&self, id: Option<&str>, turn: &mut Turn) -> Result<State, Refusal> {
        let Some(id) = id.filter(|id| *id != self.state.shown) else { return Ok(self.state.clone()) };
        let shelved = self.shelf.get(id).ok_or_else(|| self.unknown(id))?;
        let state = self.showing(id, &shelved.rules);
        turn.switch_preset::<Self>(id, shelved.preset.clone(), state.view());
        Ok(state)
    }

    fn draw(&self, draw: Draw, turn: &mut Turn) -> Decision<Self> {
        let person = names::person(draw.person.as_deref())?;
        let mut next = self.switched(draw.wheel.as_deref(), turn)?;
        turn.require_open_round()?;
        let mut board = next.board(&next.shown, &next.rules);
        if !board.has_prize_left() {
            return Err(sold_out());
        }

        let public_id = names::public(&next.shown);
        let drum = turn.open(format!("slices:{public_id}"), board.drum());
        let slice = turn.pick(drum).ok_or_else(sold_out)?;
        turn.state("wheel", public_id);
        board.count(slice);
        let prize = &next.rules.slices[slice].prize;
        let outcome = match (prize.kind, next.rules.kind) {
            (Kind::Blank, _) => WheelOutcome::Blank,
            (Kind::Prize, WheelKind::Prize) => WheelOutcome::Prize,
            (Kind::Prize, WheelKind::Task) => WheelOutcome::Task,
        };
        turn.log(Outcome::new(person.clone(), prize.name.clone(), outcome == WheelOutcome::Prize));
        turn.perform(&prize.name, person.as_deref(), &prize.actions);

        let record = next.records.entry(next.shown.clone()).or_default();
        record.stock = board.into_stock();
        record.log.push(WheelLogged { name: prize.name.clone(), outcome, person: person.clone() });
        record.log.drain(..record.log.len().saturating_sub(LOG_MAX));

        let speed = draw.speed.unwrap_or(turn.speed);
        let duration_ms = if speed == Speed::Show { next.rules.spin_seconds * 1000 } else { FAST_MS };
        let results = vec![WheelResult { wheel: next.shown.clone(), slice, name: prize.name.clone() }];
        turn.reveal::<Self>(Reveal { results, speed, duration_ms, person, detail: WheelDetail { outcome } });
        Ok(Change::to(next))
    }

    fn find_spent(&mut self) {
        let is_spent = |id: &&String| {
            self.rules_of(id).is_some_and(|rules| !self.state.board(id, rules).has_prize_left())
        };
        self.spent = self.state.records.keys().filter(is_spent).cloned().collect();
    }
}

impl Game for Wheel {
    const NAME: &'static str = "wheel";
    const FIRST_PRESET: &'static str = "wheel-of-prizes";
    const TRIGGERS: &'static [Trigger] = &[Trigger { name: "wheel", action: "draw" }];
    const PRESET_FIELD: Option<&'static str> = Some("wheel");

    type Rules = Rules;
    type State = State;
    type Row = shelf::Row;
    type Command = Command;
    type Chat = chat::WheelChat;
    type View = WheelView;
    type Live = ();
    type Desk = WheelDesk;
    type Result = WheelResult;
    type Detail = WheelDetail;

    fn read(fields: &Fields) -> Option<Rules> {
        rules::read(fields)
    }

    fn check(rules: &Rules) -> Check {
        let board = rules.board(Stock::default());
        Check { json: json!({ "slices": view::slices(rules, &board) }), lines: board.describe() }
    }

    /// All wheels share the round.
    fn round_title() -> Option<Message> {
        Some(msg!("overlay.game_wheel"))
    }

    fn initial(rules: &Rules) -> State {
        State { shown: Self::FIRST_PRESET.into(), rules: rules.clone(), records: BTreeMap::new() }
    }

    fn new(state: State) -> Self {
        Self { state, shelf: Shelf::default(), spent: BTreeSet::new() }
    }

    fn apply(&mut self, change: Change<Self>) {
        if let Some(state) = change.state {
            self.state = state;
        }
        change.rows.into_iter().for_each(|edit| self.shelf.apply(edit));
        self.find_spent();
    }

    fn load(&self, rules: &Rules, turn: &mut Turn) -> Decision<Self> {
        Ok(Change::to(self.showing(&turn.preset, rules)))
    }

    fn restart(&self, rules: &Rules, turn: &mut Turn) -> Decision<Self> {
        let mut next = self.showing(&turn.preset, rules);
        let record = next.records.entry(turn.preset.clone()).or_default();
        *record = Record { refills: record.refills + 1, ..Record::default() };
        Ok(Change::to(next))
    }

    fn edit(&self, rules: &Rules, turn: &mut Turn) -> Option<Change<Self>> {
        self.load(rules, turn).ok()
    }

    fn keep_preset(&self, id: &str, preset: &Preset) -> Option<Change<Self>> {
        Some(Change { state: None, rows: vec![self.shelf.keeping(id, preset)?] })
    }

    fn decide(&self, command: Command, turn: &mut Turn) -> Decision<Self> {
        match command {
            Command::Draw(draw) => self.draw(draw, turn),
            Command::Show { wheel } => self.switched(Some(&wheel), turn).map(Change::to),
        }
    }

    fn next_step(&self, round: &Round, is_showing: bool) -> Step {
        let spent = || {
            self.spent.contains(&self.state.shown).then(|| Step { name: "over", request: Err(sold_out()) })
        };
        Step::unless_ready(round, is_showing).or_else(spent).unwrap_or(Step::action("draw"))
    }

    fn view(&self, _scene: Scene) -> WheelView {
        self.state.view()
    }

    fn desk(&self, _scene: Scene) -> Option<WheelDesk> {
        let wheels = self.shelf.all().map(|(id, shelved)| WheelListed {
            id: id.clone(),
            title: shelved.preset.title.clone(),
            is_spent: self.spent.contains(id),
        });
        Some(WheelDesk { wheels: wheels.collect() })
    }
}
