//! Finds the pulses and patrols that can be on a cell, without looking at the others.

use super::tile::Tile;
use super::tiles::Tiles;
use crate::grid::{Bits, Cell};
use crate::time::joint_period;

/// The hazards that come and go.
#[derive(Debug)]
pub struct Movers {
    /// The cells that are dangerous at some time.
    pub cells: Bits,
    /// After this many ticks they all repeat.
    pub period: u64,
    /// Each word of the patrolled cells, and how many of them come before it. Empty if there are none.
    ranks: Vec<(u64, u32)>,
    /// For each patrolled cell, where its patrols begin in `patrols`.
    firsts: Vec<u32>,
    patrols: Vec<u32>,
}

impl Movers {
    pub fn new(tiles: &Tiles, paths: &[Vec<Cell>]) -> Option<Self> {
        let patrolled = (!paths.is_empty()).then(|| Bits::of(tiles.shape(), paths.iter().flatten().copied()));
        let cells = tiles.pulses().into_iter().chain(patrolled.clone()).reduce(|one, other| one.with(&other))?;
        let pulses = tiles.kinds().map(|tile| if let Tile::Pulse(beats) = tile.ground() { beats.len() } else { 1 });
        let period = pulses.chain(paths.iter().map(Vec::len)).map(|length| length as u64).fold(1, joint_period);

        let mut visits: Vec<(Cell, u32)> =
            (0..).zip(paths).flat_map(|(patrol, path)| path.iter().map(move |&cell| (cell, patrol))).collect();
        visits.sort_unstable();
        visits.dedup();
        let count = |before: &mut u32, word: &u64| Some(std::mem::replace(before, *before + word.count_ones()));
        let words = patrolled.as_ref().map_or(&[][..], |patrolled| &patrolled.words);
        let ranks = words.iter().copied().zip(words.iter().scan(0, count)).collect();
        let mut firsts: Vec<u32> = patrolled
            .iter()
            .flat_map(Bits::cells)
            .map(|cell| visits.partition_point(|visit| visit.0 < cell) as u32)
            .collect();
        firsts.push(visits.len() as u32);
        Some(Self { cells, period, ranks, firsts, patrols: visits.into_iter().map(|visit| visit.1).collect() })
    }

    /// The patrols that pass `index`.
    pub fn patrols_at(&self, index: usize) -> &[u32] {
        let bit = 1 << (index % 64);
        let Some(&(word, before)) = self.ranks.get(index / 64).filter(|(word, _)| word & bit != 0) else { return &[] };
        let rank = (before + (word & (bit - 1)).count_ones()) as usize;
        &self.patrols[self.firsts[rank] as usize..self.firsts[rank + 1] as usize]
    }
}
