//! The platforms that sources read, and what holds for each whichever source reads it.

use crate::engine::audience::{Platform, Profile, Viewer};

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

/// Whether this is an account that the platform names in place of a giver who stays anonymous.
pub(super) fn is_service_account(viewer: &Viewer) -> bool {
    const TWITCH_IDS: [&str; 2] = ["274598607", "407665396"];
    const TWITCH_LOGINS: [&str; 2] = ["ananonymousgifter", "ananonymouscheerer"];
    viewer.platform == TWITCH
        && (TWITCH_IDS.contains(&viewer.user_id.as_str())
            || TWITCH_LOGINS.iter().any(|login| viewer.login.eq_ignore_ascii_case(login)))
}
