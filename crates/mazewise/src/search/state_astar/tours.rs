//! A lower bound on the time to fetch some keys, in any order, and then get to an end.
//!
//! With few keys it knows the best order, by Held and Karp's table over sets. With more, it uses a tree that spans
//! them, since any way through them all is such a tree.

use super::field::{End, Field, Ruler};
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::{Cell, ones};
use crate::maze::Maze;
use crate::time::NEVER;

pub(super) struct Tours {
    pub to_end: Field,
    keys: Vec<Key>,
    /// With few keys: for each set still missing and each first key, the least time from that key to the end.
    orders: Table<u64>,
    /// With more: for each set met, a bound on the time from whichever key is first.
    trees: Dictionary<u64, u64>,
}

/// All the keys of one name.
struct Key {
    to_here: Field,
    /// The least time from one of them to each of the other names, and to an end.
    to_keys: Table<u64>,
    to_end: u64,
}

impl Tours {
    /// A set of missing keys has a bit for each of `locks`.
    pub fn new(maze: &Maze, ruler: Ruler, ends: &[End], locks: &[usize], budget: &Budget) -> Result<Self, Limit> {
        let cells = |key: usize| &maze.locks().all[locks[key]].key_cells;
        let to_end = Field::new(maze, ruler, ends.iter().copied(), budget)?;
        let mut keys = Vec::new();
        for key in 0..locks.len() {
            let to_here = Field::new(maze, ruler, cells(key).iter().map(|&cell| (cell, 0)), budget)?;
            keys.push(Key { to_here, to_keys: Table::new(budget), to_end: to_end.least(cells(key)) });
        }
        for key in 0..keys.len() {
            keys[key].to_keys = Table::of(keys.iter().map(|other| other.to_here.least(cells(key))), budget)?;
        }
        let is_few = keys.len() <= budget.thresholds().most_toured_keys;
        let orders = if is_few { best_orders(&keys, budget)? } else { Table::new(budget) };
        Ok(Self { to_end, keys, orders, trees: Dictionary::new(budget) })
    }

    /// [`NEVER`] if it can't be done.
    #[inline]
    pub fn time(&mut self, cell: Cell, missing: u64) -> Result<u64, Limit> {
        let direct = self.to_end.at(cell);
        if missing == 0 {
            return Ok(direct);
        }
        let mut by_keys = NEVER;
        if self.orders.is_empty() {
            let nearest = ones(missing).map(|key| self.keys[key].to_here.at(cell)).fold(NEVER, u64::min);
            by_keys = nearest.saturating_add(self.tree(missing)?);
        } else {
            let orders = &self.orders[missing as usize * self.keys.len()..];
            for first in ones(missing) {
                by_keys = by_keys.min(self.keys[first].to_here.at(cell).saturating_add(orders[first]));
            }
        }
        Ok(by_keys.max(direct))
    }

    fn tree(&mut self, missing: u64) -> Result<u64, Limit> {
        if let Some(&known) = self.trees.get(&missing) {
            return Ok(known);
        }
        let to_end = ones(missing).map(|key| self.keys[key].to_end).fold(NEVER, u64::min);
        let time = spanning_tree(&self.keys, missing).saturating_add(to_end);
        self.trees.insert(missing, time)?;
        Ok(time)
    }
}

fn best_orders(keys: &[Key], budget: &Budget) -> Result<Table<u64>, Limit> {
    let count = keys.len();
    let mut orders = Table::filled(count << count, NEVER, budget)?;
    for missing in 1..1u64 << count {
        budget.spend_besides(count)?;
        for first in ones(missing) {
            let others = missing & !(1 << first);
            let via = |next: usize| keys[first].to_keys[next].saturating_add(orders[others as usize * count + next]);
            orders[missing as usize * count + first] = ones(others).map(via).min().unwrap_or(keys[first].to_end);
        }
    }
    Ok(orders)
}

/// Prim's method, with the quicker direction of each link.
fn spanning_tree(keys: &[Key], members: u64) -> u64 {
    let mut links = [NEVER; 64];
    let mut newest = members.trailing_zeros() as usize;
    let mut outside = members & !(1 << newest);
    let mut total: u64 = 0;
    while outside != 0 {
        for key in ones(outside) {
            links[key] = links[key].min(keys[newest].to_keys[key]).min(keys[key].to_keys[newest]);
        }
        newest = ones(outside).min_by_key(|&key| links[key]).unwrap_or(newest);
        outside &= !(1 << newest);
        total = total.saturating_add(links[newest]);
    }
    total
}
