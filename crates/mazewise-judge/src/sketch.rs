//! A contest maze while it is being drawn.

use std::ops::Range;

use crate::dice::Dice;
use crate::{Instance, Problem};
use mazewise_core::error::Error;
use mazewise_core::format::Format;
use mazewise_core::grid::Cell;
use mazewise_core::maze::Maze;
use mazewise_core::search::Solver;

pub(crate) const FLOOR: u8 = b'.';
pub(crate) const WALL: u8 = b'#';
pub(crate) const TRAP: u8 = b'X';
pub(crate) const SHIELD: u8 = b'%';

pub(crate) struct Sketch {
    format: Format,
    pub size: u32,
    pub ticks: u64,
    pub start: Cell,
    pub goal: Cell,
    tiles: Vec<u8>,
}

impl Sketch {
    /// All floor, with the ends `inset` cells in from opposite corners.
    pub fn new(format: Format, size: u32, ticks: u64, inset: u32) -> Self {
        let [start, goal] = [inset, size - 1 - inset].map(|at| Cell::new(at, at));
        Self { format, size, ticks, start, goal, tiles: vec![FLOOR; size as usize * size as usize] }
    }

    /// Row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.size as usize + cell.column as usize
    }

    pub fn get(&self, cell: Cell) -> u8 {
        self.tiles[self.index(cell)]
    }

    pub fn set(&mut self, cell: Cell, tile: u8) {
        let index = self.index(cell);
        self.tiles[index] = tile;
    }

    /// Fills the part of a rectangle that lies on the map.
    pub fn fill(&mut self, rows: Range<u32>, columns: Range<u32>, tile: u8) {
        for row in rows.start..rows.end.min(self.size) {
            (columns.start..columns.end.min(self.size)).for_each(|column| self.set(Cell::new(row, column), tile));
        }
    }

    /// Turns about `percent` of the floor into `tile`.
    pub fn scatter(&mut self, tile: u8, percent: u32, dice: &mut Dice) {
        self.tiles.iter_mut().filter(|old| **old == FLOOR && dice.chance(percent)).for_each(|old| *old = tile);
    }

    /// The cells whose row and column add up to `sum`. No route from corner to corner can miss them all.
    pub fn diagonal(&self, sum: u32) -> Vec<Cell> {
        let last = self.size - 1;
        (sum.saturating_sub(last)..=sum.min(last)).map(|row| Cell::new(row, sum - row)).collect()
    }

    pub fn fill_diagonal(&mut self, sum: u32, tile: u8) {
        self.diagonal(sum).into_iter().for_each(|cell| self.set(cell, tile));
    }

    /// Clears the cells within `radius` of the start and of the goal.
    pub fn clear_ends(&mut self, radius: u32) {
        for end in [self.start, self.goal] {
            let around = |at: u32| at - radius..at + radius + 1;
            self.fill(around(end.row), around(end.column), FLOOR);
        }
    }

    /// Swaps each cell with its `image`, which must be a mirroring.
    pub fn mirror(&mut self, image: impl Fn(Cell) -> Cell) {
        let size = self.size;
        for cell in (0..size).flat_map(|row| (0..size).map(move |column| Cell::new(row, column))) {
            let (from, to) = (self.index(cell), self.index(image(cell)));
            if from < to {
                self.tiles.swap(from, to);
            }
        }
        (self.start, self.goal) = (image(self.start), image(self.goal));
    }

    pub fn maybe_transpose(&mut self, dice: &mut Dice) {
        if dice.chance(50) {
            self.mirror(|cell| Cell::new(cell.column, cell.row));
        }
    }

    pub fn instance(&self) -> Instance {
        let mut cells = self.tiles.clone();
        match self.format {
            Format::Shrink => cells.iter_mut().for_each(|tile| *tile = if *tile == FLOOR { b'+' } else { b'*' }),
            Format::Rest => (cells[self.index(self.goal)], cells[self.index(self.start)]) = (b'T', b'S'),
            _ => {}
        }
        Instance { size: [self.size as usize; 2], numbers: vec![self.ticks], cells, ..Instance::default() }
    }

    /// The least time, if there is a route.
    pub fn time(&self, problem: &Problem) -> Result<Option<u64>, Error> {
        // The reader of contest mazes is quicker than that of problems, and takes larger maps.
        let maze: Maze = problem.write(&[self.instance()]).parse()?;
        let solution = Solver::new(&maze).solve_time()?;
        if let mazewise_core::Status::Limit(_) = solution.status() {
            return Err(Error::new("the maze is too large to solve with the free memory", "give a smaller size"));
        }
        Ok(solution.time().and_then(|time| time.ticks()))
    }
}
