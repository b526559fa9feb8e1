//! What a resource search knows of the map, and the table of thresholds that it starts from.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::kinds::{FREE, REFILL, Reserve, TOLLED};
use crate::budget::{Limit, Table};
use crate::grid::{Bits, Cell};

#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    /// The cells that some reserve may enter.
    pub passable: &'a Bits,
    /// Those of them that use the resource up, and those that fill it.
    pub tolled: Option<&'a Bits>,
    pub refills: Option<&'a Bits>,
}

impl Terrain<'_> {
    /// Sets the threshold of each index to that of a cell not yet visited.
    pub fn fill<R: Reserve>(&self, level: Level, thresholds: &mut Table<R>) -> Result<(), Limit> {
        thresholds.clear();
        thresholds.reserve(self.passable.shape.len())?;
        dispatch!(level, simd => self.fill_with(simd, thresholds))
    }

    #[inline(always)]
    fn fill_with<S: Simd, R: Reserve>(&self, simd: S, thresholds: &mut Table<R>) -> Result<(), Limit> {
        for at in 0..self.passable.words.len() {
            let cells = self.bytes(simd, at, [FREE as u8, TOLLED as u8, REFILL as u8]);
            // Extending the sign keeps a closed cell's bits all set.
            thresholds.extend(<[u8; 64]>::from(cells).iter().map(|&cell| R::of(cell as i8 as u32)))?;
        }
        Ok(())
    }

    /// A byte for each cell of word `at`: the code for a free, tolled or refilling cell, or all ones if closed.
    #[inline(always)]
    pub fn bytes<S: Simd>(&self, simd: S, at: usize, codes: [u8; 3]) -> u8x64<S> {
        let passable = self.passable.words[at];
        let within = |plane: Option<&Bits>| plane.map_or(0, |plane| plane.words[at] & passable);
        let mut cells = u8x64::splat(simd, u8::MAX);
        for (mask, code) in [passable, within(self.tolled), within(self.refills)].into_iter().zip(codes) {
            cells = mask8x64::from_bitmask(simd, mask).select(u8x64::splat(simd, code), cells);
        }
        cells
    }

    /// The passable cells less the tips of dead ends, which no best route enters but for a refill or one of `ends`.
    /// It takes three planes.
    pub fn without_dead_ends(&self, level: Level, ends: [Cell; 2]) -> Bits {
        // A pass costs about as much as searching one cell in a thousand, and later ones find fewer than that.
        const PASSES: usize = 24;
        let ends = Bits::of(self.passable.shape, ends);
        // A start on a wall is still a neighbour, so it joins the cells until the end.
        let mut cells = ends.clone().with(self.passable);
        let kept = self.refills.into_iter().fold(ends, Bits::with);
        let mut spare = Bits::empty(self.passable.shape);
        for _ in 0..PASSES {
            dispatch!(level, _simd => cells.each_with_neighbours(&kept, &mut spare, |here, [up, down, left, right], kept| {
                here & (kept | up & down | left & right | (up | down) & (left | right))
            }));
            std::mem::swap(&mut cells, &mut spare);
        }
        cells.combined(self.passable, |cells, passable| cells & passable)
    }
}
