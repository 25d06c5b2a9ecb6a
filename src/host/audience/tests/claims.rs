use super::*;

/// Ada on YouTube has won and been shown, with 30 seconds to speak. Bo entered after the draw.
fn won(redraw: bool) -> Studio {
    let mut studio = Studio::with(json!({ "claim": { "seconds": 30, "redraw": redraw } }));
    studio.set(json!({ "delay_seconds": 5 }));
    studio.order("open", json!({})).unwrap();
    studio.say(ada(), "!join");
    studio.send("picker", "draw", json!({}));
    studio.say(twitch("Bo"), "!join");
    studio.order("close", json!({ "now": true })).unwrap();
    assert_eq!(studio.desk()["winners"], json!([]), "nothing is known during the show");
    assert!(studio.replies().iter().all(|reply| !reply.contains("Ada")));
    studio.wait(studio.view("picker")["show"]["ends_at"].as_u64().unwrap() - studio.host.now());
    studio
}

fn ada() -> Viewer {
    viewer("youtube", "Ada")
}

fn claim(studio: &Studio) -> (String, String) {
    let claim = &studio.view("picker")["chat"]["claims"][0];
    (claim["name"].as_str().unwrap().into(), claim["status"].as_str().unwrap().into())
}

fn is(name: &str, status: &str) -> (String, String) {
    (name.into(), status.into())
}

#[test]
fn a_claim_is_judged_by_its_own_time_after_a_last_read() {
    let mut studio = won(true);
    let shown_at = studio.host.now();
    assert_eq!(studio.chat.get().replies[0].not_before, shown_at + 5000);
    assert!(studio.replies()[0].starts_with("@Ada wins"));
    studio.say_at(ada(), "said before the result", shown_at - 1);
    studio.say(twitch("Ada"), "a namesake");
    studio.wait(44_000);
    assert_eq!(claim(&studio), is("Ada", "waiting"));

    studio.say_at(ada(), "here!", shown_at + 35_000);
    studio.finish_read(true);
    studio.wait(60_000);
    assert_eq!(claim(&studio), is("Ada", "claimed"));
    let winner = &studio.desk()["winners"][0];
    assert_eq!(
        (&winner["account"]["login"], &winner["messages"][0]["text"]),
        (&json!("ada_login"), &json!("here!"))
    );
    assert_eq!(studio.records("kind", "claim").len(), 1);
    let published = format!("{}{}", json!(studio.ledger()), studio.view("picker"));
    assert!(["uid-", "_login", "here!"].iter().all(|private| !published.contains(private)), "{published}");
}

#[test]
fn silence_redraws_by_itself_until_nobody_is_left() {
    let mut studio = won(true);
    studio.wait(36_000);
    studio.say(ada(), "too late");
    studio.finish_read(true);
    assert_eq!(claim(&studio), is("Ada", "silent"));
    studio.wait(20_000);
    assert_eq!(claim(&studio), is("Bo", "waiting"));
    assert_eq!(studio.records("kind", "redraw")[0]["reason"], "No answer in chat");

    studio.wait(35_000);
    studio.finish_read(true);
    studio.wait(600_000);
    assert_eq!(claim(&studio), is("Bo", "silent"));
    assert_eq!((studio.host.next_due(), studio.chat.get().since), (None, None));
}

#[test]
fn without_an_automatic_redraw_the_host_decides() {
    let mut studio = won(false);
    studio.wait(35_000);
    studio.finish_read(true);
    studio.wait(600_000);
    assert_eq!(claim(&studio), is("Ada", "silent"));
    studio.order("accept", json!({ "place": 1 })).unwrap();
    assert_eq!(studio.records("kind", "claim")[0]["by_host"], true);
    assert_eq!(studio.order("accept", json!({ "place": 1 })).unwrap_err().code, "no_claim");
}

#[test]
fn a_restart_never_costs_the_prize() {
    let mut studio = won(true).restart_after(3_600_000);
    studio.wait(3_600_000);
    assert_eq!((&studio.desk()["gap"]["cause"], studio.errands()), (&json!("restart"), vec![]));
    assert_eq!(studio.replies(), [""; 0], "the winner is not announced twice");
    studio.order("resume", json!({})).unwrap();
    studio.wait(34_000);
    studio.say(ada(), "back");
    assert_eq!(claim(&studio), is("Ada", "claimed"));
}

#[test]
fn silence_on_a_platform_that_is_down_proves_nothing_even_if_the_host_resumes() {
    let mut studio = won(true);
    studio.report(Report::Down { platform: "youtube", since: studio.host.now() });
    studio.order("resume", json!({})).unwrap();
    studio.wait(35_000);
    studio.finish_read(false);
    studio.wait(600_000);
    assert_eq!((claim(&studio), &studio.desk()["gap"]["cause"]), (is("Ada", "waiting"), &json!("youtube")));
}

