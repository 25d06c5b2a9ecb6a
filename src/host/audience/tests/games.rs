use super::*;

/// Every spin opens the bonus, whose prize is always 7 stakes. Nobody can afford one.
const BONUS_MACHINE: &str = "game = 'reels'\nrows = 3\nmode = 'ways'\ncost = 10\ncoins = 1\n\
    strips = [['x', 'x', 'x'], ['x', 'x', 'x'], ['x', 'x', 'x']]\n\
    [[symbols]]\nid = 'x'\nkind = 'scatter'\npick = { count = 3, prizes = [7, 7, 7] }";

fn notices(studio: &Studio, game: &str) -> Vec<Value> {
    studio.view(game)["chat"]["notices"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|notice| notice["until"].as_u64() > Some(studio.host.now()))
        .map(|notice| notice["text"].clone())
        .collect()
}

#[test]
fn the_house_stakes_a_spin_and_only_its_spinner_picks() {
    let mut studio = Studio::with(json!({ "reels": { "command": true } }));
    studio.load("reels", BONUS_MACHINE);
    studio.say(twitch("Ada"), "!spin");
    studio.say(twitch("Bo"), "!spin");
    studio.wait(9000);
    assert_eq!(studio.replies(), ["@Ada, bonus! Type !pick 1, 2 or 3."]);
    studio.say(twitch("Bo"), "!pick 1");
    studio.say(twitch("Ada"), "!pick 9");
    assert_eq!(studio.view("reels")["chat"]["waiting"], 1, "Bo waits for Ada's bonus");

    studio.say(twitch("Ada"), "!pick 3 please");
    assert_eq!(studio.view("reels")["show"]["results"][0]["choice"], 3);
    studio.say(twitch("Ada"), "!coins");
    assert!(notices(&studio, "reels").is_empty(), "the balance would give the prize away");
    studio.wait(7000);
    assert_eq!(notices(&studio, "reels"), ["@Ada, your coins: 71"]);
    assert_eq!(studio.replies(), ["@Ada finishes the bonus. Coins won: 70. Balance: 71."]);
    assert_eq!(studio.view("reels")["show"]["for"], "Bo");
}

#[test]
fn an_answer_goes_to_chat_if_its_viewer_will_see_it_there_and_else_on_the_overlay() {
    let mut studio = Studio::with(json!({ "bingo": { "on": true } }));
    studio.chat.get().can_post = true;
    studio.set(json!({ "language": "ru" }));
    studio.say(twitch("Ada"), "!play");
    studio.say(twitch("Ada"), "!play");
    studio.order("options", json!({ "templates": { "card": "{name} → {card}", "no_card": "" } })).unwrap();
    studio.say(viewer("youtube", "{card}"), "!play");
    studio.say(twitch("Cy"), "!card");
    assert_eq!(studio.replies(), ["@Ada, ваша карточка — № 1"]);
    assert_eq!(notices(&studio, "bingo"), ["{card} → 2"]);

    studio.order("options", json!({ "templates": { "card": null } })).unwrap();
    assert_eq!(studio.desk()["options"]["templates"], json!({ "no_card": "" }));
}

#[test]
fn cards_take_turns_on_the_overlay_and_latecomers_wait() {
    let mut studio = Studio::with(json!({ "bingo": { "on": true } }));
    for text in ["!play", "!card"] {
        ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), text));
    }
    assert_eq!(studio.view("bingo")["spot"]["name"], "Ada");
    studio.wait(6000);
    assert_eq!(studio.view("bingo")["spot"]["name"], "Bo");
    studio.send("bingo", "draw", json!({}));
    studio.say(twitch("Cy"), "!play");
    assert_eq!(notices(&studio, "bingo").last().unwrap(), "@Cy gets a card in the next game");
    studio.wait(60_000);
    studio.say(twitch("Cy"), "!card");
    assert_eq!(notices(&studio, "bingo"), ["@Cy gets a card in the next game"]);
}

