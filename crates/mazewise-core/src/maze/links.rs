//! Where each link leads.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::tile::{Motion, Tile};
use super::tiles::Tiles;
use crate::grid::Cell;

/// The cells of each name of link, in the order of the names.
pub fn named_links(tiles: &Tiles) -> BTreeMap<&str, Vec<Cell>> {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for (cell, tile) in tiles.specials_that(|tile| matches!(tile.properties().motion, Some(Motion::Link(_)))) {
        if let Some(Motion::Link(name)) = &tile.properties().motion {
            named.entry(name.as_str()).or_default().push(cell);
        }
    }
    named
}

/// For each cell with a `link` or a `to`, its far end. Each name must be on two cells.
pub(super) fn far_ends(tiles: &Tiles) -> FxHashMap<Cell, Cell> {
    let mut ends = FxHashMap::default();
    for pair in named_links(tiles).values() {
        ends.extend([(pair[0], pair[1]), (pair[1], pair[0])]);
    }
    let leads_to = |tile: &Tile| matches!(tile.properties().motion, Some(Motion::To(_)));
    for (cell, tile) in tiles.specials_that(leads_to) {
        if let Some(Motion::To(end)) = tile.properties().motion {
            ends.insert(cell, end);
        }
    }
    ends
}
