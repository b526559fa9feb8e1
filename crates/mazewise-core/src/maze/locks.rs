//! Numbers the keys and doors, so that what a walker has done with them is a set of small integers.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::settings::Consumed;
use super::tile::Tile;
use super::tiles::Tiles;
use crate::action::Action;
use crate::error::Error;
use crate::grid::{Bits, Cell};

/// The keys and doors of one name.
#[derive(Debug, Default)]
pub struct Lock {
    pub name: String,
    pub is_consumed: bool,
    pub key_cells: Vec<Cell>,
    /// Each door is the cells of this name that touch by an edge.
    pub doors: Vec<Vec<Cell>>,
    /// Items for keys taken: one a cell if keys are consumed, else one for all.
    pub key_items: Range<u32>,
    /// Items for doors opened: one a door if keys are consumed, else none.
    pub door_items: Range<u32>,
}

impl Lock {
    pub fn items(&self) -> Range<u32> {
        self.key_items.start..self.door_items.end
    }

    pub fn door_cells(&self) -> impl Iterator<Item = Cell> {
        self.doors.iter().flatten().copied()
    }
}

#[derive(Debug, Default)]
pub struct Locks {
    pub all: Vec<Lock>,
    pub door_cells: Option<Bits>,
    pub items: u32,
    /// For each key or door cell: its lock, and the item for taking or opening it.
    by_cell: FxHashMap<Cell, (u32, u32)>,
}

impl Locks {
    const MOST_NAMES: usize = 1000;
    const MOST_ITEMS: u32 = 10_000;

    pub fn new(tiles: &Tiles, consume_keys: &Consumed) -> Result<Self, Error> {
        let mut named = BTreeMap::<&str, Lock>::new();
        let mut locks = Self::default();
        for (cell, tile) in tiles.specials_that(|tile| matches!(tile.ground(), Tile::Key(_) | Tile::Door(_))) {
            match tile.ground() {
                Tile::Key(name) => named.entry(name).or_default().key_cells.push(cell),
                Tile::Door(name) => {
                    let seen = locks.door_cells.get_or_insert_with(|| Bits::empty(tiles.shape()));
                    if !seen.has(cell) {
                        named.entry(name).or_default().doors.push(whole_door(tiles, cell, seen));
                    }
                }
                _ => {}
            }
        }
        if named.len() > Self::MOST_NAMES {
            let help = format!("the limit is {}", Self::MOST_NAMES);
            return Err(Error::new(format!("the map has {} key and door names", named.len()), help));
        }
        for (number, (name, mut lock)) in (0..).zip(named) {
            let consumed = consume_keys.has(name);
            let keys = if consumed { lock.key_cells.len() } else { lock.key_cells.len().min(1) } as u32;
            let doors = if consumed { lock.doors.len() as u32 } else { 0 };
            lock.is_consumed = consumed;
            lock.name = name.to_owned();
            lock.key_items = locks.items..locks.items + keys;
            lock.door_items = lock.key_items.end..lock.key_items.end + doors;
            locks.items = lock.door_items.end;
            let item = |items: &Range<u32>, nth: u32| (number, items.start + if consumed { nth } else { 0 });
            locks.by_cell.extend((0..).zip(&lock.key_cells).map(|(nth, &cell)| (cell, item(&lock.key_items, nth))));
            for (nth, door) in (0..).zip(&lock.doors) {
                locks.by_cell.extend(door.iter().map(|&cell| (cell, item(&lock.door_items, nth))));
            }
            locks.all.push(lock);
        }
        if locks.items > Self::MOST_ITEMS {
            let help = format!("the limit with `consume_keys` is {}", Self::MOST_ITEMS);
            return Err(Error::new(format!("the map has {} keys and doors", locks.items), help));
        }
        Ok(locks)
    }

    /// The lock of the key or door at `cell`, and the item for taking or opening it.
    pub fn at(&self, cell: Cell) -> (&Lock, u32) {
        let (lock, item) = self.by_cell[&cell];
        (&self.all[lock as usize], item)
    }

    /// The place in `all` of the lock of the key or door at `cell`, if there is one.
    pub fn number_at(&self, cell: Cell) -> Option<usize> {
        self.by_cell.get(&cell).map(|&(lock, _)| lock as usize)
    }

    /// The locks that have a key on the map.
    pub fn with_keys(&self) -> impl Iterator<Item = &Lock> {
        self.all.iter().filter(|lock| !lock.key_cells.is_empty())
    }
}

fn whole_door(tiles: &Tiles, first: Cell, seen: &mut Bits) -> Vec<Cell> {
    let shape = tiles.shape();
    let tile = tiles.get(shape.index(first)).ground();
    seen.set(shape.index(first), true);
    let (mut door, mut done) = (vec![first], 0);
    while let Some(&cell) = door.get(done) {
        done += 1;
        for next in Action::ALL[..4].iter().map(|&action| cell.after(action)) {
            if shape.contains(next) && !seen.has(next) && tiles.get(shape.index(next)).ground() == tile {
                seen.set(shape.index(next), true);
                door.push(next);
            }
        }
    }
    door
}
