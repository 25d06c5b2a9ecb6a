//! What the host does with a game's part in chat, whatever the game's type.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::super::books::Books;
use super::super::director::Cue;
use super::super::{Table, done, request};
use super::{mark_saved, writes_of};
use crate::engine::audience::{
    Asker, Audience, ChatMessage, ChatOptions, Declared, KeywordUse, LastShow, Needs, Ordered, Part, Read,
    Readiness, Standing, StoredLists, Task, Timer, Viewer, rehearsal_note,
};
use crate::engine::{Game, Query, Refusal, Turn};

type Options<G> = <<G as Game>::Chat as Part<G>>::Options;

/// A game's part in chat, with its options.
pub(in crate::host) struct Chat<G: Game> {
    pub part: G::Chat,
    options: Options<G>,
    /// What the next save has to commit.
    unsaved: Option<Task<G>>,
}

impl<G: Game> Chat<G> {
    pub fn restore(options: &Map<String, Value>, stored: &mut StoredLists) -> serde_json::Result<Self> {
        let mut part = G::Chat::default();
        for list in part.lists() {
            stored.fill(list)?;
        }
        part.restored();
        Ok(Self { part, options: Options::<G>::deserialize(options)?, unsaved: None })
    }
}

pub(in crate::host) trait ChatSeat {
    fn hear(&mut self, message: &ChatMessage, books: &mut Books);
    /// Has the part and the game's queues catch up with the game.
    fn follow(&mut self, books: &mut Books);
    fn needs(&self, books: &Books) -> Needs;
    fn timers(&mut self) -> Vec<&mut Timer>;
    fn take_read(&mut self, read: &Read, books: &mut Books) -> bool;
    fn take_posted(&mut self, receipt: u64, platforms: &[&str], books: &mut Books);
    fn start_checks(&mut self) -> Vec<Viewer>;
    fn take_checks(&mut self, answers: &[(String, Option<bool>)], books: &mut Books);

    /// Whether [`ChatSeat::save_part`] has anything to commit.
    fn has_unsaved(&mut self, books: &Books) -> bool;
    /// Commits the part's lists with what must go with them, and the common lists too if asked.
    fn save_part(&mut self, books: &mut Books, with_common: bool) -> Result<(), Refusal>;
    /// Does one thing that starts no show, and tells whether there was one.
    fn do_quiet_task(&mut self, books: &mut Books) -> bool;
    fn start_chats_show(&mut self, books: &mut Books);
    /// Plays the audience's next turn, which is this game's.
    fn start_turn(&mut self, books: &mut Books);

    fn takes_order(&self, name: &str) -> bool;
    fn order(
        &mut self,
        name: String,
        body: Map<String, Value>,
        books: &mut Books,
    ) -> Result<Ordered<()>, Refusal>;
    fn readiness(&self, name: &str, body: &Map<String, Value>, books: &Books) -> Result<Readiness, Refusal>;

    /// Adds its options to `all`, and what they declare to `declared`.
    fn list_options(&self, all: &mut Map<String, Value>, declared: &mut Declared);
    /// Refuses its share of `all` if it is wrong, and else adds what that would declare.
    fn check_options(
        &self,
        all: &Map<String, Value>,
        declared: &mut Declared,
        books: &Books,
    ) -> Result<(), Refusal>;
    fn take_options(&mut self, all: &Map<String, Value>, books: &mut Books) -> Result<(), Refusal>;
    fn keyword_in_use(&self) -> Option<KeywordUse>;

    fn chat_view(&self, books: &Books) -> Value;
    fn chat_desk(&self, books: &Books) -> Value;
    fn chat_query(&self, query: &Query) -> Option<Value>;
}

fn read_options<G: Game>(all: &Map<String, Value>) -> Result<Options<G>, Refusal> {
    let mut options: Options<G> = request::fields(all.clone())?;
    options.validate()?;
    Ok(options)
}

/// Puts on the record that a change came from the panel's rehearsal box.
pub(in crate::host) fn mark_rehearsal(asker: Option<&Asker>, turn: &mut Turn) {
    if let Some(asker) = asker.filter(|asker| asker.rehearsal) {
        let note = rehearsal_note(&asker.viewer.name);
        turn.note(note.kind, note.text, note.fields);
        turn.rehearse();
    }
}

