//! Reads a channel over anonymous IRC, and keeps the connection alive.
//!
//! It is written here, not taken from a crate, so that the server's address can be replaced: by a
//! proxy's, or by a stand-in's in the tests.
//!
//! Invariant: time spent waiting for room in the inbox never counts as Twitch's silence.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use super::line::Line;
use super::{IRC, Twitch};
use crate::chat::outage::State;
use crate::chat::source::{Rewards, supervise};
use crate::chat::{lock, now_ms};
use crate::engine::UnixMs;
use crate::engine::audience::{Act, ChatMessage, Redemption};
use crate::msg;
use crate::net::{self, Backoff, Failure, Frame, Socket};

const FEED: &str = "twitch-irc";
/// A channel that does not exist gives no answer at all.
const JOIN_TIMEOUT: Duration = Duration::from_secs(8);
/// After this long without a line, Twitch is asked whether it is there.
const QUIET: Duration = Duration::from_secs(15);
const PONG_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a connection is still read after Twitch has asked for a new one.
const HANDOVER: Duration = Duration::from_secs(15);
/// A connection that lasted this long was a good one, so the next try comes at once.
const STEADY: Duration = Duration::from_secs(10);

/// Why a connection is over.
enum Ending {
    Failed(Failure),
    NoSuchChannel,
    Suspended,
    Reconnect,
}

impl<E: Into<Failure>> From<E> for Ending {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) async fn run(twitch: &Twitch) {
    supervise(&twitch.channel_setup, || async {
        match &twitch.saved.get().channel {
            Some(channel) => follow(twitch, channel).await,
            None => twitch.health.set(State::Off, now_ms()).await,
        }
    })
    .await;
}

async fn follow(twitch: &Twitch, channel: &str) {
    twitch.health.begin(true);
    let mut backoff = Backoff::new(Duration::from_millis(250), Duration::from_secs(30));
    let mut heard_at = now_ms();
    // Connections that Twitch is about to close. Lines that come on both old and new are dropped by id.
    let mut leaving = JoinSet::new();
    loop {
        let state = match Connection::join(twitch, channel).await {
            Ok(mut connection) => {
                if let Some(Ok(Some(since))) = leaving.try_join_next() {
                    let lost = msg!("chat.twitch_reconnecting", reason = Failure::Dropped.message());
                    twitch.health.set(State::Connecting(Some(lost)), since).await;
                }
                twitch.health.set(State::Connected, heard_at).await;
                let began = Instant::now();
                let ending = connection.listen().await;
                heard_at = connection.heard_at;
                let is_steady = began.elapsed() >= STEADY;
                if is_steady {
                    backoff.reset();
                }
                match ending {
                    Ending::Reconnect => {
                        leaving = JoinSet::new();
                        leaving.spawn(connection.drain());
                        if !is_steady {
                            backoff.wait().await;
                        }
                        continue;
                    }
                    Ending::Failed(failure) => {
                        State::Connecting(Some(msg!("chat.twitch_reconnecting", reason = failure.message())))
                    }
                    refusal => refusal.state(channel),
                }
            }
            Err(ending) => ending.state(channel),
        };
        twitch.health.set(state, heard_at).await;
        backoff.wait().await;
    }
}

impl Ending {
    fn state(self, channel: &str) -> State {
        let failing =
            |failure: Failure| State::Failing(msg!("chat.twitch_unreachable", reason = failure.message()));
        match self {
            Self::Failed(failure) => failing(failure),
            Self::Reconnect => failing(Failure::Dropped),
            Self::NoSuchChannel => State::Refused(msg!("chat.no_such_channel", channel = channel)),
            Self::Suspended => State::Refused(msg!("chat.channel_suspended", channel = channel)),
        }
    }
}

/// A reward that asks for text shows in chat. That is the only sign of it without a sign-in.
async fn pass_on(twitch: &Twitch, line: &Line<'_>, now: UnixMs) {
    let Some(message) = line.message(now) else { return };
    let inbox = &twitch.health.hub.inbox;
    if let Some(redemption) = line.redemption()
        && !is_told_elsewhere(twitch, &redemption)
    {
        inbox.push(FEED, ChatMessage { act: Act::Redemption(redemption), ..message.clone() }).await;
    }
    inbox.push(FEED, message).await;
}