#[test]
fn each_of_a_crowd_sees_their_cards_number_on_the_overlay() {
    let mut studio = Studio::with(json!({ "bingo": { "on": true } }));
    let crowd: Vec<_> =
        (1..=20).map(|n| studio.message(twitch(&format!("Fan{n}")), Act::Chat, "!play")).collect();
    studio.host.hear(&crowd).unwrap();
    let mut seconds_shown = HashMap::<String, u32>::new();
    for _ in 0..60 {
        let shown = notices(&studio, "bingo");
        assert!(shown.len() <= 3);
        shown
            .iter()
            .take(1)
            .for_each(|text| *seconds_shown.entry(text.as_str().unwrap().into()).or_default() += 1);
        studio.wait(1000);
    }
    assert!(
        (1..=20).all(|n| seconds_shown.get(&format!("@Fan{n} has card {n}")) >= Some(&2)),
        "{seconds_shown:?}"
    );
}

#[test]
fn a_call_that_comes_a_ball_too_late_is_told_so() {
    let mut studio = Studio::with(json!({ "bingo": { "on": true } }));
    studio.chat.get().can_post = true;
    studio.load("bingo", "game = 'bingo'\nballs = 75\nstages = ['line', 'coverall']\nclaims = true");
    ["Ada", "Bo"].iter().for_each(|name| studio.say(twitch(name), "!play"));
    while studio.view("bingo")["needs"][0] != 2 {
        studio.send("bingo", "draw", json!({ "speed": "instant" }));
    }
    studio.say(twitch("Ada"), "!bingo");
    studio.send("bingo", "draw", json!({ "speed": "instant" }));
    studio.say(twitch("Bo"), "!bingo");
    assert!(studio.replies().last().unwrap().starts_with("@Bo, just too late."));
}

#[test]
fn bingo_is_won_by_itself_or_by_a_true_call() {
    for claims in [false, true] {
        let mut studio = Studio::with(json!({ "bingo": { "on": true } }));
        studio.load("bingo", &format!("game = 'bingo'\nballs = 75\nstages = ['line']\nclaims = {claims}"));
        studio.say(twitch("Ada"), "!play");
        studio.say(twitch("Ada"), "!bingo");
        assert_eq!(notices(&studio, "bingo").contains(&json!("@Ada, no bingo on your card yet")), claims);
        while studio.view("bingo")["needs"][0] == 0 {
            studio.send("bingo", "draw", json!({ "speed": "instant" }));
        }
        assert_eq!(studio.records("kind", "bingo").len(), usize::from(!claims));
        studio.say(twitch("Ada"), "!bingo");
        assert_eq!(studio.records("kind", "bingo")[0]["winners"][0]["name"], "Ada");
        assert_eq!(studio.replies().iter().filter(|reply| reply.starts_with("Bingo!")).count(), 1);
    }
}

#[test]
fn a_dropped_bonus_is_noted_in_the_round_that_gave_it() {
    let mut studio = Studio::with(json!({ "reels": { "command": true } }));
    studio.load("reels", BONUS_MACHINE);
    studio.say(twitch("Ada"), "!spin");
    studio.wait(9000);
    let round = studio.view("reels")["round"].clone();
    studio.act("reels", Action::Restart);
    assert_eq!(studio.records("kind", "bonus_dropped")[0]["round"], round);
}

fn holders(studio: &Studio) -> Vec<Value> {
    let page = studio.host.query("bingo", &Query { path: "cards".into(), ..Query::default() }).unwrap();
    page["cards"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|card| card.get("name"))
        .filter(|name| name.is_string())
        .cloned()
        .collect()
}

