//! Lower bounds from distance fields, on the map with its doors open and its hazards gone.

use super::world::{Tile, World};

/// No way. A few of these can be added up without overflow.
const FAR: u32 = u32::MAX / 4;
/// The table of tours doubles with each key.
const MOST_KEYS: u32 = 12;

pub struct Estimate {
    to_goal: Vec<u32>,
    /// The fewest walls between each cell and the goal, if the walker climbs.
    walls_to_goal: Option<Vec<u32>>,
    to_keys: Vec<Vec<u32>>,
    /// For each set of keys held and each key in it, the least time from that key to the finish.
    tours: Vec<Vec<u32>>,
}

impl Estimate {
    pub fn new(world: &World) -> Result<Self, &'static str> {
        let key_count = u32::BITS - world.wanted_keys.leading_zeros();
        if key_count > MOST_KEYS {
            return Err("so many keys are supported only in a perfect maze");
        }
        let time_to_enter = |tile| match tile {
            Tile::Wall if world.climbs == 0 => None,
            Tile::Trap if world.shield_ticks == 0 => None,
            _ => Some(tile.cost()),
        };
        let climbs_to_enter = |tile| Some(u32::from(tile == Tile::Wall));
        let cells_of = |key| (0..world.tiles.len()).filter(move |&cell| world.tiles[cell] == Tile::Key(key as u8));
        let key_cells: Vec<Vec<usize>> = (0..key_count).map(|key| cells_of(key).collect()).collect();
        let mut estimate = Self {
            to_goal: world.goal.map_or_else(|| vec![0; world.tiles.len()], |goal| field(world, &[goal], time_to_enter)),
            walls_to_goal: world.goal.filter(|_| world.climbs > 0).map(|goal| field(world, &[goal], climbs_to_enter)),
            to_keys: key_cells.iter().map(|cells| field(world, cells, time_to_enter)).collect(),
            tours: vec![Vec::new(); 1 << key_count],
        };
        // Held and Karp's method: each set needs only the sets with one key more.
        for held in (0..1 << key_count).rev() {
            let from_key = |cells: &Vec<usize>| cells.iter().map(|&cell| estimate.tour(world, cell, held)).min();
            estimate.tours[held as usize] = key_cells.iter().map(|cells| from_key(cells).unwrap_or(FAR)).collect();
        }
        Ok(estimate)
    }

    fn tour(&self, world: &World, cell: usize, keys: u32) -> u32 {
        let held = keys & world.wanted_keys;
        if held == world.wanted_keys {
            return self.to_goal[cell];
        }
        let missing = (0..self.to_keys.len()).filter(|key| (world.wanted_keys & !held) >> key & 1 != 0);
        missing.map(|key| self.to_keys[key][cell] + self.tours[held as usize | 1 << key][key]).fold(FAR, u32::min)
    }

    /// `None` if the walker can't finish.
    pub fn time_left(&self, world: &World, cell: usize, keys: u32, climbs: u16) -> Option<u64> {
        if self.walls_to_goal.as_ref().is_some_and(|walls| walls[cell] > climbs.into()) {
            return None;
        }
        let time = self.tour(world, cell, keys);
        (time < FAR).then_some(time.into())
    }
}

/// The least cost from each cell to any of the `targets`, by Dial's buckets. Entering a cell costs at most 9.
fn field(world: &World, targets: &[usize], cost_to_enter: impl Fn(Tile) -> Option<u32>) -> Vec<u32> {
    let mut costs = vec![FAR; world.tiles.len()];
    let mut buckets: [Vec<usize>; 16] = Default::default();
    for &target in targets {
        costs[target] = 0;
        buckets[0].push(target);
    }
    let mut cost = 0;
    while buckets.iter().any(|bucket| !bucket.is_empty()) {
        while let Some(cell) = buckets[cost as usize % buckets.len()].pop() {
            let Some(entry) = cost_to_enter(world.tiles[cell]).filter(|_| costs[cell] == cost) else { continue };
            for from in world.neighbours(cell) {
                if world.tiles[from] != Tile::Border && cost + entry < costs[from] {
                    costs[from] = cost + entry;
                    buckets[costs[from] as usize % buckets.len()].push(from);
                }
            }
        }
        cost += 1;
    }
    costs
}
