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

pub(super) fn accepts(maze: &Maze) -> bool {
    let has_openings = maze.world.schedule.as_ref().is_some_and(|schedule| schedule.last_opening > 0);
    let is_point = maze.settings().body.sizes == [1];
    maze.guarantees(NEEDS) && is_point && !has_openings && kinds::are_few(maze) && Plan::new(maze).is_some()
}

/// Keys are left to an engine that can go by way of them, unless links or slides make its measuring slow.
pub(super) fn suits(maze: &Maze) -> bool {
    maze.guarantees(Guarantees::NO_KEYS) || !maze.guarantees(Guarantees::LOCAL_MOVES)
}

pub(super) fn best(maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    ModeSearch::new(maze, start, true, budget)?.best(with_route)
}

pub(super) fn earliest(maze: &Maze, start: Cell, times: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    ModeSearch::new(maze, start, false, budget)?.earliest(times)
}
