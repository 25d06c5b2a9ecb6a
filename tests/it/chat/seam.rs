//! What chat promises the games, checked with a recorder in their place.

use std::sync::{Arc, Mutex};

use glassdrum::chat::{BATCH_MAX, Chat, Delivery, NotStored};
use glassdrum::engine::Refusal;
use glassdrum::engine::audience::{ChatMessage, Viewer};
use glassdrum::host::now_ms;
use glassdrum::store::DataFolder;
use glassdrum::text::Language;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{eventually, eventually_so};
use crate::stand_ins::{API_KEY, CHANNEL, CLIENT_ID, Platforms, VIDEO, privmsg};

/// The recorder says that it could not store a message with this text.
const UNSTORABLE: &str = "unstorable";

pub struct Rig {
    pub chat: Chat,
    pub folder: Arc<DataFolder>,
    deliveries: Arc<Mutex<Vec<Delivery>>>,
    _scratch: TempDir,
}

pub fn wait<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}

impl Rig {
    /// With the `chat.json` of an earlier run, if one is given.
    pub fn start(platforms: &Platforms, saved: Option<&[u8]>) -> Self {
        let scratch = TempDir::new().unwrap();
        let folder = Arc::new(DataFolder::lock(scratch.path()).unwrap());
        saved.inspect(|saved| folder.write_private("chat.json", saved).unwrap());
        let deliveries = Arc::<Mutex<Vec<_>>>::default();
        let recorder = deliveries.clone();
        let record = async move |delivery| {
            let messages = if let Delivery::Messages(all) = &delivery { &all[..] } else { &[] };
            let messages: Vec<_> = messages.iter().filter(|it| it.text == UNSTORABLE).cloned().collect();
            recorder.lock().unwrap().push(delivery);
            if messages.is_empty() {
                Ok(())
            } else {
                Err(NotStored { refusal: Refusal::internal(), messages })
            }
        };
        let chat = Chat::start(folder.clone(), platforms.addresses(), record).unwrap();
        Self { chat, folder, deliveries, _scratch: scratch }
    }

    #[track_caller]
    pub fn set_up(&self, source: &str, action: &str, body: Value) {
        wait(self.chat.set_up(source, action, serde_json::from_value(body).unwrap())).unwrap();
    }

    pub fn deliveries(&self) -> Vec<Delivery> {
        self.deliveries.lock().unwrap().clone()
    }

    pub fn signed_in(platforms: &Platforms) -> Self {
        let rig = Self::start(platforms, None);
        rig.set_up("twitch", "", json!({ "channel": CHANNEL }));
        rig.set_up("twitch", "sign-in", json!({ "client_id": CLIENT_ID }));
        rig.status_when(|chat| chat["can_post"] == true && chat["twitch"]["status"] == "connected");
        rig
    }

    pub fn reading(platforms: &Platforms) -> Self {
        let rig = Self::start(platforms, None);
        rig.set_up("twitch", "", json!({ "channel": CHANNEL }));
        rig.set_up("youtube", "", json!({ "video": VIDEO, "api_key": API_KEY }));
        rig.status_when(|chat| {
            chat["twitch"]["status"] == "connected" && chat["youtube"]["status"] == "connected"
        });
        rig
    }

    #[track_caller]
    pub fn status_when(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually_so(|| self.chat.status(Language::English), wanted)
    }

    fn batches(&self) -> Vec<Vec<ChatMessage>> {
        let batch = |delivery: &Delivery| {
            if let Delivery::Messages(batch) = delivery { Some(batch.clone()) } else { None }
        };
        self.deliveries.lock().unwrap().iter().filter_map(batch).collect()
    }

    pub fn messages(&self) -> Vec<ChatMessage> {
        self.batches().concat()
    }

    pub fn saved(&self) -> Vec<u8> {
        std::fs::read(self.folder.path().join("chat.json")).unwrap()
    }
}

#[test]
fn a_burst_far_larger_than_the_queue_is_all_kept_in_order() {
    let platforms = Platforms::start();
    let rig = Rig::reading(&platforms);
    for frame in 0..200 {
        platforms.irc.send((0..500).map(|line| privmsg(frame * 500 + line, "Ada", "!join")));
    }
    rig.status_when(|chat| chat["received"] == 100_000);
    let batches = rig.batches();
    assert!(
        batches.len() < 5_000 && batches.iter().all(|batch| batch.len() <= BATCH_MAX),
        "{}",
        batches.len()
    );
    assert!(
        batches.iter().flatten().map(|message| message.viewer.user_id.parse::<u32>().unwrap()).eq(0..100_000)
    );
}

#[test]
fn a_last_read_waits_for_every_page_and_youtube_then_rests() {
    let platforms = Platforms::start();
    let rig = Rig::reading(&platforms);
    rig.chat.set_listening(Some(now_ms()));
    eventually("the read at opening", || platforms.youtube.state().reads.first().cloned());
    (0..2_100).for_each(|viewer| platforms.youtube.say(&format!("UC{viewer}"), "Ada", "!join"));
    platforms.irc.say(7, "Bo", "!join");
    assert!(wait(rig.chat.read_now()));
    assert_eq!(rig.messages().len(), 2_101);

    rig.chat.set_listening(None);
    let reads = platforms.youtube.state().reads.len();
    assert!(wait(rig.chat.read_now()));
    assert_eq!(platforms.youtube.state().reads.len(), reads);
}