#[test]
fn another_platforms_outage_holds_a_claim_only_until_the_host_resumes() {
    let mut studio = won(false);
    studio.report(Report::Down { platform: "twitch", since: studio.host.now() });
    studio.order("resume", json!({})).unwrap();
    studio.wait(35_000);
    studio.finish_read(false);
    assert_eq!(claim(&studio), is("Ada", "silent"));
}

#[test]
fn a_winner_who_is_being_replaced_cannot_claim() {
    let mut studio = won(false);
    studio.send("picker", "redraw", json!({ "place": 1, "reason": "Not eligible" }));
    studio.say(ada(), "wait");
    assert_eq!((studio.records("kind", "claim").len(), &studio.desk()["winners"]), (0, &json!([])));
}

#[test]
fn silence_on_a_platform_that_has_refused_since_a_restart_proves_nothing() {
    let mut studio = won(true).restart_after(1000);
    studio.order("resume", json!({})).unwrap();
    studio.wait(35_000);
    let [Errand::Read { began_at }] = studio.errands()[..] else { panic!("one read is under way") };
    studio.report(Report::Read { began_at, is_whole: true, refused: vec!["youtube"] });
    studio.wait(600_000);
    assert_eq!((claim(&studio), &studio.desk()["gap"]["cause"]), (is("Ada", "waiting"), &json!("unread")));
}

#[test]
fn a_clock_that_leaps_forward_opens_a_gap_and_the_claim_keeps_its_length() {
    let mut studio = won(true);
    studio.wait(7000);
    studio.host.notice_time(studio.host.now() + 180_000, 0);
    assert_eq!((&studio.desk()["gap"]["cause"], studio.errands()), (&json!("clock"), vec![]));
    // Viewers, who are five seconds behind, had seen two seconds go.
    assert_eq!(studio.view("picker")["chat"]["claims"][0]["timer"], json!({ "left_ms": 28_000 }));
}

/// The roulette is running, and will stop on Ada, who came from this platform.
fn spinning(platform: &str) -> Studio {
    let mut studio = Studio::with(json!({ "claim": { "seconds": 30, "redraw": true } }));
    studio.chat.get().can_post = true;
    studio.order("open", json!({})).unwrap();
    studio.say(viewer(platform, "Ada"), "!join");
    studio.order("close", json!({ "now": true })).unwrap();
    studio.send("picker", "draw", json!({}));
    studio.replies();
    studio
}

fn time_left_ms(studio: &Studio) -> u64 {
    studio.view("picker")["chat"]["claims"][0]["timer"]["ends_at"].as_u64().unwrap() - studio.host.now()
}

#[test]
fn a_claims_clock_starts_when_the_announcement_has_gone_out() {
    let mut studio = spinning("twitch");
    studio.wait(120_000);
    assert_eq!((claim(&studio), studio.errands()), (is("Ada", "waiting"), vec![]));
    studio.post_on(&["twitch"]);
    assert_eq!(time_left_ms(&studio), 30_000);
    studio.wait(30_000);
    studio.finish_read(true);
    assert_eq!(claim(&studio), is("Ada", "silent"));
}

#[test]
fn a_winner_whose_announcement_a_kill_cut_off_is_told_once_chat_is_back() {
    for killed_after_ms in [1000, 20_000] {
        let mut studio = spinning("twitch");
        studio.wait(killed_after_ms);
        let mut studio = studio.restart_after(60_000);
        studio.post_on(&[]);
        studio.chat.get().can_post = true;
        studio.report(Report::Up { platform: "twitch" });
        assert!(studio.chat.get().replies[0].text.starts_with("@Ada wins"));
        studio.post_on(&["twitch"]);
        studio.order("resume", json!({})).unwrap();
        assert_eq!(time_left_ms(&studio), 30_000);

        let mut studio = studio.restart_after(1000);
        studio.chat.get().can_post = true;
        studio.order("resume", json!({})).unwrap();
        assert_eq!(studio.replies(), [""; 0]);
    }
}

#[test]
fn an_announcement_that_fails_pauses_the_clock_and_asks_the_host() {
    let mut studio = spinning("twitch");
    studio.wait(20_000);
    studio.post_on(&[]);
    assert_eq!(studio.desk()["gap"]["cause"], "untold");
    assert_eq!(studio.view("picker")["chat"]["claims"][0]["timer"], json!({ "left_ms": 30_000 }));
}

#[test]
fn a_bot_that_has_sent_nothing_since_the_draw_proves_no_silence_until_the_host_says_so() {
    for is_bot_heard in [false, true] {
        let mut studio = spinning("kick");
        studio.wait(20_000);
        if is_bot_heard {
            studio.say(viewer("kick", "Bo"), "gg");
        }
        studio.wait(30_000);
        studio.finish_read(true);
        if !is_bot_heard {
            assert_eq!(
                (claim(&studio), &studio.desk()["gap"]["cause"]),
                (is("Ada", "waiting"), &json!("bot"))
            );
            studio.order("resume", json!({})).unwrap();
            studio.wait(30_000);
            studio.finish_read(true);
        }
        assert_eq!(claim(&studio), is("Ada", "silent"));
    }
}
