//! The size of a map, and the one index that its bit planes and tables share.

use super::{Area, Cell};
use crate::action::Action;
use crate::error::Error;

/// Rows are padded on the right and the map is padded above and below, so each of a cell's eight
/// neighbours has an index too, and searches need no edge tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: u32,
    pub columns: u32,
    /// Words in a row. Odd, so that the cells of a column don't all share a few cache sets.
    pub words: usize,
}

impl Shape {
    pub const MOST_SIDE: u64 = 100_000;
    /// With padding, every index still fits in 32 bits.
    /// With 32 bits, the bytes of a search's tables must still be countable.
    pub const MOST_CELLS: u64 = if usize::BITS < 64 { 4096 * 4096 } else { 2_500_000_000 };
    pub const PADDING_ROWS: usize = 2;

    pub fn new(rows: u64, columns: u64) -> Result<Self, Error> {
        if rows == 0 || columns == 0 {
            return Err(told!("error-map-empty", "fix-map-empty"));
        }
        if rows.max(columns) > Self::MOST_SIDE || rows * columns > Self::MOST_CELLS {
            let [side, cells] = [Self::MOST_SIDE, Self::MOST_CELLS];
            return Err(told!(
                "error-map-large",
                "fix-map-large",
                rows = rows,
                columns = columns,
                side = side,
                cells = cells,
                square = cells.isqrt()
            ));
        }
        Ok(Self { rows: rows as u32, columns: columns as u32, words: (columns as usize / 64 + 1) | 1 })
    }

    /// The difference in index between a cell and the one below it.
    #[inline]
    pub fn stride(self) -> usize {
        self.words * 64
    }

    /// The length of a table with an entry for each index.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "the padding is always there")]
    pub fn len(self) -> usize {
        (self.rows as usize + 2 * Self::PADDING_ROWS) * self.stride()
    }

    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        (cell.row as usize + Self::PADDING_ROWS) * self.stride() + cell.column as usize
    }

    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let (index, stride) = (index as u32, self.stride() as u32);
        Cell::new(index / stride - Self::PADDING_ROWS as u32, index % stride)
    }

    /// What each of the eight moves adds to an index, wrapping.
    pub fn offsets(self) -> [usize; 8] {
        std::array::from_fn(|index| {
            let [down, right] = Action::ALL[index].offset();
            (down as isize * self.stride() as isize + right as isize) as usize
        })
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Area { first: Cell::new(0, 0), last: Cell::new(self.rows - 1, self.columns - 1) }.cells()
    }

    /// The part of the map that a body at `cell` covers.
    pub fn body(self, cell: Cell, size: u32) -> Area {
        let (before, after) = Area::reach(size);
        Area {
            first: Cell::new(cell.row.saturating_sub(before), cell.column.saturating_sub(before)),
            last: Cell::new((cell.row + after).min(self.rows - 1), (cell.column + after).min(self.columns - 1)),
        }
    }

    /// Whether a body at `cell` lies wholly on the map.
    pub fn holds(self, cell: Cell, size: u32) -> bool {
        let (before, after) = Area::reach(size);
        let holds = |at: u32, length: u32| at >= before && at < length.saturating_sub(after);
        holds(cell.row, self.rows) && holds(cell.column, self.columns)
    }
}
