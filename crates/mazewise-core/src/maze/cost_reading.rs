//! Copies and checks a table of costs. A short query on a fresh array spends nearly all its time here.
//!
//! Each row is converted straight into its place, and then scanned by vectors while it is still in the cache.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, f64x8, mask32x16, mask64x8};

use super::cost_table::{CostRange, CostStore, CostTable};
use super::tile::Tile;
use crate::error::Error;
use crate::grid::{Bits, Cell};
use crate::language::Message;

/// Some costs, row by row, in the type that their owner keeps them in.
#[derive(Clone, Copy)]
pub enum CostSlice<'a> {
    U8(&'a [u8]),
    I8(&'a [i8]),
    U16(&'a [u16]),
    I16(&'a [i16]),
    I32(&'a [i32]),
    I64(&'a [i64]),
    F32(&'a [f32]),
    F64(&'a [f64]),
}

pub(super) struct CostReader<'a> {
    /// Each cell that costs infinity is taken out of it.
    open: &'a mut Bits,
    numbers: CostStore,
    range: CostRange,
    rows: u32,
    level: Level,
}

impl<'a> CostReader<'a> {
    pub fn new(open: &'a mut Bits) -> Self {
        let mut numbers = CostStore::Narrow(Vec::with_capacity(open.shape.len()));
        numbers.pad_to(open.shape.index(Cell::new(0, 0)));
        Self { open, numbers, range: CostRange::NONE, rows: 0, level: Level::new() }
    }

    /// Reads one row or more.
    pub fn read(&mut self, costs: CostSlice) -> Result<(), Error> {
        /// Every whole number from 0 to this fits in an `f32`.
        const EXACT: i64 = (1 << 24) - 1;
        match costs {
            CostSlice::U8(costs) => self.read_as(costs, f64::from, f32::from, |_| 0),
            CostSlice::I8(costs) => self.read_as(costs, f64::from, f32::from, |_| 0),
            CostSlice::U16(costs) => self.read_as(costs, f64::from, f32::from, |_| 0),
            CostSlice::I16(costs) => self.read_as(costs, f64::from, f32::from, |_| 0),
            CostSlice::F32(costs) => self.read_as(costs, f64::from, |cost| cost, |_| 0),
            CostSlice::I32(costs) => {
                self.read_as(costs, f64::from, |it| it as f32, |it| (it & !EXACT as i32) as u32 as u64)
            }
            CostSlice::I64(costs) => {
                self.read_as(costs, |it| it as f64, |it| it as i32 as f32, |it| (it & !EXACT) as u64)
            }
            CostSlice::F64(costs) => {
                self.read_as(costs, |it| it, |it| it as f32, |it| f64::from(it as f32).to_bits() ^ it.to_bits())
            }
        }
    }

    /// `loss` is 0 where `narrow` is exact.
    fn read_as<T: Copy>(
        &mut self,
        costs: &[T],
        wide: impl Fn(T) -> f64 + Copy,
        narrow: impl Fn(T) -> f32 + Copy,
        loss: impl Fn(T) -> u64 + Copy,
    ) -> Result<(), Error> {
        let shape = self.open.shape;
        for row in costs.chunks(shape.columns as usize) {
            if self.rows == shape.rows {
                return Err(self.wrong_size(message!("level-costs-many-rows")));
            } else if row.len() != shape.columns as usize {
                return Err(self.wrong_length());
            }
            let [first, end] = [self.rows, self.rows + 1].map(|row| shape.index(Cell::new(row, 0)));
            let (numbers, open) = (&mut self.numbers, self.open.row_mut(self.rows));
            let in_row = dispatch!(self.level, simd => {
                numbers.append(row, wide, narrow, loss);
                numbers.pad_to(end);
                match numbers {
                    CostStore::Narrow(costs) => scan_narrow(simd, &mut costs[first..], open),
                    CostStore::Wide(costs) => scan_wide(simd, &mut costs[first..], open),
                }
            });
            let Some(in_row) = in_row else {
                let fault = |(column, &cost): (u32, &T)| {
                    let cell = Cell::new(self.rows, column);
                    Some((cell, Tile::bad_cost(wide(cost)).filter(|_| self.open.has(cell))?))
                };
                let (cell, (message, help)) =
                    (0..).zip(row).find_map(fault).expect("the scan refused a cost of this row");
                return Err(Error::new(message!("level-fault-at", fault = message, cell = cell), help));
            };
            self.range = self.range.with(in_row);
            self.rows += 1;
        }
        Ok(())
    }

    pub fn wrong_length(&self) -> Error {
        self.wrong_size(message!("level-costs-row-length", row = self.rows))
    }

    fn wrong_size(&self, what: Message) -> Error {
        Error::new(what, message!("level-fix-costs", rows = self.open.shape.rows, columns = self.open.shape.columns))
    }

    /// `None` if every open cell costs 1.
    pub fn finish(mut self) -> Result<Option<CostTable>, Error> {
        if self.rows < self.open.shape.rows {
            return Err(self.wrong_size(message!("level-costs-few-rows")));
        }
        self.numbers.pad_to(self.open.shape.len());
        let is_even = self.range == CostRange::NONE || self.range == CostRange::of_one(1.0);
        Ok((!is_even).then(|| CostTable { numbers: Arc::new(self.numbers), range: self.range }))
    }
}

impl CostStore {
    #[inline(always)]
    fn pad_to(&mut self, length: usize) {
        match self {
            Self::Narrow(costs) => costs.resize(length, 1.0),
            Self::Wide(costs) => costs.resize(length, 1.0),
        }
    }

    #[inline(always)]
    fn append<T: Copy>(
        &mut self,
        row: &[T],
        wide: impl Fn(T) -> f64,
        narrow: impl Fn(T) -> f32,
        loss: impl Fn(T) -> u64,
    ) {
        if let Self::Narrow(costs) = self {
            let mut lost = 0;
            for &cost in row {
                lost |= loss(cost);
            }
            if lost == 0 {
                return costs.extend(row.iter().map(|&cost| narrow(cost)));
            }
            let mut widened = Vec::with_capacity(costs.capacity());
            widened.extend(costs.iter().copied().map(f64::from));
            *self = Self::Wide(widened);
        }
        if let Self::Wide(costs) = self {
            costs.extend(row.iter().map(|&cost| wide(cost)));
        }
    }
}

/// Each of these takes a row's infinite cells out of `open`, and puts 1 on each wall. `None` if some other cost is
/// negative or NaN.
macro_rules! scan {
    ($name:ident, $float:ty, $vector:ident, $mask:ident, $lanes:literal) => {
        #[inline(always)]
        fn $name<S: Simd>(simd: S, row: &mut [$float], open: &mut [u64]) -> Option<CostRange> {
            /// Adding this drops a fraction, and no greater number has one.
            const ROUNDS: $float = 1.0 / <$float>::EPSILON;
            let [zero, one, infinity, rounds] =
                [0.0, 1.0, <$float>::INFINITY, ROUNDS].map(|it| $vector::splat(simd, it));
            let [mut least, mut highest] = [infinity, zero];
            let [mut are_costs, mut are_whole] = [$mask::splat(simd, true); 2];
            for (costs, word) in row.as_chunks_mut::<64>().0.iter_mut().zip(open) {
                let was_open = std::mem::take(word);
                for (nth, lanes) in costs.as_chunks_mut::<$lanes>().0.iter_mut().enumerate() {
                    let given = $vector::from_slice(simd, lanes);
                    let own = was_open >> ($lanes * nth) & ((1 << $lanes) - 1);
                    let is_open = $mask::from_bitmask(simd, own) & !given.simd_eq(infinity);
                    *word |= is_open.to_bitmask() << ($lanes * nth);
                    let kept = is_open.select(given, one);
                    kept.store_slice(lanes);
                    least = least.min(is_open.select(given, infinity));
                    highest = highest.max(is_open.select(given, zero));
                    are_costs &= zero.simd_le(kept);
                    let small = kept.min(rounds);
                    are_whole &= (small + rounds - rounds).simd_eq(small);
                }
            }
            let [least, highest] = [least.reduce_min(), highest.reduce_max()].map(|cost| f64::from(cost).abs());
            let is_whole = are_whole.all_true() && least > 0.0 && highest <= Tile::MOST_TICKS;
            are_costs.all_true().then_some(CostRange { least, highest, is_whole })
        }
    };
}

scan!(scan_narrow, f32, f32x16, mask32x16, 16);
scan!(scan_wide, f64, f64x8, mask64x8, 8);
