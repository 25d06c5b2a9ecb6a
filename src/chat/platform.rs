//! The platforms that sources read, and what holds for each whichever source reads it.

use std::time::{Duration, SystemTime};

use super::now_ms;
use crate::engine::UnixMs;
use crate::engine::audience::{Platform, Profile, Role, Viewer};

pub(super) const TWITCH: &str = "twitch";
pub(super) const YOUTUBE: &str = "youtube";
pub(super) const KICK: &str = "kick";

/// The platform with no abilities yet.
pub(super) fn named(name: &'static str) -> Platform {
    let profile = match name {
        TWITCH => Some(Profile::ByLogin("https://www.twitch.tv/")),
        YOUTUBE => Some(Profile::ById("https://www.youtube.com/channel/")),
        KICK => Some(Profile::ByLogin("https://kick.com/")),
        _ => None,
    };
    Platform { name, profile, ..Platform::default() }
}

/// Twitch and Kick name their badges alike.
pub(super) fn role_of_badge(badge: &str) -> Option<Role> {
    match badge {
        "subscriber" | "founder" => Some(Role::Subscriber),
        "vip" => Some(Role::Vip),
        "moderator" | "lead_moderator" => Some(Role::Moderator),
        "broadcaster" => Some(Role::Broadcaster),
        _ => None,
    }
}

/// What a platform allows an account with no role in the channel.
#[derive(Debug, Clone, Copy)]
pub(super) struct PostLimits {
    /// In UTF-16 units, which is the strictest way to count.
    pub line_max: usize,
    pub pause: Duration,
}

pub(super) fn post_limits(name: &str) -> PostLimits {
    match name {
        // 11 lines in 30 seconds.
        YOUTUBE => PostLimits { line_max: 200, pause: Duration::from_secs(3) },
        // 20 lines in 30 seconds, which is Twitch's rule.
        _ => PostLimits { line_max: 500, pause: Duration::from_millis(1_600) },
    }
}

/// What this computer's clock shows. The host's clock differs from it once it has been set back.
pub(super) fn wall_ms() -> UnixMs {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as UnixMs)
}

/// A past time by the wall clock, on the host's clock.
pub(super) fn host_time(at: UnixMs) -> UnixMs {
    now_ms().saturating_sub(wall_ms().saturating_sub(at))
}

/// Someone who gives without a name, where the platform has no account for that.
pub(super) fn anonymous(platform: &str) -> Viewer {
    Viewer { is_anonymous: true, ..Viewer::new(platform, "anonymous", "", "Anonymous") }
}

/// Whether this is an account that the platform names in place of a giver who stays anonymous.
pub(super) fn is_service_account(viewer: &Viewer) -> bool {
    const TWITCH_IDS: [&str; 2] = ["274598607", "407665396"];
    const TWITCH_LOGINS: [&str; 2] = ["ananonymousgifter", "ananonymouscheerer"];
    viewer.platform == TWITCH
        && (TWITCH_IDS.contains(&viewer.user_id.as_str())
            || TWITCH_LOGINS.iter().any(|login| viewer.login.eq_ignore_ascii_case(login)))
}
