//! The rules on who may win that come from chat's options. They hold at the draw, whenever someone entered.
//!
//! They bind those who entered from chat. A name on the host's own list is there by the host's word.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Entrant, Out};
use crate::engine::names;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Screen {
    /// One of these roles is needed. Empty lets anyone in.
    pub only: Vec<String>,
    /// Folded logins and names.
    pub ignored: BTreeSet<String>,
    pub bars_broadcaster: bool,
}

impl Screen {
    pub(super) fn why_out(&self, entrant: &Entrant) -> Option<Out> {
        let account = entrant.account.as_ref()?;
        let has = |role: &str| entrant.roles.iter().any(|own| own == role);
        let is_ignored = |name: &str| self.ignored.contains(&names::fold(name));
        if is_ignored(&account.login) || is_ignored(&entrant.name) {
            return Some(Out::Ignored);
        }
        let has_role = self.only.is_empty() || self.only.iter().any(|role| has(role));
        (!has_role || self.bars_broadcaster && has("broadcaster")).then_some(Out::Role)
    }
}
