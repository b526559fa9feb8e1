//! One bit a cell, and the whole-plane operations that turn tiles into masks for a body.

use super::{Area, Cell, Shape};

/// A set of cells. Padding is always clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    pub shape: Shape,
    pub words: Vec<u64>,
}

/// The positions of the set bits of `word`, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// For each bit of `cells`, ors `value` into that one of `bytes`.
#[inline]
pub fn spread(cells: u64, value: u8, bytes: &mut [u8; 64]) {
    /// Bit `i` of a byte, moved to byte `i` of a word.
    static SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
            byte += 1;
        }
        table
    };
    for (eight, cells) in bytes.as_chunks_mut().0.iter_mut().zip(cells.to_le_bytes()) {
        *eight = (u64::from_le_bytes(*eight) | (SPREAD[usize::from(cells)] * u64::from(value))).to_le_bytes();
    }
}

impl Bits {
    pub fn empty(shape: Shape) -> Self {
        Self { shape, words: vec![0; shape.len() / 64] }
    }

    pub fn full(shape: Shape) -> Self {
        let mut bits = Self::empty(shape);
        let (whole, rest) = (shape.columns as usize / 64, shape.columns % 64);
        for row in 0..shape.rows {
            let words = bits.row_mut(row);
            words[..whole].fill(!0);
            words[whole] = (1 << rest) - 1;
        }
        bits
    }

    pub fn of(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut bits = Self::empty(shape);
        cells.into_iter().for_each(|cell| bits.set(shape.index(cell), true));
        bits
    }

    pub fn row_mut(&mut self, row: u32) -> &mut [u64] {
        &mut self.words[(row as usize + Shape::PADDING_ROWS) * self.shape.words..][..self.shape.words]
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.get(self.shape.index(cell))
    }

    /// The same for a cell that may be off the map.
    pub fn holds(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && self.has(cell)
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    pub fn any(&self) -> bool {
        self.words.chunks(64).any(|words| words.iter().fold(0, |all, word| all | word) != 0)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.indices().map(|index| self.shape.cell(index))
    }

    /// The first cell of `area`, in reading order, whose bit is `value`.
    #[inline]
    pub fn find(&self, area: Area, value: bool) -> Option<Cell> {
        if area.first == area.last {
            return (self.has(area.first) == value).then_some(area.first);
        }
        let flip = if value { 0 } else { !0 };
        for row in area.first.row..=area.last.row {
            let mut column = area.first.column;
            while column <= area.last.column {
                let index = self.shape.index(Cell { row, column });
                let word = (self.words[index / 64] ^ flip) >> (index % 64);
                if word != 0 && column + word.trailing_zeros() <= area.last.column {
                    return Some(Cell::new(row, column + word.trailing_zeros()));
                }
                column += 64 - column % 64;
            }
        }
        None
    }

    /// The nearest cell of the set on each side of `cell` in its row, itself included, up to `most` columns away.
    pub fn nearest_in_row(&self, cell: Cell, most: u32) -> impl Iterator<Item = Cell> {
        let last = Cell::new(cell.row, cell.column.saturating_add(most).min(self.shape.columns - 1));
        let right = self.find(Area { first: cell, last }, true);

        let index = self.shape.index(cell);
        let first = index - most.min(cell.column) as usize;
        let left = (first / 64..=index / 64).rev().find_map(|at| {
            let word = if at == index / 64 { self.words[at] & !0 >> (63 - index % 64) } else { self.words[at] };
            word.checked_ilog2().map(|bit| at * 64 + bit as usize)
        });
        left.filter(|&left| left >= first).map(|left| self.shape.cell(left)).into_iter().chain(right)
    }

    /// Combines with `other` a word at a time; `operation` must keep clear bits clear.
    pub fn combined(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        self.words.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = operation(*word, other));
        self
    }

