//! A level, for the rules that the benchmark uses. Cells are indices into a map with a border round it.

use std::collections::HashMap;
use std::error::Error;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    map: String,
    start: [usize; 2],
    goal: Option<[usize; 2]>,
    collect_keys: bool,
    climbs: u16,
    body: Option<Body>,
    shield: Option<Shield>,
    energy: Option<Energy>,
    legend: HashMap<char, Entry>,
    patrol: Vec<Patrol>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    sizes: [usize; 2],
    every: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shield {
    ticks: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Energy {
    capacity: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Key(char),
    Door(char),
    Pulse(Vec<u8>),
}

#[derive(Deserialize)]
struct Patrol {
    path: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Border,
    Wall,
    Floor { cost: u8 },
    Trap,
    Pulse,
    Shield,
    Charger,
    Key(u8),
    Door(u8),
}

pub const FLOOR: Tile = Tile::Floor { cost: 1 };

impl Tile {
    pub fn cost(self) -> u32 {
        if let Self::Floor { cost } = self { cost.into() } else { 1 }
    }
}

pub struct World {
    pub tiles: Vec<Tile>,
    pub width: usize,
    pub start: usize,
    pub goal: Option<usize>,
    /// The keys to collect, a bit each.
    pub wanted_keys: u32,
    pub climbs: u16,
    pub shield_ticks: u16,
    pub capacity: Option<u16>,
    /// Until this time the body is 3×3. From then on it is one cell.
    pub shrinks_at: u64,
    pub pulse: Vec<bool>,
    pub patrols: Vec<Vec<usize>>,
    /// For each cell, the patrols that pass it. Empty if there are none at all.
    pub patrols_at: Vec<Vec<usize>>,
}

impl World {
    pub fn read(text: &str) -> Result<Self, Box<dyn Error>> {
        let file: File = toml::from_str(text)?;
        let width = file.map.lines().next().ok_or("the map is empty")?.len() + 2;
        let index = |[row, column]: [usize; 2]| (row + 1) * width + column + 1;
        let legend: Vec<Option<Tile>> = (0..=u8::MAX).map(|symbol| tile(symbol, &file.legend)).collect();
        let mut tiles = vec![Tile::Border; width * (file.map.lines().count() + 2)];
        let mut wanted_keys = 0;
        for (row, line) in file.map.lines().enumerate() {
            for (column, symbol) in line.bytes().enumerate() {
                let tile = legend[usize::from(symbol)].ok_or("the map has an unknown symbol")?;
                tiles[index([row, column])] = tile;
                if let Tile::Key(key) = tile {
                    wanted_keys |= u32::from(file.collect_keys) << key;
                }
            }
        }
        let patrols: Vec<Vec<usize>> =
            file.patrol.into_iter().map(|patrol| patrol.path.into_iter().map(index).collect()).collect();
        let mut patrols_at = vec![Vec::new(); if patrols.is_empty() { 0 } else { tiles.len() }];
        for (patrol, path) in patrols.iter().enumerate() {
            for &cell in path {
                if patrols_at[cell].last() != Some(&patrol) {
                    patrols_at[cell].push(patrol);
                }
            }
        }
        let world = Self {
            tiles,
            width,
            start: index(file.start),
            goal: file.goal.map(index),
            wanted_keys,
            climbs: file.climbs,
            shield_ticks: file.shield.map_or(0, |shield| shield.ticks),
            capacity: file.energy.map(|energy| energy.capacity),
            shrinks_at: match file.body {
                None => 0,
                Some(Body { sizes: [3, 1], every }) => every,
                Some(_) => return Err("the only sizes supported are [3, 1]".into()),
            },
            pulse: match file.legend.get(&'^') {
                Some(Entry::Pulse(beats)) => beats.iter().map(|&beat| beat == 1).collect(),
                _ => vec![false],
            },
            patrols,
            patrols_at,
        };
        world.check_supported()?;
        Ok(world)
    }

    /// Refuses what the search would get wrong.
    fn check_supported(&self) -> Result<(), &'static str> {
        let has_costs = self.tiles.iter().any(|tile| tile.cost() > 1);
        if has_costs && (self.has_movers() || self.shield_ticks > 0 || self.shrinks_at > 0) {
            return Err("costs are supported only where nothing counts ticks");
        }
        if self.shrinks_at > 0 && (self.has_movers() || self.climbs > 0) {
            return Err("a large body is supported only without pulses, patrols and climbs");
        }
        if self.body(self.start, 0).any(|cell| self.tiles[cell] != FLOOR) {
            return Err("the walker must start on bare floor");
        }
        Ok(())
    }

    pub fn has_movers(&self) -> bool {
        self.pulse != [false] || !self.patrols.is_empty()
    }

    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }

    /// The cells under the body. `centre` is not on the border.
    pub fn body(&self, centre: usize, time: u64) -> impl Iterator<Item = usize> {
        let reach = usize::from(time < self.shrinks_at);
        let corner = centre - reach * (self.width + 1);
        let side = 2 * reach + 1;
        (0..side).flat_map(move |row| (0..side).map(move |column| corner + row * self.width + column))
    }

    /// Whether a patrol meets or passes a walker that leaves `from` at `time`.
    pub fn meets_patrol(&self, from: usize, to: usize, time: u64) -> bool {
        self.patrols_at.get(to).into_iter().flatten().any(|&patrol| {
            let path = &self.patrols[patrol];
            let was = path[time as usize % path.len()];
            let is = path[(time as usize + 1) % path.len()];
            is == to || was == to && is == from
        })
    }
}

fn tile(symbol: u8, legend: &HashMap<char, Entry>) -> Option<Tile> {
    Some(match (legend.get(&symbol.into()), symbol) {
        (Some(&Entry::Key(name @ 'a'..='z')), _) => Tile::Key(name as u8 - b'a'),
        (Some(&Entry::Door(name @ 'a'..='z')), _) => Tile::Door(name as u8 - b'a'),
        (Some(Entry::Pulse(_)), b'^') => Tile::Pulse,
        (None, b'.') => FLOOR,
        (None, b'#') => Tile::Wall,
        (None, b'X') => Tile::Trap,
        (None, b'%') => Tile::Shield,
        (None, b'$') => Tile::Charger,
        (None, b'1'..=b'9') => Tile::Floor { cost: symbol - b'0' },
        (None, b'a'..=b'f') => Tile::Key(symbol - b'a'),
        (None, b'A'..=b'F') => Tile::Door(symbol - b'A'),
        _ => return None,
    })
}
