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

use std::collections::{BTreeMap, BTreeSet};

use super::audit::{Audit, Breach};
use super::easing::Tracked;
use super::estimate::Estimate;
use super::explorer::Explorer;
use super::favoured::Favoured;
use super::labels::Prefer;
use super::walk::Walk;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::Maze;
use crate::time::NEVER;

/// `times` are all [`NEVER`].
pub(in crate::search) fn earliest(maze: &Maze, start: Cell, times: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    let shape = maze.shape();
    let favoured = Favoured::new(maze, start, budget)?;
    let _lease = budget.lease_planes(shape, 1)?;
    let mut wanted = favoured.as_ref().map_or_else(|| Bits::full(shape), |favoured| favoured.enterable.clone());
    wanted.set(shape.index(start), true);
    let mut tracked = Tracked::only(maze, []);
    let mut estimate = None;
    // By the number of their locks first, so that a group is whole before its turn.
    let mut groups = BTreeMap::<(usize, BTreeSet<usize>), Table<Cell>>::new();
    loop {
        let walk = Walk::new(maze, start, &tracked, budget)?;
        let mut explorer = Explorer::new(walk, estimate.as_mut(), Prefer::richer(maze))?;
        let firsts = reach(&mut explorer, &mut wanted)?;
        let audit = Audit::new(&mut explorer, &tracked, &firsts)?;
        for &label in firsts.iter() {
            let state = explorer.state(label);
            times[shape.index(state.cell)] = state.time;
            let Some(breach) = audit.breach(label) else { continue };
            let mut locks = tracked.locks.clone();
            if let Breach::Lock(lock) = breach {
                locks.insert(lock as usize);
            }
            groups.entry((locks.len(), locks)).or_insert_with(|| Table::new(budget)).push(state.cell)?;
        }
        drop(explorer);
        tracked.add_shields(audit.shields);

        let Some(((_, locks), cells)) = groups.pop_first() else { return Ok(()) };
        tracked.locks = locks;
        let latest = cells.iter().map(|&cell| times[shape.index(cell)]).max().unwrap_or(0);
        let ends = Table::of(cells.iter().map(|&cell| (cell, latest - times[shape.index(cell)])), budget)?;
        estimate = None;
        if let Some(favoured) = &favoured {
            estimate = Some(Estimate::to_each(maze, favoured, &ends, tracked.locks.iter().copied(), budget)?);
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
