//! Copies a feed to one WebSocket.
//!
//! `actix-ws` queues what is sent, so a page that had stalled would work through stale views. Here the
//! connection's own task reads the feed, and only when it has room to write: nothing piles up, and such a
//! page skips to the latest view.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use actix_http::ws::{OpCode, Parser};
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::web::{Bytes, BytesMut, Payload};
use actix_web::{HttpRequest, HttpResponse, rt};
use actix_ws::{CloseCode, Message, MessageStream, Session};
use futures_util::stream::{self, LocalBoxStream, StreamExt};
use tokio::sync::oneshot;

use super::App;
use crate::engine::Refusal;
use crate::host::Subscription;
use crate::msg;

/// Pages send nothing but the token.
const FRAME_MAX_BYTES: usize = 1024;
/// A page that has stopped reading would never make room for the closing frame.
const CLOSE_WAIT: Duration = Duration::from_secs(1);

/// A socket that is sent nothing until [`Relay::run`].
pub(super) struct Relay {
    pub incoming: MessageStream,
    session: Session,
    start: oneshot::Sender<Subscription>,
}

impl Relay {
    pub fn open(request: &HttpRequest, payload: Payload) -> Result<(HttpResponse, Self), Refusal> {
        let (response, session, incoming) =
            actix_ws::handle(request, payload).map_err(|_| Refusal::invalid(msg!("web.not_a_socket")))?;
        let (start, started) = oneshot::channel();
        let feed = stream::once(started).flat_map(stream::iter).flat_map(frames).fuse().boxed_local();
        let response = response.map_body(|_, control| Outgoing { control, feed }.boxed());
        Ok((response, Self { incoming: incoming.max_frame_size(FRAME_MAX_BYTES), session, start }))
    }

    /// Sends the feed until either side is done, or the key that let the page in is reset.
    pub async fn run(self, app: &App, subscription: Subscription, revoked: impl Future<Output = ()>) {
        let Self { mut incoming, mut session, start } = self;
        // A connection that has gone is noticed below.
        let _ = start.send(subscription);
        let listen = async {
            loop {
                match incoming.recv().await?.ok()? {
                    Message::Ping(bytes) => session.pong(&bytes).await.ok()?,
                    Message::Close(_) => return Some(()),
                    _ => {}
                }
            }
        };
        let mut quitting = app.quitting.subscribe();
        tokio::select! {
            () = revoked => {}
            _ = listen => {}
            _ = quitting.wait_for(|quitting| *quitting) => {}
        }
        close(session, CloseCode::Away).await;
    }

    pub async fn close(self, code: CloseCode) {
        close(self.session, code).await;
    }
}

async fn close(session: Session, code: CloseCode) {
    let _ = rt::time::timeout(CLOSE_WAIT, session.close(Some(code.into()))).await;
}

fn frames(subscription: Subscription) -> impl stream::Stream<Item = Bytes> {
    stream::unfold(subscription, async |mut subscription| {
        let mut frames = BytesMut::new();
        for message in subscription.next().await {
            Parser::write_message(&mut frames, message.as_bytes(), OpCode::Text, true, false);
        }
        Some((frames.freeze(), subscription))
    })
}

/// All that a socket is sent. Each piece is whole frames, so the two sources can take turns.
struct Outgoing {
    /// Pongs and the closing frame. The socket ends when this does.
    control: BoxBody,
    feed: LocalBoxStream<'static, Bytes>,
}

impl MessageBody for Outgoing {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        BodySize::Stream
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        if let Poll::Ready(control) = Pin::new(&mut self.control).poll_next(context) {
            return Poll::Ready(control);
        }
        match self.feed.poll_next_unpin(context) {
            Poll::Ready(Some(frames)) => Poll::Ready(Some(Ok(frames))),
            _ => Poll::Pending,
        }
    }
}
