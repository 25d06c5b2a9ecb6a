//! Random nights of all four games, with edits, chat, clock jumps and restarts between any two steps.
//!
//! A seed fixes the commands and the keys, so it replays a failure. `GLASSDRUM_TEST_SEEDS=0..5000`
//! asks for other seeds than the quick run's.

mod audit;
mod moves;

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use glassdrum::engine::audience::{Offer, Platform, Platforms, Reply};
use glassdrum::engine::{Key, Sampler, UnixMs};
use glassdrum::host::{Errand, Host, Link};
use glassdrum::ledger::hash;
use tempfile::TempDir;

use audit::Audit;

const STEPS: usize = 80;
/// One night in this many is restarted after every step, rather than now and then.
const RESTLESS: u64 = 8;

thread_local! {
    static SECRET: RefCell<Key> = const { RefCell::new([0; 32]) };
}

fn next_secret() -> Key {
    SECRET.with_borrow_mut(|secret| {
        *secret = hash(&[&secret[..], b"next chain"].concat());
        *secret
    })
}

/// Chat that does its errands whenever the night gets round to them.
#[derive(Clone, Default)]
struct Errands(Arc<Mutex<Vec<Errand>>>);

impl Link for Errands {
    fn platforms(&self) -> Platforms {
        let able =
            Platform { name: "twitch", is_read: true, can_post: true, checks_followers: true, profile: None };
        Platforms(vec![able])
    }

    fn say(&self, _: Reply) {}

    fn listen(&self, _: Option<UnixMs>) {}

    fn offer(&self, _: &str, _: Option<Offer>) {}

    fn start(&self, errand: Errand) {
        self.0.lock().unwrap().push(errand);
    }
}

struct Night {
    host: Host,
    errands: Errands,
    folder: TempDir,
}

impl Night {
    fn open(folder: TempDir, now: UnixMs) -> Self {
        let mut host =
            Host::open_with(&folder.path().join("db"), moves::first_preset, next_secret, now).unwrap();
        let errands = Errands::default();
        host.connect(Box::new(errands.clone()));
        Self { host, errands, folder }
    }

    fn restart(self, at: UnixMs) -> Self {
        drop(self.host);
        Self::open(self.folder, at)
    }

    /// Sets the clock, and lets the host do all that is due.
    fn set_clock(&mut self, now: UnixMs) {
        for _ in 0..500 {
            self.host.advance(now);
            self.host.announce();
            if self.host.next_due().is_none_or(|due| due > now) {
                return;
            }
        }
        panic!("something is always due, so the host would never sleep");
    }
}

/// Plays one night, and gives its count of draws in each game.
fn play(seed: u64, story: &mut Vec<String>) -> [usize; 4] {
    SECRET.set(hash(&seed.to_be_bytes()));
    let mut dice = Sampler::new(&hash(&seed.to_le_bytes()), b"moves");
    // In memory where that can be had, since syncs are not what is tested here.
    let folder = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap();
    let (mut night, mut audit) = (Night::open(folder, 1_800_000_000_000), Audit::default());
    moves::set_up(&mut night);

    for _ in 0..STEPS {
        moves::make_one(&mut night, &mut dice, story);
        audit.check(&night.host);

        let now = night.host.now();
        let later = match dice.below(20) {
            0 => now - dice.below(10_000),
            1 => now - 3_600_000,
            2 => now + dice.below(48 * 3_600_000),
            3..10 => now + dice.below(9_000),
            _ => now + dice.below(300),
        };
        let restarts = seed.is_multiple_of(RESTLESS) || dice.below(25) == 0;
        story.push(format!(
            "  {:+} ms{}",
            later as i64 - now as i64,
            if restarts { ", restarting" } else { "" }
        ));
        if restarts {
            night = night.restart(later);
            audit.restarted(&night.host);
        }
        night.set_clock(later);
        audit.check(&night.host);
    }
    audit.finish()
}

#[test]
fn random_nights_add_up() {
    let seeds = std::env::var("GLASSDRUM_TEST_SEEDS").unwrap_or("0..16".into());
    let [first, end] =
        <[&str; 2]>::from(seeds.split_once("..").unwrap()).map(|seed| seed.parse::<u64>().unwrap());
    let mut draws = [0; 4];
    for seed in first..end {
        let mut story = Vec::new();
        let Ok(counts) = catch_unwind(AssertUnwindSafe(|| play(seed, &mut story))) else {
            panic!("{}\nTo replay: GLASSDRUM_TEST_SEEDS={seed}..{}", story.join("\n"), seed + 1);
        };
        draws = std::array::from_fn(|game| draws[game] + counts[game]);
    }
    println!("draws in the ring, picker, bingo and reels: {draws:?}");
    assert!(end - first < 16 || draws.iter().all(|count| *count >= 16), "too little was played: {draws:?}");
}
