//! The few kinds of mark that every picture is made of.

use std::fmt;
use std::sync::Arc;

use super::ink::Paint;
use mazewise_core::maze::Backdrop;

/// Rightwards, then downwards.
pub(crate) type Point = [f32; 2];

/// The point that is `part` of the way from one point to another.
pub(crate) fn mix(from: Point, to: Point, part: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
}

pub(crate) fn distance(from: Point, to: Point) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Fill(Outline, Paint),
    /// With round ends and joins. `dash` is the length of a dash and of a gap, or 0 for a solid line.
    Stroke {
        outline: Outline,
        paint: Paint,
        width: f32,
        dash: f32,
    },
    Words(Words),
    /// One icon, drawn around the origin in a square of side [`Mark::ICON`], at each of `centres`.
    Stamps {
        icon: Vec<Mark>,
        centres: Vec<Point>,
        side: f32,
    },
    /// A picture, stretched over a rectangle.
    Image {
        corner: Point,
        size: Point,
        image: Arc<Backdrop>,
    },
    /// Rows of plain squares that fill a rectangle, for cells too small to draw.
    Mosaic {
        corner: Point,
        size: Point,
        columns: usize,
        paints: Vec<Paint>,
    },
}

impl Mark {
    pub const ICON: f32 = 100.0;
}

/// One line of text. `at` is halfway up its capitals.
#[derive(Clone, Debug)]
pub(crate) struct Words {
    pub text: String,
    pub at: Point,
    pub size: f32,
    pub paint: Paint,
    pub bold: bool,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Words {
    pub fn new(text: impl Into<String>, at: Point, size: f32, paint: impl Into<Paint>) -> Self {
        Self { text: text.into(), at, size, paint: paint.into(), bold: false, anchor: Anchor::Start }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn anchored(self, anchor: Anchor) -> Mark {
        Mark::Words(Self { anchor, ..self })
    }

    pub fn baseline(&self) -> f32 {
        self.at[1] + 0.36 * self.size
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    /// A control point, then the end.
    Bend(Point, Point),
    Curve(Point, Point, Point),
    Close,
}

/// Any number of shapes. It prints as SVG path data.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline(pub Vec<Segment>);

impl Outline {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn lines(mut self, points: &[Point]) -> Self {
        let segment = |(nth, &point)| if nth == 0 { Segment::Move(point) } else { Segment::Line(point) };
        self.0.extend(points.iter().enumerate().map(segment));
        self
    }

    pub fn bend(mut self, control: Point, end: Point) -> Self {
        self.0.push(Segment::Bend(control, end));
        self
    }

    pub fn closed(mut self) -> Self {
        self.0.push(Segment::Close);
        self
    }

    pub fn polygon(self, points: &[Point]) -> Self {
        self.lines(points).closed()
    }

    /// A line through `points` whose corners are rounded over `radius`, or as much of it as there is room for.
    pub fn rounded_lines(mut self, points: &[Point], radius: f32) -> Self {
        self.0.extend(points.first().map(|&first| Segment::Move(first)));
        for &[before, corner, after] in points.array_windows() {
            let towards = |other| mix(corner, other, (radius / distance(corner, other)).min(0.5));
            let turn =
                (corner[0] - before[0]) * (after[1] - corner[1]) - (corner[1] - before[1]) * (after[0] - corner[0]);
            if turn.abs() > 0.01 * distance(before, corner) * distance(corner, after) {
                self.0.extend([Segment::Line(towards(before)), Segment::Bend(corner, towards(after))]);
            } else if distance(before, after) < distance(before, corner).max(distance(corner, after)) {
                self.0.push(Segment::Line(corner));
            }
        }
        self.0.extend(points.last().map(|&last| Segment::Line(last)));
        self
    }

    pub fn rectangle(self, [left, top]: Point, [width, height]: Point, radius: f32) -> Self {
        let right = left + width;
        let bottom = top + height;
        if radius == 0.0 {
            return self.polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]]);
        }
        let first = [left + radius, top];
        let mut outline = self.lines(&[first]);
        for [reach, corner, end] in [
            [[right - radius, top], [right, top], [right, top + radius]],
            [[right, bottom - radius], [right, bottom], [right - radius, bottom]],
            [[left + radius, bottom], [left, bottom], [left, bottom - radius]],
            [[left, top + radius], [left, top], first],
        ] {
            outline.0.extend([Segment::Line(reach), Segment::Bend(corner, end)]);
        }
        outline.closed()
    }

    pub fn circle(mut self, [x, y]: Point, radius: f32) -> Self {
        const HANDLE: f32 = 0.5523;
        self.0.push(Segment::Move([x + radius, y]));
        for [cos, sin] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            let turned = |out: f32, on: f32| [x + radius * (out * cos - on * sin), y + radius * (out * sin + on * cos)];
            self.0.push(Segment::Curve(turned(1.0, HANDLE), turned(HANDLE, 1.0), turned(0.0, 1.0)));
        }
        self.closed()
    }

    pub fn fill(self, paint: impl Into<Paint>) -> Mark {
        Mark::Fill(self, paint.into())
    }

    pub fn stroke(self, paint: impl Into<Paint>, width: f32) -> Mark {
        self.dashed(paint, width, 0.0)
    }

    pub fn dashed(self, paint: impl Into<Paint>, width: f32, dash: f32) -> Mark {
        Mark::Stroke { outline: self, paint: paint.into(), width, dash }
    }
}

/// Rounds a length to what can be seen, so that it prints briefly.
pub(crate) fn brief(length: f32) -> f32 {
    (length * 100.0).round() / 100.0 + 0.0
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for segment in &self.0 {
            let (letter, points): (_, &[Point]) = match *segment {
                Segment::Move(to) => ("M", &[to]),
                Segment::Line(to) => ("L", &[to]),
                Segment::Bend(control, to) => ("Q", &[control, to]),
                Segment::Curve(first, second, to) => ("C", &[first, second, to]),
                Segment::Close => ("Z", &[]),
            };
            f.write_str(letter)?;
            for (nth, &length) in points.as_flattened().iter().enumerate() {
                write!(f, "{}{}", if nth == 0 { "" } else { " " }, brief(length))?;
            }
        }
        Ok(())
    }
}
