//! Straight moves over much of a map, a square of 8×8 cells at a time: Jeong and Whitaker's fast iterative method.
//!
//! A square is eight vectors. Each cell takes the least time of its neighbours plus its own cost, again and again until
//! none changes. Squares wait in order of the least new time beside them, so most are visited about twice.
//!
//! ```text
//!   . . . . | . . . .
//!   . . 7 8 | ∞ . . .     8 is new, and less than what lies across the edge, so that square waits with the key 8
//! ```
//!
//! From the goals, the same sums give each cell's time to go plus its own cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, mask64x8};

use super::CostTerrain;
use super::ground::Costs;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, Shape, ones};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::time::NEVER;

const SIDE: usize = 8;
const UNREACHED: f64 = f64::INFINITY;

/// Each step must add something to any sum. That keeps whole times exact too.
pub(super) fn accepts(maze: &Maze) -> bool {
    let costs = maze.world.costs;
    let longest = costs.highest * maze.shape().len() as f64;
    let least = if maze.units().is_real() { costs.least } else { 1.0 };
    maze.guarantees(Guarantees::STRAIGHT_MOVES | Guarantees::TWO_WAY_MOVES) && longest / least < (1u64 << 52) as f64
}

pub(super) struct Squares<'a> {
    terrain: CostTerrain<'a>,
    shape: Shape,
    sums: &'a mut [f64],
    /// For each square, the complement of the key with which it waits, or 0.
    keys: Table<u64>,
    waiting: BinaryHeap<Reverse<(u64, u32)>>,
    budget: &'a Budget<'a>,
}

impl<'a> Squares<'a> {
    /// It takes over `table`, whatever that holds.
    pub fn new(terrain: CostTerrain<'a>, table: &'a mut [u64], budget: &'a Budget) -> Result<Self, Limit> {
        let shape = terrain.maze.shape();
        let sums = bytemuck::cast_slice_mut(table);
        sums.fill(UNREACHED);
        budget.spend_on_bytes(size_of_val(sums))?;
        let keys = Table::zeroed(shape.stride() / SIDE * (shape.rows as usize).div_ceil(SIDE), budget)?;
        Ok(Self { terrain, shape, sums, keys, waiting: BinaryHeap::new(), budget })
    }

