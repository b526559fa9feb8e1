//! What each cell of the map looks like. A PNG samples maps of any size, so nothing is stored for a cell unless the
//! maze or the picture has a number for each.

use std::collections::BTreeMap;

use super::figure::MOST_LANDMARKS;
use super::look::{Kind, Look, Switches, When};
use super::moments::Moment;
use super::shading::Shading;
use super::sign::Sign;
use super::tiles::Wardrobe;
use crate::ink::Paint;
use crate::picture::Picture;
use mazewise_core::grid::Cell;
use mazewise_core::maze::{Maze, Tile};

pub(crate) struct Cells<'a> {
    /// Those of [`COMMON`], then one for each other tile on the map.
    pub kinds: Vec<Kind<'a>>,
    pub switches: Vec<Switches<'a>>,
    maze: &'a Maze,
    /// For each of the maze's own codes, a place in `kinds`.
    places: Vec<usize>,
    /// If cells are shaded one by one: the place of each in reading order, and then `kinds` has only those.
    by_cell: Option<Vec<u32>>,
}

/// The tiles that a maze keeps as bit planes.
static COMMON: [Tile; 4] = [Tile::Floor, Tile::Wall, Tile::Trap, Tile::Shield];

impl<'a> Cells<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let maze = &picture.maze;
        let mut wardrobe = Wardrobe::new(picture);
        let mut kinds: Vec<_> = COMMON.iter().map(|tile| wardrobe.kind(0, tile)).collect();
        let mut places = vec![0; maze.tiles().codes()];
        for (code, tile) in maze.tiles().coded_kinds() {
            places[code] = kinds.len();
            kinds.push(wardrobe.kind(code, tile));
        }
        let mut cells = Self { kinds, switches: wardrobe.switches, maze, places, by_cell: None };
        let shading = Shading::new(picture);
        if shading.is_by_cell() {
            cells.shade_each(&shading);
        } else {
            let plain = [0, 2, 3].into_iter().filter(|_| maze.world.costs.least < 1.0).map(|place| (place, 1.0));
            let coded = maze.tiles().coded_kinds().map(|(code, tile)| (cells.places[code], tile.own_cost()));
            for (place, cost) in plain.chain(coded) {
                cells.kinds[place] = shading.of_cost(cost, cost != 1.0).apply(cells.kinds[place].clone());
            }
        }
        cells
    }

    fn shade_each(&mut self, shading: &Shading) {
        let mut kinds = Vec::new();
        let mut places = BTreeMap::new();
        let place_of = |cell| {
            *places.entry((self.code(cell), shading.of_cell(cell))).or_insert_with_key(|(code, shade)| {
                kinds.push(shade.clone().apply(self.kinds[*code].clone()));
                kinds.len() as u32 - 1
            })
        };
        self.by_cell = Some(self.maze.shape().cells().map(place_of).collect());
        self.kinds = kinds;
    }

    /// The place in `kinds` for a cell of the map.
    pub fn code(&self, cell: Cell) -> usize {
        debug_assert!(self.maze.shape().contains(cell));
        if let Some(places) = &self.by_cell {
            return places[cell.row as usize * self.maze.columns() as usize + cell.column as usize] as usize;
        }
        let index = self.maze.shape().index(cell);
        match self.maze.tiles().get(index) {
            Tile::Floor => 0,
            Tile::Wall => 1,
            Tile::Trap => 2,
            Tile::Shield => 3,
            _ => self.places[self.maze.tiles().code(index)],
        }
    }

    pub fn kind(&self, cell: Cell) -> &Kind<'a> {
        &self.kinds[self.code(cell)]
    }

    /// The kinds that are on the map, plain floor included.
    pub fn kinds_used(&self) -> impl Iterator<Item = &Kind<'a>> {
        let tiles = self.maze.tiles();
        let has_walls = tiles.open.count() < self.maze.rows() as usize * self.maze.columns() as usize;
        let common = [true, has_walls, tiles.traps.is_some(), tiles.shields.is_some()];
        let is_used = move |code| self.by_cell.is_some() || common.get(code) != Some(&false);
        let used = self.kinds.iter().enumerate().filter(move |&(code, _)| is_used(code));
        used.map(|(_, kind)| kind)
    }

    /// The looks of `cell` that apply at `moment`, or in the still picture.
    pub fn looks(&self, cell: Cell, moment: Option<Moment>) -> impl Iterator<Item = &Look<'a>> {
        let holds = move |when: &When| match *when {
            When::Beat { beats, is } => is == moment.is_none_or(|moment| *moment.entry(beats)),
            When::Switch { set, is } => is == self.switches[set].is_on(cell, moment),
        };
        self.kind(cell).looks.iter().filter(move |look| look.when.iter().all(holds))
    }

    /// The plain square that stands for a tiny cell, unless only floor is to be seen there.
    pub fn speck(&self, cell: Cell, moment: Option<Moment>) -> Option<Paint> {
        match self.kind(cell) {
            Kind { solid: Some(solid), .. } => Some(solid.pale),
            Kind { looks, .. } if looks.is_empty() => None,
            _ => self.looks(cell, moment).filter_map(|look| look.speck).last(),
        }
    }

    /// The uppermost thing on `cell` that is in play, for a painter with room for one. A fence isn't on a cell.
    pub fn sign(&self, cell: Cell, moment: Option<Moment>) -> Sign {
        let signs = self.looks(cell, moment).filter_map(|look| Some((look.level, look.sign?)));
        let uppermost = signs.filter(|&(_, sign)| sign != Sign::Fence).max_by_key(|&(level, _)| level);
        uppermost.map_or(self.kind(cell).sign, |(_, sign)| sign)
    }

    /// The cells whose icons are drawn even where cells are tiny: all that stand over the route if they are few,
    /// or else the keys, doors and links if those are.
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
        let locks = || {
            few(|kind| {
                kind.looks.iter().any(|look| matches!(look.sign, Some(Sign::Key(_) | Sign::Door(_) | Sign::Link(_))))
            })
        };
        few(|kind| kind.stands_over_route()).or_else(locks).unwrap_or_default()
    }
}
