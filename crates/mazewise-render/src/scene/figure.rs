//! The few kinds of figure that lie over the map. A painter can draw each of these, and needs to know no more.

use super::icons::Icon;
use super::look::Level;
use super::moments::Moment;
use crate::ink::{Ink, Paint};
use crate::mark::Point;
use mazewise_core::grid::Cell;

/// On tiny cells, this many things of a kind are drawn large enough to find. More are left at their true size.
pub(super) const MOST_LANDMARKS: usize = 40;

pub(crate) struct FigureLayer<'a> {
    pub shown: Shown,
    pub figure: Figure<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shown {
    Always,
    /// Only where cells are large enough for icons.
    Near,
    /// Only in the still picture.
    Still,
}

/// Points are in cells, from the map's top left corner.
pub(crate) enum Figure<'a> {
    /// The icons of the cells' looks at this level.
    Tiles(Level),
    Stamps {
        sprite: Badge,
        centres: Vec<Point>,
    },
    Lines {
        pen: FigurePen,
        ends: Vec<[Point; 2]>,
    },
    /// A sprite for each cycle, on the entry for the time. It glides to a cell beside it, and jumps to any other.
    Movers {
        sprite: Badge,
        cycles: &'a [Vec<Cell>],
    },
    /// A sprite for each piece, which glides from one of its cells to the next. The still picture has each at its first.
    Pieces {
        sprite: Badge,
        pieces: Vec<Piece>,
    },
    /// Strokes along the scene's line. `ink` is for its arrowheads, and for its cells where it is too dense to stroke.
    Route {
        strokes: Vec<Stroke>,
        ink: Ink,
    },
    /// On the scene's line, the one of `sprites` that `pick` gives for the moment. The still picture has none.
    Walker {
        sprites: Vec<Badge>,
        pick: Box<dyn Fn(Moment) -> usize + 'a>,
    },
}

/// Something that events move: each cell that it is on, after how many events. On none, it is gone.
pub(crate) struct Piece(pub Vec<(usize, Option<Cell>)>);

impl Piece {
    pub fn cell(&self, moment: Option<Moment>) -> Option<Cell> {
        let events = moment.map_or(0, |moment| moment.events);
        self.0[self.0.partition_point(|stop| stop.0 <= events) - 1].1
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.0[self.0.len() - 1].1
    }
}

/// What is drawn around a point: a frame, then icons.
pub(crate) struct Badge {
    pub frame: Option<BodyFrame>,
    pub icons: Vec<Icon>,
    /// The side of each icon.
    pub side: Length,
}

/// A rounded square, without what hangs over the map's edge.
#[derive(Clone, Copy)]
pub(crate) struct BodyFrame {
    /// In cells, how far it reaches before its point (up, left) and after it (down, right).
    pub reach: [f32; 2],
    pub fill: Option<Paint>,
    pub pen: FigurePen,
}

#[derive(Clone, Copy)]
pub(crate) struct FigurePen {
    pub paint: ZoomPaint,
    pub width: Length,
    /// The length of a dash and of a gap, or 0 for a solid line.
    pub dash: Length,
}

/// A paint for where cells are large enough for icons, and one for where they aren't.
#[derive(Clone, Copy)]
pub(crate) struct ZoomPaint {
    pub near: Paint,
    pub far: Paint,
}

impl ZoomPaint {
    pub fn even(paint: impl Into<Paint>) -> Self {
        let paint = paint.into();
        Self { near: paint, far: paint }
    }
}

/// One pass of a pen along the route.
pub(crate) struct Stroke {
    pub paint: ZoomPaint,
    /// Its width, in widths of the line.
    pub weight: f32,
    /// The parts of the line that it covers, each as the places of its first and last point.
    pub stretches: Vec<[u32; 2]>,
    pub role: FigureRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FigureRole {
    /// Drawn behind the walker.
    Trail,
    /// The same, but a painter may leave it out to save time.
    Trim,
    /// Drawn ahead of the walker, by a painter whose reader can move through time.
    Preview,
}

/// So many cells, but at least so many pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Length {
    pub cells: f32,
    pub pixels: f32,
}

impl Length {
    pub const ZERO: Self = Self::pixels(0.0);
    pub const CELL: Self = Self { cells: 1.0, pixels: 0.0 };
    /// The side of an icon that must be found however small the cells are.
    pub const LANDMARK: Self = Self { cells: 1.0, pixels: 24.0 };

    pub const fn pixels(pixels: f32) -> Self {
        Self { cells: 0.0, pixels }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { cells: factor * self.cells, pixels: factor * self.pixels }
    }

    /// In pixels, where a cell's side is `unit` of them.
    pub fn at(self, unit: f32) -> f32 {
        (self.cells * unit).max(self.pixels)
    }
}

/// Whether a mover glides from one to the other.
pub(crate) fn are_neighbours(one: Cell, other: Cell) -> bool {
    one.row.abs_diff(other.row) <= 1 && one.column.abs_diff(other.column) <= 1
}
