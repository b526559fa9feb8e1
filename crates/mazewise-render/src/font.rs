//! The one font, which measures all text and draws the letters of PNG and GIF, the same on every machine.

use ttf_parser::{Face, OutlineBuilder};

use super::mark::{Anchor, Outline, Point, Segment, Words};

pub(super) struct Font(Face<'static>);

impl Font {
    pub fn new(bold: bool) -> Self {
        let file = if bold { dejavu::sans::bold() } else { dejavu::sans::regular() };
        Self(Face::parse(file, 0).expect("the built-in font is sound"))
    }

    /// In ems. What the font lacks is mostly East Asian, and so one em wide.
    pub fn advance(&self, symbol: char) -> f32 {
        let advance = self.0.glyph_index(symbol).and_then(|glyph| self.0.glyph_hor_advance(glyph));
        advance.map_or(1.0, |advance| f32::from(advance) / f32::from(self.0.units_per_em()))
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|symbol| self.advance(symbol)).sum()
    }

    /// `text`, with the code point of each character that the font lacks, so that names can still be told apart.
    pub fn spelled(&self, text: &str) -> String {
        let spell = |symbol: char| match self.0.glyph_index(symbol) {
            Some(_) => symbol.to_string(),
            None => format!("U+{:04X}", u32::from(symbol)),
        };
        text.chars().map(spell).collect()
    }

    pub fn outline(&self, words: &Words) -> Outline {
        let before = match words.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let origin = [words.at[0] - before * words.size * self.width(&words.text), words.baseline()];
        let mut pen = Pen { segments: Vec::new(), origin, scale: words.size / f32::from(self.0.units_per_em()) };
        for symbol in words.text.chars() {
            self.0.outline_glyph(self.0.glyph_index(symbol).unwrap_or_default(), &mut pen);
            pen.origin[0] += words.size * self.advance(symbol);
        }
        Outline(pen.segments)
    }
}

struct Pen {
    segments: Vec<Segment>,
    origin: Point,
    scale: f32,
}

impl Pen {
    fn point(&self, right: f32, up: f32) -> Point {
        [self.origin[0] + right * self.scale, self.origin[1] - up * self.scale]
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Move(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(self.point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.segments.push(Segment::Bend(self.point(x1, y1), self.point(x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.segments.push(Segment::Curve(self.point(x1, y1), self.point(x2, y2), self.point(x, y)));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
