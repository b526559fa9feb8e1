//! Picks one of the many tied routes over plain floor, so that a search can skip the rest.
//!
//! With octile moves it is the route that takes its diagonals first; with four moves, its vertical ones. Such a
//! route leaves a straight line only just past a corner, where the side is open but was walled one cell back.
//! This is Sturtevant and Rabin's canonical ordering.

use crate::maze::{Corners, Diagonals, Maze};
use crate::search::graph::GridGraph;

/// Sets of moves, by the number of the move that arrived, and last for the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Canonical {
    /// Those that may always follow.
    pub onward: [u8; 9],
    /// Those that may follow past a corner.
    turns: [u8; 9],
}

impl Canonical {
    pub const ANY: Self = Self { onward: [0xff; 9], turns: [0; 9] };
    const FOUR: Self =
        Self { onward: [0x0d, 0x0e, 0x04, 0x08, 0, 0, 0, 0, 0xff], turns: [0, 0, 0x03, 0x03, 0, 0, 0, 0, 0] };
    const OCTILE: Self = Self {
        onward: [0x01, 0x02, 0x04, 0x08, 0x15, 0x2a, 0x49, 0x86, 0xff],
        turns: [0x0c, 0x0c, 0x03, 0x03, 0, 0, 0, 0, 0],
    };

    /// `None` where routes don't tie so simply: with costs, or where a diagonal may pass what a move can't enter.
    pub fn of(maze: &Maze) -> Option<Self> {
        match (maze.settings().diagonals, maze.settings().corners) {
            (Diagonals::None, _) => Some(Self::FOUR),
            (Diagonals::Octile, Corners::Avoid) if maze.tiles().traps.is_none() => Some(Self::OCTILE),
            _ => None,
        }
    }

    /// The turns that a corner forces on a walker that came to `index` by move `arrival`.
    #[inline(always)]
    pub fn forced(&self, graph: &GridGraph, index: usize, arrival: usize) -> u8 {
        let behind = graph.moves[index.wrapping_sub(graph.offsets[arrival % 8])];
        graph.moves[index] & !behind & self.turns[arrival]
    }

    /// The moves worth trying from there.
    #[inline(always)]
    pub fn worth(&self, graph: &GridGraph, index: usize, arrival: usize) -> u8 {
        /// For a set of straight moves, the diagonals that two of them make.
        const BETWEEN: [u8; 16] = [0, 0, 0, 0, 0, 0x10, 0x80, 0x90, 0, 0x40, 0x20, 0x60, 0, 0x50, 0xa0, 0xf0];
        let moves = self.onward[arrival] | self.forced(graph, index, arrival);
        (moves | BETWEEN[usize::from(moves % 16)]) & graph.moves[index]
    }
}
