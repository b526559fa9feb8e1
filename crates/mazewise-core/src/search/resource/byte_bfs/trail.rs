//! Recovers a route from when each cell was first reached: modulo 3 for most, and exactly for refills.
//!
//! Neighbours that aren't traps are first reached within a tick of each other, so the one before is plain to see.
//! Any other way in comes straight from a refill that is no more than a shield away.

use super::board::{BytePlace, LINE};
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::route::Route;
use crate::search::agenda::Blocks;
use crate::search::resource::terrain::Terrain;

/// The cells of one colour in a block: for each lane, a bit for each part.
pub(super) type Lanes = [u8; 2 * LINE];

pub(super) trait ByteRecorder {
    /// `fresh` are the cells first reached at `time`.
    #[inline(always)]
    fn record(&mut self, _time: u64, _block: usize, _colour: usize, _fresh: &Lanes, _has_refill: bool) {}

    /// For a tick that looks at this many blocks.
    #[inline(always)]
    fn make_room(&mut self, _blocks: usize) -> Result<(), Limit> {
        Ok(())
    }
}

impl ByteRecorder for () {}

pub(super) struct ByteTrail {
    blocks: Blocks,
    /// For each block and colour, the two bits of each cell's [`mark`].
    marks: Table<[[Lanes; 2]; 2]>,
    /// For each block, its latest entry in `pickups`.
    latest: Table<u32>,
    pickups: Table<Pickup>,
}

/// A tick in which a block's fresh cells held a refill.
struct Pickup {
    time: u64,
    fresh: Lanes,
    colour: u8,
    /// The block's entry before this one.
    earlier: u32,
}

/// 0 is left for cells that were never reached.
fn mark(time: u64) -> u8 {
    (time % 3) as u8 + 1
}

impl ByteRecorder for ByteTrail {
    #[inline(always)]
    fn record(&mut self, time: u64, block: usize, colour: usize, fresh: &Lanes, has_refill: bool) {
        for (bit, marks) in self.marks[block][colour].iter_mut().enumerate() {
            let wanted = (mark(time) >> bit & 1).wrapping_neg();
            *marks = std::array::from_fn(|lane| marks[lane] | fresh[lane] & wanted);
        }
        if has_refill {
            let earlier = std::mem::replace(&mut self.latest[block], self.pickups.len() as u32);
            self.pickups
                .push(Pickup { time, fresh: *fresh, colour: colour as u8, earlier })
                .expect("room was made for the tick");
        }
    }

    fn make_room(&mut self, blocks: usize) -> Result<(), Limit> {
        self.pickups.reserve(blocks)
    }
}

impl ByteTrail {
    pub fn new(blocks: Blocks, start: Cell, budget: &Budget) -> Result<Self, Limit> {
        let marks = Table::zeroed(blocks.len(), budget)?;
        let latest = Table::filled(blocks.len(), u32::MAX, budget)?;
        let mut trail = Self { blocks, marks, latest, pickups: Table::new(budget) };
        trail.make_room(1)?;
        let BytePlace { colour, block, part, lane } = BytePlace::of(blocks, start);
        trail.record(0, block, colour, &std::array::from_fn(|nth| u8::from(nth == lane) << part), true);
        Ok(trail)
    }

    fn mark_at(&self, cell: Cell) -> u8 {
        let BytePlace { colour, block, part, lane } = BytePlace::of(self.blocks, cell);
        self.marks[block][colour].iter().rev().fold(0, |mark, bits| 2 * mark + (bits[lane] >> part & 1))
    }

    /// Whether the refill on `cell` was first reached at `time`.
    fn was_taken(&self, cell: Cell, time: u64) -> bool {
        let BytePlace { colour, block, part, lane } = BytePlace::of(self.blocks, cell);
        let entry = |number: u32| self.pickups.get(number as usize);
        std::iter::successors(entry(self.latest[block]), |pickup| entry(pickup.earlier)).any(|pickup| {
            pickup.time == time && usize::from(pickup.colour) == colour && pickup.fresh[lane] >> part & 1 != 0
        })
    }

    /// The route that reaches the goal at `time`.
    pub fn route(&self, terrain: Terrain, ticks: usize, [start, goal]: [Cell; 2], mut time: u64) -> Route {
        let mut cell = goal;
        let mut backwards = Route::default();
        let is_trap = |cell| terrain.tolled.is_some_and(|traps| traps.has(cell));
        while time > 0 {
            let is_before = |from| match time {
                1 => from == start,
                _ => !is_trap(cell) && !is_trap(from) && self.mark_at(from) == mark(time - 1),
            };
            if let Some((from, action)) = ways_into(terrain.passable, cell).find(|&(from, _)| is_before(from)) {
                backwards.push(action, 1);
                cell = from;
                time -= 1;
            } else {
                let (refill, actions) = self.last_refill(terrain, ticks, cell, time);
                for &action in actions.iter().rev() {
                    backwards.push(action, 1);
                }
                cell = refill;
                time -= actions.len() as u64;
            }
        }
        backwards.reversed()
    }

    /// The nearest refill from which the walker gets to `end` at `time`, and its moves.
    #[expect(clippy::disallowed_macros, reason = "a short shield's window is a few kilobytes")]
    fn last_refill(&self, terrain: Terrain, ticks: usize, end: Cell, time: u64) -> (Cell, Vec<Action>) {
        const UNSEEN: u8 = u8::MAX;
        // It is at most a shield and one move away, and the cells beside that are looked at too.
        let side = 2 * (ticks + 2) + 1;
        let steps = [side.wrapping_neg(), side, usize::MAX, 1];
        let centre = side * side / 2;
        let passable = terrain.passable;
        let shape = passable.shape;
        // For each cell of a window around `end`, the number of the move on from there.
        let mut onward = vec![UNSEEN; side * side];
        let mut queue = vec![(shape.index(end), centre, 0)];
        let mut done = 0;
        onward[centre] = 0;
        loop {
            let (index, mut slot, moves) = queue[done];
            let is_refill = moves > 0 && terrain.refills.is_some_and(|refills| refills.get(index));
            if is_refill && self.was_taken(shape.cell(index), time - moves) {
                let follow = |_| {
                    let number = usize::from(onward[slot]);
                    slot = slot.wrapping_add(steps[number]);
                    Action::ALL[number]
                };
                return (shape.cell(index), (0..moves).map(follow).collect());
            }
            for (number, (offset, step)) in shape.offsets().into_iter().zip(steps).enumerate() {
                // Without branches, since walls follow no pattern.
                let (from, slot) = (index.wrapping_sub(offset), slot.wrapping_sub(step));
                let is_new = passable.get(from) & (onward[slot] == UNSEEN);
                onward[slot] = std::hint::select_unpredictable(is_new, number as u8, onward[slot]);
                queue.push((from, slot, moves + 1));
                queue.truncate(queue.len() - usize::from(!is_new));
            }
            done += 1;
        }
    }
}

/// Each passable neighbour of `cell`, and the move from there.
fn ways_into(passable: &Bits, cell: Cell) -> impl Iterator<Item = (Cell, Action)> {
    let ways = Action::ALL[..4].iter().map(move |&way| (cell.before(way), way));
    ways.filter(|&(from, _)| passable.shape.contains(from) && passable.has(from))
}
