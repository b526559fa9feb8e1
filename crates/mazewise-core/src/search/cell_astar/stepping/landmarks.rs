//! Landmarks for costly ground, where the way back takes another time than the way there, so each is measured both
//! ways. [`Landmarks`] tells the idea.

use super::{CostTerrain, Heading};
use crate::budget::{Budget, Limit, Table};
use crate::search::cell_astar::components::Samples;
use crate::search::cell_astar::landmarks::{Candidates, Landmarks, Lanes};
use crate::time::NEVER;

/// Two for each landmark, so that a cell's distances fill one line of the cache.
const LANES: usize = 32;

/// The time from each landmark, and the complement of the time to it. So each is at most as much greater at one cell
/// than at another as the way from that other takes.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(in crate::search::cell_astar) struct TwoWayDistances([u16; LANES]);

impl Lanes for TwoWayDistances {
    const ZERO: Self = Self([0; _]);

    fn lanes(&mut self) -> &mut [u16] {
        &mut self.0
    }

    #[inline(always)]
    fn difference(&self, goal: &Self) -> u16 {
        self.0.iter().zip(&goal.0).map(|(here, goal)| goal.saturating_sub(*here)).fold(0, u16::max)
    }
}

pub(in crate::search::cell_astar) type TwoWayLandmarks = Landmarks<TwoWayDistances>;

impl TwoWayLandmarks {
    /// `None` if the map is too small to have a sample, or its times too long to count.
    pub fn two_way(terrain: CostTerrain, samples: &Samples, budget: &Budget) -> Result<Option<Self>, Limit> {
        let units = terrain.maze.units();
        if samples.is_empty()
            || !(terrain.maze.world.costs.highest * terrain.graph.moves.len() as f64 * 2.0).is_finite()
        {
            return Ok(None);
        }
        let mut times = Table::zeroed(terrain.graph.moves.len(), budget)?;
        let survey = |times: &mut [u64], sources: &[u32], heading| {
            times.fill(NEVER);
            terrain.field(sources.iter().map(|&source| (source as usize, 0)), heading, NEVER, times, budget).map(drop)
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
        Self::of(&lanes, 1, shift, budget).map(Some)
    }

    /// Loads the distances of these cells into the cache.
    #[inline(always)]
    pub(super) fn fetch(&self, indices: impl Iterator<Item = usize>) {
        std::hint::black_box(indices.fold(0, |any, index| any | self.at(index).0[0]));
    }
}
