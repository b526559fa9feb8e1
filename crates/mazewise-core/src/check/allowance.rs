//! Limits the work spent on questions that an answer can do without, such as why there is no route.

use crate::budget::{Budget, Limit};

/// A question was given up, so nothing is known either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GivenUp;

pub(super) struct Allowance<'a> {
    pub budget: &'a Budget<'a>,
    /// The budget's work at which it is used up.
    end: u64,
}

impl<'a> Allowance<'a> {
    /// A second or two.
    pub const AMPLE: u64 = 150_000_000;

    pub fn new(work: u64, budget: &'a Budget) -> Self {
        Self { budget, end: budget.work().saturating_add(work) }
    }

    /// Each question may take half of what is left, so that a hard one leaves room for the others.
    pub fn ask<T>(&self, question: impl FnOnce() -> Result<T, Limit>) -> Result<T, GivenUp> {
        let share = self.end.saturating_sub(self.budget.work()) / 2;
        let answer = self.budget.within(share, || self.budget.spend(1).and_then(|()| question()));
        answer.ok().flatten().ok_or(GivenUp)
    }
}
