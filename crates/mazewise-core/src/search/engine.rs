//! Picks the fastest engine whose guarantees a maze keeps, whatever format it came from.

use super::cell_astar::CellAstar;
use super::outcome::Outcome;
use super::{bit_bfs, cell_astar, mode_astar, relaxation, resource, state_astar};
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::rules;
use crate::time::NEVER;

pub(super) const WHOLE_MAZE: &str = "the whole maze";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    BitBfs,
    Resource,
    CellAstar,
    ModeAstar,
    StateAstar,
}

impl Engine {
    /// Fastest first.
    pub const ALL: [Self; 5] = [Self::BitBfs, Self::Resource, Self::CellAstar, Self::ModeAstar, Self::StateAstar];

    pub fn name(self) -> &'static str {
        ["bit_bfs", "resource", "cell_astar", "mode_astar", "state_astar"][self as usize]
    }

    /// Whether it keeps only a few numbers for each cell, whatever the rules.
    fn is_fast(self) -> bool {
        matches!(self, Self::BitBfs | Self::Resource | Self::CellAstar)
    }

    /// Runs `search`, and logs it as this engine's work on `what`.
    pub fn logged<T>(self, what: &str, budget: &Budget, search: impl FnOnce() -> T) -> T {
        budget.logged(|| format!("{} on {what}", self.name()), search)
    }

    pub fn accepts(self, maze: &Maze, start: Cell) -> bool {
        match self {
            Self::BitBfs => bit_bfs::accepts(maze, start),
            Self::Resource => resource::accepts(maze, start),
            Self::CellAstar => cell_astar::accepts(maze) && cell_astar::takes_goals(maze),
            Self::ModeAstar => mode_astar::accepts(maze),
            Self::StateAstar => true,
        }
    }

    pub fn pick(maze: &Maze, start: Cell) -> Self {
        let suits =
            |engine: &Self| is_enabled(engine.name()) && (*engine != Self::ModeAstar || mode_astar::suits(maze));
        Self::ALL.into_iter().filter(suits).find(|engine| engine.accepts(maze, start)).unwrap_or(Self::StateAstar)
    }

    pub fn best(self, maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
        if !maze.goals.is_empty() && maze.open_goals().next().is_none() || maze.counters().is_hopeless() {
            return Ok(None);
        }
        let found = match self {
            Self::BitBfs => bit_bfs::best(maze, start, with_route, budget),
            Self::Resource => resource::best(maze, start, with_route, budget),
            Self::CellAstar => CellAstar::new(maze, budget)?.best(maze, start, budget),
            Self::ModeAstar => mode_astar::best(maze, start, with_route, budget),
            Self::StateAstar => state_astar::best(maze, start, budget),
        }?;
        Ok(found.filter(|found| rules::in_time(maze, found.time)))
    }

    pub fn earliest(self, maze: &Maze, start: Cell, budget: &Budget) -> Result<Table<u64>, Limit> {
        let mut times = Table::filled(maze.shape().len(), NEVER, budget)?;
        match self {
            Self::BitBfs => bit_bfs::earliest(maze, start, &mut times, budget),
            Self::Resource => resource::earliest(maze, start, &mut times, budget),
            Self::CellAstar => cell_astar::earliest(maze, &[start], &mut times, budget),
            Self::ModeAstar => mode_astar::earliest(maze, start, &mut times, budget),
            Self::StateAstar => state_astar::earliest(maze, start, &mut times, budget),
        }?;
        drop_late(maze, &mut times);
        Ok(times)
    }
}

pub(super) fn drop_late(maze: &Maze, times: &mut [u64]) {
    if maze.settings().deadline.is_some() {
        for time in times.iter_mut().filter(|time| **time != NEVER && !rules::in_time(maze, **time)) {
            *time = NEVER;
        }
    }
}

pub(crate) fn best(maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    let engine = Engine::pick(maze, start);
    // These begin with passes over the whole map, which a short way shouldn't pay for.
    if engine != Engine::CellAstar && is_enabled("short_probe") && is_near_a_goal(maze, start, budget) {
        let probe = || state_astar::probe(maze, start, budget.thresholds().short_probe_work, budget);
        if let Some(found) = budget.logged(|| "a short probe by state_astar".into(), probe)? {
            return Ok(found.filter(|found| rules::in_time(maze, found.time)));
        }
    }
    let run = |engine: Engine, maze: &Maze, what: &str, with_route| {
        engine.logged(what, budget, || engine.best(maze, start, with_route, budget))
    };
    let is_fast = |maze: &Maze| Engine::pick(maze, start).is_fast();
    let solve = |easier: &Maze, what: &str| run(Engine::pick(easier, start), easier, what, true);
    if !engine.is_fast()
        && is_enabled("relaxation")
        && let Some(found) = relaxation::best(maze, start, budget, is_fast, solve)?
    {
        return Ok(found);
    }
    run(engine, maze, WHOLE_MAZE, with_route)
}

/// Whether a short probe could afford a few states for each step of the straight way.
fn is_near_a_goal(maze: &Maze, start: Cell, budget: &Budget) -> bool {
    let work = budget.thresholds().short_probe_work.saturating_mul(maze.shape().len() as u64 / 64);
    maze.goals().iter().any(|&goal| goal.manhattan(start) < work / (4 * Budget::WHOLE_STATE))
}

/// A time for each index, or [`NEVER`].
pub(crate) fn earliest(maze: &Maze, starts: &[Cell], budget: &Budget) -> Result<Table<u64>, Limit> {
    if let &[start] = starts {
        let engine = Engine::pick(maze, start);
        return engine.logged(WHOLE_MAZE, budget, || engine.earliest(maze, start, budget));
    }
    let mut times = Table::filled(maze.shape().len(), NEVER, budget)?;
    if cell_astar::accepts(maze) {
        cell_astar::earliest(maze, starts, &mut times, budget)?;
        drop_late(maze, &mut times);
        return Ok(times);
    }
    for &start in starts {
        for (time, own) in times.iter_mut().zip(earliest(maze, &[start], budget)?.iter()) {
            *time = *own.min(time);
        }
    }
    Ok(times)
}
