//! Moderators' commands. Each becomes the press that the host would have made.

use super::super::Picker;
use super::PickerChat;
use crate::engine::audience::{
    Asker, Audience, ChatMessage, Keyword, ModeratorPress, Standing, rehearsal_note,
};
use crate::engine::{Game, Request, UnixMs};

/// Commands to draw that come within this time of a draw were typed together, and mean that one.
const TOGETHER_MS: u64 = 3000;

/// The keyword that the words after `!open` name, if they do: one that starts with `!` or stands alone.
fn keyword_in(words: &str) -> Option<Keyword> {
    let mut all = words.split(' ');
    let marked = all.find(|word| word.starts_with('!'));
    Keyword::new(marked.unwrap_or(words)).ok()
}

/// Whether a moderator, who watches the stream late, could not yet have seen the latest draw.
fn is_unseen(standing: Standing<Picker>, delay_ms: u64, now: UnixMs) -> bool {
    standing.last_show.is_some_and(|show| {
        let seen_at = show.ends_at.max(show.starts_at + TOGETHER_MS) + delay_ms;
        (show.starts_at..seen_at).contains(&now)
    })
}

impl PickerChat {
    pub(super) fn hear_moderator(
        &mut self,
        message: &ChatMessage,
        standing: Standing<Picker>,
        audience: &mut Audience,
    ) {
        let options = &standing.options.moderators;
        if !options.on {
            return;
        }
        let said = |keyword| audience.moderators_command(message, keyword);
        let request = if let Some(words) = said(&options.open_keyword) {
            match keyword_in(words) {
                Some(keyword) => Request::new("open").with("keyword", keyword.as_str()).with("once", true),
                None => Request::new("open"),
            }
        } else if said(&options.close_keyword).is_some() {
            Request::new("close")
        } else if said(&options.draw_keyword).is_some() {
            if is_unseen(standing, audience.moment.delay_ms, audience.moment.now) {
                return;
            }
            Request::new("draw")
        } else {
            return;
        };
        if message.rehearsal && request.action != "draw" {
            self.unsaved.notes.push(rehearsal_note(&message.viewer.name));
        }
        audience.presses.push(ModeratorPress { game: Picker::NAME, request, moderator: Asker::of(message) });
    }
}
