//! How near the walker gets to what it can't reach.
//!
//! All that it can reach is costly to find, but any larger set will do, if the walker proves able to get to that
//! set's nearest cell. So cheap sets are tried first.

use super::allowance::{Allowance, GivenUp};
use super::reach::stays;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::search::state_astar::Optimistic;
use crate::search::{self, Solution};

pub(super) struct Approach<'a> {
    /// Every cell that the walker can get to, and perhaps more.
    pub within: Bits,
    /// The goals, or the keys of a name that it must collect and can't.
    pub targets: &'a [Cell],
    pub nearest: Cell,
    pub route: Route,
    _lease: Lease,
}

impl<'a> Approach<'a> {
    pub fn find(maze: &'a Maze, start: Cell, allowance: &Allowance) -> Result<Self, GivenUp> {
        let budget = allowance.budget;
        let by_optimistic = allowance.ask(|| {
            let Some(optimistic) = Optimistic::new(maze, start, budget)? else { return Ok(None) };
            let is_cut_off =
                |cells: &[Cell]| !cells.is_empty() && !cells.iter().any(|&cell| optimistic.can_be_on(cell));
            let keys = maze.keys_to_collect().map(|lock| &maze.locks().all[lock].key_cells[..]);
            if !keys.chain([maze.goals()]).any(is_cut_off) {
                return Ok(None);
            }
            Self::within(optimistic.enterable, maze, start, budget)
        });
        if let Ok(Some(approach)) = by_optimistic {
            return Ok(approach);
        }

        let by_reach_in =
            |roamed: &Maze| allowance.ask(|| Self::within(stays(roamed, &[start], budget)?, maze, start, budget));
        let uses_shields_up = !maze.guarantees(Guarantees::NO_SHIELD) && !maze.settings().shield_respawn;
        if uses_shields_up
            && maze.guarantees(Guarantees::MORE_IS_BETTER)
            && let Some(approach) = by_reach_in(&maze.edited(|builder| builder.settings.shield_respawn = true))?
        {
            return Ok(approach);
        }
        by_reach_in(maze)?.ok_or(GivenUp)
    }

    /// `None` if the walker can get to none of the nearest cells of `within`.
    fn within(mut within: Bits, maze: &'a Maze, start: Cell, budget: &Budget) -> Result<Option<Self>, Limit> {
        let lease = budget.lease_planes(maze.shape(), 2)?;
        within.set(maze.shape().index(start), true);
        let mut keys = maze.keys_to_collect().map(|lock| &maze.locks().all[lock].key_cells[..]);
        let targets = keys.find(|cells| !cells.iter().any(|&cell| within.has(cell))).unwrap_or(maze.goals());

        let standing = within.clone().combined(&maze.tiles().open, |within, open| within & open);
        let ends = nearest_cells(&standing, targets, budget)?;
        let mut approach = Self { within, targets, nearest: start, route: Route::default(), _lease: lease };
        if ends.is_empty() {
            return Ok(Some(approach));
        }
        let waypoint = maze.with_ends(&ends);
        let solution = Solution::new(&waypoint, start, Ok(search::best(&waypoint, start, true, budget)?));
        let Some(route) = solution.route() else { return Ok(None) };
        approach.route = route.clone();
        approach.nearest = solution.path().pop().unwrap_or(start);
        Ok(Some(approach))
    }
}

/// The cells of `set` that are fewest rows and columns from any of `targets`.
fn nearest_cells(set: &Bits, targets: &[Cell], budget: &Budget) -> Result<Table<Cell>, Limit> {
    let shape = set.shape;
    let mut nearest = Table::new(budget);
    let mut least = u64::from(shape.rows + shape.columns);
    for &target in targets {
        let mut rows_away = 0;
        while u64::from(rows_away) <= least.min(shape.rows.into()) {
            budget.spend_overhead(1 + least as usize / 256)?;
            let rows = [target.row.wrapping_sub(rows_away), target.row + rows_away];
            for row in rows.into_iter().filter(|&row| row < shape.rows) {
                let most_columns = (least - u64::from(rows_away)) as u32;
                for cell in set.nearest_in_row(Cell::new(row, target.column), most_columns) {
                    if cell.manhattan(target) < least {
                        least = cell.manhattan(target);
                        nearest.clear();
                    }
                    if cell.manhattan(target) == least {
                        nearest.push(cell)?;
                    }
                }
            }
            rows_away += 1;
        }
    }
    Ok(nearest)
}
