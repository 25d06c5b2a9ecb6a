//! A WebSocket server whose connections a test can write to, silence and cut.

use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tungstenite::handshake::server::Request;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use super::http::listen;

pub struct Peer {
    /// Its place among the server's connections, from 0.
    pub number: usize,
    pub query: String,
    writer: Mutex<WebSocket<TcpStream>>,
    heard: Mutex<Vec<String>>,
    is_silent: AtomicBool,
}

impl Peer {
    pub fn send(&self, frame: &str) {
        if !self.is_silent.load(Ordering::SeqCst) {
            let _ = self.writer.lock().unwrap().send(Message::text(frame));
        }
    }

    /// Each line that the program has sent.
    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().clone()
    }

    /// Stays open and sends nothing more, like a connection whose route is gone.
    pub fn fall_silent(&self) {
        self.is_silent.store(true, Ordering::SeqCst);
    }

    pub fn cut(&self) {
        let _ = self.writer.lock().unwrap().get_ref().shutdown(Shutdown::Both);
    }
}

#[derive(Clone)]
pub struct Sockets {
    pub url: String,
    peers: Arc<Mutex<Vec<Arc<Peer>>>>,
}

impl Sockets {
    /// `greet` is called when a connection opens, and `answer` with each line that comes on it.
    pub fn start(
        greet: impl Fn(&Peer) + Clone + Send + 'static,
        answer: impl Fn(&Peer, &str) + Clone + Send + 'static,
    ) -> Self {
        let peers = Arc::<Mutex<Vec<_>>>::default();
        let list = peers.clone();
        let address = listen(move |stream| {
            stream.set_nodelay(true).ok()?;
            let writer = Mutex::new(WebSocket::from_raw_socket(stream.try_clone().ok()?, Role::Server, None));
            let mut query = String::new();
            #[allow(clippy::result_large_err, reason = "the library sets this type")]
            let note_query = |request: &Request, response| {
                query = request.uri().query().unwrap_or_default().into();
                Ok(response)
            };
            // Held until the greeting is out, so that a test never writes to a connection before that.
            let mut list = list.lock().unwrap();
            let mut reader = tungstenite::accept_hdr(stream, note_query).ok()?;
            let peer = Arc::new(Peer {
                number: list.len(),
                query,
                writer,
                heard: Mutex::default(),
                is_silent: false.into(),
            });
            list.push(peer.clone());
            greet(&peer);
            drop(list);
            loop {
                for line in reader.read().ok()?.to_text().ok()?.lines() {
                    peer.heard.lock().unwrap().push(line.into());
                    answer(&peer, line);
                }
            }
        });
        Self { url: format!("ws://{address}"), peers }
    }

    /// How many connections there have been.
    pub fn count(&self) -> usize {
        self.peers.lock().unwrap().len()
    }

    pub fn peer(&self, number: usize) -> Option<Arc<Peer>> {
        self.peers.lock().unwrap().get(number).cloned()
    }

    #[track_caller]
    pub fn latest(&self) -> Arc<Peer> {
        self.peers.lock().unwrap().last().cloned().expect("nothing has connected")
    }
}
