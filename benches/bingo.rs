//! What a bingo ball costs with many cards, beside one with none.
//!
//! `cargo bench --bench bingo`. A ball is all that the host does for it: deciding, the synced commit,
//! marking the cards and the view. The games take turns ball by ball, and each figure is the mean over
//! whole games. A game's first ball is reported apart, since it also writes the holders to the ledger.

use std::time::Instant;

use glassdrum::engine::bingo::{Bingo, Carry, Command, Draw, Holder, Numbered};
use glassdrum::engine::{Speed, preset};
use glassdrum::host::{Action, Host, InPlay, now_ms};
use glassdrum::presets::bundled;

/// A debug run only shows that the benchmark works.
const GAMES: u32 = if cfg!(debug_assertions) { 1 } else { 10 };
const MANY: u32 = if cfg!(debug_assertions) { 1000 } else { 100_000 };

struct Hall {
    host: Host,
    first_ball_ms: f64,
    later_balls_ms: f64,
    _folder: tempfile::TempDir,
}

impl Hall {
    fn open(rules: &str, cards: u32, is_named: bool) -> Self {
        // Not the system's temporary folder, which may be in memory, where a sync costs nothing.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut host = Host::open(&folder.path().join("db"), bundled::preset, now_ms()).unwrap();
        let preset = InPlay { id: "bench".into(), preset: preset::read(rules).preset.unwrap() };
        host.act("bingo", Action::Load { preset, confirm: true }).unwrap();
        host.send::<Bingo>(Command::Carry { keep: Carry::Cards }).unwrap();
        if is_named {
            let viewer =
                |id| Holder { name: format!("viewer{id}"), id: Some(format!("twitch:{id}")), login: None };
            host.send::<Bingo>(Command::Deal { holders: (0..cards).map(viewer).collect(), each: 1 }).unwrap();
        } else if cards > 0 {
            host.send::<Bingo>(Command::Cards(Numbered { count: cards, list: Some(false) })).unwrap();
        }
        Self { host, first_ball_ms: 0.0, later_balls_ms: 0.0, _folder: folder }
    }

    fn draw(&mut self, is_first: bool) {
        let started = Instant::now();
        self.host.advance(now_ms());
        self.host.send::<Bingo>(Command::Draw(Draw { speed: Some(Speed::Instant) })).unwrap();
        self.host.announce();
        let total_ms = if is_first { &mut self.first_ball_ms } else { &mut self.later_balls_ms };
        *total_ms += started.elapsed().as_secs_f64() * 1000.0;
    }
}

fn measure(balls: u32, stages: &str, is_named: bool) {
    let rules = format!("game = 'bingo'\nballs = {balls}\nstages = {stages}");
    let mut halls = [0, MANY / 10, MANY].map(|cards| Hall::open(&rules, cards, is_named));
    for _ in 0..GAMES {
        for ball in 0..balls {
            halls.iter_mut().for_each(|hall| hall.draw(ball == 0));
        }
        for hall in &mut halls {
            hall.host.act("bingo", Action::Restart).unwrap();
        }
    }
    let [bare, few, many] = halls.each_ref().map(|hall| hall.later_balls_ms / f64::from(GAMES * (balls - 1)));
    println!("{balls} balls, {stages}, {} cards", if is_named { "named" } else { "numbered" });
    for (peer, peer_ms, target) in
        [(format!("{} cards", MANY / 10), few, 12.0), ("no cards".into(), bare, 10.0)]
    {
        let (ratio, verdict) = (many / peer_ms, if many / peer_ms <= target { "met" } else { "MISSED" });
        println!(
            "  {MANY} cards {many:.3} ms, {peer} {peer_ms:.3} ms  {ratio:.2}×  target {target}× {verdict}"
        );
    }
    println!("  the first ball, with {MANY} cards: {:.1} ms", halls[2].first_ball_ms / f64::from(GAMES));
}

fn main() {
    measure(75, "['line']", false);
    measure(75, "['line', 'coverall']", true);
    measure(75, "['two-lines']", false);
    measure(90, "['line', 'two-lines', 'full-house']", true);
}
