//! The table of moves in reverse: for each mode, the modes and moves that lead into it.
//!
//! A breadth-first search on bit planes fills one mode's plane at a time, so it needs to know where that mode's walkers
//! come from.

use std::collections::BTreeMap;

use super::kinds::{self, ACTIONS, ICE, Kinds, OFF_MAP, UNIQUE};
use super::modes::Modes;
use crate::budget::{Limit, Table};
use crate::grid::{Bits, Cell};
use crate::search::state_astar::Walk;

/// A way into a mode.
#[derive(Clone, Copy)]
pub(super) struct Predecessor {
    pub from: usize,
    pub ticks: usize,
    /// A bit for each of the [`ACTIONS`].
    pub ways: u8,
    /// The place in `masks` of the cells that it may enter.
    pub mask: usize,
}

pub(super) struct Predecessors {
    /// By mode.
    pub into: Vec<Vec<Predecessor>>,
    /// Each is a set of kinds.
    pub masks: Vec<u64>,
    /// The cells of each kind.
    pub planes: Vec<Bits>,
}

impl Predecessors {
    pub const MOST_TICKS: usize = 11;
    const MOST_MODES: usize = 64;

    /// Finds every mode that those in `modes` lead to. `None` if some move is too long, if modes have ranks or are too
    /// many, or if it matters what a move leaves.
    pub fn new(walk: &mut Walk, kinds: &Kinds, modes: &mut Modes) -> Result<Option<Self>, Limit> {
        let Walk { maze, budget, .. } = *walk;
        let shape = maze.shape();
        let planes: Vec<Bits> = (0..kinds.count as u8).map(|kind| kinds.plane(shape, kind)).collect();
        if kinds.exit_count > 2 || planes[usize::from(ICE)].any() {
            return Ok(None);
        }
        let is_plain = |cell: &Cell| shape.contains(*cell) && kinds.cells[shape.index(*cell)] != UNIQUE;
        let mut examples = Table::new(budget);
        for (kind, plane) in
            (0..).zip(&planes).filter(|&(kind, plane)| kind != UNIQUE && kind != OFF_MAP && plane.any())
        {
            for (way, &action) in ACTIONS.iter().enumerate().take(kinds::ways(maze)) {
                let before = |cell: Cell| if action.is_move() { cell.before(action) } else { cell };
                if let Some(cell) = plane.cells().map(before).find(is_plain) {
                    examples.push((kind, way, cell))?;
                }
            }
        }

        // The kinds that are entered, by the mode after, the mode before, the ticks and the way.
        let mut entered = BTreeMap::<[usize; 4], u64>::new();
        let mut from = 0;
        while from < modes.len() {
            budget.spend_overhead(8 * examples.len())?;
            for &(kind, way, cell) in examples.iter() {
                let state = modes.state(from, cell, modes.phase(from));
                let Ok(next) = walk.step(&state, ACTIONS[way])?.outcome else { continue };
                let mode = modes.of(&next, &walk.sets)?;
                let ticks = next.time - state.time;
                if mode.rank > 1 || modes.len() > Self::MOST_MODES || ticks > Self::MOST_TICKS as u64 {
                    return Ok(None);
                }
                *entered.entry([mode.number.into(), from, ticks as usize, way]).or_default() |= 1 << kind;
            }
            from += 1;
        }

        let mut predecessors = Self { into: Vec::from_iter((0..from).map(|_| Vec::new())), masks: Vec::new(), planes };
        for ([to, from, ticks, way], kinds) in entered {
            predecessors.add(to, from, ticks, way, kinds);
        }
        Ok(Some(predecessors))
    }

    fn add(&mut self, to: usize, from: usize, ticks: usize, way: usize, kinds: u64) {
        let mask = self.masks.iter().position(|&known| known == kinds).unwrap_or(self.masks.len());
        if mask == self.masks.len() {
            self.masks.push(kinds);
        }
        match self.into[to]
            .iter_mut()
            .find(|predecessor| (predecessor.from, predecessor.ticks, predecessor.mask) == (from, ticks, mask))
        {
            Some(predecessor) => predecessor.ways |= 1 << way,
            None => self.into[to].push(Predecessor { from, ticks, ways: 1 << way, mask }),
        }
    }
}
