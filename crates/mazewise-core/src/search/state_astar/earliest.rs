//! The earliest time at every cell.
//!
//! The ways to all cells together may break every lock, though each breaks few. So the cells whose ways were not
//! valid are split by the first lock that they broke, and each group is searched again with that one lock more.
//!
//! ```text
//!   tracking nothing: all cells ─┬─ broke A ── tracking A ─── broke B ── tracking A and B
//!                                └─ broke B ── tracking B
//! ```
//!
//! A group's search is in order of how far it lags behind the times last found, so it keeps to the ways there.
//!
//! Past its last door, a walker has no use for keys. So where it carries nothing else, only the cells at the doors are
//! searched for like that, and one search without keys goes on from them to all the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::audit::{Audit, BrokenRule};
use super::estimate::Estimate;
use super::explorer::Explorer;
use super::labels::Dominance;
use super::optimistic::Optimistic;
use super::tracked::Tracked;
use super::walk::Walk;
use crate::budget::{Budget, Limit, Table};
use crate::grid::flood::Flood;
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::rules::{self, State};
use crate::time::NEVER;

/// `times` are all [`NEVER`].
pub(in crate::search) fn earliest(maze: &Maze, start: Cell, times: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    let shape = maze.shape();
    let optimistic = Optimistic::new(maze, start, budget)?;
    let _lease = budget.lease_planes(shape, 2)?;
    let mut wanted = optimistic.as_ref().map_or_else(|| Bits::full(shape), |optimistic| optimistic.enterable.clone());
    wanted.set(shape.index(start), true);
    let Some(gateways) = gateways(maze, budget)? else {
        return by_groups(maze, start, optimistic.as_ref(), wanted, times, budget);
    };
    let gateways = gateways.combined(&wanted, |gateways, wanted| gateways & wanted);
    let cells = Table::of(gateways.cells(), budget)?;
    by_groups(maze, start, optimistic.as_ref(), gateways, times, budget)?;

    let _lease = budget.lease(maze.bytes())?;
    let keys = maze.locks().all.iter().flat_map(|lock| &lock.key_cells);
    let keyless = maze.edited(|builder| builder.clear(keys.copied()));
    let walk = Walk::new(&keyless, start, &Tracked::all(&keyless), budget)?;
    let mut explorer = Explorer::new(walk, None, Dominance::richer(maze))?;
    for &cell in cells.iter().filter(|&&cell| times[shape.index(cell)] != NEVER) {
        explorer.add_start(State { cell, time: times[shape.index(cell)], ..State::default() })?;
    }
    for &label in reach(&mut explorer, &mut wanted)?.iter() {
        let state = explorer.state(label);
        times[shape.index(state.cell)] = state.time;
    }
    Ok(())
}

/// The same for walkers that each set out at a time of their own.
pub(in crate::search) fn earliest_from_timed(
    maze: &Maze,
    starts: impl Iterator<Item = (Cell, u64)> + Clone,
    times: &mut [u64],
    budget: &Budget,
) -> Result<(), Limit> {
    let Some(first) = starts.clone().min_by_key(|&(_, time)| time) else { return Ok(()) };
    let mut walk = Walk::new(maze, first.0, &Tracked::all(maze), budget)?;
    let begin = |walk: &mut Walk, (cell, time)| Ok(rules::put_off(maze, walk.begin_on(cell)?, time));
    walk.start = begin(&mut walk, first)?;
    let mut explorer = Explorer::new(walk, None, Dominance::for_arriving(maze))?;
    for start in starts {
        let state = begin(&mut explorer.walk, start)?;
        explorer.add_start(state)?;
    }
    let _lease = budget.lease_planes(maze.shape(), 1)?;
    for &label in reach(&mut explorer, &mut Bits::full(maze.shape()))?.iter() {
        let state = explorer.state(label);
        times[maze.shape().index(state.cell)] = state.time;
    }
    Ok(())
}

