//! The keys and coins that are never worse to have than to lack, here called *collectibles*.
//!
//! With n of them on the map, a walker could hold 2^n different sets. But one that holds more can copy every route of
//! one that holds fewer, so a search for reachability need only follow the walker that takes all that it can. This file
//! says which things qualify, and adds them to a state or removes them.
//!
//! A key qualifies only if an open door can't hinder, as it can on ice by no longer stopping a slide. A potion doesn't
//! qualify, since it can be drunk too early.

use crate::budget::{Budget, Dictionary, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::rules::{State, StatePart, StateStore, Usable};
use crate::search::state_astar::Sets;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::check) enum Collectible {
    /// A key, by its bit in the set of items.
    Key(u32),
    Coin(Cell),
}

pub(in crate::check) struct Collectibles<'a> {
    maze: &'a Maze,
    budget: &'a Budget<'a>,
    all: Dictionary<Collectible, ()>,
}

impl<'a> Collectibles<'a> {
    /// All those of `maze`, but for the `excepted`.
    pub fn new(maze: &'a Maze, excepted: &[Collectible], budget: &'a Budget) -> Result<Self, Limit> {
        let has_keys = maze.guarantees(Guarantees::GATES_ONLY_FORBID);
        let keys =
            maze.locks().all.iter().filter(|_| has_keys).flat_map(|lock| lock.key_items.clone()).map(Collectible::Key);
        let coins = maze.once_cells().filter(|&cell| is_coin(maze, cell)).map(Collectible::Coin);
        let mut all = Dictionary::new(budget);
        if maze.guarantees(Guarantees::MORE_IS_BETTER) && is_enabled("collectibles") {
            for collectible in keys.chain(coins).filter(|collectible| !excepted.contains(collectible)) {
                all.insert(collectible, ())?;
            }
        }
        Ok(Self { maze, budget, all })
    }

    /// The coins that no gate or finish asks for, so that taking one changes nothing that matters.
    pub fn idle(maze: &'a Maze, budget: &'a Budget) -> Result<Self, Limit> {
        let tallies = &maze.counters().all;
        let is_idle = |&(counter, _): &(usize, i64)| tallies[counter].enough == Some(tallies[counter].counter.min);
        let mut all = Dictionary::new(budget);
        for cell in maze.once_cells().filter(|&cell| is_coin(maze, cell) && gains(maze, cell).iter().all(is_idle)) {
            all.insert(Collectible::Coin(cell), ())?;
        }
        Ok(Self { maze, budget, all })
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Those that `after` has and `before` hasn't.
    pub fn gained(&self, sets: &Sets, before: &State, after: &State) -> Result<Table<Collectible>, Limit> {
        let keys = sets.items_but_not_in(after.items, before.items).map(Collectible::Key);
        let coins = sets.gone_but_not_in(after.gone, before.gone).filter_map(|usable| match usable {
            Usable::Once(cell) => Some(Collectible::Coin(cell)),
            Usable::Shield(_) | Usable::Floor(_) => None,
        });
        Table::of(keys.chain(coins).filter(|collectible| self.all.contains_key(collectible)), self.budget)
    }

    pub fn held(&self, sets: &Sets, state: &State) -> Result<Table<Collectible>, Limit> {
        self.gained(sets, &State::default(), state)
    }

    /// `state` with all of them put back on the map. It keeps the doors that it has opened, and owes their keys.
    pub fn stripped(&self, sets: &mut Sets, state: &State) -> Result<State, Limit> {
        self.changed(sets, state, &self.held(sets, state)?, false)
    }

    /// `state` with `collectibles`, which it lacks, or else without `collectibles`, which it has.
    pub fn changed(
        &self,
        sets: &mut Sets,
        state: &State,
        collectibles: &[Collectible],
        are_held: bool,
    ) -> Result<State, Limit> {
        if collectibles.is_empty() {
            return Ok(*state);
        }
        self.budget.spend_overhead(8 + collectibles.len())?;
        let keys = collectibles
            .iter()
            .filter_map(|collectible| if let Collectible::Key(item) = *collectible { Some(item) } else { None });
        let coins = collectibles
            .iter()
            .filter_map(|collectible| if let Collectible::Coin(cell) = *collectible { Some(cell) } else { None });
        let mut changed = *state;
        changed.items = sets.with_items(state.items, keys, are_held);
        changed.gone = sets.with_gone(state.gone, coins.clone().map(Usable::Once), are_held);
        if changed.gone != state.gone {
            changed.counters = sets.edit(StatePart::Counters, state.counters, |values| {
                for &(counter, amount) in coins.flat_map(|cell| gains(self.maze, cell)) {
                    values[counter] = values[counter].saturating_add_signed(if are_held { amount } else { -amount });
                }
            });
        }
        sets.pay()?;
        Ok(changed)
    }
}

fn gains(maze: &Maze, cell: Cell) -> &[(usize, i64)] {
    let dealings = maze.counters().dealings(maze.tiles().code(maze.shape().index(cell)));
    dealings.map_or(&[], |dealings| &dealings.add)
}

/// Whether the `once` tile only adds to counters that are the sums of such tiles. A potion isn't one, since it can be
/// drunk too early.
fn is_coin(maze: &Maze, cell: Cell) -> bool {
    let counters = maze.counters();
    let code = maze.tiles().code(maze.shape().index(cell));
    let is_sum = |&(counter, _): &(usize, i64)| {
        let tally = &counters.all[counter];
        counters.is_implied(counter) && tally.ceiling >= tally.all && tally.counter.pace.is_none()
    };
    counters.only_helps(code)
        && counters.dealings(code).is_some_and(|it| it.set.is_empty() && it.add.iter().all(is_sum))
}
