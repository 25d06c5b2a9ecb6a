//! The hit rate: the share of paid spins that win coins or start a bonus.
//!
//! Wins overlap, so their chances can't be added. Instead the screens that miss are counted, by
//! following all of the [`Diagram`]'s undecided nodes at once and remembering each set that was met.
//! Invariant: time and memory are bounded, and a count that would pass the bounds is an estimate.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::diagram::{Diagram, HIT, MISS, Node};
use super::machine::Machine;

/// Edges followed before a count is given up: a few hundredths of a second.
const QUICK_STEPS: u64 = 30_000_000;
const THOROUGH_STEPS: u64 = 200_000_000;
/// What sorting a set and looking it up costs, in steps for each node and for the set.
const NODE_STEPS: u64 = 8;
const SET_STEPS: u64 = 40;
/// Up to five reels of this length are always counted in full by [`Effort::Thorough`]. The last two
/// reels are taken together, which leaves 64³ sets at the very most.
const ALWAYS_EXACT_STOPS: usize = 64;
/// The room for remembered sets. Past it, they are counted again when they come up.
const MEMORY_BYTES_MAX: usize = 16 << 20;
const BYTES_PER_SET: usize = 80;
/// The spins behind an estimate. It is within 0.3 of a point 19 times in 20.
const SAMPLES: u32 = 120_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For the game in play, where the host is waiting.
    Quick,
    Thorough,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReelsHitRate"))]
pub struct HitRate {
    pub hit_percent: f64,
    /// False for an estimate.
    pub hit_exact: bool,
}

impl HitRate {
    pub fn of(machine: &Machine, active: &[usize], effort: Effort) -> Self {
        let strips = &machine.strips;
        let small = strips.len() <= 5 && strips.iter().all(|strip| strip.len() <= ALWAYS_EXACT_STOPS);
        let steps = match effort {
            Effort::Quick => QUICK_STEPS,
            Effort::Thorough if small => u64::MAX,
            Effort::Thorough => THOROUGH_STEPS,
        };
        Self::within(machine, active, steps)
    }

    pub(super) fn within(machine: &Machine, active: &[usize], steps: u64) -> Self {
        let diagram = Diagram::new(machine, active);
        let screens = machine.screens();
        match Counter::new(&diagram, steps).misses(0, &mut diagram.roots.clone()) {
            Some(misses) => {
                Self { hit_percent: 100.0 * (screens - misses) as f64 / screens as f64, hit_exact: true }
            }
            None => Self { hit_percent: estimate(&diagram), hit_exact: false },
        }
    }
}

struct Counter<'a> {
    diagram: &'a Diagram,
    stops: Vec<usize>,
    /// For each 64 stops of the last reel, and each of its nodes, a bit for each stop that hits.
    last_hits: Vec<Vec<u64>>,
    /// By reel: the misses that follow from a set of nodes.
    remembered: Vec<HashMap<Vec<Node>, u64>>,
    bytes_left: usize,
    steps_left: u64,
}

impl<'a> Counter<'a> {
    fn new(diagram: &'a Diagram, steps_left: u64) -> Self {
        let stops: Vec<usize> = diagram.edges.iter().map(|nodes| nodes[0].len()).collect();
        let last = stops.len() - 1;
        let last_hits = (0..stops[last]).step_by(64).map(|first| {
            let bits = |edges: &[Node]| edges.iter().take(64).fold(0, |bits, to| bits << 1 | u64::from(*to));
            diagram.edges[last].iter().map(|edges| bits(&edges[first..])).collect()
        });
        let (last_hits, remembered) = (last_hits.collect(), vec![HashMap::new(); last]);
        Self { diagram, stops, last_hits, remembered, bytes_left: MEMORY_BYTES_MAX, steps_left }
    }

    fn spend(&mut self, steps: u64) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    /// How many stops of the reels from here on lead all of `nodes` to a miss. `None` when out of steps.
    fn misses(&mut self, reel: usize, nodes: &mut Vec<Node>) -> Option<u64> {
        self.spend(SET_STEPS + NODE_STEPS * nodes.len() as u64)?;
        if nodes.contains(&HIT) {
            return Some(0);
        }
        nodes.retain(|node| *node != MISS);
        if nodes.is_empty() {
            return Some(self.stops[reel..].iter().map(|stops| *stops as u64).product());
        }
        nodes.sort_unstable();
        nodes.dedup();
        if let Some(misses) = self.remembered[reel].get(nodes) {
            return Some(*misses);
        }
        let edges: Vec<&[Node]> =
            nodes.iter().map(|node| &*self.diagram.edges[reel][*node as usize]).collect();
        let misses = if reel + 2 == self.stops.len() {
            self.last_two(reel, &edges)?
        } else {
            self.branch(reel, &edges)?
        };
        if let Some(left) = self.bytes_left.checked_sub(BYTES_PER_SET + size_of_val(nodes.as_slice())) {
            self.bytes_left = left;
            self.remembered[reel].insert(nodes.clone(), misses);
        }
        Some(misses)
    }

    fn branch(&mut self, reel: usize, edges: &[&[Node]]) -> Option<u64> {
        let mut next = Vec::with_capacity(edges.len());
        (0..self.stops[reel]).try_fold(0, |sum, stop| {
            next.clear();
            next.extend(edges.iter().map(|edges| edges[stop]));
            Some(sum + self.misses(reel + 1, &mut next)?)
        })
    }

    fn last_two(&mut self, reel: usize, edges: &[&[Node]]) -> Option<u64> {
        let stops = self.stops[reel];
        self.spend((edges.len() * stops * self.last_hits.len()) as u64)?;
        let mut hits = 0;
        for by_node in &self.last_hits {
            for stop in 0..stops {
                let bits = edges.iter().fold(0, |bits, edges| bits | by_node[edges[stop] as usize]);
                hits += u64::from(bits.count_ones());
            }
        }
        Some((stops * self.stops[reel + 1]) as u64 - hits)
    }
}

/// Tries a fixed scatter of screens, so that the same machine always gets the same figure.
fn estimate(diagram: &Diagram) -> f64 {
    let mut seed = 0_u64;
    let mut stops = vec![0; diagram.edges.len()];
    let hits = (0..SAMPLES).filter(|_| {
        for (stop, nodes) in stops.iter_mut().zip(&diagram.edges) {
            // Knuth's 64-bit linear congruential generator, of which only the high bits are sound.
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            *stop = (((seed >> 32) * nodes[0].len() as u64) >> 32) as usize;
        }
        diagram.roots.iter().any(|root| {
            let (mut node, mut reel) = (*root, 0);
            while node > HIT {
                node = diagram.edges[reel][node as usize][stops[reel]];
                reel += 1;
            }
            node == HIT
        })
    });
    100.0 * hits.count() as f64 / f64::from(SAMPLES)
}
