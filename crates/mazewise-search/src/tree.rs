//! The states that a search has met, each with the one that it was best reached from.

use crate::budget::{Budget, Limit, Table};
use crate::puzzle::{Cost, Path, PathOf, Puzzle};

/// The parent of a start.
pub(crate) const NO_NODE: u32 = u32::MAX;

/// How many states are expanded before any of their successors is looked up.
pub(crate) const BATCH: usize = 32;

pub(crate) struct Tree<State> {
    pub states: Table<State>,
    pub parents: Table<u32>,
}

impl<State: Clone + Eq> Tree<State> {
    pub fn new(budget: &Budget) -> Self {
        Self { states: Table::new(budget), parents: Table::new(budget) }
    }

    #[inline(always)]
    pub fn push(&mut self, state: State, parent: u32) -> Result<(), Limit> {
        self.states.push(state)?;
        self.parents.push(parent)
    }

    /// Nodes are numbered in 32 bits.
    #[inline]
    pub fn check_room(&self, more: usize) -> Result<(), Limit> {
        if self.states.len() + more < NO_NODE as usize / 2 { Ok(()) } else { Err(Limit::Memory) }
    }

    /// The route from a start to `last`.
    pub fn path<P: Puzzle<C, State = State>, C: Cost>(&self, puzzle: &P, last: u32) -> Result<PathOf<P, C>, Limit> {
        let nodes =
            std::iter::successors(Some(last), |&node| Some(self.parents[node as usize]).filter(|&it| it != NO_NODE));
        let mut states = Vec::from_iter(nodes.map(|node| self.states[node as usize].clone()));
        states.reverse();
        path_through(puzzle, states)
    }
}

/// Finds the first of the cheapest moves between each state and the next. Asking again for these few saves a search from
/// storing a move for every state.
pub(crate) fn path_through<P: Puzzle<C>, C: Cost>(puzzle: &P, states: Vec<P::State>) -> Result<PathOf<P, C>, Limit> {
    let (mut time, mut moves) = (C::ZERO, Vec::new());
    for pair in states.windows(2) {
        let mut best: Option<(P::Move, C)> = None;
        puzzle.moves(&pair[0], |name, next, cost| {
            if next == pair[1] && best.as_ref().is_none_or(|(_, least)| cost.key() < least.key()) {
                best = Some((name, cost));
            }
        });
        // A puzzle that can't go on, as when a script must be compiled first, stops the search by giving no more moves.
        let (name, cost) = best.ok_or(Limit::Cancelled)?;
        time = time.plus(cost).ok_or(Limit::Range)?;
        moves.push(name);
    }
    Ok(Path { time, states, moves })
}
