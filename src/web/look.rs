//! The routes of the host's own style sheet, sounds and fonts.

use actix_web::web::{self, Bytes, Data, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use serde_json::json;

use super::post::{Post, answer};
use super::{App, Reply, blocking, no_route, params};
use crate::host::{Lane, done};
use crate::presets::LOOK_FILE_MAX_BYTES;
use crate::presets::fonts::{self, FONT_MAX_BYTES};

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/look", web::get().to(places))
        .route("/fonts", web::post().to(add_font))
        .route("/sounds/{cue}", web::post().to(set_sound))
        .route("/sounds/{cue}/remove", web::post().to(remove_sound));
}

pub(super) async fn file(app: Data<App>, name: Path<String>) -> Reply {
    let (bytes, content_type) = blocking(move || app.own_look.read(&name)).await?.ok_or_else(no_route)?;
    Ok(HttpResponse::Ok().content_type(content_type).body(bytes))
}

pub(super) async fn font(app: Data<App>, name: Path<String>) -> Reply {
    let found = blocking(move || fonts::read(app.own_look.data_folder(), &name)).await?;
    let (bytes, format) = found.ok_or_else(no_route)?;
    Ok(HttpResponse::Ok().content_type(format!("font/{format}")).body(bytes))
}

#[derive(Deserialize)]
struct Upload {
    #[serde(default)]
    name: String,
}

async fn add_font(app: Data<App>, request: HttpRequest, post: Post<FONT_MAX_BYTES>) -> Reply {
    let Upload { name } = params(&request)?;
    let (own_look, bytes) = (app.own_look.clone(), post.bytes.clone());
    let work = async {
        let file = blocking(move || fonts::store(own_look.data_folder(), &name, &bytes)).await??;
        Ok(json!({ "font_file": file }))
    };
    post.off_host(&app, work).await
}

async fn places(app: Data<App>) -> HttpResponse {
    let whole = |path| std::path::absolute(&path).unwrap_or(path).display().to_string();
    let (theme, sounds) = (app.own_look.theme_file(), app.own_look.sounds_folder());
    answer(&json!({ "theme_file": whole(theme), "sounds_folder": whole(sounds) }))
}

async fn set_sound(app: Data<App>, cue: Path<String>, post: Post<LOOK_FILE_MAX_BYTES>) -> Reply {
    let bytes = post.bytes.clone();
    change_sound(&app, cue.into_inner(), Some(bytes), post).await
}

async fn remove_sound(app: Data<App>, cue: Path<String>, post: Post<LOOK_FILE_MAX_BYTES>) -> Reply {
    post.no_fields()?;
    change_sound(&app, cue.into_inner(), None, post).await
}

/// Answers once the host has told the overlays.
async fn change_sound(
    app: &App,
    cue: String,
    bytes: Option<Bytes>,
    post: Post<LOOK_FILE_MAX_BYTES>,
) -> Reply {
    let own_look = app.own_look.clone();
    let work = async {
        blocking(move || own_look.set_sound(&cue, bytes.as_deref())).await??;
        app.host.run(Lane::Press, |_| Ok(done())).await
    };
    post.off_host(app, work).await
}
