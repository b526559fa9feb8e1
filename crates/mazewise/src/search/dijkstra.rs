//! The one Dijkstra's search over cells. Estimates, landmarks, jumps and earliest times all come from it.
//!
//! Cells are sorted only into buckets no wider than the shortest move. No cell of the lowest bucket can then improve
//! another, so any order within it is right.

use super::graph::Graph;
use super::queue::Queue;
use crate::budget::{Budget, Limit};
use crate::grid::ones;

/// Stands for the move that arrived at a source.
pub(crate) const NO_MOVE: usize = 8;

pub(crate) const EVERY_MOVE: u8 = u8::MAX;

/// How a table stores times.
pub(crate) trait Stored: Copy + Ord + Into<u64> {
    const NEVER: Self;

    /// A time that doesn't fit becomes the greatest that does, which is still a lower bound.
    fn capped(time: u64) -> Self;
}

impl Stored for u32 {
    const NEVER: Self = Self::MAX;

    #[inline(always)]
    fn capped(time: u64) -> Self {
        time.min(u64::from(Self::MAX - 1)) as Self
    }
}

impl Stored for u64 {
    const NEVER: Self = Self::MAX;

    #[inline(always)]
    fn capped(time: u64) -> Self {
        time.min(Self::MAX - 1)
    }
}

/// A cell whose time is final.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    pub index: usize,
    pub time: u64,
    /// The number of the move that arrived, or [`NO_MOVE`].
    pub arrival: usize,
}

pub(crate) struct Dijkstra<'a, Length> {
    pub graph: &'a Graph,
    /// What a move takes, given the index that it leaves, its number and the index that it enters.
    pub length: Length,
    /// No move takes less.
    pub shortest: u64,
}

impl<Length: Fn(usize, usize, usize) -> u64> Dijkstra<'_, Length> {
    /// Lowers `times` from `sources`, which are indices and their times.
    ///
    /// `onward` is told of each cell once, and gives a bit for each move that is worth trying from it.
    #[inline(always)]
    pub fn run<T: Stored>(
        &self,
        times: &mut [T],
        sources: impl IntoIterator<Item = (usize, u64)>,
        budget: &Budget,
        mut onward: impl FnMut(Settled) -> Result<u8, Limit>,
    ) -> Result<(), Limit> {
        let shift = self.shortest.max(1).ilog2();
        let mut queue = Queue::new(0, budget);
        for (index, time) in sources {
            let time = T::capped(time);
            if time < times[index] {
                times[index] = time;
                queue.push(time.into() >> shift, (time, index as u32, NO_MOVE as u8))?;
            }
        }
        while let Some((_, (time, index, arrival))) = queue.pop()? {
            let index = index as usize;
            if time > times[index] {
                continue;
            }
            budget.spend(1)?;
            let moves = onward(Settled { index, time: time.into(), arrival: arrival.into() })?;
            for number in ones((moves & self.graph.moves[index]).into()) {
                let next = self.graph.after(index, number);
                let length = (self.length)(index, number, next);
                debug_assert!(length >= self.shortest);
                let later = T::capped(time.into().saturating_add(length));
                if later < times[next] {
                    times[next] = later;
                    queue.push(later.into() >> shift, (later, next as u32, number as u8))?;
                }
            }
        }
        Ok(())
    }
}
