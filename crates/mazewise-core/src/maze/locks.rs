//! Numbers the keys and doors, so that what a walker has done with them is a set of small integers.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::settings::Consumed;
use super::tile::Tile;
use super::tiles::Tiles;
use crate::action::Action;
use crate::error::Error;
use crate::grid::flood::Flood;
use crate::grid::{Bits, Cell};

/// The keys and doors of one name.
#[derive(Clone, Debug, Default)]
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
        let mut door_cells: Option<Bits> = None;
        for (cell, tile) in tiles.specials_that(|tile| matches!(tile.ground(), Tile::Key(_) | Tile::Door(_))) {
            match tile.ground() {
                Tile::Key(name) => named.entry(name).or_default().key_cells.push(cell),
                Tile::Door(name) => {
                    let seen = door_cells.get_or_insert_with(|| Bits::empty(tiles.shape()));
                    if !seen.has(cell) {
                        named.entry(name).or_default().doors.push(whole_door(tiles, cell, seen));
                    }
                }
                _ => {}
            }
        }
        if named.len() > Self::MOST_NAMES {
            let help = message!("level-limit", most = Self::MOST_NAMES);
            return Err(Error::new(message!("level-lock-names", count = named.len()), help));
        }
        let finished =
            |(name, lock): (&str, Lock)| Lock { name: name.into(), is_consumed: consume_keys.has(name), ..lock };
        let locks = Self::numbered(named.into_iter().map(finished), door_cells);
        if locks.items > Self::MOST_ITEMS {
            let help = message!("level-fix-lock-items", most = Self::MOST_ITEMS);
            return Err(Error::new(message!("level-lock-items", count = locks.items), help));
        }
        Ok(locks)
    }

    fn numbered(all: impl Iterator<Item = Lock>, door_cells: Option<Bits>) -> Self {
        let mut locks = Self { door_cells, ..Self::default() };
        for (number, mut lock) in (0..).zip(all) {
            let consumed = lock.is_consumed;
            let keys = if consumed { lock.key_cells.len() } else { lock.key_cells.len().min(1) } as u32;
            let doors = if consumed { lock.doors.len() as u32 } else { 0 };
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
        locks
    }

    /// Doors are *parallel* if they use up the same keys and join the same regions of the map. This makes one door of
    /// each such group. `None` if there is no group, or if the regions are too many to tell apart quickly.
    pub(crate) fn with_parallel_doors_joined(&self, tiles: &Tiles) -> Option<Self> {
        let has_choices = |lock: &Lock| lock.is_consumed && lock.doors.len() > 1;
        let floor = tiles.open.clone().without(self.door_cells.as_ref().filter(|_| self.all.iter().any(has_choices))?);
        let beside =
            |cell: Cell| Action::ALL[..4].iter().map(move |&way| cell.after(way)).filter(|&it| floor.holds(it));
        let sides = Vec::from_iter(
            self.all.iter().filter(|lock| has_choices(lock)).flat_map(Lock::door_cells).flat_map(beside),
        );

        // Each region is one bit.
        let mut regions = FxHashMap::<Cell, u128>::default();
        let mut flood = Flood::new(tiles.shape(), &[], false);
        let mut count = 0;
        while let Some(&seed) = sides.iter().find(|&&side| !flood.reached.has(side)) {
            let region = 1u128.checked_shl(count)?;
            count += 1;
            flood.sow(seed);
            flood.spread(&floor);
            for &side in sides.iter().filter(|&&side| flood.reached.has(side)) {
                regions.entry(side).or_insert(region);
            }
        }
        let join = |lock: &Lock| {
            if !has_choices(lock) {
                return lock.clone();
            }
            let mut groups = BTreeMap::<u128, Vec<Cell>>::new();
            for door in &lock.doors {
                let joined = door.iter().copied().flat_map(beside).fold(0, |joined, side| joined | regions[&side]);
                groups.entry(joined).or_default().extend(door);
            }
            Lock { doors: groups.into_values().collect(), ..lock.clone() }
        };
        Some(Self::numbered(self.all.iter().map(join), self.door_cells.clone())).filter(|it| it.items < self.items)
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
