//! Among scattered obstacles, works out whole lines of times at once, in vectors, from one end to the other.
//!
//! A first sweep along the straight line finds some route. A second covers every cell that could lie on a quicker
//! one. Sweeps leave out only the moves back towards the start, and the few of those that matter are then followed
//! up one at a time. When no move that could beat the best route improves a time, that route is the quickest.

mod lines;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use self::lines::{LANES, NEVER, SweptLines};
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, ones};
use crate::maze::{Diagonals, Maze};
use crate::route::Route;
use crate::search::graph::{GridGraph, OpenFloor};
use crate::time::Units;

/// How far the first sweep looks to each side of the straight line.
const BAND: usize = 8;

#[derive(Debug)]
pub(super) struct Sweeps {
    /// By rows, and by columns.
    lines: [SweptLines; 2],
    units: Units,
    open: OpenFloor,
}

/// Between queries every time is `NEVER`, and the lists are empty.
#[derive(Debug)]
pub(super) struct SweepScratch {
    times: Table<u32>,
    touched: Table<Range<usize>>,
    /// Cells to follow up, and those that they improve.
    pending: [Table<Cell>; 2],
}

impl SweepScratch {
    pub fn new(budget: &Budget) -> Self {
        Self {
            times: Table::new(budget),
            touched: Table::new(budget),
            pending: [Table::new(budget), Table::new(budget)],
        }
    }
}

impl Sweeps {
    /// For a maze without costs.
    pub fn new(maze: &Maze, graph: &GridGraph, budget: &Budget) -> Result<Self, Limit> {
        // So near to √2 that it orders any two routes below `NEVER` just as √2 does.
        let diagonals = maze.settings().diagonals;
        let (straight, diagonal) = if diagonals == Diagonals::Octile { (13_860, 19_601) } else { (1, 1) };
        let units = Units::exact(straight, diagonal, NEVER.into());
        let lines = [SweptLines::new(graph, false, budget)?, SweptLines::new(graph, true, budget)?];
        Ok(Self { lines, units, open: OpenFloor::new(diagonals, units) })
    }

    /// A quickest route between two cells that can be entered, or `None` if this way of searching finds none.
    pub fn route(
        &self,
        level: Level,
        scratch: &mut SweepScratch,
        [from, to]: [Cell; 2],
        budget: &Budget,
    ) -> Result<Option<Route>, Limit> {
        let lines = &self.lines[usize::from(from.row.abs_diff(to.row) < from.column.abs_diff(to.column))];
        let is_backwards = lines.turned(from).row > lines.turned(to).row;
        let [start, goal] = if is_backwards { [to, from] } else { [from, to] }.map(|end| lines.turned(end));
        scratch.times.resize(scratch.times.len().max(lines.moves.len()), NEVER)?;
        let mut query = SweepQuery { sweeps: self, lines, scratch, start, goal };
        let is_found = dispatch!(level, simd => query.run(simd, budget));
        let route = is_found.map(|is_found| is_found.then(|| query.route(is_backwards)));
        while let Some(span) = scratch.touched.pop() {
            scratch.times[span].fill(NEVER);
        }
        scratch.pending.iter_mut().for_each(Table::clear);
        route
    }
}

struct SweepQuery<'a> {
    sweeps: &'a Sweeps,
    lines: &'a SweptLines,
    scratch: &'a mut SweepScratch,
    /// The start is on an earlier line than the goal, and no further from it along the lines than across them.
    start: Cell,
    goal: Cell,
}

