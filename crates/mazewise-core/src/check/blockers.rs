//! Guesses which one wall, trap or pulse shuts the walker in. A wrong guess costs only a search.
//!
//! ```text
//!   S . # . T      1 is likeliest: it touches both the walker's side and the target's.
//!   . . 1 . .      2 touches only the walker's, and could help only a walker that changes.
//!   2 # # # #
//! ```

use super::approach::Approach;
use crate::budget::{Budget, Limit, Table};
use crate::grid::flood::Flood;
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze, Tile};

/// How many doors or tiles are tried, likeliest first.
pub(super) const MOST_TRIES: usize = 48;

/// Each is all that stops some move out of the walker's reach.
pub(super) fn likely_blockers(maze: &Maze, approach: &Approach, budget: &Budget) -> Result<Vec<Cell>, Limit> {
    let shape = maze.shape();
    let size = maze.settings().body.smallest();
    let _lease = budget.lease_planes(shape, 5 + Flood::PLANES)?;
    let mut clear = maze.tiles().harmless();
    let is_always_on = |tile: &Tile| matches!(tile.ground(), Tile::Pulse(beats) if !beats.contains(&false));
    for (pulse, _) in maze.tiles().specials_that(is_always_on) {
        clear.set(shape.index(pulse), false);
    }

    let far_side = far_side(maze, approach, &clear);
    let mut frontier = approach.within.clone().touching(3).without(&approach.within);
    let beside_far_side = far_side.clone().touching(3);
    if maze.guarantees(Guarantees::STEADY) && size == 1 {
        frontier = frontier.combined(&beside_far_side, |frontier, beside| frontier & beside);
    }
    let target = approach.targets.iter().copied().min_by_key(|target| target.manhattan(approach.nearest));
    let target = target.unwrap_or(approach.nearest);

    let mut ranked = Table::new(budget);
    for cell in frontier.cells().filter(|&cell| shape.holds(cell, size)) {
        budget.spend_overhead(size as usize)?;
        let mut blockers = shape.body(cell, size).cells().filter(|&covered| !clear.has(covered));
        if let (Some(blocker), None) = (blockers.next(), blockers.next()) {
            let has_move = |side: &Bits| {
                let mut moves = maze.settings().diagonals.moves().iter().map(|&action| cell.after(action));
                side.has(cell) || moves.any(|next| shape.contains(next) && side.has(next))
            };
            ranked.push((!has_move(&approach.within), !has_move(&far_side), cell.manhattan(target), blocker))?;
        }
    }
    budget.spend_overhead(4 * ranked.len())?;
    ranked.sort_unstable();

    let mut likely = Vec::new();
    for &(.., blocker) in ranked.iter() {
        if likely.len() < MOST_TRIES && !likely.contains(&blocker) {
            likely.push(blocker);
        }
    }
    Ok(likely)
}

/// The cells out of the walker's reach from which it might get to a target.
fn far_side(maze: &Maze, approach: &Approach, clear: &Bits) -> Bits {
    let ground = if maze.guarantees(Guarantees::NO_SHIELD) { clear } else { &maze.tiles().open };
    let ground = ground.clone().fitting(maze.settings().body.smallest()).without(&approach.within);
    let mut flood = Flood::new(maze.shape(), approach.targets, !maze.guarantees(Guarantees::STRAIGHT_MOVES));
    flood.spread(&ground);
    flood.reached
}
