//! The page that checks a ledger: at `/verify`, and as one file that carries a round's records.
//!
//! Invariant: a proof loads nothing, and its own Content-Security-Policy holds it to that.

use std::ops::RangeInclusive;

use actix_web::HttpResponse;
use actix_web::web::{Data, Path};
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde_json::json;

use super::export::download;
use super::{App, Reply, assets, no_route, words};
use crate::engine::Refusal;
use crate::host::Lane;
use crate::text::{Place, place_of};
use crate::{ledger, msg};

/// The page's modules, each after those that it imports. Their top-level names must all differ.
const MODULES: [&str; 10] =
    ["sha256", "sampler", "records", "audit", "questions", "parts", "story", "sections", "unpack", "page"];
const HTML: &str = "text/html; charset=utf-8";
const END: &str = "\n</body>\n</html>\n";

pub(super) async fn verify_page(app: Data<App>) -> Reply {
    Ok(HttpResponse::Ok().content_type(HTML).body(opening(&app, None)? + END))
}

/// A round, its title, and the records that prove it.
async fn find(app: &App, id: &str) -> Result<(u64, String, RangeInclusive<u64>), Refusal> {
    let round: u64 = id.parse().map_err(|_| no_route())?;
    let last_shown = app.host.run(Lane::Press, |host| host.last_shown()).await?;
    let found =
        app.read(move |store| Ok((store.round_title(round)?, store.proof_records(round, last_shown)?)));
    let (title, records) = found.await?;
    let title = title.ok_or_else(|| Refusal::not_found(msg!("proof.no_round")))?;
    let records = records.ok_or_else(|| Refusal::conflict("no_draws", msg!("proof.nothing")))?;
    Ok((round, title, records))
}

/// What the proof holds of other rounds, for the host to read before publishing it.
pub(super) async fn contents(app: Data<App>, id: Path<String>) -> Reply {
    let (round, _, records) = find(&app, &id).await?;
    Ok(HttpResponse::Ok().json(app.read(move |store| store.proof_contents(round, &records)).await?))
}

pub(super) async fn of_round(app: Data<App>, id: Path<String>) -> Reply {
    let (round, title, records) = find(&app, &id).await?;
    let opening = opening(&app, Some((round, &title)))? + "\n<pre id=\"records\" hidden>";
    download(&app, &format!("glassdrum-proof-{round}.html"), HTML, move |store, sink| {
        sink.send(opening.as_bytes());
        let mut packer = ledger::Packer::default();
        store.each_line_in(&records, |line| {
            let line = packer.pack(line);
            sink.send(line.replace('&', "&amp;").replace('<', "&lt;").as_bytes()) && sink.send(b"\n")
        })?;
        sink.send(format!("</pre>{END}").as_bytes());
        Ok(())
    })
    .await
}

/// The page up to where a proof's records go.
fn opening(app: &App, round: Option<(u64, &str)>) -> Result<String, Refusal> {
    let is_used = |key: &str| {
        place_of(key) == Place::Viewer && (key.starts_with("proof.") || key.starts_with("verify."))
    };
    let texts = words::in_every_language(app, is_used);
    let language = app.host.audience_language();
    let own_modules = MODULES.map(|name| format!("viewer/proof/{name}.js"));
    let modules = ["overlays/shared/message.js".to_owned()].into_iter().chain(own_modules);
    let script = round.map(|_| assets::joined_script(modules));
    let values = context! {
        language => language.audience_code(),
        title => round.map_or_else(|| msg!("proof.title").render(language), |(_, title)| title.into()),
        needs_script => msg!("proof.needs_script").render(language),
        given => Serde(json!({ "texts": texts, "round": round.map(|(id, title)| json!({ "id": id, "title": title })) })),
        style => assets::source("viewer/proof/verify.css"),
        script_hash => script.as_ref().map(|script| BASE64_STANDARD.encode(ledger::hash(script.as_bytes()))),
        script,
    };
    Environment::new()
        .render_named_str("verify.html", &assets::source("viewer/proof/verify.html"), values)
        .map_err(|error| {
            tracing::error!("the proof page could not be rendered: {error}");
            Refusal::internal()
        })
}
