//! Which keys and single-use shields a search keeps track of.
//!
//! Each one doubles the states, yet a best route meets few. So a search begins on an *eased* maze, where the other
//! doors stand open and the other shields respawn. That can only help the walker. If the route found is valid all
//! the same, it is the best; otherwise what it broke is tracked, and the search runs again. This is known as
//! decremental state-space relaxation.
//!
//! ```text
//!   S . A . T     first, straight through A: the audit finds no key a
//!   a . . . B     then, with a tracked: valid. b never costs a state.
//! ```

use std::collections::BTreeSet;

use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracked {
    /// By their numbers. The walker starts with the keys of the others, and with their doors open.
    pub locks: BTreeSet<usize>,
    /// The shields that go once taken, or `None` for all.
    pub shields: Option<BTreeSet<Cell>>,
}

impl Tracked {
    /// The eased walker must be able to copy the true one, and the audit must know where a move ends.
    const EASING_NEEDS: Guarantees = Guarantees::MORE_IS_BETTER.union(Guarantees::LOCAL_MOVES);

    /// The true rules.
    pub fn all(maze: &Maze) -> Self {
        Self { locks: (0..maze.locks().all.len()).collect(), shields: None }
    }

    /// These locks, and as little else as may be.
    pub fn only(maze: &Maze, locks: impl IntoIterator<Item = usize>) -> Self {
        if maze.guarantees(Self::EASING_NEEDS) {
            Self { locks: locks.into_iter().collect(), shields: Some(BTreeSet::new()) }
        } else {
            Self::all(maze)
        }
    }

    /// A door with no key on the map stays shut at no cost, so it is never eased.
    pub(super) fn eases_lock(&self, maze: &Maze, lock: usize) -> bool {
        !self.locks.contains(&lock) && !maze.locks().all[lock].key_cells.is_empty()
    }

    pub(super) fn eases_shields(&self, maze: &Maze) -> bool {
        self.shields.is_some() && !maze.settings().shield_respawn && !maze.guarantees(Guarantees::NO_SHIELD)
    }

    pub fn add_shields(&mut self, shields: impl IntoIterator<Item = Cell>) {
        if let Some(tracked) = &mut self.shields {
            tracked.extend(shields);
        }
    }
}
