//! Draws a map as its editor shows it, from its tile images.

use std::path::Path;
use std::rc::Rc;

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::map::{Layer, Map, Purpose};
use super::outline::{Contour, Vertex};
use super::tile::TileRef;
use crate::format::picture::decode::decode;
use crate::format::source::open_named;
use crate::language::Message;
use crate::maze::Backdrop;

/// In pixels. A larger map is scaled down.
const LONGEST_SIDE: f64 = 4096.0;
const EMPTY: [u8; 3] = [48, 48, 56];

/// `None` if no image could be read. A note says which couldn't.
pub(super) fn backdrop(map: &Map, notes: &mut Vec<Message>) -> Option<Backdrop> {
    let cells = [map.shape.columns, map.shape.rows].map(f64::from);
    let natural = [0, 1].map(|axis| cells[axis] * map.cell_size[axis]);
    let shrinking = (LONGEST_SIDE / natural[0].max(natural[1])).min(1.0);
    let size = natural.map(|length| (length * shrinking).ceil());
    let backdrop = Backdrop { width: size[0] as u32, pixels: vec![EMPTY; (size[0] * size[1]) as usize] };
    let scale = [0, 1].map(|axis| size[axis] / cells[axis]);
    let mut painter = Painter { map, backdrop, scale, images: FxHashMap::default(), failures: Vec::new() };
    for layer in map.layers.iter().filter(|layer| layer.opacity > 0.0 && layer.purpose != Purpose::Values) {
        painter.draw_layer(layer);
    }
    let has_art = painter.images.values().any(Option::is_some);
    notes.extend(
        painter.failures.iter().take(3).map(|cause| message!("level-note-art-left-out", cause = cause.clone())),
    );
    notes.extend(painter.images.is_empty().then(|| message!("level-note-no-art")));
    has_art.then_some(painter.backdrop)
}

struct Painter<'a> {
    map: &'a Map,
    backdrop: Backdrop,
    /// Its pixels along a cell.
    scale: Vertex,
    images: FxHashMap<&'a Path, Option<Rc<RgbaImage>>>,
    failures: Vec<Message>,
}

/// A rectangle of an image.
struct Sprite {
    image: Rc<RgbaImage>,
    corner: Vertex,
    size: Vertex,
    transparent: Option<[u8; 3]>,
}

impl<'a> Painter<'a> {
    fn draw_layer(&mut self, layer: &'a Layer) {
        if let Some(image) = layer.image.as_deref().and_then(|path| self.image(path)) {
            let size = [image.width(), image.height()].map(f64::from);
            self.draw(layer, &Sprite { image, corner: [0.0; 2], size, transparent: None }, |point| point);
        }
        for (at, tile) in layer.placed(Some) {
            self.draw_tile(layer, tile, layer.tile_placement(tile, at));
        }
        for object in layer.objects.iter().filter(|object| !object.is_hidden) {
            object.tile.iter().for_each(|tile| self.draw_tile(layer, tile, object.tile_placement(tile)));
        }
    }

    fn image(&mut self, path: &'a Path) -> Option<Rc<RgbaImage>> {
        let read = || {
            let image = open_named(path).and_then(|mut file| decode(&mut file));
            image.inspect_err(|error| self.failures.push(error.cause())).ok().map(|it| Rc::new(it.into_rgba8()))
        };
        self.images.entry(path).or_insert_with(read).clone()
    }

    fn draw_tile(&mut self, layer: &Layer, tile: &'a TileRef, placement: impl Fn(Vertex) -> Vertex) {
        let own = tile.details().and_then(|details| details.sheet.as_ref());
        let Some(sheet) = own.or(tile.tileset.sheet.as_ref()) else { return };
        let Some(image) = self.image(&sheet.path) else { return };
        let size = tile.unflipped_size();
        let pitch = size.map(|length| length + sheet.spacing);
        let columns = (((f64::from(image.width()) - sheet.margin[0] + sheet.spacing) / pitch[0]) as u32).max(1);
        let place = if own.is_some() { [0, 0] } else { [tile.id % columns, tile.id / columns] };
        let corner = [0, 1].map(|axis| sheet.margin[axis] + f64::from(place[axis]) * pitch[axis]);
        let sprite = Sprite { image, corner, size, transparent: sheet.transparent };
        self.draw(layer, &sprite, |point| placement(tile.flipped(point)));
    }

    /// `placement` goes from the sprite's pixels to the layer's. Each pixel of the backdrop is traced back through it.
    fn draw(&mut self, layer: &Layer, sprite: &Sprite, placement: impl Fn(Vertex) -> Vertex) {
        let placed = Contour::rectangle(sprite.size).mapped(|point| {
            let in_cells = self.map.point_in_cells(layer, placement(point));
            [0, 1].map(|axis| in_cells[axis] * self.scale[axis])
        });
        let origin = placed.points[0];
        let [across, down] = [1, 3].map(|corner| [0, 1].map(|axis| placed.points[corner][axis] - origin[axis]));
        let area = across[0] * down[1] - across[1] * down[0];

        let width = self.backdrop.width as usize;
        let lengths = [width, self.backdrop.pixels.len() / width];
        let [[left, top], [right, bottom]] =
            placed.bounds().map(|at| [0, 1].map(|axis| (at[axis].round() as usize).min(lengths[axis])));
        for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
            let from = [x as f64 + 0.5 - origin[0], y as f64 + 0.5 - origin[1]];
            let parts =
                [from[0] * down[1] - from[1] * down[0], across[0] * from[1] - across[1] * from[0]].map(|it| it / area);
            let [u, v] = [0, 1].map(|axis| (sprite.corner[axis] + parts[axis] * sprite.size[axis]) as u32);
            let pixel =
                sprite.image.get_pixel_checked(u, v).filter(|_| parts.iter().all(|part| (0.0..1.0).contains(part)));
            let Some(&image::Rgba([red, green, blue, alpha])) = pixel else { continue };
            if sprite.transparent != Some([red, green, blue]) {
                let opacity = f64::from(alpha) / 255.0 * layer.opacity.min(1.0);
                for (under, over) in self.backdrop.pixels[y * width + x].iter_mut().zip([red, green, blue]) {
                    *under = (f64::from(over) * opacity + f64::from(*under) * (1.0 - opacity)).round() as u8;
                }
            }
        }
    }
}
