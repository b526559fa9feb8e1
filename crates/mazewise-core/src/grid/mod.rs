//! Cells, and the padded bit planes that hold one fact about each.

mod bits;
mod cell;
pub(crate) mod classify;
pub(crate) mod flood;
pub(crate) mod rings;
mod shape;

pub use bits::{Bits, ones, spread};
pub use cell::Area;
pub use cell::Cell;
pub use shape::Shape;