impl SweepQuery<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, budget: &Budget) -> Result<bool, Limit> {
        let Self { start, goal, .. } = *self;
        let open = self.sweeps.open;
        let source = self.lines.index(start);
        self.scratch.touched.push(source..source + 1)?;
        self.scratch.times[source] = 0;
        for row in start.row..=goal.row {
            let middle = self.middle(row);
            self.descend(simd, row, middle.saturating_sub(BAND)..(middle + BAND + 1).min(self.lines.length), budget)?;
        }
        let bound = self.best();
        if bound == u64::from(NEVER) || bound == open.time(start, goal) {
            return Ok(bound < NEVER.into());
        }
        let mut columns = self.middle(start.row)..self.middle(start.row) + 1;
        for row in start.row..=goal.row {
            let may_matter = |column: usize| {
                let cell = Cell::new(row, column as u32);
                column < self.lines.length && open.time(start, cell) + open.time(cell, goal) < bound
            };
            columns = widest(columns, self.middle(row), may_matter);
            self.descend(simd, row, columns.clone(), budget)?;
            if row == start.row || row == goal.row {
                self.scratch.pending[1].extend(columns.clone().map(|column| Cell::new(row, column as u32)))?;
            }
        }
        self.ascend(simd)?;
        self.follow_up(budget)?;
        Ok(true)
    }

    /// The column in which the straight line crosses `row`.
    #[inline(always)]
    fn middle(&self, row: u32) -> usize {
        let across = i64::from(self.goal.column) - i64::from(self.start.column);
        let part = across * i64::from(row - self.start.row) / i64::from(self.goal.row - self.start.row);
        (i64::from(self.start.column) + part) as usize
    }

    #[inline(always)]
    fn best(&self) -> u64 {
        self.scratch.times[self.lines.index(self.goal)].into()
    }

    #[inline(always)]
    fn lengths(&self) -> [u32; 2] {
        [self.sweeps.units.straight as u32, self.sweeps.units.diagonal as u32]
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, row: u32, columns: Range<usize>, budget: &Budget) -> Result<(), Limit> {
        let first = self.lines.index(Cell::new(row, 0));
        let span = first + columns.start / LANES * LANES..first + columns.end.next_multiple_of(LANES);
        self.scratch.touched.push(span.clone())?;
        let lengths = self.lengths();
        self.lines.descend(simd, &mut self.scratch.times, span, lengths);
        budget.spend(columns.len() / LANES)
    }

    /// Notes the cells of the last sweep that are quicker to reach from the line below, the highest last.
    #[inline(always)]
    fn ascend<S: Simd>(&mut self, simd: S) -> Result<(), Limit> {
        let lengths = self.lengths();
        let SweepScratch { times, touched, pending: [improved, _] } = &mut *self.scratch;
        for (row, span) in (self.start.row..=self.goal.row).rev().zip(touched.iter().rev()) {
            let first = self.lines.index(Cell::new(row, 0));
            for at in span.clone().step_by(LANES) {
                for lane in ones(self.lines.ascend(simd, times, at, lengths)) {
                    improved.push(Cell::new(row, (at + lane - first) as u32))?;
                }
            }
        }
        Ok(())
    }

    /// Takes the pending cells in the order that they were noted, the highest first.
    fn follow_up(&mut self, budget: &Budget) -> Result<(), Limit> {
        self.scratch.pending[0].reverse();
        while self.scratch.pending.iter().any(|cells| !cells.is_empty()) {
            for nth in 0..self.scratch.pending[0].len() {
                self.follow(self.scratch.pending[0][nth], budget)?;
            }
            self.scratch.pending[0].clear();
            self.scratch.pending.reverse();
        }
        Ok(())
    }

    #[inline(always)]
    fn follow(&mut self, cell: Cell, budget: &Budget) -> Result<(), Limit> {
        let index = self.lines.index(cell);
        let time = u64::from(self.scratch.times[index]);
        if time + self.sweeps.open.time(cell, self.goal) >= self.best() {
            return Ok(());
        }
        for number in ones(self.lines.moves[index].into()) {
            let next = cell.after(Action::ALL[number]);
            let index = self.lines.index(next);
            let time = time + self.sweeps.units.of_move(number);
            if time < self.scratch.times[index].into() {
                self.scratch.touched.push(index..index + 1)?;
                self.scratch.times[index] = time as u32;
                self.scratch.pending[1].push(next)?;
            }
        }
        budget.spend(1)
    }

    /// From the goal to the start if `is_backwards`.
    fn route(&self, is_backwards: bool) -> Route {
        let time = |cell| u64::from(self.scratch.times[self.lines.index(cell)]);
        let mut route = Route::default();
        let mut cell = self.goal;
        let mut number = 0;
        while cell != self.start {
            let moves = self.lines.moves[self.lines.index(cell)];
            let leads_back = |&number: &usize| {
                moves >> number & 1 != 0
                    && time(cell.after(Action::ALL[number])) + self.sweeps.units.of_move(number) == time(cell)
            };
            // Going straight on where it can keeps the route's text short.
            number =
                [number, 0, 4, 6, 2, 3, 1, 5, 7].into_iter().find(leads_back).expect("a time comes from a neighbour's");
            route.push(self.lines.turned_move(number ^ usize::from(!is_backwards)), 1);
            cell = cell.after(Action::ALL[number]);
        }
        if is_backwards { route } else { route.reversed() }
    }
}

/// The run of columns around `middle` that `holds`, found from a `guess` near it.
#[inline(always)]
fn widest(guess: Range<usize>, middle: usize, holds: impl Fn(usize) -> bool) -> Range<usize> {
    let (mut first, mut last) = (guess.start.min(middle), (guess.end - 1).max(middle));
    while first < middle && !holds(first) {
        first += 1;
    }
    while first > 0 && holds(first - 1) {
        first -= 1;
    }
    while last > middle && !holds(last) {
        last -= 1;
    }
    while holds(last + 1) {
        last += 1;
    }
    first..last + 1
}
