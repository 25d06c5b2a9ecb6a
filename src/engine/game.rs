//! What a game must provide. The host does the rest: rounds, shows, the ledger, storage and views.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::audience::Part;
use super::preset::{Fields, Preset};
use super::{Claim, Refusal, Round, Step, StoredWin, Trigger, Turn, UnixMs};
use crate::msg;
use crate::text::{Language, Message};

/// A change to commit, or the reason for none.
pub type Decision<G> = Result<Change<G>, Refusal>;

/// Something that pages are sent. The tests generate its TypeScript type: see `src/page_types.rs`.
#[cfg(not(test))]
pub trait PageType: Serialize + 'static {}
#[cfg(not(test))]
impl<T: Serialize + 'static> PageType for T {}
#[cfg(test)]
pub trait PageType: Serialize + ts_rs::TS + 'static {}
#[cfg(test)]
impl<T: Serialize + ts_rs::TS + 'static> PageType for T {}

/// One game's rules and live state.
///
/// Deciding takes `&self`, so a failed commit leaves nothing to undo. A game is stored as one small
/// [`Game::State`], rewritten whole, and any number of rows, written one by one. Start-up calls
/// [`Game::new`] and then applies every stored row, so memory and disk are filled by the same code.
pub trait Game: Sized + Send + 'static {
    /// Its name in routes, presets and the ledger.
    const NAME: &'static str;
    /// The bundled preset that is in play at the first start.
    const FIRST_PRESET: &'static str;
    /// Its addresses for a Stream Deck key.
    const TRIGGERS: &'static [Trigger];
    /// The actions that can be decided by the public beacon. See [`Game::finish_lock`].
    const LOCKABLE: &'static [&'static str] = &[];
    /// Set for a game whose presets are all alive at once: the field by which a command or a trigger names
    /// one. Loading another of them starts no round.
    const PRESET_FIELD: Option<&'static str> = None;

    /// The game's part of a preset. It serialises to the keys of the file, for the panel's editor.
    type Rules: Serialize + DeserializeOwned + Send;
    type State: Serialize + DeserializeOwned;
    /// An entry of a list that is too long to rewrite at each change. `()` if there are none.
    type Row: Serialize + DeserializeOwned;
    /// An externally tagged enum: `POST /api/GAME/ACTION` with a body is read as `{ACTION: body}`.
    /// Variants that no request may send are `#[serde(skip)]`.
    type Command: DeserializeOwned + Send;
    /// Its part in chat.
    type Chat: Part<Self>;

    /// The game's fields of the public view, of bounded size.
    type View: PageType;
    /// The fields of [`Game::View`] that keep moving during a show. `()` if there are none.
    type Live: PageType;
    /// What only the panel may see, of bounded size. `()` if there is nothing.
    type Desk: PageType;
    /// One result of a draw. The latest are stored, so a field that is added needs a default.
    type Result: PageType + DeserializeOwned;
    /// What else a show's animation needs, of bounded size.
    type Detail: PageType;

    /// Reads the game's keys of a preset file. The result is dropped if a problem was reported.
    fn read(fields: &Fields) -> Option<Self::Rules>;

    /// What `glassdrum check` and the editor say of a preset.
    fn check(rules: &Self::Rules) -> Check;

    /// The preset for a first start, given the way to a bundled one.
    fn first_preset(bundled: fn(&str) -> Preset) -> Preset {
        bundled(Self::FIRST_PRESET)
    }

    /// What the history calls a round, if not by its preset's title.
    fn round_title() -> Option<Message> {
        None
    }

    /// The state before any round. [`Game::load`] follows at once.
    fn initial(rules: &Self::Rules) -> Self::State;

    fn new(state: Self::State) -> Self;

    /// Takes on a committed change.
    fn apply(&mut self, change: Change<Self>);

    /// Sets up a round of another preset. The host has already started the round.
    fn load(&self, rules: &Self::Rules, turn: &mut Turn) -> Decision<Self>;

    /// Sets up a new round of the same preset, whose latest version is `rules`.
    fn restart(&self, rules: &Self::Rules, turn: &mut Turn) -> Decision<Self> {
        self.load(rules, turn)
    }

    /// Takes what it can of a preset saved in mid-round. `None` has it offered again later.
    fn edit(&self, rules: &Self::Rules, turn: &mut Turn) -> Option<Change<Self>>;

    /// Is offered each of its presets as it is saved, in play or not. `None` has nothing to store.
    fn keep_preset(&self, _id: &str, _preset: &Preset) -> Option<Change<Self>> {
        None
    }

    /// Tidies up when the host ends the round.
    fn end(&self, _turn: &mut Turn) -> Decision<Self> {
        Ok(Change::none())
    }

    /// Carries out a command. Every refusal must come before the first pick: one that came after
    /// could depend on the result.
    fn decide(&self, command: Self::Command, turn: &mut Turn) -> Decision<Self>;

    /// Slow work that would otherwise be done while deciding, when every other game waits.
    fn prepare(&self, _next: Upcoming<Self>) -> Option<Preparation> {
        None
    }

    /// Follows what the host has said of one of the game's wins, from any round. It is asked during a show too.
    fn follow_win(&self, _before: &StoredWin, _after: &StoredWin, _turn: &mut Turn) -> Decision<Self> {
        Ok(Change::none())
    }

    /// Whether the command goes ahead during this game's show, rather than getting `busy`.
    fn runs_during_show(_command: &Self::Command) -> bool {
        false
    }

    /// What the big button would do, unless its part in chat has a say.
    fn next_step(&self, round: &Round, is_showing: bool) -> Step {
        Step::unless_ready(round, is_showing).unwrap_or(Step::action("draw"))
    }

    /// Its need of the stage, beyond its show and the rest after it.
    fn claim(&self) -> Claim {
        Claim::None
    }

    /// Makes the draw that the open lock promised.
    fn finish_lock(&self, _turn: &mut Turn) -> Decision<Self> {
        Err(Refusal::internal())
    }

    /// When [`Game::wake`] is next due. It waits for this game's show to end, and for the stage.
    fn wake_at(&self, _round: &Round) -> Option<UnixMs> {
        None
    }

    /// Does what a timer was set for. It must move or clear [`Game::wake_at`].
    fn wake(&self, _turn: &mut Turn) -> Decision<Self> {
        Ok(Change::none())
    }

    /// Runs when the program starts or has been asleep, to pause what should not go on unattended.
    fn resume(&self, _turn: &mut Turn) -> Change<Self> {
        Change::none()
    }

    /// Forgets what it keeps of people from before a time, for a host who drops old history.
    fn forget(&self, _before: UnixMs) -> Change<Self> {
        Change::none()
    }

    /// During a show, pages get the one from before the draw.
    fn view(&self, scene: Scene) -> Self::View;

    /// It must not give a running show's result away.
    fn live_view(&self, _scene: Scene) -> Option<Self::Live> {
        None
    }

    /// It is held back during a show, like the view.
    fn desk(&self, _scene: Scene) -> Option<Self::Desk> {
        None
    }

    /// Answers `GET /api/GAME/…`.
    fn query(&self, _query: &Query, _scene: Scene) -> Result<Value, Refusal> {
        Err(Refusal::not_found(msg!("web.no_route")))
    }

    /// Names the answers to its queries and commands, for the pages' types.
    #[cfg(test)]
    fn answer_types(_types: &mut crate::page_types::PageTypes) {}
}

