//! The routes of the preset list, the editor and its pictures.

use actix_web::http::header;
use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::post::{Post, answer};
use super::{App, Reply, blocking, error, no_route, params};
use crate::engine::Refusal;
use crate::host::Lane;
use crate::presets::pictures::{self, PICTURE_MAX_BYTES};
use crate::presets::{Library, Rejected, Save, preview, word_remarks};

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/presets", web::get().to(list))
        .route("/presets/check", web::post().to(check))
        .route("/presets/create", web::post().to(create))
        .route("/presets/{id}/save", web::post().to(save))
        .route("/presets/{id}/restore", web::post().to(restore))
        .route("/pictures", web::post().to(add_picture));
}

/// A preset as the keys of its file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Draft {
    values: Map<String, Value>,
}

async fn list(app: Data<App>) -> Reply {
    Ok(answer(&blocking(move || app.library.list()).await?))
}

async fn check(app: Data<App>, post: Post) -> Reply {
    let Draft { values } = post.fields()?;
    Ok(answer(&blocking(move || preview(&values, app.library.folder(), app.host.language())).await?))
}

async fn create(app: Data<App>, post: Post) -> Reply {
    let Draft { values } = post.fields()?;
    write(&app, post, move |library| Ok(json!({ "id": library.create(&values)? }))).await
}

async fn save(app: Data<App>, id: Path<String>, post: Post) -> Reply {
    let save: Save = post.fields()?;
    write(&app, post, move |library| Ok(json!({ "id": *id, "values": library.save_edit(&id, &save)? }))).await
}

async fn restore(app: Data<App>, id: Path<String>, post: Post) -> Reply {
    post.no_fields()?;
    write(&app, post, move |library| library.restore(&id).map(|()| json!({ "id": *id }))).await
}

/// Writes a file, and answers once the host has been offered it.
async fn write(
    app: &App,
    post: Post,
    change: impl FnOnce(&Library) -> Result<Value, Rejected> + Send + 'static,
) -> Reply {
    let library = app.library.clone();
    let work = async {
        let answer = blocking(move || change(&library)).await??;
        Ok(app.host.run(Lane::Press, move |_| Ok(answer)).await?)
    };
    post.off_host(app, work).await.or_else(|rejected| match rejected {
        Rejected::Refused(refusal) => Err(refusal),
        Rejected::Problems(problems) => {
            let language = app.host.language();
            let first = Refusal { code: "bad_preset", ..Refusal::invalid(problems[0].message.clone()) };
            let body = error::body(&first, word_remarks(&problems, language), language);
            Ok(HttpResponse::BadRequest().json(body))
        }
    })
}

#[derive(Deserialize)]
struct Upload {
    #[serde(default)]
    name: String,
}

async fn add_picture(app: Data<App>, request: HttpRequest, post: Post<PICTURE_MAX_BYTES>) -> Reply {
    let Upload { name } = params(&request)?;
    let (library, bytes) = (app.library.clone(), post.bytes.clone());
    let work = async {
        let picture = blocking(move || pictures::store(library.folder(), &name, &bytes)).await??;
        Ok(json!({ "picture": picture }))
    };
    post.off_host(&app, work).await
}

pub(super) async fn picture(app: Data<App>, name: Path<String>) -> Reply {
    let found = blocking(move || pictures::read(app.library.folder(), &name)).await?;
    let (bytes, format) = found.ok_or_else(no_route)?;
    let mut response = HttpResponse::Ok();
    // Long enough that a page showing one picture many times fetches it once.
    response.insert_header((header::CACHE_CONTROL, "private, max-age=10"));
    Ok(response.content_type(format!("image/{format}")).body(bytes))
}
