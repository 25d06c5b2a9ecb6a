//! Plays on at random in a rehearsal, and checks that its end puts everything back.

use glassdrum::engine::{Query, Sampler, game_names};
use glassdrum::host::Host;
use glassdrum::store::history::Page;
use glassdrum::store::wins::WinFilter;
use serde_json::{Value, json};

use super::{Night, moves};

const STEPS: usize = 30;

/// All that can be read of the games and of what has been won.
fn everything(host: &Host) -> Vec<Value> {
    let mut all: Vec<Value> = game_names().iter().map(|game| host.view(game).unwrap()).collect();
    let lists = [
        ("picker", "entrants"),
        ("picker", "places"),
        ("picker", "prizes"),
        ("bingo", "cards"),
        ("reels", "leaderboard"),
    ];
    for (game, path) in lists {
        all.push(host.query(game, &Query { path: path.into(), ..Query::default() }).unwrap());
    }
    all.push(json!(host.store().wins(&WinFilter::default(), Page::ALL, host.now()).unwrap()));
    all
}

/// It must be called while nothing is under way.
pub fn changes_nothing(night: Night, dice: &mut Sampler, story: &mut Vec<String>) -> Night {
    // A rehearsal's end works out who has won tonight as a start does, so it is compared with a start.
    let mut night = night.restart();
    night.pass(super::STEP_MAX_MS);
    let before = everything(&night.host);
    night.host.set_rehearsal(true).unwrap();
    night.pass(0);
    story.push("a rehearsal".into());
    for _ in 0..STEPS {
        moves::make_one(&mut night, dice, story);
        night.pass(dice.below(3000));
    }
    night.host.set_rehearsal(false).unwrap();
    night.pass(0);
    for (after, before) in everything(&night.host).iter().zip(&before) {
        assert_eq!(after, before, "the rehearsal left a trace");
    }
    night
}