fn standing<'a, G: Game>(
    game: &'a G,
    options: &'a Options<G>,
    sitting: &'a super::super::table::Sitting,
    books: &Books,
) -> Standing<'a, G> {
    Standing {
        game,
        options,
        round: sitting.round,
        is_showing: sitting.held.is_some(),
        is_locked: books.locks.of(G::NAME).is_some(),
        last_show: sitting.show.as_ref().map(|show| LastShow {
            starts_at: show.starts_at,
            ends_at: show.ends_at,
            person: show.person.as_deref(),
        }),
    }
}

impl<G: Game> Table<G> {
    pub(in crate::host) fn standing(&self, books: &Books) -> Standing<'_, G> {
        standing(&self.game, &self.chat.options, &self.sitting, books)
    }

    /// The part, with all that it is handed.
    fn part<'a>(&'a mut self, books: &'a mut Books) -> (&'a mut G::Chat, Standing<'a, G>, &'a mut Audience) {
        let standing = standing(&self.game, &self.chat.options, &self.sitting, books);
        (&mut self.chat.part, standing, &mut books.audience)
    }

    /// Commits the task, if there is one, with chat's lists. If it is refused, they stay unsaved.
    fn commit_with_lists(
        &mut self,
        books: &mut Books,
        task: Option<Task<G>>,
        with_common: bool,
    ) -> Result<(), Refusal> {
        let mut writes = writes_of(self.chat.part.lists());
        if with_common {
            books.audience.stamp();
            writes.extend(writes_of(books.common_lists()));
        }
        if let Some(Task { command, notes, asker }) = task {
            self.play(books, Cue::Automatic, None, writes, |game, turn| {
                for note in notes {
                    turn.note(note.kind, note.text, note.fields);
                }
                mark_rehearsal(asker.as_ref(), turn);
                turn.contact = asker.as_ref().map(|asker| asker.viewer.contact());
                command.map_or(Ok(crate::engine::Change::none()), |command| game.decide(command, turn))
            })?;
        } else {
            books.commit(writes, &done())?;
        }
        mark_saved(self.chat.part.lists());
        if with_common {
            mark_saved(books.common_lists());
        }
        books.desk_is_stale = true;
        Ok(())
    }

    /// Carries out a task of the part's, and tells it how that went.
    fn do_task(&mut self, books: &mut Books, task: Task<G>, with_common: bool) {
        let refusal = self.commit_with_lists(books, Some(task), with_common).err();
        let (part, standing, audience) = self.part(books);
        part.task_ended(refusal.as_ref(), standing, audience);
    }
}

impl<G: Game> ChatSeat for Table<G> {
    fn hear(&mut self, message: &ChatMessage, books: &mut Books) {
        let (part, standing, audience) = self.part(books);
        part.hear(message, standing, audience);
    }

    fn follow(&mut self, books: &mut Books) {
        if !self.is_showing()
            && let (_, Standing { last_show: Some(show), .. }, audience) = self.part(books)
            && let Some(turn) = audience.take_untold(G::NAME, show)
            && let Some(result) = self.first_result()
        {
            let (_, standing, audience) = self.part(books);
            G::Chat::tell_turn(&turn, &result, standing, audience);
        }
        let (part, standing, audience) = self.part(books);
        part.follow(standing, audience);
        audience.follow_queues(G::NAME, standing.last_show, |queue| G::Chat::queue_standing(queue, standing));
    }

    fn needs(&self, books: &Books) -> Needs {
        let standing = self.standing(books);
        let mut needs = self.chat.part.needs(standing, &books.audience);
        if books.audience.is_playing(G::NAME) {
            needs.alarms.extend(standing.last_show.map(|show| show.ends_at + crate::engine::REST_MS));
        }
        needs
    }

    fn timers(&mut self) -> Vec<&mut Timer> {
        self.chat.part.timers()
    }

    fn take_read(&mut self, read: &Read, books: &mut Books) -> bool {
        let (part, standing, audience) = self.part(books);
        part.take_read(read, standing, audience)
    }

    fn take_posted(&mut self, receipt: u64, platforms: &[&str], books: &mut Books) {
        let (part, standing, audience) = self.part(books);
        part.take_posted(receipt, platforms, standing, audience);
    }

