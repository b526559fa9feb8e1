//! What searches return.

use super::outcome::{Found, Outcome};
use crate::budget::{Limit, Table};
use crate::grid::{Cell, Shape};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::time::{NEVER, Time, Units};

/// The three ways in which a search ends. It prints as `solved`, `unreachable` or `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The least time was found.
    Solved,
    /// There is proved to be no route.
    Unreachable,
    /// The search stopped, so nothing is proved either way.
    Limit(Limit),
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unreachable => "unreachable",
            Self::Limit(_) => "limit",
        })
    }
}

/// The answer to a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    status: Status,
    start: Cell,
    time: Option<Time>,
    route: Option<Route>,
    /// Kept only where it can't be read off the route, which is many times quicker than a replay.
    path: Option<Vec<Cell>>,
}

impl Solution {
    pub(crate) fn new(maze: &Maze, start: Cell, outcome: Outcome) -> Self {
        let (status, time, route) = match outcome {
            Ok(Some(Found { time, route })) => (Status::Solved, Some(maze.units().time(time)), route),
            Ok(None) => (Status::Unreachable, None, None),
            Err(limit) => (Status::Limit(limit), None, None),
        };
        let to_replay = route.as_ref().filter(|_| !maze.guarantees(Guarantees::LOCAL_MOVES));
        let path =
            to_replay.map(|route| maze.replay_from(start, route).path().iter().map(|visit| visit.cell).collect());
        Self { status, start, time, route, path }
    }

    pub(super) fn with_time(self, change: impl FnOnce(Time) -> Time) -> Self {
        Self { time: self.time.map(change), ..self }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The start at which the route begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The least time, if solved.
    pub fn time(&self) -> Option<Time> {
        self.time
    }

    /// A route that takes the least time, if solved and not by [`Solver::solve_time`](crate::Solver::solve_time).
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The same with its route dropped, to save memory when many are kept.
    #[must_use]
    pub fn without_route(self) -> Self {
        Self { route: None, path: None, ..self }
    }

    /// The start, then one cell for each step of the route, forced ones included. Empty if there is no route.
    pub fn path(&self) -> Vec<Cell> {
        let read_off = || self.route.as_ref().map(|route| route.path(self.start));
        self.path.clone().or_else(read_off).unwrap_or_default()
    }
}

/// A time for each cell, or what stopped the search for them.
#[derive(Clone, Debug)]
pub(crate) struct Times {
    /// The part of the map that has times, and its first cell.
    shape: Shape,
    origin: Cell,
    /// The rows and columns of the whole map.
    sides: [u32; 2],
    units: Units,
    /// By index, with [`NEVER`] for none.
    counts: Result<Vec<u64>, Limit>,
}

impl Times {
    pub(super) fn new(maze: &Maze, counts: Result<Table<u64>, Limit>) -> Self {
        Self::of(maze.shape(), maze.units(), counts.map(Table::into_vec))
    }

    pub(super) fn of(shape: Shape, units: Units, counts: Result<Vec<u64>, Limit>) -> Self {
        Self { shape, origin: Cell::default(), sides: [shape.rows, shape.columns], units, counts }
    }

    /// The times of a window that begins at `origin`, as those of the `whole` maze.
    pub(super) fn placed(self, origin: Cell, whole: &Maze) -> Self {
        Self { origin, sides: [whole.rows(), whole.columns()], ..self }
    }

    #[inline]
    pub(super) fn count(&self, cell: Cell) -> Option<u64> {
        let cell = Cell::new(cell.row.wrapping_sub(self.origin.row), cell.column.wrapping_sub(self.origin.column));
        let counts = self.counts.as_ref().ok().filter(|_| self.shape.contains(cell))?;
        Some(counts[self.shape.index(cell)]).filter(|&count| count != NEVER)
    }

    pub fn get(&self, cell: Cell) -> Option<Time> {
        self.count(cell).map(|count| self.units.time(count))
    }

    #[expect(clippy::disallowed_methods, reason = "it is an answer")]
    pub(super) fn to_vec(&self) -> Vec<f64> {
        let Self { shape, units, origin, sides: [rows, columns], .. } = *self;
        let cells = rows as usize * columns as usize;
        let mut times = Vec::with_capacity(cells);
        for row in 0..shape.rows {
            let first = shape.index(Cell::new(row, 0));
            times.extend(std::iter::repeat_n(
                f64::INFINITY,
                (origin.row + row) as usize * columns as usize + origin.column as usize - times.len(),
            ));
            let counts = self.counts.as_ref().map_or(&[][..], |counts| &counts[first..][..shape.columns as usize]);
            times.extend(counts.iter().map(|&count| if count == NEVER { f64::INFINITY } else { units.as_f64(count) }));
        }
        times.resize(cells, f64::INFINITY);
        times
    }

    pub fn limit(&self) -> Option<Limit> {
        self.counts.as_ref().err().copied()
    }
}

/// The earliest time at which the walker can stop on each cell, within the deadline.
#[derive(Clone, Debug)]
pub struct Earliest(pub(crate) Times);

impl Earliest {
    /// Times that some other search has found.
    #[doc(hidden)]
    pub fn told(shape: Shape, time: impl Fn(Cell) -> Option<Time>) -> Self {
        let mut counts = Vec::from_iter(std::iter::repeat_n(NEVER, shape.len()));
        let are_ticks = shape.cells().filter_map(&time).all(|time| time.ticks().is_some());
        for (cell, time) in shape.cells().filter_map(|cell| Some((cell, time(cell)?))) {
            counts[shape.index(cell)] = time.ticks().filter(|_| are_ticks).unwrap_or(time.as_f64().to_bits());
        }
        Self(Times::of(shape, if are_ticks { Units::TICKS } else { Units::real(1.0, false) }, Ok(counts)))
    }

    /// The time for `cell`, or `None` if the walker can't get there or the search was stopped.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Time> {
        self.0.get(cell.into())
    }

    /// Each cell that has a time, with that time, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Time)> {
        let Times { shape, origin, .. } = self.0;
        let cells = shape.cells().map(move |cell| Cell::new(origin.row + cell.row, origin.column + cell.column));
        cells.filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// All the times, row by row, with infinity where [`get`](Self::get) has none.
    pub fn to_vec(&self) -> Vec<f64> {
        self.0.to_vec()
    }

    /// What stopped the search, if it didn't end.
    pub fn limit(&self) -> Option<Limit> {
        self.0.limit()
    }
}
