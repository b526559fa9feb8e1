//! Proofs that need no search. If every action can be undone, or if every game must end, no player can be stuck.

use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::rules::{self, State};
use crate::search::state_astar::Optimistic;
use crate::time::NEVER;

/// Whether the walker can always get back to the start, no worse off, and so do from there all that it could at first.
pub(super) fn can_undo_everything(maze: &Maze, start: Cell) -> bool {
    let spends_nothing = Guarantees::NO_RESOURCES | Guarantees::KEYS_ARE_KEPT | Guarantees::MORE_IS_BETTER;
    maze.guarantees(Guarantees::PLAIN_WALKING | Guarantees::FREE_WAITING | spends_nothing) && can_return(maze, start)
}

/// Whether every game ends, because fire or a trap comes for good to every cell that the walker could be on. Only a
/// shield that comes back could then keep it alive.
pub(super) fn always_ends(maze: &Maze, start: Cell, budget: &Budget) -> Result<bool, Limit> {
    let has_closings = maze.world.schedule.as_ref().is_some_and(|schedule| schedule.has_closings);
    if !has_closings || maze.settings().shield_respawn && !maze.guarantees(Guarantees::NO_SHIELD) {
        return Ok(false);
    }
    let Some(optimistic) = Optimistic::new(maze, start, budget)? else { return Ok(false) };
    let stage = maze.settings().body.last_stage() as u8;
    let size = maze.settings().body.smallest();
    for cell in optimistic.enterable.cells().chain([start]) {
        budget.spend_overhead(size as usize)?;
        if rules::closing_time(maze, &State { cell, stage, ..State::default() }) == NEVER {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the smallest body fits on `start`, clear of traps and doors.
fn can_return(maze: &Maze, start: Cell) -> bool {
    let size = maze.settings().body.smallest();
    let body = maze.shape().body(start, size);
    maze.tiles().is_harmless(start, size)
        && maze.locks().door_cells.iter().all(|doors| doors.find(body, true).is_none())
}

/// A smaller body can copy a larger one's route, except that it may leave shut a door that the larger opened in
/// passing, and then be unable to cut that door's corner. So an earlier state is stuck whenever a later one is.
pub(super) fn smaller_is_better(maze: &Maze) -> bool {
    let needs =
        Guarantees::LOCAL_MOVES | Guarantees::NO_OTHER_STATE | Guarantees::FREE_WAITING | Guarantees::NO_TIMED_TRAPS;
    maze.guarantees(needs)
        && (maze.guarantees(Guarantees::STRAIGHT_MOVES) || maze.guarantees(Guarantees::KEYS_ARE_KEPT))
}
