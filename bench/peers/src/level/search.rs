//! A* over walkers, which drops one if an earlier walker in the same situation had at least its supplies.
//!
//! Shields are reusable at first. That only helps the walker, so "no route" is proved, and so is a route that leans on
//! no second use. Otherwise the shields that it leaned on become single-use, and the search runs again.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::estimate::Estimate;
use super::world::{Tile, World};

/// What it never hurts to have more of.
#[derive(Clone, Copy)]
struct Supplies {
    shield: u16,
    energy: u16,
    climbs: u16,
    /// The single-use shields that are still there, a bit each.
    unused: u64,
}

impl Supplies {
    fn cover(self, other: Self) -> bool {
        self.shield >= other.shield
            && self.energy >= other.energy
            && self.climbs >= other.climbs
            && other.unused & !self.unused == 0
    }
}

#[derive(Clone, Copy)]
struct Walker {
    cell: u32,
    time: u64,
    keys: u32,
    supplies: Supplies,
    /// Only its shield let it survive the last tick.
    was_exposed: bool,
    /// Its place among the expanded walkers.
    parent: u32,
}

/// The supplies of the expanded walkers in each situation, as linked lists with the newest first.
struct Fronts {
    /// The first link for each cell, if a cell is nearly all that a situation is.
    dense: Vec<u32>,
    sparse: FxHashMap<(u32, u32, u64), u32>,
    /// Each with the next link. Links count from 1, and 0 ends a list.
    entries: Vec<(Supplies, u32)>,
}

impl Fronts {
    fn new(world: &World) -> Self {
        Self { dense: vec![0; world.tiles.len()], sparse: FxHashMap::default(), entries: Vec::new() }
    }

    fn is_covered(&self, walker: &Walker, phase: u64) -> bool {
        let mut link = match (walker.keys, phase) {
            (0, 0) => self.dense[walker.cell as usize],
            _ => self.sparse.get(&(walker.cell, walker.keys, phase)).copied().unwrap_or(0),
        };
        while link != 0 {
            let (supplies, next) = self.entries[link as usize - 1];
            if supplies.cover(walker.supplies) {
                return true;
            }
            link = next;
        }
        false
    }

    fn add(&mut self, walker: &Walker, phase: u64) {
        let first = match (walker.keys, phase) {
            (0, 0) => &mut self.dense[walker.cell as usize],
            _ => self.sparse.entry((walker.cell, walker.keys, phase)).or_default(),
        };
        while *first != 0 && walker.supplies.cover(self.entries[*first as usize - 1].0) {
            *first = self.entries[*first as usize - 1].1;
        }
        self.entries.push((walker.supplies, *first));
        *first = self.entries.len() as u32;
    }
}

struct Search<'a> {
    world: &'a World,
    estimate: Estimate,
    /// The cells of the shields that are single-use so far.
    single_use: Vec<u32>,
}

pub fn least_time(world: &World) -> Result<Option<u64>, &'static str> {
    let mut search = Search { world, estimate: Estimate::new(world)?, single_use: Vec::new() };
    while let Some(route) = search.best_route() {
        let reused = search.shields_leaned_on_again(&route);
        if reused.is_empty() {
            return Ok(route.last().map(|walker| walker.time));
        }
        search.single_use.extend(reused);
        if search.single_use.len() > u64::BITS as usize {
            return Err("too many shields matter");
        }
    }
    Ok(None)
}

