//! What chat does in the games. It all goes through the [`Floor`].

mod asks;
mod claims;
mod entry;
mod floor;
mod gap;
mod keyword;
mod message;
mod options;
mod platform;
mod refusals;
mod replies;
mod rewards;
mod rows;
mod turns;
mod view;

pub use asks::{Ask, Wish};
pub use entry::Opening;
pub use floor::{Floor, ForPicker, Moment};
pub use keyword::{KEYWORD_MAX, Keyword};
pub use message::{Act, ChatMessage, Redemption, Role, TEXT_MAX, Viewer, rehearsal_note};
pub use options::{Options, REWARD_TITLE_MAX, Tickets, TurnOptions};
pub use platform::{Platform, Platforms, Profile};
pub use replies::{Reply, Topic, describe_replies};
pub use rewards::{Debt, Offer};
pub use turns::{Earned, QUEUE_MAX, TurnGame};
