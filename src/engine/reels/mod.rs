//! The slot reels: ways or lines, bonuses, play coins and stream prizes, with odds that are counted.

mod chat;
mod command;
mod controls;
mod diagram;
mod figures;
mod hits;
mod lines;
mod machine;
mod pace;
mod read;
mod result;
mod returns;
mod rules;
mod spin;
mod state;
#[cfg(test)]
mod tests;
mod twins;
mod view;
mod wallets;
mod worked_out;

pub use command::{Choose, Command, Draw};
pub use figures::Figures;
pub use hits::Effort;
pub use machine::Machine;
pub use result::{ReelsDraw, ReelsPick, ReelsResult, ReelsSpin};
pub use rules::{Kind, Rules};
pub use view::ReelsView;
pub use wallets::Spinner;

use serde_json::{Value, json};

use super::preset::Fields;
use super::{
    Change, Check, Claim, Decision, Drum, Game, Item, Preparation, Query, Refusal, Round, RowEdit, Scene,
    Step, Trigger, Turn, UnixMs, Upcoming,
};
use state::{Row, SETUP, Setup, State, WALLETS};
use wallets::Wallets;
use worked_out::WorkedOut;

/// The hidden prizes of a pick bonus.
pub const BOXES: u32 = 3;
pub const AUTO_SPINS_MAX: u32 = 1000;
/// The least time that an open bonus waits after a start, for the overlays to come back.
const RESUME_WAIT_MS: u64 = 20_000;

#[derive(Default)]
pub struct Reels {
    state: State,
    machine: Machine,
    /// The lines that are on.
    active: Vec<usize>,
    figures: Figures,
    /// One for each reel, with an item for each stop.
    drums: Vec<Drum>,
    wallets: Wallets,
    worked_out: WorkedOut,
}

impl Reels {
    /// A spinner's coins, or the host's. Someone new has what everyone starts with.
    pub fn balance(&self, spinner: Option<&Spinner>) -> u64 {
        let Some(spinner) = spinner else { return self.state.coins };
        self.wallets.get(&spinner.key).map_or(self.machine.rules.coins, |wallet| wallet.coins)
    }

    /// Whether a bonus or Auto has more to play.
    fn plays_on(&self) -> bool {
        self.state.bonus.is_some() || self.state.auto.is_some()
    }

    fn pick_wait_ms(&self) -> u64 {
        self.machine.pick().map_or(0, |pick| pick.wait * 1000)
    }

    fn with_balance(&self, next: State, spinner: Option<Spinner>, coins: u64) -> Decision<Self> {
        let Some(spinner) = spinner else { return Ok(Change::to(State { coins, ..next })) };
        let id = self.wallets.row_for(&spinner)?;
        let row = Row::Wallet(self.wallets.holding(spinner, coins));
        Ok(Change { state: Some(next), rows: vec![RowEdit::Put { list: WALLETS, id, row }] })
    }

    /// The row for this machine with these lines on, or all of them. `None` if it is the one in play.
    fn set_up(&self, rules: &Rules, active: Option<Vec<usize>>) -> Option<RowEdit<Row>> {
        let active = self.lines_unless_in_play(rules, active)?;
        let figures = self.worked_out.figures(rules, &active);
        let row = Row::Setup(Box::new(Setup { rules: rules.clone(), active, figures }));
        Some(RowEdit::Put { list: SETUP, id: 0, row })
    }

    fn lines_unless_in_play(&self, rules: &Rules, active: Option<Vec<usize>>) -> Option<Vec<usize>> {
        let active = active.unwrap_or_else(|| Machine::new(rules).all_lines());
        (*rules != self.machine.rules || active != self.active).then_some(active)
    }

    /// The host's choice of lines outlives an edit that leaves the lines alone.
    fn lines_after_edit(&self, rules: &Rules) -> Option<Vec<usize>> {
        (self.machine.rules.lines == rules.lines).then(|| self.active.clone())
    }

    fn install(&mut self, Setup { rules, active, figures }: Setup) {
        self.machine = Machine::new(&rules);
        let item =
            |symbol: &usize| Item { label: rules.symbols[*symbol].label().into(), weight: 1, stock: None };
        self.drums = self.machine.strips.iter().map(|strip| Drum::new(strip.iter().map(item))).collect();
        (self.active, self.figures) = (active, figures);
    }
}

impl Game for Reels {
    const NAME: &'static str = "reels";
    const FIRST_PRESET: &'static str = "harbour";
    const TRIGGERS: &'static [Trigger] = &[Trigger { name: "spin", action: "draw" }];

    type Rules = Rules;
    type State = State;
    type Row = Row;
    type Command = Command;
    type Chat = chat::ReelsChat;
    type View = ReelsView;
    type Live = view::ReelsLive;
    type Desk = twins::ReelsDesk;
    type Result = ReelsResult;
    type Detail = result::ReelsDetail;

    fn read(fields: &Fields) -> Option<Rules> {
        read::read(fields)
    }

