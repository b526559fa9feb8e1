//! Says what a search is for: to reach some goals, or to give a time to every cell.

use super::landmarks::{TwoWayDistances, TwoWayLandmarks};
use super::{CostTerrain, Heading};
use crate::action::Action;
use crate::budget::{Budget, Lease, Limit};
use crate::grid::{Area, Bits, Cell, Shape};
use crate::search::graph::OpenFloor;

pub(super) trait Destination {
    /// The bits to flip in a time that is stored.
    const FLIPPED: u64;

    fn is_backwards(&self) -> bool;

    fn is_goal(&self, index: usize) -> bool;

    /// No route that is on `index` at `time`, and not on a goal, gets to one earlier.
    fn bound<const REAL: bool>(&self, time: u64, index: usize) -> u64;

    /// Brings what their bounds need into the cache.
    fn fetch(&self, _indices: impl Iterator<Item = usize>) {}

    /// Breaks a tie between bounds. The less it is, the more ways are left round whatever comes.
    fn remoteness(&self, _index: usize) -> u32 {
        0
    }
}

pub(super) struct Everywhere(pub Heading);

impl Destination for Everywhere {
    const FLIPPED: u64 = 0;

    #[inline(always)]
    fn is_backwards(&self) -> bool {
        self.0 == Heading::ToSources
    }

    #[inline(always)]
    fn is_goal(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn bound<const REAL: bool>(&self, time: u64, _: usize) -> u64 {
        time
    }
}

pub(super) struct Target<'a> {
    shape: Shape,
    first: usize,
    /// If there are several goals.
    all: Option<(Bits, Lease)>,
    /// The smallest that holds them.
    area: Area,
    /// With the least cost on every cell.
    floor: OpenFloor,
    /// The least by which the last step takes longer than that, and the most by which it is shorter.
    surcharge: u64,
    discount: u64,
    landmarks: Option<(&'a TwoWayLandmarks, TwoWayDistances)>,
    /// Not where the landmarks say far more.
    heeds_floor: bool,
    /// The real time of one unit of length.
    grain: f64,
}

impl<'a> Target<'a> {
    pub fn new(
        CostTerrain { maze, ground, .. }: CostTerrain,
        landmarks: Option<&'a TwoWayLandmarks>,
        from: usize,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Self, Limit> {
        debug_assert!(landmarks.is_none() || goals.len() == 1);
        let shape = maze.shape();
        let units = maze.units();
        let first = shape.index(goals[0]);
        let area = Area::around(goals).expect("there is a goal");
        let last_cost = goals.iter().map(|&goal| maze.tiles().cost(shape.index(goal))).fold(f64::MAX, f64::min);
        let least = if goals.len() == 1 { ground.least_between(maze, [from, first]) } else { maze.world.costs.least };
        let longest_move = maze.settings().diagonals.moves().len() - 1;
        let excess = |cost, other, number| units.length(cost, number).saturating_sub(units.length(other, number));
        let lease = (goals.len() > 1).then(|| budget.lease_planes(shape, 1)).transpose()?;
        let mut target = Self {
            shape,
            first,
            all: lease.map(|lease| (Bits::of(shape, goals.iter().copied()), lease)),
            area,
            floor: OpenFloor::at_cost(maze, least),
            surcharge: excess(last_cost, least, Action::Up as usize),
            discount: excess(least, last_cost, longest_move),
            landmarks: landmarks.map(|landmarks| (landmarks, landmarks.at(first))),
            heeds_floor: true,
            grain: f64::from_bits(units.after_length(0, 1)),
        };
        if let Some((landmarks, goal)) = &target.landmarks {
            target.heeds_floor = landmarks.bound(from, goal) / 9 * 8 < target.across_floor(from);
        }
        Ok(target)
    }

    #[inline(always)]
    fn across_floor(&self, index: usize) -> u64 {
        let [cell, nearest] = self.way_from(index);
        (self.floor.time(cell, nearest) + self.surcharge).saturating_sub(self.discount)
    }

    /// Its cell, and the nearest of the goals' area.
    #[inline(always)]
    fn way_from(&self, index: usize) -> [Cell; 2] {
        let cell = self.shape.cell(index);
        let Area { first, last } = self.area;
        [cell, Cell::new(cell.row.max(first.row).min(last.row), cell.column.max(first.column).min(last.column))]
    }
}

impl Destination for Target<'_> {
    const FLIPPED: u64 = !0;

    #[inline(always)]
    fn is_backwards(&self) -> bool {
        false
    }

    #[inline(always)]
    fn is_goal(&self, index: usize) -> bool {
        self.all.as_ref().map_or(index == self.first, |(all, _)| all.get(index))
    }

    #[inline(always)]
    fn bound<const REAL: bool>(&self, time: u64, index: usize) -> u64 {
        let mut left = if self.heeds_floor { self.across_floor(index) } else { 0 };
        if let Some((landmarks, goal)) = &self.landmarks {
            left = left.max(landmarks.bound(index, goal));
        }
        if REAL { (f64::from_bits(time) + left as i64 as f64 * self.grain).to_bits() } else { time + left }
    }

    #[inline(always)]
    fn fetch(&self, indices: impl Iterator<Item = usize>) {
        if let Some((landmarks, _)) = &self.landmarks {
            landmarks.fetch(indices);
        }
    }

    fn remoteness(&self, index: usize) -> u32 {
        let [cell, nearest] = self.way_from(index);
        cell.row.abs_diff(nearest.row).max(cell.column.abs_diff(nearest.column))
    }
}
