//! The stretches of time for which the body keeps each size.

use crate::maze::{Maze, Shrinks};

/// A stretch of time at one size.
#[derive(Clone, Copy)]
pub struct Phase {
    pub size: u32,
    pub begins: u64,
    /// The time at which its last move may end.
    pub ends: u64,
}

/// The walker's choices, each a number of rests and the phases that follow.
///
/// A rest changes only the size, so all rests may as well come first, and then the only choice is how many.
#[expect(clippy::disallowed_macros, reason = "each has one entry")]
pub(super) fn plans(maze: &Maze, first_stage: usize) -> Vec<(u64, Vec<Phase>)> {
    let body = &maze.settings().body;
    let every = body.every();
    let last = body.last_stage();
    let phase = |stage: usize, lasts: bool| Phase {
        size: body.sizes[stage],
        begins: stage as u64 * every,
        ends: if lasts { u64::MAX } else { (stage as u64 + 1) * every },
    };
    match body.shrinks {
        Shrinks::Rest => (first_stage..=last).map(|stage| (stage as u64, vec![phase(stage, true)])).collect(),
        Shrinks::Clock => vec![(0, (0..=last).map(|stage| phase(stage, stage == last)).collect())],
    }
}
