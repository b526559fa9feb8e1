//! Gathers pixels into cells.

use super::pixels::{Pixels, Shade};
use crate::error::Error;
use crate::grid::{Bits, Cell, Shape};

/// The cells of a picture.
pub(super) struct Picture {
    pub open: Bits,
    /// The cells with a green pixel, and those with a red one.
    pub marks: [Bits; 2],
}

impl Picture {
    /// One wall pixel makes its cell a wall, so that no route crosses a thin line.
    pub fn new(pixels: &Pixels, side: u32) -> Result<Self, Error> {
        let shape = Shape::new(pixels.height.div_ceil(side).into(), pixels.width.div_ceil(side).into())?;
        let (mut open, mut marks) = (Bits::full(shape), [Bits::empty(shape), Bits::empty(shape)]);
        for (y, shades) in (0..).zip(pixels.shades.chunks(pixels.width as usize)) {
            for (x, shade) in (0..).zip(shades) {
                let index = || shape.index(Cell::new(y / side, x / side));
                match shade {
                    Shade::Dark | Shade::Unknown => open.set(index(), false),
                    Shade::Green => marks[0].set(index(), true),
                    Shade::Red => marks[1].set(index(), true),
                    Shade::Light => {}
                }
            }
        }
        Ok(Self { open, marks })
    }
}
