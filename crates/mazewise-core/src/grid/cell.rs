//! A cell, and the square that a body covers around it.

use std::fmt;

use crate::action::Action;

/// A place on the map, from 0, with row 0 at the top. It prints as `[row, column]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Counted downwards.
    pub row: u32,
    /// Counted rightwards.
    pub column: u32,
}

impl Cell {
    /// The cell at `[row, column]`.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// Past the top or left edge this wraps, so it is off the map like any other.
    #[doc(hidden)]
    pub fn after(self, action: Action) -> Self {
        let [down, right] = action.offset();
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
    }

    /// The cell from which move `action` leads here.
    pub(crate) fn before(self, action: Action) -> Self {
        self.after(action.opposite())
    }

    /// The two cells that a diagonal move from here to `to` passes between.
    pub(crate) fn sides(self, to: Self) -> [Self; 2] {
        [Self::new(self.row, to.column), Self::new(to.row, self.column)]
    }

    #[doc(hidden)]
    pub fn manhattan(self, other: Self) -> u64 {
        u64::from(self.row.abs_diff(other.row)) + u64::from(self.column.abs_diff(other.column))
    }
}

impl From<[u32; 2]> for Cell {
    fn from([row, column]: [u32; 2]) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for [u32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.column]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.column)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    /// How far a body of side `size` reaches before its cell (up, left) and after it (down, right).
    pub fn reach(size: u32) -> (u32, u32) {
        ((size - 1) / 2, size / 2)
    }

    /// The smallest that has all of `cells`, if there are any.
    pub fn around(cells: &[Cell]) -> Option<Self> {
        let rows = || cells.iter().map(|cell| cell.row);
        let columns = || cells.iter().map(|cell| cell.column);
        Some(Self {
            first: Cell::new(rows().min()?, columns().min()?),
            last: Cell::new(rows().max()?, columns().max()?),
        })
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.column..=self.last.column).contains(&cell.column)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row).flat_map(move |row| (first.column..=last.column).map(move |column| Cell { row, column }))
    }
}

impl Area {
    /// The smallest that has both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            first: Cell::new(self.first.row.min(other.first.row), self.first.column.min(other.first.column)),
            last: Cell::new(self.last.row.max(other.last.row), self.last.column.max(other.last.column)),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let is_before = |one: Self, other: Self| one.last.row < other.first.row || one.last.column < other.first.column;
        !is_before(self, other) && !is_before(other, self)
    }

    /// Its rows and columns.
    pub fn sides(self) -> [u32; 2] {
        [self.last.row - self.first.row + 1, self.last.column - self.first.column + 1]
    }

    pub fn longer_side(self) -> u32 {
        self.sides().into_iter().fold(0, u32::max)
    }

    pub fn size(self) -> u64 {
        self.sides().into_iter().map(u64::from).product()
    }
}
