//! Breadth-first search on a byte for each cell, for short shields. It moves all the walkers of a block at once, in vectors.
//!
//! Each tick, a cell takes the most shield that a neighbour has, less one, if that beats its own. This is the
//! resource search in order of time, so it is exact for the same reason. It costs the same however many walkers a
//! block has, and so wins where most of the map must be searched on a broad front.
//!
//! A visited cell holds the least *wear* seen there, which is 0 for a full shield and grows by [`STEP`] a move up
//! to `bare`. The codes of unvisited cells lie just above that, where they offer their neighbours nothing and
//! say what they will accept. A closed cell is all ones: the worst offer as a byte, and unbeatable as a signed one.
//!
//! ```text
//!   0 to bare    bare + 2    bare + 3    bare + 4    255
//!   visited      trap        free        refill      closed      a cell takes any offer below its own byte
//! ```

mod board;
mod trail;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, mask8x32, u8x32};

use self::board::{ByteBlock, ByteBoard, BytePlace, PARTS};
use self::trail::{ByteRecorder, ByteTrail, Lanes};
use super::terrain::Terrain;
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::search::agenda::Agenda;
use crate::search::outcome::{Found, Outcome};

/// Leaves room for a refill and plain floor to differ, and yet accept the same offers.
const STEP: u8 = 2;
/// What the codes add to `bare`.
const TRAP: u8 = STEP;
const FREE: u8 = STEP + 1;
const REFILL: u8 = STEP + 2;

#[derive(Clone, Copy)]
pub(super) struct ByteBfs<'a> {
    terrain: Terrain<'a>,
    /// The wear of a shield that is used up.
    bare: u8,
    start: Cell,
    goal: Cell,
}

impl<'a> ByteBfs<'a> {
    /// `None` if it doesn't apply. The start must not be the goal.
    pub fn new(terrain: Terrain<'a>, ticks: u64, start: Cell, goal: Cell) -> Option<Self> {
        let passable = terrain.passable;
        let most_ticks = (i8::MAX as u8 - REFILL - STEP) / STEP;
        // The offer of four closed cells wraps round to a good one, which matters only if they enclose the goal.
        let beside_goal = passable.shape.offsets().map(|offset| passable.shape.index(goal).wrapping_add(offset));
        let applies =
            ticks <= most_ticks.into() && passable.has(start) && beside_goal[..4].iter().any(|&at| passable.get(at));
        applies.then(|| Self { terrain, bare: STEP * ticks as u8, start, goal })
    }

