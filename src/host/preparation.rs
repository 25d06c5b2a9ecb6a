//! Keeps a game's slow work off the writer: the host says what a request will need, another thread
//! works it out, and only then is the request made.

use std::sync::mpsc;

use super::{Action, Go, Host, HostHandle, Lane};
use crate::engine::preset::Preset;
use crate::engine::{Preparation, Refusal, Request};

impl Host {
    pub fn prepare(&self, game: &str, action: &Action) -> Option<Preparation> {
        self.seats[self.position(game).ok()?].prepare(action)
    }

    pub fn prepare_go(&self, go: &Go) -> Option<Preparation> {
        let seat = &self.seats[self.position_or_home(go.game.as_deref()).ok()?];
        let Request { action, body } = seat.step(&self.books).request.ok()?;
        seat.prepare(&Action::Command { name: action.into(), body })
    }

    /// For [`Host::propose`].
    pub fn prepare_proposal(&self, id: &str, preset: &Preset) -> Option<Preparation> {
        self.seats.iter().find_map(|seat| seat.prepare_edit(id, preset))
    }
}

enum FirstVisit<T, Input> {
    Done(T),
    Needs(Preparation, Input),
}

impl HostHandle {
    /// Runs `work` as a press. With nothing to prepare, as is usual, it takes one visit to the host.
    pub async fn run_prepared<Input: Send + 'static, T: Send + 'static>(
        &self,
        input: Input,
        prepare: fn(&Host, &Input) -> Option<Preparation>,
        work: fn(&mut Host, Input) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let visit = self.run(Lane::Press, move |host| match prepare(host, &input) {
            Some(preparation) => Ok(FirstVisit::Needs(preparation, input)),
            None => work(host, input).map(FirstVisit::Done),
        });
        match visit.await? {
            FirstVisit::Done(outcome) => Ok(outcome),
            FirstVisit::Needs(preparation, input) => {
                tokio::task::spawn_blocking(preparation).await.map_err(|_| Refusal::internal())?;
                self.run(Lane::Press, move |host| work(host, input)).await
            }
        }
    }

    /// Does the preparations on this thread, for a caller that must keep its requests in order.
    pub fn prepare_here<Found>(&self, find: impl FnOnce(&Host) -> Found + Send + 'static)
    where
        Found: IntoIterator<Item = Preparation> + Send + 'static,
    {
        let (sender, receiver) = mpsc::channel();
        drop(self.run(Lane::Press, move |host| Ok(sender.send(find(host)).is_ok())));
        receiver.recv().into_iter().flatten().for_each(|preparation| preparation());
    }
}
