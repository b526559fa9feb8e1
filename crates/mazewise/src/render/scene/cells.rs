//! What each cell of the map looks like. Nothing is stored for a cell, since a PNG samples maps of any size.

use rustc_hash::FxHashMap;

use super::figure::MOST_LANDMARKS;
use super::look::{Kind, Look, Switches, When};
use super::moments::Moment;
use super::sign::Sign;
use super::tiles;
use crate::grid::Cell;
use crate::maze::{Maze, Tile};
use crate::render::ink::Paint;
use crate::render::picture::Picture;

pub(crate) struct Cells<'a> {
    /// Those of [`COMMON`], then one for each other tile on the map.
    pub kinds: Vec<Kind<'a>>,
    pub switches: Vec<Switches>,
    maze: &'a Maze,
    /// Equal tiles share an address, which is much quicker to hash than a long pulse.
    codes: FxHashMap<usize, usize>,
}

/// The tiles that a maze keeps as bit planes.
static COMMON: [Tile; 4] = [Tile::Floor, Tile::Wall, Tile::Trap, Tile::Shield];

fn address(tile: &Tile) -> usize {
    std::ptr::from_ref(tile).addr()
}

impl<'a> Cells<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let maze = &picture.maze;
        let mut kinds: Vec<_> = COMMON.iter().map(|tile| tiles::kind(maze, tile)).collect();
        let mut codes = FxHashMap::default();
        for (_, tile) in maze.tiles().specials() {
            codes.entry(address(tile)).or_insert_with(|| {
                kinds.push(tiles::kind(maze, tile));
                kinds.len() - 1
            });
        }
        Self { kinds, switches: tiles::switches(maze, picture.events()), maze, codes }
    }

    /// The place in `kinds` for a cell of the map.
    pub fn code(&self, cell: Cell) -> usize {
        debug_assert!(self.maze.shape().contains(cell));
        match self.maze.tiles().get(self.maze.shape().index(cell)) {
            Tile::Floor => 0,
            Tile::Wall => 1,
            Tile::Trap => 2,
            Tile::Shield => 3,
            special => self.codes[&address(special)],
        }
    }

    pub fn kind(&self, cell: Cell) -> &Kind<'a> {
        &self.kinds[self.code(cell)]
    }

    /// The kinds that are on the map, floor aside.
    pub fn kinds_used(&self) -> impl Iterator<Item = &Kind<'a>> {
        let tiles = self.maze.tiles();
        let has_walls = tiles.open.count() < self.maze.rows() as usize * self.maze.columns() as usize;
        let common = [false, has_walls, tiles.traps.is_some(), tiles.shields.is_some()];
        let used = self.kinds.iter().enumerate().filter(move |&(code, _)| common.get(code) != Some(&false));
        used.map(|(_, kind)| kind)
    }

    /// The looks of `cell` that apply at `moment`, or in the still picture.
    pub fn looks(&self, cell: Cell, moment: Option<Moment>) -> impl Iterator<Item = &Look<'a>> {
        self.kind(cell).looks.iter().filter(move |look| match look.when {
            When::Always => true,
            When::Beat { beats, is } => is == moment.is_none_or(|moment| *moment.entry(beats)),
            When::Switch { set, is } => is == moment.is_some_and(|moment| self.switches[set].is_on(cell, moment)),
        })
    }

    /// The plain square that stands for a tiny cell, unless only floor is to be seen there.
    pub fn speck(&self, cell: Cell, moment: Option<Moment>) -> Option<Paint> {
        match self.kind(cell) {
            Kind { solid: Some(solid), .. } => Some(solid.pale),
            Kind { looks, .. } if looks.is_empty() => None,
            _ => self.looks(cell, moment).filter_map(|look| look.speck).last(),
        }
    }

    /// Whether the tile at `cell` is out of play: taken, opened, or a pulse that is off.
    pub fn is_idle(&self, cell: Cell, moment: Moment) -> bool {
        !self.kind(cell).looks.is_empty() && self.speck(cell, Some(moment)).is_none()
    }

    /// The cells whose icons are drawn even where cells are tiny: all that stand over the route if they are few,
    /// or else the keys and doors if those are.
    pub fn landmarks(&self) -> Vec<Cell> {
        let tiles = self.maze.tiles();
        let few = |is_wanted: fn(&Kind) -> bool| {
            if !self.kinds_used().any(is_wanted) {
                return Some(Vec::new());
            }
            let shields = tiles.shields.iter().flat_map(|shields| shields.cells());
            let all = tiles.specials().map(|(cell, _)| cell).chain(shields);
            let cells: Vec<_> = all.filter(|&cell| is_wanted(self.kind(cell))).take(MOST_LANDMARKS + 1).collect();
            (cells.len() <= MOST_LANDMARKS).then_some(cells)
        };
        let locks = || few(|kind| matches!(kind.sign, Sign::Key(_) | Sign::Door(_)));
        few(|kind| kind.stands_over_route()).or_else(locks).unwrap_or_default()
    }
}
