//! Expands states in rounds, a batch at a time. Within a round, a state's time depends only on its cell, so any
//! order is right and two stacks do the work of a heap.
//!
//! Only the look-ups in the table are made one state at a time. The rest is done across the batch, in vectors and
//! bit masks, and no branch depends on the map.

use std::cell::Cell as Shared;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::kinds::{REFILL, Reserve, Resource};
use super::stack::{BATCH, Batch, Stack};
use super::terrain::Terrain;
use super::watchers::Watcher;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::{Cell, Shape, ones};

/// What a round is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// The states that have made so many moves away from the goal, as in A*.
    Detours,
    /// The states of one time. On a winding map, this does no more work and fills its batches better.
    Time,
}

pub(super) enum Pause<L> {
    Arrived {
        time: u64,
        link: L,
    },
    Exhausted,
    /// The search has spread over a fair part of the map, and will likely cover the rest.
    Spreading,
    /// Many rounds have done little, so starting again in order of time will pay.
    Winding,
}

pub(super) struct Rounds<'a, R, W: Watcher> {
    resource: Resource<'a>,
    order: Order,
    shape: Shape,
    columns: Columns,
    start: Cell,
    goal: Option<Cell>,
    level: Level,
    thresholds: Table<R>,
    now: Stack<R, W::Link>,
    later: Stack<R, W::Link>,
    round: u64,
    expanded: usize,
}

impl<'a, R: Reserve, W: Watcher> Rounds<'a, R, W> {
    /// The start must not be the goal.
    pub fn new(
        level: Level,
        resource: Resource<'a>,
        terrain: &Terrain,
        order: Order,
        (start, goal): (Cell, Option<Cell>),
        watcher: &mut W,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut rounds = Self {
            resource,
            order,
            shape: terrain.passable.shape,
            columns: Columns::new(terrain.passable.shape),
            start,
            goal,
            level,
            thresholds: Table::new(budget),
            now: Stack::new(budget),
            later: Stack::new(budget),
            round: 0,
            expanded: 0,
        };
        rounds.begin(terrain, watcher, budget)?;
        Ok(rounds)
    }

    pub fn restart_by_time(&mut self, terrain: &Terrain, watcher: &mut W, budget: &Budget) -> Result<(), Limit> {
        self.order = Order::Time;
        self.round = 0;
        self.now.len = 0;
        self.later.len = 0;
        let _lease = budget.lease_planes(self.shape, 3)?;
        let passable = &terrain.without_dead_ends(self.level, [self.start, self.goal.unwrap_or(self.start)]);
        self.begin(&Terrain { passable, ..*terrain }, watcher, budget)
    }

    fn begin(&mut self, terrain: &Terrain, watcher: &mut W, budget: &Budget) -> Result<(), Limit> {
        terrain.fill(self.level, &mut self.thresholds)?;
        budget.spend_on_bytes(size_of_val(&self.thresholds[..]))?;
        self.now.make_room()?;
        // The start isn't checked, but the walker can come back to it only if it can be entered.
        let index = self.shape.index(self.start);
        let initial = R::of(self.resource.initial);
        let unvisited = self.thresholds[index];
        self.thresholds[index] = unvisited.min(initial.max(R::of(REFILL + 1)));
        self.now.push(1, |_| (index as u32, initial, W::Link::default()));
        self.expand(1, watcher)?;
        self.thresholds[index] = self.thresholds[index].max(unvisited);
        Ok(())
    }

