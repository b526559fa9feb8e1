//! A* for a walker that is a cell and one of a few *modes*: its facing, its levers and keys, the phase of the pulses.
//!
//! It knows no rule. What a move does depends only on the mode and on the kinds of the two tiles, so it asks
//! [`step`](crate::rules::step) once for each such case, and keeps the answer in a table.
//!
//! ```text
//!   mode          move     onto      mode after     ticks
//!   lever off     right    gate      refused
//!   lever off     down     lever     lever on       1
//! ```
//!
//! The few moves that depend on more, such as those onto a link or near the fire, are asked about every time.
//!
//! It begins in `search`, a walker at a time, heading for the goal. If that spreads widely, `waves` moves whole blocks
//! of walkers at once.

mod blocks;
mod bound;
mod fronts;
mod kinds;
mod late_start;
mod modes;
mod predecessors;
mod program;
mod search;
mod slide_ends;
mod waves;
mod word;

use self::modes::Plan;
use self::search::ModeSearch;
use super::outcome::Outcome;
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};

/// An earlier walker in the same mode can do all that a later one can, if no trap has yet to end.
const NEEDS: Guarantees = Guarantees::TILES_DECIDE
    .union(Guarantees::STRAIGHT_MOVES)
    .union(Guarantees::FORESEEN_MAP)
    .union(Guarantees::EXACT_TIMES)
    .union(Guarantees::MORE_IS_BETTER);

pub(super) fn accepts(maze: &Maze, start: Cell) -> bool {
    let has_openings = maze.world.schedule.as_ref().is_some_and(|schedule| schedule.last_opening > 0);
    maze.guarantees(NEEDS)
        && maze.settings().body.sizes == [1]
        && (!has_openings || late_start::is_possible(maze, start))
        && kinds::are_few(maze)
        && Plan::new(maze).is_some()
}

/// The work to give first to an engine with a sharper heuristic, on a maze that this one accepts. That engine can go by
/// way of keys and coins, and so may meet few states, while this one is far quicker for each.
pub(super) fn work_to_yield(maze: &Maze) -> u64 {
    const MOST_PLAIN_FAMILIES: usize = 64;
    /// For each cell, what a few fields of distances take.
    const FOR_FIELDS: usize = 6;
    let families = Plan::new(maze).expect("the engine accepts the maze").families;
    let has_coins = maze.tiles().kinds().any(|tile| tile.properties().is_used_once());
    if maze.guarantees(Guarantees::NO_KEYS) && !has_coins && families <= MOST_PLAIN_FAMILIES {
        return 0;
    }
    // Where the fields know every rule but the keys, that engine is nearly sure to win.
    let for_fields = if has_coins || maze.guarantees(Guarantees::PLAIN_WALKING) { FOR_FIELDS } else { 1 };
    (maze.shape().len() * (for_fields + families / 8)) as u64
}

pub(super) fn best(maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    ModeSearch::new(maze, start, true, budget)?.best(with_route)
}

pub(super) fn earliest(maze: &Maze, start: Cell, times: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    ModeSearch::new(maze, start, false, budget)?.earliest(times)
}
