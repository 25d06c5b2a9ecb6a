//! The picker's part in chat: a giveaway's entry, its winners' claims, and the moderators' commands.

mod claims;
mod entry;
mod facts;
mod giving;
mod moderators;
mod options;
mod refusals;
mod repeat;
mod telling;
mod tickets;
mod view;

pub use entry::Opening;

use std::collections::{HashMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Command, Entrant, Picker};
use crate::engine::audience::{
    Act, Asker, Audience, ChatMessage, KeywordUse, Needs, Ordered, Part, Read, Readiness, ReplyKind, Rows,
    Single, Standing, Stored, Task, Timer, Viewer,
};
use crate::engine::{Claim, Lock, Note, Query, Refusal, Request, Step, UnixMs};
use crate::msg;
use crate::text::Message;
use claims::Winner;
use entry::Entry;
use giving::Givers;
use options::GiveawayOptions;
use refusals::Refusals;
use repeat::Repeat;
use view::{GiveawayChat, GiveawayDesk};

/// In this much of an entry's countdown, viewers watch for their names.
const LAST_CALL_MS: u64 = 20_000;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Order {
    Open(Opening),
    Close {
        /// Waits for neither the stream's delay nor a last read.
        #[serde(default)]
        now: bool,
    },
    /// Draws again and again, this far apart. 0 stops it.
    Repeat {
        seconds: u32,
    },
    /// Counts a winner as present, whatever chat showed.
    Accept {
        place: usize,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// The picker's giveaway that `entry`, the refusals and the bans belong to.
    giveaway: u64,
    entry: Entry,
    /// The picker's last press whose winners have been taken up.
    press: u64,
    winners: Vec<Winner>,
    repeat: Option<Repeat>,
}

/// What the picker is to take in the commit that holds the lists.
#[derive(Default)]
struct Unsaved {
    entrants: Vec<Entrant>,
    notes: Vec<Note>,
    /// Options that gave other tickets, and have just been replaced.
    old_options: Option<GiveawayOptions>,
}

pub struct PickerChat {
    state: Single<State>,
    refusals: Refusals,
    /// Ids of banned entrants whom the picker can't let go just now.
    bans: Rows<String>,
    givers: Givers,
    unsaved: Unsaved,
    /// Whether the picker has the options' rules on who may win.
    is_screen_current: bool,
    /// Those who have asked for their tickets.
    questions: VecDeque<Asker>,
    /// As `State::press`, but it moves for winners from a list too, which costs no commit.
    press_seen: u64,
    /// Winners' latest words, by id. They are never stored.
    words: HashMap<String, VecDeque<(UnixMs, String)>>,
}

impl Default for PickerChat {
    fn default() -> Self {
        Self {
            state: Single::new("picker-state"),
            refusals: Refusals::default(),
            bans: Rows::new("bans"),
            givers: Givers::default(),
            unsaved: Unsaved::default(),
            is_screen_current: false,
            questions: VecDeque::new(),
            press_seen: 0,
            words: HashMap::new(),
        }
    }
}

impl PickerChat {
    fn note(&mut self, kind: &'static str, text: Message, fields: Value) {
        self.unsaved.notes.push(Note { kind, text, fields });
    }

    fn has_open_claim(&self) -> bool {
        self.state.winners.iter().any(|winner| winner.claim.is_open())
    }
}

impl Part<Picker> for PickerChat {
    type Options = GiveawayOptions;
    type View = GiveawayChat;
    type Desk = GiveawayDesk;
    type Order = Order;

    const ORDERS: &[&str] = &["open", "close", "accept", "repeat"];
    const REPLIES: &[ReplyKind] = &[
        entry::OPENED,
        entry::OPENED_FOR_ALL,
        entry::CLOSED,
        telling::WINNER,
        telling::WINNER_MUST_CLAIM,
        claims::CLAIMED,
        claims::SILENT,
        tickets::TICKETS,
        tickets::NOT_IN,
        moderators::GRANTED,
        repeat::REMINDER,
        repeat::REMINDER_TO_ENTER,
    ];

    fn view(&self, standing: Standing<Picker>, _audience: &Audience) -> Option<GiveawayChat> {
        self.public_view(standing.options)
    }

    fn desk(&self, audience: &Audience) -> Option<GiveawayDesk> {
        Some(self.desk_view(audience))
    }

    fn query(&self, query: &Query) -> Option<Value> {
        let search = query.params.get("search").map_or("", String::as_str);
        (query.path == "refused").then(|| json!(self.refusals.find(search)))
    }

    fn lists(&mut self) -> Vec<&mut dyn Stored> {
        vec![
            &mut self.state,
            &mut self.refusals.rows,
            &mut self.bans,
            &mut self.givers.rows,
            &mut self.givers.uncounted,
        ]
    }

    fn restored(&mut self) {
        self.refusals.index();
        self.givers.index();
    }

    fn hear(&mut self, message: &ChatMessage, standing: Standing<Picker>, audience: &mut Audience) {
        let id = message.viewer.id();
        if message.act == Act::Ban {
            return self.ban_entrant(message, &id, standing.game, audience.moment.now);
        }
        // A guest's roles are those of another channel.
        if !message.is_guest {
            self.hear_roles(message, &id, standing);
            self.hear_giving(message, &id, standing, audience);
        }
        if message.is_speech() {
            self.hear_winner(message, &id, audience);
            self.hear_entry(message, &id, standing, audience);
            self.hear_question(message, standing, audience);
            self.hear_moderator(message, standing, audience);
        }
    }

    fn follow(&mut self, standing: Standing<Picker>, audience: &mut Audience) {
        self.follow_entry(standing, audience);
        self.follow_winners(standing, audience);
        self.tell_untold(standing, audience);
        self.follow_repeat(standing, audience);
    }

    fn needs(&self, standing: Standing<Picker>, audience: &Audience) -> Needs {
        let moment = &audience.moment;
        let window = self.state.entry.window();
        let entry_timer = window.and_then(|window| window.timer);
        let winners = &self.state.winners;

        let repeat = self.state.repeat.as_ref();

        let mut deadlines: Vec<UnixMs> =
            winners.iter().filter_map(|winner| winner.deadline(moment)).collect();
        deadlines.extend(repeat.and_then(|repeat| repeat.deadline(moment)));
        if !self.state.entry.is_read() {
            deadlines.extend(entry_timer.and_then(|timer| timer.deadline(moment)));
        }
        let wants_read = deadlines.iter().any(|deadline| *deadline <= moment.now);

        let is_claiming =
            |winner: &&Winner| winner.claim.timer().is_some_and(|timer| timer.ends_at().is_some());
        let claims_began = winners.iter().filter(is_claiming).map(|winner| winner.shown_at);
        let last_call =
            entry_timer.and_then(|timer| timer.ends_at()).map(|end| end.saturating_sub(LAST_CALL_MS));
        let urgent_from = claims_began.chain(last_call).min();

        let mut alarms = deadlines;
        alarms.extend(entry_timer.and_then(|timer| timer.ends_at()));
        alarms.extend(winners.iter().map(Winner::heard_until));
        alarms.extend(repeat.and_then(Repeat::reminder_at));

        let heard = winners.iter().filter(|winner| winner.is_heard(moment.now));
        let opened_at = window.map(|window| window.opened_at);
        let winners_are_coming = standing.options.claim.seconds > 0 && standing.is_showing;
        let can_repeat = !moment.is_hidden && !self.has_open_claim();
        let repeat_since = repeat.and_then(|repeat| repeat.due_since(moment)).filter(|_| can_repeat);
        let can_draw = !audience.has_gap() && !standing.is_locked && !self.is_closing(moment.now);
        Needs {
            claim: if self.has_open_claim() { Claim::Held } else { Claim::None },
            show_since: self.redraw_at().or(repeat_since).filter(|_| can_draw),
            alarms,
            listening_since: heard.map(|winner| winner.shown_at).chain(opened_at).min(),
            urgent_from,
            is_at_stake: window.is_some() || repeat.is_some() || winners_are_coming || self.has_open_claim(),
            wants_read,
            is_closing: window.is_some_and(|window| window.is_closing),
        }
    }

    fn take_unsaved(&mut self, standing: Standing<Picker>) -> Option<Task<Picker>> {
        let Unsaved { entrants, notes, old_options } = std::mem::take(&mut self.unsaved);
        let command = match old_options {
            Some(old) => Some(Command::Reweighed(self.reweigh(&old, standing))),
            None if entrants.is_empty() => None,
            None => Some(Command::Enter(entrants)),
        };
        (command.is_some() || !notes.is_empty()).then_some(Task { command, notes, asker: None })
    }

    fn take_quiet(&mut self, standing: Standing<Picker>, audience: &mut Audience) -> Option<Task<Picker>> {
        if !standing.is_locked
            && let Some(task) = self.renew_screen(standing, audience)
        {
            return Some(task);
        }
        self.answer_questions(standing, audience);
        if standing.is_locked {
            return None;
        }
        let marks = self.take_marks();
        if !marks.is_empty() {
            return Some(Task::new(Command::MarkWinners(marks)));
        }
        let banned = self.bans.extract(|id| !standing.game.is_finalist(id));
        (!banned.is_empty()).then(|| Task::new(Command::Ban(banned)))
    }

    fn take_show(&mut self, _standing: Standing<Picker>, audience: &mut Audience) -> Option<Task<Picker>> {
        match self.take_redraw(audience) {
            Some(redraw) => Some(Task::new(Command::Redraw(redraw))),
            None => self.take_repeated_draw(audience.moment.now),
        }
    }

    fn order(
        &mut self,
        order: Order,
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) -> Result<Ordered<GiveawayOptions>, Refusal> {
        let mut ordered = Ordered::default();
        match order {
            Order::Open(opening) => {
                ordered.options = self.open_entry(opening, standing, audience)?;
                ordered.takes_stage = true;
            }
            Order::Close { now: true } => self.close_entry(standing.game, audience),
            Order::Close { now: false } => {
                self.start_closing(audience);
                ordered.awaits_closing = true;
            }
            Order::Repeat { seconds } => {
                self.set_repeat(seconds, standing, audience.moment.now)?;
                ordered.takes_stage = seconds > 0;
            }
            Order::Accept { place } => self.accept_claim(place, audience)?,
        }
        Ok(ordered)
    }

    fn next_step(&self, standing: Standing<Picker>, audience: &Audience) -> Option<Step> {
        if self.is_closing(audience.moment.now) {
            return Some(Step::wait(Refusal::conflict("busy", msg!("audience.closing"))));
        }
        if self.state.entry.window().is_some() {
            return Some(Step::action("close"));
        }
        let silent = self.state.winners.iter().find(|winner| winner.claim.is_silent());
        if let Some(winner) = silent.filter(|winner| standing.game.can_reroll(winner.place)) {
            let reason = msg!("audience.reason_silent").render(audience.moment.language);
            let redraw = Request::new("redraw")
                .with("place", winner.place)
                .with("name", winner.name.as_str())
                .with("reason", reason);
            return Some(Step::named("reroll", redraw));
        }
        standing.game.is_empty().then(|| Step::action("open"))
    }

    fn readiness(&self, command: &Command, audience: &Audience) -> Readiness {
        if !matches!(command, Command::Draw(_) | Command::Redraw(_) | Command::Auto { on: true }) {
            Readiness::Ready
        } else if self.is_closing(audience.moment.now) {
            Readiness::Closing
        } else if self.state.entry.window().is_some() || audience.has_gap() {
            Readiness::Changed(Refusal::conflict("step_changed", msg!("audience.not_closed")))
        } else {
            Readiness::Ready
        }
    }

    fn keyword_in_use(&self) -> Option<KeywordUse> {
        self.state.entry.keyword().map(entry::keyword_use)
    }

    fn allow_options(&self, new: &GiveawayOptions, standing: Standing<Picker>) -> Result<(), Refusal> {
        if new.gives_same_tickets_as(standing.options) {
            return Ok(());
        }
        // The rule on screen must hold for those who are in already, so their tickets change with it.
        if standing.is_showing {
            return Err(Refusal::busy());
        }
        if standing.is_locked {
            return Err(Lock::refusal());
        }
        Ok(())
    }

    fn options_changed(&mut self, old: &GiveawayOptions, standing: Standing<Picker>, _: &mut Audience) {
        self.is_screen_current = false;
        if !standing.options.gives_same_tickets_as(old) {
            self.unsaved.old_options = Some(old.clone());
        }
        if standing.options.claim.seconds == 0 {
            self.waive_claims();
        }
    }

    fn timers(&mut self) -> Vec<&mut Timer> {
        let State { winners, entry, repeat, .. } = &mut *self.state;
        let claims = winners.iter_mut().filter_map(|winner| winner.claim.timer_mut());
        claims.chain(entry.timer_mut()).chain(repeat.as_mut().and_then(Repeat::timer_mut)).collect()
    }

    fn take_read(&mut self, read: &Read, standing: Standing<Picker>, audience: &mut Audience) -> bool {
        let entry_is_judged = self.judge_entry(read, audience);
        let claims_are_judged = self.judge_claims(read, standing.options, audience);
        let repeat_is_judged =
            self.state.repeat.as_mut().is_none_or(|repeat| repeat.judge(read, &audience.moment));
        entry_is_judged && claims_are_judged && repeat_is_judged
    }

    fn take_posted(
        &mut self,
        receipt: u64,
        on: &[&str],
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) {
        self.start_clock(receipt, on, standing.options.claim.seconds, audience);
    }

    fn start_checks(&mut self) -> Vec<Viewer> {
        self.refusals.start_checks()
    }

    fn take_checks(
        &mut self,
        answers: &[(String, Option<bool>)],
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) {
        self.admit_followers(answers, standing, audience.moment.now);
    }
}
