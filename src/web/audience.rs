//! The routes for what chat does in the games: entry, claims, turns and their options.

use actix_web::HttpRequest;
use actix_web::web::{self, Data, Path, ServiceConfig};
use serde_json::json;

use super::post::{Post, answer};
use super::{App, Reply, params, presses};
use crate::engine::Query;
use crate::engine::audience::describe_replies;
use crate::host::Lane;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/audience", web::get().to(desk))
        .route("/audience/replies", web::get().to(replies))
        .route("/audience/{path}", web::get().to(query))
        .route("/audience/{order}", web::post().to(order));
}

async fn desk(app: Data<App>) -> Reply {
    Ok(answer(&app.host.run(Lane::Press, |host| Ok(host.chat_desk())).await?))
}

async fn query(app: Data<App>, path: Path<String>, request: HttpRequest) -> Reply {
    let query = Query { path: path.into_inner(), params: params(&request)? };
    Ok(answer(&app.host.run(Lane::Chat, move |host| host.chat_query(&query)).await?))
}

async fn replies(app: Data<App>) -> Reply {
    Ok(answer(&json!({ "replies": describe_replies(app.host.audience_language()) })))
}

async fn order(app: Data<App>, name: Path<String>, post: Post) -> Reply {
    let body = post.object()?;
    let pressed = app.host.run(Lane::Press, move |host| host.order(&name, body, post.ticket)).await?;
    presses::answer_when_done(pressed).await
}
