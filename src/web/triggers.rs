//! Addresses that a Stream Deck key can press with a plain GET, on a key that can do nothing else.
//!
//! Browsers, chat previews and retrying clients also fetch addresses, so only a deliberate press counts.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use actix_web::HttpRequest;
use actix_web::http::Method;
use actix_web::web::{Data, Path};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::access::unauthorized;
use super::keys::Key;
use super::post::answer;
use super::{App, Reply, no_route, params, presses};
use crate::engine::listings;
use crate::host::{Action, Go, Lane, done};
use crate::msg;

pub(super) const PREFIX: &str = "/trigger/";
const REPEAT_WINDOW: Duration = Duration::from_secs(1);
const PURPOSE_HEADERS: [&str; 4] = ["sec-purpose", "purpose", "x-purpose", "x-moz"];

#[derive(Clone, Copy)]
enum Effect {
    /// An action with no fields, for a game or else for the home game.
    Action(Option<&'static str>, &'static str),
    NextStep,
    Hidden(bool),
}

/// The common triggers, and those that the games declare.
fn triggers() -> Vec<(&'static str, Effect)> {
    let mut all = vec![("go", Effect::NextStep), ("draw", Effect::Action(None, "draw"))];
    for game in listings() {
        all.extend(game.triggers.iter().map(|it| (it.name, Effect::Action(Some(game.name), it.action))));
    }
    all.extend([("hide", Effect::Hidden(true)), ("show", Effect::Hidden(false))]);
    all
}

pub(super) fn names() -> Vec<&'static str> {
    triggers().into_iter().map(|(name, _)| name).collect()
}

/// When each trigger was last pressed.
#[derive(Default)]
pub(super) struct Presses(Mutex<HashMap<String, Instant>>);

impl Presses {
    fn is_repeat(&self, name: String) -> bool {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.retain(|_, at| at.elapsed() < REPEAT_WINDOW);
        let is_repeat = last.contains_key(&name);
        if !is_repeat {
            last.insert(name, Instant::now());
        }
        is_repeat
    }
}

#[derive(Deserialize)]
struct Credentials {
    #[serde(default)]
    key: String,
}

/// The body that names a preset, as `/trigger/NAME?FIELD=ID` does for a game that keeps several alive.
fn named_preset(effect: Effect, mut query: HashMap<String, String>) -> Map<String, Value> {
    let Effect::Action(Some(game), _) = effect else { return Map::new() };
    let field = listings().into_iter().find(|listing| listing.name == game).and_then(|it| it.preset_field);
    field
        .and_then(|field| query.remove_entry(field))
        .map(|(field, id)| (field, id.into()))
        .into_iter()
        .collect()
}

pub(super) async fn press(app: Data<App>, name: Path<String>, request: HttpRequest) -> Reply {
    if !app.keys.accepts(Key::Trigger, &params::<Credentials>(&request)?.key) {
        return Err(unauthorized(msg!("desk.wrong_trigger_key")));
    }
    let (name, effect) = triggers().into_iter().find(|(known, _)| known == &*name).ok_or_else(no_route)?;
    let body = named_preset(effect, params(&request)?);
    let is_press = [Method::GET, Method::POST].contains(request.method())
        && !PURPOSE_HEADERS.iter().any(|header| request.headers().contains_key(*header));
    if !is_press || app.presses.is_repeat(format!("{name} {body:?}")) {
        return Ok(answer(&json!({ "ok": true, "ignored": true })));
    }
    match effect {
        Effect::Hidden(hidden) => {
            let change = Map::from_iter([("hidden".into(), hidden.into())]);
            app.host.run(Lane::Press, |host| host.change_settings(change)).await?;
        }
        Effect::Action(game, name) => {
            let game = game.map_or_else(|| app.host.feeds().settings().borrow().home.clone(), String::from);
            let action = Action::Command { name: name.into(), body };
            presses::press(&app, game, action, None).await?;
        }
        Effect::NextStep => drop(presses::go(&app, Go::default(), None).await?),
    }
    // A key that shows its answer must not give the result away before the show does.
    Ok(answer(&done()))
}
