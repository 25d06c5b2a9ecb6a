//! The routes that back up and restore while live. Both go through a file, so memory stays small.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use actix_web::HttpRequest;
use actix_web::web::{self, Data, Payload, ServiceConfig};
use futures_util::StreamExt;
use tempfile::TempDir;

use super::export::send_file;
use super::post::{answer, require_stated_size, too_large};
use super::{App, Reply, blocking, damage};
use crate::backup::{self, Places, Unpacked};
use crate::engine::Refusal;
use crate::host::{Lane, done};
use crate::msg;
use crate::store::{Store, StoreError};

/// A larger backup can still be restored with `glassdrum restore`.
const UPLOAD_MAX_BYTES: u64 = 4 << 30;
const FILE_NAME: &str = "backup.glassdrum";

pub(super) fn routes(config: &mut ServiceConfig) {
    config.route("/backup", web::get().to(create)).route("/restore", web::post().to(restore));
}

fn places(app: &App) -> Places {
    Places { data: app.folder.path().into(), presets: app.library.folder().into() }
}

async fn create(app: Data<App>) -> Reply {
    let places = places(&app);
    let is_in_place = app.database.require_in_place().is_ok();
    let write = move |store: &Store| {
        let scratch = if is_in_place { places.scratch()? } else { TempDir::new()? };
        let path = scratch.path().join(FILE_NAME);
        backup::create(store, &places, &path)?;
        Ok((File::open(path)?, scratch))
    };
    let (file, scratch) = if is_in_place {
        app.read(write).await?
    } else {
        // What was deleted can still be read through the host's own connection, until it quits.
        app.host.run(Lane::Press, move |host| Ok(write(host.store())?)).await?
    };
    send_file(file, FILE_NAME, "application/octet-stream", scratch)
}

async fn restore(app: Data<App>, request: HttpRequest, payload: Payload) -> Reply {
    require_stated_size(&request, UPLOAD_MAX_BYTES)?;
    app.database.require_in_place()?;
    let places = places(&app);
    let scratch = places.scratch().map_err(StoreError::from)?;
    receive(payload, &Unpacked::inbox(&scratch)).await?;
    let unpacked = blocking(move || Unpacked::read(places, scratch)).await??;

    let _alone = app.rewriting_history.lock().await;
    let restored = app.host.run(Lane::Press, move |host| unpacked.restore_live(host)).await;
    // Even after a refusal, which may have come when only some files were left to write.
    offer_files_again(&app).await?;
    restored?;
    damage::show(&app, false);
    Ok(answer(&done()))
}

async fn receive(mut payload: Payload, path: &Path) -> Result<(), Refusal> {
    let mut file = File::create(path).map_err(StoreError::from)?;
    let mut size_bytes = 0;
    while let Some(chunk) = payload.next().await {
        let chunk =
            chunk.map_err(|error| Refusal::invalid(msg!("web.bad_body", detail = error.to_string())))?;
        size_bytes += chunk.len() as u64;
        if size_bytes > UPLOAD_MAX_BYTES {
            return Err(too_large(UPLOAD_MAX_BYTES));
        }
        file.write_all(&chunk).map_err(StoreError::from)?;
    }
    Ok(())
}

/// Tells the host of the presets, theme and sounds as a start would, and waits until it has heard.
async fn offer_files_again(app: &App) -> Result<(), Refusal> {
    let library = app.library.clone();
    let own_look = app.own_look.clone();
    blocking(move || {
        library.propose_all();
        own_look.scan();
    })
    .await?;
    app.host.run(Lane::Press, |_| Ok(())).await
}
