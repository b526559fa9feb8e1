//! A level's `costs`: a table of numbers, with a line for each row of the map.

use super::lines::{is_space, words};
use super::spelling;
use super::toml_value::Value;
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::{Maze, MazeBuilder, Tile};

pub(super) fn read(value: Value, builder: MazeBuilder) -> Result<MazeBuilder, Error> {
    let text = value.text().map_err(|_| value.expected(message!("level-want-costs")))?;
    let shape = builder.tiles.shape();
    let at = |word: &str, error: Error| {
        value.locate_at(error, value.offset_within(word.as_ptr().addr() - text.as_ptr().addr()))
    };
    let size = || message!("level-fix-costs", rows = shape.rows, columns = shape.columns);
    let mut rows = Vec::new();
    for (row, line) in (0..).zip(text.lines().filter(|line| !line.chars().all(is_space))) {
        let count = words(line).count();
        if row == shape.rows {
            return Err(at(line, Error::new(message!("level-costs-rows"), size())));
        } else if count != shape.columns as usize {
            return Err(at(line, Error::new(message!("level-costs-row", count = count), size())));
        }
        let read_cost = |(column, (_, word)): (u32, (usize, &str))| {
            let not_a_number = |_| told!("level-not-cost", "level-fix-not-cost", word = word);
            let cost: f64 = word.parse().map_err(|error| at(word, not_a_number(error)))?;
            let matters = cost != f64::INFINITY && builder.tiles.open.has(Cell::new(row, column));
            match Tile::bad_cost(cost).filter(|_| matters) {
                Some((message, help)) => Err(at(word, Error::new(message, help))),
                None => Ok(cost),
            }
        };
        rows.push((0..).zip(words(line)).map(read_cost).collect::<Result<Vec<_>, _>>()?);
    }
    builder.costs(rows).map_err(|error| value.locate(error))
}

/// `None` if the maze has no such table.
pub(super) fn written(maze: &Maze) -> Option<String> {
    let table = maze.tiles().cost_table.as_ref()?;
    let mut text = String::from("'''\n");
    for cell in maze.shape().cells() {
        text += &spelling::real(table.get(maze.shape().index(cell)));
        text.push(if cell.column + 1 == maze.columns() { '\n' } else { ' ' });
    }
    Some(text + "'''")
}
