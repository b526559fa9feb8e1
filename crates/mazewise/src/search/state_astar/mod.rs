//! A* over whole states, each made by [`rules::step`](crate::rules::step). It takes every maze.
//!
//! Each rule multiplies the states, and each file here takes one factor out again.
//!
//! | Factor | Cure | File |
//! |---|---|---|
//! | Sets of keys and of used shields | Ease them, and bring back only what a route broke | `easing` |
//! | Shield, energy, climbs, spare keys | The richer and earlier walker stands in for the other | `labels` |
//! | The time | A state stands for the later times that waiting would give | `delays` |
//! | Cells off the way | Lower bounds, by way of the keys that must be fetched | `estimate` |
//! | Floor between keys and doors | Cross it once for all sets of keys | `jumps` |

mod audit;
mod best;
mod delays;
mod earliest;
mod easing;
mod estimate;
mod explorer;
mod favoured;
mod field;
mod jumps;
mod labels;
mod sets;
mod tours;
mod walk;

pub(crate) use audit::Audit;
pub(super) use best::{best, probe};
pub(super) use earliest::earliest;
pub(crate) use easing::Tracked;
pub(crate) use estimate::Estimate;
pub(crate) use explorer::Explorer;
pub(crate) use favoured::Favoured;
pub(crate) use labels::Prefer;
pub(crate) use walk::Walk;
