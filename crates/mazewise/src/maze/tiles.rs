//! How a map's tiles are stored: a bit plane for each of the common three, and a table for the rest.

use rustc_hash::FxHashMap;

use super::tile::Tile;
use crate::grid::{Bits, Cell, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    /// Every cell but the walls.
    pub open: Bits,
    pub traps: Option<Bits>,
    pub shields: Option<Bits>,
    /// For each index, 0 or one more than a place in `palette`. Empty until some tile needs it.
    codes: Vec<u32>,
    /// The cells with a code, so that a few among many are quick to list.
    coded: Option<Bits>,
    /// Each tile that has had a code, and how many cells have it now.
    palette: Vec<(Tile, usize)>,
    places: FxHashMap<Tile, u32>,
}

impl Tiles {
    pub fn new(open: Bits) -> Self {
        Self {
            open,
            traps: None,
            shields: None,
            codes: Vec::new(),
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

    /// The tile at `index`, if it is none of floor, wall, trap and shield.
    #[inline]
    pub fn special(&self, index: usize) -> Option<&Tile> {
        let code = self.codes.get(index)?;
        self.palette.get(code.wrapping_sub(1) as usize).map(|(tile, _)| tile)
    }

    pub fn specials(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        let indices = self.coded.iter().flat_map(Bits::indices);
        indices.map(|index| (self.shape().cell(index), &self.palette[self.codes[index] as usize - 1].0))
    }

    /// Each kind of tile that is on the map, once, but for floor and walls.
    pub fn kinds(&self) -> impl Iterator<Item = &Tile> {
        let traps = self.traps.iter().map(|_| &Tile::Trap);
        let shields = self.shields.iter().map(|_| &Tile::Shield);
        let specials = self.palette.iter().filter(|(_, cells)| *cells > 0).map(|(tile, _)| tile);
        traps.chain(shields).chain(specials)
    }

    /// The special tiles that are `wanted`. It looks at no cell if there are none.
    pub fn specials_that(&self, wanted: fn(&Tile) -> bool) -> impl Iterator<Item = (Cell, &Tile)> {
        let candidates = self.kinds().any(wanted).then(|| self.specials());
        candidates.into_iter().flatten().filter(move |(_, tile)| wanted(tile))
    }

    pub fn pulses(&self) -> impl Iterator<Item = Cell> {
        self.specials_that(|tile| matches!(tile, Tile::Pulse(_))).map(|(cell, _)| cell)
    }

    pub fn chargers(&self) -> impl Iterator<Item = Cell> {
        self.specials_that(|tile| *tile == Tile::Charger).map(|(cell, _)| cell)
    }

    /// The cells with neither a wall nor a trap.
    pub fn harmless(&self) -> Bits {
        self.traps.iter().fold(self.open.clone(), Bits::without)
    }

    /// What a copy takes.
    pub fn bytes(&self) -> usize {
        4 * size_of_val(&self.open.words[..]) + size_of_val(&self.codes[..])
    }

    /// Whether a body at `cell` lies on the map, clear of walls and traps.
    #[inline]
    pub fn is_harmless(&self, cell: Cell, size: u32) -> bool {
        self.open.fits(cell, size)
            && self.traps.iter().all(|traps| traps.find(self.shape().body(cell, size), true).is_none())
    }

    #[inline]
    pub fn cost(&self, index: usize) -> u32 {
        if let Some(&Tile::Cost(cost)) = self.special(index) { cost } else { 1 }
    }

    pub fn set(&mut self, cell: Cell, tile: &Tile) {
        let shape = self.shape();
        let index = shape.index(cell);
        let is_special = !matches!(tile, Tile::Floor | Tile::Wall | Tile::Trap | Tile::Shield | Tile::Cost(1));
        if self.coded.as_ref().is_some_and(|coded| coded.get(index)) {
            let code = std::mem::take(&mut self.codes[index]);
            self.palette[code as usize - 1].1 -= 1;
        }
        self.open.set(index, *tile != Tile::Wall);
        for (plane, here) in [
            (&mut self.traps, *tile == Tile::Trap),
            (&mut self.shields, *tile == Tile::Shield),
            (&mut self.coded, is_special),
        ] {
            if here || plane.is_some() {
                plane.get_or_insert_with(|| Bits::empty(shape)).set(index, here);
            }
        }
        if is_special {
            if self.codes.is_empty() {
                self.codes = vec![0; shape.len()];
            }
            let code = self.code_of(tile);
            self.codes[index] = code;
            self.palette[code as usize - 1].1 += 1;
        }
    }

    fn code_of(&mut self, tile: &Tile) -> u32 {
        if let Some(&code) = self.places.get(tile) {
            return code;
        }
        self.palette.push((tile.clone(), 0));
        let code = self.palette.len() as u32;
        self.places.insert(tile.clone(), code);
        code
    }

    /// Drops the planes that hold nothing, so that their presence says which rules are in play.
    pub fn trim(&mut self) {
        self.traps.take_if(|traps| !traps.any());
        self.shields.take_if(|shields| !shields.any());
    }
}
