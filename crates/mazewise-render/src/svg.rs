//! A picture as SVG, whose words stay text.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::art::{Art, Lettering};
use super::file::Most;
use super::ink::{Ink, Paint};
use super::mark::{Anchor, Mark, Point, Words, brief};
use super::picture::Picture;
use super::scene::Scene;
use super::strings::{data_url, markup_text};
use mazewise_core::error::Error;

const MOST: Most = Most { what: "draw-svg", cells: 250_000, steps: 250_000, fix: "draw-fix-svg" };

impl Picture {
    /// An SVG document. Fails past 250,000 cells (500×500) or as many steps.
    pub fn svg(&self) -> Result<String, Error> {
        MOST.check(self)?;
        let mut svg = Svg::default();
        svg.document(&Scene::new(self)).expect("a string can be written to");
        Ok(svg.text)
    }
}

#[derive(Default)]
struct Svg {
    text: String,
}

/// The attributes that give `paint` to a fill or a stroke.
fn painted(part: &str, paint: Paint) -> String {
    let [red, green, blue] = paint.ink.rgb();
    let opacity = if paint.percent < 100 { format!(r#" {part}-opacity="{}""#, paint.opacity()) } else { String::new() };
    format!(r##"{part}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}

impl Svg {
    fn document(&mut self, scene: &Scene) -> fmt::Result {
        let art = Art::new(scene, Lettering::Viewer, false);
        let [width, height] = art.size();
        writeln!(
            self.text,
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" "#,
                r#"width="{0}" height="{1}" viewBox="0 0 {0} {1}" stroke-linecap="round" stroke-linejoin="round" "#,
                r#"font-family="'DejaVu Sans', Verdana, sans-serif">"#,
            ),
            width, height
        )?;
        writeln!(self.text, "<title>{}</title>", markup_text(scene.title))?;
        writeln!(self.text, "<desc>{}</desc>", markup_text(&scene.caption.text(scene.language)))?;
        for mark in art.background().iter().chain(&art.still()) {
            self.mark(mark)?;
        }
        writeln!(self.text, "</svg>")
    }

    fn mark(&mut self, mark: &Mark) -> fmt::Result {
        match mark {
            Mark::Fill(outline, _) | Mark::Stroke { outline, .. } if outline.0.is_empty() => Ok(()),
            Mark::Fill(outline, paint) => writeln!(self.text, r#"<path {} d="{outline}"/>"#, painted("fill", *paint)),
            Mark::Stroke { outline, paint, width, dash } => {
                let paint = painted("stroke", *paint);
                let width = brief(*width);
                let dash = if *dash > 0.0 { format!(r#" stroke-dasharray="{dash}""#) } else { String::new() };
                writeln!(self.text, r#"<path fill="none" {paint} stroke-width="{width}"{dash} d="{outline}"/>"#)
            }
            Mark::Words(words) => self.words(words),
            Mark::Stamps { icon, centres, .. } if centres.is_empty() || icon.is_empty() => Ok(()),
            Mark::Stamps { icon, centres, side } => self.stamps(icon, centres, *side),
            Mark::Image { corner: [x, y], size: [width, height], image } => {
                let frame = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none""#);
                writeln!(
                    self.text,
                    r#"<image {frame} style="image-rendering:pixelated" xlink:href="{}"/>"#,
                    data_url(image)
                )
            }
            Mark::Mosaic { corner, size, columns, paints } => self.mosaic(*corner, *size, *columns, paints),
        }
    }

    fn words(&mut self, words: &Words) -> fmt::Result {
        let [x, y, size] = [words.at[0], words.baseline(), words.size].map(brief);
        let weight = if words.bold { r#" font-weight="bold""# } else { "" };
        let anchor = match words.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let paint = painted("fill", words.paint);
        let text = markup_text(&words.text);
        writeln!(self.text, r#"<text x="{x}" y="{y}" font-size="{size}"{weight}{anchor} {paint}>{text}</text>"#)
    }

    /// An icon's id is a hash of it, so that pictures that share a web page or a notebook can't mix theirs up.
    fn stamps(&mut self, icon: &[Mark], centres: &[Point], side: f32) -> fmt::Result {
        let mut inner = Self::default();
        writeln!(inner.text, r#"transform="scale({})">"#, side / Mark::ICON)?;
        for mark in icon {
            inner.mark(mark)?;
        }
        let hash = inner.text.bytes().fold(0u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619));
        let opening = format!(r#"<defs><g id="i{hash:x}" "#);
        if !self.text.contains(&opening) {
            writeln!(self.text, "{opening}{}</g></defs>", inner.text)?;
        }
        for centre in centres {
            let [x, y] = centre.map(brief);
            writeln!(self.text, r##"<use xlink:href="#i{hash:x}" x="{x}" y="{y}"/>"##)?;
        }
        Ok(())
    }

    /// One path for each paint, of the runs in each row that have it.
    fn mosaic(&mut self, [left, top]: Point, size: Point, columns: usize, paints: &[Paint]) -> fmt::Result {
        let mut paths = BTreeMap::<Paint, String>::new();
        for (y, row) in paints.chunks(columns).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(Paint::eq) {
                if run[0].ink != Ink::Floor {
                    write!(paths.entry(run[0]).or_default(), "M{x} {y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
        }
        let wide = size[0] / columns as f32;
        let high = size[1] / (paints.len() / columns) as f32;
        writeln!(self.text, r#"<g transform="matrix({wide} 0 0 {high} {left} {top})">"#)?;
        for (paint, path) in paths {
            writeln!(self.text, r#"<path {} d="{path}"/>"#, painted("fill", paint))?;
        }
        writeln!(self.text, "</g>")
    }
}
