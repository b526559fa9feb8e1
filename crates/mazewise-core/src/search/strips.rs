//! A layout for bit planes in which a 32×32 block is 32 words in a row, so that it fills a few vectors.

use crate::grid::{Bits, Cell, Shape};
use crate::search::agenda::Blocks;

/// The side of a block.
pub(super) const BLOCK: usize = 32;

/// The map is cut into upright strips, 32 cells wide, with one word for each row of a strip. Block `n` begins at
/// word `n * BLOCK`.
#[derive(Clone, Copy)]
pub struct Strips {
    pub shape: Shape,
    pub blocks: Blocks,
    /// The words from one strip to the next.
    height: usize,
}

impl Strips {
    pub fn new(shape: Shape) -> Self {
        let blocks = Blocks::new((shape.rows as usize).div_ceil(BLOCK), (shape.columns as usize).div_ceil(BLOCK));
        Self { shape, blocks, height: blocks.tall * BLOCK }
    }

    pub fn len(self) -> usize {
        self.blocks.len() * BLOCK
    }

    /// The word and the bit of `cell`.
    pub fn place(self, cell: Cell) -> (usize, u32) {
        ((cell.column as usize / BLOCK + 1) * self.height + cell.row as usize, 1 << (cell.column as usize % BLOCK))
    }

    pub fn has(self, plane: &[u32], cell: Cell) -> bool {
        let (word, bit) = self.place(cell);
        plane[word] & bit != 0
    }

    pub fn cell(self, word: usize, bit: usize) -> Cell {
        Cell::new((word % self.height) as u32, ((word / self.height - 1) * BLOCK + bit) as u32)
    }

    pub fn copy(self, bits: &Bits, plane: &mut [u32]) {
        let rows = &bits.words[Shape::PADDING_ROWS * self.shape.words..][..self.shape.rows as usize * self.shape.words];
        // A band of rows at a time, so that both layouts stay in the cache.
        for (band, rows) in rows.chunks(BLOCK * self.shape.words).enumerate() {
            for column in 0..(self.shape.columns as usize).div_ceil(64) {
                let mut words = [0; BLOCK];
                (0..rows.len() / self.shape.words)
                    .zip(&mut words)
                    .for_each(|(row, word)| *word = rows[row * self.shape.words + column]);
                // With an odd number of strips, the last half is padding and lands in the empty strip.
                for half in 0..2 {
                    let block = &mut plane[(2 * column + half + 1) * self.height + band * BLOCK..][..BLOCK];
                    block.copy_from_slice(&words.map(|word| (word >> (half * BLOCK)) as u32));
                }
            }
        }
    }
}
