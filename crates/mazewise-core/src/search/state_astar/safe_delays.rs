//! The later times at which a walker could be in the same state, by having waited earlier on. `delays` explains how
//! they arise.

use crate::rules::{Effect, Witness};
use crate::time::{NEVER, joint_period};

/// The period of a label that can't be delayed, and so stands for its own time alone.
pub(super) const RIGID: u64 = 0;

/// Each multiple of `period` up to `slack`. They also stop short of the body's next change of size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SafeDelays {
    pub period: u64,
    pub slack: u64,
}

impl SafeDelays {
    pub(super) const NONE: Self = Self { period: RIGID, slack: 0 };
    pub(super) const ANY: Self = Self { period: 1, slack: NEVER };

    /// The delays that are left after using `delay` of them, and then taking an action that is safe at the delays
    /// `risked`.
    #[inline]
    pub(super) fn then(self, delay: u64, risked: Self) -> Self {
        if self.period == RIGID {
            return self;
        }
        let left = if self.slack == NEVER { NEVER } else { self.slack - delay };
        Self { period: joint_period(self.period, risked.period), slack: left.min(risked.slack) }
    }
}

/// Collects the safe delays of one action from the hazards that it passes.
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