/// What a game is about to be asked.
pub enum Upcoming<'a, G: Game> {
    Command(&'a G::Command),
    /// [`Game::load`] or [`Game::restart`].
    Round(&'a G::Rules),
    Edit(&'a G::Rules),
}

/// Runs on another thread, and leaves its result where the game finds it. It changes no outcome: a
/// game that finds nothing there does the work itself.
pub type Preparation = Box<dyn FnOnce() + Send>;

/// What a decision does to a game's stored form.
pub struct Change<G: Game> {
    pub state: Option<G::State>,
    pub rows: Vec<RowEdit<G::Row>>,
}

impl<G: Game> Change<G> {
    pub fn none() -> Self {
        Self { state: None, rows: Vec::new() }
    }

    pub fn to(state: G::State) -> Self {
        Self { state: Some(state), rows: Vec::new() }
    }
}

/// Rows live in named lists. At start-up they come back as `Put`s, ordered by list and then id.
#[derive(Debug, Clone, PartialEq)]
pub enum RowEdit<Row> {
    Put { list: &'static str, id: u64, row: Row },
    Remove { list: &'static str, id: u64 },
    Clear { list: &'static str },
}

/// The one lasting copy of a list's name. There are few of them.
pub fn list_name(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name).copied().unwrap_or_else(|| {
        let name: &'static str = String::from(name).leak();
        names.insert(name);
        name
    })
}

/// What the host knows that a view may need.
#[derive(Debug, Clone, Copy)]
pub struct Scene {
    pub language: Language,
    pub showing: bool,
}

/// A read: `GET /api/bingo/cards/7?x=1` has the path `cards/7`.
#[derive(Debug, Default)]
pub struct Query {
    pub path: String,
    pub params: HashMap<String, String>,
}

impl Query {
    /// `offset` and `limit`. A `limit` past `max` gives that many.
    pub fn page(&self, usual: usize, max: usize) -> Result<(usize, usize), Refusal> {
        let number = |key, usual| self.params.get(key).map_or(Some(usual), |text| text.parse().ok());
        let page = number("offset", 0).zip(number("limit", usual).map(|limit| limit.min(max)));
        page.ok_or_else(|| Refusal::invalid(crate::msg!("host.bad_page")))
    }
}

/// A valid preset's figures.
pub struct Check {
    /// An object, for programs. The game's name is added to it.
    pub json: Value,
    /// The same for people, a line each.
    pub lines: Vec<Message>,
}
