//! Downloads of what is in the database, in bounded memory.
//!
//! Invariant: a download is written to a file before any of it is sent. A read that waited for the
//! client would keep the WAL from being emptied for as long as the download was paused.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};

use actix_web::HttpResponse;
use actix_web::body::SizedStream;
use actix_web::http::header::ContentDisposition;
use actix_web::web::{self, Bytes, Data, ServiceConfig};
use futures_util::stream;

use super::{App, Reply};
use crate::store::{Store, StoreError};

const CHUNK_BYTES: u64 = 64 << 10;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.route("/ledger", web::get().to(ledger));
}

async fn ledger(app: Data<App>) -> Reply {
    download(&app, "glassdrum-ledger.jsonl", "application/x-ndjson", |store, sink| {
        store.each_ledger_line(|line| sink.send(line.as_bytes()) && sink.send(b"\n"))
    })
    .await
}

/// Where a download's bytes go.
pub(super) struct Sink {
    file: BufWriter<File>,
    written: io::Result<()>,
}

impl Sink {
    /// False once a write has failed.
    pub fn send(&mut self, bytes: &[u8]) -> bool {
        if self.written.is_ok() {
            self.written = self.file.write_all(bytes);
        }
        self.written.is_ok()
    }

    fn finish(mut self) -> io::Result<File> {
        self.written?;
        self.file.rewind()?;
        Ok(self.file.into_inner()?)
    }
}

/// Answers with what `write` sends, or with why it failed.
pub(super) async fn download(
    app: &App,
    file_name: &str,
    content_type: &str,
    write: impl FnOnce(&Store, &mut Sink) -> Result<(), StoreError> + Send + 'static,
) -> Reply {
    let written = app.read(move |store| {
        let mut sink = Sink { file: BufWriter::new(tempfile::tempfile()?), written: Ok(()) };
        write(store, &mut sink)?;
        Ok(sink.finish()?)
    });
    send_file(written.await?, file_name, content_type, ())
}

/// `owner` is dropped after the file is closed, however the download ends.
pub(super) fn send_file(
    file: File,
    file_name: &str,
    content_type: &str,
    owner: impl Send + 'static,
) -> Reply {
    let size_bytes = file.metadata().map_err(StoreError::from)?.len();
    let chunks = stream::try_unfold((file, owner), async |source| {
        let read_chunk = move || {
            let mut chunk = Vec::new();
            (&source.0).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
            Ok::<_, io::Error>((!chunk.is_empty()).then(|| (Bytes::from(chunk), source)))
        };
        web::block(read_chunk).await.map_err(io::Error::other)?
    });
    let mut response = HttpResponse::Ok();
    response.content_type(content_type).insert_header(ContentDisposition::attachment(file_name));
    Ok(response.body(SizedStream::new(size_bytes, chunks)))
}
