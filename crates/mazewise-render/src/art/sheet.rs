//! The paper around the map: the heading above it and the legend below.

use super::layout::ArtLayout;
use crate::font::Font;
use crate::ink::Ink;
use crate::mark::{Anchor, Mark, Outline, Point, Words};
use crate::scene::Scene;
use crate::scene::legend::Swatch;
use crate::strings::shortened;
use mazewise_core::language::Language;

/// Who draws the letters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lettering {
    /// The viewer, which has fonts for any script.
    Viewer,
    /// This library, with its one font.
    Own,
}

pub(super) struct Sheet {
    pub size: Point,
    pub marks: Vec<Mark>,
    pub language: Language,
    lettering: Lettering,
    commentary_top: f32,
}

const MARGIN: f32 = 28.0;
const LEAST_WIDTH: f32 = 480.0;

impl Sheet {
    /// Also moves the map of `layout` to its place.
    pub fn new(scene: &Scene, layout: &mut ArtLayout, lettering: Lettering, animated: bool) -> Self {
        let gutter = 6.0 + 7.0 * scene.shape.rows.to_string().len() as f32;
        let width = (layout.size[0] + 2.0 * (MARGIN + gutter / 2.0) + 8.0).max(LEAST_WIDTH).ceil();
        // The one font has no Chinese.
        let language = if lettering == Lettering::Own { Language::English } else { scene.language };
        let mut sheet = Self { size: [width, MARGIN], marks: Vec::new(), language, lettering, commentary_top: 0.0 };
        // A title spelled out in code points would be worse than none.
        if sheet.spelled(scene.title) == scene.title {
            sheet.add_paragraph(scene.title, Words::new("", [0.0; 2], 21.0, Ink::Text).bold(), 2);
        }
        sheet.add_paragraph(&scene.caption.text(language), Words::new("", [0.0; 2], 14.5, Ink::Faint), 8);
        layout.corner = [((width - layout.size[0] + gutter) / 2.0).round(), (sheet.size[1] + 36.0).round()];
        sheet.commentary_top = layout.corner[1] + layout.size[1] + 30.0;
        sheet.size[1] = sheet.commentary_top + if animated { 58.0 } else { 2.0 };
        sheet.add_legend(scene, layout);
        sheet.size[1] = (sheet.size[1] + MARGIN + 6.0).ceil();
        sheet.marks.insert(0, Outline::new().rectangle([0.0; 2], sheet.size, 0.0).fill(Ink::Paper));
        sheet
    }

    /// The walker's state, and the latest event.
    pub fn commentary(&self, [status, latest]: &[String; 2]) -> Vec<Mark> {
        let line = |text: &str, words: Words| {
            let text = self.lines(text, &words, 1).concat();
            Words { text, ..words }.anchored(Anchor::Start)
        };
        let status = line(status, Words::new("", [MARGIN, self.commentary_top], 14.0, Ink::Text).bold());
        vec![status, line(latest, Words::new("", [MARGIN, self.commentary_top + 23.0], 13.0, Ink::Faint))]
    }

    fn spelled(&self, text: &str) -> String {
        if self.lettering == Lettering::Own { Font::new(true).spelled(text) } else { text.into() }
    }

    /// Breaks `text` into at most `most` lines, between words where it can.
    fn lines(&self, text: &str, style: &Words, most: usize) -> Vec<String> {
        let font = Font::new(style.bold);
        let text = self.spelled(text);
        let mut lines = Vec::new();
        let mut rest = text.as_str();
        while !rest.is_empty() && lines.len() < most {
            let mut room = (self.size[0] - 2.0 * MARGIN) / style.size;
            let overflow = rest.char_indices().find(|&(_, symbol)| {
                room -= font.advance(symbol);
                room < 0.0
            });
            // Chinese has no spaces, and may break before any character but its punctuation.
            let is_break = |&(at, symbol): &(usize, char)| at > 0 && matches!(symbol, '一'..='鿿');
            let end = overflow.map_or(rest.len(), |(end, symbol)| {
                let chinese = rest[..end + symbol.len_utf8()].char_indices().rfind(is_break).map(|(at, _)| at);
                rest[..end].rfind(' ').max(chinese).unwrap_or(end)
            });
            let is_cut = end < rest.len() && lines.len() + 1 == most;
            lines.push(format!("{}{}", &rest[..end], if is_cut { "…" } else { "" }));
            rest = rest[end..].trim_start();
        }
        lines
    }

    fn add_paragraph(&mut self, text: &str, style: Words, most_lines: usize) {
        for text in self.lines(text, &style, most_lines) {
            let at = [MARGIN, self.size[1] + style.size / 2.0];
            self.marks.push(Words { text, at, ..style }.anchored(Anchor::Start));
            self.size[1] += 1.45 * style.size;
        }
    }

    fn add_legend(&mut self, scene: &Scene, layout: &ArtLayout) {
        const ICON: f32 = 24.0;
        const SIZE: f32 = 12.5;
        let font = Font::new(false);
        let mut left = MARGIN;
        for entry in &scene.legend {
            let label = shortened(&self.spelled(&entry.label.text(self.language)), 32);
            let width = ICON + 6.0 + SIZE * font.width(&label);
            if left > MARGIN && left + width > self.size[0] - MARGIN {
                left = MARGIN;
                self.size[1] += ICON + 7.0;
            }
            let square = |paint| vec![Outline::new().rectangle([-30.0; 2], [60.0; 2], 0.0).fill(paint)];
            let icon = match entry.swatch {
                Some(Swatch::Solid(paint)) if layout.is_small() || scene.backdrop.is_some() => square(paint),
                Some(Swatch::Speck(paint)) if !layout.is_detailed() => square(paint),
                _ => scene.marks(entry.sign.into()),
            };
            let middle = self.size[1];
            self.marks.push(Mark::Stamps { icon, centres: vec![[left + ICON / 2.0, middle]], side: ICON });
            self.marks.push(Words::new(label, [left + ICON + 6.0, middle], SIZE, Ink::Text).anchored(Anchor::Start));
            left += width + 18.0;
        }
    }
}
