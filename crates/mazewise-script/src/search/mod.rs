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
use crate::successors::BATCH;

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
