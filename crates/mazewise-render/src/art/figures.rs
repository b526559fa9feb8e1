//! Paints the scene's layers.

use super::{Art, Between};
use crate::ink::Paint;
use crate::mark::{Mark, Outline, Point, mix};
use crate::scene::figure::{Badge, BodyFrame, Figure, FigurePen, Piece, Shown, ZoomPaint, are_neighbours};
use crate::scene::line::centre;
use crate::scene::moments::Moment;
use mazewise_core::grid::Cell;

/// A rasteriser is slow on one path that crosses each row of pixels many times, so a path has this many lines.
pub(super) const LINES_A_PIECE: usize = 256;

impl Art<'_> {
    /// The layers at `time`, or in the still picture.
    pub(super) fn layers(&self, time: Option<Between>) -> Vec<Mark> {
        let shown = self.scene.layers.iter().filter(|layer| match layer.shown {
            Shown::Always => true,
            Shown::Near => self.layout.is_detailed(),
            Shown::Still => time.is_none(),
        });
        shown.flat_map(|layer| self.figure(&layer.figure, time)).collect()
    }

    fn figure(&self, figure: &Figure, time: Option<Between>) -> Vec<Mark> {
        match figure {
            Figure::Tiles(level) => self.tiles(*level, time.map(Between::nearest)),
            Figure::Stamps { sprite, centres } => self.sprites(sprite, centres),
            Figure::Lines { pen, ends } => ends.chunks(LINES_A_PIECE).map(|ends| self.lines(*pen, ends)).collect(),
            Figure::Movers { sprite, cycles } => {
                let centres: Vec<_> = cycles.iter().map(|cycle| mover(cycle, time)).collect();
                self.sprites(sprite, &centres)
            }
            Figure::Pieces { sprite, pieces } => {
                let at = |piece: &Piece, moment: fn(Between) -> Moment| piece.cell(time.map(moment)).map(centre);
                let part = time.map_or(0.0, |time| time.part);
                let glide = |piece| {
                    at(piece, |time| time.from).map(|from| mix(from, at(piece, |time| time.to).unwrap_or(from), part))
                };
                self.sprites(sprite, &Vec::from_iter(pieces.iter().filter_map(glide)))
            }
            Figure::Route { strokes, ink } => self.route(strokes, *ink, time),
            Figure::Walker { sprites, pick } => {
                let Some(time) = time else { return Vec::new() };
                self.sprites(&sprites[pick(time.nearest())], &[self.scene.line.point(self.along(time))])
            }
        }
    }

    /// The walker's place in the scene's line.
    pub(super) fn along(&self, time: Between) -> f32 {
        let [from, to] = [time.from, time.to].map(|moment| self.scene.line.at[moment.visit] as f32);
        from + (to - from) * time.part
    }

    pub(super) fn shade(&self, shade: ZoomPaint) -> Paint {
        if self.layout.is_detailed() { shade.near } else { shade.far }
    }

    fn stroke(&self, outline: Outline, pen: FigurePen) -> Mark {
        let unit = self.layout.unit();
        outline.dashed(self.shade(pen.paint), pen.width.at(unit), pen.dash.at(unit))
    }

    fn lines(&self, pen: FigurePen, ends: &[[Point; 2]]) -> Mark {
        let mut outline = Outline::new();
        for line in ends {
            outline = outline.lines(&line.map(|end| self.layout.place(end)));
        }
        self.stroke(outline, pen)
    }

    fn sprites(&self, sprite: &Badge, centres: &[Point]) -> Vec<Mark> {
        let centres: Vec<_> = centres.iter().map(|&centre| self.layout.place(centre)).collect();
        let mut marks = Vec::new();
        if let Some(frame) = sprite.frame {
            for &centre in &centres {
                let outline = self.frame_outline(frame, centre);
                marks.extend(frame.fill.map(|fill| outline.clone().fill(fill)));
                marks.push(self.stroke(outline, frame.pen));
            }
        }
        let side = sprite.side.at(self.layout.unit());
        for &icon in &sprite.icons {
            marks.push(Mark::Stamps { icon: self.scene.marks(icon), centres: centres.clone(), side });
        }
        marks
    }

    fn frame_outline(&self, frame: BodyFrame, centre: Point) -> Outline {
        let layout = &self.layout;
        let [before, after] = frame.reach;
        let edge = |axis: usize, cells: f32| {
            let at = centre[axis] + cells * layout.cell[axis];
            at.clamp(layout.corner[axis], layout.corner[axis] + layout.size[axis])
        };
        let corner = [0, 1].map(|axis| edge(axis, -before));
        let size = [0, 1].map(|axis| edge(axis, after) - corner[axis]);
        Outline::new().rectangle(corner, size, 0.24 * layout.unit())
    }
}

/// Where a mover is at `time`, or where it starts.
fn mover(cycle: &[Cell], time: Option<Between>) -> Point {
    let Some(time) = time else { return centre(cycle[0]) };
    let from = *time.from.entry(cycle);
    let to = *time.to.entry(cycle);
    if are_neighbours(from, to) {
        mix(centre(from), centre(to), time.part)
    } else {
        centre(*time.nearest().entry(cycle))
    }
}
