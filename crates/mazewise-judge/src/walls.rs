//! Patterns of wall that every format uses.

use std::ops::RangeInclusive;

use crate::dice::Dice;
use crate::sketch::{FLOOR, Sketch, WALL};
use mazewise_core::grid::Cell;

/// Straight walls, which leave gaps of every width between them.
pub(crate) fn stretches(sketch: &mut Sketch, dice: &mut Dice) {
    let size = sketch.size;
    for _ in 0..dice.within(1..=size / 2 + 1) {
        let (row, column, length) = (dice.below(size), dice.below(size), dice.within(1..=size / 2 + 1));
        let (height, width) = dice.pick(&[(length, 1), (1, length)]);
        sketch.fill(row..row + height, column..column + width, WALL);
    }
}

/// Walls across the map, `lane` rows apart, with a gap at the left and the right in turn.
pub(crate) fn snake(sketch: &mut Sketch, rows: RangeInclusive<u32>, lane: u32, gap: u32, left_first: bool) {
    for (nth, row) in rows.step_by(lane as usize + 1).enumerate() {
        let columns = if (nth % 2 == 0) == left_first { gap..sketch.size } else { 0..sketch.size - gap };
        sketch.fill(row..row + 1, columns, WALL);
    }
}

/// Square rooms of side `width`, joined by a depth-first walk and by a few more doors.
pub(crate) fn labyrinth(sketch: &mut Sketch, width: u32, dice: &mut Dice) {
    let (size, pitch) = (sketch.size, width + 1);
    let rooms = (size - 1) / pitch + 1;
    for line in (1..rooms).map(|room| room * pitch - 1) {
        sketch.fill(line..line + 1, 0..size, WALL);
        sketch.fill(0..size, line..line + 1, WALL);
    }
    let mut seen = vec![false; rooms as usize * rooms as usize];
    let index = |room: Cell| (room.row * rooms + room.column) as usize;
    let mut walk = vec![Cell::new(0, 0)];
    while let Some(&room) = walk.last() {
        seen[index(room)] = true;
        let mut choices: Vec<_> = neighbours(room, rooms).collect();
        if choices.is_empty() || !dice.chance(4) {
            choices.retain(|&next| !seen[index(next)]);
        }
        if choices.is_empty() {
            walk.pop();
            continue;
        }
        let next = dice.pick(&choices);
        let [top, left] = <[u32; 2]>::from(room.max(next)).map(|at| at * pitch);
        let door = if dice.chance(70) { width } else { dice.within(1..=width) };
        match room.row == next.row {
            true => sketch.fill(top..top + door, left - 1..left, FLOOR),
            false => sketch.fill(top - 1..top, left..left + door, FLOOR),
        }
        walk.push(next);
    }
}

pub(crate) fn neighbours(cell: Cell, size: u32) -> impl Iterator<Item = Cell> {
    let Cell { row, column } = cell;
    let around = [[row.wrapping_sub(1), column], [row + 1, column], [row, column.wrapping_sub(1)], [row, column + 1]];
    around.into_iter().map(Cell::from).filter(move |next| next.row < size && next.column < size)
}

/// Clears a random path that only ever nears the goal, and returns it.
pub(crate) fn dig(sketch: &mut Sketch, dice: &mut Dice) -> Vec<Cell> {
    let (mut cell, goal) = (sketch.start, sketch.goal);
    let towards = |from: u32, to: u32| if from < to { from + 1 } else { from - 1 };
    let mut path = vec![cell];
    while cell != goal {
        let (rows, columns) = (cell.row.abs_diff(goal.row), cell.column.abs_diff(goal.column));
        match dice.below(rows + columns) < rows {
            true => cell.row = towards(cell.row, goal.row),
            false => cell.column = towards(cell.column, goal.column),
        }
        path.push(cell);
    }
    path.iter().for_each(|&cell| sketch.set(cell, FLOOR));
    path
}
