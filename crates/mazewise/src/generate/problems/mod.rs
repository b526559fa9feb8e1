//! Mazes for any problem file, and the slips that its rules invite.

mod bounds;
mod draw;
mod slips;

pub use self::slips::Slip;
