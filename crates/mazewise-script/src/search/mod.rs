//! Searches a script's states. Nothing is known of them beforehand, so a search learns as it goes, and starts again
//! whenever what it has learned calls for another method.
//!
//! 1. The interpreter expands the first states, which is all that a small map needs.
//! 2. From those, the range of each field is guessed, a state is packed into a word, and a kernel is compiled.
//! 3. If a field leaves its range, the range grows severalfold, so the searches that are thrown away are short ones.
//!
//! While every move costs the same it is a breadth-first search, and otherwise it is Δ-stepping.

pub(crate) mod as_puzzle;
pub(crate) mod breadth_first;
mod numbering;
mod plan;
pub(crate) mod space;
pub(crate) mod stepping;

use mazewise_search::Limit;

pub(crate) use self::plan::Plan;
use crate::halt::Halt;

/// How many states are expanded before their successors are looked up.
const BATCH: usize = 128;

/// Why a search ends without its answer.
pub(crate) enum Interrupt {
    /// The plan has changed.
    Restart,
    Halt(Halt),
}

impl From<Halt> for Interrupt {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Limit> for Interrupt {
    fn from(limit: Limit) -> Self {
        Self::Halt(limit.into())
    }
}

pub(crate) type Attempt<T> = Result<T, Interrupt>;

/// The moves from a batch of states. The buffers are longer than the part that is in use.
#[derive(Default)]
pub(crate) struct Successors {
    /// Each one's packed state, and then in its place, its number.
    pub words: Vec<u64>,
    pub times: Vec<u64>,
    /// For each state of the batch, how many successors it and those before it have.
    pub ends: Vec<u32>,
    pub count: usize,
}

impl Successors {
    /// Makes room for the moves of `states` states, and for `spare` more of `width` words. Returns the room without those.
    #[cfg(jit)]
    #[inline]
    pub fn make_room(&mut self, states: usize, spare: usize, width: usize) -> usize {
        let room = 16 * BATCH / width + 64;
        self.cover(states, room + spare, width);
        room
    }

    #[inline]
    fn cover(&mut self, states: usize, moves: usize, width: usize) {
        if self.times.len() < moves || self.ends.len() < states {
            self.words.resize(self.words.len().max(moves * width), 0);
            self.times.resize(self.times.len().max(moves), 0);
            self.ends.resize(self.ends.len().max(states), 0);
        }
    }

    fn numbers(&self) -> &[u64] {
        &self.words[..self.count]
    }

    /// The place in the batch of the state that a successor came from.
    fn origin(&self, successor: usize, states: usize) -> usize {
        self.ends[..states].partition_point(|&end| end as usize <= successor)
    }
}
