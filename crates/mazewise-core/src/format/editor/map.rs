//! A map of layers, tiles and objects, whichever editor made it, and where its cells lie.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::Tags;
use super::object::Object;
use super::outline::{Contour, SLACK, Vertex};
use super::tile::{TileRef, unflipped};
use crate::error::Error;
use crate::grid::{Bits, Shape};
use crate::language::Message;

/// For one map's area, and for all its layers together.
pub(super) const MOST_TILES: u64 = 250_000_000;

pub(super) struct Map {
    /// From the bottom up, and without the groups, which have passed on their names, properties and offsets.
    pub layers: Vec<Layer>,
    pub shape: Shape,
    /// The editor's x and y for cell `[0, 0]`.
    pub origin: [i64; 2],
    /// In pixels.
    pub cell_size: Vertex,
    /// The cells that lie between a world's levels.
    pub void: Option<Bits>,
    /// Whether a wall that is a line along the edges of cells is a fence, or takes cells.
    pub has_fences: bool,
    pub notes: Vec<Message>,
}

#[derive(Default)]
pub(super) struct Layer {
    /// Those of its groups, then its own. A class counts as a name.
    pub names: Vec<String>,
    pub labels: Tags,
    pub purpose: Purpose,
    pub offset: Vertex,
    /// The pixels from one of its tiles to the next.
    pub grid: Vertex,
    pub patches: Vec<Chunk>,
    /// Tiles by their x and y, which may lie over each other.
    pub scattered: Vec<([i64; 2], u32)>,
    /// The distinct tiles in both.
    pub palette: Vec<TileRef>,
    pub objects: Vec<Object>,
    /// 0 if it is hidden.
    pub opacity: f64,
    pub image: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Purpose {
    #[default]
    Any,
    /// Its tiles are numbers that the designer has named, and are never drawn.
    Values,
    /// Its tiles are drawn by rule over a grid of values, so only their tags select them.
    Decoration,
    /// Nothing selects it.
    Art,
}

/// A rectangle of a layer: the whole of it, or a chunk of an infinite map.
pub(super) struct Chunk {
    pub corner: [i64; 2],
    pub width: usize,
    /// Global tile ids with their flip bits, row by row.
    pub gids: Vec<u32>,
}

impl Chunk {
    /// The x, y and id of each tile that isn't empty.
    fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let rows = (self.corner[1]..).zip(self.gids.chunks(self.width.max(1)));
        let tiles = rows.flat_map(|(y, row)| (self.corner[0]..).zip(row).map(move |(x, &gid)| ([x, y], gid)));
        tiles.filter(|&(_, gid)| unflipped(gid) != 0)
    }
}

impl Layer {
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        self.patches.iter().flat_map(Chunk::tiles).chain(self.scattered.iter().copied())
    }

    pub fn fill_palette(&mut self, tile: impl Fn(u32) -> TileRef) {
        let gids: FxHashSet<u32> = self.tiles().map(|(_, gid)| gid).collect();
        self.palette = gids.into_iter().map(tile).collect();
        self.palette.sort_unstable_by_key(|tile| tile.gid);
    }

    /// The x and y of each of its tiles that is `wanted`, and what `wanted` makes of it.
    pub fn placed<'a, T: Copy + 'a>(
        &'a self,
        wanted: impl Fn(&'a TileRef) -> Option<T>,
    ) -> impl Iterator<Item = ([i64; 2], T)> {
        let chosen: FxHashMap<u32, T> =
            self.palette.iter().filter_map(|tile| Some((tile.gid, wanted(tile)?))).collect();
        let tiles = (!chosen.is_empty()).then(|| self.tiles()).into_iter().flatten();
        tiles.filter_map(move |(at, gid)| Some((at, *chosen.get(&gid)?)))
    }

    /// From a tile's pixels to the layer's. A large tile stands on its cell's bottom left corner.
    pub fn tile_placement(&self, tile: &TileRef, at: [i64; 2]) -> impl Fn(Vertex) -> Vertex + use<> {
        // A tile of no tileset has no size.
        let fills_cell = tile.tileset.fits_grid || tile.unflipped_size() == [1.0; 2];
        let space = if fills_cell { self.grid } else { tile.size() };
        let [scale, shift] = tile.tileset.fit(tile.size(), space);
        let corner = [at[0] as f64 * self.grid[0], (at[1] + 1) as f64 * self.grid[1] - space[1]];
        move |point| [0, 1].map(|axis| corner[axis] + shift[axis] + point[axis] * scale[axis])
    }
}

