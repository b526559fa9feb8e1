//! A `.tmx` file's layers, and where its cells lie.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::data::{MOST_TILES, Patch};
use super::labels::Labels;
use super::object::Object;
use super::outline::{Outline, Point};
use super::tile::TileRef;
use super::tileset::{Files, Tilesets};
use super::xml::Element;
use crate::error::Error;
use crate::grid::Shape;

pub(super) struct Map {
    /// Without the groups, which have passed on their names, properties and offsets.
    pub layers: Vec<Layer>,
    pub shape: Shape,
    /// Tiled's x and y for cell `[0, 0]`.
    pub origin: [i64; 2],
    /// In pixels.
    pub cell_size: Point,
}

#[derive(Default)]
pub(super) struct Layer {
    /// Those of its groups, then its own.
    pub names: Vec<String>,
    pub labels: Labels,
    pub offset: Point,
    pub patches: Vec<Patch>,
    /// The distinct tiles in `patches`.
    pub palette: Vec<TileRef>,
    pub objects: Vec<Object>,
}

struct Reader<'a> {
    folder: &'a Path,
    files: Files,
    tilesets: Tilesets,
    tiles: u64,
    layers: Vec<Layer>,
}

impl Reader<'_> {
    fn read_group(&mut self, parent: Element, group: &Layer) -> Result<(), Error> {
        for element in parent.children().filter(|child| ["layer", "objectgroup", "group"].contains(&child.tag())) {
            let (labels, [x, y]) = (Labels::read(element), element.pair("offsetx", "offsety")?);
            let mut layer = Layer {
                names: group.names.iter().chain([&labels.name]).cloned().collect(),
                labels: labels.inheriting(&group.labels),
                offset: [group.offset[0] + x, group.offset[1] + y],
                ..Layer::default()
            };
            if element.tag() == "group" {
                self.read_group(element, &layer)?;
                continue;
            }
            for object in element.all("object") {
                layer.objects.push(self.files.object(object, &self.tilesets, self.folder)?);
            }
            for data in element.all("data") {
                let is_whole = !data.text().trim().is_empty() || data.child("tile").is_some();
                for chunk in data.all("chunk").map(Some).chain(is_whole.then_some(None)) {
                    layer.patches.push(Patch::read(element, data, chunk, &mut self.tiles)?);
                }
            }
            let gids: FxHashSet<u32> = layer.tiles().map(|(_, gid)| gid).collect();
            layer.palette = gids.into_iter().map(|gid| self.tilesets.tile(gid)).collect();
            self.layers.push(layer);
        }
        Ok(())
    }
}

impl Layer {
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        self.patches.iter().flat_map(Patch::tiles)
    }
}

impl Map {
    pub fn read(root: Element, folder: &Path) -> Result<Self, Error> {
        if let Some(other) = root.get("orientation").filter(|&orientation| orientation != "orthogonal") {
            let help = "only orthogonal maps can be read, since a maze is a square grid";
            return Err(root.locate_at("orientation", Error::new(format!("the map is {other}"), help)));
        }
        let side = |name| match root.needed::<u32>(name)? {
            0 => Err(root.damaged(name, format!("`{name}` is 0"))),
            length => Ok(length),
        };
        let cell_size = [side("tilewidth")?, side("tileheight")?].map(f64::from);
        let shape =
            |[width, height]: [u64; 2]| checked_shape(width, height).map_err(|error| root.locate_at("width", error));
        let is_infinite = matches!(root.get("infinite"), Some("1" | "true"));
        let declared = shape(if is_infinite { [1, 1] } else { [side("width")?, side("height")?].map(u64::from) })?;

        let mut files = Files::default();
        let tilesets = files.tilesets(root, folder)?;
        let mut reader = Reader { folder, files, tilesets, tiles: 0, layers: Vec::new() };
        reader.read_group(root, &Layer::default())?;
        let mut map = Self { layers: reader.layers, shape: declared, origin: [0, 0], cell_size };
        if is_infinite {
            let [first, last] = map.extent().ok_or_else(|| root.error("the map is empty", "draw something on it"))?;
            (map.origin, map.shape) = (first, shape([0, 1].map(|axis| last[axis].abs_diff(first[axis]) + 1))?);
        }
        Ok(map)
    }

