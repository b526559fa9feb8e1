//! All the best routes: how many there are, and the first.
//!
//! A move is *tight* if it gets to its state at that state's least time. The best routes are exactly the paths of tight
//! moves from a start to a nearest goal. Unless some moves are free, those form an acyclic graph, so the routes to each
//! state are the sum of the routes to those before it.
//!
//! ```text
//!   1 → 1 → 1
//!   ↓   ↓   ↓        Three best routes cross a grid of 2×3 cells.
//!   1 → 2 → 3
//! ```

use std::fmt;

use num_bigint::BigUint;

use crate::budget::{Budget, Limit, Table};
use crate::dijkstra::Extent;
use crate::graph::Graph;
use crate::puzzle::{Cost, Path, Puzzle};
use crate::tree::{NO_NODE, path_through};

/// The result of [`Search::best_routes`](crate::Search::best_routes).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestRoutes<State, Move, C = u64> {
    /// How many there are. Two routes differ if their states do.
    pub count: BigUint,
    /// The one that begins at the first start and takes the first move, wherever there is a choice.
    pub first: Path<State, Move, C>,
    /// Each state that is on any of them.
    pub states: Vec<State>,
}

/// A circle of free moves lies on a best route, so the best routes have no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZeroCycle;

impl fmt::Display for ZeroCycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("a circle of moves that cost nothing lies on a best route")
    }
}

impl std::error::Error for ZeroCycle {}

pub type Counted<P, C> = Result<Option<BestRoutes<<P as Puzzle<C>>::State, <P as Puzzle<C>>::Move, C>>, ZeroCycle>;

pub fn find<P: Puzzle<C>, C: Cost>(puzzle: &P, budget: &Budget) -> Result<Counted<P, C>, Limit> {
    let is_tight = |before: C, cost, after: C| before.plus(cost).is_some_and(|time| time.key() <= after.last_tie());
    let (explored, tight) = Graph::explore(puzzle, Extent::AllTies, is_tight, budget)?;
    let Some(goal) = explored.goal else { return Ok(Ok(None)) };
    let (states, parents) = (&explored.tree.states, &explored.tree.parents);
    let latest = C::from_key(explored.times[goal as usize]).last_tie();
    let is_end = |node: usize| explored.times[node] <= latest && puzzle.is_goal(&states[node]);
    let is_best = tight.reversed(budget)?.reached_from(is_end, budget)?;
    let order = tight.sorted(&is_best, budget)?;
    if order.len() < is_best.iter().filter(|&&is_best| is_best).count() {
        return Ok(Err(ZeroCycle));
    }

    // A count is dropped once it is passed on, since each can have thousands of digits.
    let mut counts = Table::filled(states.len(), BigUint::ZERO, budget)?;
    let (mut count, mut lease, mut bits) = (BigUint::ZERO, budget.empty_lease(), 0);
    let onward = |node: u32| tight.from(node).iter().copied().filter(|&next| is_best[next as usize]);
    for &node in order.iter() {
        let own = std::mem::take(&mut counts[node as usize]);
        bits -= own.bits();
        let own = own + u8::from(parents[node as usize] == NO_NODE);
        for next in onward(node) {
            let before = counts[next as usize].bits();
            counts[next as usize] += &own;
            bits += counts[next as usize].bits() - before;
        }
        lease.cover(bits as usize / 4)?;
        budget.spend_overhead(4 + own.bits() as usize / 512)?;
        if is_end(node as usize) {
            count += own;
        }
    }

    // The starts are the first nodes, in their own order.
    let start = (0..states.len()).find(|&node| is_best[node] && parents[node] == NO_NODE);
    let first = std::iter::successors(start.map(|node| node as u32), |&node| onward(node).next());
    let state = |node: u32| states[node as usize].clone();
    let first = path_through(puzzle, first.map(state).collect())?;
    Ok(Ok(Some(BestRoutes { count, first, states: order.iter().copied().map(state).collect() })))
}
