//! The three resources, in terms of a *reserve* that is compared with a cell's threshold.
//!
//! A move into a cell is kept if the reserve is at least the threshold, and is dominated otherwise.
//! A reserve of 0 enters nothing.

use std::ops::{Add, Sub};

use crate::grid::Bits;

/// The thresholds of cells not yet visited. A visit raises a threshold above all three.
pub(super) const REFILL: u32 = 1;
pub(super) const FREE: u32 = 2;
pub(super) const TOLLED: u32 = 3;

/// The narrowest integer that holds every reserve and threshold.
pub(super) trait Reserve: Copy + Ord + Default + Add<Output = Self> + Sub<Output = Self> {
    const CLOSED: Self;

    fn of(value: u32) -> Self;
}

macro_rules! reserve {
    ($($type:ty),+) => {$(
        impl Reserve for $type {
            const CLOSED: Self = Self::MAX;

            #[inline]
            fn of(value: u32) -> Self {
                value as Self
            }
        }
    )+};
}
reserve!(u8, u16, u32);

/// The arithmetic that tells the resources apart.
#[derive(Clone, Copy)]
pub(super) struct Resource<'a> {
    /// The reserve with which the walker enters its start, and with which it leaves a refill.
    pub initial: u32,
    pub full: u32,
    /// What each move takes, down to `least`.
    pub drain: u32,
    pub least: u32,
    /// Cells that take one more.
    pub walls: Option<&'a Bits>,
}

/// Between refills a best route repeats no cell, so a resource that outlasts all the cells needn't drain at all.
fn scale(amount: u64, cells: u64) -> (u32, u32) {
    if amount >= cells { (1, 0) } else { (amount as u32, 1) }
}

impl<'a> Resource<'a> {
    /// The reserve is the shield plus `FREE`, and traps are tolled.
    pub fn shield(ticks: u64, cells: u64) -> Self {
        let (ticks, drain) = scale(ticks, cells);
        Self { initial: FREE, full: ticks + FREE, drain, least: FREE, walls: None }
    }

    /// The reserve is the energy plus one, so that it takes a unit to reach `FREE`.
    pub fn energy(capacity: u64, cells: u64) -> Self {
        let (capacity, drain) = scale(capacity, cells);
        Self { initial: capacity + 1 + drain, full: capacity + 1, drain, least: 0, walls: None }
    }

    /// The reserve is the climbs plus `FREE`, and walls are tolled.
    pub fn climbs(climbs: u64, cells: u64, walls: &'a Bits) -> Self {
        let (climbs, drain) = scale(climbs, cells);
        Self { initial: climbs + FREE, full: 0, drain: 0, least: 0, walls: Some(walls).filter(|_| drain > 0) }
    }

    pub fn highest_threshold(self) -> u32 {
        self.initial.max(self.full) + 2
    }

    /// What a later visit needs, after one with `reserve`. Reserves that drain to the same value are alike.
    #[inline]
    pub fn raised<R: Reserve>(self, reserve: R) -> R {
        reserve.max(R::of(self.least + self.drain)) + R::of(1)
    }

    /// The reserve on leaving a cell that had `threshold`, walls aside; 0 if the visit is dominated or a dead end.
    #[inline]
    pub fn left<R: Reserve>(self, reserve: R, threshold: R) -> R {
        let drained = reserve.max(R::of(self.least + self.drain)) - R::of(self.drain);
        let left = if threshold == R::of(REFILL) { R::of(self.full) } else { drained };
        if (reserve >= threshold) & (left >= R::of(FREE)) { left } else { R::of(0) }
    }
}