    pub fn best(self, level: Level, with_route: bool, budget: &Budget) -> Outcome {
        let board = ByteBoard::new(level, &self.terrain, [FREE, TRAP, REFILL].map(|code| self.bare + code), budget)?;
        let _for_agenda = budget.lease(Agenda::bytes(board.blocks))?;
        if !with_route {
            let time = dispatch!(level, simd => self.run(simd, board, &mut (), budget))?;
            return Ok(time.map(|time| Found { time, route: None }));
        }
        let mut trail = ByteTrail::new(board.blocks, self.start, budget)?;
        let time = dispatch!(level, simd => self.run(simd, board, &mut trail, budget))?;
        Ok(time.map(|time| Found {
            time,
            route: Some(trail.route(self.terrain, (self.bare / STEP).into(), [self.start, self.goal], time)),
        }))
    }

    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        mut board: ByteBoard,
        recorder: &mut impl ByteRecorder,
        budget: &Budget,
    ) -> Result<Option<u64>, Limit> {
        let blocks = board.blocks;
        let start = board.cell(self.start);
        *start = if *start == self.bare + REFILL { 0 } else { self.bare };
        let mut agenda = Agenda::new(blocks);
        let mut time = 0;
        while !agenda.awake().is_empty() {
            time += 1;
            budget.spend(2 * agenda.awake().len())?;
            recorder.make_room(agenda.awake().len())?;
            match (BytePlace::of(blocks, self.start).colour as u64 + time) % 2 {
                0 => self.tick::<S, 0>(simd, time, &mut board, &mut agenda, recorder),
                _ => self.tick::<S, 1>(simd, time, &mut board, &mut agenda, recorder),
            }
            if *board.cell(self.goal) <= self.bare {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    /// Updates the cells of one colour from those of the other.
    #[inline(always)]
    fn tick<S: Simd, const COLOUR: usize>(
        self,
        simd: S,
        time: u64,
        board: &mut ByteBoard,
        agenda: &mut Agenda,
        recorder: &mut impl ByteRecorder,
    ) {
        let tall = board.blocks.tall;
        let [first, second] = board.planes();
        let (own, other) = if COLOUR == 0 { (first, &*second) } else { (second, &*first) };
        agenda.tick(
            #[inline(always)]
            |block| {
                let around = [block, block - 1, block + 1, block - tall, block + tall].map(|near| &other[near]);
                let (changes, fresh, has_refill) = self.update::<S, COLOUR>(simd, &mut own[block], around);
                recorder.record(time, block, COLOUR, &fresh, has_refill);
                changes
            },
        );
    }

    /// Says on which sides cells changed, as [`Agenda::tick`] asks, which were first reached, and whether one of
    /// those is a refill.
    #[inline(always)]
    fn update<S: Simd, const COLOUR: usize>(
        self,
        simd: S,
        own: &mut ByteBlock,
        [other, above, below, before, after]: [&ByteBlock; 5],
    ) -> ([bool; 5], Lanes, bool) {
        let none = mask8x32::splat(simd, false);
        let mut changed = [none; PARTS];
        let mut fresh = u8x32::splat(simd, 0);
        let mut refills = none;
        let mut rows = [load(simd, above, PARTS - 1).slide::<16>(load(simd, other, PARTS - 1)); PARTS + 2];
        for part in 0..PARTS {
            rows[part + 1] = load(simd, other, part);
        }
        rows[PARTS + 1] = rows[1].slide::<16>(load(simd, below, 0));
        for part in 0..PARTS {
            let [up, near, down] = [rows[part], rows[part + 1], rows[part + 2]];
            let far = match (part + COLOUR) % 2 {
                0 => load(simd, before, part).slide_within_blocks::<15>(near),
                _ => near.slide_within_blocks::<1>(load(simd, after, part)),
            };
            let offer = up.min(down).min(near.min(far)) + STEP;
            let here = load(simd, own, part);
            let is_refill = here.simd_eq(self.bare + REFILL);
            let signed = here.bitcast::<i8x32<S>>();
            changed[part] = offer.bitcast::<i8x32<S>>().simd_lt(signed);
            let taken = is_refill.select(u8x32::splat(simd, 0), offer.min(self.bare));
            changed[part].select(taken, here).store_slice(&mut own[part]);
            let is_fresh = changed[part] & signed.simd_gt(self.bare as i8);
            fresh |= is_fresh.select(u8x32::splat(simd, 1 << part), u8x32::splat(simd, 0));
            refills |= changed[part] & is_refill;
        }
        let [mut even, mut odd] = [changed[COLOUR], changed[1 - COLOUR]];
        for part in (2..PARTS).step_by(2) {
            even |= changed[part + COLOUR];
            odd |= changed[part + 1 - COLOUR];
        }
        let top = changed[0].to_bitmask() & 0xffff;
        let bottom = changed[PARTS - 1].to_bitmask() >> 16;
        let left = even.to_bitmask() & 0x0001_0001;
        let right = odd.to_bitmask() & 0x8000_8000;
        let anywhere = even.to_bitmask() | odd.to_bitmask();
        ([top, bottom, left, right, anywhere].map(|cells| cells != 0), fresh.into(), refills.any_true())
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &ByteBlock, part: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &block[part])
}
