//! What a level's author says of it besides its rules. No search for a route looks at any of it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tile::Tile;
use crate::grid::{Area, Bits, Cell};

#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// The least and the most that the best time may be.
    pub time: Option<[f64; 2]>,
    /// No route may miss all the cells of any of these.
    pub must_visit: Vec<Landmark>,
    pub reach_all: bool,

    /// Sorted. A soft-lock is intended if the action that causes it touches one.
    pub accepted_cells: Vec<Cell>,
    pub accepts_softlocks: bool,
    pub wastes_shields: bool,
    /// A smaller room isn't reported as out of reach.
    pub min_room: u64,
    /// The other words of `wasting`: the names of counters, and [`Metadata::BLOCKS`].
    pub wasted: Vec<String>,

    /// Sorted. The exits, doors and teleports of a map that has no start. See `Maze::entered`.
    pub entrances: Vec<Cell>,
    /// The named objects of a map from an editor.
    pub objects: Vec<Landmark>,
    /// What must be in reach though it is no tile, such as a chest or a person.
    pub targets: Vec<Landmark>,
    /// Where a map from an editor has anything drawn. The rest is no room.
    pub drawn: Option<Bits>,
    /// The letters that the level's own legend gives to keys and doors.
    pub letters: FxHashMap<Tile, char>,
    /// The reader found no walls, which is a sign that it has misread its file.
    pub lacks_walls: bool,

    /// All that is worth a picture, if that isn't the whole map.
    pub view: Option<Area>,
    pub backdrop: Option<Arc<Backdrop>>,
}

impl Metadata {
    /// What `wasting` calls the blocks, unless the level has a counter of this name.
    pub const BLOCKS: &str = "blocks";
}

/// A game's own picture of the whole map.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub width: u32,
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
}

/// Some cells, and what the author calls them.
#[derive(Clone, Debug)]
pub struct Landmark {
    pub name: String,
    pub cells: Vec<Cell>,
}
