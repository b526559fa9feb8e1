//! Finds soft-locks where the clock or the energy decides them, without a state for each tick or unit of energy.
//!
//! Hazards and energy can forbid an action, but they never change where it leads. So the walker's states, less their
//! time and energy, form a graph whose edges are open at known times. Sets of times are then passed along the edges
//! whole, as in safe-interval path planning.
//!
//! ```text
//!                     S         .         m         .        T       m is a trap from time 1000
//!   can finish      0..=997   0..=998   always    always   always
//!   can go on       always    always    always    always   always
//!   can be there    0..       1..       2..=999   3..      4..
//! ```
//!
//! The first two rows are found backwards from their targets, and the third forwards from the start. A walker that is
//! in the second and third rows but not in the first is stuck: here, on S at time 998.
//!
//! The graph has every set of keys that the walker could hold, so levels with many such sets are better left to the
//! region search.

mod backward;
mod forward;
mod graph;
mod progression;
mod verdicts;

pub(super) use forward::{Energy, Forward};
pub(super) use verdicts::Verdicts;
