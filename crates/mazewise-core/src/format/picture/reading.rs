//! One way to read a picture, and the evidence for it: its walls, its marks, its ends and the way between them.

use image::DynamicImage;

use super::colour::{Walls, mark, over_white};
use super::decode::each_row;
use super::ends::{self, Ends, Told};
use super::hull::Hull;
use super::patches::{Patch, Patches, Touch};
use super::ruling::unruled;
use crate::error::Error;
use crate::grid::{Area, Bits, Cell, Shape};
use crate::language::Message;
use crate::maze::{MazeBuilder, Tiles};

/// What is made of green, red and blue.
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
    /// What it takes for the walls, and the flag that says so. `None` if the caller has said.
    pub meaning: Option<Message>,
    pub open: Bits,
    /// The cells of wall or of floor, whichever are fewer.
    pub lesser_part: usize,
    pub has_strokes: bool,
    pub was_ruled: bool,
    pub hull: Option<Hull>,
    pub ends: Ends,
    /// Both are on floor, and it has no `fault`.
    pub has_ends: bool,
    /// The steps between them.
    pub length: Option<u64>,
    /// A sign that it is wrong, and the fix.
    pub fault: Option<[Message; 2]>,
}

impl Reading {
    pub fn new(
        image: &DynamicImage,
        walls: Walls,
        marks: Marks,
        told: &Told,
        meaning: Option<Message>,
    ) -> Result<Self, Error> {
        let pixels = Shape::new(image.height().into(), image.width().into())?;
        let mut solid = Bits::empty(pixels);
        let mut coloured = [(); 3].map(|()| Bits::empty(pixels));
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
        let [green, red, blue] = coloured.each_ref().map(|colour| dots(colour, other_walls));
        let has_strokes = [&green, &red, &blue].into_iter().ne(&coloured);
        let dots = with_blue([green, red], &blue, told);
        let solid = if marks == Marks::DotsAndTrails { &coloured[..] } else { &dots }.iter().fold(solid, Bits::without);
        let marked = Patches::new(&dots[0].clone().with(&dots[1]), Touch::ByCornersToo);
        let mut solid = without_outlines(solid, &marked);
        let ruling = if told.threshold.is_none() { unruled(&mut solid) } else { Some(false) };
        let is_buried = |patch: usize| {
            let own = marked.bits(pixels, |other| other == patch);
            marked.all[patch].cells >= 16 && !own.clone().touching(5).without(&own).without(&solid).any()
        };
        let fault = if ruling.is_none() {
            Some([message!("level-grid-lines"), message!("level-fix-grid-lines")])
        } else {
            let buried = [message!("level-buried-mark"), message!("level-fix-buried-mark")];
            (0..marked.all.len().min(4)).any(is_buried).then_some(buried)
        };

        let mut open = Bits::full(in_cells(pixels, told.side)?).without(&gathered(solid, told.side)?);
        let [start, goal] = dots.map(|dots| gathered(dots, told.side));
        let lesser_part = open.count().min(Bits::full(open.shape).without(&open).count());
        let hull = Hull::find(&open);
        let ends = ends::find(&mut open, &[start?, goal?], hull.as_ref(), told);
        let has_ends = fault.is_none() && ends.cells.iter().all(|end| end.is_some_and(|end| open.holds(end)));
        let length = steps(&open, ends.cells).filter(|_| has_ends);
        let stray = [message!("level-stray-colour"), message!("level-fix-stray-colour")];
        let fault = fault.or((has_ends && has_strokes && ends.uses_openings && length.is_none()).then_some(stray));
        Ok(Self {
            meaning,
            open,
            lesser_part,
            has_strokes,
            was_ruled: ruling == Some(true),
            hull,
            ends,
            has_ends,
            length,
            fault,
        })
    }

    pub fn is_puzzle(&self) -> bool {
        self.hull.as_ref().is_some_and(Hull::is_puzzle)
    }

