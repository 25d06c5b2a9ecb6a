//! `/api/GAME/…`, the next step and the settings.

use actix_web::HttpRequest;
use actix_web::web::{self, Data, Path, ServiceConfig};
use serde::Deserialize;
use serde_json::json;

use super::post::{Post, answer};
use super::{App, Reply, blocking, no_route, params, presses};
use crate::engine::{Query, Refusal, game_names};
use crate::host::{Action, Lane};

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/settings", web::get().to(settings))
        .route("/settings", web::post().to(change_settings))
        .route("/go", web::get().to(next_step))
        .route("/go", web::post().to(go))
        .route("/{game}", web::get().to(view))
        .route("/{game}/{path:.+}", web::get().to(query))
        .route("/{game}/load", web::post().to(load))
        .route("/{game}/{action}", web::post().to(act));
}

async fn settings(app: Data<App>) -> Reply {
    Ok(answer(&json!({ "settings": *app.host.feeds().settings().borrow() })))
}

async fn change_settings(app: Data<App>, post: Post) -> Reply {
    let (changes, language) = (post.object()?, app.host.language());
    let reply = post.on_host(&app, |host| host.change_settings(changes)).await?;
    if app.host.language() != language {
        // The list of presets carries worded problems.
        blocking(move || app.library.list()).await?;
    }
    Ok(reply)
}

async fn view(app: Data<App>, game: Path<String>) -> Reply {
    Ok(answer(&app.host.run(Lane::Press, move |host| host.view(&game)).await?))
}

async fn query(app: Data<App>, path: Path<(String, String)>, request: HttpRequest) -> Reply {
    let (game, path) = path.into_inner();
    let query = Query { path, params: params(&request)? };
    Ok(answer(&app.host.run(Lane::Press, move |host| host.query(&game, &query)).await?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Load {
    preset: String,
    #[serde(default)]
    confirm: bool,
    #[serde(default)]
    keep_winners_out: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Restart {
    #[serde(default)]
    keep_winners_out: bool,
}

async fn load(app: Data<App>, game: Path<String>, post: Post) -> Reply {
    if !game_names().contains(&game.as_str()) {
        return Err(no_route());
    }
    let Load { preset: id, confirm, keep_winners_out } = post.fields()?;
    let queued = blocking(move || {
        app.library.with_preset(&id, |preset| {
            let preset = preset?;
            let load = move || {
                Action::Load { preset: preset.clone(), confirm }.keeping_winners_out(keep_winners_out)
            };
            let (name, action) = (game.clone(), load());
            app.host.prepare_here(move |host| host.prepare(&name, &action));
            Ok::<_, Refusal>(app.host.run(Lane::Press, move |host| host.press(&game, load(), post.ticket)))
        })
    });
    presses::answer_when_done(queued.await??.await?).await
}

async fn act(app: Data<App>, path: Path<(String, String)>, post: Post) -> Reply {
    let (game, name) = path.into_inner();
    let action = match name.as_str() {
        "restart" => Action::Restart.keeping_winners_out(post.fields::<Restart>()?.keep_winners_out),
        "end" => post.no_fields().map(|()| Action::End)?,
        _ => Action::Command { name, body: post.object()? },
    };
    presses::answer_when_done(presses::press(&app, game, action, post.ticket).await?).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Which {
    game: Option<String>,
}

async fn next_step(app: Data<App>, request: HttpRequest) -> Reply {
    let Which { game } = params(&request)?;
    Ok(answer(&json!(app.host.run(Lane::Press, move |host| host.next_step(game.as_deref())).await?)))
}

async fn go(app: Data<App>, post: Post) -> Reply {
    presses::answer_when_done(presses::go(&app, post.fields()?, post.ticket).await?).await
}
