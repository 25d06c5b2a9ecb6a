//! The load client. It is the same for every contender, and does as little as it can.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::contender::Server;

const WARM_UP_PRESSES: usize = 20;
/// Enough unread messages to fill a socket's buffers in both kernels.
const STALLING_PRESSES: usize = 4000;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn request(port: u16, token: &str, method: &str, path: &str, body: &str) -> String {
    let headers =
        format!("Host: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
    format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}")
}

/// One keep-alive HTTP connection.
pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn dial(port: u16) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream
    }

    pub fn open(port: u16) -> Self {
        Self(BufReader::new(Self::dial(port)))
    }

    /// Sends a request and gives the answer's status.
    pub fn ask(&mut self, request: &str) -> u16 {
        self.send(request);
        self.receive()
    }

    pub fn send(&mut self, request: &str) {
        self.0.get_mut().write_all(request.as_bytes()).unwrap();
    }

    pub fn receive(&mut self) -> u16 {
        let head: Vec<String> =
            (&mut self.0).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length =
            head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        std::io::copy(&mut (&mut self.0).take(length.unwrap_or(0)), &mut std::io::sink()).unwrap();
        head[0][9..12].parse().unwrap()
    }
}

#[derive(Clone, Copy)]
pub struct Load {
    pub sockets: usize,
    pub presses: usize,
    pub gap: Duration,
    pub has_stalled_socket: bool,
}

impl Load {
    pub const USUAL: Self =
        Self { sockets: 10, presses: 200, gap: Duration::from_millis(10), has_stalled_socket: false };

    /// The median time from sending a press until every socket has the result.
    pub fn p50_ms(self, server: &Server) -> f64 {
        let press = server.press();
        let _stalled = self.has_stalled_socket.then(|| {
            let (socket, mut panel) = (server.overlay(), Connection::open(server.port));
            (0..STALLING_PRESSES).for_each(|_| assert_eq!(panel.ask(&press), 200));
            socket
        });
        let mut overlays: Vec<_> = (0..self.sockets).map(|_| server.overlay()).collect();
        let mut panel = Connection::open(server.port);
        let mut times = Vec::new();
        for _ in 0..WARM_UP_PRESSES + self.presses {
            std::thread::sleep(self.gap);
            let began = Instant::now();
            panel.send(&press);
            for overlay in &mut overlays {
                assert!(overlay.read().unwrap().is_text());
            }
            times.push(began.elapsed().as_secs_f64() * 1e3);
            assert_eq!(panel.receive(), 200);
        }
        median(times.split_off(WARM_UP_PRESSES))
    }
}
