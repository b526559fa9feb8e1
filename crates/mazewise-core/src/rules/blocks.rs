//! Blocks, which a straight first step pushes on by one cell, and the plates under them.

use super::effect::{Effect, Witness};
use super::state::{Refusal, State};
use super::store::{StatePart, StateStore};
use crate::action::Action;
use crate::grid::Cell;
use crate::maze::Maze;

#[inline]
pub(super) fn is_on(maze: &Maze, store: &impl StateStore, state: &State, cell: Cell) -> bool {
    store.words(StatePart::Blocks, state.blocks).binary_search(&(maze.shape().index(cell) as u64)).is_ok()
}

/// Whether a block at `from` could be pushed by the straight move `action`, other blocks aside.
pub(crate) fn can_slide(maze: &Maze, from: Cell, action: Action) -> bool {
    let to = from.after(action);
    let is_bare = || {
        let tile = maze.tiles().get(maze.shape().index(to));
        tile.ground().is_floor() && tile.properties().is_bare()
    };
    maze.shape().contains(to) && is_bare() && !maze.tiles().is_fenced(maze.shape().index(from), action)
}

/// Pushes the block that `action` steps onto, if there is one.
#[inline]
pub(super) fn push(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    action: Action,
    time: u64,
    witness: &mut impl Witness,
) -> Result<(), Refusal> {
    let from = state.cell.after(action);
    if !is_on(maze, store, state, from) {
        return Ok(());
    }
    let to = from.after(action);
    if action.is_diagonal() || !can_slide(maze, from, action) || is_on(maze, store, state, to) {
        return Err(Refusal::Block(from));
    }
    let [old, new] = [from, to].map(|cell| maze.shape().index(cell));
    state.blocks = store.edit(StatePart::Blocks, state.blocks, |blocks| {
        let place = blocks.partition_point(|&block| block < old as u64);
        blocks[place] = new as u64;
        blocks.sort_unstable();
    });
    witness.see(time, Effect::Pushed { from, to });

    let [left, pressed] = [old, new].map(|index| maze.counters().dealings(maze.tiles().code(index))?.plate);
    if left != pressed {
        for (counter, change) in left.map(|left| (left, -1)).into_iter().chain(pressed.map(|pressed| (pressed, 1))) {
            let value = store.words(StatePart::Counters, state.counters)[counter].wrapping_add_signed(change);
            state.counters = store.edit(StatePart::Counters, state.counters, |values| values[counter] = value);
            witness.see(time, Effect::Counted { counter, value });
        }
    }
    Ok(())
}
