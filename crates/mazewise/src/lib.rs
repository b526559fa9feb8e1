//! Exact shortest routes through grid mazes where the walker changes: its body shrinks, it picks up shields
//! and keys, runs out of energy and dodges patrols.
//!
//! Parse a maze, solve it, and replay the route:
//!
//! ```
//! use mazewise::Maze;
//!
//! let maze: Maze = "5 3\n...XX\n##%#.\n...#.\n.###.\n.....".parse()?;
//! let solution = maze.solve()?;
//! assert_eq!(solution.time().unwrap(), 10);
//!
//! let trace = maze.replay(solution.route().unwrap())?;
//! for event in trace.events() {
//!     println!("at time {}, on {}, the walker {event}", event.time, event.cell);
//! }
//! # Ok::<(), mazewise::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a file or text | [`Maze::load`], [`str::parse`], or a [`Loader`] to override the file |
//! | build a maze in code | [`MazeBuilder`], and [`Rule`] for a rule of your own |
//! | find the best route | [`Maze::solve`] |
//! | set limits, cancel, or answer many queries | [`Solver`] |
//! | find the way from every cell at once | [`Solver::to_go`] |
//! | count the best routes, or find the first in some order | [`Solver::all_best`] |
//! | solve a puzzle that is no maze, with moves of your own | [`Puzzle`] and [`Search`] |
//! | test someone's route | [`Maze::replay`] |
//! | find soft-locks, or why there is no route | [`Solver::check`], [`Solver::reason`] |

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../README.zh-CN.md")]
#[doc = include_str!("../../../docs/puzzles.md")]
struct Readmes;

#[macro_use]
mod named;

mod action;
mod budget;
mod check;
mod error;
mod format;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
mod language;
mod maze;
#[cfg(feature = "render")]
pub mod render;
mod route;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod time;
mod words;

pub use action::Action;
pub use check::{Finding, Reason, Report, SoftLock, Strictness, Unreached};
pub use error::{Error, Place};
pub use format::{Folder, Format, Frame, Loaded, Loader, Position, ScenarioRow};
pub use grid::Cell;
pub use language::Language;
pub use maze::custom::{Attempt, Rule};
pub use maze::{Corners, Counter, Diagonals, IntoDeadline, Maze, MazeBuilder, Need, Properties, Shrinks, Slides, Tile};
pub use mazewise_search::{BestRoutes, BigUint, Cost, Limit, Limits, Path, Progress, Puzzle, Search, ZeroCycle};
pub use route::{Event, EventKind, Route, Step, Trace, Violation, Visit};
pub use search::{AllBest, Earliest, Solution, Solver, Status, ToGo};
pub use time::Time;

/// What only the `mazewise` program uses. It is no part of the API, and may change in any release.
#[cfg(feature = "generate")]
#[doc(hidden)]
pub mod for_the_program {
    pub use crate::format::problem::{Instance, Problem};
    pub use crate::generate::problems::Slip;
    pub use crate::language::Message;
}
