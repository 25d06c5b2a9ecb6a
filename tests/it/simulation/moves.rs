//! What a host, their viewers and the platforms might do next. Much of it is refused, which is fine.

use glassdrum::engine::audience::{Act, ChatMessage, Role, Viewer};
use glassdrum::engine::preset::{self, Preset};
use glassdrum::engine::{Fault, Refusal, Sampler, game_names};
use glassdrum::host::{Action, Errand, InPlay, Report};
use serde_json::{Value, json};

use super::Night;

pub const STARTING_COINS: u64 = 200;
pub const CLAIM_SECONDS: u64 = 5;
const VIEWERS: [&str; 6] = ["Ada", "Bo", "Cy", "Дина", "Eli", "Fox"];

pub fn one_of<T: Clone>(dice: &mut Sampler, choices: &[T]) -> T {
    choices[dice.below(choices.len() as u64) as usize].clone()
}

fn random_preset(game: &str, dice: &mut Sampler) -> Preset {
    let [a, b, c] = [4, 4, 4].map(|bound| 1 + dice.below(bound));
    let rules = match game {
        "ring" => format!(
            r#"cells = [{{name="A{a}", quantity={}}}, {{name="B", weight={b}, quantity={c}}}, {{name="No", kind="blank"}}]"#,
            a * 9
        ),
        "picker" => format!(
            "mode = \"{}\"\ncount = {a}\nprizes = [\"P{b}\"]\ntasks = [\"T\"]\nnames = [\"Gus\", \"Hal\", {{name=\"Ivy\", weight={c}}}, \"Jo\"]",
            one_of(
                dice,
                &["winners", "winners", "winners", "elimination", "order", "pairs", "teams", "tasks"]
            )
        ),
        "wheel" => format!(
            r#"spin_seconds = 2
            remove_drawn = {}
            slices = [{{name="A{a}", quantity={c}}}, {{name="B", weight={b}}}, "C", {{name="No", kind="blank"}}]"#,
            b == 1
        ),
        "bingo" => format!(
            "claims = {}\nstages = [{{shape=['.....','#....','.....','.....','.....'], prize='P{a}'}}, 'line']",
            b == 1
        ),
        _ => format!(
            r#"cost = {}
            coins = {STARTING_COINS}
            strips = [["a","b","s","a","b","b"], ["a","f","b","b","a","b","b","b"], ["b","a","b","s","b","b","f"]]
            symbols = [{{id="a", pays={{3={b}}}}}, {{id="b"}}, {{id="s", kind="scatter", pick={{count=2, prizes=[1,{c}], wait=3}}}},
                       {{id="f", kind="scatter", free_spins={{count=2, spins=2}}}}]
            prizes = [{{name="Key", symbol="a", length=3, quantity=2}}]"#,
            a * 5
        ),
    };
    let reading = preset::read(&format!("game = \"{game}\"\n{rules}"));
    reading.preset.unwrap_or_else(|| panic!("{:?}", reading.problems))
}

pub fn first_preset(id: &str) -> Preset {
    random_preset(&glassdrum::presets::bundled::preset(id).game, &mut Sampler::new(&[0; 32], b""))
}

pub fn object(body: Value) -> serde_json::Map<String, Value> {
    serde_json::from_value(body).unwrap()
}

pub fn order(night: &mut Night, name: &str, body: Value) -> Result<(), Refusal> {
    night.host.order(name, object(body), None).map(drop)
}

pub fn set_up(night: &mut Night) {
    let turns = json!({ "command": true, "sub": true, "cooldown_seconds": 0 });
    let options = json!({
        "ring": turns, "reels": turns, "bingo": { "on": true }, "moderators": { "on": true },
        "claim": { "seconds": CLAIM_SECONDS, "redraw": true },
    });
    order(night, "options", options).unwrap();
}

fn command(game: &str, dice: &mut Sampler) -> (&'static str, Value) {
    let (speed, name, n) =
        (one_of(dice, &["show", "fast", "instant"]), one_of(dice, &VIEWERS), 1 + dice.below(3));
    let listed = one_of(dice, &["name:gus", "name:hal", "twitch:1"]);
    let others = match game {
        "ring" => vec![("draw", json!({ "speed": speed, "count": n * 3, "for": name }))],
        "picker" => vec![
            ("redraw", json!({ "place": n, "reason": "gone", "speed": speed })),
            ("auto", json!({ "on": n > 1 })),
            ("add", json!({ "name": format!("Extra {name}"), "weight": n })),
            ("remove", json!({ "id": listed })),
            ("reweigh", json!({ "id": listed, "weight": n })),
            ("absent", json!({ "id": listed, "absent": n > 1 })),
            ("clear", json!({ "keep_winners_out": n > 1 })),
        ],
        "wheel" => vec![
            (
                "draw",
                json!({ "speed": speed, "wheel": one_of(dice, &["wheel-of-prizes", "other"]), "for": name }),
            ),
            ("show", json!({ "wheel": one_of(dice, &["wheel-of-prizes", "other"]) })),
        ],
        "bingo" => vec![
            ("auto", json!({ "running": n > 1, "seconds": n })),
            ("cards", json!({ "count": n })),
            ("players", json!({ "names": [format!("Guest {name}"), "Guest"], "each": 6 })),
            ("award", json!({ "card": n })),
            ("tiebreak", json!({ "speed": speed })),
            ("carry", json!({ "keep": one_of(dice, &["players", "cards", "nothing"]) })),
            ("next", json!({})),
        ],
        _ => vec![
            ("draw", json!({ "speed": speed, "for": format!("Guest {n}"), "house": n == 1 })),
            ("pick", json!({ "choice": n, "speed": speed })),
            ("auto", json!({ "spins": n * 2, "speed": speed })),
            ("bet", json!({ "bet": n.min(2) })),
            ("stop", json!({})),
        ],
    };
    if dice.below(2) == 0 { ("draw", json!({ "speed": speed })) } else { one_of(dice, &others) }
}

