//! Bingo with 75 or 90 balls: the caller, the cards and the stages.

mod caller;
mod card;
mod chat;
mod code;
mod dealing;
mod deck;
mod pattern;
mod players;
mod printer;
mod query;
mod removal;
mod rules;
mod stages;
#[cfg(test)]
mod tests;
mod view;

pub use caller::{BingoCall, Draw, SetAuto};
pub use code::{Balls, Code};
pub use dealing::{CARDS_MAX, Carry, Clear, EACH_MAX, Numbered, Players};
pub use players::Holder;
pub use rules::{Rules, Stage};
pub use stages::Award;
pub use view::{BingoResult, BingoView, BingoWinner};

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::preset::Fields;
use super::{
    Change, Check, Claim, Decision, Game, Preparation, Query, Refusal, Round, RowEdit, Scene, Trigger, Turn,
    UnixMs, Upcoming,
};
use crate::text::Language;
use caller::{Auto, Mode};
use deck::Deck;
use pattern::Pattern;
use players::Roll;
use stages::Win;

/// The list of holders, by card number.
const HOLDERS: &str = "holders";
/// The list of latecomers, a row for each card that they will get.
const WAITING: &str = "waiting";
/// The list of those who have been taken out of this game.
const REMOVED: &str = "removed";
/// The list of wins, by stage.
const WINS: &str = "wins";
/// How long a viewer's card stays on the overlay.
const GLIMPSE_MS: u64 = 6000;
/// How long a win keeps the stage, unless the host moves on.
const FRESH_WIN_MS: u64 = 15_000;

pub struct Bingo {
    state: State,
    deck: Deck,
    holders: Roll,
    waiting: Roll,
    removed: Roll,
    wins: BTreeMap<usize, Win>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    rules: Rules,
    /// Whether the preset has rules that start with the next game.
    rules_wait: bool,
    code: Code,
    /// Cards 1 to this are in play.
    cards: u32,
    called: Vec<u8>,
    /// The index of the stage in play.
    stage: usize,
    /// The card that is on the overlay.
    spot: Option<u32>,
    /// When it leaves, if a viewer asked for it. The host's stays.
    #[serde(default)]
    spot_until: Option<UnixMs>,
    /// The host has ended the round, so no viewer can call bingo any more.
    #[serde(default)]
    was_ended: bool,
    auto: Auto,
    carry: Carry,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    Holder(Holder),
    Win(Win),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    Draw(Draw),
    Auto(SetAuto),
    Cards(Numbered),
    Players(Players),
    /// Deals to people whom the server knows: the picker's entrants, or chatters.
    #[serde(skip)]
    Deal {
        holders: Vec<Holder>,
        each: u32,
    },
    Remove(removal::Remove),
    /// Removes the players with these keys.
    #[serde(skip)]
    RemoveAll(Vec<String>),
    Clear(Clear),
    Carry {
        keep: Carry,
    },
    /// Puts a card on the overlay until the next ball, or takes it off.
    Spot {
        card: Option<u32>,
    },
    /// Shows a viewer their card for a few seconds.
    #[serde(skip)]
    Glimpse {
        card: u32,
    },
    Award(Award),
    Tiebreak(Draw),
    Next {},
}

impl State {
    fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            rules_wait: false,
            code: Code::first(rules.balls),
            cards: 0,
            called: Vec::new(),
            stage: 0,
            spot: None,
            spot_until: None,
            was_ended: false,
            auto: Auto::default(),
            carry: Carry::default(),
        }
    }

    fn pattern(&self) -> Pattern {
        self.rules.stages[self.stage].pattern(self.rules.balls)
    }

    fn title(&self, language: Language) -> String {
        self.rules.stages[self.stage].title(self.rules.balls).render(language)
    }
}

impl Bingo {
    fn pause(&self) -> Change<Self> {
        if self.state.auto.mode == Mode::Paused {
            return Change::none();
        }
        Change::to(State { auto: self.state.auto.paused(), ..self.state.clone() })
    }

    /// Whether a viewer's card has had its time on the overlay.
    fn is_glimpse_over(&self, now: UnixMs) -> bool {
        self.state.spot_until.is_some_and(|until| !(until - GLIMPSE_MS..until).contains(&now))
    }

    fn roll(&mut self, list: &str) -> &mut Roll {
        match list {
            HOLDERS => &mut self.holders,
            REMOVED => &mut self.removed,
            _ => &mut self.waiting,
        }
    }
}

impl Game for Bingo {
    const NAME: &'static str = "bingo";
    const FIRST_PRESET: &'static str = "classic-75";
    const TRIGGERS: &'static [Trigger] = &[Trigger { name: "ball", action: "draw" }];

    type Rules = Rules;
    type State = State;
    type Row = Row;
    type Command = Command;
    type Chat = chat::BingoChat;
    type View = BingoView;
    type Live = view::BingoLive;
    type Desk = ();
    type Result = BingoResult;
    type Detail = Option<view::BingoDetail>;

    fn read(fields: &Fields) -> Option<Rules> {
        rules::read(fields)
    }

    fn check(rules: &Rules) -> Check {
        view::check(rules)
    }

    fn initial(rules: &Rules) -> State {
        State::new(rules)
    }

