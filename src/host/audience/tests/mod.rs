//! Chat and the games together, on a clock that the tests move, with a recorder in chat's place.

mod claims;
mod entry;
mod games;
mod rehearsal;
mod stage;
mod tickets;
mod turns;
mod ways_in;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Errand, Link, Report};
use crate::engine::audience::{Act, ChatMessage, Offer, Platform, Platforms, Profile, Reply, Role, Viewer};
use crate::engine::{Query, Refusal, UnixMs, preset};
use crate::host::{Action, Host, InPlay};
use crate::presets::bundled;

#[derive(Default)]
struct Record {
    can_post: bool,
    replies: Vec<Reply>,
    since: Option<UnixMs>,
    urgent_from: Option<UnixMs>,
    offers: HashMap<String, Option<Offer>>,
    errands: Vec<Errand>,
}

#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Record>>);

impl Recorder {
    fn get(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap()
    }
}

impl Link for Recorder {
    fn platforms(&self) -> Platforms {
        let twitch = Platform {
            name: "twitch",
            is_read: true,
            can_post: self.get().can_post,
            checks_followers: true,
            profile: Some(Profile::ByLogin("https://www.twitch.tv/")),
        };
        Platforms(vec![twitch, Platform { name: "youtube", is_read: true, ..Platform::default() }])
    }

    fn say(&self, reply: Reply) {
        self.get().replies.push(reply);
    }

    fn listen(&self, since: Option<UnixMs>) {
        self.get().since = since;
    }

    fn hurry(&self, from: Option<UnixMs>) {
        self.get().urgent_from = from;
    }

    fn offer(&self, queue: &str, offer: Option<Offer>) {
        self.get().offers.insert(queue.into(), offer);
    }

    fn start(&self, errand: Errand) {
        self.get().errands.push(errand);
    }
}

struct Studio {
    host: Host,
    chat: Recorder,
    folder: TempDir,
}

fn object(value: Value) -> serde_json::Map<String, Value> {
    serde_json::from_value(value).unwrap()
}

/// Their id is never their name, so that a test can look for it in what is published.
fn viewer(platform: &str, name: &str) -> Viewer {
    Viewer::new(
        platform,
        &format!("uid-{}", hex::encode(name)),
        &format!("{}_login", name.to_lowercase()),
        name,
    )
}

fn twitch(name: &str) -> Viewer {
    viewer("twitch", name)
}

fn holding(name: &str, role: Role, tier: u8) -> Viewer {
    twitch(name).with_roles([role], tier)
}

impl Studio {
    fn new() -> Self {
        Self::open(TempDir::new().unwrap(), 1_800_000_000_000)
    }

    fn with(options: Value) -> Self {
        let mut studio = Self::new();
        studio.order("options", options).unwrap();
        studio
    }

    fn open(folder: TempDir, now: UnixMs) -> Self {
        let mut host = Host::open(&folder.path().join("db"), bundled::preset, now).unwrap();
        let chat = Recorder::default();
        host.connect(Box::new(chat.clone()));
        host.attend();
        Self { host, chat, folder }
    }

    fn restart_after(self, ms: u64) -> Self {
        let now = self.host.now() + ms;
        drop(self.host);
        Self::open(self.folder, now)
    }

    /// Moves the clock as the host's thread does: from one due time to the next, and at no other.
    fn wait(&mut self, ms: u64) {
        let until = self.host.now() + ms;
        while let Some(due) = self.host.next_due().filter(|due| *due <= until) {
            self.host.advance(due.max(self.host.now()));
            self.host.announce();
        }
        self.host.books.now = until;
        self.host.books.audience.moment.now = until;
    }

    fn order(&mut self, action: &str, body: Value) -> Result<(), Refusal> {
        let outcome = self.host.order(action, object(body), None).map(drop);
        self.host.attend();
        outcome
    }

    fn act(&mut self, game: &str, action: Action) -> Value {
        let answer = self.host.act(game, action).unwrap();
        self.host.attend();
        answer
    }

    fn send(&mut self, game: &str, name: &str, body: Value) -> Value {
        self.act(game, Action::Command { name: name.into(), body: object(body) })
    }

    fn load(&mut self, game: &str, text: &str) {
        let preset = InPlay { id: "test".into(), preset: preset::read(text).preset.unwrap() };
        self.act(game, Action::Load { preset, confirm: true });
    }

    fn set(&mut self, settings: Value) {
        self.host.change_settings(object(settings)).unwrap();
        self.host.attend();
    }

    fn message(&self, viewer: Viewer, act: Act, text: &str) -> ChatMessage {
        ChatMessage {
            is_live: viewer.platform == "twitch",
            ..ChatMessage::new(viewer, act, text, self.host.now())
        }
    }

