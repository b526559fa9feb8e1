//! Marks as pixels, and a picture as a PNG.

use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::art::{Art, Lettering};
use super::font::Font;
use super::ink::Paint;
use super::mark::{Mark, Outline, Point, Segment};
use super::picture::Picture;
use super::scene::Scene;

impl Picture {
    /// A PNG file, at most about 2,600 pixels wide. A map of more than 2,400 cells a side is sampled.
    pub fn png(&self) -> Vec<u8> {
        let scene = Scene::new(self);
        let art = Art::new(&scene, Lettering::Own, false);
        let mut raster = Raster::new(art.size(), 2.0);
        raster.draw(&art.background());
        raster.draw(&art.still());
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, raster.pixmap.width(), raster.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours repeat exactly, which filtering would only disturb.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(4));
        let pixels: Vec<_> = raster.pixels().iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let write = || {
            encoder.add_itxt_chunk("Title".into(), self.title.clone())?;
            encoder.add_itxt_chunk("Description".into(), scene.caption.english())?;
            let mut writer = encoder.write_header()?;
            writer.write_image_data(pixels.as_flattened())?;
            writer.finish()
        };
        write().expect("a whole image can be written to memory");
        file
    }
}

#[derive(Clone)]
pub(super) struct Raster {
    pub pixmap: Pixmap,
    /// Pixels for each unit of the marks.
    density: f32,
}

impl Raster {
    pub fn new(size: Point, density: f32) -> Self {
        let [width, height] = size.map(|side| (side * density) as u32);
        Self { pixmap: Pixmap::new(width, height).expect("a sheet is never empty"), density }
    }

    /// Red, green, blue and alpha, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.pixmap.data().as_chunks().0
    }

    pub fn draw(&mut self, marks: &[Mark]) {
        let fonts = [false, true].map(Font::new);
        let scale = Transform::from_scale(self.density, self.density);
        for mark in marks {
            match mark {
                Mark::Mosaic { corner, size, columns, paints } => {
                    self.tile(*corner, *size, *columns, paints, |paint| (paint.ink.rgb(), paint.percent));
                }
                Mark::Image { corner, size, image } => {
                    self.tile(*corner, *size, image.width as usize, &image.pixels, |colour| (colour, 100));
                }
                Mark::Stamps { icon, centres, side } => {
                    let shapes: Vec<_> = icon.iter().filter_map(|mark| shape(mark, &fonts)).collect();
                    for &[x, y] in centres {
                        let place = scale.pre_translate(x, y).pre_scale(side / Mark::ICON, side / Mark::ICON);
                        for shape in &shapes {
                            self.fill(shape, place);
                        }
                    }
                }
                _ => {
                    if let Some(shape) = shape(mark, &fonts) {
                        self.fill(&shape, scale);
                    }
                }
            }
        }
    }

    fn fill(&mut self, (path, paint): &(Path, Paint), place: Transform) {
        let [red, green, blue] = paint.ink.rgb();
        let mut brush = tiny_skia::Paint::default();
        brush.set_color_rgba8(red, green, blue, (255.0 * paint.opacity()) as u8);
        self.pixmap.fill_path(path, &brush, FillRule::Winding, place, None);
    }

    /// `shade` gives a square's colour, and its opacity in percent.
    fn tile<T: Copy>(
        &mut self,
        corner: Point,
        size: Point,
        columns: usize,
        paints: &[T],
        shade: impl Fn(T) -> ([u8; 3], u8),
    ) {
        let [[left, top], [width, height]] =
            [corner, size].map(|pair| pair.map(|at| (at * self.density).round() as usize));
        let stride = self.pixmap.width() as usize;
        let rows = paints.len() / columns;
        let sources: Vec<_> = (0..width).map(|x| x * columns / width).collect();
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for y in 0..height {
            let row = &paints[y * rows / height * columns..];
            for (pixel, &source) in pixels[(top + y) * stride + left..].iter_mut().zip(&sources) {
                let (colour, percent) = shade(row[source]);
                let percent = u16::from(percent);
                for (under, over) in pixel.iter_mut().zip(colour) {
                    *under = ((u16::from(over) * percent + u16::from(*under) * (100 - percent)) / 100) as u8;
                }
            }
        }
    }
}

/// The area that a fill, a stroke or some words cover, unless it is empty.
fn shape(mark: &Mark, fonts: &[Font; 2]) -> Option<(Path, Paint)> {
    match mark {
        Mark::Fill(outline, paint) => Some((path(outline)?, *paint)),
        Mark::Words(words) => Some((path(&fonts[usize::from(words.bold)].outline(words))?, words.paint)),
        &Mark::Stroke { ref outline, paint, width, dash } => {
            const DETAIL: f32 = 2.0;
            let line = path(outline)?;
            let line = if dash > 0.0 { line.dash(&StrokeDash::new(vec![dash; 2], 0.0)?, DETAIL)? } else { line };
            let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            Some((line.stroke(&pen, DETAIL)?, paint))
        }
        Mark::Stamps { .. } | Mark::Image { .. } | Mark::Mosaic { .. } => None,
    }
}

fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &segment in &outline.0 {
        match segment {
            Segment::Move([x, y]) => path.move_to(x, y),
            Segment::Line([x, y]) => path.line_to(x, y),
            Segment::Bend([x1, y1], [x, y]) => path.quad_to(x1, y1, x, y),
            Segment::Curve([x1, y1], [x2, y2], [x, y]) => path.cubic_to(x1, y1, x2, y2, x, y),
            Segment::Close => path.close(),
        }
    }
    path.finish()
}
