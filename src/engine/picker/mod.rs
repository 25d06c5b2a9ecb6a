//! The name picker: winners, orders, pairs and eliminations from a list of people.

mod arrange;
mod chat;
mod closing;
mod colours;
mod command;
mod draw;
mod elimination;
mod entrant;
mod handout;
mod lineup;
mod lists;
mod lock;
mod pool;
mod prize;
mod prizes;
mod query;
mod redraw;
mod results;
mod roster;
mod rules;
mod screen;
mod setup;
mod show;
mod state;
#[cfg(test)]
mod tests;
mod twins;
mod view;
mod wheel;
mod wins;

pub use chat::Opening;
pub use command::{Command, Configure, Draw, Redraw};
pub use entrant::{Account, ENTRANTS_MAX, Entrant, WEIGHT_MAX};
pub use pool::Out;
pub use results::Place;
pub use rules::{Mode, Rules, Settings};
pub use screen::Screen;
pub use show::PickerResult;
pub use state::{Row, State};
pub use view::{PickerDesk, PickerView};
pub use wheel::Style;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use super::preset::Fields;
use super::{
    Change, Check, Decision, Game, Query, Refusal, Request, Round, RowEdit, Scene, Step, StoredWin, Trigger,
    Turn, UnixMs,
};
use crate::msg;
use pool::Derived;
use results::Results;
use roster::Roster;
use state::{ENTRANTS, Entry, KEYS, LISTS, PLACES, REMOVED, WINS};

pub struct Picker {
    state: State,
    roster: Roster,
    results: Results,
    /// Oldest first.
    wins: BTreeMap<u64, wins::Win>,
    lists: BTreeMap<u64, lists::SavedList>,
    keys_out: prizes::KeysOut,
    offer: prizes::Offer,
    derived: Derived,
    twins: OnceCell<twins::Twins>,
    /// The ids of chatters whom the host has taken off this giveaway's list.
    removed: HashSet<String>,
    /// Moves with every change, which tells the panel to fetch its pages of the long lists again.
    revision: u64,
}

impl Picker {
    fn take_state(&mut self, state: State) {
        let changes_who_is_in = state.keep_out != self.state.keep_out
            || state.settings.mode != self.state.settings.mode
            || state.screen != self.state.screen;
        if changes_who_is_in {
            self.derived = Derived::default();
        } else if state.winners_leave() != self.state.winners_leave() {
            self.derived.forget_tally();
        }
        self.state = state;
    }

    fn take_row(&mut self, edit: RowEdit<Row>) {
        match edit {
            RowEdit::Put { id, row: Row::Entry(entry), .. } => {
                let old = self.roster.put(id, entry);
                self.notice_twin(id);
                self.entry_changed(id, old.as_ref());
            }
            RowEdit::Remove { list: ENTRANTS, id } => {
                let old = self.roster.remove(id);
                self.entry_changed(id, old.as_ref());
            }
            RowEdit::Clear { list: ENTRANTS } => (self.roster, self.derived) = Default::default(),
            RowEdit::Put { id, row: Row::Place(place), .. } => self.take_place(id as usize, place),
            RowEdit::Put { row: Row::Lineup(lineup), .. } => self.results.lineups.push(lineup),
            RowEdit::Clear { list: PLACES } => {
                self.results = Results::default();
                if self.state.settings.mode.has_winners() {
                    self.derived.forget_tally();
                    self.derived.forget_drum_with_repeats();
                }
            }
            RowEdit::Put { id, row: Row::Win(win), .. } => {
                // Others keep nobody out until the next giveaway, which `take_state` notices.
                if win.stays_out {
                    self.derived = Derived::default();
                }
                self.wins.insert(id, win);
            }
            RowEdit::Remove { list: WINS, id } => {
                self.wins.remove(&id);
                self.derived = Derived::default();
            }
            RowEdit::Put { id, row: Row::List(list), .. } => drop(self.lists.insert(id, list)),
            RowEdit::Remove { list: LISTS, id } => drop(self.lists.remove(&id)),
            RowEdit::Put { row: Row::Removed(id), .. } => drop(self.removed.insert(id)),
            RowEdit::Clear { list: REMOVED } => self.removed.clear(),
            RowEdit::Put { id, row: Row::Key(key), .. } => drop(self.keys_out.insert(key, id)),
            RowEdit::Remove { list: KEYS, id } => self.keys_out.retain(|_, row| *row != id),
            RowEdit::Remove { .. } | RowEdit::Clear { .. } => unreachable!("no decision makes this edit"),
        }
    }

