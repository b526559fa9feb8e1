//! Finds the pulses and patrols that can be on a cell, without looking at the others.

use super::tile::Tile;
use super::tiles::Tiles;
use crate::grid::{Bits, Cell};
use crate::time::joint_period;

/// The hazards that come and go.
#[derive(Debug)]
pub(crate) struct Movers {
    /// The cells that are dangerous at some time.
    pub cells: Bits,
    /// After this many ticks they all repeat.
    pub period: u64,
    /// For each word of `cells`, how many cells come before it.
    ranks: Vec<u32>,
    /// For each of `cells`, where its patrols begin in `patrols`.
    firsts: Vec<u32>,
    patrols: Vec<u32>,
}

impl Movers {
    pub fn new(tiles: &Tiles, paths: &[Vec<Cell>]) -> Option<Self> {
        if paths.is_empty() && tiles.pulses().next().is_none() {
            return None;
        }
        let cells = Bits::of(tiles.shape(), tiles.pulses().chain(paths.iter().flatten().copied()));
        let pulses = tiles.kinds().map(|tile| if let Tile::Pulse(beats) = tile { beats.len() } else { 1 });
        let period = pulses.chain(paths.iter().map(Vec::len)).map(|length| length as u64).fold(1, joint_period);

        let mut visits: Vec<(Cell, u32)> =
            (0..).zip(paths).flat_map(|(patrol, path)| path.iter().map(move |&cell| (cell, patrol))).collect();
        visits.sort_unstable();
        visits.dedup();
        let count = |before: &mut u32, word: &u64| Some(std::mem::replace(before, *before + word.count_ones()));
        let ranks = cells.words.iter().scan(0, count).collect();
        let mut firsts: Vec<u32> =
            cells.cells().map(|cell| visits.partition_point(|visit| visit.0 < cell) as u32).collect();
        firsts.push(visits.len() as u32);
        Some(Self { cells, period, ranks, firsts, patrols: visits.into_iter().map(|visit| visit.1).collect() })
    }

    /// The patrols that pass `index`, which must be one of `cells`.
    pub fn patrols_at(&self, index: usize) -> &[u32] {
        let earlier = self.cells.words[index / 64] & ((1 << (index % 64)) - 1);
        let rank = (self.ranks[index / 64] + earlier.count_ones()) as usize;
        &self.patrols[self.firsts[rank] as usize..self.firsts[rank + 1] as usize]
    }
}
