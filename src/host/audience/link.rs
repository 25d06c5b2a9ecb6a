//! The host's way out to chat, and the way back for what takes time. Nothing here waits.

use super::super::{Host, find_table};
use super::is_showing;
use crate::engine::audience::{Debt, Offer, Platforms, Reply, TurnGame, Viewer};
use crate::engine::picker::Picker;
use crate::engine::{Refusal, UnixMs};

/// Chat, as the host sees it.
pub trait Link: Send {
    /// What can be done on each platform at present.
    fn platforms(&self) -> Platforms;
    fn say(&self, reply: Reply);
    /// From when on messages are wanted, if they are.
    fn listen(&self, since: Option<UnixMs>);
    fn offer(&self, game: TurnGame, offer: Option<Offer>);
    /// Starts an errand, whose end must be told to [`Host::take_report`].
    fn start(&self, errand: Errand);
}

#[derive(Debug, Clone, PartialEq)]
pub enum Errand {
    /// Delivers all that has been said up to now.
    Read {
        began_at: UnixMs,
    },
    CheckFollowers(Vec<Viewer>),
    Settle(Vec<Debt>),
}

#[derive(Debug, Clone)]
pub enum Report {
    Down {
        platform: &'static str,
        since: UnixMs,
    },
    Up {
        platform: &'static str,
    },
    Read {
        began_at: UnixMs,
        is_whole: bool,
        /// Platforms that are set up, but would not be read.
        refused: Vec<&'static str>,
    },
    /// By viewer's id. `None` where it can't be told.
    Followers(Vec<(String, Option<bool>)>),
    Settled(Vec<Debt>),
}

/// What chat was last told.
#[derive(PartialEq)]
pub(super) struct Wants {
    since: Option<UnixMs>,
    offers: [Option<Offer>; 2],
}

impl Host {
    pub fn connect(&mut self, link: Box<dyn Link>) {
        (self.attendant.link, self.attendant.wants) = (Some(link), None);
    }

    /// It need not be repeated after an error: a floor that is read afresh sends its errands again.
    pub fn take_report(&mut self, report: Report) -> Result<(), Refusal> {
        self.holding_views(|host| {
            let floor = &mut host.books.floor;
            match report {
                Report::Down { platform, since } => floor.source_down(platform, since),
                Report::Up { platform } => floor.source_up(platform),
                Report::Read { began_at, is_whole, refused } => floor.take_read(began_at, is_whole, &refused),
                Report::Followers(answers) => {
                    floor.take_checks(answers, find_table::<Picker>(&host.seats).game())
                }
                Report::Settled(debts) => floor.take_settled(&debts),
            }
            host.books.require_sound()?;
            host.save_floor()
        })
    }

    /// Tells chat what follows from the floor, which is committed.
    pub(super) fn dispatch(&mut self) {
        let (floor, attendant) = (&mut self.books.floor, &mut self.attendant);
        let replies = std::mem::take(&mut floor.replies);
        if !floor.is_closing() {
            attendant.closing_watchers.clear();
        }
        let Some(link) = &attendant.link else { return };
        replies.into_iter().for_each(|reply| link.say(reply));

        let wants =
            Wants { since: floor.listening_since(), offers: TurnGame::ALL.map(|game| floor.offer(game)) };
        if attendant.wants.as_ref() != Some(&wants) {
            link.listen(wants.since);
            TurnGame::ALL
                .into_iter()
                .zip(wants.offers.clone())
                .for_each(|(game, offer)| link.offer(game, offer));
            attendant.wants = Some(wants);
        }

        if floor.starts_read() {
            link.start(Errand::Read { began_at: floor.moment.now });
        }
        let viewers = floor.start_checks();
        if !viewers.is_empty() {
            link.start(Errand::CheckFollowers(viewers));
        }
        let debts = floor.start_settling(|game| is_showing(&self.seats, game.name()));
        if !debts.is_empty() {
            link.start(Errand::Settle(debts));
        }
    }
}
