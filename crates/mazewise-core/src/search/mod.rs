//! The engines, and the choice among them.
#![deny(clippy::disallowed_macros, clippy::disallowed_methods)]

mod agenda;
mod batch;
pub(crate) mod bit_bfs;
pub(crate) mod cell_astar;
mod dijkstra;
mod engine;
mod graph;
mod key_astar;
mod local;
mod mode_astar;
mod nearby;
mod outcome;
mod puzzle;
mod relaxation;
pub(crate) mod resource;
mod solution;
mod solver;
pub mod state_astar;
mod straighten;
mod strips;
pub(crate) mod to_go;
mod valued;

#[cfg(test)]
pub(crate) use engine::Engine;
pub(crate) use engine::{best, best_of, earliest};
pub(crate) use mazewise_search::queue;
#[cfg(test)]
pub(crate) use outcome::Outcome;
pub use puzzle::AllBest;
pub use solution::{Earliest, Solution, Status};
pub use solver::Solver;
pub use to_go::ToGo;
