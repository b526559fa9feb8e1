//! Mazes: their rules, their readers, the engines that solve them and the checker.
//!
//! Use the crate `mazewise`, which has all of these names. The hidden modules serve its sister crates, and may change in
//! any release.

#[macro_use]
#[doc(hidden)]
pub mod language;
#[macro_use]
mod named;
#[doc(hidden)]
#[macro_use]
pub mod error;

#[doc(hidden)]
pub mod action;
#[doc(hidden)]
pub mod budget;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod grid;

#[doc(hidden)]
pub mod maze;
#[doc(hidden)]
pub mod route;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod story;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod time;
#[doc(hidden)]
pub mod words;

pub use action::Action;
pub use check::{Finding, Piece, Reason, Report, SoftLock, SparePieces, Strictness, Unreached};
pub use error::{Error, Place};
pub use format::{Folder, Format, Frame, Loaded, Loader, Position, ScenarioRow};
pub use grid::Cell;
pub use language::Language;
pub use maze::custom::{Attempt, Rule};
pub use maze::{
    Corners, Counter, Diagonals, Edit, IntoDeadline, Maze, MazeBuilder, Need, Properties, Shrinks, Slides, Tile,
};
pub use mazewise_search::{BestRoutes, BigUint, Cost, Limit, Limits, Path, Progress, Puzzle, Search, ZeroCycle};
pub use route::{Event, EventKind, Route, Step, Trace, Violation, Visit};
pub use search::{AllBest, Earliest, Solution, Solver, Status, ToGo};
pub use time::Time;
