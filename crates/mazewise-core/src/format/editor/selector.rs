//! Picks out some of a map's tiles and objects, and finds their cells.

use std::collections::BTreeMap;

use super::labels::{Property, Tags, fits, is_equal};
use super::map::{Layer, Map, Purpose};
use super::object::Object;
use super::outline::{Contour, cover_point};
use super::tile::{TileRef, unflipped};
use crate::action::Action;
use crate::grid::{Bits, Cell, Shape};

/// The properties by which games say that something can't be walked through.
pub(super) const SOLID_PROPERTIES: [&str; 12] = [
    "collides",
    "collide",
    "collidable",
    "collision",
    "collider",
    "solid",
    "blocked",
    "blocking",
    "wall",
    "obstacle",
    "impassable",
    "ge_collide",
];

/// Every condition must hold. A list holds if it is empty, or if any of its entries does. Words may have wildcards.
#[derive(Clone, Default)]
pub(super) struct Selector {
    pub layers: Vec<String>,
    pub except_layers: Vec<String>,
    pub names: Vec<String>,
    pub classes: Vec<String>,
    /// Each with the values that it may have. With none, any that is set will do.
    pub properties: Vec<(String, Vec<String>)>,
    /// Of any property.
    pub values: Vec<String>,
    pub terrains: Vec<String>,
    pub ids: Vec<u32>,
    pub gids: Vec<u32>,
    /// Leaves out the tiles and objects that any of these selects.
    pub except: Vec<Selector>,
    /// Takes the collision shapes of tiles, in place of the whole tiles.
    pub shapes: bool,
    /// Takes the cells that would otherwise be left.
    pub outside: bool,
    /// It is for walls: it leaves out the layers that turn collisions off, and a line along an edge is a fence.
    pub solid: bool,
    pub reach: Coverage,
}

/// Which cells a shape takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Coverage {
    #[default]
    Overlapped,
    CentresInside,
    /// Only the one under the shape's own centre, as for a pickup.
    OneCell,
}

fn allows(list: &[String], word: &str) -> bool {
    list.is_empty() || list.iter().any(|entry| fits(entry, word))
}

impl Selector {
    fn wants(&self, layer: &Layer) -> bool {
        let is_in = |list: &[String]| !list.is_empty() && layer.names.iter().any(|name| allows(list, name));
        let opts_out = SOLID_PROPERTIES.iter().filter_map(|name| layer.labels.property(name)).any(Property::is_false);
        let is_wanted = if self.layers.is_empty() { !(self.solid && opts_out) } else { is_in(&self.layers) };
        is_wanted && !is_in(&self.except_layers)
    }

