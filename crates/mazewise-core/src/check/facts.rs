//! What the checker can find, as data. `words` makes the sentences.

use crate::action::{Action, Directions};
use crate::maze::{Deadline, Motion, Properties, Tile};
use crate::route::facts::{Fact, NamedCell, Requirement};
use crate::time::Time;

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
    Tile(Snag, NamedCell),
    /// The walker gets no nearer than `miss` to what a gate asks for, or the finish does.
    Need {
        gate: Option<NamedCell>,
        need: Requirement,
        miss: u64,
    },
    /// Tiles take more of a counter than there is.
    Toll {
        counter: String,
        needs: u64,
        has: u64,
    },
    /// In ticks for each cell.
    Fire {
        needs: u64,
        has: u64,
    },
    NoWaiting,
}

/// What about a tile is in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Snag {
    Wall,
    Trap,
    Pulse,
    Timed,
    Fire,
    Gate,
    OneWay,
    Fence,
    Crumble,
    Block,
    Slide,
    Toll,
    /// A link that leads one way.
    Jump,
}

impl Snag {
    /// Those that are properties, likeliest first.
    pub const PROPERTIES: [Self; 9] = [
        Self::Gate,
        Self::OneWay,
        Self::Fence,
        Self::Timed,
        Self::Fire,
        Self::Toll,
        Self::Crumble,
        Self::Block,
        Self::Slide,
    ];

    pub fn remove_from(self, tile: &mut Properties) {
        match self {
            Self::Wall | Self::Trap | Self::Pulse => tile.ground = Tile::Floor,
            Self::Timed => (tile.trap_until, tile.trap_from) = (0, None),
            Self::Fire => tile.fire = false,
            Self::Gate => tile.needs.clear(),
            Self::OneWay => [tile.enter, tile.leave] = [Directions::ALL; 2],
            Self::Fence => tile.fence = Directions::NONE,
            Self::Crumble => tile.crumble = false,
            Self::Block => tile.block = false,
            Self::Slide => drop(tile.motion.take_if(|motion| matches!(motion, Motion::Ice | Motion::Conveyor(_)))),
            Self::Jump => tile.motion = None,
            Self::Toll => tile.add.retain(|(_, amount)| *amount >= 0),
        }
    }
}

/// Why the walker can't open a door.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KeyTrouble {
    NotOnTheMap,
    NoneLeft,
    TooFar,
    /// The walker can open the door, but must push a block through it.
    StopsBlock,
    BehindTheDoor,
    OutOfReach,
    Unknown,
}

/// The action that gets a walker stuck, what it did, and what it left of each resource that is in play.
#[derive(Clone, Debug)]
pub(crate) struct Blunder {
    /// Where the route began, if the maze has several starts.
    pub entrance: Option<NamedCell>,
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
    Shield,
    Charger,
    /// By its counter.
    Pickup(String),
    Lever(String),
    Link(String),
    Object,
    /// Of this many cells.
    Room(u64),
}

impl Thing {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Key(_) => "key",
            Self::Door(_) => "door",
            Self::Shield => "shield",
            Self::Charger => "charger",
            Self::Pickup(_) => "pickup",
            Self::Lever(_) => "lever",
            Self::Link(_) => "link",
            Self::Object => "object",
            Self::Room(_) => "room",
        }
    }
}

/// What is amiss in a level, other than a soft-lock or the lack of a route.
#[derive(Clone, Debug)]
pub(crate) enum Flaw {
    Time { time: Time, least: f64, most: f64 },
    Bypass { name: String, time: Time, is_on_map: bool },
    OutOfReach(u64),
    DeadEntrance,
    NoWalls,
    NoGoal,
    EdgeRoom { cells: u64, at: NamedCell },
    KeylessDoor { name: String, at: NamedCell, nearest: Option<String> },
}
