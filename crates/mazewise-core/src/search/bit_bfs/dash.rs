//! Tries for a route on which every move heads for the goal. No route beats one, and an open map usually has one.

use rustc_hash::FxHashSet;

use super::phases::Phase;
use crate::action::Action;
use crate::grid::Cell;
use crate::maze::Maze;

/// Its moves, in `phases` that leave no time out. It gives up after a few times the work of walking there.
pub(super) fn moves(maze: &Maze, phases: &[Phase], start: Cell, goal: Cell) -> Option<Vec<Action>> {
    // It looks at the whole body after each move, which for a large one costs more than the masks do.
    const LARGEST: u32 = 16;
    if phases[0].size > LARGEST {
        return None;
    }
    let upright = if goal.row < start.row { Action::Up } else { Action::Down };
    let sideways = if goal.column < start.column { Action::Left } else { Action::Right };
    let mut cell = start;
    let mut moves = Vec::new();
    let mut dead_ends = FxHashSet::default();
    while cell != goal {
        let time = phases[0].begins + moves.len() as u64;
        let size = phases[phases.partition_point(|phase| phase.ends <= time)].size;
        // The longer leg first, which keeps both ways open for longest.
        let mut ways = [(cell.row.abs_diff(goal.row), upright), (cell.column.abs_diff(goal.column), sideways)];
        ways.sort_by_key(|&(left, _)| std::cmp::Reverse(left));
        let leads_on = |&(left, way): &(u32, Action)| {
            left > 0 && !dead_ends.contains(&cell.after(way)) && maze.tiles().is_harmless(cell.after(way), size)
        };
        if let Some((_, way)) = ways.into_iter().find(leads_on) {
            moves.push(way);
            cell = cell.after(way);
        } else if dead_ends.len() < 100 + moves.len() {
            dead_ends.insert(cell);
            cell = cell.before(moves.pop()?);
        } else {
            return None;
        }
    }
    Some(moves)
}
