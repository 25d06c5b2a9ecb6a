//! What a draw tells its caller and the roulette.
//!
//! Invariant: a show's size and length do not grow with the list. The roulette passes a sample of the
//! names, taken before the picks and so with no knowledge of them.

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::colours::Colours;
use super::elimination::Finalist;
use super::results::Place;
use super::wheel::{PickerWheel, Wheeled};
use crate::engine::audience::platform_of;
use crate::engine::preset::Art;
use crate::engine::{Drum, Reveal, Speed, Turn};

/// Holds any name of 100 code points. Only piles of accents or joined emoji are longer.
pub(super) const NAME_BYTES_MAX: usize = 400;
/// For names that are only glimpsed, or stand in a narrow cell.
pub(super) const BRIEF_BYTES_MAX: usize = 64;
pub(super) const LABEL_BYTES_MAX: usize = 128;
const REEL_NAMES_MAX: usize = 40;
/// A press with more winners than this has one spin, and then shows them all.
const SPINS_MAX: usize = 10;
/// With this many or fewer left, an elimination slows down.
const FINALE: usize = 3;

/// A name, and what the mode of the draw says of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PickerResult {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub prize: Option<String>,
    /// From 1, like `pair` and `team`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub task: Option<usize>,
    /// Null for the bye.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pair: Option<Pair>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub team: Option<u32>,
    /// The seats that they won in an elimination's field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub seats: Option<u64>,
    /// Whether they were knocked out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub out: Option<bool>,
}

/// A pair's number. The bye has none.
type Pair = Option<u32>;

/// A place as the audience sees it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PickerWinner {
    place: usize,
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    platform: Option<String>,
    prize: Option<String>,
    #[serde(flatten)]
    art: Art,
    percent: f64,
    replaces: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PickerDetail {
    kind: PickerShowKind,
    /// A sample of the names in the drum, for the roulette to pass.
    pub(super) reel: Vec<String>,
    /// The chat colours of the reel and the results, by name.
    pub(super) colours: Colours,
    /// Spin `n` slows onto result `n`, and rests there for `hold_ms`.
    #[cfg_attr(test, ts(type = "Partial<PickerWinner>[]"))]
    spins: Vec<Spin>,
    spin_ms: u64,
    hold_ms: u64,
    /// Present if the spins are a wheel's, and not the roulette's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    wheel: Option<PickerWheel>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum PickerShowKind {
    Winners,
    Arrangement,
    Seats,
    KnockOut,
}

/// What is said beside the name that a spin stops on.
#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Spin {
    Winner(PickerWinner),
    KnockOut { place: usize },
    Seats {},
}

pub(super) type PickerReveal = Reveal<PickerResult, PickerDetail>;

/// The text, cut between characters and ended with an ellipsis if it is over `bytes_max`.
pub(super) fn clip(text: &str, bytes_max: usize) -> String {
    if text.len() <= bytes_max {
        return text.into();
    }
    let starts = text.grapheme_indices(true).map(|(start, _)| start);
    let end = starts.take_while(|start| start + '…'.len_utf8() <= bytes_max).last().unwrap_or(0);
    format!("{}…", &text[..end])
}

/// `part` in `whole`, to a tenth of a percent.
pub(super) fn percent(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { (part as f64 * 1000.0 / whole as f64).round() / 10.0 }
}

pub(super) fn result(place: &Place) -> PickerResult {
    let prize = place.award.as_ref().map(|_| clip(&place.what, LABEL_BYTES_MAX));
    // A show holds many results, so the two share the room of a name.
    let room = NAME_BYTES_MAX - prize.as_ref().map_or(0, |prize| prize.len() + "prize".len());
    PickerResult { name: clip(&place.name, room), prize, ..PickerResult::default() }
}

/// The speed of a press. A prize's own suspense comes before the panel's Fast.
pub(super) fn speed(asked: Option<Speed>, suspense_seconds: Option<u32>, turn: &Turn) -> Speed {
    match asked {
        Some(speed) => speed,
        None if suspense_seconds.is_some() && turn.speed == Speed::Fast => Speed::Show,
        None => turn.speed,
    }
}

pub(super) fn named(name: &str) -> PickerResult {
    PickerResult { name: clip(name, NAME_BYTES_MAX), ..PickerResult::default() }
}

