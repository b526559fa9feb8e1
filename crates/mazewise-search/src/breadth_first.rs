//! Breadth-first search, for a puzzle whose moves all cost the same and that has no heuristic.
//!
//! The list of states is itself the queue, and no times are kept. Nobody says beforehand that the costs are even, so the
//! search gives up at the first that differs, and Dijkstra's algorithm starts afresh.
//!
//! A goal is accepted only when its turn comes to be expanded. Every state with fewer moves has been expanded by then,
//! so a cheaper way to any goal would have had to use a cost that was seen to differ. States with as many moves are no
//! nearer to one, since no cost is negative.

use std::hint::black_box;

use crate::budget::{Budget, Limit};
use crate::index::{Hashed, Index, Seen};
use crate::puzzle::{Cost, Puzzle};
use crate::tree::{BATCH, NO_NODE, Tree};

pub(crate) enum BfsOutcome<State> {
    /// The node of a nearest goal.
    Found(Tree<State>, u32),
    NoRoute,
    /// Two costs differ, or the heuristic has something to say.
    Unsuited,
}

/// Remembers the first cost, and whether another has differed from it.
struct Evenness<C> {
    cost: Option<C>,
    is_broken: bool,
}

impl<C: Cost> Evenness<C> {
    #[inline(always)]
    fn note(&mut self, cost: C) {
        if self.cost != Some(cost) {
            self.is_broken |= self.cost.is_some() || C::ZERO.plus(cost).is_none();
            self.cost = Some(cost);
        }
    }
}

pub(crate) fn search<P: Puzzle<C>, C: Cost>(puzzle: &P, budget: &Budget) -> Result<BfsOutcome<P::State>, Limit> {
    let starts = Vec::from_iter(puzzle.starts());
    if starts.iter().any(|start| puzzle.heuristic(start) != C::ZERO) {
        return Ok(BfsOutcome::Unsuited);
    }
    // Numbers that are too many for the memory may still be thinly used.
    match puzzle.state_count().and_then(|count| Seen::new(count, budget).ok()) {
        Some(seen) => by_numbers(puzzle, starts, seen, budget),
        None => by_hashes(puzzle, starts, budget),
    }
}

/// The bits fit in the cache, so each successor is looked up at once.
fn by_numbers<P: Puzzle<C>, C: Cost>(
    puzzle: &P,
    starts: Vec<P::State>,
    mut seen: Seen,
    budget: &Budget,
) -> Result<BfsOutcome<P::State>, Limit> {
    let mut tree = Tree::new(budget);
    let mut fresh =
        Vec::from_iter(starts.into_iter().filter(|it| seen.insert(puzzle.number(it))).map(|it| (it, NO_NODE)));
    let mut evenness = Evenness { cost: None, is_broken: false };
    let mut done = 0;
    while !evenness.is_broken {
        tree.check_room(fresh.len())?;
        tree.parents.extend(fresh.iter().map(|(_, parent)| *parent))?;
        tree.states.extend(fresh.drain(..).map(|(state, _)| state))?;
        let batch = done..tree.states.len().min(done + 8 * BATCH);
        if batch.is_empty() {
            return Ok(BfsOutcome::NoRoute);
        }
        budget.spend(batch.len())?;
        done = batch.end;
        let reach = |next: P::State, node| {
            if seen.insert(puzzle.number(&next)) {
                fresh.push((next, node));
            }
        };
        if let Some(goal) = expand(puzzle, &tree, batch, &mut evenness, reach) {
            return Ok(if evenness.is_broken { BfsOutcome::Unsuited } else { BfsOutcome::Found(tree, goal) });
        }
    }
    Ok(BfsOutcome::Unsuited)
}

fn by_hashes<P: Puzzle<C>, C: Cost>(
    puzzle: &P,
    starts: Vec<P::State>,
    budget: &Budget,
) -> Result<BfsOutcome<P::State>, Limit> {
    let (mut tree, mut index) = (Tree::new(budget), Hashed::new(budget)?);
    let key = |state: &P::State| <Hashed as Index<P, C>>::key(puzzle, state) as u32;
    let mut successors = Vec::from_iter(starts.into_iter().map(|start| (key(&start), NO_NODE, start)));
    let mut evenness = Evenness { cost: None, is_broken: false };
    let mut done = 0;
    while !evenness.is_broken {
        tree.check_room(successors.len())?;
        Index::<P, C>::reserve(&mut index, tree.states.len(), successors.len(), budget)?;
        black_box(successors.iter().fold(0, |sum, it| sum ^ Index::<P, C>::touch(&index, it.0 as usize)));
        for (key, parent, state) in successors.drain(..) {
            if Index::<P, C>::find_or_add(&mut index, key as usize, &state, &tree.states).is_none() {
                tree.push(state, parent)?;
            }
        }
        let batch = done..tree.states.len().min(done + BATCH);
        if batch.is_empty() {
            return Ok(BfsOutcome::NoRoute);
        }
        budget.spend(batch.len())?;
        done = batch.end;
        let reach = |next: P::State, node| {
            successors.push((key(&next), node, next));
        };
        if let Some(goal) = expand(puzzle, &tree, batch, &mut evenness, reach) {
            return Ok(if evenness.is_broken { BfsOutcome::Unsuited } else { BfsOutcome::Found(tree, goal) });
        }
    }
    Ok(BfsOutcome::Unsuited)
}

/// Gives `reach` each successor of the nodes in `batch`, with its parent. It stops at the first goal, and returns it.
#[inline(always)]
fn expand<P: Puzzle<C>, C: Cost>(
    puzzle: &P,
    tree: &Tree<P::State>,
    batch: std::ops::Range<usize>,
    evenness: &mut Evenness<C>,
    mut reach: impl FnMut(P::State, u32),
) -> Option<u32> {
    for (node, state) in (batch.start as u32..).zip(&tree.states[batch]) {
        if puzzle.is_goal(state) {
            return Some(node);
        }
        puzzle.moves(state, |_, next, cost| {
            evenness.note(cost);
            reach(next, node);
        });
    }
    None
}
