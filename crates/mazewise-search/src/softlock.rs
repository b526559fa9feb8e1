//! Finds a state that can be reached, and from which no goal can be.
//!
//! It stores every move, and searches backwards from the goals; what that misses is stuck. A stuck state is a *hard*
//! soft-lock if play can go on from it for ever, which is so just if it leads to a cycle. Those that don't are the ones
//! that a topological sort of the reversed graph gets to.

use crate::budget::{Budget, Limit, Table};
use crate::dijkstra::Extent;
use crate::graph::Graph;
use crate::puzzle::{Cost, PathOf, Puzzle};
use crate::tree::NO_NODE;

pub fn find<P: Puzzle<C>, C: Cost>(
    puzzle: &P,
    only_hard: bool,
    budget: &Budget,
) -> Result<Option<PathOf<P, C>>, Limit> {
    let (explored, graph) = Graph::explore(puzzle, Extent::UpToGoals, |_, _, _| true, budget)?;
    let backwards = graph.reversed(budget)?;
    drop(graph);
    let can_finish = backwards.reached_from(|node| puzzle.is_goal(&explored.tree.states[node]), budget)?;
    let mut is_stuck = Table::of(can_finish.iter().map(|&can| !can), budget)?;
    if only_hard {
        for &node in backwards.sorted(&is_stuck, budget)?.iter() {
            is_stuck[node as usize] = false;
        }
    }
    // After a free move, a state ties with its parent, and the route must end with the move that can't be undone.
    let is_first =
        |node: usize| explored.tree.parents[node] == NO_NODE || !is_stuck[explored.tree.parents[node] as usize];
    let quickest =
        (0..is_stuck.len()).filter(|&node| is_stuck[node] && is_first(node)).min_by_key(|&node| explored.times[node]);
    quickest.map(|node| explored.tree.path(puzzle, node as u32)).transpose()
}
