//! What the host can tell chat to do: `POST /api/audience/ORDER`, and a game's own orders.

use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::sync::oneshot;

use super::super::{Action, Host, Pressed, done, request};
use super::storage::list_options;
use crate::engine::Refusal;
use crate::engine::audience::{Declared, KeywordUse, Options};
use crate::msg;
use crate::store::Ticket;

/// The orders that belong to no game. In each, `game` names a queue.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Order {
    /// Any part of the options. What is left out stays.
    Options(Map<String, Value>),
    /// Ends a gap, and adds to every timer.
    Resume {
        #[serde(default)]
        seconds: u32,
    },
    Pause {
        game: String,
        paused: bool,
    },
    Skip {
        game: String,
        id: Option<u64>,
    },
    Clear {
        game: String,
    },
    /// Takes unplayed turns off their list.
    Dismiss {
        game: String,
        ids: Vec<u64>,
    },
}

/// Lays `changes` over `whole`, table by table. A null template goes back to the usual wording.
fn merge(whole: &mut Map<String, Value>, changes: Map<String, Value>) {
    for (key, change) in changes {
        match (whole.get_mut(&key), change) {
            (Some(Value::Object(part)), Value::Object(changes)) => {
                merge(part, changes);
                part.retain(|_, value| key != "templates" || !value.is_null());
            }
            (_, change) => drop(whole.insert(key, change)),
        }
    }
}

impl Host {
    /// Carries out the order of that name, whether it is a common one or a game's.
    pub fn order(
        &mut self,
        name: &str,
        body: Map<String, Value>,
        ticket: Option<Ticket>,
    ) -> Result<Pressed, Refusal> {
        if let Some(seat) = self.seats.iter().find(|seat| seat.takes_order(name)) {
            return self.press(seat.name(), Action::Command { name: name.into(), body }, ticket);
        }
        let order = request::command(name.into(), body)?;
        self.once(ticket, |host| host.obey(order)).map(Pressed::Done)
    }

    fn obey(&mut self, order: Order) -> Result<Value, Refusal> {
        self.books.require_sound()?;
        let audience = &mut self.books.audience;
        match order {
            Order::Options(changes) => self.change_options(changes)?,
            Order::Resume { seconds } => {
                audience.resume(seconds, self.seats.iter_mut().flat_map(|seat| seat.timers()).collect())?;
            }
            Order::Pause { game, paused } => audience.pause_turns(&game, paused)?,
            Order::Skip { game, id } => audience.skip_turn(&game, id)?,
            Order::Clear { game } => audience.clear_turns(&game)?,
            Order::Dismiss { game, ids } => audience.dismiss_unplayed(&game, &ids)?,
        }
        self.save_chat()?;
        Ok(done())
    }

    /// Gives an order to the part in chat of the game at this position.
    pub(in crate::host) fn give_order(
        &mut self,
        position: usize,
        name: String,
        body: Map<String, Value>,
        ticket: Option<Ticket>,
    ) -> Result<Pressed, Refusal> {
        self.books.require_sound()?;
        let ordered = self.seats[position].order(name, body, &mut self.books)?;
        if ordered.options.is_some() {
            self.adopt_options(self.books.audience.options().clone());
        }
        let answer = self.answer_once(ticket, |host| {
            host.save_chat()?;
            if ordered.takes_stage {
                host.make_home(host.seats[position].name())?;
            }
            Ok(done())
        })?;
        // A script that closes and then reads the list must find everyone. A delay is too long to wait for.
        if !ordered.awaits_closing || self.books.settings.delay_seconds > 0 {
            return Ok(Pressed::Done(answer));
        }
        let (sender, receiver) = oneshot::channel();
        self.chat.closing_watchers.retain(|watcher| !watcher.is_closed());
        self.chat.closing_watchers.push(sender);
        Ok(Pressed::Closing(answer, receiver))
    }

    /// Takes all of the changes or none.
    fn change_options(&mut self, changes: Map<String, Value>) -> Result<(), Refusal> {
        let mut all = self.books.chat_options.clone();
        if let Some(unknown) = changes.keys().find(|key| !all.contains_key(*key)) {
            let known: Vec<&str> = all.keys().map(String::as_str).collect();
            let message =
                msg!("web.unknown_field", field = request::quoted(unknown), known = known.join(", "));
            return Err(Refusal::invalid(message));
        }
        merge(&mut all, changes);
        self.replace_options(all)
    }

    pub(in crate::host) fn replace_options(&mut self, all: Map<String, Value>) -> Result<(), Refusal> {
        let mut common: Options = request::fields(all.clone())?;
        common.validate()?;
        let mut declared = Declared::default();
        for seat in &self.seats {
            seat.check_options(&all, &mut declared, &self.books)?;
        }
        let in_use: Vec<KeywordUse> = self.seats.iter().filter_map(|seat| seat.keyword_in_use()).collect();
        declared.require_distinct(&in_use)?;

        for seat in &mut self.seats {
            seat.take_options(&all, &mut self.books)?;
        }
        self.adopt_options(common);
        Ok(())
    }

    /// Has the audience go by these options and by those that the games now have.
    fn adopt_options(&mut self, common: Options) {
        let (all, declared) = list_options(&common, &self.seats);
        *self.books.chat_options = all;
        self.books.audience.set_options(common, declared);
    }
}
