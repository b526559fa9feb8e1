//! A route whose rules are a script's, in the terms that a picture needs.

use std::sync::Arc;

use crate::grid::Cell;
use crate::language::Message;
use crate::maze::Maze;
use crate::route::Trace;
use crate::search::Earliest;

#[derive(Clone, Debug)]
pub struct Story {
    /// Only its walls and its ends mean anything.
    pub maze: Maze,
    /// Row by row, the symbol of each cell that is neither floor, a wall nor an end, or else a space.
    pub symbols: Arc<[char]>,
    pub caption: Message,
    pub is_failure: bool,
    pub trace: Option<Trace>,
    /// The earliest times, if the picture is about where the walker can get to.
    pub reach: Option<Earliest>,
    /// The name of each field but the walker's cell, and its value at each step.
    pub fields: Vec<(String, Vec<String>)>,
    /// The label of each kind of thing that the script draws, and the cells that have one at each step.
    pub things: Vec<(String, Vec<Vec<Cell>>)>,
}

impl Story {
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        Some(self.symbols[cell.row as usize * self.maze.columns() as usize + cell.column as usize])
            .filter(|&it| it != ' ')
    }
}
