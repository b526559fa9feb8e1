//! What an action did. Paths, accounts and pictures are made from these, never by comparing states.

use super::state::Hazard;
use crate::action::Action;
use crate::grid::Cell;

/// One thing that happened in an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The walker turned to face this way.
    Turned(Action),
    /// It stepped onto this cell.
    Stepped(Cell, Gait),
    /// That cell is a wall.
    Climbed,
    /// Its body covers this cell of a door, to which it holds a key that is kept.
    PassedDoor(Cell),
    /// It used a key up on the door that has this cell.
    UnlockedDoor(Cell),
    /// Its body covers this cell, whose needs it meets.
    PassedGate(Cell),
    Pushed {
        from: Cell,
        to: Cell,
    },
    /// This cell, which it has left, is closed for good.
    Crumbled(Cell),
    /// This cell has lost its needs and its changes.
    UsedOnce(Cell),
    /// A tile or a plate gave the counter of this number a value. Fading isn't reported.
    Counted {
        counter: usize,
        value: u64,
    },
    /// Only its shield let it step into this.
    Withstood(Hazard),
    /// It took the key on this cell.
    TookKey(Cell),
    /// It took the shield on this cell.
    TookShield(Cell),
    /// Its energy was filled.
    Charged,
    /// Its body took this size.
    Shrank(u32),
    /// It was at the mercy of a hazard that repeats after this many ticks, so at another time it might fare otherwise.
    Risked(u64),
    /// It was at the mercy of a trap that has yet to begin, and could have been this many ticks later and no more.
    Outran(u64),
}

/// How the walker came onto a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walked,
    /// Ice or a conveyor moved it.
    Slid,
    /// A link did.
    Carried,
}

/// Is told each [`Effect`], in order. If the action is then refused, none of them came about.
pub trait Witness {
    /// Whether to look for the effects that change nothing: `PassedDoor`, `PassedGate` and `Withstood`.
    const IS_CURIOUS: bool = false;

    /// `time` is when the effect is complete, in the maze's units.
    fn see(&mut self, time: u64, effect: Effect);
}

impl Witness for () {
    #[inline(always)]
    fn see(&mut self, _: u64, _: Effect) {}
}

impl Witness for Vec<(u64, Effect)> {
    const IS_CURIOUS: bool = true;

    fn see(&mut self, time: u64, effect: Effect) {
        self.push((time, effect));
    }
}
