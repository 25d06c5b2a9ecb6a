//! Nights of giveaways with stock, over every button and mode. No unit or key is out twice, and each winner
//! meets the rule of the prize.

use std::collections::HashSet;

use glassdrum::engine::audience::{Act, ChatMessage, Role, Viewer};
use glassdrum::engine::picker::Picker;
use glassdrum::engine::{Fault, Mark, Sampler, WinState, preset};
use glassdrum::host::{Action, Host, InPlay};
use glassdrum::ledger::hash;
use glassdrum::store::history::Page;
use glassdrum::store::wins::{ListedWin, WinFilter};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::moves::{act, finish_errands, object, one_of, order, set_up};
use super::{Night, SECRET, each_night};

const STEPS: usize = 100;
const MUGS: u64 = 6;
const KEYS: [&str; 6] = ["K1", "K2", "K3", "K4", "K5", "K6"];
/// Whatever lists them, the prizes have these quantities and rules.
const LISTED: &str = r#"{name="Console", quantity=50, only=["subscriber"]}, {name="Mug", quantity=6}"#;

fn command(dice: &mut Sampler) -> (&'static str, Value) {
    let prize = one_of(dice, &["Mug", "Game", "Game", "Console"]);
    let mut prizes = vec![
        json!({ "name": one_of(dice, &["Game", "Game", "Game II"]), "keys": KEYS[dice.below(3) as usize..] }),
        json!({ "name": "Mug", "quantity": MUGS }),
        json!({ "name": "Hug", "note": "K1" }),
        json!({ "name": "Console", "quantity": 50, "only": ["subscriber"] }),
    ];
    prizes.rotate_left(dice.below(2) as usize * dice.below(4) as usize);
    prizes.truncate(2 + dice.below(6) as usize);
    let mode = one_of(dice, &["winners", "winners", "elimination", "teams"]);
    let commands = [
        ("configure", json!({ "prizes": prizes })),
        ("configure", json!({ "prizes": prizes, "mode": mode, "keep_winners_out": dice.below(2) == 0 })),
        ("choose", json!({ "prize": prize, "all": dice.below(4) == 0 })),
        ("draw", json!({ "prize": prize, "count": 1, "speed": "instant" })),
        ("redraw", json!({ "place": 1, "reason": "gone", "speed": "instant" })),
        ("draw", json!({ "speed": "fast" })),
        ("draw", json!({ "speed": "instant", "count": 2 })),
        ("redraw", json!({ "place": 2, "reason": "gone", "speed": "fast" })),
        ("auto", json!({ "on": true })),
        ("clear", json!({ "keep_winners_out": dice.below(4) == 0 })),
        ("all-winners", json!({})),
    ];
    one_of(dice, &commands)
}

fn wins(host: &Host) -> Vec<ListedWin> {
    let filter = WinFilter { game: "picker".into(), ..WinFilter::default() };
    host.store().wins(&filter, Page::ALL, host.now()).unwrap().wins
}

/// Says something of one of the latest wins, as History does.
fn mark_a_win(host: &mut Host, dice: &mut Sampler) -> String {
    let latest: Vec<i64> = wins(host).iter().take(4).map(|win| win.id).collect();
    if latest.is_empty() {
        return "no win to mark".into();
    }
    let id = one_of(dice, &latest);
    let state = one_of(dice, &WinState::ALL);
    let mark = if dice.below(3) == 0 { Mark::KeySeen } else { Mark::State(state) };
    assert!(host.mark_win(id, mark).err().is_none_or(|refusal| refusal.fault != Fault::Unavailable));
    format!("win {id} is marked {mark:?}")
}

#[derive(Default)]
struct PrizeAudit {
    /// Each key that was seen, with its win. It must stay there for good.
    seen: HashSet<(String, i64)>,
    last_press: u64,
    /// How much was checked: keys that went out, and winners of the subscribers' prize.
    keys_out: usize,
    consoles: usize,
}

