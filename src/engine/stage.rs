//! Who gets the stage: the one place on the stream that all games share.
//!
//! Invariant: nothing automatic starts a show while a claim stands against it, and no waiter is passed by
//! one that came later. The host's own presses don't ask.

use super::UnixMs;

/// How long a result stays after its show, unless the host moves on.
pub const REST_MS: u64 = 5000;

/// A game's need of the stage, from the weakest to the strongest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    #[default]
    None,
    /// A result is to be seen until then. It lapses if the host moves on to another game.
    Until(UnixMs),
    /// Something is under way that viewers must see to its end, such as a winner's clock.
    Held,
    Showing,
}

/// Something automatic that would start a show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Waiter {
    pub game: &'static str,
    /// When it came due, or will.
    pub since: UnixMs,
    /// The game's own next move, such as Auto's, keeps its own pace. A viewer's turn waits for its game's
    /// claim as for any other.
    pub is_own_move: bool,
}

pub struct Stage<'a> {
    pub now: UnixMs,
    /// The game that is shown.
    pub on_air: &'a str,
    /// The game that the host chose, which comes back after another has borrowed the stage.
    pub home: &'a str,
    pub claims: Vec<(&'static str, Claim)>,
}

impl Stage<'_> {
    fn claim_of(&self, game: &str) -> Claim {
        let found = self.claims.iter().find(|(name, _)| *name == game);
        found.map_or(Claim::None, |(_, claim)| *claim)
    }

    /// When no claim will stand against the waiter. `None` while that can't be told.
    fn free_at(&self, waiter: &Waiter) -> Option<UnixMs> {
        // Two games that both hold the stage must not wait for each other, so the one on air goes first.
        let is_finishing = waiter.is_own_move && self.claim_of(waiter.game) == Claim::Held;
        let mut free_at = 0;
        for &(game, claim) in &self.claims {
            match claim {
                Claim::Showing => return None,
                _ if game == waiter.game && waiter.is_own_move => {}
                Claim::Held if game == self.on_air || !is_finishing => return None,
                Claim::Until(until) if game == self.on_air || game == self.home => {
                    free_at = free_at.max(until);
                }
                _ => {}
            }
        }
        Some(free_at)
    }

    /// The position of the waiter that goes next, and when it may.
    pub fn next(&self, waiters: &[Waiter]) -> Option<(usize, UnixMs)> {
        let mut possible = Vec::new();
        for (position, waiter) in waiters.iter().enumerate() {
            if let Some(free_at) = self.free_at(waiter) {
                possible.push((waiter.since, position, free_at));
            }
        }
        let (since, position, free_at) = possible.into_iter().min()?;
        Some((position, free_at.max(since)))
    }

    /// When home comes back, if it is away and that can be told.
    pub fn home_at(&self) -> Option<UnixMs> {
        match self.claim_of(self.on_air) {
            _ if self.on_air == self.home => None,
            Claim::None => Some(self.now),
            Claim::Until(until) => Some(until),
            Claim::Held | Claim::Showing => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stage(on_air: &'static str, claims: [Claim; 3]) -> Stage<'static> {
        Stage { now: 100, on_air, home: "a", claims: ["a", "b", "c"].into_iter().zip(claims).collect() }
    }

    fn own_move(game: &'static str, since: UnixMs) -> Waiter {
        Waiter { game, since, is_own_move: true }
    }

    fn turn(game: &'static str, since: UnixMs) -> Waiter {
        Waiter { game, since, is_own_move: false }
    }

    #[test]
    fn a_game_keeps_its_own_pace_but_passes_no_earlier_waiter() {
        let resting = stage("a", [Claim::Until(500), Claim::None, Claim::None]);
        assert_eq!(resting.next(&[own_move("a", 90)]), Some((0, 90)));
        assert_eq!(resting.next(&[turn("a", 90)]), Some((0, 500)));
        assert_eq!(resting.next(&[own_move("a", 90), turn("b", 80)]), Some((1, 500)));
    }

    #[test]
    fn a_rest_lapses_once_the_host_has_moved_on() {
        let moved_on = stage("a", [Claim::None, Claim::Until(500), Claim::None]);
        assert_eq!(moved_on.next(&[turn("c", 90)]), Some((0, 90)));
    }

    #[test]
    fn only_a_holder_moves_while_the_stage_is_held_and_two_holders_never_wait_for_each_other() {
        let waiters = [turn("b", 1), own_move("a", 2), own_move("b", 3), own_move("c", 4)];
        let claims = [Claim::None, Claim::Held, Claim::Held];
        assert_eq!(stage("c", claims).next(&waiters), Some((3, 4)));
        assert_eq!(stage("a", claims).next(&waiters), Some((2, 3)));
        assert_eq!(stage("a", [Claim::Showing, Claim::Held, Claim::None]).next(&waiters), None);
    }
}
