//! How a cell can look, and when.

use super::icons::Icon;
use super::moments::Moment;
use super::sign::Sign;
use crate::ink::Paint;
use mazewise_core::grid::{Cell, Shape};
use mazewise_core::maze::Fire;
use mazewise_core::time::{NEVER, Time};

/// All that is drawn on the cells that have one tile and one shade. Only its looks can change.
#[derive(Clone)]
pub(crate) struct Kind<'a> {
    /// What it is where no look says more: floor, slow floor or a wall.
    pub sign: Sign,
    /// Colours the floor.
    pub tint: Option<Paint>,
    pub solid: Option<Solid>,
    /// A few characters, in a corner that the route leaves free.
    pub label: Option<String>,
    /// Every one that applies is drawn.
    pub looks: Vec<Look<'a>>,
}

impl Kind<'_> {
    pub fn stands_over_route(&self) -> bool {
        self.looks.iter().any(|look| look.level == Level::Over)
    }

    /// Whether a note may cover it.
    pub fn is_plain(&self) -> bool {
        self.tint.is_none() && self.label.is_none() && self.looks.iter().all(|look| look.sign == Some(Sign::Burning))
    }
}

/// A filled cell, which joins up with its solid neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Solid {
    pub paint: Paint,
    /// For small cells, between which a strong paint would drown the route.
    pub pale: Paint,
}

#[derive(Clone)]
pub(crate) struct Look<'a> {
    /// It applies while all of these hold.
    pub when: Vec<When<'a>>,
    /// What a legend calls it, unless it shows something out of play.
    pub sign: Option<Sign>,
    pub icon: Icon,
    pub level: Level,
    /// The plain square that stands for the icon where cells are too small for it.
    pub speck: Option<Paint>,
}

impl Look<'_> {
    /// Whether it can go in a background that an animation draws only once.
    pub fn is_fixed(&self) -> bool {
        self.level == Level::Under && self.when.is_empty()
    }
}

/// Where an icon lies beside the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Under,
    Over,
}

/// The still picture is on the beat, and has nothing switched but the fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When<'a> {
    /// While the entry for the time in this cycle is `is`.
    Beat { beats: &'a [bool], is: bool },
    /// While the cell's switch, in the scene's set of this number, is `is`.
    Switch { set: usize, is: bool },
}

/// A point in the story, which has come once the clock shows `time` and so many events have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cue {
    pub time: Time,
    pub events: usize,
}

/// A switch on each cell. All begin off.
pub(crate) enum Switches<'a> {
    /// Each cue flips one. They are in reading order.
    Own(Vec<(Cell, Cue)>),
    /// Each cue flips them all. They are in order.
    Shared(Vec<Cue>),
    /// Each goes on when the fire gets there. The still picture shows the time `still`.
    Fire { fire: &'a Fire, shape: Shape, still: Time },
}

impl Cue {
    pub fn at(time: impl Into<Time>) -> Self {
        Self { time: time.into(), events: 0 }
    }

    fn has_come(self, moment: Moment) -> bool {
        self.events <= moment.events && self.time <= moment.time
    }
}

impl Switches<'_> {
    pub fn own(mut flips: Vec<(Cell, Cue)>) -> Self {
        flips.sort_unstable();
        Self::Own(flips)
    }

    /// In reading order. Those that are shared are given as the first cell's.
    pub fn flips(&self) -> Vec<(Cell, Cue)> {
        match self {
            Self::Own(flips) => flips.clone(),
            Self::Shared(cues) => cues.iter().map(|&cue| (Cell::default(), cue)).collect(),
            Self::Fire { fire, shape, .. } => {
                let arrivals = shape.cells().map(|cell| (cell, fire.arrival(shape.index(cell))));
                arrivals.filter(|&(_, time)| time != NEVER).map(|(cell, time)| (cell, Cue::at(time))).collect()
            }
        }
    }

    pub fn is_on(&self, cell: Cell, moment: Option<Moment>) -> bool {
        match (self, moment) {
            (Self::Fire { fire, shape, still }, _) => {
                Time::from(fire.arrival(shape.index(cell))) <= moment.map_or(*still, |moment| moment.time)
            }
            (_, None) => false,
            (Self::Shared(cues), Some(moment)) => cues.partition_point(|cue| cue.has_come(moment)) % 2 == 1,
            (Self::Own(flips), Some(moment)) => {
                let own = flips[flips.partition_point(|flip| flip.0 < cell)..].iter().take_while(|flip| flip.0 == cell);
                own.filter(|(_, cue)| cue.has_come(moment)).count() % 2 == 1
            }
        }
    }
}
