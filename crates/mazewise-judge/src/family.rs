//! The named kinds of maze.

use mazewise_core::{Format, named};

/// A kind of maze. It prints and parses as its name in lower case, such as `edge` or `no-route`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Scattered tiles and stretches of wall.
    Random,
    /// Nothing but floor.
    Open,
    /// A labyrinth with a few loops.
    Winding,
    /// One passage that snakes over the whole map, for the largest answers.
    Long,
    /// The walker must turn back: for a shield in a dead end, or round a wall.
    Backtrack,
    /// A gap that is too narrow until the body has shrunk. Not for `traps`.
    Waiting,
    /// Exactly on a timing edge: one tick more or less changes the answer. Not for `rest`.
    Edge,
    /// The body has no room at the start. Only for `rest`.
    Cramped,
    /// The goal can't be reached.
    NoRoute,
    /// The most states for a search to visit, with the contest's most ticks.
    Worst,
}

named!(
    Family,
    "family",
    Random = "random",
    Open = "open",
    Winding = "winding",
    Long = "long",
    Backtrack = "backtrack",
    Waiting = "waiting",
    Edge = "edge",
    Cramped = "cramped",
    NoRoute = "no-route",
    Worst = "worst"
);

impl Family {
    /// The families that a format has.
    pub fn of(format: Format) -> &'static [Self] {
        use Family::*;
        match format {
            Format::Shrink => &[Random, Open, Winding, Long, Backtrack, Waiting, Edge, NoRoute, Worst],
            Format::Traps => &[Random, Open, Winding, Long, Backtrack, Edge, NoRoute, Worst],
            Format::Rest => &[Random, Open, Winding, Long, Backtrack, Waiting, Cramped, NoRoute, Worst],
            _ => &[],
        }
    }
}
