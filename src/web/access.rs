//! Who may ask for what.
//!
//! Any web page that the streamer has open can send requests to this computer. So `Host` and `Origin`
//! are checked on every route, and secrets travel in a header that no browser adds by itself.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::ConnectionType;
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpRequest};

use super::keys::Key;
use super::server::{Admission, CONNECTIONS_MAX};
use super::{App, damage, error, params, triggers};
use crate::engine::{Fault, Refusal};
use crate::msg;

/// Scripts come from our own files alone. Inline styles stay open, since OBS adds the streamer's CSS so.
const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; media-src 'self' data: blob:; font-src 'self' data:; object-src 'none'; \
    base-uri 'none'; form-action 'none'";

/// The address that a connection reached us on.
pub(super) struct OwnAddress(pub SocketAddr);

fn app(request: &HttpRequest) -> &App {
    request.app_data::<Data<App>>().expect("the server registers the app")
}

fn header_text(request: &HttpRequest, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Wraps every route: refuses foreign requests, words refusals, and adds the protective headers.
pub(super) async fn guard(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<BoxBody>, Error> {
    let is_one_too_many = request.conn_data::<Admission>().is_some_and(Admission::is_refused);
    let verdict = match is_one_too_many {
        true => {
            Err(Refusal::unavailable("overloaded", msg!("web.too_many_connections", max = CONNECTIONS_MAX)))
        }
        false => require_own_site(request.request()),
    };
    let mut response = pass(verdict, request, next).await?;
    if let Some(refusal) = response.response().error().and_then(Error::as_error::<Refusal>) {
        damage::notice(app(response.request()), refusal);
        let worded = error::respond(refusal, app(response.request()).host.language());
        response = response.into_response(worded);
    }
    if is_one_too_many {
        response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
    }
    if is_trigger(response.request()) {
        let headers = response.headers_mut();
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
        headers.insert(header::CROSS_ORIGIN_RESOURCE_POLICY, HeaderValue::from_static("cross-origin"));
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CROSS_ORIGIN_RESOURCE_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        if !response.headers().contains_key(&name) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
    }
    Ok(response)
}

pub(super) async fn require_token(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<BoxBody>, Error> {
    let verdict = has_token(request.request()).then_some(());
    pass(verdict.ok_or_else(|| unauthorized(msg!("web.needs_token"))), request, next).await
}

pub(super) async fn require_view_key(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<BoxBody>, Error> {
    let http = request.request();
    let has_key = || {
        let given = params::<HashMap<String, String>>(http).unwrap_or_default();
        given.get("key").is_some_and(|key| app(http).keys.accepts(Key::View, key))
    };
    let verdict = (is_local(http) || has_key() || has_token(http)).then_some(());
    pass(verdict.ok_or_else(|| unauthorized(msg!("web.needs_view_key"))), request, next).await
}

async fn pass(
    verdict: Result<(), Refusal>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<BoxBody>, Error> {
    match verdict {
        Ok(()) => Ok(next.call(request).await?.map_into_boxed_body()),
        Err(refusal) => Ok(request.error_response(refusal)),
    }
}

pub(super) fn unauthorized(message: crate::text::Message) -> Refusal {
    Refusal { fault: Fault::Unauthorized, code: "unauthorized", message }
}

pub(super) fn is_local(request: &HttpRequest) -> bool {
    request.peer_addr().is_some_and(|peer| peer.ip().to_canonical().is_loopback())
}

/// Some Stream Deck plugins are web pages, so these alone are open to any origin.
fn is_trigger(request: &HttpRequest) -> bool {
    request.path().starts_with(triggers::PREFIX)
}

fn has_token(request: &HttpRequest) -> bool {
    let credentials = header_text(request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    credentials.is_some_and(|(scheme, token)| {
        scheme.eq_ignore_ascii_case("bearer") && app(request).keys.accepts(Key::Token, token)
    })
}

fn require_own_site(request: &HttpRequest) -> Result<(), Refusal> {
    let forbidden = |message| Err(Refusal { fault: Fault::Forbidden, code: "forbidden", message });
    let own = request.conn_data::<OwnAddress>().map(|own| own.0);
    let host = header_text(request, header::HOST).unwrap_or_default();
    let Some(own) = own.filter(|own| is_own_name(split_port(host).0, own.ip())) else {
        return forbidden(msg!("web.foreign_host"));
    };
    let is_own_origin = |origin: &str| {
        origin.strip_prefix("http://").is_some_and(|authority| {
            let (name, port) = split_port(authority);
            // On another computer, "localhost" is that computer.
            authority == host
                || own.ip().is_loopback() && is_own_name(name, own.ip()) && port == Some(own.port())
        })
    };
    match header_text(request, header::ORIGIN) {
        Some(origin) if !is_own_origin(origin) && !is_trigger(request) => {
            forbidden(msg!("web.foreign_origin"))
        }
        _ => Ok(()),
    }
}

fn split_port(authority: &str) -> (&str, Option<u16>) {
    let parts = authority.rsplit_once(':').and_then(|(name, port)| Some((name, Some(port.parse().ok()?))));
    parts.unwrap_or((authority, None))
}

/// Only names that no outside DNS server can point at us.
fn is_own_name(name: &str, own: IpAddr) -> bool {
    let address = name.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>();
    name.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|address| address.is_loopback() || address == own.to_canonical())
}

#[cfg(test)]
mod tests;