    fn new(state: State) -> Self {
        let mut deck = Deck::new(state.code, state.pattern());
        deck.follow(state.code, state.cards, state.pattern(), &state.called);
        Self {
            state,
            deck,
            holders: Roll::default(),
            waiting: Roll::default(),
            removed: Roll::default(),
            wins: BTreeMap::new(),
        }
    }

    fn apply(&mut self, change: Change<Self>) {
        if let Some(state) = change.state {
            self.deck.follow(state.code, state.cards, state.pattern(), &state.called);
            self.state = state;
        }
        for edit in change.rows {
            match edit {
                RowEdit::Put { list, id, row: Row::Holder(holder) } => self.roll(list).add(id as u32, holder),
                RowEdit::Put { id, row: Row::Win(win), .. } => drop(self.wins.insert(id as usize, win)),
                RowEdit::Clear { list: WINS } => self.wins.clear(),
                RowEdit::Clear { list } => *self.roll(list) = Roll::default(),
                RowEdit::Remove { list, id } => self.roll(list).remove(id as u32),
            }
        }
    }

    fn load(&self, rules: &Rules, turn: &mut Turn) -> Decision<Self> {
        Ok(self.new_game(rules, turn))
    }

    fn edit(&self, rules: &Rules, turn: &mut Turn) -> Option<Change<Self>> {
        let mut next = self.state.clone();
        let same_cards = rules.balls == next.code.balls;
        if self.is_dealing(turn) && (same_cards || next.cards == 0) {
            (next.rules, next.stage) = (rules.clone(), 0);
            next.code = if same_cards { next.code } else { next.code.next(rules.balls, turn.now) };
        } else {
            next.rules = next.rules.dressed_as(rules);
        }
        next.rules_wait = next.rules != *rules;
        Some(Change::to(next))
    }

    fn end(&self, _turn: &mut Turn) -> Decision<Self> {
        Ok(Change::to(State { auto: self.state.auto.paused(), was_ended: true, ..self.state.clone() }))
    }

    fn decide(&self, command: Command, turn: &mut Turn) -> Decision<Self> {
        match command {
            Command::Draw(draw) => self.draw(draw.speed.unwrap_or(turn.speed), turn),
            Command::Auto(set) => self.set_auto(set, turn),
            Command::Cards(numbered) => self.deal_numbered(numbered, turn),
            Command::Players(players) => self.deal_names(players, turn),
            Command::Deal { holders, each } => self.deal(holders, each, turn),
            Command::Remove(remove) => self.remove(remove, turn),
            Command::RemoveAll(keys) => Ok(self.remove_all(&keys, turn)),
            Command::Clear(clear) => self.clear(clear, turn),
            Command::Carry { keep } => Ok(Change::to(State { carry: keep, ..self.state.clone() })),
            Command::Spot { card } => {
                card.map(|number| self.dealt_card(number)).transpose()?;
                Ok(Change::to(State { spot: card, spot_until: None, ..self.state.clone() }))
            }
            Command::Glimpse { card } => {
                self.dealt_card(card)?;
                let spot_until = Some(turn.now + GLIMPSE_MS);
                Ok(Change::to(State { spot: Some(card), spot_until, ..self.state.clone() }))
            }
            Command::Award(award) => self.award(award, turn),
            Command::Tiebreak(draw) => self.break_tie(draw.speed.unwrap_or(turn.speed), turn),
            Command::Next {} => self.next_stage(turn),
        }
    }

    fn prepare(&self, next: Upcoming<Self>) -> Option<Preparation> {
        let more = match next {
            Upcoming::Command(Command::Draw(_) | Command::Auto(_) | Command::Next {}) => 0,
            Upcoming::Command(Command::Cards(numbered)) if numbered.list != Some(false) => numbered.count,
            _ => return None,
        };
        let count = self.state.cards.checked_add(more).filter(|count| *count <= CARDS_MAX)?;
        self.deck.printer().preparation(count)
    }

    fn runs_during_show(command: &Command) -> bool {
        match command {
            // Starting it under a winning ball would call the next one over the winner.
            Command::Auto(set) => set.running != Some(true),
            Command::Players(_) | Command::Deal { .. } | Command::Carry { .. } => true,
            _ => false,
        }
    }

    fn claim(&self) -> Claim {
        self.fresh_win().map_or(Claim::None, |win| Claim::Until(win.given_at + FRESH_WIN_MS))
    }

    fn wake_at(&self, round: &Round) -> Option<UnixMs> {
        (self.state.auto.mode == Mode::Running && !round.over).then_some(self.state.auto.next_at)
    }

    fn wake(&self, turn: &mut Turn) -> Decision<Self> {
        self.draw_by_timer(turn)
    }

    fn resume(&self, _turn: &mut Turn) -> Change<Self> {
        self.pause()
    }

    fn view(&self, scene: Scene) -> BingoView {
        self.public_view(scene)
    }

    fn live_view(&self, scene: Scene) -> Option<Self::Live> {
        Some(self.moving_view(scene.showing))
    }

    fn query(&self, query: &Query, scene: Scene) -> Result<Value, Refusal> {
        self.answer(query, scene)
    }

    #[cfg(test)]
    fn answer_types(types: &mut crate::page_types::PageTypes) {
        types.add::<query::BingoCards>();
        types.add::<query::BingoPatterns>();
        types.add::<dealing::BingoNumbered>();
        types.add::<dealing::BingoPaperCard>();
        types.add::<dealing::BingoDealt>();
    }
}
