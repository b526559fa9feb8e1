//! A map's costs, as the search reads them.

use crate::maze::{CostStore, Guarantees, Maze, Tiles};

/// What is worked out once about the costs.
#[derive(Debug)]
pub(in crate::search::cell_astar) struct Ground {
    /// The cost of each code of the tiles.
    by_code: Vec<f64>,
    /// How many cells have no code, and the least cost of the others.
    plain_cells: usize,
    least_coded: f64,
    /// The lower quartile of a sample.
    cheap: f64,
    /// Its upper quartile is the same.
    pub(super) is_mostly_even: bool,
}

impl Ground {
    pub fn new(maze: &Maze) -> Self {
        const SAMPLES: usize = 24;
        let tiles = maze.tiles();
        let mut by_code = Vec::from_iter(std::iter::repeat_n(1.0, tiles.codes()));
        for (code, tile) in tiles.coded_kinds() {
            by_code[code] = tile.own_cost();
        }
        // The golden ratio's steps fall in with no pattern of the map.
        let words = &tiles.open.words;
        let sampled = (0..SAMPLES).filter_map(|nth| {
            let first = (nth as f64 * 0.618_034).fract() * words.len() as f64;
            let at = (first as usize..words.len()).find(|&at| words[at] != 0)?;
            let turn = nth as u32 * 23 % 64;
            Some(tiles.cost(64 * at + (words[at].rotate_right(turn).trailing_zeros() + turn) as usize % 64))
        });
        let mut sample = Vec::from_iter(sampled);
        sample.sort_unstable_by(f64::total_cmp);
        Self {
            plain_cells: if tiles.cost_table.is_some() { usize::MAX } else { tiles.plain_cells() },
            least_coded: tiles.census().map(|(tile, _)| tile.own_cost()).fold(f64::MAX, f64::min),
            cheap: sample.get(sample.len() / 4).copied().unwrap_or(1.0),
            is_mostly_even: sample.get(sample.len() / 4) == sample.get(sample.len() * 3 / 4),
            by_code,
        }
    }

    /// The least cost of any cell but two. A text map's ends are often its only plain floor.
    pub(super) fn least_between(&self, maze: &Maze, ends: [usize; 2]) -> f64 {
        let plain_ends = ends.into_iter().filter(|&end| maze.tiles().code(end) == 0).count();
        if self.plain_cells > plain_ends {
            maze.world.costs.least
        } else {
            self.least_coded.min(maze.world.costs.highest)
        }
    }

    /// How many buckets to have in one unit of time. An estimate takes most of a step's cost away, so it needs more.
    pub(super) fn density(&self, maze: &Maze, has_estimate: bool) -> f64 {
        let units = maze.units();
        let for_a_step = if has_estimate { 6.0 } else { 0.5 };
        let step = (self.cheap / 2.0).max(maze.world.costs.least);
        let width = if step > 0.0 { step } else { maze.world.costs.scale() / 16.0 } / for_a_step;
        if units.is_real() { 1.0 / width } else { 1.0 / (width * units.straight as f64).max(1.0) }
    }
}

/// Wherever the costs are kept.
pub(super) enum Costs<'a> {
    Even,
    Narrow(&'a [f32]),
    Wide(&'a [f64]),
    Coded(&'a [u8], &'a [f64]),
    Mixed(&'a Tiles),
}

impl<'a> Costs<'a> {
    pub fn new(maze: &'a Maze, ground: &'a Ground) -> Self {
        let tiles = maze.tiles();
        match (tiles.cost_table.as_ref().map(|table| &*table.numbers), tiles.narrow_codes()) {
            _ if maze.guarantees(Guarantees::EVEN_COSTS) => Self::Even,
            (None, Some(codes)) => Self::Coded(codes, &ground.by_code),
            _ if ground.by_code.iter().any(|&cost| cost != 1.0) => Self::Mixed(tiles),
            (Some(CostStore::Narrow(costs)), _) => Self::Narrow(costs),
            (Some(CostStore::Wide(costs)), _) => Self::Wide(costs),
            (None, None) => Self::Even,
        }
    }

    #[inline(always)]
    pub fn eight_from(&self, first: usize) -> [f64; 8] {
        let mut eight = [1.0; 8];
        match *self {
            Self::Even => {}
            Self::Narrow(costs) => {
                for (cost, &narrow) in eight.iter_mut().zip(&costs[first..][..8]) {
                    *cost = narrow.into();
                }
            }
            Self::Wide(costs) => eight.copy_from_slice(&costs[first..][..8]),
            Self::Coded(..) | Self::Mixed(_) => {
                for (nth, cost) in eight.iter_mut().enumerate() {
                    *cost = self.at(first + nth);
                }
            }
        }
        eight
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> f64 {
        match *self {
            Self::Even => 1.0,
            Self::Narrow(costs) => costs[index].into(),
            Self::Wide(costs) => costs[index],
            Self::Coded(codes, costs) => costs[usize::from(codes[index])],
            Self::Mixed(tiles) => tiles.cost(index),
        }
    }
}
