//! Numbers the counters, and works out what a search may assume of each.

use super::counter::{Counter, Need};
use super::guarantees::Guarantees;
use super::settings::Settings;
use super::tile::Properties;
use super::tiles::Tiles;

/// A counter of the level or of some plates, and what its tiles make of it.
#[derive(Clone, Debug)]
pub struct Tally {
    pub name: String,
    pub counter: Counter,
    pub is_plates: bool,
    /// What [`Need::All`] asks for.
    pub all: u64,
    /// It is never higher.
    pub ceiling: u64,
    /// It rises only by what `once` cells add, so `all` is the most that it can be.
    pub is_collected: bool,
    /// If a walker with more can copy any route of one with less: the value past which more is no better.
    pub enough: Option<u64>,
}

impl Tally {
    pub fn most(&self) -> u64 {
        if self.is_collected { self.ceiling.min(self.all) } else { self.ceiling }
    }
}

/// A [`Need`], in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Demand {
    pub counter: usize,
    pub low: u64,
    pub high: u64,
}

impl Demand {
    pub fn is_met_by(self, value: u64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// What one kind of tile has to do with the counters, by their numbers.
#[derive(Debug, Default)]
pub struct Dealings {
    pub needs: Vec<Demand>,
    pub set: Vec<(usize, u64)>,
    pub add: Vec<(usize, i64)>,
    pub toggle: Option<usize>,
    pub plate: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Counters {
    /// Sorted by name.
    pub all: Vec<Tally>,
    pub to_finish: Vec<Demand>,
    /// For each code of the tiles. Empty if there are no counters.
    dealings: Vec<Dealings>,
}

impl Counters {
    /// Every name must be known.
    pub fn new(tiles: &Tiles, settings: &Settings, guarantees: Guarantees) -> Self {
        let mut counters = Self { all: tallies(tiles, settings), ..Self::default() };
        if counters.all.is_empty() {
            return counters;
        }
        for (tile, cells) in tiles.census() {
            counters.count_gains(tile.properties(), cells as u64);
        }
        for tally in &mut counters.all {
            let gains = if tally.is_plates { tally.all } else { tally.all - tally.counter.start };
            let before_gains = if tally.is_plates { 0 } else { tally.ceiling.max(tally.counter.start) };
            tally.ceiling = tally.counter.max.unwrap_or(before_gains.saturating_add(gains));
            tally.is_collected &= !tally.is_plates;
        }
        counters.to_finish = counters.demands(&settings.needs);
        counters.dealings.resize_with(tiles.codes(), Dealings::default);
        for (code, tile) in tiles.coded_kinds() {
            counters.dealings[code] = counters.numbered(tile.properties());
        }
        for number in 0..counters.all.len() {
            counters.all[number].enough = counters.enough(number, guarantees.contains(Guarantees::GATES_ONLY_FORBID));
        }
        let is_haste_harmless = counters.is_haste_harmless(settings, guarantees);
        for tally in &mut counters.all {
            if let Some(pace) = tally.counter.pace {
                tally.enough =
                    tally.enough.filter(|_| is_haste_harmless && pace <= settings.pace).map(|_| tally.ceiling);
            }
        }
        counters
    }

    pub fn number(&self, name: &str) -> usize {
        self.all.binary_search_by(|tally| tally.name.as_str().cmp(name)).expect("validation knows every name")
    }

    /// Of the tile with this code.
    #[inline]
    pub fn dealings(&self, code: usize) -> Option<&Dealings> {
        self.dealings.get(code)
    }

    /// Whether a walker is never the worse for stepping onto the tile with this code, nor for finding it unused.
    pub fn only_helps(&self, code: usize) -> bool {
        let Some(Dealings { needs, set, add, toggle, plate: _ }) = self.dealings(code) else { return true };
        let is_ranked = |counter: usize| self.all[counter].enough.is_some();
        needs.is_empty()
            && toggle.is_none()
            && set.iter().all(|&(counter, value)| is_ranked(counter) && value == self.all[counter].ceiling)
            && add.iter().all(|&(counter, amount)| is_ranked(counter) && amount >= 0)
    }

    /// Whether some tile takes from the counter of this number.
    pub fn is_spent(&self, number: usize) -> bool {
        let mut adds = self.dealings.iter().flat_map(|dealings| &dealings.add);
        adds.any(|&(other, amount)| other == number && amount < 0)
    }

    /// Whether the `once` tiles that have been used say what the counter of this number is.
    pub fn is_implied(&self, number: usize) -> bool {
        self.all[number].is_collected && !self.all[number].counter.fades && !self.is_spent(number)
    }

    /// Whether some tile turns the counter of this number on and off.
    pub fn is_toggled(&self, number: usize) -> bool {
        self.dealings.iter().any(|dealings| dealings.toggle == Some(number))
    }

    /// Whether some need to finish is more than its counter can ever be.
    pub fn is_hopeless(&self) -> bool {
        self.to_finish.iter().any(|demand| demand.low > self.all[demand.counter].most())
    }

    /// The values at time 0.
    pub fn starts(&self) -> Vec<u64> {
        self.all.iter().map(|tally| tally.counter.start).collect()
    }

    /// Takes in what `cells` cells of one tile can give. Until all have, `ceiling` is only the highest `set`.
    fn count_gains(&mut self, tile: &Properties, cells: u64) {
        let toggled = tile.toggle.iter().map(|name| (name, 1));
        for (name, value) in tile.set.iter().map(|(name, value)| (name, *value)).chain(toggled) {
            let tally = self.named(name);
            tally.ceiling = tally.ceiling.max(value);
            tally.is_collected = false;
        }
        for (name, amount) in tile.add.iter().filter(|(_, amount)| *amount > 0) {
            let tally = self.named(name);
            if tile.once {
                tally.all = tally.all.saturating_add(amount.unsigned_abs().saturating_mul(cells));
            } else {
                tally.is_collected = false;
            }
        }
        if let Some(name) = &tile.plate {
            let tally = self.named(name);
            tally.all += cells;
            tally.counter.start += if tile.block { cells } else { 0 };
        }
    }

    fn named(&mut self, name: &str) -> &mut Tally {
        let number = self.number(name);
        &mut self.all[number]
    }

    fn demands(&self, needs: &[(String, Need)]) -> Vec<Demand> {
        let demand = |(name, need): &(String, Need)| {
            let counter = self.number(name);
            match *need {
                Need::AtLeast(low) => Demand { counter, low, high: u64::MAX },
                Need::Between(low, high) => Demand { counter, low, high },
                Need::All => Demand { counter, low: self.all[counter].all, high: u64::MAX },
            }
        };
        needs.iter().map(demand).collect()
    }

    fn numbered(&self, tile: &Properties) -> Dealings {
        Dealings {
            needs: self.demands(&tile.needs),
            set: tile.set.iter().map(|(name, value)| (self.number(name), *value)).collect(),
            add: tile.add.iter().map(|(name, amount)| (self.number(name), *amount)).collect(),
            toggle: tile.toggle.as_ref().map(|name| self.number(name)),
            plate: tile.plate.as_ref().map(|name| self.number(name)),
        }
    }

    /// Whether a quicker walker can copy any route of a slower one. It can if it may wait after each step for the ticks
    /// that it saved, or if nothing is gained by the passing of time.
    fn is_haste_harmless(&self, settings: &Settings, guarantees: Guarantees) -> bool {
        let only_fades_away =
            |tally: &Tally| tally.enough.is_some() && tally.counter.pace.is_none_or(|pace| pace <= settings.pace);
        guarantees.contains(Guarantees::FREE_WAITING | Guarantees::LOCAL_MOVES)
            || guarantees.contains(Guarantees::STILL_MAP | Guarantees::ONE_SIZE)
                && settings.custom.is_empty()
                && self.all.iter().filter(|tally| tally.counter.fades).all(only_fades_away)
    }

    /// Its pace aside. More is no better under a range or a toggle, or where an open gate lets a slide go too far.
    fn enough(&self, number: usize, gates_only_forbid: bool) -> Option<u64> {
        let Tally { counter, ceiling, .. } = self.all[number];
        let is_own = |demand: &&Demand| demand.counter == number;
        let of_gates = self.dealings.iter().flat_map(|dealings| &dealings.needs).filter(is_own);
        let demands = of_gates.clone().chain(self.to_finish.iter().filter(is_own));
        if self.is_toggled(number)
            || demands.clone().any(|demand| demand.high < ceiling)
            || !gates_only_forbid && of_gates.count() > 0
        {
            return None;
        }
        let is_spent = self.is_spent(number);
        Some(match demands.map(|demand| demand.low).max() {
            None if !is_spent => counter.min,
            Some(highest) if !is_spent && !counter.fades => highest.clamp(counter.min, ceiling),
            _ => ceiling,
        })
    }
}

fn tallies(tiles: &Tiles, settings: &Settings) -> Vec<Tally> {
    let tally = |name: &String, counter: Counter, is_plates| Tally {
        name: name.clone(),
        counter,
        is_plates,
        all: counter.start,
        ceiling: 0,
        is_collected: true,
        enough: None,
    };
    let listed = settings.counters.iter().map(|(name, counter)| tally(name, *counter, false));
    let plates = tiles.kinds().filter_map(|tile| tile.properties().plate.as_ref());
    let mut all: Vec<Tally> = listed.chain(plates.map(|name| tally(name, Counter::new(0), true))).collect();
    all.sort_by(|one, other| one.name.cmp(&other.name));
    all.dedup_by(|one, other| one.name == other.name);
    all
}
