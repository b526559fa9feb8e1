//! What each block does in a tick of one phase of the pulses, with nothing done twice.
//!
//! Predecessors that differ only in their source are shifted together, as the four facings are before a step up. Each shift
//! then serves every mode that wants it, as a lever's does.

use std::collections::BTreeMap;

use super::predecessors::Predecessors;

#[derive(Default)]
pub(super) struct BlockProgram {
    pub shifts: Vec<Shift>,
    /// Only the modes of one phase can be fresh at a time, so the phases share their planes, which are *lanes*.
    pub lanes: Vec<Lane>,
}

#[derive(PartialEq)]
pub(super) struct Shift {
    pub ways: u8,
    /// Each is how many ticks ago, and a lane.
    pub sources: Vec<[usize; 2]>,
}

/// One with no parts is only cleared.
#[derive(Default)]
pub(super) struct Lane {
    pub mode: usize,
    /// Each is the place of a shift, and of a mask.
    pub parts: Vec<[usize; 2]>,
}

impl BlockProgram {
    /// For `modes`, in the order of their lanes.
    pub fn new(predecessors: &Predecessors, modes: &[usize], lane_of: &[usize], lanes: usize) -> Self {
        let mut program = Self::default();
        for &mode in modes {
            let mut alike = BTreeMap::<_, Vec<_>>::new();
            for predecessor in &predecessors.into[mode] {
                alike
                    .entry((predecessor.ways, predecessor.mask))
                    .or_default()
                    .push([predecessor.ticks, lane_of[predecessor.from]]);
            }
            let parts =
                alike.into_iter().map(|((ways, mask), sources)| [program.place_of(Shift { ways, sources }), mask]);
            let lane = Lane { mode, parts: parts.collect() };
            program.lanes.push(lane);
        }
        program.lanes.resize_with(lanes, Lane::default);
        program
    }

    fn place_of(&mut self, shift: Shift) -> usize {
        self.shifts.iter().position(|known| *known == shift).unwrap_or_else(|| {
            self.shifts.push(shift);
            self.shifts.len() - 1
        })
    }

    /// About what it takes for one block.
    pub fn work(&self) -> usize {
        let shifting = self.shifts.iter().map(|shift| shift.sources.len() * shift.ways.count_ones() as usize);
        (shifting.sum::<usize>() + self.lanes.iter().map(|lane| 3 + lane.parts.len()).sum::<usize>()) / 4
    }
}
