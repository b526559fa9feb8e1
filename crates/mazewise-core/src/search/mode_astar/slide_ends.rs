//! Finds the end of a run of ice by counting bits, along a row of the map or of its mirror image.

use std::hint::select_unpredictable;

use super::kinds::{FLOOR, ICE, Kinds, OFF_MAP, SLIDE, UNIQUE, WALL};
use crate::action::Action;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell, Shape};

pub(super) struct SlideEnds {
    shape: Shape,
    /// A bit for each index.
    by_rows: Vec<u64>,
    /// The same a column at a time, each of `height` bits, between two empty words. The padding keeps the runs apart.
    by_columns: Table<u64>,
    height: usize,
    _lease: Lease,
}

impl SlideEnds {
    pub fn new(ice: Bits, budget: &Budget) -> Result<Self, Limit> {
        let Bits { shape, words: by_rows } = ice;
        let lease = budget.lease_planes(shape, 1)?;
        let bands = (shape.len() / shape.stride()).div_ceil(64);
        let mut by_columns = Table::zeroed(shape.stride() * bands + 2, budget)?;
        for band in 0..bands {
            budget.spend_overhead(shape.stride())?;
            for word in 0..shape.words {
                let row = |row| by_rows.get((band * 64 + row) * shape.words + word).copied().unwrap_or(0);
                for (column, bits) in mirrored(std::array::from_fn(row)).into_iter().enumerate() {
                    by_columns[1 + (word * 64 + column) * bands + band] = bits;
                }
            }
        }
        Ok(Self { shape, by_rows, by_columns, height: bands * 64, _lease: lease })
    }

    /// What a straight move from `cell` enters, and how many steps it makes. `offset` is what a step adds to an index.
    #[inline(always)]
    pub fn ahead(&self, kinds: &Kinds, cell: Cell, action: Action, offset: isize) -> (u8, usize) {
        let run = self.run(cell, action);
        let end = kinds.cells[self.shape.index(cell).wrapping_add_signed(offset * (run + 1) as isize)];
        let slide = select_unpredictable(matches!(end, FLOOR | WALL | OFF_MAP), SLIDE, UNIQUE);
        debug_assert!(end != ICE);
        (select_unpredictable(run > 0, slide, end), run + usize::from((run == 0) | (end == FLOOR)))
    }

    /// How many cells of ice follow `cell` in the direction of a straight move.
    #[inline(always)]
    fn run(&self, cell: Cell, action: Action) -> usize {
        let down = 64 + cell.column as usize * self.height + cell.row as usize + Shape::PADDING_ROWS;
        match action {
            Action::Up => ones_before(&self.by_columns, down),
            Action::Down => ones_from(&self.by_columns, down + 1),
            Action::Left => ones_before(&self.by_rows, self.shape.index(cell)),
            _ => ones_from(&self.by_rows, self.shape.index(cell) + 1),
        }
    }
}

/// The 64 bits from `first` on.
#[inline(always)]
fn window(words: &[u64], first: usize) -> u64 {
    let pair = &words[first / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (first % 64)) as u64
}

#[inline(always)]
fn ones_from(words: &[u64], first: usize) -> usize {
    let mut count = 0;
    while window(words, first + count) == !0 {
        count += 64;
    }
    count + window(words, first + count).trailing_ones() as usize
}

#[inline(always)]
fn ones_before(words: &[u64], end: usize) -> usize {
    let mut count = 0;
    while window(words, end - count - 64) == !0 {
        count += 64;
    }
    count + window(words, end - count - 64).leading_ones() as usize
}

/// Swaps rows and columns, by swapping the two off-diagonal quarters of ever smaller squares.
fn mirrored(mut square: [u64; 64]) -> [u64; 64] {
    let mut left_halves = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for rows in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> half ^ *lower) & left_halves;
                *upper ^= differences << half;
                *lower ^= differences;
            }
        }
        left_halves ^= left_halves << (half / 2);
    }
    square
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::budget::Limits;

    #[test]
    fn runs_agree_with_looking_at_each_cell() {
        let limits = Limits::default();
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for (rows, columns, share) in [(1, 1, 1.0), (60, 64, 1.0), (130, 70, 0.9), (63, 200, 0.99)] {
            let shape = Shape::new(rows, columns).unwrap();
            let ice = Bits::of(shape, shape.cells().filter(|_| rng.random_bool(share)));
            let slide_ends = SlideEnds::new(ice.clone(), &Budget::new(&limits, Default::default())).unwrap();
            for (cell, &action) in shape.cells().zip(Action::ALL[..4].iter().cycle()) {
                let ahead = std::iter::successors(Some(cell.after(action)), |cell| Some(cell.after(action)));
                let run = ahead.take_while(|&cell| shape.contains(cell) && ice.has(cell));
                assert_eq!(slide_ends.run(cell, action), run.count());
            }
        }
    }
}
