//! The WebSockets' routes: who may follow which feed, and how many do. They know no game.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, rt};
use actix_ws::{CloseCode, Message};
use serde::Deserialize;
use serde_json::json;

use super::keys::Key;
use super::relay::Relay;
use super::{App, Reply, access, params};
use crate::engine::{Refusal, game_names};
use crate::host::{EVERY_GAME, Feeds, now_ms};
use crate::msg;

const OVERLAYS_MAX: usize = 4096;
const TOKEN_WAIT: Duration = Duration::from_secs(10);
const WRONG_TOKEN: CloseCode = CloseCode::Other(4401);
const LAYOUT_NAME_MAX: usize = 20;

/// How many overlays follow each feed.
pub(super) struct Audience(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    feeds: BTreeMap<&'static str, usize>,
    /// Those of them that have another layout, by `FEED?layout=NAME`.
    layouts: BTreeMap<String, usize>,
}

impl Audience {
    pub fn new(feeds: &Feeds) -> Self {
        let audience = Self(Mutex::default());
        for game in game_names() {
            audience.count(feeds, game, None, 0);
        }
        audience
    }

    /// False, with nothing changed, if that would be too many.
    fn count(&self, feeds: &Feeds, feed: &'static str, layout: Option<&str>, change: isize) -> bool {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let total = counts.feeds.values().sum::<usize>().saturating_add_signed(change);
        if total > OVERLAYS_MAX {
            return false;
        }
        let count = counts.feeds.entry(feed).or_default();
        *count = count.saturating_add_signed(change);
        if let Some(layout) = layout {
            let count = counts.layouts.entry(format!("{feed}?layout={layout}")).or_default();
            *count = count.saturating_add_signed(change);
            counts.layouts.retain(|_, count| *count > 0);
        }
        let message =
            json!({ "type": "overlays", "counts": counts.feeds, "layouts": counts.layouts, "total": total });
        feeds.panel.publish("overlays", &message, now_ms());
        true
    }
}

/// One overlay's place in the count, given back however its task ends.
struct Seat {
    app: Data<App>,
    feed: &'static str,
    layout: Option<String>,
    counts_as: isize,
}

impl Seat {
    fn take(
        app: Data<App>,
        feed: &'static str,
        layout: Option<String>,
        is_counted: bool,
    ) -> Result<Self, Refusal> {
        if !app.audience.count(app.host.feeds(), feed, layout.as_deref(), is_counted.into()) {
            return Err(Refusal::unavailable(
                "overloaded",
                msg!("web.too_many_overlays", max = OVERLAYS_MAX),
            ));
        }
        Ok(Self { app, feed, layout, counts_as: is_counted.into() })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.app.audience.count(self.app.host.feeds(), self.feed, self.layout.as_deref(), -self.counts_as);
    }
}

#[derive(Deserialize)]
struct Wanted {
    game: String,
    /// Set by the panel's own preview, which is not on air and so is not counted.
    preview: Option<String>,
    /// Set by an odds table, which is counted apart from the boards.
    odds: Option<String>,
    /// Asks for every game's state. The page is still counted under `game`.
    all: Option<String>,
    layout: Option<String>,
}

pub(super) async fn overlay(app: Data<App>, request: HttpRequest, payload: Payload) -> Reply {
    let Wanted { game, preview, odds, all, layout } = params(&request)?;
    let unknown = || Refusal::not_found(msg!("host.unknown_game", games = game_names().join(", ")));
    let (name, feed) = app.host.feeds().public(&game).ok_or_else(unknown)?;
    let feed = all.and_then(|_| app.host.feeds().public(EVERY_GAME)).map_or(feed, |(_, every)| every);
    let (response, relay) = Relay::open(&request, payload)?;
    let layout = layout.filter(|layout| layout.len() <= LAYOUT_NAME_MAX);
    let seat =
        Seat::take(app.clone(), if odds.is_some() { "odds" } else { name }, layout, preview.is_none())?;
    let revoked = app.keys.revoked((!access::is_local(&request)).then_some(Key::View));
    let subscription = feed.subscribe();
    rt::spawn(async move {
        relay.run(&seat.app, subscription, revoked).await;
        drop(seat)
    });
    Ok(response)
}

pub(super) async fn panel(app: Data<App>, request: HttpRequest, payload: Payload) -> Reply {
    let (response, mut relay) = Relay::open(&request, payload)?;
    rt::spawn(async move {
        match rt::time::timeout(TOKEN_WAIT, relay.incoming.recv()).await {
            Ok(Some(Ok(Message::Text(token)))) if app.keys.accepts(Key::Token, &token) => {
                let revoked = app.keys.revoked(Some(Key::Token));
                relay.run(&app, app.host.feeds().panel.subscribe(), revoked).await;
            }
            Ok(_) => relay.close(WRONG_TOKEN).await,
            Err(_) => relay.close(CloseCode::Policy).await,
        }
    });
    Ok(response)
}
