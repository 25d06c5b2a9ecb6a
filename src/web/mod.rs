//! The HTTP server. Handlers read a request, pass it on and answer; the rules are elsewhere.

mod access;
mod actions;
mod assets;
mod audience;
mod backup;
mod bingo;
mod chat;
mod damage;
mod emoji;
mod error;
mod export;
mod games;
mod history;
mod import;
mod keys;
mod look;
mod network;
mod obs;
mod pages;
mod post;
mod presets;
mod presses;
mod proof;
mod qr;
mod rehearsal;
mod relay;
mod retention;
mod server;
mod sockets;
mod triggers;
mod winners;
mod wins;
mod words;

pub use keys::{Key, Keys};
pub use server::{bind, serve};

use std::sync::Arc;

use actix_web::middleware::from_fn;
use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::watch;

use crate::actions::Actions;
use crate::chat::Chat;
use crate::engine::Refusal;
use crate::host::HostHandle;
use crate::msg;
use crate::presets::{Library, OwnLook};
use crate::store::{DataFolder, Location, Store, StoreError};

type Reply = Result<HttpResponse, Refusal>;

/// What every handler can reach.
pub struct App {
    pub host: HostHandle,
    pub chat: Chat,
    pub actions: Actions,
    pub library: Arc<Library>,
    own_look: Arc<OwnLook>,
    pub folder: Arc<DataFolder>,
    database: Location,
    /// Held by a restore and by "Export and drop", each of which relies on the history staying as it is.
    rewriting_history: tokio::sync::Mutex<()>,
    pub keys: Keys,
    pub network: network::Network,
    presses: triggers::Presses,
    /// Set to true to close the sockets and stop the server.
    pub quitting: watch::Sender<bool>,
    audience: sockets::Audience,
    keys_in_use: post::KeysInUse,
    /// The host has connected or forgotten OBS.
    obs_changed: tokio::sync::Notify,
}

impl App {
    pub fn new(
        host: HostHandle,
        library: Arc<Library>,
        folder: Arc<DataFolder>,
        listeners: &[std::net::TcpListener],
    ) -> std::io::Result<Self> {
        let chat = crate::chat::start(folder.clone(), &host)?;
        Ok(Self {
            database: Location::of(&folder.database()),
            rewriting_history: tokio::sync::Mutex::default(),
            keys: Keys::read(&folder)?,
            network: network::Network::new(listeners)?,
            presses: triggers::Presses::default(),
            own_look: OwnLook::watch(folder.path(), host.clone()),
            actions: Actions::new(host.clone(), chat.clone(), &folder),
            chat,
            audience: sockets::Audience::new(host.feeds()),
            quitting: watch::Sender::new(false),
            obs_changed: tokio::sync::Notify::new(),
            keys_in_use: post::KeysInUse::default(),
            host,
            library,
            folder,
        })
    }

    /// Reads the database on a connection and thread of its own.
    async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let database = self.database.clone();
        Ok(blocking(move || read(&database.reader()?)).await??)
    }
}

#[cfg(test)]
pub(crate) fn add_page_types(types: &mut crate::page_types::PageTypes) {
    types.add::<error::ErrorAnswer>();
    types.add::<network::Access>();
    types.add::<words::WordList>();
}

fn routes(config: &mut ServiceConfig) {
    let private = web::scope("/api")
        .wrap(from_fn(access::require_token))
        .configure(actions::routes)
        .configure(audience::routes)
        .configure(rehearsal::routes)
        .configure(backup::routes)
        .configure(chat::routes)
        .configure(bingo::routes)
        .configure(export::routes)
        .configure(history::routes)
        .configure(import::routes)
        .configure(look::routes)
        .configure(network::routes)
        .configure(obs::routes)
        .configure(presets::routes)
        .route("/rounds/{id}/proof", web::get().to(proof::of_round))
        .route("/rounds/{id}/proof/contents", web::get().to(proof::contents))
        .configure(retention::routes)
        .configure(qr::routes)
        .configure(words::routes)
        .configure(wins::routes)
        .route("/quit", web::post().to(quit))
        // Last, since its paths match any name.
        .configure(games::routes);
    let public = web::scope("")
        .wrap(from_fn(access::require_view_key))
        .route("/ws", web::get().to(sockets::overlay))
        .route("/look/texts.json", web::get().to(words::overlay_texts))
        .route("/look/fonts/{name}", web::get().to(look::font))
        .route("/look/{name:.+}", web::get().to(look::file))
        .route("/pictures/{name:.+}", web::get().to(presets::picture))
        .route("/winners.json", web::get().to(wins::board))
        .route("/verify", web::get().to(proof::verify_page))
        .configure(pages::routes);
    config
        .service(
            web::resource("/api/health")
                .wrap(from_fn(access::require_view_key))
                .get(health)
                .head(health)
                .default_service(web::to(nothing_here)),
        )
        .route("/api/ws", web::get().to(sockets::panel))
        .service(private)
        .route(&format!("{}{{name}}", triggers::PREFIX), web::route().to(triggers::press))
        .configure(assets::routes)
        .service(public)
        .default_service(web::to(nothing_here));
}

async fn nothing_here() -> Reply {
    Err(no_route())
}

async fn health() -> HttpResponse {
    HttpResponse::Ok().json(json!({ "ok": true, "version": env!("CARGO_PKG_VERSION") }))
}

async fn quit(app: Data<App>, post: post::Post) -> Reply {
    post.no_fields()?;
    app.quitting.send_replace(true);
    Ok(HttpResponse::Ok().json(crate::host::done()))
}

fn no_route() -> Refusal {
    Refusal::not_found(msg!("web.no_route"))
}

/// The request's query string.
fn params<T: DeserializeOwned>(request: &HttpRequest) -> Result<T, Refusal> {
    parse_query(request.query_string())
}

fn parse_query<T: DeserializeOwned>(query: &str) -> Result<T, Refusal> {
    web::Query::<T>::from_query(query)
        .map(web::Query::into_inner)
        .map_err(|error| Refusal::invalid(msg!("web.bad_query", detail = error.to_string())))
}

/// Runs slow work, such as reading files, where it holds up no socket.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
    web::block(work).await.map_err(|_| Refusal::internal())
}
