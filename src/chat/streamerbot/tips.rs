//! Tips. A tipping service gives only the name that the giver typed.
//!
//! A tip goes to the one recent chatter of that name, so that it adds to their tickets and they can claim
//! a prize. Otherwise the giver is a viewer of the service. Typing another's name only gives them a gift.

use std::collections::HashMap;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::chat::parse::{first_of, is_word, text_of};
use crate::chat::{money, platform};
use crate::engine::audience::{Act, Viewer};
use crate::engine::names;

/// At least this many of the latest chatters' names are remembered.
const NAMES_REMEMBERED: usize = 5_000;

/// By folded name, in two generations. `None` where two people have one name.
#[derive(Default)]
pub(super) struct Chatters {
    newer: HashMap<String, Option<Viewer>>,
    older: HashMap<String, Option<Viewer>>,
}

impl Chatters {
    pub fn note(&mut self, viewer: &Viewer) {
        if self.newer.len() >= NAMES_REMEMBERED {
            self.older = std::mem::take(&mut self.newer);
        }
        let name = names::fold(&viewer.name);
        let is_alone =
            self.get(&name).is_none_or(|known| known.as_ref().is_some_and(|known| known.is(viewer)));
        self.newer.insert(name, is_alone.then(|| viewer.clone()));
    }

    fn get(&self, name: &str) -> Option<&Option<Viewer>> {
        self.newer.get(name).or_else(|| self.older.get(name))
    }
}

pub(super) fn read(service: &str, data: &Value, chatters: &Chatters) -> Option<(Viewer, Act)> {
    if !is_word(service, "", 1..=24) {
        return None;
    }
    let act = Act::Tip {
        amount_micros: money::micros(&data["amount"])?,
        currency: money::currency(text_of(&data["currency"]))?,
    };
    let typed = text_of(first_of(data, &["/from", "/username", "/name"]));
    let name = names::fold(names::tidy(typed).trim_start_matches('@'));
    if name.is_empty() || name == "anonymous" || data["isPublic"] == false {
        return Some((platform::anonymous(service), act));
    }
    // The name may be an e-mail address, which an id must not hold.
    let stranger = || Viewer::new(service, &hex::encode(&Sha256::digest(&name)[..12]), "", typed);
    Some((chatters.get(&name).cloned().flatten().unwrap_or_else(stranger), act))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_tip_goes_to_the_one_chatter_of_its_name() {
        let mut chatters = Chatters::default();
        for (platform, name) in [("kick", "Ada"), ("kick", "Ada"), ("kick", "Bo"), ("youtube", "bo")] {
            chatters.note(&Viewer::new(platform, name, "", name));
        }
        let tip = |from: &str| {
            read("kofi", &json!({ "from": from, "amount": 7.5, "currency": "usd" }), &chatters).unwrap()
        };
        assert_eq!(tip("@ADA").0.id(), "kick:Ada");
        assert_eq!(tip("Ada").1, Act::Tip { amount_micros: 7_500_000, currency: "USD".into() });
        assert_eq!(tip("Bo").0.platform, "kofi");
        assert!(tip("Cy").0.is(&tip("cy ").0) && !tip("Cy").0.is(&tip("Bo").0));
        assert!(tip("Anonymous").0.is_anonymous && tip("").0.is_anonymous);
        assert!(!json!(tip("cyril@example.com").0).to_string().contains("cyril"));
    }
}
