//! Tells the panel why nothing can be saved, for as long as that lasts.

use serde_json::json;

use super::Host;

impl Host {
    pub(super) fn announce_storage(&self) {
        let language = self.books.settings.look.language;
        let failure = self.books.failure.as_ref().filter(|refusal| refusal.code == "storage");
        let failure = failure.map(|refusal| refusal.message.render(language));
        self.feeds.panel.publish(
            "storage",
            &json!({ "type": "storage", "failure": failure }),
            self.books.now,
        );
    }
}
