//! Changes a few cells of a maze, at a cost that doesn't grow with its map.

use std::sync::Arc;

use super::cost_table::CostRange;
use super::shared::{Contents, EditedWorld, SharedWorld};
use super::{Diagonals, Maze, MazeBuilder, Tile, World, validate};
use crate::error::Error;
use crate::grid::{Bits, Cell};
use crate::language::Message;

/// A change to one cell, for [`Maze::edit`]. A [`Tile`] or an `f64` turns into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// The cell costs this, and keeps its other properties. Infinity makes it a wall, and a wall becomes floor.
    Cost(f64),
    /// The cell has this tile, and this tile's own cost.
    Tile(Tile),
    /// With `true` the cell is a wall. With `false` a wall becomes floor, and any other tile stays.
    Wall(bool),
}

impl From<f64> for Edit {
    fn from(cost: f64) -> Self {
        Self::Cost(cost)
    }
}

impl From<Tile> for Edit {
    fn from(tile: Tile) -> Self {
        Self::Tile(tile)
    }
}

impl Maze {
    /// A maze with some cells changed. This one stays as it is. Fails if the result isn't a valid maze.
    ///
    /// It takes time for those cells alone, and so does a short query afterwards. The exceptions take a pass over the map:
    /// an edit that brings in a new kind of tile or the first real cost, or that changes a link, a block, a plate, or a
    /// key or door of a kind that is used up.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// use mazewise::{Maze, Tile};
    ///
    /// let open: Maze = "S.T\n...".parse()?;
    /// let muddy = open.edit([([0, 1], 2.0)])?;
    /// let shut = muddy.edit([([0, 1], Tile::Wall)])?;
    /// assert_eq!([open, muddy, shut].map(|maze| maze.solve().unwrap().time().unwrap()), [2, 3, 4]);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn edit(&self, edits: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Edit>)>) -> Result<Self, Error> {
        let mut world = self.world.for_editing();
        let base = world.base.clone();
        let shape = base.tiles.shape();
        let mut is_plain = base.other_region.is_none();
        for (cell, edit) in edits {
            let cell = cell.into();
            if !shape.contains(cell) {
                return Err(validate::off_map(shape, message!("level-an-edit"), cell));
            }
            let old = contents(&world, cell);
            let new = edited(&base, &old, edit.into()).map_err(|(message, help)| {
                Error::new(message!("level-fault-at", fault = message, cell = base.numbering.told_name(cell)), help)
            })?;
            let cost = new.0.own_cost() * new.1;
            is_plain = is_plain && self.needs_no_validation(&base, cell, &old.0, &new);
            if new.0 != Tile::Wall || base.settings.climbs > 0 {
                world.least_cost = world.least_cost.min(cost);
            }
            world.changes.insert_mut(cell, new);
        }
        if is_plain {
            return Ok(Self { world: SharedWorld::Edited(Arc::new(world)), ..self.clone() });
        }
        let unedited = Self { world: SharedWorld::Built(base), ..self.clone() };
        let other_region = unedited.world.other_region.as_ref().map(|region| {
            let mut region = Bits::clone(region);
            world.changes.keys().for_each(|&cell| region.set(shape.index(cell), false));
            Arc::new(region)
        });
        MazeBuilder { tiles: world.tiles().into(), other_region, ..unedited.to_builder() }.build()
    }

    /// Whether the maze stays valid, and gains no rule, if `old` gives way to `new`.
    fn needs_no_validation(&self, base: &World, cell: Cell, old: &Tile, (new, in_table): &Contents) -> bool {
        let settings = &base.settings;
        let is_counted = |tile: &Tile| {
            let it = tile.properties();
            let is_consumed =
                matches!(tile.ground(), Tile::Key(name) | Tile::Door(name) if settings.consume_keys.has(name));
            is_consumed || it.block || it.plate.is_some() || it.motion.is_some() && !it.slides()
        };
        let kind = new.clone().cost(1.0);
        let is_known = match new {
            Tile::Wall => {
                let is_start = !settings.blocked_start && self.starts.binary_search(&cell).is_ok();
                !is_start && self.goals.binary_search(&cell).is_err() && !base.far_ends.values().any(|&end| end == cell)
            }
            _ => kind == Tile::Floor || base.tiles.kinds().any(|tile| tile.clone().cost(1.0) == kind),
        };
        let has_no_clock = !base.costs.is_whole || settings.diagonals == Diagonals::Octile;
        let is_whole = CostRange::of_one(new.own_cost() * in_table).is_whole;
        is_known && !is_counted(old) && !is_counted(new) && (is_whole || has_no_clock)
    }
}

fn contents(world: &EditedWorld, cell: Cell) -> Contents {
    let tiles = &world.base.tiles;
    let index = tiles.shape().index(cell);
    let unchanged = || (tiles.get(index).clone(), tiles.table_cost(index));
    world.changes.get(&cell).cloned().unwrap_or_else(unchanged)
}

/// What is on a cell after `edit`, or what is wrong with that and the fix.
fn edited(base: &World, (tile, in_table): &Contents, edit: Edit) -> Result<Contents, (Message, Message)> {
    let open = if *tile == Tile::Wall { Tile::Floor } else { tile.clone() };
    match edit {
        Edit::Cost(f64::INFINITY) | Edit::Tile(Tile::Wall) | Edit::Wall(true) => Ok((Tile::Wall, 1.0)),
        Edit::Wall(false) => Ok((open, *in_table)),
        Edit::Tile(tile) => tile.fault().map_or(Ok((tile, 1.0)), Err),
        Edit::Cost(cost) if let Some(fault) = Tile::bad_cost(cost) => Err(fault),
        // A table would keep the maze from the engine that looks moves up by their tiles, which needs whole costs.
        Edit::Cost(cost) if base.tiles.cost_table.is_none() && CostRange::of_one(cost).is_whole => {
            Ok((open.cost(cost), 1.0))
        }
        Edit::Cost(cost) => Ok((open.cost(1.0), cost.abs())),
    }
}