#[test]
fn a_banned_ignored_or_removed_player_loses_their_card_and_gets_no_other() {
    let mut studio = Studio::with(json!({ "bingo": { "on": true } }));
    ["Ada", "Banned", "Ignored", "Removed"].iter().for_each(|name| studio.say(twitch(name), "!play"));
    studio.send("bingo", "remove", json!({ "card": 4 }));
    studio.say(twitch("Removed"), "!play");
    studio.send("bingo", "draw", json!({}));
    ["Late", "Rude", "Last"].iter().for_each(|name| studio.say(twitch(name), "!play"));
    ["Banned", "Rude"].iter().for_each(|name| studio.does(twitch(name), Act::Ban));
    studio.order("options", json!({ "ignored": ["ignored_login"] })).unwrap();

    let mut studio = studio.restart_after(10_000);
    assert_eq!(holders(&studio), ["Ada"]);
    let noted: Vec<Value> =
        studio.records("kind", "player_removed").iter().map(|it| it["for"].clone()).collect();
    assert_eq!(noted, ["Banned", "Ignored"]);
    studio.send("bingo", "remove", json!({ "name": "late" }));
    studio.say(twitch("Later"), "!play");
    studio.act("bingo", Action::Restart);
    assert_eq!(holders(&studio), ["Ada", "Last", "Later"]);
}

#[test]
fn a_call_of_bingo_wins_nothing_once_the_host_has_ended_the_round() {
    let mut studio = Studio::with(json!({ "bingo": { "on": true } }));
    studio.load("bingo", "game = 'bingo'\nballs = 75\nstages = ['line']\nclaims = true");
    studio.say(twitch("Ada"), "!play");
    while studio.view("bingo")["needs"][0] == 0 {
        studio.send("bingo", "draw", json!({ "speed": "instant" }));
    }
    studio.act("bingo", Action::End);
    studio.say(twitch("Ada"), "!bingo");
    assert_eq!(studio.records("kind", "bingo").len(), 0);
}

#[test]
fn numbered_cards_that_have_seen_no_ball_outlast_a_start_and_another_preset() {
    let mut studio = Studio::new();
    let dealt = studio.send("bingo", "cards", json!({ "count": 24 }));
    studio.act("bingo", Action::Restart);
    studio.load("bingo", "game = 'bingo'\nballs = 75\nstages = ['x']");
    let view = studio.view("bingo");
    assert_eq!((&view["code"], &view["numbered"]), (&dealt["code"], &json!(24)));
    studio.send("bingo", "draw", json!({ "speed": "instant" }));
    studio.act("bingo", Action::Restart);
    assert_eq!(studio.view("bingo")["numbered"], 0);
}

#[test]
fn a_typed_spinner_who_also_spins_from_chat_can_be_given_one_balance() {
    let mut studio = Studio::with(json!({ "reels": { "command": true } }));
    let balance = |studio: &Studio, params: &[(&str, &str)]| {
        let params = params.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect();
        studio.host.query("reels", &Query { path: "balance".into(), params }).unwrap()["coins"]
            .as_u64()
            .unwrap()
    };
    let start = balance(&studio, &[("for", "Nobody")]);
    let id = twitch("Ada").id();
    studio.send("reels", "coins", json!({ "for": "ada", "coins": start + 7 }));
    studio.send("reels", "coins", json!({ "for": "Ada", "id": id, "coins": start + 30 }));
    studio.send("reels", "join", json!({ "name": "ADA" }));

    let mut studio = studio.restart_after(1);
    assert_eq!(
        (balance(&studio, &[("for", "ada")]), &studio.view("reels")["spinners"]),
        (start + 37, &json!(1))
    );
    studio.send("reels", "coins", json!({ "for": "ada", "coins": 5 }));
    let mut studio = studio.restart_after(1);
    assert_eq!(balance(&studio, &[("for", "Ada"), ("id", &id)]), 5);
    let again = Action::Command { name: "join".into(), body: object(json!({ "name": "Ada" })) };
    assert_eq!(studio.host.act("reels", again).unwrap_err().code, "no_twin");
}
