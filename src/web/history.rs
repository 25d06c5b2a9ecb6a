//! The routes that read past rounds, and the "prize delivered" tick.

use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;

use super::post::Post;
use super::{App, Reply, no_route, params, winners};
use crate::engine::Refusal;
use crate::host::now_ms;
use crate::msg;
use crate::store::history::Page;

const LINES_MAX: u32 = 10_000;
const ROUNDS_MAX: u32 = 100;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/rounds", web::get().to(rounds))
        .route("/rounds/{id}", web::get().to(round))
        .route("/results/{id}", web::post().to(deliver))
        .route("/winners.csv", web::get().to(winners::export));
}

pub(super) fn page(request: &HttpRequest, max: u32) -> Result<Page, Refusal> {
    #[derive(Deserialize)]
    struct Asked {
        offset: Option<u32>,
        limit: Option<u32>,
    }
    let Asked { offset, limit } = params(request)?;
    if limit.is_some_and(|limit| limit > max) {
        return Err(Refusal::invalid(msg!("web.bad_limit", max = max)));
    }
    Ok(Page { offset: offset.unwrap_or(0), limit: limit.unwrap_or(max) })
}

async fn rounds(app: Data<App>, request: HttpRequest) -> Reply {
    let (filter, page) = (params(&request)?, page(&request, ROUNDS_MAX)?);
    Ok(HttpResponse::Ok().json(app.read(move |store| store.rounds(&filter, page, now_ms())).await?))
}

async fn round(app: Data<App>, id: Path<String>, request: HttpRequest) -> Reply {
    let id = id.parse().map_err(|_| no_route())?;
    let (filter, page) = (params(&request)?, page(&request, LINES_MAX)?);
    let log = app.read(move |store| store.round_log(id, &filter, page, now_ms())).await?;
    Ok(HttpResponse::Ok().json(log.ok_or_else(no_route)?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Delivery {
    delivered: bool,
}

async fn deliver(app: Data<App>, id: Path<String>, post: Post) -> Reply {
    let result = id.parse().map_err(|_| no_route())?;
    let Delivery { delivered } = post.fields()?;
    post.on_host(&app, move |host| host.tick_win(result, delivered)).await
}
