//! Bingo's routes that need more than the game itself: the picker's entrants, and the player's page.

use actix_web::HttpResponse;
use actix_web::web::{self, Data, ServiceConfig};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Deserialize;

use super::post::Post;
use super::{App, Reply, assets, words};
use crate::engine::Refusal;
use crate::engine::bingo::{Bingo, CARDS_MAX, Command, Holder};
use crate::engine::picker::Picker;
use crate::msg;

const PLAYER_MODULES: [&str; 6] = [
    "overlays/shared/dom.js",
    "overlays/shared/message.js",
    "viewer/proof/sha256.js",
    "viewer/proof/sampler.js",
    "viewer/bingo/cards.js",
    "viewer/bingo/page.js",
];
const PLAYER_TEXTS: [&str; 3] = ["bingo.player_", "bingo.letters", "bingo.card_number"];

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/bingo/entrants", web::post().to(deal_to_entrants))
        .route("/bingo/player.html", web::get().to(player_page));
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Dealing {
    each: Option<u32>,
}

async fn deal_to_entrants(app: Data<App>, post: Post) -> Reply {
    let each = post.fields::<Dealing>()?.each.unwrap_or(1);
    post.on_host(&app, move |host| {
        // One too many is enough to be refused.
        let entrants = host.table::<Picker>().game().entrants().take(CARDS_MAX as usize + 1);
        let holders = entrants.cloned().map(Holder::from).collect();
        host.send::<Bingo>(Command::Deal { holders, each })
    })
    .await
}

/// One file that loads nothing.
async fn player_page(app: Data<App>) -> Reply {
    let is_used = |key: &str| PLAYER_TEXTS.iter().any(|start| key.starts_with(start));
    let texts = words::in_every_language(&app, is_used);
    let language = app.host.audience_language();
    let values = context! {
        language => language.audience_code(),
        title => msg!("bingo.player_title").render(language),
        needs_script => msg!("bingo.player_needs_script").render(language),
        texts => Serde(texts),
        style => assets::source("viewer/bingo/page.css"),
        script => assets::joined_script(PLAYER_MODULES),
    };
    let template = assets::source("viewer/bingo/page.html");
    let html = Environment::new().render_named_str("page.html", &template, values).map_err(|error| {
        tracing::error!("the player's page could not be rendered: {error}");
        Refusal::internal()
    })?;
    Ok(HttpResponse::Ok().content_type("text/html; charset=utf-8").body(html))
}
