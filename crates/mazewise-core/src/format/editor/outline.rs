//! Shapes, and which cells they take.

use std::ops::{Range, RangeInclusive};

use crate::action::Action;
use crate::grid::{Bits, Cell, Shape};

/// x and y.
pub(super) type Vertex = [f64; 2];

/// A shape drawn freehand often strays a little into the next cell. This much, in cells, doesn't count.
pub(super) const SLACK: f64 = 0.125;

#[derive(Clone, Debug)]
pub(super) struct Contour {
    /// At least one.
    pub points: Vec<Vertex>,
    /// An area, rather than a line or a point.
    pub closed: bool,
}

impl Contour {
    pub fn rectangle([width, height]: Vertex) -> Self {
        Self { points: vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]], closed: true }
    }

    /// A rectangle whose corners are the quarters of an ellipse of this size.
    pub fn rounded(size: Vertex, ellipse: Vertex) -> Self {
        let mut points = Vec::new();
        for (quarter, sides) in (0..).zip([[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]) {
            for step in 16 * quarter..=16 * quarter + 16 {
                let (y, x) = (f64::from(step) * std::f64::consts::TAU / 64.0).sin_cos();
                let along = |axis: usize, part: f64| {
                    (part + 1.0) * ellipse[axis] / 2.0 + sides[axis] * (size[axis] - ellipse[axis])
                };
                points.push([along(0, x), along(1, y)]);
            }
        }
        points.dedup();
        Self { points, closed: true }
    }

    pub fn mapped(&self, map: impl Fn(Vertex) -> Vertex) -> Self {
        Self { points: self.points.iter().copied().map(map).collect(), closed: self.closed }
    }

    /// The top left and bottom right of the box around it.
    pub fn bounds(&self) -> [Vertex; 2] {
        [f64::min, f64::max]
            .map(|pick| [0, 1].map(|axis| self.points.iter().map(|point| point[axis]).fold(f64::NAN, pick)))
    }

    pub fn centre(&self) -> Vertex {
        let [least, most] = self.bounds();
        [0, 1].map(|axis| (least[axis] + most[axis]) / 2.0)
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let last = self.points[self.points.len() - 1];
        let closing = [last, if self.closed { self.points[0] } else { last }];
        self.points.windows(2).map(|pair| [pair[0], pair[1]]).chain([closing])
    }

    /// A line or a point, in pieces: those that run along the edges of cells, and the rest.
    pub fn split_at_edges(&self) -> [Vec<Self>; 2] {
        let is_on_edge = |line: &Self| {
            let [a, b] = [line.points[0], line.points[1]];
            let is_near = |axis: usize| [a, b].iter().all(|end| (end[axis] - a[axis].round()).abs() <= SLACK);
            [0, 1].into_iter().any(|axis| is_near(axis) && (a[1 - axis] - b[1 - axis]).abs() > 2.0 * SLACK)
        };
        let pieces = self.edges().filter(|[a, b]| a != b).map(|ends| Self { points: ends.into(), closed: false });
        let (on_edges, rest): (Vec<_>, _) = pieces.partition(is_on_edge);
        if on_edges.is_empty() { [on_edges, vec![self.clone()]] } else { [on_edges, rest] }
    }

    /// Whether it is a line, or an area with no breadth.
    pub fn is_flat(&self) -> bool {
        let [least, most] = self.bounds();
        !self.closed || least[0] == most[0] || least[1] == most[1]
    }

    /// For a piece that runs along edges: the cell before each edge within the map, and the way across.
    pub fn fences(&self, shape: Shape) -> Vec<(Cell, Action)> {
        let [least, most] = self.bounds();
        let is_level = most[0] - least[0] > most[1] - least[1];
        let (along, lengths) =
            if is_level { (0, [shape.columns, shape.rows]) } else { (1, [shape.rows, shape.columns]) };
        let edge = least[1 - along].round();
        if edge < 1.0 || edge >= f64::from(lengths[1]) {
            return Vec::new();
        }
        let before = edge as u32 - 1;
        let fence =
            |at| if is_level { (Cell::new(before, at), Action::Down) } else { (Cell::new(at, before), Action::Right) };
        on_map((least[along] + SLACK).floor()..=(most[along] - SLACK).ceil() - 1.0, lengths[0]).map(fence).collect()
    }

    /// Adds the cells that it reaches into. An area too thin for that takes the cells that its edges lie in.
    pub fn cover(&self, cells: &mut Bits) {
        if let [point] = self.points[..] {
            cover_point(point, cells);
        } else if self.closed && self.cover_centres(cells) | self.cover_edges(cells, SLACK) {
            self.cover_thin_parts(cells);
        } else {
            // A thin area that only borders on the next cell stays out of it.
            let centre = self.centre();
            let nudge = if self.closed { 1e-7 } else { 0.0 };
            self.mapped(|point| [0, 1].map(|axis| point[axis] + (centre[axis] - point[axis]) * nudge))
                .cover_edges(cells, 0.0);
        }
    }

    /// Adds the cells under parts of the edges that are too far from any taken cell to have only strayed from it.
    fn cover_thin_parts(&self, cells: &mut Bits) {
        let (shape, mut thin) = (cells.shape, Vec::new());
        let turning = self.edges().map(|[a, b]| a[0] * b[1] - b[0] * a[1]).sum::<f64>().signum();
        for [a, b] in self.edges() {
            let (way, length) = ([b[0] - a[0], b[1] - a[1]], (b[0] - a[0]).hypot(b[1] - a[1]));
            let inwards = [-way[1], way[0]].map(|part| part / length * turning * 1e-6);
            let samples = (2.0 * length).ceil().min(4.0 * f64::from(shape.rows + shape.columns));
            for part in (0..samples as u32).map(|nth| (f64::from(nth) + 0.5) / samples) {
                let [x, y] = [0, 1].map(|axis| a[axis] + way[axis] * part + inwards[axis]);
                let around =
                    [-SLACK, SLACK].into_iter().flat_map(|right| [-SLACK, SLACK].map(|down| [x + right, y + down]));
                if !around.filter_map(|point| cell_at(point, shape)).any(|cell| cells.has(cell)) {
                    thin.push([x, y]);
                }
            }
        }
        thin.into_iter().for_each(|point| cover_point(point, cells));
    }

    /// Adds the cells whose centres are inside, and says whether there were any.
    pub fn cover_centres(&self, cells: &mut Bits) -> bool {
        let ([[_, top], [_, bottom]], mut any) = (self.bounds(), false);
        for row in on_map(top.floor()..=bottom, cells.shape.rows) {
            let y = f64::from(row) + 0.5;
            let crossing = |[a, b]: [Vertex; 2]| ((a[1] <= y) != (b[1] <= y)).then(|| x_at([a, b], y));
            let mut crossings: Vec<f64> = self.edges().filter_map(crossing).collect();
            crossings.sort_by(f64::total_cmp);
            for [left, right] in crossings.as_chunks().0 {
                any |= fill(cells, row, (left - 0.5).ceil()..=(right - 0.5).ceil() - 1.0);
            }
        }
        any
    }

    /// Adds the cells that an edge enters by more than `slack`, and says whether there were any.
    fn cover_edges(&self, cells: &mut Bits, slack: f64) -> bool {
        let reached = |least: f64, most: f64| match slack {
            0.0 => least.floor()..=most.floor(),
            _ => (least + slack).floor()..=(most - slack).ceil() - 1.0,
        };
        let mut any = false;
        for [a, b] in self.edges() {
            let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
            for row in on_map(reached(top, bottom), cells.shape.rows) {
                let band = [f64::from(row) + slack, f64::from(row) + 1.0 - slack];
                let [one, other] =
                    if top == bottom { [a[0], b[0]] } else { band.map(|y| x_at([a, b], y.clamp(top, bottom))) };
                any |= fill(cells, row, reached(one.min(other), one.max(other)));
            }
        }
        any
    }
}

fn x_at([a, b]: [Vertex; 2], y: f64) -> f64 {
    a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
}

fn on_map(span: RangeInclusive<f64>, length: u32) -> Range<u32> {
    *span.start() as u32..((span.end() + 1.0) as u32).min(length)
}

fn fill(cells: &mut Bits, row: u32, columns: RangeInclusive<f64>) -> bool {
    let columns = on_map(columns, cells.shape.columns);
    columns.clone().for_each(|column| cells.set(cells.shape.index(Cell { row, column }), true));
    !columns.is_empty()
}

pub(super) fn cover_point(point: Vertex, cells: &mut Bits) {
    if let Some(cell) = cell_at(point, cells.shape) {
        cells.set(cells.shape.index(cell), true);
    }
}

/// The cell that holds a point. The map's right and bottom edges belong to it too.
pub(super) fn cell_at([x, y]: Vertex, shape: Shape) -> Option<Cell> {
    let along = |at: f64, length: u32| (0.0..=f64::from(length)).contains(&at).then(|| (at as u32).min(length - 1));
    Some(Cell::new(along(y, shape.rows)?, along(x, shape.columns)?))
}
