//! Costs that are given cell by cell.

use std::sync::Arc;

use super::tile::Tile;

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
