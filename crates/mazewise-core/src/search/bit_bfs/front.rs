//! The set of cells reached so far, grown by one move a tick in the blocks where it is still changing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell, Shape};
use crate::search::agenda::Agenda;
use crate::search::strips::{BLOCK, Strips};

/// Is told of each cell when it is first reached.
pub trait Recorder {
    /// `fresh` holds the cells of the block at word `at` that were reached at `time`.
    fn record(&mut self, time: u64, at: usize, fresh: &[u32; BLOCK]);

    fn end_phase(&mut self, _began: u64, _reached: &[u32], _: &Budget) -> Result<(), Limit> {
        Ok(())
    }
}

impl Recorder for () {
    #[inline(always)]
    fn record(&mut self, _: u64, _: usize, _: &[u32; BLOCK]) {}
}

pub struct Front {
    level: Level,
    strips: Strips,
    passable: Table<u32>,
    /// The cells reached by this tick and by the one before. The two agree in the blocks that are asleep.
    reached: [Table<u32>; 2],
    agenda: Agenda,
    /// The words and bits of the goals, sorted.
    goals: Table<(usize, u32)>,
    _lease: Lease,
}

impl Front {
    pub fn new(level: Level, shape: Shape, starts: &[Cell], goals: &[Cell], budget: &Budget) -> Result<Self, Limit> {
        let strips = Strips::new(shape);
        let plane = || Table::zeroed(strips.len(), budget);
        let mut reached = [plane()?, plane()?];
        for (word, bit) in starts.iter().map(|&start| strips.place(start)) {
            reached[0][word] |= bit;
            reached[1][word] |= bit;
        }
        let mut goals = Table::of(goals.iter().map(|&goal| strips.place(goal)), budget)?;
        goals.sort_unstable();
        // A new phase makes its agenda while the last is still there.
        let lease = budget.lease(2 * Agenda::bytes(strips.blocks))?;
        Ok(Self {
            level,
            strips,
            passable: plane()?,
            reached,
            agenda: Agenda::new(strips.blocks),
            goals,
            _lease: lease,
        })
    }

    pub fn strips(&self) -> Strips {
        self.strips
    }

    pub fn reached(&self) -> &[u32] {
        &self.reached[0]
    }

    /// Begins a phase, in which any reached cell may have a new way on.
    pub fn set_passable(&mut self, passable: &Bits) {
        self.strips.copy(passable, &mut self.passable);
        self.agenda = Agenda::new(self.strips.blocks);
    }

    #[inline(always)]
    pub fn goal_reached(&self) -> Option<Cell> {
        let is_reached = |&&(word, bit): &&(usize, u32)| self.reached[0][word] & bit != 0;
        let goal = if self.goals.len() <= self.agenda.awake().len().max(8) {
            self.goals.iter().find(is_reached)
        } else {
            self.agenda.awake().iter().find_map(|&block| {
                let before = |block: u32| self.goals.partition_point(|goal| goal.0 < block as usize * BLOCK);
                self.goals[before(block)..before(block + 1)].iter().find(is_reached)
            })
        };
        goal.map(|&(word, bit)| self.strips.cell(word, bit.trailing_zeros() as usize))
    }

    /// Moves from time `begins` until a goal is met, nothing changes, or the time is `ends`.
    pub fn advance(
        &mut self,
        begins: u64,
        ends: u64,
        recorder: &mut impl Recorder,
        budget: &Budget,
    ) -> Result<Option<(u64, Cell)>, Limit> {
        dispatch!(self.level, simd => self.advance_with(simd, begins, ends, recorder, budget))
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        mut time: u64,
        ends: u64,
        recorder: &mut impl Recorder,
        budget: &Budget,
    ) -> Result<Option<(u64, Cell)>, Limit> {
        while time < ends && !self.agenda.awake().is_empty() {
            time += 1;
            budget.spend(self.agenda.awake().len())?;
            self.tick(simd, time, recorder);
            if let Some(goal) = self.goal_reached() {
                return Ok(Some((time, goal)));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn tick<S: Simd>(&mut self, simd: S, time: u64, recorder: &mut impl Recorder) {
        let [old, new] = &mut self.reached;
        let blocks = self.strips.blocks.len();
        let tall = self.strips.blocks.tall;
        // With one length for all, one bounds check serves all.
        let old_blocks = &old.as_chunks::<BLOCK>().0[..blocks];
        let passable = &self.passable.as_chunks::<BLOCK>().0[..blocks];
        let new = &mut new.as_chunks_mut::<BLOCK>().0[..blocks];
        let old = old_blocks.as_flattened();
        self.agenda.tick(
            #[inline(always)]
            |block| {
                let at = block * BLOCK;
                let column: &[u32; BLOCK + 2] = old[at - 1..].first_chunk().expect("an empty block follows each strip");
                let (left, right) = (&old_blocks[block - tall], &old_blocks[block + tall]);
                let (passable, new) = (&passable[block], &mut new[block]);
                let (mut fresh, mut columns) = ([0; BLOCK], u32x8::splat(simd, 0));
                for row in [0, 8, 16, 24] {
                    let here = load(simd, column, row + 1);
                    let upright = load(simd, column, row) | load(simd, column, row + 2);
                    let sideways = here << 1 | here >> 1 | load(simd, left, row) >> 31 | load(simd, right, row) << 31;
                    let grown = here | (upright | sideways) & load(simd, passable, row);
                    grown.store_slice(&mut new[row..][..8]);
                    (grown ^ here).store_slice(&mut fresh[row..][..8]);
                    columns |= grown ^ here;
                }
                recorder.record(time, at, &fresh);
                let columns = <[u32; 8]>::from(columns).into_iter().fold(0, |all, lane| all | lane);
                [fresh[0], fresh[BLOCK - 1], columns & 1, columns >> 31, columns].map(|cells| cells != 0)
            },
        );
        self.reached.reverse();
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32], at: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &words[at..][..8])
}
