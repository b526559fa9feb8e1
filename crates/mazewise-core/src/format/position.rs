//! Ways to say where something is, and how a map's own units lie over its cells.

use crate::grid::Cell;

/// Where a [`Loader`](crate::Loader) puts the start or a goal. A cell converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Position {
    /// A row and a column.
    Cell(Cell),
    /// An object of a map from an editor, by its name, class or a property's value; or a symbol of a text map.
    Named(String),
    /// An x and a y in the units of the map's [`Frame`].
    Xy([f64; 2]),
}

impl<T: Into<Cell>> From<T> for Position {
    fn from(cell: T) -> Self {
        Self::Cell(cell.into())
    }
}

/// Where the cells lie in a map's own units: metres for ROS, pixels for Tiled and LDtk, and cells for the rest.
///
/// ```
/// # use mazewise_core as mazewise;
/// let frame = mazewise::Frame { corner: [-1.0, 2.0], right: [0.5, 0.0], down: [0.0, -0.5] };
/// assert_eq!(frame.centre([0, 1]), [-0.25, 1.75]);
/// assert_eq!(frame.cell_at([-0.4, 1.9]), Some([0, 1].into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The x and y of the map's top left corner.
    pub corner: [f64; 2],
    /// What x and y gain from one column to the next.
    pub right: [f64; 2],
    /// What they gain from one row to the next.
    pub down: [f64; 2],
}

impl Frame {
    /// For a map with no units of its own: x is the column, and y the row.
    pub const CELLS: Self = Self { corner: [0.0; 2], right: [1.0, 0.0], down: [0.0, 1.0] };

    /// The x and y of the middle of `cell`.
    pub fn centre(&self, cell: impl Into<Cell>) -> [f64; 2] {
        let [row, column] = <[u32; 2]>::from(cell.into()).map(|at| f64::from(at) + 0.5);
        [0, 1].map(|axis| self.corner[axis] + column * self.right[axis] + row * self.down[axis])
    }

    /// The cell that holds a point, unless it is above the map or left of it. A point on an edge belongs to the cell
    /// with the greater x or y.
    pub fn cell_at(&self, point: [f64; 2]) -> Option<Cell> {
        /// Of a cell, so that rounding can't decide which side of an edge a point is on.
        const NUDGE: f64 = 1e-9;
        let count = |step: [f64; 2]| {
            let along = (point[0] - self.corner[0]) * step[0] + (point[1] - self.corner[1]) * step[1];
            let steps = along / (step[0] * step[0] + step[1] * step[1]) + NUDGE.copysign(step[0] + step[1]);
            (0.0..f64::from(u32::MAX)).contains(&steps).then_some(steps as u32)
        };
        Some(Cell::new(count(self.down)?, count(self.right)?))
    }

    /// A cell's width and height.
    pub(super) fn cell_size(&self) -> [f64; 2] {
        [self.right, self.down].map(|[x, y]| x.hypot(y))
    }
}