    fn check(rules: &Rules) -> Check {
        let machine = Machine::new(rules);
        let figures = Figures::of(&machine, &machine.all_lines(), Effort::Thorough);
        Check { json: json!(figures), lines: figures.describe(&machine) }
    }

    fn initial(rules: &Rules) -> State {
        State::new(rules)
    }

    fn new(state: State) -> Self {
        Self { state, ..Self::default() }
    }

    fn apply(&mut self, change: Change<Self>) {
        if let Some(state) = change.state {
            self.state = state;
        }
        for edit in change.rows {
            match edit {
                RowEdit::Put { row: Row::Setup(setup), .. } => self.install(*setup),
                RowEdit::Put { row: Row::Wallet(wallet), id, .. } => self.wallets.put(id, wallet),
                RowEdit::Clear { .. } => self.wallets = Wallets::default(),
                RowEdit::Remove { .. } => unreachable!("the reels remove no single row"),
            }
        }
    }

    fn load(&self, rules: &Rules, turn: &mut Turn) -> Decision<Self> {
        self.note_dropped_bonus(turn);
        let rows = [RowEdit::Clear { list: WALLETS }].into_iter().chain(self.set_up(rules, None)).collect();
        Ok(Change { state: Some(State::new(rules)), rows })
    }

    fn edit(&self, rules: &Rules, _turn: &mut Turn) -> Option<Change<Self>> {
        // A bonus is played out on the machine that gave it.
        if self.state.bonus.is_some() {
            return None;
        }
        let old = &self.machine.rules;
        let rows = self.set_up(rules, self.lines_after_edit(rules)).into_iter().collect();
        Some(Change { state: Some(self.state.edited(old, rules)), rows })
    }

    fn end(&self, turn: &mut Turn) -> Decision<Self> {
        self.note_dropped_bonus(turn);
        Ok(Change::to(State { bonus: None, ..self.without_auto() }))
    }

    fn decide(&self, command: Command, turn: &mut Turn) -> Decision<Self> {
        match command {
            Command::Draw(draw) => self.draw(draw, turn),
            Command::Pick(choose) => self.choose(choose, turn),
            Command::Auto(auto) => self.start_auto(auto, turn),
            Command::Stop(_) => Ok(Change::to(self.without_auto())),
            Command::Bet(set) => self.set_bet(set),
            Command::Join { name } => self.join(&name, turn),
            Command::Coins(set) => self.set_coins(set, turn),
        }
    }

    fn prepare(&self, next: Upcoming<Self>) -> Option<Preparation> {
        let (rules, active) = match next {
            Upcoming::Round(rules) => (rules, None),
            Upcoming::Edit(rules) => (rules, self.lines_after_edit(rules)),
            Upcoming::Command(Command::Bet(set)) => {
                (&self.machine.rules, Some(self.chosen_lines(set.lines.as_ref()?).ok()?))
            }
            Upcoming::Command(_) => return None,
        };
        self.worked_out.preparation(rules, self.lines_unless_in_play(rules, active)?)
    }

    fn runs_during_show(command: &Command) -> bool {
        matches!(command, Command::Stop(_))
    }

    fn next_step(&self, round: &Round, is_showing: bool) -> Step {
        let is_auto = if is_showing { self.state.auto_told.is_some() } else { self.state.auto.is_some() };
        if is_auto {
            return Step::action("stop");
        }
        let has_pick = self.state.bonus.as_ref().is_some_and(|bonus| bonus.pick.is_some());
        Step::unless_ready(round, is_showing).unwrap_or(Step::action(if has_pick { "pick" } else { "draw" }))
    }

    fn claim(&self) -> Claim {
        if self.state.bonus.is_some() { Claim::Held } else { Claim::Until(self.state.rests_at) }
    }

    fn wake_at(&self, _round: &Round) -> Option<UnixMs> {
        let State { bonus, auto, rests_at, .. } = &self.state;
        bonus.as_ref().map(|bonus| bonus.due_at).or(auto.as_ref().map(|_| *rests_at))
    }

    fn wake(&self, turn: &mut Turn) -> Decision<Self> {
        self.go_on(turn)
    }

    fn resume(&self, turn: &mut Turn) -> Change<Self> {
        if !self.plays_on() {
            return Change::none();
        }
        let mut next = self.without_auto();
        if let Some(bonus) = &mut next.bonus {
            bonus.due_at = turn.now + self.pick_wait_ms().max(RESUME_WAIT_MS);
        }
        Change::to(next)
    }

    fn view(&self, _scene: Scene) -> ReelsView {
        self.public_view()
    }

    fn live_view(&self, scene: Scene) -> Option<Self::Live> {
        Some(self.moving_view(scene.showing))
    }

    fn desk(&self, _scene: Scene) -> Option<Self::Desk> {
        Some(self.desk_view())
    }

    fn query(&self, query: &Query, scene: Scene) -> Result<Value, Refusal> {
        self.answer(query, scene.showing)
    }

    #[cfg(test)]
    fn answer_types(types: &mut crate::page_types::PageTypes) {
        types.add::<view::ReelsBalance>();
        types.add::<view::ReelsLeaderboard>();
    }
}
