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
//! | solve a puzzle whose rules are a few lines of Python | `script::Game`, with the feature `scripts` |
//! | test someone's route | [`Maze::replay`] |
//! | find soft-locks, or why there is no route | [`Solver::check`], [`Solver::reason`] |

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../README.zh-CN.md")]
#[doc = include_str!("../../../docs/puzzles.md")]
struct Readmes;

#[doc(hidden)]
pub use mazewise_core::maze::CostSlice;
#[doc(inline)]
pub use mazewise_core::{
    Action, AllBest, Attempt, BestRoutes, BigUint, Cell, Corners, Cost, Counter, Diagonals, Earliest, Edit, Error,
    Event, EventKind, Finding, Folder, Format, Frame, IntoDeadline, Language, Limit, Limits, Loaded, Loader, Maze,
    MazeBuilder, Need, Path, Piece, Place, Position, Progress, Properties, Puzzle, Reason, Report, Route, Rule,
    ScenarioRow, Search, Shrinks, Slides, SoftLock, Solution, Solver, SparePieces, Status, Step, Strictness, Tile,
    Time, ToGo, Trace, Unreached, Violation, Visit, ZeroCycle,
};
#[cfg(feature = "render")]
#[doc(inline)]
pub use mazewise_render as render;
#[cfg(feature = "scripts")]
#[doc(inline)]
pub use mazewise_script as script;

/// Contest mazes made from a seed.
#[cfg(feature = "generate")]
pub mod generate {
    pub use mazewise_judge::{Family, Generator};
}
