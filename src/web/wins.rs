//! The routes for the wins of every game: their list, their states, their keys and the night's recap.

use actix_web::http::header::{CacheControl, CacheDirective};
use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::history::page;
use super::post::Post;
use super::{App, Reply, no_route, params};
use crate::engine::{Mark, Refusal, WinState};
use crate::host::{Lane, done, now_ms};
use crate::msg;
use crate::store::wins::WinFilter;

const WINS_MAX: u32 = 10_000;
const BOARD_NAMES_MAX: usize = 300;
const RECAP_NAMES_MAX: usize = 1000;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/wins", web::get().to(list))
        .route("/wins/{id}", web::post().to(mark))
        .route("/wins/{id}/key", web::post().to(take_key))
        .route("/recap", web::get().to(recap))
        .route("/recap/send", web::post().to(send_recap));
}

async fn list(app: Data<App>, request: HttpRequest) -> Reply {
    let filter: WinFilter = params(&request)?;
    let page = page(&request, WINS_MAX)?;
    let states = WinState::ALL.map(WinState::as_str);
    if !filter.state.is_empty() && !states.contains(&filter.state.as_str()) {
        return Err(Refusal::invalid(msg!("web.needs_one_of", field = "state", known = states.join(", "))));
    }
    Ok(HttpResponse::Ok().json(app.read(move |store| store.wins(&filter, page, now_ms())).await?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Marking {
    state: WinState,
}

async fn mark(app: Data<App>, id: Path<String>, post: Post) -> Reply {
    let id = id.parse().map_err(|_| no_route())?;
    let Marking { state } = post.fields()?;
    post.on_host(&app, move |host| host.mark_win(id, Mark::State(state))).await
}

#[derive(Serialize)]
struct TakenKey {
    key: Option<String>,
}

/// Gives a win's key, which from then on can go to nobody else.
async fn take_key(app: Data<App>, id: Path<String>, mut post: Post) -> Reply {
    let id = id.parse().map_err(|_| no_route())?;
    post.no_fields()?;
    // Repeating it changes nothing, and a stored answer would be one more copy of the key.
    post.ticket = None;
    post.on_host(&app, move |host| {
        host.mark_win(id, Mark::KeySeen)?;
        Ok(json!(TakenKey { key: host.win(id)?.facts().key }))
    })
    .await
}

/// What `/overlay/winners` shows.
pub(super) async fn board(app: Data<App>) -> Reply {
    let tonight = app.read(|store| store.tonight(BOARD_NAMES_MAX, now_ms())).await?;
    Ok(HttpResponse::Ok().insert_header(CacheControl(vec![CacheDirective::NoStore])).json(tonight))
}

#[derive(Serialize)]
struct Recap {
    text: String,
}

async fn recap_text(app: &App) -> Result<String, Refusal> {
    let tonight = app.read(|store| store.tonight(RECAP_NAMES_MAX, now_ms())).await?;
    Ok(tonight.recap(app.host.language()))
}

async fn recap(app: Data<App>) -> Reply {
    Ok(HttpResponse::Ok().json(Recap { text: recap_text(&app).await? }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecapOrder {
    webhook: String,
}

async fn send_recap(app: Data<App>, post: Post) -> Reply {
    let RecapOrder { webhook } = post.fields()?;
    app.host.run(Lane::Press, |host| host.require_no_rehearsal()).await?;
    let work =
        async { app.actions.webhooks.post_recap(&webhook, &recap_text(&app).await?).await.map(|()| done()) };
    post.off_host(&app, work).await
}
