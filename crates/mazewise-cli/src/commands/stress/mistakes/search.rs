//! The search that learners write, with its choices left open. It is only ever run on small mazes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::Hash;

use super::grid::Spot;

/// Right, down, left and up.
pub const STEPS: [Spot; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
pub const ONLY_FORWARD: &str = "mistake-only-forward";

/// `extra` is the shield that is left, or the number of rests taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelState {
    pub time: u64,
    pub spot: Spot,
    pub extra: u64,
}

impl ModelState {
    pub fn after(self, step: Spot) -> Self {
        Self { time: self.time + 1, spot: [self.spot[0] + step[0], self.spot[1] + step[1]], ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    EarliestFirst,
    /// The same while every action takes one tick.
    InTurn,
}

/// The time of the first state that has `finished`. Of the states on a cell with the same `mark`, only the first counts.
pub fn search<Mark: Eq + Hash>(
    start: Spot,
    queue: Order,
    mark: impl Fn(ModelState) -> Mark,
    finished: impl Fn(ModelState) -> bool,
    mut next: impl FnMut(ModelState) -> Vec<ModelState>,
) -> Option<u64> {
    let mut waiting = BinaryHeap::from([Reverse((0, 0, ModelState { time: 0, spot: start, extra: 0 }))]);
    let (mut seen, mut turn) = (HashSet::new(), 0u64);
    while let Some(Reverse((_, _, state))) = waiting.pop() {
        if !seen.insert((state.spot, mark(state))) {
            continue;
        }
        if finished(state) {
            return Some(state.time);
        }
        for state in next(state) {
            turn += 1;
            waiting.push(Reverse((if queue == Order::InTurn { 0 } else { state.time }, turn, state)));
        }
    }
    None
}
