//! Costs that are given cell by cell.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, mask64x8};

use super::tile::Tile;
use crate::error::Error;
use crate::grid::{Bits, Cell};

/// A number for each index, in half the room while that is exact.
#[derive(Clone, Debug)]
pub enum CostStore {
    Narrow(Vec<f32>),
    Wide(Vec<f64>),
}

/// A cost for each cell. It multiplies the tile's own, and is 1 on every wall.
#[derive(Clone, Debug)]
pub struct CostTable {
    pub numbers: Arc<CostStore>,
    pub(super) range: CostRange,
}

/// Bounds on the costs of the cells that a walker can enter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostRange {
    pub least: f64,
    pub highest: f64,
    /// Each is a whole number of ticks, from 1 to [`Tile::MOST_TICKS`].
    pub is_whole: bool,
}

impl CostTable {
    /// Makes a wall of each cell of `open` that costs infinity. `None` if all the others cost 1.
    pub(super) fn read(
        rows: impl Iterator<Item = impl Iterator<Item = f64>>,
        open: &mut Bits,
    ) -> Result<Option<Self>, Error> {
        let shape = open.shape;
        let wrong_size = |what: String| {
            Error::new(what, format!("give a cost for each cell of the {}×{} map", shape.rows, shape.columns))
        };
        let mut numbers = CostStore::Narrow(Vec::with_capacity(shape.len()));
        let mut range = CostRange::NONE;
        let mut line = Vec::with_capacity(shape.stride());
        numbers.pad_to(shape.index(Cell::new(0, 0)));
        let level = Level::new();
        let mut row = 0;
        for costs in rows {
            line.clear();
            line.extend(costs.take(shape.stride()));
            if row == shape.rows {
                return Err(wrong_size("the costs have too many rows".into()));
            } else if line.len() != shape.columns as usize {
                return Err(wrong_size(format!("row {row} of the costs has the wrong length")));
            }
            line.resize(line.len().next_multiple_of(64), 1.0);
            let in_row = dispatch!(level, simd => numbers.push_row(simd, &mut line, open.row_mut(row)));
            let Some(in_row) = in_row else {
                let column = line.iter().position(|&cost| Tile::bad_cost(cost).is_some()).unwrap_or(0);
                let (message, help) = Tile::bad_cost(line[column]).unwrap_or_default();
                return Err(Error::new(format!("{message}, at {}", Cell::new(row, column as u32)), help));
            };
            range = range.with(in_row);
            row += 1;
            numbers.pad_to(shape.index(Cell::new(row, 0)));
        }
        if row < shape.rows {
            return Err(wrong_size("the costs have too few rows".into()));
        }
        numbers.pad_to(shape.len());
        let is_even = range == CostRange::NONE || range == CostRange::of_one(1.0);
        Ok((!is_even).then(|| Self { numbers: Arc::new(numbers), range }))
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        match &*self.numbers {
            CostStore::Narrow(costs) => costs[index].into(),
            CostStore::Wide(costs) => costs[index],
        }
    }

    /// With a cost of 1 on each of so many indices.
    pub(super) fn even(length: usize) -> Self {
        Self { numbers: Arc::new(CostStore::Narrow(vec![1.0; length])), range: CostRange::of_one(1.0) }
    }

    /// The range only widens, so it may no longer be tight.
    pub(super) fn set(&mut self, index: usize, cost: f64) {
        self.range = self.range.with(CostRange::of_one(cost));
        if self.get(index) == cost {
            return;
        }
        match Arc::make_mut(&mut self.numbers) {
            CostStore::Narrow(costs) if f64::from(cost as f32) == cost => costs[index] = cost as f32,
            CostStore::Wide(costs) => costs[index] = cost,
            CostStore::Narrow(narrow) => {
                let mut wide = Vec::from_iter(narrow.iter().copied().map(f64::from));
                wide[index] = cost;
                self.numbers = Arc::new(CostStore::Wide(wide));
            }
        }
    }

    /// Notices if the last cost that wasn't whole has been overwritten.
    pub(super) fn recheck_whole(&mut self, length: usize) {
        if !self.range.is_whole && (0..length).all(|index| CostRange::of_one(self.get(index)).is_whole) {
            self.range = CostRange {
                least: self.range.least.max(1.0).floor(),
                highest: self.range.highest.min(Tile::MOST_TICKS).ceil(),
                is_whole: true,
            };
        }
    }
}

impl CostStore {
    fn pad_to(&mut self, length: usize) {
        match self {
            Self::Narrow(costs) => costs.resize(length, 1.0),
            Self::Wide(costs) => costs.resize(length, 1.0),
        }
    }

    /// Appends `line`, after it has taken the infinite cells out of `open` and put 1 on each wall. `None` if some cost
    /// is negative or NaN.
    #[inline(always)]
    fn push_row<S: Simd>(&mut self, simd: S, line: &mut [f64], open: &mut [u64]) -> Option<CostRange> {
        /// Adding this drops a fraction.
        const ROUNDS: f64 = (1u64 << 52) as f64;
        let [zero, one, infinity] = [0.0, 1.0, f64::INFINITY].map(|number| f64x8::splat(simd, number));
        let [mut least, mut highest] = [infinity, zero];
        let [mut are_costs, mut are_whole] = [mask64x8::splat(simd, true); 2];
        for (costs, word) in line.as_chunks_mut::<64>().0.iter_mut().zip(open) {
            let was_open = std::mem::take(word);
            for (nth, eight) in costs.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let given = f64x8::from_slice(simd, eight);
                let is_open = mask64x8::from_bitmask(simd, was_open >> (8 * nth) & 0xff) & !given.simd_eq(infinity);
                *word |= is_open.to_bitmask() << (8 * nth);
                let kept = is_open.select(given, one);
                kept.store_slice(eight);
                least = least.min(is_open.select(given, infinity));
                highest = highest.max(is_open.select(given, zero));
                are_costs &= zero.simd_le(kept);
                are_whole &= (kept + ROUNDS - ROUNDS).simd_eq(kept);
            }
        }
        let mut excess = 0;
        for cost in line.iter() {
            excess |= f64::from(*cost as f32).to_bits() ^ cost.to_bits();
        }
        if let Self::Narrow(narrow) = self
            && excess != 0
        {
            let mut wide = Vec::with_capacity(narrow.capacity());
            wide.extend(narrow.iter().copied().map(f64::from));
            *self = Self::Wide(wide);
        }
        match self {
            Self::Narrow(costs) => costs.extend(line.iter().map(|&cost| cost as f32)),
            Self::Wide(costs) => costs.extend_from_slice(line),
        }
        let highest = highest.reduce_max();
        let least = least.reduce_min().abs();
        let is_whole = are_whole.all_true() && least > 0.0 && highest <= Tile::MOST_TICKS;
        are_costs.all_true().then_some(CostRange { least, highest, is_whole })
    }
}

impl CostRange {
    pub(super) const NONE: Self = Self { least: f64::INFINITY, highest: 0.0, is_whole: true };

    pub(super) fn of_one(cost: f64) -> Self {
        Self {
            least: cost,
            highest: cost,
            is_whole: (1.0..=Tile::MOST_TICKS).contains(&cost) && cost == f64::from(cost as u32),
        }
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            highest: self.highest.max(other.highest),
            is_whole: self.is_whole && other.is_whole,
        }
    }
}
