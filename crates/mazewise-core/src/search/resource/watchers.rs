//! What a search notes as it goes: nothing, enough for a route, or the time at each cell.

use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::route::Route;

pub(super) trait Watcher {
    /// What each waiting state carries.
    type Link: Copy + Default;
    const WITH_ROUTE: bool = false;

    /// Notes that a batch is being expanded, and returns what its children build on.
    fn visit(&mut self, round: u64, indices: &[u32], links: &[Self::Link]) -> Result<Self::Link, Limit>;

    fn child(parents: Self::Link, _lane: usize, _action: Action) -> Self::Link {
        parents
    }

    fn route(&self, _last: Self::Link) -> Option<Route> {
        None
    }
}

/// Each index's first round, if there is a table for that.
pub(super) struct FirstRounds<'a>(pub Option<&'a mut [u64]>);

impl Watcher for FirstRounds<'_> {
    type Link = ();

    #[inline]
    fn visit(&mut self, round: u64, indices: &[u32], _: &[()]) -> Result<(), Limit> {
        if let Some(times) = &mut self.0 {
            for &index in indices {
                times[index as usize] = times[index as usize].min(round);
            }
        }
        Ok(())
    }
}

/// A link is four times the number of the parent, counted from 1, plus the move from it. The start's is 0.
pub(super) struct Parents(Table<u32>);

impl Watcher for Parents {
    type Link = u32;
    const WITH_ROUTE: bool = true;

    #[inline]
    fn visit(&mut self, _: u64, _: &[u32], links: &[u32]) -> Result<u32, Limit> {
        let first = self.0.len() as u32 + 1;
        self.0.extend(links.iter().copied())?;
        if self.0.len() < 1 << 30 { Ok(first) } else { Err(Limit::Memory) }
    }

    #[inline]
    fn child(first: u32, lane: usize, action: Action) -> u32 {
        (first + lane as u32) << 2 | action as u32
    }

    fn route(&self, mut link: u32) -> Option<Route> {
        let mut backwards = Route::default();
        while link != 0 {
            backwards.push(Action::ALL[link as usize % 4], 1);
            link = self.0[link as usize / 4 - 1];
        }
        Some(backwards.reversed())
    }
}

impl Parents {
    pub fn new(budget: &Budget) -> Self {
        Self(Table::new(budget))
    }
}