impl PrizeAudit {
    fn check(&mut self, host: &Host) {
        self.check_rule(host.table::<Picker>().game());
        let mut standing_mugs = 0;
        let mut keys = Vec::new();
        let filter = WinFilter { game: "picker".into(), ..WinFilter::default() };
        let end_of_time = i64::MAX as u64;
        for win in host.store().wins(&filter, Page::ALL, end_of_time).unwrap().wins {
            let is_standing = !matches!(win.state, WinState::Replaced | WinState::Void);
            standing_mugs += u64::from(win.prize == "Mug" && is_standing);
            if let Some(key) = win.key {
                if win.key_seen {
                    self.seen.insert((key.clone(), win.id));
                }
                keys.push((key, win.id));
            }
        }
        let distinct: HashSet<&String> = keys.iter().map(|(key, _)| key).collect();
        assert_eq!(distinct.len(), keys.len(), "a key is in two wins: {keys:?}");
        assert!(self.seen.iter().all(|seen| keys.contains(seen)), "a key that was seen has moved: {keys:?}");
        self.keys_out = self.keys_out.max(keys.len());

        let view = host.view("picker").unwrap();
        let listed = view["stock"].as_array().unwrap().iter().find(|prize| prize["name"] == "Mug");
        let offered =
            listed.filter(|_| view["status"] != "showing").map(|mug| mug["remaining"].as_u64().unwrap());
        assert!(standing_mugs + offered.unwrap_or(0) <= MUGS, "{standing_mugs} mugs are out: {view}");
    }

    fn check_rule(&mut self, picker: &Picker) {
        for place in picker.winners().iter().filter(|place| place.press > self.last_press) {
            if let Some(winner) = picker.entrant(&place.id).filter(|_| place.what == "Console") {
                assert!(winner.roles.iter().any(|role| role == "subscriber"), "{winner:?} won the console");
                self.consoles += 1;
            }
        }
        self.last_press = picker.presses();
    }
}

fn random_preset(dice: &mut Sampler) -> InPlay {
    let prizes = one_of(dice, &[LISTED, "'Hug', 'Hug'", "{name='Game'}", ""]);
    let text = format!("game = 'picker'\nprizes = [{prizes}]\nrepeats = {}", dice.below(5) == 0);
    InPlay { id: "other".into(), preset: preset::read(&text).preset.unwrap() }
}

/// Some of twenty viewers, every other one a subscriber, enter or claim. Now and then one is banned.
fn chat(night: &mut Night, dice: &mut Sampler) {
    let _ = order(night, "open", json!({}));
    let mut messages = Vec::new();
    for _ in 0..8 {
        let id = dice.below(20);
        let viewer = Viewer::new("twitch", &id.to_string(), "", &format!("Viewer {id}"))
            .with_roles(id.is_multiple_of(2).then_some(Role::Subscriber), 0);
        let act = if dice.below(10) == 0 { Act::Ban } else { Act::Chat };
        messages
            .push(ChatMessage { is_live: true, ..ChatMessage::new(viewer, act, "!join", night.host.now()) });
    }
    night.host.hear(&messages).unwrap();
    let _ = order(night, "close", json!({ "now": true }));
}

fn make_a_move(night: &mut Night, dice: &mut Sampler) -> String {
    let keeps_winners_out = dice.below(4) == 0;
    match dice.below(24) {
        0..12 => {
            let (name, body) = command(dice);
            act(night, "picker", Action::Command { name: name.into(), body: object(body.clone()) });
            return format!("{name} {body}");
        }
        12..16 => return mark_a_win(&mut night.host, dice),
        16..20 => chat(night, dice),
        20 => act(night, "picker", Action::Restart.keeping_winners_out(keeps_winners_out)),
        21 => {
            let load = Action::Load { preset: random_preset(dice), confirm: true };
            act(night, "picker", load.keeping_winners_out(keeps_winners_out));
        }
        22 => night.host.propose("other", &random_preset(dice).preset),
        _ => {
            finish_errands(night, true);
            let _ = order(night, "resume", json!({}));
        }
    }
    format!("then {}", night.host.view("picker").unwrap()["stock"])
}

fn play(seed: u64, story: &mut Vec<String>) -> PrizeAudit {
    SECRET.set(hash(&seed.to_be_bytes()));
    let mut dice = Sampler::new(&hash(&seed.to_le_bytes()), b"prizes");
    let folder = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap();
    let mut night = Night::open(folder, 1_800_000_000_000, 0);
    let mut audit = PrizeAudit::default();
    set_up(&mut night);
    for _ in 0..STEPS {
        story.push(make_a_move(&mut night, &mut dice));
        audit.check(&night.host);
        if dice.below(25) == 0 {
            night = night.restart();
        }
        night.pass(dice.below(4000));
        audit.check(&night.host);
    }
    audit
}

#[test]
fn no_unit_or_key_is_out_twice_and_every_winner_meets_the_rule() {
    let nights = each_night(play);
    let keys: usize = nights.iter().map(|night| night.keys_out).sum();
    let consoles: usize = nights.iter().map(|night| night.consoles).sum();
    assert!(nights.len() < 16 || keys >= 16 && consoles >= 16, "too little was won: {keys}, {consoles}");
}
