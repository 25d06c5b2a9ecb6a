//! A POST's body and idempotency key, and the two ways to carry one out.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::web::{Bytes, BytesMut};
use actix_web::{FromRequest, HttpRequest, HttpResponse};
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::{App, Reply};
use crate::engine::Refusal;
use crate::host::{Answer, Host, Lane, request};
use crate::msg;
use crate::store::Ticket;

const JSON_MAX_BYTES: usize = 2 << 20;
const KEY_MAX_BYTES: usize = 255;

/// Lets requests that are served off the host go one at a time, if they have the same idempotency key.
#[derive(Default)]
pub(super) struct KeysInUse(Mutex<HashMap<String, Weak<tokio::sync::Mutex<()>>>>);

impl KeysInUse {
    fn take(&self, key: &str) -> impl Future<Output = tokio::sync::OwnedMutexGuard<()>> + use<> {
        let mut keys = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        keys.retain(|_, turn| turn.strong_count() > 0);
        let turn = keys.get(key).and_then(Weak::upgrade).unwrap_or_default();
        keys.insert(key.into(), Arc::downgrade(&turn));
        turn.lock_owned()
    }
}

/// A body of at most `MAX_BYTES`, of any content type.
pub(super) struct Post<const MAX_BYTES: usize = JSON_MAX_BYTES> {
    pub bytes: Bytes,
    pub ticket: Option<Ticket>,
}

impl<const MAX_BYTES: usize> FromRequest for Post<MAX_BYTES> {
    type Error = Refusal;
    type Future = LocalBoxFuture<'static, Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let bytes = read_body(&request, payload, MAX_BYTES).await?;
            Ok(Self { ticket: ticket(&request, &bytes)?, bytes })
        })
    }
}

pub(super) fn too_large(max_bytes: u64) -> Refusal {
    Refusal::too_large(msg!("web.too_large", mib = max_bytes >> 20))
}

/// Refuses a body that says it is too large, before any of it is read.
pub(super) fn require_stated_size(request: &HttpRequest, max_bytes: u64) -> Result<(), Refusal> {
    let stated = request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok());
    match stated.and_then(|length| length.parse::<u64>().ok()) {
        Some(length) if length > max_bytes => Err(too_large(max_bytes)),
        _ => Ok(()),
    }
}

async fn read_body(request: &HttpRequest, mut payload: Payload, max_bytes: usize) -> Result<Bytes, Refusal> {
    require_stated_size(request, max_bytes as u64)?;
    let mut bytes = BytesMut::new();
    while let Some(chunk) = payload.next().await {
        let chunk =
            chunk.map_err(|error| Refusal::invalid(msg!("web.bad_body", detail = error.to_string())))?;
        if bytes.len() + chunk.len() > max_bytes {
            return Err(too_large(max_bytes as u64));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.freeze())
}

fn ticket(request: &HttpRequest, body: &[u8]) -> Result<Option<Ticket>, Refusal> {
    let Some(key) = request.headers().get("idempotency-key") else { return Ok(None) };
    let key = str::from_utf8(key.as_bytes()).ok().filter(|key| (1..=KEY_MAX_BYTES).contains(&key.len()));
    let key = key.ok_or_else(|| Refusal::invalid(msg!("web.bad_idempotency_key", max = KEY_MAX_BYTES)))?;
    let address = format!("{}?{}\n", request.path(), request.query_string());
    let fingerprint = Sha256::new().chain_update(address).chain_update(body).finalize().into();
    Ok(Some(Ticket { key: key.into(), fingerprint }))
}

impl<const MAX_BYTES: usize> Post<MAX_BYTES> {
    /// The body as a JSON object. An empty body is an empty object.
    pub fn object(&self) -> Result<Map<String, Value>, Refusal> {
        // PowerShell and Notepad put a byte order mark in front.
        let json = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes).trim_ascii();
        match serde_json::from_slice(json) {
            Ok(Value::Object(fields)) => Ok(fields),
            _ if json.is_empty() => Ok(Map::new()),
            _ => Err(Refusal::invalid(msg!("web.not_an_object"))),
        }
    }

    pub fn fields<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        request::fields(self.object()?)
    }

    pub fn no_fields(&self) -> Result<(), Refusal> {
        self.fields::<request::NoFields>().map(drop)
    }

    /// Does the work on the host, which stores the answer in the work's own transaction.
    pub async fn on_host(
        self,
        app: &App,
        work: impl FnOnce(&mut Host) -> Result<Value, Refusal> + Send + 'static,
    ) -> Reply {
        let ticket = self.ticket;
        Ok(respond(app.host.run(Lane::Press, move |host| host.once(ticket, work)).await?))
    }

    /// Does work that is not the host's, such as writing a file, and then stores the answer.
    pub async fn off_host<E: From<Refusal>>(
        self,
        app: &App,
        work: impl Future<Output = Result<Value, E>>,
    ) -> Result<HttpResponse, E> {
        let Some(ticket) = self.ticket.clone() else { return Ok(answer(&work.await?)) };
        let _alone = app.keys_in_use.take(&ticket.key).await;
        if let Some(first) = app.host.run(Lane::Press, move |host| host.recall(&ticket)).await? {
            return Ok(respond(first));
        }
        let value = work.await?;
        Ok(self.on_host(app, |_| Ok(value)).await?)
    }
}

pub(super) fn answer(value: &Value) -> HttpResponse {
    respond(value.into())
}

pub(super) fn respond(answer: Answer) -> HttpResponse {
    let mut response = if answer.is_lock() { HttpResponse::Accepted() } else { HttpResponse::Ok() };
    response.content_type(header::ContentType::json()).body(answer.0)
}
