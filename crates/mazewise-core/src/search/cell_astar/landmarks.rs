//! The distance from a few far-flung cells to every other.
//!
//! By the triangle inequality, the way from `a` to `b` is at least as long as their distances from a landmark
//! differ. All of a cell's distances fill one vector, so the best of the bounds costs a few instructions. This is
//! Goldberg and Harrelson's ALT.

use super::canonical::Canonical;
use super::components::Samples;
use crate::budget::{Budget, Limit, Table};
use crate::maze::{Diagonals, Maze};
use crate::search::dijkstra::{Dijkstra, EVERY_MOVE, Settled};
use crate::search::graph::{GridGraph, OpenFloor};
use crate::time::Units;

const LANES: usize = 16;
/// Each costs a flood of the map, and with this many the set-up stays near a tenth of a second at 512×512.
const COUNT: usize = 12;
/// Most cells lie on a straight run, and one that is followed this far at once is seldom overtaken.
const LEAD: usize = 24;

/// A cell's distance from each landmark, a lane each.
pub(super) trait Lanes: Copy {
    const ZERO: Self;

    fn lanes(&mut self) -> &mut [u16];

    /// The best of the lanes' bounds on the way to `goal`.
    fn difference(&self, goal: &Self) -> u16;
}

/// For even ground, where the way back is as long as the way there.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Distances([u16; LANES]);

impl Lanes for Distances {
    const ZERO: Self = Self([0; _]);

    fn lanes(&mut self) -> &mut [u16] {
        &mut self.0
    }

    #[inline(always)]
    fn difference(&self, goal: &Self) -> u16 {
        self.0.iter().zip(&goal.0).map(|(here, goal)| here.abs_diff(*goal)).fold(0, u16::max)
    }
}

#[derive(Debug)]
pub(super) struct Landmarks<L = Distances> {
    distances: Table<L>,
    /// The maze's units in one unit of `distances`, rounded down.
    unit: u64,
    /// 1 if low bits were shifted off, which can make a difference too large by that much.
    rounding: u16,
}

impl<L: Lanes> Landmarks<L> {
    /// Each of `lanes` has a distance for each index, in `unit`s and with `shift` low bits dropped.
    pub fn of(lanes: &[Table<u16>], unit: u64, shift: u32, budget: &Budget) -> Result<Self, Limit> {
        let mut distances = Table::new(budget);
        distances.reserve(lanes[0].len())?;
        for first in (0..lanes[0].len()).step_by(64) {
            let mut cells = [L::ZERO; 64];
            for (nth, lane) in lanes.iter().enumerate() {
                cells.iter_mut().zip(&lane[first..][..64]).for_each(|(cell, &distance)| cell.lanes()[nth] = distance);
            }
            distances.extend(cells.into_iter())?;
        }
        Ok(Self { distances, unit: unit << shift, rounding: u16::from(shift > 0) })
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> L {
        self.distances[index]
    }

    /// A lower bound on the time from `index` to the cell that has `goal`, in the same component.
    #[inline(always)]
    pub fn bound(&self, index: usize, goal: &L) -> u64 {
        u64::from(self.distances[index].difference(goal).saturating_sub(self.rounding)) * self.unit
    }
}

impl Landmarks {
    /// `None` if the map is so open that landmarks would add little.
    pub fn new(maze: &Maze, graph: &GridGraph, samples: &Samples, budget: &Budget) -> Result<Option<Self>, Limit> {
        let times = Table::zeroed(graph.moves.len(), budget)?;
        let mut survey = Measurement { maze, graph, times, metric: metric(maze, u32::MAX).0 };
        // Components can't see each other, so one survey serves a landmark in each.
        survey.measure_from(samples.iter().map(|cells| cells[0]), budget)?;
        if survey.is_open(samples) {
            return Ok(None);
        }
        let mut candidates = Candidates::new(samples, |index| survey.times[index], budget)?;
        let longest = candidates.0.iter().flat_map(|cells| cells.iter()).map(|cell| cell.furthest).max().unwrap_or(0);
        let (metric, shift) = metric(maze, longest / survey.metric.straight as u32);
        survey.metric = metric;

        let mut lanes = Vec::new();
        for nth in 0..COUNT {
            survey.measure_from(candidates.best(), budget)?;
            candidates.measure(|index| survey.times[index], nth == 0);
            // Capping every distance alike keeps their differences lower bounds.
            let mut lane = Table::new(budget);
            lane.extend(survey.times.iter().map(|time| (time >> shift).min(u16::MAX.into()) as u16))?;
            lanes.push(lane);
        }
        let units = maze.units();
        let unit = (units.straight / metric.straight).min(units.diagonal / metric.diagonal);
        Self::of(&lanes, unit, shift, budget).map(Some)
    }
}

/// The time from some cells to all the others, in a coarse metric that fits 32 bits.
struct Measurement<'a> {
    maze: &'a Maze,
    graph: &'a GridGraph,
    metric: Units,
    times: Table<u32>,
}

