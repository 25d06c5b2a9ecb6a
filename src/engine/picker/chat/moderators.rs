//! Moderators' commands. One that draws or opens becomes the press that the host would have made.

use serde_json::json;

use super::super::{Entrant, Picker};
use super::PickerChat;
use crate::engine::audience::{
    Asker, Audience, ChatMessage, Keyword, ModeratorPress, ReplyKind, Standing, rehearsal_note,
};
use crate::engine::{Game, Lock, Refusal, Request, UnixMs, names};
use crate::msg;

/// Commands to draw that come within this time of a draw were typed together, and mean that one.
const TOGETHER_MS: u64 = 3000;
/// In one command.
const GRANT_MAX: u64 = 100;

pub(super) const GRANTED: ReplyKind = ReplyKind::new("granted", "reply.granted", &["name", "tickets"]);

/// The keyword that the words after `!open` name, if they do: one that starts with `!` or stands alone.
fn keyword_in(words: &str) -> Option<Keyword> {
    let marked = words.split(' ').find(|word| word.starts_with('!'));
    Keyword::new(marked.unwrap_or(words)).ok()
}

/// Whether a moderator, who watches the stream late, could not yet have seen the latest draw.
fn is_unseen(standing: Standing<Picker>, delay_ms: u64, now: UnixMs) -> bool {
    standing.last_show.is_some_and(|show| {
        let seen_at = show.ends_at.max(show.starts_at + TOGETHER_MS) + delay_ms;
        (show.starts_at..seen_at).contains(&now)
    })
}

/// The one entrant whom a moderator means by a name or a login.
fn entrant_named<'a>(name: &str, picker: &'a Picker) -> Result<&'a Entrant, Refusal> {
    let wanted = names::fold(&names::shown(name));
    let is_meant = |entrant: &&Entrant| {
        let login = entrant.account.as_ref().map(|account| &account.login);
        login.into_iter().chain([&entrant.name]).any(|name| names::fold(name) == wanted)
    };
    let mut found = picker.entrants().filter(is_meant);
    match (found.next(), found.next()) {
        (Some(entrant), None) => Ok(entrant),
        (None, _) => Err(Refusal::not_found(msg!("reply.no_such_entrant"))),
        (Some(_), Some(_)) => Err(Refusal::conflict("namesakes", msg!("reply.namesakes"))),
    }
}

impl PickerChat {
    pub(super) fn hear_moderator(
        &mut self,
        message: &ChatMessage,
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) {
        if !standing.options.moderators.on {
            return;
        }
        match self.obey(message, standing, audience) {
            Ok(None) => {}
            Ok(Some(request)) => {
                audience.presses.push(ModeratorPress {
                    game: Picker::NAME,
                    request,
                    moderator: Asker::of(message),
                });
            }
            Err(refusal) => audience.decline(Picker::NAME, &Asker::of(message), &refusal),
        }
    }

    /// Gives the press that the message asks for, if it asks for one.
    fn obey(
        &mut self,
        message: &ChatMessage,
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) -> Result<Option<Request>, Refusal> {
        let options = &standing.options.moderators;
        let said = |keyword| audience.moderators_command(message, keyword);
        let has_seen_last_draw = !is_unseen(standing, audience.moment.delay_ms, audience.moment.now);
        if let Some(words) = said(&options.open_keyword) {
            self.note_rehearsal(message);
            Ok(Some(match keyword_in(words) {
                Some(keyword) => Request::new("open").with("keyword", keyword.as_str()).with("once", true),
                None => Request::new("open"),
            }))
        } else if said(&options.close_keyword).is_some() {
            self.note_rehearsal(message);
            Ok(Some(Request::new("close")))
        } else if said(&options.draw_keyword).is_some() && has_seen_last_draw {
            Ok(Some(Request::new("draw")))
        } else if let Some(name) =
            said(&options.reroll_keyword).filter(|_| options.reroll && has_seen_last_draw)
        {
            self.reroll(name, message, standing.game, audience).map(Some)
        } else if let Some(words) = said(&options.tickets_keyword).filter(|_| options.tickets) {
            self.grant_tickets(words, message, standing, audience).map(|()| None)
        } else {
            Ok(None)
        }
    }

    fn note_rehearsal(&mut self, message: &ChatMessage) {
        self.unsaved.notes.extend(message.rehearsal.then(|| rehearsal_note(&message.viewer.name)));
    }

    /// With no name it is the first silent winner, or else the latest.
    fn reroll(
        &self,
        name: &str,
        message: &ChatMessage,
        picker: &Picker,
        audience: &Audience,
    ) -> Result<Request, Refusal> {
        let mut places = picker.winners().iter().enumerate();
        let silent = self.state.winners.iter().find(|winner| winner.claim.is_silent());
        let found = if !name.is_empty() {
            let id = &entrant_named(name, picker)?.id;
            places.rfind(|(_, place)| place.id == *id)
        } else if let Some(silent) = silent {
            places.nth(silent.place - 1)
        } else {
            places.max_by_key(|(_, place)| place.press)
        };
        let (index, place) = found.ok_or_else(|| Refusal::not_found(msg!("reply.no_such_winner")))?;
        let reason = msg!("audience.reason_moderator", name = message.viewer.name.as_str());
        Ok(Request::new("redraw")
            .with("place", index + 1)
            .with("name", place.name.as_str())
            .with("reason", reason.render(audience.moment.language)))
    }

    /// `words` are a name, and then a number unless it is one ticket. It goes on the record.
    fn grant_tickets(
        &mut self,
        words: &str,
        message: &ChatMessage,
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) -> Result<(), Refusal> {
        let numbered =
            words.rsplit_once(' ').and_then(|(name, count)| Some((name, count.parse::<i64>().ok()?)));
        let (name, count) = numbered.unwrap_or((words, 1));
        let count = u64::try_from(count).ok().filter(|count| (1..=GRANT_MAX).contains(count));
        let count = count.ok_or_else(|| Refusal::invalid(msg!("reply.bad_grant", max = GRANT_MAX)))?;
        if standing.is_locked {
            return Err(Lock::refusal());
        }
        let entrant = entrant_named(name, standing.game)?;
        if entrant.id == message.viewer.id() {
            return Err(Refusal::invalid(msg!("reply.own_tickets")));
        }
        self.givers.change(&entrant.id, |giver| giver.granted += count);
        self.add_tickets(&entrant.id, count, standing.game);

        let name = entrant.name.as_str();
        let moderator = message.viewer.name.as_str();
        let text = msg!("audience.note_granted", name = name, tickets = count, moderator = moderator);
        self.note("tickets", text, json!({ "for": name, "tickets": count, "by": moderator }));
        audience.tell(
            Picker::NAME,
            &GRANTED,
            &[("name", name.into()), ("tickets", count.into())],
            message.rehearsal,
        );
        Ok(())
    }
}
