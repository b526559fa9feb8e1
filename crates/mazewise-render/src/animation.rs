//! A picture as an animated GIF. It opens and ends on the still picture, and each frame holds only what changed.

use std::cmp::Reverse;

use gif::{Encoder, EncodingError, Frame, Repeat};
use rustc_hash::FxHashMap;

use super::art::{Art, Between, Lettering};
use super::file::Most;
use super::ink::Ink;
use super::mark::Mark;
use super::picture::Picture;
use super::raster::Raster;
use super::scene::figure::Figure;
use super::scene::look::Look;
use super::scene::{Scene, moments};
use mazewise_core::error::Error;

const MOST: Most = Most { what: "draw-gif", cells: 90_000, steps: 250_000, fix: "draw-fix-gif" };
/// A longer route takes several ticks a frame.
const MOST_FRAMES: usize = 240;
/// Frames times the things that each must draw.
const MOST_WORK: usize = 200_000;
/// The place in the palette that stands for "as in the last frame".
const UNCHANGED: u8 = 255;

impl Picture {
    /// A GIF file that replays the route in a loop. Fails past 90,000 cells (300×300) or 250,000 steps.
    pub fn gif(&self) -> Result<Vec<u8>, Error> {
        MOST.check(self)?;
        Ok(animation(&Scene::new(self)).expect("whole frames can be written to memory"))
    }
}

fn animation(scene: &Scene) -> Result<Vec<u8>, EncodingError> {
    let (times, delay) = frame_times(scene);
    let art = Art::new(scene, Lettering::Own, !times.is_empty());
    let mut background = Raster::new(art.size(), if art.size()[0] < 700.0 { 1.5 } else { 1.0 });
    background.draw(&art.background());
    let drawn = |marks: &[Mark]| {
        let mut raster = background.clone();
        raster.draw(marks);
        raster
    };
    let still = drawn(&art.summary(times.last().map(|time| time.to)));
    let samples = times.iter().step_by(times.len() / 4 + 1).map(|&time| drawn(&art.frame(time)));
    let mut reel = Reel::new(&still, Palette::new(samples.chain([still.clone()])))?;
    // First, for viewers that show only one frame.
    reel.add(still.clone(), 100)?;
    for (nth, &time) in times.iter().enumerate() {
        reel.add(drawn(&art.frame(time)), if nth == 0 || nth + 1 == times.len() { 60 } else { delay })?;
    }
    if !times.is_empty() {
        reel.add(still, 200)?;
    }
    reel.encoder.into_inner()
}

/// The time of each frame, and the hundredths of a second between them. A short route glides from cell to cell.
fn frame_times(scene: &Scene) -> (Vec<Between>, u16) {
    let most = (MOST_WORK / things_a_frame(scene).max(1)).clamp(40, MOST_FRAMES);
    let moments = moments::sampled(scene.moments(), most);
    let parts = (most / moments.len().max(1)).min(4);
    let glide = |&[from, to]: &[_; 2]| (0..parts).map(move |nth| Between { from, to, part: nth as f32 / parts as f32 });
    let last = moments.last().map(|&last| Between { from: last, to: last, part: 0.0 });
    let times: Vec<_> = moments.array_windows().flat_map(glide).chain(last).collect();
    let delay = if parts == 1 { (1500 / times.len().max(1)).clamp(7, 20) } else { 24 / parts };
    (times, delay as u16)
}

/// About how many things each frame draws over the background.
fn things_a_frame(scene: &Scene) -> usize {
    let icons = scene.shape.cells().filter(|&cell| !scene.cells.kind(cell).looks.iter().all(Look::is_fixed));
    let stops = scene.layers.iter().map(|layer| match &layer.figure {
        Figure::Movers { cycles, .. } => cycles.iter().map(Vec::len).sum(),
        Figure::Pieces { pieces, .. } => pieces.len(),
        _ => 0,
    });
    scene.path.len() / 2 + icons.count() + stops.sum::<usize>()
}

/// The inks and the commonest of their blends.
struct Palette {
    colours: Vec<[u8; 3]>,
    nearest: FxHashMap<[u8; 4], u8>,
}

impl Palette {
    fn new(samples: impl Iterator<Item = Raster>) -> Self {
        let mut counts = FxHashMap::<[u8; 3], usize>::default();
        for sample in samples {
            for run in sample.pixels().chunk_by(|one, next| one == next) {
                *counts.entry([run[0][0], run[0][1], run[0][2]]).or_default() += run.len();
            }
        }
        let mut blends: Vec<_> = counts.into_iter().collect();
        blends.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
        let mut colours: Vec<_> = Ink::ALL.iter().map(|entry| entry.0.rgb()).collect();
        for (blend, _) in blends {
            if colours.len() < usize::from(UNCHANGED) && colours.iter().all(|colour| difference(colour, &blend) > 40) {
                colours.push(blend);
            }
        }
        Self { colours, nearest: FxHashMap::default() }
    }

    fn place(&mut self, pixel: [u8; 4]) -> u8 {
        let nearest = || (0..).zip(&self.colours).min_by_key(|(_, colour)| difference(*colour, &pixel));
        *self.nearest.entry(pixel).or_insert_with(|| nearest().map_or(0, |(place, _): (u16, _)| place as u8))
    }
}

fn difference(one: &[u8], other: &[u8]) -> u32 {
    one.iter().zip(other).map(|(&one, &other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

struct Reel {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    shown: Raster,
}

impl Reel {
    fn new(like: &Raster, palette: Palette) -> Result<Self, EncodingError> {
        let mut table = palette.colours.clone();
        table.resize(256, [0; 3]);
        let width = like.pixmap.width() as u16;
        let height = like.pixmap.height() as u16;
        let mut encoder = Encoder::new(Vec::new(), width, height, table.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut shown = like.clone();
        shown.pixmap.fill(tiny_skia::Color::TRANSPARENT);
        Ok(Self { encoder, palette, shown })
    }

    fn add(&mut self, raster: Raster, delay: u16) -> Result<(), EncodingError> {
        let width = raster.pixmap.width() as usize;
        let rows: Vec<_> = self.shown.pixels().chunks(width).zip(raster.pixels().chunks(width)).collect();
        let differs = |(old, new): &(&[[u8; 4]], &[[u8; 4]])| old.as_flattened() != new.as_flattened();
        let top = rows.iter().position(differs).unwrap_or(0);
        let bottom = rows.iter().rposition(differs).unwrap_or(0);
        let changed_rows = || rows[top..=bottom].iter().enumerate().filter(|(_, row)| differs(row));
        let changes: Vec<_> = changed_rows()
            .flat_map(|(y, &(old, new))| (0..width).filter(move |&x| old[x] != new[x]).map(move |x| (x, y, new[x])))
            .collect();
        let columns = || changes.iter().map(|&(x, ..)| x);
        let left = columns().min().unwrap_or(0);
        let right = columns().max().unwrap_or(0);
        let wide = right + 1 - left;
        let high = bottom + 1 - top;
        let mut places = vec![UNCHANGED; wide * high];
        for (x, y, pixel) in changes {
            places[y * wide + x - left] = self.palette.place(pixel);
        }
        let mut frame = Frame::from_indexed_pixels(wide as u16, high as u16, places, Some(UNCHANGED));
        frame.left = left as u16;
        frame.top = top as u16;
        frame.delay = delay;
        self.shown = raster;
        self.encoder.write_frame(&frame)
    }
}
