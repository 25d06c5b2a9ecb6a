//! One decision in progress: the time and key that it is given, and all that it leaves on the record.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::actions::{Called, ResultAction};
use super::preset::Preset;
use super::{Contact, Drum, Game, Key, Lock, LockStep, Refusal, Sampler, UnixMs, WinFacts, WinState};
use crate::msg;
use crate::text::{Language, Message};

/// Keeps a view small however many results a draw has.
pub const RESULTS_SHOWN_MAX: usize = 100;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Speed {
    #[default]
    Show,
    Fast,
    /// No show: the result and the new odds go out in one message.
    Instant,
}

/// The round that a game is in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Unique over all games.
    pub id: u64,
    /// Results so far.
    pub draws: u64,
    pub over: bool,
}

/// Names a drum within one turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DrumId(pub usize);

/// A drum that a turn picks from.
pub struct OpenDrum {
    /// Unique within the game and steady from turn to turn, so that the ledger need not restate it.
    pub name: String,
    /// Its stocks before the first pick.
    pub left_before: Vec<Option<u32>>,
    pub drum: Drum,
}

impl OpenDrum {
    fn new(name: impl Into<String>, drum: Drum) -> Self {
        Self { name: name.into(), left_before: drum.left().to_vec(), drum }
    }
}

/// A `note` record to be written.
pub struct Note {
    /// A word for programs, such as `redraw`.
    pub kind: &'static str,
    pub text: Message,
    /// An object of further fields, or null.
    pub fields: Value,
}

impl Note {
    pub const ROUND_START: &'static str = "round_start";
    pub const ROUND_END: &'static str = "round_end";

    /// Whether it only says that a round starts or ends, and so names nobody.
    pub fn is_round_boundary(&self) -> bool {
        [Self::ROUND_START, Self::ROUND_END].contains(&self.kind)
    }
}

/// A line of the round's log.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// The person, if it was for anyone.
    pub who: Option<String>,
    /// The prize, blank or ball.
    pub what: String,
    /// Whether it belongs in the list of winners.
    pub won: bool,
    pub facts: Option<Box<WinFacts>>,
}

impl Outcome {
    pub fn new(who: Option<String>, what: String, won: bool) -> Self {
        Self { who, what, won, facts: None }
    }

    pub fn reached_at(self, contact: Option<Contact>) -> Self {
        if contact.is_some() { self.with(WinFacts { contact, ..WinFacts::default() }) } else { self }
    }

    pub fn with(self, facts: WinFacts) -> Self {
        Self { facts: Some(Box::new(facts)), ..self }
    }
}

/// What a draw tells its caller and the audience.
pub struct Reveal<Result = Value, Detail = Value> {
    pub results: Vec<Result>,
    pub speed: Speed,
    /// The length of the show. An instant draw has none, whatever this says.
    pub duration_ms: u64,
    /// Whom the draw is for.
    pub person: Option<String>,
    pub detail: Detail,
}

impl Reveal {
    /// How long its show runs.
    pub fn show_ms(&self) -> u64 {
        if self.speed == Speed::Instant { 0 } else { self.duration_ms }
    }
}

/// A field of the answer that may be too long to hold as [`Value`]s.
#[derive(Debug, Clone)]
pub struct LongList {
    pub field: &'static str,
    pub json: String,
}

/// Another of the game's presets, which goes into play with the change.
pub struct Switch {
    pub id: String,
    pub preset: Preset,
    /// Its view before the turn's draw, for pages to keep during the show.
    pub view: Value,
}

/// All that a decision asks of the host, apart from the game's own change.
#[derive(Default)]
pub struct Effects {
    pub starts_round: bool,
    pub ends_round: bool,
    pub switch: Option<Switch>,
    pub reopens_round: bool,
    /// The game is to be seen, though it starts no show.
    pub takes_stage: bool,
    pub notes_before: Vec<Note>,
    pub drums: Vec<OpenDrum>,
    pub picks: Vec<(DrumId, usize)>,
    /// Further fields of the `draw` record: what the picks mean.
    pub draw_fields: Map<String, Value>,
    pub lock: Option<LockStep>,
    pub notes_after: Vec<Note>,
    /// It has the first [`RESULTS_SHOWN_MAX`] of `result_count` results. `long_list` has them all.
    pub reveal: Option<Reveal>,
    pub result_count: usize,
    pub long_list: Option<LongList>,
    pub outcomes: Vec<Outcome>,
    /// Further outcomes, made only as they are stored.
    pub long_log: Option<Box<dyn Iterator<Item = Outcome>>>,
    /// Wins already in the round's log that a redraw takes away, each with the reason.
    pub replaced: Vec<(Outcome, String)>,
    /// What the results are to do when their show ends.
    pub calls: Vec<Called>,
    /// Wins already in the round's log whose state changes.
    pub marked: Vec<(Outcome, WinState)>,
    /// Whether the round that `starts_round` closes loses the wins that are not delivered.
    pub voids_last_round: bool,
    /// A rehearsal runs no webhook.
    pub is_rehearsal: bool,
    /// Further fields of the answer to the request.
    pub answer: Map<String, Value>,
}

