//! Says which keys, and which things that get used up, a search tracks in its states.
//!
//! Each one doubles the number of states, yet a best route meets few of them. So the search begins on a *relaxation* of
//! the maze. There the untracked doors stand open, the untracked shields and coins come back, and the untracked floors
//! never crumble. That can only help the walker, so its time is a lower bound. If its route is valid under the true
//! rules, it is a best route. Otherwise whatever it broke becomes tracked, and the search runs again. This is known as
//! decremental state-space relaxation.
//!
//! ```text
//!   S . A . T     The first route goes straight through the door A, and the audit finds that it lacks the key a.
//!   a . . . B     With a tracked, the route is valid. The lock B never adds a state.
//! ```

use std::collections::BTreeSet;

use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::Bits;
use crate::maze::{Guarantees, Maze};
use crate::rules::Usable;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracked {
    /// The numbers of the tracked locks. The walker starts with the keys of the others, and with their doors open.
    pub locks: BTreeSet<usize>,
    /// Among the things that [only help](Self::only_helps), those that are tracked, or `None` for all. Anything else
    /// that gets used up is always tracked.
    helpful: Option<BTreeSet<Usable>>,
}

impl Tracked {
    /// The true rules.
    pub fn all(maze: &Maze) -> Self {
        Self { locks: (0..maze.locks().all.len()).collect(), helpful: None }
    }

    /// These locks, and as little else as may be. The relaxed walker must be able to copy the true one.
    pub fn only(maze: &Maze, locks: impl IntoIterator<Item = usize>) -> Self {
        let mut tracked = Self::all(maze);
        if maze.guarantees(Guarantees::MORE_IS_BETTER) && is_enabled("tracking") {
            tracked.helpful = Some(BTreeSet::new());
            if maze.guarantees(Guarantees::GATES_ONLY_FORBID) {
                tracked.locks = locks.into_iter().collect();
            }
        }
        tracked
    }

    /// Whether a walker that finds it still there can do all that one could which finds it gone.
    pub(super) fn only_helps(maze: &Maze, usable: Usable) -> bool {
        match usable {
            Usable::Shield(_) => true,
            Usable::Once(cell) => maze.counters().only_helps(maze.tiles().code(maze.shape().index(cell))),
            Usable::Floor(_) => maze.guarantees(Guarantees::GATES_ONLY_FORBID),
        }
    }

    /// All that goes once used, in order. It looks only at cells that are in the answer, or may be.
    pub(in crate::search) fn usables(&self, maze: &Maze, budget: &Budget) -> Result<Table<Usable>, Limit> {
        let is_all = self.helpful.is_none();
        let tiles = maze.tiles();
        let mut usables = Table::of(self.helpful.iter().flatten().copied(), budget)?;
        let mut add = |usable| if is_all || !Self::only_helps(maze, usable) { usables.push(usable) } else { Ok(()) };
        if is_all && uses_shields_up(maze) {
            tiles.shields.iter().flat_map(Bits::cells).map(Usable::Shield).try_for_each(&mut add)?;
        }
        let mut codes = tiles.coded_kinds();
        if codes.any(|(code, tile)| tile.properties().is_used_once() && (is_all || !maze.counters().only_helps(code))) {
            maze.once_cells().map(Usable::Once).try_for_each(&mut add)?;
        }
        if maze.world.has_properties && (is_all || !maze.guarantees(Guarantees::GATES_ONLY_FORBID)) {
            let floors = tiles.specials_that(|tile| tile.properties().crumble);
            floors.map(|(cell, _)| Usable::Floor(cell)).try_for_each(&mut add)?;
        }
        usables.sort_unstable();
        Ok(usables)
    }

    /// A door with no key on the map stays shut at no cost, so it is never relaxed.
    pub(super) fn relaxes_lock(&self, maze: &Maze, lock: usize) -> bool {
        !self.locks.contains(&lock) && !maze.locks().all[lock].key_cells.is_empty()
    }

    pub(super) fn relaxes_anything(&self, maze: &Maze) -> bool {
        let may_have_helpful = uses_shields_up(maze) || !maze.guarantees(Guarantees::NO_OTHER_STATE);
        self.helpful.is_some() && may_have_helpful
            || (0..maze.locks().all.len()).any(|lock| self.relaxes_lock(maze, lock))
    }

    pub fn add(&mut self, maze: &Maze, usables: impl IntoIterator<Item = Usable>) {
        if let Some(helpful) = &mut self.helpful {
            helpful.extend(usables.into_iter().filter(|&usable| Self::only_helps(maze, usable)));
        }
    }
}

/// A shield that protects from nothing is never missed.
pub(super) fn uses_shields_up(maze: &Maze) -> bool {
    !maze.settings().shield_respawn && !maze.guarantees(Guarantees::NO_SHIELD)
}
