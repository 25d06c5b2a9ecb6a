//! The files that pages load. They are embedded, the same for everyone, and hold nothing private.

use std::borrow::Cow;

use actix_web::body::MessageBody;
use actix_web::http::header;
use actix_web::web::{self, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use rust_embed::{Embed, EmbeddedFile};

use super::{Reply, no_route};
use crate::text::Language;

#[derive(Embed)]
#[folder = "overlays"]
struct OverlayFiles;

#[derive(Embed)]
#[folder = "panel"]
struct PanelFiles;

#[derive(Embed)]
#[folder = "viewer"]
struct ViewerFiles;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/assets/emoji/{emoji}", web::get().to(emoji))
        .route("/assets/fonts/{name}.ttf", web::get().to(font))
        .route("/assets/locales/{code}.json", web::get().to(locale))
        .route("/assets/{path:.+}", web::get().to(file));
}

/// A file by its path in the repository, such as `overlays/overlay.html`.
pub(super) fn embedded(path: &str) -> Option<EmbeddedFile> {
    match path.split_once('/')? {
        ("overlays", rest) => OverlayFiles::get(rest),
        ("panel", rest) => PanelFiles::get(rest),
        ("viewer", rest) => ViewerFiles::get(rest),
        _ => None,
    }
}

/// The text of a file that is known to be embedded.
pub(super) fn source(path: &str) -> String {
    let file = embedded(path).expect("a page's files are embedded");
    // A browser hashes a script after it has dropped carriage returns, which a checkout may add.
    String::from_utf8_lossy(&file.data).replace('\r', "")
}

/// Modules as one readable script, for a page that loads nothing. Each must come after those that it
/// imports, and their top-level names must all differ.
pub(super) fn joined_script(paths: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut script = String::new();
    for path in paths {
        let mut is_in_import = false;
        for line in source(path.as_ref()).lines().chain([""]) {
            // The formatter spreads a long import over several lines, and always ends it with a semicolon.
            if is_in_import || line.starts_with("import ") {
                is_in_import = !line.ends_with(';');
                continue;
            }
            script.push('\n');
            script.push_str(line.strip_prefix("export ").unwrap_or(line));
        }
    }
    script
}

async fn file(request: HttpRequest, path: Path<String>) -> Reply {
    let content_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => return Err(no_route()),
    };
    let file = embedded(&path).ok_or_else(no_route)?;
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..8]));
    let is_cached = request.headers().get(header::IF_NONE_MATCH).is_some_and(|had| had == &tag);
    let mut response = if is_cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    // OBS keeps its cache across our upgrades, so it must ask each time.
    response.insert_header((header::CACHE_CONTROL, "no-cache")).insert_header((header::ETAG, tag));
    Ok(match file.data {
        _ if is_cached => response.finish(),
        Cow::Borrowed(bytes) => response.content_type(content_type).body(bytes),
        Cow::Owned(bytes) => response.content_type(content_type).body(bytes),
    })
}

async fn locale(code: Path<String>) -> Reply {
    let language = Language::find(&code).ok_or_else(no_route)?;
    Ok(HttpResponse::Ok().json(language.texts(|_| true)))
}

async fn font(name: Path<String>) -> Reply {
    match name.as_str() {
        "regular" => Ok(lasting("font/ttf", ttf_noto_sans::REGULAR)),
        "serif" => Ok(lasting("font/ttf", dejavu::serif_condensed::bold())),
        "bold" => Ok(lasting("font/ttf", ttf_noto_sans::BOLD)),
        _ => Err(no_route()),
    }
}

async fn emoji(emoji: Path<String>) -> Reply {
    Ok(lasting("image/svg+xml", super::emoji::svg(&emoji).ok_or_else(no_route)?))
}

fn lasting(content_type: &str, bytes: impl MessageBody + 'static) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(content_type)
        .insert_header((header::CACHE_CONTROL, "max-age=86400"))
        .body(bytes)
}
