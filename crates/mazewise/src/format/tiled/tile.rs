//! Tiles: what a tileset says of them, and how a map flips them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::labels::Labels;
use super::outline::{Outline, Point};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// A global tile id without its four flip bits.
pub(super) fn unflipped(gid: u32) -> u32 {
    gid & !(0xf << 28)
}

#[derive(Default)]
pub(super) struct Tileset {
    /// Only the tiles that the file describes.
    pub tiles: FxHashMap<u32, TileDetails>,
    pub count: Option<u32>,
    pub size: Point,
    pub offset: Point,
    /// Where a tile object's x, y lies within it, as fractions of its size.
    pub alignment: Point,
    /// In a tile layer, its tiles are scaled to the map's grid.
    pub fits_grid: bool,
}

pub(super) struct TileDetails {
    pub labels: Labels,
    pub shapes: Vec<Outline>,
    pub size: Option<Point>,
}

/// A tile as a layer or an object uses it.
#[derive(Clone)]
pub(super) struct TileRef {
    pub tileset: Rc<Tileset>,
    /// With its flip bits.
    pub gid: u32,
    pub id: u32,
}

impl TileRef {
    pub fn details(&self) -> Option<&TileDetails> {
        self.tileset.tiles.get(&self.id)
    }

    /// Whether its id is past the end of its tileset, as when a tileset was replaced.
    pub fn is_missing(&self) -> bool {
        self.details().is_none() && self.tileset.count.is_some_and(|count| self.id >= count)
    }

    /// In pixels, once it is flipped.
    pub fn size(&self) -> Point {
        let size = self.details().and_then(|details| details.size).unwrap_or(self.tileset.size);
        self.transposed(size.map(|length| length.max(1.0)))
    }

    /// Its collision shapes from its top left corner, once it is flipped.
    pub fn shapes(&self) -> impl Iterator<Item = Outline> {
        let [width, height] = self.size();
        let mirrored = |at: f64, length: f64, bit: u32| if self.gid & bit == 0 { at } else { length - at };
        let flip = move |point| {
            let [x, y] = self.transposed(point);
            [mirrored(x, width, FLIPPED_ACROSS), mirrored(y, height, FLIPPED_DOWN)]
        };
        self.details().into_iter().flat_map(|details| &details.shapes).map(move |shape| shape.mapped(flip))
    }

    fn transposed(&self, [x, y]: Point) -> Point {
        if self.gid & FLIPPED_DIAGONALLY == 0 { [x, y] } else { [y, x] }
    }
}
