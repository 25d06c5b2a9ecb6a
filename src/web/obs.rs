//! The routes behind "Add to OBS".

use actix_web::web::{self, Data, ServiceConfig};
use serde_json::json;

use super::keys::Key;
use super::post::{Post, answer};
use super::{App, Reply};
use crate::engine::Refusal;
use crate::host::done;
use crate::msg;
use crate::obs::{Link, Server, Source};

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/obs", web::get().to(status))
        .route("/obs/scenes", web::get().to(scenes))
        .route("/obs/connect", web::post().to(connect))
        .route("/obs/add", web::post().to(add))
        .route("/obs/forget", web::post().to(forget));
}

/// Runs for as long as the server does, and starts afresh when the host connects or forgets OBS.
pub(super) async fn reload_sources(app: Data<App>) {
    loop {
        let keeping = async {
            if let Some(link) = Link::saved(&app.folder) {
                link.keep_sources_loaded(app.network.local.port()).await;
            }
            std::future::pending().await
        };
        tokio::select! {
            () = keeping => {}
            () = app.obs_changed.notified() => {}
        }
    }
}

fn saved(app: &App) -> Result<Link, Refusal> {
    Link::saved(&app.folder).ok_or_else(|| Refusal::conflict("obs_not_connected", msg!("obs.not_connected")))
}

async fn status(app: Data<App>) -> Reply {
    Ok(answer(&json!({ "address": Link::saved(&app.folder).map(|link| link.address) })))
}

async fn scenes(app: Data<App>) -> Reply {
    Ok(answer(&saved(&app)?.scenes().await?))
}

async fn connect(app: Data<App>, post: Post) -> Reply {
    let link: Link = post.fields()?;
    let reply = post.off_host(&app, link.establish(&app.folder)).await?;
    app.obs_changed.notify_one();
    Ok(reply)
}

async fn add(app: Data<App>, post: Post) -> Reply {
    let source: Source = post.fields()?;
    let server =
        Server { local: app.network.local, view_key: app.network.is_open().then(|| app.keys.get(Key::View)) };
    post.off_host(&app, async { Ok(json!({ "created": saved(&app)?.add(&source, &server).await? })) }).await
}

async fn forget(app: Data<App>, post: Post) -> Reply {
    post.no_fields()?;
    let forgetting = async {
        Link::forget(&app.folder)?;
        app.obs_changed.notify_one();
        Ok(done())
    };
    post.off_host(&app, forgetting).await
}
