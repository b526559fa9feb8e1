//! Dijkstra's algorithm, which is A* where the puzzle has a heuristic.
//!
//! States with the same priority are expanded in batches, so that their look-ups overlap. A state whose time improves is
//! queued again, even after it was expanded, so a heuristic need only be admissible and not consistent.

use std::hint::black_box;

use crate::budget::{Budget, Limit, Table};
use crate::index::Index;
use crate::puzzle::{Cost, Puzzle};
use crate::queue::Queue;
use crate::tree::{BATCH, NO_NODE, Tree};

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// To a nearest goal.
    FirstGoal,
    /// Until each state of each best route has its least time.
    AllTies,
    /// To every state that can be reached without passing a goal.
    UpToGoals,
    /// To every state, as if there were no goals.
    Everywhere,
}

pub(crate) struct Explored<State> {
    pub tree: Tree<State>,
    /// For each node, the key of its time.
    pub times: Table<u64>,
    /// The first that was expanded, which is a nearest.
    pub goal: Option<u32>,
}

pub(crate) fn search<P: Puzzle<C>, C: Cost, I: Index<P, C>>(
    puzzle: &P,
    index: &mut I,
    extent: Extent,
    budget: &Budget,
) -> Result<Explored<P::State>, Limit> {
    let is_guided = matches!(extent, Extent::FirstGoal | Extent::AllTies);
    let priority = |state: &P::State, time: u64| match is_guided {
        true => C::from_key(time).plus(puzzle.heuristic(state)).map_or(u64::MAX, C::key),
        false => time,
    };
    let mut explored = Explored { tree: Tree::new(budget), times: Table::new(budget), goal: None };
    let Explored { tree, times, goal } = &mut explored;
    let mut is_due = Table::new(budget);
    // Nothing is known of the costs, so the ring is wide.
    let mut queue: Queue<u32, 64> = Queue::new(0, budget);
    let mut successors =
        Vec::from_iter(puzzle.starts().into_iter().map(|it| (I::key(puzzle, &it), C::ZERO.key(), NO_NODE, it)));
    let (mut last_priority, mut has_overflowed) = (u64::MAX, false);
    loop {
        tree.check_room(successors.len())?;
        index.reserve(tree.states.len(), successors.len(), budget)?;
        black_box(successors.iter().fold(0, |sum, it| sum ^ index.touch(it.0)));
        for (key, time, parent, state) in successors.drain(..) {
            match index.find_or_add(key, &state, &tree.states) {
                None => {
                    queue.push(priority(&state, time), tree.states.len() as u32)?;
                    times.push(time)?;
                    is_due.push(true)?;
                    tree.push(state, parent)?;
                }
                Some(node) if time < times[node as usize] => {
                    (times[node as usize], tree.parents[node as usize]) = (time, parent);
                    is_due[node as usize] = true;
                    queue.push(priority(&state, time), node)?;
                }
                Some(_) => {}
            }
        }

        let (mut batch, mut length) = ([0; BATCH], 0);
        let popped = queue.pop_some(BATCH, |node| {
            batch[length] = node;
            length += 1;
        })?;
        if popped.is_none_or(|now| now > last_priority) {
            break;
        }
        budget.spend(length)?;
        for &node in &batch[..length] {
            let (state, time) = (&tree.states[node as usize], times[node as usize]);
            // A state that was queued twice is expanded only once for each time that it improves.
            if !std::mem::take(&mut is_due[node as usize]) {
                continue;
            }
            if extent != Extent::Everywhere && puzzle.is_goal(state) {
                if goal.is_none() && extent == Extent::AllTies {
                    last_priority = C::from_key(time).last_tie();
                }
                goal.get_or_insert(node);
                if extent == Extent::FirstGoal {
                    return if has_overflowed { Err(Limit::Range) } else { Ok(explored) };
                }
                continue;
            }
            puzzle.moves(state, |_, next, cost| match C::from_key(time).plus(cost) {
                Some(later) => successors.push((I::key(puzzle, &next), later.key(), node, next)),
                None => has_overflowed = true,
            });
        }
    }
    if has_overflowed { Err(Limit::Range) } else { Ok(explored) }
}
