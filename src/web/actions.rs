//! The routes of results' actions: timers, webhooks, the editor's choices and what waits for the host.

use actix_web::HttpResponse;
use actix_web::web::{self, Data, Path, ServiceConfig};
use serde::Deserialize;

use super::post::Post;
use super::{App, Reply, no_route};
use crate::engine::actions::{Called, TimerCommand, check_sent};
use crate::engine::{Refusal, ResultAction, names};
use crate::host::{Lane, done, request};
use crate::msg;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/timers", web::get().to(timers))
        .route("/timers/{id}/{command}", web::post().to(change_timer))
        .route("/actions", web::get().to(waiting))
        .route("/actions/run", web::post().to(run_again))
        .route("/actions/dismiss", web::post().to(dismiss))
        .route("/actions/try", web::post().to(try_out))
        .route("/obs/choices", web::get().to(obs_choices))
        .route("/obs/switch-back", web::post().to(switch_back))
        .route("/obs/give-up", web::post().to(give_up))
        .route("/webhooks", web::get().to(webhooks))
        .route("/webhooks", web::post().to(save_webhook))
        .route("/webhooks/remove", web::post().to(remove_webhook));
}

async fn timers(app: Data<App>) -> Reply {
    Ok(HttpResponse::Ok().json(app.host.run(Lane::Press, |host| Ok(host.timers())).await?))
}

/// What the timer's result has switched in OBS is cancelled or extended with it.
async fn change_timer(app: Data<App>, path: Path<(String, String)>, post: Post) -> Reply {
    let (id, command) = path.into_inner();
    let id = id.parse().map_err(|_| no_route())?;
    let command: TimerCommand = request::command(command, post.object()?)?;
    let (tell_name, name) = tokio::sync::oneshot::channel();
    let reply = post
        .on_host(&app, move |host| {
            let _ = tell_name.send(host.change_agenda(|agenda, now| agenda.change_timer(id, command, now))?);
            Ok(done())
        })
        .await?;
    // A repeated request does no work, and so gives no name.
    match (name.await, command) {
        (Ok(name), TimerCommand::Cancel {}) => app.actions.obs.end(|hold| hold.name == name).await,
        (Ok(name), TimerCommand::Extend { seconds }) => app.actions.obs.extend(&name, seconds).await,
        _ => {}
    }
    Ok(reply)
}

async fn waiting(app: Data<App>) -> Reply {
    Ok(HttpResponse::Ok().json(app.host.run(Lane::Press, |host| Ok(host.actions())).await?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct One {
    id: String,
}

/// Without an id, all of them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OneOrAll {
    id: Option<String>,
}

async fn run_again(app: Data<App>, post: Post) -> Reply {
    let One { id } = post.fields()?;
    post.on_host(&app, move |host| {
        host.change_agenda(|agenda, now| agenda.run_again(&id, now)).map(|()| done())
    })
    .await
}

async fn dismiss(app: Data<App>, post: Post) -> Reply {
    let OneOrAll { id } = post.fields()?;
    post.on_host(&app, move |host| {
        host.change_agenda(|agenda, _| {
            agenda.dismiss(id.as_deref());
            Ok(done())
        })
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trial {
    action: ResultAction,
    #[serde(default)]
    game: String,
    name: Option<String>,
}

async fn try_out(app: Data<App>, post: Post) -> Reply {
    let Trial { action, game, name } = post.fields()?;
    check_sent(std::slice::from_ref(&action))?;
    let language = app.host.language();
    let name = names::person(name.as_deref())?.unwrap_or_else(|| msg!("actions.try_name").render(language));
    let called = Called { name, person: Some(msg!("actions.try_person").render(language)), action };
    post.off_host(&app, async { app.actions.try_out(game, called).await.map(|()| done()) }).await
}

async fn obs_choices(app: Data<App>) -> Reply {
    Ok(HttpResponse::Ok().json(app.actions.obs.choices().await?))
}

async fn switch_back(app: Data<App>, post: Post) -> Reply {
    let OneOrAll { id } = post.fields()?;
    let work = async {
        app.actions.obs.end(|hold| id.as_ref().is_none_or(|id| *id == hold.id)).await;
        Ok::<_, Refusal>(done())
    };
    post.off_host(&app, work).await
}

async fn give_up(app: Data<App>, post: Post) -> Reply {
    post.no_fields()?;
    post.off_host(&app, async { app.actions.obs.forget_overdue().await.map(|()| done()) }).await
}

async fn webhooks(app: Data<App>) -> Reply {
    Ok(HttpResponse::Ok().json(app.actions.webhooks.list().await))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Webhook {
    name: String,
    url: String,
}

async fn save_webhook(app: Data<App>, post: Post) -> Reply {
    let Webhook { name, url } = post.fields()?;
    post.off_host(&app, async { app.actions.webhooks.save(&name, Some(&url)).await.map(|()| done()) }).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
}

async fn remove_webhook(app: Data<App>, post: Post) -> Reply {
    let Named { name } = post.fields()?;
    post.off_host(&app, async { app.actions.webhooks.save(&name, None).await.map(|()| done()) }).await
}
