//! The rules written a second time, a tick at a time, and searched with no pruning.
//! It shares nothing with the library but the names of actions and settings.

mod graph;
mod moves;
mod room;

use std::collections::{BTreeMap, BTreeSet};

pub use self::graph::Graph;
use crate::{Action, Corners, Diagonals, Need};

pub type Spot = (i32, i32);

/// Symbols are those of the default legend, and `^` and `v` for the two pulses.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub map: Vec<Vec<char>>,
    pub start: Spot,
    pub goals: Vec<Spot>,
    pub diagonals: Diagonals,
    pub corners: Corners,
    pub deadline: Option<u64>,
    pub collect_keys: bool,
    pub consume_keys: bool,
    pub climbs: u64,
    pub sizes: Vec<i32>,
    pub every: u64,
    pub by_rest: bool,
    pub finish_size: Option<i32>,
    pub ticks: u64,
    pub respawn: bool,
    pub capacity: Option<u64>,
    pub pulses: [Vec<bool>; 2],
    pub patrols: Vec<Vec<Spot>>,
    pub traits: BTreeMap<Spot, Traits>,
    /// If there are any, no rule counts ticks. They overrule the others.
    pub real_costs: BTreeMap<Spot, f64>,
    /// A need may also name [`PLATES`].
    pub counters: Vec<Count>,
    pub needs: Vec<(usize, Need)>,
    /// Whether the keys of `b` are kept even with `consume_keys`.
    pub keeps_b: bool,
    pub is_restless: bool,
    pub is_instant: bool,
    pub pace: u64,
    /// The ticks for a turn, and the first facing.
    pub turning: Option<(u64, Option<Action>)>,
    pub fire_every: u64,
    /// Filled by [`Level::spread_fire`].
    pub burns_at: BTreeMap<Spot, u64>,
    /// A custom rule: a change of direction takes this many more ticks, and turning back is forbidden.
    pub steering: Option<u32>,
    /// A search gives up past this, to keep the tests quick.
    pub most_walkers: usize,
}

/// The number of the counter of blocks on plates.
pub const PLATES: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct Traits {
    pub cost: Option<u32>,
    pub enter: Option<Vec<Action>>,
    pub leave: Option<Vec<Action>>,
    pub fence: Vec<Action>,
    pub ice: bool,
    pub conveyor: Option<Action>,
    pub to: Option<Spot>,
    pub trap_until: u64,
    pub trap_from: Option<u64>,
    pub fire: bool,
    pub needs: Option<(usize, Need)>,
    pub set: Option<(usize, u64)>,
    pub add: Option<(usize, i64)>,
    pub toggle: Option<usize>,
    pub once: bool,
    pub crumble: bool,
    pub block: bool,
    pub plate: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub start: u64,
    pub min: u64,
    pub max: Option<u64>,
    pub fades: bool,
    pub pace: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walker {
    pub at: Spot,
    /// The time, wrapped round once nothing more depends on it.
    clock: u64,
    rests: usize,
    shield: u64,
    energy: u64,
    climbs: u64,
    /// The cells of the keys and shields taken, and of the doors opened.
    used: BTreeSet<Spot>,
    spent: BTreeSet<Spot>,
    crumbled: BTreeSet<Spot>,
    blocks: BTreeSet<Spot>,
    pub counters: Vec<u64>,
    pub facing: Option<Action>,
    /// For the custom rule.
    heading: Option<Action>,
}

fn after((row, column): Spot, action: Action) -> Spot {
    (row + action.offset()[0], column + action.offset()[1])
}

impl Level {
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.map.len() as i32).flat_map(|row| (0..self.map[0].len() as i32).map(move |column| (row, column)))
    }

    pub fn symbol(&self, (row, column): Spot) -> Option<char> {
        self.map.get(row as usize)?.get(column as usize).copied()
    }

    fn size(&self, walker: &Walker) -> i32 {
        let stage =
            if self.by_rest { walker.rests } else { walker.clock.checked_div(self.every).unwrap_or(99) as usize };
        self.sizes[stage.min(self.sizes.len() - 1)]
    }

    fn body((row, column): Spot, size: i32) -> Vec<Spot> {
        let span = || -(size - 1) / 2..=size / 2;
        span().flat_map(|down| span().map(move |right| (row + down, column + right))).collect()
    }

    fn keys_taken(&self, walker: &Walker, name: char) -> usize {
        walker.used.iter().filter(|&&spot| self.symbol(spot) == Some(name)).count()
    }

    fn traits(&self, spot: Spot) -> &Traits {
        static PLAIN: std::sync::LazyLock<Traits> = std::sync::LazyLock::new(Traits::default);
        self.traits.get(&spot).unwrap_or(&PLAIN)
    }

    fn meets(&self, walker: &Walker, (counter, need): (usize, Need)) -> bool {
        let plates = || self.traits.iter().filter(|(_, traits)| traits.plate);
        let (has, all) = if counter == PLATES {
            (plates().filter(|(spot, _)| walker.blocks.contains(spot)).count() as u64, plates().count() as u64)
        } else {
            let gains = self.traits.values().filter_map(|it| it.add.filter(|add| it.once && add.0 == counter));
            (walker.counters[counter], self.counters[counter].start + gains.map(|add| add.1.max(0) as u64).sum::<u64>())
        };
        match need {
            Need::AtLeast(low) => has >= low,
            Need::Between(low, high) => (low..=high).contains(&has),
            Need::All => has >= all,
        }
    }

    pub fn spread_fire(&mut self) {
        self.burns_at.clear();
        let mut ring: Vec<Spot> = self.spots().filter(|&spot| self.traits(spot).fire).collect();
        for time in (0..).map(|steps| steps * self.fire_every) {
            self.burns_at.extend(ring.iter().map(|&spot| (spot, time)));
            let steps = ring.iter().flat_map(|&spot| Action::ALL[..4].iter().map(move |&way| (spot, after(spot, way))));
            let catches = |&(from, to): &(Spot, Spot)| {
                !matches!(self.symbol(to), None | Some('#'))
                    && !self.is_fenced(from, to)
                    && !self.burns_at.contains_key(&to)
            };
            ring = Vec::from_iter(BTreeSet::from_iter(steps.filter(catches).map(|(_, to)| to)));
            if ring.is_empty() {
                return;
            }
        }
    }

    /// Whatever the deadline.
    pub fn has_finished(&self, walker: &Walker) -> bool {
        let mut keys = self.map.iter().flatten().filter(|symbol| matches!(symbol, 'a'..='f'));
        (self.goals.is_empty() || self.goals.contains(&walker.at))
            && (!self.collect_keys || keys.all(|&key| self.keys_taken(walker, key) > 0))
            && self.needs.iter().all(|&need| self.meets(walker, need))
            && self.finish_size.is_none_or(|most| self.size(walker) <= most)
    }

    pub fn in_time(&self, time: f64) -> bool {
        self.deadline.is_none_or(|deadline| time <= deadline as f64 + 1e-9)
    }
}
