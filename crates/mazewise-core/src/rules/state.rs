//! A walker's state, and why an action may be refused to it.

use crate::action::Action;
use crate::grid::Cell;

/// All that has happened to a walker. The last five fields are handles that a `StateStore` hands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// In the maze's [`Units`](crate::time::Units).
    pub time: u64,
    pub shield: u64,
    pub cell: Cell,
    /// Moves since the energy was last full; 0 where energy is unlimited.
    pub spent: u32,
    pub climbed: u32,
    /// The place of the body's size in `sizes`.
    pub stage: u8,
    /// `None` if its next move needs no turn.
    pub facing: Option<Action>,
    /// The keys taken and doors opened.
    pub items: u32,
    /// The shields, `once` tiles and floors that it has used up.
    pub gone: u32,
    pub counters: u32,
    pub blocks: u32,
    /// The states of the custom rules.
    pub custom: u32,
}

/// Why an action isn't allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoDiagonals,
    NoRest,
    NoWaiting,
    OffMap,
    Wall(Cell),
    Door(Cell),
    Corner,
    /// This cell can't be entered or left that way.
    OneWay(Cell),
    Fence,
    /// The counter of this number doesn't meet the gate's need.
    Need {
        gate: Cell,
        counter: u32,
        has: u64,
    },
    /// The cell would take the counter of this number below its `min`.
    Short {
        cell: Cell,
        counter: u32,
        has: u64,
    },
    Crumbled(Cell),
    /// The block on this cell can't be pushed that way.
    Block(Cell),
    /// The move would step onto this cell in one direction twice.
    Circle(Cell),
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

impl Refusal {
    /// Whether the body has no room for the first step, as opposed to coming to harm or lacking the means.
    pub fn is_for_room(self) -> bool {
        match self {
            Self::OffMap | Self::Wall(_) | Self::Door(_) | Self::Corner | Self::OneWay(_) | Self::Fence => true,
            Self::Need { .. } | Self::Crumbled(_) | Self::Block(_) | Self::NoDiagonals => true,
            Self::NoRest | Self::NoWaiting | Self::Short { .. } | Self::Circle(_) | Self::Energy => false,
            Self::Hazard { .. } | Self::Custom | Self::Overflow => false,
        }
    }
}

/// What hurts an unshielded walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Trap(Cell),
    Pulse(Cell),
    /// A trap that will end.
    Early(Cell),
    /// A trap that has begun.
    Late(Cell),
    Fire(Cell),
    /// The patrol of this number, from 0, is under the body.
    Patrol(u32),
    /// The walker and this patrol pass through each other.
    Swap(u32),
}
