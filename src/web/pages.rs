//! Renders each page's shell, with its texts. Everything live comes later, over a socket.

use actix_web::http::header;
use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Deserialize;

use super::{App, Reply, assets, no_route, params, words};
use crate::engine::{Refusal, game_names};
use crate::host::{STAGE, TIMERS, WINNERS};
use crate::text::{Language, Texts};

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/", web::get().to(home))
        .route("/panel", web::get().to(panel))
        .route("/overlay/{page}", web::get().to(overlay));
}

async fn home(request: HttpRequest) -> HttpResponse {
    let query = request.query_string();
    let panel = if query.is_empty() { "/panel".into() } else { format!("/panel?{query}") };
    HttpResponse::Found().insert_header((header::LOCATION, panel)).finish()
}

async fn panel(app: Data<App>) -> Reply {
    let mut response = render(&app, "panel/panel.html", "panel", game_names()[0])?;
    // Another site could otherwise frame the panel and trick the host into pressing its buttons.
    response.headers_mut().insert(header::X_FRAME_OPTIONS, header::HeaderValue::from_static("DENY"));
    Ok(response)
}

#[derive(Deserialize)]
struct Wanted {
    game: Option<String>,
}

async fn overlay(app: Data<App>, page: Path<String>, request: HttpRequest) -> Reply {
    let game = match page.as_str() {
        "odds" => params::<Wanted>(&request)?.game.unwrap_or_else(|| STAGE.into()),
        other => other.into(),
    };
    if ![STAGE, TIMERS, WINNERS].contains(&game.as_str()) && !game_names().contains(&game.as_str()) {
        return Err(no_route());
    }
    render(&app, "overlays/overlay.html", &page, &game)
}

fn render(app: &App, template: &str, page: &str, game: &str) -> Reply {
    let is_panel = page == "panel";
    let audience = words::of_overlay(app, if is_panel { STAGE } else { game });
    let look = app.host.feeds().settings().borrow().look.clone();
    let language = if is_panel { look.language } else { look.audience() };
    let texts = if is_panel { language.texts(|_| true) } else { Texts::new() };
    let mut environment = Environment::new();
    environment.set_loader(|path| {
        Ok(assets::embedded(path).map(|file| String::from_utf8_lossy(&file.data).into_owned()))
    });
    let languages: Vec<_> = Language::of_panel().map(|language| (language.code(), language.name())).collect();
    let values = context! {
        languages => Serde(&languages),
        language => language.code(), page, game, games => game_names(),
        texts => Serde(&texts), audience => Serde(&audience),
    };
    let html =
        environment.get_template(template).and_then(|template| template.render(values)).map_err(|error| {
            tracing::error!("{template} could not be rendered: {error}");
            Refusal::internal()
        })?;
    Ok(HttpResponse::Ok().content_type("text/html; charset=utf-8").body(html))
}
