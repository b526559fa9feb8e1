//! How a map's tiles are stored: a bit plane for each of the common three, and a table for the rest.

use rustc_hash::FxHashMap;

use super::codes::Codes;
use super::cost_table::CostTable;
use super::tile::{Properties, Tile};
use crate::action::Action;
use crate::grid::{Bits, Cell, Shape, ones};

#[derive(Clone, Debug)]
pub struct Tiles {
    /// Every cell but the walls.
    pub open: Bits,
    /// With properties or without.
    pub traps: Option<Bits>,
    pub shields: Option<Bits>,
    pub cost_table: Option<CostTable>,
    /// For each index, 0 or one more than a place in `palette`.
    codes: Codes,
    /// The cells with a code, so that a few among many are quick to list.
    coded: Option<Bits>,
    /// Each tile that has had a code, and how many cells have it now.
    palette: Vec<(Tile, usize)>,
    places: FxHashMap<Tile, u32>,
}

/// A tile, ready to be put on many cells.
#[derive(Clone, Copy)]
pub struct Brush {
    code: u32,
    is_wall: bool,
    is_trap: bool,
    is_shield: bool,
}

impl Tiles {
    pub fn new(open: Bits) -> Self {
        Self {
            open,
            traps: None,
            shields: None,
            cost_table: None,
            codes: Codes::None,
            coded: None,
            palette: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.open.shape
    }

    pub fn get(&self, index: usize) -> &Tile {
        match self.special(index) {
            Some(tile) => tile,
            None if !self.open.get(index) => &Tile::Wall,
            None if self.traps.as_ref().is_some_and(|traps| traps.get(index)) => &Tile::Trap,
            None if self.is_shield(index) => &Tile::Shield,
            None => &Tile::Floor,
        }
    }

    #[inline]
    pub fn is_shield(&self, index: usize) -> bool {
        self.shields.as_ref().is_some_and(|shields| shields.get(index))
    }

    /// 0 for plain floor, wall, trap and shield. Cells with the same other code have the same tile.
    #[inline]
    pub fn code(&self, index: usize) -> usize {
        self.codes.get(index)
    }

    /// How many codes there are, 0 included.
    pub fn codes(&self) -> usize {
        self.palette.len() + 1
    }

    /// The cells of word `at` of a plane whose code isn't 0.
    #[inline]
    pub fn coded(&self, at: usize) -> u64 {
        self.coded.as_ref().map_or(0, |coded| coded.words[at])
    }

    /// The code of each index, if there are some and each fits in a byte.
    pub fn narrow_codes(&self) -> Option<&[u8]> {
        if let Codes::Narrow(codes) = &self.codes { Some(codes) } else { None }
    }

    /// The tile at `index`, if it is none of plain floor, wall, trap and shield.
    #[inline]
    pub fn special(&self, index: usize) -> Option<&Tile> {
        self.palette.get(self.code(index).wrapping_sub(1)).map(|(tile, _)| tile)
    }

    /// `None` for a tile that has at most a cost.
    #[inline]
    pub fn properties(&self, index: usize) -> Option<&Properties> {
        if let Tile::With(properties) = self.special(index)? { Some(properties) } else { None }
    }

    pub fn specials(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        self.specials_that(|_| true)
    }

    /// The special tiles that are `wanted`. It looks at no cell if there are none.
    pub fn specials_that(&self, wanted: impl Fn(&Tile) -> bool) -> impl Iterator<Item = (Cell, &Tile)> {
        let is_wanted: Vec<bool> = self.palette.iter().map(|(tile, cells)| *cells > 0 && wanted(tile)).collect();
        let coded = self.coded.as_ref().filter(|_| is_wanted.contains(&true));
        // A few cells among many others are quicker to find by vectors.
        let cells: usize = self.palette.iter().zip(&is_wanted).map(|((_, cells), &is)| cells * usize::from(is)).sum();
        let others = self.palette.iter().map(|(_, cells)| cells).sum::<usize>() - cells;
        let sifted = coded.filter(|coded| others > cells + coded.words.len()).and_then(|_| self.plane_of(&wanted));
        let words = (0..coded.map_or(0, |coded| coded.words.len()))
            .map(move |at| (at, sifted.as_ref().map_or_else(|| self.coded(at), |plane| plane.words[at])));
        let indices = words.flat_map(|(at, word)| ones(word).map(move |bit| 64 * at + bit));
        let chosen = indices.filter(move |&index| is_wanted[self.code(index) - 1]);
        chosen.map(|index| (self.shape().cell(index), &self.palette[self.code(index) - 1].0))
    }

    /// The cells of the special tiles that are `wanted`, if there are any.
    pub fn plane_of(&self, wanted: impl Fn(&Tile) -> bool) -> Option<Bits> {
        let codes: Vec<usize> = self.coded_kinds().filter(|(_, tile)| wanted(tile)).map(|(code, _)| code).collect();
        let coded = self.coded.as_ref().filter(|_| !codes.is_empty())?;
        Some(self.codes.plane_of(&codes, coded))
    }

    /// Each special tile that is on the map, and on how many cells.
    pub fn census(&self) -> impl Iterator<Item = (&Tile, usize)> {
        self.palette.iter().filter(|(_, cells)| *cells > 0).map(|(tile, cells)| (tile, *cells))
    }

    /// Each special tile that is on the map, after its code.
    pub fn coded_kinds(&self) -> impl Iterator<Item = (usize, &Tile)> {
        (1..).zip(&self.palette).filter(|(_, (_, cells))| *cells > 0).map(|(code, (tile, _))| (code, tile))
    }

    /// Each kind of tile that is on the map, but for floor and walls.
    pub fn kinds(&self) -> impl Iterator<Item = &Tile> {
        let traps = self.traps.iter().map(|_| &Tile::Trap);
        let shields = self.shields.iter().map(|_| &Tile::Shield);
        traps.chain(shields).chain(self.census().map(|(tile, _)| tile))
    }

    pub fn pulses(&self) -> Option<Bits> {
        self.plane_of(|tile| matches!(tile.ground(), Tile::Pulse(_)))
    }

    pub fn has_pulses(&self) -> bool {
        self.kinds().any(|tile| matches!(tile.ground(), Tile::Pulse(_)))
    }

    pub fn chargers(&self) -> impl Iterator<Item = Cell> {
        self.specials_that(|tile| *tile.ground() == Tile::Charger).map(|(cell, _)| cell)
    }

    /// The cells with neither a wall nor a trap.
    pub fn harmless(&self) -> Bits {
        self.traps.iter().fold(self.open.clone(), Bits::without)
    }

    /// What a copy takes.
    pub fn bytes(&self) -> usize {
        4 * size_of_val(&self.open.words[..]) + self.codes.bytes()
    }

    /// Whether a body at `cell` lies on the map, clear of walls and traps.
    #[inline]
    pub fn is_harmless(&self, cell: Cell, size: u32) -> bool {
        self.open.fits(cell, size)
            && self.traps.iter().all(|traps| traps.find(self.shape().body(cell, size), true).is_none())
    }

    #[inline]
    pub fn cost(&self, index: usize) -> f64 {
        let own = self.special(index).map_or(1.0, Tile::own_cost);
        self.cost_table.as_ref().map_or(own, |table| (table.get(index) * own).min(f64::MAX))
    }

    /// What the table of costs multiplies the tile's own by.
    #[inline]
    pub fn table_cost(&self, index: usize) -> f64 {
        self.cost_table.as_ref().map_or(1.0, |table| table.get(index))
    }

    /// How many open cells have no code.
    pub fn plain_cells(&self) -> usize {
        self.open.count() - self.census().map(|(_, cells)| cells).sum::<usize>()
    }

    /// Whether either cell has a fence on the edge that the straight move `action` from `index` crosses.
    pub fn is_fenced(&self, index: usize, action: Action) -> bool {
        let has_fence = |index, edge| self.properties(index).is_some_and(|tile| tile.fence.has(edge));
        let next = index.wrapping_add(self.shape().offsets()[action as usize]);
        has_fence(index, action) || has_fence(next, action.opposite())
    }

    pub fn set(&mut self, cell: Cell, tile: &Tile) {
        let index = self.shape().index(cell);
        if let Some((_, cells)) = self.palette.get_mut(self.codes.take(index).wrapping_sub(1)) {
            *cells -= 1;
        }
        if let Some(table) = self.cost_table.as_mut().filter(|_| *tile == Tile::Wall || !self.open.get(index)) {
            table.set(index, 1.0);
        }
        self.open.set(index, true);
        for plane in [&mut self.traps, &mut self.shields, &mut self.coded].into_iter().flatten() {
            plane.set(index, false);
        }
        let brush = self.brush(tile);
        self.paint(index / 64, 1 << (index % 64), brush);
    }

    /// Edits every special tile that is `wanted`, once for all the cells that have it. No wall, trap or shield may come or go.
    pub fn edit_kinds(&mut self, wanted: impl Fn(&Tile) -> bool, edit: impl Fn(&mut Properties)) {
        let Some(plane) = self.plane_of(wanted) else { return };
        let mut brushes = vec![None; self.palette.len()];
        for index in plane.indices() {
            let place = self.codes.take(index) - 1;
            self.palette[place].1 -= 1;
            self.coded.iter_mut().for_each(|coded| coded.set(index, false));
            let brush = brushes[place].get_or_insert_with(|| self.brush(&self.palette[place].0.clone().edited(&edit)));
            self.paint(index / 64, 1 << (index % 64), *brush);
        }
    }

    /// Makes a wall of each cell that isn't in `open`.
    pub fn close_all_but(&mut self, open: Bits) {
        let others = [&self.traps, &self.shields, &self.coded].into_iter().flatten();
        let covered: Vec<Cell> = others.flat_map(Bits::cells).filter(|&cell| !open.has(cell)).collect();
        for cell in covered {
            self.set(cell, &Tile::Wall);
        }
        self.open = open;
    }

    pub fn brush(&mut self, tile: &Tile) -> Brush {
        let is_plain = matches!(tile, Tile::Floor | Tile::Wall | Tile::Trap | Tile::Shield | Tile::Cost(1));
        let ground = tile.ground();
        Brush {
            code: if is_plain { 0 } else { self.code_of(tile) },
            is_wall: *ground == Tile::Wall,
            is_trap: *ground == Tile::Trap,
            is_shield: *ground == Tile::Shield,
        }
    }

    /// Puts a tile on the `cells` of word `at` of the planes, which must be plain floor.
    #[inline]
    pub fn paint(&mut self, at: usize, cells: u64, brush: Brush) {
        let shape = self.shape();
        let add_to = |plane: &mut Option<Bits>| plane.get_or_insert_with(|| Bits::empty(shape)).words[at] |= cells;
        if brush.is_wall {
            self.open.words[at] &= !cells;
        } else if brush.is_trap {
            add_to(&mut self.traps);
        } else if brush.is_shield {
            add_to(&mut self.shields);
        }
        if brush.code != 0 && cells != 0 {
            add_to(&mut self.coded);
            self.codes.paint(at, cells, brush.code);
            self.palette[brush.code as usize - 1].1 += cells.count_ones() as usize;
        }
    }

    fn code_of(&mut self, tile: &Tile) -> u32 {
        if let Some(&code) = self.places.get(tile) {
            return code;
        }
        self.palette.push((tile.clone(), 0));
        let code = self.palette.len() as u32;
        self.places.insert(tile.clone(), code);
        self.codes.make_room(code, self.shape());
        code
    }

    /// Drops the planes that hold nothing, so that their presence says which rules are in play.
    pub fn trim(&mut self) {
        self.traps.take_if(|traps| !traps.any());
        self.shields.take_if(|shields| !shields.any());
    }
}
