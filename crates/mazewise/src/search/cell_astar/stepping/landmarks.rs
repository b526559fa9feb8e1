//! Landmarks for costly ground, where the way back takes another time than the way there, so each is measured both
//! ways. [`Landmarks`](crate::search::cell_astar::landmarks::Landmarks) tells the idea.

use super::{CostTerrain, Heading};
use crate::budget::{Budget, Limit, Table};
use crate::search::cell_astar::components::Samples;
use crate::search::cell_astar::landmarks::Candidates;
use crate::time::NEVER;

/// Two for each landmark, so that a cell's distances fill one line of the cache.
const LANES: usize = 32;

/// The time from each landmark, and the complement of the time to it. So each is at most as much greater at one cell
/// than at another as the way from that other takes.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct TwoWayDistances([u16; LANES]);

#[derive(Debug)]
pub(in crate::search::cell_astar) struct TwoWayLandmarks {
    distances: Table<TwoWayDistances>,
    /// The low bits that were dropped from each length.
    shift: u32,
}

impl TwoWayLandmarks {
    /// `None` if the map is too small to have a sample, or its times too long to count.
    pub fn new(terrain: CostTerrain, samples: &Samples, budget: &Budget) -> Result<Option<Self>, Limit> {
        let units = terrain.maze.units();
        if samples.is_empty()
            || !(terrain.maze.world.costs.highest * terrain.graph.moves.len() as f64 * 2.0).is_finite()
        {
            return Ok(None);
        }
        let mut times = Table::zeroed(terrain.graph.moves.len(), budget)?;
        let survey = |times: &mut [u64], sources: &[u32], heading| {
            times.fill(NEVER);
            terrain.field(sources.iter().map(|&source| source as usize), heading, NEVER, times, budget).map(drop)
        };
        // Components can't see each other, so one survey serves a landmark in each.
        survey(&mut times, &Table::of(samples.iter().map(|cells| cells[0]), budget)?, Heading::FromSources)?;
        let sampled = samples.iter().flat_map(|cells| cells.iter()).map(|&index| times[index as usize]);
        let mut sampled = Table::of(sampled, budget)?;
        // A few cells of great cost mustn't blur all the rest.
        let place = sampled.len() * 15 / 16;
        let far = units.as_length(*sampled.select_nth_unstable(place).1);
        let shift = (far.saturating_add(far / 2) >> u16::BITS).checked_ilog2().map_or(0, |bits| bits + 1).min(46);
        // Capping every distance alike keeps their differences lower bounds.
        let coarse = |time: u64| (units.as_length(time) >> shift).min(u16::MAX.into()) as u16;

        let mut candidates = Candidates::new(samples, |index| coarse(times[index]).into(), budget)?;
        let mut lanes = Vec::new();
        for nth in 0..LANES / 2 {
            let sources = Table::of(candidates.best(), budget)?;
            for (heading, flipped) in [(Heading::ToSources, u16::MAX), (Heading::FromSources, 0)] {
                survey(&mut times, &sources, heading)?;
                let mut lane = Table::new(budget);
                lane.extend(times.iter().map(|&time| coarse(time) ^ flipped))?;
                lanes.push(lane);
            }
            candidates.measure(|index| coarse(times[index]).into(), nth == 0);
        }
        let mut distances = Table::new(budget);
        distances.reserve(times.len())?;
        for first in (0..times.len()).step_by(64) {
            let mut word = [TwoWayDistances([0; LANES]); 64];
            for (nth, lane) in lanes.iter().enumerate() {
                for (cell, &distance) in word.iter_mut().zip(&lane[first..][..64]) {
                    cell.0[nth % LANES] = distance;
                }
            }
            distances.extend(word.into_iter())?;
        }
        Ok(Some(Self { distances, shift }))
    }

    pub(super) fn at(&self, index: usize) -> TwoWayDistances {
        self.distances[index]
    }

    #[inline(always)]
    pub(super) fn fetch(&self, indices: impl Iterator<Item = usize>) {
        let mut any = 0;
        for index in indices {
            any |= self.distances[index].0[0];
        }
        std::hint::black_box(any);
    }

    /// A lower bound on the length from `index` to the cell that has `goal`, in the same component.
    #[inline(always)]
    pub(super) fn bound(&self, index: usize, goal: &TwoWayDistances) -> u64 {
        let lanes = self.distances[index].0.iter().zip(&goal.0).map(|(here, goal)| goal.saturating_sub(*here));
        u64::from(lanes.fold(0, u16::max).saturating_sub((self.shift > 0).into())) << self.shift
    }
}
