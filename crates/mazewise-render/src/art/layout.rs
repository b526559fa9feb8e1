//! How large the map is drawn, where it lies, and its rulers.

use crate::ink::Ink;
use crate::mark::{Anchor, Mark, Point, Words};
use crate::scene::figure::Length;
use crate::scene::line::centre;
use mazewise_core::grid::{Area, Cell};

pub(super) struct ArtLayout {
    pub corner: Point,
    pub size: Point,
    /// A cell's width and height. They differ only where a long thin map would be too thin to see.
    pub cell: Point,
    view: Area,
}

impl ArtLayout {
    /// A smaller cell is a plain square of colour.
    const LEAST_DETAILED: f32 = 8.0;
    /// Below this side, solid cells are pale and square.
    const SMALL_CELL: f32 = 16.0;
    const LEAST_SIDE: f32 = 16.0;
    pub const MOST_SIDE: f32 = 1200.0;

    pub fn new(view: Area) -> Self {
        let [rows, columns] = view.sides();
        let counts = [columns as f32, rows as f32];
        let longest = counts[0].max(counts[1]);
        // A PNG has two pixels for each of these, so halves keep its cells equal.
        let cell = match (2.0 * Self::MOST_SIDE / longest).floor() / 2.0 {
            0.0 => Self::MOST_SIDE / longest,
            largest => largest.min((920.0 / longest).floor().clamp(16.0, 56.0)),
        };
        let cell =
            counts.map(|count| if cell < Self::LEAST_DETAILED { cell.max(Self::LEAST_SIDE / count) } else { cell });
        Self { corner: [0.0; 2], size: [0, 1].map(|axis| counts[axis] * cell[axis]), cell, view }
    }

    /// The shorter side of a cell.
    pub fn unit(&self) -> f32 {
        self.cell[0].min(self.cell[1])
    }

    pub fn is_detailed(&self) -> bool {
        self.unit() >= Self::LEAST_DETAILED
    }

    pub fn is_small(&self) -> bool {
        self.unit() < Self::SMALL_CELL
    }

    /// The side of an icon that must be found however small the cells are.
    pub fn landmark(&self) -> f32 {
        Length::LANDMARK.at(self.unit())
    }

    /// From cells to pixels.
    pub fn place(&self, point: Point) -> Point {
        let first = [self.view.first.column, self.view.first.row];
        [0, 1].map(|axis| self.corner[axis] + (point[axis] - first[axis] as f32) * self.cell[axis])
    }

    pub fn cell_at(&self, point: Point) -> Cell {
        let [column, row] = [0, 1].map(|axis| ((point[axis] - self.corner[axis]) / self.cell[axis]) as u32);
        Cell::new(self.view.first.row + row, self.view.first.column + column)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.place(centre(cell))
    }

    pub fn top_left(&self, cell: Cell) -> Point {
        self.place([cell.column as f32, cell.row as f32])
    }

    /// Numbers the columns and rows, at round intervals that leave room to read them.
    pub fn rulers(&self, first: u32) -> Vec<Mark> {
        let gap = if self.is_detailed() { 0.0 } else { 6.0 };
        let mut marks = Vec::new();
        let Area { first: from, last: to } = self.view;
        for (axis, [begin, count]) in [[from.column, to.column + 1], [from.row, to.row + 1]].into_iter().enumerate() {
            let room = 12.0 + 7.0 * count.to_string().len() as f32;
            let mut intervals = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
            let interval = intervals.find(|&cells| cells as f32 * self.cell[axis] >= room).unwrap_or(count);
            for number in (begin + first..count + first).filter(|number| number % interval == 0) {
                let [x, y] = self.centre(Cell::new(number - first, number - first));
                let (at, anchor) = match axis {
                    0 => ([x, self.corner[1] - 13.0 - gap], Anchor::Middle),
                    _ => ([self.corner[0] - 9.0 - gap, y], Anchor::End),
                };
                marks.push(Words::new(number.to_string(), at, 10.5, Ink::Faint).anchored(anchor));
            }
        }
        marks
    }
}
