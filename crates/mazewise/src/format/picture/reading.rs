//! One way to read a picture: which cells are floor, which are marks, and where the maze is.

use image::DynamicImage;

use super::colour::{Walls, mark, over_white};
use super::decode::each_row;
use super::hull::Hull;
use super::patches::{Patch, Patches, Touch};
use crate::error::Error;
use crate::grid::{Bits, Cell, Shape};

/// What is made of green and red.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    /// They are colours like any other.
    None,
    /// A dot or an arrow is a mark. A long stroke goes by its colour, since it may be a wall.
    Dots,
    /// And a long stroke is floor, since it may be somebody's route.
    DotsAndTrails,
}

pub(super) struct Reading {
    pub walls: Walls,
    pub open: Bits,
    /// The cells with a green mark's pixel, and those with a red one's.
    pub marks: [Bits; 2],
    /// Whether all that lies next to them is wall, as when a dark floor is taken for one.
    pub has_buried_marks: bool,
    pub has_strokes: bool,
    pub hull: Option<Hull>,
}

impl Reading {
    /// `side` pixels each way make a cell.
    pub fn new(image: &DynamicImage, walls: Walls, marks: Marks, side: u32) -> Result<Self, Error> {
        let pixels = Shape::new(image.height().into(), image.width().into())?;
        let mut solid = Bits::empty(pixels);
        let mut coloured = [Bits::empty(pixels), Bits::empty(pixels)];
        each_row(image, |y, row| {
            let mut index = pixels.index(Cell::new(y, 0));
            for run in row.chunk_by(|one, next| one == next) {
                let colour = over_white(run[0]);
                let paint = mark(colour).filter(|_| marks != Marks::None).map(|which| &mut coloured[which]);
                for plane in walls.include(colour).then_some(&mut solid).into_iter().chain(paint) {
                    (index..index + run.len()).for_each(|index| plane.set(index, true));
                }
                index += run.len();
            }
        });

        let other_walls = coloured.iter().fold(solid.clone(), Bits::without).count();
        let dots = [0, 1].map(|which| dots(&coloured[which], other_walls));
        let has_strokes = dots != coloured;
        let solid = if marks == Marks::DotsAndTrails { &coloured } else { &dots }.iter().fold(solid, Bits::without);
        let open = Bits::full(in_cells(pixels, side)?).without(&gathered(solid, side)?);
        let [green, red] = dots.map(|dots| gathered(dots, side));
        let marks = [green?, red?];

        let marked = marks[0].clone().with(&marks[1]);
        let beside = marked.clone().touching(3).combined(&open, |near, open| near & open).without(&marked);
        let has_buried_marks = marked.any() && !beside.any();
        Ok(Self { walls, hull: Hull::find(&open), open, marks, has_buried_marks, has_strokes })
    }

    pub fn has_marks(&self) -> bool {
        self.marks.iter().any(Bits::any)
    }

    pub fn is_puzzle(&self) -> bool {
        self.hull.as_ref().is_some_and(Hull::is_puzzle)
    }
}

/// The pixels of one colour that are marks.
fn dots(coloured: &Bits, other_walls: usize) -> Bits {
    let shape = coloured.shape;
    let pixels = shape.rows as usize * shape.columns as usize;
    // A hedge maze's green or a brick wall's red is too much to be a mark.
    if !coloured.any() || coloured.count() > (pixels / 5).max(4) {
        return Bits::empty(shape);
    }
    let is_dot = |patch: &Patch| {
        let length = u64::from(patch.bounds.longer_side());
        let is_small = 4 * length <= u64::from(shape.rows.max(shape.columns));
        length <= 6 || length * length <= patch.cells * if is_small { 12 } else { 2 }
    };
    let patches = Patches::new(coloured, Touch::ByCornersToo);
    // Where the walls have this colour, a loose piece of one is no mark either.
    let strokes: u64 = patches.all.iter().filter(|patch| !is_dot(patch)).map(|patch| patch.cells).sum();
    patches.bits(shape, |patch| is_dot(&patches.all[patch]) && strokes <= other_walls as u64)
}

fn in_cells(pixels: Shape, side: u32) -> Result<Shape, Error> {
    Shape::new(pixels.rows.div_ceil(side).into(), pixels.columns.div_ceil(side).into())
}

/// One pixel is enough for its cell, so that no route crosses a thin line.
pub(super) fn gathered(pixels: Bits, side: u32) -> Result<Bits, Error> {
    if side == 1 {
        return Ok(pixels);
    }
    Ok(Bits::of(in_cells(pixels.shape, side)?, pixels.cells().map(|at| Cell::new(at.row / side, at.column / side))))
}