    pub fn resume(&mut self, may_pause: bool, watcher: &mut W, budget: &Budget) -> Result<Pause<W::Link>, Limit> {
        let distance = self.goal.map_or(0, |goal| goal.manhattan(self.start));
        let patience = self.shape.len() / 64;
        let mut sift_at = 1 << 14;
        let goal = self.goal.filter(|_| self.order == Order::Detours);
        loop {
            if may_pause && goal.is_some() && self.expanded > patience {
                return Ok(Pause::Spreading);
            }
            if self.now.len == 0 {
                if self.order == Order::Detours {
                    if self.round > 16 + distance / 16 && self.expanded < 4 * patience && is_enabled("restart") {
                        return Ok(Pause::Winding);
                    }
                    self.sift();
                }
                std::mem::swap(&mut self.now, &mut self.later);
                self.round += 1;
                if self.now.len == 0 {
                    return Ok(Pause::Exhausted);
                }
            }
            let count = match goal {
                // At first one state at a time, which on an open map runs straight to the goal.
                Some(goal) if self.round < 4 && self.expanded < 2 * distance as usize => self.steer(goal),
                _ => self.now.len.min(BATCH),
            };
            if let Some(link) = self.expand(count, watcher)? {
                let time = if self.order == Order::Time { self.round } else { distance + 2 * self.round };
                return Ok(Pause::Arrived { time, link });
            }
            if self.later.len > sift_at {
                self.sift();
                sift_at = sift_at.max(2 * self.later.len);
            }
            budget.spend(count)?;
        }
    }

    /// Of the top two states, takes the one with more ways on to the goal, which keeps off the map's edges.
    fn steer(&mut self, goal: Cell) -> usize {
        let legs = |at: usize| {
            let cell = self.shape.cell(self.now.indices[at] as usize);
            (cell.manhattan(goal), cell.row.abs_diff(goal.row).max(cell.column.abs_diff(goal.column)))
        };
        let top = self.now.len - 1;
        if top > 0 && legs(top - 1) < legs(top) {
            self.now.swap(top - 1, top);
        }
        1
    }

    /// Drops the moves for the next round that this round has made stale.
    fn sift(&mut self) {
        self.later.retain(|index, reserve| reserve >= self.thresholds[index]);
    }

    /// Expands the top `count` states, unless one is on the goal.
    fn expand(&mut self, count: usize, watcher: &mut W) -> Result<Option<W::Link>, Limit> {
        self.now.make_room()?;
        self.later.make_room()?;
        dispatch!(self.level, simd => self.expand_with(simd, count, watcher))
    }

    #[inline(always)]
    fn expand_with<S: Simd>(&mut self, simd: S, count: usize, watcher: &mut W) -> Result<Option<W::Link>, Limit> {
        let batch = self.now.pop(count);
        let resource = self.resource;
        let goal = self.goal.map_or(0, |goal| self.shape.index(goal));
        let unmet = self.thresholds[goal];
        let mut seen = [[R::CLOSED; BATCH]; 5];
        self.visit(&batch, &mut seen);
        let [own, beside @ ..] = &seen;
        if self.thresholds[goal] != unmet {
            return Ok(batch.indices.iter().position(|&index| index as usize == goal).map(|lane| batch.links[lane]));
        }
        let mut left = batch.reserves;
        for lane in 0..BATCH {
            left[lane] = resource.left(batch.reserves[lane], own[lane]);
        }
        if let Some(walls) = resource.walls {
            for (left, &index) in left.iter_mut().zip(&batch.indices[..count]) {
                *left = *left - R::of(walls.get(index as usize).into()).min(*left);
            }
        }
        let mut news = [0; 4];
        for side in 0..4 {
            news[side] = lanes(simd, count, |lane| left[lane] >= beside[side][lane]);
        }
        let refills = lanes(simd, count, |lane| own[lane] == R::of(REFILL));
        // No later visit to a refill leaves with more.
        for lane in ones(refills) {
            self.thresholds[batch.indices[lane] as usize] = R::CLOSED;
        }
        let parents = watcher.visit(self.round, &batch.indices[..count], &batch.links[..count])?;
        let towards = self.towards(simd, &batch);
        let offsets = self.shape.offsets();
        for action in [Action::Up, Action::Left, Action::Down, Action::Right] {
            let news = news[action as usize];
            let towards = towards[action as usize];
            let offset = offsets[action as usize];
            let child = |lane: usize| {
                (batch.indices[lane].wrapping_add(offset as u32), left[lane], W::child(parents, lane, action))
            };
            for (stack, lanes) in [(&mut self.now, towards), (&mut self.later, !towards)] {
                if lanes != 0 {
                    stack.push(news & lanes, child);
                }
            }
        }
        self.expanded += count;
        Ok(None)
    }

