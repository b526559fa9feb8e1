//! The searches over costly ground, and for whole fields.
//!
//! `buckets` takes any moves and heads for the goal. `squares` takes only straight moves, and spreads evenly, but
//! several times as fast. So a field uses it if it can, and a query once it has proved wide.

mod buckets;
mod destination;
mod ground;
mod landmarks;
mod squares;

use fearless_simd::Level;

use self::buckets::{DeltaStepping, QueuedCell, is_many};
use self::destination::{Everywhere, Target};
pub(super) use self::ground::Ground;
pub(super) use self::landmarks::TwoWayLandmarks;
use self::squares::Squares;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::{Cell, Shape};
use crate::maze::Maze;
use crate::route::Route;
use crate::rules;
use crate::search::graph::GridGraph;
use crate::search::queue::Queue;

/// What stays the same from one search to the next.
#[derive(Clone, Copy)]
pub(super) struct CostTerrain<'a> {
    pub maze: &'a Maze,
    pub graph: &'a GridGraph,
    pub ground: &'a Ground,
    /// The width of the vectors.
    pub level: Level,
}

/// Which way the walker goes along the moves that a search makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    FromSources,
    ToSources,
}

impl CostTerrain<'_> {
    /// Fills in `times`, which are all [`NEVER`](crate::time::NEVER). Those past `latest` may be wrong. Going to the
    /// sources, it returns the opposite of each index's first move.
    pub fn field(
        self,
        sources: impl Iterator<Item = (usize, u64)> + Clone,
        heading: Heading,
        latest: u64,
        times: &mut [u64],
        budget: &Budget,
    ) -> Result<Table<u8>, Limit> {
        let mut arrivals = Table::zeroed(times.len(), budget)?;
        if self.work_before_squares(budget).is_none() || sources.clone().any(|(_, time)| time > 0) {
            let queue = &mut Queue::new(0, budget);
            let destination = Everywhere(heading);
            DeltaStepping {
                terrain: self,
                destination,
                times,
                arrivals: &mut arrivals,
                touched: None,
                queue,
                latest,
                budget,
            }
            .run(sources)?;
            let too_long = f64::INFINITY.to_bits();
            let has_overflowed = self.maze.units().is_real() && latest >= too_long && times.contains(&too_long);
            return if has_overflowed { Err(Limit::Range) } else { Ok(arrivals) };
        }
        let mut squares = Squares::new(self, times, budget)?;
        for (source, _) in sources.clone() {
            match heading {
                Heading::FromSources => squares.add_source(source, 0.0),
                _ if self.graph.enterable.get(source) => squares.add_source(source, self.maze.tiles().cost(source)),
                _ => {}
            }
        }
        squares.spread(latest, &[])?;
        match heading {
            Heading::FromSources => squares.into_times(),
            Heading::ToSources => squares.into_times_to_go(&mut arrivals)?,
        }
        for (source, _) in sources {
            times[source] = 0;
        }
        Ok(arrivals)
    }

    /// `None` if they don't apply.
    fn work_before_squares(self, budget: &Budget) -> Option<u64> {
        /// Here a query spreads over most of the map in any case.
        const FEW_CELLS: u64 = 32 * 32;
        let [rows, columns] = [self.maze.rows(), self.maze.columns()].map(u64::from);
        let for_64_cells =
            budget.thresholds().work_before_squares.filter(|_| squares::accepts(self.maze) && is_enabled("squares"))?;
        Some(if rows * columns <= FEW_CELLS { 0 } else { for_64_cells * (rows * columns / 64 + 2 * (rows + columns)) })
    }
}

/// The memory that is kept between queries.
#[derive(Debug)]
pub(super) struct SteppingScratch {
    /// For each index, the complement of its best time, so that untouched memory means "never".
    times: Table<u64>,
    arrivals: Table<u8>,
    /// The indices that have a time, unless they are [many](is_many) or squares have had the table.
    touched: Table<u32>,
    is_overwritten: bool,
    queue: Queue<QueuedCell>,
}

impl SteppingScratch {
    pub fn new(shape: Shape, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self {
            times: Table::zeroed(shape.len(), budget)?,
            arrivals: Table::zeroed(shape.len(), budget)?,
            touched: Table::new(budget),
            is_overwritten: false,
            queue: Queue::new(0, budget),
        })
    }

    /// A quickest route from `from` to any of `goals`, which it is not one of. It may miss the deadline.
    pub fn route(
        &mut self,
        terrain: CostTerrain,
        landmarks: Option<&TwoWayLandmarks>,
        from: usize,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Option<Route>, Limit> {
        /// With landmarks, a query that has spread so much further is still likely to end soon.
        const MORE_PATIENCE: u64 = 8;
        let patience = terrain.work_before_squares(budget).unwrap_or(u64::MAX);
        let patience = patience.saturating_mul(if landmarks.is_some() { MORE_PATIENCE } else { 1 });
        if patience > 0
            && let Some(route) = budget.within(patience, || self.by_buckets(terrain, landmarks, from, goals, budget))?
        {
            return Ok(route);
        }
        self.is_overwritten = true;
        let mut squares = Squares::new(terrain, &mut self.times, budget)?;
        squares.add_source(from, 0.0);
        squares.spread(rules::latest(terrain.maze), goals)?;
        Ok(squares.route(goals))
    }

    fn by_buckets(
        &mut self,
        terrain: CostTerrain,
        landmarks: Option<&TwoWayLandmarks>,
        from: usize,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Option<Route>, Limit> {
        let Self { times, arrivals, touched, is_overwritten, queue } = self;
        if std::mem::take(is_overwritten) || is_many(touched, times) {
            times.fill(0);
            touched.clear();
        }
        while let Some(index) = touched.pop() {
            times[index as usize] = 0;
        }
        touched.push(from as u32)?;
        let destination = Target::new(terrain, landmarks, from, goals, budget)?;
        let latest = rules::latest(terrain.maze);
        let search =
            DeltaStepping { terrain, destination, times, arrivals, touched: Some(touched), queue, latest, budget };
        let Some(mut index) = search.run([(from, 0)].into_iter())? else { return Ok(None) };

        let mut backwards = Route::default();
        while index != from {
            let number = usize::from(arrivals[index]);
            backwards.push(Action::ALL[number], 1);
            index = terrain.graph.after(index, number ^ 1);
        }
        Ok(Some(backwards.reversed()))
    }
}
