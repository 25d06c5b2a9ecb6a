//! Starting rounds, and changing how they are played.
//!
//! Invariant: a saved preset never removes someone who entered by another way.

use std::collections::HashSet;

use super::command::Configure;
use super::handout::Handout;
use super::roster::Roster;
use super::rules::{DAYS_MAX, LABEL_MAX, PAUSE_SECONDS_MAX, TASKS_MAX, TEAMS_MAX};
use super::state::{ENTRANTS, Edits, Entry, Filed, PLACES, REMOVED, State};
use super::{ENTRANTS_MAX, Picker, Rules, Settings};
use crate::engine::{Change, Decision, Refusal, RowEdit, Turn, names, within};
use crate::msg;

/// The name of a prize, task or list, as it is shown.
pub(super) fn label(text: &str) -> Result<String, Refusal> {
    let label = names::public(text);
    if label.is_empty() || names::length(&label) > LABEL_MAX {
        return Err(Refusal::invalid(msg!("picker.bad_label", max = LABEL_MAX)));
    }
    Ok(label)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NextRound {
    SameGiveaway { keeps_winners_out: bool },
    NewGiveaway,
}

impl Picker {
    /// The state and rows of a new round, with the same entrants. `handout` has the prizes as the last one leaves them.
    fn next_round(&self, next: NextRound, mut handout: Handout, now: u64) -> (State, Edits) {
        handout.close_round(self.winners());
        let (prizes, mut rows) = handout.finish();
        let mut state = State {
            prizes,
            finalists: Vec::new(),
            auto_at: None,
            is_closing_board: false,
            ..self.state.clone()
        };
        match next {
            NextRound::NewGiveaway => state.keep_out.giveaway += 1,
            NextRound::SameGiveaway { keeps_winners_out: true } => state.keep_out.decide(true),
            NextRound::SameGiveaway { keeps_winners_out: false } => {}
        }
        if let Some(settings) = state.file.next_settings.take() {
            (state.file.settings, state.settings) = (settings.clone(), settings);
        }
        state.date_from(now);
        rows.extend(self.file_wins(next, now));
        rows.push(RowEdit::Clear { list: PLACES });
        if next == NextRound::NewGiveaway {
            rows.push(RowEdit::Clear { list: REMOVED });
        }
        (state, rows)
    }

    /// A preset with names brings its own list. One without keeps the people who entered.
    pub(super) fn load_preset(&self, rules: &Rules, turn: &Turn) -> Decision<Self> {
        let (mut state, mut rows) = self.next_round(NextRound::NewGiveaway, self.handout(), turn.now);
        state.settings = rules.settings.clone();
        state.prizes.take_preset(&rules.prizes, &state.file.prizes, &self.keys_out);
        state.file = Filed::of(rules);
        state.keep_out.tonight = turn.keeps_winners_out;
        state.date_from(turn.now);
        if rules.names.is_empty() {
            rows.extend(self.relist(rules));
        } else {
            if self.roster.entries.values().any(|entry| !entry.listed) {
                // Switching preset is one click, which should not cost an evening's entries.
                let name = msg!("picker.previous_list").render(turn.language);
                rows.extend(self.save_list(&name)?.rows);
            }
            rows.extend(Roster::replace(rules.entrants().map(|entrant| Entry::new(entrant, true))).rows);
        }
        Ok(Change { state: Some(state), rows })
    }

    /// Draws the same giveaway again. That voids its wins, unless the round had come to its end.
    pub(super) fn restart_round(&self, rules: &Rules, turn: &mut Turn) -> Change<Self> {
        let mut handout = self.handout();
        if turn.last_round.is_some_and(|round| !round.over) {
            handout.take_all_back(self.winners());
            turn.void_last_round();
        }
        let next = NextRound::SameGiveaway { keeps_winners_out: turn.keeps_winners_out };
        let (mut state, mut rows) = self.next_round(next, handout, turn.now);
        if rules.settings != state.file.settings {
            state.settings = rules.settings.clone();
            state.date_from(turn.now);
        }
        if rules.prizes != state.file.prizes {
            state.prizes.take_preset(&rules.prizes, &state.file.prizes, &self.keys_out);
        }
        if rules.names_digest() != state.file.names_digest {
            rows.extend(self.relist(rules));
        }
        state.file = Filed::of(rules);
        Change { state: Some(state), rows }
    }

    /// Makes the preset's share of the list what `rules` names, and leaves everyone else alone.
    fn relist(&self, rules: &Rules) -> Edits {
        let named: HashSet<String> = rules.entrants().map(|entrant| entrant.id).collect();
        let listed = self.roster.entries.iter().filter(|(_, entry)| entry.listed);
        let gone = listed.filter(|(_, entry)| !named.contains(&entry.entrant.id));
        let mut rows: Edits = gone.map(|(id, _)| RowEdit::Remove { list: ENTRANTS, id: *id }).collect();
        let mut newcomers = Vec::new();
        for entrant in Roster::distinct(rules.entrants()) {
            match self.roster.find(&entrant.id) {
                Some((serial, entry)) if entry.listed => {
                    rows.push(Entry { entrant, ..entry.clone() }.put(serial));
                }
                Some(_) => {}
                None => newcomers.push(Entry::new(entrant, true)),
            }
        }
        rows.extend(self.roster.merge(newcomers).rows);
        rows
    }

    /// "New giveaway".
    pub(super) fn clear(&self, keep_winners_out: bool, turn: &mut Turn) -> Change<Self> {
        turn.start_round();
        let (mut state, mut rows) = self.next_round(NextRound::NewGiveaway, self.handout(), turn.now);
        state.keep_out.decide(keep_winners_out);
        rows.push(RowEdit::Clear { list: ENTRANTS });
        Change { state: Some(state), rows }
    }

    /// Takes a saved preset's prizes now, and notes the rest for the next round.
    pub(super) fn edit_preset(&self, rules: &Rules) -> Option<Change<Self>> {
        let mut state = self.state.clone();
        if rules.prizes != state.file.prizes {
            state.prizes.take_preset(&rules.prizes, &state.file.prizes, &self.keys_out);
            self.require_rule_kept(&state.prizes).ok()?;
            state.file.prizes.clone_from(&rules.prizes);
        }
        state.file.next_settings = Some(rules.settings.clone()).filter(|next| *next != state.file.settings);
        state.file.names_wait = rules.names_digest() != state.file.names_digest;
        Some(Change::to(state))
    }

    /// Another mode needs another round, unless nothing has been drawn yet. The wins so far stand.
    pub(super) fn configure(&self, wish: Configure, turn: &mut Turn) -> Decision<Self> {
        let changes_mode = wish.mode.is_some_and(|mode| mode != self.state.settings.mode);
        let starts_round = changes_mode && (turn.round.draws > 0 || turn.round.over);
        let next = NextRound::SameGiveaway { keeps_winners_out: wish.keep_winners_out.unwrap_or(false) };
        let (mut state, rows) = match starts_round {
            true => self.next_round(next, self.handout(), turn.now),
            false => (self.state.clone(), Vec::new()),
        };
        wish.change(&mut state.settings)?;
        if let Some(prizes) = wish.prizes {
            state.prizes.set(prizes)?;
            if !starts_round {
                self.require_rule_kept(&state.prizes)?;
            }
        }
        if let Some(keeps_out) = wish.keep_out_tonight {
            state.keep_out.decide(keeps_out);
        }
        if wish.keep_out_days.is_some() {
            state.date_from(turn.now);
        }
        if starts_round {
            turn.start_round();
        } else if changes_mode {
            state.auto_at = None;
        }
        Ok(Change { state: Some(state), rows })
    }
}

impl Configure {
    fn change(&self, settings: &mut Settings) -> Result<(), Refusal> {
        settings.mode = self.mode.unwrap_or(settings.mode);
        settings.style = self.style.unwrap_or(settings.style);
        settings.repeats = self.repeats.unwrap_or(settings.repeats);
        settings.stay_in = self.stay_in.unwrap_or(settings.stay_in);
        for (key, wish, setting, range) in [
            ("count", self.count, &mut settings.count, 1..=ENTRANTS_MAX as u32),
            ("keep_out_days", self.keep_out_days, &mut settings.keep_out_days, 0..=DAYS_MAX),
            ("teams", self.teams, &mut settings.teams, 2..=TEAMS_MAX),
            ("pause_seconds", self.pause_seconds, &mut settings.pause_seconds, 0..=PAUSE_SECONDS_MAX),
        ] {
            *setting = within(key, wish.unwrap_or(*setting), range)?;
        }
        if let Some(tasks) = &self.tasks {
            if tasks.len() > TASKS_MAX {
                return Err(Refusal::invalid(msg!("picker.list_too_long", key = "tasks", max = TASKS_MAX)));
            }
            settings.tasks = tasks.iter().map(|task| label(task)).collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}
