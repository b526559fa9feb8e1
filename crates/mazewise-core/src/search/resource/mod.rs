//! Finds shortest routes with one *resource*: a shield, energy or climbs. It keeps only one number for each cell.
//!
//! It applies when the walker differs from one visit to the next only in how much of the resource it has. A walker that
//! arrives no later and with no less can copy any route of the other, so it dominates it. Visits to a cell come in
//! order of time. So a cell need only keep its *threshold*, the least amount with which a later visit wouldn't be
//! dominated.
//!
//! ```text
//!   S . X T     At time 1, [0, 1] is reached with no shield, so its threshold becomes 1.
//!   % . # #     At time 3, it is reached again with 1 tick of shield. That meets the threshold, and crosses the trap X.
//! ```
//!
//! A second visit to a shield's cell is always dominated by the first, so single-use shields need no record.
//!
//! The search begins in `rounds`, which heads for the goal. If that spreads too widely, and the shield is short,
//! `byte_bfs` takes over.

mod byte_bfs;
mod kinds;
mod rounds;
mod stack;
mod terrain;
mod watchers;

use fearless_simd::Level;

use self::byte_bfs::ByteBfs;
use self::kinds::{Reserve, Resource};
use self::rounds::{Order, Pause, Rounds};
use self::terrain::Terrain;
use self::watchers::{FirstRounds, Parents, Watcher};
use super::outcome::{Found, Outcome};
use crate::budget::{Budget, Limit, is_enabled};
use crate::grid::flood::Flood;
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;

const NEEDS: Guarantees = Guarantees::PLAIN_WALKING
    .union(Guarantees::MORE_IS_BETTER)
    .union(Guarantees::STRAIGHT_MOVES)
    .union(Guarantees::EVEN_COSTS)
    .union(Guarantees::ONE_SIZE)
    .union(Guarantees::NO_KEYS);

pub(super) fn accepts(maze: &Maze, start: Cell) -> bool {
    let resources = Guarantees::NO_RESOURCES.iter().filter(|&absence| !maze.guarantees(absence)).count();
    let is_point = maze.settings().body.sizes[0] == 1;
    // A start on a wall would use a climb here, and doesn't in the rules.
    let starts_freely = maze.guarantees(Guarantees::NO_CLIMBS) || maze.tiles().open.has(start);
    maze.guarantees(NEEDS) && resources == 1 && is_point && maze.goals.len() <= 1 && starts_freely
}

pub(super) fn best(maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    best_by((Method::Quickest, Level::new()), maze, start, with_route, budget)
}

/// Tests force each way of searching.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Quickest,
    Rounds,
    /// Where it applies.
    ByteBfs,
}

pub(crate) fn best_by(
    (method, level): (Method, Level),
    maze: &Maze,
    start: Cell,
    with_route: bool,
    budget: &Budget,
) -> Outcome {
    let goal = maze.goals[0];
    if goal == start {
        return Ok(Some(Found { time: 0, route: Some(Route::default()) }));
    }
    let goal = Some(goal);
    match with_route {
        true => Launch { method, level, start, goal, watcher: Parents::new(budget), budget }.on(maze),
        false => Launch { method, level, start, goal, watcher: FirstRounds(None), budget }.on(maze),
    }
}

pub(super) fn earliest(maze: &Maze, start: Cell, times: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    let watcher = FirstRounds(Some(times));
    Launch { method: Method::Rounds, level: Level::new(), start, goal: None, watcher, budget }.on(maze)?;
    Ok(())
}

struct Launch<'a, W> {
    method: Method,
    level: Level,
    start: Cell,
    goal: Option<Cell>,
    watcher: W,
    budget: &'a Budget<'a>,
}

impl<W: Watcher> Launch<'_, W> {
    /// Puts the maze in terms of its resource.
    fn on(self, maze: &Maze) -> Outcome {
        let shape = maze.shape();
        let settings = maze.settings();
        let tiles = maze.tiles();
        let cells = u64::from(shape.rows) * u64::from(shape.columns);
        if let Some(capacity) = settings.energy_capacity {
            let _lease = self.budget.lease_planes(shape, 2)?;
            let chargers = Bits::of(shape, tiles.chargers());
            let terrain = Terrain { passable: &tiles.harmless(), tolled: None, refills: Some(&chargers) };
            self.with(Resource::energy(capacity, cells), terrain, None)
        } else if settings.climbs > 0 {
            let _lease = self.budget.lease_planes(shape, 2)?;
            let walls = &Bits::full(shape).without(&tiles.open);
            let terrain = Terrain { passable: &tiles.harmless().with(walls), tolled: Some(walls), refills: None };
            self.with(Resource::climbs(settings.climbs, cells, walls), terrain, None)
        } else {
            let ticks = settings.shield_ticks.unwrap_or(0);
            let terrain =
                Terrain { passable: &tiles.open, tolled: tiles.traps.as_ref(), refills: tiles.shields.as_ref() };
            let goal = self.goal.filter(|_| self.method != Method::Rounds && is_enabled("byte_bfs"));
            let byte_bfs = goal.and_then(|goal| ByteBfs::new(terrain, ticks, self.start, goal));
            self.with(Resource::shield(ticks, cells), terrain, byte_bfs)
        }
    }

    fn with(self, resource: Resource, terrain: Terrain, byte_bfs: Option<ByteBfs>) -> Outcome {
        if let Some(byte_bfs) = byte_bfs.filter(|_| self.method == Method::ByteBfs) {
            return byte_bfs.best(self.level, W::WITH_ROUTE, self.budget);
        }
        match resource.highest_threshold() {
            ..=0xff => self.search::<u8>(resource, &terrain, byte_bfs),
            0x100..=0xffff => self.search::<u16>(resource, &terrain, byte_bfs),
            _ => self.search::<u32>(resource, &terrain, byte_bfs),
        }
    }

    fn search<R: Reserve>(self, resource: Resource, terrain: &Terrain, byte_bfs: Option<ByteBfs>) -> Outcome {
        let Self { level, start, goal, mut watcher, budget, .. } = self;
        let order = if goal.is_some() && is_enabled("detours") { Order::Detours } else { Order::Time };
        let mut rounds = Rounds::<R, W>::new(level, resource, terrain, order, (start, goal), &mut watcher, budget)?;
        let mut may_pause = true;
        loop {
            match (rounds.resume(may_pause, &mut watcher, budget)?, byte_bfs) {
                (Pause::Arrived { time, link }, _) => return Ok(Some(Found { time, route: watcher.route(link) })),
                (Pause::Exhausted, _) => return Ok(None),
                (Pause::Winding, _) => rounds.restart_by_time(terrain, &mut watcher, budget)?,
                (Pause::Spreading, Some(byte_bfs)) => {
                    drop((rounds, watcher));
                    return byte_bfs.best(level, W::WITH_ROUTE, budget);
                }
                // Running out is the slowest way to learn that there is no route, and a flood may prove it at once.
                (Pause::Spreading, None) => {
                    let shape = terrain.passable.shape;
                    let _lease = budget.lease_planes(shape, Flood::PLANES)?;
                    if !Flood::new(shape, &[start], false).reaches(terrain.passable, goal.into_iter()) {
                        return Ok(None);
                    }
                    may_pause = false;
                }
            }
        }
    }
}
