//! Packs a proof's records, so that a long list that is stated again and again is carried once.
//!
//! A line is cut into pieces at each `],[`, which in a drum is between two items. Every piece that is
//! written out gets the next number, from 0. A packed line is a JSON list of pieces, each written out
//! as a string or given with others as `[first number, count]`. `viewer/proof/unpack.js` undoes it.
//! Compression would not do: its window is far shorter than a list.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::Serialize;

const JOINT: &str = "],[";
/// Shorter lines stay as they are, so that an everyday proof holds its records verbatim.
const LINE_MIN_BYTES: usize = 16 << 10;
/// Bounds the memory. Past it, pieces are forgotten and a list is written out once more.
const KNOWN_MAX: usize = 1_500_000;

#[derive(Default)]
pub struct Packer {
    known: HashMap<Box<str>, usize>,
    written: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Part<'a> {
    Piece(&'a str),
    Run(usize, usize),
}

impl Packer {
    /// The next line, packed if that at least halves it.
    pub fn pack<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        if line.len() < LINE_MIN_BYTES {
            self.written += line.split(JOINT).count();
            return line.into();
        }
        let parts = self.parts(line);
        let packed = serde_json::to_string(&parts).expect("parts are strings and numbers");
        if packed.len() > line.len() / 2 {
            line.split(JOINT).for_each(|piece| self.number(piece));
            return line.into();
        }
        for part in parts {
            if let Part::Piece(piece) = part {
                self.number(piece);
            }
        }
        packed.into()
    }

    fn parts<'a>(&self, line: &'a str) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        for piece in line.split(JOINT) {
            match (self.known.get(piece), parts.last_mut()) {
                (Some(number), Some(Part::Run(first, count))) if *first + *count == *number => *count += 1,
                (Some(number), _) => parts.push(Part::Run(*number, 1)),
                (None, _) => parts.push(Part::Piece(piece)),
            }
        }
        parts
    }

    fn number(&mut self, piece: &str) {
        if self.known.len() == KNOWN_MAX {
            self.known.clear();
        }
        self.known.insert(piece.into(), self.written);
        self.written += 1;
    }
}
