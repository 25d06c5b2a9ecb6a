//! What can be done on each platform, as chat's sources declare it.
//!
//! Invariant: the engine knows a platform only by these abilities. One that nobody has declared, such as
//! a bot's own, has none.

/// The platform in a person's private key, unless they are known by name alone.
pub fn platform_of(key: &str) -> Option<String> {
    let (prefix, _) = key.split_once(':')?;
    (!["name", "address"].contains(&prefix)).then(|| prefix.into())
}

/// Where a viewer's page is: an address that lacks only its last word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    ByLogin(&'static str),
    ById(&'static str),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Platform {
    /// As in [`super::Viewer::platform`].
    pub name: &'static str,
    /// A source is set up to read it, and reports its outages. Otherwise only a bot can bring it.
    pub is_read: bool,
    /// A reply would appear in its chat.
    pub can_post: bool,
    /// Whether a viewer follows the channel can be looked up.
    pub checks_followers: bool,
    pub profile: Option<Profile>,
}

/// Several sources may declare one platform. It can then do what any of them can.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Platforms(pub Vec<Platform>);

impl Platforms {
    fn named(&self, name: &str) -> impl Iterator<Item = &Platform> {
        self.0.iter().filter(move |platform| platform.name == name)
    }

    pub fn is_read(&self, name: &str) -> bool {
        self.named(name).any(|platform| platform.is_read)
    }

    pub fn can_post(&self, name: &str) -> bool {
        self.named(name).any(|platform| platform.can_post)
    }

    pub fn can_post_anywhere(&self) -> bool {
        self.0.iter().any(|platform| platform.can_post)
    }

    pub fn checks_followers(&self, name: &str) -> bool {
        self.named(name).any(|platform| platform.checks_followers)
    }

    /// The page of the viewer with this `PLATFORM:USER_ID`. A bot can send any login or id, so only a
    /// plain word makes a link.
    pub fn profile(&self, id: &str, login: &str) -> Option<String> {
        let (name, user_id) = id.split_once(':')?;
        let (address, word) = match self.named(name).find_map(|platform| platform.profile)? {
            Profile::ByLogin(address) => (address, login),
            Profile::ById(address) => (address, user_id),
        };
        let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        is_plain.then(|| format!("{address}{word}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_link_is_made_of_plain_words_only() {
        let with = |name, profile| Platform { name, profile: Some(profile), ..Platform::default() };
        let platforms = Platforms(vec![
            with("one", Profile::ByLogin("https://one.example/")),
            with("two", Profile::ById("https://two.example/channel/")),
        ]);
        assert_eq!(platforms.profile("one:7", "ada_l").unwrap(), "https://one.example/ada_l");
        assert_eq!(platforms.profile("two:UC-a", "Ada L").unwrap(), "https://two.example/channel/UC-a");
        for (id, login) in [("one:7", "../x?y"), ("two:a/b", "ada"), ("three:7", "ada")] {
            assert_eq!(platforms.profile(id, login), None, "{id}");
        }
    }
}
