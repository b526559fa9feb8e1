//! The tools of an online judge: problem files, mazes drawn for them from a seed, and the slips that their rules invite.
//!
//! The crate `mazewise` has [`Generator`] and [`Family`]. The rest serves the program, and may change in any release.

mod bounds;
mod climb;
mod contests;
mod dice;
mod draw;
mod family;
mod naive;
mod oracle;
mod problem;
mod scatter;
mod simpler;
mod sketch;
mod slips;
mod validator;
mod walls;

pub use contests::Generator;
pub use family::Family;
pub use oracle::Reference;
pub use problem::{Instance, Problem, Unanswered};
pub use slips::Slip;