fn is_told_elsewhere(twitch: &Twitch, redemption: &Redemption) -> bool {
    lock(&twitch.shown).points == State::Connected || twitch.purpose_of(&redemption.reward_id).is_some()
}

struct Connection {
    twitch: Twitch,
    socket: Socket,
    is_welcomed: bool,
    is_joined: bool,
    is_leaving: bool,
    heard_at: UnixMs,
    /// While a PING is out, the latest request to read that its PONG will serve.
    pinged_for: Option<u64>,
}

impl Connection {
    async fn join(twitch: &Twitch, channel: &str) -> Result<Self, Ending> {
        let mut connection = Self {
            twitch: twitch.clone(),
            socket: net::connect(&twitch.address(IRC)).await?,
            is_welcomed: false,
            is_joined: false,
            is_leaving: false,
            heard_at: now_ms(),
            pinged_for: None,
        };
        connection.send("CAP REQ :twitch.tv/tags twitch.tv/commands").await?;
        connection.send(&format!("NICK justinfan{}", 10_000 + now_ms() % 90_000)).await?;
        connection.read_until(|connection| connection.is_welcomed, Failure::TimedOut.into()).await?;
        connection.send(&format!("JOIN #{channel}")).await?;
        connection.read_until(|connection| connection.is_joined, Ending::NoSuchChannel).await?;
        Ok(connection)
    }

    async fn read_until(&mut self, is_done: fn(&Self) -> bool, otherwise: Ending) -> Result<(), Ending> {
        let deadline = Instant::now() + JOIN_TIMEOUT;
        while !is_done(self) {
            let Ok(frame) = tokio::time::timeout_at(deadline, self.socket.next()).await else {
                return Err(otherwise);
            };
            self.take(frame.ok_or(Failure::Dropped)??).await?;
        }
        Ok(())
    }

    async fn listen(&mut self) -> Ending {
        while !self.is_leaving {
            if let Err(ending) = self.step().await {
                return ending;
            }
        }
        Ending::Reconnect
    }

    async fn step(&mut self) -> Result<(), Ending> {
        let is_pinged = self.pinged_for.is_some();
        let frame = tokio::select! {
            biased;
            () = self.twitch.round_trips.wanted(), if !is_pinged => None,
            frame = self.socket.next() => Some(frame.ok_or(Failure::Dropped)??),
            () = sleep(if is_pinged { PONG_TIMEOUT } else { QUIET }) => None,
        };
        match frame {
            Some(frame) => self.take(frame).await,
            None if is_pinged => Err(Failure::TimedOut.into()),
            None => {
                self.pinged_for = Some(self.twitch.round_trips.latest());
                self.send("PING :tmi.twitch.tv").await
            }
        }
    }

    /// Reads on while the new connection is made. If Twitch closes it, gives the time of its last line.
    async fn drain(mut self) -> Option<UnixMs> {
        let reading = async {
            while let Some(Ok(frame)) = self.socket.next().await
                && self.take(frame).await.is_ok()
            {}
        };
        timeout(HANDOVER, reading).await.ok().map(|()| self.heard_at)
    }

    /// One frame may hold many lines.
    async fn take(&mut self, frame: Frame) -> Result<(), Ending> {
        self.heard_at = now_ms();
        let Frame::Text(lines) = frame else { return Ok(()) };
        for line in lines.lines().map(Line::parse) {
            match line.command {
                "001" => self.is_welcomed = true,
                "PING" => self.send(&format!("PONG :{}", line.text)).await?,
                "PONG" => self.twitch.round_trips.finish(self.pinged_for.take().unwrap_or(0)),
                "RECONNECT" => self.is_leaving = true,
                "NOTICE" if ["msg_channel_suspended", "tos_ban"].contains(&line.tag("msg-id")) => {
                    return Err(Ending::Suspended);
                }
                "ROOMSTATE" => {
                    self.is_joined = true;
                    let room_id = Some(line.tag("room-id")).filter(|id| !id.is_empty());
                    *lock(&self.twitch.room_id) = room_id.map(str::to_owned);
                }
                _ => pass_on(&self.twitch, &line, self.heard_at).await,
            }
        }
        Ok(())
    }

    async fn send(&mut self, line: &str) -> Result<(), Ending> {
        let sending = self.socket.send(Frame::text(format!("{line}\r\n")));
        Ok(timeout(PONG_TIMEOUT, sending).await.map_err(|_| Failure::TimedOut)??)
    }
}
