//! The odds of the last few machines, which can take seconds each and so are worked out ahead.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::state::Setup;
use super::{Effort, Figures, Machine, Rules};
use crate::engine::Preparation;

const KEPT_MAX: usize = 8;

/// Clones share what they know.
#[derive(Clone, Default)]
pub(super) struct WorkedOut(Arc<Mutex<VecDeque<Setup>>>);

impl WorkedOut {
    /// The machine's figures with the lines `active` on.
    pub fn figures(&self, rules: &Rules, active: &[usize]) -> Figures {
        self.find(rules, active).unwrap_or_else(|| {
            let figures = Figures::of(&Machine::new(rules), active, Effort::Quick);
            let mut kept = self.kept();
            kept.truncate(KEPT_MAX - 1);
            kept.push_front(Setup { rules: rules.clone(), active: active.into(), figures: figures.clone() });
            figures
        })
    }

    /// What makes [`WorkedOut::figures`] quick, unless it is already.
    pub fn preparation(&self, rules: &Rules, active: Vec<usize>) -> Option<Preparation> {
        if self.find(rules, &active).is_some() {
            return None;
        }
        let (shared, rules) = (self.clone(), rules.clone());
        Some(Box::new(move || drop(shared.figures(&rules, &active))))
    }

    fn find(&self, rules: &Rules, active: &[usize]) -> Option<Figures> {
        let kept = self.kept();
        let found = kept.iter().find(|setup| setup.active == active && setup.rules == *rules);
        found.map(|setup| setup.figures.clone())
    }

    fn kept(&self) -> MutexGuard<'_, VecDeque<Setup>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