impl LongList {
    fn new(field: &'static str, items: impl Iterator<Item = impl Serialize>) -> Self {
        let mut json = Vec::new();
        serde_json::Serializer::new(&mut json).collect_seq(items).expect("answers have string keys");
        Self { field, json: String::from_utf8(json).expect("JSON is UTF-8") }
    }
}

impl Effects {
    pub fn add_to_answer(&mut self, fields: impl Serialize) {
        let Value::Object(fields) = json!(fields) else { unreachable!("an answer is a struct") };
        self.answer.extend(fields);
    }
}

/// A turn makes at most one `draw` record, holding all of its picks.
pub struct Turn {
    pub now: UnixMs,
    pub round: Round,
    /// The id of the preset that is in play, or is being loaded.
    pub preset: String,
    /// The speed chosen in the panel, for a draw that names none.
    pub speed: Speed,
    pub language: Language,
    /// How late viewers see the stream.
    pub delay_ms: u64,
    /// The panel's switch for draws by public beacon.
    pub by_beacon: bool,
    /// This game's open lock.
    pub lock: Option<Lock>,
    /// The round that [`Turn::start_round`] has closed, as it was until then.
    pub last_round: Option<Round>,
    /// Whether the request for a new round asks that tonight's winners stay out of it.
    pub keeps_winners_out: bool,
    /// The viewer whose turn from chat this is. Their wins are logged with it.
    pub contact: Option<Contact>,
    sampler: Sampler,
    effects: Effects,
}

impl Turn {
    pub fn new(now: UnixMs, round: Round, key: &Key) -> Self {
        Self {
            now,
            round,
            preset: String::new(),
            speed: Speed::default(),
            language: Language::default(),
            delay_ms: 0,
            by_beacon: false,
            lock: None,
            last_round: None,
            contact: None,
            keeps_winners_out: false,
            sampler: Sampler::new(key, &[]),
            effects: Effects::default(),
        }
    }

    /// Refuses with `round_over` once the round has ended.
    pub fn require_open_round(&self) -> Result<(), Refusal> {
        if self.round.over {
            return Err(Refusal::round_over());
        }
        Ok(())
    }

    /// Closes the round in play, if it is still open, and starts another. It comes before any pick.
    pub fn start_round(&mut self) {
        self.effects.starts_round = true;
        self.last_round = Some(self.round);
        self.round = Round { id: self.round.id, draws: 0, over: false };
    }

    pub fn end_round(&mut self) {
        self.effects.ends_round |= !self.round.over;
        self.round.over = true;
    }

    /// Lets a round that has ended go on, as when stock is added after it sold out.
    pub fn reopen_round(&mut self) {
        if self.round.over {
            self.effects.reopens_round = true;
            self.note("round_reopened", msg!("host.round_reopened"), Value::Null);
        }
        self.round.over = false;
    }

    /// Has a press that starts no show put the game on air, as one that does would.
    pub fn take_stage(&mut self) {
        self.effects.takes_stage = true;
    }

    /// Puts another preset in play within the round. See [`Game::PRESET_FIELD`].
    pub fn switch_preset<G: Game>(&mut self, id: &str, preset: Preset, view: G::View) {
        self.effects.switch = Some(Switch { id: id.into(), preset, view: json!(view) });
    }

    /// Brings a drum into the turn, with its stocks as they are now.
    pub fn open(&mut self, name: impl Into<String>, drum: Drum) -> DrumId {
        self.effects.drums.push(OpenDrum::new(name, drum));
        DrumId(self.effects.drums.len() - 1)
    }

    /// The drum after the picks so far.
    pub fn drum(&self, id: DrumId) -> &Drum {
        &self.effects.drums[id.0].drum
    }

    /// Picks an item, on the record. `None` when the drum is spent.
    pub fn pick(&mut self, id: DrumId) -> Option<usize> {
        let index = self.effects.drums[id.0].drum.pick(&mut self.sampler)?;
        self.effects.picks.push((id, index));
        Some(index)
    }

    /// Promises `count` picks from the drum by a beacon that is yet to come, in place of picking now.
    /// `terms` come back in [`Turn::lock`].
    pub fn make_lock(&mut self, name: impl Into<String>, drum: Drum, count: usize, terms: Value) {
        self.effects.lock = Some(LockStep::Make { drum: OpenDrum::new(name, drum), count, terms });
    }

