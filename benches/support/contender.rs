//! Starts a server under test, and reads what the system knows of it.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use super::load::{Connection, request};

pub const BINARY: &str = env!("CARGO_BIN_EXE_glassdrum");

pub enum Contender {
    /// With its data folder.
    Glassdrum(PathBuf),
    Node {
        peers: PathBuf,
        data: PathBuf,
    },
}

pub struct Server {
    process: Child,
    pub port: u16,
    /// `None` for a peer.
    token: Option<String>,
    /// From spawning it to its first HTTP answer.
    pub start_ms: f64,
}

impl Contender {
    pub fn start(&self) -> Server {
        self.start_preloading(None)
    }

    /// The library's functions take the place of the system's.
    pub fn start_preloading(&self, library: Option<&Path>) -> Server {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = Command::new(if let Self::Node { .. } = self { "node" } else { BINARY });
        match self {
            Self::Glassdrum(data) => {
                command.args(["--no-open", "--listen", &format!("127.0.0.1:{port}"), "--data"]).arg(data)
            }
            Self::Node { peers, data } => command
                .arg(peers.join("node-baseline.mjs"))
                .args(["--port", &port.to_string(), "--data"])
                .arg(data),
        };
        command.envs(library.map(|library| ("LD_PRELOAD", library)));
        let began = Instant::now();
        let mut server = Server {
            process: command.stdout(Stdio::null()).spawn().unwrap(),
            port,
            token: None,
            start_ms: 0.0,
        };
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(began.elapsed() < Duration::from_secs(30), "the server did not start");
            std::thread::sleep(Duration::from_micros(500));
        }
        Connection::open(port).ask(&server.request("GET", "/api/health", ""));
        server.start_ms = began.elapsed().as_secs_f64() * 1e3;
        if let Self::Glassdrum(data) = self {
            server.token = fs::read_to_string(data.join("token")).ok();
        }
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.process.id().to_string()).status();
        let _ = self.process.wait();
    }
}

impl Server {
    pub fn request(&self, method: &str, path: &str, body: &str) -> String {
        request(self.port, self.token.as_deref().unwrap_or("none"), method, path, body)
    }

    /// Puts a ring of eight unlimited prizes in play, so that it can be pressed for ever.
    pub fn prepare(&self) {
        let load = self.request("POST", "/api/ring/load", r#"{"preset":"self-rewards","confirm":true}"#);
        assert_eq!(Connection::open(self.port).ask(&load), 200);
    }

    pub fn press(&self) -> String {
        match self.token {
            Some(_) => self.request("POST", "/api/ring/draw", r#"{"speed":"instant"}"#),
            None => self.request("POST", "/draw", ""),
        }
    }

    fn socket(&self, path: &str) -> WebSocket<TcpStream> {
        let stream = Connection::dial(self.port);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let url = format!("ws://127.0.0.1:{}{path}", self.port);
        tungstenite::client::client_with_config(url, stream, Some(config)).unwrap().0
    }

    /// A socket whose next message is the next result.
    pub fn overlay(&self) -> WebSocket<TcpStream> {
        let mut socket = self.socket("/ws?game=ring");
        if self.token.is_some() {
            socket.read().unwrap();
        }
        socket
    }

    /// Five overlays and the panel, each after loading its page.
    pub fn open_pages(&self) -> Vec<WebSocket<TcpStream>> {
        let mut sockets: Vec<_> = (0..5).map(|_| self.overlay()).collect();
        let Some(token) = &self.token else { return sockets };
        let mut connection = Connection::open(self.port);
        for path in [
            "/panel",
            "/overlay/ring",
            "/overlay/odds",
            "/assets/fonts/bold.ttf",
            "/assets/emoji/%F0%9F%8D%AC",
        ] {
            assert_eq!(connection.ask(&self.request("GET", path, "")), 200);
        }
        sockets.push(self.socket("/api/ws"));
        sockets[5].send(Message::text(token)).unwrap();
        sockets
    }

    pub fn resident_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
        kib.unwrap().parse::<f64>().unwrap() / 1024.0
    }

    /// Wake-ups and milliseconds of CPU a second, over all threads, with pages connected.
    pub fn idle_cost(&self, span: Duration) -> (f64, f64) {
        let totals = || {
            let threads = fs::read_dir(format!("/proc/{}/task", self.process.id())).unwrap();
            threads.fold((0.0, 0.0), |(wakeups, cpu_ms), thread| {
                let stat = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
                let fields: Vec<f64> = stat.split_whitespace().map(|field| field.parse().unwrap()).collect();
                (wakeups + fields[2], cpu_ms + fields[0] / 1e6)
            })
        };
        let _pages = self.open_pages();
        std::thread::sleep(span);
        let before = totals();
        std::thread::sleep(span);
        let after = totals();
        ((after.0 - before.0) / span.as_secs_f64(), (after.1 - before.1) / span.as_secs_f64())
    }
}