    pub fn with(self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    pub fn without(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    /// Writes to `result` what `rule` makes of each word, its neighbours up, down, left and right, and `other`'s word.
    #[inline(always)]
    pub fn each_with_neighbours(&self, other: &Self, result: &mut Self, rule: impl Fn(u64, [u64; 4], u64) -> u64) {
        let row = self.shape.words;
        let length = self.words.len() - 2 * row;
        let view = |from: usize| &self.words[from..][..length];
        let (up, before, here, after, down) = (view(0), view(row - 1), view(row), view(row + 1), view(2 * row));
        let (other, result) = (&other.words[row..][..length], &mut result.words[row..][..length]);
        for at in 0..length {
            let (left, right) = (here[at] << 1 | before[at] >> 63, here[at] >> 1 | after[at] << 63);
            result[at] = rule(here[at], [up[at], down[at], left, right], other[at]);
        }
    }

    /// Whether [`fitting`](Self::fitting) has `cell`.
    #[inline]
    pub fn fits(&self, cell: Cell, size: u32) -> bool {
        self.shape.holds(cell, size) && self.find(self.shape.body(cell, size), false).is_none()
    }

    /// The cells where a body of side `size` lies on the map and covers only cells of this set.
    pub fn fitting(mut self, size: u32) -> Self {
        if size > self.shape.rows.min(self.shape.columns) {
            return Self::empty(self.shape);
        }
        self.sweep(size, |a, b| a & b);
        self
    }

    /// The cells where a body of side `size` covers some cell of this set.
    pub fn touching(self, size: u32) -> Self {
        let mut touching = self;
        // One cell at a time, since bits that spill into the padding must not reach the next row.
        let (before, after) = Area::reach(size.min(2 * touching.shape.rows.max(touching.shape.columns)));
        let full = Self::full(touching.shape);
        for round in 0..after {
            touching.sweep(if round < before { 3 } else { 2 }, |a, b| a | b);
            touching = touching.combined(&full, |a, b| a & b);
        }
        touching
    }

    /// Replaces each bit by `operation` over the square of side `size` around it, doubling the span each pass.
    fn sweep(&mut self, size: u32, operation: impl Fn(u64, u64) -> u64 + Copy) {
        if size == 1 {
            return;
        }
        for unit in [1, self.shape.stride()] {
            let (before, after) = Area::reach(size);
            for (reach, forwards) in [(after as usize, true), (before as usize, false)] {
                let mut done = 0;
                while done < reach {
                    let step = (done + 1).min(reach - done);
                    self.fold_shifted(step * unit, forwards, operation);
                    done += step;
                }
            }
        }
    }

    /// Combines each bit with the one `by` places after it, or before it. Past the ends, bits are clear.
    fn fold_shifted(&mut self, by: usize, forwards: bool, operation: impl Fn(u64, u64) -> u64) {
        // A piece at a time through a copy, since a loop that reads what it overwrites isn't vectorised.
        const PIECE: usize = 512;
        let (length, pieces) = (self.words.len(), self.words.len().div_ceil(PIECE));
        let by = if forwards { by as isize } else { -(by as isize) };
        let (skip, bit) = (by.div_euclid(64), by.rem_euclid(64));
        for piece in 0..pieces {
            let first = PIECE * if forwards { piece } else { pieces - 1 - piece };
            let [begin, end] = [0, PIECE as isize + 1].map(|at| (first as isize + skip + at).clamp(0, length as isize));
            let mut source = [0; PIECE + 1];
            if begin < end {
                let within = (begin - first as isize - skip) as usize;
                source[within..][..(end - begin) as usize].copy_from_slice(&self.words[begin as usize..end as usize]);
            }
            for (word, (low, high)) in self.words[first..].iter_mut().zip(source.iter().zip(&source[1..])) {
                *word = operation(*word, low >> bit | high << 1 << (63 - bit));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn masks_agree_with_looking_at_each_cell() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for columns in [1, 5, 63, 64, 65, 191, 192] {
            for size in [1, 2, 3, 4, 5, 9, 70] {
                let shape = Shape::new(rng.random_range(1..2 * u64::from(size) + 4), columns).unwrap();
                let rare = Bits::of(shape, shape.cells().filter(|_| rng.random_range(0..2 * size * size) == 0));
                let (fitting, touching) = (Bits::full(shape).without(&rare).fitting(size), rare.clone().touching(size));
                for cell in shape.cells() {
                    let first = shape.body(cell, size).cells().find(|&covered| rare.has(covered));
                    assert_eq!(rare.find(shape.body(cell, size), true), first);
                    assert_eq!(touching.has(cell), first.is_some());
                    assert_eq!(fitting.has(cell), first.is_none() && shape.holds(cell, size));
                }
                assert!(!fitting.with(&touching).without(&Bits::full(shape)).any());
            }
        }
    }
}
