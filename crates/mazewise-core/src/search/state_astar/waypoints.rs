//! Finds the keys and coins that every route must fetch, so that the heuristic can count the detours to them.
//!
//! Some are named by the rules for finishing. Others are needed because even the optimistic walker can't reach a goal
//! while their door or gate is shut.

use super::field::Target;
use super::optimistic::Optimistic;
use super::sets::Sets;
use crate::budget::{Budget, Limit, is_enabled};
use crate::grid::Cell;
use crate::maze::{Demand, Maze};
use crate::rules::{self, State, StateStore, Usable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Waypoint {
    /// Any key of the lock with this number.
    Key(usize),
    /// A `once` tile.
    Coin(Cell),
}

impl Waypoint {
    /// A set of them is one word.
    pub const MOST: usize = 64;

    pub fn cells<'a>(&'a self, maze: &'a Maze) -> &'a [Cell] {
        match self {
            Self::Key(lock) => &maze.locks().all[*lock].key_cells,
            Self::Coin(cell) => std::slice::from_ref(cell),
        }
    }

    pub fn is_done(self, maze: &Maze, sets: &Sets, state: &State) -> bool {
        match self {
            Self::Key(lock) => rules::has_key(sets.items(state.items), &maze.locks().all[lock]),
            Self::Coin(cell) => sets.has_used(state.gone, Usable::Once(cell)),
        }
    }

    /// Those that the rules for finishing name.
    pub fn to_finish(maze: &Maze) -> Vec<Self> {
        let keys = maze.keys_to_collect().map(Self::Key);
        keys.chain(coins_for(maze, &maze.counters().to_finish)).take(Self::MOST).collect()
    }

    /// Adds to `waypoints` what the doors of `locks` and the gates ask for on every way to `ends`, as far as there is
    /// room for their fields.
    pub fn add_needed(
        waypoints: &mut Vec<Self>,
        optimistic: &Optimistic,
        ends: &[Target],
        locks: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if !is_enabled("waypoints") {
            return Ok(());
        }
        let maze = optimistic.maze;
        let most = Self::MOST.min(budget.thresholds().most_field_cells / maze.shape().len());
        let ends = ends.iter().map(|end| end.0);
        for lock in locks {
            let is_new = waypoints.len() < most && !waypoints.contains(&Self::Key(lock));
            if is_new && optimistic.needs(maze.locks().all[lock].door_cells(), ends.clone(), budget)? {
                waypoints.push(Self::Key(lock));
            }
        }
        for (code, gate) in maze.tiles().coded_kinds().filter(|(_, tile)| !tile.properties().needs.is_empty()) {
            let demands = maze.counters().dealings(code).map_or(&[][..], |dealings| &dealings.needs);
            let coins: Vec<Self> =
                coins_for(maze, demands).filter(|coin| !waypoints.contains(coin)).take(most).collect();
            let cells = || maze.tiles().specials_that(|tile| tile == gate).map(|(cell, _)| cell);
            if !coins.is_empty() && waypoints.len() < most && optimistic.needs(cells(), ends.clone(), budget)? {
                waypoints.extend(coins);
            }
        }
        waypoints.truncate(most);
        Ok(())
    }
}

/// The `once` tiles without which one of `demands` can't be met.
fn coins_for<'a>(maze: &'a Maze, demands: &'a [Demand]) -> impl Iterator<Item = Waypoint> + 'a {
    let is_needed = move |(name, amount): &(String, i64)| {
        let counter = maze.counters().number(name);
        let tally = &maze.counters().all[counter];
        let without = tally.all.saturating_sub(amount.unsigned_abs());
        tally.is_collected
            && *amount > 0
            && demands.iter().any(|demand| demand.counter == counter && demand.low > without)
    };
    let coins = maze.tiles().specials_that(move |tile| tile.properties().add.iter().any(is_needed));
    coins.map(|(cell, _)| Waypoint::Coin(cell))
}
