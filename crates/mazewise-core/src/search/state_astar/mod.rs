//! A* over whole states, each made by [`rules::step`](crate::rules::step). It takes every maze, so it is the engine of
//! last resort.
//!
//! Each rule multiplies the number of states, and each file here removes one such factor.
//!
//! | What multiplies the states | Method | File |
//! |---|---|---|
//! | Sets of keys and of things used up | Relaxation: ignore them, and bring back only what a route broke | `tracked` |
//! | Shield, energy, climbs, counters, spare keys | Dominance: drop a state that a richer and earlier one beats | `labels` |
//! | The time | Safe intervals: one state stands for the later times that waiting would give | `delays` |
//! | A counter that fades | Wait only when a gate asks for it, and then all at once | `countdown` |
//! | Cells off the way | A heuristic, by way of what must be fetched | `estimate` |
//! | Where the blocks are | A heuristic for the pushes | `pushes` |
//! | Floor between keys and doors | Cross it once, for all sets of keys | `jumps` |
//!
//! `best` and `earliest` put these together, and `explorer` holds the search loop.

mod audit;
mod best;
mod countdown;
mod delays;
mod earliest;
mod estimate;
mod explorer;
mod field;
mod jumps;
mod labels;
mod optimistic;
mod optimistic_graph;
mod pushes;
mod safe_delays;
mod sets;
mod tours;
mod tracked;
mod walk;
mod waypoints;

pub(super) use best::{best, probe};
pub(super) use earliest::{earliest, earliest_from_timed};
pub(crate) use estimate::Estimate;
pub(crate) use explorer::Explorer;
pub(super) use jumps::can_jump;
pub(crate) use labels::Dominance;
pub(crate) use optimistic::{Optimistic, spread};
pub(crate) use pushes::Pushes;
pub use sets::Sets;
pub(super) use tours::spanning_tree;
pub(crate) use tracked::Tracked;
pub(super) use walk::Origin;
pub(crate) use walk::Walk;
