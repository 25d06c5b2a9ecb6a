//! A source's changes of state, and which of them the games must take for an outage.

use super::board::{Platform, State};
use super::platform::{TWITCH, YOUTUBE};
use super::{Chat, Delivery, now_ms};
use crate::engine::UnixMs;

/// In the order of [`Platform`].
const NAMES: [&str; 2] = [TWITCH, YOUTUBE];

impl Chat {
    /// The platforms that say no at present. One that has done so since the start is no outage.
    pub(super) fn refused_platforms(&self) -> Vec<&'static str> {
        let board = self.board.borrow();
        let refused =
            board.sources.iter().zip(NAMES).filter(|(source, _)| matches!(source.state, State::Refused(_)));
        refused.map(|(_, name)| name).collect()
    }

    /// Shows what was stored as connecting, before anyone can ask.
    pub(super) fn mark_stored_sources(&self) {
        let saved = self.saved.get();
        self.begin(Platform::Twitch, saved.channel.is_some());
        self.begin(Platform::YouTube, saved.video.is_some());
        if saved.account.is_some() {
            self.board.send_modify(|board| board.account = State::Connecting(None));
        }
    }

    /// Shows a source as just set up, or just switched off.
    pub(super) fn begin(&self, platform: Platform, is_on: bool) {
        self.enter(platform, if is_on { State::Connecting(None) } else { State::Off }, now_ms());
    }

    fn enter(&self, platform: Platform, state: State, heard_at: UnixMs) {
        self.board.send_if_modified(|board| {
            let source = &mut board.sources[platform as usize];
            match (&source.state, &state) {
                (_, State::Off | State::Connected) => source.down_since = None,
                // The host is changing the channel or the stream, which is no outage.
                (_, State::Connecting(None)) => {}
                (State::Connected, _) => {
                    (source.down_since, source.outages) = (Some(heard_at), source.outages + 1)
                }
                _ => {}
            }
            std::mem::replace(&mut source.state, state) != source.state
        });
    }

    /// Shows a source's state, and tells the games if it has gone down or come back.
    pub(super) async fn set_state(&self, platform: Platform, state: State, heard_at: UnixMs) {
        self.enter(platform, state, heard_at);
        let (down_since, reported_down) = {
            let board = self.board.borrow();
            (board.source(platform).down_since, board.source(platform).reported_down)
        };
        if down_since.is_some() == reported_down {
            return;
        }
        let name = NAMES[platform as usize];
        let event = match down_since {
            Some(since) => Delivery::Down { platform: name, since },
            None => Delivery::Up { platform: name },
        };
        self.inbox.report(event).await;
        self.board.send_modify(|board| board.sources[platform as usize].reported_down = !reported_down);
    }
}