    fn does(&mut self, viewer: Viewer, act: Act) {
        self.host.hear(&[self.message(viewer, act, "")]).unwrap();
    }

    fn say(&mut self, viewer: Viewer, text: &str) {
        self.say_at(viewer, text, self.host.now());
    }

    fn say_at(&mut self, viewer: Viewer, text: &str, at: UnixMs) {
        self.host.hear(&[ChatMessage { at, ..self.message(viewer, Act::Chat, text) }]).unwrap();
    }

    fn report(&mut self, report: Report) {
        self.host.take_report(report).unwrap();
    }

    fn errands(&self) -> Vec<Errand> {
        std::mem::take(&mut self.chat.get().errands)
    }

    #[track_caller]
    fn finish_read(&mut self, is_whole: bool) {
        let [Errand::Read { began_at }] = self.errands()[..] else { panic!("one read is under way") };
        self.report(Report::Read { began_at, is_whole, refused: Vec::new() });
    }

    /// Reports every announcement that waits for a receipt as having gone out on these platforms.
    fn post_on(&mut self, platforms: &[&'static str]) {
        let replies = std::mem::take(&mut self.chat.get().replies);
        for receipt in replies.iter().filter_map(|reply| reply.receipt) {
            self.report(Report::Posted { receipt, platforms: platforms.to_vec() });
        }
    }

    fn view(&self, game: &str) -> Value {
        self.host.view(game).unwrap()
    }

    fn step(&self, game: &str) -> &'static str {
        self.host.next_step(Some(game)).unwrap().step
    }

    fn desk(&self) -> Value {
        self.host.chat_desk()
    }

    /// Each as `NAME×TICKETS`.
    fn entrants(&self) -> Vec<String> {
        let page = self.host.query("picker", &Query { path: "entrants".into(), ..Query::default() }).unwrap();
        let line = |row: &Value| format!("{}×{}", row["name"].as_str().unwrap(), row["weight"]);
        page["entrants"].as_array().unwrap().iter().map(line).collect()
    }

    fn reason(&self, name: &str) -> Value {
        let params = HashMap::from([("search".into(), name.into())]);
        self.host.chat_query(&Query { path: "refused".into(), params }).unwrap()["refused"][0]["reason"]
            .clone()
    }

    fn replies(&self) -> Vec<String> {
        std::mem::take(&mut self.chat.get().replies).into_iter().map(|reply| reply.text).collect()
    }

    fn ledger(&self) -> Vec<Value> {
        let mut records = Vec::new();
        let take = |line: &str| {
            records.push(serde_json::from_str(line).unwrap());
            true
        };
        self.host.store().each_ledger_line(take).unwrap();
        records
    }

    fn records(&self, field: &str, value: &str) -> Vec<Value> {
        self.ledger().into_iter().filter(|record| record[field] == value).collect()
    }
}

#[test]
fn nothing_is_due_and_nothing_listens_while_idle() {
    let mut studio = Studio::new();
    studio.say(twitch("Ada"), "!draw");
    studio.wait(1000);
    assert_eq!((studio.host.next_due(), studio.chat.get().since), (None, None));
    assert_eq!(studio.view("ring")["draws"], 0);

    studio.order("options", json!({ "ring": { "command": true } })).unwrap();
    studio.order("open", json!({})).unwrap();
    studio.say(twitch("Ada"), "!draw");
    studio.wait(60_000);
    assert_eq!(studio.view("ring")["draws"], 1);
    assert_eq!(studio.host.next_due(), None);
}

#[test]
fn bad_options_are_refused_whole() {
    let mut studio = Studio::new();
    let before = studio.desk()["options"].clone();
    for (changes, code) in [
        (json!({ "replies": false, "ring": { "cooldown": 5 } }), "bad_request"),
        (json!({ "ring": { "keyword": "two words" } }), "bad_request"),
        (json!({ "reels": { "keyword": null } }), "bad_request"),
        (json!({ "tickets": { "vip": 101 } }), "bad_request"),
        (json!({ "claim": { "seconds": 86_401 } }), "bad_request"),
        (json!({ "templates": { "winner": "{nmae} wins" } }), "bad_request"),
        (json!({ "ignored": vec!["x"; 1001] }), "bad_request"),
        (
            json!({ "ring": { "command": true }, "bingo": { "on": true, "keyword": "!DRAW" } }),
            "keyword_taken",
        ),
    ] {
        assert_eq!(studio.order("options", changes.clone()).unwrap_err().code, code, "{changes}");
    }
    assert_eq!(studio.desk()["options"], before);
}
