//! A* between two cells, for a walker that never changes: any fixed size, diagonals and costs.
//!
//! It works without any set-up but the table of moves. Tables built for many queries peel off dead ends, and add
//! components, which refuse an unreachable goal at once, landmarks, which sharpen the estimate, and where the
//! floor is plain, jump points. Where jumps don't apply or don't pay, as among scattered obstacles, sweeps are
//! tried first. Costly ground has a search of its own, in `stepping`, which also fills whole fields.

mod astar;
mod branches;
mod canonical;
mod components;
mod jump_points;
mod landmarks;
mod stepping;
mod sweeps;
mod tables;

use std::sync::Arc;

use fearless_simd::Level;

use self::astar::Scratch;
use self::branches::Climb;
use self::stepping::{CostTerrain, Ground, Heading};
use self::tables::Tables;
use super::graph::GridGraph;
use super::outcome::{Found, Outcome};
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules;
use crate::time::NEVER;

const NEEDS: Guarantees = Guarantees::STEADY.union(Guarantees::NO_KEYS);

pub(super) fn accepts(maze: &Maze) -> bool {
    maze.guarantees(NEEDS) && can_count(maze)
}

/// Whether no route of a walker that never changes is too long for exact units. Those for costs are chosen so.
pub(super) fn can_count(maze: &Maze) -> bool {
    let cells = u64::from(maze.rows()) * u64::from(maze.columns());
    maze.units().is_real() || cells < maze.units().most / maze.units().diagonal
}

/// Even ground has quicker engines for several.
pub(super) fn takes_goals(maze: &Maze) -> bool {
    maze.goals.len() <= 1 || !maze.guarantees(Guarantees::EVEN_COSTS)
}

/// Tables that clones share, and scratch memory that they don't.
#[derive(Debug)]
pub(crate) struct CellAstar {
    tables: Arc<Tables>,
    scratch: Option<Scratch>,
    swept: Option<sweeps::SweepScratch>,
    stepped: Option<stepping::SteppingScratch>,
    /// The width of the vectors.
    pub level: Level,
}

impl Clone for CellAstar {
    fn clone(&self) -> Self {
        Self::with(self.tables.clone())
    }
}

impl CellAstar {
    pub fn new(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        Tables::bare(maze, budget).map(Self::with)
    }

    pub fn prepared(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        // Tables that left no room for a query would be worse than none.
        let _for_queries = budget.lease(Scratch::BYTES_PER_CELL * maze.shape().len())?;
        Tables::prepared(maze, budget).map(Self::with)
    }

    fn with(tables: impl Into<Arc<Tables>>) -> Self {
        Self { tables: tables.into(), scratch: None, swept: None, stepped: None, level: Level::new() }
    }

    pub fn is_prepared(&self) -> bool {
        self.tables.components.is_some()
    }

    /// `maze` has the world that the tables were built for. If they are prepared, it has one goal.
    pub fn best(&mut self, maze: &Maze, start: Cell, budget: &Budget) -> Outcome {
        let whole = &self.tables.whole;
        let [from, to] = [start, maze.goals[0]].map(|end| maze.shape().index(end));
        let mut routes = Vec::new();
        if maze.goals.binary_search(&start).is_ok() {
            routes.push(Route::default());
        } else if maze.goals.len() > 1 {
            routes.extend(self.by_stepping(maze, from, &maze.goals, budget)?);
        } else if whole.enterable.get(from) && whole.enterable.get(to) {
            routes.extend(self.between(maze, None, [from, to], budget)?);
        } else if whole.enterable.get(to) {
            // The tables know nothing of a start where the body doesn't fit, so try each move off it.
            for (number, next) in Vec::from_iter(whole.from(from)) {
                routes.extend(self.between(maze, Some(number), [next, to], budget)?);
            }
        }
        let timed = routes.into_iter().map(|route| Found { time: time_of(maze, from, &route), route: Some(route) });
        match timed.min_by_key(|found| found.time).filter(|found| rules::in_time(maze, found.time)) {
            Some(found) if found.time > maze.units().most => Err(Limit::Range),
            best => Ok(best),
        }
    }

    /// The best route between `ends`, after a `first` move that leads to the one.
    fn between(&mut self, maze: &Maze, first: Option<usize>, ends: [usize; 2], budget: &Budget) -> Sought {
        let [out, back] = match &self.tables.peeled {
            Some((branches, _)) => branches.climb(ends),
            None => ends.map(|top| Climb { top, moves: Vec::new() }),
        };
        let Some(across) = self.across(maze, [out.top, back.top], budget)? else { return Ok(None) };
        if first.is_none() && out.moves.is_empty() && back.moves.is_empty() {
            return Ok(Some(across));
        }
        let mut route = Route::default();
        if let Some(number) = first {
            route.push(Action::ALL[number], 1);
        }
        route.extend_moves(&out.moves);
        for (action, count) in across.runs() {
            route.push(action, count);
        }
        route.extend_moves(&back.moves.iter().rev().map(|number| number ^ 1).collect::<Vec<_>>());
        Ok(Some(route))
    }