    /// Raises each state's threshold in turn, so that of two alike only the first is kept. Notes what the
    /// thresholds were: its own, and those up, down, left and right of it.
    #[inline(never)]
    fn visit(&mut self, batch: &Batch<R, W::Link>, seen: &mut [[R; BATCH]; 5]) {
        let stride = self.shape.stride();
        let raised = batch.reserves.map(|reserve| self.resource.raised(reserve));
        // Five views of one length, so that one bounds check covers them all.
        let length = self.thresholds.len() - 2 * stride;
        let table = Shared::from_mut(&mut self.thresholds[..]).as_slice_of_cells();
        let view = |offset: usize| &table[offset..][..length];
        let [own, up, down, left, right] =
            [view(stride), view(0), view(2 * stride), view(stride - 1), view(stride + 1)];
        for lane in 0..batch.count.min(BATCH) {
            let at = batch.indices[lane] as usize - stride;
            let before = own[at].get();
            (seen[0][lane], seen[1][lane], seen[2][lane]) = (before, up[at].get(), down[at].get());
            (seen[3][lane], seen[4][lane]) = (left[at].get(), right[at].get());
            own[at].set(before.max(raised[lane]));
        }
    }

    /// For each move, the lanes where it stays in this round.
    #[inline(always)]
    fn towards<S: Simd>(&self, simd: S, batch: &Batch<R, W::Link>) -> [u64; 4] {
        let Some(goal) = self.goal.filter(|_| self.order == Order::Detours) else { return [0; 4] };
        let goal_column = goal.column;
        let goal_row = self.shape.index(goal) as u32 - goal_column;
        let (next_row, columns) = (goal_row + self.shape.stride() as u32, self.columns);
        let mut own_columns = [0; BATCH];
        for (column, &index) in own_columns.iter_mut().zip(&batch.indices) {
            *column = columns.of(index);
        }
        [
            lanes(simd, batch.count, |lane| batch.indices[lane] >= next_row),
            lanes(simd, batch.count, |lane| batch.indices[lane] < goal_row),
            lanes(simd, batch.count, |lane| own_columns[lane] > goal_column),
            lanes(simd, batch.count, |lane| own_columns[lane] < goal_column),
        ]
    }
}

/// A bit for each of the first `count` lanes that passes `test`.
#[inline(always)]
fn lanes<S: Simd>(simd: S, count: usize, test: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0; BATCH];
    for (lane, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(lane)).wrapping_neg();
    }
    u8x64::from_slice(simd, &flags).simd_eq(u8::MAX).to_bitmask() & !0 >> (BATCH - count)
}

/// Gives the column of an index by multiplying with a reciprocal, since vectors can't divide. This is Granlund and
/// Montgomery's division by an invariant, applied to the number of the index's 64-bit word, which is below 2^26.
#[derive(Clone, Copy)]
struct Columns {
    stride: u32,
    reciprocal: u32,
    shift: u32,
}

impl Columns {
    fn new(shape: Shape) -> Self {
        let words = shape.stride() as u64 / 64;
        let shift = 26 + words.next_power_of_two().ilog2();
        Self { stride: shape.stride() as u32, reciprocal: (1_u64 << shift).div_ceil(words) as u32, shift }
    }

    #[inline(always)]
    fn of(self, index: u32) -> u32 {
        let row = (u64::from(index / 64) * u64::from(self.reciprocal)) >> self.shift;
        index - row as u32 * self.stride
    }
}

#[cfg(test)]
mod tests {
    use super::{Columns, Shape};

    #[test]
    fn the_reciprocal_gives_the_remainder_for_any_width() {
        for width in (1..3000).step_by(61).chain([30_000]) {
            let shape = Shape::new(1, width).unwrap();
            let stride = shape.stride() as u32;
            let last_row = u32::MAX / stride * stride;
            for index in [0, stride - 1, stride, last_row - 1, last_row, u32::MAX] {
                assert_eq!(Columns::new(shape).of(index), index % stride);
            }
        }
    }
}