fn chat(night: &Night, dice: &mut Sampler) -> ChatMessage {
    let id = dice.below(VIEWERS.len() as u64) as usize;
    let viewer = Viewer::new("twitch", &id.to_string(), "", VIEWERS[id])
        .with_roles((id == 0).then_some(Role::Moderator), 0);
    let words = [
        "!join", "!join", "!join", "!draw", "!spin", "!pick 2", "!coins", "!play", "!card", "!bingo",
        "!open", "!winner",
    ];
    let act = match dice.below(20) {
        0 => Act::Ban,
        1 => Act::Sub { tier: 1 },
        _ => Act::Chat,
    };
    let message = ChatMessage::new(viewer, act, one_of(dice, &words), night.host.now());
    ChatMessage { is_live: true, rehearsal: night.host.is_rehearsing(), ..message }
}

pub fn finish_errands(night: &mut Night, is_whole: bool) {
    let receipts = std::mem::take(&mut *night.errands.receipts.lock().unwrap());
    for receipt in receipts {
        let platforms = if is_whole { vec!["twitch"] } else { Vec::new() };
        night.host.take_report(Report::Posted { receipt, platforms }).unwrap();
    }
    let errands = std::mem::take(&mut *night.errands.begun.lock().unwrap());
    for errand in errands {
        let report = match errand {
            Errand::Read { began_at } => Report::Read { began_at, is_whole, refused: Vec::new() },
            Errand::CheckFollowers(viewers) => {
                Report::Followers(viewers.iter().map(|viewer| (viewer.id(), None)).collect())
            }
            Errand::Settle(debts) => Report::Settled(debts),
        };
        night.host.take_report(report).unwrap();
    }
}

pub fn act(night: &mut Night, game: &str, action: Action) {
    let before = (night.host.store().ledger_tip().unwrap(), night.host.view(game).unwrap());
    if let Err(refusal) = night.host.act(game, action) {
        assert!(!refusal.message.key.starts_with("web."), "the command is misspelt: {refusal}");
        assert_ne!(refusal.fault, Fault::Unavailable, "{refusal}");
        let after = (night.host.store().ledger_tip().unwrap(), night.host.view(game).unwrap());
        assert_eq!(before, after, "a refusal changed something");
    }
}

/// Tells whether the host or a moderator has pressed something.
pub fn make_one(night: &mut Night, dice: &mut Sampler, story: &mut Vec<String>) -> bool {
    let game = one_of(dice, &game_names());
    let mut tell = |what: String| story.push(what);
    match dice.below(43) {
        0..20 => {
            let (name, body) = command(game, dice);
            tell(format!("{game}/{name} {body}"));
            act(night, game, Action::Command { name: name.into(), body: object(body) });
        }
        20..27 => {
            let batch: Vec<_> = (0..=dice.below(5)).map(|_| chat(night, dice)).collect();
            tell(format!(
                "chat {:?}",
                batch.iter().map(|said| (&said.viewer.name, &said.act, &said.text)).collect::<Vec<_>>()
            ));
            night.host.hear(&batch).unwrap();
            return batch.iter().any(|said| said.text == "!open" && said.viewer.has(Role::Moderator));
        }
        27..30 => {
            let (id, preset) = (night.host.view(game).unwrap()["preset"].take(), random_preset(game, dice));
            tell(format!("{game} is edited: {}", preset.rules));
            night.host.propose(id.as_str().unwrap(), &preset);
        }
        30 => {
            let preset = InPlay { id: "other".into(), preset: random_preset(game, dice) };
            tell(format!("{game}/load {}", preset.preset.rules));
            act(night, game, Action::Load { preset, confirm: true });
        }
        choice @ 31..34 => {
            let (name, action) =
                if choice == 31 { ("end", Action::End) } else { ("restart", Action::Restart) };
            tell(format!("{game}/{name}"));
            act(night, game, action);
        }
        34..38 => {
            let orders = [
                ("open", json!({ "seconds": 10 })),
                ("open", json!({})),
                ("close", json!({})),
                ("resume", json!({})),
                ("resume", json!({ "seconds": 5 })),
                ("skip", json!({ "game": "ring" })),
            ];
            let (name, body) = one_of(dice, &orders);
            tell(format!("audience/{name} {body}"));
            assert!(order(night, name, body).err().is_none_or(|refusal| refusal.fault != Fault::Unavailable));
        }
        38..40 => {
            let change = one_of(
                dice,
                &[json!({ "on_air": game }), json!({ "hidden": true }), json!({ "hidden": false })],
            );
            tell(format!("settings {change}"));
            night.host.change_settings(object(change)).unwrap();
        }
        _ => {
            let is_whole = dice.below(4) > 0;
            tell(format!("chat's errands end, whole: {is_whole}"));
            finish_errands(night, is_whole);
            return false;
        }
    }
    true
}
