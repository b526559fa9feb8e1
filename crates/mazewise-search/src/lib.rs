//! Exact search of any puzzle: its best route, how many there are, the earliest time of each state, and its soft-locks.
//!
//! Implement [`Puzzle`] with the start, the moves and the goal, and ask a [`Search`]. This crate knows nothing of mazes.
//! `mazewise` adds those, and has all of these names too.
//!
//! ```
//! use mazewise_search::{Puzzle, Search};
//!
//! /// Make this number from 1, by adding 1 or doubling.
//! struct Reach(u32);
//!
//! impl Puzzle for Reach {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn starts(&self) -> impl IntoIterator<Item = u32> {
//!         [1]
//!     }
//!
//!     fn moves(&self, &number: &u32, mut go: impl FnMut(&'static str, u32, u64)) {
//!         go("add", number + 1, 1);
//!         go("double", number * 2, 1);
//!     }
//!
//!     fn is_goal(&self, &number: &u32) -> bool {
//!         number == self.0
//!     }
//! }
//!
//! let best = Search::new(&Reach(10)).solve()?.expect("there is a route");
//! assert_eq!((best.time, best.states), (4, vec![1, 2, 4, 5, 10]));
//! # Ok::<(), mazewise_search::Limit>(())
//! ```
#![deny(clippy::disallowed_macros, clippy::disallowed_methods)]

#[doc(hidden)]
pub mod best_routes;
mod breadth_first;
#[doc(hidden)]
pub mod budget;
mod dijkstra;
mod graph;
#[doc(hidden)]
pub mod index;
mod puzzle;
#[doc(hidden)]
pub mod queue;
mod search;
#[doc(hidden)]
pub mod softlock;
mod tree;

pub use best_routes::{BestRoutes, ZeroCycle};
pub use budget::{Limit, Limits, Progress};
pub use num_bigint::BigUint;
pub use puzzle::{Cost, Path, Puzzle};
pub use search::Search;