    /// Gives up the open lock, on the record.
    pub fn cancel_lock(&mut self, text: Message) {
        let Some(lock) = self.lock.take() else { return };
        self.note("lock_cancelled", text, json!({ "cancels": lock.seq, "beacon": lock.beacon }));
        self.effects.lock = Some(LockStep::Cancel);
    }

    /// Has the turn's picks finish the open lock. The host has checked the signature, whose key this is.
    pub(crate) fn use_beacon(&mut self, signature: [u8; 48], key: &Key) {
        let lock = self.lock.as_ref().expect("a beacon is fetched for an open lock");
        self.sampler = Sampler::new(key, &lock.hash);
        self.effects.lock = Some(LockStep::Finish(signature));
    }

    /// Adds a field to the `draw` record.
    pub fn state(&mut self, field: &str, value: impl Into<Value>) {
        self.effects.draw_fields.insert(field.into(), value.into());
    }

    /// Writes a note: before the draw if nothing has been picked yet, otherwise after it.
    pub fn note(&mut self, kind: &'static str, text: Message, fields: Value) {
        let Effects { picks, notes_before, notes_after, .. } = &mut self.effects;
        if picks.is_empty() { notes_before } else { notes_after }.push(Note { kind, text, fields });
    }

    /// Gives the draw's results and starts its show.
    pub fn reveal<G: Game>(&mut self, reveal: Reveal<G::Result, G::Detail>) {
        self.reveal_long::<G>(reveal, std::iter::empty());
    }

    /// As [`Turn::reveal`], with `more` results after its own, which need never be in memory together.
    pub fn reveal_long<G: Game>(
        &mut self,
        reveal: Reveal<G::Result, G::Detail>,
        more: impl Iterator<Item = G::Result>,
    ) {
        let Reveal { results, speed, duration_ms, person, detail } = reveal;
        if let Some(person) = &person {
            self.state("for", person.as_str());
        }
        let mut shown = Vec::new();
        let mut count = 0;
        let all = results.into_iter().chain(more).inspect(|result| {
            count += 1;
            if count <= RESULTS_SHOWN_MAX {
                shown.push(json!(result));
            }
        });
        let all = LongList::new("results", all);
        self.round.draws += count as u64;
        self.effects.result_count = count;
        self.effects.long_list = (count > RESULTS_SHOWN_MAX).then_some(all);
        self.effects.reveal =
            Some(Reveal { results: shown, speed, duration_ms, person, detail: json!(detail) });
    }

    /// Adds a line to the round's log.
    pub fn log(&mut self, outcome: Outcome) {
        let is_theirs = outcome.won && outcome.who.is_some() && outcome.facts.is_none();
        self.effects.outcomes.push(if is_theirs {
            outcome.reached_at(self.contact.clone())
        } else {
            outcome
        });
    }

    /// Adds many lines after all the others.
    pub fn log_long(&mut self, outcomes: impl Iterator<Item = Outcome> + 'static) {
        self.effects.long_log = Some(Box::new(outcomes));
    }

    /// Marks a win in the round's log as replaced. It stays there, with the reason.
    pub fn log_replaced(&mut self, win: Outcome, reason: String) {
        self.effects.replaced.push((win, reason));
    }

    /// Has a result's actions run when its show ends.
    pub fn perform(&mut self, name: &str, person: Option<&str>, actions: &[ResultAction]) {
        let called = |action: &ResultAction| Called {
            name: name.into(),
            person: person.map(Into::into),
            action: action.clone(),
        };
        self.effects.calls.extend(actions.iter().map(called));
    }

    pub fn mark_win(&mut self, win: Outcome, state: WinState) {
        self.effects.marked.push((win, state));
    }

    /// Voids the undelivered wins of the round that [`Turn::start_round`] has closed.
    pub fn void_last_round(&mut self) {
        self.effects.voids_last_round = true;
    }

    /// Adds a struct's fields to the answer.
    pub fn answer(&mut self, fields: impl Serialize) {
        self.effects.add_to_answer(fields);
    }

    /// Adds a list of any length to the answer.
    pub fn answer_list(&mut self, field: &'static str, items: impl Iterator<Item = impl Serialize>) {
        self.effects.long_list = Some(LongList::new(field, items));
    }

    /// Marks the turn as a rehearsal's.
    pub fn rehearse(&mut self) {
        self.effects.is_rehearsal = true;
        self.state("rehearsal", true);
    }

    pub fn into_effects(self) -> Effects {
        self.effects
    }
}
