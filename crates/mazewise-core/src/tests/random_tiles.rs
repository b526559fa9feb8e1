//! Gives a random level the properties of tiles, and the settings that go with them.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::naive::{Count, Level, PLATES, Spot, Traits};
use super::random::{self, EVERYTHING, Mix, pick};
use crate::{Action, Need};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// First, since others clash with it.
    RealCosts,
    OneWay,
    Fences,
    Ice,
    Conveyors,
    Links,
    Openings,
    Closings,
    Fire,
    Coins,
    Health,
    Levers,
    Potions,
    AnyCounter,
    Crumble,
    Restless,
    Pace,
    Turning,
    Costs,
    /// Last, since it must know which cells are bare.
    Blocks,
}

pub const FEATURES: [Feature; 20] = {
    use Feature::*;
    [
        RealCosts, OneWay, Fences, Ice, Conveyors, Links, Openings, Closings, Fire, Coins, Health, Levers, Potions,
        AnyCounter, Crumble, Restless, Pace, Turning, Costs, Blocks,
    ]
};

/// One to four features, and mostly few of the basic rules.
pub fn any(seed: u64, side: [i32; 2]) -> Level {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed ^ 0xfea7);
    let features: Vec<Feature> = (0..rng.random_range(1..5)).map(|_| pick(rng, &FEATURES)).collect();
    let rules: Vec<Mix> = (0..rng.random_range(0..4)).map(|_| pick(rng, &EVERYTHING)).collect();
    with(random::level(seed, side, &rules, &[]), seed, &features)
}

/// Features that clash with the level are left out.
pub fn with(mut level: Level, seed: u64, features: &[Feature]) -> Level {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed ^ 0x7113);
    level.keeps_b = rng.random_bool(0.4);
    level.is_instant = rng.random_bool(0.5);
    let floor = level.spots().filter(|&spot| level.symbol(spot) != Some('#')).collect();
    let mut maker = Maker { level, rng, floor };
    for feature in FEATURES.into_iter().filter(|feature| features.contains(feature)) {
        let clashes = match feature {
            Feature::Fences | Feature::Crumble | Feature::Blocks => maker.level.sizes != [1],
            Feature::Openings | Feature::Closings | Feature::Fire | Feature::Potions => !maker.level.counts_ticks(),
            Feature::RealCosts => {
                let level = &maker.level;
                level.sizes.len() > 1
                    || !level.patrols.is_empty()
                    || level.map.iter().flatten().any(|&it| "%^v".contains(it))
            }
            _ => false,
        };
        if !clashes {
            maker.add(feature);
        }
    }
    maker.level.spread_fire();
    maker.level
}

struct Maker<'a> {
    level: Level,
    rng: &'a mut ChaCha8Rng,
    floor: Vec<Spot>,
}

fn way(rng: &mut ChaCha8Rng) -> Action {
    pick(rng, &Action::ALL[..4])
}

/// Never all four, which would be no property.
fn ways(rng: &mut ChaCha8Rng) -> Vec<Action> {
    (0..rng.random_range(1..4)).map(|_| way(rng)).collect()
}

fn need(rng: &mut ChaCha8Rng) -> Need {
    let low = rng.random_range(0..4);
    pick(rng, &[Need::AtLeast(low), Need::AtLeast(1), Need::Between(low, low + low % 2), Need::All])
}