/// The cells where a door has a say, and those from there to the first where the walker can wait. `None` if there are
/// no doors, or if the earliest walker on such a cell might not stand in for later ones.
fn gateways(maze: &Maze, budget: &Budget) -> Result<Option<Bits>, Limit> {
    const NEEDS: Guarantees = Guarantees::LOCAL_MOVES
        .union(Guarantees::FREE_WAITING)
        .union(Guarantees::PERIODIC_MAP)
        .union(Guarantees::ONE_SIZE)
        .union(Guarantees::NO_RESOURCES)
        .union(Guarantees::NO_OTHER_STATE);
    let Some(doors) = maze.locks().door_cells.as_ref().filter(|_| maze.guarantees(NEEDS)) else { return Ok(None) };
    let shape = maze.shape();
    let _lease = budget.lease_planes(shape, 4 + Flood::PLANES)?;
    let size = maze.settings().body.smallest();
    let beside = if maze.guarantees(Guarantees::STRAIGHT_MOVES) { 0 } else { 2 };
    let at_doors = doors.clone().touching(size + beside);
    let Some(movers) = &maze.world.movers else { return Ok(Some(at_doors)) };

    let restless = movers.cells.clone().touching(size);
    let seeds = Table::of(at_doors.cells().filter(|&cell| restless.has(cell)), budget)?;
    let mut flood = Flood::new(shape, &seeds, true);
    flood.spread(&restless);
    Ok(Some(flood.reached.touching(3).with(&at_doors)))
}

/// Fills in the times of the `wanted` cells.
fn by_groups(
    maze: &Maze,
    start: Cell,
    optimistic: Option<&Optimistic>,
    mut wanted: Bits,
    times: &mut [u64],
    budget: &Budget,
) -> Result<(), Limit> {
    let shape = maze.shape();
    let mut tracked = Tracked::only(maze, []);
    let mut estimate = None;
    // By the number of their locks first, so that a group is whole before its turn.
    let mut groups = BTreeMap::<(usize, BTreeSet<usize>, Option<usize>), Table<Cell>>::new();
    loop {
        let walk = Walk::new(maze, start, &tracked, budget)?;
        let mut explorer = Explorer::new(walk, estimate.as_mut(), Dominance::for_arriving(maze))?;
        let firsts = reach(&mut explorer, &mut wanted)?;
        let audit = Audit::new(&mut explorer, start.into(), &tracked, &firsts)?;
        for &label in firsts.iter() {
            let state = explorer.state(label);
            times[shape.index(state.cell)] = state.time;
            let Some(breach) = audit.breach(label) else { continue };
            let mut locks = tracked.locks.clone();
            if let BrokenRule::Lock(lock) = breach {
                locks.insert(lock as usize);
            }
            // The doors of one lock stay apart from other cells, so that their estimate can go by way of its key.
            let own = maze.locks().number_at(state.cell);
            locks.extend(own);
            groups.entry((locks.len(), locks, own)).or_insert_with(|| Table::new(budget)).push(state.cell)?;
        }
        drop(explorer);
        tracked.add(maze, audit.reused);

        let Some(((_, locks, _), cells)) = groups.pop_first() else { return Ok(()) };
        tracked.locks = locks;
        let latest = cells.iter().map(|&cell| times[shape.index(cell)]).max().unwrap_or(0);
        let lag = |cell| if maze.guarantees(Guarantees::EXACT_TIMES) { latest - times[shape.index(cell)] } else { 0 };
        let ends = Table::of(cells.iter().map(|&cell| (cell, lag(cell))), budget)?;
        estimate = None;
        if let Some(optimistic) = optimistic {
            let to_each = Estimate::to_each(maze, optimistic, &ends, tracked.locks.iter().copied(), budget)?;
            tracked.add(maze, estimate.insert(to_each).coins());
        }
        wanted.words.fill(0);
        for &cell in cells.iter() {
            wanted.set(shape.index(cell), true);
            times[shape.index(cell)] = NEVER;
        }
    }
}

/// The first label on each of the `wanted` cells that can be reached, which it crosses off.
fn reach(explorer: &mut Explorer, wanted: &mut Bits) -> Result<Table<u32>, Limit> {
    let count = wanted.count();
    let mut firsts = Table::new(explorer.walk.budget);
    while firsts.len() < count
        && let Some((label, state)) = explorer.pop()?
    {
        if wanted.has(state.cell) {
            wanted.set(wanted.shape.index(state.cell), false);
            firsts.push(label)?;
        }
        explorer.expand(label)?;
    }
    Ok(firsts)
}
