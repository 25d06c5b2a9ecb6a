//! One game with its preset, round and show, and the path that every change to it takes.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::audience::{Chat, StoredChat};
use super::books::Books;
use super::director::Cue;
use super::{FirstPresets, Show, agenda, done};
use crate::engine::actions::Occasion;
use crate::engine::preset::Preset;
use crate::engine::{
    Change, Decision, Effects, Game, Note, Refusal, Round, RowEdit, Scene, Turn, UnixMs, list_name,
};
use crate::ledger::{self, Origin};
use crate::msg;
use crate::store::wins::WinWrite;
use crate::store::{Store, StoreError, Write};

/// A preset and the name of its file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InPlay {
    pub id: String,
    pub preset: Preset,
}

impl InPlay {
    pub fn title(&self) -> &str {
        if self.preset.title.is_empty() { &self.id } else { &self.preset.title }
    }
}

/// Stored as `GAME/round`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sitting {
    pub round: Round,
    pub show: Option<Show>,
    /// Present exactly while the show runs.
    pub held: Option<Held>,
}

/// What pages go on seeing until the show ends.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Held {
    pub view: Value,
    pub desk: Value,
    pub draws: u64,
}

/// The answer to a draw.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawn<Result = Value> {
    seq: u64,
    receipt: String,
    results: Vec<Result>,
}

/// What a turn's effects have come to.
struct Written {
    answer: Value,
    /// Its draw, or else the last record.
    record: ledger::Tip,
    /// When its show ends.
    shown_at: UnixMs,
}

pub struct Table<G: Game> {
    pub(super) game: G,
    pub(super) chat: Chat<G>,
    pub(super) in_play: InPlay,
    pub(super) sitting: Sitting,
    /// A saved file that the game could not take yet.
    pub(super) waiting: Option<InPlay>,
    /// Timers rest until then, after one has failed.
    pub(super) rests_until: UnixMs,
    /// The stored round still has the view that an ended show held back.
    pub(super) round_is_stale: bool,
    pub(super) view_changed: bool,
    pub(super) preset_changed: bool,
}

impl<G: Game> Table<G> {
    /// A game that was never stored comes back in round 0, and its first round is started later.
    pub(super) fn read(
        store: &Store,
        first_presets: FirstPresets,
        chat: &mut StoredChat,
    ) -> Result<Self, StoreError> {
        let in_play = store
            .document(&Self::document("preset"))?
            .unwrap_or_else(|| InPlay { id: G::FIRST_PRESET.into(), preset: G::first_preset(first_presets) });
        let state = match store.document(&Self::document("state"))? {
            Some(state) => state,
            None => G::initial(&Self::rules(&in_play).map_err(|_| StoreError::Damaged("a preset".into()))?),
        };
        let mut game = G::new(state);
        let mut rows = Vec::new();
        store
            .each_row(G::NAME, |list, id, row| rows.push(RowEdit::Put { list: list_name(list), id, row }))?;
        game.apply(Change { state: None, rows });
        let sitting = store.document(&Self::document("round"))?.unwrap_or_default();
        Ok(Self {
            game,
            chat: Chat::restore(&chat.options, &mut chat.lists)?,
            in_play,
            sitting,
            waiting: None,
            rests_until: 0,
            round_is_stale: false,
            view_changed: true,
            preset_changed: true,
        })
    }

    pub(super) fn document(part: &str) -> String {
        format!("{}/{part}", G::NAME)
    }

    pub(super) fn rules(in_play: &InPlay) -> Result<G::Rules, Refusal> {
        let InPlay { id, preset } = in_play;
        preset.rules::<G>().ok_or_else(|| {
            Refusal::invalid(msg!(
                "host.other_game",
                id = id.as_str(),
                found = preset.game.as_str(),
                game = G::NAME
            ))
        })
    }

    /// The game as committed, which during a show is ahead of what the audience has seen.
    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn round(&self) -> Round {
        self.sitting.round
    }

    /// The round's latest draw.
    pub fn show(&self) -> Option<&Show> {
        self.sitting.show.as_ref()
    }

    /// The first result of the round's latest draw.
    pub fn first_result(&self) -> Option<G::Result> {
        G::Result::deserialize(self.show()?.results.first()?).ok()
    }

    pub fn is_showing(&self) -> bool {
        self.sitting.held.is_some()
    }

