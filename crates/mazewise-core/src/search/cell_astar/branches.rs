//! Dead ends, peeled off the map a cell at a time.
//!
//! A cell with one neighbour is on no route but those that begin or end there. What is peeled forms trees that
//! hang from the rest, the *core*, so a route climbs out of its start's tree, crosses the core, and descends into
//! its goal's. A perfect maze is all tree, and needs no search.

use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::Bits;
use crate::search::graph::GridGraph;

#[derive(Debug)]
pub(super) struct Branches {
    /// For each index, 0 in the core, or 8 times the moves to the core plus the number of the first.
    climbs: Table<u32>,
    offsets: [usize; 8],
}

/// The way from a cell up its tree.
pub(super) struct Climb {
    pub top: usize,
    /// The number of each move.
    pub moves: Vec<u8>,
}

impl Branches {
    /// Also returns the core.
    pub fn new(graph: &GridGraph, budget: &Budget) -> Result<(Self, Bits), Limit> {
        let mut moves = Table::new(budget);
        moves.extend(graph.moves.iter().copied())?;
        let mut core = graph.enterable.clone();
        let mut peeled = Table::new(budget);
        let most = if is_enabled("dead_ends") { 1 << 28 } else { 0 };
        for mut index in graph.enterable.indices() {
            budget.spend(1)?;
            while moves[index].is_power_of_two() && peeled.len() < most {
                let number = std::mem::take(&mut moves[index]).trailing_zeros();
                core.set(index, false);
                peeled.push((index as u32, number))?;
                index = index.wrapping_add(graph.offsets[number as usize]);
                moves[index] &= !(1 << (number ^ 1));
            }
        }
        let mut climbs = Table::<u32>::zeroed(moves.len(), budget)?;
        for &(index, number) in peeled.iter().rev() {
            let above = climbs[(index as usize).wrapping_add(graph.offsets[number as usize])];
            climbs[index as usize] = (above / 8 + 1) * 8 + number;
        }
        Ok((Self { climbs, offsets: graph.offsets }, core))
    }

    /// Climbs from both ends until they meet or are both in the core.
    #[expect(clippy::disallowed_methods, reason = "the moves are part of the answer")]
    pub fn climb(&self, ends: [usize; 2]) -> [Climb; 2] {
        let depths = ends.map(|end| self.climbs[end] as usize / 8);
        let [mut one, mut other] =
            [0, 1].map(|side| Climb { top: ends[side], moves: Vec::with_capacity(depths[side]) });
        let rise = |climb: &mut Climb| {
            let number = self.climbs[climb.top] % 8;
            climb.moves.push(number as u8);
            climb.top = climb.top.wrapping_add(self.offsets[number as usize]);
        };
        let deeper = if depths[0] > depths[1] { &mut one } else { &mut other };
        for _ in 0..depths[0].abs_diff(depths[1]) {
            rise(deeper);
        }
        while one.top != other.top && self.climbs[one.top] != 0 {
            rise(&mut one);
            rise(&mut other);
        }
        [one, other]
    }
}
