//! What a cell can hold: a kind of ground, and properties such as one-way edges, motion and counters.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::counter::{ByName, Counter, Need};
use crate::action::{Action, Directions};
use crate::grid::Cell;
use crate::language::Message;

/// The greatest value of any setting. Times stay below 2^63 with room for any route.
pub const MOST_NUMBER: u64 = 1_000_000_000_000_000_000;

/// What lies on one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Floor that takes one tick to enter.
    Floor,
    /// No body may cover it, unless it climbs.
    Wall,
    /// Only a shielded body may cover it.
    Trap,
    /// Sets the walker's shield.
    Shield,
    /// Fills the walker's energy.
    Charger,
    /// Floor that takes this many ticks to enter.
    Cost(u32),
    /// A trap at each time `t` for which entry `t % length` is true.
    Pulse(Vec<bool>),
    /// A key of this name.
    Key(String),
    /// A door that a key of this name opens.
    Door(String),
    /// Any of the others but a wall, with properties. Methods such as [`ice`](Self::ice) make it.
    With(Arc<Properties>),
}

impl Tile {
    /// A greater cost is a real number, like a fraction.
    pub(crate) const MOST_TICKS: f64 = 1e9;
    pub(crate) const MOST_PULSE: usize = 1_000_000;
    pub(crate) const MOST_NAME: usize = 100;

    /// The tile without its properties. A cost is one of those.
    #[inline]
    pub fn ground(&self) -> &Self {
        match self {
            Self::With(properties) => &properties.ground,
            Self::Cost(_) => &Self::Floor,
            ground => ground,
        }
    }

    #[inline]
    pub(crate) fn is_floor(&self) -> bool {
        matches!(self, Self::Floor)
    }

    /// A table of costs may overrule it.
    #[inline]
    #[doc(hidden)]
    pub fn own_cost(&self) -> f64 {
        match self {
            Self::Cost(cost) => (*cost).into(),
            Self::With(properties) => properties.cost.get(),
            _ => 1.0,
        }
    }

    /// For its ground and its cost, ask the tile itself.
    #[inline]
    #[doc(hidden)]
    pub fn properties(&self) -> &Properties {
        static NONE: Properties = Properties::NONE;
        if let Self::With(properties) = self { properties } else { &NONE }
    }

    /// By this an error names a tile, so that a reader can find it in its file.
    pub(crate) fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }

    /// What is wrong with this tile by itself, and the fix.
    pub(crate) fn fault(&self) -> Option<(Message, Message)> {
        match self {
            _ if let Some(fault) = Self::bad_cost(self.own_cost()) => Some(fault),
            Self::Pulse(beats) if !(1..=Self::MOST_PULSE).contains(&beats.len()) => Some((
                message!("level-pulse-length", count = beats.len()),
                message!("level-fix-pulse-length", most = Self::MOST_PULSE),
            )),
            Self::Key(name) | Self::Door(name) => Self::bad_name(message!("level-key-or-door"), name),
            Self::With(properties) => properties.ground.fault().or_else(|| properties.fault()),
            _ => None,
        }
    }

    pub(crate) fn bad_cost(cost: f64) -> Option<(Message, Message)> {
        let help = message!("level-fix-cost");
        (!(cost >= 0.0 && cost.is_finite())).then(|| (message!("level-cost", cost = cost), help))
    }

    pub(super) fn bad_name(what: Message, name: &str) -> Option<(Message, Message)> {
        let length = name.chars().count();
        let fault = || {
            (
                message!("level-name-length", what = what, length = length),
                message!("level-fix-name-length", most = Self::MOST_NAME),
            )
        };
        (!(1..=Self::MOST_NAME).contains(&length)).then(fault)
    }
}

/// The contents of [`Tile::With`]. It is made by the methods of [`Tile`], each named after its key in a level file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Properties {
    /// Never a `CostBits` or a `With`.
    pub(crate) ground: Tile,
    pub(crate) cost: CostBits,
    #[doc(hidden)]
    pub enter: Directions,
    #[doc(hidden)]
    pub leave: Directions,
    #[doc(hidden)]
    pub fence: Directions,
    #[doc(hidden)]
    pub motion: Option<Motion>,
    /// 0 if it is safe from the start.
    #[doc(hidden)]
    pub trap_until: u64,
    #[doc(hidden)]
    pub trap_from: Option<u64>,
    #[doc(hidden)]
    pub fire: bool,
    pub(crate) needs: ByName<Need>,
    #[doc(hidden)]
    pub set: ByName<u64>,
    pub(crate) add: ByName<i64>,
    pub(crate) toggle: Option<String>,
    #[doc(hidden)]
    pub once: bool,
    #[doc(hidden)]
    pub crumble: bool,
    #[doc(hidden)]
    pub block: bool,
    #[doc(hidden)]
    pub plate: Option<String>,
}

