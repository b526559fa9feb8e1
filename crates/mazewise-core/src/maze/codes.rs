//! A number for each index, in a byte while all fit in one.

use fearless_simd::Level;

use crate::grid::classify::classify;
use crate::grid::{Bits, Shape, ones, spread};

#[derive(Clone, Debug)]
pub(super) enum Codes {
    /// All are 0.
    None,
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Codes {
    #[inline]
    pub fn get(&self, index: usize) -> usize {
        match self {
            Self::None => 0,
            Self::Narrow(codes) => codes[index].into(),
            Self::Wide(codes) => codes[index] as usize,
        }
    }

    /// Leaves 0 in its place. It writes nothing over a 0, so untouched pages stay with the system.
    pub fn take(&mut self, index: usize) -> usize {
        let code = self.get(index);
        match self {
            Self::Narrow(codes) if code != 0 => codes[index] = 0,
            Self::Wide(codes) if code != 0 => codes[index] = 0,
            _ => {}
        }
        code
    }

    pub fn make_room(&mut self, code: u32, shape: Shape) {
        match self {
            Self::None => *self = Self::Narrow(vec![0; shape.len()]),
            Self::Narrow(narrow) if code > u8::MAX.into() => {
                let mut wide = vec![0; narrow.len()];
                for (wide, &narrow) in wide.iter_mut().zip(narrow.iter()).filter(|(_, narrow)| **narrow != 0) {
                    *wide = narrow.into();
                }
                *self = Self::Wide(wide);
            }
            _ => {}
        }
    }

    /// Gives `code` to the `cells` of word `at` of a plane, which must have 0.
    #[inline]
    pub fn paint(&mut self, at: usize, cells: u64, code: u32) {
        match self {
            Self::None => unreachable!("room is made when a code is"),
            Self::Narrow(codes) => spread(cells, code as u8, &mut codes.as_chunks_mut().0[at]),
            Self::Wide(codes) => {
                for bit in ones(cells) {
                    codes[at * 64 + bit] = code;
                }
            }
        }
    }

    /// The cells of `coded` that have one of the sorted codes `wanted`.
    pub fn plane_of(&self, wanted: &[usize], coded: &Bits) -> Bits {
        const MOST_PASSES: usize = 16;
        let mut plane = Bits::empty(coded.shape);
        match self {
            Self::Narrow(codes) if wanted.len() <= MOST_PASSES && coded.count() > coded.words.len() => {
                for &code in wanted {
                    classify(Level::new(), codes, [code as u8], |at, _, [cells]| plane.words[at] |= cells);
                }
            }
            _ => {
                for index in coded.indices().filter(|&index| wanted.binary_search(&self.get(index)).is_ok()) {
                    plane.set(index, true);
                }
            }
        }
        plane
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Narrow(codes) => codes.len(),
            Self::Wide(codes) => size_of_val(&codes[..]),
        }
    }
}
