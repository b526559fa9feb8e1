//! The one Dijkstra's search over cells. Estimates, landmarks and jumps all come from it.
//!
//! Cells are sorted only into buckets no wider than the shortest move. No cell of the lowest bucket can then improve
//! another, so any order within it is right.

use super::graph::GridGraph;
use super::queue::Queue;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Shape, ones};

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

/// A cell, and the time at which the search got there.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    pub index: usize,
    pub time: u64,
    /// The number of the move that arrived, or [`NO_MOVE`].
    pub arrival: usize,
}

pub(crate) struct Dijkstra<'a, Length> {
    pub graph: &'a GridGraph,
    /// What a move takes, given the index that it leaves, its number and the index that it enters.
    pub length: Length,
    /// No move takes less.
    pub shortest: u64,
    pub shortcuts: Option<&'a Shortcuts>,
}

/// Edges between cells that aren't neighbours. They may be of any length, so a cell can be settled more than once.
pub(crate) struct Shortcuts {
    origins: Bits,
    /// In order: the index that each leaves, the one that it enters, and its length.
    edges: Table<(u32, u32, u64)>,
    _lease: Lease,
}

impl Shortcuts {
    pub fn new(shape: Shape, mut edges: Table<(u32, u32, u64)>, budget: &Budget) -> Result<Self, Limit> {
        edges.sort_unstable();
        let _lease = budget.lease_planes(shape, 1)?;
        Ok(Self { origins: Bits::of(shape, edges.iter().map(|edge| shape.cell(edge.0 as usize))), edges, _lease })
    }

    #[inline]
    fn from(&self, index: u32) -> impl Iterator<Item = &(u32, u32, u64)> {
        let edges = if self.origins.get(index as usize) { &self.edges[..] } else { &[] };
        edges[edges.partition_point(|edge| edge.0 < index)..].iter().take_while(move |edge| edge.0 == index)
    }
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
        onward: impl FnMut(Settled) -> Result<u8, Limit>,
    ) -> Result<(), Limit> {
        self.run_ahead(0, times, sources, budget, onward)
    }

    /// The same, but a straight run with nothing else to try goes on without the queue, for up to `lead` cells. So
    /// `onward` may be told of a cell again, and of a time that is later improved.
    #[inline(always)]
    pub fn run_ahead<T: Stored>(
        &self,
        lead: usize,
        times: &mut [T],
        sources: impl IntoIterator<Item = (usize, u64)>,
        budget: &Budget,
        mut onward: impl FnMut(Settled) -> Result<u8, Limit>,
    ) -> Result<(), Limit> {
        let shift = self.shortest.max(1).ilog2();
        let mut queue: Queue<_> = Queue::new(0, budget);
        for (index, time) in sources {
            let time = T::capped(time);
            if time < times[index] {
                times[index] = time;
                queue.push(time.into() >> shift, (time, index as u32, NO_MOVE as u8))?;
            }
        }
        let mut bucket = Vec::new();
        while queue.take_lowest(&mut bucket)? {
            budget.spend(bucket.len())?;
            for &(time, index, arrival) in &bucket {
                if time > times[index as usize] {
                    continue;
                }
                let settled = Settled { index: index as usize, time: time.into(), arrival: arrival.into() };
                for &(_, next, length) in self.shortcuts.iter().flat_map(|shortcuts| shortcuts.from(index)) {
                    let later = T::capped(settled.time.saturating_add(length));
                    if later < times[next as usize] {
                        times[next as usize] = later;
                        queue.push(later.into() >> shift, (later, next, NO_MOVE as u8))?;
                    }
                }
                for number in ones((onward(settled)? & self.graph.moves[settled.index]).into()) {
                    let mut last = settled;
                    for ahead in 0.. {
                        let next = self.graph.after(last.index, number);
                        let length = (self.length)(last.index, number, next);
                        debug_assert!(length >= self.shortest);
                        let later = T::capped(last.time.saturating_add(length));
                        if later >= times[next] {
                            break;
                        }
                        times[next] = later;
                        last = Settled { index: next, time: later.into(), arrival: number };
                        if ahead == lead || onward(last)? & self.graph.moves[next] != 1 << number {
                            queue.push(last.time >> shift, (later, next as u32, number as u8))?;
                            break;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
