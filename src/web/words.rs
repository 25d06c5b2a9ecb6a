//! The audience's texts: those that a page loads, and the host's rewording of them.

use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::post::{Post, answer};
use super::{App, Reply, params};
use crate::engine::game_names;
use crate::text::{Language, Place, place_of};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.route("/words", web::get().to(list)).route("/words", web::post().to(reword));
}

/// What the overlays say, in the audience's language. The page of one game lacks the other games' texts.
pub(super) fn of_overlay(app: &App, page: &str) -> Value {
    let settings = app.host.feeds().settings().borrow().clone();
    let games = game_names();
    let is_of_another_game = |key: &str| {
        let area = key.split('.').next().unwrap_or(key);
        games.contains(&page) && area != page && games.contains(&area)
    };
    let texts = settings.language().texts(|key| place_of(key) == Place::Overlays && !is_of_another_game(key));
    json!({ "language": settings.look.audience().code(), "stamp": settings.look.words, "texts": texts })
}

/// The texts of a page that viewers get, by language. A viewer may not share the host's, so it has all.
pub(super) fn in_every_language(app: &App, wanted: impl Fn(&str) -> bool) -> Map<String, Value> {
    let wording = app.host.feeds().settings().borrow().wording;
    let texts_in = |language: Language| json!(language.reworded(wording).texts(&wanted));
    Language::all().map(|language| (language.code().into(), texts_in(language))).collect()
}

#[derive(Deserialize)]
struct Wanted {
    #[serde(default)]
    page: String,
}

pub(super) async fn overlay_texts(app: Data<App>, request: HttpRequest) -> Reply {
    Ok(HttpResponse::Ok().json(of_overlay(&app, &params::<Wanted>(&request)?.page)))
}

/// The answer to `GET /api/words`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WordList {
    language: Language,
    languages: Vec<NamedLanguage>,
    words: Vec<Word>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NamedLanguage {
    code: Language,
    name: String,
}

/// `usual` and `own` are each a text, or its plural forms.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Word {
    place: &'static str,
    key: String,
    usual: Value,
    own: Value,
}

async fn list(app: Data<App>) -> HttpResponse {
    let settings = app.host.feeds().settings().borrow().clone();
    let language = settings.look.audience();
    let describe = |(key, usual): (&str, &Value)| {
        let own = settings.wording.get(language.code(), key);
        Word { place: place_of(key).folder(), key: key.into(), usual: usual.clone(), own: json!(own) }
    };
    let words = language.texts(|key| place_of(key) != Place::Panel).into_iter().map(describe).collect();
    let named = |language: Language| NamedLanguage { code: language, name: language.name().to_string() };
    let languages = Language::all().map(named).collect();
    answer(&json!(WordList { language, languages, words }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rewording {
    key: String,
    text: Option<Value>,
}

async fn reword(app: Data<App>, post: Post) -> Reply {
    let Rewording { key, text } = post.fields()?;
    post.on_host(&app, move |host| host.reword(&key, text)).await
}
