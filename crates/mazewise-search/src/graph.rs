//! Some of the moves between the states of a finished search, stored so that they can be followed either way.

use crate::budget::{Budget, Limit, Table};
use crate::dijkstra::{self, Explored, Extent};
use crate::index::{Hashed, Index};
use crate::puzzle::{Cost, Puzzle};

/// In compressed sparse row form: the edges of node `n` are `targets[firsts[n]..firsts[n + 1]]`.
pub(crate) struct Graph {
    firsts: Table<usize>,
    targets: Table<u32>,
}

impl Graph {
    /// Searches `puzzle`, and keeps each move that is `wanted`, given the times at its two ends and its cost.
    ///
    /// A node's edges are in the order of its moves, with one for each state that they lead to. A goal has none.
    pub fn explore<P: Puzzle<C>, C: Cost>(
        puzzle: &P,
        extent: Extent,
        wanted: impl Fn(C, C, C) -> bool,
        budget: &Budget,
    ) -> Result<(Explored<P::State>, Self), Limit> {
        let mut index = Hashed::new(budget)?;
        let explored = dijkstra::search(puzzle, &mut index, extent, budget)?;
        let (states, time) = (&explored.tree.states, |node: usize| C::from_key(explored.times[node]));
        let mut graph = Self { firsts: Table::of([0], budget)?, targets: Table::new(budget) };
        let mut targets = Vec::new();
        for (node, state) in states.iter().enumerate() {
            budget.spend_overhead(8)?;
            if !puzzle.is_goal(state) {
                puzzle.moves(state, |_, next, cost| {
                    let found =
                        index.find(<Hashed as Index<P, C>>::key(puzzle, &next), |node| states[node] == next).ok();
                    targets.extend(
                        found.filter(|&it| wanted(time(node), cost, time(it as usize)) && !targets.contains(&it)),
                    );
                });
            }
            graph.targets.extend(targets.drain(..))?;
            graph.firsts.push(graph.targets.len())?;
        }
        Ok((explored, graph))
    }

    pub fn nodes(&self) -> usize {
        self.firsts.len() - 1
    }

    pub fn from(&self, node: u32) -> &[u32] {
        &self.targets[self.firsts[node as usize]..self.firsts[node as usize + 1]]
    }

    /// The same graph with each edge turned round, by a counting sort.
    pub fn reversed(&self, budget: &Budget) -> Result<Self, Limit> {
        let mut firsts = Table::filled(self.firsts.len(), 0, budget)?;
        self.targets.iter().for_each(|&target| firsts[target as usize] += 1);
        (1..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        let mut targets = Table::filled(self.targets.len(), 0, budget)?;
        for node in 0..self.nodes() as u32 {
            budget.spend_overhead(4)?;
            for &target in self.from(node) {
                firsts[target as usize] -= 1;
                targets[firsts[target as usize]] = node;
            }
        }
        Ok(Self { firsts, targets })
    }

    /// For each node, whether it can be reached from one that `is_source`.
    pub fn reached_from(&self, is_source: impl Fn(usize) -> bool, budget: &Budget) -> Result<Table<bool>, Limit> {
        let mut is_reached = Table::of((0..self.nodes()).map(is_source), budget)?;
        let mut pending = Table::of((0..self.nodes() as u32).filter(|&node| is_reached[node as usize]), budget)?;
        while let Some(node) = pending.pop() {
            budget.spend_overhead(2)?;
            for &next in self.from(node) {
                if !std::mem::replace(&mut is_reached[next as usize], true) {
                    pending.push(next)?;
                }
            }
        }
        Ok(is_reached)
    }

    /// The `members` in topological order, by Kahn's algorithm. It leaves out those on a cycle of members, or after one.
    pub fn sorted(&self, members: &[bool], budget: &Budget) -> Result<Table<u32>, Limit> {
        let nodes = || (0..self.nodes() as u32).filter(|&node| members[node as usize]);
        let mut waiting_for = Table::filled(self.nodes(), 0u32, budget)?;
        nodes().flat_map(|node| self.from(node)).for_each(|&next| waiting_for[next as usize] += 1);
        let mut order = Table::of(nodes().filter(|&node| waiting_for[node as usize] == 0), budget)?;
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            budget.spend_overhead(2)?;
            done += 1;
            for &next in self.from(node).iter().filter(|&&next| members[next as usize]) {
                waiting_for[next as usize] -= 1;
                if waiting_for[next as usize] == 0 {
                    order.push(next)?;
                }
            }
        }
        Ok(order)
    }
}
