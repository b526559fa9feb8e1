//! A* over whole states, each made by [`rules::step`](crate::rules::step). It takes every maze.
//!
//! Each rule multiplies the states, and each file here takes one factor out again.
//!
//! | Factor | Cure | File |
//! |---|---|---|
//! | Sets of keys and of things used up | Relax them, and bring back only what a route broke | `tracked` |
//! | Shield, energy, climbs, counters, spare keys | The richer and earlier walker stands in for the other | `labels` |
//! | The time | A state stands for the later times that waiting would give | `delays` |
//! | Cells off the way | Lower bounds, by way of what must be fetched | `estimate` |
//! | Where the blocks are | A lower bound on the pushes | `pushes` |
//! | Floor between keys and doors | Cross it once for all sets of keys | `jumps` |

mod audit;
mod best;
mod delays;
mod earliest;
mod estimate;
mod explorer;
mod field;
mod jumps;
mod labels;
mod optimistic;
mod pushes;
mod safe_delays;
mod sets;
mod tours;
mod tracked;
mod walk;
mod waypoints;

pub(super) use best::{best, probe};
pub(super) use earliest::earliest;
pub(crate) use estimate::Estimate;
pub(crate) use explorer::Explorer;
pub(crate) use labels::Prefer;
pub(crate) use optimistic::Optimistic;
pub(crate) use pushes::Pushes;
pub(crate) use sets::Sets;
pub(crate) use tracked::Tracked;
pub(crate) use walk::Walk;
