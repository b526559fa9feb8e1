//! The map as lines of cells, either its rows or its columns, and the vector steps that carry times along them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, ones};
use crate::search::graph::GridGraph;

pub(super) const LANES: usize = 8;
/// The time of a cell not reached, and of a move not allowed. Nine of them still fit a lane.
pub(super) const NEVER: u32 = 1 << 28;

/// Rows and columns here are lines and places on a line, and moves are named to match.
#[derive(Debug)]
pub(super) struct SweptLines {
    is_turned: bool,
    pub length: usize,
    stride: usize,
    /// For each index, a bit for each move that is allowed from it.
    pub moves: Table<u8>,
}

impl SweptLines {
    /// Turned, the lines are the map's columns.
    pub fn new(graph: &GridGraph, is_turned: bool, budget: &Budget) -> Result<Self, Limit> {
        let shape = graph.enterable.shape;
        let (count, length) = if is_turned { (shape.columns, shape.rows) } else { (shape.rows, shape.columns) };
        let length = length as usize;
        let stride = (length + 2 * LANES).next_multiple_of(LANES);
        let mut lines =
            Self { is_turned, length, stride, moves: Table::zeroed((count as usize + 2) * stride, budget)? };
        let turn = |moves: usize| ones(moves as u64).map(|number| 1 << lines.turned_move(number) as u8).sum();
        let turned: [u8; 256] = std::array::from_fn(turn);
        for cell in graph.enterable.cells() {
            budget.spend(1)?;
            let index = lines.index(lines.turned(cell));
            lines.moves[index] = turned[usize::from(graph.moves[shape.index(cell)])];
        }
        Ok(lines)
    }

    /// From the map's terms to these, or back.
    pub fn turned(&self, cell: Cell) -> Cell {
        if self.is_turned { Cell::new(cell.column, cell.row) } else { cell }
    }

    pub fn turned_move(&self, number: usize) -> Action {
        Action::ALL[if self.is_turned { [2, 3, 0, 1, 4, 5, 7, 6][number] } else { number }]
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        (cell.row as usize + 1) * self.stride + LANES + cell.column as usize
    }

    /// Brings the times of the line above down to the whole vectors at `span`, and spreads them both ways.
    #[inline(always)]
    pub fn descend<S: Simd>(&self, simd: S, times: &mut [u32], span: Range<usize>, [straight, diagonal]: [u32; 2]) {
        let (above, line) = times.split_at_mut(span.start);
        let above = &above[span.start - self.stride - 1..][..span.len() + 2];
        let (line, moves) = (line[..span.len()].as_chunks_mut::<LANES>().0, self.moves[span].as_chunks::<LANES>().0);
        let mut carried = NEVER;
        for (nth, (times, moves)) in line.iter_mut().zip(moves).enumerate() {
            let (moves, ways) = (widen(simd, moves), [Action::UpLeft, Action::Up, Action::UpRight]);
            let offer = best_of_three(simd, &above[nth * LANES..], moves, ways, [straight, diagonal]);
            let (mut best, mut way) = (offer.min(u32x8::from_slice(simd, times)), took(moves, Action::Left, straight));
            (best, way) = from_left::<S, 7>(simd, best, way);
            (best, way) = from_left::<S, 6>(simd, best, way);
            (best, way) = from_left::<S, 4>(simd, best, way);
            best.min(way + carried).store_slice(times);
            carried = times[LANES - 1];
        }
        carried = NEVER;
        for (times, moves) in line.iter_mut().zip(moves).rev() {
            let (mut best, mut way) =
                (u32x8::from_slice(simd, times), took(widen(simd, moves), Action::Right, straight));
            (best, way) = from_right::<S, 1>(simd, best, way);
            (best, way) = from_right::<S, 2>(simd, best, way);
            (best, way) = from_right::<S, 4>(simd, best, way);
            best.min(way + carried).store_slice(times);
            carried = times[0];
        }
    }

    /// Lowers the times of the vector at `at` by moves up from the line below, and says which lanes that changed.
    #[inline(always)]
    pub fn ascend<S: Simd>(&self, simd: S, times: &mut [u32], at: usize, lengths: [u32; 2]) -> u64 {
        let moves = widen(simd, self.moves[at..].first_chunk().expect("lines are padded"));
        let ways = [Action::DownLeft, Action::Down, Action::DownRight];
        let offer = best_of_three(simd, &times[at + self.stride - 1..], moves, ways, lengths);
        let known = u32x8::from_slice(simd, &times[at..][..LANES]);
        offer.min(known).store_slice(&mut times[at..][..LANES]);
        offer.simd_lt(known).to_bitmask()
    }
}

#[inline(always)]
fn widen<S: Simd>(simd: S, moves: &[u8; LANES]) -> u32x8<S> {
    u32x8::from_fn(simd, |lane| moves[lane].into())
}

/// At least `NEVER` where `way` isn't allowed. A move is allowed exactly when its opposite is.
#[inline(always)]
fn took<S: Simd>(moves: u32x8<S>, way: Action, length: u32) -> u32x8<S> {
    !moves << (NEVER.ilog2() - way as u32) & NEVER | length
}

/// The best offer from the neighbours that `ways` lead to, whose times begin `beside`.
#[inline(always)]
fn best_of_three<S: Simd>(
    simd: S,
    beside: &[u32],
    moves: u32x8<S>,
    [left, middle, right]: [Action; 3],
    [straight, diagonal]: [u32; 2],
) -> u32x8<S> {
    let beside = &beside[..LANES + 2];
    (u32x8::from_slice(simd, &beside[..LANES]) + took(moves, left, diagonal))
        .min(u32x8::from_slice(simd, &beside[1..=LANES]) + took(moves, middle, straight))
        .min(u32x8::from_slice(simd, &beside[2..]) + took(moves, right, diagonal))
}

/// One doubling of a scan: `way` is the time from `8 - N` lanes to the left, and becomes that from twice as far.
#[inline(always)]
fn from_left<S: Simd, const N: usize>(simd: S, best: u32x8<S>, way: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    (best.min(u32x8::splat(simd, NEVER).slide::<N>(best) + way), way + u32x8::splat(simd, 0).slide::<N>(way))
}

#[inline(always)]
fn from_right<S: Simd, const N: usize>(simd: S, best: u32x8<S>, way: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    (best.min(best.slide::<N>(u32x8::splat(simd, NEVER)) + way), way + way.slide::<N>(u32x8::splat(simd, 0)))
}
