//! Previewing and importing a list of entrants. Invariant: files are read one at a time, on a thread of
//! their own, and the host is asked only once a whole list is in hand.

use actix_web::HttpRequest;
use actix_web::web::{self, Bytes, Data, ServiceConfig};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::Mutex;

use super::post::{Post, answer};
use super::{App, Reply, blocking, parse_query};
use crate::engine::picker::{Command, Picker};
use crate::engine::{Game, Refusal, Turn};
use crate::import::{self, Choices, FILE_BYTES_MAX, Reading};

/// A file at the limits takes hundreds of megabytes to read.
static READER: Mutex<()> = Mutex::const_new(());

pub(super) fn routes(config: &mut ServiceConfig) {
    config.route("/picker/preview", web::post().to(preview)).route("/picker/import", web::post().to(take));
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Upload {
    name: String,
    add: bool,
    /// How many entrants a preview lists.
    first: Option<u8>,
    /// The amount of money that earns one ticket.
    per_ticket: Option<String>,
}

/// Splits the query string in two, since a flattened struct can neither parse numbers from text nor
/// refuse an unknown field.
fn options(request: &HttpRequest) -> Result<(Upload, Choices), Refusal> {
    let is_upload =
        |pair: &&str| matches!(pair.split('=').next(), Some("name" | "add" | "first" | "per_ticket"));
    let (upload, choices): (Vec<_>, Vec<_>) = request.query_string().split('&').partition(is_upload);
    Ok((parse_query(&upload.join("&"))?, parse_query(&choices.join("&"))?))
}

/// Reads a file, and has `keep` take what is wanted on the same thread.
async fn read<T: Send + 'static>(
    bytes: Bytes,
    upload: Upload,
    choices: Choices,
    keep: impl FnOnce(Reading) -> T + Send + 'static,
) -> Result<T, Refusal> {
    let turn = READER.lock().await;
    blocking(move || {
        let _turn = turn;
        keep(import::read_priced(&bytes, &upload.name, &choices, upload.per_ticket.as_deref()))
    })
    .await
}

async fn preview(app: Data<App>, request: HttpRequest, post: Post<FILE_BYTES_MAX>) -> Reply {
    let ((upload, choices), language) = (options(&request)?, app.host.language());
    let first = upload.first;
    let keep = move |reading: Reading| match first {
        Some(first) => json!(reading.describe(language, first.into())),
        None => reading.preview(language),
    };
    Ok(answer(&read(post.bytes, upload, choices, keep).await?))
}

async fn take(app: Data<App>, request: HttpRequest, mut post: Post<FILE_BYTES_MAX>) -> Reply {
    let ((upload, choices), language) = (options(&request)?, app.host.language());
    let add = upload.add;
    let keep = move |reading: Reading| (reading.describe(language, 0).remarks, reading.entrants);
    let (remarks, entrants) = read(std::mem::take(&mut post.bytes), upload, choices, keep).await?;
    let decide = move |picker: &Picker, turn: &mut Turn| {
        // A script sees no preview, so it is told of guesses and skipped rows here.
        turn.answer(remarks);
        picker.decide(Command::Import { entrants: entrants?, add }, turn)
    };
    post.on_host(&app, |host| host.play(false, Vec::new(), decide)).await
}
