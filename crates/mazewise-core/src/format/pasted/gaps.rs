//! A maze with no marks is entered by one gap in its outer wall, and left by the other.

use crate::error::Error;
use crate::format::draft::Draft;
use crate::grid::{Bits, Cell};
use crate::maze::Tile;

/// The middle of each run of floor along the map's edge, in reading order. `None` unless most of the edge is wall.
pub(super) fn in_border(open: &Bits) -> Option<Vec<Cell>> {
    let [bottom, right] = [open.shape.rows - 1, open.shape.columns - 1];
    let mut ring: Vec<Cell> = ((0..right).map(|column| Cell::new(0, column)))
        .chain((0..bottom).map(|row| Cell::new(row, right)))
        .chain((1..=right).rev().map(|column| Cell::new(bottom, column)))
        .chain((1..=bottom).rev().map(|row| Cell::new(row, 0)))
        .collect();
    if bottom < 2 || right < 2 || 3 * ring.iter().filter(|&&cell| open.has(cell)).count() > ring.len() {
        return None;
    }
    let wall = ring.iter().position(|&cell| !open.has(cell)).unwrap_or(0);
    ring.rotate_left(wall);
    let runs = ring.split(|&cell| !open.has(cell)).filter(|run| !run.is_empty());
    let mut gaps: Vec<Cell> = runs.map(|run| run[run.len() / 2].min(run[(run.len() - 1) / 2])).collect();
    gaps.sort_unstable();
    Some(gaps)
}

/// Gives the map the ends that it lacks, if there is just one gap for each.
pub(super) fn take_for_ends(gaps: &[Cell], draft: &mut Draft) -> Result<(), Error> {
    let builder = &mut draft.builder;
    let is_marked = |gap: &&Cell| builder.starts.contains(gap) || builder.goals.contains(gap);
    let spare: Vec<Cell> = gaps.iter().filter(|gap| !is_marked(gap)).copied().collect();
    let (start, goal) = match (builder.starts.first().copied(), builder.goals.is_empty(), &spare[..]) {
        (None, true, &[first, second]) => (Some(first), Some(second)),
        (None, false, &[only]) => (Some(only), None),
        (Some(_), true, &[only]) => (None, Some(only)),
        _ => return Ok(()),
    };
    let tile = |cell: Cell| builder.tiles.get(builder.tiles.shape().index(cell));
    let is_bare = |cell: &&Cell| *tile(**cell).ground() == Tile::Floor && tile(**cell).own_cost() == 1.0;
    if let Some(cell) = spare.iter().find(|cell| !is_bare(cell) && builder.tiles.plain_cells() > spare.len()) {
        let message = message!("level-gap-symbol", cell = *cell);
        return Err(Error::new(message, message!("level-fix-gap-symbol")));
    }
    builder.starts = Vec::from_iter(builder.starts.first().copied().or(start));
    builder.goals.extend(goal);
    for (end, cell) in [(message!("level-start"), start), (message!("level-goal"), goal)] {
        draft.notes.extend(cell.map(|cell| message!("level-note-gap", end = end, cell = cell)));
    }
    Ok(())
}