    /// The corners of the box around every tile and the centre of every object.
    fn extent(&self) -> Option<[[i64; 2]; 2]> {
        let points = self.layers.iter().flat_map(|layer| {
            let centres = layer.objects.iter().map(|object| self.in_cells(layer, &object.outline()).centre());
            layer.tiles().map(|(at, _)| self.tile_centre(layer, at)).chain(centres)
        });
        let cells = points.map(|point| [point.map(|at| at.floor().clamp(-1e15, 1e15) as i64); 2]);
        cells.reduce(|[first, last], [cell, _]| {
            [[0, 1].map(|axis| first[axis].min(cell[axis])), [0, 1].map(|axis| last[axis].max(cell[axis]))]
        })
    }

    /// From a layer's pixels to the maze's cells.
    pub fn in_cells(&self, layer: &Layer, outline: &Outline) -> Outline {
        let along = |at: f64, axis: usize| (at + layer.offset[axis]) / self.cell_size[axis] - self.origin[axis] as f64;
        outline.mapped(|[x, y]| [along(x, 0), along(y, 1)])
    }

    /// In the maze's cells.
    pub fn tile_centre(&self, layer: &Layer, at: [i64; 2]) -> Point {
        [0, 1].map(|axis| (at[axis] - self.origin[axis]) as f64 + 0.5 + layer.offset[axis] / self.cell_size[axis])
    }

    /// A tile's collision shapes in its layer's pixels. A large tile stands on its cell's bottom left corner.
    pub fn tile_shapes(&self, tile: &TileRef, at: [i64; 2]) -> impl Iterator<Item = Outline> {
        let (natural, offset) = (tile.size(), tile.tileset.offset);
        let drawn = if tile.tileset.fits_grid { self.cell_size } else { natural };
        let corner = [at[0] as f64 * self.cell_size[0], (at[1] + 1) as f64 * self.cell_size[1] - drawn[1]];
        let place = move |point: Point| {
            [0, 1].map(|axis| corner[axis] + offset[axis] + point[axis] * drawn[axis] / natural[axis])
        };
        tile.shapes().map(move |shape| shape.mapped(place))
    }

    /// The labels of every object, and of every kind of tile in use.
    pub fn labels(&self) -> impl Iterator<Item = &Labels> {
        let objects = self.layers.iter().flat_map(|layer| &layer.objects).map(|object| &object.labels);
        let tiles = self.layers.iter().flat_map(|layer| &layer.palette).filter_map(TileRef::details);
        objects.chain(tiles.map(|tile| &tile.labels))
    }

    /// What a level could select, for a person who has to choose.
    pub fn contents(&self) -> String {
        let kinds: [(&str, BTreeSet<&String>); 4] = [
            ("layers", self.layers.iter().flat_map(|layer| &layer.names).collect()),
            ("object names", self.labels().map(|labels| &labels.name).collect()),
            ("classes", self.labels().map(|labels| &labels.class).collect()),
            ("properties", self.labels().flat_map(|labels| &labels.properties).map(|property| &property.0).collect()),
        ];
        let listed = kinds.into_iter().filter_map(|(kind, names)| {
            const MOST_SHOWN: usize = 30;
            let names: Vec<String> =
                names.iter().filter(|name| !name.is_empty()).map(|name| format!("`{name}`")).collect();
            let more = if names.len() > MOST_SHOWN { ", …" } else { "" };
            (!names.is_empty()).then(|| format!("the {kind} {}{more}", names[..names.len().min(MOST_SHOWN)].join(", ")))
        });
        let listed: Vec<String> = listed.collect();
        format!("the map has {}", if listed.is_empty() { "no names".into() } else { listed.join("; ") })
    }
}

fn checked_shape(width: u64, height: u64) -> Result<Shape, Error> {
    if width.saturating_mul(height) > MOST_TILES {
        let help = format!("the limit for a Tiled map is {MOST_TILES} tiles");
        return Err(Error::new(format!("a map of {width}×{height} tiles is too large"), help));
    }
    Shape::new(height, width)
}
