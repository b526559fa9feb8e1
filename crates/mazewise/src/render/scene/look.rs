//! How a cell can look, and when.

use super::icons::Icon;
use super::moments::Moment;
use super::sign::Sign;
use crate::grid::Cell;
use crate::render::ink::Paint;
use crate::time::Time;

/// All that is drawn on the cells that hold one tile. Only its looks can change.
pub(crate) struct Kind<'a> {
    /// What a legend calls it.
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
        self.tint.is_none() && self.label.is_none() && self.looks.is_empty()
    }
}

/// A filled cell, which joins up with its solid neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Solid {
    pub paint: Paint,
    /// For small cells, between which a strong paint would drown the route.
    pub pale: Paint,
}

pub(crate) struct Look<'a> {
    pub when: When<'a>,
    pub icon: Icon,
    pub level: Level,
    /// The plain square that stands for the icon where cells are too small for it.
    pub speck: Option<Paint>,
}

impl Look<'_> {
    /// Whether it can go in a background that an animation draws only once.
    pub fn is_fixed(&self) -> bool {
        self.level == Level::Under && self.when == When::Always
    }
}

/// Where an icon lies beside the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Under,
    Over,
}

/// When a look applies. The still picture is on the beat, and has nothing switched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When<'a> {
    Always,
    /// While the entry for the time in this cycle is `is`.
    Beat {
        beats: &'a [bool],
        is: bool,
    },
    /// While the cell's switch, in the scene's set of this number, is `is`.
    Switch {
        set: usize,
        is: bool,
    },
}

/// A point in the story, which has come once the clock shows `time` and so many events have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cue {
    pub time: Time,
    pub events: usize,
}

/// A switch on each cell. All begin off, and each cue flips one.
pub(crate) struct Switches {
    flips: Vec<(Cell, Cue)>,
}

impl Switches {
    pub fn new(mut flips: Vec<(Cell, Cue)>) -> Self {
        flips.sort_unstable();
        Self { flips }
    }

    /// In reading order.
    pub fn flips(&self) -> &[(Cell, Cue)] {
        &self.flips
    }

    pub fn is_on(&self, cell: Cell, moment: Moment) -> bool {
        let first = self.flips.partition_point(|flip| flip.0 < cell);
        let own = self.flips[first..].iter().take_while(|flip| flip.0 == cell);
        let come = own.filter(|(_, cue)| cue.events <= moment.events && cue.time <= moment.time);
        come.count() % 2 == 1
    }
}
