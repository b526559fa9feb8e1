//! Collects the keys of a perfect maze: A* from key to key, bounded by a spanning tree of the keys that are left.

use rustc_hash::FxHashMap;

use super::world::{FLOOR, Tile, World};

/// The start's number, after the keys'.
const START: usize = 26;

#[derive(Clone, Copy, Default)]
struct Way {
    length: u32,
    /// The keys of its doors, and those that it passes, which would be taken first.
    needs: u32,
}

/// The one way from the start and from each key to each key.
pub struct Ways {
    between: [[Way; START]; START + 1],
    wanted: u32,
}

fn members(mut keys: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = keys.trailing_zeros() as usize;
        keys &= keys.checked_sub(1)?;
        Some(lowest)
    })
}

impl Ways {
    /// `None` unless the level is only about collecting keys, one of each name, in a maze without loops.
    pub fn new(world: &World) -> Option<Self> {
        let has_other_rules = world.climbs > 0 || world.capacity.is_some() || world.shrinks_at > 0;
        if world.goal.is_some() || world.has_movers() || has_other_rules {
            return None;
        }
        let mut ways = Self { between: Default::default(), wanted: world.wanted_keys };
        for (key, cell) in ways.measure_from(world, START, world.start)? {
            ways.measure_from(world, key, cell)?;
        }
        Some(ways)
    }

    /// Returns each key with its cell.
    fn measure_from(&mut self, world: &World, source: usize, source_cell: usize) -> Option<Vec<(usize, usize)>> {
        let mut keys = Vec::new();
        let mut found = 0;
        let mut seen = vec![false; world.tiles.len()];
        let mut stack = vec![(source_cell, source_cell, Way::default())];
        while let Some((cell, parent, mut way)) = stack.pop() {
            match world.tiles[cell] {
                Tile::Wall | Tile::Border => continue,
                _ if seen[cell] => return None,
                Tile::Key(key) if found >> key & 1 == 0 => {
                    self.between[source][usize::from(key)] = way;
                    keys.push((key.into(), cell));
                    found |= 1 << key;
                    way.needs |= 1 << key;
                }
                Tile::Door(key) => way.needs |= 1 << key,
                FLOOR => {}
                _ => return None,
            }
            seen[cell] = true;
            way.length += 1;
            stack.extend(
                world.neighbours(cell).into_iter().filter(|&next| next != parent).map(|next| (next, cell, way)),
            );
        }
        (found == self.wanted).then_some(keys)
    }

    pub fn least_time(&self) -> Option<u64> {
        let mut trees = FxHashMap::default();
        let onward = |&(at, held): &(usize, u32)| {
            let open = members(self.wanted & !held).filter(move |&key| self.between[at][key].needs & !held == 0);
            open.map(move |key| ((key, held | 1 << key), self.between[at][key].length))
        };
        let bound = |&(at, held): &(usize, u32)| {
            let left = self.wanted & !held;
            let nearest = members(left).map(|key| self.between[at][key].length).min().unwrap_or(0);
            nearest + *trees.entry(left).or_insert_with(|| self.spanning_tree(left))
        };
        let (_, time) = pathfinding::prelude::astar(&(START, 0), onward, bound, |&(_, held)| held == self.wanted)?;
        Some(time.into())
    }

    /// The length of the least tree that joins the keys, by Prim's method.
    fn spanning_tree(&self, mut apart: u32) -> u32 {
        let Some(first) = members(apart).next() else { return 0 };
        let mut gaps = [u32::MAX; START];
        gaps[first] = 0;
        let mut length = 0;
        while let Some(nearest) = members(apart).min_by_key(|&key| gaps[key]) {
            length += gaps[nearest];
            apart &= !(1 << nearest);
            for key in members(apart) {
                gaps[key] = gaps[key].min(self.between[nearest][key].length);
            }
        }
        length
    }
}
