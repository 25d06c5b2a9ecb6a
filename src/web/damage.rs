//! Damage that a request meets in the database. It is logged, and the panel shows it until a restore.

use serde_json::json;

use super::App;
use crate::engine::Refusal;
use crate::host::now_ms;
use crate::store;

/// Sees every refusal on its way out.
pub(super) fn notice(app: &App, refusal: &Refusal) {
    if store::tells_of_damage(refusal) {
        tracing::error!("{refusal}");
        show(app, true);
    }
}

pub(super) fn show(app: &App, is_damaged: bool) {
    app.host.feeds().panel.publish("damage", &json!({ "type": "damage", "damaged": is_damaged }), now_ms());
}
