//! What a replay can find, as data. Each fact holds all that a sentence about it needs, so it outlives its maze.

use std::hash::{Hash, Hasher};

use crate::action::Action;
use crate::grid::Cell;
use crate::language::Message;
use crate::maze::{Deadline, Demand, Maze, Numbering};
use crate::rules::Hazard;

/// What happens in an event.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Starts {
        size: u32,
    },
    Waits {
        ticks: u64,
        motive: Option<Motive>,
    },
    Rests {
        ticks: u64,
    },
    Shrinks {
        size: u32,
    },
    TakesShield {
        ticks: u64,
    },
    /// Its shield takes it over a trap on its own cell.
    CrossesTrap,
    /// Its shield takes it over any other danger.
    Crosses(Danger),
    TakesKey {
        lock: String,
    },
    OpensDoor {
        lock: String,
        uses_key: bool,
    },
    Charges,
    Climbs,
    Turns(Action),
    /// Ice or conveyors move it on to this cell.
    Slides(NamedCell),
    /// A link, with this name or none, carries it to this cell.
    IsCarried {
        link: Option<String>,
        to: NamedCell,
    },
    /// The counter of this name is now `value`.
    Counts {
        counter: String,
        value: u64,
        change: Change,
    },
    /// It meets the needs of a gate, of which this is the first.
    PassesGate(Requirement),
    Pushes(NamedCell),
    /// The floor that it has left crumbles.
    Crumbles(NamedCell),
    /// Whatever a script says that it does.
    Moves(Message),
    Finishes,
}

/// What happens to a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Gains(u64),
    Loses(u64),
    Toggles,
    /// A block comes onto a plate, or leaves one.
    Weighs,
}

/// A need, in numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    pub counter: String,
    pub low: u64,
    pub high: Option<u64>,
}

impl Requirement {
    pub fn of(maze: &Maze, Demand { counter, low, high }: Demand) -> Self {
        Self { counter: maze.counters().all[counter].name.clone(), low, high: (high != u64::MAX).then_some(high) }
    }
}

/// Why the walker waits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Motive {
    ShrinkToFinish,
    /// At this size there is no room for the next move.
    ShrinkToFit {
        size: u32,
    },
    LetPass(Danger),
    LetFade,
    /// The next move is allowed, but a later one needs the delay.
    Timing,
}

/// Something that hurts an unshielded walker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Danger {
    Trap(NamedCell),
    Pulse(NamedCell),
    /// A trap that begins or ends.
    Timed(NamedCell),
    Fire(NamedCell),
    /// The patrol of this number, from 0.
    Patrol(u32),
}

impl Danger {
    pub fn of(maze: &Maze, hazard: Hazard) -> Self {
        match hazard {
            Hazard::Trap(cell) => Self::Trap(NamedCell::new(maze, cell)),
            Hazard::Pulse(cell) => Self::Pulse(NamedCell::new(maze, cell)),
            Hazard::Early(cell) | Hazard::Late(cell) => Self::Timed(NamedCell::new(maze, cell)),
            Hazard::Fire(cell) => Self::Fire(NamedCell::new(maze, cell)),
            Hazard::Patrol(number) | Hazard::Swap(number) => Self::Patrol(number),
        }
    }
}

/// How a route breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breach {
    /// A body of `size` tried `action`. `to` is where it was going, if that is another cell of the map.
    Refused { action: Action, from: NamedCell, to: Option<NamedCell>, size: u32, obstacle: Obstacle },
    /// Every action was allowed, but the walker hasn't finished.
    Ended { on: NamedCell, lack: Lack },
}

/// What stops an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NoDiagonals,
    NoRest,
    NoWaiting,
    Edge,
    Wall {
        at: NamedCell,
        had_climbs: bool,
    },
    Door {
        at: NamedCell,
        lock: String,
    },
    Corner,
    OneWay(NamedCell),
    Fence,
    Gate {
        at: NamedCell,
        need: Requirement,
        has: u64,
    },
    /// The cell would take a counter below its `min`.
    Toll {
        at: NamedCell,
        counter: String,
        has: u64,
        min: u64,
    },
    Crumbled(NamedCell),
    Block(NamedCell),
    Circle(NamedCell),
    Energy,
    Meets(Danger),
    /// The walker and the danger would change places.
    PassesThrough(Danger),
    Custom,
    Overflow,
}

impl Breach {
    /// The cell that is in the way. With a large body or a slide, it isn't the one that the walker was entering.
    pub fn obstacle_cell(&self) -> Option<Cell> {
        use Obstacle::{Block, Circle, Crumbled, Door, Gate, OneWay, Toll, Wall};
        let Self::Refused { obstacle, .. } = self else { return None };
        match obstacle {
            Wall { at, .. } | Door { at, .. } | Gate { at, .. } | Toll { at, .. } => Some(at.cell),
            OneWay(at) | Crumbled(at) | Block(at) | Circle(at) => Some(at.cell),
            _ => None,
        }
    }
}

/// What keeps a walker from finishing.
#[derive(Clone, Debug, PartialEq)]
pub enum Lack {
    Goal,
    Key { lock: String },
    Need { need: Requirement, has: u64 },
    Size { size: u32, most: u32 },
    Time { deadline: Deadline },
}

// A maze's deadline is never NaN.
impl Eq for Lack {}

/// A cell, and how its maze names cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedCell {
    pub cell: Cell,
    pub numbering: Numbering,
}

impl NamedCell {
    pub fn new(maze: &Maze, cell: Cell) -> Self {
        Self { cell, numbering: maze.world.numbering }
    }
}

impl Hash for NamedCell {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cell.hash(hasher);
    }
}