    fn layers<'a>(&self, map: &'a Map) -> impl Iterator<Item = &'a Layer> {
        map.meaningful_layers().filter(|layer| self.wants(layer))
    }

    /// The finest grid of the layers on which it selects a tile.
    pub fn finest_grid(&self, map: &Map) -> Option<f64> {
        let layers = self.layers(map).filter(|layer| layer.palette.iter().any(|tile| self.accepts_tile(layer, tile)));
        layers.map(|layer| layer.grid[0]).reduce(f64::min)
    }

    /// The number of the highest layer on which it selects anything.
    pub fn top_layer(&self, map: &Map) -> Option<usize> {
        map.layers.iter().rposition(|layer| {
            let has_tile = layer.palette.iter().any(|tile| self.accepts_tile(layer, tile));
            self.wants(layer) && (has_tile || layer.objects.iter().any(|object| self.accepts_object(layer, object)))
        })
    }

    fn accepts(&self, layer: &Layer, labels: &Tags, id: Option<u32>, tile: Option<&TileRef>) -> bool {
        let any_of = |wanted: &[String], had: &[String]| {
            had.iter().any(|had| wanted.iter().any(|it| is_equal(it, had) || fits(it, had)))
        };
        let has = |(name, values): &(String, Vec<String>)| {
            let wild = labels.properties.iter().filter(|it| name.contains(['*', '?']) && fits(name, &it.name));
            let mut properties = labels.property(name).or_else(|| layer.labels.property(name)).into_iter().chain(wild);
            properties.any(|it| if values.is_empty() { it.is_set() } else { any_of(values, &it.values) })
        };
        let is_among =
            |list: &[u32], number: Option<u32>| list.is_empty() || number.is_some_and(|it| list.contains(&it));
        let asks_for_tags = !self.properties.is_empty() || !self.classes.is_empty();
        is_among(&self.ids, id)
            && is_among(&self.gids, tile.map(|tile| unflipped(tile.gid)))
            && allows(&self.names, &labels.name)
            && (allows(&self.classes, &labels.class)
                || !labels.group.is_empty() && allows(&self.classes, &labels.group))
            && (layer.purpose != Purpose::Decoration || asks_for_tags && !labels.properties.is_empty())
            && self.properties.iter().all(has)
            && (self.values.is_empty() || labels.properties.iter().any(|it| any_of(&self.values, &it.values)))
            && (self.terrains.is_empty() || any_of(&self.terrains, &labels.terrains))
            && !self.except.iter().any(|other| other.wants(layer) && other.accepts(layer, labels, id, tile))
    }

    pub fn objects<'a>(&self, map: &'a Map) -> impl Iterator<Item = (&'a Layer, &'a Object)> {
        let all = self.layers(map).flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)));
        all.filter(|(layer, object)| self.accepts_object(layer, object))
    }

    fn accepts_object(&self, layer: &Layer, object: &Object) -> bool {
        self.accepts(layer, &object.labels, Some(object.id), object.tile.as_ref())
    }

    fn accepts_tile(&self, layer: &Layer, tile: &TileRef) -> bool {
        self.accepts(layer, tile.details().map_or(&Tags::default(), |details| &details.labels), None, Some(tile))
    }

    /// The labels of each object and each kind of tile that it selects.
    pub fn labels<'a>(&self, map: &'a Map) -> impl Iterator<Item = &'a Tags> {
        let tiles =
            self.layers(map).flat_map(move |layer| layer.palette.iter().filter(move |it| self.accepts_tile(layer, it)));
        let tiles = tiles.filter_map(TileRef::details).map(|details| &details.labels);
        self.objects(map).map(|(_, object)| &object.labels).chain(tiles)
    }

    /// Splits it by what `key` makes of the labels of each object and each kind of tile.
    pub fn split_by<K: Ord>(&self, map: &Map, key: impl Fn(&Tags) -> K) -> Vec<(K, Self)> {
        let (mut objects, mut tiles) = (BTreeMap::new(), BTreeMap::new());
        for (_, object) in self.objects(map) {
            objects.entry(key(&object.labels)).or_insert_with(Vec::new).push(object.id);
        }
        for layer in self.layers(map) {
            for tile in layer.palette.iter().filter(|tile| self.accepts_tile(layer, tile)) {
                let key = key(tile.details().map_or(&Tags::default(), |details| &details.labels));
                tiles.entry(key).or_insert_with(Vec::new).push(unflipped(tile.gid));
            }
        }
        // An object may show a tile too, and goes by its own labels.
        let objects_of = |ids: &Vec<u32>| Self { ids: ids.clone(), ..Self::default() };
        let except = Vec::from_iter(self.except.iter().cloned().chain(objects.values().map(objects_of)));
        let tiles = tiles.into_iter().map(|(key, gids)| (key, Self { gids, except: except.clone(), ..self.clone() }));
        objects.into_iter().map(|(key, ids)| (key, Self { ids, ..self.clone() })).chain(tiles).collect()
    }

    pub fn select(&self, map: &Map) -> Selection {
        let mut selection = Selection { cells: Bits::empty(map.shape), fences: Vec::new() };
        for layer in self.layers(map) {
            for (at, tile) in layer.placed(|tile| self.accepts_tile(layer, tile).then_some(tile)) {
                let placed = |outline: Contour| map.in_cells(layer, &outline.mapped(layer.tile_placement(tile, at)));
                if self.shapes {
                    tile.shapes().for_each(|shape| self.take(&placed(shape), map, &mut selection));
                } else if layer.grid[0] > map.cell_size[0] {
                    placed(Contour::rectangle(tile.size())).cover_centres(&mut selection.cells);
                } else {
                    cover_point(map.tile_centre(layer, tile, at), &mut selection.cells);
                }
            }
        }
        for (layer, object) in self.objects(map) {
            self.outlines(map, layer, object).for_each(|outline| self.take(&outline, map, &mut selection));
        }
        if self.outside {
            selection.cells = Bits::full(map.shape).without(&selection.cells);
        }
        selection
    }

    pub fn cells(&self, map: &Map) -> Bits {
        self.select(map).cells
    }

    /// Those of one object, found in a plane no larger than it is.
    pub fn cells_of(&self, map: &Map, layer: &Layer, object: &Object) -> Vec<Cell> {
        let mut cells = Vec::new();
        for outline in self.outlines(map, layer, object) {
            let lengths = [map.shape.columns, map.shape.rows];
            let [least, most] = outline.bounds();
            let [left, top] = [0, 1].map(|axis| ((least[axis] - 1.0) as u32).min(lengths[axis] - 1));
            let [right, bottom] = [0, 1].map(|axis| ((most[axis] + 1.0) as u32).min(lengths[axis] - 1));
            let Ok(shape) = Shape::new((bottom - top + 1).into(), (right - left + 1).into()) else { continue };
            let mut near = Bits::empty(shape);
            self.cover(&outline.mapped(|[x, y]| [x - f64::from(left), y - f64::from(top)]), &mut near);
            cells.extend(near.cells().map(|cell| Cell::new(cell.row + top, cell.column + left)));
        }
        cells
    }

    fn outlines(&self, map: &Map, layer: &Layer, object: &Object) -> impl Iterator<Item = Contour> {
        let outlines = match object.anchor {
            _ if self.shapes => object.shapes(),
            Some(anchor) if self.reach == Coverage::OneCell || object.is_sprite && !self.solid => {
                vec![Contour { points: vec![anchor], closed: false }]
            }
            _ => vec![object.outline()],
        };
        outlines.into_iter().map(move |outline| map.in_cells(layer, &outline))
    }

    fn take(&self, outline: &Contour, map: &Map, selection: &mut Selection) {
        if !(self.solid && map.has_fences && outline.is_flat()) {
            return self.cover(outline, &mut selection.cells);
        }
        let [on_edges, rest] = outline.split_at_edges();
        selection.fences.extend(on_edges.iter().flat_map(|piece| piece.fences(map.shape)));
        rest.iter().for_each(|piece| self.cover(piece, &mut selection.cells));
    }

    fn cover(&self, outline: &Contour, cells: &mut Bits) {
        match self.reach {
            Coverage::CentresInside if outline.closed => _ = outline.cover_centres(cells),
            Coverage::OneCell => cover_point(outline.centre(), cells),
            _ => outline.cover(cells),
        }
    }
}

pub(super) struct Selection {
    pub cells: Bits,
    /// Each with the side of the cell that it is on.
    pub fences: Vec<(Cell, Action)>,
}

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.fences.is_empty() && !self.cells.any()
    }
}