impl Search<'_> {
    /// Only shields need the route, so without them it is just the last walker.
    /// The estimate is consistent, so the walkers in one situation are expanded in order of time.
    fn best_route(&self) -> Option<Vec<Walker>> {
        let world = self.world;
        let supplies =
            Supplies { shield: 0, energy: world.capacity.unwrap_or(0), climbs: world.climbs, unused: u64::MAX };
        let first =
            Walker { cell: world.start as u32, time: 0, keys: 0, supplies, was_exposed: false, parent: u32::MAX };
        let may_wait = world.has_movers();
        let mut fronts = Fronts::new(world);
        let mut expanded: Vec<Walker> = Vec::new();
        // Among equal bounds the newest goes first, which dives for the goal.
        let mut queue = BTreeMap::from([(0, vec![first])]);
        while let Some(mut bucket) = queue.first_entry() {
            let Some(walker) = bucket.get_mut().pop() else {
                bucket.remove();
                continue;
            };
            if fronts.is_covered(&walker, self.phase(&walker)) {
                continue;
            }
            let cell = walker.cell as usize;
            if walker.keys & world.wanted_keys == world.wanted_keys && world.goal.is_none_or(|goal| goal == cell) {
                let parent = |child: &Walker| expanded.get(child.parent as usize).copied();
                let mut route: Vec<Walker> = std::iter::successors(Some(walker), parent).collect();
                route.reverse();
                return Some(route);
            }
            fronts.add(&walker, self.phase(&walker));
            let parent = expanded.len() as u32;
            if world.shield_ticks > 0 {
                expanded.push(walker);
            }

            let mut offer = |next: Walker| {
                if !fronts.is_covered(&next, self.phase(&next))
                    && let Some(left) =
                        self.estimate.time_left(world, next.cell as usize, next.keys, next.supplies.climbs)
                {
                    queue.entry(next.time + left).or_default().push(Walker { parent, ..next });
                }
            };
            if walker.time < world.shrinks_at {
                // Nothing else moves, so it could have waited at the start and got here just as it shrinks.
                offer(Walker { time: world.shrinks_at, was_exposed: false, ..walker });
            }
            if may_wait && let Some(next) = self.step(&walker, cell) {
                offer(next);
            }
            for to in world.neighbours(cell) {
                if let Some(next) = self.step(&walker, to) {
                    offer(next);
                }
            }
        }
        None
    }

    /// All that the time says about what the walker can do next. Patrols together take too long to repeat.
    fn phase(&self, walker: &Walker) -> u64 {
        match self.world.pulse.len() as u64 {
            _ if !self.world.patrols.is_empty() => walker.time,
            1 => u64::from(walker.time < self.world.shrinks_at),
            period => walker.time % period,
        }
    }

    fn step(&self, walker: &Walker, to: usize) -> Option<Walker> {
        let world = self.world;
        if world.tiles[to] == Tile::Border {
            return None;
        }
        let moves = to != walker.cell as usize;
        let mut next = Walker { cell: to as u32, time: walker.time + 1, ..*walker };
        next.was_exposed = world.meets_patrol(walker.cell as usize, to, walker.time);
        for cell in world.body(to, walker.time) {
            match world.tiles[cell] {
                Tile::Border => return None,
                Tile::Wall if moves => next.supplies.climbs = next.supplies.climbs.checked_sub(1)?,
                Tile::Door(key) if walker.keys >> key & 1 == 0 => return None,
                Tile::Trap => next.was_exposed = true,
                Tile::Pulse => next.was_exposed |= world.pulse[next.time as usize % world.pulse.len()],
                _ => {}
            }
        }
        if next.was_exposed && walker.supplies.shield == 0 {
            return None;
        }
        next.supplies.shield = walker.supplies.shield.saturating_sub(1);
        if !moves {
            return Some(next);
        }
        if world.capacity.is_some() {
            next.supplies.energy = walker.supplies.energy.checked_sub(1)?;
        }
        match world.tiles[to] {
            Tile::Key(key) => next.keys |= 1 << key,
            Tile::Charger => next.supplies.energy = world.capacity.unwrap_or(0),
            Tile::Floor { cost } => next.time = walker.time + u64::from(cost),
            Tile::Shield => {
                let bit = self.single_use.iter().position(|&cell| cell == next.cell).map_or(0, |nth| 1 << nth);
                if walker.supplies.unused & bit == bit {
                    next.supplies.unused &= !bit;
                    next.supplies.shield = world.shield_ticks;
                }
            }
            _ => {}
        }
        Some(next)
    }

    /// The reusable shields that the route picks up again and is then saved by.
    fn shields_leaned_on_again(&self, route: &[Walker]) -> Vec<u32> {
        let mut taken = Vec::new();
        let mut reused = Vec::new();
        let mut borrowed = None;
        for (before, walker) in route.iter().zip(&route[1..]) {
            if walker.was_exposed {
                reused.extend(borrowed);
            }
            if walker.cell == before.cell || self.world.tiles[walker.cell as usize] != Tile::Shield {
                continue;
            }
            if !taken.contains(&walker.cell) {
                taken.push(walker.cell);
                borrowed = None;
            } else if !self.single_use.contains(&walker.cell) {
                borrowed = Some(walker.cell);
            }
        }
        reused.sort_unstable();
        reused.dedup();
        reused
    }
}
