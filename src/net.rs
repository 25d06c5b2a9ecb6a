//! The way out to other services: their addresses, HTTP calls, WebSockets and the pause between tries.
//!
//! Invariant: nothing is set up before its first use, every wait and every answer has a limit, and a
//! [`Failure`] holds no address or text from outside, so it can be logged and shown without a key in it.

use std::net::IpAddr;
use std::sync::OnceLock;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hyper_util::client::legacy::connect::HttpInfo;
use reqwest::header::{self, HeaderMap};
use reqwest::{Client, Method, RequestBuilder, Upgraded, Url};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::{WebSocketStream, tungstenite};

use crate::msg;
use crate::text::Message;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const CALL_TIMEOUT: Duration = Duration::from_secs(20);

/// The largest HTTP answer or WebSocket message. A full page of YouTube chat is about 3 MB.
pub const ANSWER_BYTES_MAX: usize = 8 << 20;

pub type Socket = WebSocketStream<Upgraded>;
pub use tungstenite::Message as Frame;

/// An outside service, whose address an environment variable can replace.
#[derive(Debug, Clone, Copy)]
pub struct Service {
    pub variable: &'static str,
    pub default: &'static str,
}

impl Service {
    /// The address in force, with no slash at its end.
    pub fn url(self) -> String {
        let replaced = std::env::var(self.variable).ok().filter(|url| !url.trim().is_empty());
        replaced.as_deref().unwrap_or(self.default).trim().trim_end_matches('/').into()
    }
}

/// Why there is no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("{}", self.message())]
    BadAddress,
    #[error("{}", self.message())]
    Unreachable,
    #[error("{}", self.message())]
    TimedOut,
    #[error("{}", self.message())]
    Dropped,
    #[error("{}", self.message())]
    TooLarge,
    #[error("{}", self.message())]
    Garbled,
}

impl Failure {
    /// A clause in lower case, to go inside a sentence that names the service.
    pub fn message(&self) -> Message {
        match self {
            Self::BadAddress => msg!("net.bad_address"),
            Self::Unreachable => msg!("net.unreachable"),
            Self::TimedOut => msg!("net.timed_out"),
            Self::Dropped => msg!("net.dropped"),
            Self::TooLarge => msg!("net.too_large"),
            Self::Garbled => msg!("net.garbled"),
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            Self::TimedOut
        } else if error.is_builder() {
            Self::BadAddress
        } else if error.is_connect() {
            Self::Unreachable
        } else {
            Self::Dropped
        }
    }
}

impl From<tungstenite::Error> for Failure {
    fn from(error: tungstenite::Error) -> Self {
        match error {
            tungstenite::Error::Url(_) | tungstenite::Error::HttpFormat(_) => Self::BadAddress,
            tungstenite::Error::Capacity(_) => Self::TooLarge,
            tungstenite::Error::Http(_) | tungstenite::Error::Utf8(_) => Self::Garbled,
            _ => Self::Dropped,
        }
    }
}

/// An HTTP answer of any status, read whole.
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_slice(&self.body).map_err(|_| Failure::Garbled)
    }
}

/// Makes one HTTP call: `call(Method::GET, &url, |request| request.query(&[("id", id)]))`.
///
/// Redirects are not followed, since they would take a key in a header to another host.
pub async fn call(
    method: Method,
    url: &str,
    fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
) -> Result<Answer, Failure> {
    let url = Url::parse(url).map_err(|_| Failure::BadAddress)?;
    let mut response = fill(client_for(&url)?.request(method, url)).send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > ANSWER_BYTES_MAX {
            return Err(Failure::TooLarge);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Answer { status: response.status().as_u16(), headers: std::mem::take(response.headers_mut()), body })
}

/// Opens a `ws://` or `wss://` address.
pub async fn connect(url: &str) -> Result<Socket, Failure> {
    Ok(connect_from(url).await?.0)
}

