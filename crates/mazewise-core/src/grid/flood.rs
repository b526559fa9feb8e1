//! Which cells can be reached at all, a word at a time. Far cheaper than counting steps.

use std::collections::VecDeque;

use super::{Area, Bits, Cell, Shape};

/// A set of cells that grows by straight moves and, if asked, by diagonals that may squeeze past anything.
pub(crate) struct Flood {
    pub reached: Bits,
    with_diagonals: bool,
    /// Words whose neighbours may not have seen their newest cells.
    pending: VecDeque<u32>,
    is_pending: Vec<bool>,
    /// How many more words to take depth first, which finds a target quickly on an open map. After that, breadth
    /// first visits each word fewer times.
    dash: usize,
}

impl Flood {
    /// The most that it takes, in bit planes.
    pub const PLANES: usize = 3;

    /// Begins at `seeds`, which need not be passable.
    pub fn new(shape: Shape, seeds: &[Cell], with_diagonals: bool) -> Self {
        let mut flood = Self {
            reached: Bits::empty(shape),
            with_diagonals,
            pending: VecDeque::new(),
            is_pending: vec![false; shape.len() / 64],
            dash: 4 * (shape.rows as usize + shape.words),
        };
        for &seed in seeds {
            flood.sow(seed);
        }
        flood
    }

    pub fn sow(&mut self, seed: Cell) {
        let index = self.reached.shape.index(seed);
        self.add(index / 64, 1 << (index % 64));
    }

    /// Looks again at the reached cells in and around `area`, where more has become passable.
    pub fn stir(&mut self, area: Area) {
        let shape = self.reached.shape;
        for row in area.first.row.saturating_sub(1)..=area.last.row + 1 {
            let first = shape.index(Cell::new(row, area.first.column)) - 1;
            let last = shape.index(Cell::new(row, area.last.column)) + 1;
            for at in first / 64..=last / 64 {
                if self.reached.words[at] != 0 {
                    self.make_pending(at);
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, at: usize, cells: u64) {
        if cells & !self.reached.words[at] != 0 {
            self.reached.words[at] |= cells;
            self.make_pending(at);
        }
    }

    #[inline]
    fn make_pending(&mut self, at: usize) {
        if !std::mem::replace(&mut self.is_pending[at], true) {
            self.pending.push_back(at as u32);
        }
    }

    /// Spreads through `passable` as far as it can.
    pub fn spread(&mut self, passable: &Bits) {
        self.dash = 0;
        self.spread_until(passable, |_| 0, 0);
    }

    /// Spreads through `passable` until it reaches one of `targets`, and says whether it did. That takes a plane
    /// more if there are several.
    pub fn reaches(&mut self, passable: &Bits, mut targets: impl ExactSizeIterator<Item = Cell>) -> bool {
        let shape = passable.shape;
        let Some(first) = targets.next() else { return false };
        let lure = shape.index(first);
        if targets.len() == 0 {
            return self.spread_until(passable, |at| u64::from(at == lure / 64) << (lure % 64), lure / 64);
        }
        let targets = Bits::of(shape, targets.chain([first]));
        self.spread_until(passable, |at| targets.words[at], lure / 64)
    }

    /// It tries the direction of word `lure` first.
    fn spread_until(&mut self, passable: &Bits, targets: impl Fn(usize) -> u64, lure: usize) -> bool {
        let row = passable.shape.words;
        let passable = &passable.words[..];
        while let Some(at) = if self.dash > 0 { self.pending.pop_back() } else { self.pending.pop_front() } {
            let at = at as usize;
            self.is_pending[at] = false;
            self.dash = self.dash.saturating_sub(1);
            let word = fill(self.reached.words[at], passable[at]);
            self.reached.words[at] = word;
            if word & targets(at) != 0 {
                return true;
            }
            if self.with_diagonals {
                for near in [at - row, at + row] {
                    self.add(near - 1, word << 63 & passable[near - 1]);
                    self.add(near, (word << 1 | word >> 1) & passable[near]);
                    self.add(near + 1, word >> 63 & passable[near + 1]);
                }
            }
            let mut vertical = [(at - row, word), (at + row, word)];
            let mut horizontal = [(at - 1, word << 63), (at + 1, word >> 63)];
            if lure < at {
                vertical.reverse();
            }
            if self.dash > 0 && lure % row < at % row {
                horizontal.reverse();
            }
            for (next, entering) in [horizontal[0], vertical[0], horizontal[1], vertical[1]] {
                self.add(next, entering & passable[next]);
            }
        }
        false
    }
}

/// Extends `seeds` both ways along the runs of `passable` that they touch.
fn fill(seeds: u64, passable: u64) -> u64 {
    let runs = passable | seeds;
    // A carry runs up from each seed to the end of its run.
    let upwards = (runs.wrapping_add(seeds) ^ runs) & runs;
    let (mut filled, mut through) = (seeds, runs);
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= filled >> shift & through;
        through &= through >> shift;
    }
    filled | upwards
}
