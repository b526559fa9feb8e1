//! The number of straight steps from the nearest of some cells to every other.

use fearless_simd::Level;

use super::front::{Front, Recorder};
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Bits, Cell, ones};
use crate::search::strips::{BLOCK, Strips};

/// The counts of a block lie together, so a front that crosses a large map stays in the cache.
pub(in crate::search) struct Steps {
    strips: Strips,
    counts: Table<u32>,
}

impl Steps {
    /// For a cell that can't be reached.
    pub const NEVER: u32 = u32::MAX;

    pub fn new(passable: &Bits, sources: &[Cell], budget: &Budget) -> Result<Self, Limit> {
        let mut front = Front::new(Level::new(), passable.shape, sources, &[], budget)?;
        let strips = front.strips();
        let mut steps = Self { strips, counts: Table::filled(strips.len() * BLOCK, Self::NEVER, budget)? };
        for &source in sources {
            let place = steps.place(source);
            steps.counts[place] = 0;
        }
        front.set_passable(passable);
        front.advance(0, u64::MAX, &mut steps, budget)?;
        Ok(steps)
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> u32 {
        self.counts[self.place(cell)]
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        self.strips.place(cell).0 * BLOCK + cell.column as usize % BLOCK
    }
}

impl Recorder for Steps {
    #[inline(always)]
    fn record(&mut self, time: u64, at: usize, fresh: &[u32; BLOCK]) {
        let rows = &mut self.counts.as_chunks_mut::<BLOCK>().0[at..][..BLOCK];
        let changed = (0..BLOCK).fold(0, |changed, row| changed | u32::from(fresh[row] != 0) << row);
        for row in ones(changed.into()) {
            for column in ones(fresh[row].into()) {
                rows[row][column % BLOCK] = time as u32;
            }
        }
    }
}
