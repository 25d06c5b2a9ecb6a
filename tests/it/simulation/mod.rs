//! Random nights of every game, with edits, chat, clock jumps and restarts between any two steps.
//!
//! A seed fixes the commands and the keys, so it replays a failure. `GLASSDRUM_TEST_SEEDS=0..5000`
//! asks for other seeds than the quick run's.

mod audit;
mod moves;
mod prizes;
mod rehearsal;
mod stage;

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use glassdrum::engine::audience::{Offer, Platform, Platforms, Reply};
use glassdrum::engine::{Key, Sampler, UnixMs};
use glassdrum::host::{Errand, Host, Link, SteadyClock};
use glassdrum::ledger::hash;
use tempfile::TempDir;

use audit::Audit;
use stage::StageWatch;

const STEPS: usize = 80;
/// The most time that really passes between two steps.
const STEP_MAX_MS: u64 = 9000;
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
struct Errands {
    begun: Arc<Mutex<Vec<Errand>>>,
    /// Of announcements that have yet to go out.
    receipts: Arc<Mutex<Vec<u64>>>,
}

impl Errands {
    fn are_done(&self) -> bool {
        self.begun.lock().unwrap().is_empty() && self.receipts.lock().unwrap().is_empty()
    }
}

impl Link for Errands {
    fn platforms(&self) -> Platforms {
        let able =
            Platform { name: "twitch", is_read: true, can_post: true, checks_followers: true, profile: None };
        Platforms(vec![able])
    }

    fn say(&self, reply: Reply) {
        self.receipts.lock().unwrap().extend(reply.receipt);
    }

    fn listen(&self, _: Option<UnixMs>) {}

    fn offer(&self, _: &str, _: Option<Offer>) {}

    fn start(&self, errand: Errand) {
        self.begun.lock().unwrap().push(errand);
    }
}

struct Night {
    host: Host,
    errands: Errands,
    folder: TempDir,
    clock: SteadyClock,
    wall: UnixMs,
    /// The time that has really passed while the program ran.
    elapsed_ms: u64,
}

impl Night {
    fn open(folder: TempDir, now: UnixMs, elapsed_ms: u64) -> Self {
        let mut host =
            Host::open_with(&folder.path().join("db"), moves::first_preset, next_secret, now).unwrap();
        let errands = Errands::default();
        host.connect(Box::new(errands.clone()));
        Self { host, errands, folder, clock: SteadyClock::default(), wall: now, elapsed_ms }
    }

    fn restart(self) -> Self {
        drop(self.host);
        Self::open(self.folder, self.wall, self.elapsed_ms)
    }

    /// Lets time pass, and the host do all that is then due, as its thread does.
    fn pass(&mut self, ms: u64) {
        self.wall += ms;
        self.elapsed_ms += ms;
        if self.host.is_idle() {
            self.clock.fall_back();
        }
        let now = self.clock.read(self.wall, self.elapsed_ms);
        for _ in 0..500 {
            self.host.notice_time(now, 0);
            self.host.announce();
            if self.host.next_due().is_none_or(|due| due > now) {
                return;
            }
        }
        panic!("something is always due, so the host would never sleep");
    }
}

/// Plays one night, and gives its count of draws in each game.
fn play(seed: u64, story: &mut Vec<String>) -> [usize; 5] {
    SECRET.set(hash(&seed.to_be_bytes()));
    let mut dice = Sampler::new(&hash(&seed.to_le_bytes()), b"moves");
    // In memory where that can be had, since syncs are not what is tested here.
    let folder = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap();
    let (mut night, mut audit) = (Night::open(folder, 1_800_000_000_000, 0), Audit::default());
    moves::set_up(&mut night);

    let mut watch = StageWatch::default();

    for _ in 0..STEPS {
        let by_host = moves::make_one(&mut night, &mut dice, story);
        watch.check(&night.host, by_host);
        audit.check(&night.host);
        night.pass(0);
        watch.check(&night.host, false);
        watch.check_clocks(&night.host, night.elapsed_ms);

        let (jump_ms, passing_ms) = match dice.below(20) {
            0 => (-2000 - dice.below(10_000) as i64, 0),
            1 => (-3_600_000, 0),
            2 => (10_000 + dice.below(48 * 3_600_000) as i64, 0),
            3..10 => (0, dice.below(STEP_MAX_MS)),
            _ => (0, dice.below(300)),
        };
        let restarts = seed.is_multiple_of(RESTLESS) || dice.below(25) == 0;
        story.push(format!("  {passing_ms} ms pass, the clock is set {jump_ms:+} ms, restart: {restarts}"));
        let left_before = stage::time_left(&night.host);
        night.wall = night.wall.strict_add_signed(jump_ms);
        if restarts {
            night = night.restart();
            audit.restarted(&night.host);
            audit.check(&night.host);
            watch.check(&night.host, true);
        }
        night.pass(passing_ms);
        if jump_ms < 0 && !restarts {
            assert_eq!(stage::time_left(&night.host), left_before, "a timer changed its length");
        }
        audit.check(&night.host);
        watch.check(&night.host, false);
        watch.check_clocks(&night.host, night.elapsed_ms);
    }
    stage::wind_down(&mut night, &mut watch);
    audit.check(&night.host);
    let night = rehearsal::changes_nothing(night, &mut dice, story);
    audit.check(&night.host);
    audit.finish()
}

/// Plays a night for each seed, and tells the story of one that fails.
fn each_night<Tally>(play: fn(u64, &mut Vec<String>) -> Tally) -> Vec<Tally> {
    let seeds = std::env::var("GLASSDRUM_TEST_SEEDS").unwrap_or("0..16".into());
    let [first, end] =
        <[&str; 2]>::from(seeds.split_once("..").unwrap()).map(|seed| seed.parse::<u64>().unwrap());
    let night = |seed| {
        let mut story = Vec::new();
        catch_unwind(AssertUnwindSafe(|| play(seed, &mut story))).unwrap_or_else(|_| {
            panic!("{}\nTo replay: GLASSDRUM_TEST_SEEDS={seed}..{}", story.join("\n"), seed + 1)
        })
    };
    (first..end).map(night).collect()
}

#[test]
fn random_nights_add_up() {
    let nights = each_night(play);
    let mut draws = [0; 5];
    for counts in &nights {
        draws = std::array::from_fn(|game| draws[game] + counts[game]);
    }
    println!("draws in the ring, picker, bingo, reels and wheel: {draws:?}");
    assert!(nights.len() < 16 || draws.iter().all(|count| *count >= 16), "too little was played: {draws:?}");
}
