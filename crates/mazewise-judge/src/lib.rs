//! The tools of an online judge: problem files, mazes drawn for them from a seed, and the slips that their rules invite.
//!
//! The crate `mazewise` has [`Generator`] and [`Family`]. The rest serves the program, and may change in any release.

mod bounds;
mod contests;
mod dice;
mod draw;
mod family;
mod problem;
mod sketch;
mod slips;
mod walls;

pub use contests::Generator;
pub use family::Family;
pub use problem::{Instance, Problem};
pub use slips::Slip;