#[test]
fn what_youtube_said_while_the_program_was_down_is_read_once() {
    let (platforms, opened_at) = (Platforms::start(), now_ms() - 10_000);
    let first = Rig::reading(&platforms);
    platforms.youtube.say_at("UCada", "Ada", "before the stop", opened_at + 1);
    first.chat.set_listening(Some(opened_at));
    assert!(wait(first.chat.read_now()));
    first.chat.set_listening(None);
    platforms.youtube.say("UCbo", "Bo", "meanwhile");

    platforms.youtube.state().faults.push_back((400, "pageTokenInvalid"));
    let second = Rig::start(&platforms, Some(&first.saved()));
    second.chat.set_listening(Some(opened_at));
    assert!(wait(second.chat.read_now()));
    assert_eq!(second.messages().iter().map(|message| &message.text).collect::<Vec<_>>(), ["meanwhile"]);
}

#[test]
fn a_last_read_of_a_dead_connection_is_not_trusted_and_the_gap_is_reported() {
    let (platforms, began) = (Platforms::start(), now_ms());
    let rig = Rig::reading(&platforms);
    platforms.irc.sockets.latest().fall_silent();
    let silent_from = now_ms();
    assert!(!wait(rig.chat.read_now()));
    let events = eventually("the return", || {
        Some(rig.deliveries.lock().unwrap().clone()).filter(|all| all.len() == 2)
    });
    let [Delivery::Down { platform: "twitch", since }, Delivery::Up { platform: "twitch" }] = events[..]
    else {
        panic!("{events:?}");
    };
    assert!((began..=silent_from).contains(&since));
    assert!(wait(rig.chat.read_now()));
}

#[test]
fn replies_are_held_joined_and_spaced() {
    let platforms = Platforms::start();
    let rig = Rig::signed_in(&platforms);
    let show_ends_at = now_ms() + 1_500;
    (0..40).for_each(|place| drop(rig.chat.say(&format!("!winner_{place} wins"), show_ends_at)));
    platforms.twitch.until(|twitch| {
        twitch.posted.iter().map(|(line, _)| line.matches("wins").count()).sum::<usize>() == 40
    });
    let posted = &platforms.twitch.state().posted;
    assert!(
        posted.len() < 5 && posted.iter().all(|(line, at)| line.starts_with("🎲 ") && *at >= show_ends_at)
    );
    assert!(posted[1].1 - posted[0].1 >= 1_500, "{posted:?}");
}

#[test]
fn a_follower_is_told_from_a_stranger_only_by_an_account_that_can_see_them() {
    let follows = |rig: &Rig, platform, id| {
        wait(rig.chat.follows(&Viewer::new(platform, id, "", ""))).map_err(|why| why.key)
    };
    let platforms = Platforms::start();
    platforms.twitch.state().followers.push("7");
    assert_eq!(follows(&Rig::start(&platforms, None), "twitch", "7"), Err("chat.not_signed_in"));
    let owner = Rig::signed_in(&platforms);
    assert_eq!([follows(&owner, "twitch", "7"), follows(&owner, "twitch", "8")], [Ok(true), Ok(false)]);
    assert_eq!(follows(&owner, "youtube", "7"), Err("chat.followers_twitch_only"));

    let platforms = Platforms::start();
    platforms.twitch.state().followers.push("7");
    platforms.twitch.state().user = ("hosts_bot", "2000");
    let bot = Rig::signed_in(&platforms);
    let tokens_issued = platforms.twitch.state().tokens_issued;
    for id in ["7", "8", "9"] {
        assert_eq!(follows(&bot, "twitch", id), Err("chat.followers_need_moderator"));
    }
    assert_eq!(platforms.twitch.state().tokens_issued, tokens_issued);
    let chat = bot.status_when(|chat| chat["points"]["code"] == "points_need_owner");
    assert!(chat["follower_problem"].as_str().unwrap().contains("moderators"));
}

#[test]
fn a_lost_place_in_a_busy_youtube_chat_is_reported_as_a_gap_whatever_is_pinned() {
    let platforms = Platforms::start();
    platforms.youtube.state().pinned.push(json!({
        "id": "pinned",
        "snippet": { "type": "superChatEvent", "publishedAt": "2026-01-01T00:00:00Z" },
        "authorDetails": { "channelId": "UCrich" },
    }));
    let rig = Rig::reading(&platforms);
    rig.chat.set_listening(Some(now_ms() - 1000));
    assert!(wait(rig.chat.read_now()));
    // Every read fails until all of this has been said.
    platforms.youtube.state().faults.extend([(400, "pageTokenInvalid"); 100]);
    (0..100).for_each(|number| platforms.youtube.say("UCada", "Ada", &number.to_string()));
    platforms.youtube.state().faults = [(400, "pageTokenInvalid")].into();
    assert!(!wait(rig.chat.read_now()));
    let is_down = |delivery: &Delivery| matches!(delivery, Delivery::Down { platform: "youtube", .. });
    eventually("the report", || rig.deliveries.lock().unwrap().iter().any(is_down).then_some(()));
}

#[test]
fn of_a_batch_that_was_partly_stored_only_the_rest_may_come_again() {
    let platforms = Platforms::start();
    let rig = Rig::reading(&platforms);
    let lines = [privmsg(7, "Ada", "kept"), privmsg(8, "Bo", UNSTORABLE)];
    for refused in 1..=2 {
        platforms.irc.send(&lines);
        rig.status_when(|chat| chat["refused"] == refused);
    }
    let texts: Vec<_> = rig.messages().into_iter().map(|message| message.text).collect();
    assert_eq!(texts, ["kept", UNSTORABLE, UNSTORABLE]);
}
