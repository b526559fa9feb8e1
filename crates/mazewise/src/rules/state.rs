//! A walker's state, and why an action may be refused to it.

use crate::grid::Cell;

/// All that has happened to a walker. The last three fields are handles that a [`Ledger`](super::Ledger) hands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// In the maze's [`Units`](crate::time::Units).
    pub time: u64,
    pub shield: u64,
    pub cell: Cell,
    /// Moves since the energy was last full; 0 where energy is unlimited.
    pub spent: u32,
    pub climbed: u32,
    /// The place of the body's size in `sizes`.
    pub stage: u8,
    /// The keys taken and doors opened.
    pub items: u32,
    /// The single-use shields that are gone.
    pub gone: u32,
    /// The states of the custom rules.
    pub custom: u32,
}

/// Why an action isn't allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    NoDiagonals,
    NoRest,
    OffMap,
    Wall(Cell),
    Door(Cell),
    Corner,
    Energy,
    /// The hazard meets the walker, which is on `cell`, in the tick that ends at `time`.
    Hazard {
        hazard: Hazard,
        cell: Cell,
        time: u64,
    },
    Custom,
    Overflow,
}

/// What hurts an unshielded walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hazard {
    Trap(Cell),
    Pulse(Cell),
    /// The patrol of this number, from 0, is under the body.
    Patrol(u32),
    /// The walker and this patrol pass through each other.
    Swap(u32),
}
