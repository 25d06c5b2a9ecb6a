//! The rules of every game.
//!
//! Invariant: nothing here reads a clock, a file or a socket, and the only randomness is the key
//! inside the [`Turn`] that a decision is handed.

pub mod actions;
pub mod audience;
mod drum;
mod game;
mod lock;
pub mod names;
pub mod odds;
pub mod preset;
mod refusal;
mod sampler;
mod stock;
#[cfg(test)]
pub mod testing;
mod turn;

pub mod bingo;
pub mod picker;
pub mod reels;
pub mod ring;

pub use actions::ResultAction;
pub use drum::{Drum, Item, WEIGHT_SUM_LIMIT};
pub use game::{Change, Check, Decision, Game, PageType, Preparation, Query, RowEdit, Scene, Upcoming};
pub use lock::{Lock, LockStep};
pub use refusal::{Fault, Refusal, within};
pub use sampler::{Key, Sampler};
pub use stock::{Count, Stock, Stocked};
pub use turn::{DrumId, Effects, Note, OpenDrum, Outcome, Reveal, Round, Speed, Turn};

/// Milliseconds since 1970, UTC.
pub type UnixMs = u64;

/// Something to be done once for each game. See [`each_game`].
pub trait GameVisitor {
    fn visit<G: Game>(&mut self);
}

/// The register of games, in the order that the panel lists them.
pub fn each_game(visitor: &mut impl GameVisitor) {
    visitor.visit::<ring::Ring>();
    visitor.visit::<picker::Picker>();
    visitor.visit::<bingo::Bingo>();
    visitor.visit::<reels::Reels>();
}

/// The name of every game.
pub fn game_names() -> Vec<&'static str> {
    struct Names(Vec<&'static str>);
    impl GameVisitor for Names {
        fn visit<G: Game>(&mut self) {
            self.0.push(G::NAME);
        }
    }
    let mut names = Names(Vec::new());
    each_game(&mut names);
    names.0
}