pub(super) fn place_view(place: &Place, index: usize, name_bytes_max: usize) -> PickerWinner {
    PickerWinner {
        place: index + 1,
        name: clip(&place.name, name_bytes_max),
        platform: platform_of(&place.id),
        prize: place.label().map(|prize| clip(prize, LABEL_BYTES_MAX)),
        art: place.terms().map(|terms| terms.art.clone()).unwrap_or_default(),
        percent: percent(place.tickets, place.of),
        replaces: place.replaced.last().map(|replaced| clip(&replaced.name, BRIEF_BYTES_MAX)),
    }
}

/// A show before its picks are known.
pub(super) struct Stage {
    reel: Vec<String>,
    speed: Speed,
    wheel: Option<Wheeled>,
}

impl Stage {
    /// `press` moves the sample along, so that a long list shows other names each time.
    pub fn new(drum: &Drum, press: u64, speed: Speed) -> Self {
        let count = drum.items().len();
        let stride = count.div_ceil(REEL_NAMES_MAX).max(1);
        let live_in = |start: usize| {
            let width = stride.min(count - start);
            let mut indices = (0..width).map(|step| start + (step + press as usize) % width);
            indices.find(|index| drum.live_weight(*index) > 0)
        };
        let sample = (0..count).step_by(stride).filter_map(live_in);
        Self {
            reel: sample.map(|index| clip(&drum.items()[index].label, BRIEF_BYTES_MAX)).collect(),
            speed,
            wheel: None,
        }
    }

    pub fn on(self, wheel: Option<Wheeled>) -> Self {
        Self { wheel, ..self }
    }

    pub fn winners(&self, results: Vec<PickerResult>, places: &[Place], first_index: usize) -> PickerReveal {
        let suspense_seconds = places.iter().filter_map(|place| place.terms()?.suspense_seconds).max();
        let spun =
            if places.len() <= SPINS_MAX && suspense_seconds.is_none() { places } else { &places[..1] };
        // Long names are in `results` already; the spins need only what is said beside them.
        let spin = |(place, index)| Spin::Winner(place_view(place, index, BRIEF_BYTES_MAX));
        let spins = spun.iter().zip(first_index..).map(spin).collect();
        let spin_ms = match spun.len() {
            1 => suspense_seconds.map_or(5000, |seconds| u64::from(seconds) * 1000),
            2 | 3 => 3600,
            _ => 2400,
        };
        let mut reveal = self.reveal(PickerShowKind::Winners, results, spins, spin_ms);
        reveal.detail.wheel = self.wheel.as_ref().and_then(|wheel| wheel.stopping_on(spun));
        reveal
    }

    pub fn arrangement(&self, results: Vec<PickerResult>, first: &Place) -> PickerReveal {
        let spin = Spin::Winner(place_view(first, 0, BRIEF_BYTES_MAX));
        self.reveal(PickerShowKind::Arrangement, results, vec![spin], 3000)
    }

    pub fn seats(&self, field: &[Finalist]) -> PickerReveal {
        let seated = |it: &Finalist| PickerResult { seats: Some(it.weight), ..named(&it.name) };
        self.reveal(PickerShowKind::Seats, field.iter().map(seated).collect(), vec![Spin::Seats {}], 3000)
    }

    /// `rank` is how many were in before this press.
    pub fn knock_out(&self, name: &str, rank: usize) -> PickerReveal {
        let result = PickerResult { out: Some(true), ..named(name) };
        let spin_ms = if rank <= FINALE { 4500 } else { 2000 };
        self.reveal(PickerShowKind::KnockOut, vec![result], vec![Spin::KnockOut { place: rank }], spin_ms)
    }

    fn reveal(
        &self,
        kind: PickerShowKind,
        results: Vec<PickerResult>,
        spins: Vec<Spin>,
        slow_spin_ms: u64,
    ) -> PickerReveal {
        let (spin_ms, hold_ms) = match (self.speed, spins.len()) {
            (Speed::Show, 1) => (slow_spin_ms, 700),
            (Speed::Show, _) => (slow_spin_ms, 1500),
            (_, 1) => (900, 300),
            _ => (700, 600),
        };
        let duration_ms = spins.len() as u64 * (spin_ms + hold_ms);
        let detail = PickerDetail {
            kind,
            reel: self.reel.clone(),
            colours: Colours::new(),
            spins,
            spin_ms,
            hold_ms,
            wheel: None,
        };
        Reveal { results, speed: self.speed, duration_ms, person: None, detail }
    }
}
