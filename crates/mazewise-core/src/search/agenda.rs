//! The blocks of a map that a search by ticks must look at: those where, or next to where, something just changed.

use crate::grid::ones;

/// Blocks are numbered down each upright strip. An empty block follows each strip, and empty strips stand on
/// both sides, so every block with cells has four neighbours.
#[derive(Clone, Copy)]
pub struct Blocks {
    /// The blocks from one strip to the next.
    pub tall: usize,
    strips: usize,
}

impl Blocks {
    pub fn new(down: usize, across: usize) -> Self {
        Self { tall: down + 1, strips: across }
    }

    pub fn len(self) -> usize {
        (self.strips + 2) * self.tall
    }

    pub fn number(self, down: usize, across: usize) -> usize {
        (across + 1) * self.tall + down
    }

    fn around(self, block: usize) -> [usize; 4] {
        [block - 1, block + 1, block - self.tall, block + self.tall]
    }

    /// The blocks that hold cells.
    fn filled(self) -> impl Iterator<Item = usize> {
        (0..self.strips).flat_map(move |strip| self.number(0, strip)..self.number(self.tall - 1, strip))
    }
}

/// A front takes dozens of ticks to cross a block, so blocks are woken at once but put to sleep only now and then.
/// That leaves one test for each block and tick, and it seldom passes.
pub(super) struct Agenda {
    blocks: Blocks,
    awake: Vec<u32>,
    notes: Vec<Note>,
    ticks: u32,
}

/// Sets of a block's sides: up, down, left and right, from the lowest bit.
#[derive(Clone, Copy, Default)]
struct Note {
    /// Where the neighbour has cells and is asleep.
    sleepers: u8,
    /// Where cells changed in the last tick. The fifth bit is for anywhere.
    changes: u8,
}

impl Agenda {
    const TICKS_BETWEEN_SWEEPS: u32 = 4;

    /// The most that it takes, which its owner leases.
    pub fn bytes(blocks: Blocks) -> usize {
        blocks.len() * (2 * size_of::<u32>() + size_of::<Note>())
    }

    /// Every block is awake.
    #[expect(clippy::disallowed_macros, reason = "its owner leases `bytes`")]
    pub fn new(blocks: Blocks) -> Self {
        let awake = blocks.filled().map(|block| block as u32).collect();
        Self { blocks, awake, notes: vec![Note::default(); blocks.len()], ticks: 0 }
    }

    /// Among these are all that changed in the last tick.
    #[inline(always)]
    pub fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// Calls `look` on each block that is awake. It says whether cells changed on the upper, lower, left and right
    /// edge, and anywhere.
    #[inline(always)]
    pub fn tick(&mut self, mut look: impl FnMut(usize) -> [bool; 5]) {
        for nth in 0..self.awake.len() {
            let block = self.awake[nth] as usize;
            let changes = look(block).into_iter().rev().fold(0, |sides, side| sides * 2 + u8::from(side));
            let note = &mut self.notes[block];
            note.changes = changes;
            if changes & note.sleepers != 0 {
                self.wake_around(block);
            }
        }
        if self.ticks.is_multiple_of(Self::TICKS_BETWEEN_SWEEPS) {
            self.sweep();
        }
        self.ticks = self.ticks.wrapping_add(1);
    }

    /// Between ticks, for a cell of `block` that changed by other means. It wakes the neighbours too.
    pub fn stir(&mut self, block: usize) {
        const ALL_SIDES: u8 = 0b1111;
        if self.notes[block + 1].sleepers & 1 != 0 {
            self.wake(block);
        }
        self.notes[block].changes |= ALL_SIDES;
        self.wake_around(block);
    }

    fn wake(&mut self, sleeper: usize) {
        self.awake.push(sleeper as u32);
        for (side, near) in self.blocks.around(sleeper).into_iter().enumerate() {
            self.notes[near].sleepers &= !facing(side);
        }
    }

    #[inline(never)]
    fn wake_around(&mut self, block: usize) {
        let Note { sleepers, changes } = self.notes[block];
        for side in ones((sleepers & changes).into()) {
            self.wake(self.blocks.around(block)[side]);
        }
    }

    fn sweep(&mut self) {
        let Self { blocks, awake, notes, .. } = self;
        awake.retain(|&block| {
            if notes[block as usize].changes != 0 {
                return true;
            }
            let around = blocks.around(block as usize).into_iter().enumerate();
            let is_stirred = around.clone().fold(0, |all, (side, near)| all | notes[near].changes & facing(side)) != 0;
            if !is_stirred {
                around.for_each(|(side, near)| notes[near].sleepers |= facing(side));
            }
            is_stirred
        });
    }
}

/// The bit with which the neighbour on `side` speaks of this block.
fn facing(side: usize) -> u8 {
    1 << (side ^ 1)
}
