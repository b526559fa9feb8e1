//! Each move uses a unit of energy, where that is limited.

use super::state::{Refusal, State};
use crate::maze::Maze;

#[inline]
pub(super) fn spend(maze: &Maze, state: &mut State) -> Result<(), Refusal> {
    let Some(capacity) = maze.settings().energy_capacity else { return Ok(()) };
    if u64::from(state.spent) >= capacity {
        return Err(Refusal::Energy);
    }
    state.spent = state.spent.checked_add(1).ok_or(Refusal::Overflow)?;
    Ok(())
}
