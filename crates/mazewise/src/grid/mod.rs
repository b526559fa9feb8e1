//! Cells, and the padded bit planes that hold one fact about each.

mod bits;
mod cell;
pub(crate) mod classify;
pub(crate) mod flood;
pub(crate) mod rings;
mod shape;

pub(crate) use bits::{Bits, ones, spread};
pub(crate) use cell::Area;
pub use cell::Cell;
pub(crate) use shape::Shape;