impl Measurement<'_> {
    fn measure_from(&mut self, sources: impl Iterator<Item = u32>, budget: &Budget) -> Result<(), Limit> {
        let Self { maze, graph, metric, .. } = *self;
        let sources = sources.map(|source| (source as usize, 0));
        let shortest = metric.straight;
        self.times.fill(u32::MAX);
        let dijkstra = Dijkstra { graph, length: |_, number, _| metric.of_move(number), shortest, shortcuts: None };
        if let Some(order) = Canonical::of(maze) {
            let onward = |Settled { index, arrival, .. }| Ok(order.worth(graph, index, arrival));
            dijkstra.run_ahead(LEAD, &mut self.times, sources, budget, onward)
        } else {
            dijkstra.run(&mut self.times, sources, budget, |_| Ok(EVERY_MOVE))
        }
    }

    /// Whether the times from the first of each component's samples are within 3% of those on an empty map.
    fn is_open(&self, samples: &Samples) -> bool {
        let shape = self.maze.shape();
        let floor = OpenFloor::new(self.maze.settings().diagonals, self.metric);
        let mut found = 0;
        let mut open = 0;
        for cells in samples.iter() {
            for &index in cells.iter() {
                found += u64::from(self.times[index as usize]);
                open += floor.time(shape.cell(cells[0] as usize), shape.cell(index as usize));
            }
        }
        found <= open + open / 32
    }
}

/// The finest lengths for moves, and the least shift, with which most distances fit in 16 bits. `longest` is a
/// distance in ticks from some cell, and so at least half of any other.
fn metric(maze: &Maze, longest: u32) -> (Units, u32) {
    let fits = |straight: u64| u64::from(longest) * straight * 3 / 2 <= u16::MAX.into();
    let near_root_two = [(70, 99), (29, 41), (12, 17), (5, 7)].into_iter().find(|&(straight, _)| fits(straight));
    let (straight, diagonal) =
        if maze.settings().diagonals == Diagonals::Octile { near_root_two.unwrap_or((5, 7)) } else { (1, 1) };
    let shift = (u64::from(longest) * straight / (1 << 16)).checked_ilog2().map_or(0, |bits| (bits + 1).min(16));
    (Units::exact(straight, diagonal, u32::MAX.into()), shift)
}

/// The cells of each component that might become landmarks.
pub(super) struct Candidates(Table<Table<Candidate>>);

/// With how far it is from the landmarks so far.
struct Candidate {
    index: u32,
    nearest: u32,
    furthest: u32,
}

impl Candidates {
    /// `distance` is from any one cell of each component.
    pub fn new(samples: &Samples, distance: impl Fn(usize) -> u32, budget: &Budget) -> Result<Self, Limit> {
        let mut components = Table::new(budget);
        for cells in samples.iter() {
            components
                .push(Table::of(cells.iter().map(|&index| Candidate { index, nearest: 0, furthest: 0 }), budget)?)?;
        }
        let mut candidates = Self(components);
        candidates.measure(distance, true);
        Ok(candidates)
    }

    /// One in each component. A landmark helps only the routes that point at it, so it should be far from the others
    /// and on the outskirts.
    pub fn best(&self) -> impl Iterator<Item = u32> {
        let merit = |cell: &&Candidate| u128::from(cell.nearest) * u128::from(cell.furthest).pow(2);
        self.0.iter().filter_map(move |cells| Some(cells.iter().max_by_key(merit)?.index))
    }

    /// Takes in the distance from the latest landmarks.
    pub fn measure(&mut self, distance: impl Fn(usize) -> u32, is_first: bool) {
        for cell in self.0.iter_mut().flat_map(|cells| cells.iter_mut()) {
            let latest = distance(cell.index as usize);
            cell.nearest = if is_first { latest } else { cell.nearest.min(latest) };
            cell.furthest = if is_first { latest } else { cell.furthest.max(latest) };
        }
    }
}
