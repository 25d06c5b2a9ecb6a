//! Twitch. Chat is always read without a login; signing in adds replies, followers and channel points.
//!
//! Invariant: subs, gifts, cheers and raids come from IRC alone, and redemptions from EventSub and
//! Helix alone, so no event has two ways in with different ids.

pub mod account;
mod eventsub;
pub mod helix;
pub mod irc;
pub mod line;
pub mod rewards;

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use tokio::sync::{Notify, watch};

use super::board::Platform;
use super::platform::TWITCH;
use super::{Chat, is_word, link_to, lock};
use crate::engine::audience::{Offer, Viewer};
use crate::engine::{Refusal, UnixMs};
use crate::msg;

#[derive(Default)]
pub(super) struct Twitch {
    channel_setup: watch::Sender<()>,
    account_setup: watch::Sender<()>,
    /// The channel's numeric id, once it has been joined.
    room_id: Mutex<Option<String>>,
    round_trips: super::errand::Errands,
    /// A sign-in that has been started, and not yet taken up by the account's task.
    device: Mutex<Option<account::Device>>,
    /// Held during a refresh, since a refresh token works once.
    refreshing: tokio::sync::Mutex<()>,
    /// Whether each user follows, and until when that is believed.
    followers: Mutex<HashMap<String, (bool, UnixMs)>>,
    wanted_rewards: Mutex<BTreeMap<String, Option<Offer>>>,
    upkeep_due: Notify,
    catch_up_due: Notify,
}

impl Chat {
    /// Reads a channel, given by name or link. `None` switches Twitch off.
    pub async fn set_channel(&self, channel: Option<&str>) -> Result<(), Refusal> {
        let read = |text| channel_in(text).ok_or_else(|| Refusal::invalid(msg!("chat.bad_channel")));
        let channel = channel.map(read).transpose()?;
        let is_new = self.saved.get().channel != channel;
        if !is_new && self.board.borrow().source(Platform::Twitch).state == super::board::State::Connected {
            return Ok(());
        }
        if is_new {
            self.pause_rewards().await;
        }
        self.saved.update(|saved| saved.channel.clone_from(&channel))?;
        self.begin(Platform::Twitch, channel.is_some());
        if is_new {
            *lock(&self.twitch.room_id) = None;
            lock(&self.twitch.followers).clear();
        }
        self.twitch.channel_setup.send_replace(());
        // Channel points depend on whose channel it is.
        if is_new && self.saved.get().account.is_some() {
            self.twitch.account_setup.send_replace(());
        }
        Ok(())
    }
}

/// The login in a name, `#name`, `@name`, or a link to the channel, its chat or its dashboard.
fn channel_in(text: &str) -> Option<String> {
    let text = text.trim().to_ascii_lowercase();
    let name = match link_to("twitch.tv", &text) {
        Some(link) => {
            let is_prefix = |part: &&str| ["popout", "embed", "moderator", "u"].contains(part);
            link.path_segments()?.find(|part| !is_prefix(part))?.to_owned()
        }
        None => text.trim_start_matches(['#', '@']).to_owned(),
    };
    is_word(&name, "_", 1..=25).then_some(name)
}

fn viewer(user_id: &str, login: &str, name: &str) -> Option<Viewer> {
    is_word(user_id, "_-", 1..=64).then(|| Viewer::new(TWITCH, user_id, login, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_channel_is_found_in_whatever_a_streamer_pastes() {
        for text in [
            " Mossy_Fox ",
            "#mossy_fox",
            "@mossy_fox",
            "twitch.tv/mossy_fox",
            "https://www.twitch.tv/Mossy_Fox/videos?filter=all",
            "https://www.twitch.tv/popout/mossy_fox/chat",
            "https://dashboard.twitch.tv/u/mossy_fox/stream-manager",
        ] {
            assert_eq!(channel_in(text).as_deref(), Some("mossy_fox"), "{text}");
        }
        for text in ["", "two words", "a\r\nJOIN #b", "a,b", "https://twitch.tv/", "nottwitch.tv/fox", "лиса"]
        {
            assert_eq!(channel_in(text), None, "{text}");
        }
    }
}
