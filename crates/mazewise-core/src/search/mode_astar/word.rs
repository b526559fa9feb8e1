//! A walker or a move, packed in one word, so that one addition makes the move.
//!
//! ```text
//!   bit   63 … 56   55 … 42   41        40 … 29   28 … 0
//!         rank      mode      unknown   delay     place
//! ```
//!
//! A move's place is where its family's plane begins, and a walker's is that plus its index. The delay is how much the
//! move raises the key in the queue.

use super::modes::{Mode, PLACES};

/// The queue has a bucket for each delay that a word can hold.
pub(super) const DELAYS: usize = 1 << 12;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Word(u64);

impl Word {
    /// Both have rank 0, which is always dominated.
    pub const REFUSED: Self = Self(0);
    pub const UNKNOWN: Self = Self(1 << 41);

    pub fn new(mode: Mode, place: usize) -> Self {
        Self(u64::from(mode.rank) << 56 | u64::from(mode.number) << 42 | place as u64)
    }

    /// The sum of the delays must be less than [`DELAYS`].
    #[inline(always)]
    pub fn plus(self, index: usize, delay: u64) -> Self {
        Self(self.0 + (index as u64 | delay << PLACES.ilog2()))
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize % PLACES
    }

    #[inline(always)]
    pub fn delay(self) -> usize {
        (self.0 >> PLACES.ilog2()) as usize % DELAYS
    }

    #[inline(always)]
    pub fn mode(self) -> usize {
        (self.0 >> 42) as usize % (1 << 14)
    }

    #[inline(always)]
    pub fn rank(self) -> u8 {
        (self.0 >> 56) as u8
    }

    #[inline(always)]
    pub fn is_unknown(self) -> bool {
        self.0 & Self::UNKNOWN.0 != 0
    }

    /// Unknown if either is.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
