//! Among routes that tie, prefers one with fewer turns.
//!
//! A search may return a staircase, or a line that wanders off and comes back. This pulls the route tight: it replaces a
//! stretch with one or two straight runs, wherever that is open and takes the same time.
//!
//! ```text
//! S─┐             S─────┐
//!   └─┐     →           │
//!     └─T               T
//! ```

use crate::action::Action;
use crate::grid::{Area, Bits, Cell};
use crate::maze::{Diagonals, Guarantees, Maze, Tile};
use crate::route::Route;

type Leg = (Action, u64);

/// In a maze of narrow passages there is nothing to gain, so it stops after this many more failures than successes.
const PATIENCE: u32 = 16;

pub(super) fn straightened(maze: &Maze, start: Cell, route: Route) -> Route {
    // Jump point search already gives long runs.
    let is_canonical = maze.settings().diagonals == Diagonals::Octile && maze.guarantees(Guarantees::EVEN_COSTS);
    let is_plain = maze.guarantees(Guarantees::STEADY | Guarantees::NO_KEYS) && maze.settings().body.sizes == [1];
    if route.runs().len() < 2 || is_canonical || !is_plain {
        return route;
    }
    let mut runs = route.into_runs();
    let (mut first, mut from, mut patience) = (0, start, PATIENCE);
    while first + 1 < runs.len() && patience > 0 {
        // The stretch doubles for as long as it can be replaced.
        let rest = runs.len() - first;
        let lengths = std::iter::successors(Some(rest.min(3)), |&length| (length < rest).then(|| rest.min(2 * length)));
        let shortcut = |length| Some((length, shortcut(maze, from, &runs[first..][..length])?));
        match shortcut(rest).or_else(|| lengths.map_while(shortcut).last()) {
            Some((length, pair)) => {
                // Emptied runs keep the places of the later ones.
                runs[first..][..length].fill((Action::Wait, 0));
                first += length - 2;
                runs[first..][..2].copy_from_slice(&pair);
                patience += 1;
            }
            None => patience -= 1,
        }
        from = end_of(from, runs[first]);
        first += 1;
    }
    Route::of_runs(runs)
}

fn end_of(from: Cell, (action, count): Leg) -> Cell {
    let [down, right] = action.offset();
    let moved = |at: u32, by: i32| at.wrapping_add_signed(by * count as i32);
    Cell::new(moved(from.row, down), moved(from.column, right))
}

/// Two runs, of which the first may be empty, that lead where `stretch` does and in the same time.
fn shortcut(maze: &Maze, from: Cell, stretch: &[Leg]) -> Option<[Leg; 2]> {
    // A shortcut has no more steps than this, so a stretch that doubles back is given up early.
    let has_diagonals = maze.settings().diagonals != Diagonals::None;
    let (mut to, mut steps) = (from, 0);
    for &run in stretch {
        (to, steps) = (end_of(to, run), steps + run.1);
        if steps
            > if has_diagonals {
                from.row.abs_diff(to.row).max(from.column.abs_diff(to.column)).into()
            } else {
                from.manhattan(to)
            }
        {
            return None;
        }
    }
    let [down, right] =
        [(from.row, to.row), (from.column, to.column)].map(|(from, to)| i64::from(to) - i64::from(from));
    let run = |down: i64, right: i64| {
        let heads = |action: &Action| action.offset() == [down.signum() as i32, right.signum() as i32];
        (Action::ALL.into_iter().find(heads).unwrap_or(Action::Wait), down.abs().max(right.abs()) as u64)
    };
    let slant = [down, right].map(|along| along.signum() * down.abs().min(right.abs()));
    let [one, other] = match has_diagonals {
        true => [run(slant[0], slant[1]), run(down - slant[0], right - slant[1])],
        false => [run(down, 0), run(0, right)],
    };
    let orders = if one.0 == stretch[0].0 { [[one, other], [other, one]] } else { [[other, one], [one, other]] };
    let tiles = maze.tiles();
    let has_only_walls = tiles.traps.is_none() && tiles.cost_table.is_none() && tiles.census().next().is_none();
    let pair = orders.into_iter().find(|pair| match has_only_walls && !has_diagonals {
        // Both ways have as many steps, so they take the same time.
        true => is_open(&tiles.open, from, pair[0]) && is_open(&tiles.open, end_of(from, pair[0]), pair[1]),
        false => time_of(maze, from, pair).is_some_and(|time| Some(time) == time_of(maze, from, stretch)),
    })?;
    Some(if pair[1].1 == 0 { [pair[1], pair[0]] } else { pair })
}

/// Whether a straight run meets no wall.
fn is_open(open: &Bits, from: Cell, run: Leg) -> bool {
    let to = end_of(from, run);
    let (first, last) = (from.min(to), from.max(to));
    if from.row == to.row {
        return open.find(Area { first, last }, false).is_none();
    }
    (open.shape.index(first)..=open.shape.index(last)).step_by(open.shape.stride()).all(|index| open.get(index))
}

/// The costs of the steps that take their cost, and of those that take √2 times it. `None` unless all that the runs touch
/// is bare floor.
pub fn time_of(maze: &Maze, from: Cell, runs: &[Leg]) -> Option<[f64; 2]> {
    let (tiles, shape) = (maze.tiles(), maze.shape());
    let is_bare = |cell: Cell| matches!(tiles.get(shape.index(cell)), Tile::Floor | Tile::Cost(_));
    let (mut cell, mut time) = (Some(from).filter(|&from| is_bare(from))?, [0.0; 2]);
    for action in runs.iter().flat_map(|&(action, count)| (0..count).map(move |_| action)) {
        let next = cell.after(action);
        let is_diagonal = next.row != cell.row && next.column != cell.column;
        let corners = [Cell::new(cell.row, next.column), Cell::new(next.row, cell.column)];
        if !is_bare(next) || is_diagonal && !corners.into_iter().all(is_bare) {
            return None;
        }
        time[usize::from(is_diagonal && maze.settings().diagonals == Diagonals::Octile)] +=
            tiles.cost(shape.index(next));
        cell = next;
    }
    Some(time)
}
