//! Turns a drawn line into a patrol's path, one cell a tick.

use super::outline::{Contour, cell_at};
use crate::action::Action;
use crate::grid::{Cell, Shape};

/// A patrol goes round a polygon, and there and back along a line. `None` if it leaves the map.
pub(super) fn path(outline: &Contour, shape: Shape) -> Option<Vec<Cell>> {
    let mut path = vec![cell_at(outline.points[0], shape)?];
    for [from, to] in outline.edges() {
        walk(cell_at(from, shape)?, cell_at(to, shape)?, &mut path);
    }
    if path.first() != path.last() {
        path.extend(path.clone().into_iter().rev().skip(1));
    }
    path.truncate((path.len() - 1).max(1));
    Some(path)
}

/// Adds the cells after `from`, up to `to`, keeping as near the straight line as four moves can.
fn walk(from: Cell, to: Cell, path: &mut Vec<Cell>) {
    let (rows, columns) = (u64::from(from.row.abs_diff(to.row)), u64::from(from.column.abs_diff(to.column)));
    let vertical = if to.row < from.row { Action::Up } else { Action::Down };
    let horizontal = if to.column < from.column { Action::Left } else { Action::Right };
    let mut cell = from;
    while cell != to {
        let (down, across) = (u64::from(from.row.abs_diff(cell.row)), u64::from(from.column.abs_diff(cell.column)));
        cell = cell.after(if (2 * down + 1) * columns < (2 * across + 1) * rows { vertical } else { horizontal });
        path.push(cell);
    }
}