impl Map {
    pub fn new(layers: Vec<Layer>, shape: Shape, cell_size: Vertex) -> Self {
        Self { layers, shape, origin: [0, 0], cell_size, void: None, has_fences: true, notes: Vec::new() }
    }

    /// The layers that say anything about the maze.
    pub fn meaningful_layers(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.purpose != Purpose::Art)
    }

    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)))
    }

    /// The corners of the box around every tile and object.
    pub fn extent(&self) -> Option<[[i64; 2]; 2]> {
        let tiles = self
            .layers
            .iter()
            .flat_map(|layer| layer.placed(Some).map(move |(at, tile)| self.tile_centre(layer, tile, at)));
        let objects = self.objects().flat_map(|(layer, object)| {
            let outline = self.in_cells(layer, &object.outline());
            let ([least, most], centre) = (outline.bounds(), outline.centre());
            [
                [0, 1].map(|axis| centre[axis].min(least[axis] + SLACK)),
                [0, 1].map(|axis| centre[axis].max(most[axis] - SLACK)),
            ]
        });
        let cells = tiles.chain(objects).map(|point| [point.map(|at| at.floor().clamp(-1e15, 1e15) as i64); 2]);
        cells.reduce(|[first, last], [cell, _]| {
            [[0, 1].map(|axis| first[axis].min(cell[axis])), [0, 1].map(|axis| last[axis].max(cell[axis]))]
        })
    }

    /// From a layer's pixels to the maze's cells.
    pub fn point_in_cells(&self, layer: &Layer, point: Vertex) -> Vertex {
        [0, 1].map(|axis| (point[axis] + layer.offset[axis]) / self.cell_size[axis] - self.origin[axis] as f64)
    }

    pub fn in_cells(&self, layer: &Layer, outline: &Contour) -> Contour {
        outline.mapped(|point| self.point_in_cells(layer, point))
    }

    /// In the maze's cells. A large tile whose centre is on an edge leans towards the cell that it stands on.
    pub fn tile_centre(&self, layer: &Layer, tile: &TileRef, at: [i64; 2]) -> Vertex {
        let centre = layer.tile_placement(tile, at)(tile.size().map(|length| length / 2.0));
        let own = [0, 1].map(|axis| (at[axis] as f64 + 0.5) * layer.grid[axis]);
        self.point_in_cells(layer, [0, 1].map(|axis| centre[axis] + (own[axis] - centre[axis]) * 1e-6))
    }

    /// The labels of every object, and of every kind of tile in use.
    pub fn labels(&self) -> impl Iterator<Item = &Tags> {
        let tiles = self.meaningful_layers().flat_map(|layer| &layer.palette).filter_map(TileRef::details);
        self.objects().map(|(_, object)| &object.labels).chain(tiles.map(|tile| &tile.labels))
    }

    /// What a level could select, for a person who has to choose.
    pub fn contents(&self) -> Message {
        let kinds: [(Message, BTreeSet<&String>); 5] = [
            (message!("level-contents-layers"), self.layers.iter().flat_map(|layer| &layer.names).collect()),
            (message!("level-contents-objects"), self.labels().map(|labels| &labels.name).collect()),
            (
                message!("level-contents-classes"),
                self.labels().flat_map(|labels| [&labels.class, &labels.group]).collect(),
            ),
            (
                message!("level-contents-properties"),
                self.labels().flat_map(|labels| &labels.properties).map(|property| &property.name).collect(),
            ),
            (message!("level-contents-terrains"), self.labels().flat_map(|labels| &labels.terrains).collect()),
        ];
        let listed = kinds.into_iter().filter_map(|(kind, names)| {
            const MOST_SHOWN: usize = 30;
            let names: Vec<String> =
                names.iter().filter(|name| !name.is_empty()).map(|name| format!("`{name}`")).collect();
            let more = if names.len() > MOST_SHOWN { ", …" } else { "" };
            (!names.is_empty()).then(|| kind.with("names", names[..names.len().min(MOST_SHOWN)].join(", ") + more))
        });
        let listed = listed.reduce(|one, other| message!("level-clauses", one = one, other = other));
        listed.map_or(message!("level-contents-none"), |names| message!("level-contents", names = names))
    }
}

pub(super) fn checked_shape(width: u64, height: u64) -> Result<Shape, Error> {
    if width.saturating_mul(height) > MOST_TILES {
        let help = message!("level-fix-editor-large", most = MOST_TILES);
        return Err(Error::new(message!("level-editor-large", width = width, height = height), help));
    }
    Shape::new(height, width)
}
