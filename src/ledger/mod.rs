//! The public record of draws: an append-only list of JSON lines, each holding the hash of the last.

pub mod beacon;
mod keys;
mod pack;
pub mod verify;
mod writer;

pub use keys::KeyChain;
pub use pack::Packer;
pub use verify::verify;
pub use writer::{Line, Origin, Tip, Writer, digest};

use sha2::{Digest, Sha256};

/// The version of the record format and the sampler.
pub const FORMAT: u32 = 1;

pub type Hash = [u8; 32];

/// SHA-256. A record's hash is that of its line, without the newline.
pub fn hash(bytes: &[u8]) -> Hash {
    Sha256::digest(bytes).into()
}

/// The part of a record's hash that overlays show beside its `seq`.
pub fn receipt(hash: &Hash) -> String {
    hex::encode(&hash[..8])
}
