//! A small HTTP server that answers each request with JSON, on a connection of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use reqwest::Url;
use serde_json::Value;

pub struct Request {
    /// Such as `GET /videos`.
    pub route: String,
    /// Those of the query, then those of a form.
    params: Vec<(String, String)>,
    headers: Vec<(String, String)>,
    pub json: Value,
}

impl Request {
    pub fn params(&self, name: &str) -> Vec<&str> {
        self.params.iter().filter(|(key, _)| key == name).map(|(_, value)| value.as_str()).collect()
    }

    pub fn param(&self, name: &str) -> &str {
        self.params(name).first().unwrap_or(&"")
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map_or("", |(_, value)| value)
    }
}

/// Takes a free port, gives each connection a thread, and returns `ADDR:PORT`.
pub fn listen(serve: impl Fn(TcpStream) -> Option<()> + Clone + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let serve = serve.clone();
            std::thread::spawn(move || serve(stream));
        }
    });
    address
}

/// Serves `state` through `answer`, dated by `clock`, and returns the URL.
pub fn serve<State: Send + 'static>(
    state: &Arc<Mutex<State>>,
    answer: fn(&mut State, &Request) -> (u16, Value),
    clock: fn(&State) -> jiff::Timestamp,
) -> String {
    let state = state.clone();
    let address = listen(move |mut stream| {
        let request = read(&stream)?;
        let (status, body) = answer(&mut state.lock().unwrap(), &request);
        let body = body.to_string();
        let date = jiff::fmt::rfc2822::DateTimePrinter::new()
            .timestamp_to_rfc9110_string(&clock(&state.lock().unwrap()))
            .ok()?;
        let headers =
            format!("date: {date}\r\ncontent-type: application/json\r\ncontent-length: {}", body.len());
        write!(stream, "HTTP/1.1 {status} -\r\nconnection: close\r\n{headers}\r\n\r\n{body}").ok()
    });
    format!("http://{address}")
}

fn read(stream: &TcpStream) -> Option<Request> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> =
        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut words = head.first()?.split(' ');
    let (method, target) = (words.next()?, words.next()?);
    let mut url = Url::parse(&format!("http://127.0.0.1{target}")).ok()?;
    let headers =
        head.iter().filter_map(|line| line.split_once(": ")).map(|(key, value)| (key.into(), value.into()));
    let mut request = Request {
        route: format!("{method} {}", url.path()),
        params: url.query_pairs().into_owned().collect(),
        headers: headers.collect(),
        json: Value::Null,
    };
    let mut body = vec![0; request.header("content-length").parse().unwrap_or(0)];
    reader.read_exact(&mut body).ok()?;
    if request.header("content-type") == "application/x-www-form-urlencoded" {
        url.set_query(str::from_utf8(&body).ok());
        request.params.extend(url.query_pairs().into_owned());
    }
    request.json = serde_json::from_slice(&body).unwrap_or_default();
    Some(request)
}
