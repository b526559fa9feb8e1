//! Planes of 32×32 blocks, and what is done to a whole block at once. The compiler makes vector code of the loops.

use std::ops::{Deref, DerefMut};

use crate::budget::{Budget, Limit, Table};
use crate::grid::ones;
use crate::search::strips::BLOCK;

pub(super) type Block = [u32; BLOCK];

/// Words that begin on a cache line, so that a block's loads don't straddle two.
pub(super) struct Planes {
    words: Table<u32>,
    first: usize,
}

impl Planes {
    pub fn new(length: usize, budget: &Budget) -> Result<Self, Limit> {
        const LINE: usize = 64;
        let words = Table::filled(length + LINE / size_of::<u32>(), 0, budget)?;
        Ok(Self { first: words.as_ptr().addr().wrapping_neg() % LINE / size_of::<u32>(), words })
    }
}

impl Deref for Planes {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.words[self.first..]
    }
}

impl DerefMut for Planes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.words[self.first..]
    }
}

#[inline(always)]
pub(super) fn each(row: impl Fn(usize) -> u32) -> Block {
    let mut block = [0; BLOCK];
    for (number, cells) in block.iter_mut().enumerate() {
        *cells = row(number);
    }
    block
}

#[inline(always)]
pub(super) fn block_at(words: &[u32], at: usize) -> &Block {
    words[at..at + BLOCK].try_into().expect("the range is a block long")
}

/// The cells of the block at word `at` onto which those of all of `planes` move by `ways`: a bit for each of up, down,
/// left, right and a wait. `strip` is the words in one.
#[inline(always)]
pub(super) fn shifted(words: &[u32], planes: &[usize], at: usize, strip: usize, ways: u8) -> Block {
    let here = if ways & 0b11100 != 0 { united(words, planes, at) } else { [0; BLOCK] };
    let mut moved = if ways & 16 != 0 { here } else { [0; BLOCK] };
    if ways & 1 != 0 {
        let below = united(words, planes, at + 1);
        moved = each(|row| moved[row] | below[row]);
    }
    if ways & 2 != 0 {
        let above = united(words, planes, at - 1);
        moved = each(|row| moved[row] | above[row]);
    }
    if ways & 4 != 0 {
        let right = united(words, planes, at + strip);
        moved = each(|row| moved[row] | here[row] >> 1 | right[row] << 31);
    }
    if ways & 8 != 0 {
        let left = united(words, planes, at - strip);
        moved = each(|row| moved[row] | here[row] << 1 | left[row] >> 31);
    }
    moved
}

#[inline(always)]
fn united(words: &[u32], planes: &[usize], at: usize) -> Block {
    let mut all = *block_at(words, planes[0] + at);
    for plane in &planes[1..] {
        let block = block_at(words, plane + at);
        all = each(|row| all[row] | block[row]);
    }
    all
}

/// Gives `take` the row and the bit of each cell.
#[inline(always)]
pub(super) fn for_cells(block: &Block, mut take: impl FnMut(usize, usize)) {
    let rows = (0..BLOCK).fold(0, |rows, row| rows | u32::from(block[row] != 0) << row);
    for row in ones(rows.into()) {
        for bit in ones(block[row % BLOCK].into()) {
            take(row, bit);
        }
    }
}
