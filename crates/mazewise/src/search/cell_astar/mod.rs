//! A* between two cells, for a walker that never changes: any fixed size, diagonals and costs.
//!
//! It works without any set-up but the table of moves. Tables built for many queries peel off dead ends, and add
//! components, which refuse an unreachable goal at once, landmarks, which sharpen the estimate, and where the
//! floor is plain, jump points. Where jumps don't apply or don't pay, as among scattered obstacles, sweeps are
//! tried first.

mod astar;
mod branches;
mod canonical;
mod components;
mod jump_points;
mod landmarks;
mod sweeps;
mod tables;

use std::sync::Arc;

use fearless_simd::Level;

use self::astar::Scratch;
use self::branches::Climb;
use self::tables::Tables;
use super::dijkstra::{Dijkstra, EVERY_MOVE, Settled};
use super::graph::Graph;
use super::outcome::{Found, Outcome};
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules;

const NEEDS: Guarantees = Guarantees::STEADY.union(Guarantees::NO_KEYS);

pub(super) fn accepts(maze: &Maze) -> bool {
    // No route can then take longer than the units can count.
    let longest = u64::from(maze.rows()) * u64::from(maze.columns()) * u64::from(maze.world.highest_cost);
    maze.guarantees(NEEDS) && longest < maze.units().most / maze.units().diagonal
}

/// Tables that clones share, and scratch memory that they don't.
#[derive(Debug)]
pub(crate) struct CellAstar {
    tables: Arc<Tables>,
    scratch: Option<Scratch>,
    swept: Option<sweeps::Scratch>,
    /// The width of the sweeps' vectors.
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
        let _for_queries = budget.lease(Scratch::BYTES_A_CELL * maze.shape().len())?;
        Tables::prepared(maze, budget).map(Self::with)
    }

    fn with(tables: impl Into<Arc<Tables>>) -> Self {
        Self { tables: tables.into(), scratch: None, swept: None, level: Level::new() }
    }

    pub fn is_prepared(&self) -> bool {
        self.tables.components.is_some()
    }

    /// `maze` has the world that the tables were built for, and one goal.
    pub fn best(&mut self, maze: &Maze, start: Cell, budget: &Budget) -> Outcome {
        let whole = &self.tables.whole;
        let [from, to] = [start, maze.goals[0]].map(|end| maze.shape().index(end));
        let mut best = None;
        if from == to || whole.enterable.get(from) && whole.enterable.get(to) {
            best = self.between(maze, None, [from, to], budget)?;
        } else if whole.enterable.get(to) {
            // The tables know nothing of a start where the body doesn't fit, so try each move off it.
            for (number, next) in Vec::from_iter(whole.from(from)) {
                let found = self.between(maze, Some(number), [next, to], budget)?;
                best = best.into_iter().chain(found).min_by_key(|found| found.time);
            }
        }
        Ok(best.filter(|found| rules::in_time(maze, found.time)))
    }

    /// The best route between `ends`, after a `first` move that leads to the one.
    fn between(&mut self, maze: &Maze, first: Option<usize>, ends: [usize; 2], budget: &Budget) -> Outcome {
        let [out, back] = match &self.tables.peeled {
            Some((branches, _)) => branches.climb(ends),
            None => ends.map(|top| Climb { top, moves: Vec::new() }),
        };
        let Some((mut time, across)) = self.across(maze, [out.top, back.top], budget)? else {
            return Ok(None);
        };
        let tables = &*self.tables;
        let units = maze.units();
        if first.is_none() && out.moves.is_empty() && back.moves.is_empty() {
            return Ok(Some(Found { time, route: Some(across) }));
        }
        let mut route = Route::default();
        let mut walk = |route: &mut Route, mut index: usize, moves: &[u8]| {
            for number in moves.iter().map(|&number| usize::from(number) % 8) {
                index = index.wrapping_add(tables.whole.offsets[number]);
                time += u64::from(maze.tiles().cost(index)) * units.of_move(number);
            }
            route.extend_moves(moves);
        };
        if let Some(number) = first {
            walk(&mut route, ends[0].wrapping_sub(tables.whole.offsets[number]), &[number as u8]);
        }
        walk(&mut route, ends[0], &out.moves);
        for (action, count) in across.runs() {
            route.push(action, count);
        }
        walk(&mut route, back.top, &back.moves.iter().rev().map(|number| number ^ 1).collect::<Vec<_>>());
        Ok(Some(Found { time, route: Some(route) }))
    }

    /// The least time and a route between two indices of the core.
    fn across(&mut self, maze: &Maze, ends: [usize; 2], budget: &Budget) -> Result<Option<(u64, Route)>, Limit> {
        if ends[0] == ends[1] {
            return Ok(Some((0, Route::default())));
        }
        if self.tables.components.as_ref().is_some_and(|components| !components.connect(ends[0], ends[1])) {
            return Ok(None);
        }
        if let Some(sweeps) = &self.tables.sweeps {
            let scratch = self.swept.get_or_insert_with(|| sweeps::Scratch::new(budget));
            if let Some(route) = sweeps.route(self.level, scratch, ends.map(|end| maze.shape().cell(end)), budget)? {
                let time = route.runs().map(|(action, count)| count * maze.units().of_move(action as usize)).sum();
                return Ok(Some((time, route)));
            }
        }
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            None => self.scratch.insert(Scratch::new(maze.shape(), budget)?),
        };
        scratch.search(maze, &self.tables, ends, budget)
    }
}

pub(super) fn earliest(maze: &Maze, start: Cell, times: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    let units = maze.units();
    let latest = rules::latest(maze);
    let length = |_, number, next| u64::from(maze.tiles().cost(next)) * units.of_move(number);
    let dijkstra = Dijkstra { graph: &Graph::smallest(maze, budget)?, length, shortest: units.straight };
    let onward = |Settled { time, .. }| Ok(if time < latest { EVERY_MOVE } else { 0 });
    dijkstra.run(times, [(maze.shape().index(start), 0)], budget, onward)
}
