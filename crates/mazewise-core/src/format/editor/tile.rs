//! Tiles: what a tileset says of them, and how a map flips them.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::labels::Tags;
use super::outline::{Contour, Vertex};

pub(super) const FLIPPED_ACROSS: u32 = 1 << 31;
pub(super) const FLIPPED_DOWN: u32 = 1 << 30;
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
    pub size: Vertex,
    pub offset: Vertex,
    /// Where a tile object's x, y lies within it, as fractions of its size.
    pub alignment: Vertex,
    /// In a tile layer, its tiles are scaled to the map's grid.
    pub fits_grid: bool,
    /// A tile that is scaled keeps its proportions, in the middle of its space.
    pub keeps_aspect: bool,
    #[cfg_attr(not(feature = "images"), expect(dead_code))]
    pub sheet: Option<TileSheet>,
}

/// An image that holds tiles in rows.
#[derive(Default)]
#[cfg_attr(not(feature = "images"), expect(dead_code))]
pub(super) struct TileSheet {
    pub path: PathBuf,
    /// Where the first tile is.
    pub margin: Vertex,
    pub spacing: f64,
    /// The red, green and blue that stand for nothing.
    pub transparent: Option<[u8; 3]>,
}

impl Tileset {
    /// Where a tile of the `natural` size lies when it is drawn in a `space`: a scale, and then a shift.
    pub fn fit(&self, natural: Vertex, space: Vertex) -> [Vertex; 2] {
        let mut scale = [0, 1].map(|axis| space[axis] / natural[axis]);
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let shift = |axis: usize| self.offset[axis] * scale[axis] + (space[axis] - natural[axis] * scale[axis]) / 2.0;
        [scale, [0, 1].map(shift)]
    }
}

#[derive(Default)]
pub(super) struct TileDetails {
    pub labels: Tags,
    pub shapes: Vec<Contour>,
    pub size: Option<Vertex>,
    /// If it has an image of its own.
    #[cfg_attr(not(feature = "images"), expect(dead_code))]
    pub sheet: Option<TileSheet>,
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
    pub fn size(&self) -> Vertex {
        self.transposed(self.unflipped_size())
    }

    pub fn unflipped_size(&self) -> Vertex {
        let size = self.details().and_then(|details| details.size).unwrap_or(self.tileset.size);
        size.map(|length| length.max(1.0))
    }

    /// Its collision shapes from its top left corner, once it is flipped.
    pub fn shapes(&self) -> impl Iterator<Item = Contour> {
        self.details().into_iter().flat_map(|details| &details.shapes).map(|shape| shape.mapped(|at| self.flipped(at)))
    }

    /// Where a point of its image comes to lie.
    pub fn flipped(&self, point: Vertex) -> Vertex {
        let [width, height] = self.size();
        let [x, y] = self.transposed(point);
        let mirrored = |at: f64, length: f64, bit: u32| if self.gid & bit == 0 { at } else { length - at };
        [mirrored(x, width, FLIPPED_ACROSS), mirrored(y, height, FLIPPED_DOWN)]
    }

    fn transposed(&self, [x, y]: Vertex) -> Vertex {
        if self.gid & FLIPPED_DIAGONALLY == 0 { [x, y] } else { [y, x] }
    }
}
