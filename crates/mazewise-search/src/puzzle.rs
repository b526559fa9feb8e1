//! What a search needs to know of a puzzle.

use std::fmt::Debug;
use std::hash::Hash;

/// A state space: where play starts, how it moves and at what cost, and when it is done.
///
/// Costs are `u64` unless the type implements `Puzzle<f64>`. Each method must give the same result every time that it is
/// asked, since a search keeps only the states and asks again for the moves between them.
pub trait Puzzle<C: Cost = u64> {
    /// All that decides what can happen next. A small one that is cheap to clone is searched fastest.
    type State: Clone + Eq + Hash;
    /// What a route calls each move. It may be `()`.
    type Move;

    /// The states at time 0.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `go` with each move that is allowed, the state that it leads to, and its cost, which may be 0.
    fn moves(&self, state: &Self::State, go: impl FnMut(Self::Move, Self::State, C));

    /// A route ends at the first state for which this is true.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// A lower bound on the cost from here to a goal, which turns the search into A*. One that is ever too high makes
    /// the answers wrong.
    fn heuristic(&self, _state: &Self::State) -> C {
        C::ZERO
    }

    /// How many numbers [`number`](Self::number) can give, if it is implemented. A search then looks states up in an
    /// array, which is several times faster than a hash table.
    fn state_count(&self) -> Option<usize> {
        None
    }

    /// A number below [`state_count`](Self::state_count) that no other state has.
    fn number(&self, _state: &Self::State) -> usize {
        unimplemented!("a puzzle that gives `state_count` must implement `number` too")
    }
}

/// A route through a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path<State, Move, C = u64> {
    /// The sum of its costs.
    pub time: C,
    /// The start, and then the state after each move.
    pub states: Vec<State>,
    /// The moves, in order.
    pub moves: Vec<Move>,
}

pub type PathOf<P, C> = Path<<P as Puzzle<C>>::State, <P as Puzzle<C>>::Move, C>;

/// A cost or a time: `u64` or `f64`.
///
/// A search stops with [`Limit::Range`](crate::Limit::Range) if a sum overflows, or if a cost is negative or not finite.
pub trait Cost: Copy + PartialEq + Debug {
    /// The cost of a free move.
    const ZERO: Self;

    /// A whole number that sorts as the cost does.
    #[doc(hidden)]
    fn key(self) -> u64;

    #[doc(hidden)]
    fn from_key(key: u64) -> Self;

    #[doc(hidden)]
    fn plus(self, cost: Self) -> Option<Self>;

    /// The key of the greatest time that ties with this one.
    #[doc(hidden)]
    fn last_tie(self) -> u64;
}

impl Cost for u64 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn key(self) -> u64 {
        self
    }

    #[inline(always)]
    fn from_key(key: u64) -> Self {
        key
    }

    #[inline(always)]
    fn plus(self, cost: Self) -> Option<Self> {
        self.checked_add(cost).filter(|&sum| sum < Self::MAX)
    }

    fn last_tie(self) -> u64 {
        self
    }
}

impl Cost for f64 {
    const ZERO: Self = 0.0;

    #[inline(always)]
    fn key(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn from_key(key: u64) -> Self {
        Self::from_bits(key)
    }

    #[inline(always)]
    fn plus(self, cost: Self) -> Option<Self> {
        Some(self + cost).filter(|sum| cost >= 0.0 && sum.is_finite())
    }

    /// Sums of the same costs in another order may differ in their last digits.
    fn last_tie(self) -> u64 {
        (self * (1.0 + 1e-12)).to_bits()
    }
}
