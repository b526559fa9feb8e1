//! Paints the route's strokes, and arrowheads for its direction.

use super::figures::LINES_A_PIECE;
use super::{Art, Between};
use crate::ink::Ink;
use crate::mark::{Mark, Outline, Point, distance, mix};
use crate::scene::figure::{Figure, FigureRole, Stroke};

/// On tiny cells, a line of more points would blot out the map, so it only colours its cells.
const MOST_POINTS_STROKED: usize = 20_000;
/// Trim is half of a long route's cost.
const MOST_POINTS_TRIMMED: usize = 1000;
const MOST_ARROWS: usize = 150;

impl Art<'_> {
    /// The ink for the route's cells, if it is too dense to stroke.
    pub(super) fn dense_route_ink(&self) -> Option<Ink> {
        if self.layout.is_detailed() || self.scene.line.points.len() <= MOST_POINTS_STROKED {
            return None;
        }
        self.scene.layers.iter().find_map(|layer| match layer.figure {
            Figure::Route { ink, .. } => Some(ink),
            _ => None,
        })
    }

    /// The route as far as the walker is at `time`, or all of it.
    pub(super) fn route(&self, strokes: &[Stroke], ink: Ink, time: Option<Between>) -> Vec<Mark> {
        let line = &self.scene.line;
        let along = time.map_or((line.points.len() - 1) as f32, |time| self.along(time));
        if along == 0.0 || self.dense_route_ink().is_some() {
            return Vec::new();
        }
        let tip = (along.fract() > 0.0).then(|| line.point(along));
        let walked = line.points[..=along as usize].iter().copied().chain(tip);
        let points: Vec<_> = walked.map(|point| self.layout.place(point)).collect();
        // Drawn as if cells were never very small, so that the line stays easy to see.
        let unit = self.layout.unit();
        let width = line.width * unit.max((3.0 * unit).clamp(17.0, 24.0));
        let drawn = strokes.iter().filter(|stroke| match stroke.role {
            FigureRole::Trail => true,
            FigureRole::Trim => line.points.len() <= MOST_POINTS_TRIMMED,
            FigureRole::Preview => false,
        });
        let mut marks: Vec<_> = drawn.flat_map(|stroke| self.route_stroke(stroke, &points, width)).collect();
        marks.push(self.arrows(&points, (1.35 * width).max(4.5)).fill(ink));
        marks
    }

    /// The part of `stroke` that lies among `points`.
    fn route_stroke(&self, stroke: &Stroke, points: &[Point], width: f32) -> Vec<Mark> {
        let paint = self.shade(stroke.paint);
        let radius = 0.3 * self.layout.unit();
        let clipped = stroke.stretches.iter().map(|ends| ends.map(|end| (end as usize).min(points.len() - 1)));
        let stretches = clipped.filter(|[from, to]| from < to).map(|[from, to]| &points[from..=to]);
        let mut outlines = Vec::new();
        // Pieces overlap, which would show in a thin paint.
        if paint.percent <= 50 {
            outlines.push(stretches.fold(Outline::new(), |outline, stretch| outline.rounded_lines(stretch, radius)));
        } else {
            for stretch in stretches {
                for first in (0..stretch.len() - 1).step_by(LINES_A_PIECE) {
                    let piece = &stretch[first..stretch.len().min(first + LINES_A_PIECE + 2)];
                    outlines.push(Outline::new().rounded_lines(piece, radius));
                }
            }
        }
        outlines.into_iter().map(|outline| outline.stroke(paint, stroke.weight * width)).collect()
    }

    /// Arrowheads on the borders between cells, where no icon hides them.
    fn arrows(&self, points: &[Point], size: f32) -> Outline {
        let unit = self.layout.unit();
        let all = self.scene.line.points.len();
        let spacing = ((90.0 / unit) as usize).clamp(2, 160).max(all / MOST_ARROWS).min(all.div_ceil(4));
        let is_hidden = |&end: &Point| self.layout.is_detailed() && self.scene.hides_route(self.layout.cell_at(end));
        let moves = points.array_windows().filter(|&&[from, to]| distance(from, to) > 0.65 * unit);
        let moves = moves.filter(|ends| !ends.iter().any(is_hidden));
        let mut arrows = Outline::new();
        for &[from, to] in moves.skip((spacing - 1) / 2).step_by(spacing) {
            let [x, y] = mix(from, to, 0.5);
            let scale = size / distance(from, to);
            let [right, down] = [0, 1].map(|axis| (to[axis] - from[axis]) * scale);
            let corner = |ahead: f32, aside: f32| [x + ahead * right - aside * down, y + ahead * down + aside * right];
            arrows = arrows.polygon(&[corner(1.0, 0.0), corner(-0.7, 1.0), corner(-0.7, -1.0)]);
        }
        arrows
    }
}
