//! What the checker can find, as data. `words` makes the sentences.

use crate::action::Action;
use crate::maze::Deadline;
use crate::route::facts::{Fact, NamedCell};

/// What stands between the walker and the finish.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Deadline(Deadline),
    Door {
        lock: String,
        at: NamedCell,
        key: KeyTrouble,
    },
    Shield {
        needs: u64,
        has: u64,
    },
    Energy {
        needs: u64,
        has: u64,
    },
    Climbs {
        needs: u64,
        has: u64,
    },
    Size {
        fits: u32,
        smallest: u32,
    },
    /// The patrol of this number, from 0.
    Patrol(u32),
    Wall(NamedCell),
    Trap(NamedCell),
    Pulse(NamedCell),
}

/// Why the walker can't open a door.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KeyTrouble {
    NotOnTheMap,
    NoneLeft,
    TooFar,
    BehindTheDoor,
    OutOfReach,
    Unknown,
}

/// The action that gets a walker stuck, what it did, and what it left of each gauge that is in play.
#[derive(Clone, Debug)]
pub(crate) struct Blunder {
    pub on: NamedCell,
    /// `None` if it is stuck from the start.
    pub action: Option<Action>,
    pub facts: Vec<Fact>,
    pub shield: Option<u64>,
    pub energy: Option<u64>,
    pub climbs: Option<u64>,
}

/// Something that a walker may get to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Goal,
    Key(String),
    Door(String),
}
