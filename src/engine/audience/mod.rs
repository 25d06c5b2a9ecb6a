//! What chat has in common in every game: messages, keywords, queues of turns, replies and gaps.
//!
//! Invariant: nothing here names a game or a platform. Each game declares its own [`Part`].

mod carry;
mod gap;
mod keyword;
mod message;
mod money;
mod notices;
mod options;
mod part;
mod platform;
mod queue;
mod rehearsal;
mod replies;
mod rewards;
mod rows;
mod state;
mod turn_options;
mod turns;
mod view;

pub use gap::{Read, Timer};
pub use keyword::{KEYWORD_MAX, Keyword};
pub use message::{Act, ChatMessage, Redemption, Role, TEXT_MAX, Viewer, rehearsal_note};
pub use money::{Money, tidy_currency};
pub use options::{ChatOptions, Declared, KeywordUse, Options, SECONDS_MAX};
pub use part::{Asker, LastShow, ModeratorPress, Needs, NoOrders, Ordered, Part, Readiness, Standing, Task};
pub use platform::{Platform, Platforms, Profile, platform_of};
pub use queue::{Earned, QUEUE_MAX, QueueRules, QueueStanding};
pub use replies::{BLANK, PRIZE, Reply, ReplyDescription, ReplyKind, describe_replies};
pub use rewards::{Debt, Offer};
pub use rows::{Rows, Single, Stored, StoredLists};
pub use state::{Audience, Moment};
pub use turn_options::{REWARD_TITLE_MAX, TurnOptions};
pub use view::{ChatPart, Desk, QueueDesk, TurnsView, WithNotices};
