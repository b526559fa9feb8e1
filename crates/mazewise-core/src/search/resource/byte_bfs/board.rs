//! A byte for each cell, laid out so that one tick changes one half of them.
//!
//! Every move changes the colour of the square under the walker, as on a chessboard, so each colour has a plane.
//! A *line* is the 16 cells of one colour in a row of a 32×16 block. A vector holds two lines, 8 rows apart, so
//! that the cells above and below it are the vectors before and after it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, Shape};
use crate::search::agenda::Blocks;
use crate::search::resource::terrain::Terrain;

pub(super) const LINE: usize = 16;
/// The vectors in a block.
pub(super) const PARTS: usize = 8;
const CACHE_LINE: usize = 64;

pub(super) type ByteBlock = [[u8; 2 * LINE]; PARTS];

/// Where a cell is kept.
#[derive(Clone, Copy)]
pub(super) struct BytePlace {
    pub colour: usize,
    pub block: usize,
    pub part: usize,
    pub lane: usize,
}

impl BytePlace {
    #[inline(always)]
    pub fn of(blocks: Blocks, cell: Cell) -> Self {
        let (row, column) = (cell.row as usize, cell.column as usize);
        Self {
            colour: (row + column) % 2,
            block: blocks.number(row / (2 * PARTS), column / (2 * LINE)),
            part: row % PARTS,
            lane: row / PARTS % 2 * LINE + column / 2 % LINE,
        }
    }
}

fn blocks(shape: Shape) -> Blocks {
    Blocks::new((shape.rows as usize).div_ceil(2 * PARTS), (shape.columns as usize).next_multiple_of(64) / (2 * LINE))
}

pub(super) struct ByteBoard {
    pub blocks: Blocks,
    /// Both planes, and room to align them.
    cells: Table<u8>,
}

impl ByteBoard {
    /// `codes` are as for [`Terrain::bytes`].
    pub fn new(level: Level, terrain: &Terrain, codes: [u8; 3], budget: &Budget) -> Result<Self, Limit> {
        let blocks = blocks(terrain.passable.shape);
        let cells = Table::filled(2 * blocks.len() * size_of::<ByteBlock>() + CACHE_LINE, u8::MAX, budget)?;
        let mut board = Self { blocks, cells };
        dispatch!(level, simd => board.fill(simd, terrain, codes));
        Ok(board)
    }

    #[inline(always)]
    pub fn planes(&mut self) -> [&mut [ByteBlock]; 2] {
        let skipped = self.cells.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let length = self.blocks.len();
        self.cells[skipped..].as_chunks_mut().0.as_chunks_mut().0[..2 * length].split_at_mut(length).into()
    }

    #[inline(always)]
    pub fn cell(&mut self, cell: Cell) -> &mut u8 {
        let BytePlace { colour, block, part, lane } = BytePlace::of(self.blocks, cell);
        let [first, second] = self.planes();
        &mut (if colour == 0 { first } else { second })[block][part][lane]
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, terrain: &Terrain, codes: [u8; 3]) {
        let shape = terrain.passable.shape;
        let blocks = self.blocks;
        let planes = self.planes();
        // A band of rows at a time, so that both layouts stay in the cache.
        for top in (0..shape.rows).step_by(2 * PARTS) {
            for column in (0..shape.columns).step_by(64) {
                for first in (top..shape.rows).take(2 * PARTS).map(|row| Cell { row, column }) {
                    let (left, right) = terrain.bytes(simd, shape.index(first) / 64, codes).split();
                    let BytePlace { colour, block, part, lane } = BytePlace::of(blocks, first);
                    let (even, odd) = left.deinterleave(right);
                    for (colour, cells) in [(colour, even), (1 - colour, odd)] {
                        let (left, right) = cells.split();
                        left.store_slice(&mut planes[colour][block][part][lane..][..LINE]);
                        right.store_slice(&mut planes[colour][block + blocks.tall][part][lane..][..LINE]);
                    }
                }
            }
        }
    }
}
