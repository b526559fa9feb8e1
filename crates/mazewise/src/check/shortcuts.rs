//! Where nothing that the walker does is for good, most of the checker's questions need no search.

use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};

/// Whether the walker can always get back to the start, no worse off, and so do from there all that it could at first.
pub(super) fn can_undo_everything(maze: &Maze, start: Cell) -> bool {
    let spends_nothing = Guarantees::NO_GAUGES | Guarantees::KEYS_ARE_KEPT | Guarantees::MORE_IS_BETTER;
    maze.guarantees(Guarantees::PLAIN_WALKING | Guarantees::FREE_WAITING | spends_nothing) && can_return(maze, start)
}

/// Whether the smallest body fits on `start`, clear of traps and doors.
pub(super) fn can_return(maze: &Maze, start: Cell) -> bool {
    let size = maze.settings().body.smallest();
    let body = maze.shape().body(start, size);
    maze.tiles().is_harmless(start, size)
        && maze.locks().door_cells.iter().all(|doors| doors.find(body, true).is_none())
}
