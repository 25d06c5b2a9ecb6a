//! Turns a decision's effects into records.
//!
//! The writer keeps each drum as a verifier would have it by now, and compares. So no game has to
//! say that its drum was edited, and none can forget to.

use std::collections::HashMap;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::beacon::Signature;
use super::{FORMAT, Hash, KeyChain, hash};
use crate::engine::{Drum, DrumId, Key, Lock, Note, OpenDrum, UnixMs};
use crate::text::Language;

/// The last record.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tip {
    pub seq: u64,
    pub hash: Hash,
}

/// A record, as it is stored and exported.
#[derive(Debug, Clone)]
pub struct Line {
    pub seq: u64,
    pub text: String,
}

struct Stated {
    seq: u64,
    /// The stocks in its record, which a refill restores.
    full: Vec<Option<u32>>,
    drum: Drum,
}

/// Invariant: what is appended is committed. After a failed commit the writer is thrown away.
pub struct Writer {
    tip: Tip,
    keys: KeyChain,
    /// By game and drum name, since the last `chain`.
    stated: HashMap<(&'static str, String), Stated>,
    /// Whether nothing but rounds' starts and ends has followed the last `chain`.
    is_fresh: bool,
    lines: Vec<Line>,
}

/// What the records of one turn have in common.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Origin {
    #[serde(skip)]
    pub at: UnixMs,
    pub game: &'static str,
    pub round: u64,
}

#[derive(Serialize)]
struct Record<'a, Body> {
    seq: u64,
    prev: String,
    at: UnixMs,
    r#type: &'a str,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize)]
struct DrumBody<'a> {
    #[serde(serialize_with = "list_items")]
    items: &'a OpenDrum,
    game: &'a str,
}

#[derive(Serialize)]
struct DrawBody<'a> {
    key: String,
    picks: NamedPicks<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refill: Vec<u64>,
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

/// Written as `[drum's seq, index, label]` each. A million of them are never gathered in a list.
struct NamedPicks<'a> {
    drums: &'a [OpenDrum],
    seqs: &'a [u64],
    picks: &'a [(DrumId, usize)],
}

impl Serialize for NamedPicks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let named = |(id, index): &(DrumId, usize)| {
            (self.seqs[id.0], *index, &self.drums[id.0].drum.items()[*index].label)
        };
        serializer.collect_seq(self.picks.iter().map(named))
    }
}

fn list_items<S: Serializer>(open: &&OpenDrum, serializer: S) -> Result<S::Ok, S::Error> {
    let items = open.drum.items().iter().zip(&open.left_before);
    serializer.collect_seq(items.map(|(item, left)| (&item.label, item.weight, left)))
}

impl Writer {
    /// Goes on from a stored ledger. It has no keys until [`Writer::start_chain`].
    pub fn after(tip: Tip) -> Self {
        Self { tip, keys: KeyChain::spent(), stated: HashMap::new(), is_fresh: false, lines: Vec::new() }
    }

    pub fn tip(&self) -> Tip {
        self.tip
    }

    /// The key of the next draw, or `None` when a new chain is needed.
    pub fn next_key(&self) -> Option<&Key> {
        self.keys.next()
    }