/// The same, with this computer's address as the other end sees it.
///
/// The socket begins as an HTTP call. It therefore takes the system's proxy, trusts what the system
/// trusts, and tries IPv6 and IPv4 side by side.
pub async fn connect_from(url: &str) -> Result<(Socket, Option<IpAddr>), Failure> {
    let rest = url.strip_prefix("ws").ok_or(Failure::BadAddress)?;
    let url = Url::parse(&format!("http{rest}")).map_err(|_| Failure::BadAddress)?;
    let key = generate_key();
    // A plain socket leads to OBS or Streamer.bot, on this computer or one beside it.
    let request = client(url.scheme() == "http")?
        .get(url)
        .header(header::CONNECTION, "Upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, "13")
        .header(header::SEC_WEBSOCKET_KEY, &key);
    let response = request.send().await?;
    let accept = response.headers().get(header::SEC_WEBSOCKET_ACCEPT);
    if response.status() != 101 || accept.is_none_or(|accept| *accept != derive_accept_key(key.as_bytes())) {
        return Err(Failure::Garbled);
    }
    let own_ip = response.extensions().get::<HttpInfo>().map(|info| info.local_addr().ip());
    let limit = Some(ANSWER_BYTES_MAX);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let socket =
        WebSocketStream::from_raw_socket(response.upgrade().await?, Role::Client, Some(config)).await;
    Ok((socket, own_ip))
}

/// The answer to the password challenge of OBS, which Streamer.bot has adopted.
pub fn password_proof(password: &str, salt: &str, challenge: &str) -> String {
    let digest = |text: String| BASE64_STANDARD.encode(Sha256::digest(text));
    digest(digest(format!("{password}{salt}")) + challenge)
}

/// A server on this computer is spoken to directly, whatever proxy the system names.
fn client_for(url: &Url) -> Result<&'static Client, Failure> {
    client(url.scheme() == "http" && matches!(url.host_str(), Some("127.0.0.1" | "[::1]" | "localhost")))
}

fn client(is_local: bool) -> Result<&'static Client, Failure> {
    static CLIENTS: [OnceLock<Client>; 2] = [const { OnceLock::new() }; 2];
    let slot = &CLIENTS[usize::from(is_local)];
    if let Some(client) = slot.get() {
        return Ok(client);
    }
    choose_cryptography();
    let builder = Client::builder()
        .user_agent(concat!("glassdrum/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .http1_title_case_headers()
        .connect_timeout(CONNECT_TIMEOUT)
        .timeout(CALL_TIMEOUT);
    let builder = if is_local { builder.no_proxy().tls_certs_only([]) } else { builder };
    let client = builder.build().map_err(|_| Failure::Unreachable)?;
    Ok(slot.get_or_init(|| client))
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds without cmake or nasm")]
fn choose_cryptography() {
    // It fails only when the choice has been made already.
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// Pauses between tries that double from `first` up to `longest`.
#[derive(Debug, Clone)]
pub struct Backoff {
    first: Duration,
    longest: Duration,
    failures: u32,
}

impl Backoff {
    pub const fn new(first: Duration, longest: Duration) -> Self {
        Self { first, longest, failures: 0 }
    }

    /// Counts a failure and gives the pause before the next try.
    pub fn next_pause(&mut self) -> Duration {
        let pause = self.first.saturating_mul(2u32.saturating_pow(self.failures)).min(self.longest);
        self.failures = self.failures.saturating_add(1);
        pause
    }

    pub async fn wait(&mut self) {
        tokio::time::sleep(self.next_pause()).await;
    }

    pub fn reset(&mut self) {
        self.failures = 0;
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[test]
    fn pauses_double_up_to_the_longest_and_start_again_after_a_success() {
        let mut backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(5));
        let pauses: Vec<u64> = (0..100).map(|_| backoff.next_pause().as_secs()).collect();
        assert_eq!((&pauses[..4], pauses[99]), (&[1, 2, 4, 5][..], 5));
        backoff.reset();
        assert_eq!(backoff.next_pause().as_secs(), 1);
    }

    /// Calls a server that answers with `length` bytes, having promised `promised`.
    async fn fetch(promised: usize, length: usize) -> Result<Answer, Failure> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/?key=secret", listener.local_addr().unwrap());
        tokio::spawn(async move {
            let (mut stream, _) = listener.accept().await.unwrap();
            let _ = stream.read(&mut [0; 1024]).await;
            let head = format!("HTTP/1.1 404 Not Found\r\ncontent-length: {promised}\r\n\r\n");
            let _ = stream.write_all(&[head.into_bytes(), vec![b'1'; length]].concat()).await;
        });
        call(Method::GET, &url, |request| request).await
    }

    #[tokio::test]
    async fn an_answer_is_read_whole_or_not_at_all() {
        let answer = fetch(2, 2).await.unwrap();
        assert_eq!((answer.status, answer.json::<u8>()), (404, Ok(11)));
        assert_eq!(fetch(9, 2).await.err(), Some(Failure::Dropped));
        assert_eq!(fetch(ANSWER_BYTES_MAX + 1, ANSWER_BYTES_MAX + 1).await.err(), Some(Failure::TooLarge));
    }
}
