//! The questions that can be asked of any puzzle.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::best_routes::{self, BestRoutes, ZeroCycle};
use crate::breadth_first::{self, BfsOutcome};
use crate::budget::{Budget, Limit, Limits};
use crate::dijkstra::{self, Explored, Extent};
use crate::index::{Hashed, Numbered};
use crate::puzzle::{Cost, Path, Puzzle};
use crate::softlock;

/// Searches one [`Puzzle`], within some [`Limits`].
///
/// Each answer is proved. A search that stops first returns the [`Limit`] that stopped it. The memory limit counts each
/// state at its `size_of`, and so misses what a state keeps on the heap.
#[derive(Debug)]
pub struct Search<'a, P, C = u64> {
    puzzle: &'a P,
    limits: Limits,
    cost: PhantomData<C>,
}

#[expect(clippy::type_complexity, reason = "an alias would hide the types from the reader of the manual")]
impl<'a, P: Puzzle<C>, C: Cost> Search<'a, P, C> {
    /// A search with the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, limits: Limits::default(), cost: PhantomData }
    }

    /// Sets the limits, which apply to each call afresh.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A best route. `None` proves that there is no route.
    pub fn solve(&self) -> Result<Option<Path<P::State, P::Move, C>>, Limit> {
        let budget = &self.budget();
        let (tree, goal) = match budget
            .logged(|| "breadth-first search".into(), || breadth_first::search(self.puzzle, budget))?
        {
            BfsOutcome::Found(tree, goal) => (tree, Some(goal)),
            BfsOutcome::NoRoute => return Ok(None),
            BfsOutcome::Unsuited => self.explore(Extent::FirstGoal, budget).map(|found| (found.tree, found.goal))?,
        };
        goal.map(|goal| tree.path(self.puzzle, goal)).transpose()
    }

    /// Each state that can be reached, with its least time, the earliest first. Goals play no part.
    pub fn earliest(&self) -> Result<Vec<(P::State, C)>, Limit> {
        let budget = &self.budget();
        let Explored { tree, times, .. } = self.explore(Extent::Everywhere, budget)?;
        let _lease = budget.lease(times.len() * size_of::<(P::State, C)>())?;
        let mut all = Vec::from_iter(tree.states.into_vec().into_iter().zip(times.iter().map(|&key| C::from_key(key))));
        all.sort_unstable_by_key(|(_, time)| time.key());
        Ok(all)
    }

    /// How many best routes there are, and the first in the order of the moves. `None` proves that there is no route.
    pub fn best_routes(&self) -> Result<Result<Option<BestRoutes<P::State, P::Move, C>>, ZeroCycle>, Limit> {
        let budget = &self.budget();
        budget.logged(|| "counting the best routes".into(), || best_routes::find(self.puzzle, budget))
    }

    /// A quickest way into a soft-lock: a state from which no goal can be reached, though moves can go on for ever. Its
    /// last move is the one that can't be undone. `None` proves that there is none.
    pub fn softlock(&self) -> Result<Option<Path<P::State, P::Move, C>>, Limit> {
        softlock::find(self.puzzle, true, &self.budget())
    }

    /// The same for any state from which no goal can be reached, even one in which the moves run out.
    pub fn dead_end(&self) -> Result<Option<Path<P::State, P::Move, C>>, Limit> {
        softlock::find(self.puzzle, false, &self.budget())
    }

    /// Plays `moves` from `start`, or returns the place of the first that isn't allowed. It is the caller's to ask whether
    /// the last state is a goal.
    pub fn replay(
        &self,
        start: P::State,
        moves: impl IntoIterator<Item = P::Move>,
    ) -> Result<Path<P::State, P::Move, C>, usize>
    where
        P::Move: PartialEq,
    {
        let mut path = Path { time: C::ZERO, states: Vec::from([start]), moves: Vec::new() };
        for (place, wanted) in moves.into_iter().enumerate() {
            let mut found = None;
            self.puzzle.moves(&path.states[place], |name, next, cost| {
                if name == wanted {
                    found.get_or_insert((next, cost));
                }
            });
            let (next, cost) = found.ok_or(place)?;
            path.time = path.time.plus(cost).ok_or(place)?;
            path.states.push(next);
            path.moves.push(wanted);
        }
        Ok(path)
    }

    fn budget(&self) -> Budget<'_> {
        Budget::new(&self.limits, Arc::default())
    }

    fn explore(&self, extent: Extent, budget: &Budget) -> Result<Explored<P::State>, Limit> {
        let search = || match self.puzzle.state_count().and_then(|count| Numbered::new(count, budget).ok()) {
            Some(mut index) => dijkstra::search(self.puzzle, &mut index, extent, budget),
            None => dijkstra::search(self.puzzle, &mut Hashed::new(budget)?, extent, budget),
        };
        budget.logged(|| "Dijkstra's algorithm".into(), search)
    }
}
