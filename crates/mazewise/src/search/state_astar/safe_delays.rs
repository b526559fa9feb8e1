//! The later times that one state stands for. `delays` tells how they come about.

use crate::rules::{Effect, Witness};
use crate::time::{NEVER, joint_period};

/// The period of a label that stands for its own time alone.
pub(super) const RIGID: u64 = 0;

/// The delays that change nothing: each multiple of `period` up to `slack`, and up to the next change of size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SafeDelays {
    pub period: u64,
    pub slack: u64,
}

impl SafeDelays {
    pub(super) const NONE: Self = Self { period: RIGID, slack: 0 };
    pub(super) const ANY: Self = Self { period: 1, slack: NEVER };

    /// What is left of it after `delay`, and an action that had the safe delays `risked`.
    #[inline]
    pub(super) fn then(self, delay: u64, risked: Self) -> Self {
        if self.period == RIGID {
            return self;
        }
        let left = if self.slack == NEVER { NEVER } else { self.slack - delay };
        Self { period: joint_period(self.period, risked.period), slack: left.min(risked.slack) }
    }
}

/// An action's own safe delays is that of the hazards that it risks.
impl Witness for SafeDelays {
    #[inline(always)]
    fn see(&mut self, _: u64, effect: Effect) {
        match effect {
            Effect::Risked(period) => self.period = joint_period(self.period, period),
            Effect::Outran(slack) => self.slack = self.slack.min(slack),
            _ => {}
        }
    }
}
