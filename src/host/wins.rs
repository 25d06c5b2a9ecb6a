//! What the host says of a win: that it is delivered, unclaimed or void, or that its key was seen.
//!
//! Invariant: the win's row and its game's stock change in one commit.

use serde::Serialize;
use serde_json::Value;

use super::{Action, Host, Look};
use crate::engine::{Mark, Refusal, StoredWin, WinState};
use crate::msg;
use crate::store::Write;
use crate::store::wins::WinWrite;

/// The name of the public feed and page for tonight's winners.
pub const WINNERS: &str = "winners";

/// Tells pages to read the wins again. A win is withheld during its show, so a show's end counts too.
#[derive(Serialize)]
struct WinsChanged<'a> {
    r#type: &'a str,
    revision: u64,
    showing: Vec<&'a str>,
    look: &'a Look,
}

impl Host {
    pub(super) fn announce_wins(&self) {
        let message = WinsChanged {
            r#type: "wins",
            revision: self.books.wins_revision,
            showing: self.showing().collect(),
            look: &self.books.settings.look,
        };
        self.feeds.panel.publish("wins", &message, self.now());
        if let Some((_, feed)) = self.feeds.public(WINNERS) {
            feed.publish("wins", &message, self.now());
        }
    }

    pub fn win(&self, id: i64) -> Result<StoredWin, Refusal> {
        let found = self.store().win(id, self.now())?;
        found.ok_or_else(|| Refusal::not_found(msg!("history.no_such_win")))
    }

    pub fn mark_win(&mut self, id: i64, mark: Mark) -> Result<Value, Refusal> {
        let before = self.win(id)?;
        self.require_changeable(before.round)?;
        let after = before.marked(mark)?;
        let game = before.game.clone();
        self.act(&game, Action::MarkWin(Box::new([before, after])))
    }

    /// The "delivered" tick. Taking it off leaves a win that is unclaimed or void as it is.
    pub fn tick_win(&mut self, id: i64, delivered: bool) -> Result<Value, Refusal> {
        let win = self.win(id)?;
        self.require_changeable(win.round)?;
        match (win.state, delivered) {
            (WinState::Replaced, _) => self.commit(vec![Write::Win(WinWrite::Ticked { id, delivered })]),
            (_, true) => self.mark_win(id, Mark::State(WinState::Delivered)),
            (WinState::Delivered, false) => self.mark_win(id, Mark::State(WinState::Owed)),
            (_, false) => Ok(super::done()),
        }
    }
}
