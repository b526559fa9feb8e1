//! Picks the fastest engine whose guarantees a maze keeps, whatever format it came from.

use super::cell_astar::CellAstar;
use super::outcome::Outcome;
use super::relaxation::WHOLE_MAZE;
use super::{bit_bfs, cell_astar, key_astar, mode_astar, relaxation, resource, state_astar};
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::{Maze, Tile};
use crate::rules;
use crate::time::NEVER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    BitBfs,
    Resource,
    CellAstar,
    KeyAstar,
    ModeAstar,
    StateAstar,
}

impl Engine {
    /// Fastest first.
    pub const ALL: [Self; 6] =
        [Self::BitBfs, Self::Resource, Self::CellAstar, Self::KeyAstar, Self::ModeAstar, Self::StateAstar];

    pub fn name(self) -> &'static str {
        ["bit_bfs", "resource", "cell_astar", "key_astar", "mode_astar", "state_astar"][self as usize]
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
            Self::KeyAstar => key_astar::accepts(maze),
            Self::ModeAstar => mode_astar::accepts(maze, start),
            Self::StateAstar => true,
        }
    }

    pub fn pick(maze: &Maze, start: Cell) -> Self {
        let takes = |engine: &Self| is_enabled(engine.name()) && engine.accepts(maze, start);
        Self::ALL.into_iter().find(takes).unwrap_or(Self::StateAstar)
    }

    pub fn best(self, maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
        if !maze.goals.is_empty() && maze.open_goals().next().is_none() || maze.counters().is_hopeless() {
            return Ok(None);
        }
        let found = match self {
            Self::BitBfs => bit_bfs::best(maze, start, with_route, budget),
            Self::Resource => resource::best(maze, start, with_route, budget),
            Self::CellAstar => CellAstar::new(maze, budget)?.best(maze, start, budget),
            Self::KeyAstar => key_astar::best(maze, start, with_route, budget),
            Self::ModeAstar => mode_astar::best(maze, start, with_route, budget),
            Self::StateAstar => state_astar::best(maze, start.into(), budget),
        }?;
        Ok(found.filter(|found| rules::in_time(maze, found.time)))
    }

    pub fn earliest(self, maze: &Maze, start: Cell, budget: &Budget) -> Result<Table<u64>, Limit> {
        let mut times = Table::filled(maze.shape().len(), NEVER, budget)?;
        match self {
            Self::BitBfs => bit_bfs::earliest(maze, start, &mut times, budget),
            Self::Resource => resource::earliest(maze, start, &mut times, budget),
            Self::CellAstar => cell_astar::earliest(maze, [(start, 0)].into_iter(), &mut times, budget),
            Self::ModeAstar => mode_astar::earliest(maze, start, &mut times, budget),
            Self::KeyAstar | Self::StateAstar => state_astar::earliest(maze, start, &mut times, budget),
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
        let probe = || state_astar::probe(maze, start.into(), budget.thresholds().short_probe_work, budget);
        if let Some(found) = budget.logged(|| "a short probe by state_astar".into(), probe)? {
            return Ok(found.filter(|found| rules::in_time(maze, found.time)));
        }
    }
    if tier(maze, start) > 0 && maze.check_finish().is_ok() && is_enabled("relaxation") {
        let solve = |maze: &Maze, what: &str, with_route| by_engines(maze, start, what, with_route, budget);
        return relaxation::best(maze, start, with_route, budget, |maze| tier(maze, start), solve);
    }
    by_engines(maze, start, WHOLE_MAZE, with_route, budget)
}

/// The best route from any of `starts`, and the first of them that has it.
pub(crate) fn best_of(maze: &Maze, starts: &[Cell], with_route: bool, budget: &Budget) -> (Cell, Outcome) {
    /// From this many, one search back from the goals is quicker than one from each.
    const MANY: usize = 4;
    let mut chosen = (starts[0], Ok(None));
    if starts.len() >= MANY && cell_astar::accepts(maze) && starts.iter().all(|&start| maze.tiles().open.has(start)) {
        return match cell_astar::nearest_to_goals(maze, starts, budget) {
            Ok(start) => (start, best(maze, start, with_route, budget)),
            Err(limit) => (starts[0], Err(limit)),
        };
    }
    for &start in starts {
        let time = |outcome: &Outcome| outcome.as_ref().ok().and_then(|it| it.as_ref()).map_or(NEVER, |it| it.time);
        match best(maze, start, with_route, budget) {
            Err(limit) => return (start, Err(limit)),
            outcome if time(&outcome) < time(&chosen.1) => chosen = (start, outcome),
            _ => {}
        }
    }
    chosen
}

/// How slow a search is likely to be. At 0, no relaxation would be quicker.
fn tier(maze: &Maze, start: Cell) -> u8 {
    let is_used_up = |tile: &Tile| tile.properties().is_used_once() || tile.properties().crumble;
    match Engine::pick(maze, start) {
        Engine::BitBfs | Engine::Resource | Engine::CellAstar | Engine::KeyAstar => 0,
        Engine::ModeAstar => 1 + u8::from(!maze.locks().all.is_empty() || maze.tiles().kinds().any(is_used_up)),
        Engine::StateAstar => 3,
    }
}

fn by_engines(maze: &Maze, start: Cell, what: &str, with_route: bool, budget: &Budget) -> Outcome {
    let run = |engine: Engine| engine.logged(what, budget, || engine.best(maze, start, with_route, budget));
    let engine = Engine::pick(maze, start);
    let work = match engine {
        Engine::KeyAstar => key_astar::work_to_yield(maze, budget),
        Engine::ModeAstar => mode_astar::work_to_yield(maze),
        _ => 0,
    };
    if work > 0 {
        match budget.within(work, || run(Engine::StateAstar)) {
            Ok(None) | Err(Limit::Memory) => {}
            outcome => return outcome.map(Option::flatten),
        }
    }
    run(engine)
}

/// Whether a short probe could afford a few states for each step of the straight way.
fn is_near_a_goal(maze: &Maze, start: Cell, budget: &Budget) -> bool {
    let work = budget.thresholds().short_probe_work.saturating_mul(maze.shape().len() as u64 / 64);
    maze.goals().iter().any(|&goal| goal.manhattan(start) < work / (4 * Budget::WHOLE_STATE))
}

/// A time for each index, or [`NEVER`].
pub(crate) fn earliest(maze: &Maze, starts: &[Cell], budget: &Budget) -> Result<Table<u64>, Limit> {
    if let &[start] = starts {
        let field = |maze: &Maze, what: &str| {
            let engine = match Engine::pick(maze, start) {
                Engine::KeyAstar => Engine::StateAstar,
                engine => engine,
            };
            engine.logged(what, budget, || engine.earliest(maze, start, budget))
        };
        return relaxation::earliest(maze, start, budget, field, |maze| best(maze, start, true, budget));
    }
    let mut times = Table::filled(maze.shape().len(), NEVER, budget)?;
    if cell_astar::accepts(maze) {
        cell_astar::earliest(maze, starts.iter().map(|&start| (start, 0)), &mut times, budget)?;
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
