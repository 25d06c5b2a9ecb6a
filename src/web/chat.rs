//! The routes that set chat sources up, and the one that bots pass messages through.

use actix_web::web::{self, Data, Path, ServiceConfig};
use serde::Deserialize;
use serde_json::json;

use super::post::{Post, answer};
use super::{App, Reply};
use crate::chat::PassedOn;
use crate::engine::audience::TEXT_MAX;
use crate::engine::{Refusal, names};
use crate::host::done;
use crate::msg;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/chat", web::get().to(status))
        .route("/chat/rewards", web::get().to(rewards))
        .route("/chat/actions", web::get().to(actions))
        .route("/chat/check", web::post().to(check))
        .route("/chat/say", web::post().to(say))
        .route("/chat/message", web::post().to(message))
        .route("/chat/{source}", web::post().to(connect))
        .route("/chat/{source}/{action}", web::post().to(set_up));
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Say {
    text: String,
}

/// The answer tells nothing more, since it may be stored for an idempotency key.
async fn carry_out(app: &App, post: Post, work: impl Future<Output = Result<(), Refusal>>) -> Reply {
    post.off_host(app, async { work.await.map(|()| done()) }).await
}

async fn status(app: Data<App>) -> Reply {
    Ok(answer(&app.chat.status(app.host.language())))
}

async fn rewards(app: Data<App>) -> Reply {
    Ok(answer(&json!({ "rewards": app.chat.existing_rewards().await? })))
}

async fn actions(app: Data<App>) -> Reply {
    Ok(answer(&json!({ "actions": app.chat.actions().await? })))
}

async fn connect(app: Data<App>, source: Path<String>, post: Post) -> Reply {
    let body = post.object()?;
    carry_out(&app, post, app.chat.set_up(&source, "", body)).await
}

async fn set_up(app: Data<App>, path: Path<(String, String)>, post: Post) -> Reply {
    let ((source, action), body) = (path.into_inner(), post.object()?);
    carry_out(&app, post, app.chat.set_up(&source, &action, body)).await
}

async fn check(app: Data<App>, post: Post) -> Reply {
    post.no_fields()?;
    post.off_host(&app, async { Ok(json!({ "complete": app.chat.check().await })) }).await
}

async fn say(app: Data<App>, post: Post) -> Reply {
    let Say { text } = post.fields()?;
    if !(1..=TEXT_MAX).contains(&names::length(&names::tidy(&text))) {
        return Err(Refusal::invalid(msg!("chat.bad_reply", max = TEXT_MAX)));
    }
    let work = async {
        app.chat.say(&text, 0);
        Ok(())
    };
    carry_out(&app, post, work).await
}

async fn message(app: Data<App>, post: Post) -> Reply {
    let message = post.fields::<PassedOn>()?.into_message()?;
    carry_out(&app, post, app.chat.pass_on(message)).await
}
