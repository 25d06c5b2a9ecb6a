//! Requests that a source read up to the present, and their answers.
//!
//! Invariant: a request is answered only by a read that began after it was made. Requests that
//! gather are served by one read.

use tokio::sync::watch;

use super::outage::{Health, State};

#[derive(Default)]
pub(super) struct Errands {
    asked: watch::Sender<u64>,
    done: watch::Sender<u64>,
}

impl Errands {
    /// Asks for a read, and gives the request's number.
    pub fn ask(&self) -> u64 {
        let mut number = 0;
        self.asked.send_modify(|asked| {
            *asked += 1;
            number = *asked;
        });
        number
    }

    /// The number to give to [`Errands::finish`] after a read that begins now.
    pub fn latest(&self) -> u64 {
        *self.asked.borrow()
    }

    /// Waits until there is a request that no read has served.
    pub async fn wanted(&self) {
        let done = *self.done.borrow();
        let _ = self.asked.subscribe().wait_for(|asked| *asked > done).await;
    }

    pub fn finish(&self, number: u64) {
        self.done.send_modify(|done| *done = number.max(*done));
    }

    /// Asks for a read and waits for it. `false` as soon as the source is seen to be failing.
    pub async fn run(&self, health: &Health) -> bool {
        let outages = || health.hub.board.borrow().sources[health.name].outages;
        let (outages_before, number) = (outages(), self.ask());
        let (mut done, mut board) = (self.done.subscribe(), health.hub.board.subscribe());
        let is_stuck = |state: &State| !matches!(state, State::Connected | State::Connecting(None));
        let stuck = async {
            let board = board.wait_for(|board| is_stuck(&board.sources[health.name].state)).await;
            board.is_ok_and(|board| board.sources[health.name].is_out_of_play())
        };
        let served = async { done.wait_for(|done| *done >= number).await.is_ok() };
        tokio::select! {
            biased;
            is_whole = stuck => is_whole,
            // A short outage can come and go between two looks at the board.
            is_whole = served => is_whole && outages() == outages_before,
        }
    }
}