    /// The records appended since the last call, for the commit.
    pub fn take_lines(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.lines)
    }

    /// A chain inside a lock says so, since an export can't start there.
    pub fn start_chain(&mut self, at: UnixMs, secret: Key, open_lock: Option<&Lock>) {
        self.chain(at, secret, open_lock.map(|lock| ("under_lock", lock.seq)));
    }

    /// Promises new keys as a round begins, so that its proof can start here and leave out earlier lists.
    pub fn start_chain_for_round(&mut self, at: UnixMs, secret: Key, round: u64) {
        if !self.is_fresh {
            self.chain(at, secret, Some(("new_round", round)));
        }
    }

    fn chain(&mut self, at: UnixMs, secret: Key, remark: Option<(&str, u64)>) {
        let (keys, anchor) = KeyChain::from_secret(secret);
        self.keys = keys;
        self.stated.clear();
        let mut body = json!({ "format": FORMAT, "anchor": hex::encode(anchor) });
        if let Some((field, value)) = remark {
            body[field] = value.into();
        }
        self.append(at, "chain", body);
        self.is_fresh = true;
    }

    pub fn note(&mut self, origin: Origin, note: &Note, language: Language) {
        let mut body = note.fields.as_object().cloned().unwrap_or_default();
        body.insert("text".into(), note.text.render(language).into());
        body.insert("kind".into(), note.kind.into());
        body.insert("game".into(), origin.game.into());
        body.insert("round".into(), origin.round.into());
        let stays_fresh = self.is_fresh && note.is_round_boundary();
        self.append(origin.at, "note", body);
        self.is_fresh = stays_fresh;
    }

    /// Records picks that were made with [`Writer::next_key`], stating first any drum that needs it.
    pub fn draw(
        &mut self,
        origin: Origin,
        drums: Vec<OpenDrum>,
        picks: &[(DrumId, usize)],
        fields: Map<String, Value>,
    ) {
        let key = self.keys.spend().expect("the picks were made with the next key");
        let mut refill = Vec::new();
        let seqs: Vec<u64> = drums.iter().map(|open| self.state(origin, open, Some(&mut refill))).collect();
        let picks = NamedPicks { drums: &drums, seqs: &seqs, picks };
        self.append(origin.at, "draw", DrawBody { key: hex::encode(key), picks, refill, origin, fields });
        self.follow(origin, drums);
    }

    /// Promises `count` picks from the drum, by that round of the beacon.
    pub fn lock(&mut self, origin: Origin, open: &OpenDrum, count: usize, beacon: u64, terms: Value) -> Lock {
        let Origin { at, game, round } = origin;
        let drum = self.state(origin, open, None);
        self.append(
            at,
            "lock",
            json!({ "drum": drum, "count": count, "beacon": beacon, "game": game, "round": round }),
        );
        let Tip { seq, hash } = self.tip;
        Lock { seq, hash, at, game: game.into(), drum, digest: digest(open), count, beacon, terms }
    }

    /// Records the picks that a lock promised. `drums` is the locked drum alone. No offline key is spent.
    pub fn beacon_draw(
        &mut self,
        origin: Origin,
        lock: &Lock,
        signature: &Signature,
        drums: Vec<OpenDrum>,
        picks: &[(DrumId, usize)],
        mut fields: Map<String, Value>,
    ) {
        fields.insert("lock".into(), lock.seq.into());
        fields.insert("signature".into(), hex::encode(signature).into());
        let key = hex::encode(hash(signature));
        let picks = NamedPicks { drums: &drums, seqs: &[lock.drum], picks };
        self.append(origin.at, "draw", DrawBody { key, picks, refill: Vec::new(), origin, fields });
        self.follow(origin, drums);
    }

    /// Takes on the stocks that a draw has left.
    fn follow(&mut self, origin: Origin, drums: Vec<OpenDrum>) {
        for open in drums {
            if let Some(stated) = self.stated.get_mut(&(origin.game, open.name)) {
                stated.drum = open.drum;
            }
        }
    }

    /// The `seq` of a record that describes the drum as it was before the turn's picks. A lock has no
    /// `refill` to offer.
    fn state(&mut self, origin: Origin, open: &OpenDrum, refill: Option<&mut Vec<u64>>) -> u64 {
        let name = (origin.game, open.name.clone());
        if let Some(stated) = self.stated.get(&name).filter(|stated| stated.drum.has_items_of(&open.drum)) {
            if stated.drum.left() == open.left_before {
                return stated.seq;
            }
            if let Some(refill) = refill.filter(|_| stated.full == open.left_before) {
                refill.push(stated.seq);
                return stated.seq;
            }
        }
        self.append(origin.at, "drum", DrumBody { items: open, game: origin.game });
        let seq = self.tip.seq;
        self.stated.insert(name, Stated { seq, full: open.left_before.clone(), drum: open.drum.clone() });
        seq
    }

    fn append(&mut self, at: UnixMs, r#type: &str, body: impl Serialize) {
        let seq = self.tip.seq + 1;
        let record = Record { seq, prev: hex::encode(self.tip.hash), at, r#type, body };
        let text = serde_json::to_string(&record).expect("a record's keys are all strings");
        self.tip = Tip { seq, hash: hash(text.as_bytes()) };
        self.is_fresh = false;
        self.lines.push(Line { seq, text });
    }
}

/// Tells one drum, as it was before a turn's picks, from any other.
pub fn digest(open: &OpenDrum) -> Hash {
    let mut hasher = Sha256::new();
    for (item, left) in open.drum.items().iter().zip(&open.left_before) {
        for number in [item.weight, left.map_or(u64::MAX, u64::from), item.label.len() as u64] {
            hasher.update(number.to_be_bytes());
        }
        hasher.update(&item.label);
    }
    hasher.finalize().into()
}