    fn renew_offer(&mut self) {
        let offer = self.offer_of(&self.state.prizes);
        if offer.only != self.offer.only {
            self.derived.forget_tally();
            self.derived.forget_drums();
        }
        self.offer = offer;
    }

    fn entry_changed(&mut self, serial: u64, old: Option<&Entry>) {
        self.derived.forget_drums();
        self.recount(serial, old);
    }

    fn take_place(&mut self, index: usize, place: Place) {
        // Being given a place in an order or a team keeps nobody out.
        if !self.state.settings.mode.has_winners() {
            return self.results.arrange(index, place);
        }
        let ids = place.replaced.last().map(|replaced| &replaced.id).into_iter().chain([&place.id]);
        let serials: Vec<u64> = ids.filter_map(|id| Some(self.roster.find(id)?.0)).collect();
        if !place.replaced.is_empty() {
            self.derived.forget_drum_with_repeats();
        }
        self.results.put(index, place);
        for serial in serials {
            self.recount(serial, None);
        }
    }
}

impl Game for Picker {
    const NAME: &'static str = "picker";
    const FIRST_PRESET: &'static str = "giveaway";
    const TRIGGERS: &'static [Trigger] = &[
        Trigger { name: "winner", action: "draw" },
        Trigger { name: "open", action: "open" },
        Trigger { name: "close", action: "close" },
    ];
    const LOCKABLE: &'static [&'static str] = &["draw", "redraw"];

    type Rules = Rules;
    type State = State;
    type Row = Row;
    type Command = Command;
    type Chat = chat::PickerChat;
    type View = PickerView;
    type Live = view::PickerLive;
    type Desk = PickerDesk;
    type Result = PickerResult;
    type Detail = show::PickerDetail;

    fn read(fields: &Fields) -> Option<Rules> {
        rules::read(fields)
    }

    fn check(rules: &Rules) -> Check {
        let mut picker = Self::new(State::of(rules));
        let rows = Roster::replace(rules.entrants().map(|entrant| Entry::new(entrant, true))).rows;
        picker.apply(Change { state: None, rows });
        let json = json!(picker.checked());
        let count = picker.entrant_count();
        let mut lines = vec![msg!("picker.check_entrants", count = count, tickets = picker.tally().tickets)];
        lines.extend(picker.describe_odds());
        Check { json, lines }
    }

    fn initial(rules: &Rules) -> State {
        State::of(rules)
    }

    fn new(state: State) -> Self {
        let (roster, results, wins, lists, keys_out, offer, derived) = Default::default();
        let mut picker = Self {
            state,
            roster,
            results,
            wins,
            lists,
            keys_out,
            offer,
            derived,
            twins: OnceCell::new(),
            removed: HashSet::new(),
            revision: 0,
        };
        picker.renew_offer();
        picker
    }

    fn apply(&mut self, change: Change<Self>) {
        self.revision += 1;
        let is_entry = |edit: &RowEdit<Row>| matches!(edit, RowEdit::Put { row: Row::Entry(_), .. });
        let only_entries = change.state.is_none() && change.rows.iter().all(is_entry);
        if let Some(state) = change.state {
            self.take_state(state);
        }
        change.rows.into_iter().for_each(|edit| self.take_row(edit));
        if !only_entries {
            self.renew_offer();
        }
    }

    fn load(&self, rules: &Rules, turn: &mut Turn) -> Decision<Self> {
        self.load_preset(rules, turn)
    }

    fn restart(&self, rules: &Rules, turn: &mut Turn) -> Decision<Self> {
        Ok(self.restart_round(rules, turn))
    }

    fn edit(&self, rules: &Rules, turn: &mut Turn) -> Option<Change<Self>> {
        turn.lock.is_none().then(|| self.edit_preset(rules))?
    }

    fn end(&self, turn: &mut Turn) -> Decision<Self> {
        self.set_auto(false, turn)
    }

    fn decide(&self, command: Command, turn: &mut Turn) -> Decision<Self> {
        lock::require_allowed(&command, turn)?;
        match command {
            Command::CancelLock { reason } => self.cancel_lock(&reason, turn),
            Command::Draw(draw) => self.draw(&draw, turn),
            Command::Redraw(redraw) => self.redraw(&redraw, turn),
            Command::Auto { on } => self.set_auto(on, turn),
            Command::Clear { keep_winners_out } => Ok(self.clear(keep_winners_out.unwrap_or(true), turn)),
            Command::Configure(wish) => self.configure(wish, turn),
            Command::Choose { prize, all } => self.choose(prize.as_deref(), all),
            Command::AllWinners { on } => self.set_closing_board(on.unwrap_or(true), turn),
            Command::Add { name, weight } => self.add(&name, weight, turn),
            Command::Remove { id } => self.remove(&id),
            Command::Reweigh { id, weight } => self.reweigh(&id, weight),
            Command::Absent { id, absent } => self.mark_absent(&id, absent, turn),
            Command::SaveList { name } => self.save_list(&name),
            Command::UseList { name, add } => self.use_list(&name, add, turn),
            Command::DeleteList { name } => self.delete_list(&name),
            Command::Import { entrants, add } => self.import(entrants, add, turn),
            Command::Enter(entrants) => self.enter(entrants, turn),
            Command::Ban(ids) => self.ban(&ids, turn),
            Command::MarkWinners(marks) => self.mark_winners(&marks, turn),
            Command::Join { name } => self.join(&name),
            Command::Screen(screen) => Ok(Change::to(State { screen, ..self.state.clone() })),
            Command::Reweighed(weights) => Ok(self.reweigh_all(&weights)),
        }
    }

    fn follow_win(&self, before: &StoredWin, after: &StoredWin, turn: &mut Turn) -> Decision<Self> {
        self.follow_mark(before, after, turn)
    }

    fn runs_during_show(command: &Command) -> bool {
        matches!(command, Command::Enter(_) | Command::Auto { on: false })
    }

    fn next_step(&self, round: &Round, is_showing: bool) -> Step {
        if self.state.auto_at.is_some() {
            return Step::named("pause", Request::new("auto").with("on", false));
        }
        if let Some(step) = Step::unless_ready(round, is_showing) {
            return step;
        }
        if self.is_sold_out() && self.state.finalists.is_empty() {
            return self.step_after_last_prize();
        }
        if !self.has_someone_in() {
            let refusal = Refusal::conflict("no_entrants", msg!("picker.nobody_left"));
            return Step { name: "empty", request: Err(refusal) };
        }
        Step::action("draw")
    }

    fn finish_lock(&self, turn: &mut Turn) -> Decision<Self> {
        self.draw_as_locked(turn)
    }

    fn wake_at(&self, _round: &Round) -> Option<UnixMs> {
        self.state.auto_at
    }

    fn wake(&self, turn: &mut Turn) -> Decision<Self> {
        self.eliminate(None, turn).or_else(|_| self.set_auto(false, turn))
    }

    fn resume(&self, turn: &mut Turn) -> Change<Self> {
        let mut state = State { auto_at: None, ..self.state.clone() };
        // A later "tonight" could let someone back into a drum that is locked.
        if turn.lock.is_none() {
            state.date_from(turn.now);
        }
        Change::to(state)
    }

    fn forget(&self, before: UnixMs) -> Change<Self> {
        Change { state: None, rows: self.forget_wins(before) }
    }

    fn view(&self, _scene: Scene) -> PickerView {
        self.public_view()
    }

    fn live_view(&self, _scene: Scene) -> Option<Self::Live> {
        Some(self.moving_view())
    }

    fn desk(&self, _scene: Scene) -> Option<PickerDesk> {
        Some(self.desk_view())
    }

    fn query(&self, query: &Query, scene: Scene) -> Result<Value, Refusal> {
        self.answer_query(query, scene)
    }

    #[cfg(test)]
    fn answer_types(types: &mut crate::page_types::PageTypes) {
        types.add::<query::PickerEntrants>();
        types.add::<query::PickerPlaces>();
        types.add::<query::PickerPrizes>();
        types.add::<roster::PickerAdded>();
    }
}