    pub(super) fn require_idle(&self) -> Result<(), Refusal> {
        if self.is_showing() { Err(Refusal::busy()) } else { Ok(()) }
    }

    pub(super) fn scene(&self, books: &Books) -> Scene {
        Scene { language: books.settings.language(), showing: self.is_showing() }
    }

    /// Decides, commits and applies. `preset`, if given, goes into play with the change.
    pub(super) fn play(
        &mut self,
        books: &mut Books,
        cue: Cue,
        preset: Option<InPlay>,
        mut writes: Vec<Write>,
        decide: impl FnOnce(&G, &mut Turn) -> Decision<G>,
    ) -> Result<Value, Refusal> {
        let mut turn = books.turn(self.round())?;
        turn.lock = books.locks.of(G::NAME).cloned();
        turn.preset.clone_from(&preset.as_ref().unwrap_or(&self.in_play).id);
        let decision = decide(&self.game, &mut turn);
        let mut sitting = Sitting { round: turn.round, ..self.sitting.clone() };
        let mut effects = turn.into_effects();
        debug_assert!(decision.is_ok() || effects.picks.is_empty(), "a refusal must not depend on a pick");
        let change = decision?;
        books.require_lock_kept(G::NAME, &effects)?;

        if effects.voids_last_round {
            writes.push(Write::Win(WinWrite::RoundVoided { round: self.round().id }));
        }
        let switched =
            effects.switch.as_ref().map(|to| InPlay { id: to.id.clone(), preset: to.preset.clone() });
        let preset = preset.or(switched);
        if effects.starts_round {
            // These tell of the round that is ending, and belong in its proof.
            for note in effects.notes_before.drain(..) {
                Self::write_note(books, self.round().id, &note);
            }
            sitting = Sitting {
                round: Round { id: books.last_round_id + 1, ..sitting.round },
                ..Sitting::default()
            };
            self.write_round_start(
                books,
                sitting.round.id,
                preset.as_ref().unwrap_or(&self.in_play),
                &effects,
                &mut writes,
            );
        }
        let staging = books.stage_after(G::NAME, cue, &effects);
        let long_log = effects.long_log.take();
        let calls = std::mem::take(&mut effects.calls);
        let is_rehearsal = effects.is_rehearsal;
        let Written { answer, record, shown_at } =
            self.write_effects(books, effects, &mut sitting, &mut writes);
        let (at, round) = (books.now, sitting.round.id);
        let receipt = ledger::receipt(&record.hash);
        let agenda =
            books.agenda_with(&Occasion { game: G::NAME, receipt, at, shown_at, is_rehearsal }, calls);
        writes.extend(agenda.iter().map(|agenda| Write::document(agenda::DOCUMENT, agenda)));
        writes.extend(staging.as_ref().and_then(|staging| staging.write(books)));
        writes.extend(preset.iter().map(|preset| Write::document(Self::document("preset"), preset)));
        writes.extend(change.state.iter().map(|state| Write::document(Self::document("state"), state)));
        if sitting != self.sitting || self.round_is_stale {
            writes.push(Write::document(Self::document("round"), &sitting));
        }
        let rows = change.rows.iter().map(|edit| Write::row(G::NAME, edit));
        let log = in_batches(long_log.into_iter().flatten()).map(|outcomes| Write::Results {
            round,
            seq: record.seq,
            at,
            shown_at,
            outcomes,
        });
        books.commit_with(writes, rows.chain(log), &answer)?;

        self.game.apply(change);
        if let Some(agenda) = agenda {
            books.agenda = agenda;
        }
        books.last_round_id = books.last_round_id.max(sitting.round.id);
        self.sitting = sitting;
        self.round_is_stale = false;
        self.view_changed = true;
        if let Some(staging) = staging {
            staging.apply(books);
        }
        if let Some(preset) = preset {
            self.in_play = preset;
            self.waiting = None;
            self.preset_changed = true;
        }
        Ok(answer)
    }

    fn write_round_start(
        &self,
        books: &mut Books,
        id: u64,
        in_play: &InPlay,
        effects: &Effects,
        writes: &mut Vec<Write>,
    ) {
        let old = self.round();
        if old.id != 0 && !old.over {
            Self::write_round_end(books, old.id, books.now, writes);
        }
        // Picks made already used the old keys, and no proof can start inside a lock.
        if effects.picks.is_empty() && books.locks.open.is_none() {
            books.ledger.start_chain_for_round(books.now, (books.secrets)(), id);
        }
        Self::write_new_round(books, id, in_play, writes);
    }