    pub fn is_walled(&self) -> bool {
        self.hull.as_ref().is_some_and(|hull| hull.is_walled() || hull.is_puzzle())
    }

    /// Whether the route between its ends is about as long in `other`. Blurred edges may make a little more difference.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_same =
            |nth: usize| self.ends.cells[nth].zip(other.ends.cells[nth]).is_some_and(|(a, b)| a.manhattan(b) < 9);
        let lengths = if is_same(0) && is_same(1) { other.length } else { steps(&other.open, self.ends.cells) };
        let Some((own, others)) = self.length.zip(lengths) else { return false };
        let near_walls = Bits::full(self.open.shape).without(&self.open).without(&other.open).touching(7);
        let differences = self.open.clone().combined(&other.open, |one, other| one ^ other);
        let is_blur = 20 * differences.clone().without(&near_walls).count() <= differences.count();
        other.length.is_some_and(|length| 4 * length.abs_diff(own) <= own)
            && own.abs_diff(others) * if is_blur { 6 } else { 30 } <= own
    }

    pub fn outcome(&self) -> Message {
        let outcome = self
            .length
            .map_or(message!("level-outcome-no-route"), |steps| message!("level-outcome-steps", steps = steps));
        match self.meaning.clone() {
            Some(meaning) => message!("level-if", meaning = meaning, outcome = outcome),
            None => outcome,
        }
    }
}

fn steps(open: &Bits, [start, goal]: [Option<Cell>; 2]) -> Option<u64> {
    let maze = MazeBuilder::from_tiles(Tiles::new(open.clone())).start(start?).goal(goal?).build().ok()?;
    crate::Solver::new(&maze).solve_time().ok()?.time()?.ticks()
}

/// Blue dots stand in for the marks that are missing, unless there are too many of them.
fn with_blue(mut marks: [Bits; 2], blue: &Bits, told: &Told) -> [Bits; 2] {
    let dots = Patches::new(blue, Touch::ByCornersToo);
    let missing = Vec::from_iter(marks.iter_mut().zip(told.ends).filter(|(mark, end)| !mark.any() && end.is_none()));
    if dots.all.len() <= missing.len() {
        (0..).zip(missing).for_each(|(nth, (mark, _))| *mark = dots.bits(blue.shape, |dot| dot == nth));
    }
    marks
}

/// An outline is a patch of wall that stands by itself, close round a mark.
fn without_outlines(solid: Bits, marks: &Patches) -> Bits {
    let marks = Vec::from_iter(marks.all.iter().map(|mark| mark.bounds).filter(|mark| mark.longer_side() > 3).take(4));
    if marks.is_empty() {
        return solid;
    }
    let walls = Patches::new(&solid, Touch::ByCornersToo);
    let rings = |wall: Area, mark: &Area| {
        wall.contains(mark.first) && wall.contains(mark.last) && wall.longer_side() < 2 * mark.longer_side()
    };
    walls.bits(solid.shape, |patch| !marks.iter().any(|mark| rings(walls.all[patch].bounds, mark)))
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
    let is_round = |patch: &Patch| u64::from(patch.bounds.longer_side()).pow(2) <= 2 * patch.cells && patch.cells > 9;
    let is_mark = |patch: &Patch| is_dot(patch) && (strokes == 0 || strokes <= other_walls as u64 && is_round(patch));
    patches.bits(shape, |patch| is_mark(&patches.all[patch]))
}

fn in_cells(pixels: Shape, side: u32) -> Result<Shape, Error> {
    Shape::new(pixels.rows.div_ceil(side).into(), pixels.columns.div_ceil(side).into())
}

/// One pixel is enough for its cell, so that no route crosses a thin line.
fn gathered(pixels: Bits, side: u32) -> Result<Bits, Error> {
    if side == 1 {
        return Ok(pixels);
    }
    Ok(Bits::of(in_cells(pixels.shape, side)?, pixels.cells().map(|at| Cell::new(at.row / side, at.column / side))))
}