/// The bits of an `f64`, so that tiles can be compared and hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CostBits(u64);

impl CostBits {
    pub const PLAIN: Self = Self::new(1.0);

    pub const fn new(cost: f64) -> Self {
        Self(cost.to_bits())
    }

    #[inline]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// What a tile does to a walker that has stepped onto it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Ice,
    Conveyor(Action),
    Link(String),
    To(Cell),
}

impl Properties {
    pub(crate) const NONE: Self = Self {
        ground: Tile::Floor,
        cost: CostBits::PLAIN,
        enter: Directions::ALL,
        leave: Directions::ALL,
        fence: Directions::NONE,
        motion: None,
        trap_until: 0,
        trap_from: None,
        fire: false,
        needs: Vec::new(),
        set: Vec::new(),
        add: Vec::new(),
        toggle: None,
        once: false,
        crumble: false,
        block: false,
        plate: None,
    };

    fn fault(&self) -> Option<(Message, Message)> {
        let belt = if let Some(Motion::Conveyor(way)) = self.motion { Some(way) } else { None };
        let mut directions = [self.enter, self.leave, self.fence].into_iter().flat_map(Directions::iter).chain(belt);
        if let Some(action) = directions.find(|&action| !action.is_straight()) {
            return Some((
                message!("level-not-direction", action = action.to_string()),
                message!("level-fix-not-direction"),
            ));
        }
        if self.ground == Tile::Wall {
            return Some((message!("level-wall-property"), message!("level-fix-wall-property")));
        }
        let amounts = self.add.iter().map(|(_, amount)| amount.unsigned_abs());
        let values = self.set.iter().map(|(_, value)| *value).chain(amounts);
        if values.chain(self.trap_from).chain([self.trap_until]).any(|value| value > MOST_NUMBER) {
            return Some((message!("level-tile-number"), message!("level-limit-number")));
        }
        let link = if let Some(Motion::Link(name)) = &self.motion {
            Tile::bad_name(message!("level-link"), name)
        } else {
            None
        };
        link.or_else(|| Tile::bad_name(message!("level-plate"), self.plate.as_ref()?))
    }

    pub(crate) fn changes_counters(&self) -> bool {
        !self.set.is_empty() || !self.add.is_empty() || self.toggle.is_some()
    }

    /// Whether it reads or changes the counter of this name.
    pub(crate) fn names_counter(&self, name: &str) -> bool {
        let [needs, set] = [self.needs.iter().any(|it| it.0 == name), self.set.iter().any(|it| it.0 == name)];
        needs || set || self.add.iter().any(|it| it.0 == name) || self.toggle.as_deref() == Some(name)
    }

    /// Whether a first step takes something from it. `once` alone does nothing.
    pub(crate) fn is_used_once(&self) -> bool {
        self.once && (self.changes_counters() || !self.needs.is_empty())
    }

    /// Whether some step over its edges is forbidden.
    pub(crate) fn has_edges(&self) -> bool {
        [self.enter, self.leave] != [Directions::ALL; 2] || self.fence != Directions::NONE
    }

    pub(crate) fn slides(&self) -> bool {
        matches!(self.motion, Some(Motion::Ice | Motion::Conveyor(_)))
    }

    /// Whether a block may be on it.
    pub(crate) fn is_bare(&self) -> bool {
        let is_open = [self.enter, self.leave] == [Directions::ALL; 2] && self.needs.is_empty() && !self.crumble;
        let adds = self.add.iter().any(|(counter, _)| counter != Counter::UNPAYABLE);
        let is_idle = self.motion.is_none() && self.set.is_empty() && self.toggle.is_none() && !adds && !self.once;
        self.ground == Tile::Floor && is_open && is_idle && !self.is_timed() && !self.fire
    }

    #[doc(hidden)]
    pub fn is_timed(&self) -> bool {
        self.trap_until > 0 || self.trap_from.is_some()
    }
}