impl Maker<'_> {
    /// Edits from one to `most` cells.
    fn some(&mut self, most: usize, edit: impl Fn(&mut Traits, &mut ChaCha8Rng)) {
        self.floor.shuffle(self.rng);
        for &spot in self.floor.iter().take(self.rng.random_range(1..=most.max(1))) {
            edit(self.level.traits.entry(spot).or_default(), self.rng);
        }
    }

    fn counter(&mut self, start: u64, min: u64, max: Option<u64>) -> usize {
        self.level.counters.push(Count { start, min, max, fades: false, pace: None });
        self.level.counters.len() - 1
    }

    /// Asks for the counter at some gates, or at the finish.
    fn ask_for(&mut self, counter: usize, need: impl Fn(&mut ChaCha8Rng) -> Need) {
        if self.rng.random_bool(0.6) {
            self.some(self.floor.len() / 4, |it, rng| it.needs = Some((counter, need(rng))));
        }
        if self.rng.random_bool(0.5) {
            self.level.needs.push((counter, need(self.rng)));
            if self.rng.random_bool(0.2) {
                self.level.goals.clear();
            }
        }
    }

    fn add(&mut self, feature: Feature) {
        let many = self.floor.len() / 3;
        match feature {
            Feature::OneWay => {
                self.some(many, |it, rng| *(if rng.random() { &mut it.enter } else { &mut it.leave }) = Some(ways(rng)))
            }
            Feature::Fences => self.some(many, |it, rng| it.fence = vec![way(rng)]),
            Feature::Ice => self.some(self.floor.len(), |it, _| it.ice = true),
            Feature::Conveyors => self.some(many, |it, rng| (it.ice, it.conveyor) = (false, Some(way(rng)))),
            Feature::Links => self.add_links(),
            Feature::Openings => self.some(many, |it, rng| it.trap_until = rng.random_range(0..16)),
            Feature::Closings => self.some(2 * many, |it, rng| it.trap_from = Some(rng.random_range(0..18))),
            Feature::Fire => {
                self.level.fire_every = self.rng.random_range(1..5);
                self.some(1, |it, _| it.fire = true);
            }
            Feature::Coins => {
                let coins = self.counter(0, 0, None);
                self.some(4, |it, rng| (it.add, it.once) = (Some((coins, pick(rng, &[1, 1, 2]))), true));
                self.ask_for(coins, |rng| pick(rng, &[Need::All, Need::All, Need::AtLeast(2)]));
            }
            Feature::Health => {
                let health = self.counter(3, 1, Some(4));
                self.some(2 * many, |it, _| it.add = Some((health, -1)));
                self.some(2, |it, rng| (it.set, it.once) = (Some((health, 4)), it.once || rng.random()));
            }
            Feature::Levers => {
                let lever = self.counter(0, 0, None);
                self.some(3, |it, _| it.toggle = Some(lever));
                self.ask_for(lever, |rng| pick(rng, &[Need::AtLeast(1), Need::Between(0, 0)]));
            }
            Feature::Potions => {
                let potion = self.counter(0, 0, None);
                self.level.counters[potion].fades = true;
                self.level.counters[potion].pace = pick(self.rng, &[None, Some(1), Some(3)]);
                self.some(2, |it, rng| {
                    (it.set, it.once) = (Some((potion, rng.random_range(2..8))), it.once || rng.random_bool(0.3))
                });
                if self.rng.random_bool(0.7) {
                    self.ask_for(potion, need);
                }
            }
            Feature::AnyCounter => {
                let start = self.rng.random_range(0..3);
                let any = self.counter(start, 0, Some(3));
                self.level.counters[any].pace = pick(self.rng, &[None, None, None, Some(2)]);
                self.some(4, |it, rng| {
                    (it.add, it.once) = (Some((any, rng.random_range(-2..3))), it.once || rng.random())
                });
                if self.rng.random_bool(0.3) {
                    self.some(1, |it, rng| it.set = Some((any, rng.random_range(0..4))));
                }
                self.ask_for(any, need);
            }
            Feature::Crumble => self.some(5, |it, _| it.crumble = true),
            Feature::Restless => self.level.is_restless = true,
            Feature::Pace => self.level.pace = self.rng.random_range(2..4),
            Feature::Turning => {
                let facing = Some(way(self.rng)).filter(|_| self.rng.random());
                self.level.turning = Some((self.rng.random_range(0..4), facing));
            }
            Feature::RealCosts => {
                // Their sums are exact, so that a deadline has no ties to round.
                let least = pick(self.rng, &[0.0, 0.25]);
                let costs = self.floor.iter().map(|&spot| (spot, pick(self.rng, &[least, 0.5, 1.5, 2.0, 2.75, 40.5])));
                self.level.real_costs = costs.filter(|&((row, column), _)| (row + 2 * column) % 5 != 1).collect();
                self.level.real_costs.insert(self.level.start, 0.75);
            }
            Feature::Costs => self.some(many, |it, rng| it.cost = Some(rng.random_range(2..5))),
            Feature::Blocks => self.add_blocks(),
        }
    }

    fn add_links(&mut self) {
        self.floor.shuffle(self.rng);
        for &[one, other] in self.floor.as_chunks().0.iter().take(self.rng.random_range(1..4)) {
            let ends = [(one, other), (other, one)];
            for &(from, to) in &ends[..self.rng.random_range(1..=2)] {
                let traits = self.level.traits.entry(from).or_default();
                *traits = Traits { ice: false, conveyor: None, to: Some(to), ..traits.clone() };
            }
        }
    }

    fn add_blocks(&mut self) {
        self.floor.retain(|&spot| self.level.is_bare(spot) && spot != self.level.start);
        self.some(3, |it, _| it.block = true);
        self.some(3, |it, _| it.plate = true);
        self.floor.retain(|spot| self.level.traits.get(spot).is_none_or(|it| !it.block && !it.plate));
        if self.level.traits.values().any(|it| it.plate) {
            self.ask_for(PLATES, |rng| {
                pick(rng, &[Need::All, Need::AtLeast(1), Need::AtLeast(1), Need::Between(0, 0)])
            });
        }
    }
}
