//! Stores the parts of a walker's state that don't fit in a few integers, such as its keys and counters.
//!
//! A state holds a small handle to each, so that it stays cheap to copy and compare.

use super::custom_states::CustomRules;
use crate::grid::Cell;
use crate::maze::Maze;

/// A row of words that a state holds by a handle. Handle 0 is the row at time 0.
#[derive(Clone, Copy)]
pub enum StatePart {
    /// One bit for each item of the maze's locks.
    Items,
    /// The value of each counter.
    Counters,
    /// The index of each block's cell, in order.
    Blocks,
}

impl StatePart {
    /// Each part's row at time 0.
    pub fn first_rows(maze: &Maze) -> [Vec<u64>; 3] {
        [vec![0; maze.locks().items.div_ceil(64) as usize], maze.counters().starts(), maze.world.blocks.clone()]
    }
}

/// Something on a cell that the walker can use up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Usable {
    Shield(Cell),
    /// The needs and changes of a `once` tile.
    Once(Cell),
    /// A floor that crumbles.
    Floor(Cell),
}

/// Keeps rows and sets on behalf of states, which hold handles to them. A replay needs only its latest, and a search
/// needs all that it has met.
pub trait StateStore {
    fn words(&self, part: StatePart, handle: u32) -> &[u64];
    /// The handle of that row after `edit`.
    fn edit(&mut self, part: StatePart, handle: u32, edit: impl FnOnce(&mut [u64])) -> u32;
    /// With handle 0, nothing is.
    fn is_gone(&mut self, gone: u32, usable: Usable) -> bool;
    fn use_up(&mut self, gone: u32, usable: Usable) -> u32;
    fn custom_states(&mut self) -> &mut dyn CustomRules;

    #[inline]
    fn items(&self, handle: u32) -> &[u64] {
        self.words(StatePart::Items, handle)
    }

    fn add_item(&mut self, handle: u32, item: u32) -> u32 {
        self.edit(StatePart::Items, handle, |items| items[item as usize / 64] |= 1 << (item % 64))
    }
}
