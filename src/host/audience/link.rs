//! The host's way out to chat, and the way back for what takes time. Nothing here waits.

use super::super::Host;
use crate::engine::audience::{Debt, Offer, Platforms, Reply, Viewer};
use crate::engine::{Refusal, UnixMs};

/// Chat, as the host sees it.
pub trait Link: Send {
    /// What can be done on each platform at present.
    fn platforms(&self) -> Platforms;
    /// Where a reply with a receipt has gone out must be told to [`Host::take_report`].
    fn say(&self, reply: Reply);
    /// From when on messages are wanted, if they are.
    fn listen(&self, since: Option<UnixMs>);
    /// From when on they are wanted without delay, if they are.
    fn hurry(&self, _from: Option<UnixMs>) {}
    /// Keeps the reward of the queue of this name as offered.
    fn offer(&self, queue: &str, offer: Option<Offer>);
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
    Posted {
        receipt: u64,
        platforms: Vec<&'static str>,
    },
}

/// What chat was last told.
#[derive(PartialEq)]
pub(super) struct Wants {
    since: Option<UnixMs>,
    urgent_from: Option<UnixMs>,
    offers: Vec<(String, Option<Offer>)>,
}

impl Host {
    pub fn connect(&mut self, link: Box<dyn Link>) {
        self.chat.link = Some(link);
        self.chat.wants = None;
    }

    /// It need not be repeated after an error: chat that is read afresh sends its errands again.
    pub fn take_report(&mut self, report: Report) -> Result<(), Refusal> {
        self.holding_views(|host| {
            let audience = &mut host.books.audience;
            match report {
                Report::Down { platform, since } => audience.source_down(platform, since),
                Report::Up { platform } => audience.source_up(platform),
                Report::Read { began_at, is_whole, refused } => {
                    let read = audience.end_read(began_at, is_whole, refused);
                    for seat in &mut host.seats {
                        if !seat.take_read(&read, &mut host.books) {
                            host.books.audience.distrust(&read);
                        }
                    }
                }
                Report::Followers(answers) => {
                    for seat in &mut host.seats {
                        seat.take_checks(&answers, &mut host.books);
                    }
                }
                Report::Posted { receipt, platforms } => {
                    for seat in &mut host.seats {
                        seat.take_posted(receipt, &platforms, &mut host.books);
                    }
                }
                Report::Settled(debts) => audience.take_settled(&debts),
            }
            host.books.require_sound()?;
            host.save_chat()
        })
    }

    /// Tells chat what follows from its state, which is committed.
    pub(super) fn dispatch(&mut self) {
        let needs: Vec<_> = self.chats_needs().collect();
        if !needs.iter().any(|needs| needs.is_closing) {
            self.chat.closing_watchers.clear();
        }
        // At start-up the replies wait for the link.
        let Some(link) = &self.chat.link else { return };
        let audience = &mut self.books.audience;
        for reply in audience.replies.drain(..) {
            link.say(reply);
        }

        let listeners = needs.iter().filter_map(|needs| needs.listening_since);
        let wants = Wants {
            since: listeners.chain(audience.commands_since()).min(),
            urgent_from: needs.iter().filter_map(|needs| needs.urgent_from).min(),
            offers: audience.offers(),
        };
        if self.chat.wants.as_ref() != Some(&wants) {
            link.listen(wants.since);
            link.hurry(wants.urgent_from);
            for (queue, offer) in &wants.offers {
                link.offer(queue, offer.clone());
            }
            self.chat.wants = Some(wants);
        }

        if needs.iter().any(|needs| needs.wants_read) && audience.start_read() {
            link.start(Errand::Read { began_at: audience.moment.now });
        }
        for seat in &mut self.seats {
            let viewers = seat.start_checks();
            if !viewers.is_empty() {
                link.start(Errand::CheckFollowers(viewers));
            }
        }
        let is_showing = |game: &str| self.seats.iter().any(|seat| seat.name() == game && seat.is_showing());
        let debts = audience.start_settling(is_showing);
        if !debts.is_empty() {
            link.start(Errand::Settle(debts));
        }
    }
}
