//! The search over even ground, and the memory that it keeps between queries.
//!
//! States are sorted only into narrow buckets, so a cell may be expanded again when its time improves, and the
//! search ends only when no waiting state could beat the best arrival.

use fearless_simd::{Level, dispatch};

use super::canonical::Canonical;
use super::landmarks::{Distances, Landmarks};
use super::tables::Tables;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, Shape, ones};
use crate::maze::{Diagonals, Maze};
use crate::route::Route;
use crate::search::dijkstra::NO_MOVE;
use crate::search::graph::OpenFloor;
use crate::search::queue::Queue;
use crate::time::Units;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct OpenCell {
    /// A bound on the time of any route through it.
    bound: u64,
    time: u64,
    cell: Cell,
    arrival: u8,
}

#[derive(Debug)]
pub(super) struct Scratch {
    /// For each index, the complement of its best time, so that untouched memory means "never".
    times: Table<u64>,
    /// For each index that has a time: the move that arrived, and above that how many times it was made.
    arrivals: Table<u32>,
    touched: Table<u32>,
    queue: Queue<OpenCell>,
}

impl Scratch {
    pub const BYTES_PER_CELL: usize = 16;

    pub fn new(shape: Shape, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self {
            times: Table::zeroed(shape.len(), budget)?,
            arrivals: Table::zeroed(shape.len(), budget)?,
            touched: Table::new(budget),
            queue: Queue::new(0, budget),
        })
    }

    /// A quickest route between two different indices of the core.
    pub fn search(
        &mut self,
        maze: &Maze,
        tables: &Tables,
        [from, to]: [usize; 2],
        budget: &Budget,
    ) -> Result<Option<Route>, Limit> {
        let shape = maze.shape();
        let units = maze.units();
        let [start, goal] = [from, to].map(|end| shape.cell(end));
        for &index in self.touched.iter() {
            self.times[index as usize] = 0;
        }
        self.touched.clear();
        let mut query = Query {
            scratch: self,
            shape,
            units,
            open: OpenFloor::new(maze.settings().diagonals, units),
            shift: (units.straight / 8).max(1).ilog2(),
            goal,
            to,
            landmarks: tables.landmarks.as_ref().map(|landmarks| (landmarks, landmarks.at(to))),
            best: crate::rules::latest(maze).saturating_add(1),
        };
        if tables.landmarks.is_none() && tables.jump_points.is_none() {
            dispatch!(Level::new(), _simd => query.run::<true>(maze, tables, start, budget))
        } else {
            dispatch!(Level::new(), _simd => query.run::<false>(maze, tables, start, budget))
        }?;
        Ok((self.times[to] != 0).then(|| self.route(&tables.core().offsets, from, to)))
    }

    fn route(&self, offsets: &[usize; 8], from: usize, mut index: usize) -> Route {
        let mut backwards = Route::default();
        while index != from {
            let number = self.arrivals[index] as usize % 8;
            let steps = self.arrivals[index] as usize / 8;
            backwards.push(Action::ALL[number], steps as u64);
            index = index.wrapping_sub(offsets[number].wrapping_mul(steps));
        }
        backwards.reversed()
    }
}

struct Query<'a> {
    scratch: &'a mut Scratch,
    shape: Shape,
    units: Units,
    open: OpenFloor,
    /// A bound shifted by this is its bucket.
    shift: u32,
    goal: Cell,
    to: usize,
    landmarks: Option<(&'a Landmarks, Distances)>,
    /// Only routes quicker than this are of interest.
    best: u64,
}

impl Query<'_> {
    /// `BARE` says that there are no landmarks or jumps, so that the tests for them compile away.
    #[inline(always)]
    fn run<const BARE: bool>(
        &mut self,
        maze: &Maze,
        tables: &Tables,
        start: Cell,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let graph = tables.core();
        let from = self.shape.index(start);
        let bound = self.bound::<BARE>(start, from);
        self.scratch.queue.reset(bound >> self.shift);
        self.scratch.queue.push(0, OpenCell { bound, time: 0, cell: start, arrival: NO_MOVE as u8 })?;
        self.scratch.touched.push(from as u32)?;
        self.scratch.times[from] = !0;
        let order = Canonical::of(maze).unwrap_or(Canonical::ANY);
        // The move offered last is taken first. Where a diagonal costs no more, it would make a straight way zigzag.
        let turn = if maze.settings().diagonals == Diagonals::Tick { 4 } else { 0 };
        while let Some((bucket, entry)) = self.scratch.queue.pop()? {
            let index = self.shape.index(entry.cell);
            if bucket << self.shift >= self.best {
                break;
            }
            if entry.bound >= self.best || !entry.time != self.scratch.times[index] {
                continue;
            }
            budget.spend(1)?;
            let moves = order.worth(graph, index, entry.arrival.into());
            for number in ones(moves.rotate_left(turn).into()).map(|place| place ^ turn as usize) {
                let steps = match &tables.jump_points {
                    Some(jumps) if !BARE => jumps.steps(index, number, entry.cell, self.goal),
                    _ => 1,
                };
                if steps > 0 {
                    let next = index.wrapping_add(graph.offsets[number % 8].wrapping_mul(steps as usize));
                    self.offer::<BARE>(&entry, (next, u64::from(steps) * self.units.of_move(number)), number, steps)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer<const BARE: bool>(
        &mut self,
        parent: &OpenCell,
        (index, took): (usize, u64),
        number: usize,
        steps: u32,
    ) -> Result<(), Limit> {
        let time = parent.time + took;
        if !time <= self.scratch.times[index] {
            return Ok(());
        }
        let [down, right] = Action::ALL[number % 8].offset().map(|step| step * steps as i32);
        let cell = Cell::new(parent.cell.row.wrapping_add_signed(down), parent.cell.column.wrapping_add_signed(right));
        let bound = time + self.bound::<BARE>(cell, index);
        if bound >= self.best {
            return Ok(());
        }
        self.scratch.touched.push(index as u32)?;
        self.scratch.times[index] = !time;
        self.scratch.arrivals[index] = steps * 8 + number as u32;
        if index == self.to {
            self.best = time;
            return Ok(());
        }
        self.scratch.queue.push(bound >> self.shift, OpenCell { bound, time, cell, arrival: number as u8 })
    }

    #[inline(always)]
    fn bound<const BARE: bool>(&self, cell: Cell, index: usize) -> u64 {
        let open = self.open.time(cell, self.goal);
        match &self.landmarks {
            Some((landmarks, goal)) if !BARE => open.max(landmarks.bound(index, goal)),
            _ => open,
        }
    }
}
