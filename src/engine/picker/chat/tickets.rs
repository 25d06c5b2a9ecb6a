//! A chatter's tickets and roles once they are in, and their answer to `!tickets`.
//!
//! Invariant: what someone gains is added to the tickets that they have, so the host's own changes stay.

use super::super::{Command, Entrant, Out, Picker, Screen, WEIGHT_MAX};
use super::PickerChat;
use super::entry::Entry;
use super::options::{GiveawayOptions, role_name};
use super::refusals::Reason;
use crate::engine::audience::{Act, Asker, Audience, ChatMessage, ReplyKind, Role, Standing, Task, Viewer};
use crate::engine::{Game, names, odds};

pub(super) const TICKETS: ReplyKind =
    ReplyKind::new("tickets", "reply.tickets", &["name", "tickets", "chance"]);
pub(super) const NOT_IN: ReplyKind = ReplyKind::new("not_in", "reply.not_in", &["name"]);

/// The viewer as this message shows them. A subscription's own notice may not carry its badge yet.
fn with_subscription(message: &ChatMessage) -> Option<Viewer> {
    let Act::Sub { tier } = message.act else { return None };
    let viewer = message.viewer.clone();
    let roles = viewer.roles.iter().copied().chain([Role::Subscriber]).collect::<Vec<_>>();
    let tier = tier.max(viewer.tier);
    Some(viewer.with_roles(roles, tier))
}

fn lacks_any_role(entrant: &Entrant, viewer: &Viewer) -> bool {
    viewer.tier > entrant.tier.unwrap_or(0)
        || viewer.roles.iter().any(|role| !entrant.roles.iter().any(|own| own == role_name(*role)))
}

impl PickerChat {
    /// The tickets that the options give someone who has entered from chat.
    pub(super) fn tickets_by_rule(&self, entrant: &Entrant, options: &GiveawayOptions) -> u64 {
        options.tickets.of_entrant(entrant) + self.givers.tickets_of(&entrant.id, &options.earn)
    }

    /// The entrant as the next commit will have them.
    fn latest<'a>(&'a self, id: &str, picker: &'a Picker) -> Option<&'a Entrant> {
        self.unsaved.entrants.iter().rev().find(|entrant| entrant.id == id).or(picker.entrant(id))
    }

    /// Gives more tickets to someone who is in. One who is not yet in gets them on entering.
    pub(super) fn add_tickets(&mut self, id: &str, count: u64, picker: &Picker) {
        if let Some(known) = self.latest(id, picker).filter(|_| count > 0) {
            let weight = (known.weight + count).min(WEIGHT_MAX);
            self.unsaved.entrants.push(Entrant { weight, ..known.clone() });
        }
    }

    /// Takes note of the roles that an entrant has gained. Some kinds of message carry no roles, so none is lost.
    pub(super) fn hear_roles(&mut self, message: &ChatMessage, id: &str, standing: Standing<Picker>) {
        let subscriber = with_subscription(message);
        let viewer = subscriber.as_ref().unwrap_or(&message.viewer);
        let is_news = standing.game.entrant(id).is_some_and(|known| lacks_any_role(known, viewer));
        if is_news || subscriber.is_some() {
            self.add_roles(viewer, standing);
        }
    }

    pub(super) fn add_roles(&mut self, viewer: &Viewer, standing: Standing<Picker>) {
        // A lock has promised the tickets as they are.
        let Some(known) = self.latest(&viewer.id(), standing.game).filter(|_| !standing.is_locked) else {
            return;
        };
        let mut next = known.clone();
        next.gain_roles(viewer.roles.iter().map(|role| role_name(*role)), Some(viewer.tier));
        let tickets = &standing.options.tickets;
        next.weight = (known.weight + tickets.of_entrant(&next) - tickets.of_entrant(known)).min(WEIGHT_MAX);
        self.unsaved.entrants.push(next);
    }

    /// The new tickets, by id, of those who entered from chat under the `old` options. Tickets that the
    /// host has set by hand stay.
    pub(super) fn reweigh(&self, old: &GiveawayOptions, standing: Standing<Picker>) -> Vec<(String, u64)> {
        let mut changes = Vec::new();
        for entrant in standing.game.entrants().filter(|entrant| entrant.account.is_some()) {
            let weight = self.tickets_by_rule(entrant, standing.options);
            if entrant.weight == self.tickets_by_rule(entrant, old) && entrant.weight != weight {
                changes.push((entrant.id.clone(), weight));
            }
        }
        changes
    }

    /// Hands the picker the rules on who may win, if they have changed.
    pub(super) fn renew_screen(
        &mut self,
        standing: Standing<Picker>,
        audience: &Audience,
    ) -> Option<Task<Picker>> {
        if std::mem::replace(&mut self.is_screen_current, true) {
            return None;
        }
        let entry = &standing.options.entry;
        let screen = Screen {
            only: entry.only.iter().map(|role| role_name(*role).into()).collect(),
            ignored: audience.options().ignored.iter().map(|name| names::fold(name)).collect(),
            bars_broadcaster: !entry.broadcaster,
        };
        let in_force = &standing.game.state.screen;
        if screen.only != in_force.only && entry.only.contains(&Role::Follower) {
            self.ask_who_follows(&screen, standing.game, audience);
        }
        (screen != *in_force).then(|| Task::new(Command::Screen(screen)))
    }

    /// Chat lines don't say who follows, so those who entered before that mattered are looked up.
    fn ask_who_follows(&mut self, screen: &Screen, picker: &Picker, audience: &Audience) {
        for entrant in picker.entrants().filter(|entrant| screen.why_out(entrant) == Some(Out::Role)) {
            let (Some((platform, user_id)), Some(account)) = (entrant.id.split_once(':'), &entrant.account)
            else {
                continue;
            };
            if audience.platforms.checks_followers(platform) {
                let viewer = Viewer::new(platform, user_id, &account.login, &entrant.name);
                self.refusals.record(&viewer, account.rehearsal, Reason::Checking, audience.moment.now);
            }
        }
    }

    pub(super) fn hear_question(
        &mut self,
        message: &ChatMessage,
        standing: Standing<Picker>,
        audience: &Audience,
    ) {
        let keyword = &standing.options.tickets_keyword;
        let is_giveaway =
            self.state.entry != Entry::NeverOpened && self.state.entry.keyword() != Some(keyword);
        if is_giveaway && message.command(keyword).is_some() && audience.is_current(message) {
            Asker::of(message).join(&mut self.questions, Asker::WAITING_MAX);
        }
    }

    /// It must not be called during a show, when an answer would tell who has won.
    pub(super) fn answer_questions(&mut self, standing: Standing<Picker>, audience: &mut Audience) {
        for asker in self.questions.drain(..) {
            match standing.game.chance_of(&asker.viewer.id()) {
                Some((tickets, tenths)) => {
                    let args = [("tickets", tickets.into()), ("chance", odds::label(tenths, true).into())];
                    audience.answer(Picker::NAME, &TICKETS, &asker, &args);
                }
                None => audience.answer(Picker::NAME, &NOT_IN, &asker, &[]),
            }
        }
    }
}
