//! A maze's hold on its world, which after an [edit](super::Maze::edit) is built only if a query needs all of it.
//!
//! The engines read flat arrays, so a changed world would take a pass over the map to build. Instead an edit adds to a
//! persistent map of changed cells, which it shares with the maze that it came from. A short query cuts a
//! `Window` out of the old world and those changes. Anything else dereferences the world, which builds it.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rpds::RedBlackTreeMapSync;

use super::cost_table::{CostRange, CostTable};
use super::{Tile, Tiles, World};
use crate::grid::Cell;

#[derive(Clone, Debug)]
pub enum SharedWorld {
    Built(Arc<World>),
    Edited(Arc<EditedWorld>),
}

/// What is on one cell: its tile, and its entry in the table of costs.
pub(super) type Contents = (Tile, f64);

#[derive(Debug)]
pub struct EditedWorld {
    /// It has every rule that the changes bring in, so its guarantees still hold, but for those about costs.
    pub(super) base: Arc<World>,
    pub(super) changes: RedBlackTreeMapSync<Cell, Contents>,
    /// No cell costs less.
    pub(super) least_cost: f64,
    built: OnceLock<Arc<World>>,
}

impl EditedWorld {
    /// The tiles of the base, with the changes made.
    pub(super) fn tiles(&self) -> Tiles {
        let mut tiles = Tiles::clone(&self.base.tiles);
        let shape = tiles.shape();
        for (&cell, (tile, cost)) in &self.changes {
            tiles.set(cell, tile);
            if *cost != 1.0 || tiles.cost_table.is_some() {
                tiles.cost_table.get_or_insert_with(|| CostTable::even(shape.len())).set(shape.index(cell), *cost);
            }
        }
        if let Some(table) = &mut tiles.cost_table {
            table.recheck_whole(shape.len());
        }
        tiles.trim();
        tiles
    }

    #[cold]
    fn built(&self) -> &Arc<World> {
        self.built.get_or_init(|| {
            let World { settings, numbering, metadata, missing_ends, .. } = &*self.base;
            let tiles = self.tiles();
            let costs = CostRange::of(&tiles, settings);
            let world = World::new(tiles.into(), settings.clone(), costs, *numbering).expect("the edits were checked");
            Arc::new(World { metadata: metadata.clone(), missing_ends: missing_ends.clone(), ..world })
        })
    }
}

impl SharedWorld {
    /// The edits that have yet to be built.
    pub(super) fn pending(&self) -> Option<&EditedWorld> {
        if let Self::Edited(edited) = self { Some(&**edited).filter(|it| it.built.get().is_none()) } else { None }
    }

    pub(crate) fn is_built(&self) -> bool {
        self.pending().is_none()
    }

    /// The latest world that has been built. Its shape and its settings are this one's.
    pub(crate) fn base(&self) -> &Arc<World> {
        match self {
            Self::Built(world) => world,
            Self::Edited(edited) => edited.built.get().unwrap_or(&edited.base),
        }
    }

    /// A copy to make more edits to.
    pub(super) fn for_editing(&self) -> EditedWorld {
        let (base, changes, least_cost) = match self.pending() {
            Some(edited) => (edited.base.clone(), edited.changes.clone(), edited.least_cost),
            None => (self.base().clone(), RedBlackTreeMapSync::new_sync(), self.costs.least),
        };
        EditedWorld { base, changes, least_cost, built: OnceLock::new() }
    }

    /// Whether `cell` is on the map, and is neither a wall nor under a block. It builds nothing.
    pub(crate) fn is_plainly_open(&self, cell: Cell) -> bool {
        let is_clear = |tile: &Tile| *tile != Tile::Wall && !tile.properties().block;
        let pending = self.pending();
        let tiles = &pending.map_or_else(|| self.base(), |edited| &edited.base).tiles;
        match pending.and_then(|edited| edited.changes.get(&cell)) {
            Some((tile, _)) => is_clear(tile),
            None => tiles.shape().contains(cell) && is_clear(tiles.get(tiles.shape().index(cell))),
        }
    }

    pub(crate) fn least_cost(&self) -> f64 {
        self.pending().map_or_else(|| self.costs.least, |edited| edited.least_cost)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        std::ptr::eq::<World>(&**self, &**other)
    }

    /// `None` if it is shared.
    pub(crate) fn get_mut(&mut self) -> Option<&mut World> {
        if let Self::Built(world) = self { Arc::get_mut(world) } else { None }
    }

    /// The same world, which the rules can read without asking each time whether it has been built.
    pub(crate) fn to_built(&self) -> Self {
        match self {
            Self::Built(_) => self.clone(),
            Self::Edited(edited) => Self::Built(edited.built().clone()),
        }
    }
}

impl Deref for SharedWorld {
    type Target = World;

    #[inline(always)]
    fn deref(&self) -> &World {
        match self {
            Self::Built(world) => world,
            Self::Edited(edited) => edited.built(),
        }
    }
}

impl From<World> for SharedWorld {
    fn from(world: World) -> Self {
        Self::Built(Arc::new(world))
    }
}
