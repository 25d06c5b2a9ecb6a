use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex};

use serde_json::json;

use crate::harness::{Setup, eventually};
use crate::stand_ins::{API_KEY, CHANNEL, Platforms, VIDEO, http};

#[test]
fn calls_and_sockets_go_through_the_proxy_unless_they_are_plain_and_local() {
    let asked = Arc::<Mutex<Vec<String>>>::default();
    let record = asked.clone();
    let proxy = http::listen(move |stream| {
        let first_line = BufReader::new(stream).lines().next()?.ok()?;
        record.lock().unwrap().push(first_line);
        None
    });
    let [irc, youtube] = [(); 2].map(|()| http::listen(|_| None));
    let platforms = Platforms::start();
    let mut setup = Setup::new()
        .env("GLASSDRUM_TWITCH_IRC_URL", &format!("wss://{irc}"))
        .env("GLASSDRUM_YOUTUBE_API_URL", &format!("https://{youtube}"));
    for (name, value) in
        [("HTTPS_PROXY", proxy.as_str()), ("HTTP_PROXY", &proxy), ("NO_PROXY", "other.invalid")]
    {
        setup = setup.env(name, value);
    }
    let server = setup.start();
    server.connect_streamerbot(&platforms);
    server.post("/api/chat/twitch", json!({ "channel": CHANNEL })).ok();
    server.post("/api/chat/youtube", json!({ "video": VIDEO, "api_key": API_KEY })).ok();
    for address in [irc, youtube] {
        let tunnel = format!("CONNECT {address} HTTP/1.1");
        eventually("a tunnel", || asked.lock().unwrap().contains(&tunnel).then_some(()));
    }
}
