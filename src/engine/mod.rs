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
pub mod prizes;
mod refusal;
mod sampler;
mod stage;
mod step;
mod stock;
#[cfg(test)]
pub mod testing;
mod turn;
mod win;

pub mod bingo;
pub mod picker;
pub mod reels;
pub mod ring;
#[cfg(test)]
mod toy;
pub mod wheel;

pub use actions::ResultAction;
pub use drum::{Drum, Item, WEIGHT_SUM_LIMIT};
pub use game::{
    Change, Check, Decision, Game, PageType, Preparation, Query, RowEdit, Scene, Upcoming, list_name,
};
pub use lock::{Lock, LockStep};
pub use refusal::{Fault, Refusal, within};
pub use sampler::{Key, Sampler};
pub use stage::{Claim, REST_MS, Stage, Waiter};
pub use step::{Request, Step, Trigger};
pub use stock::{Count, Stock, Stocked};
pub use turn::{
    DrumId, Effects, LongList, Note, OpenDrum, Outcome, RESULTS_SHOWN_MAX, Reveal, Round, Speed, Turn,
};
pub use win::{Contact, Mark, StoredWin, TONIGHT_MS, WinFacts, WinState};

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
    visitor.visit::<wheel::Wheel>();
    #[cfg(test)]
    visitor.visit::<toy::Toy>();
}

/// What shared code may know of a game without its type.
pub struct Listing {
    pub name: &'static str,
    pub triggers: &'static [Trigger],
    pub preset_field: Option<&'static str>,
    /// The orders that its part in chat takes.
    pub orders: &'static [&'static str],
    /// The actions that can be decided by the public beacon.
    pub lockable: &'static [&'static str],
}

/// Every game.
pub fn listings() -> Vec<Listing> {
    struct Listings(Vec<Listing>);
    impl GameVisitor for Listings {
        fn visit<G: Game>(&mut self) {
            let orders = <G::Chat as audience::Part<G>>::ORDERS;
            self.0.push(Listing {
                name: G::NAME,
                triggers: G::TRIGGERS,
                preset_field: G::PRESET_FIELD,
                orders,
                lockable: G::LOCKABLE,
            });
        }
    }
    let mut all = Listings(Vec::new());
    each_game(&mut all);
    all.0
}

/// The name of every game.
pub fn game_names() -> Vec<&'static str> {
    listings().iter().map(|listing| listing.name).collect()
}
