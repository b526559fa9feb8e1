//! Any moves, a cell at a time: Meyer and Sanders's Δ-stepping, with an estimate.
//!
//! Cells are sorted only into buckets about as wide as a cheap step, so one may be expanded again when its time
//! improves. If that happens often, the buckets narrow, until at last the order is exact. Among scattered costs no
//! branch can be predicted, so it takes cells a batch at a time, and sifts them by counting.
//!
//! ```text
//!   queue ── a batch ── those not overtaken ── moves to cells that are later ── those that improve ── queue
//! ```

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x4};

use super::CostTerrain;
use super::destination::Destination;
use super::ground::Costs;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::search::queue::Queue;
use crate::time::NEVER;

/// So that a byte can name one of its cells and a move.
const BATCH: usize = 32;

/// For each set of the 3×3 cells around a cell, in reading order, the moves that lead there.
static MOVES_TO: [u8; 512] = {
    let mut table = [0; 512];
    let mut nth = 0;
    while nth < 512 * 8 {
        let [down, right] = Action::ALL[nth % 8].offset();
        table[nth / 8] |= ((nth / 8) >> (3 * down + right + 4) & 1) as u8 * (1 << (nth % 8));
        nth += 1;
    }
    table
};

/// For each set of moves, their numbers, a byte each.
static NUMBERS_OF: [u64; 256] = {
    let mut table = [0; 256];
    let mut moves: usize = 1;
    while moves < 256 {
        table[moves] = table[moves & (moves - 1)] << 8 | moves.trailing_zeros() as u64;
        moves += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(super) struct QueuedCell {
    time: u64,
    index: u32,
}

/// Whether it is quicker to clear the whole table than these entries.
pub(super) fn is_many(touched: &[u32], times: &[u64]) -> bool {
    touched.len() > times.len() / 8
}

pub(super) struct DeltaStepping<'a, A> {
    pub terrain: CostTerrain<'a>,
    pub destination: A,
    /// Each with the bits of [`Destination::FLIPPED`] flipped.
    pub times: &'a mut [u64],
    /// The number of the move by which it came to each index.
    pub arrivals: &'a mut [u8],
    pub touched: Option<&'a mut Table<u32>>,
    pub queue: &'a mut Queue<QueuedCell>,
    /// No later time at a goal is of interest.
    pub latest: u64,
    pub budget: &'a Budget<'a>,
}

/// Some cells of one bucket, and room for what follows from them.
struct CellBatch {
    cells: [QueuedCell; BATCH],
    count: usize,
    /// Each is 8 times a place in `cells`, plus the number of a move.
    tries: [u8; 8 * BATCH + 8],
    /// With the number of the move.
    improved: [(QueuedCell, u8); 8 * BATCH],
    bounds: [u64; 8 * BATCH],
}

impl CellBatch {
    fn new() -> Self {
        Self {
            cells: [QueuedCell::default(); _],
            count: 0,
            tries: [0; _],
            improved: [Default::default(); _],
            bounds: [0; _],
        }
    }

    /// Takes up to `most` entries, less those that have been overtaken, and returns their bucket.
    #[inline(always)]
    fn take<A: Destination>(
        &mut self,
        queue: &mut Queue<QueuedCell>,
        most: usize,
        times: &[u64],
    ) -> Result<Option<u64>, Limit> {
        let mut count = 0;
        let bucket = queue.pop_some(most, |entry| {
            self.cells[count % BATCH] = entry;
            count += usize::from(times[entry.index as usize] ^ A::FLIPPED == entry.time);
        });
        self.count = count;
        bucket
    }
}

#[inline(always)]
fn sum<const REAL: bool>(time: u64, more: u64) -> u64 {
    if REAL { (f64::from_bits(time) + f64::from_bits(more)).to_bits() } else { time + more }
}

/// How bounds are sorted into buckets.
#[derive(Clone, Copy)]
struct BucketOrder {
    /// The buckets in one unit of time.
    density: f64,
    narrowings: usize,
}

impl BucketOrder {
    /// After this many, each bound has its own bucket.
    const MOST_NARROWINGS: usize = 3;

    #[inline(always)]
    fn bucket<const REAL: bool>(self, bound: u64) -> u64 {
        let time = if REAL { f64::from_bits(bound) } else { bound as i64 as f64 };
        if self.narrowings == Self::MOST_NARROWINGS { bound } else { (time * self.density) as i64 as u64 }
    }
}

impl<A: Destination> DeltaStepping<'_, A> {
    /// Returns the goal that is nearest.
    pub fn run(mut self, sources: impl Iterator<Item = (usize, u64)>) -> Result<Option<usize>, Limit> {
        let CostTerrain { maze, level, .. } = self.terrain;
        let sources = Table::of(sources.map(|(index, time)| QueuedCell { time, index: index as u32 }), self.budget)?;
        for source in sources.iter() {
            let known = &mut self.times[source.index as usize];
            *known = source.time.min(*known ^ A::FLIPPED) ^ A::FLIPPED;
        }
        self.latest = self.latest.min(if maze.units().is_real() { f64::INFINITY.to_bits() } else { i64::MAX as u64 });
        match maze.units().is_real() {
            true => dispatch!(level, simd => self.spread::<_, true>(simd, &sources)),
            false => dispatch!(level, simd => self.spread::<_, false>(simd, &sources)),
        }
    }

    #[inline(always)]
    fn spread<S: Simd, const REAL: bool>(&mut self, simd: S, sources: &[QueuedCell]) -> Result<Option<usize>, Limit> {
        let CostTerrain { maze, ground, .. } = self.terrain;
        let costs = Costs::new(maze, ground);
        let mut order = BucketOrder { density: ground.density(maze, A::FLIPPED != 0), narrowings: 0 };
        self.fill_queue::<REAL>(sources, order)?;

        let mut nearest = None;
        let [mut met, mut expanded] = [sources.len(), 0];
        let mut batch = CellBatch::new();
        // Across even ground, a search that takes one cell at a time heads straight for the goal.
        let is_dashing = A::FLIPPED != 0 && ground.is_mostly_even;
        let for_each_more = if is_dashing { 2 * (maze.rows() + maze.columns()) as usize } else { 4 };
        loop {
            let bucket = batch.take::<A>(self.queue, (1 + expanded / for_each_more).min(BATCH), self.times)?;
            if bucket.is_none_or(|bucket| bucket > order.bucket::<REAL>(self.latest)) {
                return Ok(nearest);
            }
            self.budget.spend(batch.count)?;
            expanded += batch.count;
            let tries = self.list_tries::<S, REAL>(simd, &mut batch);
            let (improved, first_met) = self.try_moves::<REAL>(&costs, &mut batch, tries);
            met += first_met;
            if is_dashing && batch.count == 1 {
                batch.improved[..improved]
                    .sort_unstable_by_key(|(entry, _)| Reverse(self.destination.remoteness(entry.index as usize)));
            }
            nearest = self.offer::<REAL>(&mut batch, improved, order)?.or(nearest);

            if 2 * expanded > (3 + order.narrowings) * met + BATCH && order.narrowings < BucketOrder::MOST_NARROWINGS {
                order = BucketOrder { density: 8.0 * order.density, narrowings: order.narrowings + 1 };
                let mut waiting = Table::new(self.budget);
                while let Some((_, entry)) = self.queue.pop()? {
                    waiting.push(entry)?;
                }
                self.fill_queue::<REAL>(&waiting, order)?;
            }
        }
    }

    /// Lists the moves to cells that are later than the cheapest step would be, and returns how many there are.
    #[inline(always)]
    fn list_tries<S: Simd, const REAL: bool>(&self, simd: S, batch: &mut CellBatch) -> usize {
        let CostTerrain { maze, graph, .. } = self.terrain;
        let stride = maze.shape().stride();
        let cheapest = maze.units().after_step(0, maze.world.costs.least, 1, Action::Up as usize);
        let mut count = 0;
        // The entry queued last is taken first, so the one that was taken first goes last.
        for nth in (0..batch.count).rev() {
            let QueuedCell { time, index } = batch.cells[nth];
            let soonest = u64x4::splat(simd, sum::<REAL>(time, cheapest));
            let around = &self.times[index as usize - stride - 1..][..2 * stride + 4];
            let mut later = 0;
            for row in 0..3 {
                let known = u64x4::from_slice(simd, &around[row * stride..][..4]) ^ A::FLIPPED;
                later |= (soonest.simd_lt(known).to_bitmask() & 0b111) << (3 * row);
            }
            let moves = MOVES_TO[later as usize] & graph.moves[index as usize];
            let named = NUMBERS_OF[usize::from(moves)] | u64::from_le_bytes([8 * nth as u8; 8]);
            batch.tries[count..][..8].copy_from_slice(&named.to_le_bytes());
            count += moves.count_ones() as usize;
        }
        count
    }

    /// Returns how many improved a time, and how many of those gave a cell its first.
    #[inline(always)]
    fn try_moves<const REAL: bool>(&mut self, costs: &Costs, batch: &mut CellBatch, tries: usize) -> (usize, usize) {
        let CostTerrain { maze, graph, .. } = self.terrain;
        let units = maze.units();
        let lengths = [units.straight, units.diagonal];
        let stretches = [1.0, units.stretch(Action::UpLeft as usize)];
        let [mut improved, mut first_met] = [0, 0];
        for &named in &batch.tries[..tries] {
            let QueuedCell { time, index } = batch.cells[usize::from(named / 8)];
            let number = usize::from(named % 8);
            let next = graph.after(index as usize, number);
            let cost = costs.at(if self.destination.is_backwards() { index as usize } else { next });
            let takes =
                if REAL { (cost * stretches[number / 4]).to_bits() } else { cost as i64 as u64 * lengths[number / 4] };
            let later = sum::<REAL>(time, takes);
            let known = self.times[next] ^ A::FLIPPED;
            self.times[next] = later.min(known) ^ A::FLIPPED;
            batch.improved[improved % 256] = (QueuedCell { time: later, index: next as u32 }, number as u8);
            improved += usize::from(later < known);
            first_met += usize::from(known == NEVER);
        }
        (improved, first_met)
    }

    /// Queues the cells that were improved. Returns a goal that is now the nearest.
    #[inline(always)]
    fn offer<const REAL: bool>(
        &mut self,
        batch: &mut CellBatch,
        count: usize,
        order: BucketOrder,
    ) -> Result<Option<usize>, Limit> {
        /// A real time this many of its last places below the best is as good as equal: one part in 10^12.
        const ROUNDING: u64 = 1 << 12;
        if let Some(touched) = self.touched.as_mut().filter(|touched| !is_many(touched, self.times)) {
            touched.extend(batch.improved[..count].iter().map(|(entry, _)| entry.index))?;
        }
        // In loops of their own, so that misses of the cache overlap.
        self.destination.fetch(batch.improved[..count].iter().map(|(entry, _)| entry.index as usize));
        for (nth, &(entry, number)) in batch.improved[..count].iter().enumerate() {
            self.arrivals[entry.index as usize] = number;
            batch.bounds[nth % 256] = self.destination.bound::<REAL>(entry.time, entry.index as usize);
        }
        let mut nearest = None;
        for (nth, &(entry, _)) in batch.improved[..count].iter().enumerate() {
            let bound = batch.bounds[nth % 256];
            if !self.destination.is_goal(entry.index as usize) {
                if bound <= self.latest {
                    self.queue.push(order.bucket::<REAL>(bound), entry)?;
                }
            } else if entry.time <= self.latest {
                nearest = Some(entry.index as usize);
                self.latest = entry.time.saturating_sub(if REAL { ROUNDING } else { 1 });
            }
        }
        Ok(nearest)
    }

    fn fill_queue<const REAL: bool>(&mut self, entries: &[QueuedCell], order: BucketOrder) -> Result<(), Limit> {
        let bucket =
            |entry: &QueuedCell| order.bucket::<REAL>(self.destination.bound::<REAL>(entry.time, entry.index as usize));
        self.queue.reset(entries.iter().map(bucket).min().unwrap_or(0));
        entries.iter().try_for_each(|entry| self.queue.push(bucket(entry), *entry))
    }
}
