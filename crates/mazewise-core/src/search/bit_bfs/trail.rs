//! Recovers a route from two bits a cell: the time at which it was reached, modulo 3.

use super::front::Recorder;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::Cell;
use crate::route::Route;
use crate::search::strips::{BLOCK, Strips};

pub(super) struct Trail {
    strips: Strips,
    /// The cells whose time is 0 modulo 3, and those whose time is 1.
    marks: [Table<u32>; 2],
    /// For each phase, when it began and what had been reached by its end.
    phases: Vec<(u64, Table<u32>)>,
}

impl Recorder for Trail {
    #[inline(always)]
    fn record(&mut self, time: u64, at: usize, fresh: &[u32; BLOCK]) {
        if let Some(marks) = self.marks.get_mut((time % 3) as usize) {
            marks[at..][..BLOCK].iter_mut().zip(fresh).for_each(|(marks, fresh)| *marks |= fresh);
        }
    }

    fn end_phase(&mut self, began: u64, reached: &[u32], budget: &Budget) -> Result<(), Limit> {
        let mut copy = Table::new(budget);
        copy.extend(reached.iter().copied())?;
        self.phases.push((began, copy));
        Ok(())
    }
}

impl Trail {
    pub fn new(strips: Strips, budget: &Budget) -> Result<Self, Limit> {
        let plane = || Table::zeroed(strips.len(), budget);
        Ok(Self { strips, marks: [plane()?, plane()?], phases: Vec::new() })
    }

    /// Appends the way to `cell` at `time`, last action first, for a walker that was on `start` at `departure`.
    pub fn follow(&self, start: Cell, mut cell: Cell, mut time: u64, departure: u64, backwards: &mut Route) {
        let has = |plane: &[u32], cell| self.strips.has(plane, cell);
        let mark = |cell| self.marks.iter().position(|marks| has(marks, cell)).unwrap_or(2);
        for (phase, (began, reached)) in self.phases.iter().enumerate().rev() {
            let is_older = |cell| if phase == 0 { cell == start } else { has(&self.phases[phase - 1].1, cell) };
            // Neighbours within a phase differ by at most a tick, and only its first cells touch older ones.
            let mut moves: Vec<Action> = Vec::new();
            while !is_older(cell) {
                let ways = || {
                    let order = moves.last().copied().into_iter().chain(Action::ALL[..4].iter().copied());
                    let ways = order.map(|action| (action, cell.before(action)));
                    ways.filter(|&(_, from)| self.strips.shape.contains(from) && has(reached, from))
                };
                let earlier = (mark(cell) + 2) % 3;
                let way = ways().find(|way| is_older(way.1)).or_else(|| ways().find(|way| mark(way.1) == earlier));
                let (action, from) = way.expect("a reached cell has a neighbour that was reached before it");
                moves.push(action);
                cell = from;
            }
            if !moves.is_empty() {
                backwards.push(Action::Wait, time - began - moves.len() as u64);
                moves.into_iter().for_each(|action| backwards.push(action, 1));
                time = *began;
            }
        }
        backwards.push(Action::Wait, time - departure);
    }
}