    pub fn add_source(&mut self, index: usize, sum: f64) {
        self.sums[index] = sum;
        for next in self.shape.offsets()[..4].iter().map(|&offset| index.wrapping_add(offset)) {
            if self.terrain.graph.enterable.get(next) {
                let Cell { row, column } = self.shape.cell(next);
                self.wake(row as usize / SIDE * (self.shape.stride() / SIDE) + column as usize / SIDE, sum);
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, square: usize, sum: f64) {
        if !sum.to_bits() > self.keys[square] {
            self.keys[square] = !sum.to_bits();
            self.waiting.push(Reverse((sum.to_bits(), square as u32)));
        }
    }

    /// Until every sum up to `latest` is right, or that of the nearest of `goals` is.
    pub fn spread(&mut self, latest: u64, goals: &[Cell]) -> Result<(), Limit> {
        let units = self.terrain.maze.units();
        let mut latest = if latest > units.most { UNREACHED } else { units.as_f64(latest) };
        let costs = Costs::new(self.terrain.maze, self.terrain.ground);
        let mut lease = self.budget.empty_lease();
        let mut visits = 0;
        while let Some(Reverse((key, square))) = self.waiting.pop().filter(|next| f64::from_bits(next.0.0) <= latest) {
            if self.keys[square as usize] != !key {
                continue;
            }
            self.keys[square as usize] = 0;
            lease.cover(2 * (self.waiting.len() + 4) * size_of::<(u64, u32)>())?;
            self.budget.spend(SIDE * SIDE / 2)?;
            dispatch!(self.terrain.level, simd => self.settle(simd, &costs, square as usize));
            visits += 1;
            if visits == goals.len() {
                latest = self.nearest(goals).map_or(latest, |goal| self.sums[goal].min(latest));
                visits = 0;
            }
        }
        Ok(())
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "constant places keep the rows in registers")]
    fn settle<S: Simd>(&mut self, simd: S, costs: &Costs, square: usize) {
        let stride = self.shape.stride();
        let across = stride / SIDE;
        let top = square / across * SIDE;
        let first = self.shape.index(Cell::new(top as u32, (square % across * SIDE) as u32));
        // Rows past the map's last are all the one row of padding.
        let below_map = self.shape.index(Cell::new(self.shape.rows, (square % across * SIDE) as u32));
        let start_of = |row: usize| (first + row * stride).min(below_map);
        let enterable = &self.terrain.graph.enterable;
        let open_from = |index: usize| enterable.words[index / 64] >> (index % 64) & 0xff;
        let none = f64x8::splat(simd, UNREACHED);

        let mut rows = [none; SIDE];
        let mut row_costs = [none; SIDE];
        for row in 0..SIDE {
            let index = start_of(row);
            let is_open = mask64x8::from_bitmask(simd, open_from(index));
            row_costs[row] = is_open.select(f64x8::from_slice(simd, &costs.eight_from(index)), none);
            let [left, own, right] = line(simd, self.sums, index);
            rows[row] = own.min(left.min(right) + row_costs[row]);
        }
        let outside = [first - stride, start_of(SIDE)];
        let [above, below] = [line(simd, self.sums, outside[0])[1], line(simd, self.sums, outside[1])[1]];
        while sweep::<S, true>(&mut rows, &row_costs, above, below)
            && sweep::<S, false>(&mut rows, &row_costs, below, above)
        {}

        // The least new sum that might improve a cell across each edge.
        let [mut upwards, mut downwards, mut leftwards, mut rightwards] = [none; 4];
        for row in 0..SIDE {
            let index = start_of(row);
            let [left, own, right] = line(simd, self.sums, index);
            let news = rows[row].simd_lt(own).select(rows[row], none);
            leftwards = leftwards.min(useful(news, left, enterable.get(index - 1).into()));
            rightwards = rightwards.min(useful(news, right, u64::from(enterable.get(index + SIDE)) << 7));
            if row == 0 {
                upwards = useful(news, above, open_from(outside[0]));
            } else if row == SIDE - 1 {
                downwards = useful(news, below, open_from(outside[1]));
            }
            rows[row].store_slice(&mut self.sums[index..][..SIDE]);
        }
        let least = [upwards.reduce_min(), downwards.reduce_min(), leftwards[0], rightwards[SIDE - 1]];
        for (way, offset) in [across.wrapping_neg(), across, usize::MAX, 1].into_iter().enumerate() {
            if least[way] < UNREACHED {
                self.wake(square.wrapping_add(offset), least[way]);
            }
        }
    }

    fn nearest(&self, goals: &[Cell]) -> Option<usize> {
        let indices = goals.iter().map(|&goal| self.shape.index(goal));
        indices.min_by_key(|&index| self.sums[index].to_bits()).filter(|&index| self.sums[index] < UNREACHED)
    }

    /// From the source to the nearest of `goals`.
    pub fn route(&self, goals: &[Cell]) -> Option<Route> {
        let mut index = self.nearest(goals)?;
        let mut backwards = Route::default();
        let mut back = 0;
        while self.sums[index] > 0.0 {
            // Of equal ways, it keeps to the one that it is on.
            let sum_at = |number: &usize| self.sums[self.terrain.graph.after(index, *number)].to_bits();
            back = [back, back ^ 1, back ^ 2, back ^ 3].into_iter().min_by_key(sum_at).unwrap_or(back);
            backwards.push(Action::ALL[back ^ 1], 1);
            index = self.terrain.graph.after(index, back);
        }
        Some(backwards.reversed())
    }

    /// Leaves the sums in the table, as times.
    pub fn into_times(self) {
        let is_real = self.terrain.maze.units().is_real();
        for sum in self.sums {
            *sum = as_count(*sum, is_real);
        }
    }

    /// Leaves the least sum beside each open cell in the table, as a time. Writes the move from there in `arrivals`.
    pub fn into_times_to_go(self, arrivals: &mut [u8]) -> Result<(), Limit> {
        let stride = self.shape.stride();
        let is_real = self.terrain.maze.units().is_real();
        let mut above = Table::filled(stride + 2, UNREACHED, self.budget)?;
        let mut here = Table::filled(stride + 2, UNREACHED, self.budget)?;
        for first in (0..self.shape.rows).map(|row| self.shape.index(Cell::new(row, 0))) {
            let (row, below) = self.sums[first..][..2 * stride].split_at_mut(stride);
            std::mem::swap(&mut above, &mut here);
            here[1..=stride].copy_from_slice(row);
            let beside = [&below[..], &above[1..], &here[2..], &here[..]];
            dispatch!(self.terrain.level, _simd => least_of(beside, is_real, row, &mut arrivals[first..]));
        }
        let never = f64::from_bits(NEVER);
        for (sums, open) in self.sums.as_chunks_mut::<64>().0.iter_mut().zip(&self.terrain.maze.tiles().open.words) {
            match open {
                0 => sums.fill(never),
                _ => ones(!open).for_each(|bit| sums[bit] = never),
            }
        }
        Ok(())
    }
}

/// The eight sums from `index` on, between those that lie one to the left and one to the right.
#[inline(always)]
fn line<S: Simd>(simd: S, sums: &[f64], index: usize) -> [f64x8<S>; 3] {
    let ten = &sums[index - 1..][..SIDE + 2];
    [f64x8::from_slice(simd, &ten[..SIDE]), f64x8::from_slice(simd, &ten[1..=SIDE]), f64x8::from_slice(simd, &ten[2..])]
}

/// Improves each row in turn, going down or up from the row `before` the square. Returns whether any changed.
#[inline(always)]
fn sweep<S: Simd, const IS_DOWN: bool>(
    rows: &mut [f64x8<S>; SIDE],
    costs: &[f64x8<S>; SIDE],
    mut before: f64x8<S>,
    after: f64x8<S>,
) -> bool {
    let place = |nth: usize| if IS_DOWN { nth } else { SIDE - 1 - nth };
    let mut changed = mask64x8::splat(before.token(), false);
    for nth in 0..SIDE {
        let own = rows[place(nth)];
        let next = if nth == SIDE - 1 { after } else { rows[place(nth + 1)] };
        let sideways = own.shift_elements_left::<1>(UNREACHED).min(own.shift_elements_right::<1>(UNREACHED));
        before = own.min(sideways.min(next).min(before) + costs[place(nth)]);
        changed |= before.simd_lt(own);
        rows[place(nth)] = before;
    }
    changed.any_true()
}

/// Those of `news` that are less than the sum `across` the edge, where that cell has its bit in `open`.
#[inline(always)]
fn useful<S: Simd>(news: f64x8<S>, across: f64x8<S>, open: u64) -> f64x8<S> {
    let simd = news.token();
    (news.simd_lt(across) & mask64x8::from_bitmask(simd, open)).select(news, f64x8::splat(simd, UNREACHED))
}

/// `beside` has the sums from which each straight move leads to the cells of `row`.
#[inline(always)]
fn least_of(beside: [&[f64]; 4], is_real: bool, row: &mut [f64], moves: &mut [u8]) {
    let [up, down, left, right] = beside.map(|sums| &sums[..row.len()]);
    let moves = &mut moves[..row.len()];
    for column in 0..row.len() {
        let upright = if down[column] < up[column] { (down[column], 1) } else { (up[column], 0) };
        let level = if right[column] < left[column] { (right[column], 3) } else { (left[column], 2) };
        let (sum, number) = if level.0 < upright.0 { level } else { upright };
        row[column] = as_count(sum, is_real);
        moves[column] = number;
    }
}

/// The float whose bits are `sum` in the maze's units.
#[inline(always)]
fn as_count(sum: f64, is_real: bool) -> f64 {
    /// Adding this leaves a whole number in the low bits.
    const SHIFTS: f64 = (1u64 << 52) as f64;
    let count = if is_real { sum.to_bits() } else { (sum + SHIFTS).to_bits() - SHIFTS.to_bits() };
    f64::from_bits(if sum == UNREACHED { NEVER } else { count })
}
