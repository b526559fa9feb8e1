//! The earliest times among blocks, most of which no quickest way needs to push.
//!
//! The times with no blocks are lower bounds, and those with blocks as walls are upper ones. They agree on most cells.
//! Each of the others gets a search of its own, which heads for it and so tries few pushes.

use super::hindrance::Hindrance;
use super::{WHOLE_MAZE, eased, finishing_time};
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::rules::State;
use crate::search::outcome::{Found, Outcome};

/// `field` gives the earliest times of a maze, with its description, and `solve` gives a best route.
pub(in crate::search) fn earliest(
    maze: &Maze,
    start: Cell,
    budget: &Budget,
    field: impl Fn(&Maze, &str) -> Result<Table<u64>, Limit>,
    solve: impl Fn(&Maze) -> Outcome,
) -> Result<Table<u64>, Limit> {
    let bounding = || {
        let blocks = [Hindrance::Blocks];
        let mazes = [eased(maze, &blocks, [])?, eased(maze, &blocks, Hindrance::Blocks.cells(maze))?];
        mazes.iter().all(|it| it.units() == maze.units()).then_some(mazes)
    };
    // A wall would hold a fire back, and could be climbed.
    let is_like_a_wall = maze.settings().climbs == 0 && maze.world.schedule.iter().all(|it| it.fire.is_none());
    let can_leave = !maze.world.blocks.is_empty()
        && is_like_a_wall
        && Hindrance::Blocks.can_leave(maze)
        && is_enabled("relaxation");
    let Some([free, walled]) = can_leave.then(bounding).flatten() else { return field(maze, WHOLE_MAZE) };
    let _lease = budget.lease(3 * maze.bytes())?;
    let lower = field(&free, "the maze without blocks")?;
    let mut times = field(&walled, "the maze with walls for blocks")?;
    let mut open = Table::of((0..times.len()).filter(|&index| times[index] != lower[index]), budget)?;
    // The furthest is taken first, since the way there often settles those before it.
    open.sort_unstable_by_key(|&index| lower[index]);

    // If blocks do matter to many cells, one search for them all is quicker. So the two take turns.
    let mut work = 64 * maze.shape().len() as u64;
    loop {
        let one_by_one = || {
            while let Some(&index) = open.last() {
                if times[index] != lower[index]
                    && let to_cell = maze.with_ends(&[maze.shape().cell(index)])
                    && let Some(Found { route: Some(route), .. }) = solve(&to_cell)?
                {
                    let lower_along = |state: &State| {
                        let time = &mut times[maze.shape().index(state.cell)];
                        *time = state.time.min(*time);
                    };
                    let replayed = finishing_time(&to_cell, start, &route, budget, lower_along)?;
                    debug_assert!(replayed.is_ok(), "a search found the route");
                }
                open.pop();
            }
            Ok(())
        };
        if budget.within(work, one_by_one)?.is_some() {
            return Ok(times);
        }
        match budget.within(work / 2, || field(maze, WHOLE_MAZE)) {
            Ok(Some(times)) => return Ok(times),
            Ok(None) | Err(Limit::Memory) => work = work.saturating_mul(4),
            Err(limit) => return Err(limit),
        }
    }
}
