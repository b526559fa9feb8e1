//! Finds a state that can be reached, and from which no goal can be.
//!
//! It stores every move, and searches backwards from the goals; what that misses is stuck. A stuck state is a *hard*
//! soft-lock if play can go on from it for ever, which is so just if it leads to a cycle. Those that don't are the ones
//! that a topological sort of the reversed graph gets to.

use crate::budget::{Budget, Limit, Table};
use crate::dijkstra::Extent;
use crate::graph::Graph;
use crate::puzzle::{Cost, PathOf, Puzzle};
use crate::tree::{NO_NODE, path_through};

/// A quickest way in.
pub fn find<P: Puzzle<C>, C: Cost>(
    puzzle: &P,
    only_hard: bool,
    budget: &Budget,
) -> Result<Option<PathOf<P, C>>, Limit> {
    Ok(find_each(puzzle, only_hard, |_| (), 1, budget)?.pop())
}

/// A way in for each `place` where one can end, up to `most` of them. The first is a quickest.
pub fn find_each<P: Puzzle<C>, C: Cost, Place: PartialEq>(
    puzzle: &P,
    only_hard: bool,
    place: impl Fn(&P::State) -> Place,
    most: usize,
    budget: &Budget,
) -> Result<Vec<PathOf<P, C>>, Limit> {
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
    // A way must end with the move that can't be undone, and the quickest to a stuck state may be stuck before that.
    let (states, parents, times) = (&explored.tree.states, &explored.tree.parents, &explored.times);
    let entry = |node: usize| match parents[node] {
        parent if parent == NO_NODE || !is_stuck[parent as usize] => Some((times[node], false, node, parent)),
        _ => {
            let open = backwards.from(node as u32).iter().filter(|&&before| !is_stuck[before as usize]);
            open.min_by_key(|&&before| times[before as usize]).map(|&before| (times[node], true, node, before))
        }
    };
    let mut entries = Table::of((0..is_stuck.len()).filter(|&node| is_stuck[node]).filter_map(entry), budget)?;
    entries.sort_unstable();
    let (mut ways, mut places) = (Vec::new(), Vec::new());
    for &(_, _, node, before) in entries.iter() {
        if ways.len() == most {
            break;
        }
        budget.spend_overhead(1 + places.len() / 8)?;
        let end = place(&states[node]);
        if !places.contains(&end) {
            places.push(end);
            let earlier = if before == NO_NODE { Vec::new() } else { explored.tree.path(puzzle, before)?.states };
            ways.push(path_through(puzzle, earlier.into_iter().chain([states[node].clone()]).collect())?);
        }
    }
    Ok(ways)
}
