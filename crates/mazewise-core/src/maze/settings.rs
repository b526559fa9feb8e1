//! The rules of a maze, as data.

use std::sync::Arc;

use super::counter::{ByName, Counter, Need};
use super::custom::AnyRule;
use crate::action::Action;
use crate::error::Error;
use crate::grid::Cell;

/// Whether the walker moves diagonally, and how long that takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// Four moves only.
    #[default]
    None,
    /// A diagonal takes a tick, like any move.
    Tick,
    /// A diagonal takes √2.
    Octile,
}

/// What a diagonal move needs of the two cells that it passes between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// The body fits at both.
    #[default]
    Avoid,
    /// The body fits at one.
    Brush,
    /// Nothing.
    Squeeze,
}

/// What makes the body take its next size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shrinks {
    /// The passing of time.
    #[default]
    Clock,
    /// The `rest` action.
    Rest,
}

/// How long the steps take that ice and conveyors force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slides {
    /// As long as any step.
    #[default]
    Tick,
    /// No time at all.
    Instant,
}

named!(Slides, message!("level-kind-slides"), Tick = "tick", Instant = "instant");
named!(Diagonals, message!("level-kind-diagonals"), None = "none", Tick = "tick", Octile = "octile");
named!(Corners, message!("level-kind-corners"), Avoid = "avoid", Brush = "brush", Squeeze = "squeeze");
named!(Shrinks, message!("level-kind-shrinks"), Clock = "clock", Rest = "rest");

impl Diagonals {
    #[doc(hidden)]
    pub fn moves(self) -> &'static [Action] {
        &Action::ALL[..if self == Self::None { 4 } else { 8 }]
    }
}

impl Corners {
    /// Whether a diagonal is allowed, given where the body fits. Each bit is one case.
    pub(crate) fn allow(self, one_side: u64, other_side: u64) -> u64 {
        match self {
            Self::Avoid => one_side & other_side,
            Self::Brush => one_side | other_side,
            Self::Squeeze => !0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Body {
    pub sizes: Vec<u32>,
    pub every: Option<u64>,
    pub shrinks: Shrinks,
    pub finish_size: Option<u32>,
}

impl Default for Body {
    fn default() -> Self {
        Self { sizes: vec![1], every: None, shrinks: Shrinks::Clock, finish_size: None }
    }
}

impl Body {
    pub fn every(&self) -> u64 {
        self.every.unwrap_or(0)
    }

    pub fn last_stage(&self) -> usize {
        self.sizes.len() - 1
    }

    pub fn smallest(&self) -> u32 {
        self.sizes[self.last_stage()]
    }

    /// The first stage that is small enough to finish.
    pub fn finish_stage(&self) -> usize {
        self.sizes.iter().take_while(|&&size| self.finish_size.is_some_and(|most| size > most)).count()
    }
}

/// The latest time at which the walker may finish.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deadline {
    Whole(u64),
    Fraction(f64),
}

impl Deadline {
    /// For one query, where infinity is no deadline.
    pub(crate) fn checked(deadline: impl IntoDeadline) -> Result<Option<Self>, Error> {
        match deadline.into_deadline() {
            Some(Self::Fraction(f64::INFINITY)) => Ok(None),
            Some(Self::Fraction(time)) if time.is_nan() || time < 0.0 => {
                Err(told!("level-deadline", "level-fix-negative", time = time))
            }
            deadline => Ok(deadline),
        }
    }
}

impl std::fmt::Display for Deadline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(ticks) => ticks.fmt(f),
            Self::Fraction(time) => time.fmt(f),
        }
    }
}

/// Which keys are used up by the doors that they open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Consumed {
    All,
    Named(Vec<String>),
}

impl Consumed {
    pub const NONE: Self = Self::Named(Vec::new());

    pub fn has(&self, lock: &str) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => names.iter().any(|name| name == lock),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub diagonals: Diagonals,
    pub corners: Corners,
    pub deadline: Option<Deadline>,
    pub collect_keys: bool,
    pub consume_keys: Consumed,
    pub climbs: u64,
    pub body: Body,
    pub shield_ticks: Option<u64>,
    pub shield_respawn: bool,
    pub energy_capacity: Option<u64>,
    pub patrols: Vec<Vec<Cell>>,
    pub custom: Vec<Arc<dyn AnyRule>>,
    pub waiting: bool,
    pub blocked_start: bool,
    pub slides: Slides,
    pub pace: u64,
    pub fire_every: u64,
    /// To finish.
    pub needs: ByName<Need>,
    /// The ticks for each turn.
    pub turning: Option<u64>,
    pub facing: Option<Action>,
    pub counters: ByName<Counter>,
}

impl Settings {
    /// No step has a lower pace.
    pub(crate) fn quickest_pace(&self) -> u64 {
        self.counters.iter().filter_map(|(_, counter)| counter.pace).fold(self.pace, u64::min)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            diagonals: Diagonals::None,
            corners: Corners::Avoid,
            deadline: None,
            collect_keys: false,
            consume_keys: Consumed::NONE,
            climbs: 0,
            body: Body::default(),
            shield_ticks: None,
            shield_respawn: false,
            energy_capacity: None,
            patrols: Vec::new(),
            custom: Vec::new(),
            waiting: true,
            blocked_start: false,
            slides: Slides::Tick,
            pace: 1,
            fire_every: 1,
            needs: Vec::new(),
            turning: None,
            facing: None,
            counters: Vec::new(),
        }
    }
}

/// What [`MazeBuilder::deadline`](crate::MazeBuilder::deadline) takes: a `u64`, an `Option<u64>` or an `f64`.
pub trait IntoDeadline {
    #[doc(hidden)]
    fn into_deadline(self) -> Option<Deadline>;
}

impl IntoDeadline for u64 {
    fn into_deadline(self) -> Option<Deadline> {
        Some(Deadline::Whole(self))
    }
}

impl IntoDeadline for Option<u64> {
    fn into_deadline(self) -> Option<Deadline> {
        self.map(Deadline::Whole)
    }
}

impl IntoDeadline for f64 {
    fn into_deadline(self) -> Option<Deadline> {
        Some(if self >= 0.0 && self.fract() == 0.0 { Deadline::Whole(self as u64) } else { Deadline::Fraction(self) })
    }
}

impl From<bool> for Consumed {
    fn from(are_consumed: bool) -> Self {
        if are_consumed { Self::All } else { Self::NONE }
    }
}

impl<Name: Into<String>> From<Vec<Name>> for Consumed {
    fn from(names: Vec<Name>) -> Self {
        Self::Named(names.into_iter().map(Into::into).collect())
    }
}

impl<Name: Into<String>, const N: usize> From<[Name; N]> for Consumed {
    fn from(names: [Name; N]) -> Self {
        Vec::from(names).into()
    }
}
