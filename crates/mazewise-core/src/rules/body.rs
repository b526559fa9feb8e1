//! The size of the body over time.

use super::effect::{Effect, Witness};
use super::state::State;
use crate::maze::{Maze, Shrinks};

#[inline]
pub(crate) fn size(maze: &Maze, state: &State) -> u32 {
    maze.settings().body.sizes[usize::from(state.stage)]
}

pub(crate) fn can_rest(maze: &Maze, state: &State) -> bool {
    let body = &maze.settings().body;
    body.shrinks == Shrinks::Rest && usize::from(state.stage) < body.last_stage()
}

/// When the clock next shrinks the body, if it will.
#[inline]
pub(crate) fn next_shrink(maze: &Maze, state: &State) -> Option<u64> {
    let body = &maze.settings().body;
    let will_shrink = usize::from(state.stage) < body.last_stage() && body.shrinks == Shrinks::Clock;
    will_shrink.then(|| (u64::from(state.stage) + 1) * body.every())
}

#[inline]
pub(super) fn follow_clock(maze: &Maze, state: &mut State, witness: &mut impl Witness) {
    while let Some(time) = next_shrink(maze, state).filter(|&time| time <= state.time) {
        state.stage += 1;
        witness.see(time, Effect::Shrank(size(maze, state)));
    }
}