    /// The best route between two indices of the core.
    fn across(&mut self, maze: &Maze, ends: [usize; 2], budget: &Budget) -> Sought {
        if ends[0] == ends[1] {
            return Ok(Some(Route::default()));
        }
        if self.tables.components.as_ref().is_some_and(|components| !components.connect(ends[0], ends[1])) {
            return Ok(None);
        }
        if self.tables.ground.is_some() {
            return self.by_stepping(maze, ends[0], &[maze.shape().cell(ends[1])], budget);
        }
        if let Some(sweeps) = &self.tables.sweeps {
            let scratch = self.swept.get_or_insert_with(|| sweeps::SweepScratch::new(budget));
            if let Some(route) = sweeps.route(self.level, scratch, ends.map(|end| maze.shape().cell(end)), budget)? {
                return Ok(Some(route));
            }
        }
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            None => self.scratch.insert(Scratch::new(maze.shape(), budget)?),
        };
        scratch.search(maze, &self.tables, ends, budget)
    }

    fn by_stepping(&mut self, maze: &Maze, from: usize, goals: &[Cell], budget: &Budget) -> Sought {
        let tables = &*self.tables;
        let terrain = CostTerrain {
            maze,
            graph: tables.core(),
            ground: tables.ground.as_ref().expect("it has costs"),
            level: self.level,
        };
        let scratch = match &mut self.stepped {
            Some(scratch) => scratch,
            None => self.stepped.insert(stepping::SteppingScratch::new(maze.shape(), budget)?),
        };
        scratch.route(terrain, tables.two_way_landmarks.as_ref(), from, goals, budget)
    }
}

type Sought = Result<Option<Route>, Limit>;

/// What `route` takes from the index `from`.
pub fn time_of(maze: &Maze, from: usize, route: &Route) -> u64 {
    let units = maze.units();
    if maze.guarantees(Guarantees::EVEN_COSTS) {
        return route.runs().map(|(action, count)| count * units.of_move(action as usize)).sum();
    }
    let offsets = maze.shape().offsets();
    let mut index = from;
    let mut time = 0;
    for (action, count) in route.runs() {
        for _ in 0..count {
            index = index.wrapping_add(offsets[action as usize]);
            time = units.after_step(time, maze.tiles().cost(index), 1, action as usize);
        }
    }
    time
}

/// Each start comes with the time at which its walker sets out.
pub(super) fn earliest(
    maze: &Maze,
    starts: impl Iterator<Item = (Cell, u64)> + Clone,
    times: &mut [u64],
    budget: &Budget,
) -> Result<(), Limit> {
    let terrain = CostTerrain {
        maze,
        graph: &GridGraph::smallest(maze, budget)?,
        ground: &Ground::new(maze),
        level: Level::new(),
    };
    let sources = starts.map(|(start, time)| (maze.shape().index(start), time));
    terrain.field(sources, Heading::FromSources, rules::latest(maze), times, budget).map(drop)
}

/// The first of `starts`, which are open cells, that has the least time to a goal.
pub(super) fn nearest_to_goals(maze: &Maze, starts: &[Cell], budget: &Budget) -> Result<Cell, Limit> {
    let mut times = Table::filled(maze.shape().len(), NEVER, budget)?;
    let goals = maze.open_goals().map(|goal| (goal, 0));
    to_go(maze, goals, &GridGraph::backwards(maze, budget)?, &mut times, budget)?;
    Ok(starts.iter().copied().min_by_key(|&start| times[maze.shape().index(start)]).unwrap_or(starts[0]))
}

/// Fills in the times to a goal along a graph whose moves are turned round, and returns the first move from each index.
/// Each goal comes with the time that is added on finishing there.
pub(super) fn to_go(
    maze: &Maze,
    goals: impl Iterator<Item = (Cell, u64)> + Clone,
    backwards: &GridGraph,
    times: &mut [u64],
    budget: &Budget,
) -> Result<Table<u8>, Limit> {
    let terrain = CostTerrain { maze, graph: backwards, ground: &Ground::new(maze), level: Level::new() };
    let sources = goals.map(|(goal, time)| (maze.shape().index(goal), time));
    let mut moves = terrain.field(sources, Heading::ToSources, rules::latest(maze), times, budget)?;
    for number in moves.iter_mut() {
        *number ^= 1;
    }
    Ok(moves)
}
