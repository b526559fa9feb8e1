//! Picks out some of a map's tiles and objects, and finds their cells.

use rustc_hash::FxHashMap;

use super::labels::{Labels, same};
use super::map::{Layer, Map};
use super::object::Object;
use super::outline::{Outline, cover_point};
use super::tile::{TileRef, unflipped};
use crate::grid::Bits;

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

/// Every condition must hold. A list holds if it is empty, or if any of its entries does.
#[derive(Clone, Default)]
pub(super) struct Selector {
    pub layers: Vec<String>,
    pub except_layers: Vec<String>,
    pub names: Vec<String>,
    pub classes: Vec<String>,
    /// Each with the values that it may have. With none, any but false, 0 or nothing will do.
    pub properties: Vec<(String, Vec<String>)>,
    pub ids: Vec<u32>,
    pub gids: Vec<u32>,
    /// Takes the collision shapes of tiles, in place of the whole tiles.
    pub shapes: bool,
    /// Takes the cells that would otherwise be left.
    pub outside: bool,
    /// Leaves out the layers that turn collisions off.
    pub solid: bool,
    pub reach: Reach,
}

/// Which cells a shape takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reach {
    #[default]
    Overlapped,
    CentresInside,
    /// Only the one under the shape's own centre, as for a pickup.
    OneCell,
}

pub(super) fn is_set(value: &str) -> bool {
    !["", "false", "0", "no"].iter().any(|unset| same(value, unset))
}

fn allows(list: &[String], word: &str) -> bool {
    list.is_empty() || list.iter().any(|entry| same(entry, word))
}

impl Selector {
    fn layers<'a>(&self, map: &'a Map) -> impl Iterator<Item = &'a Layer> {
        map.layers.iter().filter(|layer| {
            let is_in = |list: &[String]| !list.is_empty() && layer.names.iter().any(|name| allows(list, name));
            let opts_out = SOLID_PROPERTIES.iter().filter_map(|name| layer.labels.property(name)).any(|it| !is_set(it));
            let is_wanted = if self.layers.is_empty() { !(self.solid && opts_out) } else { is_in(&self.layers) };
            is_wanted && !is_in(&self.except_layers)
        })
    }

    fn accepts(&self, layer: &Layer, labels: &Labels, id: Option<u32>, tile: Option<&TileRef>) -> bool {
        let has = |(name, values): &(String, Vec<String>)| {
            let value = labels.property(name).or_else(|| layer.labels.property(name));
            value.is_some_and(|value| if values.is_empty() { is_set(value) } else { allows(values, value) })
        };
        let is_among =
            |list: &[u32], number: Option<u32>| list.is_empty() || number.is_some_and(|it| list.contains(&it));
        allows(&self.names, &labels.name)
            && allows(&self.classes, &labels.class)
            && self.properties.iter().all(has)
            && is_among(&self.ids, id)
            && is_among(&self.gids, tile.map(|tile| unflipped(tile.gid)))
    }

    pub fn objects<'a>(&self, map: &'a Map) -> impl Iterator<Item = (&'a Layer, &'a Object)> {
        let all = self.layers(map).flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)));
        all.filter(|(layer, object)| self.accepts(layer, &object.labels, Some(object.id), object.tile.as_ref()))
    }

    pub fn cells(&self, map: &Map) -> Bits {
        let mut cells = Bits::empty(map.shape);
        let unlabelled = Labels::default();
        for layer in self.layers(map) {
            let accepts = |tile: &&TileRef| {
                self.accepts(layer, tile.details().map_or(&unlabelled, |details| &details.labels), None, Some(tile))
            };
            let chosen: FxHashMap<u32, &TileRef> =
                layer.palette.iter().filter(accepts).map(|it| (it.gid, it)).collect();
            if chosen.is_empty() {
                continue;
            }
            for (at, tile) in layer.tiles().filter_map(|(at, gid)| Some((at, chosen.get(&gid)?))) {
                if self.shapes {
                    map.tile_shapes(tile, at).for_each(|shape| self.take(&map.in_cells(layer, &shape), &mut cells));
                } else {
                    cover_point(map.tile_centre(layer, at), &mut cells);
                }
            }
        }
        for (layer, object) in self.objects(map) {
            let outlines = if self.shapes { object.shapes() } else { vec![object.outline()] };
            outlines.iter().for_each(|outline| self.take(&map.in_cells(layer, outline), &mut cells));
        }
        if self.outside { Bits::full(map.shape).without(&cells) } else { cells }
    }

    fn take(&self, outline: &Outline, cells: &mut Bits) {
        match self.reach {
            Reach::CentresInside if outline.closed => _ = outline.cover_centres(cells),
            Reach::OneCell => cover_point(outline.centre(), cells),
            _ => outline.cover(cells),
        }
    }
}