    fn start_checks(&mut self) -> Vec<Viewer> {
        self.chat.part.start_checks()
    }

    fn take_checks(&mut self, answers: &[(String, Option<bool>)], books: &mut Books) {
        let (part, standing, audience) = self.part(books);
        part.take_checks(answers, standing, audience);
    }

    fn has_unsaved(&mut self, books: &Books) -> bool {
        let Chat { part, options, unsaved } = &mut self.chat;
        if unsaved.is_none() {
            *unsaved = part.take_unsaved(standing(&self.game, options, &self.sitting, books));
        }
        unsaved.is_some() || part.lists().iter().any(|list| list.has_edits())
    }

    fn save_part(&mut self, books: &mut Books, with_common: bool) -> Result<(), Refusal> {
        if let Some(task) = self.chat.unsaved.take() {
            self.do_task(books, task, with_common);
            books.require_sound()?;
        }
        if self.chat.part.lists().iter().any(|list| list.has_edits()) {
            self.commit_with_lists(books, None, with_common)?;
        }
        Ok(())
    }

    fn do_quiet_task(&mut self, books: &mut Books) -> bool {
        if self.is_showing() {
            return false;
        }
        let (part, standing, audience) = self.part(books);
        let Some(task) = part.take_quiet(standing, audience) else { return false };
        self.do_task(books, task, true);
        true
    }

    fn start_chats_show(&mut self, books: &mut Books) {
        let (part, standing, audience) = self.part(books);
        if let Some(task) = part.take_show(standing, audience) {
            self.do_task(books, task, true);
        }
    }

    fn start_turn(&mut self, books: &mut Books) {
        let Some((queue, turn)) = books.audience.start_turn() else { return };
        let task = G::Chat::turn_command(&queue, &turn.viewer).map(|it| Task::asked_by(turn.asker(), it));
        if task.is_none() || self.commit_with_lists(books, task, true).is_err() {
            books.audience.fail_turn(&queue);
        }
    }

    fn takes_order(&self, name: &str) -> bool {
        G::Chat::ORDERS.contains(&name)
    }

    fn order(
        &mut self,
        name: String,
        body: Map<String, Value>,
        books: &mut Books,
    ) -> Result<Ordered<()>, Refusal> {
        let order = request::command(name, body)?;
        let (part, standing, audience) = self.part(books);
        let Ordered { takes_stage, awaits_closing, options } = part.order(order, standing, audience)?;
        let options = options.map(|options| self.chat.options = options);
        Ok(Ordered { takes_stage, awaits_closing, options })
    }

    fn readiness(&self, name: &str, body: &Map<String, Value>, books: &Books) -> Result<Readiness, Refusal> {
        let command = request::command(name.into(), body.clone())?;
        Ok(self.chat.part.readiness(&command, &books.audience))
    }

    fn list_options(&self, all: &mut Map<String, Value>, declared: &mut Declared) {
        all.extend(super::fields_of(&self.chat.options));
        declared.add(G::NAME, &self.chat.options);
    }

    fn check_options(
        &self,
        all: &Map<String, Value>,
        declared: &mut Declared,
        books: &Books,
    ) -> Result<(), Refusal> {
        let options = read_options::<G>(all)?;
        declared.add(G::NAME, &options);
        self.chat.part.allow_options(&options, self.standing(books))
    }

    fn take_options(&mut self, all: &Map<String, Value>, books: &mut Books) -> Result<(), Refusal> {
        let old = std::mem::replace(&mut self.chat.options, read_options::<G>(all)?);
        let (part, standing, audience) = self.part(books);
        part.options_changed(&old, standing, audience);
        Ok(())
    }

    fn keyword_in_use(&self) -> Option<KeywordUse> {
        self.chat.part.keyword_in_use()
    }

    fn chat_view(&self, books: &Books) -> Value {
        let view = self.chat.part.view(self.standing(books), &books.audience);
        json!(view.map(|view| books.audience.with_notices(G::NAME, view)))
    }

    fn chat_desk(&self, books: &Books) -> Value {
        json!(self.chat.part.desk(&books.audience))
    }

    fn chat_query(&self, query: &Query) -> Option<Value> {
        self.chat.part.query(query)
    }
}