    /// The round that it leaves stays open, for the game to come back to.
    pub(super) fn move_to_new_round(&mut self, books: &mut Books, writes: &mut Vec<Write>) {
        books.last_round_id += 1;
        let round = Round { id: books.last_round_id, ..self.round() };
        books.ledger.start_chain_for_round(books.now, (books.secrets)(), round.id);
        Self::write_new_round(books, round.id, &self.in_play, writes);
        self.sitting = Sitting { round, ..Sitting::default() };
        writes.push(Write::document(Self::document("round"), &self.sitting));
        self.view_changed = true;
    }

    fn write_new_round(books: &mut Books, id: u64, in_play: &InPlay, writes: &mut Vec<Write>) {
        let preset = in_play.id.clone();
        let title = match G::round_title() {
            Some(title) => title.render(books.settings.language()),
            None => in_play.title().to_owned(),
        };
        let text = msg!("host.round_started", title = title.as_str());
        Self::write_note(
            books,
            id,
            &Note { kind: Note::ROUND_START, text, fields: json!({ "title": title }) },
        );
        writes.push(Write::RoundStarted { id, game: G::NAME, preset, title, at: books.now });
    }

    fn write_round_end(books: &mut Books, id: u64, at: UnixMs, writes: &mut Vec<Write>) {
        Self::write_note(
            books,
            id,
            &Note { kind: Note::ROUND_END, text: msg!("host.round_ended"), fields: Value::Null },
        );
        writes.push(Write::RoundEnded { id, at });
    }

    fn write_note(books: &mut Books, round: u64, note: &Note) {
        let mut note = Note { kind: note.kind, text: note.text.clone(), fields: note.fields.clone() };
        if books.settings.look.rehearsal {
            note.fields["rehearsal"] = true.into();
        }
        books.ledger.note(Origin { at: books.now, game: G::NAME, round }, &note, books.settings.language());
    }

    /// Appends the turn's records, and starts its show.
    fn write_effects(
        &self,
        books: &mut Books,
        mut effects: Effects,
        sitting: &mut Sitting,
        writes: &mut Vec<Write>,
    ) -> Written {
        let (at, round) = (books.now, sitting.round.id);
        for note in &effects.notes_before {
            Self::write_note(books, round, note);
        }
        books.write_draw(Origin { at, game: G::NAME, round }, &mut effects);
        let record = books.ledger.tip();
        for note in &effects.notes_after {
            Self::write_note(books, round, note);
        }

        let mut answer = done();
        let mut shown_at = at;
        if let Some(reveal) = effects.reveal {
            let show = Show::new(&reveal, effects.result_count, record, at);
            let scene = self.scene(books);
            sitting.held = show.runs_at(at).then(|| Held {
                view: effects
                    .switch
                    .take()
                    .map_or_else(|| json!(self.game.view(scene)), |switch| switch.view),
                desk: json!(self.game.desk(scene)),
                draws: sitting.round.draws - show.count as u64,
            });
            shown_at = show.ends_at;
            answer = json!(Drawn { seq: show.seq, receipt: show.receipt.clone(), results: reveal.results });
            sitting.show = Some(show);
        }
        books.long_list = effects.long_list.or(books.long_list.take());
        for (field, value) in effects.answer {
            answer[field] = value;
        }
        for (win, reason) in effects.replaced {
            writes.push(Write::Win(WinWrite::Replaced { round, win, reason, at, shown_at }));
        }
        for (win, state) in effects.marked {
            writes.push(Write::Win(WinWrite::Marked { round, win, state }));
        }
        if !effects.outcomes.is_empty() {
            writes.push(Write::Results { round, seq: record.seq, at, shown_at, outcomes: effects.outcomes });
        }
        writes.extend(effects.reopens_round.then_some(Write::RoundReopened { id: round }));
        if effects.ends_round {
            Self::write_round_end(books, round, shown_at, writes);
        }
        Written { answer, record, shown_at }
    }
}

fn in_batches<T>(mut items: impl Iterator<Item = T>) -> impl Iterator<Item = Vec<T>> {
    const BATCH: usize = 1000;
    std::iter::from_fn(move || {
        Some(items.by_ref().take(BATCH).collect::<Vec<T>>()).filter(|batch| !batch.is_empty())
    })
}
